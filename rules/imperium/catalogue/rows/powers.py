"""Psionic talents."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.catalogue.book import Row
from rules.imperium.catalogue.rows.values import Count, Name, Percent, Quantity


class Talent(Row, frozen=True, kw_only=True):
    """A psionic talent. It costs `cost` MS for each `unit`, times each `second_unit` if any."""

    roll: Annotated[int, Meta(ge=1, le=100)] | None = None  # Its face on the talent die.
    effect: Literal[
        "contact", "move", "teleport", "blast", "burn", "heal", "control", "sense", "boost"
    ]
    cost: Count = 1
    unit: Name
    second_unit: Name | None = None
    break_will: Literal["never", "unwilling", "always"] = "never"
    unwilling_cost: Count | None = None  # In place of `cost`.
    backlash: Percent = 0  # The share of maximum Res that a failed Break Will costs.
    subject: Literal["any", "self", "mind", "machine", "animal", "object"] = "any"
    reach_is_ms: bool = False  # The subject must be within current MS in metres.
    # Preparing takes a minute for this many points healed or kilometres crossed.
    prepared_per_minute: Quantity | None = None
    chance: Percent | None = None
    ill_will_chance: Percent | None = None
    bond_chance: Percent = 0  # Of a permanent link, added for each use on the same subject.
