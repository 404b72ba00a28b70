"""The store, on each database: nothing confirmed is lost, and a failure says what it knows."""

import asyncio
import os
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.storage import database, schema, store
from bot.storage.database import Database, file_of, shown, upgrade, url_of
from bot.storage.postgres import connect_arguments as postgres_arguments
from bot.storage.store import SqlStore
from rules.errors import Refusal
from rules.service.storage.store import (
    REPLAYS_KEPT,
    UPLOAD,
    Commit,
    Document,
    Entry,
    Rewrite,
    Unavailable,
)
from tests.databases import lose_the_next_answer, on_postgres

BIG = (1 << 62) + 5


@pytest.fixture
async def opener(address):
    stores = []

    async def open_one():
        stores.append(await SqlStore.open(address))
        return stores[-1]

    yield open_one
    for each in stores:
        await each.close()


def entry(number, channel=7, audience=0, actor=3, lines=b"[]"):
    return Entry(number, channel, actor, 0, audience, "live", lines, b"{}")


def count_in(snapshot):
    found = snapshot.documents.get("count", {}).get(0)
    return int(found.body) if found else 0


async def add_one(snapshot):
    count, revision = count_in(snapshot) + 1, snapshot.revision + 1
    await asyncio.sleep(0)
    return Commit(revision, {("count", 0): Document(b"%d" % count)}, [entry(revision)]), count


def commit(**parts):
    async def work(snapshot):
        return Commit(snapshot.revision + 1, **parts), None

    return work


async def test_simultaneous_changes_lose_none(opener):
    one = await opener()
    counts = await asyncio.gather(*(one.transact(BIG, add_one) for _ in range(200)))
    assert sorted(counts) == list(range(1, 201))
    assert count_in(await (await opener()).read(BIG)) == 200


async def test_two_processes_lose_none_of_each_others(opener):
    stores = await asyncio.gather(opener(), opener())
    await asyncio.gather(*(s.transact(n % 4, add_one) for n in range(20) for s in stores))
    for each in stores:
        assert [count_in(await each.read(n, fresh=True)) for n in range(4)] == [10] * 4


async def test_tidying_drops_what_another_process_changed(opener):
    one, other = await opener(), await opener()
    await one.transact(1, add_one)
    await other.transact(1, add_one)
    await one.tidy()
    assert count_in(await one.read(1)) == 2


async def test_a_purged_server_is_not_brought_back_from_a_cache(opener):
    one, other = await opener(), await opener()
    for _ in range(3):
        await one.transact(1, add_one)
    await other.transact(1, commit(rewrite=Rewrite(purge=True)))
    assert await other.servers() == [] and await other.history(1, 0) == []
    assert await one.transact(1, add_one) == 1


async def test_a_refusal_or_a_bad_write_harms_no_other(opener):
    one = await opener()

    async def refuse(snapshot):
        raise Refusal("No.")

    for server in (1, 2, 3):
        await one.read(server)
    too_big = commit(documents={("count", 1 << 70): Document(b"1")})
    results = await asyncio.gather(
        one.transact(1, refuse),
        one.transact(2, too_big),
        one.transact(3, add_one),
        return_exceptions=True,
    )
    assert [type(result) for result in results] == [Refusal, Unavailable, int]
    assert await one.servers() == [3]


async def test_a_cancelled_command_is_whole_or_absent(opener):
    one = await opener()
    for ticks in range(12):
        task = asyncio.create_task(one.transact(1, add_one))
        for _ in range(ticks):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        count = await one.transact(1, add_one)
        assert len(await one.history(1, 0)) == count
    assert count_in(await (await opener()).read(1)) == count


async def test_the_cache_stays_within_its_size(opener, monkeypatch):
    monkeypatch.setattr(store, "CACHE_BYTES", 1000)
    one = await opener()
    await asyncio.gather(*(one.transact(n, add_one) for n in range(30) for _ in range(2)))
    assert one.cached_bytes <= 1000
    assert [count_in(await one.read(n)) for n in range(30)] == [2] * 30


