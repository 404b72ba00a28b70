"""An encounter numbers its NPCs afresh, and their orders and squares go on meaning the same."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party
from tests.cogs.play.on_a_map import TEMPLATES
from tests.cogs.prepared.test_encounters import fighters

START = "/encounter start name:Ford begin:False"
HALL = "P.........\n..........\n..........\n.........P\n.........P\n"


async def squares(table):
    return {name: c.square.name for name, (_, c) in (await fighters(table)).items()}


async def wolfs_targets(table):
    """The squares of those whom the Wolf is to attack, once the encounter has started."""
    await table.play(START)
    everyone = await fighters(table)
    at = {npc.id: combatant.square.name for npc, combatant in everyone.values()}
    orders = everyone["Wolf"][1].orders
    named = [who for step in (*orders.steps, orders.then) for who in step.targets]
    return [at[who] for who in dict.fromkeys([*named, *orders.next_targets])]


async def ford(table, orders, more=""):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play(f"""
        /encounter map name:Ford size:8x4
        /encounter add name:Ford template:Goblin count:3 at:C1, D2, H4 {more}
        /encounter add name:Ford template:Wolf side:Beasts at:H1 orders:{orders}
    """)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize(("target", "meant"), [("Thug 2", ["C2"]), ("thug3, 2", ["C3", "C2"])])
async def test_saved_orders_follow_their_target(table, system, target, meant):
    await make_party(table, system, {"ann": "Ash"})
    await table.play(f"""
        /init start
        /map new size:8x4
        /init add template:{TEMPLATES[system]} name:Thug count:3 at:C1:C3
        /init add template:{TEMPLATES[system]} name:Wolf side:Beasts at:H1
        /orders character:Wolf target:{target}
        /init remove Thug 1
        /encounter save Ford
        /init end
    """)
    assert await wolfs_targets(table) == meant


async def test_saved_orders_follow_a_target_who_is_numbered_last_for_being_hidden(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play("""
        /init start
        /map new size:8x4
        /init add template:Goblin count:2 at:C1:C2
        /init add template:Wolf side:Beasts at:H1
        /orders character:Wolf target:Goblin 2
        /init set name:Goblin 1 hidden:True
        /encounter save Ford
        /init end
    """)
    assert await wolfs_targets(table) == ["C2"]


@pytest.mark.parametrize(("target", "meant"), [("Goblin 2", "D2"), ("goblin3", "H4")])
async def test_orders_and_squares_stay_with_those_who_are_left(table, target, meant):
    await ford(table, f"attack {target}")
    out = await table.play("/encounter remove name:Ford npc:Goblin 1")
    assert "×2 · at D2, H4" in out and "taken out" not in out
    assert await wolfs_targets(table) == [meant]


async def test_the_gm_hears_of_orders_that_have_lost_their_target(table):
    await ford(table, "attack Goblin 2")
    out = await table.play("/encounter remove name:Ford npc:Goblin 2")
    assert "The orders of Wolf named an NPC who has been taken out" in out
    assert await wolfs_targets(table) == []


async def test_orders_follow_a_hidden_npc_whose_number_a_newcomer_takes(table):
    await ford(table, "attack Goblin 1", "hidden:True")
    assert "Changed" in await table.play("/encounter add name:Ford template:Goblin at:F1")
    assert await wolfs_targets(table) == ["C1"]


async def test_orders_follow_when_fog_changes_who_is_numbered_first(table):
    await ford(table, "attack Goblin 1", "hidden:True")
    await table.play("/encounter add name:Ford template:Goblin at:F1")
    assert "Changed" in await table.play("/encounter map name:Ford fog:True")
    assert await wolfs_targets(table) == ["C1"]


async def test_saving_again_keeps_the_squares_that_a_plan_marks(table, tmp_path):
    (tmp_path / "hall.txt").write_text(HALL)
    await make_party(table, "paraspace", {"ann": "Ash"})
    out = await table.play("/encounter map name:Ford file:hall.txt")
    assert "Saved the encounter **Ford**" in out
    await table.play(f"""
        /encounter add name:Ford template:Goblin at:E1
        {START}
        /encounter save Ford
        /init end
    """)
    await make_party(table, "paraspace", {"bob": "Bram", "cat": "Cole"})
    await table.play(START)
    assert await squares(table) == {"Ash": "A1", "Bram": "J4", "Cole": "J5", "Goblin": "E1"}
    assert "party at A1, J4, J5" in await table.play("/encounter show Ford")
