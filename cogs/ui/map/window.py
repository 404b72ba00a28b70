"""Which part of a map a picture shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.map.stored import Square
from rules.core.map.view import MapView

# In squares. Past the most, a token is too small to read on a phone.
FEWEST_COLUMNS, FEWEST_ROWS, MOST_SQUARES = 12, 8, 22
MARGIN = 1


@dataclass(frozen=True, slots=True)
class Window:
    columns: range
    rows: range

    def __contains__(self, square: Square) -> bool:
        return square.column in self.columns and square.row in self.rows

    def squares(self) -> Iterator[Square]:
        return (Square(column, row) for row in self.rows for column in self.columns)

    @property
    def name(self) -> str:
        first = Square(self.columns[0], self.rows[0])
        return f"{first.name} to {Square(self.columns[-1], self.rows[-1]).name}"


def whole_map(view: MapView) -> Window:
    return Window(range(view.ground.width), range(view.ground.height))


def around_the_fight(view: MapView) -> Window:
    """Everyone who is standing or, if they are too far apart, the ground around whoever is up."""
    ground = view.ground
    tokens = [token for token in view.tokens if not token.down] or view.tokens
    if not tokens:
        return whole_map(view)
    squares = [*(token.square for token in tokens), *view.last_move]
    focus = min(tokens, key=lambda token: (not token.up, token.npc)).square
    return Window(
        _span([s.column for s in squares], focus.column, FEWEST_COLUMNS, ground.width),
        _span([s.row for s in squares], focus.row, FEWEST_ROWS, ground.height),
    )


def _span(places: Sequence[int], focus: int, fewest: int, length: int) -> range:
    low, high = max(min(places) - MARGIN, 0), min(max(places) + 1 + MARGIN, length)
    # Even ends keep the picture still through most single steps.
    size = min(max(high + high % 2 - (low - low % 2), fewest), MOST_SQUARES)
    if size + MARGIN >= length and length <= MOST_SQUARES:
        return range(length)
    start = (low + high - size) // 2
    if max(places) - min(places) < size < high - low:
        start = (min(places) + max(places) + 1 - size) // 2
    elif high - low > size:
        start = min(max(focus - size // 2, low), high - size)
    elif start - start % 2 + size >= high:
        start -= start % 2
    start = min(max(start, 0), length - size)
    return range(start, start + size)
