"""Let documents keep each character's rest, a person's last looks, and turns lost in a trance.

No row changes. The version tells an earlier Roundkeeper, which could not read those, to stop.
"""

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    pass
