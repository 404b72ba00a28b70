"""An import shows players no channel that was kept from them, and minds only real changes."""

import gzip
import re

import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.cogs.games import EVERY_SYSTEM, make_party, stored

VIEW_CHANNEL = 1 << 10
PAIR = {"ann": "Ash", "bob": "Bram"}
SECRETS = re.compile("Traitor|poisoned|Ambusher")


async def plot(table, place="private", system="paraspace", *, ambush=True):
    """A story at the table and a longer one in private. Returns the line that imports them."""
    await make_party(table, system, PAIR)
    template = (await table.play("suggest /init add template:")).values[0]
    await table.play(f"as ann\n/say text:We march.\nas gm\nin {place}")
    await table.play(f"/character create name:Traitor template:{template} npc:True")
    for _ in range(5):
        await table.play("/say character:Traitor text:I poisoned the duke.")
    if ambush:
        await table.play("/init start\n/init add name:Ambusher")
    return await exported(table)


async def exported(table):
    (name,) = (await table.play("as gm\nin table\n/campaign export")).files
    return f"in other\n/campaign import file:{name}"


async def anns_view(table):
    lines = ("/log", "/character list", "/status", "/init show")
    return "\n".join([(await table.play(f"as ann\nin other\n{line}")).text for line in lines])


def namesake(table, name, *, private, also=()):
    away, backend = table.world.channels["other"].guild, table.world.backend
    channel = away.create_text_channel(name)
    if private:
        backend.set_overwrite(channel.id, Overwrite(away.id, OverwriteType.ROLE, deny=VIEW_CHANNEL))
        for user in (backend.bot_user, *(table.world.users[who] for who in ("gm", *also))):
            backend.set_overwrite(
                channel.id, Overwrite(user.id, OverwriteType.MEMBER, allow=VIEW_CHANNEL)
            )
    return channel


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize(("place", "ambush"), [("private", True), ("whisper", False)])
async def test_the_partys_channel_moves_and_the_gms_does_not(table, system, place, ambush):
    preview = await table.play(await plot(table, place, system, ambush=ambush))
    assert "#table goes to" in preview and f"#{place} was private, and has no place" in preview
    assert not SECRETS.search((await table.play("press Import")).text)
    seen = await anns_view(table)
    assert "We march." in seen and not SECRETS.search(seen)


@pytest.mark.parametrize(("place", "found"), [("private", False), ("side", True)])
async def test_a_private_fight_that_an_import_ends_leaves_no_spoils(table, place, found):
    await make_party(table, "paraspace", PAIR)
    await table.play(f"""
        /init start
        in {place}
        /init start
        /init join character:Ash
        /init add template:Bear
        /gear add item:Idol of Zor character:spoils
        /init begin
        /damage target:Bear amount:5000
    """)
    await table.play(f"{await exported(table)}\npress Import")
    assert ("Idol of Zor" in await table.play("as ann\n/party")) == found
    assert "wait for a button" not in await table.play("as gm\n/campaign export")


async def test_a_channel_that_only_some_players_could_view_is_private_too(table):
    await table.play("in private\nallow ann\nin table")
    await table.play(f"{await plot(table)}\npress Import")
    assert not SECRETS.search(await anns_view(table))


async def test_a_channel_kept_for_the_whole_party_is_theirs(table):
    await table.play("in private\nallow ann\nallow bob\nallow cat\nin table")
    await table.play("as cat\n/character create name:Cole template:Warrior\nas gm")
    await plot(table)
    await table.play("in private\ndeny cat\nas cat\nin table\nleave")
    await table.play(f"{await exported(table)}\npress Import")
    assert "Ambusher" in await anns_view(table)


@pytest.mark.parametrize(
    ("private", "also", "moves"), [(True, (), True), (True, ("ann",), False), (False, (), False)]
)
async def test_a_namesake_must_be_as_private(table, private, also, moves):
    line = await plot(table)
    channel = namesake(table, "private", private=private, also=also)
    await table.play(f"{line}\npress Import")
    assert bool((await stored(table, "other")).elsewhere(channel.id).fight) == moves
    assert not SECRETS.search(await anns_view(table))


async def test_the_gm_can_ask_for_just_that(table):
    line = await plot(table)
    assert "whole name" in await table.play(f"{line} reveal:priv")
    assert "no channel in that campaign" in await table.play(f"{line} reveal:attic")
    assert "nowhere to go" in await table.play(f"{line} reveal:private, table")
    assert "no channel moves" in await table.play(f"{line.replace('other', 'table', 1)} reveal:x")
    assert "#private was private, and goes to" in await table.play(f"{line} reveal:#Private")
    await table.play("press Import")
    assert "poisoned" in await anns_view(table)


