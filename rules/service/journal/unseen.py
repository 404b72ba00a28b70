"""What has happened to a person's characters that `/status` has not yet shown them."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from rules.core.events.facts import Fact
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.lines import Line
from rules.service.journal.summary import summarise, what_befell
from rules.service.storage.documents import CHARACTER, FIGHT, SEEN, Seen
from rules.service.storage.store import Entry
from rules.service.worker import threads

# How many entries are read back, and how many at a time.
MOST_READ, _BATCH = 2000, 200
# How many of the latest are looked into in case they undid or replayed another.
MOST_REVISIONS = 50
MOST_CHANNELS_BEHIND = 250
# How far back a first look goes, apart from fights that are still going on. Ids are milliseconds.
FIRST_LOOK = 7 * 24 * 3600 * 1000
# In characters, about a phone's screen.
LONGEST_PAGE = 1200
MOST_LINES_OF_HARM = 6
# More bytes of entries than this are read in a thread.
LONG_BACKLOG = 100_000


@dataclass(frozen=True, slots=True)
class News:
    """What one entry adds to the story, and what it takes back of an earlier one."""

    entry: Entry
    lines: Sequence[Line]
    withdrawn: Sequence[Line] = ()


@dataclass(slots=True)
class Backlog:
    """One channel's news after the entry `after`, oldest first."""

    after: int
    # The characters that it is about, or None for all, in a fight that the reader runs.
    about: Collection[int] | None
    news: list[News] = field(default_factory=list)
    # There were more entries than could be read.
    cut: bool = False
    # Too much to work through on the event loop.
    long: bool = False
    # Everyone to whom players know that something happened in it.
    affected: set[int] = field(default_factory=set)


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


async def backlogs(context: Context) -> tuple[int, dict[int, Backlog]]:
    """The latest entry's id, and the caller's news by channel, whether or not they can view it."""
    user, fights = context.caller.user, context.tx.all(FIGHT)
    owned = context.tx.all(CHARACTER, user)
    mine = {who for who, c in owned.items() if not c.npc}
    running = {channel for channel, fight in fights.items() if fight.gm == user}
    fighting = running | {c for c, f in fights.items() if not mine.isdisjoint(f.combatants)}
    if not (owned or running):
        return 0, {}
    first = min(mine or (() if running else owned), default=context.now * 1000)
    lately = max(first, context.now * 1000 - FIRST_LOOK)
    start = min([lately, *(fights[channel].id for channel in fighting)])
    seen = context.tx.get(SEEN, user) or Seen(user, start)
    found, cut = await _entries_after(context, None, seen.upto)
    latest = found[-1].id if found else seen.upto
    by_channel: dict[int, tuple[list[Entry], bool]] = {c: ([], cut) for c in fighting if cut}
    for entry in found:
        by_channel.setdefault(entry.channel, ([], cut))[0].append(entry)
    for channel, after in seen.behind.items():
        by_channel[channel] = await _entries_after(context, channel, after, latest + 1)
    result = {}
    size = sum(len(entry.lines) for these, _ in by_channel.values() for entry in these)
    if long := size > LONG_BACKLOG:
        await threads.warm(context)
    for channel, (these, was_cut) in by_channel.items():
        about = None if channel in running else mine
        backlog = Backlog(seen.behind.get(channel, seen.upto), about, cut=was_cut, long=long)
        kinds: tuple[str, ...] = ()
        if channel in fighting:
            kinds = ("fell", "died", "spoke")
        elif await _plays_in(context, channel):
            kinds = ("spoke",)
        gather = partial(_gather, backlog=backlog, found=these, kinds=kinds)
        await (threads.run_in_thread(gather, context) if long else gather(context))
        if backlog.news:
            result[channel] = backlog
    return latest, result


async def _plays_in(context: Context, channel: int) -> bool:
    """Whether they are in this channel or have used it, so that other tables' posts stay out."""
    caller = context.caller
    return channel == caller.channel or bool(
        await context.store.entries(caller.server, channel, most=1, actor=caller.user)
    )


