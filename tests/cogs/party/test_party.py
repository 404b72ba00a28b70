"""/party, the game's clock, and how they and the stash are kept."""

import gzip
import random
from datetime import date

import pytest

from rules.core.mechanics.calendar import MOST_DAYS, read_time, time_words
from rules.service.storage.documents import CLOCK
from rules.systems import SYSTEMS
from tests.cogs.games import character, documents, make_party, muster, stored
from tests.cogs.party.holdings import THREE, WEAPON, every_system, refused, stashed


async def seconds(table):
    (clock,) = (await stored(table)).tx.all(CLOCK).values()
    return clock.seconds


@every_system
async def test_the_party_is_shown_here_and_by_dm_without_npcs(table, system):
    await muster(table, system, THREE)
    await table.play(
        "/effect target:Bram name:Blessed\n/gear add item:Idol how:custom character:stash"
    )
    for place in ("table", "dm"):
        out = await table.play(f"as ann\nin {place}\n/party")
        assert all(word in out for word in (*THREE.values(), "▰▰▰▰▰▰", "Blessed", "Idol", "08:00"))
        assert "Goblin" not in out
    await refused(table, "as dan\n/party", "no party")
    await refused(table, "as ann\nin table\n/party time:9:00", "Only a GM")


async def test_the_party_shows_when_someone_will_wake(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play("/damage target:Ash amount:40 type:knockout")
    assert "wakes in 40 minutes" in await table.play("/party")


async def test_by_dm_each_games_party_is_named(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await make_party(table, "paraspace", {"ann": "Bram"})
    out = await table.play("as ann\nin dm\n/party")
    assert "(GURPS house rules)" in out and "(ParaSpace)" in out


@every_system
async def test_a_rest_with_an_npc_leaves_no_name_on_a_line_alone(table, system):
    await make_party(table, system, {"ann": "Ash"})
    template = (await table.play("suggest /init add template:")).values[0]
    await table.play(f"/character create name:Vex template:{template} npc:True")
    await table.play("/damage target:Vex amount:3")
    for _ in ("hurt", "well"):
        lines = (await table.play("/rest hours:168 character:Ash, Vex")).public.splitlines()
        assert any("**Vex**" in line for line in lines) and "**Vex**" not in lines


@every_system
async def test_rests_and_fights_move_the_clock(table, system):
    await muster(table, system, THREE)
    await table.play("/party time:day 3, 10pm\n/init begin\n/init end")
    start = (2 * 24 + 22) * 3600 + SYSTEMS[system].round_seconds
    assert await seconds(table) == start
    out = await table.play("/rest hours:8")
    assert ("Thursday 6 February 2442, 06:00" if system == "imperium" else "Day 4, 06:00") in out
    await table.play("/rest hours:2 character:Ash\n/rest hours:3 character:Bram active:True")
    assert await seconds(table) == start + 11 * 3600
    await table.play("/undo\n/undo")
    assert await seconds(table) == start + 8 * 3600


async def test_undo_keeps_time_that_passed_elsewhere(table):
    await make_party(table, "gurps", THREE)
    await table.play("/rest hours:2\nin side\n/rest hours:5\nin table\n/undo")
    assert await seconds(table) == (8 + 5) * 3600
    await table.play("/redo")
    assert await seconds(table) == (8 + 7) * 3600


async def test_the_imperium_uses_its_books_calendar(table):
    await make_party(table, "imperium", THREE)
    assert "Monday 3 February 2442" in await table.play("/party")
    assert "Sunday 30 March 2442, 08:00" in await table.play("/party time:30 March")
    assert "Monday 1 December 2442, 00:30" in await table.play("/party time:2442-12-01 12:30am")
    for typed in ("29 February", "25:00", "soon"):
        await refused(table, f"/party time:{typed}", "is not a time")
    await refused(table, "/party time:day 0", "runs from")


@pytest.mark.parametrize("first_day", [None, date(2442, 1, 1)])
def test_any_time_that_is_shown_can_be_typed(first_day):
    chance = random.Random(1)
    for _ in range(100):
        moment = chance.randrange(MOST_DAYS * 1440) * 60
        assert read_time(time_words(moment, first_day), 0, first_day) == moment


@every_system
async def test_the_stash_and_the_clock_move_with_a_campaign(table, system):
    await make_party(table, system, THREE)
    await table.play(f"/gear add item:{WEAPON[system]} character:stash\n/party time:17:45")
    (name,) = (await table.play("/campaign export")).files
    await table.play(f"in other\n/campaign import file:{name}\npress Import")
    assert await stashed(table, "other") == {WEAPON[system]: 1}
    assert "17:45" in await table.play("/party")


async def test_erasure_leaves_the_stash_and_no_trace(table):
    await muster(table, "gurps", THREE)
    await table.play("/gear add item:6 Gem how:custom character:spoils\n/init begin\n/init end")
    await table.play("press Give to the party\n/rest hours:1\nas ann\nchoose Gem")
    ash = await character(table, "Ash")
    await table.play("/privacy erase\npress Erase")
    assert not any(b"%d" % ash.id in body for body in (await documents(table, kinds=None)).values())
    assert "**Bram**, **Cole** each get: Gem ×2" in await table.play("as bob\npress Split")


async def test_herbs_go_stale_in_the_stash(table):
    await make_party(table, "paraspace", THREE)
    await table.play("/gear add item:Poultice of Heal Serious Wound character:stash")
    assert "goes stale" in await table.play("/rest hours:720")
    assert not (await stashed(table))["Poultice of Heal Serious Wound"]
    await table.play("/undo")
    assert await stashed(table) == {"Poultice of Heal Serious Wound": 1}


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"seconds":63900', b'"seconds":-1'), (b'"Idol":1', b'"Idol":-5')],
)
async def test_a_campaign_with_an_impossible_stash_or_time_is_refused(table, old, new):
    await make_party(table, "paraspace", THREE)
    await table.play("/gear add item:Idol character:stash\n/party time:17:45")
    (packed,) = (await table.play("/campaign export")).files.values()
    content = gzip.decompress(packed)
    assert old in content
    (table.folder.path / "edited.gz").write_bytes(gzip.compress(content.replace(old, new)))
    out = await table.play("/campaign import file:edited.gz")
    assert "damaged" in out or "Nothing was imported" in out


async def test_others_share_the_whole_of_a_rest_that_was_given_in_parts(table):
    await make_party(table, "gurps", THREE)
    await table.play("/rest hours:12 character:Ash\n/rest hours:12 character:Ash")
    assert "Day 2, 08:00" in await table.play("/rest hours:24 character:Bram")
    assert "Day 2, 09:00" in await table.play("/rest hours:1")


@every_system
@pytest.mark.parametrize("line", ["give to:Ash", "sell", "drop"])
async def test_the_stash_says_what_it_lacks(table, system, line):
    await muster(table, system, THREE)
    await table.play("/gear add item:Idol how:custom character:stash")
    advice = "The stash has no “Zircon”. /gear list character:stash"
    await refused(table, f"/gear {line} item:Zircon character:stash", advice)


async def test_each_character_rests_on_from_where_they_stopped(table):
    await make_party(table, "gurps", THREE)
    await table.play("/rest hours:24 character:Ash\n/rest hours:12 character:Bram")
    await table.play("/rest hours:12 character:Bram\n/undo\n/redo")
    assert await seconds(table) == (8 + 24) * 3600
    await table.play("/rest hours:20 character:Cole")
    (name,) = (await table.play("/campaign export")).files
    await table.play(f"in other\n/campaign import file:{name}\npress Import")
    assert "Day 2, 10:00" in await table.play("/rest hours:6 character:Cole")
    # Together, they start when the last of them is ready.
    assert "Day 2, 11:00" in await table.play("/rest hours:1 character:Ash, Cole")


async def test_undo_keeps_a_rest_taken_elsewhere_over_the_same_hours(table):
    await make_party(table, "gurps", THREE)
    await table.play("/rest hours:24 character:Ash\nin side\n/rest hours:12 character:Bram")
    await table.play("in table\n/undo")
    assert await seconds(table) == (8 + 12) * 3600
    await table.play("/redo\n/rest hours:12 character:Bram")
    assert await seconds(table) == (8 + 24) * 3600


async def test_a_rest_in_another_channel_waits_for_the_fights_end(table):
    await muster(table, "paraspace", THREE)
    await table.play("as gm\n/init start\n/init join character:Ash\n/init add name:Rat")
    await refused(table, "in side\n/rest hours:1", "Do this there")
    await table.play("in table\n/init begin")
    await refused(table, "in side\n/rest hours:1", "End it there first")
