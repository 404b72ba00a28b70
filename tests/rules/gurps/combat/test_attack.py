import pytest

from rules.core import requests as r
from rules.core.combat import turns
from rules.errors import Refusal
from rules.gurps.character.model import NEUTRAL_STANCE
from tests.rules.gurps.party import Party, rolls


def test_a_whole_attack(game, duel):
    ada, bo = duel
    said = game.attack(ada, bo, [*rolls(12, 11), 5])
    assert said.splitlines() == [
        "**Ada** hits **Bo** with Watch Sword (Swing): 6 injury",
        "**Bo** ▰▰▰▰▱▱ Wounded",
        "-# 18/20 wounds left, -2 to rolls",
        "Strike needs 12 (74.1%) · 13 skill -1 PD · `3d6 (4, 4, 4)` = **12**",
        "Parry needs 10 (50%) · `3d6 (3, 4, 4)` = **11**",
        "Damage, cutting `1d+1 (5)` = **6**",
        "Injury (6 - 2 DR) ×1.5",
    ]
    assert "needs 10 (50%) · 13 skill -2 wounds -1 PD" in game.attack(bo, ada, rolls(11))


def test_a_critical_hit_allows_no_defence_and_pd_narrows_it(game):
    ada, bo = game.make("Ada", "Guard", {"Blades": 16}), game.make("Bo", "Guard")
    assert "critically hits" in game.attack(ada, bo, [*rolls(5), 1])
    assert "**Bo** parries **Ada**" in game.attack(ada, bo, rolls(6, 10))
    assert "for the GM to describe" in game.attack(ada, bo, rolls(17))


def test_the_unconscious_and_the_bound_have_no_pd(game):
    ada, bo = game.make("Ada", "Guard"), game.make("Bo", figures={"PD": 5})
    assert "Strike needs 13 (" in game.attack(ada, bo, rolls(14), modifier="bound")
    game.do(r.SetEffect(targets=(bo,), name="Bound"))
    assert "Strike needs 13 (" in game.attack(ada, bo, rolls(14))
    out = game.make("Cy", figures={"unconscious": "yes"})
    assert "No defence" in game.attack(ada, out, [*rolls(13), 1])


def test_a_range_in_yards_is_not_taken_for_a_bonus(game):
    ada = game.make("Ada", figures={"weapon": "Sidearm"})
    with pytest.raises(Refusal, match="as the penalty"):
        game.attack(ada, game.make("Bo"), range="20")


def test_all_out_attack(game, duel):
    ada, bo = duel
    assert "needs 16 (98.1%) · 13 skill +4 all-out -1 PD" in game.attack(
        ada, bo, rolls(17), mode="all-out"
    )
    said = game.attack(bo, ada, [*rolls(10), 2], mode="thrust, strong")
    assert "No defence" in said
    assert "Damage, impaling `1d (2) +2` = **4**" in said
    assert (game[ada].stance, game[bo].stance.all_out_attack) == (NEUTRAL_STANCE, True)


def test_all_out_attack_at_range(game):
    ada, bo = game.make("Ada", figures={"weapon": "Sidearm", "attack": 12}), game.make("Bo")
    assert "12 skill +1 all-out" in game.attack(ada, bo, rolls(14), modifier="determined")
    with pytest.raises(Refusal, match="for melee"):
        game.attack(ada, bo, mode="All-Out Strong")


def test_crushing_can_do_nothing_and_cutting_does_at_least_one(game):
    ada = game.make("Ada", figures={"weapon": "Pin, 12, 1d-5 cut"})
    bo = game.make("Bo", defence="none")
    assert ": no harm" in game.attack(ada, bo, [*rolls(9), 1], weapon="punch")
    assert ": 1 injury" in game.attack(ada, bo, [*rolls(9), 1])


def test_body_control_helps_once_and_only_for_the_fight(game):
    who = game.make("Monk", figures={"WT": 9, "wounds": 2, "Body Control": 14})
    game.start(who)
    assert "Failure" in game.act(who, "body control", rolls(13))
    assert "it is now -1" in game.act(who, "body control", rolls(12))
    with pytest.raises(Refusal, match="only once"):
        game.act(who, "body control")
    game.do(r.End())
    assert "-2 wounds" in game.check(who, "DX", 10)


def test_players_learn_none_of_an_npcs_figures(game):
    ada = game.make("Ada", "Guard", {"speed": 8})
    ogre = game.make("Ogre", "Brute", {"PD": 2, "WT": 19}, npc=True)
    assert "5.75" not in game.start(ada, ogre)
    assert game.attack(ada, ogre, [*rolls(10, 12), 6]).splitlines() == [
        "**Ada** hits **Ogre** with Watch Sword (Swing): 7 damage before armour",
        "**Ogre** ▰▰▰▰▱▱ Wounded",
        "Strike `3d6 (3, 3, 4)` = **10**",
        "Parry = **12**",
        "Damage, cutting `1d+1 (6)` = **7**",
    ]
    assert "-2 PD" in game.gm_text
    said = game.attack(ogre, ada, [*rolls(9, 15), 1, 1])
    assert "Strike = **9**" in said
    assert "2d+1" not in said


@pytest.mark.parametrize("seed", range(24))
def test_random_fights_finish_on_orders_alone(seed):
    game, templates = Party(seed), ("Average", "Guard", "Brute", "Adept")
    fighters = [
        game.make(f"F{n}", templates[game.source.face(4) - 1], npc=n % 2 == 1, retreats=n % 3 == 0)
        for n in range(2 + seed % 7)
    ]
    game.start(*fighters)
    game.do(r.GiveOrders(targets=tuple(fighters), repeat=True), gm=True)
    for _ in range(2000):
        scene = game.scene()
        if len({c.npc for c in scene.fighters() if turns.can_act(scene, c)}) < 2:
            break
        assert not any(c.orders.stuck for c in game.fight.combatants.values())
        game.do(r.Next())
    else:
        pytest.fail("The fight did not finish.")
    game.do(r.End())
    for who in fighters:
        character, stats = game[who], game.stats(who)
        assert character.stance == NEUTRAL_STANCE
        assert character.wounds <= stats.wt
        assert character.carried_injury < stats.pr
        assert character.qp_spent <= stats.qp
        assert character.dead == (character.wounds == stats.wt)


@pytest.mark.parametrize(
    ("name", "advice"), [("All-Out Attack", "/attack"), ("ready", "/gear"), ("Dodge", "/defence")]
)
def test_a_manoeuvre_with_its_own_command_points_to_it(game, name, advice):
    with pytest.raises(Refusal, match=advice):
        game.act(game.make("Ada"), name)
