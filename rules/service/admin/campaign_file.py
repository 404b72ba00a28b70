"""The campaign file: gzipped JSON, one record a line, and reading it a little at a time."""

import gzip
import io
import re
import time
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.combat.fight import Fight
from rules.core.files import picture_file
from rules.core.text import marks
from rules.errors import Refusal
from rules.service.admin import validation
from rules.service.admin.retention import PENDING, REMOVAL
from rules.service.journal.lines import Line
from rules.service.play.call_notices import CallNotice
from rules.service.storage import pictures
from rules.service.storage.documents import (
    KINDS,
    MACROS,
    OFFER,
    PROPOSAL,
    SEEN,
    SERVER,
    UNLOGGED,
    Ledger,
    encode,
)
from rules.service.storage.store import (
    EVERYONE,
    GMS,
    Document,
    Entry,
    State,
)
from rules.service.storage.upgrade import Upgrade

FORMAT, VERSION = "roundkeeper campaign", 7
LARGEST_UNPACKED = 200_000_000
LONGEST_RECORD = 10_000_000
# Through Discord. Reading one record holds every thread, and real ones are far shorter.
LONGEST_UPLOADED_RECORD = 2_000_000
# Documents stay in memory while a server is played, as the log does not.
LARGEST_DOCUMENTS = 50_000_000
MOST_CHANNELS = 10_000
# Through Discord. Other servers' changes wait while an import takes effect, so it must be brief.
MOST_DOCUMENTS, MOST_ENTRIES = 5_000, 100_000
LINES_BETWEEN_PAUSES = 250
BATCH_ENTRIES, BATCH_BYTES = 500, 500_000
TOO_LARGE = f"A campaign can unpack to at most {LARGEST_UNPACKED // 1_000_000} MB."
BY_HOST = "The bot's host can move it with “roundkeeper campaign”."
NOT_A_CAMPAIGN = "That is not a campaign file, or it is damaged. Use one from /campaign export."
# What belongs to this host or to buttons already posted, and what belongs to one person.
LOCAL = {
    SERVER.name,
    REMOVAL.name,
    PENDING.name,
    OFFER.name,
    PROPOSAL.name,
    UNLOGGED.name,
    SEEN.name,
}
# What is kept about pictures is made again from the pictures themselves.
LOCAL |= {pictures.PICTURE.name, pictures.SWEEP.name}
PERSONAL = {MACROS.name}

LARGEST_ID = (1 << 63) - 1
Id = Annotated[int, Meta(ge=0, le=LARGEST_ID)]
# Our own ids count milliseconds. This leaves them room to go on rising.
Serial = Annotated[int, Meta(ge=0, le=1 << 50)]
Label = Annotated[str, Meta(max_length=200)]


class _Opening(msgspec.Struct):
    """What the first line of every version has."""

    format: str
    version: int


class Header(FrozenStruct, frozen=True):
    format: str
    version: int
    server: Annotated[int, Meta(ge=1, le=LARGEST_ID)]
    name: Label
    revision: Serial
    private: bool = False


class DocumentRecord(FrozenStruct, frozen=True, tag="document"):
    kind: Label
    key: Id
    body: msgspec.Raw


class EntryRecord(FrozenStruct, frozen=True, tag="entry"):
    id: Serial
    channel: Id
    actor: Id
    at: Serial
    audience: Annotated[int, Meta(ge=GMS, le=LARGEST_ID)]
    state: State
    lines: list[Line]
    message: Id | None = None


class ChannelRecord(FrozenStruct, frozen=True, tag="channel"):
    id: Id
    name: Label
    # Whether every player could view it, or None if nobody checked. If not, those who could.
    open: bool | None = None
    readers: tuple[Id, ...] = ()


class PictureRecord(FrozenStruct, frozen=True, tag="picture"):
    owner: Id
    jpeg: bytes


_decode = msgspec.json.Decoder(DocumentRecord | EntryRecord | ChannelRecord | PictureRecord).decode


