"""/check and /call."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import control
from cogs.runtime.sight import shut_out
from cogs.ui.call_message import call_buttons
from cogs.ui.input import options as o
from cogs.ui.messages import Message
from cogs.ui.reports import deliver
from rules.core.requests import Check
from rules.core.text.render import Text, User, joined, render
from rules.service.play import calls
from rules.service.reports import Report

_DESCRIPTIONS = {
    "skill": "A skill or an attribute",
    "target": "A number or a named difficulty",
    "modifier": o.MODIFIER,
    "using": "Another attribute than the skill's usual one",
}


class Checks(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        against="Another character, for a contest",
        character=o.WHOSE,
        secret=o.SECRET,
        say=o.SAY,
        **_DESCRIPTIONS,
    )
    async def check(
        self,
        interaction: Interaction,
        skill: o.Skill,
        target: o.Difficulty | None,
        modifier: o.CheckModifier | None,
        against: o.Other | None,
        character: o.Controlled | None,
        secret: o.Secret | None,
        using: o.Attribute | None,
        say: o.Remark | None,
    ) -> None:
        """Roll a skill or an attribute."""
        here = exchange(interaction)
        request = Check(
            skill=skill, target=target or "", modifier=modifier or "", using=using or ""
        )
        await deliver(
            here, await here.change(calls.check, request, character, against, secret, say=say)
        )

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        secret="Only a GM can read the results",
        character="Who rolls, with commas. Defaults to the whole party",
        **_DESCRIPTIONS,
    )
    async def call(
        self,
        interaction: Interaction,
        skill: o.Skill,
        target: o.Difficulty | None,
        modifier: o.CheckModifier | None,
        using: o.Attribute | None,
        character: o.Commanded | None,
        secret: bool = False,
    ) -> None:
        """GM: ask the party, or some of it, for a check, which each answers with a button."""
        here = exchange(interaction)
        request = Check(
            skill=skill, target=target or "", modifier=modifier or "", using=using or ""
        )
        called = await here.change(calls.call, request, secret, character)
        report = Report(called.text, entry=called.entry, ping=called.ping, discreet=secret)
        await deliver(here, report, [call_buttons(called.offer)])
        if absent := await shut_out(here.host, here.caller, called.ping):
            warning = Text(
                "⚠ {} cannot see this channel, or has left the server. No deadline will roll for "
                "them. Roll for them, let them in, or `/undo` and call where they can see it.",
                joined([User(user) for user in absent], ", "),
            )
            await here.send(Message(render(warning), private=True))


@control("called")
async def _called(here: Exchange, key: int, rest: int) -> None:
    for report in await here.change(calls.respond, key, for_the_rest=bool(rest)):
        await deliver(here, report)
