"""/campaign export and import. tests/rules/service/admin/test_campaign_file.py tries bad files."""

import gzip
import json
import shutil

import pytest

from bot.storage import schema
from rules.service.admin import campaign, validation
from rules.service.context import Caller
from rules.service.storage.documents import CHARACTER, FIGHT, KINDS, SETTINGS
from rules.systems import SYSTEMS
from tests.fixtures.test_formats import HERE, unpacked
from tests.table import PlayTable

IMPORT = "/campaign import file:game.campaign"


@pytest.fixture
async def game(tmp_path, guard):
    """The fixture's game, a fight in each system, with its export in game.campaign."""
    async with PlayTable(unpacked(HERE / schema.VERSION, tmp_path), guard) as table:
        (content,) = (await table.play("wait 1m\n/campaign export")).files.values()
        (tmp_path / "game.campaign").write_bytes(content)
        yield table


async def sound(table, place="table"):
    server, store = table.world.channels[place].guild.id, table.bot.store
    assert not validation.problems(await store.read(server), store)
    return (await table.bot.service.read(Caller(server, 0, 0))).tx


def edit(tmp_path, change):
    path = tmp_path / "game.campaign"
    path.write_bytes(gzip.compress(change(gzip.decompress(path.read_bytes()).decode()).encode()))


async def test_only_a_gm_and_nobody_elses_secrets(game, tmp_path):
    text = gzip.decompress((tmp_path / "game.campaign").read_bytes()).decode()
    assert "for-the-gm" in text and "sneaky" not in text and "77 modifier" not in text
    assert (await game.play("as dan\n/campaign export")).private
    for line in ("/campaign export", IMPORT):
        out = await game.play(f"as ann\n{line}")
        assert "Only a GM" in out and not out.files
    preview = await game.play(f"as gm\n{IMPORT}")
    assert "Only a GM" in await game.press("Replace", on=preview, who="ann")
    assert "Only the GM who sent" in await game.press("Replace", on=preview, who="dan")


async def test_every_kind_moves_but_the_hosts_own(tmp_path, guard):
    async with PlayTable(unpacked(HERE / schema.VERSION, tmp_path), guard) as game:
        (name,) = (await game.play("/campaign export")).files
        there = await sound(game)
    async with PlayTable(tmp_path / "new-host.db", guard) as table:
        await table.play(f"/campaign import file:{name}\npress Import")
        here = await sound(table)
    apart = {"fight", "board", "macros", "offer", "unlogged"}
    for name in KINDS.keys() - apart:
        assert here.all(KINDS[name]) == there.all(KINDS[name]), name
    assert [f.slots for f in here.all(FIGHT).values()] == [
        f.slots for f in there.all(FIGHT).values()
    ]


async def test_an_import_waits_then_replaces_once(game):
    prompt = await game.play("/init show")
    await game.play("as cat\n/character create name:Newcomer template:Warrior\nas gm")
    preview = await game.play(IMPORT)
    assert preview.private and not preview.public and "replaces the game" in preview
    assert "Newcomer" in await game.play("/character list")
    used = (await game.bot.store.read(game.world.channels["table"].guild.id)).revision

    await game.play("restart")
    first, second = await game.race("press Replace", "press Replace")
    assert "imported a campaign" in first.public and "settled" in second
    assert "Newcomer" not in await game.play("/character list")
    assert "earlier turn" in await game.press("Next", on=prompt)
    assert "no change" in await game.play("/undo")
    assert await game.bot.store.upload(game.world.channels["table"].guild.id) is None
    assert min(fight.id for fight in (await sound(game)).all(FIGHT).values()) > used
    # What is each person's own was never in the file, and stays.
    assert "sneaky" in await game.play("as ann\n/macro list")
    assert "Stealth" in await game.play("/log")

    (way_back,) = preview.files
    await game.play(f"as gm\n/campaign import file:{way_back}\npress Replace")
    assert "Newcomer" in await game.play("/character list")


