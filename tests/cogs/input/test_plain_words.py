"""Words that people type in place of the bot's own."""

import pytest

from tests.cogs.games import make_party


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
