"""When spoils reach the stash, what prepared loot may hold, and clearing the stash out."""

import pytest

from rules.service.storage.documents import CLOCK, STASH
from rules.systems import SYSTEMS
from tests.cogs.games import documents, make_party, muster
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

FELL = "/damage target:Rat amount:5000"


async def prepare(table, system, loot="Idol"):
    await make_party(table, system, THREE)
    return await table.play(f"/encounter add name:F called:Rat\n/encounter set name:F loot:{loot}")


@every_system
async def test_loot_waits_for_the_gm_while_a_foe_stands(table, system):
    await prepare(table, system)
    out = await table.play("/encounter start name:F\n/init end")
    assert "a foe is still standing" in out and "Idol" not in out.public
    assert not await stashed(table)
    assert "**Spoils**: Idol." in (await table.play("press Give to the party")).public
    await table.play("as ann\npress Claim")
    assert (await held_by(table, "Ash"))["Idol"] == 1
    await refused(table, "press Claim", "Everything in these spoils")


async def test_loot_waits_for_the_gm_who_has_cleared_the_bodies_away(table):
    await prepare(table, "gurps")
    out = await table.play(f"/encounter start name:F\n{FELL}\n/init remove name:Rat\n/init end")
    assert "Kept back, since no foe is in the fight: the prepared loot" in out


@pytest.mark.parametrize("place", ["table", "side", "dm"])
async def test_a_gms_status_offers_what_was_kept_back(table, place):
    await prepare(table, "gurps")
    await table.play("/encounter start name:F\n/init end")
    assert "kept back" not in await table.play(f"as ann\nin {place}\n/status")
    status = await table.play("as gm\n/status")
    assert "still kept back: the prepared loot" in status and not status.public
    assert "**Spoils**: Idol." in await table.press("Give to the party", on=status)
    assert "Give to the party" not in (await table.play("/status")).buttons


async def test_withheld_loot_is_given_once_and_can_be_undone(table):
    await prepare(table, "gurps")
    await table.play("/encounter start name:F\n/init end")
    before = await documents(table)
    await table.play("press Give to the party\n/undo")
    assert await documents(table) == before
    assert "**Spoils**: Idol." in (await table.play("press Give to the party")).public
    await table.play("/undo")
    await table.play("/undo")
    assert "Kept back" in await table.play("/init end")
    await table.play("/undo")
    await refused(table, "press Give to the party", "no longer waiting")


@pytest.mark.parametrize(
    ("where", "pays"),
    [
        ("in private", False),
        ("in whisper", False),
        ("in side\ndeny ann\ndeny bob\ndeny cat", False),
        ("in private\nallow bob", True),
        ("in thread", True),
    ],
)
async def test_a_fight_that_no_player_can_view_pays_nothing_unasked(table, where, pays):
    await prepare(table, "paraspace")
    await table.play(f"{where}\n/encounter start name:F\n/gear add item:Orb character:Rat\n{FELL}")
    out = await table.play("/init end")
    assert bool(await stashed(table)) == pays == ("may not see this channel" not in out)
    if not pays:
        await table.play("press Give to the party")
    assert {"Idol", "Orb"} <= (await stashed(table)).keys()


@every_system
@pytest.mark.parametrize("ending", ["/init remove name:Rat", "/init end"])
async def test_no_body_takes_its_gear_away_without_a_word(table, system, ending):
    await muster(table, system, THREE, goblins=0)
    await table.play(f"/init add name:Rat hidden:{'end' in ending}\n/init begin")
    await table.play(f"/gear add item:Idol character:Rat\n{FELL}")
    carried, out = await held_by(table, "Rat"), await table.play(ending)
    assert "the gear of Rat" in out and "gear" not in out.public and not await stashed(table)
    await table.play("press Give to the party")
    assert await stashed(table) == carried


@every_system
async def test_spoils_wait_for_the_gm_when_the_party_has_left_the_fight(table, system):
    await prepare(table, system)
    await table.play(f"/encounter start name:F\n/gear add item:Orb character:Rat\n{FELL}")
    for name in THREE.values():
        await table.play(f"/init remove name:{name}")
    out = await table.play("/init end")
    assert "none of the party is in the fight" in out and not await stashed(table)
    await table.play("press Give to the party")
    assert {"Idol", "Orb"} <= (await stashed(table)).keys()


@every_system
async def test_loot_has_thousands_and_dice(table, system):
    money = MONEY[system]
    out = await prepare(table, system, f"1,000 {money}, 2d6x10 {money}, [[1d4]] Gem, 1d4-1 Orb")
    assert "plain items: Gem; Orb." in out
    await table.play(f"/encounter start name:F\n{FELL}")
    carried = await held_by(table, "Rat")
    await table.play("dice 3 4 2 1\n/init end")
    assert await stashed(table) - carried == {money: 1070 * UNIT[system], "Gem": 2}
    await table.play("dice 5\n/gear add item:1d6 Pearl character:Ash")
    assert (await held_by(table, "Ash"))["Pearl"] == 5


