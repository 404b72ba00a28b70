"""Where each channel of an imported campaign goes.

A channel's log, fight and meetings can be read by whoever can view the place that it goes to. So
one that was kept from any player goes nowhere more open, unless the GM names it.
"""

from collections.abc import Iterable, Mapping

from rules.core.text.lists import split_list
from rules.core.text.names import among, first_few, fold
from rules.core.text.render import Arg, Channel, Text
from rules.errors import Refusal
from rules.service.admin.campaign_file import Campaign
from rules.service.admin.retention import Place
from rules.service.context import Caller, Context
from rules.service.sight import Readers
from rules.service.storage.documents import BOARD, CHARACTER, FIGHT, SETTINGS
from rules.service.storage.store import Document

# Where each of the file's channels goes. A fight in any other is ended.
Route = Mapping[int, Place]
MOST_LISTED = 15
_Documents = Mapping[str, Mapping[int, Document]]
KEPT_APART = Text(
    "To keep a private channel, make a private one of its name here and import again. To let "
    "players read it, name it in the `reveal` option."
)
NO_NAMESAKE = Text(
    "Only one channel can go to this one. To keep another, make a channel of its name here and "
    "import again."
)


def fight_channels(game: Campaign) -> list[int]:
    return list(game.documents.get(FIGHT.name, {}))


def channels_of(game: Campaign) -> list[int]:
    """Those with a fight first, then the busiest."""
    busiest = [channel for channel, _ in game.entries.most_common()]
    every = [*fight_channels(game), *busiest, *game.documents.get(SETTINGS.name, {})]
    return [channel for channel in dict.fromkeys(every) if channel]


def _name(game: Campaign, channel: int) -> str:
    """One that the file has no name for is numbered, so that the GM can still name it."""
    return game.names.get(channel) or f"unnamed-{channel % 10_000}"


def _gms(documents: _Documents) -> set[int]:
    settings = documents.get(SETTINGS.name, {}).get(0)
    return set(SETTINGS.value(settings).gms) if settings else set()


def _players(documents: _Documents) -> list[int]:
    characters = map(CHARACTER.value, documents.get(CHARACTER.name, {}).values())
    return list(dict.fromkeys(c.owner for c in characters if c.owner and not c.npc))


async def readers_of(context: Context, channels: Iterable[int]) -> dict[int, Readers]:
    """Which of this game's players can view each channel."""
    caller, held = context.caller, context.tx.stored
    players, gms = _players(held), {caller.user, *_gms(held)}
    return {c: await caller.sight.readers(caller.server, c, players, gms) for c in channels}


def _could_view(game: Campaign, caller: Caller, channel: int) -> set[int] | None:
    """The players who could view one of the file's channels, or None if all could. Where the file
    does not say, only those who played there are known to have."""
    record = game.channels.get(channel)
    if record and record.open is not None:
        return None if record.open else set(record.readers)
    players = set(_players(game.documents)) - {caller.user, *_gms(game.documents)}
    played = players & game.actors.get(channel, set())
    return None if played and played == players else played


def was_private(game: Campaign, caller: Caller, channel: int) -> bool:
    return _could_view(game, caller, channel) is not None


def _revealed(game: Campaign, typed: str) -> list[int]:
    channels = {channel: _name(game, channel) for channel in channels_of(game)}
    names = among("channel in that campaign", channels.values())
    found = []
    for part in split_list(typed, channels.values()):
        # Part of a name is not enough to give a secret away on.
        if (name := names.get(part.removeprefix("#"))) is None:
            close = names.find(part.removeprefix("#"))
            raise Refusal(f"Give the whole name of a channel to reveal, such as {close}.")
        if len(alike := [c for c in channels if fold(channels[c]) == fold(name)]) > 1:
            raise Refusal(
                f"That campaign has two channels called {name}. Rename one, and export again."
            )
        found += alike
    return found


async def find_route(
    game: Campaign, context: Context, places: list[Place], reveal: str = ""
) -> Route:
    """`places` are this server's channels that the caller can use. A file cannot be trusted to
    name any other, since the bot would post there."""
    caller, channels = context.caller, channels_of(game)
    if game.header.server == caller.server:
        if reveal:
            raise Refusal("That campaign is this server's, so no channel moves. Leave reveal out.")
        wanted = set(channels)
        return {place.id: place for place in places if place.id in wanted}
    asked = _revealed(game, reveal)
    limits = {c: None if c in asked else _could_view(game, caller, c) for c in channels}
    players, gms = _players(game.documents), {caller.user, *_gms(context.tx.stored)}
    named: dict[str, list[Place]] = {}
    for place in places:
        named.setdefault(fold(place.name), []).append(place)
    route = {}
    # Of two with one name, the party's own comes first.
    for channel in sorted(channels, key=lambda channel: limits[channel] is not None):
        name = fold(game.names.get(channel, ""))
        if not name or len(named.get(name, ())) != 1:
            continue
        if (limit := limits[channel]) is not None:
            now = await caller.sight.readers(caller.server, named[name][0].id, players, gms)
            if not (now.restricted and now.players <= limit):
                continue
        route[channel] = named.pop(name)[0]
    homeless = [c for c in (*asked, *channels) if c not in route and limits[c] is None]
    if homeless and all(place.id != caller.channel for place in route.values()):
        route[homeless[0]] = Place(caller.channel, caller.channel_name, caller.parent)
    if stranded := [channel for channel in asked if channel not in route]:
        raise Refusal(
            f"#{_name(game, stranded[0])} has nowhere to go, since another channel goes to this "
            "one. Make a channel of its name, or import from a different channel."
        )
    return route


def host_route(game: Campaign, server: int, moves: Mapping[int, int]) -> Route:
    channels = channels_of(game)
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


def describe(game: Campaign, caller: Caller, route: Route, *, ids: bool) -> list[Arg]:
    """A line for each channel that moves or has nowhere to go. The host sees `ids`."""
    at_home, fighting = game.header.server == caller.server, fight_channels(game)
    lines: list[Arg] = []
    kept_apart = crowded_out = False
    for channel in channels_of(game):
        name = game.names.get(channel, "unnamed") + f" ({channel})" if ids else _name(game, channel)
        private = not (at_home or ids) and was_private(game, caller, channel)
        record = game.channels.get(channel)
        was = "was" if record and record.open is not None else "may have been"
        why = f"{was} private, and " if private else ""
        if place := route.get(channel):
            if place.id != channel:
                to = place.id if ids else Channel(place.id)
                lines.append(Text("• #{} {}goes to {}.", name, why, to))
        elif channel in fighting or not at_home:
            fates = ["its fight ends"] * (channel in fighting)
            fate = " and ".join(fates + ["its log is out of reach"] * (not at_home))
            lines.append(Text("• #{} {}has no place here, so {}.", name, why, fate))
            kept_apart |= private
            crowded_out |= not (private or at_home or ids)
    if not ids:
        lines = first_few(lines, MOST_LISTED, "… and {} more channels.")
    return [*lines, *[NO_NAMESAKE] * crowded_out, *[KEPT_APART] * kept_apart]
