"""Finding the button, menu or form field that a line means."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from discord import ComponentType as Kind
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.playtest.lines.files import Folder
from bot.playtest.lines.syntax import (
    TRUTHS,
    BadLine,
    labelled,
    listed,
    one_of,
    several_of,
    split_pairs,
)
from bot.playtest.world import Json, World

MENUS = (
    Kind.string_select,
    Kind.user_select,
    Kind.role_select,
    Kind.mentionable_select,
    Kind.channel_select,
)


def kind_of(component: Json) -> Kind:
    return Kind(int(component["type"]))


def label_of(button: Json) -> str:
    return str(button.get("label") or (button.get("emoji") or {}).get("name") or "")


def _usable(message: Message, kinds: Sequence[Kind]) -> list[Json]:
    return [
        one
        for one in walk_components(message.components)
        if kind_of(one) in kinds and one.get("custom_id") and not one.get("disabled")
    ]


def buttons_on(message: Message) -> dict[str, Json]:
    """The buttons that can be pressed, by label. Of two with one label, the first."""
    buttons: dict[str, Json] = {}
    for button in _usable(message, [Kind.button]):
        buttons.setdefault(label_of(button), button)
    return buttons


def menus_on(message: Message) -> list[Json]:
    return _usable(message, MENUS)


def options_of(menu: Json, world: World, place: str) -> dict[str, Any]:
    if "options" in menu:
        return {option["label"]: option["value"] for option in menu["options"]}
    return world.entities(place, kind_of(menu).name.removesuffix("_select"))


def find_button(label: str, messages: Sequence[Message]) -> tuple[Message, Json] | None:
    for prefix in (False, True):
        for message in messages:
            found = labelled(label, buttons_on(message), prefix=prefix)
            if len(found) > 1:
                raise BadLine(f"Press which: {listed(map(label_of, found))}?")
            if found:
                return message, found[0]
    return None


def find_choice(
    typed: str, messages: Sequence[Message], world: World
) -> tuple[Message, Json, list[Any]] | None:
    """The newest menu with these options. `Placeholder: option` picks between menus."""
    name, colon, rest = typed.partition(":")
    for prefix in (False, True):
        for message in messages:
            for menu in menus_on(message):
                options = options_of(menu, world, world.place_of(message))
                chosen = several_of(typed, options, prefix=prefix)
                named = labelled(name, {menu.get("placeholder", ""): menu}, prefix=True)
                if chosen is None and colon and named:
                    chosen = several_of(rest, options, prefix=prefix)
                if chosen is not None:
                    return message, menu, chosen
    return None


def fields_of(form: Json) -> Iterator[tuple[str, Json]]:
    """Each field of a form, after its label."""
    label = ""
    for one in walk_components(form["components"]):
        label = one.get("label") or label
        if "custom_id" in one:
            yield label, one


def form_values(form: Json, text: str, world: World, place: str, folder: Folder) -> Json:
    """What the form sends: the typed fields, and the others as the bot filled them in."""
    fields = list(fields_of(form))
    names = {field["custom_id"]: field["custom_id"] for _, field in fields}
    for label, field in fields:
        # "Name (optional)" also answers to "Name".
        for name in (label, re.sub(r"\s*[(:?].*", "", label)):
            if name and name.lower() not in map(str.lower, names):
                names[name] = field["custom_id"]
    typed = {names[name]: value for name, value in split_pairs(text, names).items()}
    values = {}
    for label, field in fields:
        key = field["custom_id"]
        if key in typed:
            values[key] = _field_value(label, field, typed[key], world, place, folder)
        elif preset := preset_of(field):
            values[key] = preset
    return values


def preset_of(field: Json) -> Any:
    defaults = [option["value"] for option in field.get("options", ()) if option.get("default")]
    if defaults:
        return defaults[0] if kind_of(field) is Kind.radio_group else defaults
    return field.get("value")


def _field_value(
    label: str, field: Json, typed: str, world: World, place: str, folder: Folder
) -> Any:
    match kind_of(field):
        case Kind.text_input:
            return typed.replace("\\n", "\n")
        case Kind.file_upload:
            return folder.upload(typed)
        case Kind.checkbox:
            return one_of(typed, TRUTHS, label)
        case Kind.radio_group:
            return one_of(typed, options_of(field, world, place), label)
        case _:
            options = options_of(field, world, place)
            chosen = several_of(typed, options, prefix=True)
            if chosen is None:
                raise BadLine(f"For {label}, use {listed(options)}.")
            return chosen
