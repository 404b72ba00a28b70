"""Losing and regaining points: Body and Con, stun and mental damage, and going berserk."""

from rules.core import requests as r
from tests.rules.imperium.team import duel


def test_a_wolverine_may_go_berserk():
    game, ann, _ = duel(species="Wolverine")
    assert "berserk" in game.damage(ann, 5, dice=[5])
    game.end_round()
    assert game.taken(ann) == 6
    game.do(r.End())
    assert not game[ann].effects
