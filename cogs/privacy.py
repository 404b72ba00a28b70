"""/privacy. Its service is imported on first use, since most days nobody needs it."""

import asyncio
import gzip
from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.channel.timers import post
from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import PERSONAL, control
from cogs.ui.messages import DANGER, Button, Card, Message, control_id
from rules.errors import Refusal
from rules.service.admin.retention import DAYS_KEPT
from rules.service.context import Caller
from rules.service.storage.store import Unavailable

POLICY = f"""\
**Kept:** your Discord id with your characters, macros, words in character and game log; small \
copies of the pictures that you send; the names of servers, of channels with a fight, and of named \
GMs. Roundkeeper reads no messages.

**Used** only to run your games. It is never sold, and never used to train a model.

**Seen by** your table, its GMs and whoever hosts this bot. GMs can export their server's game, \
without your macros or your own secret rolls.

**Deleted** when you use `/privacy erase`, and {DAYS_KEPT} days after the bot leaves a server, or \
after its commands were last used there if that is later. Backups age out after that. \
`/privacy export` gives you a copy."""
ERASE = """\
**Erase your data {where}?** This cannot be undone.
• Your characters, their portraits, your posts and your macros go. Your characters \
leave any fight.
• The log loses what is about you alone, and says “Someone” in your place elsewhere.
• NPCs, maps and homebrew that you made stay, without your id.
-# `/privacy export` saves a copy first, and `/character give` keeps a character in the game. \
Messages already posted stay in Discord.{hint}"""


class Privacy(commands.Cog):
    privacy = app_commands.Group(name="privacy", description="What Roundkeeper keeps about you")

    @privacy.command(extras=PERSONAL)
    async def policy(self, interaction: Interaction) -> None:
        """Read what Roundkeeper keeps, and for how long."""
        here = exchange(interaction)
        await here.send(Message(card=Card("Privacy", POLICY + _link(here)), private=True))

    @privacy.command(extras=PERSONAL)
    async def export(self, interaction: Interaction) -> None:
        """Download what is kept about you on this server or, by DM, on every server."""
        from rules.service.admin import privacy

        here, name = exchange(interaction), "my-data.json"
        content = await privacy.export(here.service, here.caller)
        if len(content) > interaction.filesize_limit:
            content, name = await asyncio.to_thread(gzip.compress, content), f"{name}.gz"
        if len(content) > interaction.filesize_limit:
            raise Refusal("That is too large for Discord. Ask the bot's host to export it for you.")
        text = f"What Roundkeeper keeps about you {_where(here)}.{_hint(here)}{_link(here)}"
        await here.send(Message(text, files={name: content}, private=True))

    @privacy.command(extras=PERSONAL)
    async def erase(self, interaction: Interaction) -> None:
        """Delete what is kept about you on this server or, by DM, everywhere. It asks first."""
        here = exchange(interaction)
        buttons = [
            Button("Erase", control_id("erase", here.caller.user), DANGER),
            Button("Cancel", control_id("no-erase")),
        ]
        text = ERASE.format(where=_where(here), hint=_hint(here))
        await here.send(Message(text, rows=[buttons], private=True))


def _where(here: Exchange) -> str:
    return "on every server" if here.caller.dm else "on this server"


def _hint(here: Exchange) -> str:
    return "" if here.caller.dm else "\n-# By DM, this command covers every server."


def _link(here: Exchange) -> str:
    return f"\n[Privacy policy](<{url}>)" if (url := here.host.privacy_url) else ""


@control("erase", dm=True, heavy=True)
async def _erase(here: Exchange, user: int) -> None:
    from rules.service.admin import erasure, privacy

    if user != here.caller.user:
        raise Refusal("That button is someone else's. Use /privacy erase for your own data.")
    done = []
    try:
        for server in await privacy.servers_of(here.service, here.caller):
            erased = await here.commit(partial(erasure.erase, here.service, server, user))
            done.append((server, erased))
        await here.service.store.sweep()
        found = any(erased.anything for _, erased in done)
        text = "Your data is erased" if found else "Roundkeeper keeps nothing about you"
        await here.update(Message(f"{text} {_where(here)}."))
    except Unavailable:
        if done:
            raise Refusal(
                "The database failed part of the way through. Use /privacy erase again to finish."
            ) from None
        raise
    finally:
        for server, erased in done:
            for channel, report in erased.reports.items():
                await post(here.host, Caller(server, channel, 0), report)


@control("no-erase", dm=True)
async def _cancel(here: Exchange) -> None:
    await here.update(Message("Cancelled. Nothing was erased."))
