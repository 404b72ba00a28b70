"""Opening the database, and bringing its tables up to date."""

import os
import ssl
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage import postgres, schema
from rules.service.storage.store import Unavailable

MIGRATIONS = Path(__file__).with_name("migrations")
# How long a write waits for another process's lock, or a connection for its server.
PATIENCE = 5
SQLITE_READERS = 2
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg"}
# Any number will do, so long as every process uses the same one.
_MIGRATION_LOCK = 0x526F756E64


def url_of(address: str) -> URL:
    """A path, or a SQLAlchemy URL whose driver may be left out."""
    if "://" not in address:
        return URL.create(_DRIVERS["sqlite"], database=str(Path(address).expanduser()))
    try:
        url = make_url(address.replace("postgres://", "postgresql://", 1))
    except (ArgumentError, ValueError):
        raise Unavailable("its address is not a valid URL") from None
    backend = url.get_backend_name()
    if backend not in _DRIVERS or (backend == "sqlite" and url.database in (None, "", ":memory:")):
        raise Unavailable("it must be a SQLite file or a PostgreSQL database")
    return url.set(drivername=_DRIVERS[backend])


def file_of(address: str) -> Path | None:
    """The SQLite file at an address, or None for PostgreSQL."""
    url = url_of(address)
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def name_of(address: str) -> str:
    """The name that its backups start with."""
    file = file_of(address)
    return file.stem if file else url_of(address).database or "roundkeeper"


def default_backups(address: str) -> Path:
    file = file_of(address)
    return (file.parent if file else user_data_path("roundkeeper", appauthor=False)) / "backups"


def shown(address: str) -> str:
    """An address as it may be printed, without any password."""
    try:
        url = url_of(address)
    except Unavailable:
        return "ROUNDKEEPER_DATABASE"
    return str(file_of(address) or url.set(drivername="postgresql", query={}))


def reason(error: BaseException) -> str:
    """The driver's own words, without the statement and the players' text in it."""
    if isinstance(error, ModuleNotFoundError) and error.name == "asyncpg":
        return "PostgreSQL needs the postgres extra, as in `pip install '.[postgres]'`"
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return (
            f"its certificate is not trusted ({cause.verify_message.rstrip('.')}). Check the "
            "host's name, or add sslrootcert=FILE with your provider's root certificate"
        )
    if isinstance(cause, TimeoutError) and not cause.args:
        return "it did not answer in time"
    words = cause.strerror if isinstance(cause, OSError) and cause.strerror else str(cause)
    return words.partition("\n")[0].rpartition("'>: ")[2] or type(cause).__name__


def disconnected(error: Exception) -> bool:
    return isinstance(error, DBAPIError) and error.connection_invalidated


class Database:
    def __init__(self, address: str, *, create: bool = False, only_looking: bool = False) -> None:
        self.address, self.file = address, file_of(address)
        if self.file is None:
            self.engine = postgres.engine_for(url_of(address), PATIENCE)
            return
        if self.file.is_dir():
            raise Unavailable("it is a folder, not a file")
        if create and not self.file.exists():
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.touch(mode=0o600)
        self._inode = self.file.stat().st_ino
        url = url_of(address)
        if only_looking and Path(f"{self.file}-wal").exists():
            # Closing would fold that file in. Without one, read-only mode would leave one behind.
            url = url.set(database=self.file.absolute().as_uri(), query={"mode": "ro", "uri": "1"})
        self.engine = _sqlite(url)

    @property
    def name(self) -> str:
        return name_of(self.address)

    @property
    def default_backups(self) -> Path:
        return default_backups(self.address)

    def require_present(self) -> None:
        """Fail if the file is gone, since SQLite would go on confirming writes to it."""
        try:
            if self.file is None or os.stat(self.file).st_ino == self._inode:
                return
        except OSError:
            pass
        raise Unavailable("its file has been moved, replaced or deleted")

    async def connect(self) -> tuple[AsyncConnection, object]:
        """A connection for the caller to keep and close, and the driver's own beneath it."""
        connection = await self.engine.connect()
        return connection, (await connection.get_raw_connection()).driver_connection

    async def version(self) -> str | None:
        """The schema's version, or None if empty. Fails for a newer or a foreign database."""
        async with self.engine.connect() as connection:
            return await connection.run_sync(_version)

    async def migrate(self) -> None:
        """Create the tables, or bring them up to this version. It makes no backup."""
        async with self.engine.begin() as connection:
            await connection.run_sync(_migrate)


def _sqlite(url: URL) -> AsyncEngine:
    # The driver then starts each write with BEGIN IMMEDIATE, and leaves reads alone.
    arguments = {"isolation_level": "IMMEDIATE", "timeout": PATIENCE}
    # Besides the readers, one writes and one is for backups and migrations.
    engine = create_async_engine(
        url,
        connect_args=arguments,
        pool_size=SQLITE_READERS + 2,
        max_overflow=0,
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        # Without secure_delete, what somebody erased would linger in the file's free pages.
        for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _version(connection: Connection) -> str | None:
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    version = None
    if "alembic_version" in tables:
        version = connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
    if not (isinstance(version, str) and len(version) == 4 and version.isdigit()):
        raise Unavailable("it holds another program's tables")
    if version > schema.VERSION:
        raise Unavailable("it was written by a newer Roundkeeper, so update this one")
    return version


def _migrate(connection: Connection) -> None:
    # Under a lock, since several processes may start at once.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        # Also makes a half-made schema impossible, which the driver would allow.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    version = _version(connection)
    if version is None:
        # Alembic is slow to import, and a test holds the migrations to this same schema.
        schema.metadata.create_all(connection, checkfirst=False)
        connection.exec_driver_sql(
            "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"
        )
        connection.execute(text("INSERT INTO alembic_version VALUES (:v)"), {"v": schema.VERSION})
    elif version < schema.VERSION:
        upgrade(connection)
    else:
        # A write, so that a read-only database is found now and not at the first command.
        connection.execute(text("UPDATE alembic_version SET version_num = version_num"))


def upgrade(connection: Connection, version: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, version)
