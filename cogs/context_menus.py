"""What Discord lists under Apps, on a person and on a message."""

import discord
from discord import Interaction, app_commands

from cogs.journal import show_details
from cogs.runtime.exchange import exchange
from cogs.sheets import show
from rules.core.character.model import with_distinct_names
from rules.errors import Refusal
from rules.service import finding

NO_DETAILS = "That message has no details. Try the result of a check, an attack or a casting."


@app_commands.context_menu(name="Character sheet")
async def character_sheet(interaction: Interaction, person: discord.User) -> None:
    """Show the sheet of a person's active character, privately."""
    here = exchange(interaction)
    context = await here.read()
    if (character := finding.active(context, user=person.id)) is None:
        raise Refusal(f"{person.display_name} has no {context.system.title} character here.")
    labels = with_distinct_names(finding.visible(context))
    await show(here, "sheet", next(label for label, one in labels if one.id == character.id))


@app_commands.context_menu(name="Details")
async def details(interaction: Interaction, message: discord.Message) -> None:
    """Show the working behind one of Roundkeeper's results, privately."""
    here = exchange(interaction)
    entry = await here.service.store.shown_by(here.caller.server, here.caller.channel, message.id)
    if entry is None:
        raise Refusal(NO_DETAILS)
    await show_details(here, entry)


CONTEXT_MENUS = (character_sheet, details)
