"""/homebrew item."""

import pytest
import yaml

from rules.core.text.names import SILENT_MARK
from tests.cogs.games import documents, make_party, set_option, stored
from tests.cogs.party.holdings import THREE, WEAPON, every_system, held_by, refused, stashed
from tests.rules.gurps.character.test_gcs_library import library, thing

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
    await table.play("/homebrew item name:Fang like:Knife figures:damage 4D6")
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


async def named(table, system, figures=""):
    return await table.play(f"as gm\n/homebrew item name:Dawn like:{WEAPON[system]} {figures}")


@every_system
async def test_an_item_with_no_price_is_secret_until_the_party_has_it(table, system):
    await make_party(table, system, THREE)
    assert "not for sale" in await named(table, system)
    await table.play("/gear add item:9000 money character:Ash\n/init start\n/init add name:Duke")
    await table.play("/gear add item:Dawn character:Duke\n/init join character:Ash")
    assert "Dawn" in (await table.play("suggest /gear add item:Daw")).values
    for line in ("suggest /gear buy item:Daw", "suggest /lookup Daw", "/lookup Daw"):
        assert "Dawn" not in await table.play(f"as ann\n{line}")
    await refused(table, "/gear buy item:Dawn", "There is no")
    await table.play("as gm\n/damage target:Duke amount:5000")
    await table.play("as ann\n/gear loot target:Duke item:Dawn\n/gear equip item:Dawn")
    assert (await held_by(table, "Ash"))["Dawn"] == 1
    assert "Dawn" in (await table.play("as bob\nsuggest /lookup Daw")).values
    await refused(table, "as ann\n/gear buy item:Dawn", "has no price")
    await refused(table, "/gear sell item:Dawn", "has no price")


@every_system
async def test_an_item_with_a_price_is_on_sale(table, system):
    await make_party(table, system, THREE)
    assert "buy it" in await named(table, system, "figures:price 1,200")
    await table.play("/gear add item:1200 money character:Ash")
    assert "1,200" in (await table.play("as ann\n/gear buy item:Dawn")).public


async def test_the_builder_gives_no_named_item_away(table):
    await table.play("/setup system:gurps")
    await named(table, "gurps", "figures:price 5000")
    out = await table.play("as ann\n/character create name:Nia\npress Gear")
    assert "Watch Sword" in out and "Dawn" not in out


@every_system
async def test_a_plain_item_neither_becomes_nor_blocks_its_namesake(table, system):
    await make_party(table, system, THREE)
    await table.play("/gear add item:9 money character:party\n/gear add item:Dawn character:stash")
    await table.play("as ann\n/gear buy item:10 Dawn price:1")
    assert "Dawn (plain), held by Ash" in await named(table, system, "figures:price 700")
    await refused(table, "as ann\n/gear sell item:all Dawn", "has no price")
    await refused(table, "/gear sell item:Dawn character:stash", "has no price")
    await table.play("as gm\n/gear add item:Dawn character:Ash")
    out = await table.play("as ann\n/gear stow item:Dawn\n/gear equip item:Dawn")
    assert "Dawn" in out.public and "not a thing" not in out
    held = await held_by(table, "Ash")
    assert (held["Dawn"], held["Dawn (plain)"]) == (1, 10)


@every_system
async def test_guessing_a_secret_name_buys_a_plain_item(table, system):
    await make_party(table, system, THREE)
    await named(table, system)
    await table.play("/gear add item:9 money character:Ash\nas ann\n/gear buy item:Dawn price:1")
    held = await held_by(table, "Ash")
    assert (held["Dawn"], held[f"Dawn{SILENT_MARK}"]) == (0, 1)


