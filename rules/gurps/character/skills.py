"""The names of the attributes, and how points in a skill or power become its level."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import MOST_POINTS, Power
from rules.gurps.character.model import FIXED, Ability

QUINTESSENCE = "Quintessence"
LONG_NAMES = {
    "Strength": "ST",
    "Dexterity": "DX",
    "Intelligence": "IQ",
    "Health": "HT",
    "Willpower": "Will",
    "Perception": "Per",
}

ATTRIBUTES = ("ST", "DX", "IQ", "HT", "Will", "Per")
# Rolls that equal an attribute, unless the sheet lists a level of their own.
SENSES = {
    "Vision": "Per",
    "Hearing": "Per",
    "Taste and Smell": "Per",
    "Touch": "Per",
    "Fright Check": "Will",
}
USUAL_BASIS = "DX/A"
# Added to the attribute: with one point in a skill, and with no training at all.
_FIRST = {"E": 0, "A": -1, "H": -2, "VH": -3}
_UNTRAINED = {"E": -4, "A": -5, "H": -6}
_DIFFICULTIES = {"easy": "E", "average": "A", "hard": "H", "very hard": "VH"}
BASIS = re.compile(r"\b(st|dx|iq|ht|will|per) ?/ ?(easy|average|very hard|hard|vh|e|a|h)\b", re.I)


def attribute_named(typed: str) -> str:
    return next((name for name in ATTRIBUTES if name.lower() == typed.strip().lower()), "")


def read_basis(typed: str) -> str:
    """What a skill is based on, in its standard form: `DX/A`, a bare attribute, or FIXED."""
    if match := BASIS.fullmatch(typed.strip()):
        difficulty = _DIFFICULTIES.get(match[2].lower(), match[2].upper())
        return f"{attribute_named(match[1])}/{difficulty}"
    if typed.strip().lower() == FIXED:
        return FIXED
    if attribute := attribute_named(typed):
        return attribute
    raise Refusal(f"“{typed}” is not an attribute and a difficulty. Write it like DX/A or IQ/VH.")


def skill_basis(book: Book, skill: Ability) -> str:
    row = None if skill.basis else book.skill_row(skill.name)
    return skill.basis or (row.basis if row else USUAL_BASIS)


def power_row(book: Book, power: Ability) -> Power:
    if power.own_power or power.name not in book.powers:
        return power.own_power or Power(name=power.name)
    return book.powers[power.name]


def power_basis(book: Book, power: Ability) -> str:
    return power.basis or power_row(book, power).basis


def steps_for(points: int) -> int:
    """How many levels these points buy above the level of the first point."""
    return min(points, 2) - 1 if points < 4 else points // 4 + 1


def points_for(steps: int) -> int:
    """The points needed to be `steps` levels above the level of the first point."""
    return max(steps + 1, 0) if steps < 2 else (steps - 1) * 4


def level_of(scores: Mapping[str, int], basis: str, skill: Ability) -> int:
    attribute, _, difficulty = basis.partition("/")
    bought = _FIRST[difficulty] + steps_for(skill.points) if difficulty else 0
    return scores.get(attribute, 0) + bought + skill.bonus


def untrained_level(scores: Mapping[str, int], basis: str) -> int | None:
    """The default level of a skill, or None if it cannot be tried without training."""
    attribute, _, difficulty = basis.partition("/")
    if attribute not in scores or (difficulty and difficulty not in _UNTRAINED):
        return None
    return scores[attribute] + _UNTRAINED.get(difficulty, 0)


def at_level(
    scores: Mapping[str, int], basis: str, skill: Ability, level: int, points: int | None = None
) -> Ability:
    """The skill at exactly this level. Unless `points` are given, as many as would buy it."""
    if points is None:
        first = level_of(scores, basis, Ability(name="", points=1))
        points = min(points_for(level - first), MOST_POINTS) if "/" in basis else 0
    plain = replace(skill, points=points, bonus=0)
    return replace(plain, bonus=level - level_of(scores, basis, plain))
