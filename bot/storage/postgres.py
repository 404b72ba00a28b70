"""Connecting to PostgreSQL with an address as a hosting company hands it out.

Such addresses carry libpq's parameters, and some of other drivers. asyncpg knows only a part of
them. One that cannot be honoured is refused by name, since it may ask for a check.
"""

import os
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from rules.service.storage.store import Unavailable

# From the weakest to the strongest.
_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_MODE_ALIASES = {"true": "require", "1": "require", "no-verify": "require"}
_MODE_ALIASES |= {"false": "disable", "0": "disable"}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_VERSIONS = ("ssl_min_protocol_version", "ssl_max_protocol_version")
# SQLAlchemy reads these from the URL itself.
_FOR_SQLALCHEMY = ("host", "port", "user", "password", "database", "prepared_statement_cache_size")
_FOR_ASYNCPG = (
    *_FILES,
    *_VERSIONS,
    *("sslpassword", "sslnegotiation", "dbname", "passfile"),
    *("target_session_attrs", "krbsrvname", "gsslib"),
)
_SERVER_SETTINGS = {
    "fallback_application_name": "application_name",
    "application_name": "application_name",
    "options": "options",
    "schema": "search_path",
    "currentschema": "search_path",
}
# Tuning for other drivers, which bears on neither safety nor where the data goes.
_IGNORED = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "client_encoding", "sslcompression", "sslsni", "load_balance_hosts"),
    *("connection_limit", "pool_timeout", "socket_timeout", "uselibpqcompat", "supa"),
)
_CHOICES = {
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer"),
    "sslaccept": ("strict", "accept_invalid_certs"),
    "pgbouncer": ("true", "false"),
}
_KNOWN = {*_FOR_SQLALCHEMY, *_FOR_ASYNCPG, *_SERVER_SETTINGS, *_IGNORED, *_CHOICES}
_KNOWN |= {"ssl", "sslmode", "connect_timeout"}
# Supabase's addresses mark its transaction pooler by this port alone.
_POOLER_PORT = 6543


def engine_for(url: URL, patience: float) -> AsyncEngine:
    """`patience` is the seconds to wait for a lock or the server, unless the address says."""
    kept = {key.lower(): v for key, v in url.query.items() if key.lower() in _FOR_SQLALCHEMY}
    engine = create_async_engine(
        url.set(query=kept),
        connect_args=connect_arguments(url, patience),
        pool_size=4,
        max_overflow=0,
        hide_parameters=True,
    )
    # Not sent with the login, where a pooler would refuse it.
    limit_waits = (
        f"SELECT set_config(name, '{patience}s', false) FROM pg_settings "
        "WHERE name = 'lock_timeout' AND source <> 'client'"
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.run_async(lambda driver: driver.execute(limit_waits))

    return engine


def passwords(url: URL) -> list[str]:
    given = _parameters(url)
    return [p for p in (url.password, given.get("password"), given.get("sslpassword")) if p]


def asks_for_channel_binding(url: URL) -> bool:
    asked = _parameters(url).get("channel_binding") or os.environ.get("PGCHANNELBINDING", "")
    return asked.lower() == "require"


def connect_arguments(url: URL, patience: float) -> dict[str, Any]:
    """What asyncpg needs besides the host, the user and the database."""
    given = _parameters(url)
    _check(given)
    for key in given.keys() & _FILES:
        if (key, given[key]) != ("sslrootcert", "system"):
            given[key] = os.path.expanduser(given[key])
            if not os.path.isfile(given[key]):
                raise Unavailable(f"its {key}, {given[key]}, is not a file")
    settings = {name: given[key] for key, name in _SERVER_SETTINGS.items() if key in given}
    arguments: dict[str, Any] = {
        "dsn": "postgresql://?" + urlencode({k: given[k] for k in _FOR_ASYNCPG if k in given}),
        "ssl": _encryption(url, given),
        # As in libpq, 0 waits for ever.
        "timeout": float(given.get("connect_timeout", patience)) or None,
        "command_timeout": 120,
        "server_settings": {"application_name": "roundkeeper"} | settings,
    }
    if given.get("pgbouncer", "").lower() == "true" or url.port == _POOLER_PORT:
        # Each transaction may get another connection, which has other prepared statements.
        arguments |= {
            "statement_cache_size": 0,
            "prepared_statement_cache_size": 0,
            "prepared_statement_name_func": lambda: f"roundkeeper_{uuid4().hex}",
        }
    return arguments


def _parameters(url: URL) -> dict[str, str]:
    """The address's parameters. As in libpq, the last of a repeated one counts."""
    return {key.lower(): values[-1] for key, values in url.normalized_query.items()}


def _check(given: dict[str, str]) -> None:
    if unknown := sorted(given.keys() - _KNOWN):
        raise Unavailable(f"its address has {', '.join(unknown)}, which Roundkeeper cannot honour")
    for key, choices in _CHOICES.items():
        if key in given and given[key].lower() not in choices:
            raise Unavailable(f"its {key} must be {' or '.join(choices)}")
    if not given.get("connect_timeout", "0").isdecimal():
        raise Unavailable("its connect_timeout must be a whole number of seconds")


def _mode(given: dict[str, str]) -> str:
    """The strongest sslmode that the address asks for."""
    asked = [given[key].lower() for key in ("sslmode", "ssl") if key in given]
    asked = asked or [os.environ.get("PGSSLMODE") or "prefer"]
    modes = [_MODE_ALIASES.get(mode, mode).replace("_", "-") for mode in asked]
    if not set(modes) <= set(_MODES):
        raise Unavailable(f"its sslmode must be one of {', '.join(_MODES)}")
    if given.get("sslaccept", "").lower() == "strict":
        modes.append("verify-full")
    return max(modes, key=_MODES.index)


def _encryption(url: URL, given: dict[str, str]) -> str | ssl.SSLContext:
    mode, root = _mode(given), given.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if asks_for_channel_binding(url):
        hosts = url.normalized_query.get("host") or [url.host or os.environ.get("PGHOST", "/")]
        if mode == "disable" or any(host.startswith("/") for host in hosts):
            raise Unavailable("its channel_binding=require needs an encrypted connection")
        # asyncpg has no channel binding. Checking the server's certificate and name is the
        # other way to keep out a go-between, and is done before any password is sent.
        mode = "verify-full"
    if mode == "disable":
        return mode
    if root == "system":
        return _trusting_the_system(given)
    if root:
        # Below verify-ca, asyncpg could connect without looking at the certificate.
        return max(mode, "verify-ca", key=_MODES.index)
    if mode.startswith("verify") and not Path("~/.postgresql/root.crt").expanduser().exists():
        return _trusting_the_system(given)
    return mode


def _trusting_the_system(given: dict[str, str]) -> ssl.SSLContext:
    """Check the server's name too, since anyone can get a certificate from a public authority."""
    given = {k: v for k in _FILES if (v := os.environ.get(f"PG{k.upper()}"))} | given
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if "sslcert" in given:
        context.load_cert_chain(given["sslcert"], given.get("sslkey"), given.get("sslpassword", ""))
    if "sslcrl" in given:
        context.load_verify_locations(given["sslcrl"])
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    for key, limit in zip(_VERSIONS, ("minimum_version", "maximum_version"), strict=True):
        if key in given:
            if given[key] not in ("TLSv1.2", "TLSv1.3"):
                raise Unavailable(f"its {key} must be TLSv1.2 or TLSv1.3")
            setattr(context, limit, ssl.TLSVersion[given[key].replace(".", "_")])
    return context
