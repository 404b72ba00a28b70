"""Orders that never stall a Round: targets, conditions, Same again and going ahead."""

import random

import pytest

from rules.core.combat.turns import can_act
from tests.bench import orders as bench
from tests.cogs.games import (
    EVERY_SYSTEM,
    PARTY,
    character,
    fight,
    line_up,
    muster,
    order_of_play,
    set_option,
    stored,
)
from tests.cogs.play.test_distances import face_off


async def last_target(table, name):
    seen = await stored(table)
    attack = seen.fight.combatants[(await character(table, name)).id].last_attack
    return attack and seen.characters[attack.targets[0]].name


async def standing(table, *, npc):
    scene = (await stored(table)).scene()
    return [c.name for c in scene.fighters() if c.npc == npc and can_act(scene, c)]


async def drop(table, name):
    return await table.play(f"as gm\n/damage target:{name} amount:500")


@pytest.mark.parametrize("ahead", [False, True])
@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_no_round_of_a_seeded_fight_needs_a_further_message(system, on_map, ahead):
    messages, why = bench.play(system, 9, on_map=on_map, ahead=ahead)
    assert not why and 0 < max(messages) <= (4 if ahead else 5)


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_round_takes_five_commands_and_then_four_presses(table, system, on_map):
    await muster(table, system, goblins=6)
    await table.play("/map new size:8x6\n/init begin" if on_map else "/init begin")
    await set_option(table, "ahead", "on")
    chance = random.Random(0)
    for number in range(1, 4):
        for person in (*PARTY, "gm")[: 5 if number == 1 else 4]:
            party, foes = await standing(table, npc=False), await standing(table, npc=True)
            if not (party and foes):
                return
            if (await fight(table)).round > number or PARTY.get(person, party[0]) not in party:
                continue
            target = chance.choice(party if person == "gm" else foes)
            order = f"/orders target:{target} repeat:{person == 'gm'}"
            await table.play(f"as {person}\n{order if number == 1 else 'press Same again'}")
        over = not (await standing(table, npc=False) and await standing(table, npc=True))
        assert over or (await fight(table)).round == number + 1


@pytest.mark.parametrize(
    ("target", "hit"),
    [
        ("Goblin", "Orc"),
        ("Goblin, Troll, Orc", "Troll"),
        ("only Goblin, Troll", "Troll"),
        ("Goblin, weakest", "Wolf"),
        ("weakest", "Wolf"),
        ("nearest", "Orc"),
    ],
)
async def test_the_next_foe(table, target, hit):
    await line_up(table, "Bram", "Ash", "Goblin", "Orc", "Troll", "Wolf")
    await table.play(f"as ann\n/orders target:{target}\nas gm\n/damage target:Wolf amount:5")
    await table.play("/init add name:Lurker hidden:true\n/damage target:Lurker amount:9")
    await table.play("/init set name:Lurker initiative:0")
    await drop(table, "Goblin")
    out = await table.play("as bob\n/init next")
    assert await last_target(table, "Ash") == hit and "paused" not in out and "Lurker" not in out


async def test_random_is_rolled_among_those_in_sight_and_a_correction_keeps_it(table):
    await line_up(table, "Ash", "Goblin", "Orc", "Troll")
    await table.play("/init add name:Lurker hidden:true\n/init set name:Lurker initiative:0")
    await table.play("as ann\ndice 6\n/orders target:random")
    assert await last_target(table, "Ash") == "Troll"
    await table.play("as gm\ndice 1\n/correct modifier:-1 character:Ash")
    assert await last_target(table, "Ash") == "Troll"


async def test_npcs_spread_out_and_each_keeps_to_its_foe(table):
    await line_up(table, "Goblin", "Orc", "Ash", "Bram")
    for name, face in (("Goblin", 2), ("Orc", 1)):
        await table.play(f"dice {face} 6 6 4\n/orders character:{name}")
    for _ in range(2):
        assert [await last_target(table, npc) for npc in ("Goblin", "Orc")] == ["Bram", "Ash"]
        await table.play("/init next\n/init next\ndice 6 6 4 6 6 4\n/orders")


