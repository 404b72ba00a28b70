"""PostgreSQL addresses as hosting companies hand them out."""

import os
import ssl

import pytest
from sqlalchemy import text

from bot.logs import secrets_of
from bot.settings import Settings
from bot.storage.backups import open_database
from bot.storage.database import url_of
from bot.storage.postgres import connect_arguments
from rules.service.storage.store import Unavailable
from tests.databases import on_postgres

CERT = os.environ.get("ROUNDKEEPER_TEST_POSTGRES_CERT")
ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.fixture(autouse=True)
def no_settings_of_this_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in list(os.environ):
        if name.startswith("PG"):
            monkeypatch.delenv(name)


@pytest.fixture
def ask(postgres):
    """Open the database with these parameters, and answer a query."""
    if not CERT:
        pytest.skip("needs PostgreSQL with TLS: see deploy/with-postgres.sh")

    async def ask(parameters, query=ENCRYPTED, host="localhost"):
        address = f"{postgres.replace('127.0.0.1', host)}?{parameters.replace('CERT', CERT)}"
        database = await open_database(address)
        try:
            async with database.engine.connect() as connection:
                return await connection.scalar(text(query))
        finally:
            await database.engine.dispose()

    return ask


def arguments(parameters):
    return connect_arguments(url_of(f"postgres://ann:pw@localhost/game?{parameters}"), 5)


async def test_pasted_addresses_connect_encrypted(ask, monkeypatch):
    for parameters in [
        "sslmode=require",
        "ssl=true",
        "sslmode=no-verify",
        "sslmode=verify-full&sslrootcert=CERT&connect_timeout=10&target_session_attrs=read-write",
        "sslmode=require&channel_binding=require&sslrootcert=CERT",
        "sslmode=require&channel_binding=prefer&gssencmode=disable&keepalives=1",
        "sslmode=require&pgbouncer=true&connection_limit=1&schema=public",
    ]:
        assert await ask(parameters) is True, parameters
    assert await ask("sslmode=verify-ca&sslrootcert=CERT", host="127.0.0.1") is True
    assert await ask("sslmode=disable") is False
    # As if a public authority had signed it.
    monkeypatch.setenv("SSL_CERT_FILE", CERT)
    for parameters in ["sslmode=require&channel_binding=require", "sslrootcert=system"]:
        assert await ask(parameters) is True, parameters
        with pytest.raises(Unavailable, match="mismatch"):
            await ask(parameters, host="127.0.0.1")


async def test_a_server_that_fails_a_check_is_refused(ask):
    for parameters, host in [
        ("sslmode=require&channel_binding=require", "localhost"),
        ("sslmode=verify-full", "localhost"),
        ("sslmode=verify-ca", "localhost"),
        ("sslrootcert=system", "localhost"),
        ("sslaccept=strict", "localhost"),
        ("sslmode=verify-full&sslrootcert=CERT", "127.0.0.1"),
        ("channel_binding=require&sslrootcert=CERT", "127.0.0.1"),
    ]:
        with pytest.raises(Unavailable, match="certificate is not trusted"):
            await ask(parameters, host=host)


async def test_settings_reach_the_server(ask, postgres):
    assert await ask("", "SHOW application_name") == "roundkeeper"
    assert await ask("application_name=my%20bot", "SHOW application_name") == "my bot"
    assert await ask("", "SHOW lock_timeout") == "5s"
    assert await ask("options=-c%20lock_timeout%3D9s", "SHOW lock_timeout") == "9s"
    await on_postgres("CREATE SCHEMA game", postgres)
    assert await ask("schema=game", "SELECT count(*) FROM game.servers") == 0


@pytest.mark.parametrize(
    ("parameters", "named"),
    [
        ("sslmod=require", "sslmod"),
        ("sslmode=verify", "sslmode"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("gssencmode=require", "gssencmode"),
        ("channel_binding=required", "channel_binding"),
        ("channel_binding=require&sslmode=disable", "encrypted"),
        ("channel_binding=require&host=/nowhere", "encrypted"),
        ("sslrootcert=missing.pem", "missing.pem"),
        ("connect_timeout=soon", "connect_timeout"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(parameters, named):
    with pytest.raises(Unavailable, match=named):
        arguments(parameters)


def test_the_stronger_check_wins(monkeypatch):
    assert arguments("ssl=false&SSLMode=Require")["ssl"] == "require"
    assert arguments(f"sslrootcert={__file__}")["ssl"] == "verify-ca"
    context = arguments("sslmode=verify-ca&ssl_min_protocol_version=TLSv1.3")["ssl"]
    assert context.check_hostname and context.minimum_version == ssl.TLSVersion.TLSv1_3
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    assert arguments(f"sslrootcert={__file__}")["ssl"] == "verify-full"


def test_the_time_to_connect():
    given = ["", "connect_timeout=15", "connect_timeout=0"]
    assert [arguments(one)["timeout"] for one in given] == [5, 15, None]


def test_a_pooler_is_sent_no_setting_that_it_would_refuse():
    assert arguments("")["server_settings"] == {"application_name": "roundkeeper"}


def test_every_password_is_a_secret():
    settings = Settings("t", "postgres://ann:one@localhost/game?password=two&sslpassword=three")
    assert secrets_of(settings) == ["t", "one", "two", "three"]
