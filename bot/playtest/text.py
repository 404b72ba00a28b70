"""Messages and forms as plain lines, with the bot's markdown left as it is."""

import io
import re
from collections.abc import Iterable, Iterator

from discord import ComponentType as Kind
from PIL import Image
from simcord.backend.models import Message

from bot.playtest.lines.controls import MENUS, fields_of, kind_of, label_of
from bot.playtest.world import Json, World


def message_text(message: Message, world: World) -> str:
    lines = [message.content]
    for embed in message.embeds:
        lines += _embed_lines(embed)
    lines += _component_lines(message.components)
    lines += [f"File: {attachment['filename']}" for attachment in message.attachments]

    def named(mention: re.Match[str]) -> str:
        name = world.name_of(int(mention[2]))
        return mention[1] + name.lstrip("@") if name else mention[0]

    text = re.sub(r"(?<!\\)<([@#])[!&]?(\d{1,20})>", named, "\n".join(filter(None, lines)))
    return re.sub(r"(?<!\\)<(/[\w -]+):\d+>", r"\1", text)


def map_text(picture: bytes) -> str:
    """The text version that a map's picture carries, for a terminal that cannot show it."""
    return f"```\n{Image.open(io.BytesIO(picture)).info['comment'].decode()}\n```"


def form_text(form: Json) -> str:
    lines = [f"**{form['title']}**"]
    for label, field in fields_of(form):
        options = ", ".join(option["label"] for option in field.get("options", ()))
        chosen = [option["label"] for option in field.get("options", ()) if option.get("default")]
        preset = ", ".join(chosen) or field.get("value")
        notes = [
            options and f"from {options}",
            field.get("placeholder"),
            preset and f"now {preset}",
            "optional" if field.get("required") is False else "",
        ]
        note = "; ".join(filter(None, notes))
        lines.append(f"`{field['custom_id']}:` {label}" + (f" ({note})" if note else ""))
    return "\n".join(lines)


def _embed_lines(embed: Json) -> Iterator[str]:
    yield embed.get("author", {}).get("name", "")
    yield f"**{embed['title']}**" if embed.get("title") else ""
    yield embed.get("description", "")
    for field in embed.get("fields", ()):
        yield f"**{field['name']}**" if field["name"].strip("\u200b ") else ""
        yield field["value"]
    yield embed.get("footer", {}).get("text", "")


def _component_lines(components: Iterable[Json]) -> Iterator[str]:
    buttons = []
    for one in components:
        kind = kind_of(one)
        if kind is Kind.button:
            note = " (disabled)" if one.get("disabled") else ""
            link = f" <{one['url']}>" if one.get("url") else ""
            buttons.append(f"[{label_of(one)}{note}{link}]")
        elif kind in MENUS:
            yield from _menu_lines(one)
        elif kind is Kind.text_display:
            yield one["content"]
        else:
            yield from _component_lines(one.get("components", ()))
            yield from _component_lines([one["accessory"]] if "accessory" in one else [])
    yield " ".join(buttons)


def _menu_lines(menu: Json) -> Iterator[str]:
    most = menu.get("max_values", 1)
    notes = [
        "" if "options" in menu else f"a {kind_of(menu).name.removesuffix('_select')}",
        f"up to {most}" if most > 1 else "",
        menu.get("disabled") and "disabled",
    ]
    note = ", ".join(filter(None, notes))
    yield f"Menu: {menu.get('placeholder') or 'Choose'}" + (f" ({note})" if note else "")
    for option in menu.get("options", ()):
        about = f" · {option['description']}" if option.get("description") else ""
        yield f"  {'●' if option.get('default') else '○'} {option['label']}{about}"
