"""A weapon's totals for the character who holds it (ParaSpace, pp. 24-31)."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rules.core.mechanics.modifiers import SKILL_LABEL, Bonus
from rules.core.text.render import Arg
from rules.maths import half_up
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.gear import (
    BODY_COMBAT,
    Ammunition,
    MeleeWeapon,
    MissileWeapon,
    Shield,
    Weapon,
)
from rules.paraspace.catalogue.rows.npcs import NpcAttack
from rules.paraspace.character.effect_modifiers import EffectModifiers
from rules.paraspace.character.model import (
    AVERAGE,
    OFF_HAND,
    OFF_HAND_PROFICIENCY,
    Specialisation,
    Training,
    skill_key,
)

UNARMED_STRIKES = ("Punch", "Kick", "Head Butt", "Other")
POLE_ARM = "Spear / Pole Arm"
FIXED_RANGE_PER_LEVEL = 10
_UNSPECIALISED = Specialisation()


class Blow(NamedTuple):
    """A strike's damage. `figure` is 100% damage; `grip` is a second hand's PH for each band."""

    figure: int
    grip: int = 0
    # Added to the SA, for an NPC's small or large weapon.
    shift: int = 0
    # Struck with the other end of a pole arm.
    halved: bool = False

    def band(self, sa: int) -> int:
        return (max(sa + self.shift, 1) + 4) // 5

    def force(self, sa: int) -> int:
        band = self.band(sa)
        if self.halved:
            return half_up(self.figure * band, 4)
        return (self.figure * band + 1) // 2 + self.grip * band


@dataclass(frozen=True, slots=True)
class StrikeStats:
    """The bonus, damage and distance of one way to strike with a weapon."""

    bonus: Bonus
    blow: Blow
    # A missile's range or a melee weapon's reach, in cm. An NPC's generic Weapon has no range.
    distance: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class WeaponStats:
    """One weapon's totals for one character, as they hold it."""

    name: str
    melee: StrikeStats
    # Thrown, or shot if it is a missile weapon.
    ranged: StrikeStats | None
    parry: Bonus | None
    # None for an NPC template's attack.
    row: Weapon | None = None
    # What it adds to Initiative and to a dodge, before GWP.
    init: int = 0
    dge: int = 0
    off_hand: bool = False
    # Whether it wounds a bare arm that parries it.
    armed: bool = True
    # How many times its GWP counts for the way it is held.
    awkward: int = 0
    # Whether an NPC template's attack is a bow or a gun.
    shoots: bool = False
    # The blunt end of a pole arm that is held in both hands.
    other_end: bool = False
    # The weapon from the book that an NPC template's attack is named after.
    named_after: Weapon | None = None

    @property
    def spoken(self) -> str:
        """Its name in a sentence, which is empty for an NPC template's generic Weapon."""
        if self.row and self.armed:
            return self.row.spoken + "'s other end" * self.other_end
        return "" if self.name == "Weapon" else self.name

    @property
    def gun(self) -> MissileWeapon | None:
        return self.row if isinstance(self.row, MissileWeapon) else None

    @property
    def can_shoot(self) -> bool:
        """An NPC template's generic Weapon may be a bow or a gun, or something to throw."""
        return bool(self.ranged) and not isinstance(
            self.row or self.named_after, MeleeWeapon | Shield
        )

    @property
    def can_throw(self) -> bool:
        return bool(self.ranged) and not isinstance(self.row or self.named_after, MissileWeapon)

    @property
    def shield(self) -> bool:
        return isinstance(self.row, Shield)


@dataclass(frozen=True, slots=True)
class Strike:
    """An attack that is paid for and ready to roll: a blow, a throw, gunfire or a bolt."""

    # The weapon's name for the headline, or empty to leave it out.
    name: str
    bonus: Bonus
    blow: Blow
    missile: bool = False
    # One of attack_modifiers.RANGES. None for a missile that takes no range modifier.
    band: str | None = None
    # For each roll, the recoil on each of its shots.
    volleys: tuple[tuple[int, ...], ...] = ((0,),)
    # Added to the first roll only.
    aim: int = 0
    # Whether it wounds a bare arm that parries it.
    armed: bool = True
    magical: bool = False
    # It does no damage, and only has to touch the target.
    harmless: bool = False
    # For a blow carried by magic, what is added to a dodge, which is the only defence.
    remote: int | None = None
    # A last line of small print, such as the rounds left.
    footnote: Arg = ""


