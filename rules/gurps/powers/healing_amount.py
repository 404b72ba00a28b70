"""How much injury a power heals, as its `heals` figure writes it."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.errors import Refusal

_HEALING = re.compile(
    r"(?:([1-9][0-9]?)d6? ?([+-] ?[0-9]{1,3})?|([1-9][0-9]{0,3}))( ?(?:per|a|/) ?qp)?"
)


class Healing(NamedTuple):
    """Dice plus a number, for each QP spent if `per_qp`. Or else every wound."""

    dice: int = 0
    adds: int = 0
    per_qp: bool = False
    everything: bool = False

    def __str__(self) -> str:
        if self.everything:
            return "all"
        amount = f"{self.dice}d{self.adds:+}".removesuffix("+0") if self.dice else str(self.adds)
        return amount + " per QP" * self.per_qp


@lru_cache(maxsize=256)
def read_healing(text: str) -> Healing | None:
    """Parse `4`, `1d+1`, `2 per QP` or `all`. None if it is none of those."""
    plain = " ".join(text.lower().replace("−", "-").split())
    if plain == "all":
        return Healing(everything=True)
    if not (match := _HEALING.fullmatch(plain)):
        return None
    adds = int((match[2] or match[3] or "0").replace(" ", ""))
    return Healing(int(match[1] or 0), adds, bool(match[4]))


def require_healing(text: str) -> str:
    """Check what a power heals, and return it in its standard form."""
    if (healing := read_healing(text)) is None:
        raise Refusal("Write what it heals like 4, 1d+1, 2 per QP or all.")
    return str(healing)