@dataclass(slots=True)
class Campaign:
    """A file that has been read through. Its log stays packed until it is written."""

    content: bytes
    header: Header
    # Whether people's macros and own secret rolls come with it.
    private: bool
    documents: dict[str, dict[int, Document]] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    channels: dict[int, ChannelRecord] = field(default_factory=dict)
    pictures: list[PictureRecord] = field(default_factory=list)
    # By channel.
    entries: Counter[int] = field(default_factory=Counter)
    # By channel, the people who have done something there for all to see.
    actors: dict[int, set[int]] = field(default_factory=dict)
    # For a file of the first format.
    upgrade: Upgrade | None = None


def _lines(content: bytes, longest: int) -> Iterator[bytes]:
    size = count = 0
    try:
        with gzip.open(io.BytesIO(content)) as packed:
            while line := packed.readline(longest + 1):
                if (size := size + len(line)) > LARGEST_UNPACKED:
                    raise Refusal(TOO_LARGE)
                if len(line) > longest:
                    most = longest // 1_000_000
                    raise Refusal(f"One record of a campaign can be at most {most} MB.")
                yield line
                if (count := count + 1) % LINES_BETWEEN_PAUSES == 0:
                    # gzip drops Python's lock so often and so briefly that the event loop, which
                    # only demands it after an unbroken wait, would never get it.
                    time.sleep(0.0002)
    except (OSError, EOFError, zlib.error):
        raise Refusal(NOT_A_CAMPAIGN) from None


def read(content: bytes, *, by_host: bool) -> Campaign:
    """Check every record's shape. Only the host can bring in what belongs to other people."""
    lines, number = _lines(content, LONGEST_RECORD if by_host else LONGEST_UPLOADED_RECORD), 1
    try:
        opening = msgspec.json.decode(first := next(lines, b""), type=_Opening)
        if opening.format != FORMAT or opening.version < 1:
            raise Refusal(NOT_A_CAMPAIGN)
        if opening.version > VERSION:
            raise Refusal("That campaign is from a newer Roundkeeper. Ask the host to update.")
        header = msgspec.json.decode(first, type=Header)
        game = Campaign(content, header, header.private and by_host)
        game.upgrade = Upgrade() if header.version == 1 else None
        counts, size, last = Counter[type](), 0, 0
        for line in lines:
            number += 1
            counts[type(record := _decode(line))] += 1
            if isinstance(record, DocumentRecord):
                size += len(line)
                _require_room(counts, size, game, by_host=by_host)
                _add(game, record)
                continue
            if isinstance(record, PictureRecord):
                _add_picture(game, record)
            elif isinstance(record, ChannelRecord):
                game.channels[record.id] = record
                game.names |= {record.id: record.name} if record.name else {}
            elif not last < (last := record.id) <= header.revision:
                raise msgspec.DecodeError("the log is out of order")
            elif game.private or record.audience <= EVERYONE:
                game.entries[record.channel] += 1
                if record.audience == EVERYONE:
                    game.actors.setdefault(record.channel, set()).add(record.actor)
                if game.upgrade:
                    game.upgrade.learn_entry(record.id, encode(record.lines), None)
            _require_room(counts, size, game, by_host=by_host)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        where = f" Record {number}: {str(error)[:200]}." if number > 1 else ""
        raise Refusal(NOT_A_CAMPAIGN + where) from None
    if game.upgrade:
        _upgrade_documents(game, game.upgrade)
    return game


def _upgrade_documents(game: Campaign, upgrade: Upgrade) -> None:
    every = [
        (name, key, d.body) for name, held in game.documents.items() for key, d in held.items()
    ]
    for name, _, body in every:
        upgrade.learn_document(name, body)
    for name, key, body in every:
        if (new := upgrade.document(name, body)) != body:
            game.documents[name][key] = KINDS[name].document(KINDS[name].decode(new))


