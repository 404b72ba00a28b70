"""The roll to cast a spell, execute a talent or harvest a Crop."""

from fractions import Fraction

from rules.core.text.render import Secret, Text, verdict
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.powers import Formula
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.stats import stats_of
from rules.paraspace.checks.roll import PreparedRoll, Result, by_margin, skill_roll, with_chance


def magic_roll(book: Book, character: ParaSpaceCharacter, row: Formula) -> PreparedRoll:
    if stats_of(book, character).level_in(row.skill) is None:
        raise Refusal(f"{row.name} needs the {row.skill} skill, which {character.name} lacks.")
    return skill_roll(book, character, row.skill)


def magic_chance(
    book: Book, character: ParaSpaceCharacter, prepared: PreparedRoll, tn: int
) -> Fraction:
    """The chance that a magic roll succeeds. A natural 1 always fails."""
    return Fraction(sum(total >= tn for total in prepared.outcomes(book, character)[1:]), 10)


def magic_verdict(result: Result, tn: int) -> Text:
    if result.natural_one and result.total >= tn:
        return verdict(False, "on a natural 1")
    return by_margin(result.total - tn)


def magic_working(
    book: Book, character: ParaSpaceCharacter, prepared: PreparedRoll, result: Result, tn: int
) -> Text:
    chance = magic_chance(book, character, prepared, tn)
    working = with_chance(character, chance, result.shown)
    # Players read only an NPC's total, which needs a word in front of it.
    shown = Secret(working, Text("Rolled {}", result.shown)) if character.npc else working
    return Text("Needs {} · {}", tn, shown)
