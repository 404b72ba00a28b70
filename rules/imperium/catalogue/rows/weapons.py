"""Weapons, their ammunition and upgrades, and unarmed attacks."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.catalogue.book import FrozenStruct, Row
from rules.imperium.catalogue.rows.values import (
    Count,
    Credits,
    DiceCode,
    Factor,
    Lingering,
    Metres,
    Name,
    NameList,
    Percent,
    Points,
    Quantity,
    Score,
)

# The book's lists. `tool` is equipment that can serve as a weapon.
Group = Literal[
    "melee",
    "two_handed",
    "thrown",
    "grenade",
    "pistol",
    "rifle",
    "shotgun",
    "launcher",
    "heavy",
    "beam",
    "heavy_beam",
    "special",
    "siege",
    "blackpowder",
    "heavy_blackpowder",
    "tool",
]
Surroundings = Literal["smoke", "fog", "underwater", "dense_air", "thin_air", "vacuum"]


class Entangle(FrozenStruct, frozen=True, kw_only=True):
    chance: Percent
    victim: bool = True
    weapon: bool = False  # It can catch a weapon, whose holder rolls Str to keep it.
    # When the damage repeats each round until the victim escapes.
    strangles: Literal["never", "super_critical", "always"] = "never"


class Affliction(FrozenStruct, frozen=True, kw_only=True):
    """What a grenade does to those in its radius, apart from damage."""

    kind: Literal["smoke", "gas", "blinded", "stunned"]
    rounds: DiceCode
    strike: Points = 0
    useless_in: tuple[Surroundings, ...] = ()


class Malfunction(FrozenStruct, frozen=True, kw_only=True):
    """A separate D100 before the strike, which goes wrong on its top `chance` numbers."""

    kind: Literal["breaks", "overheats", "misfires"]  # A misfire rolls on `Book.misfires`.
    chance: Percent
    crew_damage: DiceCode | None = None


class Tank(FrozenStruct, frozen=True, kw_only=True):
    """A fuel tank, and the blast when it ruptures."""

    av: Score
    body: Score
    damage: DiceCode
    radius: Metres


class Weapon(Row, frozen=True, kw_only=True, dict=True, gc=True):
    group: Group
    skill: Name
    cost: Credits = 0
    min_str: Score = 0
    two_handed: bool = False
    crew: Count = 1

    # It makes `attacks` attacks in a round, and is ready again `every` rounds later.
    attacks: Count = 1
    every: Count = 1
    # Blackpowder: the careful rate. At the quick one the chance of a misfire mounts each shot.
    slow_every: Count | None = None

    damage: DiceCode | None = None
    damage_bonus: bool = False  # A thrown weapon's is capped at its highest roll.
    per_kg: bool = False  # One roll, times the weight.
    settings: Count | None = None  # One roll, times a setting from 1 to this.
    stun: bool = False  # Its damage goes to Res.
    ignores_av: Percent = 0  # Of Carbide too.
    radius: Metres = 0
    lingering: Lingering | None = None
    afflictions: Annotated[tuple[Affliction, ...], Meta(max_length=4)] = ()
    entangle: Entangle | None = None
    martial_arts: bool = False  # That skill adds to the strike.
    adds_to_manoeuvres: bool = False  # Its dice add to a Martial Arts attack.
    beam: bool = False

    reach_cm: Metres = 0
    # Thrown: the longest throw is Str/3 times this, unless there is a `max_range`.
    throw: Count | None = None
    thrown_as: Name | None = None  # The row for the same thing when it is thrown.
    bands: tuple[Metres, Metres] | None = None  # Where short and medium range end.
    max_range: Metres | None = None  # With no bands and not thrown, always short range.
    point_blank: bool = False
    drop_off: bool = False
    spread: bool = False  # Buckshot: 2, 3 or 4 close targets at short, medium or long range.
    sweep: Metres = 0
    returns: bool = False  # After a miss, to be caught with a Dex roll.
    useless_in: tuple[Surroundings, ...] = ()

    shots: Quantity | None = None  # Between reloads. None: loading is part of its rate.
    other_magazines: Annotated[dict[Name, Quantity], Meta(max_length=8)] = {}
    reload_rounds: Count = 1
    reload_str: Score = 0
    ammo_cost: Credits = 0  # For `ammo_lot` shots.
    ammo_lot: Quantity = 1
    takes: Name | None = None  # Ammunition that `fits` this.
    # It can fire a grenade row, with damage and radius times this, added to any of its own.
    grenades: Count | None = None
    host_min_str: Score = 0  # It is fixed under another weapon, and adds this to its minimum.
    malfunction: Malfunction | None = None
    tank: Tank | None = None
    sights: NameList = ()  # The kinds of `Sight` that it can mount.
    upgrades: NameList = ()

    @cached_property
    def melee(self) -> bool:
        return self.group in ("melee", "two_handed")

    @property
    def thrown(self) -> bool:
        return self.group in ("thrown", "grenade")

    @property
    def leaves_hand(self) -> bool:
        """Unlike a sling or a blowgun, or a lasso on its rope."""
        return self.thrown and not (self.takes or self.ammo_cost or self.max_range)

    @property
    def one_handed(self) -> bool:
        return not (
            self.two_handed or self.group in ("siege", "heavy_blackpowder") or self.crew > 1
        )

    @cached_property
    def automatic(self) -> bool:
        return self.attacks >= 4 and not (self.melee or self.thrown)


class Ammunition(Row, frozen=True, kw_only=True):
    fits: Name
    cost_factor: Count = 1  # On the weapon's ammunition cost.
    cost: Credits | None = None  # For one, in place of that.
    damage: DiceCode | None = None  # In place of the weapon's.
    extra_damage: DiceCode | None = None
    bonus: Points = 0
    factor: Factor = 100
    damage_bonus: bool = False  # Added once, even if the weapon adds it too.
    ignores_av: Percent = 0  # Never of Carbide.
    explosive: bool = False  # No drop-off.
    radius: Metres = 0
    single_target: bool = False
    bleeds: Score = 0  # One more wound, of this much a round, if it gets through armour.
    blunt: bool = False
    cuts_line: Percent = 0
    lingering: Lingering | None = None
    only_lingers: bool = False  # The weapon's own dice are not rolled.
    narrative: bool = False


class Upgrade(Row, frozen=True, kw_only=True):
    """A better make of a weapon or armour, or an aid to using it."""

    cost: Credits = 0
    cost_factor: Count = 1
    for_armour: bool = False  # Any made armour. A weapon lists its own `upgrades`.
    damage_factor: Factor = 100  # On the dice, not the Damage Bonus.
    range_factor: Factor = 100
    reload_str_factor: Factor = 100
    damage_bonus: bool = False
    beam_av: Score = 0
    to_be_hit: Points = 0
    narrative: bool = False


class NaturalWeapon(Row, frozen=True, kw_only=True):
    """A claw, bite or the like. Every one adds the Damage Bonus."""

    damage: DiceCode


class Manoeuvre(Row, frozen=True, kw_only=True):
    """A Martial Arts attack. Every one adds the Damage Bonus."""

    attacks: Count = 1
    damage: DiceCode
    # The victim flies Str/10 metres, takes one roll times that, and loses the next round's attack.
    throws: bool = False


class Misfire(Row, frozen=True, kw_only=True):
    """A line of the D100 table for blackpowder."""

    up_to: Percent
    result: Literal["fouled", "delayed", "explodes"]
    delay: DiceCode | None = None  # Rounds.
    factor: Factor = 100  # On the weapon's damage.
