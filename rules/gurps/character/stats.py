"""The figures derived from a build, such as Dodge and Wound Threshold."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.character.effects import effect_bonus
from rules.core.character.model import derived
from rules.core.text.names import Names, fold
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import MOST_SCORE, SkillRole, WeaponUse
from rules.gurps.character.model import (
    FIRST_QUINTESSENCE,
    Build,
    CarriedArmour,
    CarriedWeapon,
    GurpsCharacter,
    LastGcsFile,
    Location,
    Preparation,
)
from rules.gurps.character.skills import (
    USUAL_BASIS,
    attribute_named,
    level_of,
    power_basis,
    skill_basis,
    untrained_level,
)
from rules.gurps.health.body import EYE, HUMANOID, main_location
from rules.gurps.health.damage_dice import (
    PIERCING,
    DamageDice,
    damage_type,
    read_damage,
    swing_for,
    thrust_for,
)
from rules.maths import round_up

BONUSES = ("WT", "PR", "PD", "Dodge", "Parry", "Block")
# What DX is divided by at each level of Evasion.
_EVASION = (4, 3, 2)
# An attribute above this counts as this in a default.
HIGHEST_FOR_DEFAULTS = 20


class Strike(NamedTuple):
    """One use of a weapon, with the level, damage and defences that this character gets from it."""

    weapon: CarriedWeapon
    use: WeaponUse
    label: str
    level: int
    dice: DamageDice | None
    parry: int | None
    block: int | None

    @property
    def damage(self) -> str:
        return str(self.dice or f"{self.use.damage or 'damage'} (by hand)")


@derived
def stats_of(book: Book, build: Build) -> "Stats":
    """The stats of a build, which outlast the character's wounds and turns."""
    return Stats(book, build)


def with_book_figures(book: Book, weapon: CarriedWeapon) -> CarriedWeapon:
    """The weapon with the rulebook's figures filled in, if it has none of its own."""
    if weapon.uses or weapon.name not in book.weapons:
        return weapon
    row = book.weapons[weapon.name]
    ready = weapon.ready or row.natural
    return CarriedWeapon(
        name=weapon.name,
        uses=row.uses,
        shield=row.shield,
        ready=ready,
        natural=row.natural,
        fired=weapon.fired,
    )


def with_book_dr(book: Book, worn: CarriedArmour) -> CarriedArmour:
    """The armour with the rulebook's figures filled in, if it has none of its own."""
    if worn.dr is not None or worn.name not in book.armour:
        return worn
    row = book.armour[worn.name]
    return replace(worn, dr=row.dr, against=row.against, covers=row.covers, dr_at=row.dr_at)


