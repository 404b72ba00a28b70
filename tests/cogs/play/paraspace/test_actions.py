"""ParaSpace sprints, defences and effort that could kill."""

import pytest

from tests.cogs.play.scenes import AWAKE_AND_DEADLY, WOLVES, ZED


@pytest.mark.parametrize(("damage", "parry"), [(0, "+9"), (60, "+6"), (90, "+9 ÷2")])
async def test_defence_buttons_count_wounds(table, damage, parry):
    await table.play(WOLVES)
    if damage:
        await table.play(f"dice 10\n/damage target:Brand amount:{damage}")
        table.dice.faces.clear()
    out = await table.play("dice 1 10 9\n/init begin\n/attack target:Brand")
    assert f"Parry with Large Sword {parry}" in out.buttons


async def test_a_bonus_to_defences_does_not_read_as_more_of_them(table):
    assert "+3 to defences" in await table.play("/lookup Aided Defence, Basic")


async def test_the_first_action_of_a_sprint_says_that_full_speed_comes_next(table):
    await table.play(f"{ZED}/init start\n/init join character:Zed\ndice 10\n/init begin\nas bob")
    assert "Full speed takes a second Sprint" in await table.play("/action name:Sprint")
    out = await table.play("/action name:Sprint")
    assert "sprints" in out and "Full speed" not in out


async def test_a_player_is_asked_before_an_effort_that_could_kill(table):
    out = await table.play(f"{AWAKE_AND_DEADLY}\nas ann\n/gear use item:potion")
    assert "which can kill" in out and not out.public
    assert "Nothing changed" in await table.play("press Cancel")
    out = await table.play("/gear use item:potion\ndice 9\npress Try anyway")
    assert "tries to carry on, and collapses" in out and "Dead" in out.public


async def test_an_npcs_casting_total_is_labelled_for_players(table):
    await table.play(
        """
        as ann
        /character create name:Kest template:Scout
        as gm
        /init start
        /init join character:Kest
        /init add template:Sorcerer name:Witch
        /character set character:Witch field:spell value:Blinding Flash
        /gear stow character:Witch
        dice 1 10
        /init begin
        dice 9 2
        /cast power:Blinding Flash character:Witch
        """
    )
    out = await table.play("as ann\npress Details")
    assert "Needs 12 · Rolled = **" in out and "chance" not in out


async def test_luck_on_initiative_is_refused_with_the_reason(table):
    luck = "/action name:Luck on Initiative character:Zed"
    await table.play(
        """/character create name:Zed template:Sorcerer
        /character set character:Zed field:LCK value:0
        /init start
        /init join character:Zed"""
    )
    assert "Zed has not rolled Initiative yet." in await table.play(luck)
    assert "Zed has no Luck left." in await table.play(f"dice 10\n/init begin\n{luck}")
    await table.play("/character set character:Zed field:LCK value:2\npress Pass")
    assert "It is too late this Round" in await table.play(luck)
