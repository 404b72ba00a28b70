"""In `duel`, both have Blades 13, DX 11, ST 11, HT 11, Dodge 9, Parry 10, Block 10 and PD 1."""

import pytest
from msgspec.structs import replace

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.gurps.party import rolls


def wait(game, who, dice=()):
    return game.do(r.Next(who=who), dice)


def test_rapid_strike(game, duel):
    ada, bo = duel
    assert game.attack(ada, bo, rolls(9, 9), mode="rapid strike").count("needs 6 (") == 2
    game.set(bo, "trait", "Weapon Master (Swords) 20")
    assert game.attack(bo, ada, rolls(10, 10), mode="Rapid Strike").count("needs 9 (") == 2


def test_each_blow_of_a_double_attack_is_asked_about(game, duel):
    ada, bo = duel
    game.characters[bo] = replace(game[bo], defence="ask")
    game.attack(ada, bo, rolls(10), mode="All-Out Double")
    assert game.answer("parry", rolls(9, 10)).count("parries") == 1
    said = game.answer("parry", rolls(6))
    assert "Parry needs 6 (" in said
    assert said.count("parries") == 1
    assert game[ada].stance.all_out_attack


def test_two_blows_may_have_two_targets(game):
    ada, bo, cy = game.make("Ada", "Guard"), game.make("Bo"), game.make("Cy")
    said = game.do(r.Attack(who=ada, targets=(bo, cy), mode="double"), rolls(14, 14))
    assert "misses **Bo**" in said
    assert "misses **Cy**" in said


def test_all_out_strong_adds_one_a_die_if_that_is_more(game):
    ada = game.make("Ada", figures={"weapon": "Maul, 12, 3d cr"})
    bo = game.make("Bo", figures={"WT": 20}, defence="none")
    assert "6 injury" in game.attack(ada, bo, [*rolls(10), 1, 1, 1], mode="strong")


@pytest.mark.parametrize(
    "mode", ["strong, determined", "double, rapid strike", "move and attack, all-out"]
)
def test_manoeuvres_that_clash(game, duel, mode):
    with pytest.raises(Refusal, match="Choose one"):
        game.attack(*duel, mode=mode)


def test_move_and_attack(game, duel):
    ada, bo = duel
    game.set(ada, "Blades", 18)
    game.set(ada, "retreat", "yes")
    with pytest.raises(Refusal, match="out of reach"):
        game.attack(ada, bo, mode="move and attack", range="7 yards")
    assert "needs 9 (" in game.attack(ada, bo, rolls(10), mode="move and attack", range="6 yards")
    assert "**Ada** blocks" in game.attack(bo, ada, rolls(10, 9))


def test_a_long_weapon_reaches_further(game):
    ada = game.make("Ada", figures={"weapon": "Pike, 12, 1d imp, reach 3"})
    assert "misses" in game.attack(ada, game.make("Bo"), rolls(14), range="4 yards")


def test_evaluate_helps_one_blow_by_up_to_three(game, duel):
    ada, bo = duel
    for _ in range(4):
        game.act(ada, "evaluate")
        wait(game, bo)
    assert game.attack(ada, bo, rolls(16, 16), mode="double").count("+3 Evaluate") == 1


@pytest.mark.parametrize(
    ("totals", "parry"), [((8, 11), 7), ((8, 16), 5), ((11, 8), 10), ((14,), 10)]
)
def test_feint(game, duel, totals, parry):
    ada, bo = duel
    game.act(ada, "feint", rolls(*totals))
    wait(game, bo)
    assert f"Parry needs {parry} (" in game.attack(ada, bo, rolls(10, 5))


def test_an_npcs_feint_keeps_its_margin_secret(game):
    ada, orc = game.make("Ada", "Guard"), game.make("Orc", "Guard", npc=True)
    assert "-5" not in game.act(orc, "feint", rolls(8, 16), ada)
    assert "needs" not in game.attack(orc, ada, rolls(10, 5))
    assert "-5 Feint" in game.gm_text


