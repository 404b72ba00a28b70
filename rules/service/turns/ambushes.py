"""Whether a fight that looks won was last prompted as an ambush, and so without End fight."""

from rules.core.combat.turns import is_decided
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.recording import boards_showing
from rules.service.journal.replays import RECENT
from rules.service.storage.store import EVERYONE, Entry
from rules.service.turns import timing


async def is_ambushed(context: Context) -> bool:
    """Whether only one side stands in sight, but the fight's latest news told of someone unseen."""
    if not (context.fight and is_decided(context.scene())):
        return False
    entry = await _latest_news(context)
    return entry is not None and tells_of_unseen(await _put_back_by(context, entry) or entry)


def tells_of_unseen(entry: Entry) -> bool:
    """Whether players read in this entry that a hidden NPC took part."""
    public = entry.audience == EVERYONE
    return public and any(line.tells_of_unseen for line in entries.lines_of(entry))


async def _put_back_by(context: Context, entry: Entry) -> Entry | None:
    """If this is a redo, the latest entry that it put back."""
    server = context.caller.server
    whole = await context.store.entry(server, entry.id) if entry.state == "live" else None
    replay = whole and entries.replay_of(whole)
    return await context.store.entry(server, replay.about[0]) if replay and replay.about else None


async def _latest_news(context: Context) -> Entry | None:
    """The latest public change to the fight or a fighter in this wait, or else the entry that
    began the wait. Posts and checks bring no new prompt, so they do not count."""
    server, channel = context.caller.server, context.caller.channel
    stamp = timing.board_of(context).stamp
    for entry in await context.store.entries(
        server, channel, most=RECENT, after=stamp, states=["live", "undo"], audiences=[EVERYONE]
    ):
        replay = entries.replay_of(entry)
        if replay and channel in boards_showing(context, replay.changes):
            return entry
    return next(iter(await context.store.entries(server, channel, most=1, before=stamp)), None)
