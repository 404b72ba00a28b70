"""A roll once it has been read: arithmetic over pools of dice."""

import operator
from collections.abc import Callable

from msgspec import Struct

from rules.dice.limits import LARGEST_NUMBER
from rules.dice.pool import Dice, Pool, Tray
from rules.errors import Refusal
from rules.maths import half_up


class Dialect(Struct, frozen=True):
    """A game's own shorthand: `2d+1` needs `default_sides`, `1/2 D6` needs `fractions`, and
    `3d(2)` needs `armour_divisors`."""

    default_sides: int | None = None
    fractions: bool = False
    armour_divisors: bool = False


STANDARD = Dialect()

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


class Number(Struct, frozen=True):
    number: int

    def value(self, tray: Tray) -> int:
        return self.number


class Operation(Struct, frozen=True):
    apply: Callable[[int, int], int]
    left: "Node"
    right: "Node"

    def value(self, tray: Tray) -> int:
        return self.apply(self.left.value(tray), self.right.value(tray))


Node = Number | Dice | Pool | Operation


class Comparison(Struct, frozen=True):
    sign: str
    target: int

    def holds(self, total: int) -> bool:
        return COMPARISONS[self.sign](total, self.target)


class Expression(Struct, frozen=True):
    root: Node
    layout: str  # The working, with %s where each pool's dice go.
    dice: int  # In one repeat, before rerolls and explosions.
    repeats: int
    comparison: Comparison | None
    comment: str
    written: tuple[str, str, str]  # The notation of the repeats, the sum and the comparison.
    then: "Expression | None" = None  # The roll after a semicolon.

    def rolls(self) -> "list[Expression]":
        """This roll and those that follow it."""
        return [self, *(self.then.rolls() if self.then else ())]


def multiply(left: int, right: int) -> int:
    product = left * right
    if abs(product) > LARGEST_NUMBER:
        raise Refusal(f"A product in a roll can be at most {LARGEST_NUMBER:,}. Multiply by less.")
    return product


def divide(left: int, right: int) -> int:
    if right == 0:
        raise Refusal("That roll divides by zero. Divide by something that cannot be 0.")
    return half_up(left, right)
