"""Spells, talents, recipes and Special Abilities (ParaSpace, pp. 36-53).

Ranges are in miniature centimetres. A length of time is "instant", "until ended", or such as
"12 rounds" or "1 hour".
"""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from rules import dice
from rules.core.catalogue.book import FrozenStruct
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.maths import half_up, round_up
from rules.paraspace.catalogue.durations import INSTANT, UNTIL_ENDED, Span, seconds_in
from rules.paraspace.catalogue.rows.common import (
    Amount,
    Change,
    Divisor,
    Level,
    Manipulation,
    Name,
    NameList,
    Sourced,
    TargetNumber,
)
from rules.paraspace.catalogue.rows.gear import Item

BaseXp = Annotated[int, Meta(ge=1, le=1000)]
Mep = Annotated[int, Meta(ge=1, le=100)]
Actions = Annotated[int, Meta(ge=1, le=100)]
Flag = Literal[
    "alert",  # Cancels one surprise.
    "blind",  # A strike need only beat 5.
    "speechless",  # No spells.
    "no armour",
    "immune to poison",
    "until moved",
    "harmed only by magic",
    "incorporeal",  # Likewise, and their own weapons touch nothing.
    "shifts form",  # They can turn solid, and back.
]
Flags = Annotated[tuple[Flag, ...], Meta(max_length=9)]


class PowerEffect(FrozenStruct, frozen=True, kw_only=True):
    """What a power does to each of its subjects. With nothing set, it is narrative."""

    # For the duration. The keys are described in catalogue/effect_kinds.py.
    modifiers: Annotated[dict[Name, Change], Meta(max_length=10)] = {}
    flags: Flags = ()
    # Ends the effects that have any of these flags.
    cancels: Flags = ()
    # The 100% damage of a missile, which can be dodged but not resisted. The rest needs a hit.
    bolt: Amount = 0
    # A number or dice, past armour.
    damage: Annotated[str, Meta(max_length=30)] = ""
    heals: Amount = 0
    # It heals nothing in a worse bracket.
    heals_up_to: Literal["Light", "Mild", "Heavy", "Serious", "Critical", "Deadly"] = "Deadly"
    # It heals only once until the next wound.
    once: bool = False
    stops_bleeding: bool = False
    # For the duration, dropping what they hold.
    knocks_out: bool = False
    # They roll FIT against this, and are out for a minute for each point short.
    faint_tn: Level = 0
    # Immunity to poison stops it.
    poison: bool = False
    # The subject's score can be at most twice the caster's.
    limit: Manipulation | None = None
    # Skills whose Total the MFR reaches add their Base to one of the caster's Attempt Rolls.
    reveals_skills: bool = False

    def __post_init__(self) -> None:
        try:
            if self.damage:
                dice.parse(self.damage)
        except Refusal as refusal:
            raise ValueError(f"`damage`: {str(refusal).rstrip('.')}") from None

    @property
    def lingers(self) -> bool:
        return bool(self.modifiers or self.flags)

    @property
    def harmful(self) -> bool:
        hurts = self.bolt or self.damage or self.knocks_out or self.faint_tn
        hinders = not {"blind", "speechless", "no armour"}.isdisjoint(self.flags)
        return bool(hurts or hinders or any(change < 0 for change in self.modifiers.values()))

    def check(self, duration: str) -> None:
        seconds = seconds_in(duration)
        if (self.lingers and seconds == 0) or (self.knocks_out and not seconds):
            raise ValueError("That effect needs a `duration`, such as 12 rounds")


class Power(Sourced, frozen=True, kw_only=True):
    """A spell or a talent."""

    skill: ClassVar[str]

    base_xp: BaseXp
    mep: Mep
    tn: TargetNumber
    # The Cast or Focus time.
    actions: Actions = 1
    # "self" also covers places and objects. An "ally" may be the caster. Victims resist.
    target: Literal["self", "ally", "victim", "victims"] = "self"
    # 0 is touch.
    range: Amount = 0
    duration: Span = INSTANT
    concentration: bool = False
    effect: PowerEffect = PowerEffect()

    def __post_init__(self) -> None:
        self.effect.check(self.duration)
        if self.effect.bolt and self.target != "victim":
            raise ValueError("A `bolt` needs `target: victim`")
        if self.concentration and self.seconds == 0:
            raise ValueError("`concentration` needs a `duration`")

    @property
    def seconds(self) -> int | None:
        return seconds_in(self.duration)

    @property
    def hostile(self) -> bool:
        return self.target in ("victim", "victims")

    @property
    def harmful(self) -> bool:
        """Whether it hurts or hinders its subject, as reading a mind does not."""
        effect = self.effect
        return effect.harmful or bool(self.hostile and (effect.lingers or effect.cancels))


class Spell(Power, frozen=True, kw_only=True):
    skill = "Arcane Magic (Thaumaturgy)"

    # In un, for each try at mastering it.
    cost: Amount = 0


