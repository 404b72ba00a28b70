"""How the app is installed on each simulated server, which simcord does not model."""

from collections.abc import Mapping
from typing import Any, Literal

import discord
from simcord.backend import Backend, serializers
from simcord.backend.access import channel_accessible

# With its bot; as commands alone; or not at all, so that only people's own installs reach it.
Install = Literal["bot", "commands", "personal"]
INSTALLS: tuple[Install, ...] = ("bot", "commands", "personal")
UPLOAD_LIMIT = 10 * 1024 * 1024
REPLY_PERMISSIONS = discord.Permissions(embed_links=True, attach_files=True)
HIDDEN = "___hidden___"


class Installs:
    """Rewrites each interaction as Discord would send it from that kind of install."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._kinds: dict[int, Install] = {}
        self._bot_roles: dict[int, list[int]] = {}
        backend.subscribers.append(self._rewrite)

    def on(self, server: int | None) -> Install:
        return self._kinds.get(server or 0, "bot")

    def change(self, server: int, install: Install) -> None:
        backend, bot = self._backend, self._backend.bot_user.id
        was, guild = self.on(server), backend.get_guild(server)
        self._kinds[server] = install
        if was == "bot" and install != "bot":
            self._bot_roles[server] = guild.members.pop(bot).role_ids
            backend.emit("GUILD_DELETE", {"id": str(server)})
        elif was != "bot" and install == "bot":
            backend.add_member(server, bot, roles=self._bot_roles.pop(server))
            backend.emit("GUILD_CREATE", dict(serializers.guild_create_payload(backend, guild)))

    def after_login(self) -> None:
        """simcord's login lists every server, even those that are without the bot."""
        for server in self._bot_roles:
            self._backend.emit("GUILD_DELETE", {"id": str(server)})

    def _rewrite(self, event: str, payload: Mapping[str, Any]) -> None:
        if event != "INTERACTION_CREATE" or not isinstance(payload, dict):
            return
        backend, server = self._backend, int(payload.get("guild_id", 0))
        owners = {"0": str(server)}
        if self.on(server) == "personal":
            owners = {"1": payload["member"]["user"]["id"]}
        payload["authorizing_integration_owners"] = owners
        payload["attachment_size_limit"] = UPLOAD_LIMIT
        if not server or self.on(server) != "bot":
            payload["app_permissions"] = str(REPLY_PERMISSIONS.value)
        elif not channel_accessible(backend, int(payload["channel_id"]), backend.bot_user.id):
            payload["channel"]["name"] = HIDDEN
