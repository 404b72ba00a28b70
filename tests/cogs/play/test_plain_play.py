"""Moves, prompts, buttons and orders that do what a new table would expect of them."""

import pytest

from tests.cogs.games import fight

WOLVES = """
    as ann
    /character create name:Brand template:Warrior
    /defence standing:ask
    as gm
    /init start
    /init join character:Brand
    /init add template:Wolf count:2
"""


async def test_an_explorer_takes_the_door_rather_than_guess_at_a_way_round(table):
    out = await table.play("""
        /character create name:Kest template:Scout
        /map new size:8x5 fog:True
        /map draw what:wall at:D1:D5
        /map draw what:door at:D3
        /init join character:Kest at:C3
        /init add template:Goblin at:H5
        dice 10 1
        /init begin
        /move to:G3
    """)
    assert "opens the door at D3" in out


async def test_initiative_follows_a_surprise_and_its_last_pass(table):
    await table.play(WOLVES)
    assert "Then: Wolf 2 › Initiative" in await table.play("/init begin surprised:Players")
    out = (await table.play("/init next\n/init next")).text
    assert out.index("**Wolf 2** passes") < out.index("The surprise is over")


async def test_passing_all_of_a_surprise_costs_nobody_the_round_after_it(table):
    await table.play(f"{WOLVES}\n/init begin surprised:Players\n/init next all:true")
    await table.play("dice 5 6 7\n/init next all:true")
    assert len({slot.who for slot in (await fight(table)).slots}) == 3


@pytest.mark.parametrize(("damage", "parry"), [(0, "+9"), (60, "+6"), (90, "+9 ÷2")])
async def test_defence_buttons_count_wounds(table, damage, parry):
    await table.play(WOLVES)
    if damage:
        await table.play(f"dice 10\n/damage target:Brand amount:{damage}")
        table.dice.faces.clear()
    out = await table.play("dice 1 10 9\n/init begin\n/attack target:Brand")
    assert f"Parry with Large Sword {parry}" in out.buttons


@pytest.mark.parametrize("group", ["wolves", "all wolves", "wolfs"])
async def test_a_group_answers_to_its_plural(table, group):
    out = await table.play(f"{WOLVES}\n/orders character:{group} actions:pass")
    assert "Orders for **Wolf 1**, **Wolf 2**" in out


async def test_orders_can_name_what_to_pick_up(table):
    await table.play("""
        /character create name:Zed template:Sorcerer
        /init start
        /init join character:Zed
        /init add template:Wolf
        dice 10 1
        /init begin
        /cast power:Aided Defence, Basic
        press Drop
    """)
    assert "cannot “pick up wand”" in await table.play("/orders character:Zed actions:pick up wand")
    out = await table.play("/orders character:Zed actions:pick up the staff, pass")
    assert "Pick up (Staff)" in out
    assert "picks up Staff" in await table.play("/init next")


async def test_a_lesson_says_whose_figures_it_adds(table):
    await table.play("/character create name:Mira template:Warrior")
    await table.play("/character create name:Zed template:Sorcerer\n/xp award amount:900")
    await table.play("/character set character:Mira field:Climb value:4")
    await table.play("/character set character:Zed field:Climb value:1")
    asked = await table.play("/xp attempt advance:Climb teacher:Mira character:Zed")
    assert "teacher's Total, -1 pupil's Base" in await table.press(asked.buttons[0], on=asked)


async def test_a_bonus_to_defences_does_not_read_as_more_of_them(table):
    assert "+3 to defences" in await table.play("/lookup Aided Defence, Basic")
