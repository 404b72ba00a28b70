"""What the prompt offers as a line is typed."""

import re
from collections.abc import Iterable
from contextlib import suppress

from discord import AppCommandOptionType as Kind
from prompt_toolkit.completion import Completion

from bot.playtest.installs import INSTALLS
from bot.playtest.lines import controls
from bot.playtest.lines.commands import Command
from bot.playtest.lines.syntax import BadLine
from bot.playtest.table import LINE_ERRORS, Table
from bot.playtest.world import PEOPLE, PLACES


async def completions(table: Table, text: str) -> list[Completion]:
    text = text.lstrip()
    verb, space, rest = text.partition(" ")
    if verb.startswith("/"):
        return await _command(table, text)
    if not space:
        return _starting(text, dict.fromkeys([*table.verbs, "quit"], ""))
    if verb == "suggest":
        return await _command(table, rest)
    if verb == "fill":
        fields = controls.fields_of(table.open_form() or {"components": []})
        names = {f"{field['custom_id']}:": label for label, field in fields}
        return _starting(rest.rpartition(" ")[2], {n: v for n, v in names.items() if n not in rest})
    typed = rest.rpartition(",")[2].lstrip() if verb == "choose" else rest
    return _starting(typed, dict.fromkeys(_arguments(table, verb), ""))


def _arguments(table: Table, verb: str) -> Iterable[str]:
    messages = table.world.history(table.person, table.place)
    if verb == "press":
        return [label for message in messages for label in controls.buttons_on(message)]
    if verb == "choose":
        menus = next(filter(None, map(controls.menus_on, messages)), [])
        return [one for m in menus for one in controls.options_of(m, table.world, table.place)]
    anyone = (*PEOPLE, "bot")
    words = {"as": PEOPLE, "allow": anyone, "deny": anyone, "in": PLACES, "install": INSTALLS}
    return words.get(verb, ())


def _starting(typed: str, offers: dict[str, str]) -> list[Completion]:
    return [
        Completion(offer, -len(typed), display_meta=about)
        for offer, about in offers.items()
        if offer.casefold().startswith(typed.casefold())
    ]


async def _command(table: Table, text: str) -> list[Completion]:
    commands = table.commands()
    if names := _starting(text, {f"/{name}": c["description"] for name, c in commands.items()}):
        return names
    try:
        command = table.read(text)
    except BadLine:
        return []
    word = text.rpartition(" ")[2]
    unused = {
        f"{name}:": option["description"]
        for name, option in command.options.items()
        # A bare first word may yet turn out to be this option's name.
        if name not in command.typed or text.split() == [*f"/{command.name}".split(), word]
    }
    values = await _values(table, command, text) if command.typed and word else []
    return values + _starting(word, unused)


async def _values(table: Table, command: Command, text: str) -> list[Completion]:
    name, typed = [*command.typed.items()][-1]
    if not text.endswith(typed):
        return []  # It is in quotes, so it is finished.
    option = command.options[name]
    kind = Kind(option["type"])
    if option.get("choices") or option.get("autocomplete"):
        with suppress(*LINE_ERRORS):
            return [
                Completion(str(choice["value"]), -len(typed), display=choice["name"])
                for choice in await table.suggestions(command)
            ]
    offers: Iterable[str] = table.world.entities(table.place, kind.name)
    if kind is Kind.boolean:
        offers = ("true", "false")
    elif kind is Kind.attachment:
        folder = re.sub(r"[^/]*$", "", typed)
        with suppress(OSError):
            offers = sorted(folder + one.name for one in (table.folder.path / folder).iterdir())
    return _starting(typed, dict.fromkeys(offers, ""))
