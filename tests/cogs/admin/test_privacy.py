"""/privacy: a copy that leaks nothing, and an erasure that leaves nothing and breaks nothing."""

import json

import pytest

from bot.storage import schema
from rules.service.admin import validation
from rules.service.storage.store import journal_pages
from rules.systems import SYSTEMS
from tests.fixtures.make import GAMES
from tests.fixtures.test_formats import HERE, unpacked
from tests.table import PlayTable


@pytest.fixture
async def game(tmp_path, guard):
    async with PlayTable(unpacked(HERE / schema.VERSION, tmp_path), guard) as table:
        await table.play("""
            wait 1m
            as ann
            in dm
            /macro save name:by-dm dice:d4
            in other
            /macro save name:elsewhere dice:d8
            in table
        """)
        yield table


async def exported(table, script):
    out = await table.play(f"{script}\n/privacy export")
    assert out.private
    (content,) = out.files.values()
    return json.loads(content)["places"], content.decode()


async def everything(table):
    """Every stored byte, once each server has been found sound."""
    store, held = table.bot.store, []
    for server in await store.servers(personal=True):
        snapshot = await store.read(server)
        assert not validation.problems(snapshot, store)
        held += [server, snapshot.documents]
        async for page in journal_pages(store, server, replays=True):
            assert not any(map(validation.entry_problem, page))
            held += page
    return repr(held)


async def fights_go_on(table):
    for key in SYSTEMS:
        await table.play(f"as gm\nin {GAMES[key][0]}\n/status\n/log\n/init show\npress Full view")
        assert not (await table.play("/init next")).private


async def test_a_copy_holds_their_own_and_nothing_they_could_not_read(game):
    (place,), text = await exported(game, "as ann")
    assert len(place["characters"]) == len(SYSTEMS) and place["macros"] == {"sneaky": "2d6+1"}
    assert "77 modifier" in text and "for-the-gm" not in text and "Only a GM can read" in text
    places, _ = await exported(game, "in dm")
    assert {name for place in places for name in place["macros"]} == {
        "sneaky",
        "by-dm",
        "elsewhere",
    }
    (place,), text = await exported(game, "as bob")
    assert len(place["being built"]) == len(SYSTEMS) and "sneaky" not in text
    assert (await exported(game, "as cat"))[0] == []


async def test_erasing_by_dm_leaves_no_trace(game):
    ann = game.world.users["ann"].id
    await game.play("""
        /character rename name:Baron Quill character:Barry
        as gm
        /setup gm:ann
        /orders character:Thug 1 target:Baron Quill repeat:true
        /defence standing:ask character:Baron Quill
        dice 10
        /attack target:Baron Quill character:Thug 2
        as ann
        in dm
    """)
    assert "cannot be undone" in await game.play("/privacy erase")
    assert "sneaky" in await everything(game)
    out = await game.play("press Erase")
    assert "erased on every server" in out and "Someone** leaves" in out.public
    left = await everything(game)
    for trace in (str(ann), "Quill", "*Barry", "*Mara", "sneaky", "by-dm", "elsewhere", "*ann*"):
        assert trace not in left
    assert "Half Barry" in left and "Thug 1" in left
    assert (await exported(game, "in dm"))[0] == []
    await game.play("as gm\nin table\n/undo\n/undo")
    assert str(ann) not in await everything(game)
    await fights_go_on(game)
    await game.world.close_bot()
    assert b"Quill" not in game.db_path.read_bytes()


async def test_erasing_in_a_server_stays_there(game):
    asked = await game.play("/privacy erase")
    assert "someone else's" in await game.press("Erase", on=asked, who="gm")
    await game.play("press Cancel")
    assert "sneaky" in await everything(game)
    await game.play("/privacy erase\npress Erase")
    left = await everything(game)
    assert "sneaky" not in left and "by-dm" in left and "elsewhere" in left


async def test_a_gm_leaves_the_game_standing(game):
    await game.play("""
        as gm
        /character create name:Innkeeper template:Warrior npc:true
        /privacy erase
        press Erase
    """)
    assert str(game.world.users["gm"].id) not in await everything(game)
    assert "Innkeeper" in await game.play("as dan\n/sheet character:Innkeeper")
    assert "Barry" in await game.play("as ann\n/sheet")
    await fights_go_on(game)


async def test_a_character_given_away_stays(game):
    await game.play("/character give player:cat character:Barry\n/privacy erase\npress Erase")
    assert "Barry" in await game.play("as cat\n/sheet")
    assert "**Barry**" in await game.play("/log")


async def test_a_stranger_erases_nothing_not_even_undo(game):
    before = await everything(game)
    assert "keeps nothing" in await game.play("as cat\n/privacy erase\npress Erase")
    assert await everything(game) == before


async def test_the_policy_is_reachable(table):
    assert "30 days" in await table.play("in dm\n/privacy policy")
    table.bot.privacy_url = "https://example.org/privacy"
    assert "example.org/privacy" in await table.play("/privacy policy")


async def test_a_copy_shows_where_the_log_mentions_them(table):
    await table.play("as ann\n/character create name:Barry template:Warrior")
    assert "@you created Barry" in (await exported(table, "as ann"))[1]
