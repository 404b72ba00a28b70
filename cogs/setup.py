"""/setup and its panel of table options."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.permissions import missing
from cogs.runtime.routing import control
from cogs.ui.messages import Button, Card, Menu, MenuOption, Message, Row, control_id
from cogs.ui.reports import deliver
from rules.core.options import OFF, ON
from rules.core.text.names import listed
from rules.core.text.render import escape
from rules.errors import Refusal
from rules.service import setup
from rules.systems import SYSTEMS


class Setup(commands.Cog):
    @app_commands.command(name="setup")
    @app_commands.guild_only()
    @app_commands.rename(this_channel="here")
    @app_commands.describe(
        system="The game to play",
        gm="A person or role who may act as GM, anywhere on this server",
        this_channel="Set the system and options for this channel only",
    )
    @app_commands.choices(system=[app_commands.Choice(name=key, value=key) for key in SYSTEMS])
    async def configure(
        self,
        interaction: Interaction,
        system: str | None,
        gm: discord.User | discord.Role | None,
        this_channel: bool = False,
    ) -> None:
        """GM: choose the game, name GMs and set table options."""
        here = exchange(interaction)
        named = None if gm is None else (gm.id, getattr(gm, "display_name", gm.name))
        report = await here.change(setup.configure, system, named, this_channel)
        if report.text:
            await deliver(here, report)
        await _panel(here, this_channel)


@control("setup")
async def _panel(here: Exchange, local: int) -> None:
    local = int(bool(local))
    panel = setup.panel(await here.read(), bool(local))
    gms = ", ".join(["anyone with Manage Server", *map(escape, panel.gms.values())])
    lines = [f"**Game:** {panel.system}", f"**GMs:** {gms}", ""]
    lines += [f"{escape(option.label)}: **{escape(value)}**" for option, value in panel.options]
    if lacking := missing(here.interaction):
        lines += ["", f"⚠ Roundkeeper lacks {listed(lacking, 'and')} here, so the board may fail."]
    options = [MenuOption(option.key, option.label, option.about) for option, _ in panel.options]
    rows: list[Row] = [Menu("Change an option", control_id("option", local), options)]
    if panel.gms:
        named = [MenuOption(str(who), name) for who, name in panel.gms.items()]
        rows.append(Menu("Remove a GM", control_id("ungm", local), named))
    title = "Setup for this channel" if local else "Setup for this server"
    await here.update(Message(card=Card(title, "\n".join(lines)), rows=rows))


@control("option")
async def _option(here: Exchange, local: int) -> None:
    option, value = setup.find_option(await here.read(), "".join(here.values), bool(local))
    if set(option.choices) == {ON, OFF}:
        await _set(here, local, option.key, OFF if value == ON else ON)
        return
    choices = [MenuOption(choice, choice, chosen=choice == value) for choice in option.choices]
    rows: list[Row] = [
        Menu(option.label, control_id("value", local, option.key), choices),
        [Button("Back", control_id("setup", local))],
    ]
    await here.update(Message(f"**{escape(option.label)}**\n{escape(option.about)}.", rows=rows))


@control("value")
async def _value(here: Exchange, local: int, key: str) -> None:
    await _set(here, local, key, "".join(here.values))


async def _set(here: Exchange, local: int, key: str, value: str) -> None:
    report = await here.change(setup.set_option, key, value, bool(local))
    await _panel(here, local)
    await deliver(here, report)


@control("ungm")
async def _remove_gm(here: Exchange, local: int) -> None:
    who = "".join(here.values)
    if not (who.isascii() and who.isdigit()):
        raise Refusal("Choose a GM from the list.")
    report = await here.change(setup.remove_gm, int(who))
    if (await here.read()).is_gm:
        await _panel(here, local)
    await deliver(here, report)
