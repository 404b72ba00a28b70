"""How far a rule has got, so that what it has announced stands if it stops to ask something."""

from collections.abc import Mapping
from typing import Any

from rules.core.combat.fight import Fight

# A scene's changed characters, its fight, and how many events and correctable rolls it has.
Mark = tuple[dict[int, Any], Fight | None, int, int]


class Progress:
    def __init__(self, done: int = 0, figures: Mapping[str, float] | None = None) -> None:
        # How many of the rule's parts, such as blows, were finished before it last stopped.
        self.done = done
        self.given = figures or {}
        self.noted: dict[str, float] = {}
        # For each part finished since: the scene's mark, and how many faces had been drawn.
        self.finished: list[tuple[Mark, int]] = []

    def figure(self, name: str, value: float) -> float:
        """A figure as it was when the rule stopped to ask, whatever has changed since."""
        self.noted[name] = value = self.given.get(name, value)
        return value
