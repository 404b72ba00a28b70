"""/undo takes back what the person means and says what that was; /redo puts it back."""

import pytest

from tests.cogs.games import character, fight, line_up, muster

KEST = "as bob\n/character create name:Kest template:Scout"


async def orders_of(table, name):
    return (await fight(table)).combatants[(await character(table, name)).id].orders


@pytest.mark.parametrize("last", ["/character create name:Own", "/roll d20", "/roll d20 secret:gm"])
async def test_it_asks_before_passing_a_command_that_it_cannot_take_back(table, last):
    asked = await table.play(f"{KEST}\n{last}\n/undo")
    assert asked.private and "created **Kest**" in asked and "Kest" in await table.play("/sheet")
    assert "Undone" in (await table.press("Undo that", on=asked)).public
    assert "You have no" in await table.play("/sheet")


async def test_it_still_asks_after_a_restart_and_its_button_goes_stale(table):
    asked = await table.play(f"{KEST}\n/character create name:Own\nrestart\n/undo")
    await table.play("/character rename name:Kestrel")
    assert "no longer the latest" in await table.press("Undo that", on=asked)


async def test_macros_come_back_before_an_earlier_purchase(table):
    await table.play(f"{KEST}\n/gear buy item:Dagger\n/macro save name:zap dice:2d6")
    bought = await character(table, "Kest")
    out = await table.play("/macro delete name:zap\n/undo")
    assert out.private and "Deleted the macro **zap**" in out
    assert "2d6" in await table.play("/macro list") and await character(table, "Kest") == bought
    assert "Dagger" in await table.play("as gm\n/undo")
    assert "2d6" in await table.play("as bob\n/macro list")


async def test_the_gm_takes_back_an_attack_and_later_orders_stay(table):
    await line_up(table, "Orc", "Ash", "Bram")
    before = await character(table, "Ash")
    await table.play("/defence standing:none character:Bram\ndice 3 3 3 6\n/attack target:Bram")
    await table.play("as bob\n/orders target:Orc\n/character set field:notes value:a spy")
    out = await table.play("as gm\n/undo")
    assert "Undone: **Orc**" in out.public and "Orc** is up" in out.public
    assert await orders_of(table, "Bram") and (await character(table, "Bram")).notes == "a spy"
    assert "▰▰▰▰▰▰ **Bram** • Unhurt" in await table.play("/init show")
    assert await character(table, "Ash") == before
    assert "Orders for" in await table.play("as bob\n/undo\n/undo")
    assert not await orders_of(table, "Bram")


async def test_orders_that_ran_are_kept_for_the_gm_to_run_again(table):
    await line_up(table, "Bram", "Orc")
    await table.play("as bob\ndice 6 6 5\n/orders target:Orc")
    out = await table.play("as gm\n/undo")
    assert "orders for **Bram** stay" in out.public and "bob" in out.pinged
    await table.play("/effect target:Orc name:Dazed")
    assert "**Bram** misses" in await table.play("dice 5 5 6\n/init next")


async def test_a_player_cannot_undo_orders_that_have_run(table):
    await line_up(table, "Orc", "Bram", "Ash")
    await table.play("as bob\n/orders target:Orc\nas gm\ndice 6 6 5\n/init next")
    assert "cannot be undone" in await table.play("as bob\n/undo")


@pytest.mark.parametrize("fighting", [True, False])
async def test_the_defender_hears_that_a_waiting_attack_is_undone(table, fighting):
    await line_up(table, "Ash", "Bram")
    await table.play("/defence standing:ask character:Bram" + "\n/init end" * (not fighting))
    asked = await table.play("as ann\ndice 3 3 3\n/attack target:Bram")
    out = await table.play("as gm\n/undo")
    assert "**Ash** is about to hit **Bram**" in out.public and "bob" in out.pinged
    assert (await table.press("Dodge", on=asked, who="bob")).private


async def test_an_undone_award_can_be_made_again_and_an_undone_end_offers_none(table):
    await muster(table, "paraspace", {"ann": "Ash"})
    ended = await table.play("/init end")
    start = (await character(table, "Ash")).xp
    await table.play("press Award XP\nfill amount:50\n/undo\npress Award XP\nfill amount:70")
    assert (await character(table, "Ash")).xp == start + 70
    await table.play("/undo\n/undo")
    assert not (await table.press("Award XP", on=ended)).form


async def test_an_undone_answer_to_a_call_can_be_rolled_again(table):
    await table.play(f"{KEST}\nas gm\n/call skill:Notice\nas bob\npress Roll\nas gm\n/undo")
    assert "Notice" in (await table.play("as bob\npress Roll")).public


async def test_a_corrected_roll_stops_its_players_undo(table):
    await table.play(f"{KEST}\n/check skill:Notice\nas gm\n/correct modifier:2")
    assert "rolled dice" in await table.play("as bob\n/undo")


async def test_redo_goes_in_order_and_is_the_next_thing_undone(table):
    assert "no undo" in await table.play("/redo")
    await table.play(f"{KEST}\n/character rename name:Kit\n/character rename name:Kat")
    await table.play("/undo\n/undo")
    assert "no undo of yours" in await table.play("as ann\n/redo")
    assert "Redone: **Kest** is now called **Kit**" in await table.play("as bob\n/redo")
    await table.play("/macro save name:zap dice:d6\n/redo")
    assert "now called **Kat**" in await table.play("/undo")
    await table.play("/character rename name:Kot")
    assert "cannot be redone" in await table.play("/redo")
