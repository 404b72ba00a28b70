"""GURPS attacks at an effective skill below 3. A range of 150 yards is -11, and PD is 1."""

import pytest

from tests.cogs.games import character, documents
from tests.cogs.play.scenes import ASH_WITH_A_BOW

NO_ROLL = "effective skill is below 3, so there is no roll"


async def far_apart(table, at="150 yards"):
    """Ash is up. Both shoot at skill 12."""
    await table.play(f"""{ASH_WITH_A_BOW}
        /init start
        /init join character:Ash
        /init add name:Thug at:{at} figures:skill 12, damage 2d pi bullet
        /init begin
        as ann
    """)


async def test_the_reply_says_why_there_was_no_roll_but_keeps_an_npcs_figures(table):
    await far_apart(table)
    shot = (await table.play("/attack target:Thug")).public
    assert f"**Ash** has no chance to hit **Thug** with Hunting Bow: {NO_ROLL}" in shot
    assert "`12 skill -11 range` = **1**, before **Thug**'s PD" in shot
    assert "misses" not in shot and "-1 PD" not in shot
    assert "-11 range -1 PD" in await table.play("as gm\npress Details")
    back = (await table.play("/attack target:Ash")).public
    assert f"**Thug** has no chance to hit **Ash**: {NO_ROLL}" in back and "12 skill" not in back


async def test_a_grapple_and_a_check_say_so_too(table):
    await far_apart(table, "1 yard")
    assert NO_ROLL in await table.play("/action name:Grapple target:Thug modifier:-15")
    out = await table.play("as gm\n/check skill:DX modifier:-15 character:Thug")
    assert "effective skill is below 3" in out


@pytest.mark.parametrize("who", ["Ash", "Thug"])
async def test_orders_close_in_until_there_is_a_roll(table, who):
    await far_apart(table, "100 yards")
    other = {"Ash": "Thug", "Thug": "Ash"}[who]
    await table.play(f"as gm\n/orders character:{other} actions:pass repeat:True")
    told = (await table.play(f"/orders character:{who} actions:attack repeat:True")).public
    for _ in range(20):
        if "misses" in told:
            break
        told += (await table.play("/init next")).public
    assert "misses" in told and NO_ROLL not in told


async def test_repeat_closes_in(table):
    await far_apart(table)
    await table.play("/attack target:Thug\nas gm\n/init next\nas ann")
    out = await table.play("press Repeat")
    assert NO_ROLL not in out and "Ash: 145 yd away" in out


async def test_the_attack_button_offers_to_close_in_and_spends_nothing(table):
    await far_apart(table)
    await table.play("press Attack")
    before = await documents(table)
    out = await table.play("press Thug")
    assert "below 3" in out and out.buttons == ["Close in"] and await documents(table) == before
    assert "Ash: 145 yd away" in await table.play("press Close in")


async def test_the_attack_button_tells_nothing_of_a_secret_pd(table):
    await far_apart(table, "20 yards")
    await table.play("as gm\n/effect target:Thug name:Blur modifier:9 applies:PD\nas ann")
    assert NO_ROLL in (await table.play("press Attack\npress Thug")).public


async def test_orders_aim_when_getting_closer_would_not_help(table):
    await far_apart(table, "2 yards")
    await table.play("as gm\n/effect target:Ash name:Dazzled modifier:-10\nas ann")
    await table.play("/orders actions:attack")
    assert (await character(table, "Ash")).preparation.kind == "aim"


async def test_an_attack_that_was_too_hard_to_roll_can_be_corrected(table):
    await table.play(
        """/setup system:gurps
        as bob
        /character create name:Cleo template:Average
        as gm
        /gear add item:Hunting Bow character:Cleo
        /gear equip item:Hunting Bow character:Cleo
        /init start
        /init join character:party
        /init add template:Average name:Foe
        /init begin surprised:Foe
        as bob"""
    )
    assert "so there is no roll" in await table.play(
        "/attack target:Foe weapon:Hunting Bow range:10 yards"
    )
    out = await table.play("as gm\n/correct modifier:+8 character:Cleo")
    assert "changed **Cleo**'s modifier" in out and "so there is no roll" not in out


@pytest.mark.parametrize("asks", [False, True])
async def test_a_casting_with_no_roll_costs_its_target_no_boost(table, asks):
    await table.play("""
        /setup system:gurps
        as ann
        /character create name:Ash template:Adept
        as bob
        /character create name:Mia template:Adept
        /action name:Boost detail:2
    """)
    if asks:
        await table.play("/defence ask")
    out = await table.play("as ann\n/cast power:Mind Lance target:Mia modifier:-15")
    assert "too low to roll" in out and "How do they resist" not in out
    assert (await character(table, "Mia")).qp_spent == 0
    out = await table.play("as gm\ndice 3 3 3 3 3 3\n/correct modifier:0")
    if asks:
        out = await table.play("as bob\ndice 3 3 3 3 3 3\npress Mind Block +2")
    assert "**Resisted**" in out and (await character(table, "Mia")).qp_spent == 2
