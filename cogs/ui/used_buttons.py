"""Taking a button off its message once it has done its work, so that nobody presses it twice."""

from contextlib import suppress

from cogs.runtime.errors import DISCORD_FAULTS
from cogs.runtime.exchange import Exchange
from cogs.ui.reports import deliver
from rules.service.reports import Report


async def deliver_answer(here: Exchange, report: Report) -> None:
    """Send what came of a choice, and take the choices off their message."""
    # A private message can be changed only by the first response. Otherwise the result goes first.
    if here.from_private:
        await here.remove_controls()
    await deliver(here, report)
    if not here.from_private:
        await here.remove_controls()


async def retire_result(here: Exchange, message: int) -> None:
    """Take the buttons off a public result that a replay has replaced."""
    place = here.host.get_partial_messageable(here.caller.channel, guild_id=here.caller.server)
    # A stale button does no harm.
    with suppress(*DISCORD_FAULTS):
        await place.get_partial_message(message).edit(view=None)
