"""What has happened to a person's characters that `/status` has not yet shown them."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from math import inf
from operator import attrgetter

from msgspec.structs import replace

from rules.core.text.render import Text
from rules.service.context import Caller, Context
from rules.service.journal import entries, revisions
from rules.service.journal.catching_up import marking, retractions
from rules.service.journal.catching_up.news import (
    SUMMED,
    Backlog,
    News,
    less_their_own,
    lines_in,
)
from rules.service.journal.lines import Line
from rules.service.journal.summaries.parts import FATES
from rules.service.play.call_notices import CALL_NOTICE
from rules.service.storage.documents import CHARACTER, FIGHT, SEEN, Seen, encode
from rules.service.storage.store import EVERYONE, GMS, Entry
from rules.service.worker import threads

# Who the reader would be in a server's channel, or None if they could not act there.
CallerIn = Callable[[int, int], Awaitable[Caller | None]]
# How many entries are read back, and how many at a time.
MOST_READ, _BATCH = 2000, 200
MOST_CHANNELS_BEHIND = 250
_MOST_LOOKS = 20
# How far back a first look goes, apart from fights that are still going on. Ids are milliseconds.
FIRST_LOOK = 7 * 24 * 3600 * 1000
# More bytes of entries than this are read in a thread.
LONG_BACKLOG = 100_000
# Attacks are among these so that a sum that the reader had a part in leaves out nobody else's.
_NEWS_OF_ANYONE = {*FATES, "spoke", "announced", *SUMMED}


async def of_caller(context: Context, caller_in: CallerIn) -> tuple[int, dict[int, Backlog]]:
    """The latest entry's id, and the caller's news by channel, whether or not they can view it.

    A channel whose posts are put by has a backlog with no news.
    """
    user, fights = context.caller.user, context.tx.all(FIGHT)
    owned = context.tx.all(CHARACTER, user)
    mine = {who for who, c in owned.items() if not c.npc}
    running = {channel for channel, fight in fights.items() if fight.gm == user}
    fighting = running | {c for c, f in fights.items() if not mine.isdisjoint(f.combatants)}
    if not (context.is_gm or await _takes_part(context)):
        return 0, {}
    calls = context.tx.all(CALL_NOTICE, user).values()
    first = 0 if context.is_gm or running else min(mine, default=0)
    lately = max(min([first, *(call.entry for call in calls)]), context.now * 1000 - FIRST_LOOK)
    start = min([lately, *(fights[channel].started for channel in fighting)])
    stored = context.tx.get(SEEN, user)
    asked = (c for c in context.tx.all(CALL_NOTICE).values() if mine.intersection(c.asked))
    called = {key for call in (*calls, *asked) for key in call.rolls}
    seen = stored or Seen(user, start)
    found, cut = await _entries_after(context, None, seen.upto)
    latest = found[-1].id if found else seen.upto
    by_channel: dict[int, tuple[list[Entry], bool]] = {c: ([], cut) for c in fighting if cut}
    for entry in found:
        by_channel.setdefault(entry.channel, ([], cut))[0].append(entry)
    put_by = {c: after for c, after in seen.behind.items() if seen.revised.get(c) == 0}
    for channel in seen.behind.keys() - put_by.keys():
        by_channel[channel] = await _entries_after(
            context, channel, seen.behind[channel], latest + 1
        )
    for channel in put_by.keys() & {*fighting, context.caller.channel}:
        by_channel.setdefault(channel, ([], False))
    size = sum(len(entry.lines) for these, _ in by_channel.values() for entry in these)

    async def gathered(
        channel: int, after: int, these: list[Entry], was_cut: bool, theirs: bool
    ) -> Backlog:
        about = None if channel in running else mine
        looked = seen.revised.get(channel, after) if stored else None
        if long := max(size, sum(len(entry.lines) for entry in these)) > LONG_BACKLOG:
            await threads.warm(context)
        backlog = Backlog(channel, after, looked, about, cut=was_cut, long=long)
        gather = partial(_gather, backlog=backlog, found=these, theirs=theirs, called=called)
        await (threads.run_in_thread(gather, context) if long else gather(context))
        return backlog

    result = {c: Backlog(c, after, 0, mine, put_by=True) for c, after in put_by.items()}
    for channel, (these, was_cut) in by_channel.items():
        theirs = channel in fighting or await _plays_in(context, channel, caller_in)
        if channel in put_by:
            # Another table's older entries are not read again until there is a reason to.
            if not (theirs or (await gathered(channel, seen.upto, these, was_cut, theirs)).news):
                continue
            these, was_cut = await _entries_after(context, channel, put_by[channel], latest + 1)
        after = seen.behind.get(channel, seen.upto)
        result[channel] = await gathered(channel, after, these, was_cut, theirs)
    return latest, {c: backlog for c, backlog in result.items() if backlog.news or backlog.put_by}


async def with_secret_rolls(context: Context) -> set[int]:
    """The channels in which someone else has rolled for the GMs alone since the caller last
    looked. Only a GM may be told of them."""
    user = context.caller.user
    seen = context.tx.get(SEEN, user)
    after = seen.upto if seen else context.now * 1000 - FIRST_LOOK
    found = await context.store.entries(
        context.caller.server, None, most=_BATCH, after=after, audiences=[GMS]
    )
    return {
        entry.channel
        for entry in found
        if entry.actor != user and revisions.stands(entry)
        if any(line.is_a("rolled") or line.is_a("checked") for line in entries.lines_of(entry))
    }


async def _takes_part(context: Context) -> bool:
    """Whether they have a character or a fight on this server, or anything in its log."""
    tx, server, user = context.tx, context.caller.server, context.caller.user
    if tx.all(CHARACTER, user) or any(fight.gm == user for fight in tx.all(FIGHT).values()):
        return True
    return bool(await context.store.entries(server, None, most=1, actor=user))


async def _plays_in(context: Context, channel: int, caller_in: CallerIn) -> bool:
    """Whether they use this channel, or the one that it is a thread of, so that other tables'
    posts stay out."""
    caller = context.caller

    async def uses(place: int) -> bool:
        return place == caller.channel or bool(
            await context.store.entries(caller.server, place, most=1, actor=caller.user)
        )

    if await uses(channel):
        return True
    there = await caller_in(caller.server, channel)
    return bool(there and there.parent and await uses(there.parent))


async def _entries_after(
    context: Context, channel: int | None, after: int, before: int | None = None
) -> tuple[list[Entry], bool]:
    """The latest that the caller may read, oldest first, and whether any were left unread."""
    sizes = [_BATCH] * (MOST_READ // _BATCH)
    pages = entries.pages_back(
        context, channel, sizes, before=before, after=after, audiences=context.audiences
    )
    found = [entry async for page in pages for entry in page]
    cut = len(found) == sum(sizes)
    found += await _own_secret_answers(context, channel, found[-1].id if cut else after, before)
    return sorted(found, key=attrgetter("id")), cut


async def _own_secret_answers(
    context: Context, channel: int | None, after: int, before: int | None
) -> list[Entry]:
    """The rolls of a player's characters for secret calls. Players may not read those entries, so
    each has only the words that the channel was told."""
    found = []
    for notice in context.tx.all(CALL_NOTICE).values():
        if context.is_gm or not notice.secret or channel not in (None, notice.channel):
            continue
        for key, who in notice.rolls.items():
            roller = context.characters.get(who) if after < key < (before or inf) else None
            if not (roller and context.owns(roller)) or roller.npc:
                continue
            entry = await context.store.entry(context.caller.server, key)
            if not entry or entry.audience != GMS or entry.state == "undone":
                continue
            # Whether the GM has corrected it is part of the secret.
            if revisions.place_of(entry, entries.lines_of(entry)) == key:
                said = encode(
                    [entries.line_from(Text("{} makes a secret roll for the GM.", roller))]
                )
                found.append(
                    Entry(key, entry.channel, entry.actor, entry.at, EVERYONE, "live", said, None)
                )
    return found


async def _gather(
    context: Context,
    backlog: Backlog,
    found: list[Entry],
    theirs: bool,
    called: Collection[int],
) -> None:
    """Add the entries that still stand and that concern the reader. Anyone's posts and falls count
    if the channel is `theirs`, or if these entries bring one of their characters into it. `called`
    are the entries that answer calls which the reader made or was part of."""
    gm, about = context.is_gm, backlog.about
    mine = {who for who, c in context.tx.all(CHARACTER, context.caller.user).items() if not c.npc}

    def concerns(entry: Entry, lines: Sequence[Line]) -> bool:
        fight = context.tx.get(FIGHT, entry.channel) if about is None else None
        if fight and entry.id >= fight.started:
            return True
        if any(not line.about(gm=gm).isdisjoint(mine) for line in lines):
            return True
        facts = (fact for line in lines for fact in line.known_facts(gm=gm))
        return any(fact.kind in kinds for fact in facts)

    def for_gm(entry: Entry) -> bool:
        """Whether a player made it for the GMs alone, as with a secret roll."""
        if entry.audience != GMS or entry.actor in (0, context.caller.user):
            return False
        return any(not c.npc for c in context.tx.all(CHARACTER, entry.actor).values())

    def told(entry: Entry, stored: Sequence[Line]) -> Sequence[Line]:
        if entry.id in called or for_gm(entry):
            lines: Sequence[Line] = marking.as_words(entries.with_roller(entry, stored))
        else:
            lines = marking.with_opening(marking.marked(stored), mine, gm)
        return lines if concerns(entry, lines) else []

    read = [(entry, entries.lines_of(entry)) for entry in found]
    named = (line.about(gm=gm) for _, stored in read for line in stored)
    kinds = _NEWS_OF_ANYONE if theirs or any(mine & those for those in named) else set()
    placed = [
        News(entry, place, stored)
        for entry, stored in read
        if revisions.stands(entry) and not revisions.is_undo_or_redo(stored)
        if (place := revisions.place_of(entry, stored)) > backlog.after
    ]
    facts = (fact for one in placed for line in marking.marked(one.lines) for fact in line.facts)
    backlog.put_by = not kinds and any(fact.kind in _NEWS_OF_ANYONE for fact in facts)
    backlog.fights += _fights(context, backlog.channel, placed)
    placed.sort(key=lambda news: news.place)
    standing = [
        News(one.entry, one.place, lines) for one in placed if (lines := told(one.entry, one.lines))
    ]
    backlog.news += _with_headings(less_their_own(context, standing, about), placed)
    if changed := await retractions.since_last_look(context, backlog, read, told):
        backlog.news.insert(0, changed)
    every = lines_in(backlog.news)
    backlog.affected.update(fact.whom for line in every for fact in line.known_facts(gm=False))


def _with_headings(told: Iterable[News], every: Sequence[News]) -> Iterator[News]:
    """The news that is `told`. If a Round began in an entry that is left out, its heading goes
    above what is told next, which would otherwise seem to be of the Round before."""
    by_entry = {one.entry.id: one for one in told}
    heading: list[Line] = []
    for one in every:
        if news := by_entry.get(one.entry.id):
            yield News(news.entry, news.place, [*heading, *news.lines]) if heading else news
            heading = []
        elif began := [line for line in one.lines if line.is_a("round began")]:
            # Its other facts are of whatever came next and had no words.
            heading = [replace(began[-1], facts=began[-1].facts[:1])]


def _fights(context: Context, channel: int, every: Sequence[News]) -> Iterator[tuple[int, float]]:
    """The start and end of each fight that ends among these entries, and of any still going."""
    start = 0
    for one in every:
        if any(line.is_a("fight began") for line in one.lines):
            start = one.place
        elif any(line.is_a("fight ended") for line in one.lines):
            yield start, one.place
    if fight := context.tx.get(FIGHT, channel):
        yield fight.started, inf


def seen_now(
    context: Context,
    latest: int,
    behind: Mapping[int, int],
    looked: Mapping[int, int],
    page: tuple[int, int] | None,
) -> Seen | None:
    """What to store once they have been shown all but the channels in `behind`, if it is new.
    `looked` has the latest entry when they were last shown any of each, or 0 if it is put by.
    `page` has the ids that an unfinished story's page lay between, if there was no other news."""
    user = context.caller.user
    by_worth = sorted(behind.items(), key=lambda item: (bool(looked[item[0]]), item[1]))
    kept = dict(by_worth[-MOST_CHANNELS_BEHIND:])
    stored = context.tx.get(SEEN, user)
    looks = stored.looks if stored else ()
    # A look that left something unread, other than posts put by, runs on into the next.
    if stored and not any(stored.revised.values()) and stored.upto < latest:
        looks = (*looks, stored.upto)
    # A page has sums of its own. Looks are not kept by channel, so it must not split another's.
    if page and (not stored or looks[-1:] == page[:1]):
        looks = (*looks, page[1])
    looks = looks[-_MOST_LOOKS:]
    seen = Seen(user, latest, kept, {channel: looked[channel] for channel in kept}, looks)
    return seen if latest and seen != stored else None


async def note_seen(context: Context, seen: Seen, *, gm: bool) -> None:
    """This is not journalled, so /undo neither takes it back nor asks about it."""
    # They may have erased their data while the reply was being sent.
    if gm or await _takes_part(context):
        context.tx.put(SEEN, seen.owner, seen)
