"""The kinds of event. Each is worded here, once, and only when somebody reads it.

A game supplies its own verbs and phrases. What an event does to anyone's health is not told by
the rule at all: see `health`.
"""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.core.character.model import Character
from rules.core.events.facts import AMOUNT, BEFORE_ARMOUR, WHOLE, Fact, fact
from rules.core.game import Condition
from rules.core.text.health import health_line
from rules.core.text.marks import WORDS
from rules.core.text.render import Arg, Erasable, Joined, Markdown, Text, Verdict, joined, secret_if

# What happened; how someone now is; the working; working that is shown only on request; and what
# only the caller reads.
Level = Literal["headline", "health", "detail", "folded", "private"]
SUCCESS, FAILURE = "Success", "Failure"
# The deed of a `Returned` for someone who was dead.
REVIVED = "is brought back to life"
# What `/heal` says of someone for whom it had nothing to do.
NOTHING_TO_HEAL = "needs no healing"


def results_of(success: bool, *, critical: bool = False) -> tuple[str, ...]:
    """What a check that can only succeed or fail has reached."""
    word = SUCCESS if success else FAILURE
    return (word, f"Critical {word.lower()}") if critical else (word,)


class Event:
    __slots__ = ()

    @abstractmethod
    def words(self) -> Arg: ...

    def fact(self) -> Fact | None:
        return None

    def further_facts(self) -> list[Fact]:
        """Any that follow its own."""
        return []

    def health(self) -> "Health | None":
        """The line that goes under it."""
        return None


@dataclass(slots=True)
class Health(Event):
    """How someone now is, as a bar and in words."""

    who: Character
    state: Condition

    def words(self) -> Arg:
        return health_line(self.who, self.state)

    def fact(self) -> Fact:
        return fact("health", None, self.who, secret=WHOLE * self.who.hidden)


@dataclass(slots=True)
class Note(Event):
    """A sentence that no summary counts. It is about the characters whom it names."""

    text: Arg

    def words(self) -> Arg:
        return self.text


@dataclass(slots=True)
class EffectNote(Note):
    """A line that says that the effect called `name` has just begun or ended for someone."""

    who: Character
    name: str


@dataclass(slots=True)
class Heading(Note):
    """A line that makes no sense without the next."""

    def fact(self) -> Fact:
        return Fact("heading")


@dataclass(slots=True)
class Upkeep(Note):
    """A line about running the game, which is no part of its story."""

    def fact(self) -> Fact:
        return Fact("upkeep")


@dataclass(slots=True)
class Announced(Note):
    """News for everyone who plays in the channel, whomever it names."""

    secret: bool = False

    def fact(self) -> Fact:
        return Fact("announced", secret=WHOLE * self.secret)


@dataclass(slots=True)
class Treated(Note):
    """Care that may heal nothing yet, such as binding a wound."""

    healer: Character | None
    patient: Character

    def fact(self) -> Fact:
        unseen = self.patient.hidden or bool(self.healer and self.healer.hidden)
        return fact("treated", self.healer, self.patient, secret=WHOLE * unseen)


@dataclass(slots=True)
class _Attack(Event):
    """`how` follows the weapon's name, as in ` at 30 m`. `manner` is a word such as
    `critically`, and `result` is the game's account of the harm done. `state` is the target's
    afterwards, if they could have been harmed. A summary tells a failure that is `notable` in
    full, and does not count it with other misses."""

    attacker: Character
    target: Character
    weapon: str
    how: str = ""
    manner: str = ""
    result: Arg = ""
    state: Condition | None = field(default=None, kw_only=True)
    notable: bool = field(default=False, kw_only=True)

    def health(self) -> Health | None:
        return Health(self.target, self.state) if self.state else None

    def _weapon(self, link: str) -> Arg:
        if not self.weapon:
            return ""
        return secret_if(self.attacker.hidden, link + self.weapon + self.how)

    def _strike(self, verb: str) -> Arg:
        deed = joined([self.attacker, self.manner, verb, self.target], " ")
        return Text("{}{}", deed, self._weapon(" with "))


