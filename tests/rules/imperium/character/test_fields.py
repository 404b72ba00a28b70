"""`/character set`, and the figures of an improvised NPC."""

import pytest

from rules.core import requests as r
from rules.errors import Refusal
from rules.imperium.system import SYSTEM
from tests.rules.imperium.team import Team


def test_an_improvised_npc():
    game = Team()
    game.start(game.make())
    game.do(
        r.AddNpcs(
            name="Thug", figures=SYSTEM.example_figures + ", weapon Spear, armour Metal Chain"
        )
    )
    thug = game[max(game.characters)]
    assert (thug.attributes["Agl"], thug.speed, thug.av, thug.strike, thug.damage) == (
        40,
        30,
        4,
        45,
        "2D6",
    )
    assert [item.name for item in thug.items] == ["Spear (Melee)", "Metal Chain (Suit)"]
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(r.SetField(who=1, field="str", value="99"))
