"""Distances in yards, the range penalty, how far weapons carry, and the Move manoeuvre."""

from fractions import Fraction
from itertools import count

from rules.core.map import distances
from rules.core.map.measures import METRE, Gap, Measures, Unit
from rules.core.requests import MOST_MODIFIER, Move, whole_number
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.combat_rows import Movement
from rules.gurps.catalogue.rows import WeaponUse
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.stats import Strike, stats_of
from rules.gurps.gear.weapon_figures import range_of, reach_of
from rules.gurps.health.hindrances import (
    GRAPPLED,
    STUNNED,
    has_effect,
    hindrances,
    let_go,
    take_turn,
)
from rules.maths import half_up, round_up

YARD = Unit("yd", Fraction(9144, 10_000), ("y", "yds", "yard", "yards"))
FOOT = Unit("ft", YARD.metres / 3, ("foot", "feet"))
REACH = YARD.metres
# The yards at which the penalty is 0 to -5. Ten times the distance adds another -6.
_STEPS = (2, 3, 5, 7, 10, 15)
# A penalty worse than this would mean a distance longer than any that can be typed.
MOST_STEPS = 33


def yards_at(steps: int) -> int:
    tens, place = divmod(steps, len(_STEPS))
    return int(_STEPS[place] * 10**tens)


def _read_penalty(typed: str) -> Gap:
    penalty = whole_number(typed)
    if penalty is None or not -MOST_MODIFIER <= penalty <= 0:
        raise Refusal(
            "Give the range with its unit, such as 20 yards, or as the penalty that the GM names, "
            "such as -3, or 0 for none."
        )
    return Gap(str(penalty), yards_at(min(-penalty, MOST_STEPS)) * YARD.metres)


MEASURES = Measures(
    (YARD, METRE, FOOT),
    None,
    _read_penalty,
    square=1,
    step=lambda scene, character: step_distance(scene.book, character),
)


def range_penalty(gap: Gap) -> int:
    if gap.unit is None or gap.metres is None:
        return int(gap.text)
    return -next(steps for steps in count() if yards_at(steps) * YARD.metres >= gap.metres)


def _is_past(gap: Gap, yards: int) -> bool:
    """A bare penalty stands for a span of distances, and is past a limit only if they all are."""
    if gap.unit and gap.metres is not None:
        return gap.metres > yards * YARD.metres
    steps = min(-range_penalty(gap), MOST_STEPS)
    return steps > 0 and yards_at(steps - 1) >= yards


def is_past_half_damage(attacker: GurpsCharacter, use: WeaponUse, gap: Gap) -> bool:
    limit = range_of(use.range, attacker.build.st).half_damage
    return bool(limit) and use.delivery != "melee" and _is_past(gap, limit)


def is_past_maximum(attacker: GurpsCharacter, use: WeaponUse, gap: Gap) -> bool:
    limit = range_of(use.range, attacker.build.st).most
    return bool(limit) and _is_past(gap, limit) and not MEASURES.is_adjacent(gap)


def require_in_range(
    attacker: GurpsCharacter, target: GurpsCharacter, strike: Strike, gap: Gap
) -> None:
    limits, name = range_of(strike.use.range, attacker.build.st), strike.weapon.name
    if is_past_maximum(attacker, strike.use, gap):
        raise Refusal(
            f"{target.name} is out of range: {name} carries {limits.most:,} yards. Get closer."
        )
    if gap.unit and gap.metres is not None and gap.metres < limits.least * YARD.metres:
        raise Refusal(f"{target.name} is too close: {name} needs at least {limits.least:,} yards.")


def reach(use: WeaponUse) -> Fraction:
    """How far a melee weapon strikes, in metres. Close combat reaches a neighbour too."""
    return (reach_of(use.reach) or 1) * REACH


def move_in_yards(book: Book, character: GurpsCharacter) -> int:
    """Their Move, as their posture or a foe's hold leaves it."""
    yards = stats_of(book, character.build).move
    for row in hindrances(book, character):
        yards = max(yards // row.move_divisor, min(yards, 1))
        yards = yards if row.most_move is None else min(yards, row.most_move)
    return yards


def step_distance(book: Book, character: GurpsCharacter, movement: Movement = "step") -> Fraction:
    """The metres that go with a manoeuvre: a step of a tenth of Move, half of it, or all."""
    yards = move_in_yards(book, character)
    if movement != "full":
        yards = half_up(yards, 2) if movement == "half" else round_up(yards, 10)
    return yards * YARD.metres


def can_move(scene: GameScene, character: GurpsCharacter) -> bool:
    return not (has_effect(character, STUNNED) or has_effect(character, GRAPPLED))


def full_move(scene: GameScene, character: GurpsCharacter) -> Fraction:
    return step_distance(scene.book, character, "full")


def move(scene: GameScene, request: Move) -> None:
    character = take_turn(scene, scene[request.who])
    require_free(character)
    let_go(scene, character)
    distances.travel(scene, request, full_move(scene, character))


def require_free(character: GurpsCharacter) -> None:
    if has_effect(character, GRAPPLED):
        raise Refusal(f"{character.name} is held, and cannot move.", "Try /action name:Break free.")