@dataclass(slots=True)
class Hit(_Attack):
    """`damage` is before armour. Players learn it unless it is `secret`."""

    damage: int = 0
    secret: bool = False
    # The kind of damage, such as stun, if it is not the usual one.
    unit: str = ""
    # For an attack of several shots, how many hit and how many there were.
    shots: tuple[int, int] | None = None
    # By the game's unit, for a game whose sheets stop counting harm at death.
    after_armour: Mapping[str, int] | None = None

    def words(self) -> Arg:
        count = Text(", {} of {} shots", *self.shots) if self.shots else ""
        return joined([Text("{}{}", self._strike("hits"), count), self.result], ": ")

    def fact(self) -> Fact:
        secret, damage = AMOUNT * self.secret, self.damage
        return fact(
            "hit",
            self.attacker,
            self.target,
            secret=secret,
            amount=damage,
            what=self.weapon,
            unit=f"{self.unit} {BEFORE_ARMOUR}".lstrip() if self.target.npc else "",
            notable=not (damage or secret) and self.result != "",
        )

    def further_facts(self) -> list[Fact]:
        if not self.shots:
            return []
        hit, fired = self.shots
        return [
            fact("shots hit", self.attacker, self.target, amount=hit),
            fact("shots fired", self.attacker, self.target, amount=fired),
        ]


@dataclass(slots=True)
class Caught(Hit):
    """A hit on one of those in an area, under a line that tells of the attack itself."""

    def words(self) -> Arg:
        # Summaries add up those that do damage. Any other may be shown without the line above it.
        what = "it" if self.damage else Text("{}'s attack{}", self.attacker, self._weapon(" with "))
        return joined([Text("{} is caught in {}", self.target, what), self.result], ": ")


@dataclass(slots=True)
class Missed(_Attack):
    def words(self) -> Arg:
        return joined([self._strike("misses"), self.result], ", ")

    def fact(self) -> Fact:
        notable = self.notable or self.result != ""
        return fact("missed", self.attacker, self.target, what=self.weapon, notable=notable)


@dataclass(slots=True)
class Defended(_Attack):
    verb: str = "dodges"

    def words(self) -> Arg:
        deed = Text("{} {} {}{}", self.target, self.verb, self.attacker, self._weapon("'s "))
        return joined([joined([deed, self.manner], " "), self.result], ": ")

    def fact(self) -> Fact:
        notable = self.notable or self.result != "" or self.state is not None
        return fact("defended", self.attacker, self.target, what=self.weapon, notable=notable)


@dataclass(slots=True)
class Attempt(Event):
    """An attack, a check or a power, in a sentence of the game's own."""

    kind: Literal["missed", "defended", "checked", "cast"]
    who: Character
    whom: Character | None
    what: str
    text: Arg
    # The parts of its fact that the sentence keeps from players.
    secret: int = 0
    # For a check, each result that it came to, such as Success or a difficulty. Odds count them.
    reached: tuple[str, ...] = ()
    # Whoever the sentence says was woken by it.
    woken: Character | None = None

    def words(self) -> Arg:
        return self.text

    def fact(self) -> Fact:
        return fact(
            self.kind,
            self.who,
            self.whom,
            what=self.what,
            secret=self.secret,
            amount=_success_in(self.text),
            notable=True,
        )

    def further_facts(self) -> list[Fact]:
        return [Returned(self.woken, "").fact()] if self.woken else []


def _success_in(text: Arg) -> int:
    """1 if the text tells everyone of a Success, -1 of a Failure, and 0 if of neither."""
    if isinstance(text, Verdict):
        return 1 if text.success else -1
    parts = text.args if isinstance(text, Text) else text.parts if isinstance(text, Joined) else ()
    return next(filter(None, map(_success_in, parts)), 0)


@dataclass(slots=True)
class HealthReport(Event):
    """What befell someone outside an attack, such as `takes 5 damage`, and how they now are."""

    who: Character
    deed: Arg
    result: Arg = ""
    state: Condition | None = field(default=None, kw_only=True)

    def words(self) -> Arg:
        line = joined([joined([self.who, self.deed], " "), self.result], ": ")
        return secret_if(self.who.hidden, line)

    def health(self) -> Health | None:
        return Health(self.who, self.state) if self.state else None


@dataclass(slots=True)
class Returned(HealthReport):
    """A report whose deed says that they woke or came back to life, so no summary repeats it."""

    def fact(self) -> Fact:
        return fact("return told", None, self.who, secret=WHOLE * self.who.hidden)


