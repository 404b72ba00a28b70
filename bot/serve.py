"""Running the bot against Discord until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress

import aiohttp
import click
import discord

from bot.client import TICK_SECONDS, Roundkeeper
from bot.doctor import application, storage
from bot.doctor.application import BAD_TOKEN
from bot.doctor.finding import log_problems
from bot.logs import secrets_of, start_logging
from bot.settings import Settings
from bot.storage.backups import daily
from bot.storage.database import reason, shown
from cogs.discord_internals import shards_and_logins, silence_voice_warnings, use_msgspec_for_json
from rules.core.character.effects import HOUR
from rules.service.storage.store import Unavailable

# uvloop saves about a twentieth of each command's CPU, but is not made for Windows.
if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

log = logging.getLogger(__name__)
# Threads start only when needed. With few, slow uploads would keep other servers' work waiting.
MOST_THREADS = 64
# How long a busy thread may keep the event loop waiting, each time that the loop wants to run.
SWITCH_SECONDS = 0.001
_CLOSED = {
    4004: BAD_TOKEN,
    4010: "Discord rejected the shards. Check ROUNDKEEPER_SHARD_COUNT and ROUNDKEEPER_SHARDS.",
    4011: "The bot is in too many servers for its shards. Raise ROUNDKEEPER_SHARD_COUNT.",
}


def serve(settings: Settings) -> None:
    silence_voice_warnings()
    use_msgspec_for_json()
    try:
        start_logging(secrets_of(settings))
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(_serve(settings))
    except KeyboardInterrupt:
        pass
    except Unavailable as error:
        raise click.ClickException(
            f"The database at {shown(settings.database)} cannot be used: {error}. "
            "Mend that, or set ROUNDKEEPER_DATABASE to somewhere writable."
        ) from None
    except discord.LoginFailure:
        raise click.ClickException(BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}."
        raise click.ClickException(_CLOSED.get(error.code, closed)) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise click.ClickException(f"Discord cannot be reached: {reason(error)}") from None


def share_time() -> None:
    """Let the event loop stay prompt while threads do slow work."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(MOST_THREADS))
    sys.setswitchinterval(SWITCH_SECONDS)


async def _serve(settings: Settings) -> None:
    share_time()
    bot = Roundkeeper(
        settings.database,
        shard_count=settings.shard_count,
        shards=settings.shards,
        backups=settings.backups,
    )
    bot.privacy_url = settings.privacy_url
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no signal handlers on the loop; Ctrl+C still works there.
        with suppress(RuntimeError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with bot, AsyncExitStack() as stack:
        await bot.open_store()
        if settings.metrics_port:
            from bot.monitor import monitor

            await stack.enter_async_context(
                monitor(bot, settings.metrics_host, settings.metrics_port)
            )
        running = asyncio.create_task(_connect(bot, settings))
        tasks = [running, asyncio.create_task(stop.wait())]
        if bot.serves_shard(0):
            tasks.append(asyncio.create_task(_back_up_daily(bot, settings)))
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        if stop.is_set():
            log.info("Finishing what is under way, then stopping.")
        await bot.drain()
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        if not running.cancelled():
            running.result()


async def _connect(bot: Roundkeeper, settings: Settings) -> None:
    try:
        await bot.login(settings.token)
    finally:
        # The login has fetched these, and they may be why Discord then refused the commands.
        if bot.application:
            log_problems(application.settings_of(bot.application))
    # A full collection stops every command, and need not look again at what start-up made.
    gc.freeze()
    advised, logins = await shards_and_logins(bot)
    shards = settings.shards_here(advised)
    log_problems([application.logins(logins, shards)])
    if wait := back_off(logins.total, logins.remaining, logins.reset_after / 1000, shards):
        log.warning("Waiting %d seconds, since running out of logins would reset the token.", wait)
        await asyncio.sleep(wait)
    await bot.connect()


def back_off(total: int, remaining: int, reset_after: float, shards: int) -> float:
    """Seconds to wait. Once half the day's logins are spent, the rest must last until it ends.

    Discord keeps the count, so this holds across crashes, containers and processes.
    """
    if remaining * 2 >= total:
        return 0
    return reset_after * shards / max(remaining - shards, shards)


async def _back_up_daily(bot: Roundkeeper, settings: Settings) -> None:
    log_problems([await asyncio.to_thread(storage.daily_backups, settings, time.time())])
    if not settings.backups_kept:
        # The bot stops when any of its tasks ends.
        await asyncio.Future()
    # Not at once: a bot that keeps crashing should not also keep copying its database.
    await asyncio.sleep(TICK_SECONDS)
    while bot.store:
        database = bot.store.database
        try:
            folder = settings.backups or database.default_backups
            if made := await daily(database, folder, settings.backups_kept, time.time()):
                log.info("Backed up the database to %s.", made)
            bot.backed_up = time.time()
        except Exception as error:
            log.warning("The daily backup failed: %s", reason(error))
        await asyncio.sleep(HOUR)
