"""The prompt and /status stay right when something changes in the middle of a turn."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up, muster, set_option

WON = "Only one side is left standing"


async def ash_is_up(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    await table.play("/init add name:Orc\n/init begin\n/init set name:Ash initiative:40")


async def otto_fells_the_thug(table):
    return await table.play("""
        /setup system:gurps
        as ann
        /character create name:Raz template:Guard
        as bob
        /character create name:Otto template:Brute
        as gm
        /init start
        /init join character:party
        /init add name:Thug figures:speed 1, dodge 3
        /init begin
        as bob
        dice 3 3 3 6 6 5 6 6 6 6
        /attack target:Thug
    """)


async def test_a_correction_that_brings_back_the_last_foe_prompts_again(table):
    assert WON in await otto_fells_the_thug(table)
    out = await table.play("as gm\n/correct modifier:-5")
    assert "**Raz** is up" in out.public and WON not in out and "ann" in out.pinged
    assert "earlier turn" not in await table.play("as ann\npress Attack")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_prompt_follows_the_last_foes_fall_and_a_new_ones_coming(table, system):
    await ash_is_up(table, system)
    out = await table.play("/damage amount:500 target:Orc")
    assert WON in out.public and "ann" not in out.pinged
    out = await table.play("/init add name:Troll")
    assert "is up" in out.public and WON not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_new_name_is_prompted_without_a_ping(table, system):
    await ash_is_up(table, system)
    out = await table.play("as ann\n/character rename name:Elm")
    assert "**Elm** is up" in out.public and not out.pinged


async def test_a_change_that_leaves_the_prompt_right_does_not_repeat_it(table):
    await line_up(table, "Ash", "Bram", "Orc")
    assert "is up" not in await table.play("/damage amount:1 target:Orc")
    assert not (await table.play("/init add name:Lurker hidden:True figures:speed 1")).public


async def test_orders_that_an_undo_leaves_for_a_later_round_say_when_they_start(table):
    await line_up(table, "Ash", "Orc")
    await table.play("/orders actions:pass repeat:True\nas ann\npress Pass\n/orders repeat:True")
    out = await table.play("as gm\n/undo\n/undo\nas ann\n/status")
    assert "Orders for every Round from Round 2" in out


async def test_luck_does_not_withdraw_a_correction(table):
    out = await table.play("""
        as ann
        /character create name:Zed template:Sorcerer
        dice 2
        /check skill:Notice target:15
        as gm
        /correct modifier:-1
        as ann
        /status
        press Luck
        press Zed: raise
        /status
    """)
    assert "no longer true" in out and "The GM changed" not in out


async def test_an_undo_to_a_turn_by_hand_holds_no_orders_behind_it(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await set_option(table, "ahead", "on")
    await table.play("as ann\n/orders actions:pass\nas bob\n/init next")
    assert "GM's **Next**" not in await table.play("as gm\n/undo")
    assert "**Orc** is up" in await table.play("as bob\n/init next")


async def test_orders_are_read_back_when_only_a_hidden_npc_acts_on_them(table):
    await line_up(table, "Lurker", "Ash")
    await table.play("/init set name:Lurker hidden:True")
    out = await table.play("/orders actions:pass repeat:True")
    assert "Orders for **Lurker**, every Round" in out and "Lurker" not in out.public


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_tells_of_the_fights_end(table, system):
    await ash_is_up(table, system)
    assert "The fight is over" in await table.play("/init end\nas ann\n/status")


async def test_a_replayed_run_does_not_claim_that_its_first_line_is_the_roll(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await table.play("as ann\n/orders\nas bob\n/orders actions:pass")
    assert "on **Orc**, among these turns:" in await table.play("as gm\n/correct modifier:-1")


async def test_repeating_orders_only_for_the_fallen_pause_as_the_round_begins(table):
    await line_up(table, "Bram", "Ash", "Orc", "Troll")
    await table.play("as ann\n/orders target:only Orc actions:kneel repeat:True")
    await table.play("as gm\n/damage amount:500 target:Orc")
    assert "paused" not in await table.play("/init next")
    out = await table.play("/init next")
    assert "Round 2" in out and "orders have paused" in out and "ann" in out.pinged


async def test_a_move_that_fell_short_is_not_said_to_have_arrived(table):
    await line_up(table, "Ash", "Orc")
    await table.play("/map new size:30x4\n/map place who:Ash at:A1")
    await table.play("as ann\n/orders actions:move towards Z1, move to Z2")
    assert "done already: move towards Z1" in await table.play("/status")


async def test_spoils_are_not_offered_to_someone_who_cannot_claim(table):
    await line_up(table, "Ash", "Bram")
    await table.play("/init add template:Guard\n/damage amount:500 target:Guard")
    await table.play("/damage amount:500 target:Ash\n/init end")
    assert "still to claim" in await table.play("as bob\n/status")
    assert "still to claim" not in await table.play("as ann\n/status")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_groups_bare_name_orders_an_attack_on_each_in_turn(table, system):
    await muster(table, system, {"ann": "Ash"})
    out = await table.play("as ann\n/orders target:goblin")
    assert "attack **Goblin 1** or else **Goblin 2**" in out


async def test_orders_given_between_undo_and_redo_run_at_next(table):
    await line_up(table, "Ash", "Bram", "Goblin")
    await table.play("as ann\n/init next all:True\nas gm\n/undo\nas bob\n/orders")
    out = await table.play("as gm\n/redo")
    assert "The orders for **Bram** stay" in out.public
    out = await table.play("/init next")
    assert "**Goblin**" in out.public and "**Bram** passes" not in out.public


async def test_a_gms_catch_up_heads_a_blow_with_its_own_round(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as gm\n/status" + "\nas ann\n/init next\nas gm\n/init next" * 2)
    await table.play("as ann\ndice 5 6 5\n/attack target:Goblin")
    out = await table.play("as gm\n/status")
    assert "**Round 3**\n💨 **Ash** misses" in out


async def test_a_defence_is_told_once_beside_a_hit(table):
    await line_up(table, "Goblin", "Orc", "Ash")
    await table.play("as ann\n/status\nas gm\ndice 3 3 3 6 5 5 6\n/attack target:Ash")
    await table.play("dice 3 3 3 2 2 2\n/attack target:Ash")
    out = str(await table.play("as ann\n/status"))
    assert "**Goblin** hits **Ash**" in out and out.count("defends") == 1


async def test_the_fight_does_not_wait_for_the_dead_to_defend(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("as ann\n/defence ask\nas gm\ndice 3 3 3\n/attack target:Ash")
    out = await table.play("/damage target:Ash amount:200")
    assert "dropped" in out.public and "**Goblin** is up" in out.public


async def test_a_form_is_sent_from_where_its_button_was(table):
    await line_up(table, "Goblin", "Ash")
    assert "Orders for **Ash**" in await table.play("as ann\nin dm\npress Orders\nfill")


async def test_a_player_who_presses_run_orders_keeps_their_turn(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("/orders actions:pass repeat:True\nas ann\n/init next")
    out = await table.play("press Next: run orders")
    assert "Only a GM" in out and not out.public
    assert "**Ash** passes" in await table.play("press Pass")


async def test_revealing_counts_only_the_squares_that_had_fog(table):
    await table.play("/map new size:8x6\n/map draw what:fog at:G1:H1")
    assert "from 2 squares" in await table.play("/map draw what:reveal at:all")
