"""Keeping each fight's board current, pinned and near the conversation."""

from __future__ import annotations

import logging
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import discord

from cogs.discord_internals import edit_message
from cogs.runtime.channel.pins import Pins
from cogs.runtime.errors import CHANNEL_GONE, DISCORD_FAULTS, REPOST, code_of, for_log
from cogs.runtime.people import People
from cogs.ui.board import board_message
from cogs.ui.messages import Message
from cogs.ui.pictures.map_picture import ShownMap, send_with_map, view_of
from rules.core.memo import Bounded
from rules.service.context import Caller, Context
from rules.service.play import boards
from rules.service.service import Service
from rules.service.storage.documents import BOARD

if TYPE_CHECKING:
    from rules.core.map.view import MapView

log = logging.getLogger(__name__)
# Turns since it was posted before the board moves down: at a new Round, or in any case.
TURNS_AT_NEW_ROUND, TURNS_AT_MOST = 6, 15
# How many channels' boards are remembered as last drawn. Forgetting one costs a needless edit.
REMEMBERED = 10_000
# Discord rations edits to a message that is an hour old, and discord.py waits out each refusal.
EDITABLE_SECONDS = 59 * 60


@dataclass(frozen=True, slots=True)
class _Shown:
    """A board as it was last drawn. `look` is a hash of all but its map."""

    message: int
    look: int
    map: ShownMap


class Boards:
    def __init__(self, client: discord.Client, service: Service, people: People) -> None:
        self._client, self._service, self._people = client, service, people
        self._pins = Pins(client)
        # The channels being drawn, and whether they have changed again meanwhile.
        self._drawing: dict[int, bool] = {}
        # By channel.
        self._shown = Bounded[int, _Shown](REMEMBERED)

    async def refresh(self, server: int, channel: int) -> Exception | None:
        """Redraw the board, and return the error if Discord would not allow it.

        Changes that arrive during an edit share the next one.
        """
        busy = channel in self._drawing
        self._drawing[channel] = True
        if busy:
            return None
        try:
            while self._drawing[channel]:
                self._drawing[channel] = False
                await self._draw(Caller(server, channel, 0))
        except DISCORD_FAULTS as error:
            log.warning("A board could not be drawn: %s", for_log(error))
            if code_of(error) == CHANNEL_GONE:
                await self._service.change(Caller(server, channel, 0), boards.move_board, 0)
            return error
        finally:
            del self._drawing[channel]
        return None

    def forget(self, channel: int) -> None:
        """Have the next refresh ask Discord, even if the board would look the same."""
        self._shown.pop(channel, None)

    async def _draw(self, caller: Caller) -> None:
        context = (await self._service.read(caller)).elsewhere(caller.channel)
        board = context.tx.get(BOARD, caller.channel)
        if board is None:
            return
        place = self._client.get_partial_messageable(caller.channel, guild_id=caller.server)
        if context.fight is None:
            if board.message:
                await self.moved(caller, 0)
            return
        view, map_view = await boards.view(context), view_of(context)
        message = await self._people.named(board_message(view), caller.server)
        distance = TURNS_AT_MOST if board.posted_round == view.round else TURNS_AT_NEW_ROUND
        look = hash((message.card, view.fight, view.stamp if view.round else 0))
        # Taken out while Discord is asked, since after a failure nobody knows what is showing.
        shown, at = self._shown.pop(caller.channel, None), board.message
        now = None
        if at and board.turns < distance:
            before = shown if shown and shown.message == at else None
            age = context.now - discord.utils.snowflake_time(at).timestamp()
            unchanged = before and before.look == look and before.map.shows(map_view)
            try:
                if unchanged or age < EDITABLE_SECONDS:
                    posted = place.get_partial_message(at)
                    now = await _edit(context, posted, message, map_view, look, before)
            except discord.HTTPException as error:
                if error.code not in REPOST:
                    raise
        if now is None:
            now = await _post(context, place, message, map_view, look)
            await self.moved(caller, now.message)
        self._shown[caller.channel] = now

    async def moved(self, caller: Caller, message: int) -> None:
        """Note the board's new message, or that it has none, take the old one away and pin it."""
        if old := await self._service.change(caller, boards.move_board, message):
            place = self._client.get_partial_messageable(caller.channel, guild_id=caller.server)
            with suppress(*DISCORD_FAULTS):
                await place.get_partial_message(old).delete()
        if message:
            await self._pins.pin(caller.channel, message)
        else:
            self._pins.forget(caller.channel)


async def _post(
    context: Context,
    place: discord.PartialMessageable,
    message: Message,
    map_view: MapView | None,
    look: int,
) -> _Shown:
    async def send(whole: Message) -> int:
        return (await place.send(**whole.fields())).id

    sent, shown_map = await send_with_map(context, map_view, message, send)
    return _Shown(sent, look, shown_map)


async def _edit(
    context: Context,
    posted: discord.PartialMessage,
    message: Message,
    map_view: MapView | None,
    look: int,
    before: _Shown | None,
) -> _Shown:
    """A picture that has not changed is neither drawn nor sent again."""
    if before and before.map.shows(map_view):
        if before.look != look:
            await edit_message(posted, before.map.added_to(message).fields(editing=True))
        return _Shown(posted.id, look, before.map)

    async def edit(whole: Message) -> int:
        fields = whole.fields(editing=True)
        fields.setdefault("attachments", [])
        await edit_message(posted, fields)
        return posted.id

    _, shown_map = await send_with_map(context, map_view, message, edit)
    return _Shown(posted.id, look, shown_map)
