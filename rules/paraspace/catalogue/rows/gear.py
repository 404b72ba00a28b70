"""Weapons, armour and the modifiers to attacks (ParaSpace, pp. 24-35 and 56-59).

Ranges are in miniature centimetres (2 cm is 1 metre) and prices in un.
"""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from rules.maths import half_up
from rules.paraspace.catalogue.rows.common import (
    Amount,
    Change,
    Level,
    Modifier,
    Name,
    NameList,
    Size,
    Sourced,
)

# Quarters are exact in a float.
Multiple = Annotated[float, Meta(ge=0, le=1000, multiple_of=0.25)]
Rate = Annotated[int, Meta(ge=0, le=50)]


@lru_cache(maxsize=1024)
def _hundredths(un: float) -> int:
    return half_up(Fraction(str(un)) * 100)


class Item(Sourced, frozen=True, kw_only=True):
    tl: Annotated[int, Meta(ge=0, le=10)] = 0
    # None: it is not on sale.
    prc: Annotated[float, Meta(ge=0, le=10_000_000)] | None = None

    @property
    def price(self) -> int:
        """The price in hundredths of a un, as funds are kept."""
        return _hundredths(self.prc or 0)


class Weapon(Item, frozen=True, kw_only=True):
    """A weapon. RNG and DMG are a multiple of PH plus a fixed part, and GWP is 0 or less."""

    skill: Name
    hnd: Literal["1", "2", "1-2"] = "1"
    rng: Multiple = 0
    rng_fixed: Amount = 0
    # The most PH that counts towards range and damage.
    ph_cap: Level = 100
    init: Modifier = 0
    # None: it cannot parry.
    par: Modifier | None = 0
    dge: Modifier = 0
    hit: Modifier = 0
    gwp: Annotated[int, Meta(ge=-100, le=0)] = 0
    dmg: Multiple = 0
    dmg_fixed: Amount = 0
    reach: Amount = 2

    @property
    def spoken(self) -> str:
        """Its name in a sentence: the first alias, if it is listed like "Sword, Large"."""
        return self.aliases[0] if self.aliases and "," in self.name else self.name


class MeleeWeapon(Weapon, frozen=True, kw_only=True):
    thrown_skill: Name | None = None


class Shield(Weapon, frozen=True, kw_only=True):
    """A shield, whose skill adds to parries but not to strikes."""


class MissileWeapon(Weapon, frozen=True, kw_only=True):
    # What it can be loaded with, the usual kind first. With none it never runs out.
    ammo: NameList = ()
    cap: Annotated[int, Meta(ge=1, le=1000)] = 1
    # Shots an Action when firing singly, in a burst and in a spray. 0: it cannot.
    irof: Rate = 0
    brof: Rate = 0
    srof: Annotated[int, Meta(ge=0, le=50, multiple_of=5)] = 0
    rec: Annotated[int, Meta(ge=-100, le=0)] = 0
    # Actions to reload, and further Actions for each round put in.
    rl: Annotated[int, Meta(ge=1, le=100)] = 1
    rl_per_round: Rate = 0
    # One hand holds it and the other draws it, so it cannot be used in one.
    drawn: bool = False

    def __post_init__(self) -> None:
        if not (self.irof or self.brof or self.srof):
            raise ValueError("A missile weapon needs an `irof`, a `brof` or an `srof`")


class Ammunition(Item, frozen=True, kw_only=True):
    """A kind of ammunition, whose figures are added to the weapon's totals."""

    rng: Change = 0
    hit: Modifier = 0
    dmg: Change = 0


class Armour(Item, frozen=True, kw_only=True):
    ac: Annotated[int, Meta(ge=1, le=100)]
    tou: Amount
    # No SA finds a gap in it.
    complete: bool = False
    stealth: Annotated[int, Meta(ge=-100, le=0)] = 0
    kg: Annotated[float, Meta(ge=0, le=10_000)] = 0
    # How many can be worn at once.
    most: Annotated[int, Meta(ge=1, le=10)] = 1


class Equipment(Item, frozen=True, kw_only=True):
    medical_kit: bool = False


class AttackModifier(Sourced, frozen=True, kw_only=True):
    """`amount` is added to a missile's TN, except in three groups.

    For awareness it is the undefended TN itself. Off the cuff, it is added to the strike, in
    place of all the TN modifiers. For weapon size it is added to the SA that sets the damage.
    """

    group: Literal[
        "awareness",
        "no defence",
        "magical",
        "weapon size",
        "off the cuff",
        "melee",
        "running",
        "posture",
        "cover",
        "speed",
        "size",
        "other",
    ] = "other"
    amount: Modifier = 0
    # It applies by itself to a target of this size.
    size: Size | None = None


BODY_COMBAT = MeleeWeapon(name="Body Combat", skill="Body Combat Proficiency", rng=4, dmg=1)
