"""The table in a browser: simcord's preview page, served on loopback."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import click
import discord
from simcord import MemberActor, Preview

from bot.playtest import simcord_internals, simcord_page
from bot.playtest.lines.syntax import split_line
from bot.playtest.result import Result
from bot.playtest.table import LINE_ERRORS, Table
from bot.playtest.world import PEOPLE, SHORTEST_HOP

PARTY = {
    "ann": "/character create name:Barry template:Warrior",
    "bob": "/character create name:Wren template:Scout",
    "cat": "/character create name:Odile template:Cleric",
    "dan": "/character create name:Zev template:Sorcerer",
}
WELCOME = """\
## Welcome to the local table
You are **gm**. Change who you are with **Viewing as**, above.
- As anyone: `/roll 2d6+1` or `/help`
- As ann: `/sheet` or `/check Notice`
- As gm: `/init start`, then press **Join** as each player
-# Send `dice 7 3` to fix the next faces, or `wait 26h` to skip ahead."""
CHAT_VERBS = ("/", "dice", "wait")
TICK = 1.0


async def serve(table: Table, *, new: bool) -> None:
    """Serve the page until it is closed from its menu, or with Ctrl-C."""
    for person, line in PARTY.items() if new else ():
        table.person = person
        for complaint in (await table.run(line)).complaints():
            click.echo(complaint, err=True)
    _say(table, WELCOME)
    async with open_page(table) as page:
        click.echo(f"The table is at {page.url}\nDMs appear here. Press Ctrl-C to stop.")
        if sys.stdout.isatty():
            click.launch(page.url)
        closed = asyncio.ensure_future(page.wait_closed())
        then = time.monotonic()
        while not (await asyncio.wait([closed], timeout=TICK))[0]:
            if not table.world.busy:
                now = time.monotonic()
                await _pass_time(table, page, min(now - then, SHORTEST_HOP))
                then = now


@asynccontextmanager
async def open_page(table: Table, first: str = "gm") -> AsyncIterator[Preview]:
    people = sorted(PEOPLE, key=lambda person: person != first)
    viewers = [table.world.actor(person, "table") for person in people]
    page = table.env.preview(table.world.channels["table"], viewers=viewers, layout="channel")
    simcord_page.act_like_discord(page)
    simcord_internals.follow_new_messages(page, lambda name: table.world.history(name, "table"))
    for viewer in viewers:
        assert isinstance(viewer, MemberActor)
        _run_lines_from_chat(table, page, viewer)
    async with page:
        yield page


def _run_lines_from_chat(table: Table, page: Preview, viewer: MemberActor) -> None:
    """The page posts a pasted command as chat. Run it, and `dice` and `wait` too."""
    send = viewer.send

    async def send_and_run(channel: Any, content: str = "", **options: Any) -> discord.Message:
        verb, _ = split_line(content)
        if verb not in CHAT_VERBS:
            return await send(channel, content, **options)
        _report(table)
        # Everyone can read the chat, and a command's options may be secret.
        shown = content.split()[0] if verb == "/" else content
        message = await send(channel, shown, **options)
        table.person, table.place = viewer.name, "table"
        try:
            await table.carry_out(content)
        except LINE_ERRORS as error:
            _say(table, str(error))
        for interaction in _report(table).interactions:
            if interaction.modal:
                simcord_internals.show_form(page, table.world.shown(interaction), interaction.id)
        return message

    simcord_internals.replace_send(viewer, send_and_run)


async def _pass_time(table: Table, page: Preview, seconds: float) -> None:
    _report(table)
    await table.wait(seconds)
    # Someone may have begun to act meanwhile; their action then redraws the page.
    if not table.world.busy and _report(table).posts:
        await page.refresh()


def _report(table: Table) -> Result:
    """Print what the page cannot show."""
    result = table.collect(save=False)
    for post in result.posts:
        if post.place != "table":
            click.echo(f"── {post.heading('table')}\n{post.text}")
    for complaint in result.complaints():
        click.echo(complaint, err=True)
    return result


def _say(table: Table, text: str) -> None:
    backend = table.world.backend
    backend.create_message(table.world.channels["table"].id, backend.bot_user.id, text[:2000])
