"""The skill, setting and NPC data against the figures that the book prints."""

from collections import Counter
from typing import get_args

import msgspec
import pytest
import yaml

from rules.core.catalogue.book import Catalogue
from rules.core.text.names import fold
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.common import Manipulation
from rules.paraspace.catalogue.rows.npcs import NpcTemplate
from rules.paraspace.catalogue.rows.skills import Difficulty, Setting, Skill


def load(file, section, row):
    path = Book.folder / file
    raw = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    return Catalogue(section, msgspec.convert(raw[section], list[row]))


SKILLS = load("skills.yaml", "skills", Skill)
DIFFICULTIES = load("settings.yaml", "difficulties", Difficulty)
SETTINGS = load("settings.yaml", "settings", Setting)
NPCS = load("npcs.yaml", "npcs", NpcTemplate)


def test_the_book_lists_132_skills_and_powers_open_two_more():
    assert len(SKILLS) == 134
    assert [skill.name for skill in SKILLS if skill.opened_by] == ["Fly", "Silk Strike"]


@pytest.mark.parametrize("rows", [SKILLS, DIFFICULTIES, SETTINGS, NPCS], ids=lambda r: r.what)
def test_every_row_is_described_and_no_two_share_a_name(rows):
    assert all(row.about for row in rows)
    names = Counter(key for row in rows for key in set(map(fold, (row.name, *row.aliases))))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_skill_that_a_row_names_exists():
    named = {common.skill for setting in SETTINGS for common in setting.common_skills}
    for skill in SKILLS:
        named |= {name for needed in skill.prerequisites for name in needed.skills}
        named |= {way.skill for way in skill.opposed_by if way.skill}
        named |= {bonus.to for bonus in skill.bonuses} - set(get_args(Manipulation))
    assert named - {skill.name for skill in SKILLS} == set()


@pytest.mark.parametrize(
    ("typed", "name", "manipulation", "base_xp", "has_type"),
    [
        ("Language (Type)", "Language", "INT", 7, True),
        ("(Area) Knowledge", "Area Knowledge", "INT", 7, True),
        ("Streetwise (One Area)", "Streetwise", "INT", 10, True),
        ("Ride Horse", "Ride Animal", "DEF", 10, True),
        ("navigate", "Navigation", "INT", 10, True),
        ("axe thrown", "Axe (Thrown)", "DEF", 15, False),
        ("Long Sword", "Sword", "DEF", 10, False),
        ("Two Handed Sword", "Sword, Two-handed", "DEF", 15, False),
        ("Club / Mace (long)", "Club / Mace", "DEF", 10, False),
        ("thaumaturgy", "Arcane Magic (Thaumaturgy)", "PMA", 15, False),
        ("detect lie", "Read Emotions / Detect Lie", "PER", 15, False),
        ("Sprint", "Sprint", None, 10, False),
        ("Fly", "Fly", "DEF", 20, False),
    ],
)
def test_skills_answer_to_the_names_the_book_uses(typed, name, manipulation, base_xp, has_type):
    skill = SKILLS.find(typed)
    assert (skill.name, skill.manipulation) == (name, manipulation)
    assert (skill.base_xp, skill.typed) == (base_xp, has_type)


@pytest.mark.parametrize(
    ("name", "tns"),
    [
        ("Climbing", [10, 11, 15, 21, 27, 30]),
        ("Listen", [9, 13, 19, 25, 31, 38]),
        ("Medical", [5, 6, 8, 10, 12, 15, 14, 8, 9, 18, 22, 25]),
        ("Pick Locks", [12, 15, 21, 24]),
        ("Stealth", [7, 10, 11, 10, 16, 18, 22]),
        ("Trap Craft", [8, 6, 16, 20, 10, 13, 20, 25]),
    ],
)
def test_tasks_have_the_printed_target_numbers(name, tns):
    assert [task.tn for task in SKILLS[name].tasks] == tns


def test_prerequisites():
    assert {
        skill.name: (needed.skills or needed.kinds, needed.level)
        for skill in SKILLS
        for needed in skill.prerequisites
    } == {
        "Focused Attack": (("melee", "unarmed"), 3),
        "Focused Dodge": (("Dodge",), 0),
        "Listen": (("Notice",), 0),
        "Look": (("Notice",), 0),
        "Odour Scenting": (("Notice",), 3),
        "Quick Cast": (("Arcane Magic (Thaumaturgy)",), 3),
        "Surgery": (("Medical",), 2),
    }


