"""Creation, checks, recovery, psionics, gear, advancement and files."""

import random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from rules.core import requests as r
from rules.core.files.character_file import open_character, read_character, write_character
from rules.core.files.yaml_file import read_yaml, write_yaml
from rules.core.game import Topic
from rules.core.text.pages import Pick, Press
from rules.core.text.render import render_lines
from rules.errors import Refusal
from rules.imperium import advancement, figures, skills
from rules.imperium.builder import Draft
from rules.imperium.system import SYSTEM
from tests.rules.imperium.team import HIT, MISS, NO_DODGE, Team

# Int cannot reach 65 for these two, nor 75 for a Goblin.
CLEVER = {"Life Sciences", "Planetary Sciences", "Social Sciences", "Field Doctor"}
CLEVER |= {"Electrical Engineer", "Mechanical Engineer"}
IMPOSSIBLE = {(s, c) for s in ("Worg", "Gravrotty") for c in CLEVER} | {("Goblin", "Field Doctor")}


def page_text(page):
    lines = [*page.lines, *(line for section in page.sections for line in section.lines)]
    return render_lines(lines, gm=True)


def assert_legal(book, trooper):
    species, career = book.species[trooper.species], book.careers[trooper.career]
    for name, score in trooper.attributes.items():
        low, high = species.limits.get(name, (1, 100 + species.modifiers.get(name, 0)))
        assert max(low, career.minimums.get(name, 1)) <= score <= high
    assert all(1 <= gain <= 10 for gain in trooper.gains.values())
    assert 9 <= sum(trooper.skills.values()) + trooper.skill_points <= 18
    natural = skills.abilities(book, trooper)
    new = set(trooper.skills) - set(book.training_of(career.name)) - set(natural)
    assert 2 <= len(new) <= 20
    assert not new & {"Heavy Weapons (Beam)", "Nuclear Weapons Technology"}
    assert (trooper.cross_picks, trooper.elective_picks, trooper.credits) == (0, 0, 0)
    assert (trooper.items[0].name, trooper.items[0].place) == ("Pistol, Medium", "main hand")


def test_every_feasible_species_and_career_is_legal_and_the_rest_say_why():
    game = Team(designers="on")
    for species in game.book.species:
        for career in game.book.careers:
            name = f"{species.name} {career.name}"
            if (species.name, career.name) in IMPOSSIBLE:
                with pytest.raises(Refusal, match=r"needs Int \d+, and a \w+ has at most"):
                    game.add(name)
            else:
                trooper = game[game.add(name)]
                assert trooper.name == name
                assert_legal(game.book, trooper)


@pytest.mark.parametrize("typed", ["wolf scout", "Scout Wolf", " WOLF,  scout "])
def test_a_template_is_forgiving(typed):
    game = Team()
    assert game[game.add(typed)].name == "Wolf Scout"


def test_designer_lifeforms_need_leave_and_a_lone_species_is_a_creature():
    game = Team()
    with pytest.raises(Refusal, match="GM's leave"):
        game.add("Centaur Scout")
    worg = game[game.add("Worg", npc=True)]
    assert (worg.career, worg.items) == ("", ())


def test_a_template_draws_its_dice_in_the_books_order():
    game = Team()
    game.source.faces.extend([90, 80, 70, 60, 50, 40, 1, 7, 5, 3, 2, 4, 4, 9])
    wolf = game[game.add("Wolf Scout")]
    assert sorted(wolf.attributes.values()) == [40, 50, 70, 60 + 15, 80, 90, 65 + 25]
    assert wolf.gains == {"MS": 7, "Body": 5, "Res": 3}
    assert wolf.talents == ("Psi-Blast", "Danger Sense")


