"""Try each stated limit on the real process, and time the longest hold of its event loop.

    python -m tests.bench.limits [GROUP...]

It exits 1 if something within a limit is refused, something past one is not, or the loop is held
for more than 50 ms of CPU time.
"""

import asyncio
import gzip
import itertools
import json
import os
import resource
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from rules.systems import SYSTEMS
from tests.bench.results import row, table
from tests.bench.rig import Rig
from tests.cogs.pictures.samples import RED, plain
from tests.largest import SHEET, accents, largest_pack, largest_sheet, long_key
from tests.wire.payloads import server_id

MEMORY, CPU_SECONDS, LONGEST_HOLD = 4 << 30, 300, 0.05
ACCEPTED = "= **"
SUBCOMMAND, GROUP, TEXT = 1, 2, 3


class Bench(Rig):
    def __init__(self, folder):
        super().__init__(1)
        self.folder, self.failed, self.cases = folder, False, []
        self.database, self.holds = folder / "limits.db", folder / "holds"

    async def boot(self):
        await self.start(
            [sys.executable, "-m", "tests.bench.holds", "run"],
            ROUNDKEEPER_DATABASE=str(self.database),
            ROUNDKEEPER_BACKUPS_KEPT="0",
            HOLDS_FILE=str(self.holds),
        )

    async def do(self, line, who="gm", **values):
        if line.startswith("/"):
            return await self.slash(who, line, timeout=120, **values)
        return await self.press(who, line, timeout=120, **values)

    async def measure(self, name, work, expected=""):
        await self.quiet()
        self.holds.write_text("")
        reply = await work
        await self.quiet()
        gaps = [tuple(map(float, line.split())) for line in self.holds.read_text().splitlines()]
        wall, cpu = (max(column) for column in zip((0, 0), *gaps, strict=True))
        wrong = expected not in reply.text or "Something went wrong" in reply.text
        verdict = f"FAILED: {reply.text[:300]}" if wrong else "HELD" * (cpu > LONGEST_HOLD)
        self.failed |= bool(verdict)
        self.cases.append((cpu, wall, name))
        figures = f"{reply.answered_s:.2f}", f"{cpu * 1000:.0f}", f"{wall * 1000:.0f}"
        row(name, *figures, f"{self.memory_mb():.0f}", verdict.replace("\n", " "))
        return reply

    async def quiet(self):
        """The heartbeat never stops, so wait only until little else is going on."""
        while True:
            before = self.cpu_s()
            await asyncio.sleep(0.05)
            if self.cpu_s() - before < 0.008:
                return

    async def case(self, name, line, expected="", **values):
        return await self.measure(name or line, self.do(line, **values), expected)

    async def upload(self, name, content, expected, line="/character import", suffix="yaml"):
        file = self.folder / f"upload.{suffix}"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return await self.case(name, line, expected, file=file)

    async def reimport(self, name):
        file = self.folder / "game.campaign"
        command = ("-m", "bot", "campaign", "export", str(server_id(0)), str(file))
        environment = os.environ | {"ROUNDKEEPER_DATABASE": str(self.database)}
        export = await asyncio.create_subprocess_exec(
            sys.executable, *command, env=environment, stdout=asyncio.subprocess.DEVNULL
        )
        await export.wait()
        await self.case(f"/campaign import of {name}", "/campaign import", "replaces", file=file)
        await self.case(f"Confirming that import of {name}", "Replace", "Imported")

    async def multiply(self, statement, copies):
        """Copy stored rows while the bot is stopped, so that it comes to them cold."""
        await self.kill()
        with closing(sqlite3.connect(self.database)) as connection, connection:
            counted = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < ?)"
            connection.execute(f"{counted} {statement}", [copies])
        await self.boot()
        await self.do("/help")


def _leaves(options, path=""):
    for option in options:
        inner = option.get("options", [])
        if any(one["type"] in (SUBCOMMAND, GROUP) for one in inner):
            yield from _leaves(inner, f"{path} {option['name']}")
        else:
            yield f"/{path} {option['name']}".replace("/ ", "/"), inner


async def longest_options(bench, text):
    """Every command that takes only text, and every autocomplete, with all options full."""
    for line, options in _leaves(bench.commands):
        typed = [o for o in options if o["type"] == TEXT and not o.get("choices")]
        values = {o["name"]: text(o["max_length"]) for o in typed}
        for option in typed:
            if option.get("autocomplete"):
                reply = await bench.slash("gm", line, focus=option["name"], timeout=120, **values)
        required = {o["name"] for o in options if o.get("required")}
        if values and required <= values.keys():
            reply = await bench.slash("gm", line, timeout=120, **values)
    return reply


