"""`/heal` and `/rest`."""

import pytest

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.imperium.team import Team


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
    assert "next recovers in 16 hours" in game.do(r.Rest(targets=(who,), seconds=8 * 3600))
    game.do(r.Rest(targets=(who,), seconds=16 * 3600), dice=[3, 4, 1, 2])
    assert game[who].lost == {"Body": 7, "Res": 8}
    assert game.item(doctor, "Emergency Med-Kit").used == 4


def test_the_bleeding_heal_once_bound_and_the_dead_never():
    game = Team()
    bleeding, dead = game.make(lost={"Body": 5}, wounds=(1,)), game.make("Bob", lost={"Con": 66})
    game.do(r.Rest(targets=(bleeding, dead), seconds=10**9))
    assert (game.taken(bleeding), game.taken(dead)) == (0, 66) and not game[bleeding].wounds
    game.do(r.Heal(targets=(bleeding, dead)))
    assert (game[bleeding].wounds, game[dead].lost) == ((), {})


def test_short_rests_add_up_to_a_new_day_for_someone_unhurt():
    game = Team()
    who = game.make(species="Platypus", doses=3, treated=4)
    for left in ((3, 4), (3, 4), (0, 0)):
        game.do(r.Rest(targets=(who,), seconds=8 * 3600))
        assert (game[who].doses, game[who].treated) == left
