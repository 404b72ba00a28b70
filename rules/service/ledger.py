"""A character's XP log: what was gained and spent, and why."""

from collections.abc import Sequence

from rules.core.character import Character
from rules.core.fight import Play
from rules.core.requests import Advance, Award
from rules.service.documents import LEDGER, Ledger, LedgerLine
from rules.service.journal import Line
from rules.service.table import Table

LEDGER_LINES = 200


def enter_play(
    table: Table, old: Character, new: Character, play: Play, told: Sequence[Line]
) -> None:
    """Log what a play did to a character's XP. `told` is what anyone may read of it."""
    advanced = isinstance(play.request, Advance) and play.request.who == new.id
    if new.owner and (advanced or old.xp != new.xp):
        enter_xp(table, old, new, _xp_reason(play, told))


def _xp_reason(play: Play, told: Sequence[Line]) -> str:
    headlines = [line.text for line in told if line.level == "headline"]
    said = [text for text in headlines if text and not text.startswith("-#")]
    return " ".join(said[: 1 if isinstance(play.request, Award) else 3]) or "In secret."


def enter_xp(table: Table, old: Character, new: Character, text: str) -> None:
    kept = (table.tx.get(LEDGER, new.id) or Ledger()).lines[1 - LEDGER_LINES :]
    line = LedgerLine(table.now, new.xp - old.xp, new.xp, text)
    table.tx.put(LEDGER, new.id, Ledger((*kept, line)))
