"""Distances as people type and read them, in each game's units."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from rules.core.text.thousands import without_group_commas
from rules.errors import Refusal
from rules.maths import half_up

FARTHEST = 999_999
_LENGTH = re.compile(r"([0-9]{1,6})(\.[0-9]{1,9})? *([a-z]*)")


class Unit(NamedTuple):
    symbol: str
    metres: Fraction
    spellings: tuple[str, ...] = ()


METRE = Unit("m", Fraction(1), ("metre", "metres", "meter", "meters"))


@dataclass(frozen=True, slots=True)
class Gap:
    """How far apart two fighters are. A band, such as long range, has no `metres`."""

    # As the game's `range` option reads it, which is also how it is stored.
    text: str
    metres: Fraction | None = None
    # None if no unit was typed.
    unit: Unit | None = None
    # For a band: whether the move that goes with an attack can cross it.
    near: bool = False
    _: KW_ONLY
    # The rest is known only on a map. `pair` is who it was measured from and to, if not typed.
    pair: tuple[int, int] | None = None
    beside: bool = False
    blocked: bool = False
    cover: bool = False

    @classmethod
    def of(cls, metres: Fraction, unit: Unit) -> "Gap":
        """To a hundredth of the unit, so that it reads back exactly."""
        hundredths = min(half_up(100 * metres / unit.metres), 100 * FARTHEST)
        number = f"{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip(".")
        return cls(f"{number} {unit.symbol}", Fraction(hundredths, 100) * unit.metres, unit)


def _no_bands(typed: str) -> Gap:
    raise Refusal("Give the range as a distance, such as 20 m.")


@dataclass(frozen=True, slots=True, eq=False)
class Measures:
    """A game's ways of saying how far."""

    # Distances are shown in the first, and neighbours stand one of it apart.
    units: tuple[Unit, ...] = (METRE,)
    # What a number alone means as a range, if anything.
    bare: Unit | None = METRE
    # Reads whatever else the game takes as a range, or refuses.
    band: Callable[[str], Gap] = _no_bands
    # The side of a new map's square, in the first unit.
    square: int = 2
    # The metres that a character in a scene can move, and still hand something over or give aid.
    step: Callable[[Any, Any], Fraction] = lambda scene, character: Fraction(0)

    @property
    def usual(self) -> Unit:
        return self.units[0]

    def read(self, typed: str, bare: Unit | None = None) -> Gap:
        if match := _LENGTH.fullmatch(without_group_commas(typed.strip().lower())):
            named = (unit for unit in self.units if match[3] in (unit.symbol, *unit.spellings))
            if unit := next(named, None) if match[3] else bare or self.bare:
                number = Fraction(match[1] + (match[2] or ""))
                return Gap.of(number * unit.metres, unit)
        return self.band(typed)

    def is_adjacent(self, gap: Gap) -> bool:
        """Whether it is as near as a move can bring two fighters, so that anything reaches."""
        if gap.beside or gap.pair or gap.metres is None:
            return gap.beside
        return gap.metres <= self.usual.metres

    def words(self, gap: Gap) -> str:
        """`40 m away`, or `at long range`."""
        if gap.metres is None:
            return f"at {gap.text}"
        return f"{Gap.of(gap.metres, gap.unit or self.usual).text} away"
