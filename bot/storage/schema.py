"""The tables.

A change here needs a migration and a new VERSION. So does a change to a document's shape, even
if its migration is empty: that is how an older Roundkeeper knows to leave the database alone.
"""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Index,
    LargeBinary,
    MetaData,
    String,
    Table,
    text,
)

VERSION = "0007"
metadata = MetaData()

servers = Table(
    "servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    # Every write names the revision that it read, so neither a cache nor a second process can
    # lose another's.
    Column("revision", BigInteger, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    Column("server", BigInteger, ForeignKey(servers.c.id, ondelete="CASCADE"), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("key", BigInteger, primary_key=True),
    Column("owner", BigInteger),
    Column("due", BigInteger),
    Column("body", LargeBinary, nullable=False),
)

journal = Table(
    "journal",
    metadata,
    Column("server", BigInteger, ForeignKey(servers.c.id, ondelete="CASCADE"), primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("channel", BigInteger, nullable=False),
    Column("actor", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("audience", BigInteger, nullable=False),
    Column("state", String(8), nullable=False),
    Column("message", BigInteger),
    Column("lines", LargeBinary, nullable=False),
    Column("replay", LargeBinary),
)


def _partial(name: str, column: str, *columns: Column[int]) -> Index:
    where = text(f"{column} IS NOT NULL")
    return Index(name, *columns, sqlite_where=where, postgresql_where=where)


_partial("documents_by_owner", "owner", documents.c.owner, documents.c.server)
_partial("documents_by_due", "due", documents.c.due)
Index("journal_by_channel", journal.c.server, journal.c.channel, journal.c.id)
_partial("journal_with_replay", "replay", journal.c.server, journal.c.channel, journal.c.id)
