"""/party, and the controls that share out a fight's spoils."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import BY_DM, control
from cogs.ui.input import options as o
from cogs.ui.messages import Message
from cogs.ui.pages import page_cards
from cogs.ui.reports import deliver
from cogs.ui.spoils import MOST_CLAIMS, claim_menus, first_menu
from cogs.ui.used_buttons import deliver_answer
from rules.core.text.render import Text, render
from rules.errors import Refusal
from rules.service.party import clock, gathering, overview, spoils
from rules.service.worker import threads


class Party(commands.Cog):
    @app_commands.command(extras=BY_DM)
    @app_commands.describe(time="GM: set the game's day or time, such as day 3, 14:30")
    async def party(self, interaction: Interaction, time: o.Amount | None) -> None:
        """Everyone's health, powers and money, the stash, and the game's day and time."""
        here = exchange(interaction)
        if time:
            if here.caller.dm:
                raise Refusal("A GM sets the time on the game's server, not by DM.")
            await deliver(here, await here.change(clock.set_time, time))
            return
        pages = [
            page
            for context in await here.contexts()
            for page in await threads.run(overview.pages, context)
        ]
        if not pages:
            raise Refusal("You are in no party yet. Use /party or /character create on a server.")
        await here.send(*(card for page in pages for card in page_cards(page)))


@control("claim")
async def _claim(here: Exchange, key: int) -> None:
    """Offer what is left or, if that is one thing, take it."""
    context = await here.read()
    taker = spoils.claimant(context, key)
    choices = await threads.run(spoils.unclaimed, context, key)
    if not choices:
        raise Refusal("Everything in these spoils has been claimed. /party shows the stash.")
    if len(choices) == 1 and choices[0][0] != spoils.MONEY:
        await deliver(here, await here.change(spoils.claim, key, [choices[0][0]]))
        return
    more = "\n-# For what does not fit here, see `/gear list character:stash`."
    text = render(Text("What does {} take?", taker)) + more * (len(choices) > MOST_CLAIMS)
    await here.send(Message(text, rows=claim_menus(key, choices), private=True))


@control("claimed")
async def _claimed(here: Exchange, key: int, menu: int) -> None:
    report = await here.change(spoils.claim, key, here.values)
    await (deliver_answer if here.from_private else deliver)(here, report)


@control("split")
async def _split(here: Exchange, key: int) -> None:
    await deliver(here, await here.change(spoils.split, key))


@control("release")
async def _release(here: Exchange, key: int) -> None:
    report = await here.change(gathering.release, key)
    await deliver(here, report, first_menu(report), in_place="It is in the stash.")