async def test_everyone_is_told_at_once_and_one_deadline_ends_the_round(table):
    await line_up(table, "Ash", "Bram", "Cole", "Dara", "Goblin", "Orc")
    await set_option(table, "deadline", "24 hours")
    await set_option(table, "nudge", "12 hours")
    for person in ("bob", "cat", "dan"):
        await table.play(f"as {person}\n/orders target:only Goblin")
    await table.play("as gm\n/orders actions:pass")
    assert sorted((await drop(table, "Goblin")).pinged) == ["bob", "cat", "dan"]
    assert "is down or gone" in await table.play("as bob\npress Same again")
    nudge = await table.play("wait 13h")
    assert sorted(nudge.pinged) == list(PARTY) and {"Orders", "Same again"} <= set(nudge.buttons)
    await table.play("as gm\n/effect target:Orc name:Hex\ndice" + " 6 6 4" * 3 + "\nwait 12h")
    assert (await fight(table)).round == 2
    assert [await last_target(table, name) for name in PARTY.values()] == [None, *["Orc"] * 3]


async def test_a_deadline_skips_a_step_that_cannot_be_taken(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=1)
    await set_option(table, "deadline", "1 hour")
    await table.play("/init begin\n/orders actions:pass")
    out = await table.play("as ann\n/orders actions:resuscitate on Goblin")
    assert "**Ash**'s orders have paused" in out
    assert "makes the best of" in await table.play("wait 2h")
    assert await last_target(table, "Ash") == "Goblin"


