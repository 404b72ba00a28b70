"""Counts and figures are from The Imperium of Humanity."""

from collections import Counter
from fractions import Fraction
from itertools import product

import msgspec
import pytest

from rules.core.text.names import fold
from rules.errors import Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.values import formula

BOOK = Book()


def names(rows):
    return {row.name for row in rows}


def test_the_catalogues_are_whole():
    assert Counter(row.kind for row in BOOK.species) == {"beta": 54, "human": 5, "designer": 5}
    assert [len(row.training) for row in BOOK.careers] == [8, 8, 8, 11, 11, 11, 15, 11, 10]
    assert (len(BOOK.skills), len(BOOK.basic_training), len(BOOK.electives)) == (124, 14, 37)
    # The equipment list has 103. Four filters, lead and two moulds are priced elsewhere.
    assert (len(BOOK.weapons), len(BOOK.equipment), len(BOOK.talents)) == (93, 103 + 7, 10)
    assert (len(BOOK.levels), len(BOOK.ranks)) == (11, 7)
    assert (len(BOOK.natural_weapons), len(BOOK.manoeuvres)) == (8, 4)
    lists = Counter(row.group for row in BOOK.weapons)
    assert list(lists.values()) == [17, 5, 13, 6, 5, 4, 2, 3, 8, 5, 2, 9, 4, 6, 4]
    armour = Counter(row.kind for row in BOOK.armour if not row.unlisted)
    assert armour == {"natural": 6, "suit": 14, "helmet": 7, "shield": 5, "material": 5}


def test_the_modifier_tables_are_whole():
    assert Counter(table for row in BOOK.modifiers for table in (*row.points, *row.automatic)) == {
        "skill": 9,
        "agl_dex": 11,
        "melee_attacker": 12,
        "melee_target": 5,
        "missile_attacker": 23,
        "missile_target": 7,
        "cover": 4,
        "concealment": 4,
        "tracking": 11,
        "swimming": 6,
        "climbing": 6,
    }
    kept = [BOOK.damage_kept(band) for band in ("short", "medium", "long", "maximum")]
    assert kept == [100, 60, 40, 20]
    assert BOOK.modifier_for("prone").points == {"melee_target": 30, "missile_target": -30}
    assert BOOK.modifier_for("half_con").scale == BOOK.modifier_for("quarter_con").scale == "con"


@pytest.mark.parametrize(
    ("section", "typed", "figures"),
    [
        ("species", "Wolf", {"armour": "Hv. Hide", "modifiers": {"Agl": 25, "Str": 15}}),
        ("species", "Wolverine", {"speed": 30, "armour": "Hv. Fur"}),
        ("species", "Iguana", {"speed": 30, "other_speeds": {"climb": 20, "swim": 15}}),
        ("species", "Worg", {"limits": {"Int": (20, 40)}, "kind": "designer"}),
        ("species", "Centuar", {"name": "Centaur", "speed": 45}),
        ("careers", "Doctor", {"minimums": {"Int": 75, "Wis": 65}}),
        ("skills", "Basic Mathematics", {"basic": 50, "martial": False}),
        ("skills", "Hand Weapons", {"name": "Hand Weapons (Ancient)", "martial": True}),
        ("skills", "Combat Driving", {"adds_to": ("Pilot Ground Vehicle",)}),
        ("talents", "Pyrokenesis", {"roll": 5, "subject": "object"}),
        ("levels", "Level 7", {"xp": 30001, "pools": "D10+1", "skill_points": "D10+2"}),
        ("weapons", "Battleaxe", {"damage": "2D6+6", "min_str": 40, "damage_bonus": True}),
        ("weapons", "Whip", {"damage": "1D6", "reach_cm": 600, "damage_bonus": False}),
        ("weapons", "Knife (Thrown)", {"attacks": 2, "throw": 1, "drop_off": False}),
        ("weapons", "Medium Pistol", {"bands": (27, 54), "max_range": 80, "shots": 15}),
        ("weapons", "Underslung", {"bands": (37, 134), "grenades": 1, "drop_off": False}),
        ("weapons", "Arbelest", {"every": 2, "min_str": 40, "reload_str": 70}),
        ("weapons", "Auto-Cannon", {"attacks": 5, "radius": 20, "reload_rounds": 2}),
        ("weapons", "Trebuchet", {"every": 6, "crew": 4, "point_blank": False}),
        ("weapons", "Derringer", {"skill": "Projectile Weapons (Hand)", "slow_every": 2}),
        ("weapons", "Fragmentation", {"damage": "8D6+6", "radius": 10, "ignores_av": 50}),
        ("ammunition", "Glasier Round", {"factor": 200, "ignores_av": 30, "cost_factor": 3}),
        ("ammunition", "Broad Head", {"bonus": 6, "bleeds": 3}),
        ("armour", "Carbide Armour", {"av": 14, "body": 200, "agl": -20, "cost": 200 * 50}),
        ("armour", "Metal Chain (Helmet)", {"av": 7, "body": 50, "cost": 50 * 10}),
        ("equipment", "Medical Kit", {"cost": 1500, "heals": 1000}),
        ("equipment", "Hard Suit", {"cost": 4500, "armour": "Plastic Plate (Suit)"}),
    ],
)
def test_figures(section, typed, figures):
    row = getattr(BOOK, section).find(typed)
    assert {field: getattr(row, field) for field in figures} == figures


