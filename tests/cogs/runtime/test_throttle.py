import asyncio

import pytest

from cogs.runtime.throttle import BURST_SECONDS, SHARE, Throttle
from rules.errors import Refusal


async def test_heavy_work_is_rationed_by_the_time_it_takes():
    now = [0.0]
    throttle = Throttle(lambda: now[0], lambda: now[0])

    async def work(user, seconds):
        await throttle.take_turn(user)
        now[0] += seconds

    async def command(user, seconds):
        await asyncio.create_task(work(user, seconds))

    for _ in range(100):
        await command(1, 0.01)
    await command(1, BURST_SECONDS + 10)
    with pytest.raises(Refusal, match=f"in {10 / SHARE + 1:.0f} seconds"):
        await command(1, 1)
    await command(2, 10 / SHARE)
    await command(1, 1)


async def test_a_cancelled_command_gives_up_its_turn():
    throttle = Throttle(lambda: 0)

    async def work(seconds):
        await throttle.take_turn(1)
        return await asyncio.sleep(seconds, "done")

    running, waiting, last = (asyncio.create_task(work(seconds)) for seconds in (60, 60, 0))
    await asyncio.sleep(0)
    waiting.cancel()
    running.cancel()
    assert await asyncio.wait_for(last, 10) == "done"
