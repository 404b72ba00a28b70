"""`/cast`: reading which psionic talent is used, and how."""

import pytest

from rules.errors import Refusal
from rules.imperium.character import stats
from tests.rules.imperium.team import MISS, NO_DODGE, Team


def esper(**changes):
    game = Team()
    return game, game.make(talents=tuple(row.name for row in game.book.talents), **changes)


def test_break_will_must_beat_res_and_failure_costs_half_of_ones_own():
    game, who = esper()
    foe = game.foe(Wis=400)
    assert "fails" in game.cast(who, "Telepathy", foe, amount=5, dice=[34])
    assert game[who].lost == {"Res": 8}
    game.cast(who, "Telepathy", foe, amount=5, dice=[43])
    assert game[who].lost == {"Res": 8, "MS": 10}


def test_psi_blast_is_paid_for_only_when_it_lands():
    game, who = esper()
    foe = game.foe(av=3)
    assert "needs 20 " in game.cast(
        who, "Psi-Blast", foe, gm=True, amount=10, range="100", dice=[MISS]
    )
    game.cast(who, "Psi-Blast", foe, gm=True, amount=10, dice=[20, 1])
    assert not game[who].lost
    game.cast(who, "Psi-Blast", foe, gm=True, amount=10, dice=[10, NO_DODGE])
    assert (game[who].lost, game.taken(foe)) == ({"MS": 10}, 12)
    for more in ({"amount": 17}, {"range": "115"}):
        with pytest.raises(Refusal):
            game.cast(who, "Psi-Blast", foe, gm=True, **more)


@pytest.mark.parametrize(
    ("power", "more", "dice", "cost"),
    [
        ("Telekinesis", {"amount": 5, "range": "4"}, [], 20),
        ("Teleport", {"amount": 70, "range": "25 km"}, [], 70),
        ("Pyrokenesis", {"amount": 9}, [], 9),
        ("Cyberpathy", {"amount": 3, "modifier": "Res 20"}, [5], 6),
        ("Animal Control", {"amount": 3, "range": "2", "modifier": "res 9"}, [1], 6),
        ("Body Control (Str)", {"amount": 20, "modifier": "3 rounds"}, [], 60),
    ],
)
def test_what_talents_cost(power, more, dice, cost):
    game, who = esper()
    game.cast(who, power, dice=dice, **more)
    assert game[who].lost == {"MS": cost}


def test_ms_cannot_be_overspent_and_0_is_catatonic():
    game, who = esper()
    with pytest.raises(Refusal, match="costs 125 MS"):
        game.cast(who, "Teleport", amount=125)
    game.cast(who, "Teleport", amount=124)
    assert "catatonic" in game.answer("yes")
    assert "Shaken, mind destroyed" in game.damage(who, 16 + 12, "mental")


def test_psyche_healing_takes_six_rounds_in_a_fight():
    game, who = esper(lost={"Body": 10, "Con": 4})
    game.start(who, foe := game.foe())
    game.cast(who, "Psyche Healing", amount=10)
    game.answer("yes")
    while game.fight.round < 6:
        assert game.up == foe
        game.end_round()
    assert "heals" in game.end_round()
    assert game[who].lost == {"Body": 4, "MS": 10}


def test_pyrokinesis_burns_armour_and_body_control_wears_off():
    game, who = esper()
    game.start(who, foe := game.foe(gear=["Plastic Scale"]))
    game.cast(who, "Pyrokinesis", foe, amount=10)
    assert (game.item(foe, "Plastic Scale").wear, game.taken(foe)) == (15, 0)
    game.end_round()
    game.cast(who, "Body Control (Str)", amount=40)
    for strength in (100, 60):
        game.end_round()
        assert stats.score(game[who], "Str") == strength


def test_danger_sense_and_animal_control_in_an_ambush():
    game, who = esper()
    beast = game.foe()
    assert "sees the ambush" in game.start(who, beast, surprised=[who], dice=[99])
    assert "permanent" in game.cast(who, "Animal Control", beast, dice=[1, 1])
    assert game[who].lost == {"MS": 11}
