"""A figure that is typed with or without a unit, turned into the unit in which it is kept."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules.core.map.measures import METRE
from rules.errors import Refusal

_NUMBER = re.compile(r"[0-9]{0,12}\.?[0-9]{1,12}")
_WITH_UNIT = re.compile(r"(.*[0-9]) ?([a-z]+)\.?")


@dataclass(frozen=True, slots=True)
class Units:
    """The units of one field. A bare number is in the first."""

    # How many of the stored unit each is.
    sizes: Mapping[str, int]
    # What the figure is a multiple of, if anything, and how to give a fixed figure instead.
    times: str = ""
    advice: str = ""

    def stored(self, name: str, typed: str) -> str:
        """`name` is the figure's, as typed. It may end with a unit, as `reach cm` does."""
        shown, value = next(iter(self.sizes)), typed.lower()
        if self.times:
            multiple = re.fullmatch(rf"(.*?) ?[x×*] ?{self.times.lower()}(?: {shown})?", value)
            value = multiple[1] if multiple else value
        unit = last if (last := name.rpartition(" ")[2]) in self.sizes else shown
        if found := _WITH_UNIT.fullmatch(value):
            value, unit = found.groups()
            if self.times:
                raise Refusal(
                    f"“{name} {typed}”: this one's {name} is a multiple of {self.times}, so give "
                    f"the number alone. {self.advice}"
                )
        if unit not in self.sizes:
            raise Refusal(f"“{name} {typed}”: give the {name} in {shown}.")
        return _NUMBER.sub(lambda n: f"{float(Fraction(n[0]) * self.sizes[unit]):.15g}", value)


def metres(size: int, **others: int) -> dict[str, int]:
    """The sizes for a field that is shown in metres."""
    return dict.fromkeys((METRE.symbol, *METRE.spellings), size) | others
