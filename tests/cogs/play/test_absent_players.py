"""What one absence costs a table, and what someone who comes back is told."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, documents, fight, make_party, muster, set_option

BARRY = "as ann\n/character create name:Barry template:Warrior\n"
ZEV = "as dan\n/character create name:Zev template:Sorcerer\n"
ASH = {"ann": "Ash"}


@pytest.mark.parametrize(
    "actions", ["first aid on Barry", "first aid on Barry, first aid on Barry"]
)
async def test_one_deadline_plays_past_what_orders_ask(table, actions):
    await set_option(table, "deadline", "1 hour")
    out = await table.play(
        f"{BARRY}as cat\n/character create name:Odile template:Cleric\n"
        "as gm\ndice 1\n/damage target:Barry amount:95\n/init start\n/init join character:party\n"
        "/init add template:Goblin\n/init begin\n/init set name:Odile initiative:30\n"
        f"as cat\n/orders actions:{actions}"
    )
    assert "Try anyway" in out
    out = await table.play("dice 1 10\nwait 61m")
    assert "does not go through" in out and "Try anyway" not in out
    assert "**Goblin** is up" in out and out.pinged == ["gm"]
    await table.play("as gm\n/undo")
    assert (await fight(table)).question
    assert "**Goblin** is up" in await table.play("/redo")


async def test_a_missed_deadline_for_luck_covers_the_round(table):
    await set_option(table, "deadline", "1 hour")
    out = await table.play(
        f"{BARRY}{ZEV}as gm\n/init start\n/init join character:party\n/init add template:Orc\n"
        "dice 1 1 10\n/init begin\nas dan\n/orders luck:True\nas ann\n/orders actions:pass\n"
        "as gm\ndice 10 1 10 10 1 10 10 1\n/orders target:Zev modifier:+10"
    )
    assert "Luck could turn that" in out
    out = await table.play("dice 10 1 10 10 1 10 10 1\nwait 61m")
    assert "kills **Zev**" in out and "Luck could turn that" not in out


@pytest.mark.parametrize("since", ["", "/init start\n/init join character:party\n"])
async def test_a_gms_first_look_has_the_players_posts(table, since):
    await table.play(f"{BARRY}/say First post\nwait 1h")
    assert "First post" in await table.play(f"as gm\n{since}/status")
    assert "First post" not in await table.play("/status")


async def test_a_bystanders_look_stores_nothing(table):
    await table.play(f"{BARRY}/say First post")
    before = await documents(table, kinds=None)
    await table.play("as bob\n/status")
    assert await documents(table, kinds=None) == before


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


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_by_dm_shows_how_the_others_in_sight_stand(table, system):
    await muster(table, system, {"ann": "Ash", "bob": "Bram"}, goblins=1)
    await table.play("/init add name:Lurker hidden:True\n/init begin")
    now = (await table.play("as ann\nin dm\n/status")).text.partition("**Now**")[2]
    assert "▰▰▰▰▰▰ **Bram**" in now and "▰▰▰▰▰▰ **Goblin**" in now and "Lurker" not in now


async def test_typing_the_check_that_was_called_answers_the_call(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(f"{BARRY}{ZEV}as gm\n/call Notice target:14")
    out = await table.play("as ann\ndice 10\n/check skill:notic target:14")
    assert "**1 of 2** rolled: 1 succeeded" in out
    assert "waiting for **Barry**" not in await table.play("/status")
    assert "waiting for **Barry**" in await table.play("as gm\n/undo\nas ann\n/status")
    await table.play("as gm\n/redo")
    assert "**2 of 2** rolled: 1 succeeded, 1 failed" in await table.play("dice 2\nwait 61m")


@pytest.mark.parametrize(
    ("called", "typed"),
    [("", "target:10"), ("", "target:14 secret:me"), ("secret:True", "target:14")],
)
async def test_a_check_on_other_terms_says_that_the_call_is_still_open(table, called, typed):
    await table.play(f"{BARRY}as gm\n/call Notice target:14 {called}")
    assert "Press **Roll**" not in await table.play("as ann\n/check Stealth target:14")
    out = await table.play(f"/check Notice {typed}")
    assert "Press **Roll**" in out and "Press" not in out.public
    assert "waiting for **Barry**" in await table.play("/status")


async def test_undo_names_the_channel_that_is_in_its_way(table):
    await make_party(table, "gurps", ASH)
    out = await table.play("/xp award amount:1\nin side\n/xp award amount:2\nin table\n/undo")
    assert "a later change in #side is in the way" in out


@pytest.mark.parametrize("roll", ["Stealth vs13", "Stealth vs.13", "Stealth+2vs13"])
async def test_a_roll_in_a_post_needs_no_space_before_its_number(table, roll):
    assert "against 13" in (await table.play(f"{BARRY}/say [[{roll}]]")).public


async def test_orders_say_that_a_move_towards_a_square_is_one_move(table):
    await table.play(f"{BARRY}as gm\n/map new size:12x4\n/init join character:Barry at:A1")
    assert "move once towards J1" in await table.play("as ann\n/orders actions:move towards J1")


async def test_spoils_say_when_they_were_left(table):
    await table.play(
        f"{BARRY}as gm\n/init start\n/init join character:party\n/init add template:Goblin\n"
        "/gear add item:Dagger character:spoils\n/init begin\n"
        "/damage target:Goblin amount:500\n/init end"
    )
    assert "Left <t:" in await table.play("as ann\n/status")


@pytest.mark.parametrize(
    ("between", "offers"), [("", 2), ("/gear sell item:all character:stash", 1)]
)
async def test_one_thing_in_the_stash_is_offered_once(table, between, offers):
    won = (
        "as gm\n/init start\n/init join character:party\n/init add name:Rat\n"
        "/gear add item:Dagger character:spoils\n/init begin\n/damage target:Rat amount:500\n"
        "/init end\n"
    )
    out = await table.play(f"{BARRY}{won}{between}\n{won}as ann\n/status")
    assert out.text.count("still to claim") == offers
