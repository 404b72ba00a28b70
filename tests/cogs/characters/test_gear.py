"""The /gear verbs that every game shares, and what the dead may do."""

import pytest
import yaml

from rules.gurps.gear import inventory as gurps
from rules.imperium.gear import trade as imperium
from rules.paraspace.gear import inventory as paraspace
from tests.cogs.games import EVERY_SYSTEM, character, documents, make_party, stored
from tests.cogs.play.scenes import ANNS_ZED_THEN_GM

INVENTORIES = {
    "paraspace": paraspace.INVENTORY,
    "imperium": imperium.INVENTORY,
    "gurps": gurps.INVENTORY,
}
# How each game writes a sum, and how many of its smallest coin make a unit.
MONEY = {"paraspace": ("{} un", 100), "imperium": ("{}c", 1), "gurps": ("${}", 1)}
KILL = "as gm\n/damage target:Ash amount:5000\n"
every_system = pytest.mark.parametrize("system", EVERY_SYSTEM)


async def pair(table, system):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})


async def goods(table, name):
    one = await character(table, name)
    listed = INVENTORIES[one.system].goods(await book(table), one)
    return {each.name: each.count for each in listed}


async def book(table):
    return (await stored(table)).scene().book


async def funds(table, name):
    one = await character(table, name)
    return INVENTORIES[one.system].funds(one)


async def refused(table, script, reason):
    before = await documents(table)
    assert reason in await table.play(script)
    assert await documents(table) == before


@every_system
async def test_every_verb_reads_money_alike(table, system):
    await pair(table, system)
    written, unit = MONEY[system]
    ash, bram, owned = (
        await funds(table, "Ash"),
        await funds(table, "Bram"),
        await goods(table, "Ash"),
    )
    await table.play(f"""
        /gear add item:{written.format("1,250")} character:Ash
        /gear add item:$50 character:Ash
        /gear add item:money quantity:7 character:Ash
        as ann
        /gear give item:{written.format(300)} to:Bram
        /gear give item:20 money to:Bram quantity:20
        /gear drop item:$7
    """)
    assert await funds(table, "Ash") == ash + 980 * unit
    assert await funds(table, "Bram") == bram + 320 * unit
    assert await goods(table, "Ash") == owned
    await refused(table, "as gm\n/gear add item:50 character:Ash", "50 of what")
    await refused(table, "as ann\n/gear give item:money to:Bram", "Say how much")
    await refused(table, "/gear give item:$3,50 to:Bram", "comma")
    await refused(table, "/gear give item:$5 quantity:6 to:Bram", "disagree")
    await refused(table, "/gear drop item:$900000", "That takes")
    await refused(table, "/gear equip item:$5", "Money is not")
    await table.play(f"{KILL}/gear loot target:Ash item:$80 character:Bram")
    assert await funds(table, "Bram") == bram + 400 * unit
    await table.play("/gear loot target:Ash item:money character:Bram")
    assert await funds(table, "Bram") == ash + bram + 1300 * unit


@every_system
async def test_every_verb_reads_counts_alike(table, system):
    await pair(table, system)
    await table.play("""
        /gear add item:20 Gem character:Ash
        /gear add item:2x gems character:Ash
        /gear add item:gem ×3 quantity:3 character:Ash
        /gear sell item:4 gems how:10 character:Ash
        as ann
        /gear give item:gem x2 to:Bram
        /gear drop item:3 gems
    """)
    assert "15 left" in await table.play("/gear give item:gem to:Bram")
    assert ((await goods(table, "Ash"))["Gem"], (await goods(table, "Bram"))["Gem"]) == (15, 3)
    await refused(table, "/gear drop item:2 gems quantity:3", "disagree")
    await refused(table, "/gear drop item:16 gems", "only 15")
    await refused(table, "/gear drop item:0 gems", "quantity")
    await refused(table, "/gear drop item:1.5 gems", "not a count")
    await refused(table, "/gear equip item:2 gems", "one thing at a time")
    await table.play("as bob\n/gear give item:all gems to:Ash")
    assert "Gem" not in await goods(table, "Bram")
    await table.play(f"{KILL}/gear loot target:Ash item:5 gems character:Bram")
    assert (await goods(table, "Bram"))["Gem"] == 5
    await table.play("/gear loot target:Ash item:gem character:Bram")
    assert (await goods(table, "Bram"))["Gem"] == 18


