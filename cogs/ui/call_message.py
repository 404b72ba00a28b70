"""A call's message, kept up to date with its tally."""

from collections.abc import Iterable

from cogs.runtime.channel.posting import rewrite
from cogs.runtime.host import Host
from cogs.ui.messages import PRIMARY, Button, Message, control_id
from rules.service.context import Caller
from rules.service.play import call_notices


def call_buttons(key: int) -> list[Button]:
    return [
        Button("Roll", control_id("called", key, 0), PRIMARY),
        Button("GM: roll the rest", control_id("called", key, 1)),
    ]


async def redraw_calls(host: Host, caller: Caller, keys: Iterable[int]) -> None:
    for key in keys:
        drawn = None
        # Two edits can reach Discord out of order, so each looks again once its own is made.
        while (tally := await call_notices.tally(await host.service.read(caller), key)) != drawn:
            if tally is None:
                break
            message = Message(tally.text, rows=[call_buttons(key)] if tally.open else [])
            if not await rewrite(host, caller, tally.message, message):
                break
            drawn = tally