@dataclass(slots=True)
class Died(HealthReport):
    """A report whose deed says that they died, so no summary repeats it."""

    def fact(self) -> Fact:
        return fact("died", None, self.who, secret=WHOLE * self.who.hidden, notable=True)


@dataclass(slots=True)
class Healed(HealthReport):
    """A report whose deed is the total that they healed over some time, so no sum repeats it."""

    def fact(self) -> Fact:
        return fact("ongoing", None, self.who, secret=WHOLE * self.who.hidden, unit="healing")


@dataclass(slots=True)
class Ongoing(Note):
    """The working of a Round's bleeding or the like, which a summary puts into words. Healing is
    negative. Players learn the amount unless it is `secret`."""

    who: Character
    amount: int
    cause: str
    secret: bool = False

    def words(self) -> Arg:
        return secret_if(self.who.hidden, self.text)

    def fact(self) -> Fact:
        secret = WHOLE * self.who.hidden | AMOUNT * self.secret
        unit = "damage" if self.amount > 0 else "healing"
        amount = abs(self.amount)
        return fact(
            "ongoing", None, self.who, secret=secret, amount=amount, what=self.cause, unit=unit
        )


@dataclass(slots=True)
class ActionLost(Event):
    """`deed` follows their name. With none, the loss is counted but not announced."""

    who: Character
    cause: str
    deed: Arg = ""

    def words(self) -> Arg:
        return self.deed and secret_if(self.who.hidden, Text("{} {}.", self.who, self.deed))

    def fact(self) -> Fact:
        return fact("action lost", None, self.who, what=self.cause, secret=WHOLE * self.who.hidden)


@dataclass(slots=True)
class Moved(Event):
    """`deed` follows their name. `other` is whoever they went towards or away from."""

    who: Character
    deed: Arg
    other: Character | None = None

    def _unseen(self) -> bool:
        return self.who.hidden or bool(self.other and self.other.hidden)

    def words(self) -> Arg:
        return secret_if(self._unseen(), Text("{} {}.", self.who, self.deed))

    def fact(self) -> Fact:
        return fact("moved", self.who, self.other, secret=WHOLE * self._unseen())


@dataclass(slots=True)
class Passed(Event):
    who: Character
    whole_round: bool
    why: str = ""

    def words(self) -> Arg:
        why = self.why and f": {self.why}"
        line = Text("{} passes{}{}.", self.who, " the Round" * self.whole_round, why)
        return secret_if(self.who.hidden, line)

    def fact(self) -> Fact:
        what = self.why and f"pass: {self.why}"
        return fact("passed", self.who, what=what, secret=WHOLE * self.who.hidden)


@dataclass(slots=True)
class Waited(Event):
    """A turn that was lost because others are in the way."""

    who: Character

    def words(self) -> Arg:
        line = Text("{} cannot get any closer yet, and waits.", self.who)
        return secret_if(self.who.hidden, line)

    def fact(self) -> Fact:
        return fact("passed", self.who, what="wait", secret=WHOLE * self.who.hidden)


NARRATOR = "Narrator"


@dataclass(slots=True)
class Spoke(Event):
    """`prose` is markdown from `rules.core.text.prose`, and `author` is the person who wrote it.

    Every line of it is quoted, so none can pass for one of the bot's own. With no `who`, it is a
    GM's narration.
    """

    who: Character | None
    prose: str
    author: int

    def words(self) -> Arg:
        theirs = Erasable(Markdown(self.quoted(self.prose)), self.author, WORDS)
        return Text("> {}: {}", self.who or Text("*{}*", NARRATOR), theirs)

    def fact(self) -> Fact:
        return fact("spoke", self.who)

    @staticmethod
    def quoted(prose: str) -> str:
        return prose.replace("\n", "\n> ")

    @staticmethod
    def unquoted(stored: str) -> str:
        return stored.replace("\n> ", "\n")


@dataclass(slots=True)
class RoundBegan(Event):
    number: int

    def words(self) -> Arg:
        return Text("**Round {}**", self.number)

    def fact(self) -> Fact:
        return Fact("round began", amount=self.number)


@dataclass(slots=True)
class GmActed(Event):
    acted_for: list[Character]

    def words(self) -> Arg:
        return Text("-# The GM acted for {}.", joined(self.acted_for, ", "))

    def fact(self) -> Fact:
        return Fact("gm acted")