def test_grapple_and_break_free(game, duel):
    ada, bo = duel
    said = game.act(ada, "grapple", rolls(10, 12), detail="two hands")
    assert "Grapple needs 10 (" in said
    assert ("condition gained", "Grappled") in [(fact.kind, fact.what) for fact in game.facts]
    assert "Needs 7 (" in game.check(bo, "DX", 10)
    with pytest.raises(Refusal, match="cannot move"):
        game.do(r.Move(who=bo, targets=(ada,), away=True))
    assert "Still held" in game.act(bo, "break free", rolls(8, 13))
    assert "Dodge needs 8 (" in game.attack(ada, bo, rolls(10, 8))
    assert "Breaks free" in game.act(bo, "break free", rolls(8, 14))
    assert (game[bo].effects, game[bo].held_by) == ((), 0)


@pytest.mark.parametrize("how", ["let go", "move", "die", "leave", "end", "remove"])
def test_every_end_of_a_hold(game, duel, how):
    ada, bo = duel
    game.act(ada, "grapple", rolls(10, 12))
    wait(game, bo)
    game.do(
        {
            "let go": r.Act(who=ada, name="let go"),
            "move": r.Move(who=ada, targets=(bo,), away=True),
            "die": r.Damage(targets=(ada,), amount="99"),
            "leave": r.Remove(targets=(ada,)),
            "end": r.End(),
            "remove": r.SetEffect(targets=(bo,), name="Grappled", remove=True),
        }[how]
    )
    assert (game[bo].effects, game[bo].held_by) == ((), 0)


@pytest.mark.parametrize(("posture", "strike", "parry"), [("kneel", 10, 8), ("lie down", 8, 7)])
def test_posture(game, duel, posture, strike, parry):
    ada, bo = duel
    game.set(bo, "weapon", "Gun, 12, 2d pi")
    game.act(ada, posture)
    assert f"Parry needs {parry} (" in game.attack(bo, ada, rolls(10, 6), weapon="sword")
    assert f"Strike needs {strike} (" in game.attack(ada, bo, rolls(13))
    assert "Strike needs 9 (" in game.attack(bo, ada, rolls(13), weapon="gun")


def test_orders_stand_up_a_step_a_turn(game, duel):
    ada, bo = duel
    game.act(ada, "change posture", detail="prone")
    game.do(r.GiveOrders(targets=(ada,), actions="attack"))
    assert "rises to kneel" in wait(game, bo)
    assert "stands up" in wait(game, bo)
    assert "needs 12 (" in wait(game, bo, rolls(14))


def test_the_stunned_lose_turns_until_they_recover(game, duel):
    ada, bo = duel
    game.do(r.SetEffect(targets=(bo,), name="stunned"))
    said = game.attack(ada, bo, rolls(10, 6, 12))
    assert "Parry needs 6 (" in said
    assert "still stunned" in said
    assert "action lost" in [fact.kind for fact in game.facts]
    assert "then recovers" in wait(game, ada, rolls(11))
    assert game[bo].effects == ()
    assert game.order == [ada, bo]


@pytest.mark.parametrize("step", ["pass", "do nothing", "orders"])
def test_someone_stunned_in_their_own_turn_rolls_once(game, duel, step):
    ada, bo = duel
    game.do(r.SetEffect(targets=(ada,), name="Stunned"))
    with pytest.raises(Refusal, match="is stunned"):
        game.attack(ada, bo)
    request = {
        "pass": r.Next(who=ada),
        "do nothing": r.Act(who=ada, name="do nothing"),
        "orders": r.GiveOrders(targets=(ada,)),
    }[step]
    assert game.do(request, rolls(12)).count("Recovery") == 1
    assert game.order == [bo]


def test_a_critical_gives_a_roll_for_the_books_table(game, duel):
    assert "critical table, if you use it: `3d6` = **12**" in game.attack(*duel, rolls(18, 12))
