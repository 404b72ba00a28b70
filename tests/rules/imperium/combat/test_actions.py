"""`/action`: aiming, first aid, escaping, repairs and the like."""

import pytest

from rules.errors import Refusal
from tests.rules.imperium.team import Team


@pytest.mark.parametrize(("face", "wear"), [(1, 3), (16, 10), (17, 18), (33, 25)])
def test_armour_is_repaired_once(face, wear):
    game = Team()
    who = game.make(career="Mechanical Engineer", gear=["Metal Scale"])
    for points in (9, 9, 7):
        game.damage(who, points, armour=True)
    game.act(who, "Repair Armour", dice=[face])
    assert game.item(who, "Metal Scale").wear == wear
    with pytest.raises(Refusal, match="next fight"):
        game.act(who, "Repair Armour")
