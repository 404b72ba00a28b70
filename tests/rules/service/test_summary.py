"""Summaries of stored lines."""

import random

import pytest

from rules.core.events.facts import BEFORE_ARMOUR, WHOLE, Fact
from rules.core.text.marks import marked
from rules.service.journal.lines import Line
from rules.service.journal.summaries.summary import summarise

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


def test_a_kill_comes_after_the_killers_move_and_the_victims_last_blow():
    closes = Line(f"**{marked('Orc 2', 3)}** closes.", facts=(Fact("moved", 3),))
    blow = hit(3, 1, 20, 9)
    kill = Line(blow.text, facts=(*blow.facts, Fact("fell", 3, 1), Fact("died", 3, 1)))
    assert summary([hit(2, 1, 15, 4), hit(1, 2, 22, 12), closes, kill]) == [
        "💥 **Wren** hits **Orc 1** for 22 before armour.",
        "**Orc 2** closes.",
        "💀 **Orc 1** and **2** kill **Wren** with 2 hits for 13 damage.",
    ]


def test_a_death_that_an_older_entry_put_on_a_pass_is_still_told():
    passes = Line(
        f"**{marked('Orc 1', 2)}** passes.", facts=(Fact("passed", 2), Fact("died", 0, 1))
    )
    assert summary([hit(2, 1, 5, 0), passes])[-1] == "💀 **Wren** is dead."


def test_a_hit_that_armour_stopped_does_no_damage():
    assert summary([hit(2, 1, 5, 0)]) == ["💥 **Orc 1** hits **Wren** for no damage."]


@pytest.mark.parametrize("seed", range(10))
def test_only_a_gm_learns_what_an_npcs_armour_let_through(seed):
    forces = [random.Random(seed + n).randint(11, 40) for n in range(5)]
    light, heavy = ([hit(1, 2, f, max(f - armour, 0)) for f in forces] for armour in (10, 40))
    assert summary(light) == summary(heavy)
    assert f"for {sum(forces)} before armour" in summary(light)[0]
    assert f"for {sum(forces) - 50} damage" in summary(light, gm=True)[0]
