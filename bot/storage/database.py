"""Opening the database, and bringing its tables up to date."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, inspect, make_url, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage import schema
from rules.service.store import Unavailable

MIGRATIONS = Path(__file__).with_name("migrations")
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg"}


def url_of(database: str) -> URL:
    """A path, or a SQLAlchemy URL whose driver may be left out."""
    if "://" not in database:
        return URL.create(_DRIVERS["sqlite"], database=str(Path(database).expanduser()))
    url = make_url(database.replace("postgres://", "postgresql://", 1))
    return url.set(drivername=_DRIVERS.get(url.get_backend_name(), url.drivername))


def reason(error: Exception) -> str:
    """The driver's own words, without the statement and the players' text in it."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0] or type(cause).__name__


async def open_engine(database: str) -> AsyncEngine:
    engine = None
    try:
        engine = _engine(url_of(database))
        async with engine.begin() as connection:
            await connection.run_sync(_migrate)
    except (SQLAlchemyError, OSError, ImportError, Unavailable) as error:
        if engine:
            await engine.dispose()
        raise Unavailable(reason(error)) from None
    return engine


def _engine(url: URL) -> AsyncEngine:
    if url.get_backend_name() != "sqlite":
        return create_async_engine(url, pool_size=4, max_overflow=0, hide_parameters=True)
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    # The driver then starts each write with BEGIN IMMEDIATE, and leaves reads alone.
    arguments = {"isolation_level": "IMMEDIATE", "timeout": 5}
    engine = create_async_engine(
        url, connect_args=arguments, pool_size=3, max_overflow=0, hide_parameters=True
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _migrate(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        # Also makes a half-made schema impossible, which the driver would allow.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    if not inspect(connection).has_table("alembic_version"):
        # Alembic is slow to import, and a test holds the migrations to this same schema.
        schema.metadata.create_all(connection, checkfirst=False)
        connection.exec_driver_sql(
            "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"
        )
        connection.execute(text("INSERT INTO alembic_version VALUES (:v)"), {"v": schema.VERSION})
        return
    version = connection.execute(text("SELECT version_num FROM alembic_version")).scalar_one()
    if version > schema.VERSION:
        raise Unavailable("it was written by a newer Roundkeeper, so update this one")
    if version < schema.VERSION:
        upgrade(connection)
    # A write, so that a read-only file is found now and not at the first command.
    connection.execute(text("UPDATE alembic_version SET version_num = version_num"))


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