@every_system
async def test_a_name_keeps_its_own_number(table, system):
    await pair(table, system)
    await table.play("""
        /gear add item:10 foot pole character:Ash
        /gear add item:3x 7 League Boots character:Ash
        as ann
        /gear give item:7 League Boots to:Bram
        /gear give item:7 league to:Bram
        /gear give item:10 foot pole to:Bram
    """)
    has = await goods(table, "Bram")
    assert (has["7 League Boots"], has["10 foot pole"]) == (2, 1)


@pytest.mark.parametrize(
    ("system", "part", "whole"),
    [
        ("paraspace", "Oil", "Oil of Magic Resistance"),
        ("imperium", "Mask", "Mask, Gas"),
        ("gurps", "Watch", "Watch Coat"),
    ],
)
async def test_part_of_a_name_asks(table, system, part, whole):
    await pair(table, system)
    await table.play(f"/gear drop item:all {whole} character:Ash")
    await table.play(f"/gear drop item:all {whole} character:Bram")
    await refused(table, f"/gear add item:2 {part} character:Ash", "Which is it?")
    await table.play("press Plain")
    await table.play(f"/gear add item:{part} character:Ash")
    has = await goods(table, "Ash")
    assert has[part] == 3 and whole not in has

    await table.play(f"/gear add item:{part} character:Bram\npress {whole}")
    has = await goods(table, "Bram")
    assert has[whole] == 1 and part not in has


@every_system
async def test_only_a_gm_names_the_selling_price_of_an_unlisted_thing(table, system):
    await pair(table, system)
    await table.play("/gear add item:$100 character:Ash")
    before = await funds(table, "Ash")
    await refused(table, "as ann\n/gear buy item:Idol", "/gear add")
    await refused(table, "/gear buy item:Idol how:0", "Only a GM")
    await table.play("/gear buy item:2 Idol how:$30")
    await refused(table, "as ann\n/gear sell item:Idol", "no price")
    await refused(table, "/gear sell item:Idol how:900", "Only a GM")
    assert (await goods(table, "Ash"))["Idol"] == 2
    assert await funds(table, "Ash") == before - 30 * MONEY[system][1]
    assert "70%" in (await table.play("suggest /gear buy item:Idol how:")).values
    assert (await table.play("suggest /gear sell item:Idol how:20")).values[0] == "20"
    assert "custom" in (await table.play("suggest /gear add item:Idol how:")).values


async def test_paraspace_arrows_and_bargains(table):
    await pair(table, "paraspace")
    before, arrows = await funds(table, "Ash"), (await goods(table, "Ash")).get("Arrow", 0)
    await table.play("/gear add item:20 arrows character:Ash\n/gear add item:3.50 un character:Ash")
    await refused(table, "as ann\n/gear buy item:katana how:70%", "Only a GM")
    await table.play("as gm\n/gear buy item:katana how:70% character:Ash")
    assert (await goods(table, "Ash"))["Arrow"] == arrows + 20
    # A katana lists at 80 un.
    assert await funds(table, "Ash") == before + 350 - 5600


async def test_imperium_how_picks_the_gun_and_a_count_is_of_shots(table):
    await pair(table, "imperium")
    await table.play("""
        /gear add item:5000 credits character:Ash
        /gear add item:Light Rifle character:Ash
        /gear add item:Medium Rifle character:Ash
        /gear add item:Idol how:custom character:Ash
        /gear add item:7 Light Rifle ammo character:Ash
        as ann
    """)
    await refused(table, "/gear buy item:Glaser Round", "Say in how")
    assert "Rifle, Medium" in (await table.play("suggest /gear buy item:Glaser Round how:")).values
    await table.play("/gear buy item:Glaser Round how:Rifle, Medium")
    await refused(table, "/gear buy item:7 Light Rifle ammo", "lots of 30")
    assert "×60 for 100c" in await table.play("/gear buy item:60 Light Rifle ammo")
    await table.play("/gear buy item:Light Rifle ammo quantity:2")
    has = await goods(table, "Ash")
    assert (has["Idol"], has["Rifle, Light ammunition"]) == (1, 127)
    assert "Rifle, Medium ammunition (Glasier Round)" in has
    assert "uses up Idol" in await table.play("/gear use item:Idol quantity:1")


