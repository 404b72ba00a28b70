"""Which servers a person is on, and which of their channels they can view.

The bot keeps no list of members. A command in a server says who is asking and with what roles;
by DM that takes a request, and so does any server or thread that this process has not cached.
"""

import asyncio
import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import compress
from typing import cast
from weakref import WeakKeyDictionary

import discord

from cogs.discord_internals import role_ids
from cogs.runtime import errors
from cogs.runtime.errors import DISCORD_FAULTS
from cogs.runtime.host import Host
from cogs.runtime.people import MOST_ASKED
from rules.service.context import Caller
from rules.service.sight import HIDDEN_NAME, Readers, Sight

log = logging.getLogger(__name__)
UNKNOWN_MEMBER = 10007
# Suggestions come at every keystroke, so they trust an answer for the rest of the minute.
TRUSTED_SECONDS = 60
# Of other people, for one command. Each costs a request.
MOST_LOOKED_UP = 50
_Channel = discord.abc.GuildChannel | discord.Thread
# For each bot: the minute, and whether each user was on each server.
_lately: WeakKeyDictionary[Host, tuple[float, dict[tuple[int, int], bool]]] = WeakKeyDictionary()


def name_of(channel: object) -> str:
    """A channel's name, or nothing if Discord withholds it from the bot."""
    name = getattr(channel, "name", None) or ""
    return "" if name == HIDDEN_NAME else name


