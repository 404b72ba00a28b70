"""Orders given during an ambush are for the first Round in which that fighter has still to act."""

import pytest

from tests.cogs.games import make_party
from tests.cogs.play.on_a_map import TEMPLATES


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
