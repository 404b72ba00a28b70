"""Keeping slow work off the event loop, which every server shares.

A small server's commands are quicker than a hop to a thread, so they stay on the loop.
"""

import asyncio
import gc
from collections.abc import Awaitable, Callable
from contextlib import suppress
from inspect import isawaitable, iscoroutinefunction
from threading import Event, Lock
from typing import Any, Concatenate, ParamSpec, TypeVar, cast, overload

import msgspec

from rules.errors import Refusal
from rules.service.context import Context
from rules.service.homebrew import books
from rules.service.storage.documents import (
    CHARACTER,
    ENCOUNTER,
    FIGHT,
    PACKS,
    RETIRED,
    STASH,
    TABLE,
    TEMPLATE,
    Kind,
)
from rules.service.storage.store import Store
from rules.systems import SYSTEMS

P = ParamSpec("P")
T = TypeVar("T")
# A server with more than this, in the documents that rules work through, is large.
FEW_DOCUMENTS, FEW_BYTES = 20, 40_000
# So is one whose map here has more, since a Round of orders searches it for many paths.
FEW_SQUARES = 600
# The same for a smaller map that is crowded: its squares, times its fighters.
FEW_SQUARES_FOR_ALL = 4000
_WEIGHTY: tuple[Kind[Any], ...] = (
    CHARACTER,
    STASH,
    TEMPLATE,
    FIGHT,
    PACKS,
    RETIRED,
    TABLE,
    ENCOUNTER,
)
_loading, _loaded = Lock(), Event()


async def load_games() -> None:
    """On first use. All at once, since a command cannot wait once it finds that it needs one."""
    if not _loaded.is_set():
        await asyncio.to_thread(_load_games)


def _load_games() -> None:
    with _loading:
        if not _loaded.is_set():
            for system in SYSTEMS.values():
                books.built_in(system)
            # A full collection holds every thread, and need never look at the games again.
            gc.freeze()
            _loaded.set()


def is_large(context: Context) -> bool:
    count = size = 0
    for kind in _WEIGHTY:
        if held := context.tx.stored.get(kind.name):
            if (count := count + len(held)) > FEW_DOCUMENTS:
                return True
            for document in held.values():
                size += len(document.body)
    return size > FEW_BYTES or _has_large_map(context)


def _has_large_map(context: Context) -> bool:
    # A damaged fight fails the command that needs it, and no other.
    with suppress(msgspec.DecodeError):
        if (fight := context.fight) and fight.map:
            squares = fight.map.width * fight.map.height
            return squares > FEW_SQUARES or squares * len(fight.combatants) > FEW_SQUARES_FOR_ALL
    return False


async def warm(context: Context) -> None:
    """Ready a large server for reading: keep later commits out of this context, so that a
    thread can read it, and decode what has just come from the database."""
    context.tx.stored = {kind: dict(held) for kind, held in context.tx.stored.items()}
    undecoded = [
        (kind, document)
        for kind in _WEIGHTY
        for document in context.tx.stored.get(kind.name, {}).values()
        if document.value is None
    ]
    unassembled = [s for s in SYSTEMS.values() if not books.is_assembled(context.tx, s)]

    def decode() -> None:
        # What is damaged fails the command that needs it, and no other.
        for kind, document in undecoded:
            with suppress(msgspec.DecodeError):
                kind.value(document)
        for system in unassembled:
            with suppress(msgspec.DecodeError, Refusal):
                context.book(system)

    if undecoded or unassembled:
        await asyncio.to_thread(decode)


@overload
async def run(
    work: Callable[Concatenate[Context, P], Awaitable[T]],
    context: Context,
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> T: ...


@overload
async def run(
    work: Callable[Concatenate[Context, P], T],
    context: Context,
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> T: ...


async def run(
    work: Callable[Concatenate[Context, P], Any],
    context: Context,
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Any:
    """Run `work` on a context, in a thread if the server is large. It must not touch Discord."""
    if not is_large(context):
        result = work(context, *args, **kwargs)
        return await result if isawaitable(result) else result
    return await run_in_thread(work, context, *args, **kwargs)


async def run_in_thread(
    work: Callable[Concatenate[Context, P], Any],
    context: Context,
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Any:
    """The same, whatever the server's size. Outside a change, `warm` the context first."""

    async def finish(rest: Awaitable[T]) -> T:
        return await rest

    def in_thread() -> Any:
        result = work(context, *args, **kwargs)
        return asyncio.run(finish(result)) if isawaitable(result) else result

    store = context.store
    context.store = cast(Store, _StoreFromThread(store, asyncio.get_running_loop()))
    try:
        return await asyncio.to_thread(in_thread)
    finally:
        context.store = store


class _StoreFromThread:
    """Passes each query to the main loop, which owns the database's connections."""

    def __init__(self, store: Store, loop: asyncio.AbstractEventLoop) -> None:
        self._store, self._loop = store, loop

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._store, name)
        if not iscoroutinefunction(method):
            return method

        async def query(*args: Any, **kwargs: Any) -> Any:
            sent = asyncio.run_coroutine_threadsafe(method(*args, **kwargs), self._loop)
            return await asyncio.wrap_future(sent)

        return query
