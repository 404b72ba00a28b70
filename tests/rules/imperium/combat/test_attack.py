"""`/attack`: declaring it, rolling to strike, and reporting what it did."""

import pytest

from rules.core import requests as r
from rules.errors import Refusal
from rules.imperium.health.wounds import states
from tests.rules.imperium.team import HIT, MISS, NO_DODGE, Team, duel


def test_aiming_gives_25_to_the_first_shot_and_costs_the_dodge():
    game, ann, foe = duel("Pistol, Light")
    game.act(ann, "Aim", foe)
    assert "Dodge" not in game.attack(foe, ann, dice=[1])
    assert "+25 Aimed Shot" in game.attack(ann, foe, dice=[MISS])
    assert "Aimed" not in game.attack(ann, foe, dice=[MISS])
    game.end_round()
    game.act(ann, "Declared Fire", detail="the window")
    game.end_round()
    assert "Aimed" not in game.attack(ann, foe, range="point blank", dice=[MISS])


def test_one_knife_stabs_or_flies():
    game, ann, foe = duel("Knife (Thrown)")
    assert "Knife (Melee)" in game.attack(ann, foe, weapon="knife", dice=[MISS])
    game.end_round()
    assert "Knife (Thrown)" in game.attack(ann, foe, mode="throw", dice=[MISS])
    game.end_round()
    with pytest.raises(Refusal, match="Pick Up"):
        game.attack(ann, foe, weapon="knife")
    game.act(ann, "Pick Up")
    assert game.item(ann, "Knife (Melee)").on_ground == 0


def test_martial_arts_adds_its_training_and_a_natural_weapon():
    game = Team()
    tiger, foe = game.make(species="Tiger/Lion"), game.foe()
    text = game.attack(tiger, foe, weapon="Kick", dice=[HIT, NO_DODGE, 3, 1, 1])
    assert "needs 55 " in text
    assert game.taken(foe) == 9 + 4 + 6
    game.set(tiger, "weapon", "Sword, Long")
    assert "needs 60 " in game.attack(tiger, foe, dice=[MISS])
    assert "as -30 is too low" in game.attack(
        game.make("Bob", gear=["Quarterstaff"], career="Pilot"), foe, dice=[2]
    )


def test_dual_attacks():
    game, ann, foe = duel("Mace", "Hand Axe")
    game.gear(ann, "equip", "Mace", how="off hand")
    assert "needs 60 " in game.attack(ann, foe, mode="dual", dice=[MISS])
    assert "with Mace" in (text := game.attack(ann, foe, dice=[MISS]))
    assert "needs 40 " in text
    game.set(ann, "Dual Weapons: melee", 20)
    game.end_round()
    assert "needs 70 " in game.attack(ann, foe, mode="dual", dice=[MISS])
    assert "needs 60 " in game.attack(ann, foe, dice=[MISS])
    game.end_round()
    game.set(ann, "ambidextrous", "yes")
    assert "needs 80 " in game.attack(ann, foe, weapon="Mace", dice=[MISS])


def test_cover_and_posture_last():
    game, ann, foe = duel("Pistol, Light")
    game.do(r.SetEffect(targets=(foe,), name="prone"))
    game.act(foe, "Take Cover", detail="half cover", gm=True)
    assert "needs 30 " in game.attack(ann, foe, dice=[MISS])


def test_a_grenade_is_shared_out_and_only_cover_allows_a_dodge():
    game, ann, foe = duel("Fragmentation Grenade", foe={"gear": ["Carbide Armour"]})
    hiding = game.foe("Hiding")
    game.do(r.SetEffect(targets=(hiding,), name="Half Cover"))
    text = game.attack(ann, foe, hiding, dice=[1, *[4] * 8, 50, 1])
    assert game.taken(foe) == 19 - 7
    assert "ducks behind cover" in text
    assert not game[ann].items


def test_a_burst_sums_every_shot_and_takes_the_round():
    game, ann, foe = duel("Slugthrower")
    game.attack(ann, foe, mode="area", dice=[HIT, *[2] * 16, 25])
    assert (game.taken(foe), game.item(ann, "Slugthrower").used, game.up) == (8, 4, foe)


def test_smoke_gas_and_stun_grenades():
    game = Team()
    ann = game.make(strike=80, gear=["Stun Grenade", "Tear Gas", "Smoke Grenade", "Laser, Pistol"])
    bare, masked = game.foe("Bare"), game.foe("Masked")
    game.gear(masked, "add", "Gas Mask")
    game.gear(masked, "wear", "Gas Mask")
    game.attack(ann, bare, masked, weapon="Tear Gas", dice=[HIT, 6, 2, 2, 100])
    assert (game.taken(bare), game[bare].effects[0].seconds, game[masked].effects) == (6, 40, ())
    game.attack(ann, bare, weapon="Stun", dice=[HIT, 3, 2])
    assert {"blinded", "stunned"} <= states(game[bare])
    game.attack(ann, masked, weapon="Smoke", dice=[HIT, 1, 1])
    with pytest.raises(Refusal, match="useless here"):
        game.attack(ann, masked)
    assert "-50 Smoke" in game.attack(ann, masked, weapon="fist", dice=[MISS])


def test_buckshot_spreads_with_range():
    game, ann, foe = duel("Pump Shotgun")
    more = [game.foe("B"), game.foe("C")]
    with pytest.raises(Refusal, match="at most 2"):
        game.attack(ann, foe, *more)
    assert game.attack(ann, foe, *more, range="40", dice=[MISS]).count("misses") == 3


def test_an_npcs_figures_stay_secret():
    game, ann, foe = duel("Mace", foe={"Agl": 37, "av": 3, "strike": 43, "Str": 170})
    text = game.attack(ann, foe, dice=[HIT, 90, 1, 1]) + game.attack(foe, ann, dice=[30, NO_DODGE])
    for secret in ("37", "43", "960", "natural armour` = **7", "Damage Bonus` = **17"):
        assert secret not in text


def test_every_weapon_can_hurt_or_hinder():
    for weapon in Team().book.all_weapons:
        game, ann, foe = duel(weapon.name, Str=100)
        game.attack(
            ann,
            foe,
            weapon=weapon.name,
            dice=[1] * (1 + bool(weapon.malfunction)),
            modifier="Target Surprised",
        )
        assert game[foe].lost or game[foe].ongoing_damage or game[foe].effects, weapon.name
        game.end_round()


def test_a_boomerang_that_misses_can_be_caught():
    game, ann, foe = duel("Boomerang")
    assert "catches" in game.attack(ann, foe, dice=[MISS, 60])
    assert game.item(ann, "Boomerang").on_ground == 0
