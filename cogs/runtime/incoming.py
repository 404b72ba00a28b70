"""One interaction as it arrives: who sent it, where, and what they chose or typed."""

from __future__ import annotations

from functools import cached_property
from typing import Any, cast

import discord

from cogs.discord_internals import role_ids
from cogs.runtime.host import Host
from cogs.runtime.sight import DiscordSight, name_of
from cogs.ui.input.forms import Answers, answers_in
from rules.service.context import Caller


class Incoming:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.host = cast(Host, interaction.client)

    @cached_property
    def sight(self) -> DiscordSight:
        return DiscordSight(self.interaction)

    @cached_property
    def caller(self) -> Caller:
        interaction = self.interaction
        user, channel = interaction.user, interaction.channel
        if interaction.guild_id is None or self._by_personal_install:
            return Caller(user.id, interaction.channel_id or 0, user.id, dm=True, sight=self.sight)
        return Caller(
            interaction.guild_id,
            interaction.channel_id or 0,
            user.id,
            channel.parent_id if isinstance(channel, discord.Thread) else 0,
            # The id of @everyone is the server's own.
            (interaction.guild_id, *role_ids(user)),
            interaction.permissions.manage_guild or interaction.permissions.administrator,
            server_name=getattr(interaction.guild, "name", None) or "",
            channel_name=name_of(channel),
            sight=self.sight,
        )

    @property
    def _by_personal_install(self) -> bool:
        """Whether the app is here only because someone has installed it for themselves."""
        interaction = self.interaction
        return not interaction.is_guild_integration() and (
            interaction.is_user_integration() or not self.host.get_guild(interaction.guild_id or 0)
        )

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu, or typed into a form."""
        data: Any = self.interaction.data or {}
        return data.get("values") or [value for given in self.answers.values() for value in given]

    @property
    def answers(self) -> Answers:
        """What was put in each field of a form."""
        data: Any = self.interaction.data or {}
        return dict(answers_in(data.get("components", ())))

    def ticked(self, name: str) -> list[str]:
        """The values that the control's own message was drawn with, in the menu whose id ends
        with this name."""
        source = self.interaction.message
        return [
            option.value
            for row in (source.components if source else ())
            for menu in getattr(row, "children", ())
            if isinstance(menu, discord.SelectMenu) and menu.custom_id.endswith(f":{name}")
            for option in menu.options
            if option.default
        ]

    @property
    def from_private(self) -> bool:
        source = self.interaction.message
        return source is not None and source.flags.ephemeral