def test_odd_natural_attacks_and_abilities():
    bite, claws = BOOK.species["Smilodon"].attacks
    assert (bite.damage, claws.weapon, claws.count) == ("3D6", "Claw, Large", 2)
    assert BOOK.species["Snake, Viper"].attacks[0].poison.damage == "2D6"
    assert BOOK.species["Snake, Constrictor"].attacks[1].weapon == "Club, Large"
    sonar = next(gift for gift in BOOK.species["Sea Lion"].gifts if gift.ability == "Sonar")
    assert sonar.measures[0].exact(45) == 50 + Fraction(45, 2)


def test_cross_training_runs_one_way_from_doctor_to_scout():
    sciences = {"Life Sciences", "Planetary Sciences", "Social Sciences"}
    assert names(BOOK.cross_training_careers(BOOK.careers["Field Doctor"])) == sciences | {
        "Scout",
        "Pilot",
    }
    assert names(BOOK.cross_training_careers(BOOK.careers["Scout"])) == sciences | {
        "Security",
        "Pilot",
    }
    assert BOOK.cross_training_careers(BOOK.careers["Pilot"]) == []


def test_every_skill_can_be_learned():
    taught = {name for career in BOOK.careers for name in career.training}
    assert taught | set(BOOK.basic_training) | names(BOOK.electives) == names(BOOK.skills)


def test_every_name_and_alias_finds_its_own_row():
    for section in Book.sections():
        catalogue = getattr(BOOK, section)
        for row in catalogue:
            for name in (row.name, *row.aliases):
                assert catalogue.find(fold(name).upper()) is row


@pytest.mark.parametrize(
    ("section", "typed"),
    [("weapons", name) for name in ("Knife", "Club", "Rock", "Spear", "Cannon, Light")]
    + [("armour", "Metal Plate"), ("armour", "Plastic Flexible")],
)
def test_a_name_on_two_lists_asks_which(section, typed):
    with pytest.raises(Refusal, match="Which one"):
        getattr(BOOK, section).find(typed)


def test_equipment_has_an_effect_or_is_marked_narrative():
    description = {"name", "aliases", "about", "cost", "sizes", "sold_by", "needs_skill"}
    # What a device does can be the GM's to judge, though its battery is counted.
    description |= {"hours", "battery_hours", "own_battery"}
    for item in BOOK.equipment:
        effects = set(msgspec.to_builtins(item)) - description - {"narrative", "consumed"}
        assert bool(effects) != item.narrative, item.name
    assert names(BOOK.all_weapons) - names(BOOK.weapons) == {"Flare Gun", "Drill, Laser"}


@pytest.mark.parametrize(
    ("code", "lowest", "highest"),
    [("D10+8", 9, 18), ("2D6+6", 8, 18), ("1/2 D6+2", 3, 5), ("1/3 D6", 1, 2), ("2D10x5", 10, 100)],
)
def test_dice_codes(code, lowest, highest):
    dice = formula(code)
    rolls = product(range(1, dice.sides + 1), repeat=dice.number)
    totals = [dice.total(faces) for faces in rolls]
    assert (min(totals), max(totals), dice.highest) == (lowest, highest, highest)


def test_every_row_survives_a_trip_through_homebrew():
    pack = {
        section: msgspec.to_builtins(getattr(BOOK, section).rows) for section in Book.sections()
    }
    again = Book([pack])
    assert all(getattr(again, section).rows == getattr(BOOK, section).rows for section in pack)


@pytest.mark.parametrize(
    ("section", "name", "change", "complaint"),
    [
        ("weapons", "Mace", {"skill": "Juggling"}, "no skill called “Juggling”"),
        ("weapons", "Mace", {"damage": "9999D6"}, "damage"),
        ("weapons", "Mace", {"damage": None}, "give it damage"),
        ("weapons", "Mace", {"attacks": 0}, "attacks"),
        ("weapons", "Musket", {"bands": [50, 500]}, "bands must rise"),
        ("weapons", "Net", {"throw": None}, "give it a throw"),
        ("species", "Wolf", {"armour": "Metal Scale"}, "no natural armour"),
        ("careers", "Scout", {"cross_trains": ["Cook"]}, "no career"),
        ("skills", "Subduing", {"role": None}, "role: subduing"),
        ("armour", "Metal Shield", {"body": None}, "needs a body"),
        ("equipment", "Tarp", {"contents": [{"name": "Tarp"}]}, "cannot hold a kit"),
        ("talents", "Teleport", {"roll": 1}, "no gap or repeat"),
        ("levels", "Level 3", {"xp": 5}, "needing more XP"),
    ],
)
def test_faulty_homebrew_is_refused(section, name, change, complaint):
    row = msgspec.to_builtins(getattr(BOOK, section)[name]) | change
    with pytest.raises(Refusal, match=complaint):
        Book([{section: [row]}])
