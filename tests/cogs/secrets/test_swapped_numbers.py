"""Only the GM learns that hidden NPCs swapped numbers."""

import pytest

from tests.cogs.games import make_party
from tests.cogs.play.scenes import LURKERS_ATTACKS, charge, every_system

ASKING = pytest.mark.parametrize("system", ["paraspace", "gurps"])


async def meet_a_goblin(table, system, count):
    await make_party(table, system, {"ann": "Ash"})
    await table.play(
        f"""as gm
        /map new size:8x3
        /map draw what:fog at:D1:H3
        /init add name:Goblin count:{count} at:H1
        /map place who:Goblin{" 2" * (count > 1)} at:D1
        /init join character:Ash at:A1
        /init begin surprised:NPCs
        as ann"""
    )
    return await table.play("/move to:C1")


@every_system
async def test_only_the_gm_reads_that_hidden_npcs_swapped_numbers(table, system):
    out = await meet_a_goblin(table, system, 2)
    assert "Goblin 1" in out and "swapped" not in out
    assert "swapped" not in await table.play("press Details")
    assert "swapped numbers" in await table.play("as gm\npress Details")


@every_system
@pytest.mark.parametrize("count", [1, 2])
async def test_no_button_shows_whether_numbers_were_swapped(table, system, count):
    assert "Details" in (await meet_a_goblin(table, system, count)).buttons


@ASKING
@LURKERS_ATTACKS
async def test_the_gm_reads_of_the_swap_after_a_defence_is_chosen(table, system, attack):
    await charge(table, system, attack)
    await table.play("as ann\npress No defence")
    assert "Lurker 2" not in await table.play("press Details\n/log")
    assert "swapped numbers" in await table.play("as gm\npress Details")
    assert "**Lurker 1**, until now **Lurker 2**, appears at B1" in await table.play("/log")


@pytest.mark.parametrize("start", ["/init start", "/map new"])
async def test_revealing_a_group_announces_only_those_who_were_hidden(table, start):
    await table.play(f"{start}\n/init add template:Orc count:2\n/init add template:Orc hidden:True")
    out = await table.play("/init set name:All Orc hidden:False")
    assert "**Orc 3** appears" in out.public and out.public.count("appears") == 1
