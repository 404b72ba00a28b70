"""Places where the bot warns, or takes the likely meaning, so that nobody is caught out."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party

every_system = pytest.mark.parametrize("system", EVERY_SYSTEM)


@every_system
@pytest.mark.parametrize("roll", ["/roll d10+700", "/check skill:Stealth"])
async def test_status_shows_a_gm_the_rolls_that_were_made_for_them(table, system, roll):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    told = "700" if "700" in roll else {"imperium": "Str"}.get(system, "Stealth")
    roll = roll.replace("Stealth", told)
    await table.play(f"/xp award amount:1\n/status\nas ann\n{roll} secret:gm")
    assert told not in await table.play("as bob\n/status")
    assert told in await table.play("as gm\n/status")


async def test_a_short_name_means_the_one_npc_who_is_still_standing(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play(
        """/init start
        /init join character:party
        /init add name:Bandit count:2
        /damage target:Bandit 1 amount:5 type:knockout
        dice 10 1
        /init begin
        as ann"""
    )
    out = await table.play("dice 1 1\n/attack target:band")
    assert "misses **Bandit 2**" in out


async def test_parting_with_the_weapon_in_hand_is_mentioned(table):
    await table.play(
        """/character create name:Wren template:Scout
        /gear buy item:longbow quantity:2
        /gear equip item:bow"""
    )
    assert "holding" not in await table.play("/gear sell item:bow")
    assert "no longer holding Long Bow" in await table.play("/gear sell item:bow")


async def test_first_aid_that_only_just_succeeds_heals_nothing(table):
    await table.play(
        """/character create name:Zed template:Sorcerer
        /character set character:Zed field:Medical value:3
        /damage target:Zed amount:3"""
    )
    # 1 + 6 INT + 3 skill - 5 for no kit is the 5 that Light wounds need.
    assert "**Zed** heals nothing" in await table.play("dice 1\n/action name:First aid")


AWAKE_AND_DEADLY = """as ann
    /character create name:Brand template:Warrior
    as gm
    /gear add item:Potion of Wound Patching character:Brand
    /damage target:Brand amount:170 type:fatigue
    /heal target:Brand amount:1
    /rest hours:1
    press Rest anyway"""


async def test_a_player_is_asked_before_an_effort_that_could_kill(table):
    out = await table.play(f"{AWAKE_AND_DEADLY}\nas ann\n/gear use item:potion")
    assert "which can kill" in out and not out.public
    assert "Nothing was spent" in await table.play("press Cancel")
    out = await table.play("/gear use item:potion\ndice 9\npress Try anyway")
    assert "tries to carry on, and collapses" in out and "Dead" in out.public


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
