"""The Repeat button makes the same attack again, with the same weapon and targets."""

import pytest

from tests.cogs.games import line_up
from tests.cogs.play.scenes import BEGIN, FANG, THUG, burst, face_off


async def adept_against_orc(table):
    await line_up(table, "Orc")
    await table.play("/init add template:Adept\n/init set name:Adept side:Players\n/init next")


async def test_repeat_after_a_throw_throws_nothing_else(table):
    await face_off(table, "paraspace")
    await table.play("as gm\n/gear add character:Barry item:Dagger, Combat")
    await table.play(
        "dice 1 9\nas ann\n/attack target:Orc mode:thrown\nas gm\n/orders actions:pass"
    )
    assert "picks up Sword, Large" in await table.play("as ann\npress Repeat")


async def test_repeating_a_punch_spends_no_qp(table):
    await adept_against_orc(table)
    await table.play("dice 6 6 4\n/attack character:Adept target:Orc\n/init next")
    assert "misses **Orc** with Punch" in await table.play("dice 6 6 4\npress Repeat")


@pytest.mark.parametrize(
    ("at", "label"), [("Thug 1, Thug 3", "Thug 1 and Thug 3"), ("Thug 1-3", "Thug 1 and 2 others")]
)
async def test_repeat_says_that_it_fires_on_several(table, at, label):
    assert f"Repeat: {label} (Rifle, Assault)" in (await burst(table, at=at)).buttons


async def test_a_repeat_attack_is_one_press(table):
    await line_up(table, "Ash", "Goblin", "Orc")
    await table.play("as ann\npress Attack\ndice 6 6 3\npress Orc")
    out = await table.play("as gm\n/init next\n/init next")
    assert "Repeat: Orc" in out.buttons
    assert "**Orc**" in await table.play("as ann\npress Repeat")


@pytest.mark.parametrize(
    ("gear", "weapon"),
    [
        ("/gear add item:2 Fragmentation Grenade character:Fang", "Grenade"),
        # A bow comes with a dozen arrows.
        (
            "/gear add item:Bow, Compound character:Fang\n"
            "/gear drop item:10 Bow, Compound ammunition character:Fang",
            "Bow",
        ),
    ],
)
async def test_repeat_goes_with_the_last_grenade_or_arrow(table, gear, weapon):
    await table.play(f"{FANG}\n{gear}\n{THUG}\n{BEGIN}\n/orders actions:pass repeat:True")
    out = await table.play(f"as ann\ndice 99\n/attack target:Thug weapon:{weapon}")
    assert f"Repeat: Thug ({weapon})" in out.buttons
    await table.play("dice 99\npress Repeat")
    buttons = (await table.play("as gm\n/init next\nas ann\n/status")).buttons
    assert "Attack" in buttons and not any(label.startswith("Repeat") for label in buttons)


async def test_only_the_gm_learns_from_repeat_that_an_npc_has_no_grenade_left(table):
    await table.play(f"""
        {FANG}
        /init start
        /init join character:Fang
        /init add name:Thug figures:speed 90
        /gear add item:Fragmentation Grenade character:Thug
        /init begin
        dice 99
        /attack target:Fang weapon:Grenade
    """)
    assert "Repeat: Fang (Grenade)" in (await table.play("/init next\n/init next")).buttons
    out = await table.play("press Repeat")
    assert "has no “Grenade”" in out and not out.public


async def test_repeat_warns_of_a_target_who_is_now_an_ally(table):
    await line_up(table, "Goblin", "Orc", "Ash")
    await table.play("/init set name:Orc side:Wolves\ndice 6 6 4\n/attack target:Orc")
    await table.play("/init set name:Goblin side:Wolves\n/init next")
    assert "Repeat: ⚠ ally Orc" in (await table.play("/init next")).buttons
