"""Pinning a board, and removing the notice that Discord posts for each pin."""

import logging

import discord

from cogs.runtime.errors import DISCORD_FAULTS, for_log

log = logging.getLogger(__name__)
# How far below the board its notice is looked for.
LOOKED_AT = 20


class Pins:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # Channels where a pin failed or its notice stayed. That fight's board is pinned no more.
        self._given_up: set[int] = set()

    def forget(self, channel: int) -> None:
        self._given_up.discard(channel)

    async def pin(self, channel: int, message: int) -> None:
        place = self._client.get_channel(channel)
        if channel in self._given_up or not _may_pin(place):
            return
        board = self._client.get_partial_messageable(channel).get_partial_message(message)
        try:
            await board.pin()
            notices = [
                later
                async for later in board.channel.history(limit=LOOKED_AT, after=board)
                if later.type is discord.MessageType.pins_add and later.author == self._client.user
            ]
            for notice in notices:
                await notice.delete()
        except DISCORD_FAULTS as error:
            log.info("A board could not be pinned quietly: %s", for_log(error))
            notices = []
        if not notices:
            self._given_up.add(channel)


def _may_pin(place: object) -> bool:
    """Finding the notice takes Read Message History."""
    if not isinstance(place, discord.abc.GuildChannel | discord.Thread) or not place.guild.me:
        return False
    if isinstance(place, discord.Thread) and place.parent is None:
        return False
    allowed = place.permissions_for(place.guild.me)
    return allowed.pin_messages and allowed.read_message_history
