"""/sheet and /lookup, and choosing a server when a character is asked for by DM."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import BY_DM, control
from cogs.ui import options as o
from cogs.ui.messages import Button, Menu, MenuOption, Message, Row, control_id
from cogs.ui.pages import page_cards
from cogs.ui.portraits import add_portrait
from rules.core.character.model import Character
from rules.errors import Refusal
from rules.service import finding
from rules.service.characters import imports, sheets
from rules.service.context import Context
from rules.service.worker import threads

_PAGES = {
    "sheet": sheets.sheet,
    "gear": sheets.gear,
    "options": sheets.advances,
    "xp": sheets.xp_log,
}
MOST_SERVER_BUTTONS = 5


class Sheets(commands.Cog):
    @app_commands.command(extras=BY_DM)
    @app_commands.describe(character=o.WHOSE)
    async def sheet(self, interaction: Interaction, character: o.Readable | None) -> None:
        """Show a character sheet, privately."""
        await show(exchange(interaction), "sheet", character)

    @app_commands.command(extras=BY_DM)
    @app_commands.describe(name="A skill, item, power, template or rule")
    async def lookup(self, interaction: Interaction, name: o.Entry) -> None:
        """Look something up in the rules."""
        here = exchange(interaction)
        for page in await threads.run(sheets.lookup, await here.read(), name):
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
    await here.send(Message("Which server?", rows=rows, private=True))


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
    share = [Button("Share", control_id("share", character.id))]
    shareable = what == "sheet" and not context.caller.dm and context.controls(character)
    page = await threads.run(_PAGES[what], context, character)
    messages = page_cards(page, [share] if shareable else [])
    if what == "sheet" and here.interaction.app_permissions.attach_files:
        await add_portrait(messages[0], context, character)
    await here.send(*messages)


@control("whose", dm=True)
async def _whose(here: Exchange, what: str, key: str) -> None:
    key = key or "".join(here.values)
    for context in await here.contexts():
        for character in finding.own(context):
            if key == _key(context, character) and what in (*_PAGES, "export"):
                await _send(here, what, context, character)
                return
    raise Refusal("That character is no longer yours. Use the command again.")


@control("share")
async def _share(here: Exchange, who: int) -> None:
    context = await here.read()
    context.require_control(character := context.character(who))
    page = await threads.run(sheets.sheet, context, character, shared=True)
    messages = page_cards(page, private=False)
    if here.interaction.app_permissions.attach_files:
        await add_portrait(messages[0], context, character)
    await here.send(*messages)
