"""Acting on whatever has fallen due, and posting what nudges and deadlines have to say."""

import asyncio
import logging
from collections.abc import Iterator

from cogs.runtime.errors import DISCORD_FAULTS, for_log
from cogs.runtime.host import Host
from cogs.ui.reports import public_messages
from rules.service.context import Caller
from rules.service.play import timers
from rules.service.reports import Report
from rules.service.storage.documents import BOARD
from rules.service.storage.store import Unavailable

log = logging.getLogger(__name__)
# So that a crowd of deadlines does not spend the bot's whole rate limit at once.
AT_ONCE = 8
# Seconds after which a slow channel carries on alone, and gives up its place.
PATIENCE = 0.25


async def fire_timers(host: Host, due: list[tuple[int, str, int]]) -> None:
    """Start each due nudge and deadline. One rate-limited channel does not hold up the rest."""
    # While a shard's gateway is down nobody there can act, so no deadline passes there. Nor does
    # one pass in a channel that has yet to hear of the last.
    ours = (
        Caller(server, channel, 0, manager=True)
        for server, kind, channel in due
        if kind == BOARD.name and host.serves(server)
        if not (host.stopping or channel in host.firing)
    )
    if due:
        await asyncio.gather(*(_fire_each(host, ours) for _ in range(AT_ONCE)))


async def _fire_each(host: Host, callers: Iterator[Caller]) -> None:
    for caller in callers:
        task = host.firing[caller.channel] = asyncio.create_task(_fire(host, caller))
        host.in_flight.add(task)
        await asyncio.wait([task], timeout=PATIENCE)
        if task.done() and not task.result():
            return


async def _fire(host: Host, caller: Caller) -> bool:
    """Act on one channel's nudge or deadline. Returns False if the database cannot be used."""
    try:
        if report := await host.service.change(caller, timers.fire):
            await post(host, caller, report)
    except Unavailable as error:
        log.warning("The database cannot be used: %s", error)
        return False
    except Exception:
        # One broken fight must not hold up everyone else's deadlines.
        log.exception("A nudge or deadline failed.")
    finally:
        del host.firing[caller.channel]
    return True


async def post(host: Host, caller: Caller, report: Report) -> None:
    """Post a report in a channel, when there is no command there to reply to."""
    place = host.get_partial_messageable(caller.channel, guild_id=caller.server)
    try:
        for message in public_messages(report) if report.text or report.prompt else ():
            sent = await place.send(**message.fields())
            if report.entry:
                host.service.store.link(caller.server, report.entry, sent.id)
    except DISCORD_FAULTS as error:
        log.warning("A message could not be posted: %s", for_log(error))
    for channel in report.boards:
        await host.boards.refresh(caller.server, channel)
    if report.then:
        await post(host, caller, report.then)