@pytest.mark.parametrize("seed", range(15))
def test_the_builder_has_no_dead_end(seed):
    game, chance, builder = Team(seed), random.Random(seed), SYSTEM.builder
    scene = game.scene()
    state = builder.start(scene)
    for _ in range(400):
        state = msgspec.json.decode(msgspec.json.encode(state), type=Draft)
        step = builder.step(scene, state)
        assert page_text(step.page)
        if step.ready and chance.random() < 0.3:
            assert_legal(game.book, builder.finish(scene, state))
            return
        usable = [
            c for c in step.controls if isinstance(c, Pick) or (isinstance(c, Press) and c.enabled)
        ]
        control = chance.choice(usable)
        keys = [choice.key for choice in control.choices] if isinstance(control, Pick) else []
        values = chance.sample(keys, 2 if control.key == "trade" else min(len(keys), 1))
        state = builder.change(scene, state, control.key, values)
    pytest.fail("The builder never finished.")


def test_the_builder_offers_a_reroll_only_when_no_career_fits():
    scene = Team().scene()

    def keys(rolls, species):
        state = Draft(rolls, tuple(range(7)), species=species)
        return {control.key for control in SYSTEM.builder.step(scene, state).controls}

    assert "reroll" not in keys((5,) * 7, "Wolf")
    assert "reroll" in keys((5,) * 7, "Goblin")


@pytest.mark.parametrize(
    ("career", "skill", "more", "target"),
    [
        ("Security", "navigation", {}, 12 + 15),
        ("Security", "Beam Weapons", {}, 20 + 20),
        ("Security", "Botany", {}, 12 - 50),
        ("Security", "Wisdom", {"modifier": "-10"}, 50),
        ("Security", "Interrogation", {"using": "Prs"}, 49),
        ("Security", "First Aid", {"modifier": "no tools, Never Attempted Before"}, 27 - 50),
        ("Security", "Dex", {"modifier": "Never Attempted Before"}, 40),
        ("Field Doctor", "First Aid", {}, 12 + 15 + 20 + 25),
        ("Field Doctor", "Surgery", {}, 12 + 25 + 25),
        ("Pilot", "Pilot Ground Vehicle", {}, 27),
        ("Pilot", "Combat Driving", {}, 27 + 15),
        ("Pilot", "Pilot Ground Vehicle", {"using": "Combat Driving"}, 27 + 15),
        ("Life Sciences", "Swimming", {}, 12 + 20),
        ("Scout", "Tracking", {"modifier": "rain x2, mud"}, 27 - 50 + 20),
    ],
)
def test_checks(career, skill, more, target):
    game = Team()
    assert f"Needs {target} " in game.check(game.make(career=career), skill, dice=[1], **more)


def test_01_succeeds_100_fails_and_skills_stop_at_99():
    game = Team()
    who = game.make(Int=200, career="Mechanical Engineer")
    assert "**Success** on a natural 01\nNeeds -10 (1%)" in game.check(who, "Botany", dice=[1])
    assert "**Failure** on a natural 100\nNeeds 200 (99%)" in game.check(who, "Int", dice=[100])
    assert "Needs 109 " in game.check(who, "Basic Math", modifier="+10")
    assert "**Failure** by 5\nNeeds 60 (60%) · `D100` = **65**" in game.check(who, "Str", dice=[65])


def test_a_natural_ability_replaces_the_skill_and_has_its_mishaps():
    game = Team()
    cat = game.make(species="Cat, Domestic", gear=["Leather Armour"])
    assert "Needs 40 " in game.check(cat, "Mountain Climbing", dice=[41, 40, 1, 2])
    assert game.taken(cat) == 3
    assert "falls" in game.check(cat, "Climb", dice=[41, 41])
    assert "unhurt" in game.damage(cat, 20, "fall")


@pytest.mark.parametrize("more", [{"target": "13"}, {"targets": (1,)}, {"using": "Str"}])
def test_what_a_check_cannot_do_is_refused(more):
    game = Team()
    with pytest.raises(Refusal):
        game.check(game.make(), "Navigation", **more)


