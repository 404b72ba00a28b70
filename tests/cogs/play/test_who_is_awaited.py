"""Pings, nudges and /status go to whoever can move a fight on, and nobody loses a turn unasked."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, fight, line_up, muster, order_of_play, set_option

every_system = pytest.mark.parametrize("system", EVERY_SYSTEM)
PAIR = {"ann": "Ash", "bob": "Bram"}
WAITING, NOTHING = "The fight is waiting for you", "Nothing is wanted of you"


@every_system
async def test_standing_orders_wait_for_the_gm_even_while_an_ally_is_up(table, system):
    await muster(table, system, PAIR, goblins=0)
    await set_option(table, "sides", "on")
    await set_option(table, "nudge", "4 hours")
    await table.play("/init begin\nas ann\n/orders actions:pass repeat:True")
    out = await table.play("as bob\n/orders actions:pass")
    assert out.pinged == ["bob", "gm"]
    assert "Waiting for Bram, and for the GM to run standing orders" in out
    assert (await table.play("wait 5h")).pinged == ["bob", "gm"]
    assert NOTHING in await table.play("as ann\n/status")
    assert WAITING in await table.play("as gm\n/status")
    assert (await table.play("as bob\n/init next all:True")).pinged == ["gm"]


async def test_a_fight_that_is_won_nudges_the_gm_and_not_those_with_orders(table):
    await line_up(table, "Ash", "Goblin", "Bram")
    await set_option(table, "nudge", "1 hour")
    await table.play("/damage target:Goblin amount:500\nas ann\n/orders actions:pass repeat:True")
    assert (await table.play("wait 61m")).pinged == ["bob", "gm"]
    assert (await table.play("as bob\n/orders actions:pass")).pinged == ["gm"]
    assert (await table.play("wait 61m")).pinged == ["gm"]


async def test_orders_that_pause_when_the_gm_lets_them_run_get_a_whole_deadline(table):
    await line_up(table, "Ash", "Goblin")
    await set_option(table, "deadline", "4 hours")
    await table.play("as ann\ndice 6 6 5\n/orders repeat:True\nas gm\n/init next")
    await table.play("/init set name:Goblin hidden:True\nwait 3h")
    assert (await table.play("/init next")).pinged == ["ann"]
    assert not (await table.play("wait 3h")).posts


async def test_whoever_is_given_a_character_who_is_up_is_pinged(table):
    await line_up(table, "Ash", "Goblin")
    out = await table.play("as ann\n/character give player:bob")
    assert "**Ash** is up" in out.public and out.pinged == ["bob"]


@every_system
async def test_the_gm_hears_that_deadlines_have_stopped(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    await set_option(table, "deadline", "1 hour")
    out = await table.play("/init begin\nas ann\n/orders actions:pass\nwait 61m")
    assert "deadlines stop" in out and out.pinged == ["ann", "gm"]
    out = await table.play("as gm\n/status")
    assert "Deadlines have stopped" in out and NOTHING not in out
    assert NOTHING in await table.play("as ann\n/orders actions:pass\nas gm\n/status")


async def test_a_missed_deadline_costs_nothing_to_a_player_who_was_never_asked(table):
    await line_up(table, "Ash", "Bram", "Cole")
    await set_option(table, "deadline", "1 hour")
    out = await table.play("as bob\n/orders\nas cat\n/orders\nwait 61m")
    assert out.pinged == ["bob", "cat"] and await order_of_play(table) == ["Bram", "Cole"]
    await table.play("wait 61m")
    assert (await fight(table)).round == 2


async def test_everyone_with_no_foe_is_warned_of_the_deadline_that_they_share(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    out = await table.play("as bob\n/orders\nas ann\n/orders")
    assert "**Bram** will also need a foe" in out and out.pinged == ["ann", "bob"]


@every_system
async def test_next_with_all_passes_though_standing_orders_wait(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play("/init begin\n/orders repeat:True\nas ann\n/orders actions:pass")
    await table.play("/orders actions:pass\nas gm")
    out = await table.play("/init next all:True")
    assert "**Goblin** passes" in out or "**Goblin** and **Ash** pass" in out
    assert "Orders go ahead" not in out


async def test_same_again_and_status_say_what_is_done_of_a_list_under_way(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("/init next\nas ann\n/orders actions:kneel, attack")
    out = await table.play("press Same again")
    assert "Round 2: attack the first foe standing with every turn; done already: kneel" in out
    assert "done already: kneel" in await table.play("/status")
    assert "done already" not in await table.play("/orders actions:kneel, attack")


@every_system
async def test_an_encounter_says_why_its_orders_cannot_name_a_player(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    out = await table.play("/encounter add name:Pit called:Brute orders:attack Ash")
    assert "in place of a player's character write any" in out and "Somebody" not in out
    for pick in ("any", "nearest", "weakest", "random"):
        out = await table.play(f"/encounter add name:Pit called:Brute orders:attack {pick}")
        assert f"orders: attack {pick}" in out


@pytest.mark.parametrize("person", ["gm", "ann"])
async def test_next_with_all_does_not_answer_a_pause_for_luck(table, person):
    await table.play(
        """as ann
        /character create name:Barry template:Warrior
        as gm
        /character set character:Barry field:LCK value:3
        /init start
        /init join character:party
        /init add name:Brute figures:hit 12, damage 150, hp 900, init 19
        /init begin
        as ann
        /orders luck:True actions:pass
        as gm
        dice 5 5 5
        /orders"""
    )
    out = await table.play(f"as {person}\n/init next all:True")
    assert out.private and "Let it stand" in out and (await fight(table)).paused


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
