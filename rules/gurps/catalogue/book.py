"""The rulebook: the house rules' own tables, and the few rows that the templates need."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from rules.core.catalogue.book import Catalogue, Rulebook
from rules.core.text.names import LONGEST_NAME
from rules.errors import Refusal
from rules.gurps.catalogue.combat_rows import Hindrance, HitLocation, Manoeuvre, Scale
from rules.gurps.catalogue.rows import (
    LONGEST_DAMAGE,
    MOST_SCORE,
    Armour,
    Difficulty,
    Item,
    Power,
    Rule,
    Skill,
    Template,
    Trait,
    Weapon,
)
from rules.gurps.gear.weapon_figures import with_figure, written_figures
from rules.gurps.health.damage_dice import read_damage
from rules.gurps.powers.healing_amount import read_healing


class Book(Rulebook):
    """Every row that a GURPS table plays with, built in or homebrew."""

    folder = Path(__file__).parents[1] / "data"

    difficulties: Catalogue[Difficulty]
    traits: Catalogue[Trait]
    skills: Catalogue[Skill]
    weapons: Catalogue[Weapon]
    armour: Catalogue[Armour]
    items: Catalogue[Item]
    powers: Catalogue[Power]
    templates: Catalogue[Template]
    npcs: Catalogue[Template]
    rules: Catalogue[Rule]
    manoeuvres: Catalogue[Manoeuvre]
    locations: Catalogue[HitLocation]
    hindrances: Catalogue[Hindrance]
    scales: Catalogue[Scale]

    @cached_property
    def every_template(self) -> Catalogue[Template]:
        return Catalogue("template", [*self.npcs, *self.templates])

    @cached_property
    def natural_weapons(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons if weapon.natural]

    @cached_property
    def carried_weapons(self) -> Catalogue[Weapon]:
        return Catalogue("weapon", [weapon for weapon in self.weapons if not weapon.natural])

    def skill_row(self, name: str) -> Skill | None:
        """The row for a skill on a sheet, whatever its specialisation."""
        if name in self.skills:
            return self.skills[name]
        return self.skills.get(name) or self.skills.get(name.partition("(")[0])

    def problems(self) -> Iterator[str]:
        for band in self.difficulties:
            if band.harshest > band.mildest:
                yield f"difficulties, {band.name}: harshest cannot be above mildest."
        for trait in self.traits:
            if trait.totals and len(trait.totals) != trait.most:
                yield f"traits, {trait.name}: totals needs one price for each level up to most."
        for scale in self.scales:
            if list(scale.steps) != sorted(set(scale.steps)):
                yield f"scales, {scale.name}: each step must be higher than the last."
            if scale.words and len(scale.words) != len(scale.steps) + 1:
                yield f"scales, {scale.name}: give one more word than there are steps."
        for weapon in self.weapons:
            yield from (f"weapons, {weapon.name}: {fault}" for fault in _faults(weapon))
        for power in self.powers:
            if power.damage and not read_damage(power.damage):
                yield f"powers, {power.name}: write damage like 2d+1 burn."
            if power.heals and not read_healing(power.heals):
                yield f"powers, {power.name}: write heals like 4, 1d+1, 2 per QP or all."
        for template in self.every_template:
            named: list[tuple[Catalogue[Any], Any]] = [
                (self.traits, template.traits),
                (self.skills, template.skills),
                (self.powers, template.powers),
                (self.weapons, template.weapons),
                (self.armour, template.armour),
            ]
            for rows, names in named:
                for name in names:
                    if name not in rows:
                        yield f"templates, {template.name}: there is no {rows.what} called {name}."


def _faults(weapon: Weapon) -> Iterator[str]:
    for use in weapon.uses:
        if use.damage and (len(use.damage) > LONGEST_DAMAGE or not read_damage(use.damage)):
            yield "write damage like sw+1 cut or 3d pi, or leave it out to roll it by hand."
        if max(len(use.mode), len(use.skill)) > LONGEST_NAME:
            yield f"a mode or skill can have at most {LONGEST_NAME} characters."
        if any(abs(n or 0) > MOST_SCORE for n in (use.untrained, use.bonus, use.parry, use.block)):
            yield f"a modifier can be at most {MOST_SCORE} either way."
        for figure, value in written_figures(use).items():
            try:
                with_figure(use, figure, str(value))
            except Refusal as refusal:
                yield str(refusal)
