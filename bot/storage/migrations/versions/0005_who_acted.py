"""Let the log say who acted, and orders and plays say what came from a GM.

No row changes. The version tells an earlier Roundkeeper, which could not read those, to stop.
"""

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    pass
