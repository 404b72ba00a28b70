"""Which NPCs the party has met. A player knows those who were met in a channel that they can view.

Only lasting NPCs are counted, since one that `/init add` made goes with its fight.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from rules.core.catalogue.book import FrozenStruct
from rules.core.character.model import Character
from rules.service.context import Context
from rules.service.journal.lines import Line
from rules.service.storage.documents import Kind
from rules.service.storage.transaction import Transaction

# The facts in which `who` spoke or rolled, and those in which `whom` rolled or was attacked.
_DOER_IS_MET = frozenset({"spoke", "checked", "cast", "hit", "missed", "defended"})
_BOTH_ARE_MET = frozenset({"checked", "hit", "missed", "defended"})
_FIGHTERS_ARE_MET = frozenset({"round began", "announced"})


class Met(FrozenStruct, frozen=True):
    """The NPCs who have been met in one channel. Stored under its id, so that a meeting in one
    channel is never in the way of an undo in another."""

    npcs: tuple[int, ...] = ()


MET = Kind("met", Met)


def known_ids(context: Context) -> set[int]:
    every = context.tx.all(MET).items()
    return {who for channel, met in every if context.can_view(channel) for who in met.npcs}


def places(context: Context, who: int) -> list[int]:
    """The channels where this NPC was met, of those that the caller can view."""
    every = context.tx.all(MET).items()
    return [channel for channel, met in every if who in met.npcs and context.can_view(channel)]


def known(context: Context) -> list[Character]:
    """The NPCs whom the caller can look up. Hiding one takes nobody off this list, which would
    give an ambush away."""
    found = (context.characters.get(who) for who in sorted(known_ids(context)))
    return [character for character in found if character and character.npc]


def meet(context: Context, npcs: Collection[int]) -> bool:
    """Note that these have been met in this channel. False if they all had been."""
    channel = context.caller.channel
    before = (context.tx.get(MET, channel) or Met()).npcs
    if new := sorted(set(npcs).difference(before)):
        context.tx.put(MET, channel, Met((*before, *new)), undoable=True)
    return bool(new)


def forget(context: Context, who: int) -> bool:
    """Take an NPC off every channel's list. False if they were on none."""
    lists = {key: met for key, met in context.tx.all(MET).items() if who in met.npcs}
    for channel, met in lists.items():
        rest = tuple(other for other in met.npcs if other != who)
        context.tx.put(MET, channel, Met(rest) if rest else None, undoable=True)
    return bool(lists)


def move(tx: Transaction, moves: Mapping[int, int], *, keep_rest: bool) -> None:
    """Give an imported campaign's meetings to the channels that its logs go to."""
    moved: dict[int, tuple[int, ...]] = {}
    for channel, met in tx.all(MET).items():
        tx.put(MET, channel, None)
        if channel in moves or keep_rest:
            place = moves.get(channel, channel)
            moved[place] = (*moved.get(place, ()), *met.npcs)
    for channel, npcs in moved.items():
        tx.put(MET, channel, Met(npcs))


def meet_those_in(context: Context, public_lines: Sequence[Line]) -> bool:
    """Meet each NPC who speaks, rolls or fights in these lines. False if there is nobody new."""
    seen = {*_speakers_and_rollers(public_lines), *_fighters_in_sight(context, public_lines)}
    found = map(context.characters.get, seen)
    npcs = [c.id for c in found if c and c.npc and c.owner]
    return bool(npcs) and meet(context, npcs)


def _fighters_in_sight(context: Context, lines: Iterable[Line]) -> list[int]:
    """Everyone in the fight who is not hidden, if these lines begin a Round or give news during
    one, as when a foe appears."""
    for line in lines:
        for fact in line.facts:
            if fact.kind in _FIGHTERS_ARE_MET and not fact.secret:
                fight = context.fight
                fighting = fight.combatants if fight and fight.round else ()
                return [c.id for c in map(context.characters.get, fighting) if c and not c.hidden]
    return []


def _speakers_and_rollers(lines: Iterable[Line]) -> Iterator[int]:
    for line in lines:
        for fact in line.facts:
            if fact.kind in _DOER_IS_MET and (seen := fact.for_players() if fact.secret else fact):
                yield seen.who
                if seen.kind in _BOTH_ARE_MET:
                    yield seen.whom
