"""Playing by post: /orders and /status."""

import pytest

from tests.cogs.games import (
    EVERY_SYSTEM,
    PARTY,
    fight,
    line_up,
    muster,
    order_of_play,
)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_four_against_six_takes_five_messages_a_round(table, system):
    await muster(table, system, goblins=6)
    await table.play("/init begin")
    for number in range(1, 80):
        for person in (*PARTY, "gm"):
            if (await fight(table)).round == number:
                out = await table.play(f"as {person}\n/orders")
            if "End fight" in out.buttons:
                out = await table.play("as gm\npress End fight")
                assert "The fight is over" in out and "Award XP" in out.buttons
                return
        assert (await fight(table)).round > number
    pytest.fail("The fight never ended.")


async def test_orders_are_private_until_they_run(table):
    await line_up(table, "Ash", "Bram", "Goblin")
    out = await table.play("as bob\n/orders target:Goblin actions:pass")
    assert out.private and not out.public
    for person in ("ann", "gm"):
        assert "Orders for" not in await table.play(f"as {person}\n/log")
    assert "Orders for" in await table.play("as bob\n/status")
    assert "Orders for" not in await table.play("press Share")
    assert "Orders for" not in (await table.play("/undo")).public

    out = await table.play("/orders actions:pass\nas ann\n/init next")
    assert "**Bram** passes" in out and out.pinged == ["gm"]


async def test_a_slip_in_orders_is_caught_at_once(table):
    await line_up(table, "Ash", "Bram", "Goblin")
    await table.play("as bob")
    for slip in ("weapon:laser", "actions:dance", "target:Orc", "target:Bram", "character:Ash"):
        assert (await table.play(f"/orders {slip}")).private
        assert not any(c.orders for c in (await fight(table)).combatants.values())


async def test_orders_pause_and_ping_when_the_only_target_is_gone(table):
    await line_up(table, "Ash", "Bram", "Goblin", "Orc")
    await table.play("as bob\n/orders target:only Goblin")
    out = await table.play("as gm\n/damage target:Goblin amount:500")
    assert "orders have paused. **Goblin** is down" in out and out.pinged == ["bob"]
    assert (await table.play("/init next")).pinged == ["bob"]
    assert "**Orc**" in await table.play("as bob\n/orders")


async def test_repeating_orders_wait_for_the_gm_each_round(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as ann\n/orders actions:pass repeat:true")
    out = await table.play("as gm\n/orders actions:pass repeat:true")
    assert out.pinged == ["gm"] and await order_of_play(table) == ["Ash", "Goblin"]
    for number, line in ((3, "press Next: run orders"), (4, "/orders actions:pass")):
        await table.play(line)
        assert (await fight(table)).round == number
        assert await order_of_play(table) == ["Ash", "Goblin"]


async def test_a_list_goes_on_into_the_next_round(table):
    await line_up(table, "Ash", "Goblin")
    out = await table.play("as ann\n/orders actions:evaluate, attack")
    assert "goes on in the next" in out
    await table.play("as gm\ndice 6 6 3\n/orders actions:pass\n/orders actions:pass")
    now = await fight(table)
    ash = now.combatants[now.slots[0].who]
    assert now.round == 3 and ash.last_attack and ash.orders is None


async def test_an_action_may_have_on_in_its_name(table):
    await muster(table, "paraspace", {"ann": "Ash"})
    await table.play("/character set character:Ash field:LCK value:1\nas ann")
    out = await table.play("/orders actions:Luck on Initiative, aim on goblin 2")
    assert "Luck on Initiative, aim on **Goblin 2**" in out


async def test_orders_from_the_board(table):
    await line_up(table, "Goblin", "Orc", "Ash")
    assert "nobody in this fight" in await table.play("as bob\npress Orders")
    await table.play("as ann\npress Orders")
    out = await table.play("fill target:Orc · Unhurt extras:Every Round condition:Flee if wounded")
    assert "every Round: attack **Orc** with every turn; flee if wounded" in out and not out.public
    out = await table.play("press Orders\nfill weapon:Punch")
    assert "every Round: attack **Orc** (Punch) with every turn; flee if wounded" in out
    assert "cancelled" in await table.play("press Orders\nfill extras:Withdraw my orders")
    assert "Change and try again" in (await table.play("press Orders\nfill actions:jig")).buttons
    out = await table.play("press Change and try again\nrestart\nfill actions:pass")
    assert "Round 1: pass." in out


async def test_status_by_dm_covers_every_server(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as ann\n/init next\nas gm\n/effect target:Ash name:Hex")
    await table.play("/init add name:Lurker hidden:true\nin other\n/init start")
    await table.play("as ann\n/character create name:Vole template:Scout\n/init join")
    out = await table.play("in dm\n/status")
    assert "Local table" in out and "Other server" in out and "Waiting for Goblin" in out
    assert "Hex" in out and "[jump]" in out and "Lurker" not in out and "passes" not in out
    out = await table.play("as gm\n/status")
    assert "Waiting for Goblin" in out and "Lurker" not in out
    assert "no fight" in await table.play("as cat\n/status")
