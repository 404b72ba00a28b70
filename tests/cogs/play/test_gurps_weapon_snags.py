"""What a GURPS fighter meets in choosing, readying and learning a way to attack."""

import json

import pytest

from tests.cogs.games import character, line_up, make_party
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


@pytest.mark.parametrize(("modifier", "roll"), [("unaware", "2 2 3"), ("bound, unaware", "3 3 4")])
async def test_a_grapple_can_deny_a_defence_and_pd(table, modifier, roll):
    await line_up(table, "Thug", "Ash")
    await table.play("/character set character:Thug field:DX value:10")
    await table.play(f"dice {roll} 1 1 1\n/action name:Grapple target:Ash modifier:{modifier}")
    assert (await character(table, "Ash")).held_by


async def test_an_unknown_mode_offers_only_what_the_weapon_can_do(table):
    await line_up(table, "Thug", "Ash")
    await table.play("/gear add character:Thug item:Gun how:13, 2d pi, RoF 10")
    out = await table.play("/attack target:Ash weapon:Gun mode:burst")
    assert "10 shots" in out and "Deceptive" not in out
    assert "shots" not in await table.play("/attack target:Ash weapon:Punch mode:burst")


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


async def test_someone_who_is_cornered_does_not_run_back_at_the_foe(table):
    await table.play(
        "/setup system:gurps\nas ann\n/character create name:Raz template:Guard\nas gm\n"
        "/map new size:12x1\n/init join character:Raz at:A1\n"
        "/init add name:Thug at:L1 figures:speed 4\n"
        "/character set character:Raz field:wounds value:3\n/init begin"
    )
    out = await table.play("as ann\n/orders condition:flee if seriously wounded repeat:True")
    assert "nowhere to flee" in out and "F1" not in out


async def test_undo_does_not_quote_that_the_gm_acted(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/character set character:Ash field:HT value:13")
    for command in ("/undo", "/redo"):
        out = await table.play(command)
        assert "HT 13" in out and "HT 13 -#" not in out


async def test_correcting_to_0_leaves_only_the_location(table):
    await line_up(table, "Ash", "Thug")
    await table.play("as ann\ndice 5 5 5\n/attack target:Thug modifier:torso, -1")
    assert "to torso, for the attack" in await table.play("as gm\n/correct modifier:0")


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


async def test_an_unknown_mode_offers_a_burst_first(table):
    await table.play("""
        /setup system:gurps
        /character create name:Raz template:Average
        /character create name:Bo template:Average
        /gear add character:Raz item:Gun how:DX, 2d pi, bullet, RoF 10
    """)
    out = await table.play("/attack character:Raz weapon:Gun target:Bo mode:full auto")
    assert "Choose a burst of up to 10, as in mode:10 shots" in out


async def test_one_point_is_singular(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Raz template:Average")
    left = (await character(table, "Raz")).xp
    out = await table.play(f"as gm\n/xp award amount:{1 - left} character:Raz\nas ann\n/xp log")
    assert "Raz: 1 point" in out and "1 points" not in out
