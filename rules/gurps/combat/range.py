"""Distances in yards, the range penalty, and the Move manoeuvre."""

from fractions import Fraction
from itertools import count

from rules.core.combat import turns
from rules.core.map import distances
from rules.core.map.measures import METRE, Gap, Measures, Unit
from rules.core.requests import MOST_MODIFIER, Move, whole_number
from rules.errors import Refusal
from rules.gurps.character.model import GameScene
from rules.gurps.character.stats import Stats, stats_of
from rules.maths import half_up, round_up

YARD = Unit("yd", Fraction(9144, 10_000), ("y", "yds", "yard", "yards"))
FOOT = Unit("ft", YARD.metres / 3, ("foot", "feet"))
REACH = YARD.metres
# The yards at which the penalty is 0 to -5. Ten times the distance adds another -6.
_STEPS = (2, 3, 5, 7, 10, 15)
# A penalty worse than this would mean a distance longer than any that can be typed.
MOST_STEPS = 33


def _yards(steps: int) -> int:
    tens, place = divmod(steps, len(_STEPS))
    return int(_STEPS[place] * 10**tens)


def _read_penalty(typed: str) -> Gap:
    penalty = whole_number(typed)
    if penalty is None or not -MOST_MODIFIER <= penalty <= 0:
        raise Refusal(
            "Give the range with its unit, such as 20 yards, or as the penalty that the GM names, "
            "such as -3, or 0 for none."
        )
    return Gap(str(penalty), _yards(min(-penalty, MOST_STEPS)) * YARD.metres)


MEASURES = Measures((YARD, METRE, FOOT), None, _read_penalty)


def range_penalty(gap: Gap) -> int:
    if gap.unit is None or gap.metres is None:
        return int(gap.text)
    return -next(steps for steps in count() if _yards(steps) * YARD.metres >= gap.metres)


def step_distance(stats: Stats, *, all_out: bool) -> Fraction:
    """The metres that an attacker may step: a tenth of Move, or half in an All-Out Attack."""
    return (half_up(stats.move, 2) if all_out else round_up(stats.move, 10)) * YARD.metres


def move(scene: GameScene, request: Move) -> None:
    character, _ = turns.use_turn(scene, scene[request.who])
    distances.travel(scene, request, stats_of(scene.book, character.build).move * YARD.metres)
