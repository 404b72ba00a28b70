"""Moving a server's whole game: out to a file, and from one in place of what is there."""

import asyncio
import io
from collections.abc import Mapping
from dataclasses import dataclass
from dataclasses import replace as moved
from functools import partial

from msgspec.structs import replace

from rules.core.character.effects import HOUR
from rules.core.files.yaml_file import LARGEST_FILE
from rules.core.requests import End
from rules.core.text.names import fold
from rules.core.text.render import Arg, Channel, Text, User, joined, plural, render
from rules.dice.source import SeededSource
from rules.errors import Refusal, refuse_all
from rules.service.admin import campaign_file, retention, validation
from rules.service.admin.campaign_file import Campaign
from rules.service.admin.retention import PENDING, REMOVAL, Pending, Place
from rules.service.characters import met
from rules.service.context import Caller, Context
from rules.service.journal import entries
from rules.service.journal.lines import Line
from rules.service.play import playing
from rules.service.reports import Report
from rules.service.service import Service
from rules.service.storage import pictures
from rules.service.storage.documents import (
    BOARD,
    CHARACTER,
    FIGHT,
    KINDS,
    SERVER,
    SETTINGS,
    Board,
    Server,
    Settings,
)
from rules.service.storage.store import (
    EVERYONE,
    PIXELS,
    UPLOAD,
    Commit,
    Document,
    Rewrite,
    Snapshot,
    journal_pages,
)
from rules.service.storage.transaction import Transaction
from rules.service.turns import prompts

# Where each of the file's channels goes. A fight in any other is ended.
Route = Mapping[int, Place]
MOST_LISTED = 15
# Room for gzip's last bytes, so that whatever is exported can be imported.
LARGEST_EXPORT = LARGEST_FILE - 100
LEFT_OUT = (
    "The file leaves out the log of channels that are gone, or that you or Roundkeeper cannot "
    "view. An Administrator's export holds everything."
)
SETTLED = "That import has been settled or has lapsed. Use /campaign import again."


@dataclass(frozen=True, slots=True)
class Preview:
    id: int
    lines: list[str]
    # The game that would be replaced, as a campaign file, if there is one.
    previous: bytes


def _context(service: Service, snapshot: Snapshot, caller: Caller) -> Context:
    now = service.clock()
    return Context(Transaction(snapshot, now), caller, service.store, SeededSource(0), now)


async def _viewable(context: Context) -> tuple[set[int], str]:
    """The game's channels that the caller can view, and a warning if any other has a log."""
    caller, logged = context.caller, set[int]()
    async for page in journal_pages(context.store, caller.server):
        logged.update(entry.channel for entry in page)
    used = logged.union(*(context.tx.all(kind) for kind in (FIGHT, BOARD, SETTINGS))) - {0}
    viewable = {channel for channel in used if await caller.sight.confirm(caller.server, channel)}
    return viewable, LEFT_OUT if logged - viewable - {0} else ""


async def _pictures_left_out(snapshot: Snapshot) -> str:
    """A warning, if the file has no room for them all."""
    _, count = await asyncio.to_thread(
        campaign_file.pictures_carried, snapshot.copy(), limited=True
    )
    left_out = f"The file has no room for {plural(count, 'large picture')}."
    return f"{left_out} The bot's host can export everything." if count else ""


async def _packed(
    context: Context, snapshot: Snapshot, names: Mapping[int, str], viewable: set[int]
) -> bytes:
    if context.tx.all(FIGHT).keys() - viewable:
        raise Refusal(
            "A fight is going on in a channel that you or Roundkeeper cannot view. "
            "End it with /init end channel, or ask an Administrator to do this."
        )
    out = io.BytesIO()
    await campaign_file.write(
        context.store, snapshot, out, names, largest=LARGEST_EXPORT, channels=viewable
    )
    return out.getvalue()


