"""The way in: read a table, or change it in one transaction."""

from collections.abc import Awaitable, Callable
from inspect import isawaitable
from typing import Concatenate, ParamSpec, TypeVar, cast, overload

from msgspec.structs import replace

from rules.dice.source import Source
from rules.service.documents import SERVER, Server
from rules.service.store import Commit, Snapshot, Store
from rules.service.table import Caller, Table
from rules.service.transaction import Transaction

P = ParamSpec("P")
T = TypeVar("T")


class Service:
    def __init__(self, store: Store, dice: Source, clock: Callable[[], float]) -> None:
        self.store, self.dice, self.clock = store, dice, clock

    async def read(self, caller: Caller) -> Table:
        return self._table(await self.store.read(caller.server, fresh=caller.dm), caller)

    async def tables_of(self, caller: Caller) -> list[Table]:
        """The caller's table or, by DM, each server where they have something."""
        if not caller.dm:
            return [await self.read(caller)]
        snapshots = await self.store.snapshots_of(caller.user)
        return [self._table(s, Caller(s.server, 0, caller.user, dm=True)) for s in snapshots]

    @overload
    async def change(
        self,
        caller: Caller,
        work: Callable[Concatenate[Table, P], Awaitable[T]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T: ...

    @overload
    async def change(
        self,
        caller: Caller,
        work: Callable[Concatenate[Table, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T: ...

    async def change(
        self,
        caller: Caller,
        work: Callable[Concatenate[Table, P], T | Awaitable[T]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run `work` and commit all that it wrote, or nothing if it raises."""

        async def attempt(snapshot: Snapshot) -> tuple[Commit | None, T]:
            table = self._table(snapshot, caller)
            result = work(table, *args, **kwargs)
            if isawaitable(result):
                result = await result
            if caller.server_name and table.tx.written:
                server = table.tx.get(SERVER, 0) or Server()
                if server.name != caller.server_name:
                    table.tx.put(SERVER, 0, replace(server, name=caller.server_name))
            return table.tx.commit(), cast(T, result)

        return await self.store.transact(caller.server, attempt)

    def _table(self, snapshot: Snapshot, caller: Caller) -> Table:
        now = self.clock()
        return Table(Transaction(snapshot, now), caller, self.store, self.dice, now)
