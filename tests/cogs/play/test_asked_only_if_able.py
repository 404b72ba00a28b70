"""Nobody who is dead, unconscious or gone is asked for something that would be refused."""

import pytest

from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM, line_up, make_party, set_option

TWO = {"ann": "Ash", "bob": "Bram"}
KILL = "as gm\n/damage target:Ash amount:900"


async def call_then_kill(table, system):
    await make_party(table, system, TWO)
    await set_option(table, "nudge", "12 hours")
    await set_option(table, "deadline", "24 hours")
    await table.play(f"as gm\n/call skill:{SYSTEMS[system].example_skill}")
    assert "Dead" in await table.play(KILL)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_call_stops_waiting_for_the_dead(table, system):
    await call_then_kill(table, system)
    assert "waiting for" not in await table.play("as ann\n/status")
    assert "waiting for **Bram** to roll" in await table.play("as gm\n/status")
    out = await table.play("as bob\npress Roll")
    assert "**1 of 2** rolled" in out and "Waiting for" not in out
    assert "waiting for" not in await table.play("as gm\n/status")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_calls_timers_pass_over_the_dead(table, system):
    await call_then_kill(table, system)
    assert (await table.play("wait 13h")).pinged == ["bob"]
    out = await table.play("wait 12h")
    assert "**1 of 2** rolled" in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_dead_are_not_called_on(table, system):
    await make_party(table, system, TWO)
    out = await table.play(f"{KILL}\n/call skill:{SYSTEMS[system].example_skill}")
    assert out.pinged == ["bob"]


@pytest.mark.parametrize(("skill", "asked"), [("Per", False), ("HT", True)])
async def test_the_unconscious_are_asked_only_for_what_they_can_roll(table, skill, asked):
    await make_party(table, "gurps", TWO)
    await table.play(
        f"/call skill:{skill}\n/character set character:Ash field:unconscious value:yes"
    )
    assert ("waiting for **Ash**" in await table.play("as ann\n/status")) == asked
    assert "waiting for **Ash**" in await table.play("as gm\n/heal target:Ash\nas ann\n/status")


@pytest.mark.parametrize(
    "fate",
    ["/damage target:Ash amount:900", "/character set character:Ash field:unconscious value:yes"],
)
async def test_the_fallen_are_not_told_to_claim_spoils(table, fate):
    await line_up(table, "Ash", "Bram", "Thug")
    await table.play("/gear add item:$20 character:spoils\n/damage target:Thug amount:900")
    await table.play(f"{fate}\n/init end")
    assert "spoils still to claim" in await table.play("as bob\n/status")
    assert "spoils still to claim" not in await table.play("as ann\n/status")


async def test_nobody_is_asked_to_defend_against_someone_who_has_since_died(table):
    await make_party(table, "gurps", TWO)
    await table.play("as bob\n/defence ask\nas ann\ndice 3 3 2\n/attack target:Bram")
    assert "waiting for your answer" in await table.play("as bob\n/status")
    await table.play(KILL)
    assert "waiting for your answer" not in await table.play("as bob\n/status")
