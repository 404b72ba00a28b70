"""Range, cover, sight, reach and areas, as each game reads them from the map."""

import re

import pytest

from tests.cogs.games import character, fight
from tests.cogs.play.on_a_map import TEMPLATES, actions, refused, set_up, square
from tests.cogs.play.scenes import every_system, fight_with

# A long bow's RNG is 10 cm for each point of PH.
ARCHER = [
    "/init add name:Far at:K1 figures:hp 5000",
    "/init add name:Further at:L1 figures:hp 5000",
    "/character set character:Barry field:PH value:4",
    "/gear add character:Barry item:Longbow",
    "/gear add character:Barry item:Arrow quantity:9",
]
# How each game's ambushers get something to shoot with, and what cover adds to a shot at them.
AMBUSH = {
    "paraspace": ("template:Scout", "Laser Pistol", "+7 half cover"),
    "imperium": ("template:Bystander", "Pistol, Medium", "-20 Half Cover"),
    "gurps": ("template:Guard", "Sidearm", "-2 half cover"),
}


async def archer(table, *draws, goblin="F1"):
    ready = ["/init remove name:Barry", "/gear equip character:Barry item:Longbow"]
    ready += ["/gear reload character:Barry", "/init join character:Barry at:A1"]
    await set_up(table, *ARCHER, *ready, *draws, goblin=goblin)
    await table.play("as gm\n/orders character:NPCs cancel:True\nas ann")


async def shot(table, line):
    """What a shot says, which is then taken back."""
    out = await table.play(f"as ann\ndice 2\n/attack target:{line}")
    await table.play("as gm\n/undo\nas ann")
    return out


async def test_rng_40_is_half_range_at_10_m_full_at_20_and_double_at_22(table):
    await archer(table)
    near, far, further = [await shot(table, name) for name in ("Goblin", "Far", "Further")]
    assert "From the map: 10 m." in near and "-1 range" in near
    assert "From the map: 20 m." in far and "-1 range" not in far and "+8 range" not in far
    assert "From the map: 22 m." in further and "+8 range" in further


async def test_cover_at_e1_shields_only_f1_and_a_wall_at_c1_stops_every_shot(table):
    await archer(table, "cover at:E1")
    out = await shot(table, "Goblin")
    assert "From the map: 10 m, half cover" in out and "+7 half cover" in out
    assert "half cover" not in await shot(table, "Far")
    await table.play("as gm\n/map draw what:wall at:C1\nas ann")
    for name in ("Goblin", "Far", "Further"):
        assert f"cannot see {name}" in await refused(table, f"/attack target:{name}")


async def test_what_a_player_types_overrides_the_map_once_and_both_are_shown(table):
    await archer(table, "cover at:E1")
    out = await shot(table, "Goblin range:30 m modifier:quarter cover")
    assert "+8 range" in out and "+4 quarter cover" in out and "+7 half" not in out
    assert "Range 30 m, as typed. The map has 10 m." in out
    assert "Quarter cover, as typed. The map has half cover." in out
    out = await table.play("as gm\ndice 2\n/attack character:Barry target:Goblin range:30 m")
    assert "as typed" not in out
    assert not any(c.ranges for c in (await fight(table)).combatants.values())


async def test_a_shooter_is_in_melee_next_to_the_target_and_running_after_a_move(table):
    await archer(table, goblin="B2")
    assert "+8 shooter in melee" in await shot(table, "Goblin")
    out = await shot(table, "Far from:C1")
    assert "moves to C1" in out and "+5 shooter running" in out and "16 m" in out


async def test_a_flash_catches_whoever_is_in_sight_and_asks_first_about_a_friend(table):
    await table.play("as bob\n/character create name:Zev template:Sorcerer")
    await set_up(
        table,
        "/character set character:Zev field:Blinding Flash value:yes",
        "/init join character:Zev at:A3",
        "/init add name:Shaded at:C5",
        "wall at:A4:D4",
    )
    await table.play("as gm\n/gear drop character:Zev item:Staff")
    asked = await table.play("/cast character:Zev power:Blinding Flash")
    assert "would also catch **Barry**" in asked
    out = await table.play("dice 10\npress Go ahead")
    (cast,) = [line for line in out.text.split("\n") if " casts " in line]
    assert "Goblin" in cast and "Shaded" not in cast


