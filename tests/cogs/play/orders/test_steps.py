"""A step of orders that takes several turns, waits or is skipped, and the reason given."""

import re

import pytest

from tests.cogs.games import (
    EVERY_SYSTEM,
    FIRST_AID,
    character,
    fight,
    line_up,
    muster,
    set_option,
)
from tests.cogs.play.scenes import TEMPLATES, against_a_dummy, rex_faces_thugs

GUNS = {"paraspace": "Laser Pistol", "gurps": "Hunting Bow"}


async def with_an_empty_bow(table):
    await line_up(table, "Ash", "Thug")
    await table.play("""
        /gear add item:Hunting Bow character:Ash
        /character set character:Ash field:skill value:Archery 16
        as ann
        dice 6 6 5
        /attack target:Thug weapon:bow range:5 yards
        as gm
        /init next
        as ann
    """)


async def test_orders_for_another_weapon_are_refused_between_two_shots(table):
    await rex_faces_thugs(table, "Rifle, Assault")
    await table.play("dice 99\n/attack target:Thug")
    for how in ("weapon:knife", "weapon:assault mode:area"):
        out = await table.play(f"/orders {how}")
        assert "can only go on with" in out and "Orders for" not in out and not out.public, out
    await table.play("dice 99\n/attack target:Thug")
    assert "Orders for **Rex**, Round 2" in await table.play("/orders weapon:knife")


async def test_a_step_that_must_wait_says_so(table):
    await rex_faces_thugs(table)
    await table.play("dice 99\n/attack target:Thug")
    out = await table.play("/orders actions:reload, pass")
    assert "**Rex** passes: the next step must wait for the next Round." in out


async def test_a_second_shot_with_nobody_in_range(table):
    await rex_faces_thugs(table, thugs=2)
    await table.play("dice 99\n/attack target:Thug 1")
    out = await table.play("/orders target:Thug 2 range:900")
    assert "**Rex** passes: the foe is out of reach." in out


@pytest.mark.parametrize("ending", ["", ", pass"])
async def test_the_range_in_orders_holds_for_a_listed_attack(table, ending):
    await rex_faces_thugs(table, thugs=2)
    out = await table.play(f"/orders actions:attack Thug 2{ending} range:900")
    assert "moves towards **Thug 2**, and is now 880 m away" in out


async def test_a_weapon_that_is_not_ready(table):
    await rex_faces_thugs(table, "Mortar", "Mortar ammunition")
    await table.play("dice 99\n/orders weapon:Mortar repeat:True\nas gm")
    await table.play("dice 10 1\n/init next")
    out = await table.play("/init next")
    assert "**Rex** passes: the weapon is not ready to fire again." in out


async def test_the_stunned_are_said_to_be(table):
    await line_up(table, "Orc", "Ash")
    await table.play("as ann\n/orders\nas gm\n/effect target:Ash name:Stunned duration:3 rounds")
    assert "passes: they are stunned." in await table.play("dice 6 6 6\n/init next")


async def test_the_orders_of_the_stunned_refuse_an_unknown_mode(table):
    await line_up(table, "Orc", "Ash")
    out = await table.play("/effect target:Ash name:Stunned\nas ann\n/orders mode:wibble")
    assert "“wibble”" in out and "Orders for" not in out


async def test_the_stunned_who_pass_are_not_also_said_to_lose_the_turn(table):
    await line_up(table, "Orc", "Ash")
    out = await table.play("/effect target:Orc name:Stunned\ndice 6 6 6\n/orders")
    assert "**Orc** passes: they are stunned." in out and "loses the turn" not in out
    assert "**Orc** fails to recover from the stun." in out


@pytest.mark.parametrize(("step", "done"), [("kneel", "kneels"), ("evaluate Orc", "evaluates")])
async def test_a_listed_step_waits_out_a_stun_that_came_in_their_turn(table, step, done):
    await line_up(table, "Ash", "Orc")
    await table.play("/effect target:Ash name:Stunned")
    out = await table.play(f"as ann\ndice 1 1 1\n/orders actions:{step}")
    assert "**Ash** passes: they are stunned." in out and "recovers from the stun" in out
    assert "paused" not in out and done not in out.public
    assert f"**Ash** {done}" in await table.play("as gm\n/orders actions:pass")


