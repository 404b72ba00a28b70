"""The lines that say what a roll would add to the sheet's figures."""

from rules.core.mechanics.modifiers import Term, effect_terms, not_counted
from rules.core.text.render import Arg
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.common import MANIPULATIONS
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.stats import Stats, bracket_of, stats_of
from rules.paraspace.health.brackets import Bracket, penalty_words


def wounds_left_out(book: Book, character: ParaSpaceCharacter, *terms: Term) -> Arg:
    """The wound penalty, after any other terms."""
    bracket = bracket_of(book, character)
    wounds = penalty_words(bracket) if bracket < Bracket.Deadly else ""
    return not_counted(terms, wounds and f"{wounds} for wounds")


def left_out(book: Book, character: ParaSpaceCharacter, *kinds: str) -> Arg:
    """The wound penalty, and the effects on all rolls or on these kinds."""
    effects = stats_of(book, character).modifiers.effects
    return wounds_left_out(book, character, *effect_terms(effects, *kinds))


def left_out_of_scores(stats: Stats) -> Arg:
    """An effect on a Manipulation changes its checks, and not the score."""
    return not_counted((f"to {name} checks", stats.modifiers.on(name)) for name in MANIPULATIONS)
