"""What someone who comes back after hours away is told, and what is kept for them."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up, make_party

PAIR = {"ann": "Ash", "bob": "Bram"}


async def test_a_call_warns_of_those_who_cannot_see_it(table):
    await make_party(table, "paraspace", PAIR)
    assert "cannot see" not in await table.play("/call skill:Notice")
    for place in ("private", "whisper"):
        out = await table.play(f"in {place}\nallow ann\n/call skill:Notice")
        assert "⚠ @bob cannot see this channel" in out and "cannot see" not in out.public


async def test_a_call_that_an_import_ended_says_so(table):
    await make_party(table, "paraspace", PAIR)
    out = await table.play("/call skill:Notice\n/campaign export")
    await table.play(f"/campaign import file:{next(iter(out.files))}\npress Replace")
    assert "no longer open" in await table.play("as ann\npress Roll")


async def test_waiting_words_are_in_their_writers_export_alone(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("as bob\n/orders say:MYWORDS")
    for person, theirs in (("bob", True), ("ann", False)):
        out = await table.play(f"as {person}\n/privacy export")
        assert (b"MYWORDS" in out.files["my-data.json"]) == theirs


async def test_a_rolls_label_stays_with_it(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("as ann\ndice 3 4\n/say [[2d6 ! damage to the door]]")
    assert "**7** for “damage to the door”" in await table.play("/log search:door")


async def test_nobody_can_take_a_hidden_npcs_name(table):
    await make_party(table, "paraspace", PAIR)
    assert "Choose another name" in await table.play(
        "as ann\n/character rename name:someone UNSEEN"
    )


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_tells_of_posts_between_fights(table, system):
    await make_party(table, system, PAIR)
    await table.play("as bob\n/say Will you take the job?\nin side\n/say Another table's talk")
    out = await table.play("as ann\nin dm\n/status")
    assert "Will you take the job?" in out and "Another table" not in out
    assert "take the job" not in await table.play("/status")


async def test_status_opens_with_what_happened_to_you(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("as bob\n/say Look out!\nas gm\n/damage target:Ash amount:6")
    first, _, story = (await table.play("as ann\n/status")).text.partition("Since you last looked")
    assert "What happened to you" in first and "**Ash** takes 6 injury" in first
    assert "Look out!" in story and "Look out!" not in first
    assert "What happened to you" not in await table.play("as bob\n/status")
