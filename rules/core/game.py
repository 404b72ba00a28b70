"""What a game system supplies. Shared code knows a system through this alone."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import Any, Generic, Literal, Protocol, TypeVar

from rules.core.catalogue.book import Row, Rulebook
from rules.core.character.model import Character, Effect, StandingDefence
from rules.core.combat.fight import Orders, Slot
from rules.core.files.reader import Reader
from rules.core.gear.units import Units
from rules.core.map.measures import Measures
from rules.core.mechanics.builder import Builder
from rules.core.options import Option
from rules.core.requests import Attack, Cast, Check, GearVerb, Request, Step
from rules.core.text.names import Names
from rules.core.text.pages import Page, Section, Summary
from rules.core.text.render import Arg
from rules.dice import STANDARD, Dialect

C = TypeVar("C", bound=Character)
B = TypeVar("B", bound=Rulebook)
S = TypeVar("S")
C_co = TypeVar("C_co", bound=Character, covariant=True)
S_contra = TypeVar("S_contra", contravariant=True)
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


FULL_BAR = 6


@dataclass(frozen=True, slots=True)
class Condition:
    """`words` are public ("Unhurt", "Serious, bleeding"); an NPC's `figures` are for the GM."""

    words: str
    figures: str
    can_act: bool = True
    dead: bool = False
    # Nothing is wrong, so the words add nothing to the figures.
    unhurt: bool = False
    # How many parts of FULL_BAR are left. It is public, so must follow from `words` alone.
    bar: int = FULL_BAR
    # The seconds until they wake, if they have been knocked out for a known time.
    out_for: int = 0
    # They have used some of their power or stamina, so the figures matter even if they are unhurt.
    spent: bool = False
    # They cannot act just now, but are on their feet and still in the fight.
    stunned: bool = False

    @property
    def down(self) -> bool:
        return not (self.can_act or self.stunned)


@dataclass(frozen=True, slots=True)
class Imported(Generic[C]):
    """`notes` say what was skipped, assumed, or beyond the limits of a new character."""

    character: C
    notes: Sequence[str] = ()
    # The picture in another program's file, unchecked. It is never part of the character.
    portrait: bytes = b""
    # After a merge, the opening words of each note on the file alone that no longer applies.
    outdated: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Library:
    """Another program's list of rows, by section. `notes` say what was read and skipped."""

    rows: dict[str, list[Row]]
    notes: Sequence[str]


@dataclass(frozen=True, slots=True)
class Arms:
    """What `/homebrew item` needs to know of a game's weapons and armour."""

    sections: tuple[str, ...] = ()
    # Plain words for a row's fields. Of several, the first that the row sets is meant.
    words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The field, if any, that names another row for the same weapon when it is thrown.
    thrown_field: str = ""
    price_field: str = "price"
    # By field, for those that have a unit.
    units: Mapping[str, Units] = field(default_factory=dict)
    # The fields besides the price that hold a sum of money.
    sums: tuple[str, ...] = ()
    # By field, what refuses typed text that a pack would take as it stands.
    checks: Mapping[str, Callable[[str], object]] = field(default_factory=dict)


class TemplateNames(Protocol[S_contra]):
    def __call__(self, scene: S_contra, typed: str, /, *, npc: bool) -> list[str]: ...


class FromTemplate(Protocol[S_contra, C_co]):
    def __call__(self, scene: S_contra, typed: str, /, *, npc: bool) -> C_co: ...


class NamedActions(Protocol):
    """What shared code asks of a game's `ActionTable`."""

    pages: Names[Page]

    def open_names(self, scene: Any, character: Any, kind: Any, /) -> list[str]: ...

    def is_hostile(self, typed: str, /) -> bool: ...


def _nothing(*args: object) -> None:
    """The default of a hook that a game has no use for."""


