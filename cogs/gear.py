"""/gear. Its subcommands differ only in their verb and which options they take."""

from typing import Any, TypeAlias

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.runtime.exchange import exchange
from cogs.sheets import show
from cogs.ui import options as o
from cogs.ui.reports import deliver
from rules.core import requests as r
from rules.service.play import playing

Quantity: TypeAlias = Range[int, 1, 1_000_000]
Command: TypeAlias = app_commands.Command[Any, ..., None]
ITEM, QUANTITY = "The item", "How many"
GOODS = "The item or money, with any count: 20 arrows"


async def _run(
    interaction: Interaction,
    verb: r.GearVerb,
    item: str | None,
    character: str | None,
    *,
    quantity: int | None = None,
    how: str | None = None,
    target: str | None = None,
) -> None:
    here = exchange(interaction)
    request = r.Gear(verb=verb, item=item or "", quantity=quantity, how=how or "")
    await deliver(here, await here.change(playing.act, request, character, target))


def _traded(verb: r.GearVerb, description: str, how: str) -> Command:
    @app_commands.command(name=verb, description=description)
    @app_commands.describe(
        item=GOODS if verb == "add" else ITEM, quantity=QUANTITY, how=how, character=o.WHO_ACTS
    )
    async def command(
        interaction: Interaction,
        item: o.Item,
        quantity: Quantity | None,
        how: o.How | None,
        character: o.Controlled | None,
    ) -> None:
        await _run(interaction, verb, item, character, quantity=quantity, how=how)

    return command


def _handled(verb: r.GearVerb, description: str, how: str) -> Command:
    @app_commands.command(name=verb, description=description)
    @app_commands.describe(item=ITEM, how=how, character=o.WHO_ACTS)
    async def command(
        interaction: Interaction,
        item: o.Item | None,
        how: o.How | None,
        character: o.Controlled | None,
    ) -> None:
        await _run(interaction, verb, item, character, how=how)

    return command


def _single(verb: r.GearVerb, description: str) -> Command:
    @app_commands.command(name=verb, description=description)
    @app_commands.describe(item=ITEM, character=o.WHO_ACTS)
    async def command(
        interaction: Interaction, item: o.Item | None, character: o.Controlled | None
    ) -> None:
        await _run(interaction, verb, item, character)

    return command


class Gear(commands.Cog):
    gear = app_commands.Group(
        name="gear", description="Weapons, armour and the rest", guild_only=True
    )

    def __init__(self) -> None:
        for command in (
            _traded("buy", "Buy something.", "Its kind, or an agreed price such as 70% or 200"),
            _traded("sell", "Sell something.", "An agreed price, such as 120% or 200"),
            _traded(
                "add",
                "GM: give a character something for nothing.",
                "Its kind or figures, or custom for a plain item",
            ),
            _handled("equip", "Take a weapon or shield in hand.", "Which hand, or both"),
            _handled("reload", "Reload a weapon.", "Which ammunition"),
            _single("stow", "Put away what you hold."),
            _single("wear", "Put armour on."),
            _single("remove", "Take armour off."),
        ):
            self.gear.add_command(command)

    @gear.command()
    @app_commands.describe(item=GOODS, quantity=QUANTITY, character=o.WHO_ACTS)
    async def drop(
        self,
        interaction: Interaction,
        item: o.Item,
        quantity: Quantity | None,
        character: o.Controlled | None,
    ) -> None:
        """Get rid of something."""
        await _run(interaction, "drop", item, character, quantity=quantity)

    @gear.command()
    @app_commands.describe(item=GOODS, to="Who gets it", quantity=QUANTITY, character=o.WHO_ACTS)
    async def give(
        self,
        interaction: Interaction,
        item: o.Item,
        to: o.Other,
        quantity: Quantity | None,
        character: o.Controlled | None,
    ) -> None:
        """Hand something, or money, to another character."""
        await _run(interaction, "give", item, character, quantity=quantity, target=to)

    @gear.command()
    @app_commands.describe(
        target="Someone who is down",
        item="Defaults to everything",
        quantity=QUANTITY,
        character=o.WHO_ACTS,
    )
    async def loot(
        self,
        interaction: Interaction,
        target: o.Other,
        item: o.Item | None,
        quantity: Quantity | None,
        character: o.Controlled | None,
    ) -> None:
        """Take something from the fallen."""
        await _run(interaction, "loot", item, character, quantity=quantity, target=target)

    @gear.command()
    @app_commands.describe(
        item=ITEM,
        target="Who it is used on",
        quantity="How many are used up",
        how="The weapon for a sight, or the skill for a med-kit",
        character=o.WHO_ACTS,
    )
    async def use(
        self,
        interaction: Interaction,
        item: o.Item,
        target: o.Other | None,
        quantity: Quantity | None,
        how: o.How | None,
        character: o.Controlled | None,
    ) -> None:
        """Drink, apply or otherwise use something."""
        await _run(interaction, "use", item, character, quantity=quantity, how=how, target=target)

    @gear.command(name="list")
    @app_commands.describe(character=o.WHOSE)
    async def list_gear(self, interaction: Interaction, character: o.Readable | None) -> None:
        """Show what a character carries."""
        await show(exchange(interaction), "gear", character)
