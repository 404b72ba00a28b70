import asyncio
from datetime import datetime

import aiohttp
import pytest
from simcord.preview._markdown import markdown_tokens

from bot.playtest import simcord_page, web

pytest.importorskip("linkify_it", reason="needs the web extra")


def said(table, person="bob"):
    return [message.content for message in reversed(table.world.history(person, "table"))]


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


@pytest.mark.parametrize(("new", "party"), [(True, "Barry\nWren\nOdile\nZev\n"), (False, "")])
async def test_only_a_new_game_gets_the_party_and_time_passes(toy, monkeypatch, capsys, new, party):
    monkeypatch.setattr(web, "TICK", 0.01)
    opened = toy.env.now()
    serving = asyncio.create_task(web.serve(toy, new=new))
    await until(lambda: toy.env.now() > opened)
    url = toy.env._preview.url
    async with aiohttp.ClientSession() as browser, browser.get(url) as response:
        assert response.status == 200
    await toy.env._preview.close()
    await serving
    assert url.startswith("http://127.0.0.1:") and url in capsys.readouterr().out
    assert toy.db_path.read_text() == party
    assert "Viewing as" in said(toy)[-1]


async def test_lines_sent_as_chat_are_run_without_showing_their_options(toy, capsys):
    async with web.open_page(toy, "ann") as page:
        for line in ("hello", "dice 7", "/roll d10 ambush secret:me", "/ping cat allow:no", "/x"):
            await page.viewers[0].send(page.channel, line)
    assert "`d10 ambush` = **7**" in said(toy, "ann")
    assert said(toy)[:3] == ["hello", "dice 7", "/roll"]
    assert "ambush" not in " ".join(said(toy))
    assert "There is no /x" in said(toy)[-1]
    assert "DM to cat\nPsst" in capsys.readouterr().out


async def test_the_real_bot_makes_the_party(table):
    for person, line in web.PARTY.items():
        out = await table.play(f"as {person}\n{line}")
        assert line.split()[2].removeprefix("name:") in out.public


async def test_the_page_is_served_with_every_change(toy):
    async with web.open_page(toy) as page, aiohttp.ClientSession() as browser:
        origin = page.url.partition("/#")[0]
        for path, old, new in simcord_page.EDITS:
            async with browser.get(origin + path) as response:
                assert (await response.text()).count(new.replace("{}", old)) == 1, path
        async with browser.get(origin + "/preview.css") as response:
            assert "prefers-color-scheme: light" in await response.text()


async def test_a_tab_opens_as_its_viewer_at_the_present_time_with_embeds_drawn_in_full(toy):
    ann = toy.world.users["ann"].id
    embed = {"description": f"<@{ann}> is up\n-# small print"}
    backend = toy.world.backend
    async with web.open_page(toy) as page, aiohttp.ClientSession() as browser:
        await toy.wait(3600)
        backend.create_message(page.channel.id, backend.bot_user.id, "", embeds=[embed])
        async with browser.post(
            page.url.partition("/#")[0] + "/api/pages",
            json={"viewer_id": str(ann)},
            headers={"X-Simcord-Capability": page.capability},
        ) as response:
            shown = await response.json()
    assert shown["viewerId"] == str(ann)
    behind = toy.env.now() - datetime.fromisoformat(shown["profile"]["presentationTime"])
    assert behind.total_seconds() < 1
    assert "'@ann'" in str(shown["messages"]) and "'subtext'" in str(shown["messages"])


async def test_a_quotation_ends_with_its_line(toy):
    async with web.open_page(toy):
        quote, after = markdown_tokens("> Words\n> and more\nA result")
    assert "and more" in str(quote) and "A result" in str(after)


async def test_a_dm_names_a_servers_channel(toy):
    world = toy.world
    dm, ann = world.channel("ann", "dm"), world.actor("ann", "dm")
    mention = f"<#{world.channels['table'].id}>"
    world.backend.create_message(dm.id, world.backend.bot_user.id, mention)
    page = toy.env.preview(dm, viewers=[ann], layout="channel")
    simcord_page.act_like_discord(page)
    async with (
        page,
        aiohttp.ClientSession() as browser,
        browser.post(
            page.url.partition("/#")[0] + "/api/pages",
            json={"viewer_id": str(ann.id)},
            headers={"X-Simcord-Capability": page.capability},
        ) as response,
    ):
        shown = await response.json()
    assert "'#table'" in str(shown["messages"])