async def export(service: Service, caller: Caller, names: Mapping[int, str]) -> tuple[bytes, str]:
    """The file, and a warning if it leaves a log or a picture out."""
    snapshot = await service.store.read(caller.server, fresh=True)
    context = _context(service, snapshot, caller)
    context.require_gm("export a campaign")
    if not snapshot.revision:
        raise Refusal("This server has no game to export yet. Start one with /character create.")
    viewable, warning = await _viewable(context)
    warning = f"{warning} {await _pictures_left_out(snapshot)}".strip()
    return await _packed(context, snapshot, names, viewable), warning


def load(service: Service, content: bytes, *, by_host: bool = False) -> Campaign:
    """Read and check a campaign file, or refuse it. It can take seconds."""
    game = campaign_file.read(content, by_host=by_host)
    snapshot = Snapshot(game.header.server, game.header.revision, game.documents)
    found = validation.problems(snapshot, service.store, untrusted=not by_host)
    refuse_all("Nothing was imported, since that campaign could not be played:", found)
    return game


# Channels.


def fight_channels(game: Campaign) -> list[int]:
    return list(game.documents.get(FIGHT.name, {}))


def _channels(game: Campaign) -> list[int]:
    """Those with a fight first, then the busiest."""
    busiest = [channel for channel, _ in game.entries.most_common()]
    every = [*fight_channels(game), *busiest, *game.documents.get(SETTINGS.name, {})]
    return [channel for channel in dict.fromkeys(every) if channel]


def find_route(game: Campaign, caller: Caller, places: list[Place]) -> Route:
    """`places` are this server's channels that the caller can use. A file cannot be trusted to
    name any other, since the bot would post there."""
    if game.header.server == caller.server:
        wanted = set(_channels(game))
        return {place.id: place for place in places if place.id in wanted}
    named: dict[str, list[Place]] = {}
    for place in places:
        named.setdefault(fold(place.name), []).append(place)
    route = {}
    for channel in _channels(game):
        name = fold(game.names.get(channel, ""))
        if name and len(named.get(name, ())) == 1:
            route[channel] = named.pop(name)[0]
    homeless = [channel for channel in _channels(game) if channel not in route]
    if homeless and all(place.id != caller.channel for place in route.values()):
        route[homeless[0]] = Place(caller.channel, caller.channel_name, caller.parent)
    return route


def host_route(game: Campaign, server: int, moves: Mapping[int, int]) -> Route:
    channels = _channels(game)
    if unknown := moves.keys() - channels:
        raise Refusal(
            f"The campaign has no channel {min(unknown)}. Leave --channel out to list them."
        )
    moves = {**{c: c for c in channels if server == game.header.server}, **moves}
    if len(set(moves.values())) < len(moves):
        raise Refusal("Two of the campaign's channels cannot go to the same one.")
    boards = game.documents.get(BOARD.name, {})
    parents = {channel: BOARD.value(board).parent for channel, board in boards.items()}
    at_home = server == game.header.server
    return {
        old: Place(new, game.names.get(old, ""), parent if at_home else moves.get(parent, 0))
        for old, new in moves.items()
        for parent in [parents.get(old, 0)]
    }


# Replacing a game.


def _gms(game: Campaign, current: Context) -> dict[int, str]:
    """The named GMs after an import: the present ones or, if none, those of the server's file."""
    theirs = game.documents.get(SETTINGS.name, {}).get(0)
    at_home = game.header.server == current.caller.server
    ours = (current.tx.get(SETTINGS, 0) or Settings()).gms
    return ours or (SETTINGS.value(theirs).gms if theirs and at_home else {})