class DiscordSight(Sight):
    """What one interaction's user can view. It asks Discord only if it must, and only once."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._host = interaction, cast(Host, interaction.client)
        self._members: dict[int, discord.Member | None] = {}
        self._channels: dict[int, _Channel | None] = {}
        self._others: dict[int, discord.Member | None] = {}
        self._confirmed: dict[int, bool] = {}
        # Discord did not say whether they are still on some server.
        self.unsure = False

    def knows(self, server: int, channel: int) -> bool:
        if server != self._interaction.guild_id:
            return False
        if channel == self._interaction.channel_id:
            return True
        if (member := self._asking(server)) is None:
            return False
        found = member.guild.get_channel_or_thread(channel)
        parent = found.parent if isinstance(found, discord.Thread) else found
        return _allowed(member, found, parent) is True

    async def confirm(self, server: int, channel: int) -> bool:
        if self.knows(server, channel):
            return True
        if channel not in self._confirmed:
            self._confirmed[channel] = await self._ask(server, channel)
        return self._confirmed[channel]

    async def is_open_to(self, server: int, channel: int, users: Sequence[int]) -> bool:
        if (guild := _cached(self._host, server)) is None:
            return False
        parent = found = await self._channel(guild, channel)
        if isinstance(found, discord.Thread):
            parent = await self._channel(guild, found.parent_id)
        if _is_public(found, parent):
            return True
        for user in users:
            with suppress(*DISCORD_FAULTS):
                allowed = _allowed(await guild.fetch_member(user), found, parent)
                if allowed is None and isinstance(found, discord.Thread):
                    allowed = bool(await found.fetch_member(user))
                if allowed:
                    return True
        return False

    async def readers(
        self, server: int, channel: int, players: Sequence[int], gms: Collection[int]
    ) -> Readers:
        if (guild := _cached(self._host, server)) is None:
            return Readers()
        parent = found = await self._channel(guild, channel)
        if isinstance(found, discord.Thread):
            parent = await self._channel(guild, found.parent_id)
        if parent is None or isinstance(parent, discord.Thread):
            return Readers()
        if _is_public(found, parent):
            return Readers(frozenset(players), whole_party=True)
        known = await self._look_up(guild, players := [p for p in players if p not in gms])
        access: dict[int, bool | None] = {user: None for user in players if user not in known}
        for user, member in known.items():
            if member and not _is_gm(member, gms):
                access[user] = await _has_access(member, found, parent)
        private = isinstance(found, discord.Thread) and found.is_private()
        closed = private or not parent.permissions_for(guild.default_role).view_channel
        return Readers(
            frozenset(user for user in access if access[user]),
            whole_party=bool(access) and all(access.values()),
            restricted=closed and None not in access.values(),
        )

    async def departed(self, users: Sequence[int]) -> set[int]:
        """Those of these people who are known to have left this server."""
        guild, asking = (
            _cached(self._host, self._interaction.guild_id or 0),
            self._interaction.user.id,
        )
        known = await self._look_up(guild, [u for u in users if u != asking]) if guild else {}
        return {user for user, member in known.items() if member is None}

    async def _look_up(
        self, guild: discord.Guild, users: Sequence[int]
    ) -> dict[int, discord.Member | None]:
        """None for one who is not on the server. One whom Discord did not tell of is left out."""

        async def ask(user: int) -> None:
            try:
                self._others[user] = await guild.fetch_member(user)
            except DISCORD_FAULTS as error:
                if errors.code_of(error) == UNKNOWN_MEMBER:
                    self._others[user] = None

        wanted = list(dict.fromkeys(users))[:MOST_LOOKED_UP]
        await asyncio.gather(*(ask(user) for user in wanted if user not in self._others))
        return {user: self._others[user] for user in wanted if user in self._others}

    async def caller_in(self, server: int, channel: int) -> Caller | None:
        """Who they would be in that channel. None unless they could press a button there."""
        member = await self._member(server) if await self.confirm(server, channel) else None
        if member is None or member.is_timed_out():
            return None
        if (found := await self._channel(member.guild, channel)) is None:
            return None
        return Caller(
            server,
            channel,
            member.id,
            found.parent_id if isinstance(found, discord.Thread) else 0,
            (server, *role_ids(member)),
            member.guild_permissions.manage_guild,
            server_name=member.guild.name,
            channel_name=name_of(found),
            sight=self,
        )

    async def is_on(self, server: int) -> bool:
        """Whether they are still a member."""
        minute = self._host.service.clock() // TRUSTED_SECONDS
        if self._host not in _lately or _lately[self._host][0] != minute:
            _lately[self._host] = minute, {}
        answers, key = _lately[self._host][1], (self._interaction.user.id, server)
        if key not in answers or self._interaction.type is not discord.InteractionType.autocomplete:
            answers[key] = await self._member(server) is not None
        return answers[key]

    def _asking(self, server: int) -> discord.Member | None:
        user = self._interaction.user
        here = isinstance(user, discord.Member) and user.guild is _cached(self._host, server)
        return cast(discord.Member, user) if here else None

    async def _member(self, server: int) -> discord.Member | None:
        if server not in self._members:
            self._members[server] = self._asking(server) or await self._fetch_member(server)
        return self._members[server]

    async def _fetch_member(self, server: int) -> discord.Member | None:
        try:
            guild = _cached(self._host, server) or await self._host.fetch_guild(
                server, with_counts=False
            )
            return await guild.fetch_member(self._interaction.user.id)
        except DISCORD_FAULTS as error:
            if errors.code_of(error) != UNKNOWN_MEMBER:
                log.info("A membership could not be checked: %s", errors.for_log(error))
                self.unsure = True
            return None

    async def _channel(self, guild: discord.Guild, channel: int) -> _Channel | None:
        if channel not in self._channels:
            self._channels[channel] = await _find_channel(guild, channel)
        return self._channels[channel]

    async def _ask(self, server: int, channel: int) -> bool:
        if (member := await self._member(server)) is None:
            return False
        parent = found = await self._channel(member.guild, channel)
        if isinstance(found, discord.Thread):
            parent = await self._channel(member.guild, found.parent_id)
        allowed = _allowed(member, found, parent)
        if allowed is None and isinstance(found, discord.Thread):
            with suppress(*DISCORD_FAULTS):
                await found.fetch_member(member.id)
                return True
        return bool(allowed)


async def shut_out(host: Host, caller: Caller, users: Sequence[int]) -> list[int]:
    """Those of these people who are known to be unable to view the caller's channel.

    Discord is asked even about a public channel, since they may have left the server.
    """
    guild = _cached(host, caller.server) if users else None
    found = guild and await _find_channel(guild, caller.channel)
    parent = found.parent if isinstance(found, discord.Thread) else found
    if not (guild and found and parent):
        return []

    async def is_shut_out(user: int) -> bool:
        try:
            return await _has_access(await guild.fetch_member(user), found, parent) is False
        except DISCORD_FAULTS as error:
            return errors.code_of(error) == UNKNOWN_MEMBER

    asked = list(dict.fromkeys(users))[:MOST_ASKED]
    return list(compress(asked, await asyncio.gather(*map(is_shut_out, asked))))


def _cached(host: Host, server: int) -> discord.Guild | None:
    """The cached server, or None while its gateway is down and the cache may be stale."""
    guild = host.get_guild(server)
    return guild if guild and not guild.unavailable and host.serves(server) else None


async def _find_channel(guild: discord.Guild, channel: int) -> _Channel | None:
    # InvalidData is a channel of some other server.
    with suppress(*DISCORD_FAULTS, discord.InvalidData):
        return guild.get_channel_or_thread(channel) or await guild.fetch_channel(channel)
    return None


def _is_gm(member: discord.Member, gms: Collection[int]) -> bool:
    roles = (member.guild.id, *role_ids(member))
    return member.guild_permissions.manage_guild or any(role in gms for role in roles)


async def _has_access(
    member: discord.Member, channel: _Channel | None, parent: _Channel | None
) -> bool | None:
    """As `_allowed`, but it asks who is in a private thread. None if Discord does not say."""
    allowed = _allowed(member, channel, parent)
    if allowed is not None or not isinstance(channel, discord.Thread):
        return allowed
    try:
        await channel.fetch_member(member.id)
    except DISCORD_FAULTS as error:
        return False if errors.code_of(error) == UNKNOWN_MEMBER else None
    return True


def _is_public(channel: _Channel | None, parent: _Channel | None) -> bool:
    """Whether the whole server can view it, which takes no request to know."""
    if parent is None or isinstance(parent, discord.Thread):
        return False
    if isinstance(channel, discord.Thread) and channel.is_private():
        return False
    denied = any(each.view_channel is False for each in parent.overwrites.values())
    return not denied and parent.permissions_for(parent.guild.default_role).view_channel


def _allowed(
    member: discord.Member, channel: _Channel | None, parent: _Channel | None
) -> bool | None:
    """Whether a member can view a channel. None if that depends on who is in a private thread.

    A thread takes its permissions from its `parent`. Any other channel is its own parent.
    """
    if member.guild_permissions.administrator:
        return True
    if parent is None or not (permissions := parent.permissions_for(member)).view_channel:
        return False
    private = isinstance(channel, discord.Thread) and channel.is_private()
    return None if private and not permissions.manage_threads else True
