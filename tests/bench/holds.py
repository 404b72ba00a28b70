"""The real bot, with a heartbeat that writes down each time that its event loop was held up.

Each line of the file named by HOLDS_FILE is a gap between beats: wall seconds, then CPU seconds.
"""

import asyncio
import os
import time

from bot import cli
from bot.client import Roundkeeper

BEAT, LEAST_NOTED = 0.001, 0.003


def beat(log, wall, cpu):
    now, used = time.perf_counter(), time.process_time()
    if now - wall > LEAST_NOTED:
        # All threads count, since any of them can hold Python's lock. Waiting for a core does not.
        print(now - wall, min(used - cpu, now - wall), file=log, flush=True)
    asyncio.get_running_loop().call_later(BEAT, beat, log, now, used)


def main():
    with open(os.environ["HOLDS_FILE"], "a") as log:

        async def on_connect(_):
            beat(log, time.perf_counter(), time.process_time())

        Roundkeeper.on_connect = on_connect
        cli.main()


if __name__ == "__main__":
    main()