async def test_old_entries_keep_their_text_and_lose_their_documents(opener):
    one = await opener()
    entries = [entry(n) for n in range(1, REPLAYS_KEPT + 3)] + [entry(1000, channel=8)]
    await one.transact(1, commit(entries=entries))
    one.link(1, 2, BIG)
    await one.tidy()
    found = [await (await opener()).entry(1, 2), await one.entry(1, 3), await one.entry(1, 1000)]
    assert [(e.lines, e.replay, e.message) for e in found] == [
        (b"[]", None, BIG),
        (b"[]", b"{}", None),
        (b"[]", b"{}", None),
    ]
    assert await one.entry(2, 3) is None


async def test_a_rewrite_is_whole_or_absent(opener):
    one = await opener()
    await one.transact(1, commit(entries=[entry(1), entry(2, audience=9), entry(3, audience=-1)]))

    def broken():
        yield [entry(5)]
        raise OSError("halfway")

    with pytest.raises(OSError):
        await one.transact(1, commit(rewrite=Rewrite(clear=True, batches=broken)))
    assert [e.id for e in await one.history(1, 0)] == [1, 2, 3]
    rewrite = Rewrite(clear=True, batches=lambda: [[entry(5)]])
    await one.transact(1, commit(entries=[entry(6)], rewrite=rewrite))
    left = await one.history(1, 0, replays=True)
    assert [(e.id, bool(e.replay)) for e in left] == [(2, False), (5, True), (6, True)]


async def test_others_play_on_while_a_rewrite_is_staged(opener):
    one, other, seen = await opener(), await opener(), []

    def batches():
        for number in range(1, 20):
            seen.append(playing.done())
            yield [entry(number)]

    await one.read(2)
    playing = asyncio.create_task(one.transact(2, add_one))
    await one.transact(1, commit(rewrite=Rewrite(batches=batches)))
    assert any(seen) and len(await one.history(1, 0)) == 19

    # What a process that died while staging leaves behind is hidden, and then cleared.
    await other.transact(-5, commit(entries=[entry(1)]))
    assert await one.servers(personal=True) == [1, 2]
    await one.tidy()
    async with one.engine.connect() as connection:
        left = await connection.exec_driver_sql("SELECT DISTINCT server FROM journal")
        assert sorted(left.scalars()) == [1, 2]


async def test_finding_things_across_servers(opener):
    one, digits = await opener(), b"%d" % BIG
    await one.transact(1, commit(documents={("a", 1): Document(b"{}", BIG, due=50)}))
    await one.transact(2, commit(documents={("a", 1): Document(b"[%s]" % digits, due=51)}))
    await one.transact(3, commit(entries=[entry(1, actor=BIG)]))
    await one.transact(4, commit(entries=[entry(1, lines=b'["<@%s>"]' % digits)]))
    await one.transact(5, commit(documents={(UPLOAD, 0): Document(b"\0\xff")}))
    await one.transact(BIG, commit(documents={("macros", BIG): Document(b"{}", BIG)}))
    assert [snapshot.server for snapshot in await one.snapshots_of(BIG)] == [1, BIG]
    assert await one.servers_naming(BIG) == [1, 2, 3, 4, BIG]
    assert await one.servers() == [1, 2, 3, 4, 5]
    assert await one.due(50) == [(1, "a", 1)]
    assert await one.upload(5) == b"\0\xff" and await one.upload(4) is None
    for each in (one, await opener()):
        assert not any((await each.read(5)).documents.values())


# Faults.


