"""/damage, /heal, /rest and /effect: what a GM does to characters."""

from fractions import Fraction

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.runtime.exchange import exchange
from cogs.ui.input import options as o
from cogs.ui.reports import deliver
from rules.core import requests as r
from rules.core.character.effects import HOUR
from rules.maths import half_up
from rules.service.play import playing

TARGET = "A name, several with commas, or All and a group's name"


class Wounds(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.rename(kind="type")
    @app_commands.describe(
        target=TARGET,
        amount="A number, or dice",
        kind="The kind of damage",
        armour="Let their armour count",
    )
    async def damage(
        self,
        interaction: Interaction,
        target: o.Targets,
        amount: o.Amount,
        kind: o.DamageKind | None,
        armour: bool = False,
    ) -> None:
        """GM: hurt someone."""
        here = exchange(interaction)
        request = r.Damage(amount=amount, kind=kind or "", armour=armour)
        await deliver(here, await here.change(playing.direct, request, target))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.rename(kind="type")
    @app_commands.describe(
        target=TARGET,
        amount="A number, or dice. Leave it out to heal fully",
        kind="What to restore",
    )
    async def heal(
        self,
        interaction: Interaction,
        target: o.Targets,
        amount: o.Amount | None,
        kind: o.HealKind | None,
    ) -> None:
        """GM: heal someone."""
        here = exchange(interaction)
        request = r.Heal(amount=amount or "", kind=kind or "")
        await deliver(here, await here.change(playing.direct, request, target))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        hours="Game time: 0.5 is half an hour, 168 a week",
        character="Defaults to the whole party",
        active="They are up and about, not resting",
    )
    async def rest(
        self,
        interaction: Interaction,
        hours: Range[float, 0.001, 87_600.0],
        character: o.Commanded | None,
        active: bool = False,
    ) -> None:
        """GM: let game time pass, for healing, recovery and effects."""
        here = exchange(interaction)
        request = r.Rest(seconds=half_up(Fraction(str(hours)) * HOUR), complete=not active)
        await deliver(here, await here.change(playing.direct, request, character))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        target=TARGET,
        name="What to call it",
        modifier="Added to their rolls",
        applies="Which rolls. Defaults to all",
        duration="Such as 3 rounds or 10 minutes. Defaults to until removed",
        remove="End the effect of that name",
    )
    async def effect(
        self,
        interaction: Interaction,
        target: o.Targets,
        name: o.EffectName,
        modifier: Range[int, -1000, 1000] = 0,
        applies: o.RollKinds | None = None,
        duration: o.Amount | None = None,
        remove: bool = False,
    ) -> None:
        """GM: put a lasting effect on someone, or end one."""
        request = r.SetEffect(
            name=name,
            amount=modifier,
            applies=applies or "",
            duration=duration or "",
            remove=remove,
        )
        here = exchange(interaction)
        await deliver(here, await here.change(playing.direct, request, target))