@dataclass(frozen=True, eq=False, kw_only=True)
class GameSystem(Generic[C, B, S]):
    """A game, as a record of its figures and functions.

    `C` is its character, `B` its rulebook and `S` its scene, which is `Scene[C, B]`.
    """

    key: str
    title: str
    character_type: type[C]
    book_type: type[B]
    builder: Builder[C, S, Any]
    # A request with no rule here is refused, and left out of /help. Shared code plays awards,
    # effects, standing defences, notes and XP in /character set, /init and /orders.
    rules: Mapping[type[Request], Callable[[S, Any], None]]
    round_seconds: int
    # The template under an improvised NPC, whose typed figures go through the SetField rule.
    plain_npc: str
    # Shown in /help: a skill that any template can check, and an improvised NPC's figures.
    example_skill: str
    example_figures: str
    # What an `/effect` modifier can apply to, besides ALL_ROLLS.
    effect_kinds: tuple[str, ...]
    standing_defences: tuple[StandingDefence, ...]
    gear_verbs: tuple[GearVerb, ...]
    # Its `Inventory`, which is defined in terms of a scene. Without one there is no stash.
    inventory: Any = None
    # Lets this many seconds pass for goods that spoil. `/rest` calls it for the stash.
    age_goods: Callable[[S, C, int], None] = _nothing
    arms: Arms = field(default_factory=Arms)
    # The date on which play starts, if the book has a calendar. Otherwise days are numbered.
    first_day: date | None = None
    dialect: Dialect = STANDARD
    measures: Measures = field(default_factory=Measures)
    options: tuple[Option, ...] = ()
    xp_unit: str = "XP"
    # Offered when a fight ends, if the book names a figure.
    usual_award: int | None = None
    # What the game calls one slot.
    action_word: str = "Action"
    # False if initiative is a figure from the sheet, which players must not see for an NPC.
    rolls_initiative: bool = True
    # False if whoever is down as a Round begins has no part in it, even once healed.
    revived_act_at_once: bool = True
    # True if any step but an attack uses up a fighter's whole Round.
    one_action_a_round: bool = False
    # The sections of the rulebook that only a GM may look up.
    gm_sections: tuple[str, ...] = ()
    # The ending of another program's files that `read_foreign` takes.
    foreign_suffix: str = ""
    # The endings of that program's libraries, which `read_library` takes.
    library_suffixes: tuple[str, ...] = ()
    # By ending, what that program's files are and where they go, for one sent to the wrong command.
    file_advice: Mapping[str, str] = field(default_factory=dict)
    # The key of a character file under which `merge_foreign` keeps its record of the last file.
    foreign_record: str = ""

    # Characters.

    # The names of the templates that match what was typed. NPC templates are offered only if `npc`.
    templates: TemplateNames[S]
    # A playable character, named after its template. NPC templates need `npc`.
    from_template: FromTemplate[S, C]
    # Every figure. Shared code adds the effects and notes, and decides who may read it.
    sheet: Callable[[S, C], Page]
    # The first screen of the sheet. With its `more`, it stands in for the sheet's opening lines.
    summary: Callable[[S, C], Summary] = lambda scene, character: Summary()
    # Their health. It is asked for at every step of a fight, so wrap it in `derived`.
    condition: Callable[[B, C], Condition]
    # What `condition` says of whether they can act, if there is a much quicker way to know it.
    can_act: Callable[[C], bool] | None = None
    # The same for whether they are down.
    is_down: Callable[[C], bool] | None = None
    # What a change from the first character to the second cost them, in each unit that the game
    # counts. Healing is negative.
    damage_between: Callable[[B, C, C], dict[str, int]] = lambda book, before, after: {}
    # What anyone can see is wrong with them, such as "stunned", apart from effects. Between them,
    # these, effects and damage must show every way of falling or dying.
    states: Callable[[C], set[str]] = lambda character: set()
    # The page of `/xp options`.
    advances: Callable[[S, C], Page]
    # The sections of `/gear list`, and of the sheet's page for gear.
    gear: Callable[[S, C], Sequence[Section]] = lambda scene, character: ()
    # Called after their XP has changed by an award or an edit.
    awarded: Callable[[S, C], None] = _nothing
    # Called after an effect has run out or been removed, and the channel has been told.
    effect_ended: Callable[[S, C, Effect], None] = _nothing
    # The effects that the rules know by name. Any other is a label, and does only what its
    # modifier does.
    named_effects: Callable[[B], Sequence[str]] = lambda book: ()
    # Whether an effect of this name has its rules only when play brings it about, as a spell does.
    is_caused_effect: Callable[[B, str], bool] = lambda book, name: False
    # The states that the rules keep by other means, which no effect's name brings about.
    kept_states: tuple[str, ...] = ()
    # What the GM should be told if a new NPC is of little use with their main weapon.
    weapon_warning: Callable[[B, C], str] = lambda book, npc: ""
    luck_left: Callable[[C], int] = lambda character: 0
    # The character with one point of Luck fewer.
    spend_luck: Callable[[C], C] = lambda character: character

    # Files.

    # The body of a character file, less name, xp, notes, defence and effects.
    write: Callable[[B, C], dict[str, Any]]
    # The reverse of `write`. Note faults on the reader and go on: all are reported at once.
    read: Callable[[B, Reader], Imported[C]]
    # A named character from the name and content of another program's file. It runs in a thread.
    read_foreign: Callable[[B, str, bytes], Imported[C]] | None = None
    # Homebrew from the name and content of another program's library. It runs in a thread.
    read_library: Callable[[B, str, bytes], Library] | None = None
    # Given the old character and the new, the new with whatever that program does not know kept
    # from the old. The notes say what the update changes. It may refuse.
    merge_foreign: Callable[[B, C, C], Imported[C]] = lambda book, old, new: Imported(new)

    # Autocomplete and lookup.

    # Completions of what was typed, best first. The caller may see all of the character. The
    # mapping holds the command's other options as typed so far, and `verb` for /gear. In a list of
    # modifiers, only the last one is passed.
    suggest: Callable[[S, Topic, C | None, str, Mapping[str, str]], Suggestions]
    # The page of `/lookup` for any row of any section. Shared code shows its `about` first.
    describe: Callable[[B, Row], Page]
    # The table behind /action, which `/lookup` and a turn's prompt also read.
    actions: NamedActions | None = None

    # Rounds. Shared code calls these in this order, and sorts the slots.

    # Called before initiative. `scene.current_fight.round` is the new Round.
    start_round: Callable[[S], None] = _nothing
    # Sets `initiative` and `tie` on these combatants, with a `detail` line for each roll. They are
    # all who can act, in order of joining, or else just the latecomers.
    roll_initiative: Callable[[S, Sequence[C]], None]
    # A fighter's slots for a whole Round at their initiative. It changes nothing.
    plan: Callable[[S, C], list[Slot]]
    # The place that their one slot would now have, if a change to them has made it earlier.
    earlier_slot: Callable[[S, C], Slot | None] = lambda scene, fighter: None
    # What a latecomer has in place of a slot whose moment has passed, if anything.
    later_slot: Callable[[S, Slot], Slot | None] = lambda scene, slot: None
    # Called as a slot comes up. False if that used it up, as a stun or a long casting does.
    start_turn: Callable[[S, C, Slot], bool] = lambda scene, fighter, slot: True
    # Ends a stun that the game does not keep as an effect.
    end_stun: Callable[[S, C], None] = _nothing
    # Called after a fighter has given up a slot.
    passed: Callable[[S, C, Slot], None] = _nothing
    # Called after a fighter has gone somewhere on their own feet.
    moved: Callable[[S, C], None] = _nothing
    # Called after the GM has removed someone from a fight in play, or edited or placed one.
    roster_changed: Callable[[S], None] = _nothing
    # Called after each step. Frees anyone whose holder has fallen or left, and returns their ids.
    end_holds: Callable[[S], Collection[int]] = lambda scene: ()
    # Bleeding and the like. Effects run down afterwards.
    end_round: Callable[[S], None] = _nothing
    # Called for each fighter with the ids of those about to leave. If they or their subject are
    # among them, it finishes what they have under way, or says why it comes to nothing.
    finish_tasks: Callable[[S, C, Collection[int]], None] = _nothing
    # Clears whatever lasts only for a fight.
    leave_fight: Callable[[S, C], None] = _nothing

    # Orders, forecasts and prompts.

    # How this slot is used to press an attack, such as by reloading or closing first. It refuses
    # rather than change the weapon or mode.
    tactic: Callable[[S, Attack, Slot], Step] = lambda scene, attack, slot: attack
    # The foe on whom they have spent an aim or the like, which another target would waste, or 0.
    prepared_for: Callable[[S, C], int] = lambda scene, fighter: 0
    # The step that finishes what they have under way, if their turn has stopped for it.
    finishing_step: Callable[[S, C], Step | None] = lambda scene, fighter: None
    # Whether they have begun a casting that needs more Actions.
    is_casting: Callable[[C], bool] = lambda fighter: False
    # The step that waits for later in the Round, if this one cannot be taken until then.
    waiting_step: Callable[[S, Step, Slot], Step | None] = lambda scene, step, slot: None
    # Whether their orders only hold an action that was declared by hand, for later in the Round.
    has_declared: Callable[[S, C], bool] = lambda scene, fighter: False
    # The orders that will come back once they have taken a step that waits for later in the Round.
    orders_set_aside: Callable[[S, C], Orders | None] = lambda scene, fighter: None
    # Whether this slot comes too late in the Round for the attack or the power.
    too_late: Callable[[S, Attack | Cast, Slot], bool] = lambda scene, step, slot: False
    # Whether a step, taken now, would have to be taken again to finish its work.
    takes_longer: Callable[[S, Step], bool] = lambda scene, step: False
    # Whether the attack's mode is for several at once, so that orders aim it at all whom they name.
    covers_several: Callable[[Attack], bool] = lambda attack: False
    # Whether a power's range is how far it works, and not how far off its target is.
    has_own_range: Callable[[S, Cast], bool] = lambda scene, cast: False
    # The last Round that is already spoken for, as by a trance. Orders are for the one after.
    busy_until: Callable[[C], int] = lambda fighter: 0
    # An attack that has just been made, with what it carried over from an earlier one, for Repeat.
    as_made: Callable[[S, Attack], Attack] = lambda scene, attack: attack
    # Why an attack that is in range would still be wasted from so far off, or nothing. It goes by
    # what the attacker's player may know.
    why_close_in: Callable[[S, Attack], str] = lambda scene, attack: ""
    # Refuses an attack whose weapon they no longer have, or whose mode does not suit it.
    require_means: Callable[[S, Attack], None] = lambda scene, attack: None
    # Whether they have nothing left to make the attack with, so that Repeat is not offered.
    has_run_out: Callable[[S, Attack], bool] = lambda scene, attack: False
    # What a forecast tries once `tactic` has refused an attack, with nobody there to choose.
    last_resort: Callable[[S, Attack], Attack] = lambda scene, attack: attack
    # The powers that do damage and that they can pay for now, best first. A forecast casts these
    # for whoever has no orders, unless `is_armed`. Orders to attack never do.
    attack_powers: Callable[[B, C], Sequence[str]] = lambda book, fighter: ()
    is_armed: Callable[[S, C], bool] = lambda scene, fighter: False
    # The weapon that they last attacked with, if its damage is left for a GM to enter.
    weapon_by_hand: Callable[[B, C], str] = lambda book, fighter: ""
    # Given an attack's target, its modifier and the GM's correction, the parts of the old one that
    # still stand, since they were the attacker's choices and not circumstances.
    kept_choices: Callable[[B, C, str, str], Sequence[str]] = lambda book, target, old, new: ()
    # An NPC's typed figures, with any pieces that make up one field's value joined again.
    group_figures: Callable[[B, list[str]], list[str]] = lambda book, parts: parts
    # Whether a typed field is one from which other figures are worked out.
    is_attribute: Callable[[str], bool] = lambda field: False
    # The check with any modifier that was typed as part of its skill moved to `modifier`.
    plain_check: Callable[[B, C, Check], Check] = lambda book, character, check: check
    # What a check would roll, and figures that are equal if the terms come to the same. It may
    # refuse.
    check_figures: Callable[[B, C, Check], tuple[str, object]] = lambda book, character, check: (
        check.skill,
        (check.target, check.modifier, check.using),
    )
    # False if someone who is up is in no state to attack, so that the prompt does not offer it.
    can_attack: Callable[[C], bool] = lambda fighter: True
    # False if something that everyone can see, such as a hold, keeps them from moving.
    can_move: Callable[[S, C], bool] = lambda scene, fighter: True
    # The metres that /move would take them.
    full_move: Callable[[S, C], Fraction] = lambda scene, fighter: Fraction(1)
    # A few words for the prompt of whoever is up, such as their weapon and shots left.
    turn_note: Callable[[S, C], Arg] = lambda scene, fighter: ""

    def xp_words(self, amount: int) -> str:
        return f"{amount:,} {self.xp_unit.removesuffix('s') if amount == 1 else self.xp_unit}"

    @property
    def action_pages(self) -> Names[Page]:
        """The pages of `/lookup` for the names of /action."""
        return self.actions.pages if self.actions else Names("action", ())


AnySystem = GameSystem[Any, Any, Any]
