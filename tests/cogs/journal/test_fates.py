"""What summaries, /status and the story say of falls, returns and things that did not happen."""

import pytest

from rules.core.events.facts import Fact
from rules.core.text.marks import marked
from rules.service.journal.lines import Line
from rules.service.journal.revisions import differences
from rules.service.journal.summaries.summary import summarise
from tests.cogs.games import FIRST_AID, line_up
from tests.cogs.play.reading import story
from tests.cogs.play.scenes import FANG, SET_FANGS

KEST_DIES = """
    as ann
    /character create name:Kest template:Scout
    as bob
    /character create name:Brand template:Warrior
    as gm
    /damage target:Kest amount:109
"""
ASH, THUG, BRUTE = (f"**{marked(n, who)}**" for who, n in enumerate(["Ash", "Thug", "Brute"], 1))


def line(text, *facts):
    return Line(text, facts=facts)


def summary(*lines):
    return summarise(lines, gm=False, action_word="Action", health=False).split("\n")


async def test_status_tells_everyone_of_a_resuscitation(table):
    await table.play(f"{KEST_DIES}\nas bob\ndice 10\n/action name:resuscitate target:Kest")
    own = await table.play("as ann\n/status")
    assert "**Kest** died, but is alive again, though still down." in own and "is dead" not in own
    assert "**Kest** is alive again, though still down." in await table.play("as bob\n/status")


async def test_status_tells_of_a_death_that_has_been_healed(table):
    await table.play(f"{KEST_DIES}\n/heal Kest")
    assert "**Kest** died, but is alive again, and can act." in await table.play("as ann\n/status")


async def test_status_leaves_out_damage_to_the_dead(table):
    await line_up(table, "Thug", "Ash")
    await table.play("dice 6 6 6\n/damage target:Ash amount:900")
    assert "already dead" in await table.play("/damage target:Ash amount:3")
    assert "already dead" not in await table.play("as ann\n/status")


def test_a_move_towards_someone_comes_after_their_appearance():
    assert summary(
        line(f"{ASH} moves.", Fact("moved", 1)),
        line(f"{THUG} appears.", Fact("announced")),
        line(f"{ASH} closes with {THUG}.", Fact("moved", 1, 2)),
    ) == ["**Ash** moves.", "**Thug** appears.", "**Ash** closes with **Thug**."]


def test_a_fumbled_defence_stays_under_the_attack_that_it_answered():
    told = summary(
        line(f"{THUG} hits {ASH}", Fact("hit", 2, 1)),
        line(f"{ASH} fails the Parry critically."),
        line(f"{BRUTE} closes.", Fact("moved", 3)),
        line(f"{BRUTE} misses {ASH}", Fact("missed", 3, 1)),
    )
    assert told[:2] == ["💥 **Thug** hits **Ash**.", "**Ash** fails the Parry critically."]


def test_failed_attacks_are_counted_beside_a_hit():
    miss = line(f"{BRUTE} misses {ASH}", Fact("missed", 3, 1))
    parry = line(f"{ASH} parries {BRUTE}", Fact("defended", 3, 1))
    assert summary(line(f"{THUG} hits {ASH}", Fact("hit", 2, 1)), miss, miss, *[parry] * 3) == [
        "💥 **Thug** hits **Ash**; **Brute** misses twice; "
        "**Ash** defends against 3 more attacks by **Brute**."
    ]


def test_a_move_is_no_different_for_someone_elses_stun_ending_after_it():
    moves = f"{ASH} moves.", Fact("moved", 1)
    recovers = Fact("condition lost", 0, 2, what="stunned")
    assert differences([line(*moves)], [line(*moves, recovers)], gm=False) == ([], [])


async def test_a_cancelled_question_is_no_news(table):
    out = await table.play(f"{FIRST_AID}press Cancel")
    assert "does not go through with it" in out
    status = await table.play("as gm\n/status")
    assert "does not go through with it" not in status


@pytest.mark.parametrize(
    "cause",
    [
        "as ann\n/cast power:Body Control (Str) amount:1",
        "/effect target:Fang name:Body Control remove:True",
        f"{SET_FANGS}Con value:20",
        "/init start\n/init join character:Fang\n/init set name:Fang figures:con 20",
    ],
)
async def test_a_death_without_damage_is_told_everywhere(table, cause):
    # This leaves Con 10 of 90. Without 30 of that, it is past the fatal -6.
    await table.play(f"""
        {FANG}
        {SET_FANGS}talents value:Body Control
        {SET_FANGS}Con value:60
        {SET_FANGS}Body value:10
        {SET_FANGS}MS value:100
        as ann
        /cast power:Body Control (Con) amount:30
        as gm
        /damage target:Fang amount:90
    """)
    assert (await table.play(cause)).public.count("**Fang** ▱▱▱▱▱▱ Dead") == 1
    assert "**Fang** is dead." in await table.play("as ann\n/status")
    assert "**Fang** is dead." in await story(table)


async def test_waking_at_the_end_of_a_round_is_shown_unless_they_are_hidden(table):
    await table.play(f"""
        {FANG}
        /init start
        /init join character:Fang
        /init add name:Ox
        /init add name:Lurk hidden:True
        /init begin
        /effect target:Ox name:Knocked out duration:1
        /effect target:Lurk name:Knocked out duration:1
    """)
    out = await table.play("/init next all:True")
    assert "ends for **Ox**.\n**Ox** ▰▰▰▰▰▰ Unhurt" in out.public and "Lurk" not in out.public
