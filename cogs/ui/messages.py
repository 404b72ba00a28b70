"""Messages and their controls as plain values, fitted to Discord's limits as they are sent."""

import io
import re
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import discord

from cogs.discord_internals import DrawnView
from cogs.ui.mentions import drawn
from rules.core.memo import memo
from rules.core.text.names import one_line, shortened
from rules.core.text.prose import closed

LONGEST_CONTENT = 2000
LONGEST_EMBED = 4096
MOST_OPTIONS = 25
COLOUR = 0x4F7CAC
PREFIX, ELSEWHERE = "rk", "at"
_ROUTED = re.compile(rf"{PREFIX}:{ELSEWHERE}:([A-Za-z0-9_-]{{22}}==):(.*)")
_SMALL_PRINT = re.compile(r"^-# (.+)$", re.MULTILINE)


def control_id(action: str, *parts: object) -> str:
    """The id for a control. It holds all that a press needs, besides the database."""
    return ":".join([PREFIX, action, *map(str, parts)])


def routed_id(server: int, channel: int, control: str) -> str:
    """The id for a control that acts in a channel other than the one where it is shown."""
    # Two ids in decimal would take too much of the 100 characters that Discord allows.
    place = urlsafe_b64encode(struct.pack(">qq", server, channel)).decode()
    return control_id(ELSEWHERE, place, control.removeprefix(f"{PREFIX}:"))


def unrouted(custom_id: str) -> tuple[tuple[int, int] | None, str]:
    """The server and channel in an id from `routed_id`, if it is one, and the control's own id."""
    if found := _ROUTED.fullmatch(custom_id):
        return struct.unpack(">qq", urlsafe_b64decode(found[1])), f"{PREFIX}:{found[2]}"
    return None, custom_id


_label = memo(one_line)


def clip(text: str, most: int) -> str:
    """Shorten text to one line for a label, which shows no markdown."""
    return shortened(_label(text) or "…", most)


class Button(NamedTuple):
    label: str
    id: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class MenuOption:
    value: str
    label: str
    note: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    id: str
    options: Sequence[MenuOption]
    most: int = 1
    least: int = 1


Row = Menu | Sequence[Button]
PRIMARY, DANGER = discord.ButtonStyle.primary, discord.ButtonStyle.danger


def in_rows(buttons: Sequence[Button], width: int = 5) -> list[Row]:
    return [buttons[at : at + width] for at in range(0, len(buttons), width)]


@dataclass(frozen=True, slots=True)
class Card:
    """An embed. Its text is markdown."""

    title: str
    text: str
    # The names of files on its message: one to show in full, and one for its corner.
    image: str = ""
    thumbnail: str = ""


@dataclass(slots=True)
class Message:
    text: str = ""
    card: Card | None = None
    rows: Sequence[Row] = ()
    files: dict[str, bytes] = field(default_factory=dict)
    private: bool = False
    ping: Sequence[int] = ()
    # By the name of the file.
    alt_texts: dict[str, str] = field(default_factory=dict)

    def acting_in(self, server: int, channel: int) -> "Message":
        """A private copy whose controls act in that channel, wherever it is shown."""

        def routed(row: Row) -> Row:
            if isinstance(row, Menu):
                return replace(row, id=routed_id(server, channel, row.id))
            return [button._replace(id=routed_id(server, channel, button.id)) for button in row]

        return replace(self, rows=list(map(routed, self.rows)), private=True, ping=())

    def fields(self, *, editing: bool = False) -> dict[str, Any]:
        """Arguments for discord.py. An edit names the empty parts too, so that they go."""
        fields: dict[str, Any] = {}
        if self.text or editing:
            fields["content"] = fit(drawn(self.text), LONGEST_CONTENT) or None
        if self.card or editing:
            fields["embeds"] = [_embed(self.card)] if self.card else []
        if any(self.rows) or editing:
            fields["view"] = _controls(self.rows) if any(self.rows) else None
        if self.files:
            files = [
                discord.File(io.BytesIO(body), name, description=self.alt_texts.get(name))
                for name, body in self.files.items()
            ]
            fields["attachments" if editing else "files"] = files
        if self.ping:
            users = [discord.Object(user) for user in dict.fromkeys(self.ping) if user][:100]
            fields["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=users
            )
        return fields


def width(text: str) -> int:
    """The length of text as Discord may count it, with an emoji as two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def split(text: str, most: int) -> list[str]:
    """Pieces that fit, broken between lines so that no markup is left open."""
    if width(text) <= most:
        return [text]
    pieces, room = [""], most
    for line in text.split("\n"):
        if width(line) >= most:
            # Cutting could strand a closing mark, so such a line loses its end and its bold.
            line = closed(line.replace("**", "")[: most // 2].rstrip("\\") + "…")
        if width(line) >= room:
            pieces.append("")
            room = most
        pieces[-1] += line + "\n"
        room -= width(line) + 1
    return [piece.strip("\n") for piece in pieces if piece.strip()]


def fit(text: str, most: int) -> str:
    return text if width(text) <= most else split(text, most - 2)[0] + "\n…"


def _embed(card: Card) -> discord.Embed:
    # Not every client draws small print inside an embed, and italics take less room than its mark.
    text = _SMALL_PRINT.sub(r"_\1_", drawn(card.text))
    embed = discord.Embed(title=card.title or None, description=text or None, colour=COLOUR)
    if card.thumbnail:
        embed.set_thumbnail(url=f"attachment://{card.thumbnail}")
    return embed.set_image(url=f"attachment://{card.image}") if card.image else embed


def _controls(rows: Sequence[Row]) -> DrawnView:
    drawn = ([_menu(row)] if isinstance(row, Menu) else _buttons(row) for row in rows if row)
    return DrawnView([{"type": 1, "components": row} for row in drawn])


def _buttons(row: Sequence[Button]) -> list[dict[str, Any]]:
    return [
        {
            "type": discord.ComponentType.button.value,
            "style": button.style.value,
            "label": clip(button.label, 80),
            "custom_id": button.id,
            "disabled": not button.enabled,
        }
        for button in row
    ]


def _menu(menu: Menu) -> dict[str, Any]:
    options = [
        {"label": clip(option.label, 100), "value": option.value, "default": option.chosen}
        | ({"description": clip(option.note, 100)} if option.note else {})
        for option in menu.options[:MOST_OPTIONS]
    ]
    return {
        "type": discord.ComponentType.select.value,
        "custom_id": menu.id,
        "placeholder": clip(menu.prompt, 150),
        "options": options,
        "min_values": menu.least,
        "max_values": min(menu.most, len(options)),
    }
