"""Orders to shoot: where from, when to aim or reload, and when to change weapon."""

import re

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, fight, muster
from tests.cogs.play.on_a_map import set_up, square
from tests.cogs.play.reading import last_target
from tests.cogs.play.scenes import ASH_WITH_A_BOW, WREN_WITH_A_BOW, against_a_dummy, face_off

ARCHER = """
    as ann
    /character create name:Kest template:Scout
    /gear buy item:longbow
    /gear buy item:10 arrows
    /gear equip item:longbow
    as gm
    /character set character:Kest field:Bow value:3
    /map new size:16x5
"""
GUNS = {"paraspace": "Long Bow", "imperium": "Laser Pistol", "gurps": "Sidearm"}


async def arrows_shot(table):
    return 10 - (await character(table, "Kest")).belongings.items["Arrow"]


async def round_on_orders(table, ground, goblin, kest, orders=""):
    await table.play(f"""{ARCHER}
        {ground}
        /init add template:Goblin at:{goblin}
        /init join character:Kest at:{kest}
        dice 1 10
        /init begin
        /orders actions:pass
        as ann
    """)
    return await table.play(f"dice {'1 ' * 12}\n/orders {orders}")


async def gurps_archer(table, ground, thug, modifier):
    """Ash shoots at skill 12, and needs 3 for a roll. The map's squares are a yard."""
    await table.play(f"""{ASH_WITH_A_BOW}
        /map new size:24x5
        {ground}
        /init join character:Ash at:A1
        /init add name:Thug at:{thug} figures:skill 12, damage 2d pi bullet
        /init begin
        as ann
    """)
    return await table.play(f"/orders modifier:{modifier}")


async def fire_until_spent(table, again):
    for _ in range(120):
        out = await table.play(again)
        if "Out of ammunition" in out:
            return out
        assert "Bite" not in out and "Fist" not in out
    raise AssertionError("it never ran out")


async def test_an_archer_passes_a_covered_view_for_the_first_clear_one(table):
    ground = "/map draw what:wall at:B2:B5\n/map draw what:cover at:D3:D4"
    out = await round_on_orders(table, ground, "E3", "A1")
    assert "moves to C1" in out and "Sword" not in out
    assert await arrows_shot(table)


@pytest.mark.parametrize("orders", ["", "weapon:longbow"])
@pytest.mark.parametrize(("cover", "goblin"), [("F3", "G3"), ("I3", "J3")])
async def test_an_archer_gets_round_cover_in_one_move_or_more(table, cover, goblin, orders):
    out = await round_on_orders(table, f"/map draw what:cover at:{cover}", goblin, "B3", orders)
    assert "Sword" not in out and "next to" not in out and "could beat" not in out
    assert await arrows_shot(table)


async def test_an_archer_who_could_hit_from_nowhere_says_why_they_change_weapon(table):
    out = await round_on_orders(table, "/map draw what:cover at:F3", "G3", "B3", "modifier:-20")
    assert out.public.count("has no shot that could hit") == 1 and "changing to Short Sword" in out


async def test_a_gurps_archer_closes_in_when_range_and_cover_together_leave_no_roll(table):
    out = await gurps_archer(table, "/map draw what:cover at:V1", "W1", -8)
    assert "**Ash** moves" in out and "no roll" not in out


async def test_a_gurps_archer_passes_a_view_that_leaves_no_roll(table):
    """From B1 or C1 the range is -2. With -3 and a guessed PD of 3, cover's -2 is too much."""
    ground = "/map draw what:wall at:B2:B5\n/map draw what:cover at:D3:D4"
    assert "moves to C1" in await gurps_archer(table, ground, "E3", -3)


