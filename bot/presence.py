"""Which servers the bot is in, as far as Discord has said, and what follows for their data."""

import logging
from collections.abc import Iterable

import discord

from cogs.runtime.errors import DISCORD_FAULTS, for_log
from cogs.runtime.exchange import Exchange
from cogs.runtime.host import Host
from cogs.runtime.permissions import INVITED
from cogs.ui.messages import Message
from rules.service.admin import retention
from rules.service.admin.retention import REMOVAL
from rules.service.service import Service

log = logging.getLogger(__name__)
_FOR_EVER = 1 << 62
NOT_A_MEMBER = """\
Roundkeeper's commands are installed here, but its bot is not a member of this server. Until it \
is, it cannot keep a fight's board up to date or post nudges and deadlines, and the game is \
deleted after {days} days in which nobody uses it.
Anyone with Manage Server can [add the bot](<{link}>). The game stays as it is."""


def invite_link(host: Host) -> str:
    scopes = ("bot", "applications.commands")
    return discord.utils.oauth_url(host.application_id or 0, permissions=INVITED, scopes=scopes)


class Presence:
    """Tracks which servers have the bot as a member.

    A login lists every server of its shard, even those in an outage, so only a server that
    it leaves out, or that Discord takes away afterwards, is without the bot. Such a server
    may still have the commands, and its game is kept for as long as it uses them."""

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
        """Whether the bot is in a server. None if this process has not logged in to its shard."""
        if self._host.get_guild(server) and server not in self.left_out:
            return True
        return False if self._host.shard_of(server) in self.ready else None

    async def warn_gm(self, here: Exchange) -> None:
        """After a command in a server that is without the bot, say what that costs."""
        if not await retention.notice_is_due(here.service, here.caller):
            return
        text = NOT_A_MEMBER.format(days=retention.DAYS_KEPT, link=invite_link(self._host))
        try:
            await here.send(Message(text, private=True))
        except DISCORD_FAULTS as error:
            log.warning("A GM could not be told to add the bot: %s", for_log(error))
        else:
            await here.service.change(here.caller, retention.note_warned)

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
                    log.info("Not in server %d. Its data goes after 30 days unused.", server)
        except BaseException:
            self.changed = True
            raise

    async def settle(self, service: Service, server: int) -> None:
        """Delete the data of a server whose 30 days are up, unless the bot is back in it."""
        if self.is_in(server):
            await retention.returned(service, server)
        elif self.is_in(server) is False and await retention.purge(service, server):
            log.info(
                "Deleted the data of server %d, 30 days after its removal or last use.", server
            )
