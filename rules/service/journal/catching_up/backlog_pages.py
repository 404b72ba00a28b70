"""A backlog as `/status` tells it: summarised, and a phone's screen at a time."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.catching_up.news import Backlog, News, harm_to_caller, lines_in
from rules.service.journal.summaries.parts import ATTACKS, FALLS
from rules.service.journal.summaries.summary import summarise, targets_told
from rules.service.storage.documents import CHARACTER
from rules.service.storage.store import Entry

# In characters, about a phone's screen.
LONGEST_PAGE = 1200
LINES_TRIED_FIRST = 1000
_BLOWS = {*ATTACKS, *FALLS, "damaged", "healed"}
# The pages of entries that are searched for a fight's earlier blows.
_LOOK_BACK = (10, 90)


@dataclass(frozen=True, slots=True)
class Story:
    """A page of a backlog. `last` is its last entry, and `left` is how many come after."""

    text: str
    withdrawn: str
    after: int
    first: Entry
    last: int
    left: int
    cut: bool
    # What befell the reader's own characters, on this page or a later one.
    harm: str
    # Whether it adds up attacks, and whether it starts or stops partway through a fight.
    has_sums: bool
    starts_midway: bool
    stops_midway: bool
    # Whether harm from before it may belong in the same sum.
    harm_partial: bool
    # Whether some of the harm was there at their last look, on a page that they have yet to read.
    harm_again: bool


async def page(context: Context, backlog: Backlog, *, harm_first: bool, skip: bool) -> Story:
    """As much of the oldest news as fits a phone's screen, summarised.

    With `harm_first`, what befell the reader's own characters is told apart from the rest. With
    `skip`, it begins near the end, though no later than what is new since they last looked.
    """
    midway = not skip and await _follows_blows(context, backlog)
    if backlog.long:
        return await asyncio.to_thread(_page, context, backlog, harm_first, skip, midway)
    return _page(context, backlog, harm_first, skip, midway)


async def _follows_blows(context: Context, backlog: Backlog) -> bool:
    """Whether it starts in a fight in which the reader may already know of attacks or damage."""
    if not backlog.splits_a_fight(backlog.after):
        return False
    if backlog.cut:
        return True
    pages = entries.pages_back(
        context, backlog.channel, _LOOK_BACK, before=backlog.after + 1, audiences=context.audiences
    )
    async for these in pages:
        for lines in map(entries.lines_of, these):
            facts = (fact for line in lines for fact in line.known_facts(gm=context.is_gm))
            if any(fact.kind in _BLOWS for fact in facts):
                return True
            if any(line.is_a("fight began") for line in lines):
                return False
    return True


def _page(context: Context, backlog: Backlog, harm_first: bool, skip: bool, midway: bool) -> Story:
    gm, word, every = context.is_gm, context.system.action_word, backlog.news
    owned = context.tx.all(CHARACTER, context.caller.user) if harm_first else {}
    mine = {who for who, c in owned.items() if not c.npc}
    summary = partial(summarise, gm=gm, action_word=word, about=backlog.about, health=False)

    def written(shown: Sequence[News]) -> tuple[str, str]:
        text = summary(lines_in(shown), harm_told=mine)
        revised = next((news for news in shown if news.withdrawn or news.withdrawn_harm), None)
        if revised is None:
            return text, ""
        # Two plays can differ in something that a row does not tell, and then it is still true.
        true = summary(revised.lines).split("\n")
        rows = [row for row in summary(revised.withdrawn).splitlines() if row not in true]
        return text, "\n".join([*rows, *revised.withdrawn_harm])

    if skip:
        count, _ = _pageful(every[::-1], lambda latest: written(latest[::-1]))
        start = min(every[-count].place, backlog.looked or backlog.after)
        every = [news for news in every if not backlog.after < news.place < start]
    count, (text, withdrawn) = _pageful(every, written)
    first, last, left = every[0].entry, every[count - 1].place, len(every) - count
    harm = harm_to_caller(context, lines_in(every)) if mine else ""
    has_sums = bool(text and targets_told(lines_in(every[:count]), gm=gm, about=backlog.about))
    starts = backlog.splits_a_fight(every[0].place - 1) if skip else midway
    stops = bool(left) and backlog.splits_a_fight(last)
    whole_fight = bool(backlog.fights) and not starts
    some = skip or backlog.cut or (backlog.looked is not None and not whole_fight)
    cut = backlog.cut and not skip
    old = (news for news in every if harm and backlog.after < news.place <= (backlog.looked or 0))
    again = any(
        fact.whom in mine
        for news in old
        for line in news.lines
        for fact in line.facts
        if fact.for_players()
    )
    return Story(
        text,
        withdrawn,
        backlog.after,
        first,
        last,
        left,
        cut,
        harm,
        has_sums,
        starts,
        stops,
        some,
        again,
    )


def _pageful(
    every: Sequence[News], written: Callable[[Sequence[News]], tuple[str, str]]
) -> tuple[int, tuple[str, str]]:
    """How many of the first of these make a page, and its texts. A page that would be under half
    full takes one more, however long."""
    # A page is sought from the start, so that a long backlog is not all summarised for it.
    sizes = accumulate(len(news.lines) for news in every)
    count = max(sum(size <= LINES_TRIED_FIRST for size in sizes), 1)
    fits, too_many, short, long = 0, len(every) + 1, ("", ""), ("", "")
    while fits + 1 < too_many:
        texts = written(every[:count])
        if (size := sum(map(len, texts))) > LONGEST_PAGE:
            too_many, long = count, texts
            count = max(count * LONGEST_PAGE // size, (fits + count) // 2)
        elif 2 * size >= LONGEST_PAGE:
            return count, texts
        else:
            fits, short = count, texts
            count = min(2 * count, (count + too_many + 1) // 2 if any(long) else len(every))
    return (too_many, long) if any(long) else (fits, short)
