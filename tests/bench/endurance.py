"""The long runs of the real process, on the loopback Discord. Each stops by itself.

    python -m tests.bench.endurance kills [--kills 50]
    python -m tests.bench.endurance load [--servers 5000] [--commands 100000]
    deploy/with-postgres.sh python -m tests.bench.endurance shards [--servers 100]

`--postgres`, under the same script, puts the first two on PostgreSQL as well.
"""

import argparse
import asyncio
import itertools
import random
import re
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from bot.storage.store import SqlStore
from rules.dice.source import SeededSource
from rules.service.admin import validation
from rules.service.context import Caller
from rules.service.service import Service
from rules.service.storage.documents import BOARD, CHARACTER
from rules.service.storage.store import journal_pages
from rules.systems import SYSTEMS
from tests.bench import results
from tests.databases import POSTGRES, new_postgres
from tests.wire.faults import past_limits
from tests.wire.payloads import channel_id, server_id
from tests.wire.wire import ROUNDKEEPER, Wire

PATIENCE = 30
# The bot as it is, but with a timer that a short run can wait for.
QUICK_TIMER = [
    sys.executable,
    "-c",
    "from bot import cli, client; client.Roundkeeper.tick.change_interval(seconds=0.2); cli.main()",
    "run",
]
POST = f'/say text:"{"Barry edges along the wall, and *listens*. " * 8}[[2d6]]"'
_GIFT = re.compile(r"gift(\d+)")


def system_of(server):
    return list(SYSTEMS.values())[server % len(SYSTEMS)]


def has_map(server):
    return server % 4 == 2


def a_step(server, chance):
    """A GM's command that draws a new picture, or on a server with no map a new board."""
    if has_map(server):
        return f"/map place who:Barry at:{chance.choice('ABCDEFGH')}{chance.randint(1, 12)}"
    return "/init next"


class Host(Wire):
    """A wire that keeps the bot's log, and whose commands must be carried out."""

    def __init__(self, folder, database, servers, shards=1):
        super().__init__(servers, shards)
        self.log = Path(folder, "bot.log")
        self.env = {
            "ROUNDKEEPER_DATABASE": database,
            "ROUNDKEEPER_BACKUPS": str(Path(folder, "backups")),
        }
        self.sent = 0
        self._templates = {}

    async def up(self, argv=ROUNDKEEPER, shards_up=None, **env):
        with self.log.open("ab") as log:
            return await self.start(argv, shards_up=shards_up, log=log, **self.env, **env)

    def complaints(self):
        found = re.findall(r"^.* (?:WARNING|ERROR|CRITICAL) .*$", self.log.read_text(), re.M)
        # On loopback a heartbeat can be answered before discord.py has noted sending it, and it
        # then takes the whole interval for lag. A blocked heartbeat is still a complaint.
        return [line for line in found if not re.search(r"websocket is 41\.\ds behind", line)]

    async def say(self, who, line, server, *, private=False):
        self.sent += 1
        reply = await self.slash(who, line, server=server, timeout=PATIENCE)
        # A slow answer is deferred privately, and its result follows.
        for _ in range(PATIENCE * 100):
            if reply.text != "Done.":
                break
            await asyncio.sleep(0.01)
        assert private or not reply.private, f"server {server}, {line}: {reply.text}"
        return reply

    async def open_fight(self, server):
        """Barry against two thugs, in each system in turn. Every fourth server has a map."""
        system = system_of(server)
        await self.say("gm", f"/setup system:{system.key}", server, private=True)
        if system not in self._templates:
            offered = await self.slash(
                "ann", "/character create template:", server=server, focus="template"
            )
            self._templates[system] = offered.data["choices"][0]["value"]
        template = self._templates[system]
        await self.say("ann", f'/character create name:Barry template:"{template}"', server)
        await self.say("gm", "/init start", server)
        await self.say("ann", "/init join", server)
        await self.say("gm", "/init add name:Thug count:2", server)
        if has_map(server):
            await self.say("gm", "/map new size:20x12", server)
        await self.say("gm", "/init begin", server)

    async def on_each(self, step, servers, at_once=25):
        waiting = iter(servers)

        async def work():
            for server in waiting:
                await step(server)

        await asyncio.gather(*(work() for _ in range(at_once)))


@asynccontextmanager
async def opened(database):
    store = await SqlStore.open(database)
    try:
        yield Service(store, SeededSource(0), time.time)
    finally:
        await store.close()


async def barry(service, server):
    table = await service.read(Caller(server_id(server), 0, 0))
    return next((c for c in table.tx.all(CHARACTER).values() if c.name == "Barry"), None)


