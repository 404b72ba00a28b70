"""The tour of every command, played at tables of several kinds."""

import asyncio
import sqlite3
import statistics
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle

from tests.bench.results import judged, missed, row, table
from tests.bench.rig import running
from tests.bench.tour import files
from tests.bench.tour.fights import WHOLE_ROUND
from tests.bench.tour.table import Tour
from tests.bench.tour.whole import everything, names_to_reach

SERVERS, JOURNAL = 5, 1_000_000
# Heavy by nature: they read files, the longest post or a whole server, or wait on the worker.
HEAVY = (
    *("/odds", "/forecast", "/homebrew", "/campaign", "/privacy", "heavy", WHOLE_ROUND),
    *("/character import", "/character portrait", "form posted"),
)
ORDINARY, AUTOCOMPLETE = 15, 3
ORDINARY_CASES = ("10", "veteran")
# A step may cost this much more on the large database before it counts as growing, for noise.
GROWTH = 1.5


@dataclass(frozen=True)
class Case:
    title: str
    fighters: int = 10
    map_side: int = 0
    veteran: bool = False
    long_log: bool = False


CASES = {
    "10": Case("10 fighters"),
    "2": Case("2 fighters", 2),
    "veteran": Case("A veteran", veteran=True),
    "map": Case("10 on a map of 20 by 20", map_side=20),
    "100": Case("100 fighters", 100),
    "large-map": Case("100 on a map of 52 by 52", 100, 52),
    "long-log": Case("A million entries", long_log=True),
}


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


async def play(game, case, folder, show):
    """Play the tour, and return the rig with what it timed."""
    database = folder / "tour.db"
    async with running(database, SERVERS) as rig:
        tour = Tour(rig, game, case.fighters, folder, show, case.map_side)
        await tour.seat()
        if case.veteran:
            await tour.season()
        if case.long_log:
            await asyncio.to_thread(fill_journal, database)
        await everything(tour)
        if not case.long_log:
            await files.whole_server(tour)
    for path in folder.glob(f"{database.name}*"):
        path.unlink()
    missed.extend(f"{step} failed ({game.title}, {case.title})" for step in rig.failed_steps)
    return rig


def kind_of(step):
    if step.startswith("autocomplete"):
        return "autocomplete"
    return "heavy" if step.startswith(HEAVY) else "ordinary"


async def survey(games, keys, folder, *, quick, every_step, show):
    """If `quick`, the games take turns at all the tables but the usual one."""
    table(
        *("Table", "Game", "Median command", "Dearest ordinary command", "Dearest autocomplete"),
        *("Dearest heavy command", "Dearest first uses"),
    )
    multiples, reached = {}, set()
    for key, in_turn in zip(keys, cycle(games)):
        # A long log is the store's work, which is the same in every game.
        alone = CASES[key].long_log or (quick and key != "10")
        for game in [in_turn] if alone else games:
            rig = await play(game, CASES[key], folder, show)
            costs = multiples[game.title, key] = {step: rig.median(step)[1] for step in rig.costs}
            summarise(game, key, costs, rig.first_costs)
            reached |= rig.used
    for (title, key), long in multiples.items():
        if CASES[key].long_log and (short := multiples.get((title, "10"))):
            growth = statistics.median(long[step] / short[step] for step in long.keys() & short)
            name = "The median step with a million entries, against none"
            print(f"\n{name}: {judged(name, growth, GROWTH, '{:.2f}×')}")
    if every_step:
        table("Step", *(f"{title}, {key}" for title, key in multiples))
        for step in sorted(set().union(*multiples.values())):
            row(step, *(f"{run[step]:.1f}" if step in run else "" for run in multiples.values()))
    if unreached := ", ".join(sorted(names_to_reach(rig.commands) - reached)):
        print(f"\nNot reached: {unreached}")
        # Some controls belong to one game, or to one kind of table.
        if len(keys) == len(CASES) and len(games) > 1:
            missed.append("The tour does not reach everything")


def summarise(game, key, costs, first_costs):
    def of_kind(kind):
        return {step: cost for step, cost in costs.items() if kind_of(step) == kind}

    def dearest(kind, most=None):
        step = max(of_kind(kind), key=costs.get)
        # Pictures and crowds have targets of their own.
        cell = judged(
            f"{step} ({game.title})", costs[step], most if key in ORDINARY_CASES else None
        )
        return f"{cell} {step.removeprefix(kind).strip()}"

    firsts = sorted(first_costs.items(), key=lambda item: -item[1])[:2]
    row(
        *(CASES[key].title, game.title, f"{statistics.median(of_kind('ordinary').values()):.1f}×"),
        *(dearest("ordinary", ORDINARY), dearest("autocomplete", AUTOCOMPLETE), dearest("heavy")),
        ", ".join(f"{cost * 1000:.0f} ms {step}" for step, cost in firsts),
    )
