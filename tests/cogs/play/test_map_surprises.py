"""What a map's fog hides from a shot, and who stands where after a revival."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, fight
from tests.cogs.play.on_a_map import actions, refused, set_up, square

SHOTS = {
    "paraspace": "/attack target:Goblin mode:thrown",
    "imperium": "/attack target:Goblin",
    "gurps": "/attack target:Goblin weapon:Rifle",
}


async def armed(table, system, *draws):
    await set_up(table, *draws, system=system, goblin="F1", new="scale:1")
    if system == "gurps":
        rifle = "Rifle, 13, 5d pi, bullet"
        await table.play(
            f"as gm\n/character set character:Barry field:weapon value:{rifle}\nas ann"
        )


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_wall_under_fog_costs_the_shot_and_is_then_known(table, system):
    await armed(table, system, "wall at:D1", "fog at:C1:E1")
    had = await actions(table)
    out = await table.play(SHOTS[system])
    assert "the fog hid something solid at D1" in out.public and "Strike" not in out
    # The Imperium's pistol has a second shot, which takes the place of the first.
    assert "attack 2 of 2" in out if system == "imperium" else await actions(table) < had
    assert "only a GM" in await table.play("/undo")
    await table.play("as gm\n/undo\n/map draw what:reveal at:D1\nas ann")
    assert "cannot see" in await refused(table, SHOTS[system])


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_what_costs_nothing_reads_the_same_with_a_wall_under_the_fog(table, system):
    await armed(table, system, "fog at:C1:E1")
    shot = SHOTS[system]
    flaw = {"paraspace": "range:900 m", "imperium": "range:90000 m", "gurps": "mode:Deceptive"}
    lines = [f"{shot} {flaw[system]}", f"{shot} modifier:Nonsense"]

    async def replies():
        texts = [(await refused(table, line)).text for line in lines]
        return [*texts, (await table.play("/map show")).text]

    without = await replies()
    await table.play("as gm\n/map draw what:wall at:D1\nas ann")
    assert await replies() == without


async def test_a_fight_ends_though_a_declared_action_walks_into_a_hidden_npc(table):
    await set_up(table, "/init add name:Lurker at:B1 hidden:true", system="imperium", goblin="C1")
    await table.play("as gm\n/gear add item:Idol how:custom character:Goblin")
    await table.play("/damage target:Goblin amount:5000")
    await table.play("/init set name:Lurker initiative:50\nas ann")
    assert "as declared" in await table.play("/gear loot target:Goblin")
    out = await table.play("as gm\n/init end")
    assert "runs into **Lurker**" in out.public and await fight(table) is None


async def test_a_grenade_at_a_wall_under_fog_costs_the_throw(table):
    await armed(table, "imperium", "wall at:D1", "fog at:C1:E1")
    await table.play("as gm\n/gear add item:Concussion grenade character:Barry\nas ann")
    asked = await table.play("/attack target:D1 weapon:Concussion")
    assert "would also catch" in asked and "solid" not in asked
    out = await table.play("press Go ahead")
    assert "the fog hid something solid at D1" in out.public


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_cover_under_fog_is_not_mentioned(table, system):
    await armed(table, system, "cover at:E1")
    assert "half cover" in await table.play(SHOTS[system])
    await table.play("as gm\n/undo\n/map draw what:fog at:E1\nas ann")
    out = await table.play(SHOTS[system])
    assert "From the map" in out and "cover" not in out


async def test_a_blow_that_cannot_reach_tells_of_no_wall_under_fog(table):
    await set_up(table, "wall at:D1", "fog at:C1:E1")
    out = await refused(table, "/attack target:Goblin")
    assert "out of reach" in out and "wall" not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_someone_revived_under_a_fighter_moves_aside(table, system):
    await set_up(table, "/init add name:Imp at:B1", system=system)
    await table.play("as gm\n/damage target:Imp amount:5000\nas ann\n/move to:B1")
    assert await square(table) == await square(table, "Imp") == "B1"
    out = await table.play("as gm\n/heal target:Imp")
    assert "**Imp** makes way" in out.public
    assert await square(table) == "B1" != await square(table, "Imp")
