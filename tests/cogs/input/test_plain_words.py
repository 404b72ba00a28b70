"""Words that people type in place of the bot's own."""

import pytest

from tests.cogs.games import character, line_up, make_party
from tests.cogs.play.scenes import ANNS_ZED_THEN_GM, BARRY


@pytest.mark.parametrize(
    ("system", "like"),
    [("paraspace", "Kevlar Vest"), ("imperium", "Leather Armour"), ("gurps", "Watch Coat")],
)
async def test_armor_is_armour(table, system, like):
    make = f"/homebrew item name:Aegis like:{like} figures:"
    assert " armour," in await table.play(f"/setup system:{system}\n{make}amor 12")
    assert "Made **Aegis**" in await table.play(f"{make}armor 12")
    assert "already just so" in await table.play(f"{make}armour 12")


async def test_a_bear_is_one_bear(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    out = await table.play("/forecast more:2 orcs, a bear")
    assert "Orc ×2:" in out and "\nBear:" in out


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


async def test_two_words_run_together_name_an_item(table):
    assert "Medical Kit" in await table.play(f"{ANNS_ZED_THEN_GM}\nas ann\n/gear buy item:medkit")
    await table.play("/gear drop item:medkit")
    assert "Medical Kit" not in (await character(table, "Zed")).belongings.items


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/init add template:goblins count:2", "**Goblin 1** and **Goblin 2**"),
        ("/damage target:Barry amount:5 type:physical", "Health 169/174"),
        ("/init add name:Thug figures:damage 1d6", "Damage is not rolled here"),
        ("/character set character:Barry field:name value:Bob", "/character rename"),
    ],
)
async def test_the_obvious_thing_works_or_says_what_would(table, line, expected):
    assert expected in await table.play(f"{BARRY}as gm\n/init start\n{line}")