def test_a_fall_is_cut_by_agl_and_then_armour():
    game = Team()
    who = game.make()
    assert "unhurt" in game.damage(who, 3, "fall")
    game.damage(who, 11, "fall", dice=[6, 6, 6, 60, 1])
    assert game.taken(who) == 14 - 2


def test_radiation_is_screened_and_can_cost_con_for_good():
    game = Team()
    who, suited = game.make(), game.make("Bob", gear=["Radiation Suit"])
    assert "no harm" in game.damage(who, 19, "radiation") + game.damage(suited, 519, "radiation")
    game.damage(who, 30)
    game.damage(who, 20, "radiation", dice=[5, 5])
    assert figures.score(game[who], "Agl") == 45
    game.do(r.SetEffect(targets=(who,), name="Radiation", remove=True), dice=[2, 3])
    assert (game[who].attributes["Con"], game.left(who, "Con")) == (40, (35,))


def test_a_day_restores_con_first_and_treatment_adds_to_it():
    game = Team()
    doctor, who = (
        game.make("Doc", career="Field Doctor"),
        game.make(lost={"Body": 10, "Con": 8, "MS": 2, "Res": 9}),
    )
    game.gear(doctor, "add", "Emergency Med-Kit")
    game.act(doctor, "Treat", who, dice=[72, 4])
    with pytest.raises(Refusal, match="today's treatment"):
        game.act(doctor, "Treat", who)
    assert "Recovery comes in 16 hours" in game.do(r.Rest(targets=(who,), seconds=8 * 3600))
    game.do(r.Rest(targets=(who,), seconds=16 * 3600), dice=[3, 4, 1, 2])
    assert game[who].lost == {"Body": 7, "Res": 8}
    assert game.item(doctor, "Emergency Med-Kit").used == 4


def test_nobody_heals_while_bleeding_or_dead():
    game = Team()
    bleeding, dead = game.make(lost={"Body": 5}, wounds=(1,)), game.make("Bob", lost={"Con": 66})
    game.do(r.Rest(targets=(bleeding, dead), seconds=10**9))
    assert (game.taken(bleeding), game.taken(dead)) == (5, 66)
    game.do(r.Heal(targets=(bleeding, dead)))
    assert (game[bleeding].wounds, game[dead].lost) == ((), {})


@pytest.mark.parametrize(("face", "wear"), [(1, 3), (16, 10), (17, 18), (33, 25)])
def test_armour_is_repaired_once(face, wear):
    game = Team()
    who = game.make(career="Mechanical Engineer", gear=["Metal Scale"])
    for points in (9, 9, 7):
        game.damage(who, points, armour=True)
    game.act(who, "Repair Armour", dice=[face])
    assert game.item(who, "Metal Scale").wear == wear
    with pytest.raises(Refusal, match="next fight"):
        game.act(who, "Repair Armour")


def esper(**changes):
    game = Team()
    return game, game.make(talents=tuple(row.name for row in game.book.talents), **changes)


def test_break_will_must_beat_res_and_failure_costs_half_of_ones_own():
    game, who = esper()
    foe = game.foe(Wis=400)
    assert "fails" in game.cast(who, "Telepathy", foe, amount=5, dice=[34])
    assert game[who].lost == {"Res": 8}
    game.cast(who, "Telepathy", foe, amount=5, dice=[43])
    assert game[who].lost == {"Res": 8, "MS": 10}


def test_psi_blast_is_paid_for_only_when_it_lands():
    game, who = esper()
    foe = game.foe(av=3)
    assert "needs 20 " in game.cast(who, "Psi-Blast", foe, amount=10, range="100", dice=[MISS])
    game.cast(who, "Psi-Blast", foe, amount=10, dice=[20, 1])
    assert not game[who].lost
    game.cast(who, "Psi-Blast", foe, amount=10, dice=[10, NO_DODGE])
    assert (game[who].lost, game.taken(foe)) == ({"MS": 10}, 12)
    for more in ({"amount": 17}, {"range": "115"}):
        with pytest.raises(Refusal):
            game.cast(who, "Psi-Blast", foe, **more)


