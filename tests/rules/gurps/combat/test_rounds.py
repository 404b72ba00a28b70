from rules.core import requests as r
from tests.rules.gurps.party import rolls


def test_turn_order_is_speed_then_dx_then_a_die_and_stays(game):
    a, b = game.make("A"), game.make("B")
    deft = game.make("Deft", figures={"DX": 12, "HT": 8})
    fast = game.make("Fast", figures={"HT": 11})
    game.start(a, b, deft, fast, dice=[3, 3, 2, 5])
    assert game.order == [fast, deft, b, a]
    game.set(a, "speed", 9)
    for _ in range(4):
        game.do(r.Next())
    assert (game.fight.round, game.order) == (2, [fast, deft, b, a])


def test_the_surprised_keep_their_pd_but_neither_act_nor_defend(game):
    ada, bo = game.make("Ada", "Guard"), game.make("Bo", "Guard", {"speed": 7})
    game.start(ada, bo, surprised=[bo])
    said = game.attack(ada, bo, [*rolls(12), 1])
    assert "-1 PD" in said
    assert "No defence" in said
    assert game.order == [bo, ada]


def test_a_tie_with_an_npc_is_not_shown_to_players(game):
    assert "tie" not in game.start(game.make("Ada"), game.make("Foe", npc=True), dice=[1, 2])
    assert "**Ada** rolls for a tie" in game.gm_text