async def test_a_smite_finds_the_undead_around_the_smiter(table):
    await set_up(
        table,
        "/character set character:Barry field:Smite Undead value:2",
        "/init add name:Skeleton at:B2",
        "/init add name:Zombie at:T12",
    )
    out = await table.play("/cast power:Smite Undead\nas gm\n/log")
    assert "Smite Undead on **Skeleton**." in out


async def test_a_grenade_at_a_square_finds_who_is_near_it_and_not_behind_a_wall(table):
    await set_up(
        table,
        "/gear add character:Barry item:Fragmentation Grenade",
        "/init add name:Guide at:G3 side:Players",
        "/init add name:Lurker at:H2 hidden:True figures:con 900",
        "/init add name:Shaded at:H5",
        "/init add name:Distant at:N1",
        "wall at:H4",
        system="imperium",
    )
    assert "Only a blast" in await refused(table, "/attack target:H1")
    assert "cannot see H4" in await refused(table, "/attack target:H4 weapon:Frag")
    asked = await refused(table, "/attack target:H1 weapon:Frag modifier:+200")
    assert "would also catch **Guide**." in asked
    out = await table.play("dice 50\npress Go ahead")
    assert "centred on H1" in out and "Lurker" not in out
    names = ("Barry", "Goblin", "Guide", "Lurker", "Shaded", "Distant")
    hurt = [name for name in names if (await character(table, name)).lost]
    assert hurt == ["Goblin", "Guide", "Lurker"]


async def test_in_the_imperium_a_shooter_stays_put_and_a_fighter_closes_in_melee(table):
    await set_up(table, system="imperium", goblin="D1")
    assert "stays put" in await refused(table, "/attack target:Goblin from:B1")
    assert "out of reach" in await refused(table, "/attack target:Goblin weapon:Fist from:A2")
    out = await table.play("/attack target:Goblin weapon:Fist from:C2")
    assert "moves to C2" in out and "Fist" in out and await square(table) == "C2"


@every_system
async def test_an_ambush_by_shooters_behind_cover_needs_nothing_written_down(table, system):
    template, gun, cover = AMBUSH[system]
    await table.play(f"""
        /setup system:{system}
        as ann
        /character create name:Barry template:{TEMPLATES[system]}
        as gm
        /gear add character:Barry item:{gun}
        /gear equip character:Barry item:{gun}
        /map new size:10x5
        /map draw what:cover at:H1:H5
        /map draw what:fog at:I1:J5
        /init join character:Barry
        /init add {template} name:Bandit count:2 at:I2:I3
    """)
    for name in ("Bandit 1", "Bandit 2"):
        await table.play(f"/gear add character:{name} item:{gun}")
        await table.play(f"/gear equip character:{name} item:{gun}")
    assert "Bandit" not in (await table.play("/init begin")).public
    await table.play("/map draw what:reveal at:all")
    at_barry = await table.play(
        f"/attack character:Bandit 2 target:nearest weapon:{gun} modifier:-99"
    )
    length = "8 yd" if system == "gurps" else "16 m"
    assert f"From the map: {length}." in at_barry
    back = await table.play(f"/attack character:Barry target:Bandit 2 weapon:{gun} modifier:+9")
    assert f"From the map: {length}, half cover." in back
    # In GURPS the working against an NPC is for the GM alone.
    assert cover in back or cover in await table.press("Details", on=back)
    await table.play("/map draw what:wall at:E1:E4\n/heal target:Barry")
    assert "cannot see" in await refused(
        table, f"/attack character:Bandit 1 target:Barry weapon:{gun}"
    )
    await table.play(f"/orders character:Bandit 1 weapon:{gun} repeat:True\n/init next all:True")
    for _ in range(6):
        if await square(table, "Bandit 1") == "I2":
            await table.play("/init next all:True")
    assert await square(table, "Bandit 1") != "I2"