async def typed(bench):
    await bench.case("First use of a game", "/character create template:Scout name:Ash", "created")
    for name, dice, expected in [
        ("300 characters", "d6 " + "x" * 297, ACCEPTED),
        ("301 characters", "d6 " + "x" * 298, "300"),
        ("1,000 dice", "1000d100", ACCEPTED),
        ("1,001 dice", "1001d100", "1,000"),
        ("20 repeats", "20#50d100", ACCEPTED),
        ("21 repeats", "21#d6", "20"),
        ("20 brackets", "(" * 20 + "d6" + ")" * 20, ACCEPTED),
        ("21 brackets", "(" * 21 + "d6" + ")" * 21, "20"),
    ]:
        await bench.case(name, "/roll", expected, dice=dice)
    create = "/character create template:Scout name:"
    await bench.case("A name of 60", create + "n" * 60, "created")
    await bench.case("A name of 61", create + "n" * 61, "at most 60")
    for number in range(47):
        await bench.do(f"{create}C{number}")
    await bench.case("50 characters", create + "Last", "created")
    await bench.case("51 characters", create + "Extra", "at most 50")
    await bench.case("Odds of 100d100", "/odds dice:100d100", "Mean")
    await bench.case("Odds past 10 seconds", "/odds dice:300d6!k150", "10 seconds")


