"""What a reader was told that an undo, a redo, Luck or a correction has since changed."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import groupby

from rules.service.context import Context
from rules.service.journal import entries, revisions
from rules.service.journal.catching_up import marking
from rules.service.journal.catching_up.news import (
    Backlog,
    News,
    harm_to_caller,
    less_their_own,
    lines_in,
)
from rules.service.journal.lines import Line
from rules.service.journal.summaries.summary import targets_in, targets_told
from rules.service.storage.documents import SEEN
from rules.service.storage.store import Entry

# How many entries are read back to find the sums that the reader was lately shown.
_MOST_READ_BACK = 200


async def since_last_look(
    context: Context,
    backlog: Backlog,
    read: Sequence[revisions.Read],
    told: Callable[[Entry, Sequence[Line]], Sequence[Line]],
) -> News | None:
    """All that the entries in `read` change of what was told before, if anything. `told` picks
    the lines of an entry that this reader is told."""
    gm, about = context.is_gm, backlog.about
    summed: dict[int, set[int]] = {}

    def told_before(these: Sequence[revisions.Read]) -> list[Line]:
        earlier = (one for one in these if revisions.place_of(*one) <= backlog.after)
        # A correction or a point of Luck still counts when its roll is played yet again.
        return [
            line
            for entry, stored in earlier
            for line in _with_attacks_told(told(entry, stored), summed.get(entry.id, set()), gm)
            if not (entry.state == "replaced" and line.is_a("heading"))
        ]

    back, gone = await revisions.changed_since(context, read, backlog.looked or backlog.after)
    untrue = gone if backlog.looked else []
    now, before = revisions.differences(told_before(back), told_before(untrue), gm=gm)
    # Reading back is slow, and the reader's own attacks and those on them are told anyway.
    attacks = (line for line in (*now, *before) if _targets_of(line, gm=gm))
    if about is not None and any(line.about(gm=gm).isdisjoint(about) for line in attacks):
        summed = await _targets_summed(context, backlog, [*back, *gone])
        now, before = revisions.differences(told_before(back), told_before(untrue), gm=gm)
    harm = _harm_withdrawn(context, backlog, back, gone)
    if now or before or harm:
        return News((back or gone)[0][0], backlog.after, now, before, harm)
    return None


def _targets_of(line: Line, *, gm: bool) -> set[int]:
    return targets_in(line.known_facts(gm=gm))


async def _targets_summed(
    context: Context, backlog: Backlog, revised: Sequence[revisions.Read]
) -> dict[int, set[int]]:
    """By entry, the targets whose attacks were added up for the reader in the look that held it.

    Entries that no longer stand count too: a hit that was told for the sake of a later one must
    still be taken back, though that one went first.
    """
    pages = entries.pages_back(
        context,
        backlog.channel,
        [_MOST_READ_BACK],
        before=backlog.after + 1,
        audiences=context.audiences,
    )
    read = {e.id: (e, entries.lines_of(e)) async for page in pages for e in page}
    read |= {entry.id: (entry, lines) for entry, lines in revised}
    shown = [
        News(entry, place, lines)
        for entry, lines in read.values()
        if (place := revisions.place_of(entry, lines)) <= backlog.after
    ]
    shown.sort(key=lambda news: news.place)
    seen = context.tx.get(SEEN, context.caller.user)
    looks = seen.looks if seen else ()
    summed: dict[int, set[int]] = {}
    for _, group in groupby(shown, lambda news: bisect_left(looks, news.place)):
        look = list(group)
        told = lines_in(less_their_own(context, look, backlog.about))
        targets = targets_told(told, gm=context.is_gm, about=backlog.about)
        summed |= {news.entry.id: targets for news in look}
    return summed


def _with_attacks_told(lines: Sequence[Line], targets: set[int], gm: bool) -> list[Line]:
    """The lines, marked so that anyone's attacks on these targets are told. The reader's own
    attack, for whose sake they were first told, may not have changed."""
    return [marking.as_words([n])[0] if _targets_of(n, gm=gm) & targets else n for n in lines]


def _harm_withdrawn(
    context: Context,
    backlog: Backlog,
    back: Sequence[revisions.Read],
    gone: Sequence[revisions.Read],
) -> list[str]:
    """The first page tells the reader's harm from all the pages, so they know of some that lay on
    a page that they have not read. These are the rows for what has since gone of that."""

    def unread(these: Sequence[revisions.Read]) -> list[Line]:
        ahead = (
            o for o in these if backlog.after < revisions.place_of(*o) <= (backlog.looked or 0)
        )
        return [line for _, lines in ahead for line in lines]

    if not (told := unread(gone)):
        return []
    plays = revisions.differences(unread(back), told, gm=context.is_gm)
    now, before = (harm_to_caller(context, lines).splitlines() for lines in plays)
    return [row for row in before if row not in now]
