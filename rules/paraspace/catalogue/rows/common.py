"""The field types and the base class that several kinds of row share."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.catalogue.book import Row
from rules.core.text.names import LONGEST_NAME

Amount = Annotated[int, Meta(ge=0, le=100_000)]
Change = Annotated[int, Meta(ge=-10_000, le=10_000)]
Size = Literal["Minor", "Small", "Average", "Medium", "Large", "Grandiose", "Huge", "Enormous"]

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
NameList = Annotated[tuple[Name, ...], Meta(max_length=25)]
Level = Annotated[int, Meta(ge=0, le=100)]
TargetNumber = Annotated[int, Meta(ge=1, le=100)]
Modifier = Annotated[int, Meta(ge=-100, le=100)]
Divisor = Annotated[int, Meta(ge=1, le=10)]

Manipulation = Literal["PH", "DEF", "Q", "FIT", "PER", "MND", "INT", "CHA", "LCK"]
MANIPULATIONS = {
    "PH": "Physique",
    "DEF": "Deftness",
    "Q": "Quickness",
    "FIT": "Fitness",
    "PER": "Perception",
    "MND": "Mind",
    "INT": "Intelligence",
    "CHA": "Charisma",
    "LCK": "Luck",
}


class Sourced(Row, frozen=True, kw_only=True):
    # Columns whose place in the book's table had to be worked out.
    inferred: NameList = ()
