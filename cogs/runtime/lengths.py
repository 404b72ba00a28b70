"""Holding typed text to its limit before anything reads it.

Discord enforces the limits on a finished command, but not on one still being typed.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import discord
from discord import app_commands

from rules.core.files.yaml_file import LONGEST_TEXT
from rules.errors import Refusal

# No option's limit is lower, so shorter text needs no look-up.
_ALWAYS_FITS = 100


def cut_options(interaction: discord.Interaction) -> None:
    """Shorten options that are too long. This is for autocomplete, which cannot refuse them."""
    for option, longest in _too_long(interaction):
        option["value"] = option["value"][:longest]


def check_options(interaction: discord.Interaction) -> None:
    for option, longest in _too_long(interaction):
        raise Refusal(f"The {option['name']} option can have at most {longest:,} characters.")


def check_values(values: Iterable[str]) -> None:
    """Refuse the values of a form or a menu if one is too long."""
    if any(len(value) > LONGEST_TEXT for value in values):
        raise Refusal(f"A box can hold at most {LONGEST_TEXT:,} characters.")


def typed_options(interaction: discord.Interaction) -> list[dict[str, Any]]:
    """The options as Discord sent them, from inside any subcommand."""
    data: Any = interaction.data
    options = data.get("options", ())
    while options and "options" in options[0]:
        options = options[0]["options"]
    return [option for option in options if "value" in option]


def _too_long(interaction: discord.Interaction) -> Iterator[tuple[dict[str, Any], int]]:
    for option in typed_options(interaction):
        if isinstance(value := option.get("value"), str) and len(value) > _ALWAYS_FITS:
            longest = _limit(interaction.command, option["name"])
            if len(value) > longest:
                yield option, longest


def _limit(command: object, name: str) -> int:
    for parameter in command.parameters if isinstance(command, app_commands.Command) else ():
        if parameter.display_name == name and parameter.type is discord.AppCommandOptionType.string:
            return int(parameter.max_value or LONGEST_TEXT)
    return _ALWAYS_FITS