async def test_a_condition_pauses_once(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("as ann\n/orders condition:pause if hurt")
    out = await table.play("as gm\n/damage target:Ash amount:6")
    assert "paused. **Ash** is hurt" in out and out.pinged == ["ann"]
    await table.play("as ann\npress Same again\nas gm\n/init next")
    assert (await fight(table)).round == 2


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_fleeing_when_an_ally_is_down(table, system, on_map):
    await muster(table, system, {"ann": "Ash", "bob": "Bram"})
    if on_map:
        await table.play("/map new size:26x8\n/map place who:Ash at:X4")
    await table.play("/init begin")
    await drop(table, "Bram")
    await table.play("/orders actions:pass")
    out = await table.play("as ann\n/orders actions:flee if an ally is down")
    assert ("withdraws" if on_map else "away from") in out.public
    assert (await fight(table)).round == 2 and not await last_target(table, "Ash")


async def test_first_aid_closes_with_the_patient_first(table):
    await muster(table, "paraspace", {"ann": "Ash", "bob": "Bram"}, goblins=1)
    await table.play("/map new size:12x4\n/map place who:Ash at:A1\n/map place who:Bram at:F1")
    await table.play("/damage target:Bram amount:5\n/init begin")
    await table.play("/orders character:Bram, Goblin actions:pass")
    out = await table.play("as ann\n/orders actions:bandage on Bram")
    assert "moves to D1" in out
    assert "starts first aid on **Bram**" in await table.play("press Try anyway")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_what_can_never_work_is_refused(table, system):
    await muster(table, system, {"ann": "Ash"})
    await table.play("/init add name:Lurker hidden:true\n/init begin\nas ann")
    for slip in (
        "actions:reload banana",
        "actions:use banana",
        "actions:use",
        "actions:move to Ash",
        "actions:move to Lurker",
        "actions:flee, attack weapon:banana",
        "actions:if wounded, flee",
        "actions:flee if wounded condition:pause if hurt",
        "condition:pause if bored",
        "condition:dance if wounded",
        "condition:pause if down",
        "modifier:banana",
        "mode:banana",
        "range:banana",
        "target:only",
        "target:only weakest",
        "target:random, Goblin 1",
        "target:Goblin 1, Lurker",
    ):
        out = await table.play(f"/orders {slip}")
        assert not out.public and "Orders for" not in out, slip
        assert not any(c.orders for c in (await fight(table)).combatants.values()), slip


async def test_same_again_repeats_orders_that_ran_out_and_survives_an_undo(table):
    await line_up(table, "Goblin", "Ash", "Orc")
    await table.play("as ann\n/orders target:Orc weapon:Punch modifier:+2")
    await table.play("as gm\ndice 6 6 4\n/orders actions:pass\n/effect target:Orc name:Hex")
    out = await table.play("as ann\npress Same again")
    assert "Round 2: attack **Orc** (Punch)" in out and not out.public
    assert "Undone" in await table.play("as gm\n/undo")
    orders = (await fight(table)).combatants[(await character(table, "Ash")).id].orders
    assert orders.round == 2 and not orders.then.modifier


async def test_going_ahead_never_plays_a_round_that_nobody_asked_for(table):
    await line_up(table, "Goblin", "Ash")
    await set_option(table, "ahead", "on")
    await table.play("/orders actions:pass repeat:true\nas ann\n/init next")
    assert (await fight(table)).round == 2 and await order_of_play(table) == ["Ash"]
    out = await table.play("/orders actions:pass repeat:true")
    assert (await fight(table)).round == 3 and await order_of_play(table) == ["Goblin", "Ash"]
    assert out.pinged == ["ann"]
    await table.play("press Same again")
    assert (await fight(table)).round == 4


async def test_orders_by_dm(table):
    assert "no fight" in await table.play("as ann\nin dm\n/orders")
    await table.play("as gm\nin table")
    await line_up(table, "Ash", "Goblin")
    out = await table.play("as ann\nin dm\n/orders target:Goblin actions:pass")
    assert "**Ash** passes" in out.seen_by("bob") and "Orders for" not in out.seen_by("bob")
    assert "Round 2: pass" in await table.play("/status\npress Same again")
    await table.play("as gm\nin other\n/init start")
    await table.play("as ann\n/character create name:Vole template:Scout\n/init join\nin dm")
    assert "several fights" in await table.play("/orders")
    assert "Orders for **Vole**" in await table.play("/orders character:Vole")
    await table.play("in table\ndeny ann\nin dm")
    assert "none of your fights" in await table.play("/orders character:Ash")


async def test_the_first_releases_panel_still_gives_orders(table):
    await line_up(table, "Goblin", "Orc", "Ash")
    number = (await fight(table)).id
    out = await table.press_id(f"rk:order:{number}:1:one", values=["Orc"], who="ann")
    assert "every Round: attack **Orc**" in out
    assert "cancelled" in await table.press_id(f"rk:order:{number}:0:cancel", who="ann")
    await table.press_id(f"rk:orderform:{number}:1", who="ann")
    assert "every Round: pass" in await table.play("as ann\nfill actions:pass")


async def test_a_spent_gun_gives_way_to_a_blade_that_must_first_close(table):
    await face_off(table, "imperium")
    await table.play("as gm\n/gear drop character:Barry item:ammunition")
    await table.play("/orders actions:pass repeat:True")
    await table.play("dice 95\n/attack character:Barry target:Orc range:70 m")
    await table.play("as ann\n/orders target:Orc modifier:-200 repeat:True\nas gm")
    for _ in range(120):
        if "out of ammunition" in (out := await table.play("press Same again")):
            break
    assert "out of ammunition, and fights on" in out and "moves towards **Orc**" in out


async def test_orders_use_an_item_once_a_condition_is_met(table):
    potion = "Potion of Heal Light Wound"
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=1)
    await table.play(f"/gear add character:Ash item:{potion} quantity:2\n/init begin")
    await table.play("/damage target:Ash amount:20\n/orders actions:pass\nas ann")
    assert f"use {potion}" in (await table.play("suggest /orders actions:use")).values
    await table.play(f"/orders actions:pass repeat:true condition:use {potion} if hurt")
    await table.play("as gm" + "\n/orders actions:pass" * 2)
    assert (await character(table, "Ash")).belongings.items[potion] == 1
    assert (await fight(table)).round == 4
