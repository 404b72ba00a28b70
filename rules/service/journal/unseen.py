"""What has happened to a person's characters that `/status` has not yet shown them."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, pairwise

from msgspec.structs import replace

from rules.core.events.facts import Fact
from rules.core.events.kinds import Spoke
from rules.core.requests import InlineRolls
from rules.core.text import marks, prose
from rules.core.text.render import escape
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.harm import what_befell
from rules.service.journal.lines import Line
from rules.service.journal.summary import summarise
from rules.service.journal.summary_parts import FALLS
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
LINES_TRIED_FIRST = 1000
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
        theirs = channel in fighting or await _plays_in(context, channel)
        kinds = (*FALLS, "recovered", "spoke") if theirs else ()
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
    rolls = {later[0].id for post, later in pairwise(standing) if _are_rolls_of(*post, *later)}
    for entry, lines in standing:
        withdrawn = list[Line]()
        if entry.id in rolls:
            # A post and its rolls are told together, or not at all.
            lines = [] if entry.actor == context.caller.user else _as_words(lines)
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
    """Its lines. A scene that opens a fight, such as an encounter's, counts as the GM's words,
    and a deed that came with words counts as part of them."""
    lines = entries.lines_of(entry)
    if lines[-1].is_a("fight began") and sum(bool(line.text) for line in lines) > 1:
        return _as_words(lines)
    said = next((at for at, n in enumerate(lines) if n.facts and n.facts[0].kind == "spoke"), None)
    if said is None:
        return lines
    speaker, end = lines[said].facts[0].who, said + 1
    while end < len(lines) and (
        lines[end].level != "headline" or speaker in lines[end].about(gm=True)
    ):
        end += 1
    return [*lines[: said + 1], *_as_words(lines[said + 1 : end]), *lines[end:]]


def _as_words(lines: Sequence[Line]) -> list[Line]:
    """The lines, marked so that everyone who is told of posts is told of them."""
    return [replace(line, facts=(*line.facts, Fact("spoke"))) for line in lines]


def _are_rolls_of(post: Entry, words: Sequence[Line], entry: Entry, lines: Sequence[Line]) -> bool:
    """Whether an entry holds the rolls of a post just before it, without loading its replay."""
    if (post.actor, post.at) != (entry.actor, entry.at) or not words[0].is_a("spoke"):
        return False
    if lines[0].is_a("heading") or words[0].facts[0].who not in lines[0].about(gm=True):
        return False
    return bool(prose.rolls_in(prose.as_typed(Spoke.unquoted(marks.words_in(words[0].text)))))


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
    for key in sorted({*replay.about, replay.origin, replay.replaces, *replay.also_replaces} - {0}):
        old = await context.store.entry(server, key) if key <= seen else None
        if old is None or old.audience not in context.audiences:
            continue
        if old.state in ("undone", "replaced") and entry.state != "noted":
            withdrawn += _lines_of(old)
        elif old.state == entry.state == "live":
            restored += _lines_of(old)
    if replay.replaces and replay.play and isinstance(replay.play.request, InlineRolls):
        return _as_words(restored), _as_words(withdrawn)
    return restored, withdrawn


def _only_their_own_deed(
    context: Context, entry: Entry, lines: Sequence[Line], mine: Collection[int]
) -> bool:
    """Whether it is just the reader's own command, in which nobody fell and nothing befell their
    characters."""
    user, facts = context.caller.user, (fact for line in lines for fact in line.facts)
    if entry.actor != user or any(fact.whom in mine or fact.kind in FALLS for fact in facts):
        return False
    told = [line for line in lines if line.level == "headline"]
    told = [line for line in told if not (line.is_a("round began") or marks.words_in(line.text))]
    return entry.audience == user or len(told) <= 1


async def first_page(context: Context, backlog: Backlog, *, harm_first: bool) -> Story:
    """As much of the oldest news as fits a phone's screen, summarised.

    With `harm_first`, what befell the reader's own characters is told apart from the rest.
    """
    if backlog.long:
        return await asyncio.to_thread(_first_page, context, backlog, harm_first)
    return _first_page(context, backlog, harm_first)


def _first_page(context: Context, backlog: Backlog, harm_first: bool) -> Story:
    gm, word = context.is_gm, context.system.action_word
    owned = context.tx.all(CHARACTER, context.caller.user) if harm_first else {}
    mine = {who: escape(c.name) for who, c in owned.items() if not c.npc}
    summary = partial(summarise, gm=gm, action_word=word, about=backlog.about, health=False)
    # A page is sought from the start, so that a long backlog is not all summarised for it.
    sizes = accumulate(len(news.lines) for news in backlog.news)
    count, growing = max(sum(size <= LINES_TRIED_FIRST for size in sizes), 1), True
    while True:
        shown = backlog.news[:count]
        text = summary([line for news in shown for line in news.lines], harm_told=mine)
        withdrawn = summary([line for news in shown for line in news.withdrawn])
        if len(text) + len(withdrawn) > LONGEST_PAGE and len(shown) > 1:
            count, growing = len(shown) * 2 // 3, False
        elif growing and count < len(backlog.news):
            count *= 2
        else:
            break
    first, last, left = shown[0].entry, shown[-1].entry.id, len(backlog.news) - len(shown)
    lines = [line for news in backlog.news for line in news.lines]
    harm = what_befell(lines, mine, gm=gm, action_word=word) if mine else ""
    return Story(text, withdrawn, backlog.after, first, last, left, backlog.cut, harm)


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
