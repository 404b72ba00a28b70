"""Which of several things of one name is meant."""

import pytest

from tests.cogs.games import character


async def pair(table, system, template):
    await table.play(f"""
        /setup system:{system}
        /character create name:Bo template:{template}
        /character create name:Al template:{template}
    """)


@pytest.mark.parametrize("verb", ["sell", "drop", "give to:Bo"])
async def test_the_plain_knife_goes_before_the_upgraded_one(table, verb):
    await pair(table, "imperium", "wolf scout")
    await table.play("/gear add item:Knife (Melee)")
    assert "with Carbide Blade" in await table.play("suggest /gear drop item:knife")
    out = await table.play(f"/gear {verb} item:knife")
    assert "Knife (Melee)" in out and "Carbide" not in out
    knives = [i for i in (await character(table, "Al")).items if i.name == "Knife (Melee)"]
    assert [knife.upgrades for knife in knives] == [("Carbide Blade",)]
    await table.play("/undo")
    assert "with Carbide Blade" in await table.play(f"/gear {verb} item:carbide knife")
    await table.play("/undo")
    assert "×2, 1 with Carbide Blade" in await table.play(f"/gear {verb} item:all knives")


async def names(table, who, kind):
    return [entry.name for entry in getattr((await character(table, who)).build, kind)]


async def test_numbered_weapons_count_as_several_of_one(table):
    await pair(table, "gurps", "Adept")
    had = await names(table, "Al", "weapons")
    await table.play("/gear add item:4 Shiv how:Blades, thr imp")
    assert "gives Shiv ×2" in await table.play("/gear give item:2 Shiv to:Bo")
    assert await names(table, "Bo", "weapons") == [*had, "Shiv", "Shiv 2"]
    assert await names(table, "Al", "weapons") == [*had, "Shiv", "Shiv 2"]
    assert "only 2" in await table.play("/gear drop item:3 Shivs")
    assert "Shiv ×2 for $6" in await table.play("/gear sell item:all Shiv how:$3 each")
    assert await names(table, "Al", "weapons") == had
    assert "discards Shiv 2." in await table.play("/gear drop item:Shiv 2 character:Bo")


async def test_spare_armour_is_carried_and_a_change_of_dr_is_said(table):
    await pair(table, "gurps", "Adept")
    assert "DR is now 4, from 0" in await table.play("/gear add item:3 Mail how:DR 4")
    assert "DR is now" not in await table.play("/gear add item:Mail how:DR 4")
    worn = (await character(table, "Al")).build.armour
    assert [each.on for each in worn] == [True, False, False, False]
    assert "DR is now" not in await table.play("/gear give item:3 Mail to:Bo")
    assert "DR is now 0, from 4" in await table.play("/gear drop item:Mail")


@pytest.mark.parametrize("plain", ["Torch", "torches"])
async def test_a_weapon_and_a_plain_item_of_one_name_are_told_apart(table, plain):
    await pair(table, "gurps", "Adept")
    await table.play(f"/gear add item:3 {plain}\n/gear add item:Torch how:Blades, sw cr")
    out = await table.play("/gear give item:Torch to:Bo")
    assert "could be Torch (weapon) or Torch (plain)" in out
    await table.play("/gear give item:2 Torch (plain) to:Bo")
    assert (await character(table, "Bo")).build.items[plain] == 2
    await table.play("/gear give item:Torch (weapon) to:Bo")
    assert "Torch" in await names(table, "Bo", "weapons")
