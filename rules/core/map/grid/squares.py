"""Squares as people type them: C4, C4:C9, or a list of those."""

import re

from rules.core.map.stored import COLUMNS, Map, Square
from rules.errors import Refusal

_SQUARE = re.compile(r"([A-Z]{1,2}) ?([0-9]{1,3})")
_ONE = r"[A-Z]{1,2} ?[0-9]{1,3}"
_BLOCK = re.compile(rf"({_ONE})(?: *(?::|-|–|\.\.|TO) *({_ONE}))?(?:[\s,;]+(?:AND )?|$)")


def read_square(grid: Map, typed: str) -> Square:
    match = _SQUARE.fullmatch(typed.strip().upper())
    if not match:
        raise Refusal(f"“{typed}” is not a square. Give its column and then its row, such as C4.")
    column, row = match[1], int(match[2])
    if column not in COLUMNS[: grid.width] or not 1 <= row <= grid.height:
        last = Square(grid.width - 1, grid.height - 1)
        raise Refusal(f"{column}{row} is off the map, which runs from A1 to {last.name}.")
    return Square(COLUMNS.index(column), row - 1)


def read_squares(grid: Map, typed: str) -> list[Square]:
    """In the order typed, and each once. Two corners stand for the block between them."""
    text, at = typed.strip().upper(), 0
    if text == "ALL":
        return _block(Square(0, 0), Square(grid.width - 1, grid.height - 1))
    corners: list[tuple[Square, Square]] = []
    while at < len(text) or not corners:
        if not (match := _BLOCK.match(text, at)):
            raise Refusal(
                f"“{typed}” is not a list of squares. Give one such as C4, a block such as C4:E9, "
                "or several with commas."
            )
        corners.append((read_square(grid, match[1]), read_square(grid, match[2] or match[1])))
        at = match.end()
    return list(dict.fromkeys(each for pair in dict.fromkeys(corners) for each in _block(*pair)))


def _block(one: Square, other: Square) -> list[Square]:
    (left, right), (top, bottom) = sorted((one.column, other.column)), sorted((one.row, other.row))
    return [Square(c, r) for r in range(top, bottom + 1) for c in range(left, right + 1)]
