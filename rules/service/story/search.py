"""Finding a channel's entries by their words, or by a character whom they concern.

A match is only ever made on what the reader is shown, so none gives a secret away.
"""

import asyncio
import string
import unicodedata
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

from rules.core.text.names import fold, one_line
from rules.core.text.render import plain
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.lines import Line
from rules.service.storage.store import Entry

# A button's id must hold it.
LONGEST_SEARCH = 50
# Each batch is made into entries on the event loop, and then read in a thread.
_FIRST_BATCHES, _LARGEST_BATCH = (100, 400, 1600), 2000
_NOT_LETTERS = bytes(set(range(128)) - set((string.ascii_lowercase + string.digits).encode()))


@dataclass(frozen=True)
class Search:
    """Entries that hold every word of `text`, and concern the character whose id is `who`."""

    text: str = ""
    who: int = 0

    def __bool__(self) -> bool:
        return bool(self.text or self.who)

    @cached_property
    def words(self) -> list[str]:
        return fold(self.text).split()

    def is_in(self, markdown: str) -> bool:
        return not self.words or all(map(searched(markdown).__contains__, self.words))

    def lines_if_found(self, entry: Entry, *, gm: bool) -> list[Line] | None:
        if not self._could_be_in(entry.lines):
            return None
        lines = entries.lines_of(entry)
        return lines if self.finds(lines, gm=gm) else None

    def finds(self, lines: Sequence[Line], *, gm: bool) -> bool:
        if self.who and not any(self.who in line.about(gm=gm) for line in lines):
            return False
        return self.is_in("\n".join(line.read_by(gm=gm) for line in lines))

    @cached_property
    def _letters(self) -> list[bytes]:
        return [_letters_of(word) for word in self.words]

    @cached_property
    def _other_characters(self) -> set[str]:
        return {character for character in "".join(self.words) if not character.isascii()}

    def _could_be_in(self, stored: bytes) -> bool:
        """Rules most entries out without decoding them. It never rules out a match."""
        if self.who and b"%d" % self.who not in stored:
            return False
        if not self.words:
            return True
        # The mark that ends a name can come in the middle of a word, as in "Wren's".
        text = unicodedata.normalize("NFKD", stored.replace(b"\\u0003", b"").decode()).casefold()
        letters = _letters_of(text)
        return all(word in letters for word in self._letters) and all(
            character in text for character in self._other_characters
        )


def _letters_of(text: str) -> bytes:
    return text.encode("ascii", "ignore").translate(None, _NOT_LETTERS)


def searched(markdown: str) -> str:
    """Text as a search sees it: without its markup, letter case, accents and punctuation."""
    return fold(plain(markdown))


def read_search(typed: str, who: int = 0) -> Search:
    text = one_line(typed)
    if len(text.encode("utf-16-le")) > 2 * LONGEST_SEARCH:
        raise Refusal(f"A search can have at most {LONGEST_SEARCH} characters.")
    if typed and not fold(text):
        raise Refusal("Search for at least one letter or digit.")
    return Search(text, who)


async def found(
    context: Context, search: Search, audiences: Sequence[int], *, gm: bool, before: int = 0
) -> AsyncIterator[list[tuple[Entry, list[Line]]]]:
    """This channel's matching entries with their lines, newest first, a batch at a time."""

    def matching(batch: list[Entry]) -> list[tuple[Entry, list[Line]]]:
        return [(e, lines) for e in batch if (lines := search.lines_if_found(e, gm=gm))]

    sizes = chain(_FIRST_BATCHES, repeat(_LARGEST_BATCH))
    async for batch in entries.pages_back(
        context, context.caller.channel, sizes, before=before or None, audiences=audiences
    ):
        yield await asyncio.to_thread(matching, batch)
