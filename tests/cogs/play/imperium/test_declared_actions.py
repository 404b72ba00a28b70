"""What an Imperium fighter declares for the melee phase, and what becomes of it."""

import pytest

from tests.cogs.games import make_party, set_option
from tests.cogs.play.scenes import FANG_AND_RAIDER, FANG_AS_ANN, GUARD_AND_CLERK, face_off

FIGHT = """/setup system:imperium
as ann
/character create name:Fang template:Wolf Scout
as gm
/init start
/init join character:Fang
/init add name:Rat figures:con 5, speed 1, weapon Pistol, Light
/init add name:Thug figures:speed 1
dice 1 1 1
/init begin
as ann
"""
KILL = "as gm\n/damage target:Rat amount:50"
STAB = "/init begin\nas ann\n/attack target:Guard weapon:knife\nas gm"
BEGUN = f"{FANG_AND_RAIDER}\ndice 5 5\n/init begin"
THUG = "/init add name:Thug figures:con 90, speed 30"
ON_A_MAP = f"/map new size:20x3\n/init join character:Fang at:A1\n{THUG} at:Q1"
APART = f"/init start\n/init join character:Fang\n{THUG} at:30 m"


async def behind_a_thug(table, setting):
    """Fang, with Speed 10, is up in the missile phase. The Thug comes first in the melee phase."""
    await table.play(f"""
        {FANG_AS_ANN}
        as gm
        /character set character:Fang field:Speed value:10
        {setting}
        /init begin
        as ann
    """)


