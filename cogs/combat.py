"""/attack, /move, /action, /cast and /defence, and the buttons of a turn."""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import control
from cogs.turn import ammunition_choices
from cogs.ui.input import options as o
from cogs.ui.reports import deliver, private_text
from cogs.ui.unsaid import words_on
from cogs.ui.used_buttons import deliver_answer
from rules.core import requests as r
from rules.service.play import moving, playing
from rules.service.turns import turn_buttons

RANGE = "How far. It holds for you both until someone moves"


class Combat(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.rename(distance="range", move_to="from")
    @app_commands.describe(
        target="Who to attack, or nearest. On a map, a blast can be aimed at a square",
        weapon="Defaults to what you hold",
        mode="How, such as thrown or burst",
        distance=RANGE,
        modifier=o.MODIFIER,
        character=o.WHO_ACTS,
        move_to="On a map, a square to move to as part of the attack",
        say=o.SAY,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: o.Targets,
        weapon: o.Weapon | None,
        mode: o.Mode | None,
        distance: o.Distance | None,
        modifier: o.AttackModifier | None,
        character: o.Controlled | None,
        move_to: o.Amount | None,
        say: o.Remark | None,
    ) -> None:
        """Strike, shoot or throw."""
        request = r.Attack(
            weapon=weapon or "",
            mode=mode or "",
            range=distance or "",
            modifier=modifier or "",
            move_to=move_to or "",
        )
        here = exchange(interaction)
        async with ammunition_choices(here):
            await deliver(here, await here.change(playing.act, request, character, target, say=say))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.rename(distance="range")
    @app_commands.describe(
        to="A fighter, a group, nearest or a square; or away from one of those",
        distance="How far off they are before you move, if nobody has said",
        character=o.WHO_ACTS,
        say=o.SAY,
    )
    async def move(
        self,
        interaction: Interaction,
        to: o.Destination,
        distance: o.Distance | None,
        character: o.Controlled | None,
        say: o.Remark | None,
    ) -> None:
        """Spend an Action closing with someone, or getting away."""
        here = exchange(interaction)
        await deliver(here, await here.change(moving.move, to, distance or "", character, say))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        name="Such as aim or first aid",
        target="Who it is done to",
        detail="Whatever else the action needs",
        modifier=o.MODIFIER,
        character=o.WHO_ACTS,
        say=o.SAY,
    )
    async def action(
        self,
        interaction: Interaction,
        name: o.Action,
        target: o.Targets | None,
        detail: o.Detail | None,
        modifier: o.CheckModifier | None,
        character: o.Controlled | None,
        say: o.Remark | None,
    ) -> None:
        """Do something other than attack, in a fight or out of one."""
        here = exchange(interaction)
        request = r.Act(name=name, detail=detail or "", modifier=modifier or "")
        await deliver(here, await here.change(playing.act, request, character, target, say=say))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.rename(distance="range")
    @app_commands.describe(
        power="A spell, talent, ability or other power",
        target="Who it is used on",
        amount="How much, for a power that can vary",
        distance="How far",
        modifier=o.MODIFIER,
        character=o.WHO_ACTS,
        say=o.SAY,
    )
    async def cast(
        self,
        interaction: Interaction,
        power: o.Power,
        target: o.Targets | None,
        amount: Range[int, 0, 1_000_000] | None,
        distance: o.Distance | None,
        modifier: o.AttackModifier | None,
        character: o.Controlled | None,
        say: o.Remark | None,
    ) -> None:
        """Use magic, psionics or another power."""
        here = exchange(interaction)
        request = r.Cast(power=power, amount=amount, range=distance or "", modifier=modifier or "")
        await deliver(here, await here.change(playing.act, request, character, target, say=say))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        standing="best takes the least expected damage; ask waits for you each time",
        character=o.WHOSE,
    )
    async def defence(
        self, interaction: Interaction, standing: o.Standing, character: o.Commanded | None
    ) -> None:
        """Choose how you defend when attacked."""
        here = exchange(interaction)
        await deliver(here, await here.change(playing.set_defence, standing, character))


@control("turn")
async def _turn(here: Exchange, stamp: int, button: str) -> None:
    async with ammunition_choices(here):
        await deliver(here, await here.change(turn_buttons.turn_button, stamp, button))


@control("close")
async def _close_in(here: Exchange, stamp: int, who: int, target: int) -> None:
    await _close_in_from(here, stamp, who, target, "")


@control("closefrom")
async def _close_in_from(here: Exchange, stamp: int, who: int, target: int, distance: str) -> None:
    say = words_on(here.interaction)
    await deliver(here, await here.change(moving.close_in, stamp, who, target, say, distance))


@control("withdraw")
async def _withdraw(here: Exchange, stamp: int) -> None:
    await deliver(here, await here.change(moving.withdraw, stamp))


@control("answer")
async def _answer(here: Exchange, offer: int, choice: str) -> None:
    await deliver_answer(here, await here.change(playing.answer, offer, choice))


@control("choose")
async def _choose(here: Exchange, stamp: int, choice: str) -> None:
    await deliver_answer(here, await here.change(playing.answer_in_fight, stamp, choice))


@control("asked")
async def _asked(here: Exchange, offer: int, blocking: int) -> None:
    text = playing.question_for_gm(await here.read(), offer, blocking=bool(blocking))
    await here.send(*private_text(text))