def _arrange(
    service: Service, game: Campaign, snapshot: Snapshot, caller: Caller, route: Route
) -> tuple[Commit, dict[int, Report]]:
    """The commit that replaces the game, and what to tell each channel whose fight it changes."""
    current, at_home = _context(service, snapshot, caller), game.header.server == caller.server
    revision = max(snapshot.revision, game.header.revision)
    context = _context(
        service, Snapshot(caller.server, revision, game.documents), moved(caller, manager=True)
    )
    tx = context.tx
    for channel in tx.all(FIGHT).keys() - route.keys():
        playing.perform(context.elsewhere(channel), End(), None)
    tx.entries.clear()

    kept_fights, settings = tx.all(FIGHT), tx.all(SETTINGS)
    for kind_name in (FIGHT.name, SETTINGS.name, BOARD.name):
        for key in tx.all(KINDS[kind_name]):
            tx.restore(kind_name, key, None)
    for key, layer in sorted(settings.items(), key=lambda item: item[0] in route):
        if key in route or at_home or not key:
            tx.put(SETTINGS, route[key].id if key in route else key, replace(layer, gms={}))
    met.move(tx, {old: place.id for old, place in route.items()}, keep_rest=at_home)
    if gms := _gms(game, current):
        tx.put(SETTINGS, 0, replace(tx.get(SETTINGS, 0) or Settings(), gms=gms))

    # A board that is posted now stays known, so that it is redrawn or taken away.
    posted, reports = current.tx.all(BOARD), {}
    for channel, board in posted.items():
        if board.message:
            tx.put(BOARD, channel, Board(board.name, board.parent, board.message))
            reports[channel] = Report(boards={channel})
    for channel, fight in kept_fights.items():
        place, gm = route[channel], fight.gm if at_home else caller.user or fight.gm
        # With a new id and stamp, no button from before can act on it.
        tx.put(FIGHT, place.id, replace(fight, id=tx.new_id(), gm=gm))
        message = posted[place.id].message if place.id in posted else 0
        tx.put(BOARD, place.id, Board(place.name, place.parent, message))
        reports[place.id] = Report(boards={place.id})
        prompts.follow_fight(context.elsewhere(place.id), reports[place.id], None)

    who = render(User(caller.user)) if caller.user else "The host"
    said = f"{who} imported a campaign."
    report = reports.setdefault(caller.channel, Report())
    report.text, report.entry = said, entries.record(context, [Line(said)], EVERYONE, None)

    # What the host and each person have here of their own is not part of the game.
    staying = {SERVER.name, REMOVAL.name, *campaign_file.PERSONAL}
    documents: dict[tuple[str, int], Document | None] = {(UPLOAD, 0): None}
    for kind_name in snapshot.documents.keys() - staying:
        documents |= {(kind_name, key): None for key in snapshot.documents[kind_name]}
    documents |= {(PIXELS, key): None for key in current.tx.all(pictures.PICTURE)}
    for picture in game.pictures:
        pictures.put(context, picture.jpeg, picture.owner)
    for kind_name, held in game.documents.items():
        documents |= {(kind_name, key): document for key, document in held.items()}
    name = caller.server_name or (game.header.name if at_home else "")
    if name and current.tx.get(SERVER, 0) is None:
        tx.put(SERVER, 0, Server(name))
    moves = {old: place.id for old, place in route.items()}
    log = partial(campaign_file.batches, game, moves, links=at_home)
    rewrite = Rewrite(clear=True, batches=log)
    return Commit(tx.new_id(), documents | tx.written, tx.entries, rewrite=rewrite), reports


def _counted(snapshot: Snapshot) -> str:
    held = snapshot.documents
    owned = sum(bool(document.owner) for document in held.get(CHARACTER.name, {}).values())
    return f"{plural(owned, 'character')}, {plural(len(held.get(FIGHT.name, {})), 'fight')}"


