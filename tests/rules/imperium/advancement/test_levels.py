"""Levels and promotion, which come by themselves as XP is awarded."""

import pytest

from rules.core import requests as r
from rules.imperium.advancement import levels
from tests.rules.imperium.team import Team


@pytest.mark.parametrize(
    ("xp", "level"), [(1000, 1), (1001, 2), (8000, 4), (235_000, 10), (235_001, 11), (335_001, 12)]
)
def test_levels(xp, level):
    assert levels.level_for(Team().book, xp) == level


def test_an_award_rolls_each_level_once():
    game = Team()
    who = game.make(lost={"Body": 3})
    game.do(r.Award(targets=(who,), amount=2001), dice=[1, 2, 3, 4, 50, 5, 6, 7, 8, 2, 51])
    character = game[who]
    assert (character.level, character.rank, game.left(who, "Body", "Res", "MS")) == (
        3,
        "Trooper, 2nd Class",
        (13, 24, 134),
    )
    assert (character.skill_points, character.elective_picks) == (10 + 12, 2)
    game.do(r.Award(targets=(who,), amount=-2001))
    assert "level" not in game.do(r.Award(targets=(who,), amount=2001))


def test_a_non_citizen_stops_at_squad_commander():
    game = Team()
    who = game.make()
    game.do(r.Award(targets=(who,), amount=10**9))
    assert (game[who].level, game[who].rank) == (100, "Squad Commander")
