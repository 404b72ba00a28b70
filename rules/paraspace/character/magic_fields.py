"""The fields of /character set that concern magic and Special Abilities."""

from functools import partial

from msgspec.structs import replace

from rules.core.mechanics.field_kinds import YES_OR_NO, Number, RowName
from rules.core.mechanics.fields import Edit, Field, FieldTable
from rules.core.requests import whole_number
from rules.core.text.names import among, clean_name, fold
from rules.core.text.values import NO, YES, means_none, refuse_plus, require_yes_or_no
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.powers import Ability
from rules.paraspace.character.creature_fields import ParaSpaceField
from rules.paraspace.character.model import (
    HIGHEST_LEVEL,
    ParaSpaceCharacter,
    with_magic,
    with_training,
)
from rules.paraspace.character.stats import stats_of
from rules.paraspace.powers import known

LATENT = "latent"
_Edit = Edit[ParaSpaceCharacter]


def _set_mep_left(book: Book, character: ParaSpaceCharacter, value: str) -> _Edit:
    refuse_plus(value)
    most, now = stats_of(book, character).mep, whole_number(value)
    if now is None or not 1 <= now <= most:
        raise Refusal(f"Give MEP left from 1 to {most}. For none, set quiescent to yes.")
    character = with_training(character, quiescent=False)
    return Edit(with_magic(character, spent=most - now, recovering=0), f"has {now} MEP left")


def _set_quiescent(book: Book, character: ParaSpaceCharacter, value: str) -> _Edit:
    quiescent = require_yes_or_no(value)
    if quiescent != character.training.quiescent:
        character = with_magic(with_training(character, quiescent=quiescent), spent=0, recovering=0)
    return Edit(character, f"is {'now' if quiescent else 'not'} Magically Quiescent")


def _set_nature(book: Book, character: ParaSpaceCharacter, value: str) -> _Edit:
    nature = "" if means_none(value) else clean_name(value).lower()
    words = f"counts as {nature or 'what their name suggests'}"
    return Edit(replace(character, nature=nature), words)


def _set_power(name: str, book: Book, character: ParaSpaceCharacter, value: str) -> _Edit:
    row, word = book.powers[name], fold(value)
    if not isinstance(row, Ability):
        if means_none(value):
            return Edit(known.without_formula(book, character, row), f"no longer knows {name}")
        if word != YES:
            raise Refusal(f"Set {name} to yes or no.")
        unskilled = stats_of(book, character).level_in(row.skill) is None
        needs = f", but needs {row.skill} to use it" * unskilled
        return Edit(known.with_formula(book, character, row), f"knows {name}{needs}")
    if means_none(value):
        return Edit(known.with_ability(character, name, None), f"no longer has {name}")
    if word == LATENT:
        return Edit(known.with_ability(character, name, None, latent=True), f"has {name}, latent")
    refuse_plus(value)
    base = character.training.abilities.get(name, 0) if word == YES else whole_number(value)
    if base is None or not 0 <= base <= HIGHEST_LEVEL:
        raise Refusal(f"Set {name} to latent, none, or a Base Level up to {HIGHEST_LEVEL}.")
    return Edit(known.with_ability(character, name, base), f"has {name} at Base {base}")


def _learning_field(name: str, section: str) -> ParaSpaceField:
    def learn(book: Book, character: ParaSpaceCharacter, value: str) -> _Edit:
        return _set_power(book.catalogue(section).find(value).name, book, character, YES)

    return Field(name, RowName(section), change=learn)


def _known_powers(book: Book, character: ParaSpaceCharacter) -> list[str]:
    training = character.training
    formulas = (row.name for row in known.mastered(book, training))
    return [*formulas, *training.abilities, *training.latent]


def _forget(book: Book, character: ParaSpaceCharacter, value: str) -> _Edit:
    name = among(f"power of {character.name}'s", _known_powers(book, character)).find(value)
    return _set_power(name, book, character, NO)


MAGIC_FIELDS: FieldTable[ParaSpaceCharacter, Book] = FieldTable(
    Field(
        "MEP left",
        Number(0, 2 * HIGHEST_LEVEL),
        aliases=("current MEP",),
        stored="magic.spent",
        key="mep spent",
        change=_set_mep_left,
    ),
    Field(
        "quiescent", YES_OR_NO, stored="training.quiescent", key="quiescent", change=_set_quiescent
    ),
    _learning_field("spell", "spells"),
    _learning_field("talent", "talents"),
    _learning_field("recipe", "recipes"),
    _learning_field("ability", "abilities"),
    Field("forget", change=_forget, choices=_known_powers),
    Field(
        "nature",
        stored="nature",
        key="nature",
        change=_set_nature,
        choices=("undead", "spirit", "living", "none"),
    ),
)


def power_field(book: Book, typed: str, value: str = "") -> ParaSpaceField | None:
    """The field for a power that is typed by its own name, if this is one."""
    row = book.powers.get(typed)
    # A number for Magic Resistance is the figure, not the spell.
    if row is None or (not isinstance(row, Ability) and whole_number(value) is not None):
        return None
    choices = (LATENT, "0", "none") if isinstance(row, Ability) else (YES, NO)
    return Field(row.name, change=partial(_set_power, row.name), choices=choices)
