"""How standing orders to attack use a character's slot."""

import pytest

from rules.core import requests as r
from tests.rules.imperium.team import Team


def test_standing_orders_outlast_a_wait_for_the_melee_phase():
    game = Team()
    ann, foe = game.make(gear=["Plaster", "Mace"]), game.foe(speed=40, gear=["Spear"], strike=0)
    game.start(ann, foe)
    text = game.do(r.GiveOrders(targets=(ann, foe), repeat=True), gm=True)
    for _ in range(3):
        text += game.do(r.Next(), gm=True)
    assert (game.fight.round, text.count("Mace")) == (5, 4)


@pytest.mark.parametrize("seed", range(30))
def test_random_fights_finish_on_orders_alone(seed):
    game = Team(
        seed, knockback=["on", "off"][seed % 2], group_initiative=["on", "off", "off"][seed % 3]
    )
    book, pick = game.book, lambda rows: rows.rows[game.source.face(len(rows)) - 1].name
    team = [game.add(pick(book.careers), name=f"Trooper {n}") for n in range(3)]
    foes = [game.add(pick(book.species), name=f"Foe {n}", npc=True) for n in range(3)]
    for who in (team[0], foes[0]):
        game.set(who, "weapon", pick(book.all_weapons))
    game.start(*team, *foes, surprised=team[:1])
    game.do(r.GiveOrders(targets=(*team, *foes), repeat=True), gm=True)

    def standing(side):
        return any(game.system.condition(book, game[who]).can_act for who in side)

    while standing(team) and standing(foes):
        assert game.fight.round < 500
        if not game.rearm():
            game.do(r.Next(), gm=True)
    assert "over" in game.do(r.End())