async def kills(folder, database, times=50, servers=9):
    """Kill the bot amid play. Every award that it confirmed must be there, once and whole."""
    chance, gifts = random.Random(1), itertools.count()
    confirmed, interrupted = set(), 0
    async with Host(folder, database, servers) as host:
        await host.up()
        await host.on_each(host.open_fight, range(servers))
        async with opened(database) as service:
            began_with = [(await barry(service, server)).xp for server in range(servers)]

        async def award(server):
            while True:
                line = f"/xp award amount:1 character:Barry reason:gift{next(gifts)}"
                await host.say("gm", line, server)

        async def fight(server):
            while True:
                moves = ["/init next", "/attack target:Barry", "/heal target:Barry"]
                moves += [a_step(server, chance), f"{POST} character:Barry"]
                await host.say("gm", chance.choice(moves), server, private=True)

        async def play_on(server):
            await host.say("gm", "/heal target:Barry", server, private=True)
            await host.say("gm", "/init next", server)

        for _ in range(times):
            players = [
                asyncio.create_task(player(server))
                for server in range(servers)
                for player in (award, award, fight)
            ]
            enough = host.sent + len(players) + chance.randrange(30, 300)
            while host.sent < enough and not any(player.done() for player in players):
                await asyncio.sleep(chance.uniform(0, 0.01))
            assert not [player.result() for player in players if player.done()]
            host.processes[-1].kill()
            for player in players:
                player.cancel()
            await asyncio.wait(players)
            await host.kill()
            # What it had already sent still counts as confirmed.
            await asyncio.sleep(0.05)
            interrupted += sum(not reply.done.is_set() for reply in host._replies.values())
            confirmed.update(n for m in host.messages.values() for n in _GIFT.findall(m["content"]))
            host.forget()
            await host.up()
            await host.on_each(play_on, range(servers))
            async with opened(database) as service:
                kept = await _gifts_kept(service, began_with)
            assert confirmed <= kept, f"lost: {sorted(confirmed - kept)}"
        assert confirmed and not host.complaints(), host.complaints()
    return {
        "kills": times,
        "commands sent": host.sent,
        "commands cut off": interrupted,
        "awards confirmed": len(confirmed),
        "awards lost": len(confirmed - kept),
        "awards saved but never confirmed": len(kept - confirmed),
    }


async def _gifts_kept(service, began_with):
    kept, store = set(), service.store
    for server, xp in enumerate(began_with):
        logged = Counter()
        async for page in journal_pages(store, server_id(server)):
            logged.update(n for entry in page for n in set(_GIFT.findall(entry.lines.decode())))
        assert set(logged.values()) <= {1}, "an award was made twice"
        assert (await barry(service, server)).xp == xp + len(logged), "an award was torn"
        assert not validation.problems(await store.read(server_id(server)), store)
        kept |= logged.keys()
    return kept


async def shards(folder, database, servers=100, rounds=10):
    """Two processes, a shard each. DMs all reach the first, and must see the second's writes."""
    chance = random.Random(1)
    async with Host(folder, database, servers, shards=2) as host:
        # Together, so that both try to create the tables.
        await asyncio.gather(
            *(
                host.up(QUICK_TIMER, ROUNDKEEPER_SHARD_COUNT="2", ROUNDKEEPER_SHARDS=shard)
                for shard in "01"
            )
        )
        await host.on_each(host.open_fight, range(servers))
        # Server 1 is on the second process's shard, and bob plays nowhere else.
        template = host._templates[system_of(1)]
        await host.say("bob", f'/character create name:Kest template:"{template}"', 1)
        await host.say("bob", "/init join", 1)

        async def elsewhere(server):
            await host.say("gm", "/init next", server)
            await host.say("gm", a_step(server, chance), server, private=True)
            await host.say("ann", POST, server)
            await host.say("gm", "/xp award amount:1 character:Barry", server)

        async def award_then_read(number):
            await host.say("gm", f"/xp award amount:1 character:Kest reason:gift{number}", 1)
            by_dm = await host.say("bob", "/xp log", None, private=True)
            assert f"gift{number}" in by_dm.text, "a DM was answered from stale data"

        for number in range(rounds):
            await asyncio.gather(host.on_each(elsewhere, range(servers)), award_then_read(number))

        def fall_due(table):
            board, due = table.tx.get(BOARD, table.caller.channel), table.now - 1
            table.tx.put(BOARD, table.caller.channel, replace(board, deadline=due, due=due))

        def fired():
            posts = [m for m in host.messages.values() if "deadline has passed" in m["content"]]
            return Counter(int(message["channel_id"]) for message in posts)

        async with opened(database) as service:
            for server in range(servers):
                await service.change(Caller(server_id(server), channel_id(server), 0), fall_due)
        await until(lambda: len(fired()) == servers)
        await asyncio.sleep(0.5)
        assert fired() == {channel_id(server): 1 for server in range(servers)}

        # The first process changes a server that the second has in memory.
        await host.say("bob", "/privacy erase", None, private=True)
        await host.press("bob", "Erase", server=None, timeout=PATIENCE)
        await host.say("gm", "/xp award amount:1", 1)
        await host.say("gm", "/init next", 1)
        async with opened(database) as service:
            table = await service.read(Caller(server_id(1), 0, 0))
            assert "Kest" not in {character.name for character in table.characters.values()}
            for server in map(server_id, range(servers)):
                assert not validation.problems(await service.store.read(server), service.store)
        assert not host.faults() and not host.complaints(), (host.faults(), host.complaints())
    return {
        "servers": servers,
        "commands": host.sent,
        "DMs that saw the other process's latest write": rounds,
        "deadlines that fired exactly once": servers,
    }


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)


