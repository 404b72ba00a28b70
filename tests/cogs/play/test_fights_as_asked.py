"""In a fight, what was asked is done or refused: no other target, weapon or duration."""

from pathlib import Path

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, fight, line_up, muster
from tests.cogs.play.test_distances import face_off

RHEA = Path(__file__).parents[2] / "plays" / "imperium" / "rhea.yaml"


async def ordered(table, *names):
    combatants = (await fight(table)).combatants
    return [name for name in names if combatants[(await character(table, name)).id].orders]


@pytest.mark.parametrize("how", ["target:Ash", "actions:attack Ash"])
@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_gms_orders_set_only_her_foes_on_a_player(table, system, how):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play("/init add name:Friend side:Players")
    assert "side: **Friend**" in await table.play(f"/orders {how}")
    assert await ordered(table, "Goblin", "Friend") == ["Goblin"]
    await table.play("/init remove name:Goblin")
    assert "their own side" in await table.play(f"/orders {how}")
    await table.play(f"/orders character:Friend {how}")
    assert await ordered(table, "Friend") == ["Friend"]


async def fire_until_spent(table, again):
    for _ in range(120):
        out = await table.play(again)
        if "Out of ammunition" in out:
            return out
        assert "Bite" not in out and "Fist" not in out
    raise AssertionError("it never ran out")


@pytest.mark.parametrize("weapon", ["", "weapon:Pistol"])
async def test_a_spent_gun_is_never_swapped_for_a_bite(table, weapon):
    await face_off(table, "imperium")
    await table.play("as gm\n/gear drop character:Barry item:ammunition")
    await table.play("/orders actions:pass repeat:True")
    await table.play(f"dice 95\n/attack character:Barry target:Orc range:70 m {weapon}")
    target = "Orc" if weapon else "only Orc"
    await table.play(f"as ann\n/orders target:{target} repeat:True {weapon}\nas gm")
    assert "orders have paused" in await fire_until_spent(table, "/orders actions:pass")
    for line in ("press Repeat", "/attack target:Orc"):
        out = await table.play(f"as ann\n{line}")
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


async def test_repeat_after_a_throw_throws_nothing_else(table):
    await face_off(table, "paraspace")
    await table.play("as gm\n/gear add character:Barry item:Dagger, Combat")
    await table.play(
        "dice 1 9\nas ann\n/attack target:Orc mode:thrown\nas gm\n/orders actions:pass"
    )
    assert "picks up Sword, Large" in await table.play("as ann\npress Repeat")


async def adept_against_orc(table):
    await line_up(table, "Orc")
    await table.play("/init add template:Adept\n/init set name:Adept side:Players\n/init next")


async def test_repeating_a_punch_spends_no_qp(table):
    await adept_against_orc(table)
    await table.play("dice 6 6 4\n/attack character:Adept target:Orc\n/init next")
    assert "misses **Orc** with Punch" in await table.play("dice 6 6 4\npress Repeat")


async def end_round(table):
    number, told = (await fight(table)).round, ""
    while (await fight(table)).round == number:
        told += (await table.play("as gm\n/init next all:True")).public
    return told


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_round_with_no_action_left_does_not_count(table, system):
    await face_off(table, system)
    await table.play("/init next all:True")
    await table.play("as gm\n/effect target:Barry, Orc name:Hex modifier:-2 duration:1 round")
    first = await end_round(table)
    assert "Hex ends for **Orc**" in first and "Hex ends for **Barry**" not in first
    assert "Hex ends for **Barry**" in await end_round(table)


async def test_nor_does_it_for_a_power(table):
    await line_up(table, "Orc", "Imp")
    await table.play("/init add template:Adept\n/init next")
    await table.play("dice 2 2 2\n/cast character:Adept power:Dread target:Orc modifier:willing")
    assert [effect.seconds for effect in (await character(table, "Orc")).effects] == [10 + 1]


async def test_nor_for_gas(table):
    await face_off(table, "imperium")
    await table.play("as gm\n/gear add character:Barry item:Tear Gas Grenade\n/init add name:Imp")
    await table.play("/init set name:Imp initiative:0\n/action character:Orc name:Move")
    await table.play(
        "dice 50 6 2 2 1 1\nas ann\n/attack target:Orc, Imp weapon:Tear Gas modifier:+90"
    )
    orc, imp = [(await character(table, name)).effects[0].seconds for name in ("Orc", "Imp")]
    assert orc - imp == 10


@pytest.mark.parametrize("line", ["/init end", "/init remove name:Barry", "/init remove name:Orc"])
async def test_first_aid_is_finished_and_rolled(table, line):
    await face_off(table, "paraspace")
    await table.play("as gm\n/gear add character:Barry item:Medical Kit")
    await table.play("/damage target:Orc amount:10")
    out = await table.play("dice 9 9\n/action character:Barry name:First aid target:Orc")
    assert "starts first aid" in out
    assert "**Orc** heals" in await table.play(f"dice 9\n{line}")
    assert (await character(table, "Barry")).stance.treatment is None


async def test_a_casting_is_finished_and_rolled(table):
    await table.play("""
        as ann
        /character create name:Zed template:Sorcerer
        as gm
        /init start
        /init add name:Orc
        /init join character:Zed
        /init begin
        /init set name:Orc initiative:30
    """)
    power = "Aided Defence, Basic"
    await table.play(f"/cast character:Zed power:{power}\npress Put away")
    assert (await character(table, "Zed")).stance.magic_task
    out = await table.play("dice 9\n/init end")
    assert f"**Zed** casts {power}" in out and "[Luck]" not in out


async def test_a_trance_is_finished(table):
    await table.play(f"""
        /setup system:imperium
        /character import file:{RHEA}
        /damage target:Rhea amount:5
        /init start
        /init join character:Rhea
        /init add name:Orc
        /init begin
    """)
    await table.play("/cast character:Rhea power:Psyche Healing amount:5")
    assert "entranced" in await table.play("press Go ahead")
    assert "heals" in await table.play("/init end")


async def test_what_waited_for_the_melee_phase_is_done_or_named(table):
    await face_off(table, "imperium")
    await table.play("as gm\n/init set name:Orc initiative:99")
    assert "waits for the melee" in await table.play(
        "as ann\n/action name:Move detail:bars the door"
    )
    assert "bars the door" in await table.play("as gm\n/init end")
    await table.play("/undo\n/undo\nas ann\n/attack target:Orc weapon:Fist")
    assert "does not get to act as declared" in await table.play("as gm\n/init end")


async def test_an_attack_that_awaits_a_defence_is_not_dropped_in_silence(table):
    await line_up(table, "Orc", "Ash")
    await table.play("as ann\n/defence standing:ask\nas gm\ndice 2 2 2\n/attack target:Ash")
    assert "**Orc** had begun was waiting for an answer" in await table.play("/init end")
