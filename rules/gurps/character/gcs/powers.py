"""A sheet's spells, as powers."""

import re

from rules.core.text.names import fold
from rules.gurps.catalogue.rows import Power, Resisted
from rules.gurps.character.gcs.document import JsonObject

_COST = re.compile(r"([0-9]{1,3})(?: ?(?:-|–|to) ?([0-9]{1,3})[0-9]*| ?\+|#|\*)?")
# A sheet does not say what a spell does, so these are known by name.
_HEALS = {"minor healing": "1 per QP", "major healing": "2 per QP", "great healing": "all"}


def read_power(row: JsonObject, name: str) -> Power:
    """A cost of `1 to 3` is at least 1; `1/2` or `Varies` is given at each casting."""
    cost = _COST.fullmatch(row.text("casting_cost"))
    least, most = map(int, cost.groups("0")) if cost else (0, 0)
    heals = _HEALS.get(fold(name), "")
    resisted: Resisted = "foes"
    if row.text("resist") or "resist" in row.text("spell_class").lower():
        resisted = "always"
    elif row.each("weapons"):
        resisted = "never"
    return Power(
        name=name,
        cost=least if cost else None,
        most_cost=most if most > least else 0,
        resisted=resisted,
        heals=heals,
    )
