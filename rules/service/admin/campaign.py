"""Moving a server's whole game: out to a file, and from one in place of what is there."""

import asyncio
import io
from collections.abc import Mapping
from dataclasses import dataclass
from dataclasses import replace as moved
from functools import partial
from hashlib import blake2b

from msgspec.structs import replace

from rules.core.character.effects import HOUR
from rules.core.files.yaml_file import LARGEST_FILE
from rules.core.orders.orders import hold_for_gm
from rules.core.requests import End
from rules.core.text.render import Arg, Text, User, joined, plural, render
from rules.dice.source import SeededSource
from rules.errors import Refusal, refuse_all
from rules.service.admin import (
    campaign_channels,
    campaign_file,
    campaign_writing,
    retention,
    validation,
)
from rules.service.admin.campaign_channels import Route
from rules.service.admin.campaign_file import Campaign
from rules.service.admin.retention import PENDING, REMOVAL, Pending
from rules.service.characters import met, stamps
from rules.service.context import Caller, Context
from rules.service.journal import entries
from rules.service.journal.lines import Line
from rules.service.play import playing
from rules.service.play.call_notices import CALL_NOTICE
from rules.service.reports import Report
from rules.service.service import Service
from rules.service.sight import Readers
from rules.service.storage import pictures
from rules.service.storage.documents import (
    BOARD,
    CHARACTER,
    FIGHT,
    KINDS,
    OFFER,
    PROPOSAL,
    SERVER,
    SETTINGS,
    Board,
    Server,
    Settings,
    encode,
)
from rules.service.storage.store import (
    EVERYONE,
    PIXELS,
    UPLOAD,
    Commit,
    Document,
    Rewrite,
    Snapshot,
    Store,
    journal_pages,
)
from rules.service.storage.transaction import Transaction
from rules.service.turns import ambushes, following, prompts, timing

# Room for gzip's last bytes, so that whatever is exported can be imported.
LARGEST_EXPORT = LARGEST_FILE - 100
LEFT_OUT = (
    "The file leaves out the log of channels that are gone, or that you or Roundkeeper cannot "
    "view. An Administrator's export holds everything."
)
SETTLED = (
    "That import has been settled or has lapsed, as it does after an hour or when someone erases "
    "their data. Use /campaign import again."
)
# What changes without the game changing, as when someone reads /status or a reminder is sent.
_NOT_THE_GAME = {
    *campaign_file.LOCAL,
    *campaign_file.PERSONAL,
    BOARD.name,
    CALL_NOTICE.name,
    stamps.EXPORTED.name,
}
_NOT_THE_GAME -= {OFFER.name, PROPOSAL.name}
NO_GAME = blake2b(digest_size=16).hexdigest()


@dataclass(frozen=True, slots=True)
class Preview:
    id: int
    lines: list[str]
    # The game that would be replaced, as a campaign file, if there is one.
    previous: bytes


def _context(service: Service, snapshot: Snapshot, caller: Caller) -> Context:
    now = service.clock()
    return Context(Transaction(snapshot, now), caller, service.store, SeededSource(0), now)


async def _viewable(context: Context) -> tuple[dict[int, Readers], str]:
    """The game's channels that the caller can view, each with who else can, and a warning if any
    other has a log."""
    caller, logged = context.caller, set[int]()
    async for page in journal_pages(context.store, caller.server):
        logged.update(entry.channel for entry in page)
    used = logged.union(*(context.tx.all(kind) for kind in (FIGHT, BOARD, SETTINGS))) - {0}
    viewable = {channel for channel in used if await caller.sight.confirm(caller.server, channel)}
    readers = await campaign_channels.readers_of(context, viewable)
    return readers, LEFT_OUT if logged - viewable - {0} else ""


async def _pictures_left_out(snapshot: Snapshot) -> str:
    """A warning, if the file has no room for them all."""
    _, count = await asyncio.to_thread(
        campaign_writing.pictures_carried, snapshot.copy(), limited=True
    )
    left_out = f"The file has no room for {plural(count, 'large picture')}."
    return f"{left_out} The bot's host can export everything." if count else ""


