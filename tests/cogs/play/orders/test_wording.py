"""The phrases that orders understand, and how orders are read back."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up, muster
from tests.cogs.play.on_a_map import set_up
from tests.cogs.play.scenes import MIRAS_AMBUSH, gather

MEND = "/character set character:Ash field:power value:Mend 13, 1-3 QP, heals 2 per QP"


async def test_a_list_that_fills_the_only_turn_says_that_it_may_not_attack(table):
    await line_up(table, "Thug", "Ash")
    out = await table.play("as ann\n/orders actions:evaluate, All-Out Defence")
    assert "if the turn is unspent." in out and "-#" not in out
    out = await table.play("/orders actions:All-Out Defence, attack")
    assert "unspent" not in out and "goes on in the next" in out


async def test_orders_show_an_amount_and_refuse_what_needs_a_detail(table):
    await line_up(table, "Thug", "Ash")
    out = await table.play(f"{MEND}\nas ann\n/orders actions:cast Mend on Ash for 2")
    assert "cast Mend on **Ash** for 2" in out
    assert "cannot be ordered" in await table.play("/orders actions:Ritual energy")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_natural_phrases_are_understood(table, system):
    await gather(table, system)
    both = "attack **Goblin 1** or else **Goblin 2**"
    for typed, said in {
        "target:goblins": both,
        "target:All Goblin": both,
        "actions:attack weakest, pass": "attack the weakest foe, pass",
        "actions:attack goblin 1 then flee": "attack **Goblin 1**, then flee",
        "actions:attack, and then pass": "standing, pass",
        "actions:if wounded then flee": "; flee if wounded",
        "condition:move to them if an ally is down": "move to that ally if an ally is down",
        "condition:move to him if Ash is down": "move to **Ash** if **Ash** is down",
        "target:Ash": "attack their own side: **Ash**",
        "condition:attack Ash if hurt": "attack their own side: **Ash**",
        "actions:attack, pass target:Goblin 2, Goblin 1": "**Goblin 2** or else **Goblin 1**, pass",
        "actions:attack, move to Goblin 2": "attack **Goblin 2**, move to",
        "luck:True modifier:+2": "; pause for Luck",
        "actions:pass modifier:+2": "these orders make none",
        "actions:pass target:Goblin 1 range:9": "The target and range are for attacks",
        "actions:cast Mend for 3 rounds": "would be read as the power's amount",
        "actions:attack weakest target:Goblin 1": "choose their foe in one way",
        "condition:attack them if an ally is down": "Name whom that is for",
    }.items():
        assert said in await table.play(f"/orders {typed}"), typed


async def test_an_action_may_have_on_in_its_name(table):
    await muster(table, "paraspace", {"ann": "Ash"})
    await table.play("/character set character:Ash field:LCK value:1\nas ann")
    out = await table.play("/orders actions:Luck on Initiative, aim on goblin 2")
    assert "Luck on Initiative, aim on **Goblin 2**" in out


async def test_orders_can_name_what_to_pick_up(table):
    await table.play("""
        /character create name:Zed template:Sorcerer
        /init start
        /init join character:Zed
        /init add template:Wolf
        dice 10 1
        /init begin
        /cast power:Aided Defence, Basic
        press Drop
    """)
    assert "cannot “pick up wand”" in await table.play("/orders character:Zed actions:pick up wand")
    out = await table.play("/orders character:Zed actions:pick up the staff, pass")
    assert "Pick up (Staff)" in out
    assert "picks up Staff" in await table.play("/init next")


async def test_orders_promise_no_spare_turns_where_a_round_has_one(table):
    await table.play(MIRAS_AMBUSH)
    out = await table.play("dice 6 5 5\n/orders actions:cast dread on Thug")
    assert "if the turn is unspent" in out and "every turn left" not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_orders_show_their_modifier(table, system):
    await set_up(table, system=system)
    await table.play("as gm\n/init set name:Goblin initiative:99\nas ann")
    assert "attack **Goblin** (+2)" in await table.play("/orders target:Goblin modifier:+2")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_orders_say_when_there_is_no_luck_to_pause_for(table, system):
    await muster(table, system, {"ann": "Ash"})
    assert "no Luck to spend" in await table.play("as ann\n/orders actions:pass luck:True")
    if system == "paraspace":
        await table.play("as gm\n/character set character:Ash field:LCK value:1")
        assert "no Luck" not in await table.play("as ann\n/orders actions:pass luck:True")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_use_is_suggested_only_in_a_game_that_has_it(table, system):
    await muster(table, system, {"ann": "Ash"})
    out = await table.play("as ann\n/orders actions:yodel")
    assert "List Actions" in out and ("use ITEM" in out) == (system != "gurps")


async def test_a_step_that_takes_no_turn_is_not_said_to_take_the_round(table):
    await muster(table, "imperium")
    out = await table.play("dice 1 1 1 1 1\n/init begin\nas ann\n/orders actions:kneel")
    assert "Orders for" in out.seen_by("ann") and "-#" not in out.seen_by("ann")


async def test_orders_show_their_range_and_say_if_a_listed_foe_is_down(table):
    await line_up(table, "Thug", "Ash", "Orc")
    out = await table.play("as ann\n/orders target:Orc range:30 yd")
    assert "**Orc** (range 30 yd)" in out and "**Orc** (range 30 yd)" in await table.play("/status")
    await table.play("as gm\n/damage target:Orc amount:900\nas ann")
    assert "**Orc** is already down" in await table.play("/orders actions:attack Orc")
    assert "already down" not in await table.play("/orders actions:attack Thug")
