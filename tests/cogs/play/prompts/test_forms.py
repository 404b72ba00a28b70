"""The forms behind a prompt's buttons: attacks, powers, items and other actions."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, documents, line_up, make_party
from tests.cogs.play.reading import last_request
from tests.cogs.play.scenes import VIX_THE_FOX, ash_is_up


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_attack_form_sends_all_that_was_chosen_and_survives_a_refusal(table, system):
    await ash_is_up(table, system)
    await table.play("press Attack\nchoose Type a number\nfill modifier:-2, gibberish")
    before = await documents(table)
    assert (await table.play("press Orc 2")).private and await documents(table) == before
    assert "-2, gibberish" in await table.play("choose -2, gibberish, Type a number or a distance…")
    await table.play("fill modifier:-2, +1 range:1 m\nrestart\npress Orc 2")
    sent = await last_request(table)
    assert (sent.modifier, sent.range) == ("-2, +1", "1 m")
    assert sent.targets == ((await character(table, "Orc 2")).id,)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_modifier_typed_twice_in_the_attack_form_counts_twice(table, system):
    await ash_is_up(table, system)
    await table.play("press Attack\nchoose Type a number\nfill modifier:-2, +1, -2\npress Orc 2")
    assert (await last_request(table)).modifier == "-2, -2, +1"


async def test_a_change_of_weapon_keeps_the_range_and_modifiers(table):
    await ash_is_up(table, "gurps")
    await table.play(
        "press Attack\nchoose 3 yd: -1 to hit\nchoose unaware: no defence\nchoose Punch"
    )
    await table.play("choose All-Out Strong\npress Orc 1")
    sent = await last_request(table)
    assert (sent.weapon, sent.mode) == ("Punch", "All-Out Strong")
    assert (sent.range, sent.modifier) == ("3 yd", "unaware")


@pytest.mark.parametrize(("system", "template"), [("paraspace", "Sorcerer"), ("gurps", "Adept")])
async def test_a_caster_casts_from_a_form_that_keeps_a_refused_answer(table, system, template):
    assert "Cast" in (await ash_is_up(table, system, template)).buttons
    await table.play("press Cast")
    power = table.open_form()["components"][0]["component"]["options"][0]
    out = await table.play(f"fill power:{power['label'].partition(':')[0][:8]} amount:lots")
    assert "whole number" in out
    form = (await table.play("press Change and try again")).form
    assert "now lots" in form and f"now {power['label']}" in form


async def test_a_power_is_cast_on_the_target_chosen_in_the_form(table):
    await ash_is_up(table, "paraspace", "Sorcerer")
    await table.play("press Cast\nfill power:Aided target:Ash\npress Drop")
    sent = await last_request(table)
    assert sent.power == "Aided Defence Basic" and sent.targets == (sent.who,)


async def test_an_item_is_used_from_a_form(table):
    await ash_is_up(table, "imperium", "Fox Field Doctor")
    await table.play("press Use")
    item = table.open_form()["components"][0]["component"]["options"][0]["value"]
    await table.play(f"fill item:{item}")
    sent = await last_request(table)
    assert (sent.verb, sent.item) == ("use", item)


async def test_a_form_is_sent_from_where_its_button_was(table):
    await line_up(table, "Goblin", "Ash")
    assert "Orders for **Ash**" in await table.play("as ann\nin dm\npress Orders\nfill")


async def test_the_action_form_says_what_take_cover_needs(table):
    await table.play(
        VIX_THE_FOX
        + "/init start\n/init join\n/init add name:R figures:con 40\ndice 10 1\n/init begin"
    )
    assert "such as Half Cover" in await table.play("press Action")


async def test_the_attack_form_calls_a_shield_a_shield(table):
    await table.play("""
        as ann
        /character create name:Odile template:Cleric
        as gm
        /init start
        /init join character:Odile
        /init add template:Orc
        /init begin
        /init set name:Odile initiative:40
        as ann
    """)
    assert "Large Wooden Shield" in (await table.play("press Attack")).choices
    assert "Large Wooden Shield" in await table.play("choose Large Wooden Shield\npress Orc")


async def test_the_action_form_says_how_to_move_on_a_map(table):
    await line_up(table, "Ash", "Thug")
    assert "For Move, a square" in await table.play("/map new\nas ann\npress Action")


async def up_with_an_ally(table):
    await make_party(table, "gurps", {"ann": "Ash", "bob": "Bo"})
    await table.play("""
        as gm
        /setup
        choose A side at a time
        /init start
        /init join character:party
        /init add name:Orc
        /init set name:Players initiative:40
        /init begin
    """)


async def test_an_allys_action_does_not_lose_what_was_chosen_in_the_attack_form(table):
    await up_with_an_ally(table)
    await table.play("as ann\npress Attack\nchoose Type a number\nfill modifier:-2")
    await table.play("as bob\npress Pass")
    before = await documents(table)
    assert "nothing was done" in await table.play("as ann\npress Orc")
    assert await documents(table) == before
    await table.play("press Orc")
    assert (await last_request(table)).modifier == "-2"


async def test_a_late_form_opens_again_only_for_someone_who_is_still_up(table):
    await up_with_an_ally(table)
    await table.play("as ann\npress More\npress Action\nas bob\npress Pass")
    assert "nothing was done" in await table.play("as ann\nfill name:Evaluate detail:Knife")
    assert "now Knife" in (await table.play("press Change and try again")).form
    out = await table.play("as gm\n/init next\nas ann\nfill")
    assert "earlier turn" in out and not out.buttons


async def test_a_form_that_is_refused_as_out_of_reach_offers_close_in(table):
    await ash_is_up(table, "paraspace")
    await table.play("as gm\n/init set name:Orc 1 at:40 m\n/damage target:Orc 1 amount:15")
    out = await table.play("as ann\npress Action\nfill name:First aid target:Orc 1")
    assert "out of reach" in out and out.buttons == ["Change and try again", "Close in"]
    assert "Ash" in (await table.play("press Close in")).public
