"""However a player misses a deadline, that Round does not wait for them again. And a clock that
has stopped starts only when somebody plays."""

import pytest

from rules.core.options import GO_AHEAD
from tests.cogs.games import EVERY_SYSTEM, fight, line_up, muster, set_option

KEST = "as ann\n/character create name:Kest template:Scout\n/defence ask\n"
BARRY = "as ann\n/character create name:Barry template:Warrior\n"
WREN = "as bob\n/character create name:Wren template:Scout\n"
START = "as gm\n/init start\n/init join character:party\n"


async def test_a_missed_defence_passes_the_turn_too(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(
        f"{KEST}as gm\n/init start\n/init add template:Orc count:2\n/init join character:Kest\n"
        "dice 10 9 5\n/init begin\n/orders actions:attack, pass"
    )
    out = await table.play("dice 1 10 1 10\nwait 61m")
    assert "time ran out" in out and (await fight(table)).round == 2
    await table.play("as gm\n/undo")
    assert (await fight(table)).question
    await table.play("/redo")
    assert (await fight(table)).round == 2


async def missed_defence(table, orders=""):
    """Ash has missed the deadline for a defence, and is next after Bram."""
    await line_up(table, "Orc", "Bram", "Ash", "Imp")
    await set_option(table, "deadline", "1 hour")
    await table.play(f"as ann\n/defence ask\n{orders}\nas gm\ndice 3 3 3\n/attack target:Ash")
    assert "**Bram** is up" in await table.play("dice 1 1 2\nwait 61m")


async def test_the_turn_is_passed_when_it_comes_later(table):
    await missed_defence(table)
    out = await table.play("as bob\n/init next")
    assert "**Ash** passes the Round: time ran out" in out and out.pinged == ["gm"]


async def test_new_orders_bring_a_player_back(table):
    await missed_defence(table)
    out = await table.play("as ann\n/orders\n/orders cancel:True\nas bob\n/init next")
    assert "**Ash** is up" in out and out.pinged == ["ann"]


async def test_orders_that_had_paused_are_not_waited_for_after_a_missed_defence(table):
    paused = "/orders target:only Rat\nas gm\n/damage target:Rat amount:500"
    await missed_defence(table, f"as gm\n/init add name:Rat\nas ann\n{paused}")
    out = await table.play("as bob\ndice 6 6 4\n/init next")
    assert "**Ash** misses" in out and "ann" not in out.pinged


async def test_one_deadline_covers_all_of_a_players_characters(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(
        f"{BARRY}/character create name:Kest template:Scout\nas gm\n/init start\n"
        "/init join character:Barry, Kest\n/init add template:Orc\ndice 10 9 1\n/init begin"
    )
    out = await table.play("wait 61m")
    assert "**Kest** passes the Round" in out and out.pinged == ["gm"]


async def test_a_deadline_missed_in_an_ambush_covers_round_one(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(f"{BARRY}{START}/init add template:Orc\n/init begin surprised:Orc")
    out = await table.play("dice 10 1\nwait 61m")
    assert "**Orc** is up" in out and out.pinged == ["gm"]


async def test_orders_for_one_character_bring_back_the_players_others(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(
        f"{BARRY}/character create name:Kest template:Scout\nas gm\n/init start\n"
        "/init join character:Barry, Kest\n/init add template:Orc\ndice 10 1 8\n/init begin"
    )
    assert "**Orc** is up" in await table.play("wait 61m")
    out = await table.play("as ann\n/orders character:Barry\nas gm\n/init next")
    assert "**Kest** is up" in out


async def test_a_round_that_waits_for_any_player_does_not_wait_for_an_absent_one(table):
    await line_up(table, "Orc", "Ash")
    await set_option(table, "deadline", "1 hour")
    await set_option(table, GO_AHEAD.key, "on")
    await table.play(
        "as ann\n/defence ask\n/orders actions:pass repeat:True\n"
        "as gm\n/init next\ndice 3 3 3\n/attack target:Ash"
    )
    assert (await fight(table)).round == 2
    await table.play("dice 1 1 2\nwait 61m")
    assert (await fight(table)).round == 3


async def won(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(
        f"{BARRY}{WREN}{START}/init add template:Goblin\ndice 5 5 1\n/init begin\n"
        "as bob\n/orders\nas ann\ndice 10 1\n/attack target:Goblin\nwait 2d\nas bob\nin dm"
    )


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
