"""Modifiers to a success roll: difficulties, wounds and effects."""

import re

from rules.core.character.effects import ALL_ROLLS, effect_bonus
from rules.core.mechanics.modifiers import Term, read_typed
from rules.core.requests import whole_number
from rules.core.text.lists import names_with_commas
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.model import GurpsCharacter
from rules.gurps.character.stats import stats_of, wound_penalty

_BAND = re.compile(r"(.*?)[ (]*([+−–-]? ?[0-9]{1,3})?\)?")


def condition_terms(
    book: Book, character: GurpsCharacter, kind: str, *, wounds: bool = True
) -> list[Term]:
    """The wound penalty, and the effects on this kind of roll."""
    terms = []
    if wounds and character.wounds:
        terms.append(("wounds", wound_penalty(character, stats_of(book, character.build))))
    if character.effects:
        terms.append(("effects", effect_bonus(character, ALL_ROLLS, kind)))
    return terms


def difficulty_term(book: Book, typed: str) -> Term:
    """A named difficulty, at its harshest value unless another is given: `Very Hard -6`."""
    match = _BAND.fullmatch(" ".join(typed.split()))
    band = book.difficulties.find(match[1] if match and match[1] else typed)
    number = whole_number(match[2]) if match and match[2] else None
    if number is None:
        return band.name, band.harshest
    for amount in (number, -number):
        if band.harshest <= amount <= band.mildest:
            return band.name, amount
    allowed = " or ".join(map(str, dict.fromkeys([band.mildest, band.harshest])))
    raise Refusal(f"{band.name} is {allowed}. Put anything more in the modifier, after a comma.")


def modifier_terms(book: Book, typed: str) -> list[Term]:
    """The terms for a typed modifier, which may mix numbers and named difficulties."""
    if not typed:
        return []
    total, names, _ = read_typed(typed, names_with_commas(book))
    return [*(difficulty_term(book, name) for name in names), ("", total)]
