"""The Round: surprise, initiative, the two phases, and the slots in which characters act."""

import pytest

from rules.errors import Refusal
from tests.rules.imperium.team import MISS, NO_DODGE, Team, duel


def test_a_slow_shot_comes_before_a_fast_claw():
    game = Team()
    cheetah, gunner = game.foe(speed=75), game.make(speed=0, gear=["Plaster"])
    game.start(cheetah, gunner, dice=[10, 1])
    assert [(s.who, s.phase) for s in game.fight.slots] == [(gunner, "Missile"), (cheetah, "Melee")]


def test_ties_go_to_agl_and_then_to_whoever_joined_first():
    game = Team()
    a, b, c = game.make("A"), game.make("B"), game.make("C", Agl=61)
    game.start(a, b, c, dice=[5, 5, 5])
    assert [slot.who for slot in game.fight.slots] == [c, a, b]


def test_melee_chosen_in_the_missile_phase_is_played_at_its_count():
    game = Team()
    ann = game.make(speed=20, gear=["Mace", "Plaster"])
    gunner, brute = game.foe("Gunner", gear=["Plaster"]), game.foe("Brute", speed=40)
    game.start(ann, gunner, brute)
    assert "waits for the melee phase" in game.attack(ann, brute, weapon="mace")
    game.attack(gunner, ann, dice=[MISS])
    text = game.attack(brute, ann, dice=[MISS, MISS])
    assert text.index("**Brute** misses") < text.index("**Ann** misses **Brute** with Mace")
    assert game.fight.round == 2


def test_a_declared_attack_on_someone_who_has_dropped_is_chosen_again():
    game = Team()
    ann, bob = game.make(speed=30, gear=["Mace", "Plaster"]), game.make("Bob", gear=["Plaster"])
    foe = game.foe(Con=1)
    game.start(ann, bob, foe)
    game.attack(ann, foe, weapon="mace")
    assert "Mace" not in game.attack(bob, foe, dice=[1, NO_DODGE])
    assert game.up == ann
    with pytest.raises(Refusal, match="missile phase is over"):
        game.attack(ann, bob, weapon="Plaster")


def test_one_weapon_a_round():
    game, ann, foe = duel("Mace", "Pistol, Light")
    game.attack(ann, foe, dice=[MISS])
    with pytest.raises(Refusal, match="same weapon"):
        game.attack(ann, foe, weapon="Mace")
    assert "+10 Consecutive Shot" in game.attack(ann, foe, dice=[MISS])


def test_the_surprised_have_no_turn_or_dodge():
    game = Team()
    ann, foe = game.make(strike=40, gear=["Mace"]), game.foe()
    mantis = game.foe("Mantis", species="Mantis")
    game.start(ann, foe, mantis, surprised=[foe, mantis], dice=[61, 80])
    assert {slot.who for slot in game.fight.slots} == {ann, mantis}
    assert "+25 Target Surprised" in game.attack(ann, foe, dice=[65, 1, 1])
    assert game.taken(foe) == 10
    game.end_round()
    assert foe in {slot.who for slot in game.fight.slots}
