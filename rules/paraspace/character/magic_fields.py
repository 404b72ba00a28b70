"""The fields of /character set that concern magic and Special Abilities."""

from msgspec.structs import replace

from rules.core.requests import whole_number
from rules.core.text.names import among, clean_name, fold
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.powers import Ability
from rules.paraspace.character.model import (
    HIGHEST_LEVEL,
    ParaSpaceCharacter,
    with_magic,
    with_training,
)
from rules.paraspace.character.stats import stats_of
from rules.paraspace.powers import known

LATENT, YES, NO = "latent", "yes", "no"
NONE = ("none", NO, "remove", "")
MAGIC_FIELDS = ("MEP left", "quiescent", "spell", "talent", "recipe", "ability", "forget", "nature")
_SECTIONS = {"spell": "spells", "talent": "talents", "recipe": "recipes", "ability": "abilities"}


def magic_value_choices(book: Book, character: ParaSpaceCharacter, field: str) -> list[str]:
    training = character.training
    if field in _SECTIONS:
        return [row.name for row in book.catalogue(_SECTIONS[field])]
    if field == "forget":
        formulas = (row.name for row in known.mastered(book, training))
        return [*formulas, *training.abilities, *training.latent]
    if row := book.powers.get(field):
        return [LATENT, "0", "none"] if isinstance(row, Ability) else [YES, NO]
    return {
        "quiescent": [YES, NO],
        "nature": ["undead", "spirit", "living", "none"],
        "map": [*(row.name for row in book.archetypes if row.progression), "none"],
    }.get(field, [])


def set_magic_field(
    book: Book, character: ParaSpaceCharacter, typed: str, value: str
) -> tuple[ParaSpaceCharacter, str] | None:
    """The changed character and words for the change, or None if it is not a magic field."""
    field, gone = fold(typed), fold(value) in NONE
    if field in ("mep left", "current mep"):
        most, now = stats_of(book, character).mep, whole_number(value)
        if now is None or not 1 <= now <= most:
            raise Refusal(f"Give MEP left from 1 to {most}. For none, set quiescent to yes.")
        character = with_magic(
            with_training(character, quiescent=False), spent=most - now, recovering=0
        )
        return character, f"has {now} MEP left"
    if field == "quiescent":
        so = among("answer", (YES, NO)).find(value) == YES
        character = with_magic(with_training(character, quiescent=so), spent=0, recovering=0)
        return character, f"is {'now' if so else 'not'} Magically Quiescent"
    if field == "nature":
        nature = "" if gone else clean_name(value).lower()
        return replace(
            character, nature=nature
        ), f"counts as {nature or 'what their name suggests'}"
    if field in _SECTIONS:
        name = book.catalogue(_SECTIONS[field]).find(value).name
        return _with_power(book, character, name, YES)
    if field == "forget":
        name = among(
            f"power of {character.name}'s", magic_value_choices(book, character, field)
        ).find(value)
        return _with_power(book, character, name, NO)
    row = book.powers.get(typed)
    # A number for Magic Resistance is the figure, not the spell.
    if row is None or (not isinstance(row, Ability) and whole_number(value) is not None):
        return None
    return _with_power(book, character, row.name, value)


def _with_power(
    book: Book, character: ParaSpaceCharacter, name: str, value: str
) -> tuple[ParaSpaceCharacter, str]:
    row, word = book.powers[name], fold(value)
    if not isinstance(row, Ability):
        if word in NONE:
            return known.without_formula(book, character, row), f"no longer knows {name}"
        if word != YES:
            raise Refusal(f"Set {name} to yes or no.")
        unskilled = stats_of(book, character).level_in(row.skill) is None
        needs = f", but needs {row.skill} to use it" * unskilled
        return known.with_formula(book, character, row), f"knows {name}{needs}"
    if word in NONE:
        return known.with_ability(character, name, None), f"no longer has {name}"
    if word == LATENT:
        return known.with_ability(character, name, None, latent=True), f"has {name}, latent"
    base = character.training.abilities.get(name, 0) if word == YES else whole_number(value)
    if base is None or not 0 <= base <= HIGHEST_LEVEL:
        raise Refusal(f"Set {name} to latent, none, or a Base Level up to {HIGHEST_LEVEL}.")
    return known.with_ability(character, name, base), f"has {name} at Base {base}"
