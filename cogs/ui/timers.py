"""Posting what nudges and deadlines have to say."""

import logging

import discord

from cogs.ui.host import Host
from cogs.ui.reports import public_messages
from rules.service import timers
from rules.service.documents import BOARD
from rules.service.store import Unavailable
from rules.service.table import Caller

log = logging.getLogger(__name__)


async def fire_timers(host: Host) -> None:
    service = host.service
    for server, kind, channel in await service.store.due(int(service.clock())):
        if kind == BOARD.name and host.serves(server):
            try:
                await _fire(host, Caller(server, channel, 0, manager=True))
            except discord.HTTPException as error:
                log.warning("A nudge or deadline could not be posted: %s", error)
            except Unavailable:
                raise
            except Exception:
                # One broken fight must not hold up everyone else's deadlines.
                log.exception("A nudge or deadline failed.")


async def _fire(host: Host, caller: Caller) -> None:
    report = await host.service.change(caller, timers.fire)
    if report is None:
        return
    place = host.get_partial_messageable(caller.channel, guild_id=caller.server)
    for message in public_messages(report):
        sent = await place.send(**message.fields())
        if report.entry:
            host.service.store.link(caller.server, report.entry, sent.id)
    for channel in report.boards:
        await host.boards.refresh(caller.server, channel)
