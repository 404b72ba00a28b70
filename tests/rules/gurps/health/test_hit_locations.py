import pytest

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.gurps.party import rolls


@pytest.mark.parametrize(
    ("kind", "injury"),
    [
        ("cut, torso", 9),
        ("pi-, vitals", 18),
        ("burn, vitals", 12),
        ("cut, skull", 16),
        ("tox, skull", 4),
        ("pi, eye", 24),
        ("cor, face", 9),
        ("neck", 9),
        ("cut, neck", 12),
        ("pi++, groin", 12),
        ("pi++, left leg", 6),
        ("pi+, hand", 6),
    ],
)
def test_six_damage_at_each_location(game, kind, injury):
    bo = game.make("Bo", figures={"WT": 9, "PR": 100})
    game.hurt(bo, 6, kind)
    assert game[bo].carried_injury == injury


def test_impaling_adds_its_wound_anywhere(game):
    for place, carried in (("vitals", 6), ("arm", 2)):
        bo = game.make("Bo", figures={"WT": 9, "PR": 10})
        game.hurt(bo, 2, f"imp, {place}")
        assert (game[bo].wounds, game[bo].carried_injury) == (1, carried)


def test_aiming_and_rolling_for_a_location(game):
    ada, bo = game.make("Ada", "Guard"), game.make("Bo", "Guard", {"WT": 40}, defence="none")
    assert "needs 5 (" in game.attack(ada, bo, rolls(12), modifier="skull")
    with pytest.raises(Refusal, match="impaling, piercing or beam"):
        game.attack(ada, bo, modifier="vitals")
    said = game.attack(ada, bo, [*rolls(12, 17), 4], modifier="random")
    assert "needs 12 (" in said
    assert "in the neck, 6 injury" in said


@pytest.mark.parametrize(("place", "least"), [("arm", 21), ("leg", 21), ("foot", 14), ("hand", 14)])
def test_the_least_that_cripples(game, place, least):
    for amount in (least - 1, least):
        bo = game.make("Bo", figures={"WT": 4, "PR": 10})
        game.hurt(bo, amount, place)
        assert bool(game[bo].effects) == (amount == least)


def test_crippled_hands_drop_what_they_hold(game):
    bo, cy = game.make("Bo", "Guard", {"WT": 30}), game.make("Cy")
    assert "drops Watch Sword" in game.hurt(bo, 99, "hand")
    game.set(bo, "wounds", 1)
    assert "left hand crippled, drops Watch Shield" in game.hurt(bo, 99, "hand")
    with pytest.raises(Refusal, match="no hand left"):
        game.attack(bo, cy, weapon="punch")
    game.do(r.Heal(targets=(bo,), amount="1"))
    assert len(game[bo].effects) == 2
    game.do(r.Heal(targets=(bo,)))
    assert game[bo].effects == ()


def test_a_crippled_leg_is_the_reason_outside_a_fight_too(game):
    bo = game.make("Bo")
    with pytest.raises(Refusal, match="already standing"):
        game.act(bo, "stand up")
    game.hurt(bo, 9, "leg")
    with pytest.raises(Refusal, match="cannot rise"):
        game.act(bo, "stand up")


def test_a_crippled_leg_keeps_them_down(game):
    bo = game.make("Bo")
    game.start(bo)
    assert "right leg crippled, falls" in game.hurt(bo, 9, "leg")
    with pytest.raises(Refusal, match="cannot rise"):
        game.act(bo, "stand up")
    game.do(r.SetEffect(targets=(bo,), name="Crippled", remove=True))
    assert "rises to kneel" in game.act(bo, "stand up")
