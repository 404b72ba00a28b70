"""GURPS weapons, armour, powers and traits mean the same wherever they are typed."""

import pytest

from tests.cogs.characters.test_typed_figures import refused
from tests.cogs.games import character

RAZ = "/setup system:gurps\nas ann\n/character create name:Raz template:Guard\nas gm\n"
FIGHT = RAZ + "/init start\n"


async def gear_of(table, name):
    return await table.play(f"/gear list character:{name}")


@pytest.mark.parametrize(
    "typed",
    [
        "/gear add character:Raz item:Axe how:Axe, 14, sw+2 cut",
        "/character set character:Raz field:weapon value:Axe, Axe 14, sw+2 cut",
        "/gear add character:Raz item:Axe how:Axe, sw+2 cut\n"
        "/character set character:Raz field:weapon value:Axe, 14",
        "/gear drop character:Raz item:Watch Sword\n"
        "/gear add character:Raz item:Axe how:Axe, sw+2 cut, thr cr\n"
        "/character set character:Raz field:attack value:14",
    ],
)
async def test_a_typed_level_holds_until_the_skill_is_higher(table, typed):
    await table.play(RAZ + typed)
    for skill, level in ((10, 14), (14, 14), (15, 15)):
        await table.play(f"/character set character:Raz field:skill value:Axe {skill} DX/A")
        axes = [line for line in str(await gear_of(table, "Raz")).splitlines() if "Axe" in line]
        assert axes and all(f" {level} · " in line for line in axes)


async def test_a_level_in_a_file_is_no_bonus_either(table):
    (table.folder.path / "al.yaml").write_text(
        "{format: 1, system: gurps, name: Al, weapons: "
        "[{name: Axe, skill: Axe, level: 14, damage: 2d cut}]}"
    )
    await table.play("/setup system:gurps\n/character import file:al.yaml")
    await table.play("/character set character:Al field:skill value:Axe 14 DX/A")
    assert "Axe 14 " in await gear_of(table, "Al")


async def test_a_purchase_is_in_hand_only_if_a_hand_is_free(table):
    await table.play(
        RAZ + "/homebrew item name:Kite Shield like:Watch Shield figures:price 60\n"
        "/gear add item:$500 character:Raz\nas ann\n/gear stow item:Watch Shield"
    )
    assert "No hand is free for Kite Shield 2 and Kite Shield 3" in await table.play(
        "/gear buy item:3 Kite Shield"
    )
    weapons = (await character(table, "Raz")).build.weapons
    assert [w.name for w in weapons if w.ready] == ["Watch Sword", "Kite Shield"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("weapon", "Sabre, Blades, sw cut, thr+1 imp, parry F"),
        ("weapon", "Rifle, 13, 5d pi, bullet"),
        ("weapon", "Colt 45, 13, 2d pi+"),
        ("weapon", "Spear, 13, thr+2 imp, reach 1, thrown"),
        ("weapon", "Pike, Long Spear 12, thr+3 imp, reach 1-2, parry U"),
        ("weapon", "Flail, sw cr, Clubs, no parry"),
        ("weapon", "Pavise, Shield, shield 2"),
        ("weapon", "Spitter, 13, 2d pi, Acc 2, RoF 10, Rcl 3, shots 30(3)"),
        ("weapon", "Gun, 13 2d pi Acc 2 RoF 2x9 range 150/1,600 shots 30+1(3) Bulk -3 Rcl 2"),
        ("armour", "Mail, DR 4"),
        ("armour", "Helm, DR 4, covers skull and face"),
        ("armour", "Helm, DR 4, covers skull, face and neck"),
        ("power", "Flame Jet 13 IQ/H, 2 QP, 1d burn"),
        ("power", "Flame Jet 13 IQ/H, 2 QP, 1d burn, unresisted"),
        ("power", "Mend 13, 1-3 QP, heals 2 per QP"),
        ("power", "Mend 13, 1-3 QP, heals 1d"),
        ("power", "Mend 13, 1-3 QP, heals all"),
        ("skill", "Climbing 13 DX/A"),
        ("trait", "Greedy -15"),
        ("self-control", "Greedy 12"),
        ("DR", "cr 2"),
        ("SM", "-1"),
        ("damage", "3d pi bullet"),
    ],
)
async def test_figures_take_what_the_field_takes(table, field, value):
    await table.play(FIGHT + "/init add name:One figures:HT 12, Will 13")
    await table.play(f"/character set character:One field:{field} value:{value}")
    await table.play(f"/init add name:Two figures:HT 12, {field} {value}, Will 13")
    one, two = [(await character(table, name)).build for name in ("One", "Two")]
    assert one == two


