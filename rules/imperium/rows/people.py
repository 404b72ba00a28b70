"""Species, careers, skills, psionic talents, levels and ranks."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.catalogue.book import Part, Row
from rules.imperium.rows.modifiers import Table
from rules.imperium.rows.values import (
    Attribute,
    Count,
    DiceCode,
    Name,
    NameList,
    Note,
    Percent,
    Points,
    Quantity,
    Score,
    Training,
)

Movement = Literal["swim", "climb", "fly", "glide"]
Experience = Annotated[int, Meta(ge=0, le=100_000_000)]

# The skills that rules call for by themselves. `Book.skill_for` finds each.
SkillRole = Literal[
    "hand_to_hand",
    "martial_arts",
    "subduing",
    "dual_weapons",
    "armour_repair",
    "vehicle_weapons",
    "instruction",
]


class Measure(Part, frozen=True, kw_only=True):
    """A figure that follows an attribute: `plus` + `attribute` x `times` / `over`."""

    attribute: Attribute
    times: Count = 1
    over: Count = 1
    plus: Score = 0
    unit: Note = ""

    def exact(self, score: int) -> Fraction:
        return self.plus + Fraction(score * self.times, self.over)


class NaturalAbility(Row, frozen=True, kw_only=True):
    """What an ability does. A species' `Gift` holds its percentage or its figures."""

    replaces: Name | None = None  # The learned skill that it is rolled in place of.
    table: Table | None = None  # The modifiers that belong to its rolls.
    failure_damage: DiceCode | None = None
    second_chance: bool = False  # A failure is rolled again, and a second one is a fall.
    ignores: NameList = ()  # Modifiers.
    missile_strike: Points = 0
    surprise: Points = 0  # On the Wis roll to notice an ambush.
    safe_fall_per_body: Count | None = None  # Metres, in place of Body/3.
    # A chance of 1% for each point of a wound; the rage then costs this much each round.
    berserk_cost: Count | None = None
    narrative: bool = False


class Gift(Part, frozen=True, kw_only=True):
    """A natural ability as one species has it. One with a `percent` is rolled and can be raised."""

    ability: Name
    percent: Training | None = None
    measures: Annotated[tuple[Measure, ...], Meta(max_length=4)] = ()
    against_poison: Points = 0
    against_drugs: Points = 0
    note: Note = ""


class Poison(Part, frozen=True, kw_only=True):
    """Either `damage` a round for the attacker's maximum Con/10 rounds, or a Con save or stun."""

    damage: DiceCode | None = None
    stun_minutes: DiceCode | None = None
    doses: Count | None = None  # A day.
    males_only: bool = False
    note: Note = ""


class NaturalAttack(Part, frozen=True, kw_only=True):
    """One of a species' natural weapons. A `count` of 2 is two separate weapons."""

    name: Name  # As the species knows it: Tusks, Hooves, Tail.
    weapon: Name
    count: Count = 1
    damage: DiceCode | None = None  # In place of the weapon's.
    constricts: bool = False  # The damage repeats each round until the victim escapes.
    poison: Poison | None = None


class Species(Row, frozen=True, kw_only=True):
    kind: Literal["beta", "human", "designer"]
    armour: Name
    speed: Score  # Initiative adds this one.
    other_speeds: dict[Movement, Score] = {}
    modifiers: dict[Attribute, Points] = {}
    limits: dict[Attribute, tuple[Score, Score]] = {}  # Lowest and highest.
    attacks: Annotated[tuple[NaturalAttack, ...], Meta(max_length=8)] = ()
    gifts: Annotated[tuple[Gift, ...], Meta(max_length=16)] = ()
    citizen: bool = False


class Skill(Row, frozen=True, kw_only=True):
    martial: bool = False  # Its base is Base to Strike, not Base Skill.
    basic: Training | None = None  # Its figure in Basic Training.
    elective: bool = False
    cross_trained: bool = True
    specialised: bool = False  # Taken for a named type, and may be taken again for another.
    examples: NameList = ()  # Such types.
    adds_to: NameList = ()  # Skills that gain its training and points, without its base.
    only_when_named: bool = False  # It adds only to some of their rolls.
    averaged_with: NameList = ()  # Skills or attributes.
    includes: NameList = ()  # Skills that it also serves as.
    treats: bool = False  # A success is the day's medical treatment.
    eases: dict[Name, Percent] = {}  # Points off the penalties of a scale of modifiers.
    role: SkillRole | None = None


class Career(Row, frozen=True, kw_only=True):
    career_class: Name
    minimums: dict[Attribute, Score] = {}
    training: Annotated[dict[Name, Training], Meta(max_length=40)]
    # Careers whose skills it may take, given their minimums.
    cross_trains: NameList = ()
    typical: NameList = ()  # The species that are suggested first with it.
    open_to_all: bool = False  # Every career may cross-train in this one.


class Talent(Row, frozen=True, kw_only=True):
    """A psionic talent. It costs `cost` MS for each `unit`, times each `second_unit` if any."""

    roll: Annotated[int, Meta(ge=1, le=100)] | None = None  # Its face on the talent die.
    effect: Literal[
        "contact", "move", "teleport", "blast", "burn", "heal", "control", "sense", "boost"
    ]
    cost: Count = 1
    unit: Name
    second_unit: Name | None = None
    break_will: Literal["never", "unwilling", "always"] = "never"
    unwilling_cost: Count | None = None  # In place of `cost`.
    backlash: Percent = 0  # The share of maximum Res that a failed Break Will costs.
    subject: Literal["any", "self", "mind", "machine", "animal", "object"] = "any"
    reach_is_ms: bool = False  # The subject must be within current MS in metres.
    # Preparing takes a minute for this many points healed or kilometres crossed.
    prepared_per_minute: Quantity | None = None
    chance: Percent | None = None
    ill_will_chance: Percent | None = None
    bond_chance: Percent = 0  # Of a permanent link, added for each use on the same subject.


class Level(Row, frozen=True, kw_only=True):
    level: Annotated[int, Meta(ge=1, le=100)]
    xp: Experience  # The least that reaches it.
    pools: DiceCode  # Rolled separately for Body, Res and MS.
    skill_points: DiceCode
    # The last row repeats: one more level for each `then_every` XP.
    then_every: Annotated[int, Meta(ge=1000, le=100_000_000)] | None = None


class Rank(Row, frozen=True, kw_only=True):
    """Ranks are listed from the lowest."""

    short: Name
    needs_citizenship: bool = False  # Sub-Citizen or better.


class Rule(Row, frozen=True, kw_only=True):
    """A rule in brief, for `/lookup`."""
