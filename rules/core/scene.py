"""The working copy that a rule reads and changes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, Generic, LiteralString, TypeVar

from msgspec.structs import replace

from rules import dice
from rules.core.catalogue.book import Rulebook
from rules.core.character.model import Character, StandingDefence
from rules.core.combat.fight import Combatant, Fight, GmGave, Slot
from rules.core.events.facts import Dealt
from rules.core.events.health import health_facts
from rules.core.events.kinds import Announced, EffectNote, Event, Note, Upkeep
from rules.core.events.log import Events, Scope
from rules.core.game import GameSystem
from rules.core.options import ON, TRUST, Option
from rules.core.progress import Mark as Mark
from rules.core.progress import Progress
from rules.core.requests import Request, whole_number
from rules.core.second_chances import Corrections, Luck
from rules.core.tape import RollerDice, Tape
from rules.core.text.pages import Choice
from rules.core.text.render import Arg, Secret, Text, joined, named_in, rolled, secret_if
from rules.dice.source import SeededSource
from rules.errors import Refusal

C = TypeVar("C", bound=Character)
B = TypeVar("B", bound=Rulebook)
MOST_AMOUNT = 1_000_000


class Waiting(Exception):
    """Raised by `Scene.ask`. The engine stores the question, and keeps only finished parts."""

    def __init__(
        self,
        who: Character,
        topic: str,
        prompt: Arg,
        choices: Sequence[Choice],
        default: str,
        pending: Scope | None,
    ) -> None:
        self.who, self.topic, self.prompt = who, topic, prompt
        self.choices, self.default, self.pending = choices, default, pending


class Interrupted(Exception):
    """Ends a rule early and keeps what it has done, as when a charge runs into an ambush."""


class Obstructed(Interrupted, Refusal):
    """A wall under the fog. It ends a command's rule, keeping what it did. To unfinished tasks it
    is a refusal."""


class Scene(Generic[C, B]):
    """Immutable documents, a rulebook and dice going in; new documents and events coming out.

    A rule touches nothing else, so the same rule serves play, replay and forecasts. After a
    Refusal the whole scene is thrown away, so a rule may refuse at any point.
    """

    # False for odds, where a fighter who is missing may only be hidden from whoever asked.
    has_every_fighter = True

    def __init__(
        self,
        system: GameSystem[C, B, Scene[C, B]],
        book: B,
        characters: Mapping[int, Any],
        tape: Tape,
        *,
        new_id: Callable[[], int],
        fight: Fight | None = None,
        options: Mapping[str, str] | None = None,
        saved: Sequence[C] = (),
        by_gm: bool = False,
    ) -> None:
        self.system, self.book, self.tape, self.new_id = system, book, tape, new_id
        self.fight, self.options, self.by_gm = fight, options or {}, by_gm
        self.gm_gave: GmGave = ""
        # The server's own NPC templates.
        self.saved = saved
        self._characters = characters
        # None for a character who is gone.
        self.changed: dict[int, C | None] = {}
        self.events = Events(partial(health_facts, system, book))
        self.luck, self.corrections = Luck(system.luck_left), Corrections()
        self.answers: Mapping[str, str] = {}
        self.progress = Progress()
        # Whether a result told of an NPC's secret figure without dice, so that a player's undo
        # would make that free.
        self.revealed = False
        # Everyone in a fight that has just ended, as they were before its NPCs went.
        self.last_fighters: Sequence[C] = ()
        # Those who are about to leave the fight, once what is under way is finished.
        self.leaving: frozenset[int] = frozenset()

    # Characters.

    def __getitem__(self, who: int) -> C:
        """The character as it is now. Read it again after any call that may have changed it."""
        character = self.changed.get(who)
        if character is None:
            character = None if who in self.changed else self._characters.get(who)
            if character is None:
                raise Refusal("That character is no longer here.")
        return character

    def as_found(self, character: C) -> C:
        """The character as they were before this scene changed anything."""
        found: C = self._characters.get(character.id, character)
        return found

    def put(self, character: C, dealt: Dealt | None = None) -> None:
        who = character.id
        if self.events.kept:
            before = self.changed.get(who) or self._characters.get(who)
            if before is not None and (before is not character or dealt):
                self.events.changed(before, character, dealt)
        self.changed[who] = character

    def everyone(self) -> list[C]:
        """All of the server's characters in this game, whether or not they are fighting."""
        found = ({**self._characters, **self.changed}).values()
        return [c for c in found if c and c.system == self.system.key]

    def other(self, request: Request, refusal: str = "") -> C:
        """The request's one target, who is not the actor."""
        if len(request.targets) != 1 or request.targets[0] == request.who:
            raise Refusal(refusal or "Name one other character as the target.")
        return self[request.targets[0]]

    def target_or_self(self, request: Request, refusal: str) -> C:
        """The request's one target, or the actor if it has none."""
        if len(request.targets) > 1:
            raise Refusal(refusal)
        return self[request.targets[0] if request.targets else request.who]

    def all_hidden(self, request: Request) -> bool:
        """Whether its actor, if it has one, is hidden, and so is each of its targets."""
        return all(self[who].hidden for who in (request.who, *request.targets) if who)

    @property
    def gm_set_terms(self) -> bool:
        """Whether this roll's modifier and the like come from a GM, whoever rolls it."""
        return self.by_gm or bool(self.gm_gave)

    @property
    def gm_chose(self) -> bool:
        """Whether a GM chose this step, by hand or in orders."""
        return self.by_gm or self.gm_gave == "orders"

    def require_trust(self, what: str) -> None:
        """For a change to a sheet that the rules have not earned."""
        if not (self.by_gm or self.is_on(TRUST)):
            raise Refusal(f"Only a GM can {what}, unless the table trusts its players in /setup.")

    def require_open_to_attack(self, target: Character, power: str) -> None:
        """Refuse a player's harmful power on an NPC who is not in this fight."""
        here = self.fight is not None and target.id in self.fight.combatants
        if target.npc and not (here or self.by_gm):
            raise Refusal(
                f"{power} counts as an attack, and {target.name} is an NPC who is not in a fight "
                "here, so ask the GM to do this."
            )

    def option(self, option: Option) -> str:
        return self.options.get(option.key, option.choices[0])

    def is_on(self, option: Option) -> bool:
        return self.options.get(option.key, option.choices[0]) == ON

    # Events.

    def record(self, event: Event) -> None:
        """One of the kinds of event that summaries count."""
        self.events.add(event)

    def say(self, template: LiteralString, *args: Arg) -> None:
        """A line of what happened. A summary of many Actions shows only these."""
        self.events.add(Note(Text(template, *args)))

    def detail(self, template: LiteralString, *args: Arg) -> None:
        """A line of working."""
        if self.events.kept:
            self.events.add(Note(Text(template, *args)), "detail")

    def note(self, about: Character, template: LiteralString, *args: Arg) -> None:
        """Like `say`, for something that players would not notice of a hidden NPC."""
        if self.events.kept:
            self.events.add(Note(secret_if(about.hidden, Text(template, *args))))

    def note_effect(self, about: Character, name: str, line: Arg) -> None:
        """Like `note`, for the start or end of the effect with this name."""
        if self.events.kept:
            self.events.add(EffectNote(secret_if(about.hidden, line), about, name))

    def note_news(self, about: Character, template: LiteralString, *args: Arg) -> None:
        """Like `note`, for news that `/status` gives to everyone who plays here."""
        if self.events.kept:
            self.events.add(Announced(secret_if(about.hidden, Text(template, *args)), about.hidden))

    def upkeep(self, about: Character, template: LiteralString, *args: Arg) -> None:
        """Like `note`, for a line about running the game, which `/status` and the story omit."""
        if self.events.kept:
            self.events.add(Upkeep(secret_if(about.hidden, Text(template, *args))))

    def note_unseen(self, caught: Iterable[Character]) -> None:
        """Name for the GM the hidden NPCs in an area. It is said of nobody too, or players could
        tell from the Details button."""
        if self.events.kept:
            unseen = [character for character in caught if character.hidden]
            self.detail("{}", Secret(Text("Hidden in the area: {}", joined(unseen or ["nobody"]))))

    def tell(self, template: LiteralString, *args: Arg) -> None:
        """A line for the caller alone, which the journal does not keep.

        Anyone's command may set a rule off, so a line that names a hidden NPC is the GM's.
        """
        line = Text(template, *args)
        hidden = any(named.npc and named.hidden for named in named_in(line))
        self.events.add(Note(secret_if(hidden, line)), "private")

    def tell_gm(self, template: LiteralString, *args: Arg) -> None:
        """Like `tell`, but a caller who is not a GM reads nothing."""
        self.tell("{}", Secret(Text(template, *args)))

    def mark(self) -> Mark:
        return self.changed.copy(), self.fight, self.events.mark(), len(self.corrections.rolls)

    def as_at(self, mark: Mark) -> Scene[C, B]:
        """A separate scene with spare dice, on which to try a rule again from the mark."""
        tape, ids = Tape(SeededSource(0)), count(1).__next__
        other = Scene(self.system, self.book, self._characters, tape, new_id=ids, saved=self.saved)
        other.options, other.by_gm, other.answers = self.options, self.by_gm, self.answers
        other.changed, other.fight, other.gm_gave = dict(mark[0]), mark[1], self.gm_gave
        return other

    def rewind(self, mark: Mark, *, keep_words: bool = False) -> None:
        self.changed, self.fight = dict(mark[0]), mark[1]
        self.events.rewind(mark[2], keep_words=keep_words)
        del self.corrections.rolls[mark[3] :]

    # Dice.

    def die(self, roller: Character, purpose: str, sides: int) -> int:
        """One face. A replay gives the same faces for the same step, roller, purpose and sides."""
        return self.tape.face(roller.id, purpose, sides)

    def dice(self, roller: Character, purpose: str, count: int, sides: int) -> list[int]:
        return [self.tape.face(roller.id, purpose, sides) for _ in range(count)]

    def amount(self, roller: Character, purpose: str, typed: str, *, in_book: bool = False) -> int:
        """A typed number, or typed dice, whose working is shown. Only a rulebook's dice may
        have a comment, since a person would expect `2d6 fire` to burn."""
        total = whole_number(typed)
        if total is None:
            hand = RollerDice(self.tape, roller.id, purpose)
            result = dice.roll(typed, hand, self.system.dialect)
            throw, *more = result.throws
            if more or (throw.against and not in_book):
                raise Refusal("Give one number or one roll, such as 12 or 2d6+3.")
            if result.comment and not in_book:
                raise Refusal(
                    f"“{result.comment}” would change nothing in the amount. Give only a number "
                    "or dice there, and the kind in “type”."
                )
            total = max(throw.total, 0)
            # Nobody typed a rulebook's dice, so the line says what they were for.
            label = f"Rolled for {purpose}" if in_book else "Rolled"
            self.detail("{} {}", label, rolled(throw.working, throw.total, secret=roller.npc))
        if not 0 <= total <= MOST_AMOUNT:
            raise Refusal(f"The amount must be from 0 to {MOST_AMOUNT:,}.")
        return total

    # Waiting on people.

    def is_absent(self, who: int) -> bool:
        """Whether they have missed a deadline in this Round, which so waits for them no more."""
        fight = self.fight
        combatant = fight.combatants.get(who) if fight else None
        return bool(fight and combatant and combatant.missed_round == fight.round > 0)

    def of_same_player(self, fighter: C) -> list[C]:
        """The fighters who share a deadline with this one. An NPC has its own."""
        if fighter.npc or not fighter.owner:
            return [fighter]
        return [c for c in self.fighters() if c.owner == fighter.owner and not c.npc]

    def standing_defence(self, defender: C) -> StandingDefence:
        """Once they have been asked, their answer counts, whatever they have chosen meanwhile."""
        asked = any(topic.startswith(f"{defender.id}:") for topic in self.answers)
        if not asked and defender.defence == "ask" and self.fighting(defender):
            # The question is public, so it would give a hidden NPC away.
            return "best" if defender.hidden or self.is_absent(defender.id) else "ask"
        return "ask" if asked else defender.defence

    def ask(
        self, who: C, topic: str, prompt: Arg, choices: Sequence[Choice], default: str = ""
    ) -> str:
        """The key that `who`'s player chose, by a button, perhaps days later.

        Until there is an answer this stops the rule. Its dice are kept, and its changes since any
        `finish_part` are dropped. Then the request runs again. Put in `topic` whatever must still
        hold for the answer to count, such as a price. Labels are public.

        A question to the actor is a confirmation, which they can cancel, and which shows the
        events so far. Anyone else is shown only what `Events.pending` finds, and `default` is
        what a deadline chooses for them.
        """
        topic = f"{who.id}:{topic}"
        answer = self.answers.get(topic)
        if answer is None or all(choice.key != answer for choice in choices):
            if default and self.is_absent(who.id):
                return default
            default = default or choices[0].key
            raise Waiting(who, topic, prompt, choices, default, self.events.pending())
        return answer

    def finish_part(self) -> None:
        """Keep and announce all that the rule has done so far, even if it then stops to ask.

        Call it outside any scope. When the rule runs again, `progress.done` counts the parts
        that it must skip.
        """
        self.progress.finished.append((self.mark(), len(self.tape.drawn)))
        self.tape.next_part()

    # The fight.

    @property
    def current_fight(self) -> Fight:
        if self.fight is None:
            raise Refusal("There is no fight in this channel. A GM starts one with /init start.")
        return self.fight

    def fighting(self, character: Character) -> bool:
        """Whether they are in this channel's fight, and it has begun."""
        return bool(self.fight and self.fight.round and character.id in self.fight.combatants)

    def fighters(self) -> list[C]:
        """In order of joining."""
        return [self[who] for who in self.fight.combatants] if self.fight else []

    def combatant(self, character: Character) -> Combatant:
        return self.current_fight.combatants[character.id]

    def foes(self, character: Character) -> list[C]:
        side = self.combatant(character).side
        return [self[who] for who, c in self.current_fight.combatants.items() if c.side != side]

    def update_combatant(self, character: Character, **changes: Any) -> None:
        fight = self.current_fight
        changed = replace(fight.combatants[character.id], **changes)
        self.fight = replace(fight, combatants={**fight.combatants, character.id: changed})

    def set_slots(self, slots: Iterable[Slot]) -> None:
        self.fight = replace(self.current_fight, slots=tuple(slots))


AnyScene = Scene[Any, Any]
