"""Species, with their natural abilities and natural attacks."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.catalogue.book import FrozenStruct, Row
from rules.imperium.catalogue.rows.modifiers import ModifierTable
from rules.imperium.catalogue.rows.values import (
    Attribute,
    Count,
    DiceCode,
    Name,
    NameList,
    Note,
    Points,
    Score,
    Training,
)

Movement = Literal["swim", "climb", "fly", "glide"]


class Measure(FrozenStruct, frozen=True, kw_only=True):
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
    table: ModifierTable | None = None  # The modifiers that belong to its rolls.
    failure_damage: DiceCode | None = None
    second_chance: bool = False  # A failure is rolled again, and a second one is a fall.
    ignores: NameList = ()  # The modifiers that it cancels.
    missile_strike: Points = 0
    surprise: Points = 0  # On the Wis roll to notice an ambush.
    safe_fall_per_body: Count | None = None  # Metres, in place of Body/3.
    # A chance of 1% for each point of a wound; the rage then costs this much each round.
    berserk_cost: Count | None = None
    narrative: bool = False


class Gift(FrozenStruct, frozen=True, kw_only=True):
    """A natural ability as one species has it. One with a `percent` is rolled and can be raised."""

    ability: Name
    percent: Training | None = None
    measures: Annotated[tuple[Measure, ...], Meta(max_length=4)] = ()
    against_poison: Points = 0
    against_drugs: Points = 0
    note: Note = ""


class Poison(FrozenStruct, frozen=True, kw_only=True):
    """Either `damage` a round for the attacker's maximum Con/10 rounds, or a Con save or stun."""

    damage: DiceCode | None = None
    stun_minutes: DiceCode | None = None
    doses: Count | None = None  # A day.
    males_only: bool = False
    note: Note = ""


class NaturalAttack(FrozenStruct, frozen=True, kw_only=True):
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
