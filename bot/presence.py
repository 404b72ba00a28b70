"""Which servers the bot is in, as far as Discord has said, and what follows for their data."""

import logging
from collections.abc import Iterable

from cogs.ui.host import Host
from rules.service import retention
from rules.service.retention import REMOVAL
from rules.service.service import Service

log = logging.getLogger(__name__)
_FOR_EVER = 1 << 62


class Presence:
    """A login lists every server of its shard, even those in an outage, so only a server that
    it leaves out, or that Discord takes away afterwards, has removed the bot."""

    def __init__(self, host: Host) -> None:
        self._host = host
        # discord.py's cache keeps a server that a later login leaves out.
        self.left_out: set[int] = set()
        # The shards that have finished logging in.
        self.ready: set[int] = set()
        # Whether the database has yet to be told of something.
        self.changed = False

    def logged_in(self, shard: int, servers: Iterable[int]) -> None:
        host = self._host
        cached = {guild.id for guild in host.guilds if host.shard_of(guild.id) == shard}
        self.left_out = (self.left_out | cached).difference(servers)
        self.ready.discard(shard)

    def is_in(self, server: int) -> bool | None:
        """None for another process's shard, or one that has not finished logging in."""
        if self._host.get_guild(server) and server not in self.left_out:
            return True
        return False if self._host.shard_of(server) in self.ready else None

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

    async def settle(self, service: Service, server: int) -> None:
        """For a server whose 30 days are up."""
        if self.is_in(server):
            await retention.returned(service, server)
        elif self.is_in(server) is False and await retention.purge(service, server):
            log.info("Deleted the data of server %d, 30 days after its removal.", server)