@pytest.mark.parametrize("weapon", ["", "weapon:Pistol"])
async def test_a_spent_gun_is_never_swapped_for_a_bite(table, weapon):
    await face_off(table, "imperium")
    await table.play("as gm\n/gear drop character:Barry item:ammunition")
    await table.play("/orders actions:pass repeat:True")
    await table.play(f"dice 95\n/attack character:Barry target:Orc range:70 m {weapon}")
    target = "Orc" if weapon else "only Orc"
    await table.play(f"as ann\n/orders target:{target} repeat:True {weapon}\nas gm")
    assert "orders have paused" in await fire_until_spent(table, "/orders actions:pass")
    out = await table.play("as ann\n/status")
    assert "Attack" in out.buttons and "[Repeat" not in out
    out = await table.play("/attack target:Orc")
    assert "Out of ammunition" in out and out.private and "Hand Axe" in out and not out.public


async def test_a_spent_bow_is_swapped_only_if_the_orders_name_no_weapon(table):
    await table.play("""
        as ann
        /character create name:Kest template:Scout
        as gm
        /gear add character:Kest item:Bow, Long, Basic
        /gear equip character:Kest item:Bow, Long, Basic
        /init start
        /init add name:Orc at:20 m
        /init join character:Kest
        /init begin
        /orders actions:pass
    """)
    out = await table.play("as ann\n/orders weapon:Bow, Long, Basic")
    assert "Out of ammunition" in out and "/gear equip item:Sword, Short" in out
    assert (await character(table, "Kest")).belongings.main == "Bow, Long, Basic"
    out = await table.play("/orders")
    assert "out of ammunition, and fights on with Sword, Short" in out and "paused" not in out
    assert (await character(table, "Kest")).belongings.main == "Sword, Short"


@pytest.mark.parametrize("second", ["Revolver", "Pistol, Automatic"])
async def test_orders_empty_the_gun_in_each_hand_before_drawing_a_sword(table, second):
    await table.play(f"""
        as ann
        /character create name:Kest template:Scout
        as gm
        /character set character:Kest field:Q value:30
        /gear add character:Kest item:Revolver
        /gear add character:Kest item:{second}
        /gear add character:Kest item:1 Bullet
        /gear equip character:Kest item:Revolver
        /gear add character:Kest item:2 Bullets
        /gear equip character:Kest item:{second} how:off hand
        /init start
        /init add template:Ogre figures:hp 3000
        /init join character:Kest
        dice 10 1
        /init begin
        /orders actions:pass
    """)
    out = await table.play("as ann\n/orders")
    assert "fights on with Sword, Short" in out and "paused" not in out
    assert not (await character(table, "Kest")).belongings.loaded


async def test_orders_close_in_until_a_shot_could_hit(table):
    await table.play(WREN_WITH_A_BOW.format("30 m"))
    out = await table.play("/orders")
    assert "could beat" not in out and "paused" not in out and "**Wren** moves" in out


async def test_orders_fight_hand_to_hand_when_no_shot_could_hit_there(table):
    await table.play(WREN_WITH_A_BOW.format("melee"))
    out = await table.play("/orders")
    assert "could beat" not in out and "paused" not in out and "**Round 2**" in out


async def test_an_archer_does_not_step_back_to_see_a_shot_that_could_not_hit(table):
    out = await table.play("""
        as bob
        /character create name:Wren template:Scout
        /gear buy item:long bow
        /gear buy item:20 arrows
        /gear equip item:long bow
        as gm
        /map new size:12x8
        /map draw what:wall at:G1:G3, G6:G8
        /map draw what:cover at:I4
        /init join character:Wren at:A3
        /init add template:Bandit name:Archer at:J4
        dice 10 1
        /init begin
        /orders actions:pass repeat:True
        as bob
        /orders target:Archer
    """)
    out = await table.press("Details", on=out)
    metres = [int(one) for one in re.findall(r"moves to \w+, (\d+) m from", out.text)]
    assert metres[1:] and metres == sorted(metres, reverse=True)


