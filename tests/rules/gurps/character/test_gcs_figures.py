"""What today's GCS writes, and the base game's figures on a sheet."""

import base64
import json

import pytest
from msgspec.structs import replace

from rules.errors import Refusal
from rules.gurps.character.stats import stats_of
from rules.gurps.system import SYSTEM
from tests.cogs.sheets import whole_sheet
from tests.rules.gurps.character.test_file import through_a_file
from tests.rules.gurps.character.test_gcs import (
    BOOK,
    SHIELD,
    SWORD,
    feature,
    item,
    read,
    sheet,
    skill,
    torso,
    usage,
)


def named(text):
    return {"compare": "is", "qualifier": text}


def place(kind, dr, rolls="-", **more):
    return {"id": kind, "calc": {"roll_range": rolls, "dr": dr}} | more


def body(*places):
    return {"body_type": {"roll": "3d", "locations": list(places)}}


@pytest.mark.parametrize("form", [str, named])
def test_a_weapon_finds_its_skill_in_either_form(form):
    default = {"type": "skill", "name": form("Beam Weapons"), "specialization": form("@Kind@")}
    ray = item("Ray", usage(id="W1", defaults=[default]), replacements={"Kind": "Pistol"})
    skills = [skill("Beam Weapons", 13, specialization="Pistol")]
    use = read(skills=skills, equipment=[ray])[1].main_strike.use
    assert (use.skill, use.delivery, use.bonus) == ("Beam Weapons (Pistol)", "beam", 0)


def test_placeholders_and_optional_specializations():
    skills = [
        skill("Boating", 11, specialization="@Craft@", replacements={"Craft": "Punt"}),
        skill("Riding", 10, specialization="@Beast@"),
        skill("Music", 12, optional_specialization="Piano"),
        skill("Music", 13, optional_specialization="Violin"),
    ]
    _, stats, notes = read(skills=skills)
    assert list(stats.skills) == [
        *("Boating (Punt)", "Riding (Beast)", "Music (Piano)", "Music (Violin)")
    ]
    assert "not filled in: Riding (Beast)." in notes


def test_a_hidden_usage_is_left_out():
    _, stats, notes = read(equipment=[item("Axe", usage(), usage("Haft", hide=True))])
    assert [strike.label for strike in stats.strikes] == ["Axe (Swung)"]
    assert "hidden in GCS: Axe (Haft)" in notes


def test_a_creature_has_only_the_attacks_and_defences_in_its_file(game):
    character, stats, _ = read(traits=[{"name": "Fangs", "weapons": [usage("Bite", parry=None)]}])
    assert ([strike.label for strike in stats.strikes], stats.parry) == (["Fangs (Bite)"], None)
    assert through_a_file(game, character) == character


def test_someone_with_hands_and_no_natural_attack_can_punch_but_not_parry():
    _, stats, notes = read(settings=body(place("torso", 0), place("hand", 0)))
    assert ([strike.label for strike in stats.strikes], stats.parry) == (["Punch", "Kick"], None)
    assert "Added with no parry" in notes


def test_an_attack_with_no_level_waits_for_the_gm_and_keeps_what_they_give(game):
    cloud = {"name": "Cloud", "weapons": [usage(None, None, "1d tox", None)]}
    filed, _, notes = read(traits=[cloud])
    assert "a GM gives one or uses /damage: Cloud." in notes
    who, foe = game.add(through_a_file(game, filed)), game.make("Foe")
    with pytest.raises(Refusal, match="field:Weapon value:Cloud, 12"):
        game.attack(who, foe)
    game.set(who, "Weapon", "Cloud, 15")
    again = SYSTEM.merge_foreign(BOOK, game[who], filed).character
    strike = stats_of(BOOK, again.build).main_strike
    assert (strike.level, strike.damage, strike.use.needs_level) == (15, "1d tox", False)


def test_dr_against_fire_stops_burning_and_damage_with_no_type_is_pointed_out():
    settings = torso({"all": 1, "fire": 5, "toxic or corrosion": 2, "cold": 9})
    _, stats, notes = read(settings=settings, equipment=[item("Rock", usage(damage="1d+1"))])
    assert [stats.dr(kind) for kind in ("burn", "tox", "cor", "cr")] == [6, 3, 3, 1]
    assert "gives damage that type: cold." in notes
    assert "counts as crushing, for: Rock" in notes


def test_a_body_with_no_torso_uses_its_main_location():
    _, stats, notes = read(settings=body(place("eye", 1, hit_penalty=-6), place("ooze", 7)))
    assert stats.dr() == 7
    assert "not aimed lands on: Ooze." in notes