async def test_prepared_loot_is_listed_and_dropped_whole(table):
    await prepare(table, "paraspace", "Katanna, 5 un")
    out = await table.play("/encounter start name:F\n/gear list character:spoils")
    assert "Katanna; 5 un" in out and "Katanna" not in out.public
    await refused(table, "as ann\n/gear list character:spoils", "Only a GM")
    assert "loot: none" in await table.play("as gm\n/gear drop item:all character:spoils")


async def test_prepared_loot_and_weapons_are_named_first(table):
    await prepare(table, "imperium", "Zither")
    await table.play("/encounter start name:F\n/init add template:Gorilla Security name:Ape")
    out = await table.play("/damage target:Rat, Ape amount:5000\n/init end")
    spoils = out.public.partition("**Spoils**")[2]
    assert spoils.index("Zither") < spoils.index("Pistol") < spoils.index("Med-Kit")


@every_system
async def test_all_of_the_stash_is_shared_equally(table, system):
    await make_party(table, system, THREE)
    money, before = MONEY[system], await held_by(table, "Cole")
    for item in (f"100 {money}", "7 Gem"):
        await table.play(f"/gear add item:{item} character:stash")
    for item in ("money", "Gem"):
        await table.play(f"/gear give item:all {item} character:stash to:party")
    assert await held_by(table, "Cole") - before == {money: 100 * UNIT[system] // 3, "Gem": 2}
    assert await stashed(table) == {money: 1, "Gem": 1}
    await refused(table, "/gear give item:all Gem character:stash to:party", "not go round 3")


@every_system
@pytest.mark.parametrize("items", ["all", "2 Dawn, Dusk"])
async def test_several_things_are_sold_at_once(table, system, items):
    await make_party(table, system, THREE)
    for name in ("Dawn", "Dusk"):
        await table.play(f"/homebrew item name:{name} like:{WEAPON[system]} figures:price 100")
    for item in ("2 Dawn", "Dusk", "Idol"):
        await table.play(f"/gear add item:{item} character:stash")
    await refused(table, "as ann\n/gear sell item:Dusk, Idol character:stash", "has no price")
    await table.play(f"/gear sell item:{items} character:stash")
    # The Imperium's traders pay half.
    paid = 150 if system == "imperium" else 300
    assert await stashed(table) == {MONEY[system]: paid * UNIT[system], "Idol": 1}


@every_system
async def test_the_party_sees_an_npc_pay_it(table, system):
    await muster(table, system, THREE, goblins=1)
    await table.play("/gear add item:900 money character:Goblin")
    assert "20" in (await table.play("/gear give item:20 money character:Goblin to:party")).public


async def test_the_stash_shows_an_upgrade(table):
    await make_party(table, "imperium", THREE)
    await table.play("/gear add item:Hand Axe how:Carbide Blade character:stash")
    await table.play("/gear add item:Hand Axe character:stash")
    assert "Hand Axe ×2, 1 with Carbide Blade" in await table.play("/gear list character:stash")


@pytest.mark.parametrize("replay", ["as ann\npress Luck", "/correct modifier:+2"])
async def test_a_replay_leaves_the_clock_and_the_stash_alone(table, replay):
    await make_party(table, "paraspace", THREE)
    await table.play("/character set character:Ash field:LCK value:3")
    await table.play("as ann\ndice 2\n/check skill:Q target:12\nas gm\nin side")
    await table.play("/init start\n/init join character:Bram\n/init add name:Rat\n/init begin")
    await table.play(f"/gear add item:2d6 un character:spoils\n{FELL}\n/init end")
    await table.play("/rest character:Bram hours:3\nin table")
    before = await documents(table, kinds=(CLOCK.name, STASH.name))
    assert len(before) == 2
    assert "D10 (2)" in (await table.play(replay)).public
    assert await documents(table, kinds=(CLOCK.name, STASH.name)) == before


@every_system
async def test_a_party_is_told_once_that_a_thing_is_plain(table, system):
    await make_party(table, system, THREE)
    out = await table.play("/gear add item:Ferry ticket character:party")
    assert out.public.count("gains") == 3 and out.public.count("plain item") == 1


@pytest.mark.parametrize("system", ["paraspace", "gurps"])
async def test_a_contest_in_a_post_points_to_the_command(table, system):
    await make_party(table, system, THREE)
    skill = SYSTEMS[system].example_skill
    await refused(table, f"as ann\n/say text:[[{skill} vs Bram]]", "/check with against")


async def test_a_slow_gun_from_the_spoils_is_ready_for_the_next_fight(table):
    gun = "Cannon, Heavy (Modern)"
    await make_party(table, "imperium", {"ann": "Ash"})
    start = "/init start\n/init join character:party\n/init add name:Rat\n/init begin"
    await table.play(f"{start}\n/gear add item:{gun} character:Rat\ndice 60")
    assert "misses" in await table.play(f"/attack character:Rat target:Ash weapon:{gun}")
    await table.play(f"{FELL}\n/init end\n/gear give item:{gun} character:stash to:Ash")
    await table.play(f"/gear add item:{gun} ammunition character:Ash\n{start}\ndice 60")
    assert "misses" in await table.play(f"/attack character:Ash target:Rat weapon:{gun}")
