"""The small values that rows are made of, each bounded because servers upload their own."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from rules.core.catalogue.book import FrozenStruct

Attribute = Literal["Str", "Dex", "Con", "Int", "Wis", "Agl", "Prs"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
_IN_FULL = (
    "Strength",
    "Dexterity",
    "Constitution",
    "Intelligence",
    "Wisdom",
    "Agility",
    "Presence",
)
ATTRIBUTE_NAMES: dict[str, Attribute] = dict(
    zip((*ATTRIBUTES, *_IN_FULL), ATTRIBUTES * 2, strict=True)
)

Name = Annotated[str, Meta(min_length=1, max_length=60)]
NameList = Annotated[tuple[Name, ...], Meta(max_length=40)]
Note = Annotated[str, Meta(max_length=120)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Training = Annotated[int, Meta(ge=0, le=99)]
Points = Annotated[int, Meta(ge=-200, le=200)]
Score = Annotated[int, Meta(ge=0, le=1000)]
Count = Annotated[int, Meta(ge=1, le=20)]
Quantity = Annotated[int, Meta(ge=1, le=10_000)]
Metres = Annotated[int, Meta(ge=0, le=100_000)]
Credits = Annotated[int, Meta(ge=0, le=100_000_000)]
# A multiplier in hundredths, so that it stays exact: 50 halves and 300 triples.
Factor = Annotated[int, Meta(ge=1, le=1000)]

_DICE = (
    r"^(?:([1-9][0-9]?)|1/([2-9]) )?D([2-9]|[1-9][0-9]|100)"
    r"([+-][0-9]{1,3})?(?:x([1-9][0-9]?))?\Z"
)
# `D10`, `2D6+6`, `1/2 D6+2` or `10D10x5`. Read it with `formula`.
DiceCode = Annotated[str, Meta(pattern=_DICE)]


class Formula(NamedTuple):
    """Dice as the book writes them. Part of a die rounds up, because a die never shows 0."""

    number: int
    sides: int
    bonus: int = 0
    divisor: int = 1
    times: int = 1

    def total(self, faces: Sequence[int]) -> int:
        return max(0, -(-sum(faces) // self.divisor) + self.bonus) * self.times

    @property
    def highest(self) -> int:
        return self.total([self.sides] * self.number)


@lru_cache(maxsize=512)
def formula(code: str) -> Formula:
    match = re.match(_DICE, code)
    if not match:
        raise ValueError(f"Not a dice code: {code!r}")
    number, divisor, sides, bonus, times = match.groups()
    return Formula(
        int(number or 1), int(sides), int(bonus or 0), int(divisor or 1), int(times or 1)
    )


class Lingering(FrozenStruct, frozen=True, kw_only=True):
    """Fire or acid, which does its damage at the end of each round while it lasts."""

    kind: Literal["fire", "acid"]
    damage: DiceCode
    rounds: DiceCode
