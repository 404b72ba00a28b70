"""/status tells what a person has missed, once, from the right point and in pages."""

from unittest.mock import patch

import pytest

from rules.service.journal.catching_up import backlog_pages, backlogs
from tests.cogs.games import EVERY_SYSTEM, documents, line_up, make_party, muster
from tests.cogs.play.reading import news_in, story
from tests.cogs.play.scenes import ASH, BARRY, PAIR


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("place", ["table", "dm"])
async def test_nothing_is_dropped_until_it_has_been_seen(table, system, place):
    await muster(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play("/init begin\n/effect target:Ash name:Hex\n/effect target:Bram name:Boon")
    await table.play("/init next\n" * 9 + "as ann\n/orders actions:hold\nas gm\n/init end")
    out = await table.play(f"as ann\nin {place}\n/status")
    assert "Hex" in news_in(out) and "Boon" not in out and "no fight here now" in out
    assert "Hex" not in await table.play("restart\n/status")


async def test_a_long_story_is_paged_and_each_part_is_told_once(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("\n".join(f"/effect target:Ash name:Hex{n}x" for n in range(6)))
    with patch.object(backlog_pages, "LONGEST_PAGE", 80):
        pages = [await table.play("as ann\n/status")]
        while "Read on" in pages[-1].buttons:
            pages.append(await table.play("press Read on"))
    told = "".join(map(news_in, pages))
    assert len(pages) > 1 and all(told.count(f"Hex{n}x") == 1 for n in range(6))


async def test_more_than_can_be_read_is_said_to_be_in_the_log(table):
    await line_up(table, "Goblin", "Ash")
    with patch.multiple(backlogs, MOST_READ=2, _BATCH=2):
        await table.play("/effect target:Ash name:Hex\n" + "/init next\n" * 3)
        assert "only in `/log`" in await table.play("as ann\n/status")


async def test_news_waits_while_its_channel_cannot_be_viewed(table):
    await make_party(table, "gurps", ASH)
    await table.play("in private\n/effect target:Ash name:Hex")
    assert "Hex" not in await table.play("as ann\nin dm\n/status")
    assert "Hex" in await table.play("in private\nallow ann\nin dm\n/status")


async def test_channels_that_do_not_fit_wait_behind_a_button(table):
    await make_party(table, "gurps", ASH)
    await table.play("/effect target:Ash name:Hex\nin side\n/effect target:Ash name:Boon")
    with patch("cogs.status.MOST_CHANNELS", 1):
        out = await table.play("as ann\nin dm\n/status")
        assert "Hex" in news_in(out) and "Boon" not in news_in(out)
        assert "Boon" in news_in(await table.play("press More channels"))


async def test_looking_is_nothing_to_undo_and_is_erased_with_the_person(table):
    await line_up(table, "Ash", "Goblin")
    assert "Undone" in await table.play("as ann\n/init next\n/status\n/undo")
    assert await documents(table, kinds={"seen"})
    await table.play("/privacy erase\npress Erase")
    assert not await documents(table, kinds={"seen"})


async def test_a_bystanders_look_stores_nothing(table):
    await table.play(f"{BARRY}/say First post")
    before = await documents(table, kinds=None)
    await table.play("as bob\n/status")
    assert await documents(table, kinds=None) == before


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_first_look_goes_back_to_the_start_of_an_imported_fight(table, system):
    await muster(table, system, PAIR)
    await table.play("/init begin\nas bob\n/say Steel rings.\nas gm")
    for _ in range(2):
        (name,) = (await table.play("/campaign export")).files
        await table.play(f"/campaign import file:{name}\npress Replace")
    for person in ("gm", "ann"):
        assert "Steel rings." in await table.play(f"wait 8d\nas {person}\n/status")


async def test_a_long_story_says_how_things_stand_twice_and_can_be_skipped(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("\n".join(f"/effect target:Ash name:Hex{n}x" for n in range(12)))
    with patch.object(backlog_pages, "LONGEST_PAGE", 80):
        assert "**Now**" in await table.play("as ann\n/status")
        middle = await table.play("press Read on")
        assert "**Now**" not in middle and "Attack" not in middle.buttons
        last = await table.play("press Skip to the end")
        assert "Hex11x" in last.text.partition("**Now**")[0] and "Attack" in last.buttons
        assert "Hex6x" not in last.text.partition("**Now**")[0]
        assert "Nothing new" in await table.play("/status")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_an_award_is_told_with_its_amount_and_reason_to_those_who_had_it(table, system):
    await make_party(table, system, PAIR)
    await table.play("/xp award amount:20 reason:Saved the mill")
    await table.play("/xp award amount:5 character:Bram reason:A good joke")
    news = news_in(await table.play("as ann\n/status"))
    assert "Awarded **20 " in news and "Saved the mill\n**Ash** has 20 " in news
    assert "joke" not in news and "**Bram** has" not in news


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_rest_is_told_to_those_who_took_it(table, system):
    await make_party(table, system, PAIR)
    await table.play("/rest hours:2\n/rest hours:5 character:Bram")
    news = news_in(await table.play("as ann\n/status"))
    assert "**Rest**: 2 hours.\n" in news and "5 hours" not in news


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_place_on_the_map_is_no_news(table, system):
    await muster(table, system, PAIR)
    await table.play("/map new size:10x10\n/map place who:Ash at:B2\n/init set name:Ash at:C3")
    assert "On the map" not in news_in(await table.play("as ann\n/status"))
    assert "On the map" not in await story(table)


async def test_a_command_of_your_own_is_left_out_though_it_had_a_line_for_each_item(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Raz template:Guard")
    await table.play("as gm\n/gear add item:Helm how:DR 2 character:Raz\nas ann\n/status")
    assert (await table.play("/gear remove item:all")).text.count("takes off") > 1
    assert "takes off" not in await table.play("/status")
