"""Orders waste no shots, and a rest kills nobody's character unasked."""

import pytest

from tests.cogs.games import character, documents, make_party

ARCHER = """as bob
/character create name:Wren template:Scout
/gear buy item:short bow
/gear buy item:20 arrows
/gear equip item:short bow
as gm
/init start
/init join character:party
/init add template:Goblin at:{}
dice 10 1 1
/init begin
/orders actions:pass
as bob"""
BLEEDING = """as dan
/character create name:Zev template:Sorcerer
as gm
dice 1 1 1
/damage target:Zev amount:68"""


async def test_orders_close_in_until_a_shot_could_hit(table):
    await table.play(ARCHER.format("30 m"))
    out = await table.play("/orders")
    assert "could beat" not in out and "paused" not in out and "**Wren** moves" in out


async def test_orders_fight_hand_to_hand_when_no_shot_could_hit_there(table):
    await table.play(ARCHER.format("melee"))
    out = await table.play("/orders")
    assert "could beat" not in out and "paused" not in out and "**Round 2**" in out


async def test_orders_for_a_named_weapon_that_cannot_hit_are_refused(table):
    await table.play(ARCHER.format("10 m"))
    before = (await character(table, "Wren")).belongings
    out = await table.play("/orders weapon:short bow modifier:-20")
    assert "No roll could hit Goblin" in out and not out.public
    assert (await character(table, "Wren")).belongings.items == before.items
    assert "could beat" in await table.play("/attack target:Goblin modifier:-20")


async def test_a_rest_asks_the_gm_before_a_character_can_bleed_to_death(table):
    await table.play(BLEEDING)
    before = await documents(table)
    out = await table.play("/rest hours:8")
    assert "**Zev** is bleeding" in out and not out.public
    await table.play("press Cancel")
    assert await documents(table) == before

    await table.play("/rest hours:8")
    assert "Rest anyway" not in await table.play("as dan\n/status")
    out = await table.play("as gm\ndice 1 8 1 8 1 8 1 8\npress Rest anyway")
    assert "losing 32" in out and "bleeds to death" in out and "Day 1, 16:00" in out
    # 12 of 96 is what he had before the last Round of it.
    assert "12/96" not in out and "GM" not in out.public
    await table.play("/undo")
    assert await documents(table) == before
    await table.play("/redo")
    assert "Rest anyway" not in await table.play("/rest hours:8")


@pytest.mark.parametrize(("others", "asks"), [({}, True), ({"bob": "Bram"}, False)])
async def test_an_imperium_rest_asks_only_if_the_wounds_would_kill(table, others, asks):
    await make_party(table, "imperium", {"ann": "Ash", **others})
    await table.play("/damage target:Ash amount:2 type:bleeding")
    await table.play("/effect target:Ash name:unconscious")
    assert ("Rest anyway" in await table.play("/rest hours:8")) == asks
