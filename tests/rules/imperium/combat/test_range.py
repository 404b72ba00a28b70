"""Range bands, reach, and moving in the melee phase."""

import pytest

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.imperium.team import HIT, NO_DODGE, duel


@pytest.mark.parametrize(
    ("metres", "target", "damage"),
    [(2, 100, 18), (27, 80, 15), (28, 65, 9), (54, 65, 9), (55, 50, 6), (79, 50, 6), (80, 50, 3)],
)
def test_range_bands_and_drop_off(metres, target, damage):
    game, ann, foe = duel("Pistol, Medium")
    text = game.attack(ann, foe, range=str(metres), dice=[target - 1, NO_DODGE, 4, 5])
    assert f"needs {target} " in text
    assert game.taken(foe) == damage


def test_no_shot_goes_beyond_maximum_range():
    game, ann, foe = duel("Pistol, Medium")
    with pytest.raises(Refusal, match="beyond 80 m"):
        game.attack(ann, foe, range="81")


def test_a_throw_has_thirds_of_its_range_and_a_capped_bonus():
    game, ann, foe = duel("Shuriken", Str=90)
    text = game.attack(ann, foe, range="41", dice=[HIT, NO_DODGE, 6])
    assert "-30 Long Range" in text
    assert game.taken(foe) == 3 + 3
    assert game.up == foe  # There was only the one.
    game.do(r.End())
    assert game.item(ann, "Shuriken").on_ground == 0


def test_an_atlatl_doubles_range_and_dice_but_not_the_bonus():
    game, ann, foe = duel("Javelin")
    game.gear(ann, "add", "Atlatl")
    game.attack(ann, foe, range="120", dice=[HIT, NO_DODGE, 2])
    assert game.taken(foe) == 2 * 5 + 6
