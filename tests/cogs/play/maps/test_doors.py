"""Opening and shutting doors, and finding a way through them."""

import pytest

from tests.cogs.games import make_party
from tests.cogs.play.on_a_map import refused, set_up, square
from tests.cogs.play.scenes import ANNS_ZED


async def test_a_door_is_opened_on_the_way_and_can_be_shut_again(table):
    await set_up(table, "wall at:C1:C12", "door at:C1", goblin="E1")
    assert "out of sight" in await table.play("/map show")
    out = await table.play("/move to:Goblin")
    assert "moves to B1" in out and "opens the door at C1" in out
    assert "shuts the door at C1" in await table.play("/map door")
    await table.play("as gm\n/map draw what:wall at:C1\nas ann")
    assert "no way to Goblin" in await refused(table, "/move to:Goblin")
    assert "not next to a door" in await refused(table, "/map door")


@pytest.mark.parametrize("system", ["imperium", "gurps"])
async def test_elsewhere_a_door_takes_a_turn_of_its_own(table, system):
    await set_up(table, "wall at:C1:C12", "door at:C1", system=system, goblin="E1")
    out = await table.play("/move to:Goblin")
    assert "moves to B1" in out and "The door at C1 is shut" in out
    assert "opens the door at C1" in await table.play("as gm\n/move to:Goblin character:Barry")
    assert await square(table) == "B1"


@pytest.mark.parametrize("system", ["paraspace", "imperium", "gurps"])
async def test_a_foe_just_behind_a_door_is_no_reason_to_go_the_long_way_round(table, system):
    await set_up(table, "wall at:B1:B6", "door at:B1", system=system, goblin="C1")
    assert "opens the door at B1" in await table.play("/move to:Goblin")


async def test_opening_a_door_lifts_the_fog_just_behind_it(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play(
        "/map new size:8x3\n/map draw what:door at:C2\n/map draw what:fog at:D1:H3\n"
        "/init join character:Ash at:B2\n/init add name:Thug figures:speed 1 at:D2\n"
        "/init add name:Lurker figures:speed 1 at:E2\n/init begin"
    )
    out = await table.play("as ann\n/map door")
    assert "**Thug** appears at D2" in out and "Lurker" not in out


async def test_a_door_refused_from_a_diagonal_square_says_where_to_stand(table):
    out = await table.play(f"""{ANNS_ZED}
        as gm
        /map new size:5x5
        /map draw what:wall at:C1:C5
        /map draw what:door at:C3
        /init join character:Zed at:B4
        /init begin
        as ann
        /map door
    """)
    assert "straight in front of the door at C3" in out


async def test_an_explorer_takes_the_door_rather_than_guess_at_a_way_round(table):
    out = await table.play("""
        /character create name:Kest template:Scout
        /map new size:8x5 fog:True
        /map draw what:wall at:D1:D5
        /map draw what:door at:D3
        /init join character:Kest at:C3
        /init add template:Goblin at:H5
        dice 10 1
        /init begin
        /move to:G3
    """)
    assert "opens the door at D3" in out


async def test_orders_are_not_told_how_to_open_a_door(table):
    await set_up(table, "wall at:C1:C12", "door at:C1", system="imperium", goblin="E1")
    out = await table.play("/orders")
    assert await square(table) == "B1" and "Moving on opens it" not in out
