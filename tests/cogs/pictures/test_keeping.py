"""How long pictures are kept, and where they go with the rest of a game."""

import base64
import gzip
import json

import pytest

from bot.storage.store import SqlStore
from rules.dice.source import SeededSource
from rules.service.admin import campaign_writing, validation
from rules.service.context import Caller
from rules.service.service import Service
from rules.service.storage import pictures
from rules.service.storage.store import PIXELS, Commit, Document, Rewrite
from tests.cogs.games import character, make_party, stored
from tests.cogs.pictures.samples import BLUE, GREEN, RED, kept, near, opened, plain, upload
from tests.databases import address  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_worker")
PORTRAIT = "/character portrait file:{}"


@pytest.fixture
async def game(table, no_worker):
    """Ann's Ash has had a red portrait, and now has a blue one."""
    await make_party(table, "paraspace", {"ann": "Ash", "bob": "Bram"})
    for colour in (RED, BLUE):
        await upload(table, f"as ann\n{PORTRAIT}", plain(colour))
    return table


async def shows(table, colour, name="Ash"):
    content = (await table.play(f"/sheet character:{name}")).files["portrait.jpg"]
    return near(opened(content).getpixel((5, 5)), colour)


async def test_a_sweep_keeps_what_undo_and_redo_need_and_no_more(game):
    await game.play("wait 8d\n/undo")
    assert await shows(game, RED)
    await game.play("wait 8d\n/redo")
    assert await shows(game, BLUE) and len(await kept(game)) == 2
    # An erasure ends undo in the channels that it touches.
    await game.play("as bob\n/privacy erase\npress Erase\nwait 8d")
    assert await kept(game) == {(await character(game, "Ash")).portrait}


async def test_a_full_server_drops_what_is_out_of_use_and_then_refuses(game, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 2)
    await upload(game, f"as bob\n{PORTRAIT}", plain(GREEN))
    assert await shows(game, BLUE) and await shows(game, GREEN, "Bram")
    assert "is full" in await upload(game, PORTRAIT, plain(RED))
    assert len(await kept(game)) == 2 and await shows(game, GREEN, "Bram")


async def test_a_persons_export_and_erasure(game):
    await game.play("as gm\n/character create name:Boss template:Warrior npc:True")
    await upload(game, f"{PORTRAIT} character:Boss", plain(GREEN))
    (content,) = (await game.play("as ann\n/privacy export")).files.values()
    found = {
        picture.get("portrait of"): opened(base64.b64decode(picture["jpeg, in base64"]))
        for picture in json.loads(content)["places"][0]["pictures"]
    }
    assert found.keys() == {"Ash", None}
    assert near(found["Ash"].getpixel((5, 5)), BLUE) and near(found[None].getpixel((5, 5)), RED)
    await game.play("/privacy erase\npress Erase\nas gm\n/privacy erase\npress Erase")
    assert await kept(game) == {(await character(game, "Boss")).portrait}
    assert [p.owner for p in (await stored(game)).tx.all(pictures.PICTURE).values()] == [1]


async def test_a_campaign_carries_the_pictures_in_use_and_replaces_those_there(game):
    (name,) = (await game.play("as gm\n/campaign export")).files
    await game.play("in other\n/character create name:Old template:Warrior")
    await upload(game, PORTRAIT, plain(GREEN))
    (game.folder.path / "moved").write_bytes((game.folder.path / name).read_bytes())
    await game.play("/campaign import file:moved\npress Replace")
    assert await shows(game, BLUE) and len(await kept(game, "other")) == 1


async def test_a_campaign_says_when_a_picture_does_not_fit(game, monkeypatch):
    monkeypatch.setattr(campaign_writing, "MOST_PICTURE_BYTES", 10)
    out = await game.play("as gm\n/campaign export")
    assert "no room for 1 large picture" in out
    await game.play(f"in other\n/campaign import file:{next(iter(out.files))}\npress Import")
    sheet = await game.play("/sheet character:Ash")
    assert "Ash" in sheet and not sheet.files


async def test_a_campaigns_pictures_are_checked(game):
    (content,) = (await game.play("as gm\n/campaign export")).files.values()
    for bad in (b"text", plain(RED), plain(RED, kind="JPEG")[:-40], plain(RED, (2000, 9), "JPEG")):
        record = {"type": "picture", "owner": 1, "jpeg": base64.b64encode(bad).decode()}
        edited = gzip.compress(gzip.decompress(content) + json.dumps(record).encode() + b"\n")
        out = await upload(game, "in other\n/campaign import file:{}", edited)
        assert "picture is damaged" in out and not await kept(game, "other")


async def test_bytes_stay_out_of_the_snapshot_and_are_checked_and_purged(address):  # noqa: F811
    store, content = await SqlStore.open(address), plain(RED, kind="JPEG")

    async def commit(**parts):
        async def work(snapshot):
            return Commit(snapshot.revision + 1, **parts), None

        await store.transact(5, work)

    fresh = SqlStore(store.database)
    try:
        service = Service(store, SeededSource(0), lambda: 1000)
        key = await service.change(Caller(5, 0, 0), pictures.keep, content, 7)
        for reader in (store, fresh):
            assert PIXELS not in {k for k, held in (await reader.read(5)).documents.items() if held}
        assert await store.pictures(5, [key, 1]) == {key: content}
        assert await store.pictures(6, [key]) == {}
        assert not await validation.picture_problems(await store.read(5), store)
        await commit(documents={(PIXELS, key): Document(content[:-1])})
        found = await validation.picture_problems(await store.read(5), store)
        assert found == [f"picture {key}: it is damaged"]
        await commit(rewrite=Rewrite(purge=True))
        assert await store.pictures(5, [key]) == {}
    finally:
        await fresh.close()
        await store.close()
