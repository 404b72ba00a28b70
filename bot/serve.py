"""Running the bot against Discord until it is told to stop."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import click
import discord

from bot.client import Roundkeeper
from bot.settings import Settings
from bot.storage.database import url_of
from rules.service.store import Unavailable


def serve(settings: Settings) -> None:
    logging.basicConfig(
        level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    # The bot has no use for voice, and discord.py would warn that it cannot have it.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        asyncio.run(_serve(settings))
    except KeyboardInterrupt:
        pass
    except Unavailable as error:
        place = settings.database if "://" not in settings.database else url_of(settings.database)
        raise click.ClickException(
            f"The database at {place} cannot be used: {error}. "
            "Mend that, or set ROUNDKEEPER_DATABASE to somewhere writable."
        ) from None
    except discord.LoginFailure:
        raise click.ClickException(
            "Discord rejected DISCORD_TOKEN. Reset the token on your application's Bot page, "
            "and copy the new one whole."
        ) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise click.ClickException(f"Discord cannot be reached: {error}") from None


async def _serve(settings: Settings) -> None:
    bot = Roundkeeper(settings.database, shard_count=settings.shard_count, shards=settings.shards)
    async with bot:
        await bot.open_store()
        running = asyncio.create_task(bot.start(settings.token))
        # Windows has no signal handlers on the loop; Ctrl+C still works there.
        with suppress(RuntimeError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
        with suppress(asyncio.CancelledError):
            await running
