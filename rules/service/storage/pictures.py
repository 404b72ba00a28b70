"""The pictures that a server keeps: portraits, and the backgrounds of maps.

A character or a map holds only a picture's id, which comes from its bytes. The bytes are in no
snapshot and no journal entry. Whatever names a picture that is gone does without it.
"""

import asyncio
import hashlib
import re
from collections import OrderedDict
from collections.abc import Iterable

from rules.core.catalogue.book import FrozenStruct
from rules.core.character.effects import DAY
from rules.errors import Refusal
from rules.service.admin.retention import PENDING
from rules.service.context import Context
from rules.service.storage.documents import Kind
from rules.service.storage.store import PIXELS, Document, journal_pages
from rules.service.storage.transaction import Transaction

MOST_BYTES, MOST_PICTURES = 20_000_000, 1000
LIMITS = f"A server can keep {MOST_PICTURES:,} pictures, or {MOST_BYTES // 1_000_000} MB of them."
DAYS_BETWEEN_SWEEPS = 7
CACHE_BYTES = 4_000_000
# An id has 16 digits, so it can be found in any stored JSON, whatever the shape around it.
_LOWEST_ID, _IDS = 10**15, 8 * 10**15
_LONG_NUMBER = re.compile(rb"\d{16,}")


class Picture(FrozenStruct, frozen=True):
    """Under its id. A document of the kind PIXELS has the bytes, under the same id."""

    # The player whose character it shows, or else whoever sent it.
    owner: int
    size: int
    added: int


class Sweep(FrozenStruct, frozen=True):
    """Under key 0, while a server has pictures: when to look for those that nothing needs."""

    due: int


PICTURE = Kind("picture", Picture)
SWEEP = Kind("sweep", Sweep)
# By server and id, the least recently used first.
_cache: OrderedDict[tuple[int, int], bytes] = OrderedDict()


def id_of(content: bytes) -> int:
    return _LOWEST_ID + int.from_bytes(hashlib.sha256(content).digest()) % _IDS


def keep(context: Context, content: bytes, owner: int) -> int:
    """Store a shrunken picture, and return its id."""
    if context.tx.get(PICTURE, key := id_of(content)) is None:
        _make_room(context.tx, len(content), owner)
        put(context, content, owner)
    return key


def put(context: Context, content: bytes, owner: int) -> None:
    tx, key = context.tx, id_of(content)
    tx.put(PICTURE, key, Picture(owner, len(content), context.now))
    tx.written[PIXELS, key] = Document(content)
    if tx.get(SWEEP, 0) is None:
        tx.put(SWEEP, 0, Sweep(context.now + DAYS_BETWEEN_SWEEPS * DAY))


def drop(tx: Transaction, key: int) -> None:
    tx.put(PICTURE, key, None)
    tx.written[PIXELS, key] = None


def _make_room(tx: Transaction, size: int, owner: int) -> None:
    """Pictures that are out of use make way: the sender's own first, and the oldest first."""
    kept = tx.all(PICTURE)

    def full() -> bool:
        return len(kept) >= MOST_PICTURES or size + sum(p.size for p in kept.values()) > MOST_BYTES

    if not full():
        return
    for key in sorted(
        kept.keys() - in_use(tx), key=lambda k: (kept[k].owner != owner, kept[k].added)
    ):
        drop(tx, key)
        del kept[key]
        if not full():
            return
    raise Refusal(f"{LIMITS} This one is full, so remove a portrait or a map with a picture first.")


def _named_in(bodies: Iterable[bytes | None]) -> set[int]:
    numbers = (digits for body in bodies if body for digits in _LONG_NUMBER.findall(body))
    return {int(digits) for digits in numbers if len(digits) == 16}


def in_use(tx: Transaction) -> set[int]:
    """The kept pictures that some document names."""
    if not (kept := tx.all(PICTURE)):
        return set()
    keys = {(kind, key) for kind, held in tx.stored.items() for key in held} | tx.written.keys()
    return _named_in(tx.body(kind, key) for kind, key in keys if kind != PIXELS) & kept.keys()


async def sweep(context: Context) -> None:
    """Delete the pictures that are out of use, and that no /undo or /redo could bring back."""
    tx = context.tx
    if tx.get(PENDING, 0):
        # A write now would spoil the preview of a campaign import.
        return
    unneeded = tx.all(PICTURE).keys() - await asyncio.to_thread(in_use, tx)
    pages = journal_pages(context.store, context.caller.server, replays=True)
    while unneeded and (page := await anext(pages, None)):
        unneeded -= await asyncio.to_thread(_named_in, [entry.replay for entry in page])
    for key in unneeded:
        drop(tx, key)
    due = context.now + DAYS_BETWEEN_SWEEPS * DAY
    tx.put(SWEEP, 0, Sweep(due) if tx.all(PICTURE) else None)


async def read(context: Context, keys: Iterable[int]) -> dict[int, bytes]:
    """The bytes of those of these pictures that are kept. Call it on the event loop."""
    server = context.caller.server
    wanted = {key for key in keys if key and context.tx.document(PICTURE.name, key)}
    found = {key: content for key in wanted if (content := _cache.pop((server, key), None))}
    if missing := wanted - found.keys():
        found |= await context.store.pictures(server, sorted(missing))
    _cache.update(((server, key), content) for key, content in found.items())
    if missing:
        size = sum(map(len, _cache.values()))
        while size > CACHE_BYTES:
            size -= len(_cache.popitem(last=False)[1])
    return found
