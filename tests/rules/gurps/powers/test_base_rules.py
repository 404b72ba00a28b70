import pytest

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.gurps.party import rolls


def cast(game, who, power, target, dice, **options):
    return game.do(r.Cast(who=who, power=power, targets=(target,), **options), dice)


def test_healing_takes_carried_injury_and_then_a_wound_for_each_pr(game):
    ada = game.make("Ada", figures={"power": "Mend 13, 1-3 QP, heals 1 per QP", "Extra QP": 9})
    bo = game.make("Bo", figures={"wounds": 2, "injury": 2, "unconscious": "yes"})
    with pytest.raises(Refusal, match="at most 3 QP"):
        cast(game, ada, "Mend", bo, (), amount=4)
    for amount, left in ((1, (2, 1)), (3, (2, 0)), (1, (1, 0)), (3, (0, 0))):
        cast(game, ada, "Mend", bo, rolls(10), amount=amount)
        assert (game[bo].wounds, game[bo].carried_injury) == left
        assert not game[bo].unconscious
    assert "healed" in [fact.kind for fact in game.facts]
    with pytest.raises(Refusal, match="unhurt"):
        cast(game, ada, "Mend", bo, ())


def test_an_npc_does_not_resist_healing_or_show_its_wounds(game):
    ada = game.make("Ada", figures={"power": "Mend 13, 2 QP, heals 1d+1"})
    bo = game.make("Bo", figures={"wounds": 2}, npc=True)
    assert "/3" not in cast(game, ada, "Mend", bo, [*rolls(10), 2])
    assert game[bo].wounds == 1


@pytest.mark.parametrize(("block", "needs"), [(12, 16), (18, 18), (25, 20)])
def test_a_resisted_power_is_held_to_16_or_the_defenders_level(game, block, needs):
    ada = game.make("Ada", "Adept", {"Dread": 20})
    bo = game.make("Bo", figures={"Mind Block": block})
    assert f"Needs {needs} (" in cast(game, ada, "Dread", bo, rolls(17))
    orc = game.make("Orc", figures={"Mind Block": block}, npc=True)
    said = game.do(r.Cast(who=ada, power="Dread", targets=(orc,)), rolls(17), gm=True)
    assert "Needs" not in said
    assert "margin" not in said


def test_self_control(game):
    ada = game.make("Ada", figures={"trait": "Greed -15"})
    with pytest.raises(Refusal, match="no self-control number"):
        game.check(ada, "Greed")
    game.set(ada, "Self-control", "Greed 9")
    assert "**Success** by 0" in game.check(ada, "greed", 9)


def test_reaction_bands(game):
    ada = game.make("Ada")
    bands = {0: "Disastrous", 1: "Very Bad", 6: "Bad", 7: "Poor", 12: "Neutral", 19: "Excellent"}
    for total, word in bands.items():
        game.check(ada, "reaction", 10, modifier=f"{total - 10:+}")
        assert f"**{word}**" in game.gm_text
