"""Warnings that are true, lines that are told once, and words that are taken as they are meant."""

import pytest

FANG = "/setup system:imperium\nas ann\n/character create name:Fang template:Wolf Scout\nas gm"
SET = "/character set character:Fang field:"
ESPER = f"{FANG}\n{SET}talents value:Psyche Healing\n{SET}MS value:10\n{SET}Res value:10"
THUG = "/init start\n/init join character:party\n/init add name:Thug figures:con 90, speed 1"
BEGIN = "dice 10 1\n/init begin"
MIND = "/cast power:Psyche Healing (mind) amount:"


async def test_healing_that_would_reach_only_the_espers_own_ms_is_refused(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:15 type:mental\nas ann")
    assert "all the MS that it healed" in await table.play(f"{MIND}5")


async def test_an_esper_who_heals_some_of_the_cost_is_not_warned_of_catatonia(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:12 type:mental\nas ann")
    out = await table.play(f"{MIND}8")
    assert "heals themselves for **8**" in out and "leaving 2" in out and "catatonic" not in out


async def test_a_trance_names_the_round_of_the_next_turn_and_ends_with_one_bar(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:5\n{THUG}\n{BEGIN}\nas ann")
    out = await table.play("/cast power:Psyche Healing amount:3")
    assert "works in Round 7" in out and "no turn to use before Round 8" in out
    await table.play("press Go ahead")
    out = await table.play("as gm\n/init end")
    assert "heals themselves" in out and str(out).count("**Fang** ▰") == 1


@pytest.mark.parametrize("dice", ["100", "1 2"])
async def test_a_failed_disarm_is_told(table, dice):
    await table.play(f"{FANG}\n{SET}Hand Weapons (Ancient) value:50")
    await table.play(f"/gear add item:Whip character:Fang\n{THUG}, agl 1, str 90, weapon Spear")
    await table.play("/orders actions:pass\nas ann\n/orders target:Thug weapon:whip mode:disarm")
    out = await table.play(f"as gm\ndice 10 1 30 100 1 {dice}\n/init begin")
    assert "hits **Thug**" in out
    assert "keeps hold of their Spear" in out
    assert "Entangling" in await table.play("/lookup disarm")


async def test_orders_say_that_a_blast_with_no_map_spares_its_thrower(table):
    await table.play(f"{FANG}\n/gear add item:Stun Grenade character:Fang\n{THUG} at:5 m")
    await table.play("/init add name:Ally figures:con 9, speed 2\n/orders actions:pass\nas ann")
    await table.play("/orders target:Thug weapon:stun grenade\nas gm")
    out = await table.play("dice 10 1 1 1\n/init begin")
    assert "blankets" in out and "is within the radius" in out


async def test_a_mask_that_goes_on_too_late_says_so(table):
    await table.play(f"{FANG}\n/gear add item:Gas Mask character:Fang")
    await table.play(f"{THUG}, weapon Tear Gas Grenade\ndice 1 10\n/init begin\n/init next")
    await table.play("dice 1\n/attack character:Thug target:Fang weapon:tear gas")
    assert "too late" in await table.play("/gear wear item:gas mask character:Fang")


@pytest.mark.parametrize("system", ["imperium", "paraspace"])
async def test_nobody_aims_at_a_foe_behind_a_wall(table, system):
    template = "Wolf Scout" if system == "imperium" else "Scout"
    await table.play(f"""
        /setup system:{system}
        as ann
        /character create name:Fang template:{template}
        as gm
        /map new size:8x4
        /map draw what:wall at:D1:D4
        /init join character:Fang at:A1
        /character create name:Guard template:{template} npc:True
        /init join character:Guard at:G1
        dice 10 1
        /init begin
    """)
    if system == "paraspace":
        await table.play("/gear equip item:bow character:Fang")
    assert "cannot see Guard" in await table.play("/action name:aim target:Guard character:Fang")


async def test_a_skills_type_needs_no_colon(table):
    await table.play(FANG)
    out = await table.play("as ann\n/xp attempt advance:art pottery")
    assert "Art: Pottery" in out


async def test_part_of_a_name_raises_the_one_such_skill_that_is_known(table):
    await table.play(f"{FANG}\n{SET}skill points value:5\nas ann")
    assert "costs 1 skill point" in await table.play("/xp attempt advance:projectile")


async def test_the_left_hand_is_the_off_hand(table):
    await table.play(f"{FANG}\nas ann")
    assert "in the off hand" in await table.play("/gear equip item:pistol how:left hand")


async def test_status_has_no_bar_of_someone_who_only_rested_alongside(table):
    await table.play(
        "/setup system:imperium\nas bob\n/character create name:Doc template:Fox Pilot"
    )
    await table.play(f"{FANG}\n{SET}talents value:Body Control\nas ann")
    await table.play("/cast power:Body Control (Str) amount:1\nas gm\n/rest hours:8")
    out = await table.play("as ann\n/status")
    assert "**Doc**" not in out
    assert "Body Control ends" in out


async def test_status_says_when_it_tells_of_the_same_harm_again(table):
    await table.play(f"{FANG}\nas ann\n/status\nas gm")
    for _ in range(8):
        await table.play(f"/say character:Fang text:{'word ' * 80}")
    await table.play("/damage target:Fang amount:5\nas ann")
    assert "Only since you last looked" in await table.play("/status")
    out = await table.play("/status")
    assert "told some of it before" in out and "Only since you last looked" not in out


@pytest.mark.parametrize(
    ("way", "now"),
    [("to Guards", "towards"), ("to all Guard", "towards"), ("away from Guards", "away")],
)
async def test_orders_move_towards_or_away_from_a_group(table, way, now):
    await table.play(f"{FANG}\n/init start\n/init join character:party")
    await table.play("/init add name:Guard count:3 figures:con 30, speed 1 at:90 m")
    await table.play("/init add name:Guard figures:con 30, speed 1 at:90 m hidden:True\nas ann")
    out = await table.play(f"/orders actions:move {way}, pass")
    assert "**Guard 1**, **Guard 2**, **Guard 3**" in out and "Guard 4" not in out
    await table.play("as gm\n/init remove name:Guard 1\n/orders actions:pass")
    out = await table.play("dice 10 1 1 1\n/init begin")
    assert f"moves {now}" in out and ("Guard 3" in out or "1 other" in out)


async def test_orders_move_to_those_of_a_group_who_are_not_yet_reached(table):
    await table.play(f"{FANG}\n/map new size:30x4\n/init join character:Fang at:A1")
    await table.play("/init add name:Guard count:2 figures:con 30, speed 1 at:B1, Z1")
    await table.play("/orders actions:pass\nas ann\n/orders actions:move to Guards, pass")
    out = await table.play("as gm\ndice 10 1 1\n/init begin")
    assert "**Fang** moves" in out and "Fang at A1" not in out


async def test_status_has_no_lone_heading_where_a_trance_ends(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:5\n{THUG}\n{BEGIN}")
    await table.play("as ann\n/cast power:Psyche Healing amount:3\npress Go ahead\n/status")
    await table.play("as gm\n" + "/init next\n" * 6)
    out = await table.play("as ann\n/status")
    assert "thanks to Psyche Healing" in out and "**Round 7**" not in out
