"""Modals. Like buttons they are stateless, so one left open outlives a restart."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord

from cogs.ui.messages import clip
from rules.core.text.pages import Blank


def modal(title: str, custom_id: str, blanks: Sequence[Blank]) -> discord.ui.Modal:
    form = discord.ui.Modal(title=clip(title, 45), custom_id=custom_id, timeout=None)
    for blank in blanks:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=blank.key,
            default=blank.value or None,
            placeholder=clip(blank.hint, 100) if blank.hint else None,
            required=blank.required,
            style=discord.TextStyle.long if blank.long else discord.TextStyle.short,
            max_length=4000 if blank.long else max(200, len(blank.value)),
        )
        form.add_item(discord.ui.Label(text=clip(blank.label, 45), component=box))
    form.stop()
    return form


def typed_values(components: Sequence[Any]) -> Iterator[str]:
    for node in components:
        if "component" in node or "components" in node:
            yield from typed_values(node.get("components") or [node["component"]])
        elif "custom_id" in node:
            yield node.get("value") or ""