async def test_a_change_after_the_preview_is_not_lost(game):
    preview = await game.play(IMPORT)
    await game.play("/xp award amount:3")
    assert "has changed since" in await game.press("Replace", on=preview)


@pytest.mark.parametrize("line", ["press Cancel", "wait 2h"])
async def test_an_unconfirmed_file_is_not_kept(game, line):
    preview = await game.play(IMPORT)
    await game.play(line)
    assert await game.bot.store.upload(game.world.channels["table"].guild.id) is None
    assert "lapsed" in await game.press("Replace", on=preview)


async def test_into_another_server(game):
    before = await sound(game)
    fights, characters = before.all(FIGHT), before.all(CHARACTER)
    preview = await game.play(f"in other\n{IMPORT}")
    assert preview.text.count("its fight ends") == len(SYSTEMS) - 1 and "Deputies" not in preview
    out = await game.play("press Import")
    assert {post.place for post in out.posts} == {"other"} and out.pinged
    tx = await sound(game, "other")
    assert list(tx.all(FIGHT)) == [game.world.channels["other"].id]
    assert sum(c.npc for c in tx.all(CHARACTER).values()) == 2
    assert not any(settings.gms for settings in tx.all(SETTINGS).values())
    assert not (await game.play("/init next")).private
    assert "Blessed" in await game.play("/log")
    after = await sound(game)
    assert (after.all(FIGHT), after.all(CHARACTER)) == (fights, characters)


async def test_channels_are_matched_by_name(game):
    away = game.world.channels["other"].guild
    namesake = away.create_text_channel("table")
    await game.play(f"in other\n{IMPORT}\npress Import")
    fights = (await sound(game, "other")).all(FIGHT)
    assert fights[namesake.id].system == "paraspace" and len(fights) == 2


async def test_a_forged_file_reaches_no_other_server_and_posts_no_link(game, tmp_path):
    home, away = (game.world.channels[place].guild.id for place in ("table", "other"))
    edit(tmp_path, lambda text: text.replace(f'"server":{home}', f'"server":{away}'))
    table, other = (game.world.channels[place].id for place in ("table", "other"))
    edit(tmp_path, lambda text: text.replace(f'"channel":{table}', f'"channel":{other}'))
    edit(tmp_path, lambda text: text.replace("passes", "[passes](https://a.example)"))
    out = await game.play(f"in other\n{IMPORT}\npress Import")
    assert {post.place for post in out.posts} == {"other"}
    assert not (await sound(game, "other")).all(FIGHT)
    log = await game.play("/log")
    assert "a.example" in log and "https://a" not in log


async def test_a_gm_cannot_plant_someone_elses_macros(table, tmp_path):
    shutil.copy(HERE / schema.VERSION / "game.campaign", tmp_path)
    ann = table.world.users["ann"].id
    body = {"owner": ann, "rolls": {"planted": "d6"}}
    record = json.dumps({"type": "document", "kind": "macros", "key": ann, "body": body})
    edit(tmp_path, lambda text: text.replace("}\n", ',"private":true}\n', 1) + record)
    assert "planted" not in await table.play(f"{IMPORT}\npress Import\nas ann\n/macro list")


async def test_what_is_too_large_for_discord_points_to_the_host(game, monkeypatch):
    monkeypatch.setattr(campaign, "LARGEST_EXPORT", 500)
    for line in ("/campaign export", IMPORT):
        assert "roundkeeper campaign" in await game.play(line)


async def test_nothing_to_export(table):
    assert "no game to export" in await table.play("/campaign export")


@pytest.mark.parametrize("key", SYSTEMS)
async def test_every_template_survives_the_checks_of_an_import(table, key):
    await table.play(f"/setup system:{key}\n/init start")
    here = await table.bot.service.read(Caller(table.world.channels["table"].guild.id, 0, 0))
    for number, name in enumerate(here.system.templates(here.scene(), "", npc=True)):
        await table.play(f"/init add template:{name} name:N{number}x")
    await table.play("/init begin")
    (name,) = (await table.play("/campaign export")).files
    assert "Import this campaign?" in await table.play(f"/campaign import file:{name}")
