"""A character's XP log: what was gained and spent, and why."""

from collections.abc import Sequence

from rules.core.character.model import Character
from rules.core.combat.fight import Play
from rules.core.text.render import Arg, Markdown, Text, Timestamp
from rules.service.context import Context
from rules.service.journal.lines import Line
from rules.service.storage.documents import LEDGER, Ledger, LedgerLine

LEDGER_LINES = 200
MOST_STEPS_TOLD = 25


def enter_play(
    context: Context, old: Character, new: Character, play: Play, public_lines: Sequence[Line]
) -> None:
    """Log what a play did to a character's XP, with its public lines as the reason."""
    advanced = play.request.spends_xp and play.request.who == new.id
    if new.owner and (advanced or old.xp != new.xp):
        enter_xp(context, old, new, _xp_reason(play, public_lines))


def _xp_reason(play: Play, public_lines: Sequence[Line]) -> str:
    headlines = (
        line for line in public_lines if line.level == "headline" and not line.is_a("spoke")
    )
    said = [line.text for line in headlines if line.text and not line.is_a("gm acted")]
    most = MOST_STEPS_TOLD if play.request.spends_xp else 1
    return "\n".join(said[:most]) or "In secret."


def enter_xp(context: Context, old: Character, new: Character, text: str) -> None:
    kept = (context.tx.get(LEDGER, new.id) or Ledger()).lines[1 - LEDGER_LINES :]
    line = LedgerLine(context.now, new.xp - old.xp, new.xp, text)
    context.tx.put(LEDGER, new.id, Ledger((*kept, line)))


def log_lines(context: Context, character: Character) -> list[Arg]:
    """The XP log, newest first, down to the XP that they began with so that it adds up."""
    entries = (context.tx.get(LEDGER, character.id) or Ledger()).lines
    lines: list[Arg] = []
    for entry in reversed(entries):
        public_lines = Markdown(entry.text.replace("\n", "\n> "))
        lines.append(
            Text(
                "{} **{:+,}** → {:,} · {}",
                Timestamp(entry.at, "date"),
                entry.change,
                entry.balance,
                public_lines,
            )
        )
    if not entries:
        return ["Nothing gained or spent yet."]
    opening = "Started with" if len(entries) < LEDGER_LINES else "Before these:"
    return [*lines, Text("{} **{:,}**", opening, entries[0].balance - entries[0].change)]
