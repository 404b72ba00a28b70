import pytest

from rules.errors import Refusal
from rules.gurps.character.model import Ability
from rules.gurps.character.skills import level_of
from rules.gurps.character.stats import ko_modifier, wound_penalty
from rules.gurps.health.damage_dice import read_damage, swing_for, thrust_for


@pytest.mark.parametrize(
    ("given", "wt", "pr", "ko_levels", "to_kill", "worst"),
    [
        ({}, 3, 3, (2, 3), 9, -2),
        ({"Toughness": 2}, 3, 5, (2, 3), 15, -2),
        ({"Hard to Kill": 5}, 8, 3, (4, 6), 24, -7),
        ({"WT": 10, "PR": 8}, 10, 8, (5, 8), 80, -9),
    ],
)
def test_the_house_rules_four_wound_tracks(game, given, wt, pr, ko_levels, to_kill, worst):
    who = game.make("Otto", figures=given)
    stats = game.stats(who)
    assert (stats.wt, stats.pr, stats.ko_levels) == (wt, pr, ko_levels)
    game.hurt(who, to_kill - 1)
    assert (game[who].dead, wound_penalty(game[who], stats)) == (False, worst)
    game.hurt(who, 1)
    assert game[who].dead


def test_ottos_knock_out_rolls(game):
    stats = game.stats(game.make("Otto", figures={"Hard to Subdue": 5}))
    assert [ko_modifier(wounds, stats) for wounds in (4, 5, 8)] == [0, 0, -3]


@pytest.mark.parametrize(
    ("dx", "evasion", "danger", "pd"),
    [
        (15, 1, 0, 5),  # His Lordship.
        (14, 0, 0, 1),
        (19, 0, 0, 2),
        (20, 0, 0, 3),
        (25, 0, 0, 4),
        (40, 0, 0, 5),
        (14, 2, 0, 5),
        (15, 3, 1, 10),
    ],
)
def test_physical_defence(game, dx, evasion, danger, pd):
    who = game.make("Lord", figures={"DX": dx, "Evasion": evasion, "Danger Sense": danger})
    assert game.stats(who).pd == pd


@pytest.mark.parametrize(
    ("will", "background", "limit"), [(14, 0, 14), (16, 0, 14), (11, 0, 11), (5, 0, 7), (5, 1, 20)]
)
def test_quintessence_starts_at_seven_and_has_a_limit(game, will, background, limit):
    who = game.make("Riel", figures={"Will": will, "Unusual Background": background})
    stats = game.stats(who)
    assert (stats.quintessence, stats.qp, stats.quintessence_limit) == (7, 7, limit)
    game.set(who, "Quintessence", limit)
    for beyond in (6, limit + 1):
        with pytest.raises(Refusal, match="Quintessence can be"):
            game.set(who, "Quintessence", beyond)


def test_thrust_and_swing():
    strengths = [1, 2, 3, 4, 5, 6, 7, 8, *range(9, 21), 27, 28, 29, 40]
    assert " ".join(thrust_for(st).roll for st in strengths) == (
        "1d-6 1d-6 1d-5 1d-5 1d-4 1d-4 1d-3 1d-3 1d-2 1d-2 1d-1 1d-1 1d 1d 1d+1 1d+1 1d+2 1d+2 "
        "2d-1 2d-1 3d-1 3d-1 3d 4d+1"
    )
    assert " ".join(swing_for(st).roll for st in strengths) == (
        "1d-5 1d-5 1d-4 1d-4 1d-3 1d-3 1d-2 1d-2 1d-1 1d 1d+1 1d+2 2d-1 2d 2d+1 2d+2 3d-1 3d "
        "3d+1 3d+2 5d+1 5d+1 5d+2 7d-1"
    )


def test_speed_dodge_parry_and_block(game):
    stats = game.stats(who := game.make("Ada", "Guard"))
    # DX 11, HT 11, Blades 13 and Shield 12, behind a +1 shield.
    assert (stats.speed, stats.move, stats.dodge, stats.parry, stats.block) == (5.5, 5, 9, 10, 10)
    game.set(who, "encumbrance", "Medium", gm=False)
    assert game.stats(who).dodge == 7
    weak = game.make("Weak", figures={"DX": 1, "HT": 1, "encumbrance": 4})
    assert game.stats(weak).dodge == 1


@pytest.mark.parametrize(("basis", "first"), [("DX/E", 10), ("DX/A", 9), ("DX/H", 8), ("DX/VH", 7)])
def test_what_points_buy_in_a_skill(basis, first):
    points = (1, 2, 3, 4, 7, 8, 12)
    levels = [level_of({"DX": 10}, basis, Ability(name="", points=p)) for p in points]
    assert levels == [first + step for step in (0, 1, 1, 2, 2, 3, 4)]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("2d+4 cut", (2, 4, 1, "", "cut", "", "")),
        ("1d+2(0.5) imp", (1, 2, 1, "0.5", "imp", "", "")),
        ("4(100) cr", (0, 4, 1, "100", "cr", "", "")),
        ("1d-4 imp (may stick)", (1, -4, 1, "", "imp", "", "(may stick)")),
        ("6dx2(3) burn ex", (6, 0, 2, "3", "burn", "", "ex")),
        ("2d [1d] cr ex", (2, 0, 1, "", "cr", "", "ex [1d]")),
        (" 3D6 − 1  Large Piercing", (3, -1, 1, "", "pi+", "", "")),
        ("2d pi-", (2, 0, 1, "", "pi-", "", "")),
        ("swing+2 cutting", (0, 2, 1, "", "cut", "sw", "")),
        ("3d", (3, 0, 1, "", "cr", "", "")),
    ],
)
def test_damage_is_read(text, read):
    harm = read_damage(text)
    assert harm == read
    assert read_damage(str(harm)) == harm


@pytest.mark.parametrize(
    "text", ["spec.", "", "HT-4 aff", "1d+1d cr", "1d/point burn", "1d(0) cr", "1001d", "2d x0 cr"]
)
def test_other_damage_is_rolled_by_hand(text):
    assert read_damage(text) is None
