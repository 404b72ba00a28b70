"""Let the clock keep each character's rest, and a fighter keep a declared step beside their orders.

No row changes. The version tells an earlier Roundkeeper, which could not read those, to stop.
"""

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    pass
