"""Settings, the log, and backing off."""

import logging
import os
import sys

import pytest

from bot.logs import Discreet
from bot.serve import back_off
from bot.settings import BadSetting, load_settings


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in os.environ:
        if name.startswith(("ROUNDKEEPER_", "DISCORD_")):
            monkeypatch.delenv(name)

    def load(content):
        (tmp_path / ".env").write_bytes(content.encode())
        return load_settings()

    return load


def test_a_file_as_people_save_it(settings, monkeypatch):
    monkeypatch.setenv("ROUNDKEEPER_SHARD_COUNT", "4")
    found = settings(
        '\ufeffdiscord_token = "a.b.c" \r\n\r\n'
        "ROUNDKEEPER_SHARD_COUNT=2\r\nROUNDKEEPER_SHARDS=3, 1,3"
    )
    assert (found.token, found.shard_count, found.shards) == ("a.b.c", 4, [1, 3])
    assert (found.metrics_port, found.metrics_host) == (None, "127.0.0.1")
    assert "a.b.c" not in repr(found)


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN=“a.b.c”",
        "ROUNDKEEPER_SHARDS=0",
        "ROUNDKEEPER_SHARDS=2\nROUNDKEEPER_SHARD_COUNT=2",
        "ROUNDKEEPER_SHARD_COUNT=1,2",
        "ROUNDKEEPER_METRICS_PORT=" + "9" * 5000,
        "ROUNDKEEPER_BACKUPS_KEPT=-1",
        "ROUNDKEEPER_PRIVACY_URL=ask me",
    ],
    ids=lambda line: line[:30],
)
def test_a_bad_setting_is_named(settings, line):
    with pytest.raises(BadSetting, match=line.partition("=")[0]):
        settings(line)


def test_the_log_holds_no_secret():
    roll = "Stealth = " + str(17 * 101)
    try:
        raise RuntimeError(roll) from KeyError(roll)
    except RuntimeError:
        message = "a.b.c failed at /webhooks/12/aW50ZXJ/messages"
        record = logging.LogRecord("cogs", logging.ERROR, "", 0, message, (), sys.exc_info())
    line = Discreet(["a.b.c", ""]).format(record)
    assert not any(secret in line for secret in ("1717", "a.b.c", "aW50ZXJ"))
    assert all(clue in line for clue in ("KeyError", "RuntimeError", "test_running.py"))


@pytest.mark.parametrize("shards", [1, 4, 16])
def test_a_crash_loop_never_spends_the_days_logins(shards):
    remaining, left = 1000, 86_400.0
    assert back_off(1000, remaining, left, shards) == 0
    while (left := left - 1 - back_off(1000, remaining, left, shards)) > 0:
        remaining -= shards
    assert 0 < remaining < 100
