"""Rewriting a server's journal all at once, without keeping other servers waiting long.

New entries first go in a few at a time, under a made-up server whose id is minus the time. The
commit then only has to move them across.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress

from sqlalchemy import text

from bot.storage.writer import Steps, Writer, rows_of
from rules.service.storage.store import UPLOAD, Commit, Rewrite, Unavailable

# Then whatever was staging has died.
ABANDONED_NANOSECONDS = 3600 * 10**9
# Rows are readied for a statement on the event loop.
REMOVED_AT_ONCE = 2000

PURGE = text("DELETE FROM servers WHERE id = :server")
_DROP_UPLOAD = text(f"DELETE FROM documents WHERE server = :server AND kind = '{UPLOAD}'")
_CLEAR = text("DELETE FROM journal WHERE server = :server AND audience <= 0")
_SEAL = "UPDATE journal SET replay = NULL WHERE server = :server AND replay IS NOT NULL"
_SEAL_ALL, _SEAL_CHANNEL = text(_SEAL), text(f"{_SEAL} AND channel = :channel")
_REMOVE = text("DELETE FROM journal WHERE server = :server AND id = :id")
_MAKE_WAY = text(
    "DELETE FROM journal WHERE server = :server "
    "AND id IN (SELECT id FROM journal WHERE server = :stage)"
)
_MOVE = text("UPDATE journal SET server = :server WHERE server = :stage")


# The stages that this process is still filling.
_under_way: set[int] = set()


@asynccontextmanager
async def staged(writer: Writer, server: int, rewrite: Rewrite) -> AsyncIterator[Steps]:
    """The statements that carry out a rewrite, once its entries are ready."""
    whole = [{"server": server}]
    steps: Steps = [(_CLEAR, whole), (_SEAL_ALL, whole)] if rewrite.clear else []
    steps.append((_SEAL_CHANNEL, [{"server": server, "channel": c} for c in rewrite.sealed]))
    steps += await asyncio.to_thread(_removals, server, rewrite.removed)
    # A waiting campaign can no longer be confirmed, and may hold what is being erased.
    steps.append((_DROP_UPLOAD, whole))
    stage, revision = -time.time_ns(), 0
    _under_way.add(stage)
    try:
        batches = iter(rewrite.batches() if rewrite.batches else ())
        while (entries := await asyncio.to_thread(lambda: next(batches, None))) is not None:
            await writer.write(rows_of(stage, revision, Commit(revision + 1, entries=entries)))
            revision += 1
        if revision:
            both = [{"server": server, "stage": stage}]
            # The guard fails the commit if anything has taken the stage away meanwhile.
            steps += rows_of(stage, revision, Commit(revision + 1)).items()
            steps += [(_MAKE_WAY, both), (_MOVE, both)]
        yield steps + [(PURGE, whole)] * rewrite.purge
    finally:
        _under_way.discard(stage)
        if revision:
            with suppress(Unavailable):
                await writer.write({PURGE: [{"server": stage}]})


def _removals(server: int, entries: Sequence[int]) -> Steps:
    return [
        (_REMOVE, [{"server": server, "id": entry} for entry in entries[at : at + REMOVED_AT_ONCE]])
        for at in range(0, len(entries), REMOVED_AT_ONCE)
    ]


async def clear_abandoned(writer: Writer, servers: Iterable[int]) -> None:
    oldest = time.time_ns() - ABANDONED_NANOSECONDS
    await clear_stages(writer, (server for server in servers if -server < oldest))


async def clear_stages(writer: Writer, servers: Iterable[int]) -> None:
    """Delete the rows of unfinished rewrites. A process still at work on one starts it again."""
    if stages := [{"server": s} for s in servers if s < 0 and s not in _under_way]:
        await writer.write({PURGE: stages})
