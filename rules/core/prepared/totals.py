"""Tables whose rows are numbered by the totals of several dice, such as 2 to 12."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from rules.core.prepared.stored import TableRow


class Dice(NamedTuple):
    number: int
    sides: int

    @property
    def name(self) -> str:
        return f"{self.number}d{self.sides}"


_EVERY = [Dice(number, sides) for number in (2, 3, 4) for sides in (4, 6, 8, 10, 12, 20)]
BY_NAME = {dice.name: dice for dice in _EVERY}


def dice_between(least: int, most: int) -> Dice | None:
    return next((d for d in _EVERY if (d.number, d.number * d.sides) == (least, most)), None)


@cache
def ways(dice: Dice) -> Counter[int]:
    """In how many ways the dice make each total."""
    found = Counter({0: 1})
    for _ in range(dice.number):
        before, found = found, Counter()
        for total, times in before.items():
            found.update(dict.fromkeys(range(total + 1, total + dice.sides + 1), times))
    return found


def totals_of(rows: Sequence[TableRow], name: str) -> list[range]:
    """The totals that each row covers, or none if their weights are not those of these dice."""
    if (dice := BY_NAME.get(name)) is None:
        return []
    totals = sorted(ways(dice))
    reached = dict(zip(accumulate(ways(dice)[total] for total in totals), totals, strict=True))
    lasts = [reached.get(weight, 0) for weight in accumulate(row.weight for row in rows)]
    if not all(lasts) or lasts[-1] != totals[-1]:
        return []
    firsts = [totals[0], *(last + 1 for last in lasts[:-1])]
    return [range(first, last + 1) for first, last in zip(firsts, lasts, strict=True)]


def written(numbers: range) -> str:
    return f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])
