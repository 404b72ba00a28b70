"""Nobody is shown anything from a channel that they cannot view, or a server that they left."""

import gzip
from unittest.mock import patch

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party

ASH = {"ann": "Ash"}
AMBUSH = "/init start\n/init join character:party\n/init add name:Assassin\n/init begin"


async def ambush(table, place, system="gurps"):
    await make_party(table, system, ASH)
    await table.play(f"in {place}\n{AMBUSH}")


async def statuses(table):
    return [(await table.play(f"as ann\nin {place}\n/status")).text for place in ("side", "dm")]


@pytest.mark.parametrize(
    ("system", "place"), list(zip(EVERY_SYSTEM, ["private", "whisper", "private"], strict=True))
)
async def test_status_shows_a_fight_only_while_its_channel_can_be_viewed(table, system, place):
    await make_party(table, system, ASH)
    without_a_fight = await statuses(table)
    await table.play(f"as gm\nin {place}\n{AMBUSH}")
    assert await statuses(table) == without_a_fight
    await table.play(f"in {place}\nallow ann")
    assert all("Round 1" in text for text in await statuses(table))
    await table.play(f"in {place}\ndeny ann")
    assert await statuses(table) == without_a_fight


@pytest.mark.parametrize("place", ["thread", "whisper"])
async def test_a_thread_is_closed_to_whoever_cannot_view_its_parent(table, place):
    await ambush(table, place)
    await table.play("allow ann")
    assert all("Round 1" in text for text in await statuses(table))
    await table.play("in table\ndeny ann")
    assert all("in no fight" in text for text in await statuses(table))
    assert "in no fight that Roundkeeper can show you" in await table.play("/orders")


@pytest.mark.parametrize("place", ["private", "whisper"])
async def test_a_dm_to_a_process_without_the_servers_shard_asks_discord(table, place):
    await ambush(table, place)
    with patch.object(table.bot, "get_guild", return_value=None):
        assert "in no fight" in await table.play("as ann\nin dm\n/status")
        assert "Round 1" in await table.play(f"in {place}\nallow ann\nin dm\n/status")


async def test_a_server_that_was_left_shows_nothing_by_dm(table):
    await ambush(table, "table")
    assert "Ash" in await table.play("as ann\nin dm\n/sheet")
    await table.play("in table\nleave\nin dm")
    for line in ("/status", "/sheet", "/character export", "suggest /sheet character:"):
        out = await table.play(line)
        assert "Ash" not in out and "Round 1" not in out and not out.files


async def test_when_discord_will_not_say_nothing_is_shown_and_the_reply_says_why(table):
    await ambush(table, "table")
    with patch.object(table.bot.http, "get_member", side_effect=TimeoutError):
        out = await table.play("as ann\nin dm\n/status")
    assert "did not confirm" in out and "Round 1" not in out


async def test_status_in_a_server_and_repeated_suggestions_ask_discord_nothing(table):
    await ambush(table, "table")
    await table.play("as ann\nin dm\nsuggest /sheet character:")
    with patch.object(table.bot.http, "get_member", side_effect=AssertionError):
        assert (await table.play("suggest /sheet character:a")).values == ["Ash"]
        assert "Round 1" in await table.play("in side\n/status")


async def test_a_refusal_names_a_channel_only_to_those_who_can_view_it(table):
    await ambush(table, "private")
    assert "in another channel" in await table.play("as ann\nin table\n/gear stow")
    assert "#private" in await table.play("in private\nallow ann\nin table\n/gear stow")


async def test_a_persons_data_leaves_out_mentions_in_channels_that_they_cannot_view(table):
    await make_party(table, "gurps", {"bob": "Bram"})
    await table.play("in private\n/character give character:Bram player:ann\nas ann")
    for access in ("deny", "allow"):
        for place in ("table", "dm"):
            out = await table.play(f"in private\n{access} ann\nin {place}\n/privacy export")
            assert (b"now belongs to" in out.files["my-data.json"]) == (access == "allow")


async def test_a_gm_learns_nothing_of_a_closed_channel_but_can_end_its_fight(table):
    await ambush(table, "private")
    await table.play("/setup gm:dan\n/gear stow character:Ash\nas dan\nin table")
    assert "in no fight" in await table.play("/status")
    assert "in another channel" in await table.play("/setup system:imperium")
    refused = await table.play("/campaign export")
    assert "cannot view" in refused and not refused.files

    (offered,) = (await table.play("suggest /init end channel:")).values
    assert offered == f"another channel {table.world.channels['private'].id}"
    out = await table.play(f"/init end channel:{offered}")
    assert "is over" in out and "Ash" not in out

    for person in ("dan", "gm"):
        out = await table.play(f"as {person}\n/campaign export")
        (game,) = map(gzip.decompress, out.files.values())
        assert (b"Assassin" in game) == (b'"name":"private"' in game) == (person == "gm")
        assert ("leaves out the log" in out) == (person == "dan")


async def test_ending_a_closed_channels_fight_does_not_name_its_fallen(table):
    await ambush(table, "private")
    await table.play("/init add template:Guard name:Sentry\n/damage target:Sentry amount:500")
    out = await table.play("/setup gm:dan\nas dan\nin table\n/init end channel:private")
    assert "kept back" in out and "Sentry" not in out
    assert out.buttons == ["Give to the party"]


async def test_undo_does_not_quote_a_closed_channel_to_a_gm(table):
    await make_party(table, "gurps", ASH)
    await table.play("/setup gm:dan\n/xp award amount:1\nin private\n/xp award amount:777")
    out = await table.play("as dan\nin table\n/undo")
    assert "in the way" in out and "777" not in out
    assert "777" in await table.play("as gm\n/undo")