async def games(bench):
    for room, system in enumerate(SYSTEMS.values()):
        game = system.key
        await bench.do(f"/setup system:{game}")
        offered = await bench.choices("gm", "/character create", "template")
        await bench.do("/character create", name=f"Ash {room}", template=offered[0])
        await bench.case(f"{game}: the first /lookup", "/lookup name:zzzzzz")
        await bench.case(f"{game}: /xp options", "/xp options")
        await bench.do(f"/damage target:'Ash {room}' amount:5")
        await bench.case(f"{game}: ten years' rest", "/rest hours:87600")
        await bench.do("/xp award amount:10000000")
        advance = (await bench.choices("gm", "/xp attempt", "advance"))[0]
        await bench.case(f"{game}: an advance to 1,000", "/xp attempt to:1000", advance=advance)
        for name, text in [("accents", accents), ("commas", lambda n: "1," * (n // 2))]:
            await bench.measure(f"{game}: options full of {name}", longest_options(bench, text))
        add = f"/init add template:'{system.plain_npc}' name:Foe"
        for line in ("/init start", f"{add} count:9 side:Players", f"{add} count:9", "/init begin"):
            await bench.do(line)
        await bench.case(f"{game}: a Round of 18, on the loop", "/orders target:any", "Foe")
        await bench.do("/init end")
        await bench.do("/init start")
        await bench.do(f"{add} count:50 side:Players")
        await bench.case(f"{game}: 100 combatants", f"{add} count:50", "Foe 100")
        await bench.case(f"{game}: 101 combatants", add, "at most 100")
        await bench.case(f"{game}: their initiative", "/init begin", "Round")
        await bench.case(f"{game}: their Round of orders", "/orders target:any", "Foe")
        await bench.case(f"{game}: damage to all", "/damage target:Foes amount:1000", "Foe")
        await bench.case(f"{game}: /undo of that", "/undo")
        await bench.case(f"{game}: the end of that fight", "/init end")
        await bench.do("/character delete", character=f"Ash {room}")
        await bench.do("Delete")


async def files(bench):
    sheet = SHEET.format("File")
    await bench.do("/help")
    for name, content, expected in [
        ("A file of 5 MB", sheet + "# " + "x" * 4_999_000, "created"),
        ("A file past 5 MB", sheet + "# " + "x" * 5_000_000, "5 MB"),
        ("5 MB of list entries", sheet + "skills: [" + "a," * 2_499_000 + "]", "at most"),
        ("2,000 keys", sheet + "".join(f"k{n}: 1\n" for n in range(1996)), "not a known"),
        ("2,001 keys", sheet + "".join(f"k{n}: 1\n" for n in range(1997)), "2,000"),
        ("A key of 80,000 accents", long_key(accents(80_000)), "over"),
        *(("A key of 4.8 MB", long_key(c * 4_800_000), "over") for c in "abcd"),
        ("600 texts of 4,000 accents", sheet + "armour:\n" + f"- {accents(4000)}\n" * 600, "most"),
        ("YAML past 50 levels", sheet + "skills: " + "[" * 2_000_000, "50 levels"),
        ("A YAML alias", sheet + "a: &a [x, x]\nb: [*a, *a]\n", "alias"),
    ]:
        await bench.upload(name, content, expected)
    for name, content, expected in [
        ("JSON past 50 levels", "[" * 200_000, "50 levels"),
        ("5 MB of JSON lists", "[" + "[]," * 1_600_000 + "0]", "250,000"),
        ("249,000 JSON keys", json.dumps({f"k{n}": 0.5 for n in range(249_000)}), "not a char"),
        ("5 MB of long JSON numbers", "[" + ("9" * 4000 + ",") * 1200 + "0]", "not a char"),
    ]:
        await bench.upload(name, content, expected, suffix="gcs")
    bomb = gzip.compress(b" " * 1_000_000) * 300
    await bench.upload("A campaign past 200 MB", bomb, "campaign", "/campaign import")
    head = {"format": "roundkeeper campaign", "version": 1, "server": 1, "name": "", "revision": 9}
    for name, body in [
        ("A campaign with a name of 900 kB", {"system": accents(70_000)}),
        ("A campaign with a record of 9 MB", {"gms": dict.fromkeys(range(700_000), "")}),
    ]:
        record = {"type": "document", "kind": "settings", "key": 0, "body": body}
        packed = gzip.compress(f"{json.dumps(head)}\n{json.dumps(record)}\n".encode())
        await bench.upload(name, packed, "campaign", "/campaign import")


async def sheets(bench):
    await bench.do("/setup system:gurps")
    await bench.upload("The largest GURPS sheet", largest_sheet(), "created")
    for line in ("/sheet", "/xp options", "/gear list", "/character export", "/check skill:DX"):
        await bench.case(f"Its {line}", line)
    for line, option in [("/xp attempt", "advance"), ("/attack", "weapon"), ("/check", "skill")]:
        await bench.case(f"Its suggestions for {option}", line, focus=option, **{option: ""})
    await bench.do("/homebrew save character:Vast name:Copy")
    await bench.do("/init start")
    await bench.do("/init join")
    await bench.case("99 copies of it", "/init add template:Copy count:99", "Copy 99")
    await bench.case("Their initiative", "/init begin", "Round")
    await bench.case("Orders for them", "/orders character:Copys weapon:'Blade 1'")
    await bench.case("Their /status", "/status")
    await bench.case("Their board", "/init show")
    await bench.case("Their full view", "Full view")
    await bench.case("Suggested targets among them", "/attack", focus="target", target="")
    await bench.case("/undo of their orders", "/undo")
    await bench.case("Their /campaign export", "/campaign export")
    await bench.reimport("them")


async def crowds(bench):
    await bench.do("/setup system:gurps")
    await bench.upload("A small sheet", SHEET.format("Ash"), "created")
    await bench.multiply(
        "INSERT INTO documents (server, kind, key, body, owner) "
        "SELECT server, kind, n, CAST(json_set(CAST(body AS TEXT), '$.id', n, '$.name', 'C' || n, "
        "'$.owner', 10 + n / 50) AS BLOB), 10 + n / 50 FROM documents, c WHERE kind = 'character'",
        4000,
    )
    await bench.case("The first command among 4,000 characters", "/check skill:DX")
    targets = ",".join(itertools.islice((f"C{n % 9 + 1}" for n in itertools.count()), 333))
    await bench.case("333 targets among them", "/heal", "C9", target=targets)
    await bench.case("Suggestions for 333 targets", "/heal", focus="target", target=targets)
    await bench.case("A misspelt name among them", "/sheet character:Zzz", "no character")
    await bench.case("/character list of them", "/character list")
    await bench.upload("A pack of 1,000 entries", largest_pack(), "1000 new", "/homebrew upload")
    await bench.case("Its Apply", "Apply", "Relics")
    await bench.case("Its download", "/homebrew download name:Relics", "Edit it")
    await bench.case("Its /homebrew list", "/homebrew list", "Relics")
    await bench.case("Its /undo", "/undo", "Relics")
    await bench.reimport("4,000 characters")


async def logs(bench):
    await bench.do("/character create template:Scout name:Ash", "ann")
    for room in range(200):
        await bench.do("/init start", room=room)
        await bench.do("/init add template:Orc count:5", room=room)
    await bench.case("/undo with 200 fights", "/undo", "Orc", room=199)
    await bench.case("/status with 200 fights", "/status")
    await bench.do("/check skill:Stealth", "ann")
    await bench.multiply(
        "INSERT INTO journal (server, id, channel, actor, at, audience, state, lines) "
        "SELECT server, n, channel, actor, at, audience, 'noted', lines FROM c, "
        "(SELECT * FROM journal ORDER BY id DESC LIMIT 1)",
        99_000,
    )
    await bench.case("/campaign export of 99,000 entries", "/campaign export", "brings them back")
    await bench.reimport("them")
    await bench.case("/privacy export of them", "/privacy export", who="ann")
    await bench.do("/privacy erase", "ann")
    await bench.case("/privacy erase of them", "Erase", "erased", who="ann")


async def maps(bench):
    (picture := bench.folder / "ground.jpg").write_bytes(plain(RED, (8000, 5000), "JPEG"))
    for system in SYSTEMS.values():
        game, add = system.key, f"/init add template:'{system.plain_npc}' name:Foe"
        await bench.do(f"/setup system:{game}")
        for side, count in ((24, 4), (20, 6), (24, 9), (52, 48)):
            size = f"{game}: {2 * count} on a map of {side} by {side}"
            await bench.case(size, f"/map new size:{side}x{side}", "squares", picture=picture)
            # Walls that make each path wind.
            walls = ", ".join(
                f"{c}{1 + n % 2}:{c}{side - 1 + n % 2}" for n, c in enumerate("FILOR")
            )
            await bench.case(f"{size}: walls", "/map draw what:wall", "wall", at=walls)
            await bench.do(f"{add} count:{count} side:Players")
            await bench.case(f"{size}: placing them", f"{add} count:{count}", "Foe")
            await bench.do("/init begin")
            await bench.case(f"{size}: /map show", "/map show", "map")
            await bench.case(f"{size}: where to move", "/move", focus="to", to="")
            await bench.case(f"{size}: a Round of orders", "/orders target:nearest", "Foe")
            await bench.case(f"{size}: /encounter save", f"/encounter save name:E{count}", "Saved")
            await bench.do("/init end")


async def prose(bench):
    await bench.do("/character create template:Scout name:Ash", "ann")
    for name, text, expected in [
        ("A post of 4,000 marks", "*_|[" * 1000, "Ash"),
        ("A post of 4,000 accents", accents(4000), "Ash"),
        ("A post with 10 rolls", "[[100d6]] " * 10, "Ash"),
        ("A post with 11 rolls", "[[d6]] " * 11, "10"),
    ]:
        await bench.case(name, "/say", expected, who="ann", text=text)
    rows = "".join(f"[[2d4]] wolves of pack {number}\n" for number in range(1000))
    await bench.upload("A table of 1,000 rows", rows, "Saved", "/homebrew table name:Road", "txt")
    await bench.case("A roll on it", "/table name:Road", "Road")
    for line in ("/init start", "/init add template:Orc count:5 side:Players"):
        await bench.do(line)
    await bench.do("/init join", "ann")
    for line in ("/init add template:Orc count:6", "/init begin", "/orders target:weakest"):
        await bench.do(line)
    await bench.do("/orders", "ann")
    await bench.multiply(
        "INSERT INTO journal (server, id, channel, actor, at, audience, state, lines) "
        "SELECT server, (SELECT max(id) FROM journal) + n, channel, 0, at, 0, 'noted', lines "
        "FROM c, (SELECT * FROM journal ORDER BY length(lines) DESC LIMIT 1)",
        2000,
    )
    await bench.case("/status after 2,000 Rounds", "/status", "Since")
    await bench.case("/log of them", "/log", "Log")
    await bench.case("A search of them", "/log search:nowhere", "Nothing")
    await bench.case("Their story", "/log export:true", "story")


GROUPS = {g.__name__: g for g in (typed, games, files, sheets, crowds, logs, maps, prose)}


async def run(names):
    failed, longest = False, {}
    table("Case", "Seconds to answer", "CPU hold, ms", "Wall hold, ms", "MB", "")
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            async with Bench(Path(scratch)) as bench:
                await bench.boot()
                await GROUPS[name](bench)
                failed |= bench.failed
                longest[name] = len(bench.cases), *max(bench.cases)
    table("Group", "Cases", "The longest hold", "CPU, ms", "Wall, ms")
    for name, (count, cpu, wall, case) in longest.items():
        row(f"`{name}`", count, case, f"{cpu * 1000:.0f}", f"{wall * 1000:.0f}")
    return failed


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    sys.exit(asyncio.run(run(sys.argv[1:] or GROUPS)))
