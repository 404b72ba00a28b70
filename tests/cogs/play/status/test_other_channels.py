"""What `/status` does with posts in places that the reader has never used."""

import pytest

from tests.cogs.games import make_party


@pytest.fixture(autouse=True)
async def party(table):
    await make_party(table, "paraspace", {"ann": "Ash", "bob": "Bram"})
    await table.play("as ann\nin dm\n/status")


@pytest.mark.parametrize("place", ["dm", "table"])
async def test_posts_in_a_thread_of_their_channel_are_told_once(table, place):
    await table.play("as bob\nin thread\n/say Meet me at the inn")
    assert "Meet me at the inn" in await table.play(f"as ann\nin {place}\n/status")
    assert "Meet me" not in await table.play("/status\nin thread\n/status")


@pytest.mark.parametrize("place", ["whisper", "private"])
async def test_posts_that_they_cannot_view_wait_until_they_can(table, place):
    await table.play(f"as gm\nin {place}\n/say The duke is a ghoul")
    assert "ghoul" not in await table.play("as ann\nin dm\n/status\nin table\n/status")
    await table.play(f"as gm\nin {place}\nallow ann")
    assert "The duke is a ghoul" in await table.play("as ann\n/status")


@pytest.mark.parametrize(
    "arrival",
    ["in side", "in side\n/say Hello\nin dm", "as gm\nin side\n/damage target:Ash amount:1"],
)
async def test_another_channels_posts_are_kept_until_they_take_part_there(table, arrival):
    for words in ("First words", "Second words"):
        await table.play(f"as bob\nin side\n/say {words}")
        assert "words" not in await table.play("as ann\nin dm\n/status\n/status")
    await table.play(arrival)
    out = await table.play("as ann\n/status")
    assert out.text.count("First words") == out.text.count("Second words") == 1
    assert "words" not in await table.play("/status")


async def test_a_thread_is_not_told_to_one_who_is_shut_out_of_its_channel(table):
    await table.play("as gm\nin thread\ndeny ann\n/say The duke is a ghoul")
    assert "ghoul" not in await table.play("as ann\nin dm\n/status")
    await table.play("as gm\nin thread\nallow ann\n/say Come in")
    assert "The duke is a ghoul" in await table.play("as ann\nin dm\n/status")
