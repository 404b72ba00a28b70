"""Let documents keep a GURPS weapon's own figures, and who keeps up a hold or handcuffs.

No row changes. The version tells an earlier Roundkeeper, which could not read those, to stop.
"""

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    pass
