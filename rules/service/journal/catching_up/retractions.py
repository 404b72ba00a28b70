"""What a reader was told that an undo, a redo, Luck or a correction has since changed."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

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
from rules.service.journal.summaries.parts import FATES
from rules.service.journal.summaries.summary import Summary, doer_of, targets_in
from rules.service.storage.documents import SEEN
from rules.service.storage.store import Entry

# How many entries are read back to find the sums that the reader was lately shown.
_MOST_READ_BACK = 200


class _Shown(NamedTuple):
    """The targets whose hits a look added up, and who it said attacked whom in one entry."""

    targets: set[int]
    attacks: set[tuple[int, int]]


async def since_last_look(
    context: Context,
    backlog: Backlog,
    read: Sequence[revisions.Read],
    told: Callable[[Entry, Sequence[Line]], Sequence[Line]],
) -> News | None:
    """All that the entries in `read` change of what was told before, if anything. `told` picks
    the lines of an entry that this reader is told."""
    gm, about = context.is_gm, backlog.about
    shown: dict[int, _Shown] = {}

    def told_before(these: Sequence[revisions.Read]) -> list[Line]:
        # A correction or a point of Luck still counts when its roll is played yet again.
        return [
            line
            for entry, stored in these
            if (place := revisions.place_of(entry, stored)) <= backlog.after
            for line in _with_attacks_told(told(entry, stored), shown.get(place), gm)
            if not (entry.state == "replaced" and line.is_a("heading"))
        ]

    def of_others(line: Line) -> bool:
        """Whether it is an attack in which the reader's characters had no part."""
        if about is None or not _attacks_in(line, gm=gm):
            return False
        return line.about(gm=gm).isdisjoint(about)

    back, gone = await revisions.changed_since(context, read, backlog.looked or backlog.after)
    untrue = gone if backlog.looked else []
    now, before = revisions.differences(told_before(back), told_before(untrue), gm=gm)
    # Reading back is slow, and the reader's own attacks and those on them are told anyway.
    if any(map(of_others, (*now, *before))):
        shown = await _sums_shown(context, backlog, [*read, *back, *gone])
        now, before = revisions.differences(told_before(back), told_before(untrue), gm=gm)
        # One that was never shown would otherwise be added to the sum of one that was.
        before = [n for n in before if not of_others(n) or _is_for_anyone(n)]
    harm = _harm_withdrawn(context, backlog, back, gone)
    if now or before or harm:
        return News((back or gone)[0][0], backlog.after, now, before, harm)
    return None


def _is_for_anyone(line: Line) -> bool:
    return any(fact.kind in ("spoke", *FATES) for fact in line.facts)


def _attacks_in(line: Line, *, gm: bool) -> set[tuple[int, int]]:
    """Each attacker with their target."""
    facts = line.known_facts(gm=gm)
    return {(doer_of(fact), whom) for fact in facts for whom in targets_in([fact])}


async def _sums_shown(
    context: Context, backlog: Backlog, later: Sequence[revisions.Read]
) -> dict[int, _Shown]:
    """By place, what the reader was shown of each entry's attacks in the look that held it.

    That goes by the entries that stood at the time: a hit that was told for the sake of a later
    one must still be taken back, though that one went first.
    """
    pages = entries.pages_back(
        context,
        backlog.channel,
        [_MOST_READ_BACK],
        before=backlog.after + 1,
        audiences=context.audiences,
    )
    read = {e.id: (e, entries.lines_of(e)) async for page in pages for e in page}
    read |= {entry.id: (entry, lines) for entry, lines in later}
    earlier = [
        News(entry, place, marking.marked(lines))
        for entry, lines in read.values()
        if (place := revisions.place_of(entry, lines)) <= backlog.after
    ]
    earlier.sort(key=lambda news: news.place)
    gm, seen = context.is_gm, context.tx.get(SEEN, context.caller.user)
    looks = [look for look in (seen.looks if seen else ()) if look < backlog.after]
    moments = [*looks, backlog.looked or backlog.after]
    shown: dict[int, _Shown] = {}
    for at, group in groupby(earlier, lambda news: bisect_left(looks, news.place)):
        stood, look = revisions.standing_at(read, moments[at]), list(group)
        summary = Summary(gm, backlog.about)
        standing = [news for news in look if news.entry.id in stood]
        for line in lines_in(less_their_own(context, standing, backlog.about)):
            summary.read(line)
        targets, told = summary.targets_told(), set(map(id, summary.attacks_told()))
        for news in look:
            attacks = shown.setdefault(news.place, _Shown(targets, set())).attacks
            attacks.update(*(_attacks_in(n, gm=gm) for n in news.lines if id(n) in told))
    return shown


def _with_attacks_told(lines: Sequence[Line], shown: _Shown | None, gm: bool) -> Sequence[Line]:
    """The lines, marked so that the attacks which were shown are told, with any hit that belongs
    in the same sums. The reader's own attack, for whose sake they were first told, may not have
    changed."""
    if shown is None:
        return lines

    def belongs(line: Line) -> bool:
        hit = targets_in(line.known_facts(gm=gm), ["hit"])
        return bool(hit & shown.targets or _attacks_in(line, gm=gm) & shown.attacks)

    return [marking.as_words([line])[0] if belongs(line) else line for line in lines]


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
