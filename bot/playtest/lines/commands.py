"""Turning a typed slash command into the options that Discord would send."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType as Kind
from simcord.interactions import command_leaves

from bot.playtest.lines.files import Folder
from bot.playtest.lines.syntax import TRUTHS, BadLine, listed, one_of, split_pairs
from bot.playtest.world import Json, World

USER_INSTALL = 1


@dataclass(frozen=True)
class Command:
    name: str
    options: dict[str, Json]
    typed: dict[str, str]


def offered(world: World, person: str, place: str) -> list[Json]:
    """The commands that Discord lists for this person here, each holding its subcommands."""
    channel = world.channel(person, place)
    roots = world.backend.visible_commands(user_id=world.users[person].id, channel_id=channel.id)
    if channel.guild and world.installs.on(channel.guild.id) == "personal":
        roots = [root for root in roots if USER_INSTALL in root["integration_types"]]
    return roots


def by_full_name(roots: Iterable[Json]) -> dict[str, Json]:
    return {" ".join(path): leaf for root in roots for path, leaf in command_leaves(root)}


def read_command(text: str, roots: list[Json]) -> Command:
    text = text.removeprefix("/")
    first = "".join(text.lower().split()[:1])
    commands = by_full_name(root for root in roots if root["name"] == first)
    for depth in (1, 2, 3):
        words = text.split(maxsplit=depth)
        name = " ".join(words[:depth]).lower()
        if name in commands:
            options = {option["name"]: option for option in commands[name].get("options", ())}
            try:
                return Command(name, options, split_pairs("".join(words[depth:]), options))
            except BadLine as error:
                raise BadLine(f"/{name}: {error}") from error
    if commands:
        raise BadLine(f"Use {listed(f'/{name}' for name in commands)}.")
    names = (f"/{root['name']}" for root in roots)
    raise BadLine(f"There is no /{first} here. Use {listed(names)}.")


def option_value(option: Json, typed: str, world: World, place: str, folder: Folder) -> Any:
    name, kind = option["name"], Kind(option["type"])
    if choices := option.get("choices"):
        by_value = [one["value"] for one in choices if str(one["value"]).lower() == typed.lower()]
        names = {one["name"]: one["value"] for one in choices}
        return by_value[0] if by_value else one_of(typed, names, name)
    match kind:
        case Kind.string:
            return typed
        case Kind.boolean:
            return one_of(typed, TRUTHS, name)
        case Kind.attachment:
            return folder.upload(typed)
        case Kind.integer | Kind.number:
            try:
                return int(typed) if kind is Kind.integer else float(typed)
            except ValueError:
                number = "whole number" if kind is Kind.integer else "number"
                raise BadLine(f"For {name}, use a {number}, not {typed}.") from None
        case _:
            return one_of(typed.lstrip("@#"), world.entities(place, kind.name), name)
