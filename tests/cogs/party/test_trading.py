"""/gear for the party and the stash, and named prices."""

import pytest

from tests.cogs.games import make_party
from tests.cogs.party.holdings import (
    MONEY,
    THREE,
    UNIT,
    WEAPON,
    every_system,
    held_by,
    refused,
    stashed,
)


@every_system
async def test_each_of_the_party_or_nobody(table, system):
    await make_party(table, system, THREE)
    money, before = MONEY[system], {n: await held_by(table, n) for n in THREE.values()}
    await refused(table, f"as ann\n/gear add item:50 {money} character:party", "Only a GM")
    await table.play(f"as gm\n/gear add item:50 {money} character:party")
    await table.play("/gear buy item:Idol how:custom price:20 character:party")
    for name, had in before.items():
        assert await held_by(table, name) - had == {"Idol": 1, money: 30 * UNIT[system]}
    await table.play("/gear drop item:Idol character:Cole")
    await refused(table, "/gear give item:Idol character:party to:stash", "Cole")
    await table.play("/undo\n/gear give item:Idol character:party to:stash")
    assert await stashed(table) == {"Idol": 3}
    await table.play("as ann\n/gear give item:Idol character:stash to:party")
    assert not await stashed(table) and (await held_by(table, "Bram"))["Idol"] == 1


@every_system
async def test_the_stash_holds_buys_and_sells(table, system):
    await make_party(table, system, THREE)
    money, weapon = MONEY[system], WEAPON[system]
    await table.play(
        f"/gear add item:900 {money} character:Ash\n/gear add item:{weapon} character:stash"
    )
    assert "in the stash" in await table.play(f"as ann\n/gear give item:900 {money} to:stash")
    await table.play("as bob\n/gear buy item:3 Idol price:5 each how:custom character:stash")
    assert await stashed(table) == {weapon: 1, "Idol": 3, money: 885 * UNIT[system]}
    assert "Idol" in (await table.play("suggest /gear give character:stash item:")).values
    assert "The stash" in (await table.play("suggest /gear give item:x to:st")).values
    assert "Idol ×3" in await table.play("/gear list character:stash")
    await refused(table, "/gear give item:4 Idol character:stash to:Bram", "only 3")
    await refused(table, "/gear add item:Idol character:stash", "Only a GM")
    await refused(table, "/gear give item:Idol character:Ash to:stash", "not yours")
    await refused(table, "as dan\n/gear give item:Idol character:stash to:Ash", "You have no")
    await table.play("as gm\n/gear sell item:Idol price:7 character:stash")
    assert (await stashed(table))[money] == 892 * UNIT[system]


@every_system
async def test_a_fighter_cannot_reach_the_stash_from_any_channel(table, system):
    await make_party(table, system, THREE)
    await table.play("/gear add item:2 Idol how:custom character:stash")
    await table.play("/init start\n/init join character:Ash\n/init add name:Rat\n/init begin")
    for line in (
        "as ann\n/gear give item:Idol character:stash to:Ash",
        "in side\n/gear give item:Idol character:stash to:Bram",
        f"/gear give item:1 {MONEY[system]} to:stash",
        "as bob\n/gear give item:Idol character:stash to:Ash",
    ):
        await refused(table, line, "Ash is in a fight")
    assert "takes Idol" in await table.play("/gear give item:Idol character:stash to:Bram")


async def test_a_second_character_reaches_the_stash_while_the_active_one_cannot(table):
    await table.play("as ann\n/character create name:Wren template:Scout")
    await make_party(table, "paraspace", THREE)
    await table.play("/gear add item:2 Idol how:custom character:stash")
    await table.play("/init start\n/init join character:Ash\n/init add name:Rat\n/init begin")
    assert "Wren** takes Idol" in await table.play(
        "as ann\n/gear give item:Idol character:stash to:Wren"
    )
    await refused(table, "/gear give item:Idol character:stash to:Bram", "Ash is in a fight")


@every_system
async def test_a_player_prices_only_what_is_unlisted(table, system):
    await make_party(table, system, THREE)
    await table.play(f"/gear add item:50 {MONEY[system]} character:Ash")
    before = await held_by(table, "Ash")
    assert (await table.play("as ann\n/gear buy item:Zither price:12")).public
    assert before - await held_by(table, "Ash") == {MONEY[system]: 12 * UNIT[system]}
    await refused(table, f"/gear buy item:{WEAPON[system]} price:1", "Only a GM")
    await refused(table, "/gear buy item:Zither price:0", "add gear for nothing")
    await refused(table, "/gear buy item:Zither price:1 how:2", "only once")
    await refused(table, "/gear buy item:Zither price:cheap", "A price is")
    await refused(table, "/gear sell item:Zither price:900", "Only a GM")


@every_system
@pytest.mark.parametrize("price", ["0", "0%"])
async def test_nothing_is_sold_for_nothing(table, system, price):
    await make_party(table, system, THREE)
    await table.play(f"/homebrew item name:Dawn like:{WEAPON[system]} figures:price 100")
    await table.play("/gear add item:Dawn character:Ash")
    await refused(table, f"as ann\n/gear sell item:Dawn price:{price}", "would fetch nothing")


async def test_selling_all_leaves_what_would_fetch_nothing_at_that_price(table):
    await make_party(table, "gurps", THREE)
    for name, price in (("Dawn", 100), ("Dusk", 2)):
        await table.play(f"/homebrew item name:{name} like:Watch Sword figures:price {price}")
        await table.play(f"/gear add item:{name} character:stash")
    await table.play(sell := "/gear sell item:all character:stash price:10%")
    assert await stashed(table) == {"Money": 10, "Dusk": 1}
    await refused(table, sell, "at that price")


async def test_a_price_does_not_let_a_player_invent_a_weapon(table):
    await make_party(table, "gurps", THREE)
    await table.play("/gear add item:$50 character:Ash")
    await refused(table, "as ann\n/gear buy item:Doom how:Blades, 9d cut price:1", "Only a GM")


async def test_an_npcs_dealings_with_the_stash_are_private(table):
    await make_party(table, "gurps", THREE)
    await table.play("/character create name:Baron template:Guard npc:True")
    assert not (await table.play("/gear give item:Watch Sword character:Baron to:stash")).public
    assert "Baron" not in await table.play("as ann\n/log")
