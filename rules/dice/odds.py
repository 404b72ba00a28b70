"""Exact odds for any roll. Large pools take seconds, so callers use a worker process.

Explosions have no last outcome. A pool's are followed until the chance of any more is below
`NEGLIGIBLE`, and that remainder is shared in proportion, so the chances still add up to 1.
"""

from fractions import Fraction
from math import comb, lcm
from typing import Any

import icepool

from rules.dice.expression import STANDARD, Dialect, Node, Number, Operation
from rules.dice.pool import Dice, Pool
from rules.dice.roller import parse
from rules.errors import Refusal

NEGLIGIBLE = Fraction(1, 10**12)
MOST_EXPLOSIONS = 500

Die = icepool.Die[int]


def distribution(text: str, dialect: Dialect = STANDARD) -> dict[int, Fraction]:
    """The chance of each possible total of one repeat, lowest total first."""
    die = _die(parse(text, dialect).root)
    ways = die.denominator()
    return {total: Fraction(quantity, ways) for total, quantity in die.items() if quantity}


def chance(text: str, dialect: Dialect = STANDARD) -> Fraction | None:
    """The chance that one repeat meets the roll's comparison, or None if it has none."""
    expression = parse(text, dialect)
    if expression.comparison is None:
        return None
    die, holds = _die(expression.root), expression.comparison.holds
    return Fraction(sum(ways for total, ways in die.items() if holds(total)), die.denominator())


def _die(node: Node) -> Die:
    match node:
        case Number():
            return icepool.Die([node.number])
        case Dice():
            return node.count @ icepool.d(node.sides)
        case Operation():
            return _die(node.left).binary_operator(_die(node.right), node.apply)
        case Pool():
            return _pool(node)


def _pool(pool: Pool) -> Die:
    """However often a pool explodes, exactly `count` of its dice show a face that does not.

    So it is those dice beside some number of dice that show an exploding face.
    """
    ways = _ways_to_land(pool)
    calm = icepool.Die({face: n for face, n in ways.items() if face not in pool.explode})
    wild = icepool.Die({face: n for face, n in ways.items() if face in pool.explode})
    if wild.is_empty():
        return _total(pool, {calm: pool.count})
    explodes = Fraction(wild.denominator(), sum(ways.values()))
    weights = _explosion_weights(pool.count, explodes)
    if not pool.cuts:
        added = icepool.Die(dict(enumerate(weights))) @ wild.map(pool.score)
        return _total(pool, {calm: pool.count}) + added
    totals = [_total(pool, {calm: pool.count, wild: added}) for added in range(len(weights))]
    return icepool.Die(totals, times=weights)


def _ways_to_land(pool: Pool) -> dict[int, int]:
    """The weight of each face once rerolls are over."""
    if pool.reroll_repeats or not pool.reroll:
        return {face: 1 for face in pool.faces if face not in pool.reroll}
    sides, rerolled = len(pool.faces), len(pool.reroll)
    return {face: rerolled + sides * (face not in pool.reroll) for face in pool.faces}


def _explosion_weights(count: int, explodes: Fraction) -> list[int]:
    """The weight of 0, 1, 2... explosions among `count` dice: a negative binomial."""
    chances = []
    remainder = Fraction(1)
    for added in range(MOST_EXPLOSIONS + 1):
        chances.append(comb(count + added - 1, added) * explodes**added * (1 - explodes) ** count)
        remainder -= chances[-1]
        if remainder < NEGLIGIBLE:
            scale = lcm(*(each.denominator for each in chances))
            return [int(each * scale) for each in chances]
    raise Refusal(
        f"Odds can follow at most {MOST_EXPLOSIONS} explosions. "
        "Use fewer dice, or explode on fewer faces."
    )


def _total(pool: Pool, dice: dict[Die, int]) -> Die:
    if not pool.cuts:
        return sum((n @ die.map(pool.score) for die, n in dice.items()), icepool.Die([0]))
    places = pool.kept(sum(dice.values()))
    kept: Any = icepool.Pool(dice)[places.start : places.stop]
    total: Die = kept.sum(pool.score)
    return total
