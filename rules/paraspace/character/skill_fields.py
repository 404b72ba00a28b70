"""The fields that are typed by a skill's name: its level, its type, or a specialisation."""

from functools import partial

from msgspec.structs import replace

from rules.core.mechanics.fields import Field
from rules.core.requests import whole_number
from rules.core.text.names import among, fold
from rules.core.text.values import bounded_number, means_none
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book
from rules.paraspace.character import skills
from rules.paraspace.character.creature_fields import MODIFIER, ParaSpaceField
from rules.paraspace.character.model import (
    HIGHEST_LEVEL,
    MOST_SKILLS,
    ParaSpaceCharacter,
    skill_key,
    with_element,
    with_skill,
    with_training,
)

# A shorter name is a figure, which must not be taken for a scrap of some skill's name.
_SHORTEST_PART = 4


def type_field(
    book: Book, character: ParaSpaceCharacter, typed: str, value: str
) -> ParaSpaceField | None:
    """Anyone may name the type of their own skill that has none yet, such as Faith."""
    key = among("skill", character.training.skills).get(typed)
    is_name = not means_none(value) and whole_number(value) is None
    if not (key and is_name and skills.needs_type(book, key)):
        return None
    return Field(f"the type of {key}", set_by="owner", change=partial(_set_type, key))


def _set_type(
    key: str, book: Book, character: ParaSpaceCharacter, value: str
) -> ParaSpaceCharacter:
    held, named = character.training.skills, skills.with_type(book, book.skills[key], value)
    if among("skill", held).get(named):
        raise Refusal(f"{character.name} already has {named}.")
    renamed = {named if old == key else old: base for old, base in held.items()}
    return with_training(character, skills=renamed)


def element_field(book: Book, character: ParaSpaceCharacter, typed: str) -> ParaSpaceField | None:
    """The field for one element of a specialisation, such as `Sword HIT`, if this is one."""
    found = " " in fold(typed) and skills.find_element(book, character.training.skills, typed)
    if not found:
        return None
    subject, element = found
    name = f"{subject} {element.upper()}"

    def change(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
        key = skill_key(skills.SPECIALISE, subject)
        character = with_skill(character, key, character.training.skills.get(key, 0))
        level = bounded_number(name, value, 0, HIGHEST_LEVEL)
        return with_element(character, subject, element, level)

    return Field(name, change=change)


def skill_field(book: Book, character: ParaSpaceCharacter, typed: str) -> ParaSpaceField | None:
    """The field for a skill's level. None if the text is like no skill's name."""
    creature = character.creature
    if len(fold(typed)) < _SHORTEST_PART and not book.skills.get(typed):
        return None
    own = among("skill", book.npcs[creature.template].skills).get(typed) if creature else None
    try:
        key = own or skills.find_skill(book, character.training.skills, typed)
    except Refusal:
        if len(fold(typed)) >= _SHORTEST_PART and (book.skills.matches(typed) or "(" in typed):
            raise
        return None
    return Field(key, change=partial(_set_total if creature else _set_base_level, key))


def _require_type(book: Book, key: str) -> None:
    row, kind = book.skill_of(key)
    if row.type_from and not kind:
        raise Refusal(f"{row.name} needs a type, as in {row.name} (Sword).")


def _set_total(
    key: str, book: Book, character: ParaSpaceCharacter, value: str
) -> ParaSpaceCharacter:
    assert character.creature
    totals = {name: total for name, total in character.creature.skills.items() if name != key}
    if not means_none(value):
        if key not in book.npcs[character.creature.template].skills:
            _require_type(book, key)
        totals[key] = MODIFIER.parse(book, key, value)
    if len(totals) > MOST_SKILLS:
        raise Refusal(f"A character can have at most {MOST_SKILLS} skills.")
    return replace(character, creature=replace(character.creature, skills=totals))


def _set_base_level(
    key: str, book: Book, character: ParaSpaceCharacter, value: str
) -> ParaSpaceCharacter:
    _require_type(book, key)
    if not means_none(value):
        return with_skill(character, key, bounded_number(key, value, 0, HIGHEST_LEVEL))
    training, (row, kind) = character.training, book.skill_of(key)
    gone = kind if row.type_from == "specialisation" else None
    special = {name: each for name, each in training.specialisations.items() if name != gone}
    kept = {name: base for name, base in training.skills.items() if name != key}
    return with_training(character, skills=kept, specialisations=special)
