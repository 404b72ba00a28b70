"""Let the log hold new kinds of fact, and tables, imports and Luck more about themselves.

No row changes. The version tells an earlier Roundkeeper, which could not read those, to stop.
"""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
