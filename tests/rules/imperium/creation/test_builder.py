"""The guided builder: species, then attributes and career, then skills, then points."""

import random

import msgspec
import pytest

from rules.core.text.pages import Pick, Press
from rules.imperium.creation.builder import Draft
from rules.imperium.system import SYSTEM
from tests.rules.imperium.team import Team, assert_legal, page_text


@pytest.mark.parametrize("seed", range(15))
def test_the_builder_has_no_dead_end(seed):
    game, chance, builder = Team(seed), random.Random(seed), SYSTEM.builder
    scene = game.scene()
    state = builder.start(scene)
    for _ in range(400):
        state = msgspec.json.decode(msgspec.json.encode(state), type=Draft)
        step = builder.step(scene, state)
        assert page_text(step.page)
        if step.ready and chance.random() < 0.3:
            assert_legal(game.book, builder.finish(scene, state))
            return
        usable = [
            c for c in step.controls if isinstance(c, Pick) or (isinstance(c, Press) and c.enabled)
        ]
        control = chance.choice(usable)
        keys = [choice.key for choice in control.choices] if isinstance(control, Pick) else []
        values = chance.sample(keys, 2 if control.key == "trade" else min(len(keys), 1))
        state = builder.change(scene, state, control.key, values)
    pytest.fail("The builder never finished.")


def test_the_builder_offers_a_reroll_only_when_no_career_fits():
    scene = Team().scene()

    def keys(rolls, species):
        state = Draft(rolls, tuple(range(7)), species=species)
        return {control.key for control in SYSTEM.builder.step(scene, state).controls}

    assert "reroll" not in keys((5,) * 7, "Wolf")
    assert "reroll" in keys((5,) * 7, "Goblin")
