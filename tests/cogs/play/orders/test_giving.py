"""Giving and changing orders: by command, by form, from the board and from elsewhere."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, fight, line_up, muster
from tests.cogs.play.scenes import ash_is_up, gather


def copy_of(out):
    return next(post.text for post in out.posts if "Posted in" in post.text)


async def orders_of(table, name):
    return (await fight(table)).combatants[(await character(table, name)).id].orders


async def test_orders_are_private_until_they_run(table):
    await line_up(table, "Ash", "Bram", "Goblin")
    out = await table.play("as bob\n/orders target:Goblin actions:pass")
    assert out.private and not out.public
    for person in ("ann", "gm"):
        assert "Orders for" not in await table.play(f"as {person}\n/log")
    assert "Orders for" in await table.play("as bob\n/status")
    assert "Orders for" not in await table.play("press Share")
    assert "Orders for" not in (await table.play("/undo")).public

    out = await table.play("/orders actions:pass\nas ann\n/init next")
    assert "**Bram** passes" in out and out.pinged == ["gm"]


async def test_orders_from_the_board(table):
    await line_up(table, "Goblin", "Orc", "Ash")
    assert "nobody in this fight" in await table.play("as bob\npress Orders")
    await table.play("as ann\npress Orders")
    out = await table.play("fill target:Orc · Unhurt extras:Every Round condition:Flee if wounded")
    assert "every Round: attack **Orc** with every turn; flee if wounded" in out and not out.public
    out = await table.play("press Orders\nfill weapon:Punch")
    assert "every Round: attack **Orc** (Punch) with every turn; flee if wounded" in out
    assert "cancelled" in await table.play("press Orders\nfill extras:Withdraw my orders")
    assert "Change and try again" in (await table.play("press Orders\nfill actions:jig")).buttons
    out = await table.play("press Change and try again\nrestart\nfill actions:pass")
    assert "Round 1: pass." in out


async def test_orders_by_dm(table):
    assert "no fight" in await table.play("as ann\nin dm\n/orders")
    await table.play("as gm\nin table")
    await line_up(table, "Ash", "Goblin")
    out = await table.play("as ann\nin dm\n/orders target:Goblin actions:pass")
    assert "**Ash** passes" in out.seen_by("bob") and "Orders for" not in out.seen_by("bob")
    assert "Round 2: pass" in await table.play("/status\npress Same again")
    await table.play("as gm\nin other\n/init start")
    await table.play("as ann\n/character create name:Vole template:Scout\n/init join\nin dm")
    assert "several fights" in await table.play("/orders")
    assert "Orders for **Vole**" in await table.play("/orders character:Vole")
    await table.play("in table\ndeny ann\nin dm")
    assert "none of your fights" in await table.play("/orders character:Ash")


@pytest.mark.parametrize("place", ["side", "dm"])
async def test_a_gm_names_anyone_or_any_group_from_elsewhere(table, place):
    await line_up(table, "Ash", "Bram")
    await table.play(f"as gm\n/init add name:Wolf count:2\nin {place}")
    for typed, name in {"Wolf 1": "Wolf 1", "Wolves": "Wolf 2", "party": "Bram"}.items():
        assert await orders_of(table, name) is None
        await table.play(f"/orders character:{typed} actions:pass repeat:True")
        assert await orders_of(table, name)
    assert "none of your fights" in await table.play("as ann\nin dm\n/orders character:Wolves")


async def test_the_first_releases_panel_still_gives_orders(table):
    await line_up(table, "Goblin", "Orc", "Ash")
    number = (await fight(table)).id
    out = await table.press_id(f"rk:order:{number}:1:one", values=["Orc"], who="ann")
    assert "every Round: attack **Orc**" in out
    assert "cancelled" in await table.press_id(f"rk:order:{number}:0:cancel", who="ann")
    await table.press_id(f"rk:orderform:{number}:1", who="ann")
    assert "every Round: pass" in await table.play("as ann\nfill actions:pass")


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


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_form_keeps_what_it_was_not_asked_to_change(table, system):
    await gather(table, system)
    await table.play(
        "/orders target:Goblin 2, Goblin 1, weakest condition:flee if Ash is down "
        "actions:attack Goblin 1 modifier:+2 say:MYWORDS"
    )
    before = await orders_of(table, "Bram")
    form = f"rk:orders:{(await fight(table)).id}"
    await table.press_id(form)
    await table.play("fill extras:Every Round, Keep my listed Actions")
    after = await orders_of(table, "Bram")
    for part in ("steps", "then", "next_targets", "pick", "condition", "say", "said_by"):
        assert getattr(after, part) == getattr(before, part)
    assert after.repeat and after.say == "MYWORDS"

    await table.press_id(form)
    await table.play("fill target:The weakest foe extras:Every Round")
    after = await orders_of(table, "Bram")
    assert not (after.steps or after.then.targets or after.next_targets)
    assert "still says the words" in await table.play("/orders target:random")
    assert (await orders_of(table, "Bram")).say == "MYWORDS"


async def test_the_form_changes_the_target_of_a_list_that_ends_with_pass(table):
    await line_up(table, "Bram", "Ash", "Orc", "Imp")
    form = await table.play("as ann\n/orders actions:attack, pass target:Orc\npress Orders")
    assert "now Orc" in form
    assert "attack **Imp**, pass" in await table.play("fill target:Imp")


async def test_cancelling_the_last_waiting_orders_does_not_promise_that_they_will_run(table):
    await line_up(table, "Ash", "Thug")
    await table.play("/orders character:Thug actions:pass repeat:True\nas ann\n/init next\nas gm")
    out = await table.play("/orders character:Thug cancel:True")
    assert "will run" not in out and "No orders are waiting" in out.public


async def test_the_form_leaves_one_rounds_modifier_out_of_the_next(table):
    await ash_is_up(table, "gurps")
    await table.play("/orders target:Orc 1 modifier:-9")
    out = await table.play("press Orders\nfill target:Orc 2")
    assert "Round 2: attack **Orc 2**" in out and "-9" not in out
    await table.play("/orders target:Orc 1 modifier:-8")
    assert "-8" in await table.play("press Orders\nfill target:Orc 2")


@pytest.mark.parametrize("line", ["/orders target:Orc 1", "press Same again"])
async def test_the_form_forgets_refused_answers_once_orders_are_given(table, line):
    await ash_is_up(table, "gurps")
    await table.play(f"press Orders\nfill actions:gibberish\n{line}")
    assert "gibberish" not in (await table.play("press Orders")).form


@pytest.mark.parametrize("repeat", [True, False])
async def test_words_unsaid_at_the_rounds_end_are_kept_or_told_of(table, repeat):
    await line_up(table, "Thug", "Ash")
    await table.play(f"as ann\n/orders say:Onward condition:pause if wounded repeat:{repeat}")
    out = await table.play("as gm\n/damage target:Ash amount:1 type:wounds\n/init next\n/init next")
    assert ("words go unsaid" in out) != repeat
    assert ("Onward" in await table.play("as ann\npress Same again\nas gm\n/init next")) == repeat


async def test_words_that_are_replaced_or_outlast_the_fight_are_told_of(table):
    await line_up(table, "Thug", "Ash")
    assert "in place of" in await table.play("as ann\n/orders say:Onward\n/orders say:Back")
    assert "words go unsaid" in await table.play("as gm\n/init end")


async def test_words_outlast_an_action_that_is_declared_by_hand(table):
    await muster(table, "imperium", {"ann": "Ash", "bob": "Bram", "cat": "Cole"})
    await table.play("dice 1 10 1 1 1\n/init begin\n/init set name:Cole initiative:1")
    await table.play("as ann\n/orders say:Onward condition:pause if Bram is down")
    await table.play("as gm\n/damage target:Bram amount:500")
    assert "as declared" in await table.play("as ann\n/attack weapon:Fist target:Goblin 1")
    assert "still says the words" in await table.play("/orders weapon:Fist")
