"""/forecast."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from cogs.encounters import Saved
from cogs.runtime.exchange import exchange
from cogs.ui.input import options as o
from cogs.ui.pages import page_cards
from cogs.ui.pictures.forecast_chart import forecast_chart
from rules.core.combat.fight import MOST_COMBATANTS
from rules.core.forecast.plays import MOST_PLAYS
from rules.errors import Refusal
from rules.service.forecast import forecasts
from rules.service.prepared import starting
from rules.service.worker import jobs, threads

Groups: TypeAlias = Transform[str, o.from_typed(forecasts.suggest_groups, 500, valid=o.only_offers)]
BAR = 10
CHART = "forecast.png"


class Forecast(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        template="Foes to add to this fight or, with no fight, to set against the party",
        count="How many of them",
        figures="Their figures, as in /init add",
        more="Further foes, such as: 2 Orc, 1 Bear",
        party="Start from the party alone, leaving this channel's fight out",
        encounter="A saved encounter to set against the party, in place of this channel's fight",
        plays="How many times to play it. Defaults to 1,000",
    )
    async def forecast(
        self,
        interaction: Interaction,
        template: o.NpcTemplate | None,
        count: Range[int, 1, MOST_COMBATANTS] | None,
        figures: o.Figures | None,
        more: Groups | None,
        party: bool = False,
        plays: Range[int, 10, MOST_PLAYS] = MOST_PLAYS,
        encounter: Saved | None = None,
    ) -> None:
        """GM: play this fight, or one that you have in mind, many times over. Nothing changes."""
        here = exchange(interaction)
        context = await here.read()
        names = forecasts.template_names(context)
        groups = forecasts.groups_of(template or "", count, figures or "", more or "", names)
        if encounter:
            scenario = await threads.run(starting.scenario, context, encounter, groups)
        else:
            scenario = await threads.run(forecasts.scenario, context, groups, party)

        async def progress(done: int) -> None:
            if done < plays:
                bar = ("▰" * (BAR * done // plays)).ljust(BAR, "▱")
                await here.progress(f"{bar} {done:,} of {plays:,} plays")

        here.defer()
        tally = await forecasts.run(here.caller.user, scenario, plays, progress)
        messages = page_cards(forecasts.page(scenario, tally, plays))
        job = partial(forecast_chart, tally, list(forecasts.risks(tally, tally.side)))
        # The figures are worth having even if no worker is free to draw them.
        with suppress(Refusal):
            [chart] = await jobs.run(here.caller.user, [job], "")
            if card := messages[0].card:
                messages[0].card = replace(card, image=CHART)
                messages[0].files = {**messages[0].files, CHART: chart}
        await here.send(*messages)
