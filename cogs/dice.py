"""/roll and /macro."""

from collections.abc import Callable
from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import PERSONAL
from cogs.ui.input import options as o
from cogs.ui.messages import Message
from cogs.ui.pages import page_cards
from cogs.ui.reports import deliver
from rules.core.text.pages import Page
from rules.core.text.render import Code, Text, render
from rules.service import rolls


class Dice(commands.Cog):
    macro = app_commands.Group(name="macro", description="Rolls that you keep under a name")

    @app_commands.command(extras=PERSONAL)
    @app_commands.describe(dice="Such as 3d6+2, 4d6k3 or d20 to hit; or a macro", secret=o.SECRET)
    async def roll(self, interaction: Interaction, dice: o.Dice, secret: o.Secret | None) -> None:
        """Roll dice."""
        here = exchange(interaction)
        context = await here.read_with_macros()
        if secret == "gm":
            await deliver(here, await here.change(rolls.roll_for_gm, dice, context.personal_macros))
        else:
            text = rolls.roll(context, dice)
            here.service.note_roll(context)
            await here.send(Message(text, private=secret == "me"))

    @macro.command(extras=PERSONAL)
    @app_commands.describe(
        name="What you will type in /roll",
        dice="The roll, with any comment",
        personal="Keep it for every server and DM, not just this server",
    )
    async def save(
        self, interaction: Interaction, name: o.Name, dice: o.Expression, personal: bool = False
    ) -> None:
        """Keep a roll under a name."""
        here = exchange(interaction)
        saved, replaced = await _change_macros(here, personal, rolls.save_macro, name, dice)
        before = Text(", in place of {}", Code(replaced)) if replaced else ""
        text = Text("Saved **{}** as {}{}. Type its name in `/roll`.", saved, Code(dice), before)
        await here.send(Message(render(text), private=True))

    @macro.command(name="list", extras=PERSONAL)
    async def list_macros(self, interaction: Interaction) -> None:
        """Show your macros."""
        here = exchange(interaction)
        context = await here.read_with_macros()
        local = rolls.saved_here(context)
        lines = [
            Text("**{}** {}{}", name, Code(dice), "" if name in local else " · personal")
            for name, dice in rolls.macros(context).items()
        ]
        empty = [Text("None here yet. Keep one with `/macro save`.")]
        await here.send(*page_cards(Page("Your macros", lines or empty)))

    @macro.command(extras=PERSONAL)
    @app_commands.describe(name="The macro")
    async def delete(self, interaction: Interaction, name: o.Macro) -> None:
        """Forget a macro."""
        here = exchange(interaction)
        name = rolls.find_macro(context := await here.read_with_macros(), name)
        personal = name not in rolls.saved_here(context)
        gone, dice = await _change_macros(here, personal, rolls.delete_macro, name)
        text = Text("Deleted **{}**, which was {}.", gone, Code(dice))
        await here.send(Message(render(text), private=True))


async def _change_macros(
    here: Exchange, personal: bool, work: Callable[..., tuple[str, str]], *args: str
) -> tuple[str, str]:
    where = here.caller.in_own_place() if personal else here.caller
    result: tuple[str, str] = await here.commit(partial(here.service.change, where, work, *args))
    if personal:
        here.service.note_roll(await here.read())
    return result
