"""Layers of armour: what they stop, how they wear, and how they hamper."""

import pytest

from tests.rules.imperium.team import HIT, NO_DODGE, Team, duel


def test_armour_is_layered_and_wears():
    game, ann, foe = duel("Rifle, Heavy", foe={"av": 4, "gear": ["Leather Shield", "Metal Scale"]})
    game.set(foe, "armour", "Carbide Helmet")
    game.attack(ann, foe, dice=[HIT, NO_DODGE, 6, 6, 6, 6])
    assert game.taken(foe) == 30 - 4 - 9 - 4
    assert [item.wear for item in game[foe].items] == [4, 9, 0]
    game.attack(ann, foe, modifier="head", dice=[HIT, NO_DODGE, 6, 6, 6, 6], gm=True)
    assert [item.wear for item in game[foe].items] == [8, 9, 12]


def test_ruined_armour_stops_nothing_but_still_hampers():
    game = Team()
    who = game.make(gear=["Leather Shield"], av=0, Str=20)
    for _ in range(6):
        game.damage(who, 4, armour=True)
    assert game.taken(who) == 4
    assert "Needs 45" in game.check(who, "Agl")


@pytest.mark.parametrize(("suit", "stopped"), [("Metal Plate (Suit)", 3), ("Carbide Armour", 14)])
def test_piercing_shares_add_up_but_carbide_ignores_them(suit, stopped):
    game = Team()
    ann, foe = game.make(strike=60, gear=["Pistol, Medium"]), game.foe(av=5, gear=[suit])
    game.gear(ann, "add", "Armour Piercing Round")
    game.gear(ann, "reload", how="Armour Piercing")
    game.attack(ann, foe, range="1", dice=[HIT, NO_DODGE, 6, 6])
    assert game.taken(foe) == 22 - stopped - 2
