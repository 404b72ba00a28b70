"""What an Imperium fighter declares for the melee phase is not spoken of as orders."""

import pytest

from tests.cogs.games import set_option

FIGHT = """/setup system:imperium
as ann
/character create name:Fang template:Wolf Scout
as gm
/init start
/init join character:Fang
/init add name:Rat figures:con 5, speed 1, weapon Pistol, Light
/init add name:Thug figures:speed 1
dice 1 1 1
/init begin
as ann
"""
KILL = "as gm\n/damage target:Rat amount:50"


@pytest.mark.parametrize("deed", ["/attack target:Rat weapon:knife", "/move to:Rat range:10"])
async def test_they_choose_again_if_the_target_drops(table, deed):
    assert "will then act as declared" in await table.play(FIGHT + deed)
    status = await table.play("/status")
    assert "Declared: " in status and "Orders for" not in status
    board = await table.play("as gm\n/init show private:True")
    assert "has declared" in board and "has orders" not in board
    out = await table.play(KILL)
    assert "**Fang** cannot act as declared, and must choose again. **Rat** is down." in out
    assert "orders" not in out.public and out.pinged == ["ann"]
    assert "[Pass] [Orders]" not in out
    assert "has " not in await table.play("/init show private:True")
    status = await table.play("as ann\n/status")
    assert "Declared: " not in status and "Paused" not in status
    assert "**Thug**" in await table.play("/attack target:Thug weapon:knife")


async def test_a_declaration_comes_back_with_an_undo(table):
    await table.play(f"{FIGHT}/attack target:Rat weapon:knife\n{KILL}\n/undo")
    assert "has declared" in await table.play("/init show private:True")


async def test_a_deadline_treats_them_as_anyone_without_orders(table):
    await set_option(table, "deadline", "24 hours")
    await table.play(f"{FIGHT}/attack target:Rat weapon:knife\n{KILL}")
    out = await table.play("wait 25h")
    assert "time ran out" in out and "their orders" not in out


async def test_real_orders_still_pause(table):
    await table.play(FIGHT + "/orders target:only Rat weapon:knife")
    assert "has orders" in await table.play("as gm\n/init show private:True")
    out = await table.play(KILL)
    assert "**Fang**'s orders have paused." in out and "[Pass] [Orders]" in out
