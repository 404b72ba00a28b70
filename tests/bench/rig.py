"""Timing the real process: the same step on many servers in turn, by the process's CPU clock."""

import asyncio
import itertools
import statistics
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager

from tests.wire.payloads import PEOPLE, channel_id, walk
from tests.wire.wire import FLOOR_BOT, ROUNDKEEPER, Wire

BASELINE = [sys.executable, str(FLOOR_BOT)]
QUIET_SECONDS = 0.01
MENU, TEXT_BOX = 3, 4


class Rig(Wire):
    """A wire that also uses menus and forms, and keeps what each named step cost."""

    def __init__(self, servers):
        super().__init__(servers)
        self.costs = defaultdict(list)
        self.used = set()
        self.baseline = None
        self._floor = self._floor_at = 0

    def cpu_s(self):
        # Linux's clock id for all of a process's threads, which counts in nanoseconds.
        return time.clock_gettime((~self.processes[-1].pid << 3) | 2)

    async def quiet(self):
        """Wait for the work that follows a reply, such as the board, so that it is counted."""
        while True:
            before = self.cpu_s()
            await asyncio.sleep(QUIET_SECONDS)
            if self.cpu_s() - before < 0.0002:
                return self.cpu_s()

    async def each(self, step, servers=None):
        """Run `step(server)` on each server. Returns the replies and the CPU seconds of one."""
        servers = servers or range(self.servers)
        before = await self.quiet()
        replies = [await step(server) for server in servers]
        cost = await self.quiet() - before
        self.bodies.clear()
        return replies, cost / max(sum(reply is not None for reply in replies), 1)

    async def time(self, name, step):
        """Keep the cost as a multiple of the baseline's, which is measured again every second."""
        # The first use of anything may import or load it, once for the life of the process.
        first = await step(0)
        replies, cost = await self.each(step, range(1, self.servers))
        if any(replies):
            if time.monotonic() - self._floor_at > 1:
                self._floor, self._floor_at = await self.baseline.roll_cost(), time.monotonic()
            self.costs[name].append((cost, cost / self._floor))
        return [first, *replies]

    async def roll_cost(self):
        rolls = [n % self.servers for n in range(40)]
        return (await self.each(lambda s: self.slash("ann", "/roll dice:2d6", server=s), rolls))[1]

    def median(self, name):
        """Milliseconds, and the multiple of the baseline."""
        costs, multiples = zip(*self.costs[name], strict=True)
        return statistics.median(costs) * 1000, statistics.median(multiples)

    async def use(self, who, action, server, *, values=None, label="", dm=False):
        """Use the newest control of this action. None if the game has not offered one."""
        here = str(PEOPLE[who] + 100 if dm else channel_id(server))
        recent = (m for m in reversed(self.messages.values()) if m["channel_id"] == here)
        for message, _ in zip(recent, range(40), strict=False):
            for item in walk(message["components"]):
                named = item.get("custom_id", "").split(":")[1:2] == [action]
                if named and not item.get("disabled") and item.get("label", "").startswith(label):
                    data = {"custom_id": item["custom_id"], "component_type": item["type"]}
                    if item["type"] == MENU:
                        data["values"] = values or [item["options"][0]["value"]]
                    self.used.add(action)
                    return await self._interact(
                        who, 3, data, None if dm else server, 0, 15, message
                    )
        return None

    async def submit(self, who, opened, server, *values):
        """Send the form that a reply opened, with these values and then its own defaults."""
        if opened is None or "custom_id" not in opened.data:
            return None
        boxes = [item for item in walk(opened.data) if item.get("type") == TEXT_BOX]
        typed = [*values, *(box.get("value") or "" for box in boxes[len(values) :])]
        components = [
            {"type": 18, "component": {"type": TEXT_BOX, "custom_id": b["custom_id"], "value": v}}
            for b, v in zip(boxes, typed, strict=True)
        ]
        self.used.add(opened.data["custom_id"].split(":")[1])
        data = {"custom_id": opened.data["custom_id"], "components": components}
        return await self._interact(who, 5, data, server, 0, 15, opened.pressed)

    def typing(self, who, line, **values):
        """A step that types this line."""
        self.used.add(" ".join(itertools.takewhile(lambda word: ":" not in word, line.split())))
        return lambda server: self.slash(who, line, server=server, timeout=15, **values)

    def asking(self, who, line, option, typed):
        """A step that asks for an option's suggestions."""
        return lambda server: self.slash(who, line, server=server, focus=option, **{option: typed})

    async def choices(self, who, line, option, typed="", server=0):
        reply = await self.asking(who, line, option, typed)(server)
        return [choice["value"] for choice in reply.data["choices"]]


@asynccontextmanager
async def running(database, servers):
    """The bot on this database, with the baseline beside it."""
    async with Rig(servers) as rig, Rig(servers) as baseline:
        await baseline.start(BASELINE)
        # The day's backup would be charged to whichever step it fell in.
        await rig.start(
            ROUNDKEEPER, ROUNDKEEPER_DATABASE=str(database), ROUNDKEEPER_BACKUPS_KEPT="0"
        )
        rig.baseline = baseline
        # discord.py waits this long for more servers before it is ready.
        await asyncio.sleep(2.2)
        await baseline.roll_cost()
        yield rig