async def test_overdue_orders_say_what_they_give_up(table):
    await rex_faces_thugs(table)
    await table.play("as gm")
    await set_option(table, "deadline", "1 hour")
    await table.play("/init set name:Thug hidden:true\nas ann\n/orders actions:attack, attack")
    out = await table.play("wait 61m")
    assert "**Rex** skips a step." in out and "**Rex** passes: the orders cannot be" in out
    assert out.text.count("skips a step. No foe is in sight.") == 1 and "Search with" not in out


async def test_the_smitten_dare_not_attack(table):
    await table.play(
        "/setup system:paraspace\nas ann\n/character create name:Odile template:Cleric\nas gm\n"
        "/xp award amount:500\nas ann\n/xp attempt advance:smite to:1\ndice 50 50\npress Attempt\n"
        "as gm\n/init start\n/init join character:Odile\n/init add name:Skeleton\n"
        "dice 10 1\n/init begin\nas ann\ndice 2 1 10\n/cast power:smite\n/orders actions:pass"
    )
    assert "passes: they dare not attack any foe." in await table.play("as gm\n/orders")


async def test_orders_only_for_a_feared_smiter_pause(table):
    await table.play("""
        as ann
        /character create name:Odile template:Cleric
        as bob
        /character create name:Kest template:Scout
        as gm
        /character set character:Odile field:Smite Undead value:5
        /init start
        /init join character:party
        /init add template:Skeleton
        dice 10 1 1
        /init begin
        as ann
        dice 1 4
        /cast power:Smite Undead
    """)
    out = await table.play("as gm\n/orders target:only Odile")
    assert "orders have paused" in out and not re.search(r"(hits|misses) \*\*Kest", out.text)


@pytest.mark.parametrize("order", ["reload", "reload Hunting Bow", "Reload, pass"])
async def test_a_reload_goes_on_until_the_weapon_is_loaded(table, order):
    await with_an_empty_bow(table)
    assert "1 more turn to go" in await table.play(f"/orders actions:{order}")
    assert "**Ash** reloads Hunting Bow: 1 shot" in await table.play("as gm\n/init next")
    assert not (await character(table, "Ash")).reloading


async def test_the_orders_end_with_the_reload(table):
    await with_an_empty_bow(table)
    await table.play("/orders actions:reload\nas gm\n/init next")
    assert "**Ash** is up" in await table.play("/init next")
    assert not any(one.orders for one in (await fight(table)).combatants.values())


@pytest.mark.parametrize("order", ["stand up", "get up", "stand up, stand up, pass"])
async def test_standing_up_from_the_ground_takes_both_its_turns(table, order):
    await line_up(table, "Ash", "Thug")
    await table.play("as ann\n/action name:Lie down\nas gm\n/init next\nas ann")
    assert "rises to kneel" in await table.play(f"/orders actions:{order}")
    assert "**Ash** stands up" in await table.play("as gm\n/init next")


async def test_a_step_that_waits_or_was_cancelled_is_not_called_done(table):
    await table.play(FIRST_AID)
    out = await table.play("/status")
    assert "waiting for an answer: First aid on **Barry**" in out and "done already" not in out
    await table.play("press Cancel")
    for line in ("/status", "press Same again"):
        out = await table.play(line)
        assert "skipped: First aid on **Barry**" in out and "done already" not in out


async def test_a_step_that_is_confirmed_is_done(table):
    await table.play(f"{FIRST_AID}press Try anyway")
    assert "done already: First aid on **Barry**" in await table.play("/status")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_reloading_a_full_weapon_is_skipped(table, system):
    await against_a_dummy(table, system, TEMPLATES[system], GUNS.get(system, ""))
    out = await table.play("as ann\n/orders actions:reload, pass")
    assert "**Fang** skips a step" in out and "paused" not in out
    assert (await fight(table)).round == 2


