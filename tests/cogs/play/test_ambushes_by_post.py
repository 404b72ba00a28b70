"""Hidden foes, orders and what follows a fight, as a table that plays by post meets them."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party, set_option

every_system = pytest.mark.parametrize("system", EVERY_SYSTEM)


async def meet_a_goblin(table, system, count):
    await make_party(table, system, {"ann": "Ash"})
    await table.play(
        f"""as gm
        /map new size:8x3
        /map draw what:fog at:D1:H3
        /init add name:Goblin count:{count} at:H1
        /map place who:Goblin{" 2" * (count > 1)} at:D1
        /init join character:Ash at:A1
        /init begin surprised:NPCs
        as ann"""
    )
    return await table.play("/move to:C1")


@every_system
async def test_only_the_gm_reads_that_hidden_npcs_swapped_numbers(table, system):
    out = await meet_a_goblin(table, system, 2)
    assert "Goblin 1" in out and "swapped" not in out
    assert "swapped" not in await table.play("press Details")
    assert "swapped numbers" in await table.play("as gm\npress Details")


@every_system
@pytest.mark.parametrize("lurker", [True, False])
async def test_orders_pause_aloud_whether_or_not_a_foe_is_hidden(table, system, lurker):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("as gm\n/init start\n/init join character:party\n/init add name:Rat")
    if lurker:
        await table.play("/init add name:Lurker hidden:True")
    await table.play("/damage target:Rat amount:999\n/init begin surprised:NPCs\nas ann")
    out = await table.play("/orders")
    assert "orders have paused. No foe is in sight. Search with /check, or pass." in out.public
    assert out.pinged == ["ann"]
    assert "End fight" not in (await table.play("/status")).buttons


@every_system
async def test_one_deadline_serves_everyone_who_has_no_foe_in_sight(table, system):
    await make_party(table, system, {"ann": "Ash", "bob": "Bo"})
    await set_option(table, "deadline", "4 hours")
    await table.play(
        """as gm
        /init start
        /init join character:party
        /init add name:Lurker hidden:True
        /init begin surprised:NPCs
        as ann
        /orders
        as bob
        /orders"""
    )
    out = await table.play("wait 5h")
    assert (
        "**Ash** and **Bo** pass: the orders cannot be carried out." in out
        or "**Bo** and **Ash** pass: the orders cannot be carried out." in out
    )
    assert "have paused" not in out.public


async def test_an_attack_that_was_too_hard_to_roll_can_be_corrected(table):
    await table.play(
        """/setup system:gurps
        as bob
        /character create name:Cleo template:Average
        as gm
        /gear add item:Hunting Bow character:Cleo
        /gear equip item:Hunting Bow character:Cleo
        /init start
        /init join character:party
        /init add template:Average name:Foe
        /init begin surprised:Foe
        as bob"""
    )
    assert "so there is no roll" in await table.play(
        "/attack target:Foe weapon:Hunting Bow range:10 yards"
    )
    out = await table.play("as gm\n/correct modifier:+8 character:Cleo")
    assert "changed **Cleo**'s modifier" in out and "so there is no roll" not in out


@pytest.mark.parametrize("pick", ["nearest", "weakest"])
async def test_orders_cast_on_the_foe_that_they_choose(table, pick):
    await table.play(
        """/setup system:gurps
        as ann
        /character create name:Zed template:Adept
        as gm
        /init start
        /init join character:party
        /init add template:Average name:Foe
        /init begin surprised:NPCs
        as ann"""
    )
    out = await table.play(f"/orders actions:cast Mind Lance on {pick}")
    assert f"cast Mind Lance on the {pick} foe" in out and "Mind Lance on **Foe**" in out


async def test_an_imperium_rest_begins_with_binding_wounds(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    await table.play("as gm" + "\n/damage target:Ash amount:2 type:bleeding" * 2)
    out = await table.play("/rest hours:168")
    # One wound is bound at once, and the other bleeds for that Round.
    assert "**2** bleeding damage" in out and "wounds are bound." in out
    assert "Bleeding" not in await table.play("/party")


async def test_imperium_wounds_that_nobody_can_bind_are_fatal(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    await table.play("as gm\n/damage target:Ash amount:2 type:bleeding")
    await table.play("/effect target:Ash name:unconscious")
    assert "is dead" in await table.play("/rest hours:8\npress Rest anyway")


@every_system
async def test_a_comma_in_loot_survives_a_saved_encounter(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("as gm\n/init start\n/init add name:Rat")
    await table.play("/gear add item:Idol, golden character:spoils\n/encounter save name:Shrine")
    await table.play("/init end\n/encounter start name:Shrine")
    assert "Idol, golden" in await table.play("/gear list character:spoils")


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


async def test_a_declared_door_is_opened_with_no_foe_in_sight(table):
    await declare_a_door(table)
    assert "**Ash** opens the door at C2" in (await table.play("as gm\n/init next")).public


async def test_a_declared_door_that_a_hidden_npc_opens_first_is_not_shut_again(table):
    await declare_a_door(table)
    out = await table.play("as gm\n/map door character:Worg")
    assert "The door at C2 opens." in out.public and "Worg" not in out.public
    assert "choose again. The door at C2 is now open." in out.public and out.pinged == ["ann"]


async def test_the_menu_of_correct_does_not_stand_in_the_way_of_undo(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play(
        """as gm
        /init start
        /init join character:party
        /init add name:Rat count:2
        /init begin surprised:Players
        /orders character:NPCs"""
    )
    assert (await table.play("/correct modifier:+1")).choices
    assert "Undone" in await table.play("/undo")


async def test_the_weapon_given_to_a_paraspace_creature_is_among_the_spoils(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play(
        """as gm
        /init start
        /init join character:party
        /init add template:Goblin figures:weapon Long Bow
        /init begin
        /damage target:Goblin amount:999"""
    )
    assert "**Spoils**: Bow, Long" in (await table.play("/init end")).public


@every_system
@pytest.mark.parametrize("count", [1, 2])
async def test_no_button_shows_whether_numbers_were_swapped(table, system, count):
    assert "Details" in (await meet_a_goblin(table, system, count)).buttons
