"""Nobody parts with a thing because its name happens to hold what they typed."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, make_party


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_middle_of_a_word_is_not_a_name(table, system):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play("/gear add item:Earwig how:custom character:Ash")
    before = await character(table, "Ash")
    for line in ("drop item:wig", "sell item:wig", "give item:wig to:Bram"):
        assert "Did you mean Earwig?" in await table.play(f"as ann\n/gear {line}")
    assert await character(table, "Ash") == before
    assert "discards Earwig" in await table.play("/gear drop item:earw")


@pytest.mark.parametrize(
    "system, carried, lacked",
    [
        ("imperium", "Rifle, Light", "Rifle, Medium"),
        ("imperium", "Rifle, Light", "Rifle, Medium ammo"),
        ("paraspace", "Sword, Katana", "Sword, Long"),
    ],
)
async def test_a_name_in_the_book_is_not_a_list_though_they_lack_it(table, system, carried, lacked):
    await make_party(table, system, {"ann": "Ash"})
    other = "Pistol, Medium" if system == "imperium" else "Whip, Long"
    for item in (carried, other, "2 Pistol, Medium ammunition")[: 3 if system == "imperium" else 2]:
        await table.play(f"/gear add item:{item} character:stash")
    for typed in (lacked, f"1 {lacked.replace(',', 's,')}"):
        out = await table.play(f"/gear sell item:{typed} character:stash")
        assert "has no" in out and lacked.partition(",")[2] + "”" in out and not out.public
    # This starts as a name in the book does, but goes on to name something else.
    noun, kind = other.split(", ")
    both = f"{carried.partition(',')[0]}, {kind} {noun}"
    assert f"sells {carried}; {other}" in await table.play(f"/gear sell {both} character:stash")


async def test_a_named_items_figure_keeps_the_comma_in_a_name(table):
    await table.play("/setup system:paraspace")
    out = await table.play("/homebrew item name:Zap like:Rifle, Hunting figures:skill Gun, Pistol")
    assert "Made **Zap**" in out and "Gun, Pistol" in out
