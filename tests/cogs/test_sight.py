"""Nobody is shown anything from a channel that they cannot view, or a server that they left."""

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
