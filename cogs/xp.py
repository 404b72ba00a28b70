"""/xp."""

import re

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.forms import form_answers, open_form
from cogs.runtime.routing import BY_DM, control
from cogs.sheets import show
from cogs.ui.input import options as o
from cogs.ui.messages import control_id
from cogs.ui.reports import deliver
from rules.core.requests import Advance, Award, whole_number
from rules.core.text.pages import Blank
from rules.core.text.thousands import without_group_commas
from rules.errors import Refusal
from rules.service.play import fights, playing

_UNIT = re.compile(r"(?:e?xp|cp|pts?|points?)(?: each)?\s*$", re.I)


class Xp(commands.Cog):
    xp = app_commands.Group(name="xp", description="Earn and spend experience")

    @xp.command()
    @app_commands.describe(
        amount="For each character. A negative amount takes some back",
        character="Defaults to the whole party",
        reason="Other players can read it in /xp log",
    )
    async def award(
        self,
        interaction: Interaction,
        amount: Range[int, -10_000_000, 10_000_000],
        character: o.Commanded | None,
        reason: o.Note | None,
    ) -> None:
        """GM: give XP or points."""
        here = exchange(interaction)
        request = Award(amount=amount, reason=reason or "")
        await deliver(here, await here.change(playing.direct, request, character))

    @xp.command()
    @app_commands.describe(
        advance="What to raise or learn",
        to="Go on up to this level",
        teacher="A character who teaches it",
        character=o.WHOSE,
    )
    async def attempt(
        self,
        interaction: Interaction,
        advance: o.Advance,
        to: Range[int, 0, 1000] | None,
        teacher: o.Other | None,
        character: o.Controlled | None,
    ) -> None:
        """Spend XP or points. You see the cost and chance first."""
        here = exchange(interaction)
        request = Advance(name=advance, to=to)
        await deliver(here, await here.change(playing.act, request, character, teacher))

    @xp.command(extras=BY_DM)
    @app_commands.describe(character=o.WHOSE)
    async def options(self, interaction: Interaction, character: o.Readable | None) -> None:
        """See what you can afford, with each cost and chance."""
        await show(exchange(interaction), "options", character)

    @xp.command(extras=BY_DM)
    @app_commands.describe(character=o.WHOSE)
    async def log(self, interaction: Interaction, character: o.Readable | None) -> None:
        """See what was gained and spent."""
        await show(exchange(interaction), "xp", character)


@control("award")
async def _award_form(here: Exchange, key: int) -> None:
    context = await here.read()
    fights.award_offer(context, key)
    system = context.system
    blanks = [
        Blank("amount", f"{system.xp_unit} for each", str(system.usual_award or ""), required=True),
        Blank("reason", "Reason"),
    ]
    await open_form(here, "Award those who fought", control_id("awarded", key), blanks)


@control("awarded")
async def _awarded(here: Exchange, key: int) -> None:
    typed, reason, *_ = [*here.values, "", ""]
    async with form_answers(here, control_id("award", key)):
        if (amount := whole_number(without_group_commas(_UNIT.sub("", typed)))) is None:
            raise Refusal("The award is a whole number, such as 120.")
        report = await here.change(fights.award, key, Award(amount=amount, reason=reason))
        await deliver(here, report)
