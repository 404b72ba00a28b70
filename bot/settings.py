"""What the host sets, in the environment or in `.env`."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path


class BadSetting(Exception):
    """Its message tells the host what to change."""


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    database: str = field(repr=False)
    shard_count: int | None = None
    shards: list[int] | None = None
    metrics_port: int | None = None


def load_settings() -> Settings:
    """The environment wins over `.env` in the current folder."""
    try:
        found = {**dotenv_values(Path(".env"), encoding="utf-8-sig"), **os.environ}
    except (OSError, UnicodeError):
        raise BadSetting("The .env file cannot be read. Save it as UTF-8 text.") from None
    values = {name.upper(): (value or "").strip() for name, value in found.items()}

    def numbers(name: str, least: int, most: int) -> list[int]:
        parts = values.get(name, "").replace(",", " ").split()
        if not all(p.isascii() and p.isdigit() and least <= int(p) <= most for p in parts):
            raise BadSetting(f"{name} takes whole numbers from {least} to {most}.")
        return [int(part) for part in parts]

    count = next(iter(numbers("ROUNDKEEPER_SHARD_COUNT", 1, 65535)), None)
    if values.get("ROUNDKEEPER_SHARDS") and count is None:
        raise BadSetting("ROUNDKEEPER_SHARDS needs ROUNDKEEPER_SHARD_COUNT as well.")
    return Settings(
        values.get("DISCORD_TOKEN", ""),
        values.get("ROUNDKEEPER_DATABASE")
        or str(user_data_path("roundkeeper", appauthor=False) / "roundkeeper.db"),
        count,
        numbers("ROUNDKEEPER_SHARDS", 0, (count or 1) - 1) or None,
        next(iter(numbers("ROUNDKEEPER_METRICS_PORT", 1, 65535)), None),
    )
