"""The limits on a new character (ParaSpace, pp. 5-8)."""

from collections.abc import Mapping

from rules.paraspace import skills
from rules.paraspace.book import Book
from rules.paraspace.character import ELEMENTS, Specialisation, Training

MANIPULATION_POINTS, HIGHEST_SCORE = 41, 7
COMMON_BASE = 3
CHOSEN_BASES = (5, 3, 3, 3, 3, 2)
SUPPLEMENTAL_POINTS, XP_PER_POINT = 50, 10
MEP_COST, MOST_EXTRA_MEP = 3, 10
SPECIALISE_COST, HIGHEST_ELEMENT = 10, 3
# The whole cost of reaching each level.
ELEMENT_COSTS = dict.fromkeys(ELEMENTS, (0, 6, 19, 31)) | {"par": (0, 3, 8, 13)}
BASE_FUNDS, FUNDS_DIE = 300, 1000


def points_left(scores: Mapping[str, int]) -> int:
    return MANIPULATION_POINTS - sum(scores.values())


def element_points(special: Specialisation) -> int:
    return sum(
        ELEMENT_COSTS[name][min(getattr(special, name), HIGHEST_ELEMENT)] for name in ELEMENTS
    )


def beyond_limits(book: Book, training: Training) -> list[str]:
    """How a character goes beyond any new one, as a veteran may."""
    scores, held, special = training.manipulations, training.skills, training.specialisations
    notes = []
    if points_left(scores) < 0:
        notes.append(f"Manipulations total {sum(scores.values())}; a new character's total 41.")
    if high := [name for name, score in scores.items() if score > HIGHEST_SCORE]:
        notes.append(f"{', '.join(high)}: above a new character's {HIGHEST_SCORE}.")
    common = max(len(each.common_skills) + each.weapon_skills for each in book.settings)
    allowed = sorted([*CHOSEN_BASES, *[COMMON_BASE] * common], reverse=True)
    bases = sorted(
        (b for k, b in held.items() if not k.startswith(skills.SPECIALISE)), reverse=True
    )
    if len(bases) > len(allowed) or any(map(int.__gt__, bases, allowed)):
        notes.append("The skills go beyond a new character's.")
    spent = MEP_COST * training.extra_mep
    spent += sum(SPECIALISE_COST + element_points(each) for each in special.values())
    levels = [getattr(each, name) for each in special.values() for name in ELEMENTS]
    too_high = training.extra_mep > MOST_EXTRA_MEP or max(levels, default=0) > HIGHEST_ELEMENT
    if spent > SUPPLEMENTAL_POINTS or too_high:
        notes.append("MEP and specialisation go beyond what 50 Supplemental Points can buy.")
    return notes + [
        f"{key} usually needs {needed}."
        for key in held
        if (needed := skills.unmet(book, held, key))
    ]