async def test_imperium_arrows_are_for_the_bow_that_they_carry(table):
    await pair(table, "imperium")
    await table.play("""
        /gear add item:Compound Bow character:Ash
        /gear add item:$100 character:Ash
        /gear drop item:all arrows character:Ash
        /gear add item:20 arrows character:Ash
        as ann
        /gear buy item:12 arrows
        /gear give item:5 arrows to:Bram
    """)
    assert (await goods(table, "Ash"))["Bow, Compound ammunition"] == 27


async def test_imperium_use_mounts_a_sight_on_the_gun_in_how(table):
    await pair(table, "imperium")
    sight = next(row.name for row in (await book(table)).equipment if row.sight)
    for item in ("Light Rifle", "Medium Rifle", sight):
        await table.play(f"/gear add item:{item} character:Ash")
    out = await table.play(f"as ann\n/gear use item:{sight} how:Medium Rifle")
    assert "on the Rifle, Medium" in out


async def test_gurps_how_gives_a_weapon_its_figures(table):
    await pair(table, "gurps")
    await table.play("/gear add item:2x Sabre how:Blades, sw+1 cut character:Ash")
    weapons = (await character(table, "Ash")).build.weapons
    assert [weapon.name for weapon in weapons[-2:]] == ["Sabre", "Sabre 2"]
    await refused(table, "/gear add item:Sabre character:Ash", "figures in how")
    await table.play("/gear add item:50 dollars character:Ash")
    assert "$50" in await table.play("/gear list character:Ash")


@pytest.mark.parametrize(("system", "field"), [("paraspace", "funds"), ("imperium", "credits")])
async def test_a_comma_in_a_sum_only_marks_thousands(table, system, field):
    await pair(table, system)
    await refused(table, f"/character set field:{field} value:3,50 character:Ash", "comma")
    await table.play(f"/character set field:{field} value:1,250 character:Ash")
    assert await funds(table, "Ash") == 1250 * MONEY[system][1]


@every_system
async def test_a_player_cannot_loot_another_players_character(table, system):
    await pair(table, system)
    await table.play("/gear add item:Gem character:Ash\n/gear add item:$9 character:Ash")
    await refused(table, "as bob\n/gear loot target:Ash", "still standing")
    await table.play(KILL)
    for item in ("", "item:Gem", "item:$9"):
        await refused(table, f"as bob\n/gear loot target:Ash {item}", "Only a GM")
    await table.play("as gm\n/gear loot target:Ash character:Bram")
    assert (await goods(table, "Ash"), await funds(table, "Ash")) == ({}, 0)
    assert (await goods(table, "Bram"))["Gem"] == 1


@every_system
async def test_the_dead_do_nothing_unless_the_gm_acts_for_them(table, system):
    await pair(table, system)
    await table.play(f"/gear add item:3 Gem character:Ash\n/gear add item:$9 character:Ash\n{KILL}")
    for command in (
        *(f"/gear {verb} item:Gem" for verb in ("buy", "sell", "drop", "equip", "remove")),
        "/gear give item:$5 to:Bram",
        "/gear loot target:Bram",
        "/xp attempt advance:anything",
        "/check skill:anything",
    ):
        await refused(table, f"as ann\n{command}", "Ash is dead")
    await table.play("as gm\n/gear give item:2 Gem to:Bram character:Ash")
    assert (await goods(table, "Bram"))["Gem"] == 2


@every_system
async def test_the_dead_get_an_award_only_by_name(table, system):
    await pair(table, system)
    ash, bram = (await character(table, "Ash")).xp, (await character(table, "Bram")).xp
    await table.play(f"/init start\n/init join character:party\n/init begin\n{KILL}/init end")
    await table.play("press Award\nfill amount:1")
    assert "Left out as dead: **Ash**" in await table.play("/xp award amount:2")
    await table.play("/xp award amount:4 character:The party")
    await table.play("/xp award amount:8 character:Ash, Bram")
    await table.play("/xp award amount:16 character:party, Ash")
    assert (await character(table, "Ash")).xp == ash + 24
    assert (await character(table, "Bram")).xp == bram + 31


