"""Servers, their documents and their journal."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    def server() -> sa.Column[int]:
        parent = sa.ForeignKey("servers.id", ondelete="CASCADE")
        return sa.Column("server", sa.BigInteger, parent, primary_key=True)

    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "documents",
        server(),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("key", sa.BigInteger, primary_key=True),
        sa.Column("owner", sa.BigInteger),
        sa.Column("due", sa.BigInteger),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "journal",
        server(),
        sa.Column("id", sa.BigInteger, primary_key=True),
        *(
            sa.Column(n, sa.BigInteger, nullable=False)
            for n in ("channel", "actor", "at", "audience")
        ),
        sa.Column("state", sa.String(8), nullable=False),
        sa.Column("message", sa.BigInteger),
        sa.Column("lines", sa.LargeBinary, nullable=False),
        sa.Column("replay", sa.LargeBinary),
    )
    op.create_index("journal_by_channel", "journal", ["server", "channel", "id"])
    for name, table, columns, present in (
        ("documents_by_owner", "documents", ["owner", "server"], "owner"),
        ("documents_by_due", "documents", ["due"], "due"),
        ("journal_with_replay", "journal", ["server", "channel", "id"], "replay"),
    ):
        where = sa.text(f"{present} IS NOT NULL")
        op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)
