"""`roundkeeper play`: the local table, from a script, at a prompt or in a browser."""

import asyncio
import os
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.playtest.lines.syntax import ends_play
from bot.playtest.table import Table
from rules.service.storage.store import Unavailable

WEB_MODULES = ("markdown_it", "linkify_it", "regex", "PIL")
INTERRUPTED = 130


def play(db: Path | None, web: bool) -> int:
    """Open the table and return the exit status. With no `db`, the game is thrown away after."""
    if web and not all(map(find_spec, WEB_MODULES)):
        click.echo(
            "The browser table needs the web extra. Start it with deploy/run.sh, or add it with "
            "`pip install 'simcord[preview]' 'linkify-it-py<3'`.",
            err=True,
        )
        return 1
    with TemporaryDirectory(prefix="roundkeeper-") as scratch:
        try:
            return asyncio.run(_play(Table(db or Path(scratch, "table.db")), web))
        except KeyboardInterrupt:
            return 0 if web else INTERRUPTED
        except Unavailable as error:
            click.echo(
                f"{db or scratch} cannot be used: {error}. Give --db another file.", err=True
            )
            return 1


async def _play(table: Table, web: bool) -> int:
    new = not os.path.isfile(table.db_path) or not os.path.getsize(table.db_path)
    ok = True
    async with table:
        if web:
            from bot.playtest.web import serve

            await serve(table, new=new)
        elif sys.stdin.isatty():
            from bot.playtest.terminal import converse

            await converse(table)
        else:
            ok = await run_script(table, (raw.decode(errors="replace") for raw in sys.stdin.buffer))
    last = table.collect()  # Whatever went wrong as the bot shut down.
    _write(last.output)
    return 0 if ok and last.ok else 1


async def run_script(table: Table, lines: Iterable[str]) -> bool:
    """Echo each line and print what it caused. Returns whether all of them went well."""
    ok = True
    for line in lines:
        if line := line.lstrip("\ufeff").strip():
            _write(f"> {line}")
            if ends_play(line):
                break
            result = await table.run(line)
            _write(result.output)
            ok = ok and result.ok
    return ok


def _write(text: str) -> None:
    if text:
        click.echo(text.encode(errors="replace"))  # As bytes, so that a pipe gets UTF-8 anywhere.