class Stats:
    """The figures derived from a build. Wounds and effects are not counted in them."""

    def __init__(self, book: Book, build: Build) -> None:
        self.book, self._build = book, build
        self.scores = {
            "ST": build.st,
            "DX": build.dx,
            "IQ": build.iq,
            "HT": build.ht,
            "Will": build.iq + build.will,
            "Per": build.iq + build.per,
        }
        self.trait_levels: dict[str, int] = {}
        for name, level in build.traits.items():
            if name in book.traits:
                row = book.traits[name]
                both = (self.trait_levels.get(row.role, 0), min(level, row.most))
                self.trait_levels[row.role] = sum(both) if row.adds_up else max(both)
        role, bonus = self.trait_levels.get, build.bonuses.get
        self.speed_quarters = max(build.dx + build.ht + build.speed, 0)
        self.move = max(self.speed_quarters // 4 + build.move, 0)
        self.fp = max(build.ht + build.fp, 0)
        usual_limit = max(min(self.scores["Will"], 14), FIRST_QUINTESSENCE)
        self.quintessence_limit = 20 if role("background") else usual_limit
        self.quintessence = min(build.quintessence, self.quintessence_limit)
        self.qp = self.quintessence + build.extra_qp
        self.wt = max(round_up(build.ht, 4) + role("threshold", 0) + bonus("WT", 0), 1)
        self.pr = max(round_up(build.ht, 4) + role("resilience", 0) + bonus("PR", 0), 1)
        self.ko_levels = (round_up(self.wt, 2), round_up(3 * self.wt, 4))
        evasion = min(role("evasion", 0), len(_EVASION))
        self.pd = max(
            1
            + min(max(build.dx // 5 - 2, 0), 4)
            + (build.dx // _EVASION[evasion - 1] if evasion else 0)
            + bool(role("danger"))
            + bonus("PD", 0),
            0,
        )

    @property
    def speed(self) -> float:
        """Basic Speed. It goes in quarters, which floats hold exactly."""
        return self.speed_quarters / 4

    @cached_property
    def thrust(self) -> DamageDice:
        return read_damage(self._build.thrust) or thrust_for(self._build.st)

    @cached_property
    def swing(self) -> DamageDice:
        return read_damage(self._build.swing) or swing_for(self._build.st)

    @cached_property
    def skills(self) -> dict[str, int]:
        return {
            skill.name: level_of(self.scores, skill_basis(self.book, skill), skill)
            for skill in self._build.skills
        }

    @cached_property
    def powers(self) -> dict[str, int]:
        return {
            power.name: level_of(self.scores, power_basis(self.book, power), power)
            for power in self._build.powers
        }

    @cached_property
    def _levels(self) -> dict[str, int]:
        return {fold(name): level for name, level in (self.powers | self.skills).items()}

    def ability_level(self, name: str) -> int | None:
        return self._levels.get(fold(name))

    @cached_property
    def best_named(self) -> dict[str, tuple[int, str]]:
        """The best level and skill under each folded name, with or without a specialisation."""
        ranked = sorted((level, name) for name, level in self.skills.items())
        return {fold(key): pair for pair in ranked for key in (pair[1], pair[1].partition("(")[0])}

    def knows(self, skill: str) -> bool:
        return self.ability_level(skill) is not None or fold(skill) in self.best_named

    def is_untrained_in(self, use: WeaponUse) -> bool:
        """Whether it needs a skill that they lack, in the forms that `use_level` accepts."""
        if not use.skill or self.knows(use.skill) or attribute_named(use.skill):
            return False
        return not use.defaults or self.default_level({use.skill: 0}) is None

    def best_in(self, role: SkillRole) -> tuple[str, int] | None:
        """The name and level of their best skill with this role, such as first aid."""
        rows = ((self.book.skill_row(name), name, level) for name, level in self.skills.items())
        able = [(name, level) for row, name, level in rows if row and row.role == role]
        return max(able, key=lambda pair: pair[1], default=None)

    @cached_property
    def weapons(self) -> list[CarriedWeapon]:
        weapons = [with_book_figures(self.book, weapon) for weapon in self._build.weapons]
        taken = {fold(weapon.name) for weapon in weapons}
        taken |= {fold(use.mode) for weapon in weapons if weapon.natural for use in weapon.uses}
        return weapons + [
            with_book_figures(self.book, CarriedWeapon(name=row.name))
            for row in self.book.natural_weapons
            if self._build.usual_attacks and fold(row.name) not in taken
        ]

    @cached_property
    def shield(self) -> int:
        return sum(weapon.shield for weapon in self.weapons if weapon.ready)

    @cached_property
    def dodge(self) -> int:
        build = self._build
        plain = self.speed_quarters // 4 + 3 + self.shield + build.bonuses.get("Dodge", 0)
        return max(plain - build.encumbrance, 1)

    def default_level(self, defaults: Mapping[str, int]) -> int | None:
        """The best level that these defaults give. Only a skill that they have learnt counts."""
        levels = []
        for name, modifier in defaults.items():
            if attribute := attribute_named(name):
                levels.append(min(self.scores[attribute], HIGHEST_FOR_DEFAULTS) + modifier)
            elif best := self.best_named.get(fold(name)):
                levels.append(best[0] + modifier)
            elif (level := self.ability_level(name.partition("(")[0])) is not None:
                # Someone who has plain Shield can use what asks for Shield (Buckler).
                levels.append(level + modifier)
        return max(levels, default=None)

    def untrained(self, skill: str, basis: str) -> int | None:
        """Their level at a skill that they lack. `basis` is for one that the rulebook lacks too."""
        row = self.book.skill_row(skill)
        if row and row.defaults is not None:
            return self.default_level(row.defaults)
        return untrained_level(self.scores, row.basis if row else basis)

    def use_level(self, use: WeaponUse) -> int:
        dx = self._build.dx
        level = self.ability_level(use.skill) if use.skill else None if use.defaults else dx
        # A weapon that names a skill alone takes any specialisation of it.
        if level is None and (best := self.best_named.get(fold(use.skill))):
            level = best[0]
        other = self.default_level({use.skill: 0, **use.defaults}) if use.defaults else None
        if other is not None:
            level = other if level is None else max(level, other)
        if use.untrained is not None:
            level = dx + use.untrained if level is None else max(level, dx + use.untrained)
        elif level is None:
            level = self.untrained(use.skill, attribute_named(use.skill) or USUAL_BASIS) or 0
        return level + use.bonus

    def use_at(self, use: WeaponUse, level: int) -> WeaponUse:
        """The use as it must be stored to come out at this level.

        For a skill that they lack, the level replaces its default. As a bonus, it would be added
        to the skill once that was learnt.
        """
        lacking = use.skill and not (self.knows(use.skill) or attribute_named(use.skill))
        if lacking and level != self.use_level(use):
            use = replace(use, untrained=level - self._build.dx - use.bonus)
        return replace(use, bonus=use.bonus + level - self.use_level(use))

    def strike(self, weapon: CarriedWeapon, use: WeaponUse) -> Strike:
        level, damage_dice = self.use_level(use), read_damage(use.damage)
        base, bonus = level // 2 + 3 + self.shield, self._build.bonuses.get
        return Strike(
            weapon,
            use,
            f"{weapon.name} ({use.mode})" if use.mode else weapon.name,
            level,
            damage_dice and damage_dice.wielded(self.thrust, self.swing),
            None if use.parry is None else base + use.parry + bonus("Parry", 0),
            None if use.block is None else base + use.block + bonus("Block", 0),
        )

    @cached_property
    def strikes(self) -> list[Strike]:
        return [self.strike(weapon, use) for weapon in self.weapons for use in weapon.uses]

    @cached_property
    def main_strike(self) -> Strike | None:
        """Their default attack, preferring a weapon in hand to a fist or a shield."""
        return min(
            (strike for strike in self.strikes if strike.weapon.ready),
            key=lambda strike: (
                strike.use.needs_level,
                strike.dice is None,
                strike.weapon.supernatural,
                strike.weapon.natural or strike.block is not None,
                (-strike.level, strike.parry is None) if strike.weapon.natural else (),
            ),
            default=None,
        )

    @cached_property
    def strikes_by_name(self) -> Names[list[Strike]]:
        """Their strikes, found by weapon name, by full label or, for natural weapons, by mode."""
        weapons: dict[str, list[Strike]] = {}
        for strike in self.strikes:
            weapons.setdefault(strike.weapon.name, []).append(strike)
        modes = [(strike, [strike]) for strike in self.strikes if strike.use.mode]
        return Names(
            "weapon",
            [
                *weapons.items(),
                *((strike.label, alone) for strike, alone in modes),
                *((strike.use.mode, alone) for strike, alone in modes if strike.weapon.natural),
            ],
        )

    @cached_property
    def parries(self) -> list[Strike]:
        """The ready strikes that can parry, best first."""
        able = [s for s in self.strikes if s.weapon.ready and s.parry is not None]
        return sorted(able, key=lambda strike: -(strike.parry or 0))

    @property
    def parry(self) -> int | None:
        return self.parries[0].parry if self.parries else None

    @cached_property
    def block(self) -> int | None:
        able = [s.block for s in self.strikes if s.weapon.ready and s.block is not None]
        return max(able, default=None)

    @property
    def body(self) -> tuple[Location, ...]:
        return self._build.body or HUMANOID

    @cached_property
    def main_location(self) -> Location:
        return main_location(self.body)

    @cached_property
    def protection(self) -> tuple[int, dict[str, int]]:
        """DR at the main location, and what is added to it against some types."""
        return self.protection_at(self.main_location)

    def protection_at(self, place: Location) -> tuple[int, dict[str, int]]:
        build = self._build
        dr = (build.dr if place.dr is None else place.dr) + place.extra_dr
        layers = [build.dr_against if place.dr is None else {}, place.against]
        if build.saved:
            lost, lost_against = _gone_from_sheet(build, build.saved, place)
            dr -= lost
            layers.append({k: -n for k, n in lost_against.items() if any(k in a for a in layers)})
        for worn in build.armour:
            worn = with_book_dr(self.book, worn)
            if worn.on and (amount := _armour_dr(worn, place.kind)) is not None:
                dr += amount
                layers.append(worn.against)
        against: dict[str, int] = {}
        for layer in layers:
            for kind, amount in layer.items():
                against[damage_type(kind)] = against.get(damage_type(kind), 0) + amount
        return dr, against

    def dr(self, kind: str = "", place: Location | None = None) -> int:
        """DR against a damage type, at the main location unless another is given."""
        dr, against = self.protection_at(place) if place else self.protection
        family = against.get("pi", 0) if kind in PIERCING else 0
        return max(dr + against.get(kind, family), 0)


def _gone_from_sheet(build: Build, saved: LastGcsFile, place: Location) -> tuple[int, Counter[str]]:
    """The part of a GCS sheet's DR that came from armour which is no longer among its items."""
    dr, against = 0, Counter[str]()
    gone = [worn for worn in saved.armour if worn.on and worn.name not in build.items]
    carried = set(map(fold, build.items)) if gone else ()
    for worn in gone:
        if fold(worn.name) not in carried and (amount := _armour_dr(worn, place.kind)) is not None:
            dr = min(dr + amount, MOST_SCORE)
            against.update(worn.against)
    # A sheet's saved figure can be out of date, and lack its armour until a GM raises it.
    return min(dr, max(saved.dr, build.dr) if place.dr is None else place.dr), against


def _armour_dr(worn: CarriedArmour, kind: str) -> int | None:
    """What armour gives a kind of location, or None if it does not cover it."""
    for covered, dr in worn.dr_at.items():
        if fold(covered) == kind:
            return dr
    covers = kind in map(fold, worn.covers) if worn.covers else kind != EYE
    return worn.dr if covers else None


def is_dead(character: GurpsCharacter, stats: Stats) -> bool:
    return character.dead or character.wounds >= stats.wt


def live_preparation(character: GurpsCharacter, stats: Stats) -> Preparation | None:
    """Their Aim, Evaluate or Feint. An Aim counts only while its weapon is in hand."""
    ready = character.preparation
    if ready and ready.weapon and not any(w.ready for w in stats.weapons if w.name == ready.weapon):
        return None
    return ready


def is_aiming(character: GurpsCharacter, stats: Stats) -> bool:
    ready = live_preparation(character, stats)
    return ready is not None and ready.kind == "aim"


def wound_penalty(character: GurpsCharacter, stats: Stats) -> int:
    """The modifier that wounds give to rolls, which is 0 or less."""
    pain = character.wounds // 2 if stats.trait_levels.get("pain") else character.wounds
    return -max(pain - character.has_body_control, 0)


def ko_modifier(wounds: int, stats: Stats) -> int:
    return -max(wounds - stats.trait_levels.get("subdue", 0), 0)


def physical_defence(character: GurpsCharacter, stats: Stats) -> int:
    if character.unconscious:
        return 0
    if not character.effects:
        return stats.pd
    if any(fold(effect.name) == "bound" for effect in character.effects):
        return 0
    return max(stats.pd + effect_bonus(character, "PD"), 0)


def qp_left(character: GurpsCharacter, stats: Stats) -> int:
    return max(stats.qp - character.qp_spent, 0)


def fp_left(character: GurpsCharacter, stats: Stats) -> int:
    return max(stats.fp - character.fp_lost, 0)


def defensive_figures(stats: Stats) -> dict[str, int]:
    return {"WT": stats.wt, "PR": stats.pr, "PD": stats.pd, "DR": stats.dr(), "Dodge": stats.dodge}


def changed_dr(was: Stats, now: Stats) -> str:
    """The new DR of the main location or, if only others' has changed, of those."""
    kinds: dict[int, dict[str, None]] = {}
    for place in now.body if was.dr() == now.dr() else ():
        if (dr := now.dr("", place)) != was.dr("", place):
            kinds.setdefault(dr, {})[place.kind] = None
    return ", ".join(f"{dr} ({', '.join(each)})" for dr, each in kinds.items()) or str(now.dr())
