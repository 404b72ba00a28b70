"""The exported story tells a death once, and leaves out shopping and the running of the map."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party


async def story(table):
    return next(iter((await table.play("as ann\n/log export:True")).files.values())).decode()


async def test_a_death_by_bleeding_is_told_once(table):
    await table.play("""
        as ann
        /character create name:Ash template:Warrior
        as bob
        /character create name:Zed template:Sorcerer
        as gm
        /init start
        /init join character:Ash
        /init add template:Goblin count:5
        /init begin
        /orders character:NPCs actions:pass
        /orders character:Ash
        /init end
        /damage target:Zed amount:95
        dice 1 10
        /rest hours:8
        press Rest anyway
    """)
    told, status = await story(table), await table.play("as bob\n/status")
    for name in ("Goblin 2", "Zed"):
        assert f"**{name}** bleeds to death" in told and f"**{name}** is dead" not in told
    assert "**Goblin 2** bleeds to death" in status and "**Goblin 2** is dead" not in status
    # What befell their own character is summed up apart.
    assert "**Zed** is dead" in status


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_shopping_and_map_making_are_no_part_of_it(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("""
        /gear add item:50 money character:party
        /gear add item:Idol how:custom character:Ash
        /gear buy item:2 Zither price:2 character:party
        /gear sell item:Zither price:1 character:Ash
        as ann
        /gear buy item:Zither price:1
        as gm
        /init start
        /map new size:20x8 fog:true
        /init join character:Ash at:A1
        /init add name:Lurker at:T8
        /map place who:Ash at:A3
        /map place who:Lurker at:B3
        /map remove
    """)
    told = await story(table)
    assert "Zither" not in told and "map" not in told
    assert "gains Idol" in told and "**Ash** joins" in told and "**Lurker** appears" in told
    assert "Zither" in await table.play("/log search:buys")


async def test_a_map_that_opens_a_fight_is_left_out_too(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    assert "The map is 20 by 8" in await table.play("/map new size:20x8")
    assert "The map is 20 by 8" in await table.play("/undo")
    await table.play("/redo\n/init join character:Ash")
    told = await story(table)
    assert "### Fight 1" in told and "map" not in told