async def test_a_step_shown_above_a_confirmation_is_said_to_depend_on_it(table):
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        as cat
        /character create name:Odile template:Cleric
        as gm
        /map new size:8x3
        /init join character:Barry at:C1
        /init join character:Odile at:A1
        /init add template:Goblin at:H3
        /damage target:Barry amount:149
        dice 10 10 1
        /init begin
        as cat
    """)
    out = await table.play("/action name:First aid target:Barry")
    assert "closes with **Barry**, at B1.\n-# That happens only if you go ahead." in out
    assert "**Odile** is at A1" in await table.play("press Cancel\n/map show")


@pytest.mark.parametrize(
    ("system", "step"), [("paraspace", "drop prone"), ("imperium", "kneel"), ("gurps", "kneel")]
)
async def test_a_posture_that_is_held_already_is_skipped_and_not_repeated(table, system, step):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play(f"/init begin\nas ann\n/orders actions:{step}, pass repeat:True")
    await table.play("as gm\n/orders actions:pass")
    out = await table.play("/orders actions:pass")
    assert (await fight(table)).round == 3
    assert not any(word in out.public for word in ("kneels", "drops prone", "paused", "skips"))
    assert "is already" in await table.play("press Details")


@pytest.mark.parametrize("step", ["break free", "let go"])
async def test_ending_a_hold_that_is_not_there_is_skipped(table, step):
    await line_up(table, "Ash", "Thug")
    out = await table.play(f"as ann\n/orders actions:{step}, kneel")
    assert "**Ash** skips a step" in out and "**Ash** kneels" in out


async def test_a_repeating_grapple_attacks_once_the_foe_is_held(table):
    await line_up(table, "Ash", "Thug")
    out = await table.play("as ann\ndice 1 1 1\n/orders actions:grapple two hands repeat:True")
    assert "held in two hands" in out
    out = await table.play("as gm\n/orders actions:pass\ndice 6 5 5\n/orders actions:pass")
    assert "**Ash** misses **Thug**" in out and "paused" not in out


async def test_all_out_defence_can_be_ordered_with_its_defence(table):
    await line_up(table, "Ash", "Thug")
    assert "+2 Parry" in await table.play("as ann\n/orders actions:all-out defence parry")


async def test_the_range_in_orders_makes_a_grappler_close_in(table):
    await line_up(table, "Ash", "Thug")
    out = await table.play("as ann\n/orders actions:grapple Thug range:12 yd")
    assert "**Ash** moves towards **Thug**, and is now 7 yd away" in out


@pytest.mark.parametrize(("target", "foe"), [("", "Thug"), ("target:Orc", "Orc")])
async def test_the_attack_goes_to_the_foe_who_was_evaluated(table, target, foe):
    await line_up(table, "Ash", "Orc", "Thug")
    out = await table.play(f"as ann\n/orders actions:evaluate Thug repeat:True {target}")
    assert f"then attack **{foe}**" in out


@pytest.mark.parametrize(("step", "weapon"), [("aim", "Sidearm"), ("feint", "Heavy Cudgel")])
async def test_a_weapon_is_readied_before_it_prepares_an_attack(table, step, weapon):
    await line_up(table, "Ash", "Thug")
    await table.play(f"/gear add item:{weapon} character:Ash\n/init next")
    await table.play(f"/init next\nas ann\n/gear stow item:{weapon}\nas gm\n/init next")
    assert f"readies {weapon}" in await table.play(
        f"as ann\n/orders actions:{step} weapon:{weapon}"
    )
    assert f"**Ash** {step}s" in await table.play("as gm\n/orders actions:pass")


@pytest.mark.parametrize(
    ("system", "kind", "field", "power"),
    [
        ("gurps", "Adept", "power", "Dread"),
        ("imperium", "Wolf Scout", "talents", "Psi-Blast"),
        ("paraspace", "Sorcerer", "spell", "Knockout"),
    ],
)
async def test_a_harmful_power_goes_at_the_orders_target(table, system, kind, field, power):
    await table.play(f"/setup system:{system}\nas ann\n/character create name:Ash template:{kind}")
    await table.play(f"""
        as gm
        /character set character:Ash field:{field} value:{power}
        /init start
        /init join character:Ash
        /init add name:Thug count:2
        /init begin
        /orders actions:pass
    """)
    out = await table.play(f"as ann\n/orders actions:cast {power}, pass target:Thug 2")
    assert f"cast {power} on **Thug 2**" in out and "paused" not in out
    assert re.search(rf"\*\*Ash\*\* (uses|starts casting) {power}", out.public)


async def test_a_step_whose_foe_has_fallen_goes_to_the_nearest(table):
    out = await table.play("""
        /setup system:gurps
        as ann
        /character create name:Mira template:Adept
        as gm
        /init start
        /init join character:party
        /init add name:Boss template:Guard at:2 yd
        /init add name:Far template:Guard at:20 yd
        /init add name:Near template:Guard at:3 yd
        /init begin
        as ann
        /orders actions:cast Mind Lance on Boss
        as gm
        /damage target:Boss amount:4 type:wounds
        /orders actions:pass
    """)
    assert "uses Mind Lance on **Near**" in out
