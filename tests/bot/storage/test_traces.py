"""Once someone is erased, no file of the database holds their words, and no later backup does."""

import asyncio
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.storage.backups import back_up
from bot.storage.store import SqlStore
from rules.service.storage.store import Commit, Entry, Rewrite, Unavailable

NAME = b"Zebedee"


def holding(folder, pattern="table.db*"):
    """The files that hold the name. Another process reads them, as closing a file drops locks."""
    script = f"import pathlib, sys\nfor p in pathlib.Path(sys.argv[1]).glob({pattern!r}):\n"
    script += f"    if {NAME!r} in p.read_bytes(): print(p.name)"
    return subprocess.check_output([sys.executable, "-Sc", script, folder], text=True).split()


def entry(number):
    return Entry(number, 1, 1, 0, 0, "noted", b'[["**%s** waves."]]' % NAME, None)


async def write(store, server, **parts):
    async def work(snapshot):
        return Commit(snapshot.revision + 1, **parts), None

    await store.transact(server, work)


async def leave_a_stage(store):
    """What a campaign import leaves if it is killed just now."""
    await write(store, -time.time_ns(), entries=[entry(n) for n in range(1, 200)])


@pytest.fixture
async def store(address):
    store = await SqlStore.open(address)
    yield store
    await store.close()


@pytest.mark.parametrize("by_host", [False, True])
@pytest.mark.parametrize("only_staged", [False, True])
async def test_an_erasure_leaves_nothing_in_the_files(table, tmp_path, by_host, only_staged):
    await table.play("as ann")
    if not only_staged:
        await table.play("/character create name:Zebedee template:Scout\n/check skill:Notice")
        await table.play("in dm\n/macro save name:Zebedee dice:d6")
    await leave_a_stage(table.bot.store)
    assert "table.db-wal" in holding(tmp_path)
    if by_host:
        line = f"privacy erase {table.world.users['ann'].id} --yes"
        env = {"ROUNDKEEPER_DATABASE": str(tmp_path / "table.db")}
        result = await asyncio.to_thread(CliRunner().invoke, main, line, env=env)
        assert result.exit_code == 0, result.output
    else:
        await table.play("/privacy erase\npress Erase")
    assert holding(tmp_path) == []


async def test_an_erasure_drops_a_campaign_that_waits_to_be_imported(table):
    await table.play("as ann\n/character create name:Zebedee template:Scout")
    (file,) = (await table.play("as gm\n/campaign export")).files
    await table.play(f"/campaign import file:{file}\nas ann\n/privacy erase\npress Erase")
    assert await table.bot.store.upload(table.world.channels["table"].guild.id) is None
    assert "Use /campaign import again" in await table.play("as gm\npress Replace")


async def test_a_backup_leaves_staged_rows_out(store, tmp_path):
    await write(store, 1, entries=[Entry(1, 1, 1, 0, 0, "noted", b"[]", None)])
    await leave_a_stage(store)
    await back_up(store.database, copy := tmp_path / "copy.db")
    assert NAME not in copy.read_bytes()
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("SELECT server FROM journal").fetchall() == [(1,)]


async def test_a_reader_delays_the_sweep_but_not_play(tmp_path):
    store = await SqlStore.open(str(tmp_path / "table.db"))
    await write(store, 1, entries=[entry(1)])
    with closing(sqlite3.connect(tmp_path / "table.db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM journal").fetchall()
        await write(store, 1, rewrite=Rewrite(removed=[1]))
        with pytest.raises(Unavailable, match="try again"):
            await store.sweep(patience=0)
        await write(store, 2)
        assert holding(tmp_path)
    await store.tidy()
    assert holding(tmp_path) == []
    await store.close()


@pytest.mark.parametrize("same_process", [True, False])
async def test_an_import_under_way_survives_a_sweep(store, same_process, monkeypatch):
    if not same_process:
        monkeypatch.setattr("bot.storage.rewrites._under_way", Forgetful())
    sweeps, tries, loop = [], [], asyncio.get_running_loop()

    def batches():
        tries.append(True)
        for number in range(1, 100):
            if number == 2 and not sweeps:
                sweeps.append(asyncio.run_coroutine_threadsafe(store.sweep(), loop))
            yield [entry(number)]

    await write(store, 1, rewrite=Rewrite(batches=batches))
    await asyncio.wrap_future(sweeps[0])
    assert len(await store.history(1, 0)) == 99 and len(tries) == (1 if same_process else 2)


class Forgetful(set):
    def add(self, stage):
        """As another process would, it knows of no stage."""
