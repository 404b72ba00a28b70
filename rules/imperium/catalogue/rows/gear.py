"""Armour and equipment."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.catalogue.book import FrozenStruct, Row
from rules.imperium.catalogue.rows.values import (
    Credits,
    DiceCode,
    Factor,
    Metres,
    Name,
    NameList,
    Points,
    Quantity,
    Score,
)
from rules.imperium.catalogue.rows.weapons import Surroundings, Weapon

Supply = Literal["battery", "air", "filter"]


class Armour(Row, frozen=True, kw_only=True):
    kind: Literal["natural", "suit", "helmet", "shield", "material"]
    av: Score
    body: Score | None = None  # Natural armour has none, and never wears.
    agl: Points = 0
    min_str: Score = 0
    cost: Credits = 0
    carbide: bool = False  # Ammunition and point blank range ignore none of it.
    fire_factor: Factor = 100  # On the wear that it takes from flame and heat.
    thickness_cm: Quantity | None = None
    hampers: NameList = ()  # The swimming and climbing modifiers that its wearer takes.
    # The book's species use it but its armour table leaves it out.
    unlisted: bool = False


class Sight(FrozenStruct, frozen=True, kw_only=True):
    """A gun sight. Only one counts for a shot."""

    kind: Name  # A weapon lists the kinds that it can mount.
    strike: Points
    max_range: Metres | None = None
    useless_in: tuple[Surroundings, ...] = ()


class ExoSkeleton(FrozenStruct, frozen=True, kw_only=True):
    strength: Score  # In place of the operator's.
    body: Score
    agl: Points


class Restraint(FrozenStruct, frozen=True, kw_only=True):
    to_break: Points  # On the Str roll.
    damage: DiceCode  # To whoever breaks it.


class KitPart(FrozenStruct, frozen=True, kw_only=True):
    """Part of a kit. `sundry` is a thing in no catalogue, and `clips` names their weapon."""

    name: Name
    kind: Literal["equipment", "weapon", "clips", "sundry"] = "equipment"
    count: Quantity = 1
    upgrade: Name | None = None


class Equipment(Row, frozen=True, kw_only=True):
    cost: Credits
    sold_by: Name | None = None  # The unit that `cost` buys, if not one item.
    sizes: Annotated[dict[Name, Credits], Meta(max_length=8)] = {}  # `cost` is the first.
    needs_skill: Name | None = None
    skill_bonus: Annotated[dict[Name, Points], Meta(max_length=20)] = {}
    heals: Quantity | None = None  # A store of points, which pays for treatment.
    sight: Sight | None = None
    armour: Name | None = None  # Worn as a suit with that AV and Body, and no penalties.
    screens_rads: Score = 0
    stops_gas: bool = False
    recharges: bool = False  # It recharges beam weapons.
    consumed: bool = False  # One is gone each time it is used.
    exo_skeleton: ExoSkeleton | None = None
    restraint: Restraint | None = None
    weapon: Weapon | None = None  # Its use as a weapon, which `Book.all_weapons` lists.
    contents: Annotated[tuple[KitPart, ...], Meta(max_length=60)] = ()
    issued: bool = False  # Every new character has one.
    narrative: bool = False
    # How long each supply lasts in use, and a battery in each size where that differs.
    hours: dict[Supply, Quantity] = {}
    battery_hours: Annotated[dict[Name, Quantity], Meta(max_length=8)] = {}
    own_battery: bool = False  # It can be recharged, but takes no Battery Pack.
    service: Literal["battery pack", "recharger", "compressor"] | None = None
    filter_for: Name | None = None
