"""Someone who cannot act for a while is still in the fight, and a declared target is kept."""

import re

import pytest

from tests.cogs.games import EVERY_SYSTEM, fight
from tests.cogs.play.on_a_map import refused, set_up

READY = """
    /setup system:imperium
    as ann
    /character create name:Fang template:Wolf Scout
    as gm
    /init start
    /init join character:Fang
    /init add name:Guard figures:con 40, speed 1
    /init add name:Clerk figures:con 40, speed 1, weapon Pistol, Medium
"""
STAB = "/init begin\nas ann\n/attack target:Guard weapon:knife\nas gm"
STUN = "/effect target:{} name:Stunned duration:3 rounds"


async def test_a_declared_attack_whose_target_drops_is_chosen_again(table):
    await table.play(f"{READY}\n{STAB}")
    fell = await table.play("/damage target:Guard amount:500")
    out = await table.play("press Pass")
    assert "Guard** is down" in fell.public
    assert "**Fang** is up" in out.public and "Knife" not in out.public
    out = await table.play("as ann\ndice 10 100 3\n/attack target:Clerk weapon:knife")
    assert "**Fang** hits **Clerk**" in out.public


@pytest.mark.parametrize("state", ["Stunned", "Knocked out"])
async def test_a_declared_attack_on_someone_helpless_is_made_on_them(table, state):
    await table.play(f"{READY}\n/effect target:Guard name:{state}\n{STAB}")
    out = await table.play("press Pass")
    assert "**Guard**" in out.public.partition("with Knife")[0] and "hits **Clerk**" not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_orders_attack_a_stunned_foe(table, system):
    await set_up(table, STUN.format("Goblin"), system=system, goblin="B1")
    shown = await table.play("/init show")
    assert "Attack" in shown.buttons
    assert "one side" not in shown and "~~" not in shown
    out = await table.play("/orders target:Goblin")
    assert "already down" not in out and "paused" not in out and "**Goblin**" in out.public


async def test_npcs_go_on_attacking_a_stunned_party(table):
    await table.play(f"{READY}\n/init remove name:Guard\n{STUN.format('Fang')}")
    begun = await table.play("/init begin")
    assert "Attack" in begun.buttons and "one side" not in begun
    assert re.search(r"Clerk\*\* [a-z ]+ \*\*Fang", (await table.play("/orders")).public)


async def test_standing_orders_wait_for_a_stunned_npc(table):
    await table.play(f"{READY}\n{STUN.format('Guard')}\n/init begin")
    assert "**Guard**" in await table.play("/orders repeat:True actions:pass")
    assert sum(bool(c.orders) for c in (await fight(table)).combatants.values()) == 2
    assert "may miss that Round" in await table.play("/orders character:Guard")


async def test_the_stunned_are_neither_looted_nor_counted_as_beaten(table):
    await table.play(f"{READY}\n{STUN.format('Guard, Clerk')}\n/init begin\nas ann")
    assert "still standing" in await refused(table, "/gear loot target:Clerk")
    assert "No foe is standing" not in await table.play("as gm\n/forecast")
    out = await table.play("/init end")
    assert "0 of 2 down" in out and "Pistol" not in out


async def test_a_stun_is_no_fall_but_a_later_knockout_is(table):
    await table.play(f"{READY}\n/init begin\n{STUN.format('Fang')}")
    assert "is down" not in await table.play("as ann\n/status")
    await table.play("as gm\n/effect target:Fang name:Knocked out")
    assert "is down" in await table.play("as ann\n/status")


async def test_a_trance_is_lost_in_the_round_that_the_esper_falls(table):
    await table.play(f"""
        {READY}
        /init remove name:Clerk
        /character set character:Fang field:talents value:Psyche Healing
        /damage target:Fang amount:12
        /init begin
        as ann
    """)
    assert "entranced" in await table.play("/cast power:Psyche Healing amount:2\npress Go ahead")
    await table.play("as gm\n/effect target:Fang name:Knocked out")
    assert "trance comes to nothing" in (await table.play("/init next")).public


async def test_a_range_typed_for_a_square_is_shown_beside_the_maps(table):
    await set_up(table, "/gear add item:Fragmentation Grenade character:Barry", system="imperium")
    out = await table.play("/attack target:I1 weapon:frag range:short")
    assert "Range short range, as typed. The map has 16 m." in out.public
