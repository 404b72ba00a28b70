"""Backups, which are SQLite files whatever the database is, and restoring from them."""

import asyncio
import os
import re
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import MetaData, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import schema
from bot.storage.database import PATIENCE, Database, file_of, reason, upgrade
from rules.core.character.effects import DAY
from rules.errors import Refusal
from rules.service.storage.store import Unavailable

ROWS_AT_ONCE = 500
# For the copies made before a migration or a restore, which hold people's data like any other.
SAFETY_COPY_DAYS = 30
_STAMP = "%Y%m%d-%H%M%S"
_SCRATCH = ".roundkeeper-copying-"


async def open_database(address: str, backups: Path | None = None) -> Database:
    """Open the database, creating it if need be. An older one is backed up and then migrated."""
    database = None
    try:
        database = Database(address, create=True)
        if (version := await database.version()) and version < schema.VERSION:
            await keep(database, backups or database.default_backups, f"before-{schema.VERSION}")
        await database.migrate()
    except Exception as error:
        if database:
            await database.engine.dispose()
        raise Unavailable(reason(error)) from None
    return database


@asynccontextmanager
async def existing(address: str) -> AsyncIterator[Database]:
    """A Roundkeeper database as it is, neither created nor migrated."""
    database = None
    try:
        database = Database(address)
        if await database.version() is None:
            raise Unavailable("it is empty")
        yield database
    except (Refusal, Unavailable):
        raise
    except Exception as error:
        raise Unavailable(reason(error)) from None
    finally:
        if database:
            await database.engine.dispose()


async def back_up(database: Database, target: Path) -> None:
    """Copy the database as it is now, while play goes on. `target` appears only when whole."""
    database.require_present()
    try:
        with TemporaryDirectory(prefix=_SCRATCH, dir=target.parent) as scratch:
            partial = Path(scratch, "backup.db")
            partial.touch(mode=0o600)
            if database.file:
                await asyncio.to_thread(_copy_file, database.file, partial)
            else:
                await _copy_postgres(database, partial)
            await asyncio.to_thread(_drop_staged, partial)
            partial.replace(target)
        _sync_folder(target.parent)
    except Exception as error:
        raise Unavailable(f"{target} could not be written: {reason(error)}") from None


def _copy_file(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(source, timeout=PATIENCE)) as reading,
        closing(sqlite3.connect(target)) as writing,
    ):
        reading.backup(writing)
        # So that the copy is one file, which can be read from a read-only disk.
        writing.execute("PRAGMA journal_mode=DELETE")


def _drop_staged(copy: Path) -> None:
    """Delete a copy's unfinished rewrites, which no erasure would find: they have no server."""
    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        connection.execute("PRAGMA foreign_keys=ON")
        if connection.execute("DELETE FROM servers WHERE id < 0").rowcount:
            connection.execute("VACUUM")


async def _copy_postgres(database: Database, target: Path) -> None:
    version, copy = await database.version(), Database(str(target))
    try:
        async with database.engine.connect() as reading, copy.engine.begin() as writing:
            await reading.execution_options(isolation_level="REPEATABLE READ")
            await writing.run_sync(upgrade, version or "head")
            await _copy_tables(reading, writing)
    finally:
        await copy.engine.dispose()


async def _copy_tables(reading: AsyncConnection, writing: AsyncConnection) -> None:
    """Copy every row. The tables are read from the target, since it may be an older version."""
    found = MetaData()
    await writing.run_sync(found.reflect)
    tables = [table for table in found.sorted_tables if table.name != "alembic_version"]
    for table in reversed(tables):
        await writing.execute(table.delete())
    for table in tables:
        async with reading.stream(select(table)) as result:
            async for rows in result.mappings().partitions(ROWS_AT_ONCE):
                await writing.execute(table.insert(), [dict(row) for row in rows])


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


async def keep(database: Database, folder: Path, label: str, now: float | None = None) -> Path:
    """Make a backup in `folder`, named for its purpose and time, and return its path."""
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if database.file and not has_room(folder, database.file):
        raise Unavailable(f"{folder} has too little room for a backup")
    moment = int(now or time.time())
    while (target := folder / f"{database.name}-{label}-{_stamp(moment)}.db").exists():
        moment += 1
    await back_up(database, target)
    return target


