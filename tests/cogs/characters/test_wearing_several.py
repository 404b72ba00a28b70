"""`/gear wear` takes `all`, or a list, in every game."""

import pytest

from tests.cogs.games import make_party
from tests.cogs.party.holdings import every_system, refused

PIECES = {
    "paraspace": {"Kevlar Vest": "", "Soft Leather Trousers": ""},
    "imperium": {"Leather Armour": "", "Leather Helmet": ""},
    "gurps": {"Mail": "how:DR 4", "Cap": "how:DR 1"},
}


async def worn(table):
    return set((await table.play("suggest /gear remove item:")).values)


async def undressed(table, system, pieces):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("as ann")
    for name in await worn(table):
        await table.play(f"/gear remove item:{name}\n/gear drop item:all {name}")
    for name, how in pieces.items():
        await table.play(f"as gm\n/gear add character:Ash item:{name} {how}\nas ann")
    for name in await worn(table):
        await table.play(f"/gear remove item:{name}")


@every_system
@pytest.mark.parametrize("listed", [False, True])
async def test_several_pieces_go_on_together_and_come_off_with_one_undo(table, system, listed):
    await undressed(table, system, pieces := PIECES[system])
    await refused(table, f"/gear wear item:{next(iter(pieces))}, zzzz", "zzzz")
    await table.play(f"/gear wear item:{', '.join(pieces) if listed else 'all'}")
    assert await worn(table) == set(pieces)
    await refused(table, "/gear wear item:all", "nothing more to wear")
    await table.play("/undo")
    assert not await worn(table)


@every_system
async def test_a_fight_leaves_no_time_for_it(table, system):
    await undressed(table, system, PIECES[system])
    await table.play("""
        as gm
        /init start
        /init join character:Ash
        /init add name:Thug
        /init begin surprised:NPCs
        /init set name:Ash initiative:50
    """)
    await refused(table, "as ann\n/gear wear item:all", "in a fight")


async def test_all_is_the_best_imperium_suit_and_no_mask(table):
    await undressed(
        table, "imperium", dict.fromkeys(["Cloth Armour", "Plastic Scale", "Mask, Gas"], "")
    )
    await table.play("/gear wear item:all")
    assert await worn(table) == {"Plastic Scale"}
    await refused(table, "/gear wear item:all", "nothing more to wear")


async def test_all_leaves_a_gurps_spare_in_the_pack(table):
    await undressed(table, "gurps", {"2 Mail": "how:DR 4"})
    await table.play("/gear wear item:all")
    assert await worn(table) == {"Mail"}
    await refused(table, "/gear wear item:all", "nothing more to wear")
