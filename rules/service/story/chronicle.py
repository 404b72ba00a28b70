"""A channel's story as a Markdown file: what was said and what happened, under headings."""

import asyncio
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from rules.core.text import marks
from rules.core.text.placeholders import PlaceholderKind, filled, users_in, utc_time
from rules.core.text.render import escape
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.journal import entries, revisions
from rules.service.journal.lines import Line
from rules.service.journal.summaries.parts import (
    FATES,
    NamesShown,
    fates_in,
    gained_words,
    ongoing_words,
)
from rules.service.journal.summaries.summary import summarise
from rules.service.storage.store import ERASED, EVERYONE, Entry
from rules.service.story.search import Search, found

# In bytes. A longer story loses its beginning, and says so.
LONGEST_STORY = 20_000_000
_GMS_ONLY, _PRIVATE = "*GMs only:*", "*In private:*"
# What stays as it is, then Discord's spoiler mark, then what only other Markdown gives a meaning.
_INLINE = re.compile(r"(\\.|`[^`]*`)|(\|\|)|[&$]|(?<=\bwww)\.|(?<=\w)@(?=\w)", re.IGNORECASE)
_BLOCK_MARK = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[-+=#>]))")


class _Passage(Struct, frozen=True, gc=False):
    """A paragraph, or something that gets a heading: a fight's start or end, or a Round.

    There can be very many, so each is kept small, and out of the garbage collector's way.
    """

    at: int
    text: bytes = b""
    fight: bool | None = None
    round: int = 0


@dataclass(slots=True)
class Story:
    """People are still placeholders in it, since only Discord knows their names."""

    title: str
    # Markdown, for the line under the title.
    scope: list[str]
    # Oldest first.
    passages: list[_Passage] = field(default_factory=list)
    # The name and the player of each player's character in it.
    cast: list[tuple[str, int]] = field(default_factory=list)
    people: set[int] = field(default_factory=set)
    # Whether it holds anything that not everyone may read.
    secret: bool = False


async def gather(context: Context, search: Search, scope: str, *, secrets: bool) -> Story:
    """The story as everyone saw it or, with `secrets`, with all that the caller may read."""
    gm, action_word = secrets and context.is_gm, context.system.action_word
    story = Story(context.caller.channel_name or "The story", [escape(context.system.title)])
    story.scope += [escape(scope)] if scope else []
    named: set[int] = set()

    # By the id of the entry that each replayed, those still to be told in its place.
    replayed: dict[int, list[_Passage]] = {}

    def reach(key: int, at: int) -> None:
        for place in sorted((place for place in replayed if place >= key), reverse=True):
            # Ids are milliseconds, for an entry that was not read.
            when = at if place == key else place // 1000
            story.passages += (replace(one, at=when) for one in reversed(replayed.pop(place)))

    def read(batch: list[tuple[Entry, list[Line]]]) -> int:
        size = 0
        for entry, lines in batch:
            if replayed:
                reach(entry.id, entry.at)
            if not _belongs(entry, lines):
                continue
            wanted = search.finds(lines, gm=gm)
            passages = list(
                _passages(entry, lines, gm, action_word) if wanted else _headings(entry, lines)
            )
            if (place := revisions.place_of(entry, lines)) == entry.id:
                story.passages += reversed(passages)
            else:
                replayed[place] = passages
            if not wanted:
                continue
            for passage in passages:
                size += len(passage.text)
                story.people |= users_in(passage.text.decode())
            for line in lines:
                named.update(marks.ids_in(line.read_by(gm=gm)))
                story.secret |= gm and line.level == "headline" and line.for_gm is not None
            story.secret |= entry.audience != EVERYONE
        return size

    size, audiences = 0, context.audiences if secrets else [EVERYONE]
    # Every entry is read, since one that a search leaves out may still begin a fight or a Round.
    async for batch in found(context, Search(), audiences, gm=gm):
        if (size := size + await asyncio.to_thread(read, batch)) > LONGEST_STORY:
            story.scope.append("its beginning is left out, for want of room")
            break
    reach(0, 0)
    story.passages.reverse()
    everyone = (context.characters.get(who) for who in sorted(named))
    story.cast = [(c.name, c.owner) for c in everyone if c and not c.npc and c.owner > ERASED]
    story.people |= {player for _, player in story.cast}
    return story


async def editions(context: Context, search: Search, scope: str) -> list[Story]:
    """The story to share, and then the caller's own, if that holds any secret."""
    stories = [await gather(context, search, scope, secrets=secrets) for secrets in (False, True)]
    stories = [stories[0], *(story for story in stories[1:] if story.secret)]
    stories = [story for story in stories if any(passage.text for passage in story.passages)]
    if not stories:
        raise Refusal(
            "Nothing in this channel's story matches that."
            if search
            else "This channel has no story to export yet."
        )
    return stories


def _is_upkeep(lines: Sequence[Line]) -> bool:
    return lines[-1].is_a("upkeep") and lines[-1].level == "folded"


def _belongs(entry: Entry, lines: Sequence[Line]) -> bool:
    """Whether an entry is part of the story. A private one is only if somebody did something."""
    if not revisions.stands(entry) or revisions.is_undo_or_redo(lines):
        return False
    if _is_upkeep(lines):
        return any(fact.kind in (*FATES, "announced") for line in lines for fact in line.facts)
    return entry.audience == EVERYONE or any(line.facts for line in lines)


def _passages(
    entry: Entry, lines: Sequence[Line], gm: bool, action_word: str
) -> Iterator[_Passage]:
    secret = "" if entry.audience == EVERYONE else _GMS_ONLY if entry.audience < 0 else _PRIVATE
    summarised = entries.is_summarised(lines)
    upkeep, names = _is_upkeep(lines), NamesShown()
    for line in lines:
        names.by_id |= marks.names_in(line.read_by(gm=gm))
    run: list[Line] = []
    back: set[int] = set()

    def told() -> Iterator[_Passage]:
        if summarised:
            text = summarise(run, gm=gm, action_word=action_word, health=False, names=names.by_id)
        else:
            text = "\n".join(row for line in run for row in _with_fates(line, gm, names, back))
        if text.endswith(":") and any(line.is_a("heading") for line in run):
            # All that it led up to was a question, which the story leaves out.
            text = f"{text[:-1]}."
        run.clear()
        for paragraph in _paragraphs(text):
            yield _Passage(entry.at, (f"{secret}\n{paragraph}" if secret else paragraph).encode())

    if any(line.is_a("fight began") for line in lines):
        yield _Passage(entry.at, fight=True)
    for line in entries.with_roller(entry, lines):
        if heading := _begins_round(line):
            yield from told()
            yield _Passage(entry.at, round=line.facts[0].amount)
        # A line whose words are left out may still hold the fact of a fall or a return.
        chore = line.is_a("upkeep") or (upkeep and not line.is_a("announced"))
        unsaid = heading or chore or line.is_a("pending")
        run.append(replace(line, text="", for_gm=None) if unsaid else line)
    yield from told()
    if any(line.is_a("fight ended") for line in lines):
        yield _Passage(entry.at, fight=False)


def _headings(entry: Entry, lines: Sequence[Line]) -> Iterator[_Passage]:
    """An entry's passages, without any that have text."""
    if any(line.is_a("fight began") for line in lines):
        yield _Passage(entry.at, fight=True)
    for line in filter(_begins_round, lines):
        yield _Passage(entry.at, round=line.facts[0].amount)
    if any(line.is_a("fight ended") for line in lines):
        yield _Passage(entry.at, fight=False)


def _begins_round(line: Line) -> bool:
    return bool(line.facts) and line.facts[0].kind == "round began"


def _with_fates(line: Line, gm: bool, names: NamesShown, back: set[int]) -> Iterator[str]:
    """A headline or a Round's bleeding, and any fall, death or return that only a bar of health
    showed under it."""
    facts = line.known_facts(gm=gm)
    if line.level == "headline" and (text := line.read_by(gm=gm)):
        if facts and facts[0].kind == "health":
            text = gained_words(names, facts[0].whom, facts) or text
        yield line.sign() + marks.unmarked(text)
    elif line.level == "detail" and facts and facts[0].kind == "ongoing":
        yield ongoing_words(names, facts[0])
    yield from filter(None, (fate.words(names) for fate in fates_in(facts, back)))


def _paragraphs(text: str) -> Iterator[str]:
    """Discord's markdown as a file's, without its small print. Speech and results stay apart."""
    rows: list[str] = []
    quoting = False
    for row in text.split("\n"):
        quoted = row.startswith(">")
        if rows and quoted != quoting:
            yield _joined(rows, quoting)
            rows = []
        quoting = quoted
        if quoted or (row and not row.startswith("-# ")):
            rows.append(_as_text(row[1:].strip() if quoted else row.strip()))
    if rows:
        yield _joined(rows, quoting)


def _joined(rows: Sequence[str], quoted: bool) -> str:
    # Two spaces end a line without ending its paragraph.
    text = re.sub(r"  \n(?:  \n)+", "\n\n", "  \n".join(rows))
    return "\n".join(f"> {row}" if row else ">" for row in text.split("\n")) if quoted else text


def _as_text(row: str) -> str:
    """A line that Discord shows as text, escaped so that any other reader of Markdown does too."""
    row = _INLINE.sub(lambda found: found[1] or ("" if found[2] else "\\" + found[0]), row)
    return _BLOCK_MARK.sub(r"\g<0>\\", row)


def _day(at: int) -> str:
    day = utc_time(at)
    return f"{day:%A} {day.day} {day:%B %Y}"


def _blocks(passages: Sequence[_Passage]) -> Iterator[str]:
    """Headings and paragraphs. A heading waits until there is something to go under it."""
    today, fights, fighting, ended = -1, 0, False, False
    # By level.
    waiting: dict[int, str] = {}
    current: dict[int, str] = {}
    for passage in passages:
        if passage.fight or (passage.round and not fighting):
            fights, fighting, ended = fights + 1, True, ended or bool(current)
            waiting, current = {3: f"Fight {fights}"}, {}
        if passage.round:
            waiting[4] = f"Round {passage.round}"
        elif passage.fight is False:
            # A search may have left nothing of this fight.
            waiting, current, fighting, ended = {}, {}, False, ended or bool(current)
        elif passage.text:
            if today != (today := passage.at // 86_400):
                yield f"## {_day(passage.at)}"
                waiting = {level: f"{name}, continued" for level, name in current.items()} | waiting
            elif ended and not fighting:
                yield "### After the fight"
            for level, name in sorted(waiting.items()):
                yield f"{'#' * level} {name}"
                current[level] = name.removesuffix(", continued")
            waiting, ended = {}, False
            yield passage.text.decode()


def files(story: Story, names: Mapping[int, str], largest: int) -> list[bytes]:
    """The story in as many files as it needs, each of at most `largest` bytes."""

    def draw(kind: PlaceholderKind, number: int) -> str:
        if kind == "user":
            return _as_text(escape(names.get(number, marks.SOMEONE)))
        return "another channel" if kind == "channel" else _day(number)

    told = [passage.at for passage in story.passages if passage.text]
    days = " to ".join(dict.fromkeys([_day(told[0]), _day(told[-1])]))
    scope = [*story.scope, f"{days} (UTC)", *(["**with secrets**"] if story.secret else [])]
    title = f"# {_as_text(escape(story.title))}"
    cast = [
        f"- **{_as_text(escape(name))}**" + (f", played by {draw('user', by)}" * (by in names))
        for name, by in story.cast
    ]
    opening = [title, _as_text(" · ".join(scope)), *(["\n".join(cast)] if cast else [])]
    parts: list[list[bytes]] = [[]]
    room = largest
    for block in (*opening, *_blocks(story.passages)):
        content = f"{filled(block, draw)}\n\n".encode()
        if len(content) > room:
            parts.append([f"{title}, part {len(parts) + 1}\n\n".encode()])
            room = largest - len(parts[-1][0])
        parts[-1].append(content)
        room -= len(content)
    return [b"".join(part)[:-1] for part in parts]
