"""/table, and the form into which a GM pastes one."""

from typing import TypeAlias

from discord import Interaction, app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.forms import form_answers, open_form
from cogs.runtime.routing import control
from cogs.ui.input import options as o
from cogs.ui.long_reports import deliver_whole
from cogs.ui.messages import control_id
from cogs.ui.reports import deliver
from rules.core.text.pages import Blank
from rules.service.prepared import tables

Rollable: TypeAlias = Transform[str, o.from_typed(tables.suggest, valid=o.only_offers)]
RollableOrNew: TypeAlias = Transform[str, o.from_typed(tables.suggest, valid=o.anything)]


class Tables(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(name="The table", secret=o.SECRET)
    async def table(
        self, interaction: Interaction, name: Rollable, secret: o.Secret | None
    ) -> None:
        """Roll on one of this server's random tables."""
        here = exchange(interaction)
        await deliver_whole(here, await here.change(tables.roll, name, secret))


async def open_table_form(here: Exchange, name: str, players: bool | None, opened: int = 0) -> None:
    context = await here.read()
    form = tables.form(context, name, players)
    hint = "1-3 [[2d4]] wolves\n4-5 A pedlar\n6 [[Another table]]"
    fields = [
        Blank("name", "Name", form.name, required=True),
        Blank("rows", "One result on each line", form.rows, hint, required=True, long=True),
    ]
    # A table that is named is opened as it stands, whatever was last refused.
    afresh = [field.key for field in fields] if name else []
    form_id = control_id(
        "table", int(form.players), tables.form_key(context, name) if name else opened
    )
    await open_form(here, "Random table", form_id, fields, except_for=afresh)


@control("table-form")
async def _reopen(here: Exchange, players: int, opened: int) -> None:
    await open_table_form(here, "", bool(players), opened)


@control("table")
async def _save(here: Exchange, players: int, opened: int) -> None:
    async with form_answers(here, control_id("table-form", players, opened)) as answers:
        name, rows = ("".join(answers.get(key, ())) for key in ("name", "rows"))
        await deliver(here, await here.change(tables.save, name, rows, bool(players), opened))
