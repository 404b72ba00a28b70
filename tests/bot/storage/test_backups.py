"""Backups taken while play goes on, their rotation, and the copy made before a migration."""

import asyncio
import shutil
from types import SimpleNamespace

import pytest

from bot.storage import backups, database, schema
from bot.storage.store import SqlStore
from rules.core.character.effects import DAY
from rules.service.storage.store import Unavailable
from tests.bot.storage.test_store import add_one, count_in

NOON = 1_800_000_000 // DAY * DAY + DAY // 2
LATER = """
from alembic import op
revision, down_revision = "9000", "{}"
def upgrade():
    op.execute("DELETE FROM documents")
    {}
"""


async def counted(path):
    copy = await SqlStore.open(str(path))
    try:
        return count_in(await copy.read(1)), len(await copy.entries(1, None, most=10**6))
    finally:
        await copy.close()


async def test_a_backup_amid_play_is_one_moment(address, tmp_path):
    store, playing = await SqlStore.open(address), True

    async def play():
        while playing:
            await store.transact(1, add_one)

    await store.transact(1, add_one)
    player = asyncio.create_task(play())
    await backups.back_up(store.database, tmp_path / "copy.db")
    playing = False
    await player
    await store.close()
    assert [path.name for path in tmp_path.glob("*copy*")] == ["copy.db"]
    count, entries = await counted(tmp_path / "copy.db")
    assert count == entries > 0


async def test_daily_backups_rotate_and_leave_other_files(tmp_path):
    store, folder = await SqlStore.open(str(tmp_path / "game.db")), tmp_path / "backups"
    old = await backups.keep(store.database, folder, "before-restore", NOON - 27 * DAY)
    young = await backups.keep(store.database, folder, "before-0002", NOON)
    (mine := folder / "game-daily-mine.db").touch()
    made = []
    for day in range(5):
        made.append(await backups.daily(store.database, folder, 3, NOON + day * DAY))
        assert await backups.daily(store.database, folder, 3, NOON + day * DAY + 3600) is None
    await store.close()
    assert set(folder.iterdir()) == {*made[2:], young, mine} and not old.exists()


async def test_a_failed_backup_drops_no_older_one(tmp_path, monkeypatch):
    store, folder = await SqlStore.open(str(tmp_path / "game.db")), tmp_path / "backups"
    first = await backups.daily(store.database, folder, 1, NOON)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100))
    with pytest.raises(Unavailable, match="too little room"):
        await backups.daily(store.database, folder, 1, NOON + DAY)
    await store.close()
    assert list(folder.iterdir()) == [first]


@pytest.mark.parametrize("ending", ["pass", "raise ValueError('halfway')"])
async def test_a_migration_is_backed_up_and_whole_or_absent(address, tmp_path, monkeypatch, ending):
    store = await SqlStore.open(address)
    await store.transact(1, add_one)
    await store.close()
    migrations = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    (migrations / "versions/later.py").write_text(LATER.format(schema.VERSION, ending))
    with monkeypatch.context() as later:
        later.setattr(database, "MIGRATIONS", migrations)
        later.setattr(schema, "VERSION", "9000")
        if ending == "pass":
            await (await SqlStore.open(address, tmp_path / "backups")).close()
            assert await counted(address) == (0, 1)
        else:
            with pytest.raises(Unavailable, match="halfway"):
                await SqlStore.open(address, tmp_path / "backups")
    (copy,) = (tmp_path / "backups").glob("*-before-9000-*.db")
    assert await counted(copy) == (1, 1)
    if ending == "pass":
        with pytest.raises(Unavailable, match="newer"):
            await SqlStore.open(address)
    else:
        assert await counted(address) == (1, 1)