@pytest.mark.parametrize(
    ("power", "more", "dice", "cost"),
    [
        ("Telekinesis", {"amount": 5, "range": "4"}, [], 20),
        ("Teleport", {"amount": 70, "range": "25 km"}, [], 70),
        ("Pyrokenesis", {"amount": 9}, [], 9),
        ("Cyberpathy", {"amount": 3, "modifier": "Res 20"}, [5], 6),
        ("Animal Control", {"amount": 3, "range": "2", "modifier": "res 9"}, [1], 6),
        ("Body Control (Str)", {"amount": 20, "modifier": "3 rounds"}, [], 60),
    ],
)
def test_what_talents_cost(power, more, dice, cost):
    game, who = esper()
    game.cast(who, power, dice=dice, **more)
    assert game[who].lost == {"MS": cost}


def test_ms_cannot_be_overspent_and_0_is_catatonic():
    game, who = esper()
    with pytest.raises(Refusal, match="costs 125 MS"):
        game.cast(who, "Teleport", amount=125)
    assert "catatonic" in game.cast(who, "Teleport", amount=124)
    assert "Mind destroyed" in game.damage(who, 16 + 12, "mental")


def test_psyche_healing_takes_six_rounds_in_a_fight():
    game, who = esper(lost={"Body": 10, "Con": 4})
    game.start(who, foe := game.foe())
    game.cast(who, "Psyche Healing", amount=10)
    while game.fight.round < 6:
        assert game.up == foe
        game.end_round()
    assert "heals" in game.end_round()
    assert game[who].lost == {"Body": 4, "MS": 10}


def test_buying_and_selling():
    game = Team()
    who = game.make(credits=3000)
    game.gear(who, "buy", "medium rifle", gm=False)
    game.gear(who, "buy", "Glaser Round", gm=False)
    game.gear(who, "buy", "Rifle, Medium ammo", quantity=2, gm=False)
    game.gear(who, "buy", "Knife", how="carbide", gm=False)
    assert game[who].credits == 3000 - 1500 - 195 - 130 - 125
    with pytest.raises(Refusal, match="2,500c"):
        game.gear(who, "buy", "Leather Armour", gm=False)
    with pytest.raises(Refusal, match="Only a GM"):
        game.gear(who, "add", "Leather Armour", gm=False)
    game.gear(who, "sell", "rifle", gm=False)
    assert game[who].credits == 1050 + 750


def test_sights_cuffs_and_the_loader():
    game = Team()
    who, foe = game.make(strike=40, gear=["Rifle, Light"]), game.foe()
    for item in ("Laser Sight", "Handcuffs", "Cargo Loader", "Underslung"):
        game.gear(who, "add", item)
    game.gear(who, "use", "Laser Sight")
    assert "needs 80 " in game.attack(who, foe, dice=[MISS])
    assert "needs 40 " in game.attack(who, foe, modifier="fog", dice=[MISS])
    game.gear(who, "use", "Handcuffs", targets=(foe,))
    game.act(foe, "Escape", dice=[1, 1, 1, 1])
    assert (game.taken(foe), game[foe].effects) == (3, ())
    with pytest.raises(Refusal, match="Exo-Skeleton"):
        game.gear(who, "wear", "Cargo Loader", gm=False)
    game.gear(who, "wear", "Cargo Loader")
    game.attack(who, foe, weapon="fist", dice=[HIT - 10, NO_DODGE])
    assert game.taken(foe) == 3 + 25