@every_system
async def test_healing_the_party_raises_the_dead_only_by_name_or_if_all_are(table, system):
    await pair(table, system)
    await table.play(KILL)
    for amount in ("amount:2", ""):
        out = await table.play(f"/heal target:party {amount}")
        assert "Bram" in out.public and "Ash" not in out.public
        assert "Left out as dead: **Ash**. Name them in /heal" in out
    assert "back to life" in await table.play("/heal target:party, Ash")
    out = await table.play("/damage target:Ash, Bram amount:5000\n/heal target:party")
    assert out.public.count("back to life") == 2


async def import_edited(table, tmp_path, **fields):
    """Import Ash, with these fields in place of the exported ones, on another server."""
    system = (await character(table, "Ash")).system
    exported = (await table.play("as ann\n/character export")).files["ash.yaml"]
    (tmp_path / "edited.yaml").write_text(yaml.safe_dump(yaml.safe_load(exported) | fields))
    return await table.play(
        f"as gm\nin other\n/setup system:{system}\n/character import file:edited.yaml"
    )


@pytest.mark.parametrize(("system", "field"), [("paraspace", "funds"), ("imperium", "credits")])
async def test_a_file_with_a_decimal_comma_is_refused(table, tmp_path, system, field):
    await pair(table, system)
    assert "comma in “3,50”" in await import_edited(table, tmp_path, **{field: "3,50"})
    await table.play("in table")
    await import_edited(table, tmp_path, **{field: "1,250"})
    assert "1,250" in await table.play("/gear list character:Ash")


async def test_part_of_a_name_in_a_paraspace_file_stays_plain(table, tmp_path):
    await pair(table, "paraspace")
    gear = {"Oil": 2, "arrows": 5, "katana": 1, "leather jacket": 3}
    out = await import_edited(table, tmp_path, gear=gear, **{"off hand": "katana"})
    assert "If you meant Oil of Magic Resistance" in out
    out = await table.play("/gear list character:Ash")
    assert "Soft Leather Jacket" in out and "leather jacket" not in out
    assert "Oil ×2" in out and "Arrow ×5" in out and "Magic Resistance" not in out


async def test_part_of_a_name_in_an_imperium_file_asks(table, tmp_path):
    await pair(table, "imperium")
    assert "If it is Mask, Air Tank" in await import_edited(table, tmp_path, gear=["Air Tank Mas"])


async def test_a_spare_weapon_is_listed_as_carried(table):
    await table.play(
        f"{ANNS_ZED_THEN_GM}\n/gear add character:Zed item:3 daggers\n"
        "as ann\n/gear equip item:dagger"
    )
    held, carried = (await table.play("/gear list")).text.split("Carried")
    assert "Dagger, Combat (main hand)" in held and "Dagger, Combat ×2" in carried


async def test_a_shield_is_called_one_when_it_is_put_away(table):
    await table.play("as ann\n/character create name:Odile template:Cleric")
    assert "Large Wooden Shield" in await table.play("/gear stow")


async def test_parting_with_the_weapon_in_hand_is_mentioned(table):
    await table.play(
        """/character create name:Wren template:Scout
        /gear buy item:longbow quantity:2
        /gear equip item:bow"""
    )
    assert "holding" not in await table.play("/gear sell item:bow")
    assert "no longer holding Long Bow" in await table.play("/gear sell item:bow")


async def test_taking_up_a_weapon_says_what_it_puts_away(table):
    await table.play("/character create name:Barry template:Warrior\n/gear add item:dagger")
    assert "puts away Large Sword" in await table.play("/gear equip item:dagger how:off hand")


async def test_a_sum_with_too_many_decimals_is_refused_for_that(table):
    await table.play("/character create name:Zed template:Sorcerer")
    assert "at most 2 digits after the point" in await table.play("/gear add item:50.255 un")
