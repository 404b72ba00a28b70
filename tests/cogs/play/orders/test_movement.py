"""Orders that move: to a square, towards or away from someone, and into reach."""

import re

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, fight, line_up, muster
from tests.cogs.play.scenes import BARRY, FANG, TEMPLATES

CORNER = """
as ann
/character create name:Raz template:{}
as gm
/map new size:6x4
/init add name:Thug at:F1
/init join character:Raz at:A4
/init begin
/orders actions:pass repeat:True
as ann
"""


async def ordered(table, system, actions, *, setting="/map new size:26x4", rounds=12):
    """Ash's square once these orders, and then only passes, have had time to run."""
    await muster(table, system, {"ann": "Ash"}, goblins=2)
    await table.play(setting)
    if "map" in setting:
        for who, at in [("Ash", "A1"), ("Goblin 1", "T1"), ("Goblin 2", "Z4")]:
            await table.play(f"/map place who:{who} at:{at}")
    await table.play("/init begin\n/orders character:NPCs actions:pass repeat:true")
    await table.play(f"as ann\n/orders actions:{actions}, pass\nas gm")
    ash = (await character(table, "Ash")).id
    for _ in range(rounds):
        given = (await fight(table)).combatants[ash].orders
        if not given or given.done == len(given.steps):
            break
        assert not given.stuck
        await table.play("/init next")
    else:
        pytest.fail("The orders never ended.")
    return (await fight(table)).combatants[ash].square


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize(
    ("goal", "column"), [("R1", "R"), ("Goblin 1", "S"), ("T1", "S"), ("Goblins", "S")]
)
async def test_move_to_goes_on_until_they_are_there(table, system, goal, column):
    assert (await ordered(table, system, f"move to {goal}")).name[0] == column


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_move_towards_is_one_move(table, system):
    assert "A" < (await ordered(table, system, "move towards Z1")).name[0] < "R"


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_move_to_closes_a_declared_range(table, system):
    await ordered(table, system, "move to Goblin 1", setting="/init set name:Ash at:30 m")

    assert "next to" in await table.play("/log search:Ash")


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


async def test_orders_say_that_a_move_towards_a_square_is_one_move(table):
    await table.play(f"{BARRY}as gm\n/map new size:12x4\n/init join character:Barry at:A1")
    assert "move once towards J1" in await table.play("as ann\n/orders actions:move towards J1")


async def test_someone_who_is_cornered_does_not_run_back_at_the_foe(table):
    await table.play(
        "/setup system:gurps\nas ann\n/character create name:Raz template:Guard\nas gm\n"
        "/map new size:12x1\n/init join character:Raz at:A1\n"
        "/init add name:Thug at:L1 figures:speed 4\n"
        "/character set character:Raz field:wounds value:3\n/init begin"
    )
    out = await table.play("as ann\n/orders condition:flee if seriously wounded repeat:True")
    assert "nowhere to flee" in out and "F1" not in out


async def test_a_move_that_fell_short_is_not_said_to_have_arrived(table):
    await line_up(table, "Ash", "Orc")
    await table.play("/map new size:30x4\n/map place who:Ash at:A1")
    await table.play("as ann\n/orders actions:move towards Z1, move to Z2")
    assert "done already: move towards Z1" in await table.play("/status")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_someone_cornered_stays_put(table, system):
    await table.play(f"/setup system:{system}{CORNER.format(TEMPLATES[system])}")
    out = await table.play("/orders actions:flee repeat:True")
    assert out.public.count("nowhere further to go") == 1 and "paused" not in out
    assert (await fight(table)).round == 2


HURT_IN_A_CORNER = """
/map new size:4x1
/init add name:Thug at:D1 figures:speed 90
/init join character:Raz at:A1
/damage target:Raz amount:5
/init begin
/orders actions:pass repeat:True
as ann
"""


@pytest.mark.parametrize("weapon, does", [("Bite", "nowhere to flee"), ("Pistol", "at 6 m")])
async def test_someone_cornered_shoots_but_does_not_close_with_a_blow(table, weapon, does):
    await table.play(
        "/setup system:imperium\nas ann\n/character create name:Raz template:Wolf Scout"
    )
    await table.play(f"as gm{HURT_IN_A_CORNER}")
    await table.play(f"/orders weapon:{weapon} condition:flee if hurt")
    out = await table.play("press Details")
    assert does in out and "closes with" not in out


async def test_orders_say_why_a_move_that_waited_for_the_melee_phase_is_not_made(table):
    await table.play(
        "/setup system:imperium\nas ann\n/character create name:Raz template:Wolf Scout\nas gm\n"
        "/map new size:5x3\n/map draw what:wall at:C1:C2\n/init join character:Raz at:A1\n"
        "/init add name:Thug at:E1 figures:speed 90\n/init begin\n/orders\nas ann"
    )
    assert "**Raz** passes: there is no longer any need to move" in await table.play("/orders")


@pytest.mark.parametrize(
    ("system", "goal", "step", "told"),
    [
        ("paraspace", "Orc", "drop prone", "drops prone"),
        ("imperium", "Orc", "kneel", "kneels"),
        ("gurps", "nearest", "kneel", "kneels"),
    ],
)
async def test_a_move_to_a_next_foe_who_is_in_reach_is_skipped(table, system, goal, step, told):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    await table.play("/map new size:12x4\n/map place who:Ash at:A1")
    await table.play("/init add name:Orc at:L1\n/init add name:Goblin at:B1\n/orders actions:pass")
    await table.play(f"as ann\n/orders actions:move to {goal}, {step}")
    out = await table.play("as gm\n/damage target:Orc amount:500\n/init begin")
    first, found, _ = out.public.partition(told)
    assert found and not re.search("hits|misses|attacks", first)
