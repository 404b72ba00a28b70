"""Range without a map: it holds for the pair, limits melee, and changes as they move."""

import random

import pytest

from rules.core import requests as r
from rules.core.combat.fight import Combatant
from rules.core.map import distances
from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM, character, fight, stored
from tests.cogs.play.reading import last_target
from tests.cogs.play.scenes import BARRYS, face_off
from tests.rules.game import Game


async def gap(table, one="Barry", other="Orc"):
    ids = [(await character(table, name)).id for name in (one, other)]
    found = distances.between((await stored(table)).scene(), *ids)
    return found and found.text


async def test_shot_from_900_m_barry_cannot_answer_with_his_sword(table):
    await face_off(table, "paraspace")
    await table.play("as gm\ndice 1 9\n/attack character:Orc target:Barry mode:shot range:900 m")
    before = await fight(table)
    out = await table.play("as ann\n/attack target:Orc")
    assert "out of reach, 900 m away" in out and out.private and "/move to:Orc" in out
    assert await fight(table) == before
    assert "closes" not in await table.play("/attack target:Orc range:1 m")
    assert await gap(table, "Orc", "Barry") == "1 m"


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_moving_changes_the_distance_that_the_gm_set(table, system):
    _, weapon, unit, move = BARRYS[system]
    await face_off(table, system, f"at:100 {unit}")
    assert f"out of reach, 100 {unit} away" in await table.play(
        f"/attack target:Orc weapon:{weapon}"
    )
    assert f"is now {100 - move} {unit} away" in await table.play("/move to:Orc")
    await table.play("/undo")
    assert f"is now {100 + move} {unit} away" in await table.play("/move to:away from Orc")
    await table.play("/undo\n/action name:Move target:Orc")
    assert await gap(table, "Orc", "Barry") == f"{100 - move} {unit}"
    await table.play("as gm\n/init set name:Orc at:7")
    assert await gap(table) == f"7 {unit}"


@pytest.mark.parametrize(
    ("system", "mode", "furthest"),
    [
        ("paraspace", "", 1 + 4),
        ("imperium", "", 1 + 30),
        ("gurps", "", 1 + 1),
        ("gurps", "mode:All-Out Determined", 1 + 3),
    ],
)
async def test_a_blow_takes_the_move_that_goes_with_it(table, system, mode, furthest):
    _, weapon, unit, _ = BARRYS[system]
    await face_off(table, system)
    attack = f"/attack target:Orc weapon:{weapon} {mode} range:"
    assert "out of reach" in await table.play(f"{attack}{furthest + 1} {unit}")
    assert "**Barry** closes with **Orc**" in await table.play(f"{attack}{furthest} {unit}")
    assert await gap(table) == f"1 {unit}"


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_with_nothing_declared_nothing_is_tracked(table, system):
    await face_off(table, system)
    assert "Nobody has said" in await table.play("/move to:Orc")
    assert "someone else" in await table.play("/move to:Barry")
    assert "Give the range" in await table.play("/attack target:Orc range:yonder")
    assert (await table.play(f"/attack target:Orc weapon:{BARRYS[system][1]}")).public
    assert await gap(table) is None


@pytest.mark.parametrize("actions", ["", "actions:attack, attack"])
@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_orders_close_the_distance_and_then_strike(table, system, actions):
    _, weapon, unit, move = BARRYS[system]
    await face_off(table, system)
    orders = f"/orders weapon:{weapon} range:{2 * move + 2} {unit} repeat:True {actions}"
    told = (await table.play(orders)).public
    for _ in range(3):
        told += (await table.play("as gm\n/orders actions:pass")).public
    # A summary tells only the last of several moves, and the second ends two paces off.
    assert f"towards **Orc**, and is now 2 {unit} away" in told and told.count("closes with") == 1
    assert "paused" not in told and await gap(table) == f"1 {unit}"


async def test_orders_can_list_a_move(table):
    await face_off(table, "paraspace", "at:20 m")
    await table.play("/orders actions:move away from Orc, pass")
    assert await gap(table) == "24 m"


async def test_repeat_follows_someone_who_has_got_away(table):
    await face_off(table, "gurps")
    await table.play("dice 6 6 4\n/attack target:Orc range:1 yd\nas gm")
    await table.play("/move to:away from Barry")
    assert "**Barry** moves next to **Orc**" in await table.play("as ann\npress Repeat")


async def test_a_distance_keeps_the_unit_that_was_typed(table):
    await face_off(table, "paraspace", "at:60 cm")
    assert "is now 52 cm away" in await table.play("/move to:Orc")
    assert "is now 18 ft away" in await table.play("/move to:Orc range:30 feet")


async def test_a_sprint_builds_up_at_the_standard_rate(table):
    await face_off(table, "paraspace", "at:100 cm")
    await table.play("as gm\n" + "/action name:Sprint target:Orc character:Barry\n" * 2)
    assert await gap(table) == f"{100 - 8 - 15} cm"


async def test_orders_close_in_while_they_slow_from_a_sprint(table):
    await face_off(table, "paraspace", "at:24 cm")
    await table.play("/action name:Sprint target:Orc\n/orders target:Orc")
    assert await gap(table) == f"{24 - 8 - 8} cm"


