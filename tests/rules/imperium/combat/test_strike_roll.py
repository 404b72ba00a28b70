"""The number that a strike roll needs: the attacker's skill and every modifier."""

import pytest

from rules.errors import Refusal
from tests.rules.imperium.team import MISS, duel


@pytest.mark.parametrize(
    ("modifier", "target"),
    [
        ("half cover, quarter cover, +5", 65),
        ("Blinded, One Eye, blind", 30),
        ("Unfamiliar Gravity, unfamiliar gravity", 70),
        ("burden 75 kg", 65),
        ("Mounted, Brisk", 65),
        ("target prone, braced", 65),
        ("medium range", 65),
    ],
)
def test_named_modifiers(modifier, target):
    game, ann, foe = duel("Pistol, Light")
    assert f"needs {target} " in game.attack(ann, foe, modifier=modifier, dice=[MISS])


@pytest.mark.parametrize("modifier", ["During Combat", "Complex Action", "Cold Water", "head"])
def test_modifiers_that_do_not_fit_a_strike_are_refused(modifier):
    game, ann, foe = duel("Pistol, Light")
    with pytest.raises(Refusal):
        game.attack(ann, foe, modifier=modifier)


@pytest.mark.parametrize(("con", "target"), [(30, 80), (29, 30), (15, 30), (14, 5)])
def test_low_con_tells_on_strikes(con, target):
    game, ann, foe = duel("Mace")
    game.set(ann, "current con", con)
    assert f"needs {target} " in game.attack(ann, foe, dice=[MISS])
