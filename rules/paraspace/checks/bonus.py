"""The sum that is added to a die, with a label for each of its terms."""

from typing import NamedTuple

# Labels a Base Level in a sum, where the reply has already named the skill.
SKILL = "skill"


class Bonus(NamedTuple):
    """What is added to a die: the total, and the terms of the sum as text."""

    total: int = 0
    working: str = ""

    def plus(self, amount: int, label: str) -> "Bonus":
        if not amount:
            return self
        return Bonus(self.total + amount, f"{self.working} {amount:+} {label}".rstrip())
