"""Acting on whatever has fallen due, and posting what nudges and deadlines have to say."""

import asyncio
import logging
from collections.abc import Iterator, Sequence

from cogs.runtime.errors import DISCORD_FAULTS, TROUBLE, cause, for_log, is_passing
from cogs.runtime.host import Host
from cogs.runtime.sight import shut_out
from cogs.ui.call_message import call_buttons, redraw_calls
from cogs.ui.messages import Row
from cogs.ui.reports import public_messages
from rules.service.context import Caller
from rules.service.play import calls
from rules.service.play.call_notices import CALL_NOTICE
from rules.service.reports import Report
from rules.service.storage.documents import BOARD
from rules.service.storage.store import Unavailable
from rules.service.turns import ambushes, timers

log = logging.getLogger(__name__)
# So that a crowd of deadlines does not spend the bot's whole rate limit at once.
AT_ONCE = 8
# Seconds after which a slow channel carries on alone, and gives up its place.
PATIENCE = 0.25
# For this long after a deadline, trouble at Discord only puts it off until the next tick.
RETRY_SECONDS = 600
PASSED = "⏰ The deadline has passed."


async def fire_timers(host: Host, due: list[tuple[int, str, int]]) -> None:
    """Start each due nudge and deadline. One rate-limited channel does not hold up the rest."""
    # While a shard's gateway is down nobody there can act, so no deadline passes there. Nor does
    # one pass in a channel that has yet to hear of the last.
    ours = (
        (server, kind, key)
        for server, kind, key in due
        if kind in (BOARD.name, CALL_NOTICE.name) and host.serves(server)
        if not (host.stopping or key in host.firing)
    )
    if due:
        await asyncio.gather(*(_fire_each(host, ours) for _ in range(AT_ONCE)))


async def _fire_each(host: Host, due: Iterator[tuple[int, str, int]]) -> None:
    for server, kind, key in due:
        task = host.firing[key] = asyncio.create_task(_fire(host, server, kind, key))
        host.in_flight.add(task)
        await asyncio.wait([task], timeout=PATIENCE)
        if task.done() and not task.result():
            return


async def _fire(host: Host, server: int, kind: str, key: int) -> bool:
    """Act on one fight's or call's nudge or deadline. False if the database cannot be used."""
    try:
        if kind == BOARD.name:
            await _act(host, Caller(server, key, 0, manager=True))
        else:
            await _act_on_call(host, server, key)
    except Unavailable as error:
        log.warning("The database cannot be used: %s", error)
        return False
    except Exception:
        # One broken fight must not hold up everyone else's deadlines.
        log.exception("A nudge or deadline failed.")
    finally:
        del host.firing[key]
    return True


async def _act(host: Host, caller: Caller) -> None:
    """A deadline is announced before it takes a turn, so that none is taken unheard."""
    service = host.service
    await service.store.read(caller.server, fresh=True)
    context = await service.read(caller)
    absent = await shut_out(host, caller, timers.players_awaited(context))
    deadline = timers.passed_deadline(context)
    if deadline and host.announced.get(caller.channel) != deadline:
        if failure := await post(host, caller, Report(PASSED)):
            if not is_passing(failure) or context.now - deadline >= RETRY_SECONDS:
                await _stop_clock(host, caller, failure)
            return
        # If the database now fails, the next try must not say it again.
        host.announced[caller.channel] = deadline
    ambushed = not deadline and await ambushes.is_ambushed(context)
    report = await service.change(caller, timers.fire, deadline, ambushed, absent)
    host.announced.pop(caller.channel, None)
    failure = await post(host, caller, report) if report else None
    if failure and (deadline or not is_passing(failure)):
        await _stop_clock(host, caller, failure)


async def _act_on_call(host: Host, server: int, key: int) -> None:
    await host.service.store.read(server, fresh=True)
    context = await host.service.read(Caller(server, 0, 0))
    if notice := context.tx.get(CALL_NOTICE, key):
        caller = Caller(server, notice.channel, 0, notice.parent, manager=True)
        absent = await shut_out(host, caller, calls.players_awaited(context, key))
        for report in await host.service.change(caller, calls.fire, key, absent):
            nudge = report.ping and not report.entry
            await post(host, caller, report, [call_buttons(key)] if nudge else [])


async def _stop_clock(host: Host, caller: Caller, failure: Exception) -> None:
    await host.service.change(caller, timers.set_cannot_post, cause(failure, None) or TROUBLE)
    host.boards.forget(caller.channel)


async def post(
    host: Host, caller: Caller, report: Report, rows: Sequence[Row] = ()
) -> Exception | None:
    """Post a report where there is no command to reply to, and return any error from Discord."""
    failure = None
    place = host.get_partial_messageable(caller.channel, guild_id=caller.server)
    try:
        for message in public_messages(report, rows) if report.text or report.prompt else ():
            sent = await place.send(**(await host.people.named(message, caller.server)).fields())
            if report.entry:
                host.service.store.link(caller.server, report.entry, sent.id)
    except DISCORD_FAULTS as error:
        log.warning("A message could not be posted: %s", for_log(error))
        failure = error
    for channel in report.boards:
        await host.boards.refresh(caller.server, channel)
    await redraw_calls(host, caller, report.calls)
    later = await post(host, caller, report.then) if report.then else None
    return failure or later
