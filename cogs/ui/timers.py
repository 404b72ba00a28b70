"""Acting on whatever has fallen due, and posting what nudges and deadlines have to say."""

import asyncio
import logging
from collections.abc import Iterator

from cogs.ui.faults import DISCORD_FAULTS, for_log
from cogs.ui.host import Host
from cogs.ui.reports import public_messages
from rules.service import timers
from rules.service.documents import BOARD
from rules.service.reports import Report
from rules.service.store import Unavailable
from rules.service.table import Caller

log = logging.getLogger(__name__)
# One channel's rate limit must not hold up the rest, nor may they all spend the bot's at once.
AT_ONCE = 8


async def fire_timers(host: Host, due: list[tuple[int, str, int]]) -> None:
    # While a shard's gateway is down nobody there can act, so no deadline passes there.
    ours = (
        Caller(server, channel, 0, manager=True)
        for server, kind, channel in due
        if kind == BOARD.name and host.serves(server) and not host.stopping
    )
    if due:
        await asyncio.gather(*(_fire_each(host, ours) for _ in range(AT_ONCE)))


async def _fire_each(host: Host, callers: Iterator[Caller]) -> None:
    for caller in callers:
        try:
            if report := await host.service.change(caller, timers.fire):
                await post(host, caller, report)
        except Unavailable as error:
            log.warning("The database cannot be used: %s", error)
            return
        except Exception:
            # One broken fight must not hold up everyone else's deadlines.
            log.exception("A nudge or deadline failed.")


async def post(host: Host, caller: Caller, report: Report) -> None:
    """Tell a channel of a change that answers no command there."""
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
