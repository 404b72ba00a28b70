"""The count of those who are down, when a fight ends."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, muster
from tests.cogs.play.on_a_map import TEMPLATES


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_it_says_that_it_counts_only_the_partys_npcs(table, system):
    await muster(table, system)
    await table.play(f"/init add template:{TEMPLATES[system]} name:Martha side:Players")
    out = await table.play("/init end")
    assert "Players: 0 of 1 NPC down" in out and "NPCs: 0 of 2 down" in out
