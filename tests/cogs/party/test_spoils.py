"""What a fight leaves, and Claim and Split."""

from collections import Counter

import pytest

from tests.cogs.games import EVERY_SYSTEM, documents, line_up, make_party, muster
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
from tests.cogs.play.scenes import BARRY


async def won(table, system):
    """Goblin 1 has fallen with an Idol, 7 Gems and 100 in money. Goblin 2 is standing."""
    await muster(table, system, THREE)
    for item in ("Idol how:custom", "7 Gem how:custom", f"100 {MONEY[system]}", WEAPON[system]):
        await table.play(f"/gear add character:Goblin 1 item:{item}")
    await table.play("/gear add character:Goblin 2 item:Crown how:custom")
    await table.play("/init begin\n/damage target:Goblin 1 amount:5000")


@every_system
async def test_only_what_fallen_npcs_in_sight_carried_is_kept(table, system):
    await won(table, system)
    await table.play(
        "/init add name:Lurker hidden:True\n/gear add item:Orb how:custom character:Lurker"
    )
    await table.play("/damage target:Lurker amount:5000\n/damage target:Cole amount:5000")
    carried, coles = await held_by(table, "Goblin 1"), await held_by(table, "Cole")
    before = await documents(table)
    out = await table.play("/init end")
    assert all(word in out for word in ("Spoils", "Idol", "Gem ×7", "Claim", "Split", "Award XP"))
    assert "Orb" not in out and "Crown" not in out and "Lurker" not in out.public
    assert await stashed(table) == carried and await held_by(table, "Cole") == coles
    after = await documents(table)
    await table.play("/undo")
    assert await documents(table) == before
    await refused(table, "as ann\npress Claim", "no longer on offer")
    await table.play("as gm\n/redo")
    assert await documents(table) == after
    await refused(table, "as cat\nchoose Idol", "dead")


@every_system
async def test_two_people_claiming_one_thing_get_one_thing(table, system):
    await won(table, system)
    await table.play("/gear add item:Idol how:custom character:stash\n/init end")
    assert "What does **Bram** take" in await table.play("as bob\npress Claim")
    assert "**Ash** claims" in await table.play(f"as ann\nchoose Idol, Gem, {WEAPON[system]}")
    await refused(table, "as bob\nchoose Idol", "already taken")
    await table.play("choose All of Gem ×7")
    ash, bram, stash = (
        await held_by(table, "Ash"),
        await held_by(table, "Bram"),
        await stashed(table),
    )
    assert (ash["Idol"], bram["Idol"], stash["Idol"]) == (1, 0, 1)
    assert (ash["Gem"], bram["Gem"], stash["Gem"]) == (1, 6, 0)
    await table.play("/undo")
    assert (await stashed(table))["Gem"] == 6
    assert "**Bram** claims Gem." in await table.play("choose Gem")


