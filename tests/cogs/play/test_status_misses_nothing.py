"""`/status` tells each thing once, with its cause, and leaves out nothing that a reader needs."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party, muster

BARRY = "as ann\n/character create name:Barry template:Warrior\n"
WREN = "as bob\n/character create name:Wren template:Scout\n"
ODILE = "as cat\n/character create name:Odile template:Cleric\n"
START = "as gm\n/init start\n/init join character:party\n"
PAIR = {"ann": "Ash", "bob": "Bram"}


async def corrected_round(table):
    """The Round's last hit is on Wren, and a correction leaves Odile bleeding as it ends."""
    await table.play(
        f"{ODILE}{WREN}{START}/init add template:Ogre figures:damage 35\n"
        "/init add template:Bandit\ndice 1 1 3 2\n/init begin\n"
        "/orders character:Odile actions:pass\n/orders character:Wren actions:pass\n"
        "/orders character:Bandit target:Wren\ndice 10 1 1 1 1 1 9 5 5 5 9\n"
        "/orders character:Ogre actions:attack Odile, pass modifier:-10\n"
        "as cat\n/status"
    )
    assert "for 19 damage" in await table.play("as bob\n/status")
    await table.play("as gm\ndice 10 4 8\n/correct modifier:0 character:Ogre")


async def test_a_hit_is_not_told_again_for_the_bleeding_that_follows_it(table):
    await corrected_round(table)
    assert "19 damage" not in await table.play("as bob\n/status")
    out = await table.play("as cat\n/status")
    assert "for 94 damage" in out and "takes 4 damage from bleeding" in out


async def test_a_corrections_heading_does_not_lead_to_nothing(table):
    await corrected_round(table)
    assert "for the attack on **Odile**.\n" in await table.play("as cat\n/status")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_first_look_goes_back_to_the_start_of_an_imported_fight(table, system):
    await muster(table, system, PAIR)
    await table.play("/init begin\nas bob\n/say Steel rings.\nas gm")
    for _ in range(2):
        (name,) = (await table.play("/campaign export")).files
        await table.play(f"/campaign import file:{name}\npress Replace")
    for person in ("gm", "ann"):
        assert "Steel rings." in await table.play(f"wait 8d\nas {person}\n/status")


async def test_everyone_counts_the_same_lost_actions(table):
    await table.play(
        f"{BARRY}{WREN}{ODILE}{START}/init add name:Troll figures:hp 3000\ndice 9 5 3 1 1\n"
        "/init begin\n/orders actions:pass\nas ann\ndice 3 5 3 5\n"
        "/orders actions:attack, attack, attack, pass\nas bob\n/orders actions:aim, pass\n"
        "as cat\ndice 3 5\n/orders actions:pass"
    )
    for person in ("gm", "ann"):
        assert "costing 2 Actions" in await table.play(f"as {person}\n/status")


@pytest.mark.parametrize(
    "secret",
    ["as bob\n/roll d10 secret:gm", "/call Notice secret:True\nas bob\npress Roll"],
)
async def test_a_gm_is_told_by_dm_that_there_are_secret_rolls(table, secret):
    await table.play(f"{BARRY}{WREN}as gm\n/status\n{secret}\nas gm\n/say Done.\nin dm")
    assert "secret rolls" not in await table.play("as ann\n/status")
    assert "secret rolls" in await table.play("as gm\n/status")
    assert "secret rolls" not in await table.play("/status")


@pytest.mark.parametrize("first", [True, False])
async def test_the_luck_reminder_quotes_the_roll_that_luck_would_turn(table, first):
    rolls = "dice 2 5\n/say [[Stealth vs 7]] [[Notice vs 3]]"
    rolls = rolls if first else "dice 5 2\n/say [[Notice vs 3]] [[Stealth vs 7]]"
    await table.play(f"{BARRY}as gm\n/character set character:Barry field:LCK value:3")
    assert "**Failure** by 1" in await table.play(f"as ann\n{rolls}")
    reminder = (await table.play("/status")).text.partition("a point of Luck")[2]
    assert "Stealth" in reminder and "Notice" not in reminder


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_players_are_told_that_a_foe_in_sight_has_left(table, system):
    await muster(table, system, PAIR)
    await table.play(
        "/init add name:Lurker hidden:True\n/init begin\nas ann\n/status\n"
        "as gm\n/init remove name:Goblin 1, Lurker"
    )
    out = await table.play("as ann\n/status")
    assert "**Goblin 1** leaves the fight" in out and "Lurker" not in out


@pytest.mark.parametrize("secret", [False, True])
async def test_those_who_were_called_learn_how_an_open_call_came_out(table, secret):
    await make_party(table, "paraspace", PAIR)
    await table.play(f"/call Notice target:5 secret:{secret}\nas bob\ndice 9\npress Roll")
    assert ("Success" in await table.play("as ann\n/status")) != secret


async def test_a_fall_by_bleeding_says_so(table):
    await table.play(
        f"{ODILE}{WREN}{START}/init add template:Orc\n/init begin\ndice 10\n"
        "/damage target:Odile amount:109\nas bob\n/status\n/orders actions:pass\n"
        "as cat\n/orders actions:pass\nas gm\ndice 10\n/orders actions:pass"
    )
    out = await table.play("as bob\n/status")
    assert "**Odile** is down from bleeding." in out and "▱" not in out.text.partition("Now")[0]
