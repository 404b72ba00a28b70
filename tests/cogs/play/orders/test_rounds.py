"""Which Round orders are for, and when a Round goes ahead or waits for the GM."""

import random

import pytest

from rules.core import running_orders
from rules.core.combat.turns import can_act
from tests.bench import orders as bench
from tests.cogs.games import (
    EVERY_SYSTEM,
    PARTY,
    fight,
    line_up,
    muster,
    order_of_play,
    set_option,
    stored,
)
from tests.cogs.play.scenes import BARRY_JOINS, PAIR, every_system

WAITING, NOTHING = "The fight is waiting for you", "Nothing is wanted of you"


async def standing(table, *, npc):
    scene = (await stored(table)).scene()
    return [c.name for c in scene.fighters() if c.npc == npc and can_act(scene, c)]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_four_against_six_takes_five_messages_a_round(table, system):
    await muster(table, system, goblins=6)
    await table.play("/init begin")
    for number in range(1, 80):
        for person in (*PARTY, "gm"):
            if (await fight(table)).round == number:
                out = await table.play(f"as {person}\n/orders")
            if "End fight" in out.buttons:
                out = await table.play("as gm\npress End fight")
                assert "The fight is over" in out and "Award XP" in out.buttons
                return
        assert (await fight(table)).round > number
    pytest.fail("The fight never ended.")


