"""Whether a weapon is ready to fire, spending its shots, and malfunctions."""

import pytest

from rules.errors import Refusal
from tests.rules.imperium.team import HIT, MISS, Team, duel


def test_a_slow_weapon_waits_and_an_empty_one_takes_a_round():
    game, ann, foe = duel("Crossbow, Large", "Flare Gun", Str=70)
    game.attack(ann, foe, weapon="crossbow", dice=[MISS])
    game.end_round()
    with pytest.raises(Refusal, match="until Round 3"):
        game.attack(ann, foe)
    game.attack(ann, foe, weapon="flare", dice=[MISS])
    game.end_round()
    with pytest.raises(Refusal, match="is empty"):
        game.attack(ann, foe)
    game.gear(ann, "reload", gm=False)
    assert (game.up, game.item(ann, "Flare Gun", "ammunition").count) == (foe, 3)


def test_a_crossbow_takes_str_to_reload():
    game = Team()
    ann, foe = game.make(Str=30, gear=["Crossbow, Medium"]), game.foe()
    game.attack(ann, foe, dice=[MISS])
    with pytest.raises(Refusal, match="more Str"):
        game.attack(ann, foe, weapon="crossbow")
    game.gear(ann, "add", "Goat's Foot")
    assert "misses" in game.attack(ann, foe, dice=[MISS])


def test_slam_fire_fouls_until_the_weapon_is_cleaned():
    game, ann, foe = duel("Musket")
    for least, why in ((96, ""), (91, " (fouled by slam-fire)")):
        assert f"on {least} or more{why}:" in game.attack(ann, foe, dice=[least - 1, MISS])
        game.end_round()
    assert "Fouled" in game.attack(ann, foe, dice=[86, 60])
    game.end_round()
    game.act(ann, "Clean Weapon")
    game.end_round()
    assert "on 96 or more" in game.attack(ann, foe, mode="slow", dice=[1, MISS])
    assert game.item(ann, "Musket", "weapon").ready == game.fight.round + 3


def test_a_hang_fire_and_a_burst_barrel():
    game, ann, foe = duel("Derringer")
    game.attack(ann, foe, dice=[100, 61, 1])
    game.end_round()
    assert "Malfunction" not in game.attack(ann, foe, dice=[MISS])
    game.end_round()
    game.attack(ann, foe, dice=[100, 96, 3, 3])
    assert game.taken(ann) == 12 - 2
    assert [item.kind for item in game[ann].items] == ["ammunition"]


def test_every_load_can_be_fired():
    book = Team().book
    for load in book.ammunition:
        weapon = next(row for row in book.weapons if row.takes == load.fits)
        game = Team()
        ann, foe = game.make(gear=[weapon.name]), game.foe(defence="none")
        game.gear(ann, "add", load.name)
        game.gear(ann, "reload", how=load.name)
        assert load.name in game.attack(ann, foe, dice=[1] * (1 + bool(weapon.malfunction)))
        assert game[foe].lost or game[foe].ongoing_damage, load.name


def test_a_mortar_doubles_its_grenade_and_an_auto_cannon_reloads_slowly():
    game, ann, foe = duel("Mortar", "Auto-Cannon")
    text = game.attack(ann, foe, weapon="Mortar", dice=[HIT, 1, 1, 1, 1, 100])
    assert ("radius of 40 m" in text, game.taken(foe)) == (True, 20)
    game.end_round()
    game.attack(ann, foe, dice=[MISS], weapon="Auto")
    game.end_round()
    game.gear(ann, "reload", gm=False)
    game.end_round()
    assert [slot.who for slot in game.fight.slots] == [foe]