def test_only_the_fallen_are_looted():
    game = Team()
    who, foe = game.make(), game.foe(gear=["Laser, Pistol"], credits=40)
    with pytest.raises(Refusal, match="still standing"):
        game.gear(who, "loot", targets=(foe,), gm=False)
    game.damage(foe, 2000)
    game.gear(who, "loot", targets=(foe,), gm=False)
    assert (game[who].credits, len(game[who].items), game[foe].items) == (40, 2, ())


@pytest.mark.parametrize(
    ("xp", "level"), [(1000, 1), (1001, 2), (8000, 4), (235_000, 10), (235_001, 11), (335_001, 12)]
)
def test_levels(xp, level):
    assert advancement.level_for(Team().book, xp) == level


def test_an_award_rolls_each_level_once():
    game = Team()
    who = game.make(lost={"Body": 3})
    game.do(r.Award(targets=(who,), amount=2001), dice=[1, 2, 3, 4, 50, 5, 6, 7, 8, 2, 51])
    trooper = game[who]
    assert (trooper.level, trooper.rank, game.left(who, "Body", "Res", "MS")) == (
        3,
        "Trooper, 2nd Class",
        (13, 24, 134),
    )
    assert (trooper.skill_points, trooper.elective_picks) == (10 + 12, 2)
    game.do(r.Award(targets=(who,), amount=-2001))
    assert "level" not in game.do(r.Award(targets=(who,), amount=2001))


def test_a_non_citizen_stops_at_squad_commander():
    game = Team()
    who = game.make()
    game.do(r.Award(targets=(who,), amount=10**9))
    assert (game[who].level, game[who].rank) == (100, "Squad Commander")


def test_spending_points_and_picks():
    game = Team()
    who = game.make(species="Wolf", Dex=65, skill_points=30, cross_picks=1, elective_picks=1)

    def attempt(name, to=None):
        game.do(r.Advance(who=who, name=name, to=to))
        return game.answer("attempt")

    assert "27 → 28" in attempt("navigation")
    assert "70 → 99" in attempt("scent", 99)
    assert "new, at 12" in attempt("Cartography")
    assert "Art: Pottery" in attempt("art: pottery")
    for name in ("Navigation", "Physics", "Surgery", "Str", "Art"):
        with pytest.raises(Refusal):
            game.do(r.Advance(who=who, name=name))


def test_an_improvised_npc():
    game = Team()
    game.start(game.make())
    game.do(
        r.AddNpcs(
            name="Thug", figures=SYSTEM.example_figures + ", weapon Spear, armour Metal Chain"
        )
    )
    thug = game[max(game.characters)]
    assert (thug.attributes["Agl"], thug.speed, thug.av, thug.strike, thug.damage) == (
        40,
        30,
        4,
        45,
        "2D6",
    )
    assert [item.name for item in thug.items] == ["Spear (Melee)", "Metal Chain (Suit)"]
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(r.SetField(who=1, field="str", value="99"))


def read(book, content):
    return read_character(SYSTEM, book, open_character(read_yaml(content))[1])


def test_a_file_round_trips_with_everything_in_it():
    game = Team(3)
    who = game.add(
        "Wolf Scout", details={"age": "4"}, talents=("Telepathy",), av=0, bonds={"Rex": 2}
    )
    for row in (
        *game.book.weapons,
        *game.book.armour.rows[7:],
        "Laser Sight",
        "Glaser Round",
        "Atlatl",
    ):
        name = getattr(row, "name", row)
        game.gear(who, "add", name, how="Light Rifle" * (name == "Glaser Round"))
    game.gear(who, "use", "Laser Sight")
    game.set(who, "armour", "Hard Suit")
    game.set(who, "Art: Clay", 3)
    game.damage(who, 12, armour=True)
    game.damage(who, 2, "bleeding")
    content = write_yaml(write_character(SYSTEM, game.book, game[who]))
    assert replace(read(game.book, content).character, id=who, owner=1) == game[who]


