"""Long random games, with every check after every step.

`python -m tests.bench.random_games [FIRST_SEED [SEEDS [STEPS]]]` plays one game for each seed. The
seed also decides the system and whether there is a map. A game that fails leaves its transcript.
"""

import asyncio
import io
import logging
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from rules.service.worker import jobs
from tests.cogs.games import EVERY_SYSTEM
from tests.cogs.pictures.samples import run_here
from tests.cogs.random_games.checks import EVERY_CHECK
from tests.cogs.random_games.game import RandomGame
from tests.cogs.random_games.steps import everything_usable
from tests.conftest import Guard
from tests.table import PlayTable


async def play(seed, steps, used):
    """Adds what the game used to `used`, and returns all that there is to use."""
    guard, system = Guard(), EVERY_SYSTEM[seed % len(EVERY_SYSTEM)]
    logging.getLogger().handlers = [guard]
    with tempfile.TemporaryDirectory() as folder:
        async with PlayTable(Path(folder) / "table.db", guard) as table:
            game = RandomGame(table, system, seed, EVERY_CHECK, on_map=bool(seed % 2))
            try:
                await game.set_up()
                await game.play(steps)
                # Chance alone seldom gets to the end of a builder, or to a pause for Luck.
                await game.reach(everything_usable(table))
                await game.finish()
            finally:
                used.update(game.used)
            return everything_usable(table)


def main(first=0, seeds=12, steps=300):
    jobs.run = run_here
    used, usable, failed = Counter(), set(), 0
    for seed in range(first, first + seeds):
        transcript = io.StringIO()
        try:
            with redirect_stdout(transcript):
                usable = asyncio.run(play(seed, steps, used))
        except (Exception, pytest.fail.Exception) as error:
            failed += 1
            path = Path(tempfile.gettempdir()) / f"random-game-{seed}.txt"
            path.write_text(transcript.getvalue() + traceback.format_exc(), encoding="utf-8")
            print(f"Seed {seed} failed: {error!s:.500}\n  See {path}", flush=True)
    print(f"{seeds} games, {used.total():,} steps, {failed} failed.")
    if unused := sorted(usable - used.keys()):
        print(f"Never used: {', '.join(unused)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
