"""/roll and /macro."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import exchange
from cogs.runtime.routing import BY_DM
from cogs.ui import options as o
from cogs.ui.messages import Message
from cogs.ui.pages import page_cards
from cogs.ui.reports import deliver
from rules.core.text.pages import Page
from rules.core.text.render import Code, Text, render
from rules.service import rolls


class Dice(commands.Cog):
    macro = app_commands.Group(name="macro", description="Rolls that you keep under a name")

    @app_commands.command(extras=BY_DM)
    @app_commands.describe(dice="Such as 3d6+2, 4d6k3 or d20 to hit; or a macro", secret=o.SECRET)
    async def roll(self, interaction: Interaction, dice: o.Dice, secret: o.Secret | None) -> None:
        """Roll dice."""
        here = exchange(interaction)
        if secret == "gm":
            await deliver(here, await here.change(rolls.roll_for_gm, dice))
        else:
            text = rolls.roll(context := await here.read(), dice)
            here.service.note_roll(context)
            await here.send(Message(text, private=secret == "me"))

    @macro.command(extras=BY_DM)
    @app_commands.describe(name="What you will type in /roll", dice="The roll, with any comment")
    async def save(self, interaction: Interaction, name: o.Name, dice: o.Expression) -> None:
        """Keep a roll under a name."""
        here = exchange(interaction)
        saved, replaced = await here.change(rolls.save_macro, name, dice)
        before = Text(", in place of {}", Code(replaced)) if replaced else ""
        text = Text("Saved **{}** as {}{}. Type its name in `/roll`.", saved, Code(dice), before)
        await here.send(Message(render(text), private=True))

    @macro.command(name="list", extras=BY_DM)
    async def list_macros(self, interaction: Interaction) -> None:
        """Show your macros."""
        here = exchange(interaction)
        saved = rolls.macros(await here.read()).items()
        lines = [Text("**{}** {}", name, Code(dice)) for name, dice in saved]
        empty = [Text("None here yet. Keep one with `/macro save`.")]
        await here.send(*page_cards(Page("Your macros", lines or empty)))

    @macro.command(extras=BY_DM)
    @app_commands.describe(name="The macro")
    async def delete(self, interaction: Interaction, name: o.Macro) -> None:
        """Forget a macro."""
        here = exchange(interaction)
        gone, dice = await here.change(rolls.delete_macro, name)
        text = Text("Deleted **{}**, which was {}.", gone, Code(dice))
        await here.send(Message(render(text), private=True))
