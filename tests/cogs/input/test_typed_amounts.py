"""Counts and sums as people write them."""

import pytest

from rules.core.gear.item_names import split_count, with_digits
from tests.cogs.games import EVERY_SYSTEM, character, make_party
from tests.cogs.play.on_a_map import refused
from tests.cogs.play.scenes import FANG_AS_ANN

ALONE = {"ann": "Ash"}
MONEY = {"paraspace": ("un", "{} un"), "imperium": ("credits", "{}c"), "gurps": ("dollars", "${}")}


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        ("a dozen arrows", "arrows", 12),
        ("half a dozen eggs", "eggs", 6),
        ("2 dozen eggs", "eggs", 24),
        ("a couple of ropes", "ropes", 2),
        ("Twenty-five nails", "nails", 25),
        ("two thousand three hundred and six nails", "nails", 2306),
        ("1.5k nails", "nails", 1500),
        ("an apple", "apple", 1),
        ("a 10 foot pole", "10 foot pole", 1),
        ("ten foot pole", "ten foot pole", None),
        ("tent", "tent", None),
        ("2 kegs", "kegs", 2),
    ],
)
def test_a_count_in_words(typed, name, count):
    assert split_count(with_digits(typed, ()), ()) == (name, count)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_sums_and_prices(table, system):
    await make_party(table, system, ALONE)
    word, shown = MONEY[system]

    async def gear(line):
        return await table.play(f"/gear {line} character:Ash")

    assert f"gains {shown.format('1,000')}." in await gear(f"add item:1k {word}")
    assert f"gains {shown.format('1,250')}." in await gear(f"add item:1.25k {word}")
    assert f"gains {shown.format(50)}." in await gear(f"add item:fifty {word}")
    assert f"×12 for {shown.format(60)}" in await gear("buy item:a dozen gewgaws how:$5 each")
    assert f"×3 for {shown.format(6)}" in await gear("sell item:three gewgaws how:2 apiece")
    assert "does not say how many" in await gear("add item:a few gewgaws")
    assert "is a price" in await gear("add item:$5 each")
    assert "use /gear buy" in await gear("add item:gewgaws how:$5 each")


async def test_an_irregular_plural_finds_the_books_thing(table):
    await make_party(table, "paraspace", ALONE)
    assert "gains Dagger ×2" in await table.play("/gear add item:2 knives character:Ash")
    await make_party(table, "imperium", ALONE | {"ann": "Bo"})
    out = await table.play("/gear add item:2 knives character:Bo")
    assert "Knife (Melee)" in out and "gains knives" not in out


async def test_a_bare_number_to_give_says_how_to_write_money(table):
    await table.play(
        f"{FANG_AS_ANN}\nas bob\n/character create name:Mira template:Wolf Scout\nas ann"
    )
    assert "For money, write 500c" in await refused(table, "/gear give item:500 to:Mira")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("typed", ["1000 xp", "1,000XP", "1000 points each"])
async def test_an_award_may_be_typed_with_its_unit(table, system, typed):
    await make_party(table, system, {"ann": "Ash"})
    had = (await character(table, "Ash")).xp
    await table.play("/init start\n/init join character:Ash\n/init add name:Orc\n/init begin")
    await table.play(f"/init end\npress Award XP\nfill amount:{typed}")
    assert (await character(table, "Ash")).xp == had + 1000
