"""How long things are kept: a server's data after the bot is removed, and a waiting import."""

from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.character.effects import DAY, HOUR
from rules.service.context import Caller, Context
from rules.service.service import Service
from rules.service.storage.documents import Kind
from rules.service.storage.store import UPLOAD, Commit, Rewrite, Snapshot

DAYS_KEPT = 30
# How often a GM hears that the bot is not a member of the server.
DAYS_BETWEEN_NOTICES = 30


class Removal(FrozenStruct, frozen=True):
    """Marks a server that the bot has left, and when its data goes. Stored under key 0."""

    due: int
    # When a GM was last told so.
    told: int = 0


class Place(FrozenStruct, frozen=True, array_like=True):
    """A channel or thread."""

    id: int
    name: str
    parent: int = 0


class Pending(FrozenStruct, frozen=True):
    """Under key 0, with its upload: a campaign that has been previewed and not yet confirmed."""

    id: int
    owner: int
    due: int
    # Where each of the file's channels goes.
    channels: dict[int, Place] = {}
    # Of the game that it would replace, as that was at the preview.
    digest: str = ""


REMOVAL = Kind("removal", Removal)
PENDING = Kind("pending", Pending)


async def removed(service: Service, server: int, *, just_now: bool) -> None:
    """Start the 30 days, unless they are running already or there is nothing to delete."""

    def mark(context: Context) -> None:
        if just_now or not context.tx.get(REMOVAL, 0):
            context.tx.put(REMOVAL, 0, Removal(context.now + DAYS_KEPT * DAY))

    if (await service.store.read(server, fresh=True)).revision:
        await service.change(Caller(server, 0, 0), mark)


async def used(service: Service, server: int) -> None:
    """Restart the 30 days, if they are running: commands can come from a server without the bot."""

    def restarted(context: Context) -> Removal | None:
        mark, due = context.tx.get(REMOVAL, 0), context.now + DAYS_KEPT * DAY
        if mark is None or mark.due >= due:
            return None
        # The extra hour spares that hour's other commands a write.
        return replace(mark, due=due + HOUR)

    def restart(context: Context) -> None:
        if mark := restarted(context):
            context.tx.put(REMOVAL, 0, mark)

    if restarted(await service.read(caller := Caller(server, 0, 0))):
        await service.change(caller, restart)


async def notice_is_due(service: Service, caller: Caller) -> bool:
    """Whether to tell the caller that the bot is not a member: only a GM who has a game to lose."""
    if not (await service.store.read(caller.server)).revision:
        return False
    context = await service.read(caller)
    mark = context.tx.get(REMOVAL, 0)
    warned_lately = mark and context.now - mark.told < DAYS_BETWEEN_NOTICES * DAY
    # A server whose import waits may have no game yet.
    return context.is_gm and not warned_lately and not context.tx.get(PENDING, 0)


def note_warned(context: Context) -> None:
    context.tx.put(REMOVAL, 0, Removal(context.now + DAYS_KEPT * DAY + HOUR, told=context.now))


async def returned(service: Service, server: int) -> None:
    await service.store.read(server, fresh=True)
    await service.change(Caller(server, 0, 0), lambda context: context.tx.put(REMOVAL, 0, None))


async def purge(service: Service, server: int) -> bool:
    """Delete everything, if the server's 30 days are still marked and are up."""

    async def work(snapshot: Snapshot) -> tuple[Commit | None, bool]:
        mark = snapshot.documents.get(REMOVAL.name, {}).get(0)
        if mark is None or REMOVAL.value(mark).due > service.clock():
            return None, False
        return Commit(snapshot.revision + 1, rewrite=Rewrite(purge=True)), True

    return await service.store.transact(server, work)


def drop_pending(context: Context) -> None:
    if context.tx.get(PENDING, 0):
        context.tx.put(PENDING, 0, None)
        context.tx.written[UPLOAD, 0] = None


def expire_pending(context: Context) -> None:
    if (pending := context.tx.get(PENDING, 0)) and pending.due <= context.now:
        drop_pending(context)
