"""What a game system supplies. Shared code knows a system through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from rules.core.catalogue.book import Row
from rules.core.character.model import Effect, Standing, derived
from rules.core.combat.fight import Slot
from rules.core.files.fields import Fields
from rules.core.map.measures import Measures
from rules.core.options import Option
from rules.core.requests import Attack, GearVerb, Request, Step
from rules.core.scene import B, C, Scene
from rules.core.text.pages import BuilderStep, Page, Section
from rules.core.text.render import Arg
from rules.dice import STANDARD, Dialect
from rules.errors import Refusal

S = TypeVar("S")
# A value, or a label and its value.
Suggestion = str | tuple[str, str]
Suggestions = Iterable[Suggestion]

# The options that a system completes. Those of `/gear` are `item` and `how`.
Topic = Literal[
    "skill",
    "target",
    "using",
    "check modifier",
    "weapon",
    "mode",
    "range",
    "attack modifier",
    "action",
    "detail",
    "power",
    "item",
    "how",
    "advance",
    "field",
    "value",
    "damage kind",
    "heal kind",
]


def labelled(suggestion: Suggestion) -> tuple[str, str]:
    """Its label and its value."""
    return (suggestion, suggestion) if isinstance(suggestion, str) else suggestion


@dataclass(frozen=True, slots=True)
class Condition:
    """`words` are public ("Unhurt", "Serious, bleeding"); an NPC's `figures` are for the GM."""

    words: str
    figures: str
    can_act: bool = True
    dead: bool = False
    # Nothing is wrong, so the words add nothing to the figures.
    unhurt: bool = False


@dataclass(frozen=True, slots=True)
class Imported(Generic[C]):
    """`notes` say what was skipped, assumed, or beyond the limits of a new character."""

    character: C
    notes: Sequence[str] = ()


class Builder(ABC, Generic[C, B, S]):
    """Guided creation. The state is a frozen msgspec struct, stored after every change."""

    state_type: type[S]

    @abstractmethod
    def start(self, scene: Scene[C, B]) -> S: ...

    @abstractmethod
    def step(self, scene: Scene[C, B], state: S) -> BuilderStep:
        """What to show. It rolls nothing."""

    @abstractmethod
    def change(self, scene: Scene[C, B], state: S, key: str, values: Sequence[str]) -> S:
        """Use one of the current step's controls; a Pick's values are among its choices.

        The channel is told whatever this puts to `scene.say`, such as a reroll.
        """

    @abstractmethod
    def finish(self, scene: Scene[C, B], state: S) -> C:
        """Called only when the step is `ready`. The service sets the id, name and owner."""


