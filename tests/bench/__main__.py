"""Measure the real process beside the baseline bot, and the dice engine beside d20.

It needs Linux, and sends traffic only to 127.0.0.1. It prints Markdown tables, with any figure
that misses its target in bold. The exit status is then 1.
"""

import argparse
import asyncio
import compileall
import sys
import tempfile
from pathlib import Path

from tests.bench import dice_speed, results, survey, targets
from tests.bench.tour.table import GAMES

PARTS = ("main", "process", "tour", "dice")


def print_reply(step, text):
    print(f"    {step}: {text!r:.170}")


async def measure(arguments, folder):
    games = [game for game in GAMES if arguments.system in (None, game.system)]
    if "main" in arguments.parts:
        await targets.main_work(games, folder)
    if "process" in arguments.parts:
        await targets.process(games, folder)
    if "tour" in arguments.parts:
        keys, show = arguments.case or survey.CASES, print_reply if arguments.replies else None
        await survey.survey(
            games, keys, folder, quick=arguments.quick, every_step=arguments.steps, show=show
        )


def dice(python):
    results.table("Roll", "Kind", "Roundkeeper", "`d20`", "Times as fast", "Target")
    for one in dice_speed.measure(python):
        least, times = dice_speed.TARGETS[one.kind], (f"{one.ours:.1f} µs", f"{one.d20:.1f} µs")
        results.row(f"`{one.roll}`", one.kind, *times, f"{one.ratio:.1f}", least)
        if one.ratio < least:
            results.missed.append(f"{one.roll}, {one.kind}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--system", choices=[game.system for game in GAMES])
    parser.add_argument("--case", choices=survey.CASES, action="append", help="a table to tour")
    parser.add_argument("--quick", action="store_true", help="tour most tables in only one game")
    parser.add_argument("--steps", action="store_true", help="print the cost of each tour step")
    parser.add_argument("--replies", action="store_true", help="print a reply to each tour step")
    parser.add_argument("--d20", help="a Python that has d20; by default one is made")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    # As pip has done for the baseline's code.
    for package in ("bot", "cogs", "rules"):
        compileall.compile_dir(dice_speed.ROOT / package, quiet=1)
    # Beside the checkout, since a temporary folder may be in memory, where syncing is free.
    with tempfile.TemporaryDirectory(prefix="bench-", dir=dice_speed.ROOT) as folder:
        asyncio.run(measure(arguments, Path(folder)))
    if "dice" in arguments.parts:
        dice(arguments.d20)
    sys.exit(results.finish())


if __name__ == "__main__":
    main()
