"""Places where the bot can only reply, old boards, pins, reply headers and names."""

from itertools import cycle

import pytest

from cogs.runtime import exchange
from tests.cogs.games import EVERY_SYSTEM, fight, line_up, make_party, set_option

SEND = ("POST", "/channels/*/messages")
REPLY_ONLY = {
    "private channel": ("in private\nallow ann\ndeny bot", "lacks View Channel"),
    "private thread": ("in whisper\nallow ann\ndeny bot", "lacks access"),
    "muted channel": ("withhold send messages", "lacks Send Messages."),
    "muted thread": ("in thread\nwithhold send messages in threads", "Send Messages in Threads"),
    "commands only": ("install commands", "not a member of this server"),
}


def boards_in(out):
    return [p for p in out.posts if p.change == "new" and p.message.embeds and p.message.components]


def everything(table, place="table"):
    return list(table.env.backend.messages[table.world.channels[place].id].values())


@pytest.mark.parametrize(("place", "system"), list(zip(REPLY_ONLY, cycle(EVERY_SYSTEM))))
async def test_a_whole_fight_through_replies_alone(table, system, place):
    lines, why = REPLY_ONLY[place]
    await make_party(table, system, {"ann": "Ash"})
    await set_option(table, "deadline", "1 hour")
    await table.play(lines)
    steps = ["/init start", "as ann\npress Join", "as gm\n/init add name:Goblin", "press Begin"]
    outs = [await table.play(step) for step in steps]
    while (await fight(table, table.place)).round < 2:
        outs.append(await table.play("/init next all:True"))
        assert "is up" in outs[-1].public and "Deadline" not in outs[-1].public
    before = await fight(table, table.place)
    assert not (await table.play("wait 3h")).posts and await fight(table, table.place) == before
    outs.append(await table.play("/attack character:Ash target:Goblin"))
    while (await fight(table, table.place)).round < 3:
        outs.append(await table.play("/init next all:True"))
    assert any("Round 3" in post.text for post in outs[-1].posts if post.message.embeds)
    outs.append(await table.play("/init end"))
    assert "The fight is over" in outs[-1].public and "Award XP" in outs[-1].buttons
    (told,) = [out for out in outs if "cannot post here" in out]
    assert why in told and why not in told.public


async def test_each_kind_of_channel_needs_only_its_own_permission(table):
    await table.play("withhold send messages\nin thread")
    assert "lacks" not in await table.play("/setup")
    await table.play("in table\nwithhold send messages in threads")
    assert "lacks" not in await table.play("/setup")


@pytest.fixture
async def timed(table):
    await line_up(table, "Ash", "Orc")
    await set_option(table, "deadline", "1 hour")
    return table


async def test_a_deadline_that_cannot_be_heard_takes_no_turn(timed):
    before = await fight(timed)
    await timed.play("withhold send messages\nwait 2h\nrestart\nwait 2h")
    assert await fight(timed) == before
    assert "cannot post here" in await timed.play("as ann\n/roll d6")
    assert "cannot post here" not in await timed.play("/roll d6")
    await timed.play("withhold\n/init next")
    assert (await timed.play("wait 61m")).public.count("deadline has passed") == 1


async def test_brief_trouble_at_discord_only_puts_a_deadline_off(timed):
    before = await fight(timed)
    timed.env.inject_error(*SEND, status=503, code=0, times=2)
    await timed.play("wait 59m\nwait 90s")
    assert await fight(timed) == before
    assert (await timed.play("wait 2m")).public.count("deadline has passed") == 1
    assert await fight(timed) != before


async def test_long_trouble_stops_the_clock(timed):
    before = await fight(timed)
    timed.env.inject_error(*SEND, status=503, code=0, times=None)
    await timed.play("wait 2h")
    timed.env.backend.faults.clear()
    assert not (await timed.play("wait 2h")).posts and await fight(timed) == before
    out = await timed.play("/init next")
    assert "stopped the clock: Discord is having trouble" in out and "running again" in out
    assert "deadline has passed" in await timed.play("wait 61m")


async def test_an_old_board_is_posted_anew_without_trying_an_edit(table):
    await line_up(table, "Ash", "Orc")
    await table.play("wait 61m")
    since = len(table.env.http_requests)
    assert boards_in(await table.play("/init next"))
    assert "PATCH" not in [request.method for request in table.env.http_requests[since:]]


async def test_only_the_current_board_is_pinned_and_no_notice_stays(table):
    await line_up(table, "Ash", "Orc")
    (board,) = boards_in(await table.play("wait 2h\n/init next"))
    assert [one.id for one in everything(table) if one.pinned] == [board.message.id]
    assert not [one for one in everything(table) if one.system_metadata]
    await table.play("/init end")
    assert not [one for one in everything(table) if one.pinned]


@pytest.mark.parametrize("lacking", ["pin messages", "read message history"])
async def test_no_pin_is_tried_without_permission(table, lacking):
    await table.play(f"withhold {lacking}\n/init start")
    assert not [request for request in table.env.http_requests if "pins" in request.path]


@pytest.mark.parametrize(
    ("method", "path", "code"),
    [("PUT", "/channels/*/pins/*", 30003), ("DELETE", "/channels/*/messages/*", 50013)],
)
async def test_full_pins_or_a_notice_that_stays_end_the_pinning(table, method, path, code):
    table.env.inject_error(method, path, status=400, code=code, times=1)
    await line_up(table, "Ash", "Orc")
    assert len([request for request in table.env.http_requests if "pins" in request.path]) == 1


def is_reply(out, text):
    (interaction,) = out.result.interactions
    (post,) = [post for post in out.posts if text in post.text and post.change == "new"]
    return post.message.id in (interaction.message_id, *interaction.followup_ids)


async def test_an_answer_to_a_private_message_is_posted_apart(table):
    assert not is_reply(await table.play("/odds 2d6\npress Share"), "Mean")
    assert is_reply(await table.play("withhold send messages\n/odds 2d6\npress Share"), "Mean")


async def test_a_slow_result_is_posted_apart_and_says_whose_it_is(table, monkeypatch):
    monkeypatch.setattr(exchange.Exchange, "watch", exchange.Exchange.defer)
    out = await table.play("as ann\n/roll d6")
    assert "@ann used /roll" in out.public and not is_reply(out, "= **") and not out.pinged


async def test_a_channel_that_the_bot_cannot_view_is_shown_by_its_id(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("in private\ndeny bot\n/init start\n/init join character:Ash\nin table")
    out = await table.play("/init start\n/init join character:Ash")
    assert f"<#{table.world.channels['private'].id}>" in out.messages[0].content
    assert "hidden" not in await table.play("suggest /init end channel:")


async def test_people_are_named_in_embeds_even_after_a_restart(table):
    await make_party(table, "gurps", {"ann": "Ash", "bob": "Bram"})
    out = await table.play("as bob\nleave\nrestart\nas gm\n/log")
    text = out.messages[0].embeds[0]["description"]
    assert "@ann created" in text and "@bob created" in text and "<@" not in text
