"""`/gear`: equip, stow, wear, remove, reload and use."""

import pytest

from rules.errors import Refusal
from tests.rules.imperium.team import HIT, MISS, NO_DODGE, Team


def test_buying_and_selling():
    game = Team()
    who = game.make(credits=3000)
    game.gear(who, "buy", "medium rifle", gm=False)
    game.gear(who, "buy", "Glaser Round", gm=False)
    game.gear(who, "buy", "Rifle, Medium ammo", quantity=2, gm=False)
    game.gear(who, "buy", "Knife", how="carbide", gm=False)
    assert game[who].credits == 3000 - 1500 - 195 - 130 - 125
    with pytest.raises(Refusal, match="2,500c"):
        game.gear(who, "buy", "Leather Armour", gm=False)
    with pytest.raises(Refusal, match="Only a GM"):
        game.gear(who, "add", "Leather Armour", gm=False)
    game.gear(who, "sell", "rifle", gm=False)
    assert game[who].credits == 1050 + 750


def test_sights_cuffs_and_the_loader():
    game = Team()
    who, foe = game.make(strike=40, gear=["Rifle, Light"]), game.foe()
    for item in ("Laser Sight", "Handcuffs", "Cargo Loader", "Underslung"):
        game.gear(who, "add", item)
    game.gear(who, "use", "Laser Sight")
    assert "needs 80 " in game.attack(who, foe, dice=[MISS])
    assert "needs 40 " in game.attack(who, foe, modifier="fog", dice=[MISS])
    game.gear(who, "use", "Handcuffs", targets=(foe,))
    game.act(foe, "Escape", dice=[1, 1, 1, 1])
    assert (game.taken(foe), game[foe].effects) == (3, ())
    with pytest.raises(Refusal, match="Exo-Skeleton"):
        game.gear(who, "wear", "Cargo Loader", gm=False)
    game.gear(who, "wear", "Cargo Loader")
    game.attack(who, foe, weapon="fist", dice=[HIT - 10, NO_DODGE])
    assert game.taken(foe) == 3 + 25


def test_the_loader_has_no_av_for_a_point_blank_shot_to_pierce():
    game = Team()
    who, foe = game.make(strike=40, gear=["Pistol, Medium"]), game.foe()
    game.gear(foe, "add", "Cargo Loader")
    game.gear(foe, "wear", "Cargo Loader")
    game.damage(foe, 58, armour=True)
    # (2D6 + 6) × 1.2 is 17, which is all the Body that the loader has left.
    game.attack(who, foe, range="point blank", dice=[HIT, NO_DODGE, 4, 4])
    assert game.taken(foe) == 0


def test_only_the_fallen_are_looted():
    game = Team()
    who, foe = game.make(), game.foe(gear=["Laser, Pistol"], credits=40)
    with pytest.raises(Refusal, match="still standing"):
        game.gear(who, "loot", targets=(foe,), gm=False)
    game.damage(foe, 2000)
    game.gear(who, "loot", targets=(foe,), gm=False)
    assert (game[who].credits, len(game[who].items), game[foe].items) == (40, 2, ())