def has_room(folder: Path, file: Path) -> bool:
    """Whether a backup would leave the database room to grow. A full disk stops the game."""
    return shutil.disk_usage(folder).free >= 2 * file.stat().st_size


def _named(name: str, folder: Path, label: str) -> list[tuple[str, Path]]:
    """The time stamp and path of each backup whose label matches, oldest first."""
    pattern = re.compile(rf"{re.escape(name)}-{label}-(\d{{8}}-\d{{6}})\.db")
    found = ((pattern.fullmatch(path.name), path) for path in folder.glob("*.db"))
    return sorted((match[1], path) for match, path in found if match)


def latest_daily(name: str, folder: Path) -> tuple[float, Path] | None:
    """When the newest daily backup was made, and its path."""
    for stamp, path in reversed(_named(name, folder, "daily")):
        with suppress(ValueError):
            return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC).timestamp(), path
    return None


def _stamp(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime(_STAMP)


async def daily(database: Database, folder: Path, most: int, now: float) -> Path | None:
    """Make today's backup if there is none, and only then drop the oldest."""
    made = None
    if all(stamp[:8] != _stamp(now)[:8] for stamp, _ in _named(database.name, folder, "daily")):
        made = await keep(database, folder, "daily", now)
    oldest = _stamp(now - SAFETY_COPY_DAYS * DAY)
    expired = [
        path for stamp, path in _named(database.name, folder, r"before-\w+") if stamp < oldest
    ]
    surplus = _named(database.name, folder, "daily")[:-most]
    for path in [path for _, path in surplus if path != made] + expired:
        path.unlink()
    for scratch in folder.glob(f"{_SCRATCH}*"):
        # Left by a process that was killed while it copied.
        if scratch.stat().st_mtime < now - DAY:
            shutil.rmtree(scratch)
    return made


async def damage(database: Database) -> list[str]:
    """What SQLite finds wrong with its own file. PostgreSQL looks after its own."""
    if database.file is None:
        return []
    async with database.engine.connect() as connection:
        found = (await connection.exec_driver_sql("PRAGMA integrity_check(10)")).scalars().all()
        orphans = (await connection.exec_driver_sql("PRAGMA foreign_key_check")).first()
    return [line for line in found if line != "ok"] + ["a row has no server"] * bool(orphans)


@asynccontextmanager
async def current_copy(address: str) -> AsyncIterator[Database]:
    """The database itself or, if it is of an older version, a migrated copy."""
    async with existing(address) as original:
        if await original.version() == schema.VERSION:
            yield original
            return
        with TemporaryDirectory(prefix=_SCRATCH) as scratch:
            await back_up(original, path := Path(scratch, "copy.db"))
            async with existing(str(path)) as copy:
                await copy.migrate()
                yield copy


async def restore(
    source: Database, address: str, backups: Path | None, *, replace: bool
) -> tuple[int, Path | None]:
    """Copy in all of `source` or none. Returns the count of servers, and the old data's path."""
    file = file_of(address)
    if file and source.file and file.exists() and file.samefile(source.file):
        raise Refusal("That file is the database itself. Name a backup of it.")
    saved = await _set_aside_if_damaged(file, replace=replace) if file else None
    target = await open_database(address, backups)
    try:
        if held := await _count(target):
            if not replace:
                raise Refusal(
                    f"The database already holds the data of {held} server{'s' * (held > 1)}. "
                    "To replace it, stop the bot and add --replace. A copy is kept first."
                )
            saved = await keep(target, backups or target.default_backups, "before-restore")
        async with source.engine.connect() as reading, target.engine.begin() as writing:
            # The driver starts no transaction for reads, and a live source may change meanwhile.
            await reading.exec_driver_sql("BEGIN")
            await _copy_tables(reading, writing)
        return await _count(target), saved
    finally:
        await target.engine.dispose()


async def _count(database: Database) -> int:
    async with database.engine.connect() as connection:
        return await connection.scalar(select(func.count()).select_from(schema.servers)) or 0


async def _set_aside_if_damaged(file: Path, *, replace: bool) -> Path | None:
    if not file.is_file() or await asyncio.to_thread(_is_whole, file):
        return None
    if not replace:
        raise Refusal(f"{file} is damaged. Add --replace to set it aside and restore the backup.")
    aside = file.with_name(f"{file.name}.damaged-{_stamp(time.time())}")
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{file}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    return aside


def _is_whole(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=PATIENCE)) as connection:
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return False
        raise
