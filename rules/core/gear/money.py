"""Reading and showing sums of money."""

import re
from dataclasses import dataclass

from rules.core.text.thousands import without_thousands
from rules.errors import Refusal

# What money may be called in any game.
COMMON_WORDS = ("money", "funds", "cash", "$")
_SUM = re.compile(
    r"(?P<before>[^\d\s.,-]*) ?(?P<digits>\.?[0-9][0-9.,]*)(?P<k> ?[kK]\b)? ?(?P<after>\D*)"
)
_EACH = re.compile(r" (?:each|ea\.?|apiece|a piece|per (?:item|piece|unit))$", re.I)
_DIGITS = re.compile(r"([0-9]{0,12})(?:\.([0-9]{1,9}))?")


def split_each(typed: str) -> tuple[str, bool]:
    """A price without its `each`, and whether it had one."""
    price = _EACH.sub("", typed)
    return price, price != typed


def times_1000(digits: str) -> str:
    """`1.5` as `1500`, by moving the point."""
    whole, _, part = digits.partition(".")
    return f"{whole}{part[:3]:0<3}.{part[3:]}".removesuffix(".")


@dataclass(frozen=True, slots=True)
class Currency:
    """A game's money. Amounts are whole numbers of its smallest coin."""

    # What suggestions call it, and the other words that people type for it.
    name: str
    words: tuple[str, ...]
    # Where the digits go, such as "{} un".
    pattern: str
    # The most that one character can hold, in whole units.
    most: int
    decimals: int = 0

    @property
    def unit(self) -> int:
        """How many of the smallest coin make one whole unit."""
        return int(10**self.decimals)

    def show(self, amount: int) -> str:
        whole, part = divmod(amount, self.unit)
        return self.pattern.format(f"{whole:,}.{part:0{self.decimals}}" if part else f"{whole:,}")

    def is_called(self, typed: str) -> bool:
        return typed.strip().casefold() in (self.name.casefold(), *self.words, *COMMON_WORDS)

    def sum_in(self, typed: str, *, bare: bool = False) -> int | None:
        """The amount in `50 un`, `$50` or `1.5k un`, and with `bare` in `50`. Otherwise None."""
        match = _SUM.fullmatch(" ".join(typed.split()))
        if not match:
            return None
        words = [word for word in (match["before"], match["after"]) if word]
        if not (words or bare) or not all(map(self.is_called, words)):
            return None
        return self._amount(match["digits"], thousands=bool(match["k"]))

    def read(self, typed: str) -> int:
        """Text that can only be a sum, such as a field of a character."""
        amount = self.sum_in(typed, bare=True)
        if amount is None or amount > self.most * self.unit:
            raise self._not_a_sum()
        return amount

    def _amount(self, digits: str, *, thousands: bool) -> int:
        advice = " For a fraction use a point, as in 3.50." if self.decimals else ""
        digits = without_thousands(digits, advice)
        match = _DIGITS.fullmatch(times_1000(digits) if thousands else digits)
        if match and 0 < self.decimals < len(match[2] or ""):
            raise Refusal(f"A sum of money has at most {self.decimals} digits after the point.")
        if not match or len(match[2] or "") > self.decimals:
            raise self._not_a_sum()
        return int(match[1] or 0) * self.unit + int((match[2] or "").ljust(self.decimals, "0") or 0)

    def _not_a_sum(self) -> Refusal:
        kind = "number, such as 420 or 3.05," if self.decimals else "whole number"
        return Refusal(f"A sum of money is a {kind} from 0 to {self.most:,}.")
