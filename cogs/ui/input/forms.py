"""Modals. Like buttons they are stateless, so one left open outlives a restart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import discord

from cogs.ui.long_menus import part_of, start_asked
from cogs.ui.messages import MenuOption, clip
from rules.core.text.pages import Blank, Dropdown

# By a field's key: what was typed in it, or each value chosen from it.
Answers = Mapping[str, Sequence[str]]


def modal(
    title: str, custom_id: str, fields: Sequence[Blank | Dropdown], last: Answers
) -> discord.ui.Modal:
    """A form of one to five fields. Its `last` answers may ask for more of a long menu."""
    form = discord.ui.Modal(title=clip(title, 45), custom_id=custom_id, timeout=None)
    for field in fields:
        start = start_asked(last.get(field.key, ())) or 0
        box = _text_box(field) if isinstance(field, Blank) else _dropdown(field, start)
        form.add_item(discord.ui.Label(text=clip(field.label, 45), component=box))
    form.stop()
    return form


def _text_box(blank: Blank) -> discord.ui.Item[Any]:
    return discord.ui.TextInput(
        custom_id=blank.key,
        default=blank.value or None,
        placeholder=clip(blank.hint, 100) if blank.hint else None,
        required=blank.required,
        style=discord.TextStyle.long if blank.long else discord.TextStyle.short,
        max_length=4000 if blank.long else max(200, len(blank.value)),
    )


def _dropdown(menu: Dropdown, start: int) -> discord.ui.Item[Any]:
    every = [MenuOption(one.key, one.label, one.note, one.chosen) for one in menu.choices]
    options = [
        discord.SelectOption(
            label=clip(choice.label, 100),
            value=choice.value,
            description=clip(choice.note, 100) if choice.note else None,
            default=choice.chosen,
        )
        for choice in part_of(every, start)
    ]
    return discord.ui.Select(
        custom_id=menu.key,
        placeholder=clip(menu.hint, 150) if menu.hint else None,
        options=options,
        min_values=int(menu.required),
        max_values=min(menu.most, len(options)),
        required=menu.required,
    )


def filled_in(fields: Sequence[Blank | Dropdown], answers: Answers) -> list[Blank | Dropdown]:
    def filled(field: Blank | Dropdown) -> Blank | Dropdown:
        given = answers.get(field.key, ())
        if isinstance(field, Blank):
            return replace(field, value="".join(given))
        return replace(field, choices=[replace(c, chosen=c.key in given) for c in field.choices])

    return list(map(filled, fields))


def answers_in(components: Sequence[Any]) -> Iterator[tuple[str, list[str]]]:
    """The key and the answer of each field of a form that has been sent, in order."""
    for node in components:
        if "component" in node or "components" in node:
            yield from answers_in(node.get("components") or [node["component"]])
        elif "custom_id" in node:
            menu = node.get("type") == discord.ComponentType.string_select.value
            yield node["custom_id"], node.get("values") or [] if menu else [node.get("value") or ""]
