"""Let fights hold two Rounds' orders and half-played attacks, and the log new kinds of fact.

No row changes. The version tells an earlier Roundkeeper, which could not read those, to stop.
"""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