async def _packed(
    context: Context, snapshot: Snapshot, names: Mapping[int, str], viewable: Mapping[int, Readers]
) -> bytes:
    if context.tx.all(FIGHT).keys() - viewable.keys():
        raise Refusal(
            "A fight is going on in a channel that you or Roundkeeper cannot view. "
            "End it with /init end channel, or ask an Administrator to do this."
        )
    out = io.BytesIO()
    await campaign_writing.write(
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


# Replacing a game.


async def digest_of(store: Store, snapshot: Snapshot) -> str:
    """Of all that an import would replace, so that a change since its preview can be told."""
    digest, held = blake2b(digest_size=16), snapshot.copy().documents
    for kind in sorted(held.keys() - _NOT_THE_GAME):
        for key, document in sorted(held[kind].items()):
            digest.update(encode((kind, key)) + document.body)
    async for page in journal_pages(store, snapshot.server):
        for entry in (entry for entry in page if entry.audience <= EVERYONE):
            digest.update(encode((entry.id, entry.state)) + entry.lines)
    return digest.hexdigest()


def _gms(game: Campaign, current: Context) -> dict[int, str]:
    """The named GMs after an import: the present ones or, if none, those of the server's file."""
    theirs = game.documents.get(SETTINGS.name, {}).get(0)
    at_home = game.header.server == current.caller.server
    ours = (current.tx.get(SETTINGS, 0) or Settings()).gms
    return ours or (SETTINGS.value(theirs).gms if theirs and at_home else {})


def _take_up_fight(context: Context, *, timed: bool) -> Report:
    """Prompt for an imported fight. `timed` means that it had a deadline when it was exported."""
    report = Report(boards={context.caller.channel})
    # A win is news here, whether or not the file had the fight in this same channel.
    following.follow_fight(context, report, None, retold=True)
    if timed and report.prompt and report.prompt.decided:
        # It was taken for a fight that has just been won, but play had gone on.
        scene = context.scene()
        board = timing.set_timers(context, scene, timing.board_of(context))
        report.prompt = prompts.prompt_for(scene, board)
    return report


async def _prompt_ambushes(context: Context, reports: Mapping[int, Report]) -> None:
    """Take End fight off the prompts of fights that only look won. The log tells which they are,
    so this comes once it has been stored."""
    for channel, report in reports.items():
        there = context.elsewhere(channel)
        if report.prompt and report.prompt.decided and await ambushes.is_ambushed(there):
            report.prompt = prompts.prompt_for(there.scene(), timing.board_of(there), ambushed=True)


def _end_pause_for_luck(context: Context) -> None:
    """Luck does not reach back past an import. Orders that are due wait to be set going."""
    scene = context.scene()
    scene.fight = replace(scene.current_fight, paused=0)
    hold_for_gm(scene)
    context.tx.put(FIGHT, context.caller.channel, scene.fight)


def _keep_inherited_settings(tx: Transaction, route: Route) -> None:
    """A thread that is parted from its channel takes that channel's game and options with it.
    A file says whose thread it was only if it has had a fight."""
    for thread, board in tx.all(BOARD).items():
        if not (thread in route and board.parent and (above := tx.get(SETTINGS, board.parent))):
            continue
        parent = route[board.parent].id if board.parent in route else board.parent
        if route[thread].parent != parent:
            own = tx.get(SETTINGS, thread) or Settings()
            merged = Settings(own.system or above.system, above.options | own.options)
            tx.put(SETTINGS, thread, merged)


def _move_calls(tx: Transaction, route: Route) -> None:
    """Keep which rolls answered each call, for `/status`. No call is open, so none has timers."""
    for key, notice in tx.all(CALL_NOTICE).items():
        if place := route.get(notice.channel):
            notice = replace(notice, channel=place.id, parent=place.parent)
        tx.put(CALL_NOTICE, key, replace(notice, nudge=None, deadline=None, due=None))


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
        unwatched = campaign_channels.was_private(game, caller, channel)
        playing.perform(context.elsewhere(channel), End(unwatched=unwatched), None)
    tx.entries.clear()
    # Nobody is shown how those fights ended, so no button will ever settle their spoils.
    for key in tx.all(OFFER):
        tx.put(OFFER, key, None)

    _move_calls(tx, route)
    _keep_inherited_settings(tx, route)
    kept_fights, settings = tx.all(FIGHT), tx.all(SETTINGS)
    played = {channel: board.played_round for channel, board in tx.all(BOARD).items()}
    timed = {channel for channel, board in tx.all(BOARD).items() if board.deadline}
    for kind_name in (FIGHT.name, SETTINGS.name, BOARD.name):
        for key in tx.all(KINDS[kind_name]):
            tx.restore(kind_name, key, None)
    for key, layer in sorted(settings.items(), key=lambda item: item[0] in route):
        if key in route or at_home or not key:
            tx.put(SETTINGS, route[key].id if key in route else key, replace(layer, gms={}))
    met.move(tx, {old: place.id for old, place in route.items()}, keep_rest=at_home)
    if gms := _gms(game, current):
        tx.put(SETTINGS, 0, replace(tx.get(SETTINGS, 0) or Settings(), gms=gms))

    # A channel keeps its board after a fight, which is how /status knows that it has had one.
    for place in (route[channel] for channel in played if channel in route):
        tx.put(BOARD, place.id, Board(place.name, place.parent))
    # A board that is posted now stays known, so that it is redrawn or taken away.
    posted, reports = current.tx.all(BOARD), {}
    for channel, board in posted.items():
        if board.message:
            tx.put(BOARD, channel, Board(board.name, board.parent, board.message))
            reports[channel] = Report(boards={channel})
    for channel, fight in kept_fights.items():
        place, gm = route[channel], fight.gm if at_home else caller.user or fight.gm
        # With a new id and stamp, no button from before can act on it.
        tx.put(FIGHT, place.id, replace(fight, id=tx.new_id(), first_id=fight.started, gm=gm))
        if fight.paused:
            _end_pause_for_luck(context.elsewhere(place.id))
        message = posted[place.id].message if place.id in posted else 0
        board = Board(place.name, place.parent, message, played_round=played.get(channel, 0))
        tx.put(BOARD, place.id, board)
        reports[place.id] = _take_up_fight(context.elsewhere(place.id), timed=channel in timed)

    who = render(User(caller.user)) if caller.user else "The host"
    said = f"{who} imported a campaign."
    report = reports.setdefault(caller.channel, Report())
    report.text = said
    report.entry = entries.record(context, [Line(said)], EVERYONE, None, kind="upkeep")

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
    replaces: bool = True,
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
    lines += campaign_channels.describe(game, caller, route, ids=ids)
    if gms := _gms(game, _context(service, snapshot, caller)):
        lines.append(Text("Named GMs: {}.", joined([name[:40] for name in gms.values()], ", ")))
    if replaces:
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
        digest = await digest_of(service.store, snapshot)
        replaces = digest != NO_GAME
        lines = await asyncio.to_thread(
            describe, service, game, snapshot, caller, route, replaces=replaces
        )
        previous = await _packed(context, snapshot, names, viewable) if replaces else b""
        if lacking := f"{warning} {await _pictures_left_out(snapshot)}".strip():
            lines.append(f"Your way back is not whole. {lacking}")
        pending = Pending(context.tx.new_id(), caller.user, context.now + HOUR, dict(route), digest)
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
    reports = await replace_game(service, caller, game, pending.channels, pending.digest, key)
    await _prompt_ambushes(await service.read(caller), reports)
    return reports


async def replace_game(
    service: Service, caller: Caller, game: Campaign, route: Route, digest: str, key: int = 0
) -> dict[int, Report]:
    """Put a campaign in place, unless the game here no longer has that `digest`. `key` is that of
    the import which waits for a button, if one does."""

    async def work(snapshot: Snapshot) -> tuple[Commit | None, dict[int, Report]]:
        if key:
            _pending(_context(service, snapshot, caller), key)
        if await digest_of(service.store, snapshot) != digest:
            raise Refusal(
                "The game here has changed since that preview, and importing would lose the "
                "change. Nothing was imported. Start the import again."
            )
        return await asyncio.to_thread(_arrange, service, game, snapshot, caller, route)

    return await service.store.transact(caller.server, work)