def test_a_short_file_by_hand():
    book = Team().book
    head = b"format: 1\nsystem: imperium\nname: Fang\nxp: 0\nspecies: wolf\ncareer: scout\n"
    scores = b"attributes: {Strength: 200, dex: 70, con: 60, int: 50, wis: 50, agl: 70, prs: 30}\n"
    imported = read(
        book, head + scores + b"gear: [survival pack]\nskills: {swimming: , scent: 4}\n"
    )
    assert imported.character.skills == {"Swimming": 0, "Track by Scent": 4}
    assert any("Str 200" in note for note in imported.notes)
    with pytest.raises(Refusal, match=r"(?s)Str.*Lightsabre"):
        read(book, head + b"gear: [Lightsabre]\n")


def test_every_row_and_every_species_sheet_can_be_read():
    game = Team()
    for section in game.book.sections():
        for row in getattr(game.book, section):
            assert page_text(SYSTEM.describe(game.book, row)) or row.about, row.name
    for species in game.book.species:
        who = game.make(species=species.name)
        assert species.armour in page_text(SYSTEM.sheet(game.scene(), game[who]))


@pytest.mark.parametrize("topic", get_args(Topic))
def test_suggestions_fit_discord(topic):
    game = Team()
    trooper = game[game.add("Tiger Security", talents=("Body Control",), skill_points=1)]
    given = {
        "skill": "Surveillance",
        "verb": "buy",
        "item": "Knife",
        "name": "Take Cover",
        "field": "rank",
    }
    found = list(SYSTEM.suggest(game.scene(), topic, trooper, "", given))
    assert bool(found) != (topic == "target")
    assert all(len(text) <= 100 for s in found for text in ([s] if isinstance(s, str) else s))
    assert len(list(SYSTEM.suggest(game.scene(), topic, None, "zz(", {}))) == 0


def test_instruction_teaches_half_of_the_teachers_training():
    game = Team()
    pupil, teacher = game.make(), game.make("Bob", career="Social Sciences", skills={"History": 40})
    game.do(r.Advance(who=pupil, name="History", targets=(teacher,)), gm=True)
    game.answer("attempt", dice=[17, 60])
    assert game[pupil].skills == {"History": 65 // 2}


def test_pyrokinesis_burns_armour_and_body_control_wears_off():
    game, who = esper()
    game.start(who, foe := game.foe(gear=["Plastic Scale"]))
    game.cast(who, "Pyrokinesis", foe, amount=10)
    assert (game.item(foe, "Plastic Scale").wear, game.taken(foe)) == (15, 0)
    game.end_round()
    game.cast(who, "Body Control (Str)", amount=40)
    for strength in (100, 60):
        game.end_round()
        assert figures.score(game[who], "Str") == strength


def test_danger_sense_and_animal_control_in_an_ambush():
    game, who = esper()
    beast = game.foe()
    assert "sees the ambush" in game.start(who, beast, surprised=[who], dice=[99])
    assert "permanent" in game.cast(who, "Animal Control", beast, dice=[1, 1])
    assert game[who].lost == {"MS": 11}


def test_a_fuel_tank_bursts_when_its_body_is_gone():
    game = Team()
    who = game.make(gear=["Flame Thrower"])
    assert "holds" in game.damage(who, 89, "tank")
    assert "bursts: **20**" in game.damage(who, 11, "tank", dice=[2] * 10)
    assert game.taken(who) == 18


def test_a_removed_packs_weapon_stays_with_its_owner():
    game = Team()
    ray = {"name": "Ray", "group": "beam", "skill": "Beam Weapons", "damage": "D6", "max_range": 9}
    game.book = SYSTEM.book_type([{"weapons": [ray]}])
    who = game.make(gear=["Ray"])
    game.book = SYSTEM.book_type([{"weapons": [ray | {"retired": True}]}])
    assert "with Ray" in game.attack(who, game.foe(), dice=[MISS])
    content = write_yaml(write_character(SYSTEM, game.book, game[who]))
    assert read(game.book, content).character.items == game[who].items
