"""Wounds that bleed every Round until they are bound."""

from tests.rules.imperium.team import CRITICAL, NO_DODGE, duel


def test_bleeding_starts_that_round_and_needs_a_point_through():
    game, ann, foe = duel("Bow, Compound", foe={"av": 20})
    game.gear(ann, "add", "Broad Head")
    game.attack(ann, foe, dice=[CRITICAL, NO_DODGE, 1, 1])
    assert game[foe].wounds == ()
    game.attack(ann, foe, mode="broad head", dice=[CRITICAL, NO_DODGE, 4, 4])
    assert (game.taken(foe), game[foe].wounds) == (26 - 20, (3, 1))
    game.end_round()
    assert game.taken(foe) == 10
