"""Whatever Discord or the database does, the person learns what changed, and it happens once."""

import asyncio
import sqlite3
from contextlib import closing

import aiohttp
import discord
import pytest

from bot.storage import database, writer
from cogs.runtime import exchange
from rules.service.context import Caller
from rules.service.storage.documents import BOARD, CHARACTER
from rules.service.storage.store import Unavailable
from tests.databases import lose_the_next_answer

CALLBACK, FOLLOW_UP = ("POST", "/interactions/*/callback"), ("POST", "/webhooks/*")
EDIT, SEND = ("PATCH", "/channels/*/messages/*"), ("POST", "/channels/*/messages")
AWARD = "/xp award amount:5"


@pytest.fixture
async def game(table):
    await table.play("""
        /setup system:paraspace
        as ann
        /character create name:Barry template:Warrior
        as gm
        /init start
        /init join character:Barry
        /init add name:Thug
        /init begin
    """)
    table.xp_at_first = await xp(table, 0)
    return table


async def read(table):
    channel = table.world.channels["table"]
    return await table.bot.service.read(Caller(channel.guild.id, channel.id, 0))


async def xp(table, since=None):
    barry = next(c for c in (await read(table)).tx.all(CHARACTER).values() if c.name == "Barry")
    return barry.xp - (table.xp_at_first if since is None else since)


async def board(table):
    return (await read(table)).tx.get(BOARD, table.world.channels["table"].id).message


def fail(table, route, status, code, times=1):
    table.env.inject_error(*route, status=status, code=code, times=times)


def requests(table, since):
    return [(request.method, request.path) for request in table.env.http_requests[since:]]


@pytest.fixture
def slow(monkeypatch):
    """Every command is deferred before it does anything."""
    monkeypatch.setattr(exchange.Exchange, "watch", exchange.Exchange.defer)


# Answering.


async def test_too_late_to_answer_posts_the_result_in_the_channel(game, guard):
    guard.expect("did not answer")
    fail(game, CALLBACK, 404, 10062)
    assert "5 XP" in (await game.play(AWARD)).public
    assert await xp(game) == 5


async def test_too_late_to_defer_changes_nothing(game, guard, slow):
    guard.expect("did not answer")
    fail(game, CALLBACK, 404, 10062)
    assert not (await game.play(AWARD)).posts
    assert await xp(game) == 0


async def test_a_lost_secret_is_owned_up_to_by_dm_alone(game, guard):
    guard.expect("did not answer")
    fail(game, CALLBACK, 404, 10062)
    out = await game.play("as ann\n/check skill:Stealth secret:me")
    assert [post.place for post in out.posts] == ["dm"] and "was saved" in out


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_dms_never_make_a_secret_public(game, guard, code):
    guard.expect("did not answer")
    fail(game, CALLBACK, 404, 10062)
    fail(game, SEND, 403, code)
    assert not (await game.play("as ann\n/check skill:Stealth secret:me")).posts
    assert "Stealth" in await game.play("/log")


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027), (400, 40094)])
async def test_a_spent_token_is_tried_no_further(game, slow, status, code):
    fail(game, FOLLOW_UP, status, code, times=None)
    fail(game, SEND, 503, 0)
    since = len(game.env.http_requests)
    assert "5 XP" in (await game.play(AWARD)).public
    posts = [path for method, path in requests(game, since) if method == "POST"]
    assert sum(path.startswith("/webhooks") for path in posts) == 1 and await xp(game) == 5


async def test_already_acknowledged_follows_up(game, monkeypatch):
    answer = exchange.Exchange._answer

    async def unknown_to_discord_py(here, message):
        monkeypatch.undo()
        await here.interaction.response.send_message("Got through.")
        here.interaction.response._response_type = None
        return await answer(here, message)

    monkeypatch.setattr(exchange.Exchange, "_answer", unknown_to_discord_py)
    assert "5 XP" in (await game.play(AWARD)).public and await xp(game) == 5


async def test_a_deferred_secret_stays_private(game, slow):
    out = await game.play("as ann\n/check skill:Stealth secret:me")
    assert "Stealth" in out and not out.public


@pytest.mark.parametrize(
    ("status", "code", "why"),
    [
        (400, 50035, "would not take it"),
        (413, 40005, "would not take it"),
        (400, 200000, "AutoMod"),
        (403, 160005, "locked"),
        (403, 50013, "lacks"),
        (503, 0, "having trouble"),
    ],
)
async def test_a_reply_that_fails_says_why_and_what_changed(game, guard, status, code, why):
    if code in (50035, 40005):
        guard.expect("Discord rejected a reply")
    for line, changed in ((AWARD, "was saved"), ("/roll 2d6", "Nothing changed")):
        fail(game, CALLBACK, status, code)
        out = await game.play(line)
        assert out.private and why in out and changed in out
    assert await xp(game) == 5


async def test_when_no_reply_gets_through_a_dm_does(game, guard):
    guard.expect("did not answer")
    fail(game, CALLBACK, 503, 0, times=2)
    assert "was saved" in await game.play(AWARD) and await xp(game) == 5


async def test_an_interaction_delivered_twice_acts_once(game):
    backend, seen = game.env.backend, []

    def again(name, payload):
        if name == "INTERACTION_CREATE" and payload["id"] not in seen:
            seen.append(payload["id"])
            backend.emit(name, payload)

    backend.subscribers.append(again)
    await game.play(f"{AWARD}\nsuggest /check skill:ste")
    assert (
        len([post for post in (await game.play("press Next")).posts if post.change == "new"]) == 1
    )
    assert await xp(game) == 5 and len(seen) == 3


