"""/status: what a person has missed, and acting on it from a DM."""

from unittest.mock import patch

import discord
import pytest

from cogs.ui.messages import control_id, routed_id, unrouted
from rules.service.journal import backlog_pages, backlogs
from tests.cogs.games import (
    EVERY_SYSTEM,
    character,
    documents,
    fight,
    line_up,
    make_party,
    muster,
)

ASH = {"ann": "Ash"}
HIT = "as gm\ndice 3 3 3 5 5 5 6\n/attack target:Ash character:Goblin"
NOTHING_NEW = "Nothing new has happened to you"


def story(out):
    return out.text.partition("**Now**")[0]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("place", ["table", "dm"])
async def test_nothing_is_dropped_until_it_has_been_seen(table, system, place):
    await muster(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play("/init begin\n/effect target:Ash name:Hex\n/effect target:Bram name:Boon")
    await table.play("/init next\n" * 9 + "as ann\n/orders actions:hold\nas gm\n/init end")
    out = await table.play(f"as ann\nin {place}\n/status")
    assert "Hex" in story(out) and "Boon" not in out and "no fight here now" in out
    assert "Hex" not in await table.play("restart\n/status")


async def test_the_hits_that_felled_someone_come_first_and_summed(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play(f"{HIT}\n{HIT}\n/damage target:Ash amount:60\nas ann")
    text = story(await table.play("/status"))
    assert "**Goblin** hits **Ash** twice" in text and "60" in text


async def test_what_was_seen_and_then_undone_or_redone_is_said(table):
    await line_up(table, "Goblin", "Ash")
    assert "hits **Ash**" not in await table.play(f"{HIT}\n/undo\nas ann\n/status")
    assert "hits **Ash**" in story(await table.play("as gm\n/redo\nas ann\n/status"))
    text = story(await table.play("as gm\n/undo\nas ann\n/status"))
    assert "hits **Ash**" in text.partition("no longer true")[2]
    assert NOTHING_NEW in await table.play("/status")


async def test_a_corrected_roll_takes_the_place_of_the_one_that_was_seen(table):
    await line_up(table, "Goblin", "Ash")
    await table.play(f"{HIT}\nas ann\n/status\nas gm\n/correct modifier:-3")
    now, _, before = story(await table.play("as ann\n/status")).partition("no longer true")
    assert "misses **Ash**" in now and "hits **Ash**" in before


async def test_a_long_story_is_paged_and_each_part_is_told_once(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("\n".join(f"/effect target:Ash name:Hex{n}x" for n in range(6)))
    with patch.object(backlog_pages, "LONGEST_PAGE", 80):
        pages = [await table.play("as ann\n/status")]
        while "Read on" in pages[-1].buttons:
            pages.append(await table.play("press Read on"))
    told = "".join(map(story, pages))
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
        assert "Hex" in story(out) and "Boon" not in story(out)
        assert "Boon" in story(await table.play("press More channels"))


async def test_looking_is_nothing_to_undo_and_is_erased_with_the_person(table):
    await line_up(table, "Ash", "Goblin")
    assert "Undone" in await table.play("as ann\n/init next\n/status\n/undo")
    assert await documents(table, kinds={"seen"})
    await table.play("/privacy erase\npress Erase")
    assert not await documents(table, kinds={"seen"})


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_turn_is_taken_from_a_dm_and_posted_in_the_channel(table, system):
    await muster(table, system, ASH)
    await table.play("/init begin\n/init set name:Ash initiative:40\nas ann\nin dm\n/status")
    await table.play("press Attack\nchoose Type a number\nfill modifier:-1")
    out = await table.play("press Goblin 2")
    assert "**Goblin 2**" in out.seen_by("bob") and "Posted in #table" in out
    assert (await fight(table)).combatants[(await character(table, "Ash")).id].last_attack


async def test_a_defence_names_its_attacker_and_is_answered_from_a_dm(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("/defence standing:ask character:Ash\ndice 3 3 3\n/attack target:Ash")
    assert "**Goblin**'s attack is waiting" in await table.play("as ann\nin dm\n/status")
    assert "dodges" in (await table.play("dice 2 2 2\npress Dodge")).seen_by("bob")


async def test_orders_and_a_called_roll_are_given_from_a_dm(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("/call skill:DX\nas ann\nin dm\n/status")
    assert "**Ash**" in (await table.play("press Roll")).seen_by("bob")
    assert "Roll" not in (await table.play("/status")).buttons
    out = await table.play("press Orders\nfill actions:pass")
    assert "Round 1: pass." in out and "pass" not in out.seen_by("bob")


async def test_luck_is_spent_from_a_dm(table):
    await make_party(table, "paraspace", ASH)
    await table.play("/character set character:Ash field:luck value:2\nas ann\n/check skill:Notice")
    out = await table.play("in dm\n/status\npress Luck")
    assert "With Luck" in out.seen_by("bob")


async def test_a_gm_approves_an_import_from_a_dm(table, tmp_path):
    await line_up(table, "Goblin", "Ash")
    (file,) = (await table.play("as ann\n/character export")).files.values()
    (tmp_path / "new.yaml").write_text(file.decode().replace("name: Ash", "name: Elm"))
    await table.play("as bob\n/character import file:new.yaml")
    assert "Approve" not in (await table.play("as ann\nin dm\n/status")).buttons
    assert "asks to import **Elm**" in await table.play("as gm\n/status")
    assert "**Elm**" in (await table.play("press Approve")).seen_by("cat")


@pytest.mark.parametrize("loss", ["deny ann", "leave"])
async def test_a_dm_button_stops_working_with_the_persons_access(table, loss):
    await line_up(table, "Ash", "Goblin")
    out = await table.play("as ann\nin dm\n/status")
    before = await documents(table)
    await table.play(f"in table\n{loss}\nin dm")
    assert "no longer act" in await table.press("Pass", on=out)
    assert await documents(table) == before


async def test_a_result_that_cannot_be_posted_is_still_shown_in_the_dm(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as ann\nin dm\n/status")
    with patch.object(discord.PartialMessageable, "send", side_effect=TimeoutError):
        out = await table.play("press Pass")
    assert "could not post it" in out and "**Ash** passes" in out


def test_the_longest_control_fits_when_routed():
    most, code = (1 << 63) - 1, "f" * 8
    control = control_id("terms", 1 << 50, code, code, "modifiers")
    assert unrouted(routed := routed_id(most, most, control)) == ((most, most), control)
    assert len(routed) <= 100
    assert len(routed_id(most, most, control_id("strike", 1 << 50, code, code, 1 << 50))) <= 100
