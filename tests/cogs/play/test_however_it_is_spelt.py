"""A check, a target or a type of damage means the same however it is typed."""

import pytest

from tests.cogs.games import character, line_up, make_party

ASH = {"ann": "Ash"}


@pytest.mark.parametrize("skill", ["Will-2", "Will –2", "Will-1 modifier:-1"])
async def test_a_correction_replaces_a_modifier_typed_in_the_skill(table, skill):
    await line_up(table, "Ash", "Thug")
    assert "**Failure** by 1" in await table.play(f"as ann\ndice 3 3 3\n/check skill:{skill}")
    assert "**Success** by 1" in await table.play("as gm\n/correct modifier:0")
    assert "**Failure** by 3" in await table.play("/correct modifier:-4")


@pytest.mark.parametrize(
    ("system", "called", "typed"),
    [
        ("gurps", "Per", "/check skill:Perception"),
        ("gurps", "Will-2", "/check skill:Will modifier:-2"),
        ("gurps", "Will-2", "/say hm [[Will-2]]"),
        ("gurps", "Will modifier:-2", "/check skill:Willpower-2"),
        ("gurps", "DX target:Hard", "/check skill:DX modifier:-5"),
        ("gurps", "DX target:Hard", "/check skill:DX target:-5"),
        ("gurps", "Reaction modifier:+2", "/check skill:Reaction modifier:2"),
        ("paraspace", "Notice target:15 modifier:+2", "/check skill:noti target:TN 15 modifier:2"),
        ("imperium", "Dex modifier:+10", "/check skill:Dexterity modifier:20, -10"),
    ],
)
async def test_the_same_roll_answers_a_call(table, system, called, typed):
    await make_party(table, system, ASH)
    await table.play(f"/call skill:{called}\nas ann\n{typed}")
    assert "The GM is waiting" not in await table.play("/status")


@pytest.mark.parametrize(
    ("system", "called", "typed"),
    [
        ("gurps", "Will-2", "Willpower"),
        ("gurps", "Per target:Hard", "Perception-4"),
        ("gurps", "Will-2 secret:True", "Will-2"),
        ("paraspace", "Notice target:15", "Notice target:13 modifier:-2"),
        ("imperium", "Dex modifier:-10", "Dexterity"),
    ],
)
async def test_another_roll_of_that_skill_points_to_the_call(table, system, called, typed):
    await make_party(table, system, ASH)
    await table.play(f"/call skill:{called}")
    assert "does not answer" in await table.play(f"as ann\n/check skill:{typed}")
    assert "The GM is waiting" in await table.play("/status")


async def test_a_secret_call_keeps_back_a_modifier_typed_in_the_skill(table):
    await make_party(table, "gurps", ASH)
    assert "secret **Will** check from" in await table.play("/call skill:Will-2 secret:True")


async def test_a_rival_defaults_in_a_skill_that_is_on_neither_sheet(table):
    await line_up(table, "Ash", "Thug")
    await table.play("/character set character:Thug field:DX value:12")
    out = await table.play("as ann\ndice 4 4 4 2 2 2\n/check skill:Haggling target:12 against:Thug")
    assert "Loses" in out


async def test_a_rival_can_have_a_modifier(table):
    await line_up(table, "Ash", "Thug")
    await table.play("/character set character:Thug field:Will value:12")
    out = await table.play("as ann\ndice 3 3 3 3 3 3\n/check skill:Will vs Will-2 against:Thug")
    assert "Tie" in out


@pytest.mark.parametrize(
    "typed",
    [
        "/action name:Feint target:wolf",
        "/action name:Grapple target:wolf",
        "/action name:Evaluate target:wolf",
        "/orders actions:grapple wolf",
        "/check skill:ST against:wolf",
    ],
)
async def test_a_dead_foe_does_not_make_a_name_ambiguous(table, typed):
    await line_up(table, "Ash", "Wolf Cub", "Wolf Mother")
    await table.play("/damage target:Wolf Cub amount:99 type:wounds")
    out = await table.play(f"as ann\n{typed}")
    assert "Wolf Mother" in out and "Wolf Cub or" not in out


@pytest.mark.parametrize(
    ("loose", "exact"),
    [("cut arm", "cut, arm"), ("pi+ left leg", "pi+, left leg"), ("impale", "imp")],
)
async def test_a_type_of_damage_as_a_phone_types_it(table, loose, exact):
    await line_up(table, "Ash", "Thug")
    await table.play(f"dice 1 1 1\n/damage target:Ash amount:7 type:{exact}")
    hurt = await character(table, "Ash")
    await table.play(f"/undo\ndice 1 1 1\n/damage target:Ash amount:7 type:{loose}")
    assert hurt.wounds and await character(table, "Ash") == hurt


async def test_a_correction_replaces_a_spaced_modifier_in_a_post(table):
    await line_up(table, "Ash", "Thug")
    assert "**Failure** by 1" in await table.play("as ann\ndice 3 3 3\n/say hm [[Will - 2]]")
    assert "**Success** by 1" in await table.play("as gm\n/correct modifier:0")
