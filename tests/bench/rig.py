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
QUIET_SECONDS = 0.006
PATIENCE = 15
FAILED = "Something went wrong"
# Discord's numbers for kinds of component, and for kinds of interaction.
BUTTON, MENU, TEXT_BOX, LABEL = 2, 3, 4, 18
COMMAND, PRESS, FORM = 2, 3, 5


class Rig(Wire):
    """A wire that also uses menus and forms, and keeps what each named step cost."""

    def __init__(self, servers):
        super().__init__(servers)
        self.costs = defaultdict(list)
        self.first_costs = {}
        self.used, self.failed_steps = set(), set()
        self.baseline = None
        self._floor = self._floor_at = self._quiet_at = 0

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
        before = await self.quiet()
        return await self._each_since(before, step, servers or range(self.servers))

    async def _each_since(self, before, step, servers):
        replies = [await step(server) for server in servers]
        self._quiet_at = await self.quiet()
        self.bodies.clear()
        answered = sum(reply is not None for reply in replies)
        return replies, (self._quiet_at - before) / max(answered, 1)

    async def time(self, name, step):
        """Keep the cost as a multiple of the baseline's, which is measured again every second."""
        # The first use of anything may import or load it, so it is kept apart.
        (first,), cost = await self._each_since(self.cpu_s(), step, [0])
        if first:
            self.first_costs.setdefault(name, cost)
        replies, cost = await self._each_since(self._quiet_at, step, range(1, self.servers))
        if any(replies):
            if time.monotonic() - self._floor_at > 1:
                self._floor, self._floor_at = await self.baseline.roll_cost(), time.monotonic()
            self.costs[name].append((cost, cost / self._floor))
        if any(reply and FAILED in reply.text for reply in (first, *replies)):
            self.failed_steps.add(name)
        return [first, *replies]

    async def roll_cost(self):
        rolls = [n % self.servers for n in range(40)]
        return (await self.each(lambda s: self.slash("ann", "/roll dice:2d6", server=s), rolls))[1]

    def median(self, name):
        """Milliseconds, and the multiple of the baseline."""
        costs, multiples = zip(*self.costs[name], strict=True)
        return statistics.median(costs) * 1000, statistics.median(multiples)

    def control(self, who, action, server, *, label="", dm=False):
        """The newest control of this action with its message, if the game has offered one."""
        here = str(PEOPLE[who] + 100 if dm else channel_id(server))
        recent = (m for m in reversed(self.messages.values()) if m["channel_id"] == here)
        for message in itertools.islice(recent, 40):
            for item in walk(message["components"]):
                named = item.get("custom_id", "").split(":")[1:2] == [action]
                if named and not item.get("disabled") and item.get("label", "").startswith(label):
                    return item, message
        return None

    async def use(self, who, action, server, *, values=None, label="", dm=False):
        """Use the newest control of this action. None if the game has not offered one."""
        if not (found := self.control(who, action, server, label=label, dm=dm)):
            return None
        item, message = found
        data = {"custom_id": item["custom_id"], "component_type": item["type"]}
        if item["type"] == MENU:
            data["values"] = values or [item["options"][0]["value"]]
        return await self.send_control(who, PRESS, data, None if dm else server, message)

    async def submit(self, who, opened, server, *values):
        """Send the form that a reply opened, with these values and then its own defaults."""
        if opened is None or "custom_id" not in opened.data:
            return None
        typed, fields = iter(values), []
        for field in walk(opened.data["components"]):
            if field.get("type") == TEXT_BOX:
                given = {"value": next(typed, field.get("value") or "")}
            elif field.get("type") == MENU:
                chosen = [option for option in field["options"] if option.get("default")]
                chosen = chosen or field["options"][: field.get("min_values", 1)]
                given = {"values": [option["value"] for option in chosen]}
            else:
                continue
            answer = {"type": field["type"], "custom_id": field["custom_id"], **given}
            fields.append({"type": LABEL, "component": answer})
        data = {"custom_id": opened.data["custom_id"], "components": fields}
        return await self.send_control(who, FORM, data, server, opened.pressed)

    async def send_control(self, who, kind, data, server, message):
        self.used.add(data["custom_id"].split(":")[1])
        return await self._interact(who, kind, data, server, 0, PATIENCE, message)

    async def use_app(self, who, name, server, resolved):
        """Choose from the Apps menu of the one person or message in `resolved`."""
        command = next(command for command in self.commands if command["name"] == name)
        (target,) = next(iter(resolved.values()))
        data = {key: command[key] for key in ("id", "name", "type")}
        self.used.add(f"/{name}")
        data |= {"target_id": target, "resolved": resolved}
        return await self._interact(who, COMMAND, data, server, 0, PATIENCE)

    def typing(self, who, line, **values):
        """A step that types this line."""
        self.used.add(" ".join(itertools.takewhile(lambda word: ":" not in word, line.split())))
        return lambda server: self.slash(who, line, server=server, timeout=PATIENCE, **values)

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
