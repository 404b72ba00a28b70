"""When a fight counts as won, when End fight is offered, and what ending it reports."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up, muster, set_option
from tests.cogs.play.on_a_map import TEMPLATES
from tests.cogs.play.scenes import KEST_JOINS

FIGHT = """as ann
/character create name:Kest template:Scout
as gm
/init start
/init join character:party
/init add template:Goblin figures:hp 6
"""
WORDS = ["Someone unseen", "**Someone unseen**"]


async def ambush(table):
    await table.play(FIGHT + "/init add template:Goblin name:Lurker hidden:True")
    await table.play("dice 10 1 9\n/init begin\n/orders")
    out = await table.play("as ann\ndice 10 1 1 10\n/orders")
    assert "someone unseen took part" in out and "End fight" not in out.buttons


@pytest.mark.parametrize("words", WORDS)
async def test_words_said_with_the_last_blow_are_no_ambush(table, words):
    await table.play(FIGHT + "dice 10 1\n/init begin")
    out = await table.play(f"as ann\ndice 10 1 10\n/attack target:Goblin say:{words} did it")
    assert "End fight" in out.buttons and "took part" not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_post_does_not_take_end_fight_from_a_nudge(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await set_option(table, "nudge", "12 hours")
    await table.play("/init begin\n/damage target:Goblin amount:900")
    await table.play("as ann\n/say **Someone unseen** is watching\nas gm")
    for line in ("wait 13h", "/init show", "/status"):
        assert "End fight" in (await table.play(line)).buttons


@pytest.mark.parametrize("since", ["", "as ann\n/say Who is there?\n/check skill:Notice"])
@pytest.mark.parametrize("line", ["/init show", "/status", "in dm\n/status", "wait 13h"])
async def test_nothing_offers_end_fight_while_the_prompt_does_not(table, since, line):
    await set_option(table, "nudge", "12 hours")
    await ambush(table)
    out = await table.play(f"{since}\nas gm\n{line}")
    assert out.text and "End fight" not in out.buttons and "can end the fight" not in out


async def test_the_board_agrees_with_the_prompt_through_undo_and_redo(table):
    await ambush(table)
    await table.play("as gm")
    offered = []
    for line in ("/init remove name:Lurker", "/init next", "/undo", "/redo", "/undo", "/undo"):
        if "Pass" in (out := await table.play(line)).buttons:
            offered.append("End fight" in out.buttons)
            assert ("End fight" in (await table.play("/init show")).buttons) == offered[-1]
    assert True in offered


async def test_a_redo_remembers_that_someone_unseen_took_part(table):
    await ambush(table)
    out = await table.play("as gm\n/undo\n/redo")
    assert "ann" in out.pinged and "End fight" not in out.buttons
    assert "End fight" not in (await table.play("/init show")).buttons


async def test_a_foe_felled_after_an_unseen_shot_ends_the_fight_everywhere(table):
    await line_up(table, "Lurker", "Ash", "Goblin")
    await table.play("/init set name:Lurker hidden:True")
    assert "Someone unseen" in await table.play("dice 6 6 4\n/attack target:Ash character:Lurker")
    for line in ("/damage target:Goblin amount:900", "/init show", "/status"):
        assert "End fight" in (await table.play(line)).buttons


async def test_the_gm_is_told_when_the_last_foe_falls_during_an_ambush(table):
    await table.play(KEST_JOINS + "/init add template:Goblin figures:hp 6")
    await table.play("/init add template:Goblin name:Lurker hidden:True")
    await table.play("dice 10 1 9\n/init begin\n/orders")
    out = await table.play("as ann\ndice 10 1 1 10\n/orders")
    assert sorted(out.pinged) == ["ann", "gm"] and "End fight" not in out.buttons
    assert "but someone unseen took part" in out.public and "Lurker" not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_it_says_that_it_counts_only_the_partys_npcs(table, system):
    await muster(table, system)
    await table.play(f"/init add template:{TEMPLATES[system]} name:Martha side:Players")
    out = await table.play("/init end")
    assert "Players: 0 of 1 NPC down" in out and "NPCs: 0 of 2 down" in out