@pytest.mark.parametrize(
    ("figures", "shown"),
    [
        ("skill 14, weapon Sabre, Blades, sw cut, parry F", "Sabre 14 · 1d cut · Parry 10F"),
        ("weapon Sabre, Blades, sw cut, skill 14, parry 9", "Sabre 14 · 1d cut · Parry 9"),
        ("skill 14, weapon Rifle, 10, 5d pi, DX 10", "Rifle 10 "),
        ("weapon Sabre 14, sw cut, parry -1", "Sabre 14 · 1d cut · Parry 9"),
        ("weapon Sabre 14 sw cut", "Sabre 14 · 1d cut"),
        ("weapon Watch Sword, Blades 14, damage 2d cut", "(Swing) 14 · 2d cut"),
        ("skill 13, weapon Pavise, Shield 11, shield 2", "Weapon 13 "),
        ("skill 13, weapon Kick, 11", "Weapon 13 "),
        ("armour Watch Coat, DR 4", "Watch Coat, DR 2"),
    ],
)
async def test_figures_around_a_weapon_are_still_the_npcs(table, figures, shown):
    await table.play(FIGHT + f"/init add name:Orc figures:{figures}")
    out = await gear_of(table, "Orc")
    assert shown in out and "Weapon 14" not in out


@pytest.mark.parametrize("weapon", ["Falchion Blades 2d cut", "Falchion sw cut, thr imp"])
async def test_a_skill_or_damage_is_not_taken_into_a_name(table, weapon):
    await table.play(FIGHT)
    assert "comma after" in await refused(table, f"/init add name:Orc figures:weapon {weapon}")


@pytest.mark.parametrize(
    ("figures", "item", "shown"),
    [
        ("skill 15, weapon Heavy Cudgel, damage 3d+4 cr", "Cudgel", "Heavy Cudgel 6 · 1d+2 cr"),
        ("weapon Axe, Axe, 15, 2d cut", "Axe", "Axe 6 · 2d cut"),
    ],
)
async def test_an_npcs_skill_and_strength_stay_with_them(table, figures, item, shown):
    await table.play(FIGHT + f"/init add name:Orc figures:{figures}")
    await table.play(f"/gear give character:Orc item:{item} to:Raz")
    assert shown in await gear_of(table, "Raz")


async def test_the_summary_gives_dr_against_one_type(table):
    await table.play(FIGHT + "/character set character:Raz field:DR value:cr 5")
    assert " damage (5 cr)" in await table.play("/sheet character:Raz")


async def test_a_secret_weapon_passes_on_its_bonus_and_a_namesake_gains_none(table):
    await table.play("""
        /setup system:gurps
        /homebrew item name:Fang like:Watch Sword figures:hit 2, damage sw+4 cut
        /character create name:Otto template:Average
        as ann
        /character create name:Raz template:Guard
        as gm
        /character set character:Otto field:weapon value:Fang, Blades, sw cut, thr imp
        /init start
        /init add name:Orc template:Guard figures:skill 17, weapon Fang
        /damage target:Orc amount:500
        as ann
        /init join
        /gear loot target:Orc
        as gm
    """)
    # Blades 13, and 2 for the weapon.
    assert "Fang (Swing) 15 · " in await gear_of(table, "Raz")
    await table.play("/gear drop item:Fang character:Raz")
    await table.play("/gear give item:Fang character:Otto to:Raz")
    assert "Fang (Swing) 13 · " in await gear_of(table, "Raz")


async def test_an_approval_shows_weapon_figures_that_the_sheet_does_not(table, tmp_path):
    (tmp_path / "al.yaml").write_text(
        "system: gurps\nformat: 1\nname: Al\n"
        "weapons: [{name: Dirk, damage: thr imp, own figures: [{damage: 8d imp}]}]\n"
        "handed over: [{name: Sabre, level: 20, damage: sw cut}]"
    )
    out = await table.play("/setup system:gurps\nas ann\n/character import file:al.yaml")
    assert "Dirk 10 · 8d imp" in out and "Sabre 20 · " in out


async def test_a_players_level_stays_with_them_until_the_weapon_is_back(table):
    await table.play("""
        /setup system:gurps
        /character create name:Raz template:Guard
        /character create name:Otto template:Average
        /gear add item:Axe how:Axe 14, sw+2 cut character:Raz
        /gear give item:Axe character:Raz to:Otto
    """)
    # DX 10, and -5 for an Average skill.
    assert "Axe 5 · 1d+2 cut" in await gear_of(table, "Otto")
    await table.play("/gear add item:Axe how:Axe, sw cut character:Raz")
    await table.play("/gear give item:Axe character:Otto to:Raz")
    gear = await gear_of(table, "Raz")
    assert "Axe 6 · " in gear and "Axe 2 at 14 · " in gear


