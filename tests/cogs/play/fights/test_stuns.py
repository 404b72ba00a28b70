"""Someone stunned is still in the fight, but loses an Action and any attack that was waiting."""

import re

import pytest

from tests.cogs.games import EVERY_SYSTEM, fight
from tests.cogs.play.on_a_map import refused, set_up
from tests.cogs.play.scenes import GUARD_AND_CLERK

DROPPED = "had begun was waiting for an answer, and is dropped."
ORC_ATTACKS = "as gm\n/attack target:Zed\n"
# The Orc parries by 1. With 5 more it takes 45, which stuns it.
PARRIED = "/init begin\nas ann\ndice 3 10\n/attack target:Orc\n"
PARTY = (
    "as ann\n/character create name:Brand template:Warrior\n"
    "as bob\n/character create name:Zed template:Sorcerer\n/defence standing:ask\n"
    "as gm\n/character set character:Brand field:Luck value:1\n"
    "/init start\n/init join character:party\n/init add template:Orc\n"
)
ORC_NEXT = PARTY + "dice 10 1 7 1\n" + PARRIED
REPLAYS = [
    "as ann\npress Luck\npress Brand: raise",
    "as gm\n/correct modifier:+5 character:Brand",
]
# Its Initiative is 9, for three Actions, or 12, for four.
ZED_BETWEEN = PARTY + "dice 10 10 4 1\n" + PARRIED + "as bob\npress Pass\n"
# Nobody is asked for a defence in the Imperium.
GAMES = {
    "paraspace": ("Warrior", "5", "/damage target:Thug amount:60 type:blow"),
    "gurps": ("Guard", "3 3 3", "/effect target:Thug name:Stunned"),
}
STUN = "/effect target:{} name:Stunned duration:3 rounds"


async def waiting_attack(table, system, template, dice, mode=""):
    out = await table.play(
        f"/setup system:{system}\nas ann\n/character create name:Raz template:{template}\n"
        f"/defence ask\nas gm\n/init start\n/init add template:{template} name:Thug\n"
        "/init join character:party\n/init begin\n/init set name:Thug initiative:90\n"
        f"dice {dice}\n/attack target:Raz character:Thug{mode}\n/init show"
    )
    assert "Waiting for an answer from Raz" in out


@pytest.mark.parametrize("replay", REPLAYS)
@pytest.mark.parametrize("attack", [ORC_ATTACKS, ""])
@pytest.mark.parametrize(
    ("start", "up", "left"), [(ZED_BETWEEN, "Brand", "••"), (ORC_NEXT, "Zed", "•••")]
)
async def test_a_replay_that_stuns_whoever_is_up_costs_them_that_action(
    table, start, up, left, attack, replay
):
    await table.play(start + attack)
    out = await table.play(replay)
    assert out.public.count("**Orc** is stunned, and loses an Action") == 1
    assert (DROPPED in out) == bool(attack)
    board = await table.play("as gm\n/init show")
    assert f"Waiting for {up}." in board and "stunned" not in board
    assert f"**Orc** {left} " in board


async def test_undoing_the_replay_brings_the_waiting_attack_back(table):
    await table.play(ZED_BETWEEN + ORC_ATTACKS + REPLAYS[1])
    assert "Choose a defence" in await table.play("/undo\n/init show")
    out = await table.play("as bob\ndice 10 1 1 1\npress Dodge")
    assert "**Orc** hits **Zed**" in out


async def test_a_replay_that_does_not_stun_leaves_the_attack_waiting(table):
    await table.play(ZED_BETWEEN + ORC_ATTACKS)
    assert DROPPED not in await table.play("/correct modifier:-1 character:Brand")
    assert "**Orc** hits **Zed**" in await table.play("as bob\ndice 10 1 1 1\npress Dodge")


async def test_a_replay_that_fells_the_attacker_drops_the_attack(table):
    await table.play(ZED_BETWEEN + ORC_ATTACKS)
    assert DROPPED in await table.play("/correct modifier:+30 character:Brand")
    assert "Waiting for Brand." in await table.play("/init show")


async def test_a_blow_from_the_gm_stuns_the_attacker_out_of_that_action_alone(table):
    await table.play(ZED_BETWEEN + ORC_ATTACKS)
    assert DROPPED in await table.play("/damage target:Orc amount:45 type:blow")
    board = await table.play("/init show")
    assert "Waiting for Brand." in board and "**Orc** •• " in board and "stunned" not in board


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize(
    "change", ["", "/damage target:Thug amount:900", "/init remove name:Thug"], ids=str
)
async def test_a_gm_who_stops_the_attacker_stops_the_attack(table, system, change):
    template, dice, stun = GAMES[system]
    await waiting_attack(table, system, template, dice)
    assert DROPPED in await table.play(change or stun)
    assert "Waiting for an answer" not in await table.play("/init show")
    assert "Waiting for an answer from Raz" in await table.play("/undo\n/init show")


async def test_a_stun_between_two_blows_ends_the_second(table):
    await waiting_attack(table, "gurps", "Brute", "3 3 3", " mode:All-Out Double")
    assert "How does **Raz** defend?" in await table.play("as ann\ndice 1 1 2 3 3 3\npress Dodge")
    assert DROPPED in await table.play("as gm\n/effect target:Thug name:Stunned")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_orders_attack_a_stunned_foe(table, system):
    await set_up(table, STUN.format("Goblin"), system=system, goblin="B1")
    shown = await table.play("/init show")
    assert "Attack" in shown.buttons
    assert "one side" not in shown and "~~" not in shown
    out = await table.play("/orders target:Goblin")
    assert "already down" not in out and "paused" not in out and "**Goblin**" in out.public


async def test_npcs_go_on_attacking_a_stunned_party(table):
    await table.play(f"{GUARD_AND_CLERK}\n/init remove name:Guard\n{STUN.format('Fang')}")
    begun = await table.play("/init begin")
    assert "Attack" in begun.buttons and "one side" not in begun
    assert re.search(r"Clerk\*\* [a-z ]+ \*\*Fang", (await table.play("/orders")).public)


async def test_standing_orders_wait_for_a_stunned_npc(table):
    await table.play(f"{GUARD_AND_CLERK}\n{STUN.format('Guard')}\n/init begin")
    assert "**Guard**" in await table.play("/orders repeat:True actions:pass")
    assert sum(bool(c.orders) for c in (await fight(table)).combatants.values()) == 2
    assert "may miss that Round" in await table.play("/orders character:Guard")


async def test_the_stunned_are_neither_looted_nor_counted_as_beaten(table):
    await table.play(f"{GUARD_AND_CLERK}\n{STUN.format('Guard, Clerk')}\n/init begin\nas ann")
    assert "still standing" in await refused(table, "/gear loot target:Clerk")
    assert "No foe is standing" not in await table.play("as gm\n/forecast")
    out = await table.play("/init end")
    assert "0 of 2 down" in out and "Pistol" not in out


async def test_a_stun_is_no_fall_but_a_later_knockout_is(table):
    await table.play(f"{GUARD_AND_CLERK}\n/init begin\n{STUN.format('Fang')}")
    assert "is down" not in await table.play("as ann\n/status")
    await table.play("as gm\n/effect target:Fang name:Knocked out")
    assert "is down" in await table.play("as ann\n/status")