# The board.


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (429, 30046), (400, 50083)])
async def test_a_board_that_cannot_be_edited_is_posted_anew(game, status, code):
    old = await board(game)
    fail(game, EDIT, status, code)
    out = await game.play("/init next")
    (posted,) = [p.message.id for p in out.posts if p.change == "new" and p.message.embeds]
    assert await board(game) == posted != old


async def test_a_channel_that_is_gone_is_forgotten_and_its_fight_can_be_ended(game):
    fail(game, EDIT, 404, 10003)
    await game.play("/init next")
    assert await board(game) == 0 and (await read(game)).fight
    fail(game, SEND, 404, 10003, times=None)
    assert "is over" in await game.play("in side\n/init end channel:table")


@pytest.mark.parametrize(
    "fault", [TimeoutError, ConnectionResetError, aiohttp.ServerDisconnectedError]
)
async def test_a_fight_ended_from_elsewhere_is_reported_though_the_connection_fails(
    game, monkeypatch, fault
):
    async def send(*args, **fields):
        raise fault

    monkeypatch.setattr(discord.PartialMessageable, "send", send)
    out = await game.play("in side\n/init end channel:table")
    assert "The fight is over" in out and "could not" not in out and not out.public
    assert not (await read(game)).fight


@pytest.mark.parametrize(
    ("code", "why"), [(50001, "lacks"), (50013, "lacks"), (160005, "locked"), (200000, "AutoMod")]
)
async def test_a_board_that_is_barred_keeps_the_fight_and_says_why(game, code, why):
    before, since = (await read(game)).fight, len(game.env.http_requests)
    fail(game, EDIT, 403, code, times=None)
    out = await game.play("/init next")
    assert "cannot post here" in out and why in out and why not in out.public
    assert (await read(game)).fight != before
    assert [method for method, _ in requests(game, since)].count("PATCH") == 1


async def test_a_board_is_edited_only_if_it_would_look_different(game):
    since = len(game.env.http_requests)
    await game.play(AWARD)
    assert "PATCH" not in dict(requests(game, since))
    fail(game, EDIT, 503, 0)
    await game.play("/effect target:Barry name:Blessed")
    assert "Blessed" in await game.play(AWARD)


async def test_no_deadline_passes_while_the_gateway_is_down(game):
    await game.play("/setup\nchoose Deadline\nchoose 1 hour")
    await game.bot.on_shard_disconnect(0)
    assert not (await game.play("wait 2h")).posts
    await game.bot.on_shard_resumed(0)
    assert (await game.play("wait 1m")).public.count("deadline has passed") == 1


# The database.


async def test_a_full_disk(game, monkeypatch):
    """SQLite's page limit gives the very error that a full disk does."""
    pages = [1]

    def limited(connection, *rest, commit=writer._commit_to_sqlite):
        connection.execute(f"PRAGMA max_page_count = {pages[0]}")
        commit(connection, *rest)

    monkeypatch.setattr(writer, "_commit_to_sqlite", limited)
    kept = 0
    while "Nothing changed" not in (out := await game.play(AWARD)):
        assert (kept := kept + 5) < 200
    assert out.private and await xp(game) == kept
    assert "Barry" in await game.play("/sheet character:Barry")
    with pytest.raises(Unavailable, match="full"):
        await game.bot.store.ping()
    pages[0] = 1_000_000
    await game.bot.store.ping()
    assert 0 not in await game.bot.store.servers()
    await game.play(f"{AWARD}\nrestart")
    assert await xp(game) == kept + 5


async def test_a_locked_database(game, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.05)
    await game.play("restart")
    with closing(sqlite3.connect(game.db_path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Nothing changed" in await game.play(AWARD)
        assert "= **" in await game.play("/roll 2d6")
    await game.play(AWARD)
    assert await xp(game) == 5


async def test_a_lost_database(game, tmp_path):
    game.db_path.rename(tmp_path / "away")
    assert "Nothing changed" in await game.play(AWARD)
    await game.play("suggest /check skill:ste\nwait 5m")
    (tmp_path / "away").rename(game.db_path)
    await game.play(AWARD)
    assert await xp(game) == 5


async def test_a_commit_that_may_have_been_kept_says_so(game):
    lose_the_next_answer(game.bot.store)
    assert "may have been saved" in await game.play(AWARD)


async def test_a_bug_is_logged_and_explained(game, guard, monkeypatch):
    guard.expect("ZeroDivisionError")
    monkeypatch.setattr("rules.service.journal.entries.record", lambda *_, **__: 1 / 0)
    assert "Nothing changed" in await game.play(AWARD) and await xp(game) == 0


async def test_a_flood_waits_its_turn_and_delays_nobody_else(game, monkeypatch):
    order, others_done = [], asyncio.Event()

    async def export(service, caller):
        if caller.user == game.world.users["ann"].id:
            await others_done.wait()
        order.append(caller.user)
        others_done.set()
        return b"{}"

    monkeypatch.setattr("rules.service.admin.privacy.export", export)
    outs = await game.race(*["as ann\n/privacy export"] * 7, "as bob\n/privacy export")
    assert order[0] == game.world.users["bob"].id and len(order) == 6
    assert ["under way" in out for out in outs] == [False] * 5 + [True] * 2 + [False]
