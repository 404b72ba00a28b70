"""A character's XP log: what was gained and spent, and why."""

from collections.abc import Sequence

from rules.core.character import Character
from rules.core.fight import Play
from rules.core.requests import Advance
from rules.core.text import Arg, Markdown, Text
from rules.service.documents import LEDGER, Ledger, LedgerLine
from rules.service.journal import Line
from rules.service.table import Table

LEDGER_LINES = 200
MOST_STEPS_TOLD = 25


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
    most = MOST_STEPS_TOLD if isinstance(play.request, Advance) else 1
    return "\n".join(said[:most]) or "In secret."


def enter_xp(table: Table, old: Character, new: Character, text: str) -> None:
    kept = (table.tx.get(LEDGER, new.id) or Ledger()).lines[1 - LEDGER_LINES :]
    line = LedgerLine(table.now, new.xp - old.xp, new.xp, text)
    table.tx.put(LEDGER, new.id, Ledger((*kept, line)))


def log_lines(table: Table, character: Character) -> list[Arg]:
    """Newest first, down to the XP that they began with, so that the changes add up."""
    entries = (table.tx.get(LEDGER, character.id) or Ledger()).lines
    lines: list[Arg] = []
    for entry in reversed(entries):
        told = Markdown(entry.text.replace("\n", "\n> "))
        lines.append(
            Text("<t:{}:d> **{:+,}** → {:,} · {}", entry.at, entry.change, entry.balance, told)
        )
    if not entries:
        return ["Nothing gained or spent yet."]
    opening = "Started with" if len(entries) < LEDGER_LINES else "Before these:"
    return [*lines, Text("{} **{:,}**", opening, entries[0].balance - entries[0].change)]
