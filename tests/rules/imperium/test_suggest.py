"""Autocomplete: only what this character could use."""

from typing import get_args

import pytest

from rules.core.game import Topic
from rules.imperium.system import SYSTEM
from tests.rules.imperium.team import Team


@pytest.mark.parametrize("topic", get_args(Topic))
def test_suggestions_fit_discord(topic):
    game = Team()
    character = game[game.add("Tiger Security", talents=("Body Control",), skill_points=1)]
    given = {
        "skill": "Surveillance",
        "verb": "buy",
        "item": "Knife",
        "name": "Take Cover",
        "field": "rank",
    }
    found = list(SYSTEM.suggest(game.scene(), topic, character, "", given))
    assert bool(found) != (topic == "target")
    assert all(len(text) <= 100 for s in found for text in ([s] if isinstance(s, str) else s))
    assert len(list(SYSTEM.suggest(game.scene(), topic, None, "zz(", {}))) == 0
