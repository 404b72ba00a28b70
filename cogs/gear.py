"""/gear. Its subcommands differ only in their verb and which options they take."""

from typing import Any, TypeAlias

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from cogs.runtime.exchange import exchange
from cogs.sheets import show
from cogs.ui.input import options as o
from cogs.ui.input.labels import is_figure
from cogs.ui.pages import page_cards
from cogs.ui.reports import deliver
from rules.core import requests as r
from rules.service import suggestions
from rules.service.context import Context
from rules.service.party import overview, trading
from rules.service.worker import threads

Quantity: TypeAlias = Range[int, 1, 1_000_000]
Command: TypeAlias = app_commands.Command[Any, ..., None]
ITEM, QUANTITY = "The item", "How many"
GOODS = "The item or money, with any count: 20 arrows"
HOLDER = "Defaults to your character. Or stash, or for a GM party"


def _holders(whom: suggestions.Whom) -> o.Suggested:
    def offers(context: Context, typed: str, given: o.Given) -> list[tuple[str, str]]:
        words = trading.suggest_holders(context, typed, given["verb"], taking=whom == "anyone")
        people = suggestions.people(context, typed, whom)[: suggestions.MOST - len(words)]
        return [*people, *((word, word) for word in words)]

    return o.Suggested(offers, valid=o.only_offers, people=True)


def _items(context: Context, typed: str, given: o.Given) -> list[tuple[str, str]]:
    holder = trading.holder_word(context, given.get("character"))
    if holder == trading.THE_STASH and given["verb"] in ("give", "sell", "drop"):
        return [(name, name) for name in trading.suggest_stashed(context, typed)]
    # With no character named, a game still offers what is in its book.
    given = {**given, "character": ""} if holder else given
    return suggestions.from_system(context, typed, given, "item")


def _stands_as_typed(typed: str, given: o.Given) -> bool:
    """Anything can be added, or bought at a price, and part of a name is then a thing itself."""
    return given["verb"] == "add" or "price" in given or is_figure(typed)


Holder: TypeAlias = Transform[str, _holders("controlled")]
Taker: TypeAlias = Transform[str, _holders("anyone")]
Listed: TypeAlias = Transform[str, _holders("readable")]
Item: TypeAlias = Transform[str, o.Suggested(_items, valid=_stands_as_typed)]


async def _run(
    interaction: Interaction,
    verb: r.GearVerb,
    item: str | None,
    character: str | None,
    *,
    quantity: int | None = None,
    how: str | None = None,
    target: str | None = None,
    price: str | None = None,
) -> None:
    here = exchange(interaction)
    request = r.Gear(verb=verb, item=item or "", quantity=quantity, how=how or "")
    await deliver(here, await here.change(trading.gear, request, character, target, price))


def _traded(verb: r.GearVerb, description: str, how: str, price: str) -> Command:
    @app_commands.command(name=verb, description=description)
    @app_commands.describe(item=ITEM, quantity=QUANTITY, how=how, character=HOLDER, price=price)
    async def command(
        interaction: Interaction,
        item: Item,
        quantity: Quantity | None,
        how: o.How | None,
        character: Holder | None,
        price: o.Amount | None,
    ) -> None:
        await _run(interaction, verb, item, character, quantity=quantity, how=how, price=price)

    return command


def _handled(verb: r.GearVerb, description: str, how: str) -> Command:
    @app_commands.command(name=verb, description=description)
    @app_commands.describe(item=ITEM, how=how, character=o.WHO_ACTS)
    async def command(
        interaction: Interaction,
        item: Item | None,
        how: o.How | None,
        character: Holder | None,
    ) -> None:
        await _run(interaction, verb, item, character, how=how)

    return command


def _single(verb: r.GearVerb, description: str) -> Command:
    @app_commands.command(name=verb, description=description)
    @app_commands.describe(item=ITEM, character=o.WHO_ACTS)
    async def command(
        interaction: Interaction, item: Item | None, character: Holder | None
    ) -> None:
        await _run(interaction, verb, item, character)

    return command


class Gear(commands.Cog):
    gear = app_commands.Group(
        name="gear", description="Weapons, armour and the rest", guild_only=True
    )

    def __init__(self) -> None:
        for command in (
            _traded(
                "buy",
                "Buy something.",
                "Its kind or size",
                "What it costs if it is not in the book, or as agreed: 200, 5 each or 70%",
            ),
            _traded(
                "sell",
                "Sell something.",
                "An agreed price, as in price",
                "An agreed price, such as 120% or 200",
            ),
            _handled("equip", "Take a weapon or shield in hand.", "Which hand, or both"),
            _handled("reload", "Reload a weapon.", "Which ammunition"),
            _single("stow", "Put away what you hold."),
            _single("wear", "Put armour on."),
            _single("remove", "Take armour off."),
        ):
            self.gear.add_command(command)

    @gear.command()
    @app_commands.describe(
        item=GOODS,
        quantity=QUANTITY,
        how="Its kind or figures, or custom for a plain item",
        character="A character, party, stash, or spoils for this fight's extra loot",
    )
    async def add(
        self,
        interaction: Interaction,
        item: Item,
        quantity: Quantity | None,
        how: o.How | None,
        character: Holder | None,
    ) -> None:
        """GM: give a character something for nothing."""
        await _run(interaction, "add", item, character, quantity=quantity, how=how)

    @gear.command()
    @app_commands.describe(item=GOODS, quantity=QUANTITY, character=HOLDER)
    async def drop(
        self,
        interaction: Interaction,
        item: Item,
        quantity: Quantity | None,
        character: Holder | None,
    ) -> None:
        """Get rid of something."""
        await _run(interaction, "drop", item, character, quantity=quantity)

    @gear.command()
    @app_commands.describe(
        item=GOODS,
        to="A character, stash, or party for each of them",
        quantity=QUANTITY,
        character=HOLDER,
    )
    async def give(
        self,
        interaction: Interaction,
        item: Item,
        to: Taker,
        quantity: Quantity | None,
        character: Holder | None,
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
        item: Item | None,
        quantity: Quantity | None,
        character: Holder | None,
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
        item: Item,
        target: o.Other | None,
        quantity: Quantity | None,
        how: o.How | None,
        character: Holder | None,
    ) -> None:
        """Drink, apply or otherwise use something."""
        await _run(interaction, "use", item, character, quantity=quantity, how=how, target=target)

    @gear.command(name="list")
    @app_commands.describe(character=o.WHOSE)
    async def list_gear(self, interaction: Interaction, character: Listed | None) -> None:
        """Show what a character carries, or what is in the stash."""
        here = exchange(interaction)
        pages = {trading.THE_STASH: overview.stash_page, trading.THE_SPOILS: trading.prepared_loot}
        context = await here.read()
        if page := pages.get(trading.holder_word(context, character)):
            await here.send(*page_cards(await threads.run(page, context)))
        else:
            await show(here, "gear", character)
