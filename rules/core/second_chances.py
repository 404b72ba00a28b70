"""What a scene notes so that a roll can be played again: with Luck, or with a GM's correction."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rules.core.character.model import Character
from rules.core.combat.fight import Correction, LuckPoint
from rules.core.tape import Occasion


class Luck:
    def __init__(self, points_left: Callable[[Any], int]) -> None:
        self._points_left = points_left
        # How many rolls there have been, by roller, purpose and step.
        self._rolls: dict[tuple[int, str, Occasion | None], int] = {}
        # The points that this play was told to spend.
        self.given: Sequence[LuckPoint] = ()
        self.begin_step()

    def begin_step(self) -> None:
        self.spent: list[LuckPoint] = []
        # The points that could still be spent.
        self.open: list[LuckPoint] = []
        self.badly_hit: list[int] = []

    def on_roll(
        self, step: Occasion, roller: Character, purpose: str, against: Iterable[Character] = ()
    ) -> int:
        """Open a roll to Luck, and return the net points spent on it so far.

        The roller may raise it and those it is aimed at may lower it, a point each. Spending
        replays the request; the engine takes the point afterwards, through `spend_luck`. A point
        stays with its `step`, as the dice do, whatever a replay adds or drops before it.
        """
        # Every roll is counted, or a replay would take one for another.
        of_step, of_play = (roller.id, purpose, step), (roller.id, purpose, None)
        for key in (of_step, of_play):
            self._rolls[key] = self._rolls.get(key, 0) + 1
        sides = [(roller, 1), *((other, -1) for other in against if other.id != roller.id)]
        if not self.given and not any(self._points_left(c) for c, _ in sides):
            return 0
        roll, when = f"{roller.id}:{purpose}:{self._rolls[of_step]}", " ".join(map(str, step))
        names = (roll, when), (f"{roller.id}:{purpose}:{self._rolls[of_play]}", "")
        concerned = [c.id for c, _ in sides]
        spent = [n for n in self.given if (n.roll, n.step) in names and n.by in concerned]
        self.spent += spent
        for character, way in sides:
            if self._points_left(character) and all(n.by != character.id for n in spent):
                self.open.append(LuckPoint(roll, character.id, way, purpose, when))
        return sum(point.way for point in spent)

    def close(self, character: Character, first: int) -> None:
        """Withdraw their points from the `first` that is open on, as they have nothing to gain."""
        self.open[first:] = [point for point in self.open[first:] if point.by != character.id]

    def note_bad_hit(self, character: Character) -> None:
        """Their orders may pause, so that they can spend a point against it."""
        self.badly_hit.append(character.id)


class Corrections:
    # False where no roll can be corrected, so that none need be noted.
    kept = True

    def __init__(self) -> None:
        # The modifiers that a GM has put in place of those typed.
        self.given: Sequence[Correction] = ()
        # The rolls so far that took a modifier, as they were played.
        self.rolls: list[Correction] = []
        # How many rolls their modifiers have settled without dice. These can be corrected too.
        self.unrolled = 0

    def next_roll(self, who: int, typed: str, what: str, targets: tuple[int, ...]) -> Correction:
        """Their next roll of this kind, with any modifier that a GM has put in place of `typed`."""
        step = sum((roll.who, roll.what) == (who, what) for roll in self.rolls)
        given = [c for c in self.given if (c.step, c.who, c.what) == (step, who, what)]
        return given[-1] if given else Correction(step, who, typed, what, targets)

    def late_modifier(
        self, roller: Character, typed: str, what: str, targets: tuple[int, ...]
    ) -> str:
        """The modifier of a roll put off from an earlier Action, which /correct can change."""
        self.rolls.append(roll := self.next_roll(roller.id, typed, what, targets))
        return roll.modifier