class Talent(Power, frozen=True, kw_only=True):
    """A talent. Those of one path are mastered in order of MEP, and then of Base XP."""

    skill = "Inherent Magic"

    path: Name


class Recipe(Item, frozen=True, kw_only=True):
    """A Telluric Recipe, and a dose of its Crop."""

    skill: ClassVar[str] = "Arcane Magic (Telluric)"

    form: Literal["potion", "paste", "oil", "poultice"] = "potion"
    harvest_xp: BaseXp
    # In un, for each batch.
    cost: Amount = 0
    mep: Mep
    tn: TargetNumber
    weeks: Annotated[int, Meta(ge=1, le=520)] = 1
    duration: Span = INSTANT
    # A potion that goes on the wound, and so works at once.
    poured: bool = False
    resisted: bool = False
    # How long it must be worn before it does more than stop bleeding.
    delay: Span = INSTANT
    # How long a dose stays fresh.
    keeps: Span = UNTIL_ENDED
    effect: PowerEffect = PowerEffect()

    def __post_init__(self) -> None:
        self.effect.check(self.duration)
        if seconds_in(self.delay) is None or seconds_in(self.keeps) == 0:
            raise ValueError("`delay` and `keeps` are lengths of time, such as 1 hour")
        if self.effect.bolt:
            raise ValueError("A Crop cannot be a `bolt`")

    @property
    def base_xp(self) -> int:
        return self.harvest_xp

    @property
    def seconds(self) -> int | None:
        return seconds_in(self.duration)

    @property
    def drunk(self) -> bool:
        return self.form == "potion" and not self.poured


class LevelRange(FrozenStruct, frozen=True, kw_only=True):
    """A part of a Special Ability that holds from one Base Level to another."""

    level: Level = 0
    until: Level = 100

    def holds_at(self, base: int) -> bool:
        return self.level <= base <= self.until


class AbilityBonus(LevelRange, frozen=True, kw_only=True):
    """Adds the Base Level, multiplied and divided, to a roll or figure."""

    to: Name
    times: Annotated[int, Meta(ge=-100, le=100)] = 1
    divisor: Divisor = 1
    round_up: bool = False

    def amount(self, base: int) -> int:
        return (round_up if self.round_up else half_up)(base * self.times, self.divisor)


class SheetLine(LevelRange, frozen=True, kw_only=True):
    """A line for the sheet. A # in it stands for the Base Level × `times`, or `least` if more."""

    text: Annotated[str, Meta(min_length=1, max_length=100)]
    times: Amount = 1
    least: Annotated[float, Meta(ge=0, le=1000, multiple_of=0.5)] = 0

    def words(self, base: int) -> str:
        return self.text.replace("#", f"{max(base * self.times, self.least):.10g}")


class Feat(LevelRange, frozen=True, kw_only=True):
    """A use of a Special Ability. Range and duration are for each Base Level, and halved at 0."""

    name: Name
    about: Annotated[str, Meta(max_length=200)] = ""
    actions: Actions = 1
    range: Amount = 0
    duration: Span = INSTANT
    # In this time it can be used as often as the Base Level, less `fewer`.
    per: Span = INSTANT
    fewer: Level = 0
    # The nature of the creatures that it smites, and words that give one away in a name.
    smites: Name | None = None
    known_as: NameList = ()
    # The effect follows a bite that wounds, or a missile aimed with this skill. Otherwise it is
    # on the user.
    bite: bool = False
    strike: Name | None = None
    # An NPC template, of which it calls half the Base Level, and what they are called.
    summons: Name | None = None
    called: Name = "Spirit"
    effect: PowerEffect = PowerEffect()

    def __post_init__(self) -> None:
        self.effect.check(self.duration)
        if seconds_in(self.per) is None:
            raise ValueError("`per` is a length of time, such as 1 hour")

    def seconds(self, base: int) -> int | None:
        each = seconds_in(self.duration)
        return each and min(half_up(each * max(2 * base, 1), 2), 10**10)

    def reach(self, base: int) -> int:
        return half_up(self.range * max(2 * base, 1), 2)

    def knows_by(self, name: str) -> bool:
        """Whether this name gives a creature away as one that it smites."""
        words = {word.removesuffix("s") for word in fold(name).split()}
        return any(fold(word) in words for word in self.known_as)


class Ability(Sourced, frozen=True, kw_only=True):
    type: Literal["Aberrant", "Extraordinary", "Incredible"] = "Extraordinary"
    base_xp: BaseXp
    gifts: Annotated[tuple[AbilityBonus, ...], Meta(max_length=20)] = ()
    measures: Annotated[tuple[SheetLine, ...], Meta(max_length=20)] = ()
    feats: Annotated[tuple[Feat, ...], Meta(max_length=10)] = ()

    @property
    def rate(self) -> int:
        """The XP that a level costs, times that level."""
        return {"Aberrant": 30, "Extraordinary": 50, "Incredible": 100}[self.type]


# What is mastered with a magic skill.
Formula = Spell | Talent | Recipe
