"""The work that has a target of its own, and the process as a whole."""

import asyncio
import sqlite3
import statistics
import time
from contextlib import closing

from tests.bench.results import judged, row, table
from tests.bench.rig import BASELINE, Rig, running
from tests.bench.tour.table import Tour
from tests.wire.wire import ROUNDKEEPER

SERVERS, BUSY_SERVERS, PASSES, TURNS = 24, 200, 7, 40
MISS = "An attack that changes no token"
# In a comparison of two runs, this much is noise.
ALIKE = 1.15
ATTACK_BYTES, AWARD_BYTES = 1500, 2000


async def fight(game, fighters, folder, map_side=0):
    """The multiple of the baseline for each step, and the size of each attack's entry."""
    database = folder / f"main-{game.system}-{fighters}-{map_side}.db"
    async with running(database, SERVERS if fighters < 100 else SERVERS // 3) as rig:
        tour = Tour(rig, game, fighters, folder, map_side=map_side)
        await tour.seat()
        await tour.muster()
        for _ in range(PASSES):
            await tour.main_work()
        sizes = entry_sizes(database, "Attack")
        for _ in range(PASSES):
            # Out of turn, so that the same fighter is still up.
            await tour.type("gm", "/attack target:Barry modifier:-99", MISS, character=tour.foe)
            await tour.undo()
            if map_side:
                await tour.type("ann", "/move to:C1")
                await tour.undo()
        if not map_side:
            # Whole Rounds too, with their initiative and the board moving down.
            del rig.costs["/init next"]
            for _ in range(TURNS):
                await tour.type("gm", "/init next")
            turns = zip(*rig.costs["/init next"], strict=True)
            rig.costs["/init next"] = [tuple(map(statistics.mean, turns))]
        assert not rig.failed_steps, rig.failed_steps
        milliseconds, multiple = rig.median("/roll")
        costs = {name: rig.median(name)[1] for name in rig.costs}
        return costs | {"baseline": milliseconds / multiple, "sizes": sizes}


def entry_sizes(database, request):
    with closing(sqlite3.connect(database)) as connection:
        found = connection.execute(
            "SELECT length(lines) + length(replay) FROM journal "
            "WHERE json_extract(CAST(replay AS TEXT), '$.play.request.type') = ? ORDER BY id",
            [request],
        )
        return [size for (size,) in found]


async def award_size(game, folder):
    async with running(database := folder / f"awards-{game.system}.db", 1) as rig:
        await rig.slash("gm", f"/setup system:{game.system}")
        for who in ("ann", "bob", "cat", "dan"):
            await rig.slash(who, "/character create", name=who.title(), template=game.hero)
        for _ in range(200):
            await rig.slash("gm", "/xp award amount:3", reason="For the long road")
    return entry_sizes(database, "Award")[199]


async def main_work(games, folder):
    ten = [await fight(game, 10, folder) for game in games]
    hundred = [await fight(game, 100, folder) for game in games]
    mapped = [await fight(game, 10, folder, map_side=20) for game in games]
    awards = [await award_size(game, folder) for game in games]

    def line(name, figures, most=None, form="{:.1f}×"):
        cells = (judged(name, figure, most, form) for figure in figures)
        row(name, *cells, form.format(most) if most else "")

    def of(runs, step):
        return [run[step] for run in runs]

    def against_ten(runs, step):
        return [run[step] / usual[step] for run, usual in zip(runs, ten, strict=True)]

    fine, titles = "{:.2f}×", [game.title for game in games]
    table("CPU for", *titles, "Target")
    line("The baseline", of(ten, "baseline"), form="{:.2f} ms")
    line("A roll", of(ten, "/roll"), 1.3, fine)
    line("Autocomplete", of(ten, "autocomplete /check skill"), 1.5, fine)
    line("A check", of(ten, "/check"), 3.5)
    line("Next turn", of(ten, "/init next"), 5)
    line("Next turn at 100 fighters, against that at 10", against_ten(hundred, "/init next"), 4)
    line("A whole attack", of(ten, "/attack"), 6)
    line("A move, with its new picture", of(mapped, "/move"), 20)
    line("An attack on a map", of(mapped, "/attack"))
    line(f"{MISS}, against one with no map", against_ten(mapped, MISS), ALIKE, fine)
    whole = "{:,.0f}"
    table("Journal bytes for", *titles, "Target")
    for fighters, runs in ((10, ten), (100, hundred)):
        name, sizes = f"An attack at {fighters} fighters", of(runs, "sizes")
        line(f"{name}, the mean", map(statistics.mean, sizes), ATTACK_BYTES, whole)
        line(f"{name}, the largest", map(max, sizes), form=whole)
    line("An award to four, the 200th", awards, AWARD_BYTES, whole)


async def rate(rig, line, **values):
    """Commands a second: as served, and as the bot's CPU would allow if the driver kept up."""

    async def player(server):
        for _ in range(10):
            await rig.slash("ann", line, server=server, **values)

    began, cpu = time.perf_counter(), rig.cpu_s()
    await asyncio.gather(*map(player, range(rig.servers)))
    seconds, cpu = time.perf_counter() - began, rig.cpu_s() - cpu
    rig.forget()
    return 10 * rig.servers / seconds, 10 * rig.servers / cpu


async def process(games, folder):
    def line(name, ours, floor, form, multiple, most=None):
        cell = judged(name, multiple, most, "{:.2f}×")
        row(name, form.format(ours), form.format(floor), cell, f"{most}×" if most else "")

    table("", "Roundkeeper", "Baseline", "Multiple of its cost", "Target")
    database = folder / "busy.db"
    async with running(database, BUSY_SERVERS) as rig:
        ours, floor = rig.memory_mb(), rig.baseline.memory_mb()
        line(f"Memory, idle, on {BUSY_SERVERS} servers", ours, floor, "{:.0f} MB", ours / floor, 2)
        for game in games:
            await rig.each(rig.typing("gm", f"/setup system:{game.system}"))
            await rig.each(
                rig.typing("ann", "/character create", name=game.system, template=game.hero)
            )
            pairs = [
                (
                    *await rate(rig, "/check", skill=game.skill),
                    *await rate(rig.baseline, "/roll dice:1"),
                )
                for _ in range(3)
            ]
            ours, our_cpu, floor, floor_cpu = map(statistics.median, zip(*pairs, strict=True))
            name = f"Checks a second, {BUSY_SERVERS} servers at once, {game.title}"
            line(name, ours, floor, "{:,.0f}", floor / ours, 2)
            name = "The same, for each second of CPU"
            line(name, our_cpu, floor_cpu, "{:,.0f}", floor_cpu / our_cpu)
        ours, floor = rig.memory_mb(), rig.baseline.memory_mb()
        line("Memory after those", ours, floor, "{:.0f} MB", ours / floor)
    starts = []
    for argv in (ROUNDKEEPER, BASELINE) * 5:
        async with Rig(1) as rig:
            starts.append(await rig.start(argv, ROUNDKEEPER_DATABASE=str(database)))
    ours, floor = statistics.median(starts[::2]), statistics.median(starts[1::2])
    line("Start to connected", ours, floor, "{:.2f} s", ours / floor, 3)
