"""Learning, raising and rolling ParaSpace skills."""

import pytest

from tests.cogs.play.scenes import ANNS_ZED, ANNS_ZED_THEN_GM, ZED


async def test_a_brew_says_when_wounds_lower_its_chance(table):
    await table.play(f"{ZED}/xp award amount:120")
    assert "wounds" not in await table.play("as bob\n/action name:Brew")
    await table.play("as gm\ndice 10\n/damage target:Zed amount:50")
    assert "if the Serious wounds have not healed" in await table.play("as bob\n/action name:Brew")


async def test_a_build_taken_up_in_lower_case_keeps_its_name(table):
    await table.play("as ann\n/character create name:Mira")
    out = await table.play("/character create name:mira")
    assert "Mira" in out and "mira" not in out.text
    await table.play("/character create name:odo")
    assert "now belong to **Odo**" in await table.play("/character create name:Odo")


async def test_a_die_granted_to_the_unskilled_does_not_lower_a_skilled_roll(table):
    await table.play(ANNS_ZED)
    assert "D10 (3)" in await table.play("dice 3\n/check skill:Lore target:13 modifier:D10/2")
    assert "D10/2 (3→2)" in await table.play("dice 3\n/check skill:Stealth modifier:D10/2")


async def test_a_lesson_says_whose_figures_it_adds(table):
    await table.play("/character create name:Mira template:Warrior")
    await table.play("/character create name:Zed template:Sorcerer\n/xp award amount:900")
    await table.play("/character set character:Mira field:Climb value:4")
    await table.play("/character set character:Zed field:Climb value:1")
    asked = await table.play("/xp attempt advance:Climb teacher:Mira character:Zed")
    assert "teacher's Total, -1 pupil's Base" in await table.press(asked.buttons[0], on=asked)


@pytest.mark.parametrize(("skill", "better_die"), [("Gun, Pistol", False), ("Swimming", True)])
async def test_a_new_skill_says_what_base_0_gives_before_it_is_paid_for(table, skill, better_die):
    out = await table.play(
        f"{ANNS_ZED_THEN_GM}\n/xp award amount:500\nas ann\n/xp attempt advance:{skill}"
    )
    assert "starts at Base 0" in out and "+1 from Base 1, for 30 XP more" in out
    assert ("a full D10 in place of D10/3" in out) == better_die


HILD_AND_HER_TEACHER = """
    as bob
    /character create name:Kest template:Scout
    as gm
    /character set character:Kest field:Medical value:3
    as ann
    /character create name:Hild template:Warrior
    as gm
    /xp award amount:300 character:Hild
    as ann
"""


@pytest.mark.parametrize("options", ["to:1", "teacher:Kest"])
async def test_the_note_on_a_new_skill_gives_no_second_price_for_base_1(table, options):
    await table.play(HILD_AND_HER_TEACHER)
    out = await table.play(f"/xp attempt advance:Medical {options}")
    assert "starts at Base 0" in out and "XP more" not in out


async def test_a_teacher_whose_figures_change_is_priced_again(table):
    await table.play(HILD_AND_HER_TEACHER)
    assert "184 to 187 XP" in await table.play("/xp attempt advance:Medical teacher:Kest")
    await table.play("as gm\n/character set character:Kest field:Medical value:9")
    out = await table.play("as ann\npress Attempt")
    assert "178 to 181 XP" in out and not out.public


async def test_another_type_of_a_skill_is_not_read_as_the_type_that_is_known(table):
    await table.play(f"{ANNS_ZED_THEN_GM}\n/xp award amount:500\nas ann")
    assert "Literacy (…)" in (await table.play("suggest /xp attempt advance:Literacy")).values
    out = await table.play("/xp attempt advance:Literacy (…)")
    assert "Literacy needs a type" in out and "Common" not in out


async def test_a_map_says_what_must_come_before_its_step(table):
    await table.play("as ann\n/character create name:Kest template:Scout")
    await table.play("/character set field:map value:Warrior")
    out = await table.play("/xp options")
    assert "Kest must first learn" in out and "/xp attempt advance:Sword" not in out


async def test_the_party_list_gives_the_penalty_for_deadly_wounds(table):
    await table.play(f"{ANNS_ZED_THEN_GM}\n/damage target:Zed amount:90")
    out = await table.play("/party")
    assert "Deadly" in out and "÷4 to rolls" in out


async def test_a_teacher_who_lacks_a_skill_is_said_to_have_one_like_it(table):
    await table.play(HILD_AND_HER_TEACHER)
    out = await table.play("as bob\n/xp attempt advance:Sword teacher:Hild")
    assert "needs Sword at Base 3" in out and "can teach “Sword, Two-handed”" in out
    assert "can teach" not in await table.play("/xp attempt advance:Medical teacher:Hild")
