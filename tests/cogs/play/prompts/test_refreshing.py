"""The prompt is posted again when a change in the middle of a turn makes it wrong."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up
from tests.cogs.play.scenes import ash_faces_an_orc

WON = "Only one side is left standing"


async def otto_fells_the_thug(table):
    return await table.play("""
        /setup system:gurps
        as ann
        /character create name:Raz template:Guard
        as bob
        /character create name:Otto template:Brute
        as gm
        /init start
        /init join character:party
        /init add name:Thug figures:speed 1, dodge 3
        /init begin
        as bob
        dice 3 3 3 6 6 5 6 6 6 6
        /attack target:Thug
    """)


async def test_a_correction_that_brings_back_the_last_foe_prompts_again(table):
    assert WON in await otto_fells_the_thug(table)
    out = await table.play("as gm\n/correct modifier:-5")
    assert "**Raz** is up" in out.public and WON not in out and "ann" in out.pinged
    assert "earlier turn" not in await table.play("as ann\npress Attack")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_prompt_follows_the_last_foes_fall_and_a_new_ones_coming(table, system):
    await ash_faces_an_orc(table, system)
    out = await table.play("/damage amount:500 target:Orc")
    assert WON in out.public and "ann" not in out.pinged
    out = await table.play("/init add name:Troll")
    assert "is up" in out.public and WON not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_new_name_is_prompted_without_a_ping(table, system):
    await ash_faces_an_orc(table, system)
    out = await table.play("as ann\n/character rename name:Elm")
    assert "**Elm** is up" in out.public and not out.pinged


async def test_a_change_that_leaves_the_prompt_right_does_not_repeat_it(table):
    await line_up(table, "Ash", "Bram", "Orc")
    assert "is up" not in await table.play("/damage amount:1 target:Orc")
    assert not (await table.play("/init add name:Lurker hidden:True figures:speed 1")).public
