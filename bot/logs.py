"""The process's log, which never holds a token, a password or anything said in a game."""

import logging
import re
import traceback
from collections.abc import Iterable
from typing import Any

import discord

from bot.settings import Settings
from bot.storage.database import url_of
from bot.storage.postgres import passwords
from cogs.runtime.errors import REJECTED, for_log
from rules.service.storage.store import Unavailable

# An interaction's token is part of the address that answers it.
_ANSWER_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s'\"?]+")


def secrets_of(settings: Settings) -> list[str]:
    """The token, and any password in the database's address."""
    try:
        return [settings.token, *passwords(url_of(settings.database))]
    except Unavailable:
        return [settings.token]


def hide(line: str, secrets: Iterable[str]) -> str:
    for secret in filter(None, secrets):
        line = line.replace(secret, "[hidden]")
    return line


class Discreet(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("discord.app_commands") and record.exc_info:
            # discord.py would quote what was being typed.
            record.msg, record.args = "An autocomplete failed.", ()
        record.exc_text = None
        return hide(_ANSWER_TOKEN.sub(r"\1[hidden]", super().format(record)), self._secrets)

    def formatException(self, ei: Any) -> str:
        """The traceback and type, without the message, which could quote a secret roll."""
        error, parts = ei[1], list[str]()
        while error is not None and len(parts) < 5:
            frames = "".join(traceback.format_tb(error.__traceback__))
            parts.append(f"Traceback (most recent call last):\n{frames}{_named(error)}")
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nwhich led to:\n".join(reversed(parts))


def _named(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, discord.HTTPException):
        fields = re.findall(r"^In ([\w.]+):", error.text, re.M) if error.code in REJECTED else []
        return f"{name}: {', '.join([for_log(error), *fields])}"
    return f"{name}: {error}" if isinstance(error, OSError) else name


def start_logging(secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(secrets))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # If the log's own disk is full, logging would print each record's arguments as they are.
    logging.raiseExceptions = False
