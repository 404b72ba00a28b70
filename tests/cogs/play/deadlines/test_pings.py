"""Pings and nudges go to whoever can move a fight on."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up, muster, set_option
from tests.cogs.play.scenes import KEST_JOINS, every_system


async def test_a_fight_that_is_won_nudges_the_gm_and_not_those_with_orders(table):
    await line_up(table, "Ash", "Goblin", "Bram")
    await set_option(table, "nudge", "1 hour")
    await table.play("/damage target:Goblin amount:500\nas ann\n/orders actions:pass repeat:True")
    assert (await table.play("wait 61m")).pinged == ["bob", "gm"]
    assert (await table.play("as bob\n/orders actions:pass")).pinged == ["gm"]
    assert (await table.play("wait 61m")).pinged == ["gm"]


async def test_whoever_is_given_a_character_who_is_up_is_pinged(table):
    await line_up(table, "Ash", "Goblin")
    out = await table.play("as ann\n/character give player:bob")
    assert "**Ash** is up" in out.public and out.pinged == ["bob"]


@pytest.mark.parametrize("orders", ["/orders", "/orders actions:flee"])
async def test_everyone_with_no_foe_is_warned_of_the_deadline_that_they_share(table, orders):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    out = await table.play(f"as bob\n{orders}\nas ann\n/orders")
    assert "**Bram** will also need a foe" in out and out.pinged == ["ann", "bob"]


@every_system
async def test_the_gm_is_pinged_when_no_player_is_left_to_set_orders_going(table, system):
    await muster(table, system, {"ann": "Ash"})
    await set_option(table, "ahead", "on")
    await table.play("/init add name:Ally side:Players\n/init begin")
    await table.play("/init set name:Ally initiative:60\n/orders actions:pass repeat:True")
    await table.play("/orders character:Ally actions:pass repeat:True")
    out = await table.play("as ann\n/orders actions:pass repeat:True")
    assert "is waiting for any player" in out
    out = await table.play("/privacy erase\npress Erase")
    assert "Standing orders run when the GM" in out and out.pinged == ["gm"]


async def test_a_nudge_remembers_that_someone_unseen_took_part(table):
    await table.play("/setup\nchoose Nudge\nchoose 12 hours")
    await table.play(KEST_JOINS + "/init add template:Goblin figures:hp 6")
    await table.play("/init add template:Goblin name:Lurker hidden:True")
    await table.play("dice 10 1 9\n/init begin\n/orders\nas ann\ndice 10 1 1 10\n/orders")
    out = await table.play("wait 13h")
    assert "has been waiting" in out and "End fight" not in out.buttons


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_won_fight_pings_only_the_gm_and_nobody_aims_at_nothing(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await set_option(table, "ahead", "on")
    await table.play("/init begin\n/damage target:Goblin amount:900")
    out = await table.play("as ann\n/orders actions:pass repeat:True")
    assert "is waiting for the GM" in out and out.pinged == ["gm"]
    assert "Waiting for the GM" in await table.play("/status")
    ready = "evaluate" if system == "gurps" else "aim"
    assert "No foe is in sight" in await table.play(f"/orders actions:{ready} repeat:True")


async def test_the_board_and_status_wait_for_any_player_after_an_unseen_attack(table):
    await line_up(table, "Ash", "Goblin")
    await set_option(table, "ahead", "on")
    await table.play("/init add name:Lurker hidden:True\n/init set name:Lurker initiative:1")
    await table.play("/orders repeat:True\n/damage target:Goblin amount:900")
    out = await table.play("as ann\ndice 6 6 5\n/orders actions:pass repeat:True")
    assert "Someone unseen" in out and "is waiting for any player" in out
    for shown in [out, await table.play("/status"), await table.play("/init show")]:
        assert "Waiting for any player" in shown and "Waiting for the GM" not in shown


async def test_orders_given_after_a_pause_for_no_foe_are_warned_of_its_deadline(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    await table.play("as ann\n/orders\nwait 50m")
    for _ in range(2):
        out = await table.play("as bob\n/orders")
        assert "**Bram** will also need a foe" in out and not (out.public or out.pinged)
        assert "need a foe" not in await table.play("/orders actions:pass")
    out = await table.play("as gm\n/orders character:Bram")
    assert "**Bram** will also need a foe" in out.public and "bob" in out.pinged
    assert "need a foe" not in await table.play("/damage target:Ash amount:1")


@pytest.mark.parametrize("fallen", [[], ["Goblin"]])
async def test_status_repeats_the_warning_of_a_shared_deadline(table, fallen):
    await line_up(table, "Ash", "Bram", *fallen)
    if fallen:
        await table.play("/damage target:Goblin amount:900")
    await set_option(table, "deadline", "1 hour")
    await table.play("as bob\n/orders\nas ann\n/orders")
    out = await table.play("as bob\nin dm\n/status")
    assert "**Bram** will need a foe" in out and "Orders" in out.buttons
    assert "Nothing is wanted" not in out


@pytest.mark.parametrize("run", ["wait 61m", "as bob\n/init next"])
async def test_a_player_is_pinged_once_when_their_character_falls_without_them(table, run):
    await line_up(table, "Bram", "Ash")
    await set_option(table, "deadline", "1 hour")
    await table.play("/init add name:Orc template:Brute figures:ST 40")
    await table.play("/init set name:Orc initiative:49.5\n/orders character:Orc target:Ash")
    out = await table.play(f"dice 3 3 3{' 6' * 20}\n{run}")
    assert "Dead" in out and out.pinged.count("ann") == 1 and out.public.count("@ann") == 1
    assert "ann" not in (await table.play("as gm\n/init next")).pinged


async def test_undoing_a_change_of_orders_in_a_won_fight_pings_nobody(table):
    await line_up(table, "Ash", "Goblin", "Bram")
    await set_option(table, "deadline", "1 hour")
    await table.play("as bob\n/orders\nas gm\n/damage target:Goblin amount:500")
    await table.play("as bob\n/orders cancel:True")
    for command in ("/undo", "/redo"):
        out = await table.play(command)
        assert "Orders cancelled" in out and not out.pinged
    assert "time ran out" not in await table.play("wait 2h")


async def test_a_ping_for_the_fallen_is_not_part_of_the_last_line(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    assert "\n@bob\n" in (await table.play("/damage target:Bram amount:500")).public + "\n"
