import pytest

from rules.core import requests as r
from rules.core.character.effects import DAY, HOUR, MINUTE
from rules.errors import Refusal
from tests.rules.gurps.party import rolls


def rest(game, who, seconds, dice=(), complete=True):
    return game.do(r.Rest(targets=(who,), seconds=seconds, complete=complete), dice)


def test_an_average_person_dies_of_three_wounds(game):
    who, wounds = game.make("Ada"), []
    for dice in ([], rolls(8), []):
        game.hurt(who, 3, "cr", dice)
        wounds.append(game[who].wounds)
    assert (wounds, game[who].dead) == ([1, 2, 3], True)


def test_carried_injury_and_impaling(game):
    who, seen = game.make("Ada", figures={"WT": 8, "DR": 1}), []
    for amount, kind in ((3, "cr"), (3, "cr"), (4, "imp")):
        game.hurt(who, amount, kind, armour=True)
        seen.append((game[who].wounds, game[who].carried_injury))
    assert seen == [(0, 2), (1, 1), (3, 1)]
    assert not game[who].dead


@pytest.mark.parametrize(
    ("dr", "amount", "kind", "injury", "wounds"),
    [
        (2, 7, "cr", 5, 0),
        (2, 7, "cut", 7, 0),
        (2, 7, "pi-", 2, 0),
        (2, 3, "pi-", 1, 0),
        (2, 7, "pi+", 7, 0),
        (2, 7, "pi++", 10, 0),
        (2, 7, "pi", 5, 0),
        (2, 7, "Burning", 5, 0),
        (2, 7, "imp", 5, 1),
        (2, 2, "imp", 0, 0),
        (5, 7, "(2) pi", 5, 0),
        (2, 7, "(0.5) cr", 3, 0),
        (0, 7, "(0.5) cr", 6, 0),
        (9, 7, "(∞) tox", 7, 0),
        (2, 7, "toxic", 5, 0),
    ],
)
def test_dr_divisors_and_multipliers(game, dr, amount, kind, injury, wounds):
    who = game.make("Ada", figures={"PR": 50, "DR": dr})
    said = game.hurt(who, amount, kind, armour=True)
    assert (game[who].carried_injury, game[who].wounds) == (injury, wounds)
    assert "not a known damage type" not in said


def test_the_gms_damage_skips_armour_and_takes_a_sheets_notation(game):
    who = game.make("Ada", figures={"PR": 50, "DR": 4})
    game.hurt(who, "2d+1 cut", dice=[2, 3])
    assert game[who].carried_injury == 9
    game.hurt(who, "1d-5", "cut", dice=[2])
    assert game[who].carried_injury == 10
    game.hurt(who, "2dx2", dice=[1, 2])
    assert game[who].carried_injury == 16


def test_fatigue_lowers_fp_and_wounds_nobody(game):
    game.hurt(who := game.make("Ada"), 40, "fat")
    assert (game[who].fp_lost, game[who].wounds, game[who].carried_injury) == (10, 0, 0)


def test_one_hit_can_force_two_knock_out_rolls(game):
    who = game.make("Otto", figures={"WT": 10, "Hard to Subdue": 5, "High Pain Threshold": 1})
    said = game.hurt(who, 8, "wounds", rolls(7, 8))
    assert said.count("Knock-out needs 7 (16.2%) · 10 HT -3 wounds") == 2
    assert game[who].unconscious


def test_rolls_stop_at_the_first_failure_and_the_dead_make_none(game):
    otto, ada = game.make("Otto", figures={"WT": 10}), game.make("Ada")
    assert game.hurt(otto, 8, "wounds", rolls(12)).count("Knock-out") == 1
    assert "Knock-out" not in game.hurt(ada, 100)
    assert game[ada].wounds == 3


def test_a_level_counts_again_only_after_healing_below_it(game):
    who = game.make("Ada", figures={"WT": 8})
    game.hurt(who, 4, "wounds", rolls(4))
    assert "Knock-out" not in game.hurt(who, 1, "wounds")
    game.do(r.Heal(targets=(who,), amount="2"))
    assert "Knock-out" in game.hurt(who, 1, "wounds", rolls(4))


def test_first_aid_is_one_roll_without_the_wound_penalty(game):
    medic, ada = game.make("Medic", "Guard", {"wounds": 1}), game.make("Ada")
    game.hurt(ada, 7, dice=rolls(15))
    assert "wakes" in game.act(medic, "first aid", rolls(10), ada)
    assert (game[ada].wounds, game[ada].carried_injury, game[ada].unconscious) == (1, 0, 0)
    with pytest.raises(Refusal, match="one First Aid roll"):
        game.act(medic, "first aid", target=ada)
    game.act(medic, "first aid", rolls(11))
    assert (game[medic].wounds, game[medic].had_first_aid) == (1, True)


def test_first_aid_and_rest_wait_for_the_end_of_the_fight(game):
    game.start(who := game.make("Ada", figures={"wounds": 1}))
    with pytest.raises(Refusal, match="after the fight"):
        game.act(who, "first aid")
    with pytest.raises(Refusal, match="in a fight"):
        rest(game, who, DAY)


def test_each_full_day_of_rest_is_a_plain_ht_roll(game):
    who = game.make("Ada", figures={"WT": 8, "wounds": 3, "injury": 2})
    rest(game, who, 2 * DAY + 20 * HOUR, rolls(11, 10))
    assert (game[who].wounds, game[who].carried_injury) == (2, 0)
    rest(game, who, 4 * HOUR, rolls(10))
    assert game[who].wounds == 1
    rest(game, who, 30 * DAY, complete=False)
    assert game[who].wounds == 1
    rest(game, who, 36500 * DAY)
    assert game[who].wounds == 0


def test_waking_and_quintessence_take_minutes(game):
    who = game.make("Ada", figures={"unconscious": "yes", "QP": 2})
    rest(game, who, 14 * MINUTE)
    assert (bool(game[who].unconscious), game[who].qp_spent) == (True, 4)
    rest(game, who, 6 * MINUTE)
    assert (bool(game[who].unconscious), game[who].qp_spent) == (False, 3)


def test_only_a_full_heal_raises_the_dead(game):
    game.hurt(who := game.make("Ada"), 9)
    game.set(who, "Hard to Kill", 5)
    with pytest.raises(Refusal, match="is dead"):
        game.do(r.Heal(targets=(who,), amount="2"))
    rest(game, who, 9 * DAY)
    assert (game[who].dead, game[who].wounds) == (True, 3)
    game.do(r.Heal(targets=(who,)))
    assert (game[who].dead, game[who].wounds) == (False, 0)
