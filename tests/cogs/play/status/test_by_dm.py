"""/status in a DM, and acting on it from there."""

from unittest.mock import patch

import discord
import pytest

from cogs.ui.messages import control_id, routed_id, unrouted
from tests.cogs.games import EVERY_SYSTEM, character, documents, fight, line_up, make_party, muster
from tests.cogs.play.scenes import ASH, KEST_THEN_GM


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


async def test_status_does_not_say_that_nothing_is_wanted_when_another_channel_waits(table):
    await table.play(KEST_THEN_GM + "/say Hello\nin whisper\nallow ann\n/call skill:Notice")
    out = await table.play("as ann\nin table\n/status")
    assert "just now" not in out and "in this channel, but something is in another" in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_by_dm_shows_how_the_others_in_sight_stand(table, system):
    await muster(table, system, {"ann": "Ash", "bob": "Bram"}, goblins=1)
    await table.play("/init add name:Lurker hidden:True\n/init begin")
    now = (await table.play("as ann\nin dm\n/status")).text.partition("**Now**")[2]
    assert "▰▰▰▰▰▰ **Bram**" in now and "▰▰▰▰▰▰ **Goblin**" in now and "Lurker" not in now


async def test_status_by_dm_covers_every_server(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as ann\n/init next\nas gm\n/effect target:Ash name:Hex")
    await table.play("/init add name:Lurker hidden:true\nin other\n/init start")
    await table.play("as ann\n/character create name:Vole template:Scout\n/init join")
    out = await table.play("in dm\n/status")
    assert "Local table" in out and "Other server" in out and "Waiting for Goblin" in out
    assert "Hex" in out and "[jump]" in out and "Lurker" not in out and "passes" not in out
    out = await table.play("as gm\n/status")
    assert "Waiting for Goblin" in out and "Lurker" not in out
    assert "no fight" in await table.play("as cat\n/status")


async def test_status_by_dm_links_to_a_server_that_has_no_bot(table):
    await table.play("install commands")
    await line_up(table, "Ash", "Orc")
    out = await table.play("as ann\nin dm\n/status")
    assert "[Open the channel](" in out and "[Attack]" not in out and "****" not in out


async def test_a_stale_button_names_a_command_that_works_by_dm(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as ann\nin dm\n/status\nas gm\nin table\n/init next")
    out = await table.play("as ann\nin dm\npress Attack")
    assert "earlier turn" in out and "/status" in out and "/init" not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_fallen_are_named_together_in_place_of_their_bars(table, system):
    await muster(table, system, ASH, goblins=3)
    await table.play("/init add name:Lurker hidden:True\n/init begin")
    await table.play("/damage target:Goblin 1, Goblin 3, Lurker amount:900")
    now = (await table.play("as ann\nin dm\n/status")).text.partition("**Now**")[2]
    assert "▰▰▰▰▰▰ **Goblin 2**\nDead: **Goblin 1**, **Goblin 3**\n" in now
    assert "Lurker" not in now


async def test_a_dead_characters_orders_are_not_listed(table):
    await line_up(table, "Bram", "Ash", "Goblin")
    assert "Orders for" in await table.play("as ann\n/orders repeat:True\nin dm\n/status")
    await table.play("as gm\nin table\n/damage target:Ash amount:900")
    out = await table.play("as ann\nin dm\n/status")
    assert "Dead" in out and "Orders for" not in out