class GameSystem(ABC, Generic[C, B]):
    key: str
    title: str
    character_type: type[C]
    book_type: type[B]
    builder: Builder[C, B, Any]
    # A request with no rule here is refused, and left out of /help. Shared code plays awards,
    # effects, standing defences, notes and XP in /character set, /init and /orders.
    rules: Mapping[type[Request], Callable[[Scene[C, B], Any], None]]
    round_seconds: int
    # The template under an improvised NPC, whose typed figures go through the SetField rule.
    plain_npc: str
    # Shown in /help: a skill that any template can check, and an improvised NPC's figures.
    example_skill: str
    example_figures: str
    # What an `/effect` modifier can apply to, besides ALL_ROLLS.
    effect_kinds: tuple[str, ...]
    standings: tuple[Standing, ...]
    gear_verbs: tuple[GearVerb, ...]
    dialect: Dialect = STANDARD
    measures = Measures()
    options: tuple[Option, ...] = ()
    xp_unit = "XP"
    # Offered when a fight ends, if the book names a figure.
    usual_award: int | None = None
    # What the game calls one slot.
    action_word = "Action"
    # False if initiative is a figure from the sheet, which players must not see for an NPC.
    rolls_initiative = True
    # The sections of the rulebook that only a GM may look up.
    gm_sections: tuple[str, ...] = ()
    # The ending of another program's files that `read_foreign` takes.
    foreign_suffix = ""

    # Characters.

    @abstractmethod
    def templates(self, scene: Scene[C, B], typed: str, *, npc: bool) -> list[str]:
        """Names to suggest. NPC templates are offered only if `npc`."""

    @abstractmethod
    def from_template(self, scene: Scene[C, B], typed: str, *, npc: bool) -> C:
        """A playable character, named after its template. NPC templates need `npc`."""

    @abstractmethod
    def sheet(self, scene: Scene[C, B], character: C) -> Page:
        """Every figure. Shared code adds the effects and notes, and decides who may read it."""

    @abstractmethod
    def condition(self, book: B, character: C) -> Condition:
        """Shared code reads this through `known_condition`."""

    @cached_property
    def known_condition(self) -> Callable[[B, C], Condition]:
        """`condition`, worked out once for each version of a character."""
        return derived(self.condition)

    def damage_between(self, book: B, before: C, after: C) -> dict[str, int]:
        """What a change cost them, in each unit that the game counts. Healing is negative."""
        return {}

    def states(self, character: C) -> set[str]:
        """What anyone can see is wrong with them, such as "stunned", apart from effects.

        Between them, these, effects and damage must show every way of falling or dying.
        """
        return set()

    def __getstate__(self) -> dict[str, Any]:
        # A forecast sends its system to a worker, and a closure cannot be pickled.
        return {name: value for name, value in vars(self).items() if name != "known_condition"}

    @abstractmethod
    def advances(self, scene: Scene[C, B], character: C) -> Page:
        """For `/xp options`."""

    @abstractmethod
    def write(self, book: B, character: C) -> dict[str, Any]:
        """The body of a character file, less name, xp, notes, defence and effects."""

    @abstractmethod
    def read(self, book: B, fields: Fields) -> Imported[C]:
        """The reverse of `write`. Note faults on `fields` and go on: all are reported at once."""

    def read_foreign(self, book: B, filename: str, content: bytes) -> Imported[C]:
        """A named character from another program's file. It runs off the event loop."""
        raise Refusal(f"{self.title} reads only Roundkeeper's own YAML files.")

    def merge_foreign(self, book: B, old: C, new: C) -> Imported[C]:
        """`new`, with whatever that other program does not know kept from `old`.

        The notes say what the update changes. It may refuse.
        """
        return Imported(new)

    @abstractmethod
    def suggest(
        self,
        scene: Scene[C, B],
        topic: Topic,
        character: C | None,
        typed: str,
        given: Mapping[str, str],
    ) -> Suggestions:
        """Completions of `typed`, best first.

        The caller may see all of `character`. `given` holds the command's other options as
        typed so far, and `verb` for /gear. In a list of modifiers, `typed` is the last one.
        """

    @abstractmethod
    def describe(self, book: B, row: Row) -> Page:
        """For `/lookup`: any row of any section. Shared code shows its `about` first."""

    def gear(self, scene: Scene[C, B], character: C) -> Sequence[Section]:
        """For `/gear list`."""
        return ()

    def awarded(self, scene: Scene[C, B], character: C) -> None:
        """After their XP has changed by an award or an edit."""

    def effect_ended(self, scene: Scene[C, B], character: C, effect: Effect) -> None:
        """After it has run out or been removed, and the channel has been told."""

    def luck_left(self, character: C) -> int:
        return 0

    def spend_luck(self, character: C) -> C:
        return character

    # Rounds. Shared code calls these in this order, and sorts the slots.

    def start_round(self, scene: Scene[C, B]) -> None:
        """Before initiative. `scene.current_fight.round` is the new Round."""

    @abstractmethod
    def roll_initiative(self, scene: Scene[C, B], fighters: Sequence[C]) -> None:
        """Set `initiative` and `tie` on these combatants, with a `detail` line for each roll.

        They are all who can act, in order of joining, or else just the latecomers.
        """

    @abstractmethod
    def plan(self, scene: Scene[C, B], fighter: C) -> list[Slot]:
        """Their slots for a whole Round at their initiative. It changes nothing."""

    def start_turn(self, scene: Scene[C, B], fighter: C, slot: Slot) -> bool:
        """As a slot comes up. False if that used it up, as a stun or a long casting does."""
        return True

    def passed(self, scene: Scene[C, B], fighter: C, slot: Slot) -> None:
        """After they have given up a slot."""

    def roster_changed(self, scene: Scene[C, B]) -> None:
        """After the GM has removed someone from a fight in play, or edited a combatant."""

    def end_round(self, scene: Scene[C, B]) -> None:
        """Bleeding and the like. Effects run down afterwards."""

    def finish_tasks(self, scene: Scene[C, B], fighter: C, leaving: Collection[int]) -> None:
        """Before anyone leaves: finish what this fighter has under way, if they or its subject
        are among the `leaving`, or say why it comes to nothing."""

    def leave_fight(self, scene: Scene[C, B], fighter: C) -> None:
        """Clear whatever lasts only for a fight."""

    def tactic(self, scene: Scene[C, B], attack: Attack, slot: Slot) -> Step:
        """How orders and forecasts use this slot to press an attack: reloading or closing first.

        It refuses rather than change the weapon or mode.
        """
        return attack

    def last_resort(self, scene: Scene[C, B], attack: Attack) -> Attack:
        """What a forecast tries once `tactic` has refused this, with nobody there to choose."""
        return attack

    def turn_note(self, scene: Scene[C, B], fighter: C) -> Arg:
        """A few words for the prompt of whoever is up, such as their weapon and shots left."""
        return ""


AnySystem = GameSystem[Any, Any]
