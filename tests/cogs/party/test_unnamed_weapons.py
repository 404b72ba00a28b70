"""An NPC's attack that was given only figures may be claws or a bite, so it is no loot."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party

FIGURES = {
    "paraspace": "strike 9, damage 5",
    "imperium": "skill 50, damage 1d6",
    "gurps": "skill 13, damage 1d+2 cut",
}


async def fell_wolf(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("/init start\n/init join character:party")
    assert "Added" in await table.play(f"/init add name:Wolf figures:{FIGURES[system]}")
    await table.play("/init begin\n/damage target:Wolf amount:900")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_it_is_not_among_the_spoils(table, system):
    await fell_wolf(table, system)
    assert "Weapon" not in await table.play("/init end")
    assert "Weapon" not in await table.play("/gear list character:stash")


async def test_it_cannot_be_looted_but_a_named_weapon_can(table):
    await fell_wolf(table, "gurps")
    await table.play("/gear add item:Fang how:Brawling, 1d imp character:Wolf\nas ann")
    assert "Weapon" not in (await table.play("suggest /gear loot target:Wolf item:")).values
    out = await table.play("/gear loot target:Wolf")
    assert "Fang" in out and "Weapon" not in out
