"""Straight lines between squares: their length, and what blocks or covers them."""

from fractions import Fraction
from functools import lru_cache
from math import isqrt

from rules.core.map.grid.ground import COVER, SOLID, Ground
from rules.core.map.stored import Square


def squared(one: Square, other: Square) -> int:
    """The square of the distance between centres, which is exact and sorts as distance does."""
    across, down = one.column - other.column, one.row - other.row
    return across * across + down * down


def beside(one: Square, other: Square) -> bool:
    return squared(one, other) <= 2


def distance(one: Square, other: Square, scale: Fraction) -> int:
    """In the scale's unit, rounded half up. Diagonal neighbours are one square apart too."""
    length = squared(one, other)
    doubled = 4 * (1 if length == 2 else length) * scale.numerator**2 // scale.denominator**2
    return (isqrt(doubled) + 1) // 2


@lru_cache(4096)
def _line(across: int, down: int, width: int) -> tuple[tuple[int, int], ...]:
    """What lies between two centres, as pairs of offsets from the first.

    A square that the line crosses is paired with itself. Where it goes exactly through a corner,
    the pair is the two squares that touch there.
    """
    columns, rows = abs(across), abs(down)
    right, below = 1 if across > 0 else -1, width if down > 0 else -width
    column = row = at = 0
    pairs = []
    while column < columns or row < rows:
        # Negative if the line leaves this square by its side, and positive if by its top or foot.
        exit_by = (2 * column + 1) * rows - (2 * row + 1) * columns
        if exit_by == 0:
            pairs.append((at + right, at + below))
        if exit_by <= 0:
            column, at = column + 1, at + right
        if exit_by >= 0:
            row, at = row + 1, at + below
        pairs.append((at, at))
    return tuple(pairs[:-1])


def in_sight(ground: Ground, one: Square, other: Square) -> bool:
    start, terrain = ground.index(one), ground.terrain
    for first, second in _line(other.column - one.column, other.row - one.row, ground.width):
        if terrain[start + first] in SOLID and terrain[start + second] in SOLID:
            return False
    return True


def obstacles(ground: Ground, one: Square, other: Square) -> list[Square]:
    """The first wall or shut door on the line, or the two that touch. None if it is in sight."""
    start, terrain = ground.index(one), ground.terrain
    for pair in _line(other.column - one.column, other.row - one.row, ground.width):
        if all(terrain[start + at] in SOLID for at in pair):
            return [ground.square(start + at) for at in dict.fromkeys(pair)]
    return []


def has_cover(ground: Ground, attacker: Square, target: Square) -> bool:
    """Whether cover on the line is next to the target, and not next to the attacker."""
    start = ground.index(attacker)
    line = _line(target.column - attacker.column, target.row - attacker.row, ground.width)
    # No more than two crossed squares, and a corner, are next to the target.
    for at, same in line[-3:]:
        if at == same and ground.terrain[start + at] == COVER:
            square = ground.square(start + at)
            if beside(square, target) and not beside(square, attacker):
                return True
    return False