def describe(
    service: Service,
    game: Campaign,
    snapshot: Snapshot,
    caller: Caller,
    route: Route,
    *,
    ids: bool = False,
) -> list[str]:
    """What importing would do. It is tried first, so that confirming cannot then fail."""
    try:
        _arrange(service, game, snapshot, caller, route)
    except Exception as error:
        raise Refusal("Nothing was imported: a fight in that campaign is damaged.") from error
    theirs, entries = Snapshot(0, 0, game.documents), game.entries.total()
    lines: list[Arg] = [
        Text(
            "From **{}**: {}, {:,} log {}.",
            game.header.name or "a server",
            _counted(theirs),
            entries,
            "entry" if entries == 1 else "entries",
        )
    ]
    at_home, channels, fighting = game.header.server == caller.server, [], fight_channels(game)
    for channel in _channels(game):
        name = game.names.get(channel, "unnamed") + (f" ({channel})" if ids else "")
        if (place := route.get(channel)) is None and channel in fighting:
            channels.append(Text("• #{} has no place here, so its fight ends.", name))
        elif place is None and not at_home:
            channels.append(Text("• #{} has no place here, so its log is out of reach.", name))
        elif place and place.id != channel:
            to = place.id if ids else Channel(place.id)
            channels.append(Text("• #{} goes to {}.", name, to))
    lines += channels if ids else channels[:MOST_LISTED]
    if len(channels) > MOST_LISTED and not ids:
        lines.append(f"… and {len(channels) - MOST_LISTED} more channels.")
    if gms := _gms(game, _context(service, snapshot, caller)):
        lines.append(Text("Named GMs: {}.", joined([name[:40] for name in gms.values()], ", ")))
    if snapshot.revision:
        lines.append(Text("It replaces the game here ({}) and its log.", _counted(snapshot)))
    lines.append(Text("Older buttons stop working, and `/undo` cannot go back past an import."))
    return [render(line) for line in lines]


async def propose(
    service: Service, caller: Caller, game: Campaign, route: Route, names: Mapping[int, str]
) -> Preview:
    """Keep the file for an hour, for `confirm`."""
    # Before the transaction, since it may wait for Discord.
    viewable, warning = await _viewable(await service.read(caller))

    async def work(snapshot: Snapshot) -> tuple[Commit | None, Preview]:
        context = _context(service, snapshot, caller)
        context.require_gm("import a campaign")
        lines = await asyncio.to_thread(describe, service, game, snapshot, caller, route)
        previous = await _packed(context, snapshot, names, viewable) if snapshot.revision else b""
        if lacking := f"{warning} {await _pictures_left_out(snapshot)}".strip():
            lines.append(f"Your way back is not whole. {lacking}")
        # The last id that a commit takes is its revision, so this id also dates the preview.
        pending = Pending(context.tx.new_id(), caller.user, context.now + HOUR, dict(route))
        context.tx.put(PENDING, 0, pending)
        context.tx.written[UPLOAD, 0] = Document(game.content)
        return context.tx.commit(), Preview(pending.id, lines, previous)

    return await service.store.transact(caller.server, work)


def _pending(context: Context, key: int) -> Pending:
    context.require_gm("import a campaign")
    pending = context.tx.get(PENDING, 0)
    if pending is None or pending.id != key or pending.due <= context.now:
        raise Refusal(SETTLED)
    if pending.owner != context.caller.user:
        raise Refusal("Only the GM who sent that campaign can settle it.")
    return pending


def cancel(context: Context, key: int) -> None:
    _pending(context, key)
    retention.drop_pending(context)


async def confirm(service: Service, caller: Caller, key: int) -> dict[int, Report]:
    pending = _pending(await service.read(caller), key)
    if (content := await service.store.upload(caller.server)) is None:
        raise Refusal(SETTLED)
    game = await asyncio.to_thread(load, service, content)
    return await replace_game(service, caller, game, pending.channels, key)


async def replace_game(
    service: Service, caller: Caller, game: Campaign, route: Route, revision: int
) -> dict[int, Report]:
    """Put a campaign in place, unless the server has changed since `revision`."""

    async def work(snapshot: Snapshot) -> tuple[Commit | None, dict[int, Report]]:
        if snapshot.revision != revision:
            raise Refusal(
                "The game here has changed since that preview, and importing would lose the "
                "change. Nothing was imported. Start the import again."
            )
        return await asyncio.to_thread(_arrange, service, game, snapshot, caller, route)

    return await service.store.transact(caller.server, work)
