"""Draws docs/commands.md from the command tree: `python -m tests.command_reference`."""

from pathlib import Path

from discord import AppCommandOptionType, app_commands

from cogs.context_menus import CONTEXT_MENUS
from cogs.registry import COGS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "commands.md"
HEAD = """\
# Commands

Options in **bold** are required. Names complete as you type, and forgive letter case, accents and
any part of the name that fits only one thing. This page is drawn from the bot's own command tree
by `python -m tests.command_reference`.
"""
KINDS = {
    AppCommandOptionType.boolean: "True or False",
    AppCommandOptionType.attachment: "a file",
}


def _option(option):
    name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
    kind = ", ".join(choice.name for choice in option.choices) or KINDS.get(option.type)
    return f"| {name} | {option.description}{f' ({kind})' if kind else ''} |"


def _command(command):
    by_dm = " It also works by DM." if command.extras.get("dm") else ""
    if command.extras.get("personal"):
        by_dm = " It also works by DM, and anywhere with a personal install."
    lines = [f"## /{command.qualified_name}", "", command.description + by_dm]
    if command.parameters:
        lines += ["", "| Option | Meaning |", "|---|---|", *map(_option, command.parameters)]
    return "\n".join(lines) + "\n"


def _context_menus():
    lines = ["## Apps", "", "Right-click or hold a person or a message, then choose **Apps**."]
    lines += ["", "| Item | Does |", "|---|---|"]
    lines += [f"| {menu.name} | {menu.callback.__doc__} |" for menu in CONTEXT_MENUS]
    return "\n".join(lines) + "\n"


def draw():
    commands = [command for cog in COGS for command in cog().walk_app_commands()]
    leaves = [command for command in commands if isinstance(command, app_commands.Command)]
    pages = map(_command, sorted(leaves, key=lambda c: c.qualified_name))
    return "\n".join([HEAD, *pages, _context_menus()])


if __name__ == "__main__":
    PAGE.write_text(draw(), encoding="utf-8")
