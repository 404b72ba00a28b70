"""The Repeat button makes the same attack again, with the same weapon and targets."""

import pytest

from tests.cogs.games import line_up
from tests.cogs.play.scenes import burst, face_off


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
