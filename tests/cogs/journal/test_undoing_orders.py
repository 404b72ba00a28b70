"""An undo loses nobody's orders or words, though they have given the next Round's."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, ORCS, documents, fight, line_up, muster, set_option
from tests.cogs.play.scenes import KEST_JOINS

TWO_BLOWS = "as ann\ndice 9 2 5 5 5 5\n/orders actions:attack Orc 1, attack Orc 2, pass"


def words(text):
    return [word for word in ("Alpha", "Beta", "Gamma") if word in text]


async def ash_is_a_round_ahead(table, repeat=False):
    await line_up(table, "Bram", "Ash", "Cole")
    await table.play(f"as ann\n/orders actions:pass say:Alpha repeat:{repeat}")
    await table.play("as cat\n/orders actions:pass\nas bob\n/orders actions:pass")
    await table.play("as ann\n/orders actions:pass say:Beta\nas gm")


@pytest.mark.parametrize("repeat", [False, True])
async def test_both_rounds_orders_run_in_their_own_round(table, repeat):
    await ash_is_a_round_ahead(table, repeat)
    await table.play("/undo\nrestart")
    assert "Orders for Round 2" in await table.play("as ann\n/status")
    assert words((await table.play("as gm\npress Next")).public) == ["Alpha"]
    assert words((await table.play("as bob\n/init next")).public) == ["Beta"]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_whoever_set_the_round_off_keeps_both_too(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    await set_option(table, "sides", "on")
    # The Goblin is too quick for Ash ever to win the initiative.
    quick = {"paraspace": "initiative 50", "imperium": "speed 99", "gurps": "speed 12"}[system]
    await table.play(f"/init add name:Goblin figures:{quick}\n/init begin\n/orders actions:pass")
    await table.play("as ann\n/orders actions:pass say:Alpha")
    assert not (await table.play("/orders actions:pass say:Beta")).public
    await table.play("as gm\n/undo")
    assert words((await table.play("press Next")).public) == ["Alpha"]
    assert words((await table.play("/orders actions:pass")).public) == ["Beta"]


async def test_redo_puts_everything_back(table):
    await ash_is_a_round_ahead(table)
    before = await documents(table)
    await table.play("/undo\n/redo")
    assert await documents(table) == before


async def test_orders_mended_after_the_undo_leave_the_next_rounds(table):
    await ash_is_a_round_ahead(table)
    out = await table.play("/undo\nas ann\n/orders actions:pass say:Gamma")
    assert "already given for Round 2" in out
    await table.play("as gm\n/redo")
    assert words((await table.play("as bob\n/init next")).public) == ["Beta"]


async def test_two_rounds_can_be_taken_back(table):
    await ash_is_a_round_ahead(table)
    await table.play("as cat\n/orders actions:pass\nas bob\n/orders actions:pass")
    await table.play("as ann\n/orders actions:pass say:Gamma\nas gm\n/undo\n/undo")
    assert (await fight(table)).round == 1
    assert words((await table.play("press Next")).public) == ["Alpha"]
    assert words((await table.play("press Next")).public) == ["Beta"]
    assert words((await table.play("as bob\n/init next")).public) == ["Gamma"]


async def test_cancelling_for_the_next_round_leaves_the_undone_one_its_orders(table):
    await ash_is_a_round_ahead(table, repeat=True)
    await table.play("as ann\n/orders cancel:True\nas gm\n/undo")
    assert words((await table.play("press Next")).public) == ["Alpha"]
    assert "**Ash** is up" in await table.play("/orders character:Bram actions:pass")


async def test_cancel_withdraws_both(table):
    await ash_is_a_round_ahead(table)
    await table.play("/undo\nas ann\n/orders cancel:True")
    assert "Orders for" not in await table.play("/status")


async def test_a_gms_undo_gives_one_instruction_where_npcs_go_ahead(table):
    await ash_is_a_round_ahead(table)
    await set_option(table, "ahead", "on")
    await table.play("as bob\n/orders actions:pass")
    out = await table.play("as gm\n/undo")
    assert "GM's **Next**" in out and "any player" not in out and "cat" not in out.pinged
    assert not (await table.play("as ann\npress Same again")).public
    await table.play("as gm")
    assert words((await table.play("press Next")).public) == ["Beta"]


async def test_a_correction_that_reopens_the_round_keeps_both_rounds_orders(table):
    await line_up(table, "Dara", "Bram", "Ash")
    await table.play("as bob\n/defence standing:none\n/orders actions:pass")
    await table.play("as ann\n/orders actions:pass say:Alpha condition:pause if Bram is hurt")
    await table.play("as gm\ndice 5 5 5\n/orders character:Dara target:Bram")
    await table.play("as ann\n/orders actions:pass say:Beta")
    assert "orders have paused" in await table.play("as gm\ndice 6\n/correct modifier:+8")
    assert words((await table.play("as ann\npress Same again")).public) == ["Alpha"]
    assert words((await table.play("as gm\n/init next\n/init next")).public) == ["Beta"]


async def test_words_that_wait_for_a_later_round_are_in_a_persons_data(table):
    await ash_is_a_round_ahead(table)
    await table.play("/undo\nas ann")
    (exported,) = (await table.play("/privacy export")).files.values()
    assert b"Beta" in exported


async def test_orders_that_an_undo_leaves_for_a_later_round_say_when_they_start(table):
    await line_up(table, "Ash", "Orc")
    await table.play("/orders actions:pass repeat:True\nas ann\npress Pass\n/orders repeat:True")
    out = await table.play("as gm\n/undo\n/undo\nas ann\n/status")
    assert "Orders for every Round from Round 2" in out


async def test_an_undo_to_a_turn_by_hand_holds_no_orders_behind_it(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await set_option(table, "ahead", "on")
    await table.play("as ann\n/orders actions:pass\nas bob\n/init next")
    assert "GM's **Next**" not in await table.play("as gm\n/undo")
    assert "**Orc** is up" in await table.play("as bob\n/init next")


async def test_orders_given_between_undo_and_redo_run_at_next(table):
    await line_up(table, "Ash", "Bram", "Goblin")
    await table.play("as ann\n/init next all:True\nas gm\n/undo\nas bob\n/orders")
    out = await table.play("as gm\n/redo")
    assert "The orders for **Bram** stay" in out.public
    out = await table.play("/init next")
    assert "**Goblin**" in out.public and "**Bram** passes" not in out.public


async def test_an_undo_says_in_private_that_it_took_back_the_callers_orders(table):
    await table.play(KEST_JOINS + "/init add template:Orc name:Lurker hidden:True")
    await table.play("dice 1 10\n/init begin\ndice 1 9\n/orders target:Kest repeat:True")
    out = await table.play("/undo")
    assert "orders that you gave **Lurker** are taken back too" in out
    assert "Lurker" not in out.public and "taken back" not in out.public


async def test_the_fallen_had_no_orders_to_take_back(table):
    await table.play(KEST_JOINS + "/init add template:Orc count:2")
    await table.play("dice 1 10 9\n/init begin\n/damage target:Orc 2 amount:500")
    out = await table.play("dice 1 9\n/orders character:Orc actions:attack Kest, pass\n/undo")
    assert "orders that you gave **Orc 1** are taken back too" in out


async def test_undo_names_a_run_of_orders(table):
    out = await table.play(f"{ORCS}{TWO_BLOWS}\nas gm\n/undo")
    assert "Undone: a run of 2 steps on orders, from Round 1." in out


async def test_an_undo_names_the_deed_of_orders_that_a_gm_gave_for_a_player(table):
    await line_up(table, "Ash", "Goblin")
    out = await table.play("dice 5 5 5\n/orders character:Ash\n/undo")
    assert "Undone: **Ash** misses **Goblin**" in out


async def test_repeating_orders_outlast_an_undo_to_a_round_that_they_were_done_with(table):
    await line_up(table, "Ash", "Bram", "Orc")
    await table.play("/orders actions:pass repeat:True\nas ann\n/orders actions:pass repeat:True")
    await table.play("as bob\n/init next\nas gm\n/init next")
    assert "Round 3" in await table.play("as ann\n/orders actions:pass say:Gamma")
    await table.play("as gm\n/undo\n/undo\nas bob\n/init next")
    assert "**Bram** is up" in await table.play("as gm\n/init next")
    assert words((await table.play("as bob\n/init next")).public) == ["Gamma"]


@pytest.mark.parametrize("start", ["wait 25h", "/init next"])
async def test_an_undone_round_waits_for_the_gm_however_it_began(table, start):
    await line_up(table, "Orc", "Ash")
    await set_option(table, "ahead", "on")
    await table.play("/setup\nchoose Deadline\nchoose 24 hours\n/orders actions:pass repeat:True")
    await table.play(f"as ann\n/orders actions:pass repeat:True\nas gm\n{start}")
    out = await table.play("/undo")
    assert "Waiting for the GM" in out and "any player" not in out
    assert not (await table.play("as ann\npress Same again")).public
    assert "Round 3" in await table.play("as gm\npress Next")


async def test_a_correction_after_an_undo_still_waits_for_the_gm(table):
    await line_up(table, "Ash", "Orc", "Elf")
    await set_option(table, "ahead", "on")
    await table.play("/orders actions:pass repeat:True\nas ann\n/init next")
    await table.play("dice 3 3 3" + " 6" * 12 + "\n/orders target:Orc repeat:True")
    await table.play("press Same again\nas gm\n/undo")
    out = await table.play("/correct modifier:-9")
    assert "misses **Orc**" in out and "Waiting for the GM" in out
    assert "**Elf** passes" in await table.play("press Next")
