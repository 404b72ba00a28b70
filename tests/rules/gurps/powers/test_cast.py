import pytest

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.gurps.party import rolls


@pytest.fixture
def adept(game):
    """Mind Lance 13 for 2 QP, Dread 12 for 1, Mind Block 12, and Quintessence 10."""
    return game.make("Adept", "Adept")


def cast(game, who, power, target=None, dice=(), **options):
    targets = (target,) if target else ()
    return game.do(r.Cast(who=who, power=power, targets=targets, **options), dice)


@pytest.mark.parametrize(
    ("mine", "theirs", "works"), [(11, 5, False), (10, 5, True), (13, 8, True)]
)
def test_the_attacker_must_win_and_a_tie_resists(game, adept, mine, theirs, works):
    # Neither PD, DR, Will nor spent QP come into it.
    foe = game.make("Foe", figures={"PD": 9, "DR": 9, "Will": 18, "QP": 0})
    said = cast(game, adept, "lance", foe, rolls(mine, theirs) + [2] * works)
    assert "Quintessence needs 7" in said
    assert game[foe].carried_injury == (2 if works else 0)


def test_a_failed_power_is_paid_for_and_needs_no_resistance(game, adept):
    assert "Quintessence" not in cast(game, adept, "lance", game.make("Foe"), rolls(14))
    assert game[adept].qp_spent == 2


def test_fp_cannot_stand_in_for_qp(game, adept):
    game.set(adept, "QP", 1)
    with pytest.raises(Refusal, match="costs 2 QP, and Adept has 1"):
        cast(game, adept, "lance", game.make("Foe"))


def test_an_effect_lasts_its_time(game, adept):
    cast(game, adept, "dread", foe := game.make("Foe"), rolls(8, 12))
    assert "Needs 8 (25.9%) · 10 base -2 effects" in game.check(foe, "DX", 10)
    game.do(r.Rest(targets=(foe,), seconds=10))
    assert not game[foe].effects


def test_a_standing_boost_is_paid_before_the_roll(game, adept):
    foe = game.make("Foe", "Adept", {"wounds": 1})
    game.act(foe, "boost", detail="3")
    assert "needs 14 (90.7%) · 12 skill +3 QP -1 wounds" in cast(
        game, adept, "lance", foe, rolls(9, 10)
    )
    cast(game, adept, "lance", foe, rolls(16))
    assert game[foe].qp_spent == 6


def test_a_boost_is_asked_for_before_any_dice(game, adept):
    foe = game.make("Foe", "Adept", {"QP": 2}, defence="ask")
    cast(game, adept, "lance", foe)
    assert [key for key, _ in game.question.choices] == ["score", "0", "1", "2"]
    assert (game.question.play.tape, game[adept].qp_spent) == ((), 0)
    assert "**Resisted**" in game.answer("2", rolls(9, 10))
    assert (game[adept].qp_spent, game[foe].qp_spent) == (2, 10)


def test_there_is_no_boost_without_the_skill(game, adept):
    foe = game.make("Foe", defence="ask")
    for name in ("boost", "resist"):
        with pytest.raises(Refusal, match="needs a skill"):
            game.act(foe, name, detail="2")
    assert "**Resisted**" in cast(game, adept, "lance", foe, rolls(13, 7))


def test_resisting_what_the_gm_describes(game, adept):
    assert "Needs 14 (90.7%) · 12 skill +2 QP" in game.act(adept, "resist", rolls(14), detail="2")
    assert game[adept].qp_spent == 2


def test_a_power_of_their_own_is_resisted_only_by_foes(game, adept):
    game.set(adept, "power", "Mend 14")
    friend, foe = game.make("Friend"), game.make("Foe", npc=True)
    with pytest.raises(Refusal, match="varies"):
        cast(game, adept, "mend", friend)
    assert "Quintessence" not in cast(game, adept, "mend", friend, rolls(9), amount=3)
    assert "Quintessence" in cast(
        game, adept, "mend", friend, rolls(9, 9), amount=1, modifier="resisted"
    )
    said = cast(game, adept, "mend", foe, rolls(9, 9), amount=1)
    assert "\nQuintessence = **9**\n" in said
    assert "Margin" not in said
    with pytest.raises(Refusal, match="Only a GM"):
        cast(game, adept, "mend", foe, amount=1, modifier="willing")
    assert game[adept].qp_spent == 5
