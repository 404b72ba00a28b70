"""The catalogues of The Imperium of Humanity, and the checks that they agree with each other."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args

from rules.core.catalogue.book import Catalogue, Row, Rulebook
from rules.core.text.names import Names
from rules.imperium.catalogue.rows.gear import Armour, Equipment
from rules.imperium.catalogue.rows.levels import Level, Rank
from rules.imperium.catalogue.rows.modifiers import DropOff, DropOffBand, Modifier, Situation
from rules.imperium.catalogue.rows.powers import Talent
from rules.imperium.catalogue.rows.rules import Rule
from rules.imperium.catalogue.rows.skills import Career, Skill, SkillRole
from rules.imperium.catalogue.rows.species import Gift, NaturalAbility, Species
from rules.imperium.catalogue.rows.values import ATTRIBUTE_NAMES, ATTRIBUTES, Attribute
from rules.imperium.catalogue.rows.weapons import (
    Ammunition,
    Manoeuvre,
    Misfire,
    NaturalWeapon,
    Upgrade,
    Weapon,
)


class Book(Rulebook):
    """The Imperium's catalogues, with a server's homebrew applied."""

    folder = Path(__file__).parents[1] / "data"

    species: Catalogue[Species]
    abilities: Catalogue[NaturalAbility]
    careers: Catalogue[Career]
    skills: Catalogue[Skill]
    talents: Catalogue[Talent]
    levels: Catalogue[Level]
    ranks: Catalogue[Rank]
    modifiers: Catalogue[Modifier]
    drop_off: Catalogue[DropOff]
    weapons: Catalogue[Weapon]
    natural_weapons: Catalogue[NaturalWeapon]
    manoeuvres: Catalogue[Manoeuvre]
    ammunition: Catalogue[Ammunition]
    upgrades: Catalogue[Upgrade]
    misfires: Catalogue[Misfire]
    armour: Catalogue[Armour]
    equipment: Catalogue[Equipment]
    rules: Catalogue[Rule]

    @cached_property
    def all_weapons(self) -> Catalogue[Weapon]:
        """Every weapon, with the equipment that can serve as one."""
        tools = [item.weapon for item in self.equipment if item.weapon]
        return Catalogue("weapon", [*self.weapons.rows, *tools])

    @cached_property
    def basic_training(self) -> dict[str, int]:
        return {skill.name: skill.basic for skill in self.skills if skill.basic is not None}

    @cached_property
    def electives(self) -> tuple[Skill, ...]:
        return tuple(skill for skill in self.skills if skill.elective)

    @cached_property
    def traits(self) -> Names[Attribute | Skill | NaturalAbility]:
        """Everything that a check can be rolled against, by name."""
        rolled = {gift.ability for row in self.species for gift in row.gifts if gift.percent}
        rows: list[Skill | NaturalAbility] = [
            *self.skills,
            *map(self.abilities.__getitem__, sorted(rolled)),
        ]
        named = [(name, row) for row in rows for name in (row.name, *row.aliases)]
        return Names("skill or attribute", [*ATTRIBUTE_NAMES.items(), *named])

    def weapon_named(self, name: str) -> Weapon:
        """The row of a carried weapon, even if homebrew has since removed or changed it."""
        try:
            return self.weapons[name]
        except KeyError:
            tool = self.equipment[name].weapon
            return tool or Weapon(name=name, group="melee", skill="", damage_bonus=True)

    def gifts_of(self, species: str) -> list[tuple[Gift, NaturalAbility]]:
        if species not in self._gifts:
            gifts = self.species[species].gifts
            self._gifts[species] = [(gift, self.abilities[gift.ability]) for gift in gifts]
        return self._gifts[species]

    def training_of(self, career: str) -> dict[str, int]:
        """Basic Training and the career's skills. A creature, which has no career, has neither."""
        if career not in self._training:
            listed = self.careers[career].training.items()
            own = {self.skills[name].name: points for name, points in listed}
            self._training[career] = self.basic_training | own
        return self._training[career]

    def add_ons(self, skill: str) -> Sequence[Skill]:
        """The skills whose training adds to every roll of this skill."""
        return self._related.get(("adds", skill), ())

    def skills_including(self, skill: str) -> Sequence[Skill]:
        """The wider skills that can be rolled in place of this one."""
        return self._related.get(("includes", skill), ())

    def skills_easing(self, scale: str) -> Sequence[Skill]:
        """The skills that reduce the penalties of this scale of modifiers."""
        return self._related.get(("eases", scale), ())

    def abilities_replacing(self, skill: str) -> list[NaturalAbility]:
        return [a for a in self.abilities if a.replaces and self.skills[a.replaces].name == skill]

    def skill_for(self, role: SkillRole) -> Skill:
        return self._roles[role]

    def modifier_for(self, situation: Situation) -> Modifier:
        return self._situations[situation]

    def damage_kept(self, band: DropOffBand) -> int:
        """The percentage of a shot's damage that is left at this range."""
        return self._bands[band]

    def cross_training_careers(self, career: Career) -> list[Career]:
        """The careers that this one may cross-train in, given their minimums."""
        named = {self.careers[name].name for name in career.cross_trains}
        return [
            other
            for other in self.careers
            if other.name != career.name and (other.open_to_all or other.name in named)
        ]

    def ammunition_for(self, weapon: Weapon) -> list[Ammunition]:
        return [load for load in self.ammunition if load.fits == weapon.takes]

    @cached_property
    def _gifts(self) -> dict[str, list[tuple[Gift, NaturalAbility]]]:
        return {}

    @cached_property
    def _training(self) -> dict[str, dict[str, int]]:
        return {"": {}}

    @cached_property
    def _related(self) -> dict[tuple[str, str], list[Skill]]:
        related: dict[tuple[str, str], list[Skill]] = {}
        for skill in self.skills:
            adds_to = () if skill.only_when_named else skill.adds_to
            for key in (
                *(("adds", self.skills[name].name) for name in adds_to),
                *(("includes", self.skills[name].name) for name in skill.includes),
                *(("eases", scale) for scale in skill.eases),
            ):
                related.setdefault(key, []).append(skill)
        return related

    @cached_property
    def _roles(self) -> dict[SkillRole, Skill]:
        return {skill.role: skill for skill in self.skills if skill.role}

    @cached_property
    def _situations(self) -> dict[Situation, Modifier]:
        return {row.when: row for row in self.modifiers if row.when}

    @cached_property
    def _bands(self) -> dict[DropOffBand, int]:
        return {row.band: row.percent for row in self.drop_off}

    def problems(self) -> Iterator[str]:
        yield from self._species_problems()
        yield from self._training_problems()
        yield from self._weapon_problems()
        yield from self._gear_problems()
        yield from self._table_problems()

    def _species_problems(self) -> Iterator[str]:
        natural = Catalogue("armour", [row for row in self.armour if row.kind == "natural"])
        for row in self.species:
            yield from _unknown(row, "natural armour", natural, [row.armour])
            weapons = [attack.weapon for attack in row.attacks]
            yield from _unknown(row, "natural weapon", self.natural_weapons, weapons)
            gifts = [gift.ability for gift in row.gifts]
            yield from _unknown(row, "natural ability", self.abilities, gifts)
            if any(not 1 <= low <= high for low, high in row.limits.values()):
                yield f"{row.name}: give each limit as lowest, then highest, from 1 up."
            poisons = [attack.poison for attack in row.attacks if attack.poison]
            if any(bool(poison.damage) == bool(poison.stun_minutes) for poison in poisons):
                yield f"{row.name}: give a poison either damage or stun_minutes."
        for ability in self.abilities:
            yield from _unknown(ability, "skill", self.skills, [ability.replaces])
            yield from _unknown(ability, "modifier", self.modifiers, ability.ignores)

    def _training_problems(self) -> Iterator[str]:
        scales = {row.scale for row in self.modifiers if row.scale}
        for skill in self.skills:
            averaged = [name for name in skill.averaged_with if name not in ATTRIBUTES]
            others = [*skill.adds_to, *skill.includes, *averaged]
            yield from _unknown(skill, "skill", self.skills, others)
            yield from _unknown(skill, "scale of modifiers", scales, skill.eases)
        for career in self.careers:
            yield from _unknown(career, "skill", self.skills, career.training)
            yield from _unknown(career, "career", self.careers, career.cross_trains)

    def _weapon_problems(self) -> Iterator[str]:
        fits = {load.fits for load in self.ammunition}
        sights = {item.sight.kind for item in self.equipment if item.sight}
        for row in self.all_weapons:
            yield from _unknown(row, "skill", self.skills, [row.skill])
            yield from _unknown(row, "kind of ammunition", fits, [row.takes])
            yield from _unknown(row, "weapon", self.weapons, [row.thrown_as])
            yield from _unknown(row, "kind of sight", sights, row.sights)
            yield from _unknown(row, "upgrade", self.upgrades, row.upgrades)
            if not (row.damage or row.lingering or row.afflictions or row.grenades):
                yield f"{row.name}: give it damage, or some other effect."
            if not (row.melee or row.max_range or (row.thrown and row.throw)):
                yield f"{row.name}: give it a {'throw' if row.thrown else 'max_range'}."
            if row.bands and not 0 < row.bands[0] <= row.bands[1] <= (row.max_range or 0):
                yield (
                    f"{row.name}: its bands must rise, and end within its longest range. Its "
                    f"bands are {row.bands[0]}/{row.bands[1]}, where short and medium range end."
                )

    def _gear_problems(self) -> Iterator[str]:
        for armour in self.armour:
            yield from _unknown(armour, "modifier", self.modifiers, armour.hampers)
            if (armour.kind == "natural") != (armour.body is None):
                yield f"{armour.name}: made armour needs a body, and natural armour has none."
        suits = Catalogue("armour", [row for row in self.armour if row.kind == "suit"])
        for item in self.equipment:
            yield from _unknown(item, "skill", self.skills, [item.needs_skill, *item.skill_bonus])
            yield from _unknown(item, "suit of armour", suits, [item.armour])
            if item.weapon and (item.weapon.name != item.name or item.name in self.weapons):
                yield f"{item.name}: its weapon must have its name, and no other weapon may."
            for part in item.contents:
                yield from _unknown(item, "upgrade", self.upgrades, [part.upgrade])
                if part.kind in ("weapon", "clips"):
                    yield from _unknown(item, "weapon", self.all_weapons, [part.name])
                elif part.kind == "equipment":
                    yield from _unknown(item, "equipment", self.equipment, [part.name])
                    if part.name in self.equipment and self.equipment[part.name].contents:
                        yield f"{item.name}: a kit cannot hold a kit. List what {part.name} holds."

    def _table_problems(self) -> Iterator[str]:
        for row in self.modifiers:
            yield from _unknown(row, "modifier", self.modifiers, row.cancels)
            if not (row.points or row.automatic):
                yield f"{row.name}: give it points in at least one table."
        yield from _one_each("skills", "role", SkillRole, [row.role for row in self.skills])
        yield from _one_each("modifiers", "when", Situation, [row.when for row in self.modifiers])
        yield from _one_each("drop_off", "band", DropOffBand, [row.band for row in self.drop_off])
        rolls = sorted(talent.roll for talent in self.talents if talent.roll)
        if len(rolls) < 5 or rolls != list(range(1, len(rolls) + 1)):
            yield "talents: the rolls must run from 1 to at least 5, with no gap or repeat."
        levels = self.levels.rows
        if (
            not levels
            or (levels[0].level, levels[0].xp) != (1, 0)
            or any(b.level != a.level + 1 or b.xp <= a.xp for a, b in pairwise(levels))
        ):
            yield "levels: they must run in order from level 1 at 0 XP, each needing more XP."
        tops = [row.up_to for row in self.misfires]
        if tops != sorted(set(tops)) or tops[-1:] != [100]:
            yield "misfires: up_to must rise from line to line, and end at 100."
        if not self.ranks.rows:
            yield "ranks: keep at least one."


def _unknown(
    row: Row, what: str, known: Catalogue[Any] | Container[str], names: Iterable[str | None]
) -> Iterator[str]:
    """A problem for each name in a row that refers to nothing."""
    for name in names:
        if name is not None and name not in known:
            yield f"{row.name}: there is no {what} called “{name}”."


def _one_each(section: str, field: str, choices: object, used: list[str | None]) -> Iterator[str]:
    """A problem for each choice that is not used by exactly one row."""
    for choice in get_args(choices):
        if used.count(choice) != 1:
            yield f"{section}: exactly one entry must have “{field}: {choice}”."
