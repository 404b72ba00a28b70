"""How long things are kept: a server's data after the bot is removed, and a waiting import."""

from msgspec.structs import replace

from rules.core.catalogue import Part
from rules.core.effects import DAY, HOUR
from rules.service.documents import Kind
from rules.service.service import Service
from rules.service.store import UPLOAD, Commit, Rewrite, Snapshot
from rules.service.table import Caller, Table

DAYS_KEPT = 30
# How often a GM hears that the bot is not a member of the server.
DAYS_BETWEEN_NOTICES = 30


class Removal(Part, frozen=True):
    """Under key 0, while the bot is not in the server."""

    due: int
    # When a GM was last told so.
    told: int = 0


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
        if just_now or not (table.tx.get(REMOVAL, 0) or _import_waits(table)):
            table.tx.put(REMOVAL, 0, Removal(table.now + DAYS_KEPT * DAY))

    if (await service.store.read(server, fresh=True)).revision:
        await service.change(Caller(server, 0, 0), mark)


async def used(service: Service, server: int) -> None:
    """Restart the 30 days, if they are running: commands can come from a server without the bot."""

    def restarted(table: Table) -> Removal | None:
        mark, due = table.tx.get(REMOVAL, 0), table.now + DAYS_KEPT * DAY
        if mark is None or mark.due >= due or (_import_waits(table) and mark.due > table.now + DAY):
            return None
        # The extra hour spares that hour's other commands a write.
        return replace(mark, due=due + HOUR)

    def restart(table: Table) -> None:
        if mark := restarted(table):
            table.tx.put(REMOVAL, 0, mark)

    if restarted(await service.read(caller := Caller(server, 0, 0))):
        await service.change(caller, restart)


async def notice_is_due(service: Service, caller: Caller) -> bool:
    """Whether to tell the caller that the bot is not a member: only a GM who has a game to lose."""
    if not (await service.store.read(caller.server)).revision:
        return False
    table = await service.read(caller)
    mark = table.tx.get(REMOVAL, 0)
    told_lately = mark and table.now - mark.told < DAYS_BETWEEN_NOTICES * DAY
    return table.is_gm and not told_lately and not _import_waits(table)


def note_told(table: Table) -> None:
    table.tx.put(REMOVAL, 0, Removal(table.now + DAYS_KEPT * DAY + HOUR, told=table.now))


def _import_waits(table: Table) -> bool:
    """Any write would then make the import's preview stale, so what can wait does."""
    return table.tx.get(PENDING, 0) is not None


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
