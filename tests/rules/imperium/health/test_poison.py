"""The poison of a natural weapon."""

from tests.rules.imperium.team import HIT, NO_DODGE, Team, duel


def test_poison_lasts_a_tenth_of_the_biters_con():
    game, viper, foe = duel(species="Snake, Viper", career="", Con=20, foe={"av": 5})
    game.attack(viper, foe, dice=[HIT, NO_DODGE, 1])
    for total in (2 + 7, 2 + 14):
        game.end_round(dice=[3, 4])
        assert game.taken(foe) == total
    assert not game[foe].ongoing_damage


def test_a_platypus_stuns_three_times_a_day():
    game = Team()
    platypus, foe = game.make(species="Platypus", career="", strike=80), game.foe()
    for _ in range(2):
        game.attack(platypus, foe, dice=[HIT, NO_DODGE, 1, 1])
    assert "Bruised, knocked out" in game.attack(
        platypus, foe, dice=[HIT, NO_DODGE, 1, 100, 1, 1, 1]
    )
    assert "Poison" not in game.attack(platypus, foe, dice=[1])
