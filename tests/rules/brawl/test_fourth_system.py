from rules.core.requests import AddNpcs, GiveOrders
from tests.rules.brawl.system import SYSTEM
from tests.rules.game import Game


def test_a_new_system_gets_fights_npcs_and_orders_from_shared_code():
    game = Game(SYSTEM)
    hero = game.add("Bruiser")
    game.start(hero, dice=[2])
    game.do(AddNpcs(name="Lout", figures="grit 1"), dice=[1])
    lout = max(game.characters)
    game.do(GiveOrders(targets=(lout,)), gm=True)

    # 3 + 2 Grit hits and 3 + 1 misses; then both roll initiative for Round 2.
    told = game.do(GiveOrders(targets=(hero,)), dice=[3, 3, 6, 1])

    assert (game[hero].lives, game[lout].lives, game.fight.round) == (3, 2, 2)
    assert "`D6 (3) +2 Grit` = **5**" in told
    assert "+1 Grit" not in told and "+1 Grit" in game.gm_text