async def test_repeating_orders_wait_for_the_gm_each_round(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as ann\n/orders actions:pass repeat:true")
    out = await table.play("as gm\n/orders actions:pass repeat:true")
    assert out.pinged == ["gm"] and await order_of_play(table) == ["Ash", "Goblin"]
    for number, line in ((3, "press Next: run orders"), (4, "/orders actions:pass")):
        await table.play(line)
        assert (await fight(table)).round == number
        assert await order_of_play(table) == ["Ash", "Goblin"]


async def test_a_list_goes_on_into_the_next_round(table):
    await line_up(table, "Ash", "Goblin")
    out = await table.play("as ann\n/orders actions:evaluate, attack")
    assert "goes on in the next" in out
    await table.play("as gm\ndice 6 6 3\n/orders actions:pass\n/orders actions:pass")
    now = await fight(table)
    ash = now.combatants[now.slots[0].who]
    assert now.round == 3 and ash.last_attack and ash.orders is None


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


@every_system
async def test_standing_orders_wait_for_the_gm_even_while_an_ally_is_up(table, system):
    await muster(table, system, PAIR, goblins=0)
    await set_option(table, "sides", "on")
    await set_option(table, "nudge", "4 hours")
    await table.play("/init begin\nas ann\n/orders actions:pass repeat:True")
    out = await table.play("as bob\n/orders actions:pass")
    assert out.pinged == ["bob", "gm"]
    assert "Waiting for Bram, and for the GM to run standing orders" in out
    assert (await table.play("wait 5h")).pinged == ["bob", "gm"]
    assert NOTHING in await table.play("as ann\n/status")
    assert WAITING in await table.play("as gm\n/status")
    assert (await table.play("as bob\n/init next all:True")).pinged == ["gm"]


@every_system
async def test_next_with_all_passes_though_standing_orders_wait(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play("/init begin\n/orders repeat:True\nas ann\n/orders actions:pass")
    await table.play("/orders actions:pass\nas gm")
    out = await table.play("/init next all:True")
    assert "**Goblin** passes" in out or "**Goblin** and **Ash** pass" in out
    assert "Orders go ahead" not in out


@pytest.mark.parametrize("person", ["gm", "ann"])
async def test_next_with_all_does_not_answer_a_pause_for_luck(table, person):
    await table.play(
        """as ann
        /character create name:Barry template:Warrior
        as gm
        /character set character:Barry field:LCK value:3
        /init start
        /init join character:party
        /init add name:Brute figures:hit 12, damage 150, hp 900, init 19
        /init begin
        as ann
        /orders luck:True actions:pass
        as gm
        dice 5 5 5
        /orders"""
    )
    out = await table.play(f"as {person}\n/init next all:True")
    assert out.private and "Let it stand" in out and (await fight(table)).paused


async def test_orders_for_the_next_round_do_not_wait_for_the_gm(table):
    # Barry's Basic Speed is the higher. His strike of 18 misses.
    await table.play(f"{BARRY_JOINS}/init add name:Thug\n/init begin\nas ann\n/init next\n/orders")
    out = await table.play("as gm\ndice 6 6 6\n/init next")
    assert "Round 2" in out and "misses **Thug**" in out and "**Thug** is up" in out


async def test_repeating_orders_say_that_they_wait_for_the_gm(table):
    await table.play(
        f"{BARRY_JOINS}/init add name:Thug\n/init begin\nas ann\ndice 6 6 6\n/orders repeat:True"
    )
    out = await table.play("as gm\n/init next")
    assert out.pinged == ["gm"] and "Standing orders run when" in out
    assert "Waiting for the GM" in await table.play("as ann\n/status")


async def test_orders_in_mid_round_say_which_round_is_whose(table):
    await line_up(table, "Archer", "Ash", "Thug")
    out = await table.play("/init next\n/orders")
    assert "Orders for **Thug**, Round 1:" in out and "Orders for **Archer**, Round 2:" in out
    out = await table.play("/orders repeat:True")
    assert "Orders for **Archer**, **Thug**, every Round:" in out
    assert "They start in Round 2 for **Archer**." in out


async def test_a_player_who_presses_run_orders_keeps_their_turn(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("/orders actions:pass repeat:True\nas ann\n/init next")
    out = await table.play("press Next: run orders")
    assert "Only a GM" in out and not out.public
    buttons = (await table.play("/status")).buttons
    assert "Pass" in buttons and "Next: run orders" not in buttons
    assert "**Ash** passes" in await table.play("press Pass")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_any_player_is_awaited_when_npcs_go_ahead(table, system):
    await muster(table, system, PAIR)
    await set_option(table, "ahead", "on")
    await table.play("/init begin")
    for person in ("gm", "bob", "ann"):
        out = await table.play(f"as {person}\n/orders actions:pass repeat:True")
    assert "is waiting for any player" in out and sorted(out.pinged) == ["ann", "bob"]
    assert not {"Attack", "Pass", "Next: run orders"} & set(out.buttons)
    out = await table.play("/status")
    assert "Waiting for any player" in out and "for the GM" not in out
    assert out.buttons.count("Same again") == 1
    await table.play("press Same again")
    assert (await fight(table)).round == 3


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("hidden", [False, True])
async def test_the_gm_is_told_that_new_npcs_lack_the_repeating_orders(table, system, hidden):
    await muster(table, system, PAIR)
    assert "repeating orders" not in await table.play("/init begin\n/init add name:Rat")
    await table.play("/orders actions:pass repeat:True")
    out = await table.play(f"/init add name:Wolf count:3 hidden:{hidden}")
    assert "repeating orders do not cover **Wolf 1** to **Wolf 3**" in out
    assert "repeating orders do not" not in out.seen_by("ann")
    assert not (hidden and out.public)


def test_a_declared_move_that_proves_needless_is_skipped_only_once():
    # In Round 2 a shooter waits for the melee phase to step round a wall, and then need not.
    messages, why = bench.play("imperium", 405, on_map=True, ahead=False)
    assert not why and len(messages) > 2


async def test_orders_pause_if_a_listed_step_never_ends(table, monkeypatch):
    await line_up(table, "Goblin", "Ash")
    monkeypatch.setattr(running_orders, "_follow", lambda *args: True)
    await table.play("as gm\n/orders character:Goblin target:Ash")
    (goblin,) = (c.orders for c in (await stored(table)).fight.combatants.values() if c.orders)
    assert "cannot fill the Round" in goblin.stuck


async def test_next_says_why_orders_that_it_lets_go_have_not_run(table):
    await line_up(table, "Orc", "Ash")
    await table.play("as ann\n/orders actions:pass repeat:True\nas gm\n/init next")
    assert "Orders go ahead when their turn comes" in await table.play("/init next")
