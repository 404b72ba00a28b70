"""Summaries of stored lines."""

import random

import pytest

from rules.core.events.facts import BEFORE_ARMOUR, WHOLE, Fact
from rules.core.text.marks import marked
from rules.service.journal.lines import Line
from rules.service.journal.summary import summarise

NAMES = {1: "Wren", 2: "Orc 1", 3: "Orc 2"}


def hit(who, whom, force, damage):
    npc = whom != 1
    text = f"**{marked(NAMES[who], who)}** hits **{marked(NAMES[whom], whom)}**"
    facts = [Fact("hit", who, whom, amount=force, unit=BEFORE_ARMOUR * npc)]
    if damage:
        facts.append(Fact("damaged", who, whom, WHOLE * npc, damage, unit="damage"))
    return Line(text, facts=tuple(facts))


def summary(lines, gm=False):
    return summarise(lines, gm=gm, action_word="Action").split("\n")


def test_words_keep_their_place():
    taunt = Line("**Wren**: Is that all?", facts=(Fact("spoke", 1),))
    assert summary([hit(2, 1, 15, 4), hit(3, 1, 20, 9), taunt, hit(1, 2, 22, 12)]) == [
        "💥 **Orc 1** and **2** hit **Wren** twice for 13 damage.",
        "**Wren**: Is that all?",
        "💥 **Wren** hits **Orc 1** for 22 before armour.",
    ]


def test_a_hit_that_armour_stopped_does_no_damage():
    assert summary([hit(2, 1, 5, 0)]) == ["💥 **Orc 1** hits **Wren** for no damage."]


@pytest.mark.parametrize("seed", range(10))
def test_only_a_gm_learns_what_an_npcs_armour_let_through(seed):
    forces = [random.Random(seed + n).randint(11, 40) for n in range(5)]
    light, heavy = ([hit(1, 2, f, max(f - armour, 0)) for f in forces] for armour in (10, 40))
    assert summary(light) == summary(heavy)
    assert f"for {sum(forces)} before armour" in summary(light)[0]
    assert f"for {sum(forces) - 50} damage" in summary(light, gm=True)[0]
