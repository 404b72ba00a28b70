"""What is told to, and asked of, people who are not at the table."""

import re

import pytest

from tests.cogs.games import EVERY_SYSTEM, muster

DEADLINE = "as gm\n/setup\nchoose Deadline\nchoose 24 hours"


async def test_a_side_scene_that_names_you_comes_with_its_posts(table):
    out = await table.play("""
        as bob
        /character create name:Wren template:Scout
        as gm
        /character create name:Silas npc:True template:Average
        in whisper
        allow bob
        /say character:Silas text:Bring me the key.
        /call skill:Notice target:12 character:Wren
        as bob
        in dm
        /status
    """)
    assert "Bring me the key." in out


async def hopeless_first_aid(table, then):
    return await table.play(f"""
        as cat
        /character create name:Odile template:Cleric
        /defence standing:ask
        as dan
        /character create name:Zev template:Sorcerer
        {DEADLINE}
        /damage target:Zev amount:85
        /init start
        /init join character:party
        /init add template:Goblin
        dice 1 1 10
        /init begin
        as cat
        /orders actions:first aid on Zev
        as gm
        dice 8 10
        /orders target:Odile
        {then}
    """)


async def test_orders_ask_nothing_more_of_a_player_who_missed_a_defence(table):
    out = await hopeless_first_aid(table, "wait 24h")
    assert "Try anyway" not in out.output
    assert "skips a step" in out.output


async def test_a_player_who_is_there_is_still_asked_and_told_of_the_kit(table):
    out = await hopeless_first_aid(table, "as cat\npress Parry with shield")
    assert "Try anyway" in out.buttons
    assert "That counts -5 for having no Medical Kit." in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_pass_by_the_deadline_says_so(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play(f"{DEADLINE}\n/init begin\n/orders actions:pass\nwait 24h")
    assert "**Ash** passes the Round: time ran out." in await table.play("as ann\n/status")


async def test_the_gm_is_told_who_is_hidden_and_not_that_the_fight_waits_for_them(table):
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        as gm
        /init start
        /init join character:party
        /init add template:Goblin
        /init add template:Bandit name:Lurker figures:hit 0 hidden:True
        dice 10 1 2 1 1
        /init begin
        /orders character:Goblin
        /orders character:Lurker repeat:True
        as ann
        dice 10 1 1 1 1 1 1 1 1 1 1
        /orders actions:attack, pass
    """)
    assert "Lurker" not in await table.play("/status")
    out = await table.play("as gm\n/status")
    assert "Waiting for Barry" in out
    assert "waiting for you" not in out
    assert "Still standing, and hidden: **Lurker**." in out


async def test_an_order_to_put_a_power_for_oneself_on_another_is_refused_at_once(table):
    await table.play("""
        as dan
        /character create name:Zev template:Sorcerer
        as gm
        /init start
        /init join character:party
        /init add template:Goblin
        dice 1 10
        /init begin
        as dan
    """)
    out = await table.play("/orders actions:cast shatter on Goblin")
    assert "Shatter cannot be put on someone else" in out
    assert "Orders for" in await table.play("/orders actions:cast shatter")


async def test_an_archer_does_not_step_back_to_see_a_shot_that_could_not_hit(table):
    out = await table.play("""
        as bob
        /character create name:Wren template:Scout
        /gear buy item:long bow
        /gear buy item:20 arrows
        /gear equip item:long bow
        as gm
        /map new size:12x8
        /map draw what:wall at:G1:G3, G6:G8
        /map draw what:cover at:I4
        /init join character:Wren at:A3
        /init add template:Bandit name:Archer at:J4
        dice 10 1
        /init begin
        /orders actions:pass repeat:True
        as bob
        /orders target:Archer
    """)
    metres = [int(one) for one in re.findall(r"moves to \w+, (\d+) m from", out.public)]
    assert metres[1:] and metres == sorted(metres, reverse=True)
