"""A page of /log: a channel's latest entries, or those that a search finds."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from rules.core.text.names import fold
from rules.core.text.render import escape, plain
from rules.service import finding
from rules.service.characters import met
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.lines import Line
from rules.service.journal.summaries.summary import summarise
from rules.service.storage.store import EVERYONE, Entry, State
from rules.service.story.search import Search, found, searched

LOG_PAGE = 10
LONGEST_ENTRY, LONGEST_SUMMARY = 260, 1000
# Of an excerpt. Its length is in characters, before they are escaped.
_MOST_ROWS, _WORDS_BEFORE, _LONGEST_EXCERPT = 2, 8, 200
_SPOILER = re.compile(r"(\\.)|\|\|")


@dataclass(frozen=True, slots=True)
class Logged:
    id: int
    at: int
    actor: int
    text: str
    state: State
    secret: bool
    message: int | None
    # Whether `text` is a summary, whose blow by blow can be asked for.
    summarised: bool = False
    # Whether `text` is only the part of the entry that a search found.
    excerpt: bool = False


async def page(context: Context, search: Search, before: int = 0) -> tuple[list[Logged], bool]:
    """The entries that the caller may read, newest first, and whether there are older ones."""
    gm, action_word = context.is_gm, context.system.action_word
    kept: list[tuple[Entry, list[Line]]] = []
    async for batch in found(context, search, context.audiences, gm=gm, before=before):
        # A turn can move on without a word.
        said = (one for one in batch if any(line.read_by(gm=gm) for line in one[1]))
        kept += islice(said, LOG_PAGE + 1)
        if len(kept) > LOG_PAGE:
            break

    def worded() -> list[Logged]:
        return [_logged(*one, search, gm, action_word) for one in kept[:LOG_PAGE]]

    return await asyncio.to_thread(worded), len(kept) > LOG_PAGE


def narrowed_to(context: Context, search: Search) -> str:
    """What a search asks for, as plain text. A button can outlast the right to a name."""
    known = (*finding.visible(context), *met.known(context)) if search.who else ()
    name = next((c.name for c in known if c.id == search.who), "")
    return " · ".join(filter(None, [name, search.text and f"“{search.text}”"]))


def _logged(entry: Entry, lines: list[Line], search: Search, gm: bool, action_word: str) -> Logged:
    summarised = entries.is_summarised(lines)
    text = ""
    if summarised and search.who:
        text = summarise(lines, gm=gm, action_word=action_word, about=[search.who])
    text = text or entries.brief_text(lines, gm=gm, action_word=action_word)
    # A summary leaves out working, which may be all that there was.
    text = text or entries.text_of(lines, gm=gm)
    room = LONGEST_SUMMARY if summarised else LONGEST_ENTRY
    excerpt = bool(search.words) and (len(text) > room or not search.is_in(text))
    return Logged(
        entry.id,
        entry.at,
        entry.actor,
        _excerpt(lines, search, gm) if excerpt else text,
        entry.state,
        entry.audience != EVERYONE,
        entry.message,
        summarised,
        excerpt,
    )


def _excerpt(lines: Sequence[Line], search: Search, gm: bool) -> str:
    """The first rows that hold the most of the words, with what happened before its working."""
    rows = dict.fromkeys(entries.text_of(lines, gm=gm).split("\n"))
    scores = {row: sum(map(searched(row).__contains__, search.words)) for row in rows}
    best = sorted(filter(scores.get, rows), key=lambda row: (-scores[row], row.startswith("-# ")))
    return "\n".join(_around_match(row, search) for row in rows if row in best[:_MOST_ROWS])


def _around_match(row: str, search: Search) -> str:
    """A long row is cut as plain text, since markup cannot be cut anywhere."""
    if len(row) <= LONGEST_ENTRY:
        return row
    quote = "> " * row.startswith("> ")
    bare = _SPOILER.sub(r"\1", row.removeprefix(quote).removeprefix("-# "))
    spoiler = "||" * (_SPOILER.sub(r"\1", row) != row)
    words = plain(bare).split()
    hits = (any(part in fold(word) for part in search.words) for word in words)
    start = max(next((at for at, one in enumerate(hits) if one), 0) - _WORDS_BEFORE, 0)
    text = " ".join(words[start:])
    if len(text) > _LONGEST_EXCERPT:
        text = text[:_LONGEST_EXCERPT].rsplit(" ", 1)[0] + " …"
    return quote + spoiler + escape("… " * bool(start) + text) + spoiler
