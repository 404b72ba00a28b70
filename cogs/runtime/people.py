"""People's names for embeds, where Discord shows a mention as a bare id to most readers.

Names are held in memory only, and asked of Discord when they are not known.
"""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

import discord

from cogs.runtime.errors import DISCORD_FAULTS
from cogs.ui.messages import Message, width
from rules.core.memo import Bounded
from rules.core.text.placeholders import PlaceholderKind, filled, placeholder
from rules.core.text.render import escape

REMEMBERED = 20_000
# For one message. Anyone beyond these is named once they have been asked about.
MOST_ASKED = 25
MOST_IN_A_FILE = 200
UNKNOWN = "someone"


class People:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # By server and user. Outside a server, the server is 0.
        self._names = Bounded[tuple[int, int], str](REMEMBERED)

    def remember(self, server: int, user: discord.User | discord.Member) -> None:
        self._names[server, user.id] = user.display_name

    async def named(self, message: Message, server: int) -> Message:
        """The message with a name for each person in its card."""
        if message.card is None:
            return message
        unknown: dict[int, None] = {}

        def draw(kind: PlaceholderKind, number: int) -> str:
            if kind != "user":
                return placeholder(kind, number)
            if (name := self._names.get((server, number))) is None:
                unknown[number] = None
                return UNKNOWN
            return _fitted(name, len(placeholder(kind, number)))

        text = filled(message.card.text, draw)
        if unknown:
            await asyncio.gather(*(self._ask(server, user) for user in list(unknown)[:MOST_ASKED]))
            text = filled(message.card.text, draw)
        if text == message.card.text:
            return message
        return replace(message, card=replace(message.card, text=text))

    async def names(self, server: int, users: Collection[int]) -> dict[int, str]:
        """The name of each of these whom Discord knows."""
        unknown = [user for user in users if (server, user) not in self._names][:MOST_IN_A_FILE]
        for at in range(0, len(unknown), MOST_ASKED):
            await asyncio.gather(*(self._ask(server, u) for u in unknown[at : at + MOST_ASKED]))
        return {user: name for user in users if (name := self._names.get((server, user)))}

    async def _ask(self, server: int, user: int) -> None:
        """Their name on the server or, if they or the bot are not on it, their own."""
        with suppress(*DISCORD_FAULTS):
            if guild := self._client.get_guild(server):
                with suppress(discord.NotFound):
                    self.remember(server, await guild.fetch_member(user))
                    return
            self.remember(server, await self._client.fetch_user(user))


def _fitted(name: str, room: int) -> str:
    """No longer than its placeholder, so that text which was cut to fit still fits."""
    text = escape(f"@{name}")
    while width(text) > room:
        name = name[:-1]
        text = escape(f"@{name}…")
    return text
