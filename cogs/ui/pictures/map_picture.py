"""Putting a map's picture on a message. Nothing that draws is imported until there is a map."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import discord

from cogs.runtime.errors import NOT_ALLOWED
from cogs.ui.messages import LONGEST_EMBED, Card, Message, fit
from rules.core.text.render import Text, joined, render
from rules.service.context import Context
from rules.service.storage import pictures

if TYPE_CHECKING:
    from cogs.ui.map.picture import MapPicture
    from rules.core.map.view import MapView

FILE = "map.jpg"
LONGEST_KEY = 300
NO_PICTURE = "-# Roundkeeper needs Attach Files to draw the map here. `/map show` gives it as text."
# Every thread that has drawn keeps megabytes of freed memory for itself, so only two do.
_DRAWING = ThreadPoolExecutor(2, "map")


@dataclass(frozen=True, slots=True)
class ShownMap:
    """What a message shows of a map, without the picture's bytes."""

    # A hash of the view, or 0 for no map.
    view: int = 0
    attached: bool = False
    note: str = ""

    def shows(self, view: MapView | None) -> bool:
        return self.view == (hash(view) if view else 0)

    def added_to(self, message: Message) -> Message:
        if not self.view:
            return message
        # With no card, the picture shows by itself.
        card = replace(message.card, image=FILE) if self.attached and message.card else message.card
        return replace(message, text=f"{message.text}\n{self.note}".strip(), card=card)


def view_of(context: Context, *, gm: bool = False) -> MapView | None:
    if not (context.fight and context.fight.map):
        return None
    from rules.core.map.view import map_view

    return map_view(context.scene(), gm=gm)


async def picture_of(context: Context, view: MapView, *, whole: bool = False) -> MapPicture:
    kept = await pictures.read(context, [view.background, *(t.portrait for t in view.tokens)])
    return await asyncio.get_running_loop().run_in_executor(_DRAWING, _draw, view, kept, whole)


def _draw(view: MapView, kept: Mapping[int, bytes], whole: bool) -> MapPicture:
    from cogs.ui.map.picture import draw

    return draw(view, kept, whole=whole)


def with_picture(message: Message, view: MapView, picture: MapPicture) -> Message:
    return replace(
        _shown(view, picture).added_to(message),
        files=message.files | {FILE: picture.jpeg},
        alt_texts=message.alt_texts | {FILE: picture.alt_text},
    )


def text_card(picture: MapPicture) -> Card:
    """In place of the picture, where it cannot be attached."""
    # A backtick in a name could end the code block.
    text = fit(picture.text_version.replace("`", "'"), LONGEST_EMBED - 10)
    return Card("", f"```\n{text}\n```")


def _shown(view: MapView, picture: MapPicture) -> ShownMap:
    """Its note says whose each token is, where the letters do not."""
    named, room = [], LONGEST_KEY
    for label, name in picture.key:
        named.append(Text("{} is {}", label, name))
        if (room := room - len(render(named[-1])) - 2) < 0:
            named[-1] = Text("…")
            break
    note = render(Text("-# On the map, {}", joined(named, ", "))) if named else ""
    return ShownMap(hash(view), True, note)


async def send_with_map(
    context: Context,
    view: MapView | None,
    message: Message,
    send: Callable[[Message], Awaitable[int]],
) -> tuple[int, ShownMap]:
    """Send a public message, with the view's picture if there is one and Discord allows it."""
    if view is None:
        return await send(message), ShownMap()
    picture = await picture_of(context, view)
    try:
        return await send(with_picture(message, view, picture)), _shown(view, picture)
    except discord.Forbidden as error:
        if error.code not in NOT_ALLOWED:
            raise
    bare = ShownMap(hash(view), False, NO_PICTURE)
    return await send(bare.added_to(message)), bare
