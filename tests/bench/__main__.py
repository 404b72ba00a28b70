"""Measure the real process beside the baseline bot, and the dice engine beside d20.

    python -m tests.bench [--quick] [--system KEY] [--replies] [--d20 PYTHON]

It needs Linux, and sends traffic only to 127.0.0.1. The exit status is 1 if a target is missed.
"""

import argparse
import asyncio
import compileall
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.bench import dice_speed
from tests.bench.rig import BASELINE, Rig, running
from tests.bench.tour import GAMES, HEAVY, WHOLE_ROUND, Tour, command_names, control_names
from tests.wire.wire import ROUNDKEEPER

MAIN_WORK = {
    "/roll": 2,
    "/check": 5,
    "/init next": 7,
    "/attack": 10,
    "autocomplete /check skill": 3,
}
ORDINARY, AUTOCOMPLETE = 15, 3
# A step may cost this much more on the large database before it counts as growing, for noise.
GROWTH = 1.5
SERVERS, TOUR_SERVERS, BUSY_SERVERS, JOURNAL = 40, 12, 200, 1_000_000
missed = []
used_controls = set()


def report(name, figure, measured, most=None, least=None):
    met = (most is None or measured <= most) and (least is None or measured >= least)
    bound = f"at most {most}×" if most else f"at least {least}×"
    print(
        f"  {name:52}{figure:>24}{measured:8.2f}×  {bound:14}{'' if met else 'MISSED'}", flush=True
    )
    if not met:
        missed.append(name)


async def main_work(game, fighters, folder):
    async with running(folder / f"main-{game.system}-{fighters}.db", SERVERS) as rig:
        tour = Tour(rig, game, fighters, folder)
        await tour.seat()
        await tour.muster()
        for _ in range(7):
            await tour.main_work()
        # Whole Rounds too, with their initiative and the board moving down.
        started = len(rig.costs["/init next"])
        for _ in range(40):
            await tour.type("gm", "/init next")
        turns = rig.costs["/init next"][started:]
        rig.costs["/init next"] = [tuple(map(statistics.mean, zip(*turns, strict=True)))]
        return {name: rig.median(name) for name in MAIN_WORK}


async def targets(game, folder):
    print(f"\n{game.system}: CPU a command, 10 fighters")
    ten = await main_work(game, 10, folder)
    for name, most in MAIN_WORK.items():
        report(name, f"{ten[name][0]:.2f} ms", ten[name][1], most)
    cost, multiple = (await main_work(game, 100, folder))["/init next"]
    report(
        "/init next, 100 fighters against 10", f"{cost:.2f} ms", multiple / ten["/init next"][1], 4
    )


async def rate(rig, line, **values):
    """Commands a second: as served, and as the bot's CPU would allow if the driver kept up."""

    async def player(server):
        for _ in range(15):
            await rig.slash("ann", line, server=server, **values)

    began, cpu = time.perf_counter(), rig.cpu_s()
    await asyncio.gather(*map(player, range(rig.servers)))
    seconds, cpu = time.perf_counter() - began, rig.cpu_s() - cpu
    rig.forget()
    return 15 * rig.servers / seconds, 15 * rig.servers / cpu


async def process(games, folder):
    print("\nThe process")
    database = folder / "busy.db"
    async with running(database, BUSY_SERVERS) as rig:
        ours, floor = rig.memory_mb(), rig.baseline.memory_mb()
        report("Memory, idle", f"{ours:.0f} MB, {floor:.0f} MB", ours / floor, 2)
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
            name = f"Checks a second, {BUSY_SERVERS} servers, {game.system}"
            report(name, f"{ours:.0f}, {floor:.0f}", ours / floor, least=0.25)
            figure = f"{our_cpu:.0f}, {floor_cpu:.0f}"
            report("The same, for each second of CPU", figure, our_cpu / floor_cpu, least=0.25)
        print(f"  Memory after that: {rig.memory_mb():.0f} MB")
    starts = []
    for argv in (ROUNDKEEPER, BASELINE) * 5:
        async with Rig(1) as rig:
            starts.append(await rig.start(argv, ROUNDKEEPER_DATABASE=str(database)))
    ours, floor = statistics.median(starts[::2]), statistics.median(starts[1::2])
    report("Start to connected", f"{ours:.2f} s, {floor:.2f} s", ours / floor, 3)


