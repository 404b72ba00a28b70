"""/log: reading a channel's log, searching it, and exporting its story."""

import asyncio
from typing import cast

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import Router, control
from cogs.ui.input import options as o
from cogs.ui.mentions import link_to
from cogs.ui.messages import Button, Menu, MenuOption, Message, control_id, fit
from cogs.ui.pages import cards
from rules.core.text.names import file_stem
from rules.core.text.render import Timestamp, User, plain, render
from rules.service import finding
from rules.service.storage.store import ERASED
from rules.service.story import log
from rules.service.story.log import LONGEST_ENTRY, LONGEST_SUMMARY, Logged
from rules.service.story.search import Search, read_search
from rules.service.worker import threads

TO_SHARE = "This channel's story, as everyone here saw it. It opens in any text editor."
WITH_SECRETS = "This copy also has the secrets that you can read, so think before you share it."


class Log(commands.Cog):
    @app_commands.command(name="log")
    @app_commands.guild_only()
    @app_commands.describe(
        search="Only what has all of these words",
        character="Only what concerns this character",
        export="Download it as a story, in Markdown",
    )
    async def read_log(
        self,
        interaction: Interaction,
        search: o.Note | None,
        character: o.Other | None,
        export: bool = False,
    ) -> None:
        """Read, search or download what has happened in this channel."""
        here = exchange(interaction)
        who = await threads.run(finding.find, await here.read(), character) if character else None
        wanted = read_search(search or "", who.id if who else 0)
        if wanted or export:
            await cast(Router, here.host).throttle.take_turn(here.caller.user)
        await (_export(here, wanted) if export else _show(here, wanted, 0))


def logged_line(server: int, channel: int, entry: Logged) -> str:
    notes = [render(Timestamp(entry.at))]
    if entry.actor > ERASED:
        notes.append(render(User(entry.actor)))
    if entry.state in ("undone", "replaced"):
        notes.append("undone" if entry.state == "undone" else "replayed")
    if entry.secret:
        notes.append("secret")
    if entry.message:
        notes.append(f"[jump]({link_to(server, channel, entry.message)})")
    most = LONGEST_SUMMARY if entry.summarised or entry.excerpt else LONGEST_ENTRY
    return f"{fit(entry.text, most)}\n-# {' · '.join(notes)}"


def _label(entry: Logged) -> str:
    """For a menu, which cannot cover a spoiler."""
    rows = (row.removeprefix("-# ") for row in entry.text.split("\n") if not row.startswith("> "))
    return plain(" ".join(rows)) or f"A post of {plain(render(Timestamp(entry.at)))}"


@control("log")
async def _turn_page(here: Exchange, before: int) -> None:
    await _show(here, Search(), before)


@control("found", heavy=True)
async def _turn_found(here: Exchange, before: int, who: int, text: str) -> None:
    await _show(here, read_search(text, who), before)


async def _show(here: Exchange, search: Search, before: int) -> None:
    def turn(to: int) -> str:
        return control_id("found", to, search.who, search.text) if search else control_id("log", to)

    context, caller = await here.read(), here.caller
    shown, more = await log.page(context, search, before)
    lines = [logged_line(caller.server, caller.channel, entry) for entry in reversed(shown)]
    older = [Button("Older", turn(shown[-1].id))] if more else []
    newest = [Button("Newest", turn(0))] if before else []
    cut = [
        MenuOption(str(entry.id), _label(entry))
        for entry in shown
        if entry.summarised or entry.excerpt
    ]
    prompt = "Read in full" if search.text else "Blow by blow"
    menu = [Menu(prompt, control_id("blows"), cut)] if cut else []
    nothing = "Nothing here matches that." if search else "Nothing has happened here yet."
    text = "\n".join(lines) or nothing
    title = f"Log: {log.narrowed_to(context, search)}" if search else "Log"
    first, *rest = cards(title, text, [*menu, older + newest])
    await here.update(first)
    await here.send(*rest)


async def _export(here: Exchange, search: Search) -> None:
    from rules.service.story import chronicle

    context = await here.read()
    stem = file_stem(here.caller.channel_name, "channel", 40)
    for story in await chronicle.editions(context, search, log.narrowed_to(context, search)):
        names = await here.host.people.names(here.caller.server, story.people - {ERASED})
        largest = here.interaction.filesize_limit
        parts = await asyncio.to_thread(chronicle.files, story, names, largest)
        for number, content in enumerate(parts, 1):
            name = f"{stem}-story{'-with-secrets' * story.secret}"
            name += f"-part-{number}" * (len(parts) > 1)
            text = "" if number > 1 else WITH_SECRETS if story.secret else TO_SHARE
            await here.send(Message(text, files={f"{name}.md": content}, private=True))