async def _entries_after(
    context: Context, channel: int | None, after: int, before: int | None = None
) -> tuple[list[Entry], bool]:
    """The latest that the caller may read, oldest first, and whether any were left unread."""
    sizes = [_BATCH] * (MOST_READ // _BATCH)
    pages = entries.pages_back(
        context, channel, sizes, before=before, after=after, audiences=context.audiences
    )
    found = [entry async for page in pages for entry in page]
    return found[::-1], len(found) == sum(sizes)


async def _gather(
    context: Context, backlog: Backlog, found: list[Entry], kinds: Collection[str]
) -> None:
    """Add the entries that still stand and that concern the reader, or that tell one of these
    kinds of fact about anyone."""
    gm, about = context.is_gm, backlog.about

    def concerns(lines: Sequence[Line]) -> bool:
        if about is None or any(not line.about(gm=gm).isdisjoint(about) for line in lines):
            return True
        facts = (fact for line in lines for fact in line.known_facts(gm=gm))
        return any(fact.kind in kinds for fact in facts)

    standing = [(e, _lines_of(e)) for e in found if e.state not in ("undone", "replaced")]
    suspects = [entry.id for entry, lines in standing if _may_revise(lines)][-MOST_REVISIONS:]
    whole = await context.store.whole_entries(context.caller.server, suspects)
    for entry, lines in standing:
        withdrawn = list[Line]()
        if entry.id in whole:
            lines, withdrawn = await _revised(context, whole[entry.id], lines, backlog.after)
        if not concerns(lines) or _only_their_own_deed(context, entry, lines, about or ()):
            lines = []
        if not concerns(withdrawn):
            withdrawn = []
        if lines or withdrawn:
            backlog.news.append(News(entry, lines, withdrawn))
            backlog.affected.update(f.whom for line in lines for f in line.known_facts(gm=False))


def _lines_of(entry: Entry) -> list[Line]:
    """Its lines. A scene that opens a fight, such as an encounter's, counts as the GM's words."""
    lines = entries.lines_of(entry)
    if sum(bool(line.text) for line in lines) < 2 or not lines[-1].is_a("fight began"):
        return lines
    return [replace(line, facts=(*line.facts, Fact("spoke"))) for line in lines]


def _may_revise(lines: Sequence[Line]) -> bool:
    """An undo or a redo has no facts, and a roll that was played again has a heading."""
    return not any(line.facts for line in lines) or lines[0].is_a("heading")


async def _revised(
    context: Context, entry: Entry, lines: list[Line], seen: int
) -> tuple[list[Line], list[Line]]:
    """The lines that an entry makes true, and those up to `seen` that it makes untrue."""
    server = context.caller.server
    if not (replay := entries.replay_of(entry)):
        return lines, []
    restored, withdrawn = [] if replay.about else lines, []
    for key in sorted({*replay.about, replay.origin, replay.replaces} - {0}):
        old = await context.store.entry(server, key) if key <= seen else None
        if old is None or old.audience not in context.audiences:
            continue
        if old.state in ("undone", "replaced") and entry.state != "noted":
            withdrawn += _lines_of(old)
        elif old.state == entry.state == "live":
            restored += _lines_of(old)
    return restored, withdrawn


def _only_their_own_deed(
    context: Context, entry: Entry, lines: Sequence[Line], mine: Collection[int]
) -> bool:
    """Whether it is just the reader's own command, in which nothing befell their characters."""
    user = context.caller.user
    if entry.actor != user or any(fact.whom in mine for line in lines for fact in line.facts):
        return False
    told = [line for line in lines if line.level == "headline"]
    told = [line for line in told if not (line.is_a("round began") or line.is_a("spoke"))]
    return entry.audience == user or len(told) <= 1


async def first_page(context: Context, backlog: Backlog) -> Story:
    """As much of the oldest news as fits a phone's screen, summarised."""
    if backlog.long:
        return await asyncio.to_thread(_first_page, context, backlog)
    return _first_page(context, backlog)


def _first_page(context: Context, backlog: Backlog) -> Story:
    def summary(lines: list[Line]) -> str:
        word = context.system.action_word
        return summarise(
            lines, gm=context.is_gm, action_word=word, about=backlog.about, health=False
        )

    shown = backlog.news
    while True:
        text = summary([line for news in shown for line in news.lines])
        withdrawn = summary([line for news in shown for line in news.withdrawn])
        if len(text) + len(withdrawn) <= LONGEST_PAGE or len(shown) == 1:
            break
        shown = shown[: len(shown) * 2 // 3]
    first, last, left = shown[0].entry, shown[-1].entry.id, len(backlog.news) - len(shown)
    return Story(
        text,
        withdrawn,
        backlog.after,
        first,
        last,
        left,
        backlog.cut,
        _harm_taken(context, backlog),
    )


def _harm_taken(context: Context, backlog: Backlog) -> str:
    """What befell the reader's own characters in the whole backlog, whichever page tells of it."""
    mine = {who for who, c in context.tx.all(CHARACTER, context.caller.user).items() if not c.npc}
    lines = (line for news in backlog.news for line in news.lines) if mine else ()
    told = what_befell(lines, mine, gm=context.is_gm, action_word=context.system.action_word)
    earlier = ["-# The latest of it:"] * (len(told) > MOST_LINES_OF_HARM)
    return "\n".join(earlier + told[-MOST_LINES_OF_HARM:])


def seen_now(context: Context, latest: int, behind: Mapping[int, int]) -> Seen | None:
    """What to store once they have been shown all but the channels in `behind`, if it is new."""
    user = context.caller.user
    kept = sorted(behind.items(), key=lambda item: item[1])[-MOST_CHANNELS_BEHIND:]
    seen = Seen(user, latest, dict(kept))
    return seen if latest and seen != context.tx.get(SEEN, user) else None


def note_seen(context: Context, seen: Seen) -> None:
    """This is not journalled, so /undo neither takes it back nor asks about it."""
    tx = context.tx
    # They may have erased their data while the reply was being sent.
    if tx.all(CHARACTER, seen.owner) or any(f.gm == seen.owner for f in tx.all(FIGHT).values()):
        tx.put(SEEN, seen.owner, seen)