@asynccontextmanager
async def locked(address):
    if file_of(address):
        with closing(sqlite3.connect(address, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield
    else:
        import asyncpg

        other = await asyncpg.connect(address)
        await other.execute("BEGIN; LOCK servers IN EXCLUSIVE MODE")
        yield
        await other.close()


async def test_a_locked_database_changes_nothing_and_recovers(opener, address, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.3)
    one = await opener()
    await one.transact(1, add_one)
    async with locked(address):
        with pytest.raises(Unavailable, match="lock") as failure:
            await one.transact(1, add_one)
        assert not failure.value.unsure and count_in(await one.read(1)) == 1
        with pytest.raises(Unavailable):
            await one.ping()
    await one.ping()
    assert await one.transact(1, add_one) == 2


async def test_a_deleted_file_confirms_nothing(tmp_path):
    one = await SqlStore.open(str(path := tmp_path / "game.db"))
    await one.transact(1, add_one)
    path.rename(tmp_path / "elsewhere")
    with pytest.raises(Unavailable, match="moved, replaced or deleted"):
        await one.transact(1, add_one)
    assert not path.exists()
    (tmp_path / "elsewhere").rename(path)
    assert await one.transact(1, add_one) == 2
    await one.close()


async def test_postgres_restarting_or_going_away(postgres):
    name = postgres.rpartition("/")[2]
    cut = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    one = await SqlStore.open(postgres)
    await one.transact(1, add_one)
    await one.ping()
    await on_postgres(cut)
    assert await one.transact(1, add_one) == 2
    await on_postgres(cut)
    assert count_in(await one.read(1, fresh=True)) == 2

    await on_postgres(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    await on_postgres(cut)
    for attempt in (one.transact(1, add_one), one.ping()):
        with pytest.raises(Unavailable) as failure:
            await attempt
        assert not failure.value.unsure
    await on_postgres(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert await one.transact(1, add_one) == 3
    await one.close()


async def test_a_commit_whose_answer_is_lost_is_unsure_and_never_repeated(opener):
    one = await opener()

    lose_the_next_answer(one)
    with pytest.raises(Unavailable) as failure:
        await one.transact(1, add_one)
    assert failure.value.unsure and count_in(await one.read(1)) == 1


# Opening.


async def test_the_migrations_give_the_schema(address):
    def differences(connection):
        upgrade(connection)
        context = MigrationContext.configure(connection)
        return context.get_current_revision(), compare_metadata(context, schema.metadata)

    fresh = Database(address, create=True)
    async with fresh.engine.begin() as connection:
        assert await connection.run_sync(differences) == (schema.VERSION, [])
    await fresh.engine.dispose()


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "newer Roundkeeper"),
        ("CREATE TABLE recipes (name)", "another program"),
    ],
)
async def test_a_database_that_is_not_ours_to_change_is_untouched(tmp_path, script, why):
    with closing(sqlite3.connect(path := tmp_path / "game.db")) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(Unavailable, match=why):
        await SqlStore.open(str(path))
    assert path.read_bytes() == before and os.listdir(tmp_path) == ["game.db"]


@pytest.mark.parametrize("bad", ["sqlite://", "mysql://a/b", "://", "postgresql://h:port/db", "."])
async def test_an_address_that_could_not_keep_data_is_refused(bad):
    with pytest.raises(Unavailable):
        await SqlStore.open(bad)


def test_addresses():
    given = "postgres://ann:hunter2@localhost/game?sslmode=require"
    assert postgres_arguments(url_of(given), 5)["ssl"] == "require"
    assert shown(given) == "postgresql://ann:***@localhost/game"


@pytest.mark.skipif(os.name != "posix", reason="file modes")
async def test_a_new_file_is_private_and_durable(tmp_path):
    one = await SqlStore.open(str(path := tmp_path / "new folder" / "50% game?.db"))
    async with one.engine.connect() as connection:
        pragmas = [
            (await connection.exec_driver_sql(f"PRAGMA {name}")).scalar()
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    await one.close()
    assert pragmas == ["wal", 2, 1] and path.stat().st_size and not path.stat().st_mode & 0o077
