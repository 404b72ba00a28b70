"""The limits on a new character (ParaSpace, pp. 5-8)."""

from collections.abc import Mapping

from rules.paraspace.catalogue.book import Book
from rules.paraspace.character import skills
from rules.paraspace.character.model import ELEMENTS, Specialisation, Training
from rules.paraspace.powers import known

MANIPULATION_POINTS, HIGHEST_SCORE = 41, 7
COMMON_BASE = 3
CHOSEN_BASES = (5, 3, 3, 3, 3, 2)
SUPPLEMENTAL_POINTS, XP_PER_POINT = 50, 10
MEP_COST, MOST_EXTRA_MEP = 3, 10
# The most MEP that a new character's spell, talent or recipe can take.
DEAREST_FORMULA = 3
SPECIALISE_COST, HIGHEST_ELEMENT = 10, 3
# The whole cost of reaching each level.
ELEMENT_COSTS = dict.fromkeys(ELEMENTS, (0, 6, 19, 31)) | {"par": (0, 3, 8, 13)}
BASE_FUNDS, FUNDS_DIE = 300, 1000
TOO_SKILLED = "The skills go beyond a new character's."


def points_left(scores: Mapping[str, int]) -> int:
    return MANIPULATION_POINTS - sum(scores.values())


def element_points(special: Specialisation) -> int:
    return sum(
        ELEMENT_COSTS[name][min(getattr(special, name), HIGHEST_ELEMENT)] for name in ELEMENTS
    )


def beyond_limits(book: Book, training: Training) -> list[str]:
    """A note for each limit on new characters that this one exceeds."""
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
        notes.append(TOO_SKILLED)
    spent = MEP_COST * training.extra_mep
    spent += sum(SPECIALISE_COST + element_points(each) for each in special.values())
    formulas = known.mastered(book, training)
    spent += sum(row.base_xp for row in formulas)
    spent += sum(book.abilities[name].base_xp for name in training.latent)
    spent += sum(2 * book.abilities[name].base_xp for name in training.abilities)
    if len(training.latent) + len(training.abilities) > scores.get("MND", 0):
        notes.append("There are more Special Abilities than MND allows.")
    levels = [getattr(each, name) for each in special.values() for name in ELEMENTS]
    too_high = training.extra_mep > MOST_EXTRA_MEP or max(levels, default=0) > HIGHEST_ELEMENT
    too_high = too_high or any(training.abilities.values())
    too_high = too_high or any(row.mep > DEAREST_FORMULA for row in formulas)
    if spent > SUPPLEMENTAL_POINTS or too_high:
        cost = f": they cost {spent}" if spent > SUPPLEMENTAL_POINTS else ""
        notes.append(
            f"Magic and specialisation go beyond what 50 Supplemental Points can buy{cost}."
        )
    lacking = dict.fromkeys(row.skill for row in formulas if row.skill not in held)
    notes += [f"Some of the magic cannot be used without {skill}." for skill in lacking]
    return notes + [
        f"{key} usually needs {needed}."
        for key in held
        if (needed := skills.unmet_prerequisite(book, held, key, training))
    ]
