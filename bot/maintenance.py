"""What the host's commands do: backups, checks, campaigns and privacy requests."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import click

from bot.settings import Settings
from bot.storage import backups
from bot.storage.database import reason, shown
from bot.storage.store import SqlStore
from rules.core.text.names import one_line
from rules.core.text.render import plain, plural
from rules.dice.source import SystemSource
from rules.errors import Refusal
from rules.service.admin import (
    campaign,
    campaign_channels,
    campaign_file,
    campaign_writing,
    erasure,
    privacy,
    validation,
)
from rules.service.admin.left_behind import left_behind
from rules.service.context import Caller
from rules.service.service import Service
from rules.service.storage.documents import CHARACTER, FIGHT, MACROS, SERVER, Server
from rules.service.storage.store import Unavailable, journal_pages


def carry_out(
    command: Callable[..., Coroutine[Any, Any, None]], settings: Settings, *args: object
) -> None:
    try:
        asyncio.run(command(settings, *args))
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None


@contextmanager
def _using(address: str) -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        raise Refusal(f"{shown(address)} cannot be used: {error}.") from None
    except OSError as error:
        raise Refusal(f"{error.filename or 'A file'} cannot be used: {reason(error)}.") from None


@asynccontextmanager
async def _service(settings: Settings, *, create: bool = False) -> AsyncIterator[Service]:
    with _using(settings.database):
        if not create:
            async with backups.existing(settings.database):
                pass
        store = await SqlStore.open(settings.database, settings.backups)
        try:
            yield Service(store, SystemSource(), time.time)
        finally:
            await store.close()


@contextmanager
def _new_file(path: Path) -> Iterator[BinaryIO]:
    """Create a file that only its owner can read, and delete it if it is not finished."""
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError as error:
        raise Refusal(f"{path} cannot be made: {reason(error)}. Choose another name.") from None
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
    except BaseException as error:
        path.unlink()
        if isinstance(error, OSError):
            raise Refusal(f"{path} could not be written: {reason(error)}.") from None
        raise


async def backup(settings: Settings, file: Path, replace: bool) -> None:
    with _using(settings.database):
        async with backups.existing(settings.database) as database:
            if file.exists() and database.file and file.samefile(database.file):
                raise Refusal("That file is the database itself. Choose another name.")
            if Path(f"{file}-wal").exists():
                raise Refusal(f"{file} is a database in use. Choose another name.")
            if file.exists() and not replace:
                raise Refusal(f"{file} already exists. Choose another name, or add --replace.")
            try:
                await backups.back_up(database, file)
            except Unavailable as error:
                raise Refusal(f"{error}.") from None
    click.echo(f"Backed up to {file}.")


async def restore(settings: Settings, file: Path, replace: bool) -> None:
    with _using(str(file)):
        async with backups.current_copy(str(file)) as source:
            if found := await backups.damage(source):
                raise Refusal(f"{file} is damaged, so nothing was restored: {found[0]}")
            try:
                count, saved = await backups.restore(
                    source, settings.database, settings.backups, replace=replace
                )
            except Refusal:
                raise
            except Exception as error:
                raise Refusal(
                    f"Nothing was restored to {shown(settings.database)}: {reason(error)}."
                ) from None
    click.echo(f"Restored {plural(count, 'server')} to {shown(settings.database)}.")
    if saved:
        click.echo(f"What it held before is in {saved}.")


async def check(settings: Settings, file: Path | None) -> None:
    address = str(file or settings.database)
    documents = entries = 0
    with _using(address):
        async with backups.current_copy(address) as database, AsyncExitStack() as stack:
            problems, store = await backups.damage(database), SqlStore(database)
            stack.push_async_callback(store.close)
            servers = await store.servers(personal=True)
            for server in servers:
                snapshot = await store.read(server)
                found = validation.problems(snapshot, store)
                found += await validation.picture_problems(snapshot, store)
                documents += sum(map(len, snapshot.documents.values()))
                async for page in journal_pages(store, server, replays=True):
                    entries += len(page)
                    found += filter(None, map(validation.entry_problem, page))
                problems += [f"Server {server}: {problem}" for problem in found]
    for problem in problems:
        click.echo(one_line(problem))
    read = (
        f"{plural(len(servers), 'server')}, {plural(documents, 'document')}, {entries} in the log"
    )
    if problems:
        raise Refusal(f"{plural(len(problems), 'problem')} found ({read}).")
    click.echo(f"All is well: {read}.")


async def list_campaigns(settings: Settings) -> None:
    async with _service(settings) as service:
        for server in await service.store.servers():
            tx = (await service.read(Caller(server, 0, 0))).tx
            name = one_line((tx.get(SERVER, 0) or Server()).name) or "(no name)"
            held = plural(len(tx.all(CHARACTER)), "character"), plural(len(tx.all(FIGHT)), "fight")
            click.echo(f"{server}  {name}: {', '.join(held)}")


async def export_campaign(settings: Settings, server: int, file: Path, private: bool) -> None:
    async with _service(settings) as service:
        snapshot = await service.store.read(server)
        if not snapshot.revision:
            raise Refusal(f"There is no server {server}. `roundkeeper campaign list` shows them.")
        with _new_file(file) as out:
            await campaign_writing.write(service.store, snapshot, out, {}, private=private)
        waiting = left_behind(await service.read(Caller(server, 0, 0, manager=True)))
    click.echo("\n".join([f"Exported to {file}.", *map(plain, waiting)]))


async def import_campaign(
    settings: Settings, file: Path, server: int | None, channels: dict[int, int], yes: bool
) -> None:
    if file.stat().st_size > campaign_file.LARGEST_UNPACKED:
        raise Refusal(campaign_file.TOO_LARGE)
    async with _service(settings, create=True) as service:
        game = campaign.load(service, file.read_bytes(), by_host=True)
        caller = Caller(server or game.header.server, 0, 0, manager=True)
        route = campaign_channels.host_route(game, caller.server, channels)
        snapshot = await service.store.read(caller.server)
        digest = await campaign.digest_of(service.store, snapshot)
        replaces = digest != campaign.NO_GAME
        lines = campaign.describe(
            service, game, snapshot, caller, route, ids=True, replaces=replaces
        )
        for line in lines:
            click.echo(plain(line))
        if not yes:
            click.confirm(f"Import it into server {caller.server}?", abort=True)
        if replaces:
            assert isinstance(service.store, SqlStore)
            database = service.store.database
            folder = settings.backups or database.default_backups
            saved = await backups.keep(database, folder, "before-import")
            click.echo(f"The database as it was is in {saved}.")
        await service.store.read(caller.server, fresh=True)
        await campaign.replace_game(service, caller, game, route, digest)
    click.echo("Imported. A running bot sees it within 30 seconds; /init show brings up a fight.")


async def export_person(settings: Settings, user: int, file: Path) -> None:
    async with _service(settings) as service:
        with _new_file(file) as out:
            out.write(await privacy.export(service, Caller(user, 0, user, dm=True)))
    click.echo(f"Exported to {file}.")


async def erase_person(settings: Settings, user: int) -> None:
    async with _service(settings) as service:
        if set((await service.store.read(user)).documents) - {MACROS.name}:
            raise Refusal(f"{user} is a server's id, not a person's. Nothing was erased.")
        caller, count = Caller(user, 0, user, dm=True), 0
        for server in await privacy.servers_of(service, caller):
            count += (await erasure.erase(service, server, user)).anything
        await service.store.sweep()
    click.echo(f"Erased from {plural(count, 'place')}.")
