"""Let documents keep a GURPS weapon's own figures apart from what its owner adds to them.

No row changes. The version tells an earlier Roundkeeper, which could not read those, to stop.
"""

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    pass