def fill_journal(database):
    """Give the very channels under test a long past, from copies of their own entries."""
    with closing(sqlite3.connect(database)) as connection, connection:
        (held,) = connection.execute("SELECT count(*) FROM journal").fetchone()
        connection.execute(
            "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?) "
            "INSERT INTO journal (server, id, channel, actor, at, audience, state, lines) "
            "SELECT server, id - n * 1000000, channel, actor, at, audience, state, lines "
            "FROM journal, copies",
            [JOURNAL // held + 1],
        )


async def whole_tour(game, case, folder, show):
    fighters, veteran, large = CASES[case]
    database = folder / f"tour-{game.system}-{case}.db"
    async with running(database, TOUR_SERVERS) as rig:
        tour = Tour(rig, game, fighters, folder, show)
        await tour.seat()
        if veteran:
            await tour.season()
        if large:
            await asyncio.to_thread(fill_journal, database)
        await tour.everything()
        if not large:
            await tour.whole_server()
            if unused := set(command_names(rig.commands)) - rig.used:
                print(f"  Not used in {case}: {', '.join(sorted(unused))}")
            used_controls.update(rig.used)
        costs = {name: rig.median(name) for name in rig.costs}
    for path in folder.glob(f"{database.name}*"):
        path.unlink()
    return costs


# Fighters, whether the character is a veteran, and whether the journal is large.
CASES = {
    "10": (10, False, False),
    "2": (2, False, False),
    "100": (100, False, False),
    "veteran": (10, True, False),
    "large": (10, False, True),
}


async def survey(game, folder, show):
    print(f"\n{game.system}: every command, as multiples of the baseline")
    cases = {case: await whole_tour(game, case, folder, show) for case in CASES}
    print(f"  {'':52}{'ms at 10':>9}" + "".join(f"{case:>9}" for case in cases))
    for name, (cost, _) in sorted(cases["10"].items()):
        cells = [f"{c[name][1]:9.1f}" if name in c else " " * 9 for c in cases.values()]
        print(f"  {name:52}{cost:9.2f}{''.join(cells)}")
    for kind, most in (("command or control", ORDINARY), ("autocomplete", AUTOCOMPLETE)):
        for case in ("10", "veteran"):
            found = {
                name: cost
                for name, cost in cases[case].items()
                if name.startswith("autocomplete") == (most == AUTOCOMPLETE)
                and not name.startswith((*HEAVY, WHOLE_ROUND))
            }
            worst = max(found, key=lambda name: found[name][1])
            cost, multiple = found[worst]
            report(f"Dearest {kind}, {case}: {worst}"[:51], f"{cost:.2f} ms", multiple, most)
    shared = [name for name in cases["large"] if name in cases["10"]]
    growth = {name: cases["large"][name][1] / cases["10"][name][1] for name in shared}
    report("A million entries against none: median", "", statistics.median(growth.values()), GROWTH)
    worst = max(growth, key=growth.get)
    print(f"  The most that one step grew: {worst}, {growth[worst]:.1f}×")


async def measure(arguments, folder):
    games = [game for game in GAMES if arguments.system in (None, game.system)]
    for game in games:
        await targets(game, folder)
    await process(games, folder)
    show = (lambda name, text: print(f"    {name}: {text!r:.170}")) if arguments.replies else None
    for game in [] if arguments.quick else games:
        await survey(game, folder, show)
    if used_controls and (unused := set(control_names()) - used_controls):
        print(f"\nControls that no tour reached: {', '.join(sorted(unused))}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the tour of every command")
    parser.add_argument("--system", choices=[game.system for game in GAMES])
    parser.add_argument("--replies", action="store_true", help="print a reply to each timed step")
    parser.add_argument("--d20", help="a Python that has d20; by default one is made")
    arguments = parser.parse_args()
    # As pip has done for the baseline's code.
    for package in ("bot", "cogs", "rules"):
        compileall.compile_dir(dice_speed.ROOT / package, quiet=1)
    # Beside the checkout, since a temporary folder may be in memory, where syncing is free.
    with tempfile.TemporaryDirectory(prefix="bench-", dir=dice_speed.ROOT) as folder:
        asyncio.run(measure(arguments, Path(folder)))
    print("\nDice in process, as times faster than d20")
    for row in dice_speed.measure(arguments.d20):
        figure = f"{row.ours:.1f} µs, {row.d20:.1f} µs"
        report(f"{row.roll}, {row.kind}", figure, row.ratio, least=dice_speed.TARGETS[row.kind])
    print(f"\nMissed: {'; '.join(missed)}" if missed else "\nEvery target is met.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
