"""What the host sets, in the environment or in `.env`."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

BACKUPS_KEPT = 7


class BadSetting(Exception):
    """Its message tells the host what to change."""


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    database: str = field(repr=False)
    shard_count: int | None = None
    shards: list[int] | None = None
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    # None for the database's own default.
    backups: Path | None = None
    backups_kept: int = BACKUPS_KEPT
    privacy_url: str = ""

    def shards_here(self, advised: int) -> int:
        """How many shards this process runs, given how many Discord advises in all."""
        return len(self.shards or ()) or self.shard_count or advised


def load_settings() -> Settings:
    """The environment wins over `.env` in the current folder."""
    try:
        found = {**dotenv_values(Path(".env"), encoding="utf-8-sig"), **os.environ}
    except (OSError, UnicodeError):
        raise BadSetting("The .env file cannot be read. Save it as UTF-8 text.") from None
    values = {name.upper(): (value or "").strip() for name, value in found.items()}

    def numbers(name: str, least: int, most: int) -> list[int]:
        parts = values.get(name, "").replace(",", " ").split()
        if not all(re.fullmatch("[0-9]{1,9}", p) and least <= int(p) <= most for p in parts):
            raise BadSetting(f"{name} takes whole numbers from {least} to {most}.")
        return sorted({int(part) for part in parts})

    def number(name: str, least: int, most: int) -> int | None:
        if len(given := numbers(name, least, most)) > 1:
            raise BadSetting(f"{name} takes one whole number from {least} to {most}.")
        return given[0] if given else None

    token = values.get("DISCORD_TOKEN", "").removeprefix("Bot ")
    if not re.fullmatch("[!-~]*", token):
        raise BadSetting("DISCORD_TOKEN has a space or a strange character in it. Copy it again.")
    count = number("ROUNDKEEPER_SHARD_COUNT", 1, 65535)
    if values.get("ROUNDKEEPER_SHARDS") and count is None:
        raise BadSetting("ROUNDKEEPER_SHARDS needs ROUNDKEEPER_SHARD_COUNT as well.")
    policy = values.get("ROUNDKEEPER_PRIVACY_URL", "")
    if policy and not re.fullmatch(r"https?://[^\s<>()]{1,500}", policy):
        raise BadSetting("ROUNDKEEPER_PRIVACY_URL takes a web address that starts with https://.")
    backups, kept = values.get("ROUNDKEEPER_BACKUPS"), number("ROUNDKEEPER_BACKUPS_KEPT", 0, 365)
    return Settings(
        token=token,
        database=values.get("ROUNDKEEPER_DATABASE")
        or str(user_data_path("roundkeeper", appauthor=False) / "roundkeeper.db"),
        shard_count=count,
        shards=numbers("ROUNDKEEPER_SHARDS", 0, (count or 1) - 1) or None,
        metrics_port=number("ROUNDKEEPER_METRICS_PORT", 1, 65535),
        metrics_host=values.get("ROUNDKEEPER_METRICS_HOST") or "127.0.0.1",
        backups=Path(backups).expanduser() if backups else None,
        backups_kept=BACKUPS_KEPT if kept is None else kept,
        privacy_url=policy,
    )
