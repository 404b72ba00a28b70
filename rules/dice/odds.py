"""Exact odds for any roll. Large pools take seconds, so callers use a worker process.

Explosions have no last outcome. A pool's are followed until the chance of any more is below
`NEGLIGIBLE`, and that remainder is shared in proportion, so the chances still add up to 1.
"""

from fractions import Fraction
from itertools import accumulate
from math import comb, lcm
from typing import TypeAlias

import icepool

from rules.dice.expression import STANDARD, Dialect, Expression, Node, Number, Operation
from rules.dice.pool import Dice, Pool
from rules.dice.roller import parse
from rules.errors import Refusal

NEGLIGIBLE = Fraction(1, 10**12)
MOST_EXPLOSIONS = 500
MOST_FACES = 20_000
MOST_SIDES_KEPT = 200
MOST_PAIRS = 4_000_000

Die: TypeAlias = icepool.Die


def distribution(text: str, dialect: Dialect = STANDARD) -> dict[int, Fraction]:
    """The chance of each possible total of one repeat, lowest total first."""
    die = _die(_one_roll(text, dialect).root)
    ways = die.denominator()
    return {total: Fraction(quantity, ways) for total, quantity in die.items() if quantity}


def chance(text: str, dialect: Dialect = STANDARD) -> Fraction | None:
    """The chance that one repeat meets the roll's comparison, or None if it has none."""
    expression = _one_roll(text, dialect)
    if expression.comparison is None:
        return None
    die, holds = _die(expression.root), expression.comparison.holds
    return Fraction(sum(ways for total, ways in die.items() if holds(total)), die.denominator())


def _one_roll(text: str, dialect: Dialect) -> Expression:
    expression = parse(text, dialect)
    if expression.then:
        raise Refusal("Give one roll at a time here, with no semicolon.")
    return expression


def _die(node: Node) -> Die:
    match node:
        case Number():
            return icepool.Die([node.number])
        case Dice():
            _check_size(node.count * node.sides, MOST_FACES, "faces in a handful of dice")
            return _plain(node)
        case Operation():
            left, right = _die(node.left), _die(node.right)
            _check_size(len(left) * len(right), MOST_PAIRS, "pairs of totals in one step")
            return left.binary_operator(right, node.apply)
        case Pool():
            _check_size(node.count * len(node.faces), MOST_FACES, "faces in a handful of dice")
            return _pool(node)


def _check_size(size: int, most: int, what: str) -> None:
    """Refuse early what would otherwise fill the worker's memory before its time ran out."""
    if size > most:
        raise Refusal(f"Odds can cover at most {most:,} {what}. Use fewer or smaller dice.")


def _plain(dice: Dice) -> Die:
    """Adding a fair die is a moving sum, which is far quicker than icepool's general method."""
    ways, edge = [1], [0] * dice.sides
    for _ in range(dice.count):
        running = list(accumulate(edge + ways + edge[1:]))
        ways = [high - low for low, high in zip(running, running[dice.sides :], strict=False)]
    return icepool.Die(dict(enumerate(ways, dice.count)))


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
    if pool.compounds:
        weights = _explosion_weights(1, explodes, NEGLIGIBLE / pool.count)
        die = calm + icepool.Die(dict(enumerate(weights))) @ wild
        _check_size(pool.count * len(die), MOST_FACES, "faces in a handful of dice")
        return _total(pool, {die: pool.count})
    weights = _explosion_weights(pool.count, explodes, NEGLIGIBLE)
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


def _explosion_weights(count: int, explodes: Fraction, negligible: Fraction) -> list[int]:
    """The weight of 0, 1, 2... explosions among `count` dice: a negative binomial."""
    chances = []
    remainder = Fraction(1)
    for added in range(MOST_EXPLOSIONS + 1):
        chances.append(comb(count + added - 1, added) * explodes**added * (1 - explodes) ** count)
        remainder -= chances[-1]
        if remainder < negligible:
            scale = lcm(*(each.denominator for each in chances))
            return [int(each * scale) for each in chances]
    raise Refusal(
        f"Odds can follow at most {MOST_EXPLOSIONS} explosions. "
        "Use fewer dice, or explode on fewer faces."
    )


def _total(pool: Pool, dice: dict[Die, int]) -> Die:
    if not pool.cuts:
        return sum((_added(die.map(pool.score), n) for die, n in dice.items()), icepool.Die([0]))
    thrown = sum(dice.values())
    places = pool.kept(thrown)
    if len(dice) == 1 and places in (range(1), range(thrown - 1, thrown)):
        (die,) = dice
        return (die.highest(thrown) if places.start else die.lowest(thrown)).map(pool.score)
    # icepool's general method goes one call deeper for each face.
    sides = max(len(pool.faces), *map(len, dice))
    _check_size(sides, MOST_SIDES_KEPT, "sides on dice that are kept or dropped")
    return icepool.Pool(dice)[places.start : places.stop].sum(pool.score)


def _added(die: Die, count: int) -> Die:
    """Like `count @ die`, which overflows the stack on a large pool."""
    if count == 1:
        return die
    half = _added(die, count // 2)
    return half + half + die if count % 2 else half + half
