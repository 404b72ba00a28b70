"""Choosing, readying and loading a GURPS weapon or shield."""

import json

import pytest

from tests.cogs.games import line_up, make_party
from tests.rules.gurps.character.test_gcs import item, sheet, skill, usage


def unarmed(mode, level, parry, **skills):
    defaults = [{"type": "skill", "name": name, "modifier": by} for name, by in skills.items()]
    dx = {"type": "dx", "modifier": min(skills.values())}
    return usage(mode, level, "1d-2 cr", parry, defaults=[dx, *defaults])


@pytest.mark.parametrize("karate", [False, True])
async def test_an_imported_attack_follows_any_skill_that_the_sheet_lists(table, karate):
    punch = unarmed("Punch", 12 + karate, "9", Boxing=0, Brawling=0, Karate=0)
    kick = unarmed("Kick", 10 + karate, "No", Brawling=-2, Kicking=0, Karate=-2)
    traits = [{"name": "Natural Attacks", "weapons": [punch, kick]}]
    saved = sheet(traits=traits, skills=[skill("Karate", 13)] * karate)
    (table.folder.path / "vale.gcs").write_text(json.dumps(saved))
    await table.play("/setup system:gurps\n/character import file:vale.gcs")
    out = await table.play("/gear list")
    assert f"(Punch) {12 + karate} " in out and f"(Kick) {10 + karate} " in out
    await table.play("/xp award amount:40 character:Vale\n/xp attempt advance:Brawling to:16")
    out = await table.play("press Buy\n/gear list")
    assert "(Punch) 16 · 1d-2 cr · Parry 11" in out and "(Kick) 14 " in out


async def test_part_of_a_name_takes_any_of_identical_weapons(table):
    await line_up(table, "Thug", "Ash")
    await table.play("/gear add character:Thug item:Small knife how:13, 1d imp quantity:3")
    assert "with Small knife" in await table.play("dice 5 5 5\n/attack target:Ash weapon:knife")


async def test_a_shield_does_not_put_away_the_weapon_just_readied(table):
    await table.play("/setup system:gurps\n/character create name:Ash template:Average")
    await table.play("/gear add character:Ash item:Cudgel how:12, sw cr")
    for name in ("Watch Sword", "Watch Shield"):
        await table.play(f"/gear add character:Ash item:{name}")
        await table.play(f"/gear stow character:Ash item:{name}")
    await table.play("/init start\n/init join character:Ash\n/init add name:Foe figures:speed 1")
    await table.play("/init begin\n/gear equip character:Ash item:Watch Sword\n/init next")
    assert "puts away Cudgel" in await table.play("/gear equip character:Ash item:Watch Shield")


@pytest.mark.parametrize("pause", ["/init end", "/rest hours:1"])
async def test_an_empty_weapon_is_loaded_when_there_is_time(table, pause):
    if pause == "/init end":
        await line_up(table, "Ash", "Bram", "Thug")
    else:
        await make_party(table, "gurps", {"ann": "Ash", "bob": "Bram"})
    await table.play("/gear add character:Ash item:Sling how:12, 1d pi, shots 1(2)")
    out = await table.play("as ann\ndice 5 5 5\n/attack target:Bram weapon:Sling")
    assert "0 shots left" in out
    await table.play(f"as gm\n{pause}")
    assert "Sling does not need" in await table.play("as ann\n/gear reload item:Sling")


async def test_a_shield_displaces_the_lesser_weapon_and_not_the_main_one(table, tmp_path):
    garrote = usage("Choke", calc={"level": 12, "damage": "spec."})
    gear = [item("Garrote", garrote), item("Club", usage("Swung"))]
    (tmp_path / "vale.gcs").write_text(json.dumps(sheet(equipment=gear)))
    await table.play("""
        /setup system:gurps
        /character import file:vale.gcs
        /gear add item:Watch Shield
        /gear stow item:Watch Shield
    """)
    assert "puts away Garrote," in await table.play("/gear equip item:Watch Shield")


async def test_an_attack_with_no_name_is_not_dropped(table):
    await line_up(table, "Wolf", "Ash")
    await table.play("/init set name:Wolf figures:skill 12, damage 1d cut, ST 20, HT 20")
    for side in ("right", "left"):
        out = await table.play(f"dice 1 1 1\n/damage target:Wolf amount:40 type:cr, {side} hand")
        assert "crippled" in out and "drops" not in out
    out = await table.play("/attack target:Ash character:Wolf")
    assert "Wolf" in out.public and "Punch" not in out and "Kick" not in out