def test_locations_keep_their_rolls_penalties_and_dr(game):
    places = body(
        place("skull", {"all": 5}, "3-4", hit_penalty=-7, dr_bonus=2),
        place("torso", {"all": 3}, "5-16"),
        place("leg", {"all": 4, "crushing": -2}, "17", table_name="Hindleg", hit_penalty=-2),
    )
    who = game.add(read(settings=places)[0])
    stats = game.stats(who)
    assert [(p.name, p.rolls, p.penalty, stats.dr("cr", p)) for p in stats.body] == [
        ("Skull", (3, 4), -7, 5),
        ("Torso", (5, 16), 0, 3),
        ("Hindleg", (17, 17), -2, 2),
    ]
    assert through_a_file(game, game[who]) == game[who]


@pytest.mark.parametrize(("saved", "kept"), [("180/240", "x15/x20"), ("225/300", "225/300")])
def test_a_range_follows_st_only_if_that_gives_the_saved_one(saved, kept):
    figures = {"accuracy": "3+1", "rate_of_fire": "2x9", "shots": "1(2)", "bulk": "-8"}
    shot = usage(id="W1", range="x15/x20", recoil="2/5", **figures)
    shot["calc"] |= {"range": saved, "bulk": "-7"}
    use = read(equipment=[item("Bow", shot)])[1].main_strike.use
    assert (use.range, use.acc, use.scope, use.rof) == (kept, 3, 1, "2x9")
    assert (use.shots, use.bulk, use.rcl) == ("1(2)", -7, 2)


def test_a_conditional_defence_bonus_counts_with_a_notice():
    bonus = {"type": "conditional_modifier", "situation": "Dodge, Parry & Block", "amount": 2}
    _, stats, notes = read(equipment=[SWORD, SHIELD | {"features": [bonus]}])
    assert (stats.dodge, stats.parry, stats.block) == (8 + 2, 9 + 2, 11 + 2)
    assert "while ready: Shield +2." in notes


def test_size_self_control_healing_and_the_portrait():
    growth = {"name": "Big", "levels": 2, "features": [feature("sm", 1, per_level=True)]}
    profile = {"name": "Vale", "SM": 1, "portrait": base64.b64encode(b"picture").decode()}
    spells = [skill("Minor Healing", 12, casting_cost="1-3")]
    whole = sheet(profile=profile, traits=[growth, {"name": "Greed", "cr": 9}], spells=spells)
    imported = SYSTEM.read_foreign(BOOK, "x.gcs", json.dumps(whole).encode())
    build = imported.character.build
    power = build.powers[0].own_power
    assert (build.size, build.self_control, imported.portrait) == (3, {"Greed": 9}, b"picture")
    assert (power.cost, power.most_cost, power.heals) == (1, 3, "1 per QP")


def test_a_character_from_the_first_release_gains_the_figures():
    filed = read(equipment=[item("Pike", usage(reach="2-3*"))], profile={"name": "V", "SM": 1})[0]
    (pike,) = filed.build.weapons
    old = replace(
        filed.build,
        weapons=(replace(pike, uses=(replace(pike.uses[0], reach=""),)),),
        saved=replace(filed.build.saved, gear=None),
        size=0,
        body=(),
        usual_attacks=True,
    )
    assert SYSTEM.merge_foreign(BOOK, replace(filed, build=old), filed).character == filed


async def test_a_sheet_over_a_template_has_the_sheets_dr_and_defences(table, tmp_path):
    whole = sheet(settings=torso(3), equipment=[item("Rope")])
    (tmp_path / "vale.gcs").write_text(json.dumps(whole))
    await table.play("/setup system:gurps\n/character create name:Vale template:Guard")
    asked = (await table.play("/character import file:vale.gcs")).text
    assert "Put away" in asked and "Rope" in asked and "Last GCS file" not in asked
    await table.play("press Approve")
    after = (await whole_sheet(table, "/sheet character:Vale")).replace("*", "")
    assert "DR 3" in after and "Dodge 8" in after and "Watch Coat, DR 2 (not worn)" in after


@pytest.mark.parametrize(
    ("name", "said"), [("a.GCT", "GCS template"), ("a.xml", "XML file"), ("a.skl", "/homebrew")]
)
async def test_another_kind_of_file_is_named(table, tmp_path, name, said):
    (tmp_path / name).write_text("{}")
    assert said in await table.play(f"/character import file:{name}")
