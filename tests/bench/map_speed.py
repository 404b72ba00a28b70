"""What the map's picture costs the real process: python -m tests.bench.map_speed

Each server has ground of its own, so that none is drawn from another's kept picture.
"""

import asyncio
import tempfile
from pathlib import Path
from random import Random

from tests.bench import dice_speed
from tests.bench.rig import running
from tests.bench.tour import GAMES, Tour

SERVERS, PASSES = 20, 7


def scattered(random, count):
    """Squares of a 20 by 20 map, off its edges."""
    squares = (f"{random.choice('EFGHIJKLMNOP')}{random.randint(3, 18)}" for _ in range(count))
    return ", ".join(squares)


async def measure(folder):
    async with running(folder / "map.db", SERVERS) as rig:
        tour, random = Tour(rig, GAMES[0], 10, folder), Random(1)
        await tour.seat()
        await tour.muster()

        async def repeat(label, who, line, **values):
            for _ in range(PASSES):
                await tour.type(who, line, label, **values)
                await tour.untimed("gm", "/undo")
            cost, multiple = rig.median(label)
            print(f"{label:44}{cost:6.2f} ms{multiple:6.1f}×")

        blessing = "/effect target:Barry name:Blessed"
        await repeat("A change to the board, with no map", "gm", blessing)
        await repeat("An attack, with no map", "ann", "/attack", target=tour.foe)
        await tour.untimed("gm", "/map new size:20x20")
        for what, count in (("wall", 60), ("rough", 30), ("cover", 10)):
            line = f"/map draw what:{what}"
            await rig.each(
                lambda s, a=line, n=count: rig.slash("gm", a, server=s, at=scattered(random, n))
            )
        for who, at in (("Barry", "A1"), ("Foe 1", "A2"), ("Foe 2", "T20")):
            await tour.untimed("gm", f'/map place "who:{who}" at:{at}')
        await repeat("A change to the board, but to no token", "gm", blessing)
        await repeat("An attack, with its new picture", "ann", "/attack", target=tour.foe)
        await repeat("A move, with its new picture", "ann", "/move to:C1")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="bench-", dir=dice_speed.ROOT) as made:
        asyncio.run(measure(Path(made)))
