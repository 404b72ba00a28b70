"""Which of several things of one name is meant."""

import pytest

from tests.cogs.games import character
from tests.cogs.play.on_a_map import refused

FIGHT = """
    /init start
    /init join character:Two
    /init add name:Dummy figures:con 400, agl 1, speed 1
    dice 9 1
    /init begin
"""
PISTOL = "name: 'Pistol, Medium'"
SHOTS = "name: 'Pistol, Medium ammunition', count: 15"


async def pair(table, system, template):
    await table.play(f"""
        /setup system:{system}
        /character create name:Bo template:{template}
        /character create name:Al template:{template}
    """)


async def listed(table, word):
    return [line for line in (await table.play("/gear list")).text.splitlines() if word in line]


@pytest.fixture
def carrying(table, tmp_path):
    async def make(*gear):
        file = tmp_path / "two.yaml"
        file.write_text(
            "format: 1\nsystem: imperium\nname: Two\nspecies: Otter\n"
            "attributes: {Str: 69, Dex: 90, Con: 60, Int: 95, Wis: 65, Agl: 87, Prs: 15}\n"
            f"gear: [{', '.join(f'{{{item}}}' for item in gear)}]"
        )
        await table.play(f"/setup system:imperium\n/character import file:{file}")

    return make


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


@pytest.mark.parametrize(
    "how",
    [
        "press Reload",
        "/gear reload",
        "/gear reload item:pistol",
        "/orders actions:reload character:Two",
    ],
)
async def test_the_gun_in_hand_is_reloaded_before_an_emptier_spare(table, carrying, how):
    await carrying(f"{PISTOL}, used: 15", f"{PISTOL}, place: main hand, used: 14", SHOTS)
    await table.play(f"{FIGHT}\n{how}")
    spare, held = await listed(table, "loaded")
    assert " 0/15" in spare and "15/15" in held


async def test_a_spare_gun_is_reloaded_only_by_name(table, carrying):
    await carrying(f"{PISTOL}, place: main hand", f"{PISTOL}, used: 15", SHOTS)
    assert "full already" in await refused(table, "/gear reload")
    await table.play("/gear reload item:pistol")
    assert len(await listed(table, "15/15")) == 2


async def test_with_no_gun_in_hand_a_reload_is_for_one_that_can_take_it(table, carrying):
    rifles = "name: 'Rifle, Light'", "name: 'Rifle, Medium', used: 5"
    await carrying("name: Knife, place: main hand", *rifles, f"{PISTOL}, used: 1", SHOTS)
    assert "reloads the Pistol, Medium" in await table.play("/gear reload")


async def test_a_new_load_goes_in_the_gun_in_hand(table, carrying):
    await carrying(
        f"{PISTOL}, used: 15", f"{PISTOL}, place: main hand", f"{SHOTS}, load: Glasier Round"
    )
    await table.play("/gear reload item:pistol how:Glasier")
    assert "Glasier" in (await listed(table, "main hand"))[0]


@pytest.mark.parametrize(
    "gear",
    [
        (f"{PISTOL}, used: 15, place: main hand", PISTOL),
        (f"{PISTOL}, used: 15", f"{PISTOL}, place: main hand"),
        (f"{PISTOL}, used: 15", PISTOL),
    ],
)
@pytest.mark.parametrize("how", ["/gear equip item:pistol", "/attack target:Dummy weapon:pistol"])
async def test_naming_a_gun_draws_the_one_that_can_fire(table, carrying, gear, how):
    await carrying(*gear)
    await table.play(f"{FIGHT}\n{how}")
    assert " 0/15" not in (await listed(table, "main hand"))[0]


async def test_a_spare_is_drawn_and_the_other_hand_keeps_its_gun(table, carrying):
    await carrying(f"{PISTOL}, place: off hand", f"{PISTOL}, used: 3")
    await table.play("/gear equip item:pistol")
    assert len(await listed(table, " hand")) == 2


async def test_the_sight_comes_off_the_gun_in_hand(table, carrying):
    sighted = f"{PISTOL}, sight: Laser Sight"
    await carrying(sighted, f"{sighted}, place: main hand")
    await table.play("/gear remove item:Laser Sight")
    assert "sight" not in (await listed(table, "main hand"))[0]


async def test_an_upgrade_goes_on_the_one_in_use(table, carrying):
    await carrying("name: Leather Armour", "name: Leather Armour, place: worn")
    await table.play("/gear add item:Reflective Coating")
    assert "Reflec" in (await listed(table, "worn"))[0]


async def test_a_filter_goes_in_the_mask_that_is_worn_and_one_mask_is_worn(table, carrying):
    mask = "name: Gas Mask, filter_used:"
    await carrying(f"{mask} 7200", f"{mask} 3600, place: worn")
    await table.play("/gear reload item:Gas Mask how:free")
    file = (await table.play("/character export")).files["two.yaml"]
    assert b"7200" in file and b"3600" not in file
    await table.play("/gear wear item:Gas Mask")
    assert (await table.play("/gear list")).text.count("worn") == 1


@pytest.mark.parametrize("detail", ["", "detail:Leather Armour"])
async def test_each_suit_has_its_repair_and_the_worn_one_first(table, carrying, detail):
    await carrying("name: Leather Armour, wear: 5", "name: Leather Armour, wear: 10, place: worn")
    await table.play("/character set field:Fabrication value:50")
    for lost in (10, 5):
        assert f"of {lost} Body" in await table.play(f"dice 1\n/action name:Repair Armour {detail}")
