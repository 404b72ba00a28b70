"""New databases for tests: SQLite always, and PostgreSQL under deploy/with-postgres.sh."""

import os
import secrets
from contextlib import asynccontextmanager

import pytest

POSTGRES = os.environ.get("ROUNDKEEPER_TEST_POSTGRES")


async def on_postgres(statement, address=POSTGRES):
    import asyncpg

    connection = await asyncpg.connect(address)
    try:
        return await connection.fetch(statement)
    finally:
        await connection.close()


@asynccontextmanager
async def new_postgres():
    name = f"roundkeeper_test_{secrets.token_hex(6)}"
    await on_postgres(f"CREATE DATABASE {name}")
    try:
        yield f"{POSTGRES.rpartition('/')[0]}/{name}"
    finally:
        await on_postgres(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
async def postgres():
    if not POSTGRES:
        pytest.skip("needs PostgreSQL: see deploy/with-postgres.sh")
    async with new_postgres() as address:
        yield address


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
async def address(request, tmp_path):
    if request.param == "sqlite":
        yield str(tmp_path / "game.db")
    else:
        async with new_postgres() as found:
            yield found


def lose_the_next_answer(store):
    """Let the store's next commit through, then fail as if the connection had dropped."""
    writer = store._writer

    async def lose(*args):
        del writer._send
        await writer._send(*args)
        raise ConnectionResetError

    writer._send = lose