async def declare_a_door(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    await table.play(
        """as gm
        /map new size:8x3
        /map draw what:wall at:C1:C3
        /map draw what:door at:C2
        /init add template:Worg at:D2 hidden:True
        /init join character:Ash at:B2
        /init begin
        /init set name:Worg initiative:99"""
    )
    assert "act as declared" in await table.play("as ann\n/map door")


@pytest.mark.parametrize("deed", ["/attack target:Rat weapon:knife", "/move to:Rat range:10"])
async def test_they_choose_again_if_the_target_drops(table, deed):
    assert "will then act as declared" in await table.play(FIGHT + deed)
    status = await table.play("/status")
    assert "Declared: " in status and "Orders for" not in status
    board = await table.play("as gm\n/init show private:True")
    assert "has declared" in board and "has orders" not in board
    out = await table.play(KILL)
    assert "**Fang** cannot act as declared, and must choose again. **Rat** is down." in out
    assert "orders" not in out.public and out.pinged == ["ann"]
    assert "[Pass] [Orders]" not in out
    assert "has " not in await table.play("/init show private:True")
    status = await table.play("as ann\n/status")
    assert "Declared: " not in status and "Paused" not in status
    assert "**Thug**" in await table.play("/attack target:Thug weapon:knife")


async def test_a_declaration_comes_back_with_an_undo(table):
    await table.play(f"{FIGHT}/attack target:Rat weapon:knife\n{KILL}\n/undo")
    assert "has declared" in await table.play("/init show private:True")


async def test_a_deadline_treats_them_as_anyone_without_orders(table):
    await set_option(table, "deadline", "24 hours")
    await table.play(f"{FIGHT}/attack target:Rat weapon:knife\n{KILL}")
    out = await table.play("wait 25h")
    assert "time ran out" in out and "their orders" not in out


async def test_real_orders_still_pause(table):
    await table.play(FIGHT + "/orders target:only Rat weapon:knife")
    assert "has orders" in await table.play("as gm\n/init show private:True")
    out = await table.play(KILL)
    assert "**Fang**'s orders have paused." in out and "[Pass] [Orders]" in out


async def test_a_declared_door_is_opened_with_no_foe_in_sight(table):
    await declare_a_door(table)
    assert "**Ash** opens the door at C2" in (await table.play("as gm\n/init next")).public


async def test_status_says_that_a_door_was_declared(table):
    await declare_a_door(table)
    assert "Declared: use the door" in await table.play("/status")


async def test_a_declared_door_that_a_hidden_npc_opens_first_is_not_shut_again(table):
    await declare_a_door(table)
    out = await table.play("as gm\n/map door character:Worg")
    assert "The door at C2 opens." in out.public and "Worg" not in out.public
    assert "choose again. The door at C2 is now open." in out.public and out.pinged == ["ann"]


async def test_a_declared_attack_whose_target_drops_is_chosen_again(table):
    await table.play(f"{GUARD_AND_CLERK}\n{STAB}")
    fell = await table.play("/damage target:Guard amount:500")
    out = await table.play("press Pass")
    assert "Guard** is down" in fell.public
    assert "**Fang** is up" in out.public and "Knife" not in out.public
    out = await table.play("as ann\ndice 10 100 3\n/attack target:Clerk weapon:knife")
    assert "**Fang** hits **Clerk**" in out.public


@pytest.mark.parametrize("state", ["Stunned", "Knocked out"])
async def test_a_declared_attack_on_someone_helpless_is_made_on_them(table, state):
    await table.play(f"{GUARD_AND_CLERK}\n/effect target:Guard name:{state}\n{STAB}")
    out = await table.play("press Pass")
    assert "**Guard**" in out.public.partition("with Knife")[0] and "hits **Clerk**" not in out


async def test_what_waited_for_the_melee_phase_is_done_or_named(table):
    await face_off(table, "imperium")
    await table.play("as gm\n/init set name:Orc initiative:99")
    assert "waits for the melee" in await table.play(
        "as ann\n/action name:Move detail:bars the door"
    )
    assert "bars the door" in await table.play("as gm\n/init end")
    await table.play("/undo\n/undo\nas ann\n/attack target:Orc weapon:Fist")
    assert "does not get to act as declared" in await table.play("as gm\n/init end")


async def test_a_declared_blow_that_was_already_given_up_is_not_named_as_the_fight_ends(table):
    await table.play(f"{FIGHT}/attack target:Rat weapon:Fist")
    assert "must choose again" in await table.play(KILL)
    assert "as declared" not in await table.play("/init end")


async def test_the_prompt_says_that_a_turn_held_in_the_missile_phase_can_be_a_shot(table):
    await table.play(f"{BEGUN}\nas gm\n/orders character:Raider actions:pass")
    await table.play("as ann\ndice 100 5 5\n/attack target:Raider weapon:Fist\npress Hold")
    out = await table.play("as gm\n/init next")
    assert "last chance" in out and "may still shoot" in out
    out = await table.play("as ann\ndice 100\n/attack target:Raider weapon:pistol")
    assert "with Pistol" in out


async def test_orders_to_shoot_after_a_declared_move_keep_it_and_shoot_next_round(table):
    out = await table.play(f"{BEGUN}\nas ann\n/move to:Raider\n/orders weapon:pistol")
    assert "too late" in out and "replaces" not in out
    await table.play("as gm\ndice 5 5 100\npress Pass")
    assert "13/15 loaded" in await table.play("as ann\n/sheet")
    assert "20 m" not in await table.play("/odds attack target:Raider")


async def test_a_held_action_comes_up_after_the_last_of_several_blows(table):
    out = await table.play(f"""
        {FANG_AS_ANN}
        as bob
        /character create name:Doc template:Snake, Constrictor Field Doctor
        as gm
        /init start
        /init join character:party
        dice 1 1
        /init begin
        /init add name:Thug figures:con 90, speed 15, weapon Club
        /orders actions:pass
        as ann
        /attack target:Thug weapon:Hand Strike
    """)
    out = await table.play("as bob\ndice 99 99\npress Hold")
    assert "attack 2 of 2" in out and "last chance" not in out
    out = await table.play("as ann\ndice 99\n/attack target:Thug weapon:Hand Strike")
    assert "last chance" in out and out.pinged == ["bob"]


async def test_orders_say_that_they_replace_a_declared_action(table):
    await table.play("""
        /setup system:imperium
        as cat
        /character create name:Mira template:Fox Field Doctor
        as gm
        /init start
        /init join character:Mira
        /init add name:Thug figures:speed 1, weapon Pistol, Medium
        /damage target:Mira amount:2 type:bleeding
        /init begin
        as cat
        /action name:Bind Wound target:Mira
    """)
    assert "replaces what was declared or listed for **Mira**" in await table.play("/orders")
    assert "replaces" not in await table.play("/orders")


@pytest.mark.parametrize(
    ("setting", "goal", "arrived"),
    [(ON_A_MAP, "P1", "moves to P1."), (ON_A_MAP, "Thug", "next to"), (APART, "Thug", "next to")],
)
async def test_an_ordered_move_that_waits_for_the_melee_phase_goes_on(
    table, setting, goal, arrived
):
    await behind_a_thug(table, setting)
    await table.play(f"/orders actions:move to {goal}, attack")
    status = await table.play("/status")
    assert "move to " in status and "then attack" in status
    # It is about 30 m, at 10 m a Round.
    rounds = [(await table.play("as gm\n/orders actions:pass")).public for _ in range(3)]
    assert [arrived in told for told in rounds] == [False, False, True]


@pytest.mark.parametrize("orders", ["actions:move to Thug", "weapon:Knife mode:throw"])
async def test_a_condition_holds_while_a_move_waits_for_the_melee_phase(table, orders):
    await behind_a_thug(table, APART.replace("30 m", "300 m"))
    await table.play(f"/orders {orders} condition:flee if hurt repeat:True")
    await table.play("as gm\n/damage target:Fang amount:20 armour:False")
    assert "310 m" in (await table.play("/orders actions:pass")).public
    assert "320 m" in (await table.play("/orders actions:pass")).public


async def test_a_condition_met_during_a_declared_approach_happens_once(table):
    await behind_a_thug(table, APART.replace("30 m", "300 m"))
    await table.play("/orders weapon:Knife mode:throw condition:kneel if hurt repeat:True")
    await table.play("as gm\n/damage target:Fang amount:20 armour:False")
    assert "kneels" in await table.play("/orders actions:pass")
    status = await table.play("as ann\n/status")
    assert "Knife, throw" in status and "if hurt" not in status


async def test_orders_are_shown_as_given_on_the_way_to_give_first_aid(table):
    await behind_a_thug(table, ON_A_MAP)
    await table.play("as gm\n/damage target:Thug amount:2 type:bleeding")
    await table.play("as ann\n/orders actions:first aid on Thug, attack")
    assert "Bind Wound on **Thug**, then attack" in await table.play("/status")
    assert "**Fang** moves to F1" in await table.play("as gm\n/orders actions:pass")


async def test_an_unarmed_espers_orders_choose_their_foe_in_the_melee_phase(table):
    await table.play("""
        /setup system:imperium
        /init start
        /init add name:Seer figures:speed 1, talent Telepathy side:Seers
        /init add name:Thug count:2 figures:con 30, speed 30
        /init begin
        /orders character:Seer target:weakest
        /damage target:Thug 2 amount:20
    """)
    out = await table.play("/orders character:Thug actions:pass")
    assert "**Thug 2**" in out.public.partition("**Seer**")[2].splitlines()[0]


async def test_orders_to_aim_in_the_melee_phase_do_not_charge_meanwhile(table):
    await behind_a_thug(table, APART)
    await table.play("/action name:Close In\n/orders actions:aim, attack")
    out = await table.play("as gm\n/orders actions:pass")
    assert "must wait for the next Round" in out and "moves" not in out and "+25" in out


async def test_orders_to_hold_are_skipped_by_whoever_is_last(table):
    await behind_a_thug(table, APART)
    await table.play("/action name:Close In\n/orders actions:hold, move towards Thug")
    out = await table.play("as gm\n/orders actions:pass")
    assert "skips a step" in out and "20 m" in out


async def test_status_and_same_again_keep_the_orders_during_a_declared_approach(table):
    await behind_a_thug(table, APART.replace("30 m", "300 m"))
    await table.play("/orders weapon:Knife mode:throw condition:kneel if hurt repeat:True")
    status = await table.play("/status")
    assert "Declared: move to **Thug**." in status
    assert "Orders for every Round: attack" in status and "Knife, throw" in status
    assert "kneel if hurt" in status
    assert "Knife, throw" in await table.play("press Same again")
    assert "290 m" in (await table.play("as gm\n/orders actions:pass")).public


async def test_status_keeps_the_orders_while_an_escape_waits(table):
    await behind_a_thug(table, APART)
    await table.play("as gm\n/effect target:Fang name:Immobilised\nas ann\n/orders weapon:pistol")
    status = await table.play("/status")
    assert "Declared: Escape." in status and "Orders for Round 1: attack" in status


@pytest.mark.parametrize("instead", ["cancel:True", "actions:pass"])
async def test_a_declaration_that_was_withdrawn_is_not_done_as_the_fight_ends(table, instead):
    await table.play(f"{FIGHT}/action name:Move detail:bars the door\n/orders {instead}")
    assert "bars the door" not in await table.play("as gm\n/init end")


async def test_a_declaration_goes_with_the_turn_that_a_knockdown_takes(table):
    await behind_a_thug(table, APART + "\n/init add name:Rat figures:speed 1")
    await set_option(table, "imperium.knockback", "on")
    await table.play("as ann\n/action name:Move detail:bars the door")
    await table.play("as gm\n/init set name:Thug figures:damage 2D6+9")
    out = await table.play("dice 1 100 1 1 100 100\n/attack target:Fang range:1 m")
    assert "loses their next turn" in out
    assert "Declared" not in await table.play("as ann\n/status")


@pytest.mark.parametrize(
    ("escape", "then"),
    [("/action name:Escape", "must choose again"), ("/orders weapon:knife", "misses")],
)
async def test_whoever_is_freed_after_declaring_an_escape_keeps_their_turn(table, escape, then):
    await behind_a_thug(table, f"/init start\n/init join character:Fang\n{THUG}")
    await table.play(f"as gm\n/effect target:Fang name:Entangled\nas ann\n{escape}")
    await table.play("as gm\n/effect target:Fang name:Entangled remove:True")
    out = await table.play("dice 99\n/init next")
    assert then in out.public.partition("Round 2")[0]


async def test_whoever_is_caught_between_two_shots_is_told_to_pass(table):
    await behind_a_thug(table, APART)
    await table.play("dice 99\n/attack target:Thug")
    assert "held fast: pass" in await table.play("as gm\n/effect target:Fang name:Entangled")
    assert "Pass with /init next" in await table.play("as ann\n/attack target:Thug")


async def test_a_shooter_who_is_given_sight_before_moving_for_it_stays_put(table):
    await table.play(
        f"{FANG_AS_ANN}\nas gm\n/map new size:9x5\n/map draw what:wall at:D1:D5\n"
        "/map draw what:door at:D3\n/init join character:Fang at:C3\n"
        "/init add name:Pirate figures:speed 10, weapon Pistol, Light at:E3\n"
        "dice 10 1\n/init begin\nas ann\n/map door"
    )
    out = await table.play("as gm\ndice 10 1\n/orders")
    assert "stays put" in out and "moves to" not in out


WALLED_OFF = f"""/map new size:20x3
/map draw what:wall at:C1:C3
/init join character:Fang at:B2
{THUG} at:D2
/init add name:Rat figures:con 90, speed 1 at:A1"""
HEMMED_IN = f"/map new size:20x1\n/init join character:Fang at:A1\n{THUG} at:B1"


async def test_a_move_with_no_way_is_refused_while_there_is_time_to_shoot(table):
    await behind_a_thug(table, WALLED_OFF)
    assert "can find no way" in await table.play("/orders weapon:pistol target:Thug")
    assert "with Pistol" in await table.play("dice 99\n/attack target:Rat")


async def test_a_shooter_skips_a_blocked_move_in_time_to_shoot(table):
    await behind_a_thug(table, HEMMED_IN)
    out = await table.play("dice 99 99\n/orders actions:move to E1, attack")
    assert "skips a step" in out and "13/15 loaded" in await table.play("/sheet")


@pytest.mark.parametrize("spare", ["Club", "Laser, Pistol"])
async def test_a_stand_in_that_waits_for_the_melee_phase_leaves_the_orders_weapon(table, spare):
    await behind_a_thug(table, APART.replace("30 m", "3000 m"))
    await table.play(f"as gm\n/gear add item:{spare} character:Fang")
    await table.play("/character set character:Fang field:Str value:30")
    await set_option(table, "deadline", "24 hours")
    await table.play("as ann\n/orders weapon:Pistol, Medium target:Thug repeat:True\nas gm")
    await table.play(
        "/gear drop item:Pistol, Medium character:Fang\n/orders actions:pass repeat:True"
    )
    assert "**Fang** moves" in await table.play("wait 50h")
    assert "attack **Thug** (Pistol, Medium)" in await table.play("as ann\n/status")


async def test_a_latecomer_who_is_too_late_to_shoot_has_a_turn_in_the_melee_phase(table):
    await table.play(f"{FANG_AS_ANN}\nas gm\n/init start\n{THUG}\ndice 10\n/init begin")
    await table.play("as ann\ndice 1\n/init join")
    out = await table.play("as gm\n/init next")
    assert "**Fang** is up" in out and "too late to shoot" in out


async def test_a_player_who_is_not_up_hears_at_once_that_their_blow_is_dropped(table):
    await table.play(
        "/setup system:imperium\nas bob\n/character create name:Brug template:Gorilla Security"
    )
    await table.play(FIGHT.replace("dice 1 1 1", "/init join character:Brug\ndice 1 1 1 1"))
    await table.play("/attack target:Rat weapon:knife\nas bob\n/attack target:Rat weapon:knife")
    out = await table.play(KILL)
    assert sorted(out.pinged) == ["ann", "bob"] and "[Orders]" in out
    assert "bob" not in (await table.play("/damage target:Thug amount:1")).pinged
    assert "must choose again. Rat is down." in await table.play("as bob\n/status")
    assert "This replaces" not in await table.play("/orders")


async def test_orders_to_cast_after_the_missile_phase_say_that_it_waits(table):
    await table.play(f"{BEGUN}\nas gm\n/character set character:Fang field:talents value:Psi-Blast")
    cast = "/orders actions:cast Psi-Blast on Raider for 5"
    assert "too late" in await table.play(f"as ann\n/orders weapon:Hand Axe\n{cast}")
