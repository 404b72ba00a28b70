"""Whom a fight by post waits for, for how long, and what each person is told of it."""

import pytest

from tests.cogs.games import (
    EVERY_SYSTEM,
    fight,
    line_up,
    muster,
    order_of_play,
    set_option,
)

PAIR = {"ann": "Ash", "bob": "Bram"}
STOPPED = "Nobody acted for a whole Round"


def copy_of(out):
    return next(post.text for post in out.posts if "Posted in" in post.text)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_an_allys_action_does_not_put_off_the_deadline(table, system):
    await muster(table, system, PAIR, goblins=0)
    for key, value in (("sides", "on"), ("nudge", "1 hour"), ("deadline", "4 hours")):
        await set_option(table, key, value)
    await table.play("/init begin\nwait 50m\nas ann\n/init next")
    assert "bob" in (await table.play("wait 11m")).pinged
    assert not (await table.play("wait 170m")).posts
    assert "deadline has passed" in await table.play("wait 10m")


async def test_the_last_of_a_side_gets_a_new_deadline_for_their_next_action(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=0)
    await set_option(table, "sides", "on")
    await set_option(table, "deadline", "4 hours")
    await table.play("dice 10\n/init begin\nwait 3h\nas ann\n/init next")
    assert not (await table.play("wait 3h")).posts


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_clock_plays_one_whole_round_and_no_more(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await set_option(table, "deadline", "1 hour")
    await table.play("/init begin\n/orders actions:pass\nas ann\n/orders actions:pass")
    assert (await fight(table)).round == 2
    assert (await table.play("wait 6h")).public.count(STOPPED) == 1
    assert (await fight(table)).round == 3


@pytest.mark.parametrize("first", ["", "as ann\n/init next\n"])
async def test_orders_count_as_acting_in_the_round_that_they_are_for(table, first):
    await line_up(table, "Ash", "Bram", "Cole")
    await set_option(table, "deadline", "1 hour")
    if first:
        await table.play(f"{first}/orders actions:pass\nwait 61m\nwait 61m")
    else:
        await table.play("wait 61m\nwait 61m\nwait 61m\nas cat\n/orders actions:pass")
    out = await table.play("wait 61m\nwait 61m")
    assert (await fight(table)).round == 3 and STOPPED not in out


async def test_orders_start_a_stopped_clock_and_say_so(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "deadline", "1 hour")
    assert STOPPED in await table.play("wait 12h")
    out = await table.play("as bob\n/orders actions:pass")
    assert "Deadline <t:" in out.public and out.pinged == ["ann"]
    assert "deadline has passed" in await table.play("wait 61m")


@pytest.mark.parametrize("order", [("Ash", "Goblin", "Orc"), ("Goblin", "Orc", "Ash")])
async def test_one_missed_deadline_settles_that_rounds_defences(table, order):
    await line_up(table, *order, "Bram")
    await set_option(table, "deadline", "1 hour")
    hits = "dice 3 3 3 1 1 2 3 3 3 1 1 2"
    await table.play(f"as ann\n/defence standing:ask\nas gm\n{hits}\n/orders target:Ash")
    await table.play("wait 61m")
    now = await fight(table)
    assert not now.question and "Orc" not in await order_of_play(table)

    await table.play("/init next\n" * len(now.slots) + "/init next\n" * (order[0] == "Ash"))
    await table.play("dice 3 3 3\n/attack target:Ash")
    assert (await fight(table)).question


@pytest.mark.parametrize(("faces", "first"), [("1 10", "Worg"), ("10 1", "Fang")])
async def test_the_best_initiative_goes_first_whoever_could_shoot(table, faces, first):
    await table.play("/setup system:imperium\nas ann")
    await table.play("/character create name:Fang template:Wolf Scout\nas gm")
    await set_option(table, "sides", "on")
    # Fang's Speed is 30.
    await table.play(
        "/init start\n/init join character:party\n/init add name:Worg figures:speed 30"
    )
    assert f"**{first}** is up" in await table.play(f"dice {faces}\n/init begin")


@pytest.mark.parametrize(
    ("system", "step"), [("paraspace", "drop prone"), ("imperium", "kneel"), ("gurps", "kneel")]
)
async def test_a_posture_that_is_held_already_is_skipped_and_not_repeated(table, system, step):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play(f"/init begin\nas ann\n/orders actions:{step}, pass repeat:True")
    await table.play("as gm\n/orders actions:pass")
    out = await table.play("/orders actions:pass")
    assert (await fight(table)).round == 3
    assert not any(word in out.public for word in ("kneels", "drops prone", "paused", "skips"))
    assert "is already" in await table.play("press Details")


async def test_a_summary_leaves_out_waiting_for_the_melee_phase(table):
    await table.play("/setup system:imperium\nas ann")
    await table.play("/character create name:Fang template:Wolf Scout\nas gm\n/init start")
    await table.play("/init join character:party\n/init add template:Worg\n/init begin")
    await table.play("/orders actions:pass")
    out = await table.play("as ann\n/orders weapon:Bite")
    assert "Fang" in out.public and "melee phase" not in out.public
    assert "waits for the melee phase" in await table.play("press Details")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_orders_refuse_a_power_as_cast_does(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play("/init begin\n/orders actions:pass\nas ann")
    cast = await table.play("/cast Knockout target:Goblin")
    ordered = await table.play("/orders actions:cast Knockout on nearest")
    assert ordered.private and ordered.text == cast.text and "List Actions" not in ordered


@pytest.mark.parametrize("place", ["thread", "side", "dm"])
async def test_orders_from_elsewhere_reach_the_fight_and_copy_only_your_own_prompt(table, place):
    await line_up(table, "Ash", "Bram")
    out = await table.play(f"as ann\nin {place}\n/orders actions:pass")
    assert "**Bram** is up" in out.public and out.pinged == ["bob"]
    assert "passes" in copy_of(out) and "is up" not in copy_of(out)

    await table.play("/orders actions:pass")
    assert "**Bram** is up" in copy_of(await table.play("as bob\n/orders actions:pass"))


async def test_orders_with_no_fight_anywhere_say_how_to_start_one(table):
    assert "/init start" in await table.play("as ann\nin thread\n/orders")


async def test_an_import_remembers_that_somebody_acted_this_round(table):
    await muster(table, "gurps", PAIR, goblins=0)
    await set_option(table, "deadline", "4 hours")
    await table.play("/init begin\nas ann\n/orders actions:pass")
    (file,) = (await table.play("as gm\n/campaign export")).files
    await table.play(f"/campaign import file:{file}\npress Replace")
    out = await table.play("wait 5h")
    assert "deadline has passed" in out and STOPPED not in out
    assert STOPPED in await table.play("wait 9h")
