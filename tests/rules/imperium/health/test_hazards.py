"""Falls, radiation and burst fuel tanks."""

from rules.core import requests as r
from rules.imperium.character import stats
from tests.rules.imperium.team import Team


def test_a_fall_is_cut_by_agl_and_then_armour():
    game = Team()
    who = game.make()
    assert "unhurt" in game.damage(who, 3, "fall")
    game.damage(who, 11, "fall", dice=[6, 6, 6, 60, 1])
    assert game.taken(who) == 14 - 2


def test_radiation_is_screened_and_can_cost_con_for_good():
    game = Team()
    who, suited = game.make(), game.make("Bob", gear=["Radiation Suit"])
    assert "no harm" in game.damage(who, 19, "radiation") + game.damage(suited, 519, "radiation")
    game.damage(who, 30)
    game.damage(who, 20, "radiation", dice=[5, 5])
    assert stats.score(game[who], "Agl") == 45
    game.do(r.SetEffect(targets=(who,), name="Radiation", remove=True), dice=[2, 3])
    assert (game[who].attributes["Con"], game.left(who, "Con")) == (40, (35,))


def test_a_fuel_tank_bursts_when_its_body_is_gone():
    game = Team()
    who = game.make(gear=["Flame Thrower"])
    assert "holds" in game.damage(who, 89, "tank")
    assert "bursts: **20**" in game.damage(who, 11, "tank", dice=[2] * 10)
    assert game.taken(who) == 18
