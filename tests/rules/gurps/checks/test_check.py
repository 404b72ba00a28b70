from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.gurps.checks.roll import chance, contest_chance, judge


@pytest.fixture
def raz(game):
    return game.make("Raz", figures={"skill Jump": 15})


@pytest.mark.parametrize("hard", [{"target": "very hard"}, {"modifier": "-7"}, {"target": "−7"}])
def test_raz_jumps(game, raz, hard):
    made = game.check(raz, "jump", 8, **hard)
    assert "**Success** by 0" in made
    assert "Needs 8 (25.9%) · 15 skill -7" in made
    assert made.endswith("= **8**")
    assert "**Failure** by 1" in game.check(raz, "jump", 9, **hard)


@pytest.mark.parametrize(
    ("band", "skill"),
    [
        ("Unfavourable", 19),
        ("very unfavorable", 17),
        ("hard", 15),
        ("Very Hard", 13),
        ("Very Hard -6", 14),
        ("very hard (6)", 14),
        ("Extreme", 11),
        ("dangerous", 11),
        ("Improbable", 9),
        ("Impossible", 7),
        ("world-defying", 5),
    ],
)
def test_a_band_gives_its_harsher_value_unless_told(game, band, skill):
    who = game.make("Ace", figures={"DX": 20})
    assert f"Needs {skill} (" in game.check(who, "dx", 10, target=band)


def test_a_number_outside_the_band_is_refused(game, raz):
    with pytest.raises(Refusal, match="Hard is -4 or -5"):
        game.check(raz, "jump", target="Hard -2")


@pytest.mark.parametrize(
    ("skill", "best", "successes", "worst"),
    [
        (3, 4, 4, 13),
        (6, 4, 6, 16),
        (7, 4, 7, 17),
        (14, 4, 14, 17),
        (15, 5, 15, 17),
        (16, 6, 16, 18),
        (25, 6, 16, 18),
        (-8, 4, 4, 5),
    ],
)
def test_criticals(skill, best, successes, worst):
    for total in range(3, 19):
        result = judge(skill, total)
        assert result.success == (total <= successes)
        assert result.critical == (total <= best or total >= worst)


def test_chances():
    assert [chance(n) * 216 for n in (2, 3, 4, 10, 16, 30)] == [0, 4, 4, 108, 212, 212]
    assert chance(-5, always_rolled=True) == Fraction(4, 216)
    # Equal rivals tie on 4,332 of the 46,656 pairs of rolls, and share the rest.
    assert contest_chance((10, False), (10, False)) == Fraction(46656 - 4332, 2 * 46656)


def test_below_three_only_defence_and_resistance_are_rolled(game, raz):
    assert "too low to roll" in game.check(raz, "jump", modifier="-13")
    assert not game._last.tape
    for name in ("Dodge", "Quintessence"):
        assert "Critical Success" in game.check(raz, name, 4, modifier="-13")


def test_wounds_hinder_and_high_pain_threshold_halves_that(game):
    who = game.make("Otto", figures={"WT": 10, "wounds": 3})
    assert "Needs 7 (16.2%) · 10 base -3 wounds" in game.check(who, "Strength", 10)
    game.set(who, "High Pain Threshold", "yes")
    assert "Needs 9 (37.5%) · 10 base -1 wounds" in game.check(who, "ST", 10)


def test_untrained_skills_other_attributes_and_a_given_level(game):
    who = game.make("Ada", "Guard", {"IQ": 8})
    assert "Stealth (untrained): **Failure** by 4" in game.check(who, "stealth", 10)
    assert "Needs 10 (50%) · 13 skill -3 for IQ" in game.check(who, "Blades", 10, using="iq")
    assert "Juggling: **Success** by 4" in game.check(who, "Juggling", 10, target="14")
    with pytest.raises(Refusal, match="cannot be tried untrained"):
        game.check(who, "Body Control")
    with pytest.raises(Refusal, match="check an attribute"):
        game.check(who, "Juggling")


@pytest.mark.parametrize(
    ("mine", "theirs", "said"),
    [
        (12, 9, "**Wins** by 2"),
        (14, 9, "**Tie**"),
        (16, 10, "**Loses** by 1"),
        (16, 14, "**Wins** by 3"),
    ],
)
def test_quick_contests(game, raz, mine, theirs, said):
    assert said in game.check(raz, "Jump vs Per", mine, theirs, against=game.make("Ada"))


def test_a_success_beats_a_failure_with_a_better_margin(game):
    ace, ada = game.make("Ace", figures={"ST": 25}), game.make("Ada")
    assert "ST: **Loses**\n" in game.check(ace, "ST", 17, 10, against=ada)


def test_players_see_only_an_npcs_total(game, raz):
    thug = game.make("Thug", figures={"Per": 13}, npc=True)
    assert game.check(thug, "Per", 9) == "**Thug**, Per: **Success**\nRolled = **9**"
    assert "Needs 13" in game.gm_text
    contest = game.check(raz, "Jump vs Per", 8, 9, against=thug)
    assert "13" not in contest
    assert " by " not in contest
    assert "Chance" not in contest


def test_a_contest_against_quintessence_must_be_won_outright(game, raz):
    ada = game.make("Ada")
    assert "**Resisted**" in game.check(raz, "Will vs Quintessence", 9, 6, against=ada)
    assert "**Wins**" in game.check(raz, "Will vs Quintessence", 9, 7, against=ada)
    assert "Failure" in game.check(raz, "Will vs Quintessence", 11, against=ada)


def test_a_check_is_two_lines(game, raz):
    assert game.check(raz, "jump", 8, target="very hard").splitlines() == [
        "**Raz**, Jump against Very Hard: **Success** by 0",
        "Needs 8 (25.9%) · 15 skill -7 · `3d6 (2, 3, 3)` = **8**",
    ]


@pytest.mark.parametrize(
    ("typed", "needs"),
    [("Will-2", 11), ("Will + 1", 14), ("vision", 12), ("Fright Check −3", 10), ("Hearing", 15)],
)
def test_senses_and_a_modifier_written_after_the_name(game, typed, needs):
    who = game.make("Ada", figures={"Will": 13, "Per": 12, "skill Hearing": 15})
    assert f"Needs {needs} (" in game.check(who, typed, 10)


def test_the_unconscious_use_no_skills(game):
    who = game.make("Ada", "Guard", {"unconscious": "yes"})
    with pytest.raises(Refusal, match="unconscious"):
        game.check(who, "Blades")
    assert "**Success** by 1" in game.check(who, "HT", 10)
