"""`/xp attempt`: learning or raising a skill, alone or from a teacher."""

import pytest

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.imperium.team import Team


def test_spending_points_and_picks():
    game = Team()
    who = game.make(species="Wolf", Dex=65, skill_points=30, cross_picks=1, elective_picks=1)

    def attempt(name, to=None):
        game.do(r.Advance(who=who, name=name, to=to))
        return game.answer("attempt")

    assert "27 → 28" in attempt("navigation")
    assert "70 → 99" in attempt("scent", 99)
    assert "new, at 12" in attempt("Cartography")
    assert "Art: Pottery" in attempt("art: pottery")
    for name in ("Navigation", "Physics", "Surgery", "Str", "Art"):
        with pytest.raises(Refusal):
            game.do(r.Advance(who=who, name=name))


def test_instruction_teaches_half_of_the_teachers_training():
    game = Team()
    pupil, teacher = game.make(), game.make("Bob", career="Social Sciences", skills={"History": 40})
    game.do(r.Advance(who=pupil, name="History", targets=(teacher,)), gm=True)
    game.answer("attempt", dice=[17, 60])
    assert game[pupil].skills == {"History": 65 // 2}


def test_the_dead_teach_nothing():
    game = Team()
    pupil = game.make()
    teacher = game.make("Bob", career="Social Sciences", skills={"History": 40}, lost={"Con": 66})
    with pytest.raises(Refusal, match="Bob is in no state to teach"):
        game.do(r.Advance(who=pupil, name="History", targets=(teacher,)), gm=True)


def test_the_knocked_out_learn_nothing():
    game = Team()
    pupil, teacher = game.make(), game.make("Bob", career="Social Sciences", skills={"History": 40})
    game.do(r.SetEffect(targets=(pupil,), name="Knocked out"), gm=True)
    with pytest.raises(Refusal, match="is in no state to learn"):
        game.do(r.Advance(who=pupil, name="History", targets=(teacher,)), gm=True)
