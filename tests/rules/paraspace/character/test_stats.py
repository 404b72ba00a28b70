"""Derived figures against the book's worked examples and archetype sheets."""

import pytest

from rules.core.character.model import Effect
from rules.paraspace.catalogue.rows.gear import Armour
from rules.paraspace.character import sheet
from rules.paraspace.character.stats import stats_of, two_item_total
from rules.paraspace.creation.templates import from_template
from rules.paraspace.health.armour import total_armour_value
from rules.paraspace.health.brackets import Bracket, after_wound_penalty
from tests.rules.paraspace.party import BOOK, Party, make_character, page_text


def totals(character, weapon):
    """RNG, INIT, PAR, DGE, melee HIT, ranged HIT and damage, as the printed sheet has them."""
    stats = stats_of(BOOK, character)
    row = BOOK.weapon(weapon)
    arm = stats.wielder.weapon(row, gwp=False) if row else stats.wielder.unarmed("Punch")
    quick, dodge = stats.scores["Q"], stats.skills.get("Dodge", 0)
    return (
        *(arm.ranged.distance, quick + arm.init, arm.parry.total, quick + dodge + arm.dge),
        *(arm.melee.bonus.total, arm.ranged.bonus.total),
        [(arm.ranged if arm.gun else arm.melee).blow.force(sa) for sa in sheet.BANDS],
    )


def test_the_average_person():
    stats = stats_of(BOOK, make_character())
    assert (stats.mps, stats.move(Bracket.Unhurt)) == (5, (8, 15))
    assert (sheet.metres(5), sheet.feet(5)) == ((4, 8), (24, 48))
    assert stats.bracket_tops[1:] == (20, 40, 60, 80, 100, 120)
    assert (stats.kdv, stats.pma) == (10, 5)


def test_passive_skills():
    assert stats_of(BOOK, make_character({"Combat Stance": 3})).kdv == 16
    assert stats_of(BOOK, make_character({"Toughness": 5})).bracket_tops[1:] == (
        23,
        46,
        69,
        92,
        115,
        138,
    )
    assert [stats_of(BOOK, make_character({"Sprint": n})).mps for n in (0, 1, 3, 4)] == [5, 6, 6, 7]
    assert stats_of(BOOK, make_character(PH=7, Q=1, DEF=1)).mps == 1


def test_wounds_slow_both_rates():
    moves = [stats_of(BOOK, make_character()).move(bracket) for bracket in list(Bracket)[2:6]]
    assert moves == [(7, 14), (5, 12), (4, 8), (2, 4)]


def test_wounds_never_improve_a_result():
    assert [after_wound_penalty(-4, bracket) for bracket in Bracket] == [
        -4,
        -4,
        -5,
        -7,
        -4,
        -4,
        -4,
        -4,
    ]


@pytest.mark.parametrize(
    ("name", "learn", "mps", "move", "width", "kdv", "mr", "pma", "mep", "tou", "extra"),
    [
        ("Cleric", 15, 4, (6, 12), 22, 18, 7, 5, 5, 11, 0),
        ("Scout", 16, 7, (11, 21), 18, 8, 5, 5, 5, 11, 0),
        ("Sorcerer", 18, 6, (9, 18), 16, 8, 10, 6, 17, 11, 0),
        ("Warrior", 13, 5, (8, 15), 29, 20, 8, 4, 5, 17, 2),
    ],
)
def test_archetypes(name, learn, mps, move, width, kdv, mr, pma, mep, tou, extra):
    stats = stats_of(BOOK, from_template(BOOK, name, npc=False))
    assert (stats.learn_bonus, stats.mps, stats.move(Bracket.Unhurt)) == (learn, mps, move)
    assert stats.bracket_tops == tuple(width * n for n in range(7))
    assert (stats.kdv, stats.mr, stats.pma, stats.mep) == (kdv, mr, pma, mep)
    assert (stats.layers, stats.extra_defences) == (((23, tou, False),), extra)