@every_system
@pytest.mark.parametrize("mapped", [True, False])
async def test_nobody_loots_or_gives_from_across_the_field(table, system, mapped):
    away = [] if mapped else ["/map remove", "/init set name:Goblin at:40 m"]
    gifts = [f"/gear add character:{name} item:Trinket how:custom" for name in ("Barry", "Goblin")]
    await set_up(table, *gifts, *away, system=system)
    assert "out of reach" in await refused(table, "/gear give item:Trinket to:Goblin")
    await table.play("as gm\n/init add name:Spare\n/damage target:Goblin amount:90000\nas ann")
    out = await refused(table, "/gear loot target:Goblin")
    assert "out of reach" in out and "Close in" in out.buttons
    near = "C1" if mapped else "2"
    out = await table.play(
        f"as gm\n/init set name:Goblin at:{near}\nas ann\n/gear loot target:Goblin"
    )
    assert "closes with **Goblin**" in out and "Trinket" in out


@pytest.mark.parametrize(("system", "action"), [("paraspace", "First aid"), ("imperium", "Treat")])
async def test_first_aid_needs_the_patient_within_a_move(table, system, action):
    await set_up(table, "/damage target:Goblin amount:30", system=system)
    had = await actions(table)
    assert "18 m away" in await refused(table, f"/action name:{action} target:Goblin")
    await table.play("as gm\n/map place who:Goblin at:D1")
    out = await table.play(f"/action character:Barry name:{action} target:Goblin")
    assert had and "closes with **Goblin**, at C1" in out


async def test_in_gurps_a_retreat_needs_a_free_square_and_takes_it(table):
    await set_up(table, "/action character:Goblin name:Retreat", system="gurps", goblin="B1")
    await table.play("as gm\n/map draw what:wall at:A2:C2")
    hit = "dice 3 3 3 1 2 2\n/attack character:Barry target:Goblin"
    assert "steps back to C1" in await table.play(hit)
    assert await square(table, "Goblin") == "C1"
    await table.play("/undo\n/map draw what:wall at:C1")
    assert "retreat" not in await table.play(hit) and await square(table, "Goblin") == "B1"


async def test_status_says_where_an_npc_went_that_a_retreat_found(table):
    await table.play("""
        /setup system:gurps
        as ann
        /character create name:Raz template:Guard
        /action name:Retreat
        as gm
        /map new
        /map draw what:wall at:A2:F2
        /init join character:Raz at:B1
        /init add name:Shade at:A1 hidden:True figures:speed 1
        /init add name:Brute at:C1 figures:skill 14, speed 9
        /init begin
        dice 3 3 3 2 2 2
        /attack target:Raz
    """)
    out = await table.play("as ann\n/status")
    assert f"**Shade** makes way, and is at {await square(table, 'Shade')}" in out


@pytest.mark.parametrize(
    ("mode", "furthest"), [("", "C1"), ("All-Out Strong", "E1"), ("Move and Attack", "H1")]
)
async def test_in_gurps_the_manoeuvre_says_how_far_an_attack_closes(table, mode, furthest):
    await set_up(table, "/init set name:Barry figures:move 6", system="gurps")
    attack = "/attack character:Barry target:Goblin" + (mode and f" mode:{mode}")
    await table.play(f"as gm\n/map place who:Goblin at:{chr(ord(furthest[0]) + 1)}1")
    assert "out of reach" in await refused(table, attack)
    await table.play(f"/map place who:Goblin at:{furthest}")
    assert "closes with" in await table.play(attack)


async def test_a_forecast_plays_on_the_map(table):
    slow = "/init set name:Goblin figures:hp 5"
    await set_up(table, "wall at:E1:E52", "door at:E52", slow, new="size:12x52")
    out = await table.play("as gm\n/forecast plays:10")
    # The only way round is over 100 squares long, and neither goes 20 in a Round.
    assert "nearest foe" in out and int(re.search(r"About ..([0-9]+) Rounds", out.text)[1]) >= 3


@every_system
async def test_nobody_is_told_to_shoot_through_a_wall(table, system):
    await fight_with(table, system, "/map new size:40x5", "/init add name:Orc at:AN1")
    await table.play("/map draw what:wall at:T1:T4")
    out = await table.play(
        "/attack character:Ash target:Orc" + " weapon:Unarmed" * (system == "imperium")
    )
    assert "behind a wall" in out and "/move to:Orc" in out and "shoots" not in out


