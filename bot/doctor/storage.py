"""Looking at the database and its backups, without creating or changing either."""

import os
from functools import partial
from pathlib import Path

from sqlalchemy import text

from bot.doctor.finding import Finding
from bot.settings import Settings
from bot.storage import backups, postgres, schema
from bot.storage.database import Database, default_backups, file_of, name_of, reason, shown, url_of
from rules.core.character.effects import DAY
from rules.core.text.render import plural
from rules.service.storage.store import Unavailable

# Yesterday's backup can be nearly two days old just before today's is made.
STALE_DAYS = 2
_CAN_CREATE = "SELECT has_schema_privilege(current_schema(), 'CREATE')"
_CAN_WRITE = """
    SELECT bool_and(has_table_privilege(name, action))
    FROM unnest(ARRAY['servers', 'documents', 'journal', 'alembic_version']) AS name,
        unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) AS action"""


async def database(address: str) -> Finding:
    found = partial(Finding, subject="Database")
    try:
        return found("ok", text=f"{shown(address)} {await _state_of(address)}")
    except Exception as error:
        return found("fault", text=f"{shown(address)} cannot be used: {reason(error)}.")


async def _state_of(address: str) -> str:
    if file := file_of(address):
        # SQLite also writes files beside its own.
        _require_writable(file.parent)
        if not file.exists():
            return "does not exist yet. The bot makes it when it starts."
        if not os.access(file, os.R_OK | os.W_OK):
            raise Unavailable("this user may not read and write it")
    opened = Database(address, only_looking=True)
    try:
        version = await opened.version()
        if damage := await backups.damage(opened):
            raise Unavailable(f"it is damaged, so restore a backup ({damage[-1].splitlines()[-1]})")
        if file is None:
            await _require_rights(opened, _CAN_WRITE if version else _CAN_CREATE)
    finally:
        await opened.engine.dispose()
    if version is None:
        state = "is empty. The bot sets it up when it starts."
    elif version < schema.VERSION:
        state = "is of an older version. The bot backs it up and migrates it when it starts."
    else:
        state = "is up to date, and can be written to."
    if file is None and postgres.asks_for_channel_binding(url_of(address)):
        state += " Its certificate and name were checked, in place of channel binding."
    return state


async def _require_rights(opened: Database, question: str) -> None:
    async with opened.engine.connect() as connection:
        if await connection.scalar(text("SHOW transaction_read_only")) == "on":
            raise Unavailable("it is read-only")
        if not await connection.scalar(text(question)):
            raise Unavailable("its user may not create or write Roundkeeper's tables")


def _require_writable(folder: Path) -> Path:
    """Return the folder, or the nearest one above it that exists, if files can be made there."""
    nearest = next(p for p in (folder.absolute(), *folder.absolute().parents) if p.exists())
    if not nearest.is_dir():
        raise Unavailable(f"{nearest} is not a folder")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise Unavailable(f"this user may not write in {nearest}")
    return nearest


def daily_backups(settings: Settings, now: float) -> Finding:
    found = partial(Finding, subject="Backups")
    if not settings.backups_kept:
        return found("warning", text="They are off, since ROUNDKEEPER_BACKUPS_KEPT is 0.")
    try:
        file, name = file_of(settings.database), name_of(settings.database)
    except Unavailable:
        return found(
            "warning", text="They cannot be checked until the database's address is right."
        )
    folder = settings.backups or default_backups(settings.database)
    try:
        nearest = _require_writable(folder)
        if file and file.is_file() and not backups.has_room(nearest, file):
            raise Unavailable("its disk has too little room")
        latest = backups.latest_daily(name, folder)
    except (Unavailable, OSError) as error:
        text = f"None can be made in {folder}: {reason(error)}."
        return found("fault", text=f"{text} Mend that, or set ROUNDKEEPER_BACKUPS.")
    if latest is None:
        return found("ok", text=f"None yet. The bot makes one each day, in {folder}.")
    made, path = latest
    if (days := int((now - made) // DAY)) >= STALE_DAYS:
        text = f"The latest, {path}, is {plural(days, 'day')} old."
        return found("warning", text=f"{text} The bot makes one each day that it runs.")
    return found("ok", text=f"The latest is {path}.")
