"""The table of a ParaSpace character's fields, and `/character set`, which also gives an
improvised NPC its figures."""

from collections.abc import Iterable
from typing import get_args

from rules.core.mechanics.field_kinds import YES_OR_NO, Money, Number, OneOf, RowName
from rules.core.mechanics.fields import Field, FieldTable
from rules.core.requests import SetField
from rules.core.text.names import among
from rules.core.text.render import Text
from rules.core.text.values import bounded_number, means_none
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.common import MANIPULATIONS, Size
from rules.paraspace.catalogue.rows.gear import MissileWeapon
from rules.paraspace.character import skills
from rules.paraspace.character.creature_fields import (
    CREATURE_ROWS,
    ParaSpaceField,
    named_attack_field,
    named_weapon,
)
from rules.paraspace.character.magic_fields import MAGIC_FIELDS, power_field
from rules.paraspace.character.model import (
    ELEMENTS,
    HIGHEST_LEVEL,
    MOST_DAMAGE,
    ParaSpaceCharacter,
    with_score,
    with_training,
    with_wounds,
)
from rules.paraspace.character.skill_fields import element_field, skill_field, type_field
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.gear import belongings
from rules.paraspace.gear.shop import UN
from rules.paraspace.health.brackets import Bracket

_ROUNDS_GIVEN = 20
_GUARDED = "set anything but a description, notes, a map or a skill's type"


def _score_field(name: str) -> ParaSpaceField:
    def change(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
        least = 0 if name == "LCK" else 1
        return with_score(character, name, bounded_number(name, value, least, HIGHEST_LEVEL))

    return Field(name, change=change)


def _set_mep(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
    given = stats_of(book, character).scores["MND"]
    total = bounded_number("MEP", value, given, given + HIGHEST_LEVEL)
    return with_training(character, extra_mep=total - given)


def _maps(book: Book) -> list[str]:
    return [row.name for row in book.archetypes if row.progression]


def _set_map(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
    name = "" if means_none(value) else among("Progression Map", _maps(book)).find(value)
    return with_training(character, progression=name)


def _refuse_hp(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
    raise Refusal("F&T comes from PH and FIT. Set those, or wounds for the damage taken.")


def _arm(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
    """Put a weapon in the hands of an NPC with a full sheet, loaded and with rounds to spare."""
    row = named_weapon(book, value)
    if row.name not in character.belongings.items:
        character = belongings.gain(character, row.name, 1)
    if isinstance(row, MissileWeapon) and row.ammo:
        lacking = max(row.cap, _ROUNDS_GIVEN) - character.belongings.items.get(row.ammo[0], 0)
        character = belongings.gain(character, row.ammo[0], max(lacking, 0))
    character = belongings.hold(character, row, belongings.grip_for(character, row, ""))
    return belongings.top_up(book, character, row, character.belongings.load_key(False))


_NPC_WEAPON: FieldTable[ParaSpaceCharacter, Book] = FieldTable(Field("weapon", change=_arm))
_ROWS: tuple[ParaSpaceField, ...] = (
    *map(_score_field, MANIPULATIONS),
    Field("funds", Money(UN), aliases=("un", "money"), stored="belongings.funds", key="funds"),
    Field(
        "wounds",
        Number(0, MOST_DAMAGE),
        aliases=("F&T", "damage", "dmg"),
        label="F&T damage",
        stored="wounds.damage",
    ),
    Field("size", OneOf("size", get_args(Size)), stored="size", key="size"),
    Field(
        "fights on",
        YES_OR_NO,
        aliases=("fight on",),
        label="fighting on when Critical",
        stored="fights_on",
        key="fights on",
    ),
    *MAGIC_FIELDS.rows,
    Field("extra MEP", Number(0, HIGHEST_LEVEL), stored="training.extra_mep", key="extra mep"),
    Field("MEP", change=_set_mep),
    # A Progression Map is only advice, so anyone may pick their own.
    Field(
        "map",
        RowName("archetypes"),
        aliases=("progression map", "progression"),
        label="the Progression Map",
        stored="training.progression",
        key="map",
        set_by="owner",
        change=_set_map,
        choices=lambda book, character: [*_maps(book), "none"],
    ),
)
_CHARACTER_FIELDS = FieldTable(
    *_ROWS, Field("hp", aliases=("health",), change=_refuse_hp), guarded=_GUARDED
)
_CREATURE_FIELDS = FieldTable(*CREATURE_ROWS, *_ROWS, guarded=_GUARDED)


def fields_of(character: ParaSpaceCharacter) -> FieldTable[ParaSpaceCharacter, Book]:
    return _CREATURE_FIELDS if character.creature else _CHARACTER_FIELDS


def field_names(book: Book, character: ParaSpaceCharacter) -> list[str]:
    """The fields worth offering for this character, with their skills and specialisations."""
    unfit = {"MEP", "extra MEP", "map"} if character.creature else {"MEP", "hp"}
    if not character.npc:
        unfit.add("fights on")
    names = [name for name in fields_of(character).settable if name not in unfit]
    if character.creature:
        return names
    held = character.training.skills
    subjects = skills.specialised(book, held)
    return [*names, *held, *(f"{s} {e.upper()}" for s in subjects for e in ELEMENTS)]


def suggest_values(
    book: Book, character: ParaSpaceCharacter, name: str, typed: str
) -> Iterable[str]:
    field = fields_of(character).get(name) or power_field(book, name)
    return field.suggest(book, character, typed) if field else ()


def is_attribute(typed: str) -> bool:
    return skills.SCORES.get(typed) is not None


def _find_field(
    book: Book, character: ParaSpaceCharacter, typed: str, value: str
) -> ParaSpaceField:
    two_word_field = named_attack_field if character.creature else element_field
    field = (
        (_NPC_WEAPON.get(typed) if character.npc and not character.creature else None)
        or type_field(book, character, typed, value)
        or MAGIC_FIELDS.get(typed)
        or power_field(book, typed, value)
        or fields_of(character).get(skills.SCORES.get(typed) or typed)
        or two_word_field(book, character, typed)
        or skill_field(book, character, typed)
    )
    if field is None:
        known = [n for n in field_names(book, character) if n not in character.training.skills]
        raise Refusal(
            f"There is no figure called “{typed}”. Set any skill, or one of: {', '.join(known)}."
        )
    return field


def set_field(scene: GameScene, request: SetField) -> None:
    book, character, value = scene.book, scene[request.who], request.value.strip()
    field = _find_field(book, character, request.field, value)
    edit = fields_of(character).edit(scene, character, field, value)
    character = edit.character
    if edit.words:
        line = Text("{} {}.", character, edit.words)
    else:
        line = Text("{}: {} is now **{}**.", character, field.title, value)
        if character.wounds.bleeding and not _can_bleed(book, character):
            character = with_wounds(character, bleeding=False)
    scene.put(character)
    field.announce(scene, character, line)


def _can_bleed(book: Book, character: ParaSpaceCharacter) -> bool:
    return Bracket.Serious <= bracket_of(book, character) < Bracket.Dead
