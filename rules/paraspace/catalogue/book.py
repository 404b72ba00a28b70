"""ParaSpace's rulebook: its catalogues, and the checks that they agree with each other."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from rules.core.catalogue.book import Catalogue, FrozenStruct, Row, Rulebook
from rules.core.character.effects import ALL_ROLLS
from rules.core.scene import Scene
from rules.core.text.names import fold
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.rows.common import (
    MANIPULATIONS,
    Level,
    Manipulation,
    Name,
    NameList,
    Sourced,
)
from rules.paraspace.catalogue.rows.gear import (
    Ammunition,
    Armour,
    AttackModifier,
    Equipment,
    Item,
    MeleeWeapon,
    MissileWeapon,
    Shield,
    Weapon,
)
from rules.paraspace.catalogue.rows.npcs import NpcTemplate
from rules.paraspace.catalogue.rows.powers import (
    Ability,
    Formula,
    PowerEffect,
    Recipe,
    Spell,
    Talent,
)
from rules.paraspace.catalogue.rows.skills import Difficulty, Setting, Skill
from rules.paraspace.character.model import ELEMENTS, MOST_FUNDS, ParaSpaceCharacter, Specialisation

MEP = "MEP"


class MapStep(FrozenStruct, frozen=True, kw_only=True):
    """A step of a Progression Map. `advance` is as /xp attempt takes it, such as Sword INIT."""

    advance: Annotated[str, Meta(min_length=1, max_length=100)]
    to: Level = 0
    # For a skill whose type is left open: how many types must reach that level.
    types: Annotated[int, Meta(ge=1, le=10)] = 1


class Archetype(Sourced, frozen=True, kw_only=True):
    """A ready-made character, who starts with the gear in hand or worn."""

    manipulations: dict[Manipulation, Level]
    skills: Annotated[dict[str, Level], Meta(max_length=50)] = {}
    specialisations: Annotated[dict[Name, Specialisation], Meta(max_length=10)] = {}
    extra_mep: Level = 0
    funds: Annotated[int, Meta(ge=0, le=MOST_FUNDS)] = 0
    gear: NameList = ()
    spells: NameList = ()
    talents: NameList = ()
    recipes: NameList = ()
    abilities: Annotated[dict[Name, Level], Meta(max_length=25)] = {}
    latent: NameList = ()
    progression: Annotated[tuple[MapStep, ...], Meta(max_length=50)] = ()


class Rule(Row, frozen=True, kw_only=True):
    """A rule for /lookup, whose text is its `about`."""


class Book(Rulebook):
    folder = Path(__file__).parents[1] / "data"

    skills: Catalogue[Skill]
    difficulties: Catalogue[Difficulty]
    settings: Catalogue[Setting]
    archetypes: Catalogue[Archetype]
    npcs: Catalogue[NpcTemplate]
    melee_weapons: Catalogue[MeleeWeapon]
    missile_weapons: Catalogue[MissileWeapon]
    shields: Catalogue[Shield]
    ammunition: Catalogue[Ammunition]
    armour: Catalogue[Armour]
    equipment: Catalogue[Equipment]
    spells: Catalogue[Spell]
    talents: Catalogue[Talent]
    recipes: Catalogue[Recipe]
    abilities: Catalogue[Ability]
    attack_modifiers: Catalogue[AttackModifier]
    rules: Catalogue[Rule]

    @property
    def item_sections(self) -> dict[str, Catalogue[Item]]:
        """Every section of things that can be owned, by its heading."""
        return {
            section.replace("_", " ").capitalize(): getattr(self, section)
            for section, row_type in self.sections().items()
            if issubclass(row_type, Item)
        }

    @cached_property
    def items(self) -> Catalogue[Item]:
        return Catalogue(
            "item", [row for category in self.item_sections.values() for row in category]
        )

    @cached_property
    def _item_catalogues(self) -> list[Catalogue[Item]]:
        return list(self.item_sections.values())

    def item(self, name: str) -> Item | None:
        """The row of an item, or None for a plain item that is not in the rulebook."""
        rows = [category[name] for category in self._item_catalogues if name in category]
        return min(rows, key=lambda row: row.retired, default=None)

    @cached_property
    def powers(self) -> Catalogue[Formula | Ability]:
        sections = (self.spells, self.talents, self.recipes, self.abilities)
        rows: list[Formula | Ability] = [row for section in sections for row in section.every]
        # Of two with one name, the later is read, and that should be the live one.
        return Catalogue("power", sorted(rows, key=lambda row: not row.retired))

    @cached_property
    def paths(self) -> dict[str, list[Talent]]:
        """Each path's talents in order, by its folded name."""
        paths: dict[str, list[Talent]] = {}
        for talent in sorted(self.talents.every, key=lambda row: (row.mep, row.base_xp)):
            paths.setdefault(fold(talent.path), []).append(talent)
        return paths

    @cached_property
    def _modifier_keys(self) -> dict[str, str]:
        names = (
            *effect_kinds.KINDS,
            *effect_kinds.POWER_KINDS,
            *effect_kinds.SPOTTING.values(),
            ALL_ROLLS,
        )
        # A kind wins over a skill of the same name.
        return {fold(name): name for name in (*(row.name for row in self.skills.every), *names)}

    def modifier_key(self, typed: str) -> str:
        """An effect's modifier key as the rules spell it, whatever letter case a pack uses."""
        kind, when, condition = typed.partition(effect_kinds.WHEN)
        return self._modifier_keys.get(fold(kind), kind) + when + condition

    def crop(self, name: str) -> Recipe | None:
        row = self.item(name)
        return row if isinstance(row, Recipe) else None

    def weapon(self, name: str) -> Weapon | None:
        row = self.item(name) if name else None
        return row if isinstance(row, Weapon) else None

    def spoken(self, name: str) -> str:
        """An item's name in a sentence, as "Mace" is for "Mace, Club"."""
        return row.spoken if (row := self.weapon(name)) else name

    def skill_of(self, key: str) -> tuple[Skill, str]:
        """The row and type of a stored skill, such as "Language (Spanish)"."""
        at = len(key)
        while at > 0 and key[:at] not in self.skills:
            at = key.rfind(" (", 0, at)
        return self.skills[key[:at] if at > 0 else key], key[at + 2 : -1]

    @cached_property
    def off_hand_skills(self) -> list[str]:
        return [skill.name for skill in self.skills if skill.off_hand]

    @cached_property
    def weapon_and_shield_skills(self) -> list[str]:
        return [skill.name for skill in self.skills if skill.weapon or skill.kind == "shield"]

    def modifier_for(self, group: str, size: str | None = None) -> AttackModifier | None:
        """The row that applies by itself to a target of this size, or lying flat, or running."""
        rows = self.attack_modifiers
        return next((row for row in rows if row.group == group and row.size == size), None)

    def problems(self) -> Iterator[str]:
        for row, key in self._skills_named():
            try:
                self.skill_of(key)
            except KeyError:
                yield f"{row.name}: there is no skill called “{key}”."
        for weapon in self.missile_weapons:
            for name in weapon.ammo:
                if name not in self.ammunition:
                    yield f"{weapon.name}: there is no ammunition called “{name}”."
        for archetype in self.archetypes:
            for name in archetype.gear:
                if self.item(name) is None:
                    yield f"{archetype.name}: there is no item called “{name}”."
        for name, count in Counter(fold(item.name) for item in self.items).items():
            if count > 1:
                yield f"{self.items[name].name}: two kinds of item cannot share a name."
        yield from self._magic_problems()

    def _magic_problems(self) -> Iterator[str]:
        for name, count in Counter(fold(row.name) for row in self.powers).items():
            if count > 1 or self.skills.get(name):
                yield (
                    f"{self.powers[name].name}: a power cannot share its name with a skill or "
                    "another power. Add a word, such as (spell)."
                )
        for row in self.powers:
            feats = row.feats if isinstance(row, Ability) else ()
            effects: list[PowerEffect] = [feat.effect for feat in feats]
            effects += [] if isinstance(row, Ability) else [row.effect]
            keys = [key for effect in effects for key in effect.modifiers]
            keys += [gift.to for gift in row.gifts] if isinstance(row, Ability) else []
            for key in keys:
                if fold(key.partition(effect_kinds.WHEN)[0]) not in self._modifier_keys:
                    yield f"{row.name}: “{key}” is not a skill, or anything that /effect offers."
            for feat in feats:
                if feat.summons and feat.summons not in self.npcs:
                    yield f"{row.name}: there is no NPC template called “{feat.summons}”."
                if feat.strike and feat.strike not in self.skills:
                    yield f"{row.name}: there is no skill called “{feat.strike}”."
        for archetype in self.archetypes:
            for section in ("spells", "talents", "recipes", "abilities", "latent"):
                rows = self.catalogue("abilities" if section == "latent" else section)
                for name in getattr(archetype, section):
                    if name not in rows:
                        yield f"{archetype.name}: there is no {rows.what} called “{name}”."

    def _skills_named(self) -> Iterator[tuple[Row, str]]:
        for skill in self.skills:
            names = [name for needed in skill.prerequisites for name in needed.skills]
            names += [way.skill for way in skill.opposed_by if way.skill]
            names += [bonus.to for bonus in skill.bonuses if bonus.to not in MANIPULATIONS]
            yield from ((skill, name) for name in names)
        for setting in self.settings:
            yield from ((setting, common.skill) for common in setting.common_skills)
        for archetype in self.archetypes:
            yield from ((archetype, key) for key in archetype.skills)
            for name in (goal.advance for goal in archetype.progression):
                subject, _, element = name.rpartition(" ")
                if not (name in (MEP, *MANIPULATIONS) or name in self.powers):
                    subject = subject.removeprefix("Off Hand ")
                    yield archetype, subject if element.lower() in ELEMENTS else name
        for item in self.items:
            if isinstance(item, Weapon):
                yield item, item.skill
            if isinstance(item, MeleeWeapon) and item.thrown_skill:
                yield item, item.thrown_skill


GameScene = Scene[ParaSpaceCharacter, Book]
