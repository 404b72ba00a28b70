"""/homebrew."""

from typing import TypeAlias

import discord
from discord import Interaction, app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import control
from cogs.tables import RollableOrNew, open_table_form
from cogs.ui.input import options as o
from cogs.ui.messages import DANGER, PRIMARY, Button, Message, control_id
from cogs.ui.pages import page_cards
from cogs.ui.reports import deliver
from rules.core.prepared import pasted_list
from rules.core.prepared.stored import Encounter, RandomTable
from rules.service.homebrew import items, listing, pack_changes, pack_preview, templates
from rules.service.prepared import encounters, tables
from rules.service.worker import threads

Download: TypeAlias = Transform[str, o.from_typed(listing.suggest_downloads)]
Removable: TypeAlias = Transform[str, o.from_typed(listing.suggest_removable)]
Model: TypeAlias = Transform[str, o.from_typed(items.suggest_models)]


class Homebrew(commands.Cog):
    group = app_commands.Group(
        name="homebrew", description="This server's own rules and NPCs", guild_only=True
    )

    @group.command()
    @app_commands.describe(
        file="A YAML pack, as /homebrew download gives, or a library that your game reads"
    )
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: add or update a pack, after a preview of what it changes."""
        here = exchange(interaction)
        pack_changes.require_uploadable(await here.read(), file.filename, file.size)
        content = await here.download(file)
        await _preview(
            here, await pack_changes.plan_upload(await here.read(), file.filename, content)
        )

    @group.command()
    @app_commands.describe(
        name="What to call it",
        like="The weapon or armour to copy",
        figures="What differs, with commas, such as damage 2d6, price 500",
    )
    async def item(
        self, interaction: Interaction, name: o.Name, like: Model, figures: o.Figures | None
    ) -> None:
        """GM: make a named weapon or armour from an existing one."""
        here = exchange(interaction)
        await deliver(here, await here.change(items.make, name, like, figures or ""))

    @group.command(name="list")
    async def list_homebrew(self, interaction: Interaction) -> None:
        """GM: show this server's packs and saved NPC templates."""
        here = exchange(interaction)
        await here.send(*page_cards(await threads.run(listing.listing, await here.read())))

    @group.command()
    @app_commands.describe(name="A pack, or any skill, item, power or template to start one from")
    async def download(self, interaction: Interaction, name: Download) -> None:
        """GM: get a pack, or any entry of the rules, as a file to edit."""
        here = exchange(interaction)
        filename, content, advice = await threads.run(listing.download, await here.read(), name)
        await here.send(Message(advice, files={filename: content}, private=True))

    @group.command()
    @app_commands.describe(character="Any character or NPC", name="What to call the template")
    async def save(self, interaction: Interaction, character: o.Other, name: o.Name | None) -> None:
        """GM: keep a copy of a character as an NPC template."""
        here = exchange(interaction)
        await deliver(here, await here.change(templates.save_template, character, name))

    @group.command()
    @app_commands.describe(name="A pack, a named item, or a saved NPC template or table")
    async def remove(self, interaction: Interaction, name: Removable) -> None:
        """GM: take away a pack or a saved template. Characters keep what they have."""
        here = exchange(interaction)
        context = await here.read()
        found = listing.removable(context, name)
        if isinstance(found, str):
            await _preview(here, await pack_changes.plan_removal(context, found))
        elif isinstance(found, listing.NamedItem):
            await _preview(here, await items.plan_removal(context, found.name))
        elif isinstance(found, RandomTable):
            await deliver(here, await here.change(tables.remove, found.name))
        elif isinstance(found, Encounter):
            await deliver(here, await here.change(encounters.delete, found.name))
        else:
            await deliver(here, await here.change(templates.remove_template, found.name))

    @group.command()
    @app_commands.describe(
        name="A name for a new table, or one to edit",
        file="The list as a text file. With none, you paste it into a form",
        players="Whether players may roll it. At first only a GM can",
    )
    async def table(
        self,
        interaction: Interaction,
        name: RollableOrNew,
        file: discord.Attachment | None,
        players: bool | None,
    ) -> None:
        """GM: make a random table from a pasted list."""
        here = exchange(interaction)
        context, pasted = await here.read(), None
        if file:
            pack_changes.require_gm(context)
            pasted = pasted_list.list_text(await here.download(file, pasted_list.check_list_size))
        elif players is None or not tables.is_too_long_for_form(context, name):
            await open_table_form(here, name, players)
            return
        await deliver(here, await here.change(tables.save, name, pasted, players))


async def _preview(here: Exchange, plan: pack_changes.Plan) -> None:
    key = await here.change(pack_changes.propose, plan)
    removes = plan.removed_item or not plan.proposal.rows
    label, style = ("Remove", DANGER) if removes else ("Apply", PRIMARY)
    buttons = [
        Button(label, control_id("brew", key), style),
        Button("Cancel", control_id("unbrew", key)),
    ]
    await here.send(*page_cards(pack_preview.preview(plan), [buttons]))


@control("brew", heavy=True)
async def _apply(here: Exchange, key: int) -> None:
    await deliver(here, await here.change(pack_changes.apply, key), in_place="Done.")


@control("unbrew")
async def _cancel(here: Exchange, key: int) -> None:
    await here.change(pack_changes.withdraw, key)
    await here.update(Message("Cancelled. Nothing changed."))
