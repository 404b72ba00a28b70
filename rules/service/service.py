"""The way in: read a server's game, or change it in one transaction."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar, cast, overload

from msgspec.structs import replace

from rules.core.memo import Bounded
from rules.dice.source import Source
from rules.service.context import Caller, Context
from rules.service.storage.documents import (
    DRAFT,
    MACROS,
    OFFER,
    PROPOSAL,
    SERVER,
    UNLOGGED,
    PendingCorrection,
    Server,
    UnloggedCommands,
)
from rules.service.storage.store import Commit, Snapshot, Store
from rules.service.storage.transaction import Transaction
from rules.service.worker import threads

P = ParamSpec("P")
T = TypeVar("T")

ROLLS_REMEMBERED = 20_000
# What people make on the way to a change. The journal does not follow it.
_UNFINISHED = {DRAFT.name, OFFER.name, PROPOSAL.name}


class Service:
    def __init__(self, store: Store, dice: Source, clock: Callable[[], float]) -> None:
        self.store, self.dice, self.clock = store, dice, clock
        # A plain roll or a change to a personal macro leaves nothing on the server, but /undo
        # should not pass one by without asking.
        self._rolls = Bounded[tuple[int, int], int](ROLLS_REMEMBERED)

    def note_roll(self, context: Context) -> None:
        self._rolls[context.caller.channel, context.caller.user] = context.tx.new_id()

    def last_roll(self, caller: Caller) -> int:
        """The id that their latest plain roll in this channel came before."""
        return self._rolls.get((caller.channel, caller.user), 0)

    async def read(self, caller: Caller) -> Context:
        return await self._for_reading(
            await self.store.read(caller.server, fresh=caller.dm), caller
        )

    async def personal_macros(self, caller: Caller) -> dict[str, str]:
        snapshot = await self.store.read(caller.user)
        saved = snapshot.documents.get(MACROS.name, {}).get(caller.user)
        return MACROS.value(saved).rolls if saved else {}

    async def contexts_of(self, caller: Caller) -> list[Context]:
        """The caller's server or, by DM, each server where they have something."""
        if not caller.dm:
            return [await self.read(caller)]
        snapshots = await self.store.snapshots_of(caller.user)
        return [
            await self._for_reading(s, Caller(s.server, 0, caller.user, dm=True)) for s in snapshots
        ]

    @overload
    async def change(
        self,
        caller: Caller,
        work: Callable[Concatenate[Context, P], Awaitable[T]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T: ...

    @overload
    async def change(
        self,
        caller: Caller,
        work: Callable[Concatenate[Context, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T: ...

    async def change(
        self,
        caller: Caller,
        work: Callable[Concatenate[Context, P], T | Awaitable[T]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run `work` and commit all that it wrote, or nothing if it raises."""

        async def attempt(snapshot: Snapshot) -> tuple[Commit | None, T]:
            context = self._context(snapshot, caller)
            result = await threads.run(work, context, *args, **kwargs)
            _note_unlogged(context)
            _note_gm(context)
            if caller.server_name and context.tx.written:
                server = context.tx.get(SERVER, 0) or Server()
                if server.name != caller.server_name:
                    context.tx.put(SERVER, 0, replace(server, name=caller.server_name))
            return context.tx.commit(), cast(T, result)

        await threads.load_games()
        return await self.store.transact(caller.server, attempt)

    async def _for_reading(self, snapshot: Snapshot, caller: Caller) -> Context:
        await threads.load_games()
        context = self._context(snapshot, caller)
        if threads.is_large(context):
            await threads.warm(context)
        return context

    def _context(self, snapshot: Snapshot, caller: Caller) -> Context:
        now = self.clock()
        return Context(Transaction(snapshot, now), caller, self.store, self.dice, now)


def _note_unlogged(context: Context) -> None:
    """Remember a command that did something, but left nothing for /undo to take back."""
    tx, caller = context.tx, context.caller
    here = (entry for entry in tx.entries if entry.channel == caller.channel)
    if any(entry.state != "noted" for entry in here) or caller.dm or not caller.user:
        return
    # The menu of /correct only asks a question.
    made = (
        kind
        for kind, key in tx.written
        if kind != OFFER.name or not isinstance(tx.get(OFFER, key), PendingCorrection)
    )
    if tx.entries or tx.reworded or any(kind in _UNFINISHED for kind in made):
        latest = (tx.get(UNLOGGED, caller.user) or UnloggedCommands(caller.user)).latest
        noted = UnloggedCommands(caller.user, latest | {caller.channel: tx.new_id()})
        tx.put(UNLOGGED, caller.user, noted)


def _note_gm(context: Context) -> None:
    """By DM, commands look only on servers where a person has a document, so give a GM one."""
    tx, user = context.tx, context.caller.user
    if tx.document(UNLOGGED.name, user) or not (user and context.is_gm):
        return
    if any(entry.actor == user for entry in tx.entries):
        tx.put(UNLOGGED, user, UnloggedCommands(user))
