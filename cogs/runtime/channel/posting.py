"""Playing on where the bot can answer commands, but cannot post by itself."""

import logging
from collections.abc import Iterable
from functools import partial

import discord

from cogs.discord_internals import edit_message
from cogs.runtime import errors
from cogs.runtime.errors import DISCORD_FAULTS
from cogs.runtime.exchange import Exchange
from cogs.runtime.host import Host
from cogs.runtime.permissions import may_edit, obstacle
from cogs.ui.board import board_message
from cogs.ui.messages import Message
from cogs.ui.pictures.map_picture import send_with_map, view_of
from rules.service.context import Caller
from rules.service.play import boards
from rules.service.storage.documents import BOARD, Board
from rules.service.storage.store import Snapshot
from rules.service.turns import timers

log = logging.getLogger(__name__)
CANNOT_POST = (
    "The bot cannot post here by itself: {why}. Nudges and deadlines are stopped until it can. "
    "Play goes on as usual: the board comes with a reply each Round, and with `/init show`."
)
COULD_NOT_POST = "A deadline could not be posted here, which stopped the clock: {why}."


async def refresh_boards(here: Exchange, channels: Iterable[int]) -> None:
    """Bring these boards up to date: this channel's through a reply, if there is no other way."""
    refresh = partial(here.host.boards.refresh, here.caller.server)
    for channel in channels:
        if here.away or channel != here.caller.channel:
            if here.host.get_guild(here.caller.server):
                await refresh(channel)
            continue
        why, stale = obstacle(here.interaction), not may_edit(here.interaction)
        if not stale and (failure := await refresh(channel)):
            why, stale = why or errors.cause(failure, here.interaction), True
            if not why:
                continue
        if await note_obstacle(here, why) and not stale:
            # The clock has stopped or started, and the board shows it.
            await refresh(channel)
        if stale:
            await _reply_with_board(here)


async def rewrite(host: Host, caller: Caller, posted: int, message: Message) -> bool:
    """Rewrite one of the bot's messages in the caller's channel. False if it could not be done."""
    if not posted:
        return False
    place = host.get_partial_messageable(caller.channel, guild_id=caller.server)
    try:
        await edit_message(place.get_partial_message(posted), message.fields(editing=True))
    except DISCORD_FAULTS as error:
        log.info("A message could not be rewritten: %s", errors.for_log(error))
        return False
    return True


async def note_obstacle(here: Exchange, why: str) -> bool:
    """Record why the bot cannot post in this channel, or that it can. True if that is news."""
    board = _board_in(await here.service.store.read(here.caller.server), here.caller.channel)
    if board is None or bool(board.cannot_post) == bool(why):
        return False
    await here.service.change(here.caller, timers.set_cannot_post, why)
    return True


async def _reply_with_board(here: Exchange) -> None:
    context = await here.read()
    board, fight = context.tx.get(BOARD, here.caller.channel), context.fight
    if board and fight and (fight.round != board.posted_round or not board.message):
        try:
            message = board_message(await boards.view(context))
            sent, _ = await send_with_map(context, view_of(context), message, here.send)
        except DISCORD_FAULTS as error:
            log.warning("A board could not be sent as a reply: %s", errors.for_log(error))
        else:
            await here.host.boards.moved(here.caller, sent)


def _board_in(snapshot: Snapshot, channel: int) -> Board | None:
    stored = snapshot.documents.get(BOARD.name, {}).get(channel)
    return BOARD.value(stored) if stored else None


def is_unexplained(snapshot: Snapshot, channel: int) -> bool:
    """Whether the bot has stopped posting in a channel, and has yet to say why."""
    return bool((board := _board_in(snapshot, channel)) and board.untold)


async def explain_silence(here: Exchange) -> None:
    """After a command, say once why the bot has stopped posting in its channel."""
    caller = here.caller
    if (
        caller.dm
        or here.away
        or here.interaction.response.type is discord.InteractionResponseType.modal
    ):
        return
    if not is_unexplained(await here.service.store.read(caller.server), caller.channel):
        return
    if board := await here.service.change(caller, timers.take_untold):
        lasting = board.cannot_post and board.untold != errors.TROUBLE
        text = (CANNOT_POST if lasting else COULD_NOT_POST).format(why=board.untold)
        if not lasting:
            text += (
                " It starts again with the next turn."
                if board.cannot_post
                else " It is running again."
            )
        try:
            await here.send(Message(text, private=True))
        except DISCORD_FAULTS as error:
            log.warning("A stopped clock could not be explained: %s", errors.for_log(error))