def _require_room(counts: Counter[type], size: int, game: Campaign, *, by_host: bool) -> None:
    if size > LARGEST_DOCUMENTS:
        most = LARGEST_DOCUMENTS // 1_000_000
        raise Refusal(f"Apart from its log, a campaign can unpack to at most {most} MB.")
    if max(counts[ChannelRecord], len(game.entries)) > MOST_CHANNELS:
        raise Refusal(f"A campaign can have at most {MOST_CHANNELS:,} channels.")
    if not by_host and (
        counts[DocumentRecord] > MOST_DOCUMENTS or counts[EntryRecord] > MOST_ENTRIES
    ):
        raise Refusal(
            f"Through Discord, a campaign can have at most {MOST_DOCUMENTS:,} documents and "
            f"{MOST_ENTRIES:,} log entries. {BY_HOST}"
        )


def _add_picture(game: Campaign, record: PictureRecord) -> None:
    game.pictures.append(record)
    size = sum(len(picture.jpeg) for picture in game.pictures)
    if len(game.pictures) > pictures.MOST_PICTURES or size > pictures.MOST_BYTES:
        raise Refusal(f"That campaign has too many pictures. {pictures.LIMITS}")
    if not picture_file.is_sound(record.jpeg):
        raise msgspec.DecodeError("its picture is damaged or too large")


def _add(game: Campaign, record: DocumentRecord) -> None:
    kind = validation.all_kinds().get(record.kind)
    if kind is None:
        raise Refusal(
            f"That campaign holds “{record.kind[:20]}”, which this Roundkeeper does not know. "
            "Ask the host to update."
        )
    if kind.name in LOCAL or (kind.name in PERSONAL and not game.private):
        return
    document = kind.document(_tamed(kind.decode(record.body)))
    held = game.documents.setdefault(kind.name, {})
    if record.key in held:
        raise msgspec.DecodeError("it is there twice")
    if not all(0 <= number <= LARGEST_ID for number in (document.owner, document.due or 0)):
        raise msgspec.DecodeError("a number is out of range")
    # Every id in it must be below the revision, or the server would hand it out again.
    if not all(0 <= key <= game.header.revision for key in _ids_in(document.value)):
        raise msgspec.DecodeError("its id is out of range")
    held[record.key] = document


def _ids_in(value: object) -> list[int]:
    if isinstance(value, CallNotice):
        return [value.entry, *value.rolls]
    return [getattr(value, "id", 0)]


# The file's log is finished markdown, which anyone could have edited. Ours holds no live link.
# A masked link, or one in angle brackets, needs no double slash.
_LINK = re.compile(r":\\?/|\]\((?=[^)]{0,99}:)|\.(?i:gg/|com/invite)|@(?:everyone|here)")


def _tame(markdown: str) -> str:
    tamed = _LINK.sub(lambda found: f"{found[0][0]}\u200b{found[0][1:]}", markdown)
    # A mark in the middle of a link would hide it until it was shown.
    return _tame(shown) if _LINK.search(shown := marks.unmarked(tamed)) else tamed


def _tame_line(line: Line) -> Line:
    return replace(line, text=_tame(line.text), for_gm=line.for_gm and _tame(line.for_gm))


def _tamed(value: object) -> object:
    if isinstance(value, Ledger):
        return Ledger(tuple(replace(line, text=_tame(line.text)) for line in value.lines))
    if isinstance(value, Fight) and (asked := value.question):
        asked = replace(asked, text=_tame(asked.text), gm_text=_tame(asked.gm_text))
        return replace(value, question=asked)
    return value


def batches(game: Campaign, route: Mapping[int, int], *, links: bool) -> Iterator[list[Entry]]:
    """Its log, without the documents that undo needs. `links` keeps each entry's message."""
    batch, size, lines = list[Entry](), 0, _lines(game.content, LONGEST_RECORD)
    next(lines)
    for line in lines:
        e = _decode(line)
        if not isinstance(e, EntryRecord) or not (game.private or e.audience <= EVERYONE):
            continue
        text = encode([_tame_line(one) for one in e.lines])
        audience = e.audience
        if game.upgrade:
            audience, text = (
                game.upgrade.audience(audience, text),
                game.upgrade.lines(e.id, text, None),
            )
        channel = route.get(e.channel, e.channel)
        message = e.message if links and channel == e.channel else None
        batch.append(Entry(e.id, channel, e.actor, e.at, audience, e.state, text, None, message))
        if len(batch) >= BATCH_ENTRIES or (size := size + len(text)) >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch
