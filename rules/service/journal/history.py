"""Documents as they used to be, worked out by going back through the journal from the present."""

from typing import get_args

from msgspec.structs import replace

from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.entries import Change, Replay, body_of
from rules.service.storage.store import REPLAYS_KEPT, Entry, State
from rules.service.storage.transaction import Key

Bodies = dict[Key, bytes | None]


class History:
    """Ask it about newer entries before older ones, and before the command writes anything."""

    def __init__(self, context: Context) -> None:
        self._context = context
        # The oldest entry that has been gone back past.
        self._reached: int | None = None
        self._passed = 0
        self._bodies: Bodies = {}

    async def as_left_by(self, entry: int) -> Bodies | None:
        """Each document that has changed since an entry, or None if that is too long ago."""
        if self._passed < REPLAYS_KEPT:
            later = entries.since(self._context, entry, get_args(State), self._reached)
            async for passed, replay in later:
                for change in replay.changes:
                    key = (change.kind, change.key)
                    if whole := change.whole(self._body(key)):
                        self._bodies[key] = body_of(whole.before)
                self._reached, self._passed = passed.id, self._passed + 1
        return dict(self._bodies) if self._passed < REPLAYS_KEPT else None

    async def whole(self, entry: Entry, replay: Replay) -> Replay:
        """The replay with whole documents in place of its patches, wherever they can be had."""

        async def restored(change: Change) -> Change:
            key = (change.kind, change.key)
            if whole := change.whole(self._context.tx.body(*key)):
                return whole
            await self.as_left_by(entry.id)
            return change.whole(self._body(key)) or change

        return replace(
            replay,
            changes=[await restored(change) for change in replay.changes],
            basis=replay.basis and [await restored(change) for change in replay.basis],
        )

    def _body(self, key: Key) -> bytes | None:
        return self._bodies[key] if key in self._bodies else self._context.tx.body(*key)