def test_instinct_gives_the_unskilled_a_whole_die_and_magic_gives_none():
    assert {skill.unskilled_divisor for skill in SKILLS if skill.weapon} == {1}
    assert [skill.unskilled_divisor for skill in SKILLS if skill.magic] == [None] * 3
    names = ("Notice", "Dodge", "Shield", "Look", "Medical")
    assert [SKILLS[name].unskilled_divisor for name in names] == [1, 1, 1, 3, 3]


def test_each_contest_settles_a_tie_in_its_own_way():
    names = ("Bargaining / Sales", "Interrogation", "Stealth", "Bribery", "Sword", "Gambling")
    assert [SKILLS[name].tie for name in names] == ["wins"] * 3 + ["loses"] * 2 + ["draws"]


def test_difficulties_rise_by_three_from_4_to_31():
    assert [step.tn for step in DIFFICULTIES] == list(range(4, 32, 3))
    assert DIFFICULTIES.find("awkward").tn == 16


def test_settings_give_the_printed_number_of_common_skills():
    assert [len(s.common_skills) + s.weapon_skills for s in SETTINGS] == [3, 3, 4, 5, 4, 6, 6]
    fantasy = SETTINGS.find("medieval")
    assert [common.skill for common in fantasy.common_skills] == ["General Knowledge", "Profession"]


@pytest.mark.parametrize(
    ("typed", "name", "mr", "speed", "kdvs", "tous", "light"),
    [
        ("goblin", "Small", 5, 6, [8, 16, 24], [15, 25, 50], 15),
        ("orc", "Average", 5, 8, [10, 20, 30], [30, 50, 100], 20),
        ("medium", "Medium", 6, 10, [24, 48, 72], [30, 50, 100], 40),
        ("troll", "Large", 5, 13, [30, 60, 90], [50, 50, 100], 50),
        ("hill giant", "Grandiose", 7, 15, [70, 140, 210], [50, 70, 100], 70),
        ("giant", "Huge", 8, 25, [100, 200, 300], [80, 90, 200], 100),
        ("titan", "Enormous", 10, 35, [250, 500, 850], [200, 150, 400], 200),
        ("bear", "Bear", 5, 15, [48], [10], 50),
        ("horse", "Horse", 6, 27, [30], [0], 40),
        ("dog", "Guard Dog", 5, 13, [12], [0], 15),
        ("lion", "Lion", 5, 10, [40], [5], 40),
    ],
)
def test_npc_templates_have_the_printed_figures(typed, name, mr, speed, kdvs, tous, light):
    npc = NPCS.find(typed)
    assert (npc.name, npc.mr, npc.speed) == (name, mr, speed)
    assert [build.kdv for build in npc.builds] == kdvs
    assert [armour.tou for armour in npc.armours] == tous
    assert npc.brackets == tuple(light * step for step in range(1, 7))


def test_npc_attacks_and_defaults():
    assert len(NPCS) == 11
    small, bear = NPCS["Small"], NPCS["Bear"]
    assert [(a.name, a.hit, a.parry, a.damage) for a in small.attacks] == [
        ("Weapon", 5, 7, 15),
        ("Claw", 5, None, 10),
        ("Bite", 3, None, 10),
        ("Special", 10, 7, 40),
    ]
    assert (small.kdv, small.armour) == (8, None)
    assert (bear.armour.tou, bear.armour.ac) == (10, 20)
    assert (bear.manipulations["PH"], bear.skills["Odour Scenting"]) == (9, 14)


@pytest.mark.parametrize(
    ("row", "change", "complaint"),
    [
        (SKILLS["Sword"], {"base_xp": 0}, "base_xp"),
        (SKILLS["Sword"], {"manipulation": None}, "needs a `manipulation`"),
        (SKILLS["Sword"], {"types": ["Sabre"]}, "typed: true"),
        (SKILLS["Sword"], {"unskilled_divisor": 0}, "unskilled_divisor"),
        (SKILLS["Sword"], {"prerequisites": [{"level": 3}]}, "`skills` or `kinds`"),
        (SKILLS["Sword"], {"opposed_by": [{}]}, "`skill` or a `manipulation`"),
        (NPCS["Bear"], {"brackets": [9, 9, 10, 11, 12, 13]}, "higher than"),
        (NPCS["Bear"], {"wears": "Plate"}, "one of the `armours`"),
        (NPCS["Bear"], {"attacks": []}, "attacks"),
        (NPCS["Bear"], {"initiative": 10**9}, "initiative"),
    ],
)
def test_a_row_that_could_not_be_played_is_refused(row, change, complaint):
    with pytest.raises(msgspec.ValidationError, match=complaint):
        msgspec.convert(msgspec.to_builtins(row) | change, type(row))
