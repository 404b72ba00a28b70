"""/homebrew item."""

import pytest
import yaml

from tests.cogs.games import documents, make_party, stored
from tests.cogs.party.holdings import THREE, WEAPON, every_system, held_by, refused

FIGURES = {
    "paraspace": ("damage 9, hit +3, price 700", {"dmg": 9, "hit": 3, "prc": 700}),
    "imperium": ("Damage: 5D6, price 700", {"damage": "5D6", "cost": 700}),
    "gurps": ("damage 5d cut, cost 700", {"price": 700}),
}


@every_system
async def test_a_named_weapon_is_wielded_downloaded_and_undone(table, system):
    await make_party(table, system, THREE)
    before, (figures, fields) = await documents(table), FIGURES[system]
    out = await table.play(f"/homebrew item name:Dawn like:{WEAPON[system]} figures:{figures}")
    assert "Made **Dawn**" in out and not out.public
    (content,) = (await table.play("/homebrew download name:Named items")).files.values()
    (rows,) = (value for value in yaml.safe_load(content).values() if isinstance(value, list))
    assert rows[0]["name"] == "Dawn" and fields.items() <= rows[0].items()
    await table.play("/gear add item:Dawn character:Ash\n/gear equip item:Dawn character:Ash")
    assert (await held_by(table, "Ash"))["Dawn"] == 1
    assert "Dawn" in (await table.play("/attack character:Ash target:Bram weapon:Dawn")).public
    while await documents(table) != before:
        assert "Undone" in await table.play("/undo")
    assert "Dawn" not in (await table.play("suggest /gear buy item:Daw")).values


@pytest.mark.parametrize(
    ("system", "like", "field"),
    [("paraspace", "Soft Leather Jacket", "tou"), ("gurps", "Watch Coat", "dr")],
)
async def test_named_armour_can_be_made_again(table, system, like, field):
    await make_party(table, system, THREE)
    for amount in (17, 19):
        await table.play(f"/homebrew item name:Aegis like:{like} figures:armour {amount}")
        assert getattr((await stored(table)).book().armour["Aegis"], field) == amount
    await table.play("/gear add item:Aegis character:stash\n/homebrew remove name:Named items")
    assert "Aegis" in await table.play("press Remove\n/gear give item:Aegis character:stash to:Ash")


async def test_a_named_knife_is_itself_when_thrown(table):
    await make_party(table, "imperium", THREE)
    await table.play("/homebrew item name:Fang like:Knife (Melee) figures:damage 4D6")
    weapons = (await stored(table)).book().weapons
    assert weapons[weapons["Fang"].thrown_as].damage == "4D6"
    await table.play("/gear add item:Knife (Thrown) character:Ash")
    assert not (await held_by(table, "Ash"))["Fang"]


async def test_one_mode_can_differ(table):
    await make_party(table, "gurps", THREE)
    old = (await stored(table)).book().weapons["Watch Sword"].uses
    await table.play(
        f"/homebrew item name:Dawn like:Watch Sword figures:hit 2, {old[1].mode} damage 3d imp"
    )
    new = (await stored(table)).book().weapons["Dawn"].uses
    assert [(use.bonus, use.damage) for use in new] == [(2, old[0].damage), (2, "3d imp")]


@every_system
async def test_bad_items_change_nothing(table, system):
    await make_party(table, system, THREE)
    like = WEAPON[system]
    await refused(table, f"/homebrew item name:{like} like:{like}", "already something")
    await refused(table, "/homebrew item name:Dawn like:Zither", "no weapon or armour")
    await refused(table, f"/homebrew item name:Dawn like:{like} figures:glow 3", "This one has")
    await refused(table, f"/homebrew item name:Dawn like:{like} figures:damage lots", "not made")
    await refused(table, f"as ann\n/homebrew item name:Dawn like:{like}", "Only a GM")