async def test_an_attack_with_an_empty_gun_offers_to_reload(table):
    await table.play("""
        /setup system:gurps
        as ann
        /character create name:Raz template:Average
        as gm
        /character set character:Raz field:weapon value:Pistol, 12, 2d pi, shots 1(3)
        /init start
        /init join character:Raz
        /init add name:Thug figures:speed 1
        /init begin
        as ann
        dice 5 5 5
        /attack target:Thug
        as gm
        press Pass
        as ann
    """)
    out = await table.play("/attack target:Thug")
    assert "Pistol is empty" in out and "Reload" in out.buttons
    assert "load" in (await table.play("press Reload")).public


async def armed_from_a_sheet(table, *lines):
    """Vale is up, with two guns and an axe whose names and uses are as GCS writes them."""
    shoot = usage("Shoot", parry=None, type="ranged_weapon", shots="1(2)")
    gear = [item("Pistol, 9mm", shoot), item("Old Musket", shoot), item("Axe", usage("Swung"))]
    (table.folder.path / "vale.gcs").write_text(json.dumps(sheet(equipment=gear)))
    await table.play("""
        /setup system:gurps
        /character import file:vale.gcs
        /init start
        /init join character:Vale
        /init add name:Thug figures:speed 1
        /init begin
    """)
    for line in lines:
        out = await table.play(f"dice 5 5 6\n{line}\n/init next")
    return out


FIRE = "/attack target:Thug weapon:Pistol"


async def test_no_empty_weapon_is_offered_in_place_of_another(table):
    await armed_from_a_sheet(table, FIRE, "/attack target:Thug weapon:Musket")
    offered = [label for label in (await table.play(FIRE)).buttons if "Attack with" in label]
    assert "Attack with Axe (Swung)" in offered and not any("Shoot" in one for one in offered)


async def test_a_prompt_tells_of_reloading_only_while_that_weapon_is_in_hand(table):
    out = await armed_from_a_sheet(table, FIRE, "/gear reload", "/attack target:Thug weapon:Axe")
    assert "· reloading Pistol, 9mm" in out
    await table.play("/gear drop item:Pistol")
    assert "· reloading" not in await table.play("/status")


@pytest.mark.parametrize("name", ["pistol", "Pistol, 9mm", "Pistol, 9mm (Shoot)"])
@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("/gear reload item:{}", "is reloading Pistol, 9mm"),
        ("/gear stow item:{}", "puts away Pistol, 9mm"),
        ("/gear drop item:{}", "discards Pistol, 9mm"),
        ("/orders character:Vale actions:reload {}, attack", "is reloading Pistol, 9mm"),
        ("/orders character:Vale actions:aim {}, attack", "Aim (Pistol, 9mm"),
    ],
)
async def test_a_sheets_weapon_answers_to_its_name_however_it_is_listed(table, name, line, says):
    await armed_from_a_sheet(table, FIRE)
    assert says in await table.play(line.format(name))


async def test_swing_finds_the_use_that_a_sheet_calls_swung(table):
    assert "Axe (Swung)" in await armed_from_a_sheet(table, "/attack target:Thug weapon:axe swing")


async def test_a_forecast_warns_of_a_weapon_whose_damage_is_rolled_by_hand(table):
    garrote = usage("Choke", calc={"level": 12, "damage": "spec."})
    saved = sheet(equipment=[item("Garrote", garrote)])
    (table.folder.path / "vale.gcs").write_text(json.dumps(saved))
    await line_up(table, "Ash")
    await table.play("/character import file:vale.gcs npc:True\n/init join character:Vale")
    await table.play("/gear add character:Vale item:Cudgel how:12, sw cr")
    await table.play("/character set character:Vale field:HP value:90")
    for weapon in ("Cudgel", "Garrote"):
        await table.play(f"/orders character:Vale weapon:{weapon} repeat:True")
        out = await table.play("/forecast plays:10")
        assert "Victory" in out and ("Vale did no damage with Garrote" in out) == (
            weapon != "Cudgel"
        )


async def test_firing_another_gun_keeps_a_half_done_reload(table):
    out = await armed_from_a_sheet(table, FIRE, "/gear reload", "/attack target:Thug weapon:Musket")
    assert "· reloading Pistol, 9mm" in out
