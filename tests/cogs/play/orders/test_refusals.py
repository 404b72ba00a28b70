"""Orders that could never work are refused when they are given."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, fight, line_up, muster
from tests.cogs.play.on_a_map import refused, set_up
from tests.cogs.play.scenes import BARRY_JOINS, WREN_WITH_A_BOW


async def test_an_order_to_put_a_power_for_oneself_on_another_is_refused_at_once(table):
    await table.play("""
        as dan
        /character create name:Zev template:Sorcerer
        as gm
        /init start
        /init join character:party
        /init add template:Goblin
        dice 1 10
        /init begin
        as dan
    """)
    out = await table.play("/orders actions:cast shatter on Goblin")
    assert "Shatter cannot be put on someone else" in out
    assert "Orders for" in await table.play("/orders actions:cast shatter")


@pytest.mark.parametrize(
    "state", ["/damage target:Mira amount:1", "", "/effect add name:Stunned target:Mira"]
)
async def test_orders_refuse_an_amount_that_the_power_never_takes(table, state):
    await table.play(f"""
        /setup system:gurps
        /character create name:Mira template:Adept
        /character set field:power value:Mend 13, 1-3 QP, heals 2 per QP
        {state}
        /init start
        /init join
        /init add name:Thug figures:skill 12, damage 1d cut, speed 9
        /init begin
    """)
    out = await table.play("/orders character:Mira actions:cast Mend on Mira for 9")
    assert "at most 3 QP" in out and "Orders for" not in out
    assert "Orders for" in await table.play(
        "/orders character:Mira actions:cast Mend on Mira for 3"
    )
    out = await table.play("dice 3 3 3 2 2 2\n/attack target:Mira mode:All-Out Determined")
    assert "**Thug**'s attack, All-Out Determined" in out


async def test_orders_refuse_days_of_care_even_for_someone_unhurt(table):
    await table.play("""
        /character create name:Zev template:Sorcerer
        /init start
        /init join
        /init add template:Goblin
        dice 1 10
        /init begin
    """)
    out = await table.play("/orders character:Zev actions:continued care on Zev")
    assert "Continued care takes days" in out and "Orders for" not in out


async def test_orders_at_a_square_point_to_attack(table):
    await set_up(table, system="imperium")
    assert "use /attack" in await refused(table, "/orders target:K2")


async def test_orders_for_a_named_weapon_that_cannot_hit_are_refused(table):
    await table.play(WREN_WITH_A_BOW.format("10 m"))
    before = (await character(table, "Wren")).belongings
    out = await table.play("/orders weapon:short bow modifier:-20")
    assert "No roll could hit Goblin" in out and not out.public
    assert (await character(table, "Wren")).belongings.items == before.items
    assert "could beat" in await table.play("/attack target:Goblin modifier:-20")


async def test_a_slip_in_orders_is_caught_at_once(table):
    await line_up(table, "Ash", "Bram", "Goblin")
    await table.play("as bob")
    for slip in ("weapon:laser", "actions:dance", "target:Orc", "target:Bram", "character:Ash"):
        assert (await table.play(f"/orders {slip}")).private
        assert not any(c.orders for c in (await fight(table)).combatants.values())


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


async def test_orders_against_the_fallen_are_refused_privately(table):
    await table.play(
        f"{BARRY_JOINS}/init add name:Thug count:2\n/init begin\n/damage target:Thug 1 amount:99"
    )
    out = await table.play("as ann\n/orders target:Thug 1")
    assert "already down" in out and not out.public


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_orders_refuse_a_power_as_cast_does(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play("/init begin\n/orders actions:pass\nas ann")
    cast = await table.play("/cast Knockout target:Goblin")
    ordered = await table.play("/orders actions:cast Knockout on nearest")
    assert ordered.private and ordered.text == cast.text and "List Actions" not in ordered


async def test_an_order_to_take_cover_must_say_which(table):
    await muster(table, "imperium", {"ann": "Ash"}, goblins=1)
    await table.play("dice 10 1\n/init begin\n/init set name:Ash initiative:90")
    out = await table.play("as ann\n/orders actions:take cover, aim")
    assert "as in: take cover " in out and not out.public
    out = await table.play("/orders actions:take cover Half Cover, pass")
    assert "is behind Half Cover" in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_orders_are_advised_out_of_turn_only_for_what_they_can_do(table, system):
    await muster(table, system, {"ann": "Ash", "bob": "Bram"}, goblins=1)
    await table.play("/gear add character:Ash item:Pebble\n/init begin")
    await table.play("/init set name:Goblin initiative:99\nas ann")
    out = await table.play("/gear give item:Pebble to:Bram")
    assert "not Ash's turn" in out and "/orders" not in out
    assert "Use /orders to act ahead" in await table.play("/attack target:Goblin")


async def test_orders_refuse_work_that_must_wait_until_after_the_fight(table):
    await table.play("/character create name:Zev template:Sorcerer\n/init start\n/init join")
    for step in ("cast Wound Patching", "brew", "harvest if wounded"):
        out = await table.play(f"/orders character:Zev actions:{step}")
        assert "work for a laboratory" in out and "Orders for" not in out


async def test_advice_names_a_character_who_is_not_the_readers_usual_one(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=1)
    await table.play("/character create name:Duke template:Warrior npc:True\n/init begin")
    await table.play("/init set name:Goblin initiative:99")
    assert "/init join character:Duke" in await table.play("/attack target:Duke")
    await table.play("as ann\n/character create name:Wren template:Scout")
    assert "Join it with /init join." in await table.play("/orders character:Wren")
    await table.play("/character use character:Ash")
    assert "/character export character:Wren" in await table.play("/character delete Wren")
    attack = "/attack target:Goblin character:Wren"
    assert "/init join character:Wren" in await table.play(attack)
    await table.play("dice 1\n/init join character:Wren")
    assert "/orders character:Wren" in await table.play(attack)


@pytest.mark.parametrize("spent_on", ["/action name:Aim", "/attack target:Dummy\n/attack"])
async def test_the_next_rounds_orders_are_not_judged_by_how_this_round_was_spent(table, spent_on):
    await table.play(f"""
        /setup system:imperium
        /character create name:Fang template:Wolf Scout
        /gear add item:Pistol, Light character:Fang
        /gear equip item:Pistol, Light
        /init start
        /init join character:Fang
        /init add name:Dummy figures:con 500, speed 1 at:10 m
        dice 5 5
        /init begin
        {spent_on} target:Dummy
    """)
    assert "Round 2: attack" in await table.play("/orders character:Fang target:Dummy mode:Kick")
    assert "no mode called" in await table.play("/orders character:Fang target:Dummy mode:waltz")
    await table.play("/init next")
    assert "Kick" in await table.play(f"dice {'5 ' * 8}\n/orders actions:pass")
