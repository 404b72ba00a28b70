"""What /status tells a GM: calls, secret rolls and hidden NPCs."""

import pytest

from tests.cogs.games import line_up, make_party, muster, set_option
from tests.cogs.play.reading import news_and_retractions
from tests.cogs.play.scenes import BARRY, PAIR, WREN, every_system


@pytest.mark.parametrize(
    ("system", "skill"), [("paraspace", "Notice"), ("gurps", "DX"), ("imperium", "Agility")]
)
@pytest.mark.parametrize("answer", ["as ann\npress Roll", "wait 5h"])
async def test_a_gm_reads_the_results_of_their_call(table, system, skill, answer):
    await make_party(table, system, PAIR)
    await set_option(table, "deadline", "4 hours")
    await table.play(f"/call skill:{skill}\n{answer}")
    assert "**Ash**, " in (await news_and_retractions(table, "gm"))[0]
    assert "**Ash**, " not in (await news_and_retractions(table, "gm"))[0]


async def test_a_gm_with_no_fight_reads_posts(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("as bob\n/say Anyone home?")
    assert "Anyone home?" in (await news_and_retractions(table, "gm"))[0]
    assert "Anyone home?" not in (await news_and_retractions(table, "gm"))[0]


async def test_a_gm_reads_once_of_a_door_that_a_hidden_npc_opens(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=0)
    await table.play("/map new size:8x4\n/map draw what:door at:G3")
    await table.play("/init add name:Lurker hidden:True at:H3\n/init begin")
    await table.play("/init set name:Lurker initiative:90")
    out = await table.play("/move character:Lurker to:G3")
    assert "The door at G3 opens." in out.public and "Lurker" not in out.public
    assert (await table.play("/log")).text.count("door at G3") == 1


async def test_a_gm_is_not_told_of_the_shopping_before_their_fight(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("as bob\n/gear add item:Jade Idol\n/say Ready\nas gm\n/init start")
    await table.play("as bob\n/init join")
    news = (await news_and_retractions(table, "gm"))[0]
    assert "Ready" in news and "**Bram** joins" in news and "Idol" not in news


@pytest.mark.parametrize("since", ["", "/init start\n/init join character:party\n"])
async def test_a_gms_first_look_has_the_players_posts(table, since):
    await table.play(f"{BARRY}/say First post\nwait 1h")
    assert "First post" in await table.play(f"as gm\n{since}/status")
    assert "First post" not in await table.play("/status")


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


async def test_a_gms_catch_up_heads_a_blow_with_its_own_round(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as gm\n/status" + "\nas ann\n/init next\nas gm\n/init next" * 2)
    await table.play("as ann\ndice 5 6 5\n/attack target:Goblin")
    out = await table.play("as gm\n/status")
    assert "**Round 3**\n💨 **Ash** misses" in out


@every_system
@pytest.mark.parametrize("roll", ["/roll d10+700", "/check skill:Stealth"])
async def test_status_shows_a_gm_the_rolls_that_were_made_for_them(table, system, roll):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    told = "700" if "700" in roll else {"imperium": "Str"}.get(system, "Stealth")
    roll = roll.replace("Stealth", told)
    await table.play(f"/xp award amount:1\n/status\nas ann\n{roll} secret:gm")
    assert told not in await table.play("as bob\n/status")
    assert told in await table.play("as gm\n/status")


@pytest.mark.parametrize(
    "secret",
    ["as bob\n/roll d10 secret:gm", "/call Notice secret:True\nas bob\npress Roll"],
)
async def test_a_gm_is_told_by_dm_that_there_are_secret_rolls(table, secret):
    await table.play(f"{BARRY}{WREN}as gm\n/status\n{secret}\nas gm\n/say Done.\nin dm")
    assert "secret rolls" not in await table.play("as ann\n/status")
    assert "secret rolls" in await table.play("as gm\n/status")
    assert "secret rolls" not in await table.play("/status")


@pytest.mark.parametrize("roll", ["/roll d10", "/table Omens"])
async def test_a_gm_is_told_whose_secret_roll_it_is(table, roll):
    await table.play(f"{BARRY}{WREN}as gm\n/homebrew table name:Omens players:True")
    await table.play(f"fill rows:crows\\ncomet\n/status\nas bob\n{roll} secret:gm")
    assert "@bob rolls in secret" in await table.play("as gm\n/status")


@every_system
async def test_a_gm_alone_is_told_that_a_hidden_npc_has_no_orders(table, system):
    await make_party(table, system, PAIR)
    await table.play("/init start\n/init join character:party\n/init add name:Lurker hidden:True")
    await table.play("/init begin surprised:NPCs")
    out = await table.play("/status")
    assert "Give orders for **Lurker**" in out and not out.public
    assert "Lurker" not in (await table.play("press Share")).public
    assert "Lurker" not in await table.play("as ann\n/status")


@pytest.mark.parametrize("first", ["/setup system:paraspace", "/say Welcome.", "/say Hi\n/undo"])
async def test_a_new_gm_finds_the_server_by_dm(table, first):
    await table.play(
        f"{first}\n{BARRY}/character export\n/character delete character:Barry\npress Delete"
    )
    out = await table.play("/character import file:barry.yaml\nas gm\nin dm\n/status")
    assert "asks to" in out and "[Approve]" in out