async def load(folder, database, servers=5000, commands=100_000, samples=20):
    """A fight on every server, then commands at random, 25 at a time."""
    chance, waits, memory = random.Random(1), [], []
    async with Host(folder, database, servers, shards=servers // 2500 + 1) as host:
        await host.up()
        began, cpu = time.perf_counter(), host.cpu_s()

        async def command(server):
            skill = system_of(server).example_skill
            who, line, private = chance.choice(
                [
                    *[("ann", "/roll dice:3d6+2", False)] * 3,
                    *[("ann", f'/check skill:"{skill}"', False)] * 2,
                    *[("gm", "/init next", False)] * 2,
                    ("gm", a_step(server, chance), True),
                    ("ann", POST, False),
                    ("gm", "/xp award amount:1", False),
                    ("ann", "/sheet", True),
                    ("ann", "/log", True),
                ]
            )
            await host.say(who, line, server, private=private)

        async def run(step, some):
            await host.on_each(step, some)
            await asyncio.sleep(0.1)
            waits.extend(reply.acknowledged_s for reply in host._replies.values())
            assert not list(past_limits(host.bodies, host.commands))
            # Checking every request against Discord's schema would take longer than the run.
            host.bodies[:] = chance.sample(host.bodies, min(len(host.bodies), 50))
            assert not [fault for fault in host.faults() if "acknowledged" not in fault]
            host.forget()

        for first in range(0, servers, 500):
            await run(host.open_fight, range(first, min(first + 500, servers)))
        opening = host.sent
        for _ in range(samples):
            await run(command, [chance.randrange(servers) for _ in range(commands // samples)])
            memory.append(round(host.memory_mb()))
        seconds, cpu = time.perf_counter() - began, host.cpu_s() - cpu
        assert not host.complaints(), host.complaints()
    waits.sort()
    return {
        "servers": servers,
        "commands to open their fights": opening,
        "commands after that": host.sent - opening,
        "commands a second": round(host.sent / seconds),
        "CPU a command, ms": round(cpu / host.sent * 1000, 2),
        "acknowledged in ms (median, 99%, worst)": [
            round(waits[int((len(waits) - 1) * share)] * 1000) for share in (0.5, 0.99, 1)
        ],
        "late acknowledgements": sum(wait > 3 for wait in waits),
        "memory through the run, MB": memory,
        "growth over its second half, MB": memory[-1] - memory[len(memory) // 2],
    }


async def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("run", choices=["kills", "shards", "load"])
    parser.add_argument("--kills", type=int, dest="times")
    parser.add_argument("--servers", type=int)
    parser.add_argument("--commands", type=int)
    parser.add_argument("--postgres", action="store_true")
    options = vars(parser.parse_args())
    name = options.pop("run")
    wants_postgres = options.pop("postgres") or name == "shards"
    if wants_postgres and not POSTGRES:
        parser.error("run this under deploy/with-postgres.sh")
    async with asyncio.timeout(3600), AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        database = str(Path(folder, "game.db"))
        if wants_postgres:
            database = await stack.enter_async_context(new_postgres())
        given = {key: value for key, value in options.items() if value}
        run = {"kills": kills, "shards": shards, "load": load}[name]
        figures = await run(folder, database, **given)
    results.table(f"`{name}` on {'PostgreSQL' if wants_postgres else 'SQLite'}", "")
    for label, figure in figures.items():
        results.row(label[0].upper() + label[1:], figure)
    grew = figures.get("growth over its second half, MB", 0) > 10
    return int(bool(grew or figures.get("late acknowledgements")))


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
