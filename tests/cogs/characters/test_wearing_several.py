"""`/gear wear` and `/gear remove` take `all`, or a list, in every game."""

import pytest

from tests.cogs.games import make_party
from tests.cogs.party.holdings import every_system, refused
from tests.cogs.play.scenes import ANNS_ZED_THEN_GM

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
    await table.play(f"/redo\n/gear remove item:{', '.join(pieces) if listed else 'all'}")
    assert not await worn(table)
    await refused(table, "/gear remove item:all", "nothing to take off")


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


async def test_imperium_remove_means_the_armour_and_not_the_gun_in_hand(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    for name in PIECES["imperium"]:
        await table.play(f"/gear add character:Ash item:{name}")
    await table.play("as ann\n/gear wear item:all")
    await refused(table, "/gear remove", "Name the item")
    await table.play("/gear remove item:Leather Helmet")
    assert "takes off the Leather Armour" in await table.play("/gear remove")
    assert await worn(table) == {"Pistol, Medium"}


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


@pytest.mark.parametrize(
    ("system", "armour"),
    [("paraspace", "Kevlar Vest"), ("imperium", "Ballistic Cloth"), ("gurps", "Thick Hides")],
)
async def test_wear_needs_no_name_for_the_only_thing_left_to_put_on(table, system, armour):
    await make_party(table, system, {"ann": "Ash"})
    # Anything that the template left off.
    await table.play("/gear wear character:Ash")
    await table.play(f"/gear add character:Ash item:{armour}")
    if system == "gurps":
        await table.play(f"/gear remove character:Ash item:{armour}")
    out = await table.play("as ann\n/gear wear")
    assert armour in out.public
    if system == "imperium":
        await table.play("/gear wear item:gas mask")
    assert "nothing more to wear" in await table.play("/gear wear")


async def test_wear_lists_the_choices_when_there_are_several(table):
    await table.play(f"{ANNS_ZED_THEN_GM}\n/gear add character:Zed item:Kevlar Vest")
    await table.play("/gear add character:Zed item:Soft Leather Jacket")
    out = await table.play("as ann\n/gear wear")
    assert "Name the item to wear: Soft Leather Jacket or Kevlar Vest." in out


async def test_several_pieces_of_armour_go_on_at_once(table):
    await table.play("as ann\n/character create name:Brand template:Warrior")
    pieces = (await table.play("suggest /gear remove item:")).values
    assert len(pieces) > 1
    for typed in ("all", ", ".join(pieces)):
        for piece in pieces:
            await table.play(f"/gear remove item:{piece}")
        assert not (await table.play(f"/gear wear item:{pieces[0]}, zzzz")).public
        assert not (await table.play("suggest /gear remove item:")).values
        assert "wears" in await table.play(f"/gear wear item:{typed}")
        assert sorted((await table.play("suggest /gear remove item:")).values) == sorted(pieces)
    assert "nothing more to wear" in await table.play("/gear wear item:all")
