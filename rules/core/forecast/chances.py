"""A roll's exact odds, boiled down to what people read and what a chart shows."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm

from rules.dice import Dialect, parse
from rules.dice.expression import Comparison, Node, Operation
from rules.dice.pool import Pool
from rules.maths import round_up

MOST_LINES = 20
SPACED_LINES = 10
MOST_BARS = 100
# Past MOST_LINES totals, the chart leaves out this much of each tail.
TAIL = Fraction(1, 2000)


@dataclass(frozen=True, slots=True)
class Chance:
    total: int
    exactly: Fraction
    at_least: Fraction
    at_most: Fraction


@dataclass(frozen=True, slots=True)
class Bar:
    """The chance of the totals from `start`, split into below, at and above the target."""

    start: int
    parts: tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Odds:
    mean: Fraction
    lowest: int
    highest: int
    # At least nine rolls in ten fall within these.
    usual: tuple[int, int]
    # Every total, or for a wide roll a few that are evenly spaced in chance.
    lines: list[Chance]
    target: Chance | None
    # The roll's own comparison, and the chance that it holds.
    comparison: Comparison | None
    success: Fraction | None
    # Whether the very rarest totals are missing.
    explodes: bool
    bars: list[Bar]
    # The distance from one bar to the next, and whether a bar holds several totals.
    step: int
    grouped: bool


class _Totals:
    """A roll's totals, counted in whole numbers of ways since adding fractions is slow."""

    def __init__(self, chances: Mapping[int, Fraction]) -> None:
        self.whole = lcm(*{chance.denominator for chance in chances.values()})
        self.ways = {t: c.numerator * (self.whole // c.denominator) for t, c in chances.items()}
        self.totals = list(self.ways)
        self._running = [0, *accumulate(self.ways.values())]

    def chance(self, total: int) -> Chance:
        below = self._running[bisect_left(self.totals, total)]
        at_most = self._running[bisect_right(self.totals, total)]
        ways = (at_most - below, self.whole - below, at_most)
        return Chance(total, *(Fraction(way, self.whole) for way in ways))

    def reaching(self, share: Fraction) -> int:
        """The lowest total that this share of rolls do not exceed."""
        return self.totals[bisect_left(self._running, round_up(share * self.whole)) - 1]

    def without_tails(self, tail: Fraction) -> tuple[int, int]:
        low = self.totals[bisect_right(self._running, int(tail * self.whole)) - 1]
        return low, self.reaching(1 - tail)


def odds_of(text: str, dialect: Dialect, target: int | None = None) -> Odds:
    """The odds of a roll. It is slow to import and to run, so the bot calls it in a worker."""
    from rules.dice.odds import distribution

    expression, found = parse(text, dialect), _Totals(distribution(text, dialect))
    comparison, success = expression.comparison, None
    if comparison:
        ways = sum(way for total, way in found.ways.items() if comparison.holds(total))
        success = Fraction(ways, found.whole)
    listed = found.totals
    if len(listed) > MOST_LINES:
        shares = (Fraction(2 * n + 1, 2 * SPACED_LINES) for n in range(SPACED_LINES))
        listed = sorted(set(map(found.reaching, shares)))
    marked = comparison.target if comparison and target is None else target
    return Odds(
        Fraction(sum(total * way for total, way in found.ways.items()), found.whole),
        found.totals[0],
        found.totals[-1],
        found.without_tails(Fraction(1, 20)),
        [found.chance(total) for total in listed],
        None if target is None else found.chance(target),
        comparison,
        success,
        _explodes(expression.root),
        *_bars(found, marked),
    )


def _explodes(node: Node) -> bool:
    if isinstance(node, Operation):
        return _explodes(node.left) or _explodes(node.right)
    return isinstance(node, Pool) and bool(node.explode)


def _bars(found: _Totals, target: int | None) -> tuple[list[Bar], int, bool]:
    low, high = found.without_tails(TAIL if len(found.totals) > MOST_LINES else Fraction(0))
    shown = [total for total in found.totals if low <= total <= high]
    # Totals that go up in tens would otherwise be slivers between empty bars.
    gap = gcd(*(total - low for total in shown)) or 1
    step = gap * round_up((high - low) // gap + 1, MOST_BARS)
    parts: Counter[tuple[int, int]] = Counter()
    for total in shown:
        side = 0 if target is None else 1 + (total > target) - (total < target)
        parts[total - (total - low) % step, side] += found.ways[total]
    bars = []
    for start in dict.fromkeys(start for start, _ in parts):
        below, at, above = (parts[start, side] / found.whole for side in range(3))
        bars.append(Bar(start, (below, at, above)))
    return bars, step, step > gap
