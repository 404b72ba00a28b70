"""When orders pause, what they say, and who is asked."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, fight, line_up, make_party, muster
from tests.cogs.play.reading import last_target
from tests.cogs.play.scenes import (
    ASH,
    AWAKE_AND_DEADLY,
    BARRY_JOINS,
    KEST_JOINS,
    SET_DEADLINE,
    drop,
    every_system,
    hopeless_first_aid,
)

PAIR = "as bob\n/character create name:Wren template:Scout\n" + KEST_JOINS


async def test_a_condition_pauses_once(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("as ann\n/orders condition:pause if hurt")
    out = await table.play("as gm\n/damage target:Ash amount:6")
    assert "paused. **Ash** is hurt" in out and out.pinged == ["ann"]
    await table.play("as ann\npress Same again\nas gm\n/init next")
    assert (await fight(table)).round == 2


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_fleeing_when_an_ally_is_down(table, system, on_map):
    await muster(table, system, {"ann": "Ash", "bob": "Bram"})
    if on_map:
        await table.play("/map new size:26x8\n/map place who:Ash at:X4")
    await table.play("/init begin")
    await drop(table, "Bram")
    await table.play("/orders actions:pass")
    out = await table.play("as ann\n/orders actions:flee if an ally is down")
    assert ("withdraws" if on_map else "away from") in out.public
    assert (await fight(table)).round == 2 and not await last_target(table, "Ash")


async def test_paused_orders_name_no_deadline_once_the_fight_is_won(table):
    await table.play(SET_DEADLINE + PAIR + "/init add template:Goblin figures:hp 1")
    await table.play("dice 1 10 1\n/init begin\n/orders actions:pass\nas bob\n/orders")
    out = await table.play("as ann\ndice 10 1 10\n/orders")
    assert "The GM can end the fight" in out and "by the deadline" not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_player_is_told_when_paused_orders_have_a_foe_again(table, system):
    await muster(table, system, ASH, goblins=0)
    await table.play("/init add name:Goblin hidden:True\n/init begin\n/orders actions:pass")
    assert "No foe is in sight" in await table.play("as ann\n/orders")
    assert not (await table.play("as gm\n/init add name:Lurker hidden:True")).pinged
    out = await table.play("/init set name:Goblin hidden:False")
    assert "orders are still paused" in out.public and out.pinged == ["ann"]
    assert "still paused" not in await table.play("/effect target:Ash name:Hex")
    assert "Orders for **Ash**" in await table.play("as ann\npress Same again")


async def test_a_player_who_is_there_is_still_asked_and_told_of_the_kit(table):
    out = await hopeless_first_aid(table, "as cat\npress Parry with shield")
    assert "Try anyway" in out.buttons
    assert "That counts -5 for having no Medical Kit." in out


@pytest.mark.parametrize(("given", "then"), [("target:Goblin", "Goblin"), ("cancel:True", None)])
async def test_a_question_lapses_with_the_orders_that_raised_it(table, given, then):
    asked = await hopeless_first_aid(table, "as cat\npress Parry with shield")
    await table.play("/defence standing:best")
    out = await table.play(f"dice 1 10\n/orders {given}")
    assert "waiting for an answer, and is dropped" in out.public
    assert not (await fight(table)).question and await last_target(table, "Odile") == then
    assert "earlier turn" in await table.press("Try anyway", on=asked, who="cat")
    if then is None:
        assert "Try anyway" in (await table.play("/undo")).buttons


@pytest.mark.parametrize(
    "then", ["/orders target:Goblin", "press Parry with shield\npress Same again"]
)
async def test_orders_that_answer_nothing_say_that_the_question_stands(table, then):
    out = await hopeless_first_aid(table, f"as cat\n{then}")
    assert "still waits for an answer from **Odile**" in out and not out.public
    assert (await fight(table)).question


@every_system
@pytest.mark.parametrize("lurker", [True, False])
async def test_orders_pause_aloud_whether_or_not_a_foe_is_hidden(table, system, lurker):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("as gm\n/init start\n/init join character:party\n/init add name:Rat")
    if lurker:
        await table.play("/init add name:Lurker hidden:True")
    await table.play("/damage target:Rat amount:999\n/init begin surprised:NPCs\nas ann")
    out = await table.play("/orders")
    assert "orders have paused. No foe is in sight. @ann" in out.public
    assert out.pinged == ["ann"]
    assert "End fight" not in (await table.play("/status")).buttons


async def test_a_paused_npcs_line_says_where_the_reason_is(table):
    await line_up(table, "Ash", "Bram", "Thug")
    await table.play("/orders target:only Ash")
    out = await table.play("/damage target:Ash amount:900")
    assert "**Thug**'s orders have paused. **Details** tells the GM why." in out
    assert "orders have paused. **Ash**" in await table.play("press Details")


async def test_repeating_orders_only_for_the_fallen_pause_once_their_list_is_done(table):
    await line_up(table, "Bram", "Ash", "Orc", "Troll")
    await table.play("as ann\n/orders target:only Orc actions:kneel repeat:True")
    await table.play("as gm\n/damage amount:500 target:Orc")
    out = await table.play("/init next")
    assert "**Ash** kneels" in out and "orders have paused" in out and "ann" in out.pinged


@pytest.mark.parametrize("given", ["target:only Orc", "condition:pause if Orc is down"])
async def test_repeating_orders_pause_at_once_after_their_owners_turn(table, given):
    await table.play(SET_DEADLINE)
    await line_up(table, "Ash", "Bram", "Orc", "Troll")
    await table.play(f"as ann\ndice 5 5 6\n/orders {given} repeat:True")
    out = await drop(table, "Orc")
    assert "orders have paused. **Orc** is down" in out and out.pinged == ["ann"]
    assert "Give orders for **Ash**" in await table.play("as ann\n/status")
    # This Round's deadline is not theirs, and the next Round does not tell them again.
    assert "make the best" not in await table.play("wait 25h")
    out = await table.play("as gm\n/init next")
    assert "Round 2" in out and "have paused" not in out
    assert "Paused: Orc is down" in await table.play("as ann\n/status")


async def test_orders_for_the_next_round_pause_at_once_but_spent_ones_do_not(table):
    await line_up(table, "Ash", "Bram", "Cole", "Orc", "Troll")
    await table.play("as ann\n/init next\n/orders target:only Orc")
    await table.play("as bob\ndice 5 5 6\n/orders target:only Orc")
    out = await drop(table, "Orc")
    assert "**Ash**'s orders have paused" in out and out.pinged == ["ann"]


async def test_orders_pause_and_ping_when_the_only_target_is_gone(table):
    await line_up(table, "Ash", "Bram", "Goblin", "Orc")
    await table.play("as bob\n/orders target:only Goblin")
    out = await table.play("as gm\n/damage target:Goblin amount:500")
    assert "orders have paused. **Goblin** is down" in out and out.pinged == ["bob"]
    assert (await table.play("/init next")).pinged == ["bob"]
    assert "**Orc**" in await table.play("as bob\n/orders")


async def test_orders_pause_before_an_effort_that_could_kill(table):
    out = await table.play(
        f"""{AWAKE_AND_DEADLY}
        /init start
        /init join character:party
        /init add name:Bandit
        dice 1 10
        /init begin
        as ann
        /orders target:Bandit
        as gm
        /init next"""
    )
    assert "would collapse from the effort" in out and "tries to carry on" not in out


async def test_orders_with_nobody_in_sight_say_why_they_stopped(table):
    out = await table.play(
        f"{BARRY_JOINS}/init add name:Lurker hidden:True\n/init begin\nas ann\n/orders"
    )
    assert "orders have paused. No foe is in sight" in out and "Lurker" not in out


async def test_orders_to_aim_say_when_no_foe_is_left(table):
    await line_up(table, "Thug", "Ash")
    await table.play("/gear add item:Sidearm character:Ash")
    await table.play("/orders character:Ash actions:aim target:Thug weapon:Sidearm")
    assert "paused. No foe is in sight" in await table.play("/damage target:Thug amount:60")


@every_system
@pytest.mark.parametrize("hidden", [False, True])
async def test_the_gm_is_told_when_an_npcs_paused_orders_have_a_foe_again(table, system, hidden):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("/init start\n/init join character:party")
    await table.play(f"/init add name:Wolf hidden:{hidden}\n/init begin surprised:Players")
    await table.play("/damage target:Ash amount:999\n/orders")
    assert "orders paused" in await table.play("/init show private:True")
    out = await table.play("/heal target:Ash")
    assert "**Wolf**'s orders are still paused" in out
    assert ("paused" in out.public) is not hidden
    await table.play("press Same again")
    assert await last_target(table, "Wolf") == "Ash"
