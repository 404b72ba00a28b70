"""When the clock for nudges and deadlines starts, fires and stops."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, fight, line_up, muster, order_of_play, set_option
from tests.cogs.play.scenes import BARRY, PAIR, SET_DEADLINE, START, WREN, every_system

STOPPED = "Nobody acted for a whole Round"
WAITING, NOTHING = "The fight is waiting for you", "Nothing is wanted of you"


async def won(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(
        f"{BARRY}{WREN}{START}/init add template:Goblin\ndice 5 5 1\n/init begin\n"
        "as bob\n/orders\nas ann\ndice 10 1\n/attack target:Goblin\nwait 2d\nas bob\nin dm"
    )


async def win(table, system, lurker):
    await muster(table, system, {"ann": "Ash", "bob": "Bo"}, goblins=1)
    await table.play(SET_DEADLINE + "/init add name:Lurker hidden:True\n" * lurker + "/init begin")
    await table.play("/init set name:Ash initiative:99")
    await table.play("/damage target:Goblin amount:900")


async def test_they_are_off_by_default(table):
    assert "Deadline" not in await line_up(table, "Ash", "Bram")
    assert not (await table.play("wait 2w")).posts


async def test_each_fires_once_across_restarts(table):
    await line_up(table, "Ash", "Bram", "Cole")
    await set_option(table, "nudge", "1 hour")
    assert "Deadline <t:" in await set_option(table, "deadline", "4 hours")
    out = await table.play("wait 30m\nrestart\nwait 31m")
    assert out.public.count("⏰") == 1 and out.pinged == ["ann"]
    assert not (await table.play("restart\nwait 2h")).posts

    out = await table.play("restart\nwait 1h")
    assert out.public.count("deadline has passed") == 1 and out.pinged == ["bob"]
    assert not (await table.play("restart\nwait 20m")).posts
    assert await order_of_play(table) == ["Bram", "Cole"]


async def test_the_clock_does_not_play_out_a_quiet_table(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    await table.play("wait 12h")
    assert (await fight(table)).round == 3
    assert "Deadline" in await table.play("as ann\n/init next")


async def test_a_deadline_runs_everyones_waiting_orders(table):
    await line_up(table, "Goblin", "Orc", "Ash")
    await set_option(table, "deadline", "1 hour")
    await table.play("/orders actions:pass repeat:true\nas ann\n/init next")
    out = await table.play("wait 61m")
    assert "**Goblin** and **Orc** pass." in out and out.pinged == ["ann"]


async def test_a_deadline_answers_a_question(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    await table.play("as ann\n/defence standing:ask\nas gm\ndice 3 3 3\n/attack target:Ash")
    assert "**Ash** passes the Round: time ran out" in await table.play("dice 2 2 1\nwait 61m")
    assert await order_of_play(table) == ["Bram"]


async def test_the_clock_stops_with_the_option_or_the_fight(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    assert not (await table.play("/undo\nwait 2h")).posts
    await set_option(table, "deadline", "1 hour")
    assert not (await table.play("/init end\nwait 2h")).posts


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_an_allys_action_does_not_put_off_the_deadline(table, system):
    await muster(table, system, PAIR, goblins=0)
    for key, value in (("sides", "on"), ("nudge", "1 hour"), ("deadline", "4 hours")):
        await set_option(table, key, value)
    await table.play("/init begin\nwait 50m\nas ann\n/init next")
    assert "bob" in (await table.play("wait 11m")).pinged
    assert not (await table.play("wait 170m")).posts
    assert "deadline has passed" in await table.play("wait 10m")


async def test_the_last_of_a_side_gets_a_new_deadline_for_their_next_action(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=0)
    await set_option(table, "sides", "on")
    await set_option(table, "deadline", "4 hours")
    await table.play("dice 10\n/init begin\nwait 3h\nas ann\n/init next")
    assert not (await table.play("wait 3h")).posts


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_clock_plays_one_whole_round_and_no_more(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await set_option(table, "deadline", "1 hour")
    await table.play("/init begin\n/orders actions:pass\nas ann\n/orders actions:pass")
    assert (await fight(table)).round == 2
    assert (await table.play("wait 6h")).public.count(STOPPED) == 1
    assert (await fight(table)).round == 3


@pytest.mark.parametrize("first", ["", "as ann\n/init next\n"])
async def test_orders_count_as_acting_in_the_round_that_they_are_for(table, first):
    await line_up(table, "Ash", "Bram", "Cole")
    await set_option(table, "deadline", "1 hour")
    if first:
        await table.play(f"{first}/orders actions:pass\nwait 61m\nwait 61m")
    else:
        await table.play("wait 61m\nwait 61m\nwait 61m\nas cat\n/orders actions:pass")
    out = await table.play("wait 61m\nwait 61m")
    assert (await fight(table)).round == 3 and STOPPED not in out


async def test_orders_start_a_stopped_clock_and_say_so(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    assert STOPPED in await table.play("wait 12h")
    out = await table.play("as bob\n/orders actions:pass")
    assert "Deadline <t:" in out.public and out.pinged == ["ann"]
    assert "deadline has passed" in await table.play("wait 61m")


async def test_an_import_remembers_that_somebody_acted_this_round(table):
    await muster(table, "gurps", PAIR, goblins=0)
    await set_option(table, "deadline", "4 hours")
    await table.play("/init begin\nas ann\n/orders actions:pass")
    (file,) = (await table.play("as gm\n/campaign export")).files
    await table.play(f"/campaign import file:{file}\npress Replace")
    out = await table.play("wait 5h")
    assert "deadline has passed" in out and STOPPED not in out
    assert STOPPED in await table.play("wait 9h")


async def test_cancelling_orders_leaves_the_clock_stopped(table):
    await won(table)
    out = await table.play("/orders cancel:True")
    assert "Orders cancelled" in out and "Posted in" not in out and not out.pinged
    assert "time ran out" not in await table.play("wait 2h")


async def test_orders_that_only_restart_the_clock_bring_no_empty_copy(table):
    await won(table)
    out = await table.play("/orders actions:pass")
    assert out.pinged == ["ann"] and "Posted in" not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("person", ["ann", "bob"])
async def test_an_erasure_leaves_the_clock_stopped(table, system, person):
    await muster(table, system, {"ann": "Ash", "bob": "Bram"}, goblins=1)
    await set_option(table, "deadline", "1 hour")
    await table.play("/init begin\n" + "wait 61m\n" * 8)
    assert "Deadlines have stopped" in await table.play("/status")
    await table.play(f"as {person}\n/privacy erase\npress Erase")
    assert len((await fight(table)).combatants) == 2
    assert "deadline has passed" not in await table.play("wait 2h")


@every_system
@pytest.mark.parametrize("lurker", [True, False])
async def test_no_deadline_runs_in_a_won_fight_until_play_goes_on(table, system, lurker):
    await win(table, system, lurker)
    out = await table.play("wait 25h\nwait 25h")
    assert not out.pinged and not out.public
    assert lurker or "Deadlines have stopped" not in await table.play("/status")
    await table.play("/init next")
    assert (await table.play("wait 25h")).public


@pytest.mark.parametrize("deadline", ["off", "4 hours"])
async def test_a_win_brings_a_nudge_even_if_the_wait_has_had_one(table, deadline):
    await line_up(table, "Ash", "Goblin")
    await set_option(table, "nudge", "1 hour")
    await set_option(table, "deadline", deadline)
    assert (await table.play("wait 61m")).pinged == ["ann"]
    await table.play("/damage target:Goblin amount:900")
    assert "gm" in (await table.play("wait 61m")).pinged
    assert not (await table.play("wait 2d")).posts


async def test_a_won_fight_waits_for_the_gm_and_not_for_whoever_is_up(table):
    await line_up(table, "Ash", "Goblin")
    assert WAITING in await table.play("/damage target:Goblin amount:900\n/status")
    out = await table.play("as ann\n/status")
    assert "You can still act" in out and WAITING not in out


@pytest.mark.parametrize("reopen", ["/undo", "/init add name:Rat"])
async def test_reopening_a_won_fight_starts_its_deadline(table, reopen):
    await win(table, "paraspace", False)
    assert "ann" in (await table.play(reopen)).pinged
    assert "time ran out" in await table.play("wait 25h")


async def test_a_correction_that_passes_the_kill_to_another_starts_no_deadline(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(
        "as ann\n/character create name:Kest template:Scout\n"
        "as bob\n/character create name:Wren template:Scout\n"
        f"{START}/init add template:Goblin figures:hp 12\ndice 9 7 1\n/init begin\n"
        "as bob\n/orders\nas ann\ndice 9 1\n/orders"
    )
    out = await table.play("as gm\ndice 9 1 9 1\n/correct modifier:-20")
    assert "**Wren** kills" in out.public
    for reply in (out, await table.play("/undo"), await table.play("/redo")):
        assert "End fight" in reply and not reply.pinged and "Deadline" not in reply
    assert not (await table.play("wait 2h")).public


async def test_orders_that_pause_when_the_gm_lets_them_run_get_a_whole_deadline(table):
    await line_up(table, "Ash", "Goblin")
    await set_option(table, "deadline", "4 hours")
    await table.play("as ann\ndice 6 6 5\n/orders repeat:True\nas gm\n/init next")
    await table.play("/init set name:Goblin hidden:True\nwait 3h")
    assert (await table.play("/init next")).pinged == ["ann"]
    assert not (await table.play("wait 3h")).posts


@every_system
async def test_the_gm_hears_that_deadlines_have_stopped(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    await set_option(table, "deadline", "1 hour")
    out = await table.play("/init begin\nas ann\n/orders actions:pass\nwait 61m")
    assert "deadlines stop" in out and out.pinged == ["ann", "gm"]
    out = await table.play("as gm\n/status")
    assert "Deadlines have stopped" in out and NOTHING not in out
    assert NOTHING in await table.play("as ann\n/orders actions:pass\nas gm\n/status")


async def test_deadlines_say_when_they_stop(table):
    await set_option(table, "deadline", "1 hour")
    await line_up(table, "Ash", "Goblin")
    out = await table.play("wait 61m\n" * 4)
    assert "deadlines stop until somebody does" in out


async def test_a_clock_that_stops_despite_repeating_orders_says_how_to_start_it(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "ahead", "on")
    await set_option(table, "deadline", "1 hour")
    await table.play("as bob\n/orders actions:pass\nas ann\n/orders actions:pass repeat:True")
    out = await table.play("wait 61m")
    assert STOPPED in out and "Repeating orders do not count" in out
    assert "Deadline <t:" in (await table.play("press Same again")).public


async def test_a_whole_round_played_by_one_deadline_stops_the_clock(table):
    await table.play("as ann\n/character create name:Barry template:Warrior")
    await table.play("as bob\n/character create name:Kest template:Scout\nas gm")
    await set_option(table, "ahead", "on")
    await set_option(table, "deadline", "1 hour")
    await table.play(f"{START}/init add name:Brute figures:init 20, hit 20, damage 60")
    await table.play(f"dice{' 5' * 50}\n/init begin\n/init next all:True")
    await table.play("/orders actions:attack Kest, pass repeat:True")
    await table.play("as ann\n/orders actions:pass repeat:True")
    assert (await fight(table)).round == 1

    # Kest, who alone has no orders, falls before her turn in Round 2.
    out = await table.play("wait 61m")
    assert (await fight(table)).round == 3
    assert STOPPED in out and "gm" in out.pinged
    assert not (await table.play("wait 2h")).posts


async def test_changing_the_nudge_leaves_the_deadline_where_it_was(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "deadline", "4 hours")
    await table.play("wait 2h")
    await set_option(table, "nudge", "1 hour")
    assert "has been waiting" in await table.play("wait 61m")
    assert "deadline has passed" in await table.play("wait 61m")


@pytest.mark.parametrize("option", ["nudge", "deadline"])
@pytest.mark.parametrize("stop", ["/damage target:Goblin amount:900", "wait 3d"])
async def test_changing_an_option_leaves_a_stopped_clock_stopped(table, option, stop):
    await line_up(table, "Ash", "Goblin")
    await set_option(table, "deadline", "4 hours")
    await table.play(stop)
    await set_option(table, option, "1 hour")
    assert "deadline has passed" not in await table.play("wait 5h")


async def test_whoever_is_up_is_told_of_a_new_deadline(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "deadline", "1 week")
    assert (await set_option(table, "deadline", "1 hour")).pinged == ["ann"]


async def test_players_get_a_ping_and_a_whole_deadline_when_npcs_start_to_go_ahead(table):
    await line_up(table, "Goblin", "Ash")
    await set_option(table, "deadline", "4 hours")
    await table.play("/orders actions:pass repeat:True\nas ann\n/init next\nwait 3h")
    out = await set_option(table, "ahead", "on")
    assert out.pinged == ["ann"] and "Waiting for any player" in out.public
    assert not (await table.play("wait 3h")).posts
    assert "Waiting for the GM" in (await table.play("as gm\n/undo")).public


async def test_someone_who_joins_a_side_shares_its_deadline(table):
    await muster(table, "gurps", PAIR, goblins=0)
    await set_option(table, "sides", "on")
    await set_option(table, "deadline", "4 hours")
    await table.play("/init begin\nwait 3h\nas cat\n/character create name:Cole template:Guard")
    assert "cat" in (await table.play("as gm\n/init join character:Cole")).pinged
    assert "deadline has passed" in await table.play("wait 61m")


async def test_a_deadline_that_is_set_from_another_channel_is_told_in_the_fights(table):
    await line_up(table, "Ash", "Bram")
    out = await table.play("in side\n/setup\nchoose Deadline\nchoose 4 hours")
    assert out.pinged == ["ann"] and "**Ash** is up" in out.public
    assert "**Bram** is up" in await table.play("as ann\nin table\npress Pass")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_sides_deadline_is_for_its_hidden_npcs_too(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await set_option(table, "sides", "on")
    await table.play(f"{SET_DEADLINE}/init add name:Lurker hidden:True")
    await table.play("/init begin\n/init set name:Goblin initiative:99")
    out = await table.play("wait 25h")
    assert "**Ash** is up" in out and "Lurker" not in out.public


async def test_a_hidden_ally_does_not_miss_the_players_deadline(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=0)
    await set_option(table, "sides", "on")
    await table.play(f"{SET_DEADLINE}/init add name:Lurker hidden:True side:Players\n/init begin")
    assert "**The GM** is up" in await table.play("wait 25h")


async def test_a_gm_is_told_of_a_nudge_that_would_never_come(table):
    never = "No nudge will come"
    assert never not in await set_option(table, "nudge", "8 hours")
    assert never in await set_option(table, "deadline", "8 hours")
    assert never not in await set_option(table, "nudge", "4 hours")


async def test_a_list_left_by_someone_who_is_down_does_not_keep_the_clock_going(table):
    await line_up(table, "Ash", "Bram", "Goblin")
    await set_option(table, "ahead", "on")
    await set_option(table, "deadline", "1 hour")
    await table.play("/orders actions:pass repeat:True\nas bob\n/orders actions:kneel, attack")
    await table.play("as gm\n/damage target:Bram amount:900")
    await table.play("as ann\n/orders actions:pass repeat:True")
    assert (await fight(table)).round == 2
    assert STOPPED in await table.play("wait 61m")


async def test_the_repeating_orders_of_the_fallen_are_not_offered_or_mentioned(table):
    await line_up(table, "Thug", "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    await table.play("as ann\n/orders actions:pass repeat:True\nas bob\n/orders actions:pass")
    assert "Next: run orders" in await table.play("as gm\n/init next")
    out = await table.play("/character set character:Ash field:unconscious value:yes")
    assert "**Thug** is up" in out and "run orders" not in out
    assert "**Thug** passes" in await table.play("/init next")
    out = await table.play("wait 6h")
    assert "Nobody acted" in out and "Repeating orders" not in out


async def test_a_fallen_player_is_not_advised_to_give_orders_in_a_lost_fight(table):
    await line_up(table, "Thug", "Ash")
    await table.play("as ann\n/orders actions:pass repeat:True\nas gm\n/init next")
    await table.play("/damage target:Ash amount:200")
    assert "Orders are no use to Ash" in await table.play("as ann\npress Same again")


async def test_orders_held_for_a_later_round_do_not_keep_the_clock_going(table):
    await table.play("/setup system:imperium\nchoose NPCs go ahead")
    await set_option(table, "deadline", "24 hours")
    await table.play("as ann\n/character create name:Ada template:Wolf Scout")
    await table.play("as bob\n/character create name:Bo template:Wolf Scout\nas gm")
    await table.play("/character set character:Ada field:talents value:Psyche Healing")
    await table.play("/damage target:Bo amount:3\n/init start\n/init join character:party")
    await table.play("/init add name:Ogre figures:con 900, body 50, agl 1, speed 5, strike 1")
    await table.play("dice 9 5 3\n/init begin\n/orders actions:pass repeat:True\nas ann")
    await table.play("/orders actions:cast Psyche Healing on Bo for 3\npress Go ahead")
    assert "Round 8" in await table.play("/orders target:Ogre")
    await table.play("as bob\n/orders actions:pass repeat:True")
    out = await table.play("wait 4d")
    assert STOPPED in out and (await fight(table)).round == 3


async def test_a_fight_won_while_deadlines_are_stopped_still_nudges_the_gm(table):
    await set_option(table, "nudge", "1 hour")
    await set_option(table, "deadline", "4 hours")
    await line_up(table, "Ash", "Goblin")
    assert STOPPED in await table.play("wait 5h\n" * 4)
    await table.play("/damage target:Goblin amount:900")
    out = await table.play("wait 5h")
    assert "gm" in out.pinged and "deadline has passed" not in out
    assert not (await table.play("wait 5h")).posts


async def test_a_gm_restarts_stopped_deadlines_only_by_playing_a_turn(table):
    await line_up(table, "Ash", "Bram", "Goblin")
    await set_option(table, "deadline", "1 hour")
    assert STOPPED in await table.play("wait 12h")
    for command in ("/damage target:Ash amount:900", "/undo", "/redo", "/init add name:Rat"):
        assert "Deadline <t:" not in await table.play(command)
        assert not (await table.play("wait 2h")).posts
    assert "Deadline <t:" in await table.play("/init next")