async def test_a_listed_sprint_heads_for_the_foe_of_the_orders(table):
    await face_off(table, "paraspace", "at:100 cm")
    await table.play("/orders actions:sprint, sprint target:Orc")
    assert await gap(table) == f"{100 - 8 - 15} cm"


async def test_a_far_band_takes_one_move_to_cross(table):
    await face_off(table, "paraspace", "at:double range")
    assert "out of reach, at double range" in await table.play("/attack target:Orc")
    assert "moves next to" in await table.play("/move to:Orc")


@pytest.mark.parametrize(
    ("typed", "penalty"), [("3 yd", -1), ("20 yards", -6), ("18 m", -6), ("21 yd", -7), ("-4", -4)]
)
async def test_gurps_takes_the_penalty_from_the_distance(table, typed, penalty):
    await face_off(table, "gurps", f"at:{typed}")
    await table.play('as gm\n/character set character:Barry field:weapon value:"Sidearm"')
    await table.play("as ann\ndice 6 6 4\n/attack target:Orc weapon:Sidearm modifier:+9")
    out = await table.play("as gm\npress Details")
    assert f"{penalty} range" in out


async def test_a_spell_needs_the_range_that_holds(table):
    await table.play("""
        as ann
        /character create name:Zed template:Sorcerer
        as gm
        /init start
        /init add name:Orc at:900 m
        /init join character:Zed
        /init begin
    """)
    power = (await table.play("suggest /cast character:Zed power:")).values[0]
    assert "Orc is 900 m away" in await table.play(f"/cast character:Zed target:Orc power:{power}")


async def test_a_hidden_npcs_distance_is_the_gms(table):
    await face_off(table, "gurps")
    out = await table.play("as gm\n/init add name:Lurker hidden:True at:77 yd")
    moved = await table.play("/move character:Lurker to:Barry")
    assert await gap(table, "Lurker", "Barry") == "72 yd"
    assert not any(word in out.public + moved.public for word in ("77", "72", "Lurker"))
    assert "away" not in await table.play("as ann\n/move to:Lurker")


@pytest.mark.parametrize(
    ("system", "kept", "now"),
    [
        ("paraspace", "35", "35 cm"),
        ("paraspace", "long", "double range"),
        ("imperium", "1,200", "1200 m"),
        ("imperium", "anything", None),
        ("gurps", "-3", "-3"),
    ],
)
def test_ranges_as_the_first_release_stored_them_hold_both_ways(system, kept, now):
    game = Game(SYSTEMS[system])
    one, other = (game.add(BARRYS[system][0], name=name) for name in "AB")
    game.start(one, other)
    game.fight.combatants[one] = Combatant("NPCs", ranges={other: kept})
    for pair in ((one, other), (other, one)):
        found = distances.between(game.scene(), *pair)
        assert (found and found.text) == now


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_every_distance_reads_back_as_it_is_shown(system):
    chance, measures = random.Random(1), SYSTEMS[system].measures
    for _ in range(200):
        unit = chance.choice(measures.units)
        read = measures.read(f"{chance.randrange(10**6)}.{chance.randrange(1000)}{unit.symbol}")
        assert measures.read(read.text) == read and read.unit is unit


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_orders_given_at_any_distance_never_stall(system, seed):
    chance, game = random.Random(seed), Game(SYSTEMS[system], seed)

    def side(npc):
        templates = game.system.templates(game.scene(), "", npc=npc)
        return [game.add(chance.choice(templates), name=f"{npc} {n}", npc=npc) for n in range(2)]

    party, foes = side(False), side(True)
    game.start(*party, *foes)
    game.do(r.SetCombatant(targets=tuple(foes), at=str(chance.randrange(5, 150))))
    game.do(r.GiveOrders(targets=(*party, *foes), repeat=True), gm=True)
    while not any(c.last_attack for c in game.fight.combatants.values()):
        assert game.fight.round < 40
        if not game.rearm():
            game.do(r.Next(), gm=True)


@pytest.mark.parametrize("line", ["/attack", "/orders"])
async def test_nearest_is_a_foe_in_melee_before_one_at_a_distance(table, line):
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        as gm
        /init start
        /init join character:Barry
        /init add template:Goblin at:16 m
        /init add template:Orc
        dice 4 1 6
        /init begin
        dice 6 1
        /attack character:Orc target:Barry
    """)
    out = await table.play(f"as ann\ndice 1 10 1 10\n{line} target:nearest")
    assert "out of reach" not in out and "moves towards" not in out
    assert await last_target(table, "Barry") == "Orc"


NOVICE = """
    as cat
    /character create name:Odile template:Cleric
    as gm
    /character set character:Odile field:Smite Undead value:0
    /init start
    /init join character:party
    /init add template:Skeleton at:{}
    /init add name:Zombie at:10 m
    /init begin
    /init set name:NPCs initiative:0
    /init set name:Odile initiative:40
    as cat
"""


@pytest.mark.parametrize("line", ["/cast power:Smite Undead", "/orders actions:cast Smite Undead"])
async def test_a_reach_of_half_a_metre_gets_to_someone_adjacent(table, line):
    await table.play(NOVICE.format("1 m"))
    assert "Smite Undead on **Skeleton**." in await table.play(f"{line}\n/log")


async def test_a_smite_that_reaches_nobody_names_the_nearest(table):
    await table.play(NOVICE.format("2 m"))
    assert "Skeleton is 2 m away" in await table.play("/cast power:Smite Undead")
