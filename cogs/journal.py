"""/undo, /redo and /correct, and the Luck and Details buttons."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import control
from cogs.ui.input import options as o
from cogs.ui.long_menus import page_asked, paged
from cogs.ui.messages import PRIMARY, Button, Menu, MenuOption, Message, control_id, in_rows
from cogs.ui.reports import deliver, private_text
from cogs.ui.used_buttons import deliver_answer, retire_result
from rules.service.journal import corrections, entries, luck, undo
from rules.service.reports import Report


class Journal(commands.Cog):
    @app_commands.command(name="undo")
    @app_commands.guild_only()
    async def undo_change(self, interaction: Interaction) -> None:
        """Take back the latest change here: any for a GM, or your own if it rolled no dice."""
        await _undo(exchange(interaction), 0)

    @app_commands.command()
    @app_commands.guild_only()
    async def redo(self, interaction: Interaction) -> None:
        """Put back what the last /undo here took."""
        here = exchange(interaction)
        await deliver(here, await here.change(undo.redo))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        modifier="The whole modifier that it should have had; 0 for none",
        character="Whose latest roll, if not the last one made",
    )
    async def correct(
        self, interaction: Interaction, modifier: o.AttackModifier, character: o.Other | None
    ) -> None:
        """GM: replay the last check, attack or casting on the same dice, with another modifier."""
        here = exchange(interaction)
        result = await here.change(corrections.correct, modifier, character)
        await (deliver(here, result) if isinstance(result, Report) else _which(here, result))


@control("undo")
async def _undo(here: Exchange, confirmed: int) -> None:
    result = await here.change(undo.undo, here.service.last_roll(here.caller), confirmed)
    if isinstance(result, Report):
        await deliver(here, result, in_place="Undone.")
    else:
        button = Button("Undo that", control_id("undo", result.entry), PRIMARY)
        await here.send(*private_text(result.text, [[button]]))


async def _which(here: Exchange, which: corrections.WhichRoll, page: int = 0) -> None:
    options = paged([MenuOption(key, label) for key, label in which.choices], page)
    menu = Menu("Roll", control_id("correct", which.offer), options)
    await here.update(Message("Which roll should have that modifier?", rows=[menu]))


@control("correct")
async def _correct(here: Exchange, offer: int) -> None:
    if (page := page_asked(here.values)) is not None:
        await _which(here, await corrections.choices(await here.read(), offer), page)
    else:
        report = await here.change(corrections.choose, offer, "".join(here.values))
        await deliver(here, report, in_place="Corrected.")


@control("details")
async def show_details(here: Exchange, entry: int) -> None:
    text, npc_luck = await entries.details(await here.read(), entry)
    rows = [[Button("Luck", control_id("luck", entry, -1))]] if npc_luck else []
    await here.send(*private_text(text, rows))


@control("blows")
async def _blow_by_blow(here: Exchange) -> None:
    chosen = "".join(here.values)
    await show_details(here, int(chosen) if chosen.isdecimal() and len(chosen) < 20 else 0)


@control("luck")
async def _luck(here: Exchange, entry: int, number: int) -> None:
    result = await here.change(luck.spend, entry, None if number < 0 else number)
    await _spent(here, result)
    # The old message's other buttons are still wanted, unless the fight has a new prompt.
    if isinstance(result, Report) and _replaces_prompt(result):
        replaced = await entries.readable_entry(await here.read(), entry)
        if replaced.message:
            await retire_result(here, replaced.message)


def _replaces_prompt(report: Report) -> bool:
    last = report.then or report
    return bool(last.prompt or not last.boards)


@control("lucky")
async def _luck_awaited(here: Exchange, stamp: int) -> None:
    result = await here.change(luck.spend_on_pause, stamp)
    await (deliver_answer(here, result) if isinstance(result, Report) else _spent(here, result))


async def _spent(here: Exchange, result: Report | list[luck.LuckChoice]) -> None:
    if isinstance(result, Report):
        await deliver(here, result, in_place="Luck spent.")
        return
    buttons = [Button(way.label, control_id("luck", way.entry, way.number)) for way in result[:25]]
    rows = in_rows(buttons, 1 if len(buttons) <= 5 else 5)
    await here.send(Message("Spend a point of Luck on which roll?", rows=rows, private=True))
