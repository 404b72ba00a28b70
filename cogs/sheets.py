"""/sheet and /lookup, and choosing a server when a character is asked for by DM."""

from dataclasses import replace

from discord import ButtonStyle, Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import BY_DM, control
from cogs.ui.input import options as o
from cogs.ui.messages import (
    LONGEST_EMBED,
    MOST_OPTIONS,
    PRIMARY,
    Button,
    Card,
    Menu,
    MenuOption,
    Message,
    Row,
    control_id,
    fit,
    in_rows,
)
from cogs.ui.pages import page_cards, page_text
from cogs.ui.pictures.portraits import add_portrait
from rules.core.character.model import Character
from rules.core.requests import whole_number
from rules.core.text.names import fold
from rules.core.text.render import escape
from rules.errors import Refusal
from rules.service import finding
from rules.service.characters import imports, introductions, met, sheet_pages, sheets
from rules.service.context import Context
from rules.service.worker import threads

_LISTS = {"gear": sheets.gear, "xp": sheets.xp_log}
# The page of the sheet at which a command opens it.
_OPENS_AT = {"sheet": sheet_pages.SUMMARY, "options": sheet_pages.ADVANCEMENT}
# So that no label is cut short on a phone.
PAGE_BUTTONS_IN_A_ROW = 3
MOST_SERVER_BUTTONS = 5


class Sheets(commands.Cog):
    @app_commands.command(extras=BY_DM)
    @app_commands.describe(character=o.WHOSE)
    async def sheet(self, interaction: Interaction, character: o.Readable | None) -> None:
        """Show a character sheet, privately."""
        await show(exchange(interaction), "sheet", character)

    @app_commands.command(extras=BY_DM)
    @app_commands.describe(
        name="A skill, item, power, template, rule or abbreviation, or an NPC you have met"
    )
    async def lookup(self, interaction: Interaction, name: o.Entry) -> None:
        """Look something up in the rules, or someone you have met."""
        here = exchange(interaction)
        context = await here.read()
        servers = await here.service.contexts_of(here.caller) if here.caller.dm else []
        elsewhere = await introductions.met_anywhere(servers, here.sight, name)
        npcs = [each for _, each in elsewhere]
        npc, pages = await threads.run(introductions.look_up, context, name, npcs)
        if npc:
            namesakes = [(at, each) for at, each in elsewhere if fold(each.name) == fold(npc.name)]
            for at, each in namesakes or [(context, npc)]:
                await _send_profile(here, at, each)
        for page in pages:
            await here.send(*page_cards(page))


async def show(here: Exchange, what: str, typed: str | None) -> None:
    found = sheets.whose(await here.contexts(), typed)
    if len(found) == 1:
        await _send(here, what, *found[0])
        return
    labels = {_key(context, c): f"{sheets.server_name(context)}: {c.name}" for context, c in found}
    rows: list[Row]
    if len(found) <= MOST_SERVER_BUTTONS:
        rows = [[Button(label, control_id("whose", what, key))] for key, label in labels.items()]
    else:
        options = [MenuOption(key, label) for key, label in labels.items()]
        rows = [Menu("Server", control_id("whose", what, ""), options)]
    more = "\n-# If it is not listed, name the character, or ask on their server."
    text = "Which server?" + more * (len(found) > MOST_OPTIONS)
    await here.send(Message(text, rows=rows, private=True))


def _key(context: Context, character: Character) -> str:
    """A character's key in the menu. It includes the server, since ids repeat across servers."""
    return f"{context.caller.server}-{character.id}"


async def _send(here: Exchange, what: str, context: Context, character: Character) -> None:
    if what == "export":
        name, content = await here.service.change(
            context.caller, imports.export_stamped, character.id
        )
        text = "Edit it in any text editor, and bring it back with `/character import`."
        await here.send(Message(text, files={name: content}, private=True))
        return
    if what == "sheet" and not context.is_gm and character.id in met.known_ids(context):
        await _send_profile(here, context, introductions.as_met(character))
    elif what in _OPENS_AT:
        await here.send(await _sheet_message(here, context, character, _OPENS_AT[what]))
    else:
        await here.send(*page_cards(await threads.run(_LISTS[what], context, character)))


async def _send_profile(here: Exchange, context: Context, npc: Character) -> None:
    messages = page_cards(introductions.profile(npc))
    await add_portrait(here, messages[0], context, npc)
    await here.send(*messages)


async def _sheet_message(
    here: Exchange,
    context: Context,
    character: Character,
    key: str,
    number: int = 0,
    *,
    shared: bool = False,
) -> Message:
    """A part of one of the sheet's pages, with the buttons that lead to the rest."""
    part = await threads.run(sheet_pages.part, context, character, key, number, shared=shared)

    def turn(to: str, at: int | str) -> str:
        return control_id("sheet", context.caller.server, character.id, to, at)

    tabs = [
        Button(to.title(), turn(to, ""), PRIMARY if to == key else ButtonStyle.secondary)
        for to in sheet_pages.PAGES
    ]
    last = []
    if part.number:
        last.append(Button("Earlier", turn(key, part.number - 1)))
    if part.number + 1 < part.parts:
        last.append(Button("More", turn(key, part.number + 1)))
    if not (shared or context.caller.dm) and context.controls(character):
        last.append(Button("Share", control_id("share", character.id)))
    page = part.page
    if part.parts > 1:
        page = replace(page, title=f"{page.title} ({part.number + 1} of {part.parts})")
    rows = [*in_rows(tabs, PAGE_BUTTONS_IN_A_ROW), last]
    message = Message(
        card=Card(escape(page.title), fit(page_text(page, gm=True), LONGEST_EMBED)),
        rows=rows,
        private=not shared,
    )
    await add_portrait(here, message, context, character)
    return message


@control("sheet", dm=True)
async def _turn_page(here: Exchange, server: int, who: int, key: str, number: str) -> None:
    """Turn a private sheet in place. Whoever presses on a shared one gets a copy of their own."""
    context, character = sheet_pages.subject(await here.contexts(), server, who)
    at = whole_number(number) or 0
    await here.update(await _sheet_message(here, context, character, key, at))


@control("whose", dm=True)
async def _whose(here: Exchange, what: str, key: str) -> None:
    key = key or "".join(here.values)
    for context in await here.contexts():
        for character in finding.own(context):
            if key == _key(context, character) and what in (*_LISTS, *_OPENS_AT, "export"):
                await _send(here, what, context, character)
                return
    raise Refusal("That character is no longer yours. Use the command again.")


@control("share")
async def _share(here: Exchange, who: int) -> None:
    context = await here.read()
    context.require_control(character := context.character(who))
    if not character.npc:
        await here.send(
            await _sheet_message(here, context, character, sheet_pages.SUMMARY, shared=True)
        )
        return
    # Players may not turn an NPC's pages, so they are shown all of it as it now stands.
    page = await threads.run(sheets.sheet, context, character, shared=True)
    messages = page_cards(page, private=False)
    await add_portrait(here, messages[0], context, character)
    await here.send(*messages)
