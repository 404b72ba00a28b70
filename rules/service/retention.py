"""How long things are kept: a server's data after the bot is removed, and a waiting import."""

from rules.core.catalogue import Part
from rules.core.effects import DAY
from rules.service.documents import Kind
from rules.service.service import Service
from rules.service.store import UPLOAD, Commit, Rewrite, Snapshot
from rules.service.table import Caller, Table

DAYS_KEPT = 30


class Removal(Part, frozen=True):
    """Under key 0, while the bot is not in the server."""

    due: int


class Place(Part, frozen=True, array_like=True):
    """A channel or thread."""

    id: int
    name: str
    parent: int = 0


class Pending(Part, frozen=True):
    """Under key 0, with its upload: a campaign that has been previewed and not yet confirmed."""

    id: int
    owner: int
    due: int
    # Where each of the file's channels goes.
    channels: dict[int, Place] = {}


REMOVAL = Kind("removal", Removal)
PENDING = Kind("pending", Pending)


async def removed(service: Service, server: int, *, just_now: bool) -> None:
    """Start the 30 days, unless they are running already or there is nothing to delete."""

    def mark(table: Table) -> None:
        if just_now or table.tx.get(REMOVAL, 0) is None:
            table.tx.put(REMOVAL, 0, Removal(table.now + DAYS_KEPT * DAY))

    if (await service.store.read(server, fresh=True)).revision:
        await service.change(Caller(server, 0, 0), mark)


async def returned(service: Service, server: int) -> None:
    await service.store.read(server, fresh=True)
    await service.change(Caller(server, 0, 0), lambda table: table.tx.put(REMOVAL, 0, None))


async def purge(service: Service, server: int) -> bool:
    """Delete everything, if the server's 30 days are still marked and are up."""

    async def work(snapshot: Snapshot) -> tuple[Commit | None, bool]:
        mark = snapshot.documents.get(REMOVAL.name, {}).get(0)
        if mark is None or REMOVAL.value(mark).due > service.clock():
            return None, False
        return Commit(snapshot.revision + 1, rewrite=Rewrite(purge=True)), True

    return await service.store.transact(server, work)


def drop_pending(table: Table) -> None:
    if table.tx.get(PENDING, 0):
        table.tx.put(PENDING, 0, None)
        table.tx.written[UPLOAD, 0] = None


def expire_pending(table: Table) -> None:
    if (pending := table.tx.get(PENDING, 0)) and pending.due <= table.now:
        drop_pending(table)