@every_system
async def test_a_split_is_exact_and_happens_once(table, system):
    await won(table, system)
    await table.play("/init end")
    whole, before = await stashed(table), {n: await held_by(table, n) for n in THREE.values()}
    await refused(table, "as dan\npress Split", "someone who fought")
    assert "each get" in await table.play("as bob\npress Split")
    share = Counter({name: count // 3 for name, count in whole.items()})
    assert share["Gem"] == 2 and share[MONEY[system]] >= 100 * UNIT[system] // 3
    for name in THREE.values():
        assert await held_by(table, name) == before[name] + share
    assert await stashed(table) == +Counter({name: count % 3 for name, count in whole.items()})
    await refused(table, "as ann\npress Split", "go round")
    assert "120" in await table.play("as gm\npress Award XP\nfill amount:120")


@every_system
async def test_prepared_loot_is_secret_until_the_party_wins(table, system):
    await muster(table, system, THREE)
    for item in (
        "Idol how:custom",
        "Orb how:custom",
        f"{WEAPON[system]} quantity:2",
        f"{MONEY[system]} quantity:40",
    ):
        assert not (await table.play(f"/gear add character:spoils item:{item}")).public
    await table.play("/gear drop character:spoils item:Orb")
    await refused(table, "as ann\n/gear add character:spoils item:Idol", "character:stash")
    assert "Idol" not in await table.play("/log\n/init show\n/party")
    assert "Spoils" not in await table.play("as gm\n/init end")
    await table.play("/undo\n/init begin\n/damage target:All Goblin amount:5000")
    carried = await held_by(table, "Goblin 1") + await held_by(table, "Goblin 2")
    await table.play("/init end")
    loot = {"Idol": 1, WEAPON[system]: 2, MONEY[system]: 40 * UNIT[system]}
    assert await stashed(table) == carried + Counter(loot)


async def test_spoils_are_out_of_reach_in_the_next_fight(table):
    await won(table, "gurps")
    await table.play("/init end\nin side\n/init start\n/init join character:Ash")
    await table.play("/init add name:Rat\n/init begin\nin table")
    await refused(table, "as ann\nchoose Idol", "in a fight")
    await refused(table, "as bob\npress Split", "in a fight")


async def test_a_kept_npc_loses_its_things_once(table):
    await muster(table, "gurps", THREE)
    await table.play(
        "/character create name:Baron template:Guard npc:True\n/init join character:Baron"
    )
    await table.play("/init begin\n/damage target:Baron amount:5000")
    carried = await held_by(table, "Baron")
    await table.play("/init end")
    assert carried and await stashed(table) == carried and not await held_by(table, "Baron")


async def test_a_full_stash_does_not_keep_a_fight_from_ending(table):
    await won(table, "paraspace")
    await table.play("/gear add item:Gem how:custom quantity:100000 character:stash")
    out = await table.play("/init end")
    assert "The fight is over" in out and "left behind: Gem ×7" in out
    assert (await stashed(table))["Idol"] == 1


async def test_prepared_loot_has_room_before_a_hordes_gear(table):
    await muster(table, "gurps", THREE, goblins=0)
    await table.play("/init add template:Guard count:51\n/gear add item:Sidearm character:spoils")
    out = await table.play("/init begin\n/damage target:All Guard amount:500\n/init end")
    # 102 swords and shields, and the Sidearm, where 100 fit.
    assert "left behind: Watch Shield ×2; Watch Sword." in out
    assert (await stashed(table))["Sidearm"] == 1


@pytest.mark.parametrize(
    ("between", "offers"), [("", 2), ("/gear sell item:all character:stash", 1)]
)
async def test_one_thing_in_the_stash_is_offered_once(table, between, offers):
    won = (
        "as gm\n/init start\n/init join character:party\n/init add name:Rat\n"
        "/gear add item:Dagger character:spoils\n/init begin\n/damage target:Rat amount:500\n"
        "/init end\n"
    )
    out = await table.play(f"{BARRY}{won}{between}\n{won}as ann\n/status")
    assert out.text.count("still to claim") == offers


async def test_the_weapon_given_to_a_paraspace_creature_is_among_the_spoils(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play(
        """as gm
        /init start
        /init join character:party
        /init add template:Goblin figures:weapon Long Bow
        /init begin
        /damage target:Goblin amount:999"""
    )
    assert "**Spoils**: Bow, Long" in (await table.play("/init end")).public


@pytest.mark.parametrize(
    "fate",
    ["/damage target:Ash amount:900", "/character set character:Ash field:unconscious value:yes"],
)
async def test_the_fallen_are_not_told_to_claim_spoils(table, fate):
    await line_up(table, "Ash", "Bram", "Thug")
    await table.play("/gear add item:$20 character:spoils\n/damage target:Thug amount:900")
    await table.play(f"{fate}\n/init end")
    assert "spoils still to claim" in await table.play("as bob\n/status")
    assert "spoils still to claim" not in await table.play("as ann\n/status")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_giving_everything_points_to_looting(table, system):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play("/gear add item:$5 character:Ash\n/damage target:Ash amount:900")
    assert "use /gear loot" in await table.play("/gear give item:all character:Ash to:stash")
    assert "takes from **Ash**" in await table.play("/gear loot target:Ash character:Bram")


async def test_spoils_are_not_offered_to_someone_who_cannot_claim(table):
    await line_up(table, "Ash", "Bram")
    await table.play("/init add template:Guard\n/damage amount:500 target:Guard")
    await table.play("/damage amount:500 target:Ash\n/init end")
    assert "still to claim" in await table.play("as bob\n/status")
    assert "still to claim" not in await table.play("as ann\n/status")


async def test_a_shield_is_called_a_shield(table):
    await won(table, "paraspace")
    out = await table.play("/gear add item:Large Wooden Shield character:Goblin 1\n/init end")
    spoils = out.output[out.output.index("**Spoils**") :]
    assert "Large Wooden Shield" in spoils and "Wooden, Large" not in spoils
    assert "Large Wooden Shield" in await table.play("/party")
    assert "claims Large Wooden Shield" in await table.play("as ann\nchoose Large Wooden Shield")