@pytest.mark.parametrize(
    ("how", "shown"),
    [
        ("blade, sw cut", "Tool 13 "),
        ("Archery, thr+2 imp, Acc 3, range x15/x20", "· arrow"),
        ("Archery, 1d+1 imp", "· arrow"),
        ("Archery, 1d+1 imp, thrown", "· thrown"),
    ],
)
async def test_a_weapons_skill_is_understood(table, how, shown):
    assert shown in await table.play(RAZ + f"/gear add character:Raz item:Tool how:{how}")


async def test_nobody_wears_two_of_one_armour(table):
    await table.play(RAZ + "/gear add character:Raz item:Watch Coat\nas ann")
    assert "already wears Watch Coat" in await refused(table, "/gear wear item:Watch Coat 2")
    await table.play("/gear remove item:Watch Coat")
    assert "DR is now 2" in await table.play("/gear wear item:Watch Coat 2")


async def test_a_self_control_number_can_be_in_brackets(table):
    await table.play(RAZ + "/character set character:Raz field:trait value:Bad Temper (12) -10")
    out = await table.play("as ann\ndice 4 4 4\n/check skill:Bad Temper")
    assert "**Success** by 0" in out
    await table.play("as gm\n/character set character:Raz field:trait value:Bad Temper (12) none")
    build = (await character(table, "Raz")).build
    assert not (build.other_traits or build.self_control)


async def test_mending_leaves_a_thing_put_away(table):
    await table.play(RAZ + "as ann\n/gear stow item:Watch Sword\n/gear remove item:Watch Coat")
    mend = "as gm\n/character set character:Raz field:"
    assert "not ready" in await table.play(f"{mend}weapon value:Watch Sword, Blades, sw+1 cut")
    assert "DR 0 in all" in await table.play(f"{mend}armour value:Watch Coat, DR 3")


async def test_resisting_nobody_points_to_the_action(table):
    await table.play(RAZ + "as ann")
    assert "/action name:Resist" in await refused(table, "/check skill:Will vs Quintessence")


async def test_orders_say_when_readying_takes_the_round(table):
    await table.play(
        FIGHT + "/gear stow character:Raz item:Watch Sword\n/init join character:Raz\n"
        "/init add name:Orc figures:speed 9\n/init begin\nas ann"
    )
    warning = "Readying Watch Sword takes"
    assert warning in await table.play("/orders weapon:Watch Sword target:Orc")
    assert warning not in await table.play("/orders weapon:Watch Sword target:Orc repeat:True")
    assert warning not in await table.play("/orders weapon:Punch target:Orc")
    await table.play("/orders weapon:Watch Sword target:Orc actions:attack\nas gm\n/init next")
    assert "Watch Sword (Swing)" in await table.play("dice 3 3 3\n/init next")


async def test_the_builder_reads_them_alike(table):
    await table.play(
        "/setup system:gurps\nas ann\n/character create name:Mira\npress Traits\npress Own trait\n"
        "fill name:Bad Temper (12) points:-10\npress Skills\nchoose Blades\npress Gear\n"
        "press Own weapon"
    )
    assert "name alone" in await table.play("fill name:Axe skill:Axe 14 damage:sw cut")
    await table.play("press Own weapon\nfill name:Knife skill:blade damage:sw cut\npress Finish")
    assert "Knife 9 " in await table.play("/gear list")
    assert (await character(table, "Mira")).build.self_control == {"Bad Temper": 12}


async def test_removing_a_misspelt_trait_is_refused(table):
    await table.play("/setup system:gurps\n/character create name:Raz template:Guard")
    await table.play("/character set field:trait value:Greedy -15")
    assert "Greedy" in await refused(table, "/character set field:trait value:Greddy none")
    assert "no Greedy" in await table.play("/character set field:trait value:greedy none")


@pytest.mark.parametrize("typed", ["Knit Flesh 10", "Knit Flesh 10 IQ/H"])
async def test_a_listed_power_typed_among_the_builders_skills_is_that_power(table, typed):
    await table.play("/setup system:gurps\n/character create name:Raz\npress Skills")
    await table.play(f"press Own skills\nfill skills:{typed}\npress Finish")
    assert "Knit Flesh 10" in await table.play("suggest /cast power:")


async def test_a_listed_power_is_given_by_its_own_name(table):
    await table.play("/setup system:gurps\n/character create name:Raz template:Average")
    await table.play("/character set field:Knit Flesh value:13")
    assert "Knit Flesh 13" in await table.play("suggest /cast power:")
