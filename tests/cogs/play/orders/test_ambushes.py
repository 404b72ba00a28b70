"""Orders given during an ambush, and orders for hidden NPCs."""

import pytest

from tests.cogs.games import line_up, make_party
from tests.cogs.play.on_a_map import TEMPLATES
from tests.cogs.play.scenes import KEST_JOINS

PAIR = "as bob\n/character create name:Wren template:Scout\n" + KEST_JOINS


async def ambush(table, system, surprised):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play(f"""
        /encounter add name:Ford template:{TEMPLATES[system]} called:Thug
        /encounter start Ford surprised:{surprised}
    """)


@pytest.mark.parametrize(("system", "number"), [("paraspace", 1), ("imperium", 2), ("gurps", 2)])
async def test_the_surprised_order_their_first_actions(table, system, number):
    await ambush(table, system, "Players")
    assert f"**Ash**, Round {number}" in await table.play("as ann\n/orders")


async def test_nobody_waits_for_the_surprised_once_they_have_orders(table):
    await ambush(table, "paraspace", "NPCs")
    await table.play("/orders actions:pass\nas ann\n/init next\nas bob\n/init next")
    await table.play("as ann\n/orders actions:pass")
    assert "**Round 2**" in (await table.play("as bob\n/orders actions:pass")).public


async def test_an_ambusher_who_has_struck_still_has_the_round_to_come(table):
    await ambush(table, "paraspace", "NPCs")
    assert "**Ash**, Round 1" in await table.play("as ann\n/init next\n/orders")


async def test_orders_for_a_hidden_npc_who_is_not_up_post_nothing(table):
    await table.play(PAIR + "/init add template:Goblin\ndice 1 10 1\n/init begin")
    await table.play("as bob\n/orders actions:pass repeat:True\nas gm\n/orders actions:pass")
    await table.play("as ann\ndice 1 10 1\n/orders actions:pass")
    out = await table.play("as gm\n/damage target:Goblin amount:200")
    assert "**Kest** is up" in out and "Next: run orders" in out.buttons
    await table.play("dice 1\n/init add template:Orc hidden:True")
    out = await table.play("/orders repeat:True")
    assert "Orders for **Orc**" in out and not out.public and not out.pinged


@pytest.mark.parametrize("change", ["actions:pass", "cancel:True"])
async def test_a_change_to_a_hidden_npcs_waiting_orders_posts_nothing(table, change):
    await table.play(KEST_JOINS + "/init add template:Goblin name:Lurker hidden:True")
    await table.play("dice 10 1 1\n/init begin\n/orders actions:pass repeat:True")
    out = await table.play("as ann\ndice 10 1\n/orders actions:pass")
    assert "Round 2" in out and "**Kest** is up" in out
    out = await table.play(f"as gm\n/orders character:Lurker {change}")
    assert "**Lurker**" in out and not out.public and not out.pinged


async def test_orders_are_read_back_when_only_a_hidden_npc_acts_on_them(table):
    await line_up(table, "Lurker", "Ash")
    await table.play("/init set name:Lurker hidden:True")
    out = await table.play("/orders actions:pass repeat:True")
    assert "Orders for **Lurker**, every Round" in out and "Lurker" not in out.public
