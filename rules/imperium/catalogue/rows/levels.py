"""Levels and ranks."""

from typing import Annotated

from msgspec import Meta

from rules.core.catalogue.book import Row
from rules.imperium.catalogue.rows.values import DiceCode, Name

Experience = Annotated[int, Meta(ge=0, le=100_000_000)]


class Level(Row, frozen=True, kw_only=True):
    level: Annotated[int, Meta(ge=1, le=100)]
    xp: Experience  # The least that reaches it.
    pools: DiceCode  # Rolled separately for Body, Res and MS.
    skill_points: DiceCode
    # The last row repeats: one more level for each `then_every` XP.
    then_every: Annotated[int, Meta(ge=1000, le=100_000_000)] | None = None


class Rank(Row, frozen=True, kw_only=True):
    """A rank. They are listed from the lowest."""

    short: Name
    needs_citizenship: bool = False  # Sub-Citizen or better.