def _flies(row: Weapon) -> bool:
    """Whether it can be shot or thrown at all, as a whip cannot."""
    return bool(row.rng or row.rng_fixed) or isinstance(row, MissileWeapon)


def _range(row: Weapon, ph: int, special: Specialisation) -> int:
    """How far a weapon is shot or thrown, in cm, before its ammunition is counted."""
    distance = half_up(Fraction(row.rng) * (min(ph, row.ph_cap) + special.rng))
    if row.rng_fixed:
        distance += row.rng_fixed + FIXED_RANGE_PER_LEVEL * special.rng
    return distance


class Wielder:
    """Works out one character's totals with any weapon."""

    def __init__(self, book: Book, training: Training, modifiers: EffectModifiers) -> None:
        self.book, self.training, self.modifiers = book, training, modifiers
        scores = AVERAGE | training.manipulations
        self.ph, self.deft = scores["PH"], Bonus().plus(scores["DEF"], "DEF")

    def weapon(
        self,
        row: Weapon,
        *,
        both: bool | None = None,
        off_hand: bool = False,
        paired: bool = False,
        ammunition: Ammunition | None = None,
        gwp: bool = True,
    ) -> WeaponStats:
        shield, gun = isinstance(row, Shield), isinstance(row, MissileWeapon)
        both = row.hnd == "2" if both is None else both
        # A shield belongs in the off hand, and suffers only beside a weapon.
        awkward = (paired or (off_hand and not shield)) + (both != (row.hnd == "2"))
        penalty = row.gwp if gwp else 0
        skill = self.book.skill_of(row.skill)[0].name
        base = self._base(skill, off_hand)
        special = self._special(skill, off_hand and not shield) or _UNSPECIALISED

        def strike(name: str, level: int | None, hit: int, kind: str) -> Bonus:
            bonus = self.deft.plus(0 if shield else level or 0, SKILL_LABEL).plus(hit, "HIT")
            bonus = bonus.plus(penalty * (awkward + (level is None)), "GWP")
            return self.modifiers.add(bonus, effect_kinds.STRIKES, kind, name)

        ranged: StrikeStats | None
        if gun:
            hit = row.hit + (ammunition.hit if ammunition else 0)
            ranged = self._ranged(
                row, strike(skill, base, hit, effect_kinds.MISSILE_STRIKES), special, ammunition
            )
            # The book gives no damage for clubbing with a gun, so it is a fist's.
            club = self._blow(BODY_COMBAT, _UNSPECIALISED)
            melee = StrikeStats(strike("", None, 0, effect_kinds.MELEE_STRIKES), club, row.reach)
        else:
            blow = self._blow(row, special)._replace(grip=self.ph * (both and row.hnd != "2"))
            melee = StrikeStats(
                strike(skill, base, row.hit, effect_kinds.MELEE_STRIKES), blow, row.reach
            )
            thrown = row.thrown_skill if isinstance(row, MeleeWeapon) else None
            thrown = self.book.skill_of(thrown)[0].name if thrown else skill
            throw = strike(thrown, self._base(thrown, off_hand), 0, effect_kinds.MISSILE_STRIKES)
            ranged = self._ranged(row, throw, self._special(thrown, off_hand) or special, None)
        parry = None
        if row.par is not None:
            parry = self.deft.plus((base or 0) if shield else 0, SKILL_LABEL)
            parry = parry.plus(row.par + special.par, "PAR").plus(penalty * awkward, "GWP")
            parry = self.modifiers.add(parry, effect_kinds.DEFENCES, effect_kinds.PARRIES)
        return WeaponStats(
            name=row.name,
            row=row,
            melee=melee,
            ranged=ranged,
            parry=parry,
            init=row.init + special.init,
            dge=row.dge,
            off_hand=off_hand,
            awkward=awkward,
        )

    def other_end(self, row: Weapon) -> WeaponStats | None:
        """What the off hand can do with a weapon in both hands, which must be a pole arm."""
        if row.hnd != "2" or self.book.skill_of(row.skill)[0].name != POLE_ARM:
            return None
        whole = self.weapon(row, off_hand=True)
        melee = replace(whole.melee, blow=whole.melee.blow._replace(halved=True))
        name = f"{row.name} (other end)"
        return replace(whole, name=name, melee=melee, ranged=None, other_end=True)

    def unarmed(self, strike: str, *, off_hand: bool = False) -> WeaponStats:
        """The totals of a Body Combat strike. Its ranged use is throwing a pebble."""
        skills, add = self.training.skills, self.modifiers.add
        hit = self.deft.plus(skills.get(skill_key(BODY_COMBAT.skill, strike), 0), SKILL_LABEL)
        blow, throw, parry = self._bare_handed
        return WeaponStats(
            name=BODY_COMBAT.name if strike == "Other" else strike,
            row=BODY_COMBAT,
            melee=StrikeStats(
                add(hit, effect_kinds.STRIKES, effect_kinds.MELEE_STRIKES), blow, BODY_COMBAT.reach
            ),
            ranged=throw,
            parry=parry,
            off_hand=off_hand,
            armed=False,
        )

    @cached_property
    def _bare_handed(self) -> tuple[Blow, StrikeStats | None, Bonus]:
        """The blow, throw and parry that every Body Combat strike shares."""
        skills, add = self.training.skills, self.modifiers.add
        parry = self.deft.plus(skills.get(skill_key(BODY_COMBAT.skill, "Parry"), 0), SKILL_LABEL)
        throw = add(self.deft, effect_kinds.STRIKES, effect_kinds.MISSILE_STRIKES)
        return (
            self._blow(BODY_COMBAT, _UNSPECIALISED),
            self._ranged(BODY_COMBAT, throw, _UNSPECIALISED, None),
            add(parry, effect_kinds.DEFENCES, effect_kinds.PARRIES),
        )

    def natural(self, attack: NpcAttack, ph: int) -> WeaponStats:
        """An NPC template's attack. One that can parry is a weapon, which may be a gun."""
        hit, add = Bonus().plus(attack.hit, "HIT"), self.modifiers.add
        blow = Blow(max(2 * attack.damage + self.modifiers.on(effect_kinds.DAMAGE), 0))
        armed = attack.parry is not None
        parry = add(
            Bonus().plus(attack.parry or 0, "PAR"), effect_kinds.DEFENCES, effect_kinds.PARRIES
        )
        row = self.book.missile_weapons.get(attack.name) or self.book.melee_weapons.get(attack.name)
        flies = _flies(row) if row else armed or attack.shoots
        distance = max(_range(row, ph, _UNSPECIALISED), 1) if row else None
        shot = StrikeStats(
            add(hit, effect_kinds.STRIKES, effect_kinds.MISSILE_STRIKES), blow, distance
        )
        reach = (row or BODY_COMBAT).reach
        return WeaponStats(
            name=attack.name,
            named_after=row,
            melee=StrikeStats(
                add(hit, effect_kinds.STRIKES, effect_kinds.MELEE_STRIKES), blow, reach
            ),
            ranged=shot if flies else None,
            shoots=attack.shoots,
            parry=parry if armed else None,
            armed=armed,
        )

    def _base(self, skill: str, off_hand: bool) -> int | None:
        keys = [skill, skill_key(OFF_HAND_PROFICIENCY, skill)] if off_hand else [skill]
        skills = self.training.skills
        return max((skills[key] for key in keys if key in skills), default=None)

    def _special(self, skill: str, off_hand: bool) -> Specialisation | None:
        return self.training.specialisations.get(OFF_HAND + skill if off_hand else skill)

    def _blow(self, row: Weapon, special: Specialisation, extra: int = 0) -> Blow:
        figure = half_up(Fraction(row.dmg) * (min(self.ph, row.ph_cap) + special.dmg))
        return Blow(max(figure + row.dmg_fixed + extra + self.modifiers.on(effect_kinds.DAMAGE), 0))

    def _ranged(
        self, row: Weapon, bonus: Bonus, special: Specialisation, ammunition: Ammunition | None
    ) -> StrikeStats | None:
        if not _flies(row):
            return None
        distance = _range(row, self.ph, special)
        further, harder = (ammunition.rng, ammunition.dmg) if ammunition else (0, 0)
        return StrikeStats(bonus, self._blow(row, special, harder), max(distance + further, 1))
