"""Reading and showing sums of money."""

import re
from dataclasses import dataclass

from rules.errors import Refusal

# What money may be called in any game.
COMMON_WORDS = ("money", "funds", "$")
_GROUPED = re.compile(r"(?<![\w.,])[0-9]{1,3}(?:,[0-9]{3}){1,4}(?![0-9])")
_SUM = re.compile(
    r"(?P<before>[^\d\s.,-]*) ?(?P<digits>\.?[0-9][0-9.,]*)(?P<k> ?[kK]\b)? ?(?P<after>\D*)"
)
_EACH = re.compile(r" (?:each|ea\.?|apiece|a piece|per (?:item|piece|unit))$", re.I)
_DIGITS = re.compile(r"([0-9]{0,12})(?:\.([0-9]{1,9}))?")
_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9,])")


def without_thousands(typed: str, advice: str = "") -> str:
    """`1,250` as `1250`. Any other comma might be a decimal point, so it is refused."""
    plain = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), typed)
    if "," in plain:
        raise Refusal(
            f"The comma in “{typed[:20]}” is unclear: a comma only marks thousands, "
            f"as in 1,250.{advice}"
        )
    return plain


def without_group_commas(typed: str) -> str:
    """A list whose numbers, such as 1,250, have lost their commas and so will not be split."""
    return _GROUPED.sub(lambda number: number[0].replace(",", ""), typed)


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
        if not match or len(match[2] or "") > self.decimals:
            raise self._not_a_sum()
        return int(match[1] or 0) * self.unit + int((match[2] or "").ljust(self.decimals, "0") or 0)

    def _not_a_sum(self) -> Refusal:
        kind = "number, such as 420 or 3.05," if self.decimals else "whole number"
        return Refusal(f"A sum of money is a {kind} from 0 to {self.most:,}.")