@pytest.mark.parametrize(
    ("name", "weapon", "expected"),
    [
        ("Cleric", "", (24, 5, 5, 5, 5, 5, [3, 6, 9, 12, 15, 18])),
        ("Cleric", "Mace, Club", (12, 4, 7, 3, 10, 5, [18, 35, 53, 70, 88, 105])),
        ("Cleric", "Wooden, Large", (3, 2, 14, 0, 5, 5, [6, 12, 18, 24, 30, 36])),
        ("Scout", "", (16, 5, 6, 8, 6, 6, [2, 4, 6, 8, 10, 12])),
        ("Scout", "Sword, Short", (12, 3, 8, 7, 11, 6, [11, 22, 33, 44, 55, 66])),
        ("Sorcerer", "", (16, 5, 5, 5, 5, 5, [2, 4, 6, 8, 10, 12])),
        ("Sorcerer", "Staff", (12, 2, 9, 2, 11, 5, [9, 18, 27, 36, 45, 54])),
        ("Warrior", "", (28, 6, 5, 9, 5, 5, [4, 7, 11, 14, 18, 21])),
        ("Warrior", "Sword, Large", (7, 5, 9, 5, 14, 5, [45, 90, 135, 180, 225, 270])),
    ],
)
def test_archetypes_weapons(name, weapon, expected):
    assert totals(from_template(BOOK, name, npc=False), weapon) == expected


def test_the_equipment_chapters_examples():
    barry = make_character(
        {"Dodge": 3, "Sword": 4, "Gun, Pistol": 3, "Body Combat Proficiency (Punch)": 3}
    )
    assert totals(barry, "") == (20, 5, 5, 8, 8, 5, [3, 5, 8, 10, 13, 15])
    assert totals(barry, "Sword, Katana") == (15, 3, 8, 6, 12, 5, [18, 35, 53, 70, 88, 105])
    assert totals(barry, "Bow, Short, Basic")[0] == 45
    assert totals(barry, "Pistol, Automatic")[:6] == (80, 5, 5, 8, 5, 8)


def test_specialisation_and_fixed_parts():
    katana = [make_character(PH=7, special={"Sword": {"dmg": n}}) for n in (0, 3)]
    assert [totals(each, "Sword, Katana")[6][1] for each in katana] == [49, 70]
    assert totals(make_character(), "Shock Stick")[6][:2] == [29, 58]
    strong = make_character(PH=14, special={"Bow": {"rng": 1}, "Crossbow": {"rng": 2}})
    assert totals(strong, "Bow, Short, Basic")[::6] == (99, [40, 80, 120, 160, 200, 240])
    assert totals(strong, "Crossbow, Basic")[0] == 110


def test_total_armour_value():
    clothes = [(11, 15), (1, 35), (1, 35), (14, 15)]
    clothes = [Armour(name="Clothes", ac=ac, tou=tou) for ac, tou in clothes]
    assert total_armour_value([Armour(name="Vest", ac=5, tou=80), *clothes])[:2] == (23, 37)
    assert total_armour_value([BOOK.armour["Soft Kevlar Vest"], *clothes])[:2] == (23, 32)
    assert total_armour_value([BOOK.armour["Kevlar Vest"]])[:2] == (6, 80)


def test_two_items_take_the_lower_total_and_the_worse_gwp():
    assert [sum(two_item_total(both, [-2, 0])) for both in ([1, 3], [4, 6])] == [-1, 2]
    stats = stats_of(BOOK, make_character({"Sword": 0}, ["Sword, Katana", "Wooden, Medium"]))
    assert (stats.initiative.total, stats.dodge.total) == (5 - 2 - 2, 5 - 2 - 2)
    assert [arm.parry.total for arm in stats.held] == [5 + 3 - 2, 5 + 5 - 1]
    alone = stats_of(BOOK, make_character(gear=["Wooden, Medium"]))
    assert (alone.initiative.total, alone.held[0].parry.total) == (3, 10)


def test_effects_reach_the_figures():
    party = Party()
    barry = party.hero()
    boons = {"KDV": 4, "Mps": 1, "MR": 5, "Light bracket": 3, "initiative": 3, "all rolls": -1}
    party.change(barry, effects=(Effect("Boon", boons),))
    stats = party.stats(barry)
    assert (stats.kdv, stats.mps, stats.mr, stats.bracket_tops[1:3]) == (14, 6, 10, (23, 43))
    assert (stats.initiative.total, stats.dodge.total, stats.resistance.total) == (7, 4, 9)


def test_the_catalogues_are_complete():
    counts = {title: len(rows) for title, rows in BOOK.item_sections.items()}
    assert list(counts.values()) == [22, 15, 6, 7, 29, 1, 11]


def test_every_row_can_be_looked_up_and_inferred_figures_are_marked():
    party = Party()
    for section in BOOK.sections():
        for row in getattr(BOOK, section):
            text = page_text(party.system.describe(BOOK, row))
            assert row.about
            assert ("inferred" in text) == bool(getattr(row, "inferred", ()))
    axe = page_text(party.system.describe(BOOK, BOOK.items["Axe, Battle"]))
    assert "GWP **-1**†" in axe and "HIT **+3** " in axe
