"""Slowing one person's heavy commands, so that they cannot crowd out anyone else's."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from rules.errors import Refusal

# So is any command with a file attached, and any control that says it is.
HEAVY_COMMANDS = frozenset({"odds", "forecast", "campaign", "privacy"})
MOST_AT_ONCE = 5
# A person can have this many seconds of work in a burst, and then this share of the time.
BURST_SECONDS, SHARE = 60, 0.25


@dataclass(slots=True)
class _Usage:
    at: float
    spent: float = 0
    in_line: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    def owed(self, now: float) -> float:
        return max(0, self.spent - max(0, now - self.at) * SHARE)


class Throttle:
    def __init__(
        self, clock: Callable[[], float], stopwatch: Callable[[], float] = time.perf_counter
    ) -> None:
        self._clock, self._stopwatch = clock, stopwatch
        self._usage: dict[int, _Usage] = {}

    async def take_turn(self, user: int) -> None:
        """Wait for this person's earlier heavy commands. The turn lasts until the task ends."""
        now, task = self._clock(), asyncio.current_task()
        assert task is not None
        self._usage = {who: a for who, a in self._usage.items() if a.in_line or a.owed(now)}
        usage = self._usage.setdefault(user, _Usage(now))
        if usage.in_line >= MOST_AT_ONCE:
            raise Refusal(
                f"You already have {MOST_AT_ONCE} heavy commands under way. "
                "Try this one again when they have finished."
            )
        if (over := usage.owed(now) - BURST_SECONDS) > 0:
            raise Refusal(
                "You have asked for a lot of heavy work. "
                f"Try this again in {math.ceil(over / SHARE) + 1} seconds."
            )
        usage.in_line += 1
        began = None

        def finish(_: object) -> None:
            usage.in_line -= 1
            if began is not None:
                now = self._clock()
                usage.spent, usage.at = usage.owed(now) + self._stopwatch() - began, now
                usage.turn.release()

        task.add_done_callback(finish)
        await usage.turn.acquire()
        began = self._stopwatch()