async def test_a_reload_after_an_attack_waits_for_the_next_round(table):
    await against_a_dummy(table, "imperium", "Wolf Scout")
    out = await table.play("as ann\ndice 99\n/orders actions:attack, reload, pass")
    assert "paused" not in out and (await fight(table)).round == 2
    assert "**Fang** reloads" in out.public.partition("**Round 2**")[2]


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


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_repeating_orders_to_aim_also_shoot(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play(f"/gear add item:{GUNS[system]} character:Ash")
    if system == "paraspace":
        await table.play("/gear add item:9 Arrows character:Ash")
    await table.play(f"/gear equip item:{GUNS[system]} character:Ash\n/init begin")
    await table.play(f"as ann\n/orders actions:aim weapon:{GUNS[system]} repeat:True\nas gm")
    await table.play("/orders actions:pass repeat:True\npress Next\npress Next\npress Next")
    ash = (await fight(table)).combatants[(await character(table, "Ash")).id]
    assert ash.last_attack is not None


@pytest.mark.parametrize(
    ("system", "bow"),
    # A poorer GURPS archer would have no roll from there, and would go on.
    [("paraspace", "Long Bow"), ("imperium", "Long Bow"), ("gurps", "Hunting Bow, skill 18")],
)
async def test_a_shooter_with_no_sight_goes_no_further_than_gives_it(table, system, bow):
    await set_up(table, "wall at:E1", system=system, goblin="T12")
    await table.play(f"as gm\n/init add name:Archer at:G1 figures:weapon {bow}")
    await table.play("/init set name:Archer initiative:99\n/orders character:Archer")
    await table.play("/init next\n/init next")
    # The line from G2 to A1 passes under the wall.
    assert await square(table, "Archer") == "G2"


async def kest_with(table, *commands):
    gear = "\n".join(f"/gear {command} character:Kest" for command in commands)
    await table.play(f"""
        as ann
        /character create name:Kest template:Scout
        as gm
        /character set character:Kest field:Q value:30
        /character set character:Kest field:Off Hand Proficiency (Gun, Pistol) value:4
        {gear}
        /init start
        /init add template:Ogre figures:hp 3000
        /init join character:Kest
        dice 10 1
        /init begin
        /orders actions:pass
        as ann
    """)


async def test_orders_for_both_weapons_reload_the_off_hand(table):
    await kest_with(
        table, "add item:Revolver", "equip item:Revolver how:off hand", "add item:Bullet"
    )
    out = await table.play("/orders mode:both weapons")
    assert "reloads Revolver" in out and "not loaded" not in out


async def test_orders_to_throw_leave_a_dropped_bow_where_it_lies(table):
    await kest_with(table, "add item:Long Bow", "equip item:Long Bow", "add item:Dagger")
    out = await table.play("/gear drop item:Long Bow\n/gear equip item:Dagger\n/orders mode:thrown")
    assert "picks up Dagger" in out and "picks up Bow" not in out


async def test_a_loaded_weapon_is_drawn_and_shot_in_one_action(table):
    stow = "/gear remove character:Kest item:longbow"
    await round_on_orders(table, stow, "F1", "A1", "weapon:longbow")
    out = await table.play("press Details")
    assert "draws Long Bow" in out and "holds Long Bow" not in out


async def test_orders_to_throw_do_not_draw_a_bow(table):
    stow = "/gear stow character:Kest\n/character set character:Kest field:Bow value:6"
    out = await round_on_orders(table, stow, "C1", "A1", "mode:thrown")
    assert "paused" not in out and "with thrown" in await table.play("press Details")


@pytest.mark.parametrize("aim", ["/orders actions:aim, attack", "/action name:Aim target:Thug"])
async def test_orders_with_no_target_shoot_whomever_was_aimed_at(table, aim):
    await table.play(f"""{ASH_WITH_A_BOW}
        /map new size:24x5
        /init join character:Ash at:A1
        /init add name:Thug at:F1 figures:Speed 3
        /init add name:Rat at:K1 figures:Speed 2
        /init begin
        as ann
        {aim}
        as gm
        /map place who:Rat at:C3
        dice 6 5 5
        /init next
        /init next
    """)
    if "orders" not in aim:
        await table.play("as ann\ndice 6 5 5\n/orders")
    assert await last_target(table, "Ash") == "Thug"