async def test_a_range_typed_for_a_square_is_shown_beside_the_maps(table):
    await set_up(table, "/gear add item:Fragmentation Grenade character:Barry", system="imperium")
    out = await table.play("/attack target:I1 weapon:frag range:short")
    assert "Range short range, as typed. The map has 16 m." in out.public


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


async def test_a_hidden_shooter_s_margin_does_not_give_away_the_range(table):
    await set_up(table, "/init add name:Sniper at:C1 hidden:True")
    out = await table.play(
        "as gm\ndice 9 2\n/attack character:Sniper target:Barry mode:shot modifier:+9"
    )
    assert "Damage `" in out.public and "Hit by" not in out.public


async def test_a_talent_with_little_ms_left_reaches_the_next_square(table):
    fields = ("talents value:Pyrokinesis", "MS value:2", "Res value:9")
    lines = [f"/character set character:Barry field:{field}" for field in fields]
    lines += ["/init add name:Far at:C1"]
    await set_up(table, *lines, system="imperium", goblin="B2", new="scale:5")
    assert "reaches only" in await refused(table, "/cast power:Pyrokinesis target:Far amount:1")
    assert "Barry** burns" in await table.play("/cast power:Pyrokinesis target:Goblin amount:1")


@pytest.mark.parametrize("command", ["/attack", "/orders"])
@pytest.mark.parametrize(
    ("system", "weapon", "arming"),
    [
        ("imperium", "Laser Drill", "/gear add character:Barry item:Laser Drill"),
        (
            "gurps",
            "Anvil",
            "/character set character:Barry field:weapon value:Anvil, 14, 1d cr, thrown, range 1/2",
        ),
    ],
)
async def test_the_shortest_range_reaches_the_next_square(table, system, weapon, arming, command):
    ready = f"/gear equip character:Barry item:{weapon}"
    await set_up(
        table, arming, ready, "/init add name:Far at:C1", system=system, goblin="B2", new="scale:5"
    )
    await refused(table, f"/attack target:Far weapon:{weapon}")
    out = await table.play(f"{command} target:Goblin")
    assert re.search(
        r"Barry\*\* (hits|misses|attacks)|Goblin\*\* (dodges|parries|blocks)", out.public
    )


async def test_a_players_odds_step_over_a_fallen_npc_as_the_attack_does(table):
    await set_up(table, "wall at:A2:C2", "/init add name:Rat at:B1", goblin="C1")
    await table.play("as gm\n/damage target:Rat amount:999\nas ann")
    assert "Hits, if they do not defend" in await table.play("/odds attack target:Goblin")


async def test_a_gms_odds_say_when_something_unseen_would_stop_the_attack(table):
    await set_up(table, "wall at:A2:C2", "/init add name:Rat at:B1 hidden:True", goblin="C1")
    odds = "as gm\n/odds attack target:Goblin character:Barry"
    assert "Barry would be stopped on the way" in await table.play(odds)
    await table.play("""
        /init remove name:Rat
        /init set name:Barry figures:Q 20
        /map place who:Goblin at:D1
        /map draw what:wall at:C1
        /map draw what:fog at:C1
    """)
    assert "Barry would be stopped on the way" in await table.play(odds)


async def test_naming_someone_does_not_stretch_a_blast_to_them(table):
    arming = "/gear add character:Barry item:Fragmentation Grenade"
    await set_up(table, arming, "/init add name:Far at:T12", system="imperium", goblin="H1")
    out = await table.play("dice 50\n/attack target:Goblin, Far weapon:Frag modifier:+200")
    assert "centred on H1" in out and not (await character(table, "Far")).lost


async def test_area_fire_must_have_the_range_for_everyone_named(table):
    arming = "/gear add character:Barry item:Flame Thrower"
    far = "/init add name:Far at:T12"
    await set_up(table, arming, far, system="imperium", goblin="B1", new="scale:10")
    out = await refused(table, "/attack target:Goblin, Far weapon:Flame mode:area")
    assert "does not reach" in out


async def test_a_blast_that_waits_on_a_question_is_refused_once_the_map_has_gone(table):
    await set_up(table, "/gear add character:Barry item:Fragmentation Grenade", system="imperium")
    await table.play("/attack target:B1 weapon:Frag\nas gm\n/map remove\nas ann")
    assert "There is no map" in await refused(table, "press Go ahead")
