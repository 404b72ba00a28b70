"""Which servers the bot is in, as far as Discord has said, and what follows for their data."""

import logging
from collections.abc import Iterable

from rules.service import retention
from rules.service.retention import REMOVAL
from rules.service.service import Service

log = logging.getLogger(__name__)
_FOR_EVER = 1 << 62


class Presence:
    """A login lists every server of its shard, even those in an outage, so only a server that
    it leaves out, or that Discord takes away afterwards, has removed the bot."""

    def __init__(self) -> None:
        self._servers: dict[int, set[int]] = {}
        self._shard_count = 1
        # Shards that have also been told of any invitation that came as they logged in.
        self.ready: set[int] = set()
        # Whether the database has yet to be told of something.
        self.changed = False

    def logged_in(self, shard: int, shard_count: int, servers: Iterable[int]) -> None:
        self._servers[shard], self._shard_count = set(servers), shard_count
        self.ready.discard(shard)

    def _shard(self, server: int) -> set[int] | None:
        return self._servers.get((server >> 22) % self._shard_count)

    def is_in(self, server: int) -> bool | None:
        """None for another process's shard, or one that has not finished logging in."""
        if server in (self._shard(server) or ()):
            return True
        return False if (server >> 22) % self._shard_count in self.ready else None

    def joined(self, server: int) -> None:
        if (listed := self._shard(server)) is not None:
            listed.add(server)

    def left(self, server: int) -> None:
        if (listed := self._shard(server)) is not None:
            listed.discard(server)

    async def reconcile(self, service: Service) -> None:
        """Catch up with removals and invitations that came while the bot or database was down."""
        self.changed = False
        try:
            timers = await service.store.due(_FOR_EVER)
            marked = {server for server, kind, _ in timers if kind == REMOVAL.name}
            for server in await service.store.servers():
                if self.is_in(server) and server in marked:
                    await retention.returned(service, server)
                elif self.is_in(server) is False and server not in marked:
                    await retention.removed(service, server, just_now=False)
                    log.info("Not in server %d. Its data goes in 30 days.", server)
        except BaseException:
            self.changed = True
            raise
