"""Writing a server's game as a campaign file, a little at a time."""

import asyncio
import gzip
from collections.abc import Iterable, Mapping
from typing import BinaryIO

import msgspec

from rules.core.catalogue.book import FrozenStruct
from rules.errors import Refusal
from rules.service.admin.campaign_file import (
    BY_HOST,
    FORMAT,
    LARGEST_UNPACKED,
    LOCAL,
    LONGEST_UPLOADED_RECORD,
    MOST_DOCUMENTS,
    MOST_ENTRIES,
    PERSONAL,
    TOO_LARGE,
    VERSION,
    ChannelRecord,
    DocumentRecord,
    EntryRecord,
    Header,
    PictureRecord,
)
from rules.service.journal import entries
from rules.service.play.call_notices import CALL_NOTICE
from rules.service.sight import Readers
from rules.service.storage import pictures
from rules.service.storage.documents import (
    BOARD,
    SERVER,
    encode,
)
from rules.service.storage.store import (
    EVERYONE,
    Entry,
    Snapshot,
    Store,
    journal_pages,
)
from rules.service.storage.transaction import Transaction

# Through Discord, where the file must have room for the rest of the game too.
MOST_PICTURE_BYTES = 3_000_000


def pictures_carried(snapshot: Snapshot, *, limited: bool) -> tuple[dict[int, int], int]:
    """The owner of each picture that goes in the file, by its id, and how many do not fit."""
    tx = Transaction(snapshot, 0)
    kept, used = tx.all(pictures.PICTURE), pictures.in_use(tx)
    room, carried = MOST_PICTURE_BYTES if limited else pictures.MOST_BYTES, {}
    for key in sorted(used, key=lambda key: (kept[key].size, key)):
        if (room := room - kept[key].size) >= 0:
            carried[key] = kept[key].owner
    return carried, len(used) - len(carried)


async def write(
    store: Store,
    snapshot: Snapshot,
    out: BinaryIO,
    names: Mapping[int, str],
    *,
    private: bool = False,
    largest: int | None = None,
    channels: Mapping[int, Readers] | None = None,
) -> None:
    """The game at this revision. Given `largest`, it refuses what Discord could not bring back.
    Given `channels`, it holds no other's log or name, and says who could view each."""
    left_out, revision = LOCAL if private else LOCAL | PERSONAL, snapshot.revision
    held = snapshot.documents
    # Taken before the first wait, since play goes on meanwhile.
    documents = [
        DocumentRecord(kind, key, msgspec.Raw(document.body))
        for kind in sorted(held.keys() - left_out)
        for key, document in sorted(held[kind].items())
    ]
    still = snapshot.copy()
    known = {key: BOARD.value(board).name for key, board in held.get(BOARD.name, {}).items()}
    known |= names
    if channels is not None:
        known = {key: name for key, name in known.items() if key in channels}
        documents = [d for d in documents if d.kind != BOARD.name or d.key in channels]
        calls = held.get(CALL_NOTICE.name, {}).items()
        unseen = {key for key, call in calls if CALL_NOTICE.value(call).channel not in channels}
        documents = [d for d in documents if d.kind != CALL_NOTICE.name or d.key not in unseen]
    server = next((SERVER.value(d).name for d in held.get(SERVER.name, {}).values()), "")
    used, entries = {document.key for document in documents}, 0
    with gzip.GzipFile("", "wb", 6, out, mtime=0) as packed:

        def put(records: Iterable[FrozenStruct]) -> None:
            sizes = [packed.write(encode(record) + b"\n") for record in records]
            if packed.tell() > LARGEST_UNPACKED:
                raise Refusal(f"{TOO_LARGE} The host can move this one with “roundkeeper backup”.")
            too_many = len(documents) > MOST_DOCUMENTS or entries > MOST_ENTRIES
            too_long = max(sizes, default=0) > LONGEST_UPLOADED_RECORD
            if largest and (too_many or too_long or out.tell() > largest):
                raise Refusal(f"This server's game is too large to go through Discord. {BY_HOST}")

        header = Header(FORMAT, VERSION, snapshot.server, server, revision, private)
        await asyncio.to_thread(put, [header, *documents])
        carried, _ = await asyncio.to_thread(pictures_carried, still, limited=bool(largest))
        for key, owner in carried.items():
            for jpeg in (await store.pictures(snapshot.server, [key])).values():
                await asyncio.to_thread(put, [PictureRecord(owner, jpeg)])
        async for page in journal_pages(store, snapshot.server):
            kept = [e for e in page if e.id <= revision and (private or e.audience <= EVERYONE)]
            kept = [entry for entry in kept if channels is None or entry.channel in channels]
            used.update(entry.channel for entry in kept)
            entries += len(kept)
            await asyncio.to_thread(put, map(_logged, kept))
        checked = channels or {}
        named = [
            _channel(channel, known.get(channel, ""), checked.get(channel))
            for channel in sorted(used & (known.keys() | checked.keys()))
        ]
        await asyncio.to_thread(put, named)
        packed.flush()
        await asyncio.to_thread(put, [])


def _channel(channel: int, name: str, readers: Readers | None) -> ChannelRecord:
    if readers is None:
        return ChannelRecord(channel, name)
    some = () if readers.whole_party else tuple(sorted(readers.players))
    return ChannelRecord(channel, name, readers.whole_party, some)


def _logged(e: Entry) -> EntryRecord:
    return EntryRecord(
        e.id, e.channel, e.actor, e.at, e.audience, e.state, entries.lines_of(e), e.message
    )
