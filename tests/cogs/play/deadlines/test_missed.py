"""What a missed deadline does: that Round does not wait for the player again."""

import pytest

from rules.core.options import GO_AHEAD
from tests.cogs.games import (
    EVERY_SYSTEM,
    PARTY,
    fight,
    line_up,
    make_party,
    muster,
    order_of_play,
    set_option,
)
from tests.cogs.play.reading import last_target
from tests.cogs.play.scenes import (
    BARRY,
    DEADLINE,
    KEST_JOINS,
    SET_DEADLINE,
    START,
    drop,
    every_system,
    hopeless_first_aid,
)

KEST = "as ann\n/character create name:Kest template:Scout\n/defence ask\n"
ZEV = "as dan\n/character create name:Zev template:Sorcerer\n"


async def missed_defence(table, orders=""):
    """Ash has missed the deadline for a defence, and is next after Bram."""
    await line_up(table, "Orc", "Bram", "Ash", "Imp")
    await set_option(table, "deadline", "1 hour")
    await table.play(f"as ann\n/defence ask\n{orders}\nas gm\ndice 3 3 3\n/attack target:Ash")
    assert "**Bram** is up" in await table.play("dice 1 1 2\nwait 61m")


async def test_a_missed_defence_passes_the_turn_too(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(
        f"{KEST}as gm\n/init start\n/init add template:Orc count:2\n/init join character:Kest\n"
        "dice 10 9 5\n/init begin\n/orders actions:attack, pass"
    )
    out = await table.play("dice 1 10 1 10\nwait 61m")
    assert "time ran out" in out and (await fight(table)).round == 2
    await table.play("as gm\n/undo")
    assert (await fight(table)).question
    await table.play("/redo")
    assert (await fight(table)).round == 2


async def test_the_turn_is_passed_when_it_comes_later(table):
    await missed_defence(table)
    out = await table.play("as bob\n/init next")
    assert "**Ash** passes the Round: time ran out" in out and out.pinged == ["gm"]


async def test_new_orders_bring_a_player_back(table):
    await missed_defence(table)
    out = await table.play("as ann\n/orders\n/orders cancel:True\nas bob\n/init next")
    assert "**Ash** is up" in out and out.pinged == ["ann"]


async def test_orders_that_had_paused_are_not_waited_for_after_a_missed_defence(table):
    paused = "/orders target:only Rat\nas gm\n/damage target:Rat amount:500"
    await missed_defence(table, f"as gm\n/init add name:Rat\nas ann\n{paused}")
    out = await table.play("as bob\ndice 6 6 4\n/init next")
    assert "**Ash** misses" in out and "ann" not in out.pinged


async def test_a_missed_defence_sets_other_players_paused_orders_going(table):
    paused = "as bob\n/orders target:only Rat\nas gm\n/damage target:Rat amount:500"
    await line_up(table, "Orc", "Bram", "Ash", "Imp", "Rat")
    await set_option(table, "deadline", "1 hour")
    await table.play(f"as ann\n/defence ask\n{paused}\ndice 3 3 3\n/attack target:Ash")
    out = await table.play("dice 1 1 2 6 6 4\nwait 61m")
    assert "**Bram** will make the best of" in out and "**Imp** is up" in out
    await table.play("as gm\n/undo")
    assert (await fight(table)).question
    assert "**Imp** is up" in await table.play("/redo")


async def test_one_deadline_covers_all_of_a_players_characters(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(
        f"{BARRY}/character create name:Kest template:Scout\nas gm\n/init start\n"
        "/init join character:Barry, Kest\n/init add template:Orc\ndice 10 9 1\n/init begin"
    )
    out = await table.play("wait 61m")
    assert "**Kest** passes the Round" in out and out.pinged == ["gm"]


async def test_a_deadline_missed_in_an_ambush_covers_round_one(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(f"{BARRY}{START}/init add template:Orc\n/init begin surprised:Orc")
    out = await table.play("dice 10 1\nwait 61m")
    assert "**Orc** is up" in out and out.pinged == ["gm"]


async def test_orders_for_one_character_bring_back_the_players_others(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(
        f"{BARRY}/character create name:Kest template:Scout\nas gm\n/init start\n"
        "/init join character:Barry, Kest\n/init add template:Orc\ndice 10 1 8\n/init begin"
    )
    assert "**Orc** is up" in await table.play("wait 61m")
    out = await table.play("as ann\n/orders character:Barry\nas gm\n/init next")
    assert "**Kest** is up" in out


async def test_a_round_that_waits_for_any_player_does_not_wait_for_an_absent_one(table):
    await line_up(table, "Orc", "Ash")
    await set_option(table, "deadline", "1 hour")
    await set_option(table, GO_AHEAD.key, "on")
    await table.play(
        "as ann\n/defence ask\n/orders actions:pass repeat:True\n"
        "as gm\n/init next\ndice 3 3 3\n/attack target:Ash"
    )
    assert (await fight(table)).round == 2
    await table.play("dice 1 1 2\nwait 61m")
    assert (await fight(table)).round == 3


@pytest.mark.parametrize(
    "actions", ["first aid on Barry", "first aid on Barry, first aid on Barry"]
)
async def test_one_deadline_plays_past_what_orders_ask(table, actions):
    await set_option(table, "deadline", "1 hour")
    out = await table.play(
        f"{BARRY}as cat\n/character create name:Odile template:Cleric\n"
        "as gm\ndice 1\n/damage target:Barry amount:95\n/init start\n/init join character:party\n"
        "/init add template:Goblin\n/init begin\n/init set name:Odile initiative:30\n"
        f"as cat\n/orders actions:{actions}"
    )
    assert "Try anyway" in out
    out = await table.play("dice 1 10\nwait 61m")
    assert "does not go through" in out and "Try anyway" not in out
    assert "**Goblin** is up" in out and out.pinged == ["gm"]
    assert "what needed an answer: time ran out" in await table.play("/status")
    await table.play("as gm\n/undo")
    assert (await fight(table)).question
    assert "**Goblin** is up" in await table.play("/redo")


async def test_an_import_ends_a_pause_for_luck_and_the_export_warns_of_it(table):
    out = await table.play(
        f"{ZEV}as gm\n/init start\n/init join character:party\n/init add template:Ogre\n"
        "dice 1 9\n/init begin\nas dan\n/orders luck:True\nas gm\ndice 2 3 9 9 9\n/orders"
    )
    assert "Luck could turn that" in out
    export = await table.play("/campaign export")
    (file,) = export.files
    out = await table.play(f"/campaign import file:{file}\npress Replace")
    assert "Luck could turn that" not in out and out.pinged == ["gm"]
    assert "Luck for **Zev**" in export
    assert "Orders go ahead" in await table.play("press Next")


async def test_a_missed_deadline_for_luck_covers_the_round(table):
    await set_option(table, "deadline", "1 hour")
    out = await table.play(
        f"{BARRY}{ZEV}as gm\n/init start\n/init join character:party\n/init add template:Orc\n"
        "dice 1 1 10\n/init begin\nas dan\n/orders luck:True\nas ann\n/orders actions:pass\n"
        "as gm\ndice 10 1 10 10 1 10 10 1\n/orders target:Zev modifier:+10"
    )
    assert "Luck could turn that" in out
    out = await table.play("dice 10 1 10 10 1 10 10 1\nwait 61m")
    assert "kills **Zev**" in out and "Luck could turn that" not in out


async def test_a_deadline_for_any_player_says_that_luck_will_not_pause(table):
    await set_option(table, "deadline", "1 hour")
    await set_option(table, GO_AHEAD.key, "on")
    await table.play(
        f"{ZEV}as gm\n/init start\n/init join character:party\n/init add template:Orc\n"
        "dice 1 10\n/init begin\n/orders actions:pass\n"
        "as dan\ndice 10 1\n/orders actions:pass luck:True repeat:True"
    )
    assert "nothing pauses for **Zev**'s Luck" in await table.play("wait 61m")
    assert "no pause for Luck this Round" in await table.play("as dan\n/status")
    await table.play("press Same again")
    assert "; pause for Luck" in await table.play("/status")


async def test_orders_ask_nothing_more_of_a_player_who_missed_a_defence(table):
    out = await hopeless_first_aid(table, "wait 24h")
    assert "Try anyway" not in out.output
    assert "skips a step" in out.output


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_pass_by_the_deadline_says_so(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play(f"{DEADLINE}\n/init begin\n/orders actions:pass\nwait 24h")
    assert "**Ash** passes the Round: time ran out." in await table.play("as ann\n/status")


async def test_everyone_is_told_at_once_and_one_deadline_ends_the_round(table):
    await line_up(table, "Ash", "Bram", "Cole", "Dara", "Goblin", "Orc")
    await set_option(table, "deadline", "24 hours")
    await set_option(table, "nudge", "12 hours")
    for person in ("bob", "cat", "dan"):
        await table.play(f"as {person}\n/orders target:only Goblin")
    await table.play("as gm\n/orders actions:pass")
    assert sorted((await drop(table, "Goblin")).pinged) == ["bob", "cat", "dan"]
    assert "is down or gone" in await table.play("as bob\npress Same again")
    nudge = await table.play("wait 13h")
    assert sorted(nudge.pinged) == list(PARTY) and {"Orders", "Same again"} <= set(nudge.buttons)
    await table.play("as gm\n/effect target:Orc name:Hex\ndice" + " 6 6 4" * 3 + "\nwait 12h")
    assert (await fight(table)).round == 2
    assert [await last_target(table, name) for name in PARTY.values()] == [None, *["Orc"] * 3]


async def test_a_deadline_skips_a_step_that_cannot_be_taken(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=1)
    await set_option(table, "deadline", "1 hour")
    await table.play("/init begin\n/orders actions:pass")
    out = await table.play("as ann\n/orders actions:resuscitate on Goblin")
    assert "**Ash**'s orders have paused" in out
    assert "will make the best of" in await table.play("wait 2h")
    assert await last_target(table, "Ash") == "Goblin"


@pytest.mark.parametrize("go_ahead", [True, False])
async def test_only_a_player_who_was_awaited_loses_the_choice_of_defence(table, go_ahead):
    await table.play(SET_DEADLINE + "/setup\nchoose NPCs go ahead\n" * go_ahead + KEST_JOINS)
    await table.play("/init add template:Goblin\ndice 10 1\n/init begin\n/orders repeat:True")
    await table.play("as ann\ndice 1 1 1 1 1 1 10 1\n/orders actions:pass repeat:True")
    await table.play("/defence ask")
    assert ("Choose a defence" in await table.play("wait 25h")) != go_ahead


@every_system
async def test_one_deadline_serves_everyone_who_has_no_foe_in_sight(table, system):
    await make_party(table, system, {"ann": "Ash", "bob": "Bo"})
    await set_option(table, "deadline", "4 hours")
    await table.play(
        """as gm
        /init start
        /init join character:party
        /init add name:Lurker hidden:True
        /init begin surprised:NPCs
        as ann
        /orders
        as bob
        /orders"""
    )
    out = await table.play("wait 5h")
    assert (
        "**Ash** and **Bo** pass: the orders cannot be carried out." in out
        or "**Bo** and **Ash** pass: the orders cannot be carried out." in out
    )
    assert "have paused" not in out.public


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


async def test_a_missed_deadline_costs_nothing_to_a_player_who_was_never_asked(table):
    await line_up(table, "Ash", "Bram", "Cole")
    await set_option(table, "deadline", "1 hour")
    out = await table.play("as bob\n/orders\nas cat\n/orders\nwait 61m")
    assert out.pinged == ["bob", "cat"] and await order_of_play(table) == ["Bram", "Cole"]
    await table.play("wait 61m")
    assert (await fight(table)).round == 2


async def test_players_do_not_miss_a_deadline_that_was_the_gms_in_a_won_fight(table):
    await line_up(table, "Ash", "Bram", "Goblin")
    await set_option(table, "ahead", "on")
    await set_option(table, "deadline", "1 hour")
    await table.play("/damage target:Goblin amount:900\nas ann\n/orders actions:pass repeat:True")
    await table.play("as bob\n/orders repeat:True actions:pass")
    assert "Waiting for the GM" in await table.play("/orders cancel:True\n/init show")
    out = await table.play("wait 61m")
    assert "**Bram** is up" in out and "time ran out" not in out


async def test_making_do_at_a_deadline_leaves_the_orders_as_they_were_given(table):
    await table.play("/setup system:imperium")
    await set_option(table, "deadline", "24 hours")
    out = await table.play("""
        as ann
        /character create name:Fang template:Wolf Scout
        as dan
        /character create name:Dex template:Wolf Scout
        as gm
        /gear add item:Fragmentation Grenade character:Dex quantity:3
        /map new size:14x6
        /init join character:Fang at:G3
        /init join character:Dex at:A3
        /init add name:Brute at:H3 figures:con 400, agl 1, speed 1
        dice 1 10 1
        /init begin
        /orders actions:pass repeat:True
        as ann
        /orders actions:pass
        as dan
        /orders weapon:grenade target:Brute repeat:True
        wait 25h
    """)
    assert "time ran out" in out
    assert "attack **Brute** (grenade)" in await table.play("as dan\n/status")
