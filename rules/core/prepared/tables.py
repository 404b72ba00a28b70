"""Rolling a random table, and checking first that every roll on it comes to an end."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from rules import dice
from rules.core.prepared import totals
from rules.core.prepared.stored import RandomTable
from rules.core.text import prose
from rules.core.text.names import fold
from rules.dice.expression import Dialect
from rules.dice.source import Source
from rules.errors import Refusal

DEEPEST = 10
MOST_IN_A_ROW, MOST_ROLLS = 10, 100
LONGEST_RESULT = prose.LONGEST_POST
# The room that is allowed for a total of dice.
_DIGITS = 14


class _Worst(NamedTuple):
    """The most that one roll on a table can come to."""

    depth: int
    rolls: int
    length: int


_DICE = _Worst(0, 1, _DIGITS)


@dataclass(slots=True)
class TableRoll:
    text: str = ""
    # Each table or dice that was rolled, in order, with its die and what came up.
    working: list[tuple[str, str, int]] = field(default_factory=list)


class Tables:
    """A game's tables, by folded name. A name in double brackets is a table before it is dice."""

    def __init__(self, by_name: Mapping[str, RandomTable], dialect: Dialect) -> None:
        self._by_name, self._dialect = by_name, dialect
        self._checked: dict[str, _Worst] = {}
        # By their text, so that a faulty table's sound rows are not read for each that uses it.
        self._sound_rows: dict[str, _Worst] = {}

    def check(self, table: RandomTable) -> None:
        """Refuse a table if any of its rows, however unlikely, could not be rolled."""
        self._worst(table, ())

    def faults(self) -> Iterator[tuple[str, str]]:
        """The folded name of each table that cannot be rolled, and why."""
        for key, table in self._by_name.items():
            try:
                self.check(table)
            except Refusal as refusal:
                yield key, str(refusal)

    def roll(self, table: RandomTable, source: Source) -> TableRoll:
        self.check(table)
        result = TableRoll()
        result.text = self._draw(table, source, result)
        return result

    def _draw(self, table: RandomTable, source: Source, result: TableRoll) -> str:
        def result_of(name: str) -> str:
            if inner := self._by_name.get(fold(name)):
                return self._draw(inner, source, result)
            total = dice.roll(name, source, self._dialect).throws[0].total
            result.working.append(("", name, total))
            return str(total)

        if covered := totals.totals_of(table.rows, table.dice):
            lasts, (count, sides) = [each[-1] for each in covered], totals.BY_NAME[table.dice]
        else:
            lasts = list(accumulate(row.weight for row in table.rows))
            count, sides = 1, lasts[-1]
        rolled = sum(source.face(sides) for _ in range(count)) if len(lasts) > 1 else 1
        if len(lasts) > 1:
            result.working.append((table.name, f"{count if count > 1 else ''}D{sides}", rolled))
        return prose.filled(table.rows[bisect_left(lasts, rolled)].text, result_of)

    def _worst(self, table: RandomTable, above: tuple[str, ...]) -> _Worst:
        if table.name in above:
            circle = " → ".join((*above[above.index(table.name) :], table.name))
            raise Refusal(f"The table {table.name} refers to itself: {circle}.")
        known = self._checked.get(table.name)
        if known is None and len(above) < DEEPEST:
            known = self._checked[table.name] = self._measure(table, above)
        if known is None or len(above) + known.depth > DEEPEST:
            top = (*above, table.name)[0]
            raise Refusal(f"Tables can be nested at most {DEEPEST} deep, and {top} is deeper.")
        return known

    def _measure(self, table: RandomTable, above: tuple[str, ...]) -> _Worst:
        for row in table.rows:
            if row.text not in self._sound_rows:
                self._sound_rows[row.text] = self._worst_row(table, row.text, above)
        rows = (self._sound_rows[row.text] for row in table.rows)
        worst = _Worst(*map(max, zip(*rows, strict=True)))
        if worst.rolls > MOST_ROLLS:
            raise Refusal(f"One result can take {MOST_ROLLS} rolls, and {table.name} takes more.")
        if worst.length > LONGEST_RESULT:
            raise Refusal(
                f"A result can have {LONGEST_RESULT:,} characters, and {table.name} gives more."
            )
        return worst

    def _worst_row(self, table: RandomTable, text: str, above: tuple[str, ...]) -> _Worst:
        names = prose.rolls_in(text) if "[[" in text else []
        if len(names) > MOST_IN_A_ROW:
            raise Refusal(
                f"A row can hold {MOST_IN_A_ROW} rolls, and one of {table.name} has more."
            )
        parts = [self._worst_part(table, name, above) for name in names]
        return _Worst(
            1 + max((part.depth for part in parts), default=0),
            1 + sum(part.rolls for part in parts),
            len(text)
            + sum(p.length - len(n) - len("[[]]") for n, p in zip(names, parts, strict=True)),
        )

    def _worst_part(self, table: RandomTable, name: str, above: tuple[str, ...]) -> _Worst:
        if inner := self._by_name.get(fold(name)):
            return self._worst(inner, (*above, table.name))
        try:
            roll = dice.parse(name, self._dialect)
        except Refusal:
            roll = None
        if roll is None or roll.comment or roll.then or roll.comparison or roll.repeats > 1:
            raise Refusal(
                f"The table {table.name} refers to [[{name}]], but there is no such table, and it "
                "is not one roll of dice such as 2d6+1."
            )
        return _DICE
