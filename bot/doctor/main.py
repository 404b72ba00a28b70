"""`roundkeeper doctor`: run every check, and print a line for each."""

import asyncio
import time
from collections.abc import AsyncIterator

import aiohttp
import click
import discord

from bot.client import Roundkeeper
from bot.doctor import application, storage
from bot.doctor.finding import Finding
from bot.logs import hide, secrets_of
from bot.settings import Settings
from bot.storage.database import reason
from cogs.discord_internals import registered_commands, shards_and_logins, silence_voice_warnings
from cogs.runtime.errors import for_log
from rules.core.text.render import plural

DISCORD_SECONDS = 20
_COLOURS = {"ok": "green", "warning": "yellow", "fault": "red"}
NO_TOKEN = (
    "DISCORD_TOKEN is not set, so nothing on Discord was checked. "
    "Put it in a file called .env in this folder."
)


class _Reader(Roundkeeper):
    """The bot with its commands loaded. Its login opens no database and sends no commands."""

    async def setup_hook(self) -> None:
        await self.load_cogs()


async def examine(settings: Settings) -> int:
    """Print the findings, and return the exit status."""
    secrets, faults = secrets_of(settings), 0
    async for finding in _findings(settings):
        faults += finding.level == "fault"
        level = click.style(f"{finding.level:<8}", fg=_COLOURS[finding.level])
        click.echo(level + hide(" ".join(str(finding).splitlines()), secrets))
    click.echo(f"{plural(faults, 'fault')} to mend." if faults else "No faults.")
    return 1 if faults else 0


async def _findings(settings: Settings) -> AsyncIterator[Finding]:
    for finding in await _on_discord(settings):
        yield finding
    yield await storage.database(settings.database)
    yield storage.daily_backups(settings, time.time())


async def _on_discord(settings: Settings) -> list[Finding]:
    """It never connects to the gateway, so it spends no login and can run beside the bot."""
    if not settings.token:
        return [Finding("fault", "Token", NO_TOKEN)]
    silence_voice_warnings()
    found: list[Finding] = []
    try:
        async with _Reader(settings.database) as bot, asyncio.timeout(DISCORD_SECONDS):
            await bot.login(settings.token)
            assert bot.application is not None
            found.append(Finding("ok", "Token", f"Discord accepts it, for {bot.application.name}."))
            found += application.settings_of(bot.application)
            registered = await registered_commands(bot)
            found.append(application.commands(len(registered), bot.differing_commands(registered)))
            advised, limits = await shards_and_logins(bot)
            found.append(application.logins(limits, settings.shards_here(advised)))
        return found
    except discord.LoginFailure:
        return [Finding("fault", "Token", application.BAD_TOKEN)]
    except TimeoutError:
        why = f"no answer came in {DISCORD_SECONDS} seconds"
    except discord.HTTPException as error:
        why = for_log(error)
    except (aiohttp.ClientError, OSError) as error:
        why = reason(error)
    text = f"It cannot be reached, so some checks were not made: {why}."
    return [*found, Finding("fault", "Discord", text)]
