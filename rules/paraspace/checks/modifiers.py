"""The modifiers that a player can name or type for a check."""

from dataclasses import replace

from rules.core.mechanics.modifiers import read_typed
from rules.core.requests import whole_number
from rules.core.text.names import among, fold
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.stats import stats_of
from rules.paraspace.checks.roll import PreparedRoll, bonuses_from_skills

# The dice that the GM may grant to someone unskilled, and the divisor of each.
DICE = {"D10": 1, "D10/2": 2, "D10/3": 3}
HUSTLE, GAMBLING, DECEIVE = "Hustle", "Gambling", "Deceive / Conceal Emotion"


def named_modifiers(
    book: Book, character: ParaSpaceCharacter, prepared: PreparedRoll
) -> dict[str, int]:
    row, stats = prepared.row, stats_of(book, character)
    named = {each.name: each.modifier for each in row.circumstances} if row else {}
    given = bonuses_from_skills(book, stats, row.name if row else "", prepared.manipulation)
    named |= stats.modifiers.conditional(
        effect_kinds.CHECKS, row.name if row else "", prepared.manipulation
    )
    if row and row.name == GAMBLING and prepared.skilled:
        levels = filter(None, map(stats.level_in, (GAMBLING, DECEIVE)))
        named[HUSTLE] = -sum(base for base, _ in levels)
    return named | {giver: amount for giver, amount, when in given if when}


def with_modifiers(
    book: Book, character: ParaSpaceCharacter, prepared: PreparedRoll, typed: str
) -> PreparedRoll:
    named = named_modifiers(book, character, prepared) if any(map(str.isalpha, typed)) else {}
    number, names, _ = read_typed(typed, named)
    bonus, divisor = prepared.bonus.plus(number, "modifier"), prepared.divisor
    if hustles := [name for name in names if fold(name).startswith(fold(HUSTLE))]:
        bonus = bonus.plus(-_held_back(character, hustles[0], named), HUSTLE)
        names = [name for name in names if name not in hustles]
        named.pop(HUSTLE)
    for name in dict.fromkeys(map(among("modifier", [*named, *DICE]).find, names)):
        if name not in DICE:
            bonus = bonus.plus(named[name], name)
        elif not (prepared.row and prepared.skilled):
            divisor = DICE[name]
    return replace(prepared, bonus=bonus, divisor=divisor)


def _held_back(character: ParaSpaceCharacter, typed: str, named: dict[str, int]) -> int:
    """The points in `Hustle 2`. A bare `Hustle` holds back as many as the gambler can."""
    if HUSTLE not in named:
        raise Refusal(f"Only someone with the {GAMBLING} skill can hustle, and only on that roll.")
    most, rest = -named[HUSTLE], typed[len(HUSTLE) :].strip()
    points = whole_number(rest) if rest else most
    if points is None or abs(points) > most:
        raise Refusal(
            f"{character.name} can hustle by up to {most}: their {GAMBLING} and Deceive Base "
            f"Levels together. Write {HUSTLE}, or {HUSTLE} {most}."
        )
    return abs(points)
