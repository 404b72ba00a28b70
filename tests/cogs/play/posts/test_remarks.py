"""The `say` option: words that go with an action or with orders."""

import pytest

from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM, FIRST_AID, documents, line_up, make_party, muster

SAY = "say:Have *at* you"
WORDS = "> **Ash**: Have *at* you"


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_words_lead_a_check_and_come_once_with_its_correction(table, system):
    await make_party(table, system, {"ann": "Ash"})
    out = await table.play(f"as ann\n/check skill:{SYSTEMS[system].example_skill} {SAY}")
    assert out.public.startswith(f"{WORDS}\n")
    assert (await table.play("as gm\n/correct modifier:1")).public.count(WORDS) == 1
    assert "Have" not in await table.play("/undo")


@pytest.mark.parametrize(
    "command", ["/action name:Evaluate target:Thug", "/move to:Thug range:9 yards"]
)
async def test_other_actions_take_words(table, command):
    await line_up(table, "Ash", "Thug")
    assert (await table.play(f"as ann\n{command} {SAY}")).public.count(WORDS) == 1


async def test_a_casting_takes_words(table):
    await table.play("as ann\n/character create name:Ash template:Sorcerer")
    power = (await table.play("suggest /cast power:")).values[0]
    await table.play("as bob\n/character create name:Bram template:Scout")
    assert WORDS in (await table.play(f"as ann\n/cast power:{power} target:Bram {SAY}")).public


async def test_words_wait_with_a_defence_and_repeat_leaves_them_out(table):
    await line_up(table, "Ash", "Bram")
    asked = await table.play(f"as bob\n/defence ask\nas ann\ndice 3 3 3\n/attack target:Bram {SAY}")
    assert "Have" not in asked
    out = await table.play("restart\nas bob\ndice 1 1 2\npress Dodge")
    assert out.public.count(WORDS) == 1
    assert "Have" not in await table.play("/defence best\npress Pass\nas ann\npress Repeat")
    assert (await table.play("/log")).text.count(WORDS) == 1


async def test_a_secret_check_keeps_its_words_secret(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    assert "Have" not in (await table.play(f"as ann\n/check skill:Notice secret:gm {SAY}")).public


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("again", ["/orders repeat:True", "/orders"])
async def test_words_with_orders_are_said_once(table, system, again):
    await muster(table, system, {"ann": "Ash"})
    given = await table.play(f"/init begin\nas ann\n{again} {SAY}")
    ran = await table.play("as gm\n/orders actions:pass say:Grr")
    both = f"{given.public}\n{ran.public}"
    assert both.count(WORDS) == both.count("Grr") == 1 and "Round 2" in ran
    await table.play("as ann\n/init show\npress Same again")
    await table.play("as gm\n/init show\npress Same again")
    log = await table.play("/log")
    assert log.text.count(WORDS) == log.text.count("**: Grr") == 1


async def test_words_come_at_their_moment_and_are_their_authors_to_export_and_erase(table):
    await line_up(table, "Thug", "Ash", "Bram", "Brute")
    await table.play(f"as ann\n/orders target:Brute {SAY}\nas bob\n/orders target:Thug")
    out = await table.play(f"as gm\ndice {'5 5 6 ' * 3}\n/orders character:Thug target:Ash")
    order = [out.public.index(part) for part in ("**Thug** misses", WORDS, "**Ash** misses")]
    assert order == sorted(order)
    [mine] = (await table.play("as ann\n/privacy export")).files.values()
    assert b"Have at you" in mine
    await table.play("as gm\n/orders character:Thug say:Unsaid as yet\n/privacy erase\npress Erase")
    assert not any(b"Unsaid" in body for body in (await documents(table)).values())
    assert "Have" not in await table.play("as ann\n/privacy erase\npress Erase\nas bob\n/log")


async def test_waiting_words_are_in_their_writers_export_alone(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("as bob\n/orders say:MYWORDS")
    for person, theirs in (("bob", True), ("ann", False)):
        out = await table.play(f"as {person}\n/privacy export")
        assert (b"MYWORDS" in out.files["my-data.json"]) == theirs


async def test_words_with_a_roll_for_the_gm_are_exported_without_its_result(table):
    await make_party(table, "paraspace", {"ann": "Ash", "bob": "Bram"})
    await table.play("as ann\n/check skill:Stealth target:13 secret:gm say:MYWORDS")
    for person, theirs in (("ann", True), ("bob", False)):
        file = (await table.play(f"as {person}\n/privacy export")).files["my-data.json"]
        assert (b"MYWORDS" in file) == theirs and b"against 13" not in file


async def test_words_outlast_a_step_that_is_cancelled(table):
    assert "Stay with me" not in (await table.play(f"{FIRST_AID}press Cancel")).public
    assert (await table.play("press Same again")).public.count("Stay with me") == 1
