import pytest

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.gurps.party import rolls


def test_a_weapon_must_be_ready_and_readying_takes_a_turn(game, duel):
    ada, bo = duel
    game.gear(ada, "stow", "sword")
    game.gear(bo, "stow", "shield")
    assert (game.stats(bo).dodge, game.stats(bo).block) == (8, None)
    with pytest.raises(Refusal, match="not ready"):
        game.attack(ada, bo, weapon="sword")
    game.do(r.GiveOrders(targets=(ada,), attack=r.Attack(targets=(bo,), weapon="sword")))
    assert (game.stats(ada).main_strike.label, game.order) == ("Watch Sword (Swing)", [bo])


def test_the_last_weapon_is_used_again(game, duel):
    ada, bo = duel
    game.attack(ada, bo, rolls(15), mode="thrust")
    game.do(r.Next())
    assert "(Thrust)" in game.attack(ada, bo, rolls(15))


@pytest.mark.parametrize(
    ("weapon", "mode", "used"),
    [
        ("Watch Sword (Thrust)", "Normal", "Watch Sword (Thrust)"),
        ("Watch Sword (Swing)", "thrust", "Watch Sword (Thrust)"),
        ("sword", "swung", "Watch Sword (Swing)"),
        ("", "kick", "Kick"),
    ],
)
def test_naming_a_weapon_and_its_use(game, duel, weapon, mode, used):
    assert f"misses **Bo** with {used}\n" in game.attack(*duel, rolls(14), weapon=weapon, mode=mode)
