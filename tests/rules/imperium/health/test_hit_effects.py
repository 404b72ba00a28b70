"""What a hit does besides damage: wounds, poison, entangling, throws and knockback."""

import pytest

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.imperium.team import HIT, MISS, NO_DODGE, duel


def test_a_thrown_foe_loses_the_next_round():
    game, ann, foe = duel()
    assert "thrown 6 m" in game.attack(ann, foe, weapon="Throw", dice=[HIT, NO_DODGE, 3])
    assert game.taken(foe) == 2 * 6 + 6
    game.end_round()
    assert [slot.who for slot in game.fight.slots] == [ann]


def test_a_garrote_chokes_until_the_victim_escapes():
    game, ann, foe = duel("Garrote", foe={"Agl": 70})
    game.attack(ann, foe, dice=[HIT, NO_DODGE, 1])
    with pytest.raises(Refusal, match="held fast"):
        game.attack(foe, ann)
    game.act(foe, "Escape", dice=[21])
    assert game.taken(foe) == 7
    game.do(r.Next(who=ann))
    game.act(foe, "Escape", dice=[21, 2])
    assert game.taken(foe) == 15
    assert "Strike" not in game.attack(ann, foe, dice=[1])
    game.act(foe, "Escape", dice=[20])
    assert (game[foe].ongoing_damage, game[foe].effects) == ((), ())


def test_a_whip_can_take_a_weapon():
    game, ann, foe = duel("Whip", foe={"gear": ["Mace"]})
    assert "loses hold" in game.attack(ann, foe, mode="disarm", dice=[HIT, NO_DODGE, 1, 50, 61])
    assert "with Fist" in game.attack(foe, ann, dice=[MISS])


def test_fire_burns_on_and_wears_plastic_faster():
    game, ann, foe = duel("Flame Thrower", foe={"gear": ["Plastic Scale"]})
    game.attack(ann, foe, dice=[HIT, NO_DODGE, 1])
    game.end_round(dice=[5, 5, 5])
    assert (game.taken(foe), game.item(foe, "Plastic Scale").wear, game[foe].ongoing_damage) == (
        9,
        9,
        (),
    )


def test_knockback_costs_the_next_turn_and_50_off_the_dodge():
    game, ann, foe = duel("Pistol, Light", options={"knockback": "on"})
    assert "and down" in game.attack(ann, foe, dice=[HIT, NO_DODGE, 1, 1, 61, 61])
    game.attack(ann, foe, dice=[HIT, 1])
    assert "-50 knocked down" in game.gm_text
    assert game.fight.round == 2


def test_a_constrictor_squeezes_until_it_drops():
    game, snake, foe = duel(species="Snake, Constrictor", career="")
    assert "entangled" in game.attack(snake, foe, dice=[HIT, NO_DODGE, 1, 1])
    game.end_round()
    game.end_round(dice=[2, 2])
    assert game.taken(foe) == 8 + 10
    game.damage(snake, 70)
    game.end_round()
    assert (game.taken(foe), game[foe].effects) == (18, ())