@every_system
async def test_an_npc_wields_a_secret_item_during_a_players_command(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await named(table, system)
    await table.play("/setup")
    await set_option(table, "ahead", "on")
    # ParaSpace's NPC templates fight with their own attacks alone.
    template = "template:Warrior" if system == "paraspace" else ""
    await table.play(f"/init start\n/init join character:Ash\n/init add name:Duke {template}")
    await table.play("/gear add item:Dawn character:Duke\n/gear equip item:Dawn character:Duke")
    await table.play("/init begin\n/init set name:Ash initiative:50")
    await table.play("/orders character:Duke target:Ash weapon:Dawn")
    out = await table.play("as ann\n/init next\n/init next")
    assert "Dawn" in out.public and "paused" not in out


@pytest.mark.parametrize(("file", "kept_as"), [("a.yaml", "Lamp (plain)"), ("a.eqp", "Lamp")])
async def test_a_pack_keeps_plain_items_plain_and_a_library_prices_them(
    table, tmp_path, file, kept_as
):
    await make_party(table, "gurps", THREE)
    pack = "items: [{name: Lamp, price: 10}]"
    (tmp_path / file).write_text(pack if file.endswith("yaml") else library([thing("Lamp", 10)]))
    await table.play("/gear add item:Lamp character:stash")
    assert "Added" in await table.play(f"/homebrew upload file:{tmp_path / file}\npress Apply")
    assert await stashed(table) == {kept_as: 1}


@pytest.mark.parametrize(
    ("system", "like", "figures", "shown"),
    [
        ("paraspace", "Revolver", "range 100, price 7.50 un", ["RNG 100 m", "7.50 un"]),
        ("paraspace", "Revolver", "range 100 m", ["RNG 100 m"]),
        ("paraspace", "Revolver", "range 100cm", ["RNG 50 m"]),
        ("paraspace", "Longbow", "range 20", ["RNG 20 × PH m"]),
        ("paraspace", "Longbow", "range 20 × PH m", ["RNG 20 × PH m"]),
        ("paraspace", "Longbow", "range 100 m", ["a multiple of PH"]),
        ("paraspace", "Longbow", "rng 0, rng fixed 100 m", ["RNG 100 m"]),
        ("paraspace", "Soft Leather Jacket", "weight 2.5 kg", ["2.5 kg"]),
        ("imperium", "Knife", "reach 1.5 m, price 70c", ["Reach 1.5 m", "70c"]),
        ("imperium", "Knife", "reach_cm 150", ["Reach 1.5 m"]),
        ("imperium", "Pistol, Medium", "max range 900 m", ["900"]),
        ("imperium", "Pistol, Medium", "span 100", ["names no figure", "price, range, reach"]),
        ("gurps", "Watch Sword", "reach 3 yards, price $70", ["each 3", "$70"]),
        ("gurps", "Watch Sword", "range 100 m", ["give the range in yards"]),
        ("gurps", "Watch Sword", "range", ["needs a value"]),
    ],
)
async def test_a_figure_is_in_the_unit_that_is_shown(table, system, like, figures, shown):
    await table.play(f"/setup system:{system}")
    out = await table.play(f"/homebrew item name:Dawn like:{like} figures:{figures}")
    text = out.text.replace("*", "").replace("\\", "").replace("\u00a0", " ")
    assert all(part in text for part in shown), text


async def test_an_npcs_speed_takes_a_unit(table):
    await table.play("/character create name:Marta template:Orc npc:True")
    for typed, cm in (("10", 10), ("10 m", 20), ("12 cm", 12)):
        await table.play(f"/character set character:Marta field:speed value:{typed}")
        (marta,) = (await stored(table)).characters.values()
        assert marta.creature.speed == cm


async def test_a_named_item_of_another_kind_is_not_replaced(table):
    await table.play("/homebrew item name:Dawn like:Katana")
    await refused(table, "/homebrew item name:Dawn like:Chain Mail Shirt", "named melee weapons")


@every_system
async def test_a_price_of_nothing_is_no_price(table, system):
    await make_party(table, system, THREE)
    out = await table.play(f"/homebrew item name:Dawn like:{WEAPON[system]} figures:price 0")
    assert "it is secret until the party has it" in out
    assert "Dawn" not in (await table.play("as ann\nsuggest /lookup Daw")).values


async def test_a_knife_made_again_as_a_pistol_leaves_no_thrown_form(table):
    await make_party(table, "imperium", THREE)
    await table.play("/homebrew item name:Fang like:Knife")
    await table.play("/homebrew item name:Fang like:Pistol, Medium")
    assert [row.name for row in (await stored(table)).book().weapons if row.named] == ["Fang"]