async def test_an_older_file_moves_only_where_every_player_played(table, tmp_path):
    line = await plot(table)
    path = tmp_path / line.rpartition("file:")[2]
    text, count = re.subn(rb',"open":\w+', b"", gzip.decompress(path.read_bytes()))
    path.write_bytes(gzip.compress(text))
    assert count == 2 and "#private may have been private" in await table.play(line)
    await table.play("press Import")
    seen = await anns_view(table)
    assert "We march." in seen and not SECRETS.search(seen)


async def test_a_cancelled_import_leaves_no_game_to_replace(table):
    line = await plot(table)
    preview = await table.play(f"{line}\npress Cancel\n{line}")
    assert preview.buttons == ["Import", "Cancel"] and "replaces" not in preview


async def test_status_still_says_that_a_fight_is_over_after_an_import(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("/init start\n/init join character:party\n/init begin\n/init end")
    await restored(table)
    assert "There is no fight here now." in await table.play("as ann\n/status")


async def previewed(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("/init start\nas bob\n/say text:Onward.")
    return await table.play((await exported(table)).replace("other", "table", 1))


async def test_looking_on_does_not_spoil_a_preview(table):
    preview = await previewed(table)
    await table.play("""
        as ann
        /status
        /character export
        /macro save name:mine dice:d6
        /roll d6 secret:me
        /init show
        /log
        as gm
        /status
    """)
    assert "imported a campaign" in await table.press("Replace", on=preview, who="gm")
    assert "mine" in await table.play("as ann\n/macro list")


@pytest.mark.parametrize(
    "line", ["/say text:Wait!", "/check skill:Dodge", "/undo", "/character create name:New"]
)
async def test_play_does(table, line):
    preview = await previewed(table)
    await table.play(f"as bob\n{line}")
    assert "has changed since" in await table.press("Replace", on=preview, who="gm")


async def test_the_preview_says_how_to_keep_a_channel_that_reveal_pushes_out(table):
    await table.play("/init start")
    line = await plot(table)
    out = await table.play(f"{line} reveal:private")
    assert "#table has no place here, so its fight ends and its log is out of reach" in out
    assert "make a channel of its name here" in out
    namesake(table, "table", private=False)
    out = await table.play(f"{line} reveal:private")
    assert "#table goes to" in out and "no place" not in out and "make a channel" not in out


async def test_a_threads_fight_keeps_the_game_and_options_of_its_channel(table):
    await table.play("/setup system:gurps here:True\nchoose Deadline\nchoose 1 hour")
    await table.play("as ann\n/character create name:Ash template:Guard\nin thread\n/say Hello.")
    await table.play("as gm\n/init start")
    await table.play(f"{await exported(table)}\npress Import")
    panel = await table.play("/setup here:True")
    assert "GURPS" in panel and "Deadline: **1 hour**" in panel


async def restored(table):
    """The reply to an import of this game over itself."""
    (file,) = (await table.play("as gm\n/campaign export")).files
    return await table.play(f"/campaign import file:{file}\npress Replace")


async def test_an_import_does_not_offer_to_end_a_fight_that_is_ambushed(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play("""
        /init start
        /init join character:party
        /init add template:Goblin
        /init add name:Ghast template:Goblin hidden:True
        dice 10 1 1
        /init begin
        /damage target:Goblin amount:500
        /orders character:Ghast repeat:True
    """)
    assert "Someone unseen" in await table.play("dice 1 1 1 1 1 1\n/init next all:true")
    assert "End fight" not in (await table.play("/init show")).buttons
    for out in (await restored(table), await table.play("/init show")):
        assert "is up" in out and "End fight" not in out.buttons


@pytest.mark.parametrize("at_home", [True, False])
@pytest.mark.parametrize("plays_on", [True, False])
async def test_a_won_fight_has_a_deadline_after_an_import_only_if_play_had_gone_on(
    table, plays_on, at_home
):
    await table.play("""
        /setup
        choose Deadline
        choose 1 hour
        as ann
        /character create name:Brand template:Warrior
        as gm
        /init start
        /init join character:party
        /init add template:Goblin
        dice 9 1 1
        /init begin
        /damage target:Goblin amount:500
    """)
    if plays_on:
        await table.play("as ann\npress Pass")
    if at_home:
        out = await restored(table)
    else:
        out = await table.play(f"{await exported(table)}\npress Import")
    assert ("Deadline" in out) == plays_on
