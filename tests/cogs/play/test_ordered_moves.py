"""`move to` in orders goes on until they are there, and `move towards` is one move."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, fight, muster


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
