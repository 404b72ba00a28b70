"""The prompt when no foe is in sight: who is pinged, and the buttons for exploring a map."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up, muster
from tests.cogs.play.on_a_map import set_up, square

KILL = "as ann\ndice 3 3 3 6 6 5 6 6 6 6 6 6\n/attack target:Thug"


async def about_to_win(table, *, lurker=False):
    await line_up(table, "Ash", "Bram", "Cole", "Thug")
    await table.play("/init set name:Thug figures:HT 3, DR 0")
    if lurker:
        await table.play("/init add name:Lurker hidden:True\n/init set name:Lurker initiative:1")


@pytest.mark.parametrize("lurker", [False, True])
async def test_the_last_blow_pings_the_gm_and_play_can_go_on(table, lurker):
    await about_to_win(table, lurker=lurker)
    out = await table.play(KILL)
    assert out.pinged == ["gm"] and {"End fight", "Pass"} <= set(out.buttons)
    assert "The GM can end the fight. @gm\nMeanwhile, **Bram** is up" in out.public
    assert "Pass" in (await table.play("as bob\n/status")).buttons
    assert (await table.play("press Pass")).pinged == ["cat"]


async def test_a_foe_who_then_appears_pings_whoever_is_up(table):
    await about_to_win(table, lurker=True)
    await table.play(KILL)
    assert (await table.play("as gm\n/init set name:Lurker hidden:False")).pinged == ["bob"]


async def test_orders_that_are_left_without_a_foe_ping_no_player(table):
    await about_to_win(table)
    await table.play("as bob\n/orders actions:attack\nas cat\n/orders actions:attack")
    assert (await table.play(KILL)).pinged == ["gm"]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_no_player_is_pinged_when_the_last_foe_falls_on_its_own_turn(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play(
        "/init begin\n/init set name:Ash initiative:1\n/init set name:NPCs initiative:9"
    )
    out = await table.play("/damage target:Goblin amount:900")
    assert "ann" not in out.pinged and "End fight" in out.buttons


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_with_no_foe_in_sight_buttons_move_and_open_doors(table, system):
    out = await set_up(table, "wall at:D1-D12", "door at:D1", system=system)
    assert "Move…" not in out.buttons
    out = await table.play("as gm\n/init set name:Goblin hidden:True\nas ann\n/init show")
    assert "Move…" in out.buttons and "Door" not in out.buttons
    assert "Z99" in await table.play("press Move…\nfill to:Z99")
    await table.play("/init show\npress Move…\nfill to:c1")
    assert await square(table) == "C1"
    while "**Barry** is up" not in await table.play("as ann\n/init show"):
        await table.play("as gm\n/init next")
    out = await table.play("press Door")
    if system == "imperium":
        # It waits for the melee phase.
        out = await table.play("as gm\n/init next")
    assert "**Barry** opens the door at D1." in out


async def test_the_door_button_asks_which_of_two(table):
    await set_up(table, "door at:B1", "door at:A2", "/init set name:Goblin hidden:True")
    out = await table.play("press Door\nfill door:Open the door at A2")
    assert "**Barry** opens the door at A2." in out
