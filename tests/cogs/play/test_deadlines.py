"""Nudges and deadlines."""

from tests.cogs.games import fight, line_up, order_of_play, set_option


async def test_they_are_off_by_default(table):
    assert "Deadline" not in await line_up(table, "Ash", "Bram")
    assert not (await table.play("wait 2w")).posts


async def test_each_fires_once_across_restarts(table):
    await line_up(table, "Ash", "Bram", "Cole")
    await set_option(table, "nudge", "1 hour")
    assert "Deadline <t:" in await set_option(table, "deadline", "4 hours")
    out = await table.play("wait 30m\nrestart\nwait 31m")
    assert out.public.count("⏰") == 1 and out.pinged == ["ann"]
    assert not (await table.play("restart\nwait 2h")).posts

    out = await table.play("restart\nwait 1h")
    assert out.public.count("deadline has passed") == 1 and out.pinged == ["bob"]
    assert not (await table.play("restart\nwait 20m")).posts
    assert await order_of_play(table) == ["Bram", "Cole"]


async def test_the_clock_does_not_play_out_a_quiet_table(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    await table.play("wait 12h")
    assert (await fight(table)).round == 3
    assert "Deadline" in await table.play("as ann\n/init next")


async def test_a_deadline_runs_everyones_waiting_orders(table):
    await line_up(table, "Goblin", "Orc", "Ash")
    await set_option(table, "deadline", "1 hour")
    await table.play("/orders actions:pass repeat:true\nas ann\n/init next")
    out = await table.play("wait 61m")
    assert "**Goblin** and **Orc** pass." in out and out.pinged == ["ann"]


async def test_a_deadline_answers_a_question(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    await table.play("as ann\n/defence standing:ask\nas gm\ndice 3 3 3\n/attack target:Ash")
    assert "**Ash** passes the Round: time ran out" in await table.play("dice 2 2 1\nwait 61m")
    assert await order_of_play(table) == ["Bram"]


async def test_the_clock_stops_with_the_option_or_the_fight(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    assert not (await table.play("/undo\nwait 2h")).posts
    await set_option(table, "deadline", "1 hour")
    assert not (await table.play("/init end\nwait 2h")).posts
