"""`/damage`, and rolling and dealing the damage of a hit."""

import pytest

from tests.rules.imperium.team import HIT, NO_DODGE, Team, duel


def test_a_super_critical_doubles_and_does_not_stack():
    game, ann, foe = duel("Mace")
    game.attack(ann, foe, dice=[1, NO_DODGE, 3, 3])
    assert game.taken(foe) == 2 * (6 + 2 + 6)


@pytest.mark.parametrize(
    ("career", "av", "dice"), [("", 5, 1), ("", 6, 0), ("Scout", 7, 1), ("Scout", 8, 0)]
)
def test_natural_weapons_against_hard_armour(career, av, dice):
    game = Team()
    wolf, foe = game.make(species="Wolf", career=career, Str=100, strike=80), game.foe(av=av)
    game.attack(wolf, foe, weapon="bite", dice=[HIT, NO_DODGE, *[4] * dice])
    assert game.taken(foe) == 10 + 4 * dice - av


@pytest.mark.parametrize(("face", "res", "con", "seconds"), [(5, 1, 60, None), (6, 0, 58, 120)])
def test_stun_takes_res_and_then_con(face, res, con, seconds):
    game = Team()
    ann, bob = game.make(strike=80, gear=["Stopper"]), game.make("Bob", av=0)
    game.attack(ann, bob, mode="setting 3", dice=[HIT, NO_DODGE, face])
    assert game.left(bob, "Res", "Body", "Con") == (res, 10, con)
    assert [effect.seconds for effect in game[bob].effects] == [seconds] * bool(seconds)


def test_subduing_untrained_is_25_off_and_never_bleeds():
    game = Team()
    ann, foe = game.make(gear=["Mace"]), game.foe()
    assert "as -5 is too low" in game.attack(ann, foe, mode="subdue", dice=[1, NO_DODGE, 1, 1])
    assert (game[foe].lost, game[foe].wounds) == ({"Res": 16, "Con": 4}, ())


@pytest.mark.parametrize(
    ("damage", "words"),
    [(69, "Near collapse"), (70, "Unconscious"), (75, "Unconscious"), (76, "Dead")],
)
def test_unconsciousness_and_death(damage, words):
    game = Team()
    assert words in game.damage(game.make(), damage)
