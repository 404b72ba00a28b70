"""The simulated Discord: its people, its places and its clock."""

import math
from datetime import datetime
from typing import Any

import discord
import simcord
from simcord import ChannelHandle, MemberActor, RoleHandle, UserHandle
from simcord.backend.access import channel_accessible
from simcord.backend.models import Interaction, Message, Overwrite
from simcord.enums import ChannelType, OverwriteType

from bot.playtest import simcord_internals
from bot.playtest.installs import Installs

Json = dict[str, Any]
Actor = MemberActor | UserHandle
Entity = MemberActor | UserHandle | RoleHandle | ChannelHandle

PEOPLE = ("gm", "ann", "bob", "cat", "dan")
PLACES = ("table", "thread", "side", "private", "whisper", "other", "dm")
# Long enough for a worker process to start and use all of its ten seconds.
PATIENCE = 20.0
SHORTEST_HOP = 30
MOST_HOPS = 24
MODERATION = discord.Permissions(manage_threads=True, manage_messages=True)


class World:
    """Two servers and five people, whose ids are the same on every run."""

    def __init__(self, bot: discord.Client, start: datetime) -> None:
        self.env = env = simcord.Env(
            bot, check_errors=False, shard_count=bot.shard_count or 1, settle_timeout=PATIENCE
        )
        simcord_internals.tune(env)
        simcord_internals.correct_routes()
        self.backend = backend = env.backend
        backend.bot_user.name = "Roundkeeper"
        self.installs = Installs(backend)

        # An id is the time plus a count. Building the world before the clock moves, and before
        # the bot registers its commands, gives the same ids on each run. Add only at the end.
        self.users = {name: env.create_user(name) for name in PEOPLE}
        self._members: dict[tuple[int, str], MemberActor] = {}
        home, away = self._server("Local table"), self._server("Other server")
        table = home.create_text_channel("table")
        thread = backend.create_thread(table.id, "thread", self.users["gm"].id, broadcast=False)
        self.channels = {
            "table": table,
            "thread": ChannelHandle(env, home, thread),
            "side": home.create_text_channel("side"),
            "other": away.create_text_channel("other"),
        }
        self._places = {user.dm_channel.id: "dm" for user in self.users.values()}
        self._add_private_places(home)
        self._places |= {channel.id: place for place, channel in self.channels.items()}

        # From here on the time makes every id new, so none matches one stored by an earlier run.
        backend.advance_clock(max(1.0, (start - env.now()).total_seconds()))

    def _server(self, name: str) -> simcord.GuildHandle:
        server = self.env.create_guild(name)
        manage = discord.Permissions(manage_guild=True)
        roles = {
            "gm": [server.create_role("Managers", permissions=manage)],
            "dan": [server.create_role("Deputies")],
        }
        for person, user in self.users.items():
            self._members[server.id, person] = server.add_member(user, roles=roles.get(person, ()))
        return server

    def _add_private_places(self, home: simcord.GuildHandle) -> None:
        """A channel and a thread that only the GM and the bot can view."""
        backend, gm = self.backend, self.users["gm"].id
        private, view = home.create_text_channel("private"), discord.Permissions.view_channel.flag
        backend.set_overwrite(private.id, Overwrite(home.id, OverwriteType.ROLE, deny=view))
        whisper = backend.create_thread(
            self.channels["table"].id,
            "whisper",
            gm,
            type=ChannelType.PRIVATE_THREAD,
            broadcast=False,
        )
        self.channels |= {"private": private, "whisper": ChannelHandle(self.env, home, whisper)}
        # Like the real invitation, this leaves the bot unable to see into private threads.
        for role in backend.get_member(home.id, backend.bot_user.id).role_ids:
            backend.get_guild(home.id).roles[role].permissions &= ~MODERATION.value
        for user in (gm, backend.bot_user.id):
            self.set_access(user, "private", allowed=True)
            self.set_access(user, "whisper", allowed=True)

    def set_access(self, user: int, place: str, *, allowed: bool) -> None:
        """Set View Channel for one user, or add them to the private thread or take them out.

        A public thread has no permissions of its own, so there it is set on the parent.
        """
        backend, view = self.backend, discord.Permissions.view_channel.flag
        channel = backend.get_channel(self.channels[place].id)
        if channel.type == ChannelType.PRIVATE_THREAD:
            change = backend.add_thread_member if allowed else backend.remove_thread_member
            change(channel.id, user)
        else:
            rule = Overwrite(user, OverwriteType.MEMBER, view * allowed, view * (not allowed))
            backend.set_overwrite(channel.permission_channel_id(), rule)

    def withhold(self, place: str, permissions: discord.Permissions) -> None:
        """Deny the bot these permissions in a channel and its threads, and no others."""
        channel = self.backend.get_channel(self.channels[place].id).permission_channel_id()
        allowed = discord.Permissions.view_channel.flag & ~permissions.value
        rule = Overwrite(self.backend.bot_user.id, OverwriteType.MEMBER, allowed, permissions.value)
        self.backend.set_overwrite(channel, rule)

    def can_view(self, person: str, channel: int) -> bool:
        return bool(channel_accessible(self.backend, channel, self.users[person].id))

    def channel(self, person: str, place: str) -> ChannelHandle:
        return self.users[person].dm_channel if place == "dm" else self.channels[place]

    def actor(self, person: str, place: str) -> Actor:
        server = self.channel(person, place).guild
        return self._members[server.id, person] if server else self.users[person]

    def place_of(self, sent: Message | Interaction) -> str:
        return self._places.get(sent.channel_id, "table")

    def entities(self, place: str, kind: str) -> dict[str, Entity]:
        """What an option or menu for a user, role, mentionable or channel offers, by name."""
        server = self.channel("gm", place).guild
        found: dict[str, Entity] = {}
        if kind in ("user", "mentionable"):
            found |= {person: self.actor(person, place) for person in PEOPLE}
        if server and kind in ("role", "mentionable"):
            found |= {name.lstrip("@"): role for name, role in server.roles.items()}
        if server and kind == "channel":
            found |= {name: one for name, one in self.channels.items() if one.guild is server}
        return found

    def audience(self, message: Message) -> frozenset[str]:
        return frozenset(
            person
            for person, user in self.users.items()
            if message.visible_to(user.id) and self.can_view(person, message.channel_id)
        )

    def notified(self, message: Message) -> list[str]:
        """Who Discord would notify of this new message."""
        if message.is_ephemeral:
            return []
        server = self.backend.guilds.get(self.backend.channels[message.channel_id].guild_id or 0)
        audience = self.audience(message)
        return [
            person
            for person, user in self.users.items()
            if person in audience
            and (
                message.mention_everyone
                or user.id in message.ping_user_ids
                or (server and set(server.members[user.id].role_ids) & set(message.ping_role_ids))
            )
        ]

    def history(self, person: str, place: str) -> list[Message]:
        """What this person can see in a place, newest first."""
        channel = self.channel(person, place).id
        messages = self.backend.messages[channel].values() if self.can_view(person, channel) else []
        return [one for one in reversed(list(messages)) if one.visible_to(self.users[person].id)]

    def name_of(self, mentioned: int) -> str | None:
        """The name of a person, role or channel."""
        if named := self.backend.users.get(mentioned) or self.backend.channels.get(mentioned):
            return named.name
        servers = self.backend.guilds.values()
        return next((s.roles[mentioned].name for s in servers if mentioned in s.roles), None)

    def record_interactions(self, interactions: list[Interaction]) -> None:
        simcord_internals.on_interaction(self.env, interactions.append)

    def shown(self, interaction: Interaction) -> simcord.InteractionResult:
        return simcord.InteractionResult(self.env, interaction)

    @property
    def busy(self) -> bool:
        """Whether someone's action is still being carried out."""
        return simcord_internals.is_busy(self.env)

    async def close_bot(self) -> None:
        await simcord_internals.close_bot(self.env)

    async def wait(self, seconds: float) -> None:
        """Move the clock in a few hops, running the bot's loops once after each."""
        hops = min(MOST_HOPS, math.ceil(seconds / SHORTEST_HOP))
        end = self.backend.clock.elapsed + seconds
        for left in reversed(range(hops)):
            self.backend.clock.elapsed = end - seconds * left / hops
            await simcord_internals.run_due_loops(self.env)
