"""Playing an entry again on the same dice, for Luck or a GM's correction.

It is played on the documents as they were at the time. Only what then comes out differently is
written, so whatever has happened to anything else since is left alone.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.core import engine
from rules.core.character.model import Character
from rules.core.combat import stuns
from rules.core.combat.fight import Correction, Fight, LuckPoint, Play, Slot
from rules.core.combat.turns import condition, is_decided
from rules.core.engine import Outcome
from rules.core.events.kinds import Heading, Health, Upkeep
from rules.core.orders.kept_orders import with_orders_since
from rules.core.orders.pauses import unsay_settled_pauses
from rules.core.scene import AnyScene
from rules.core.text.health import bar_and_words
from rules.core.text.render import Text
from rules.dice.source import Source
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.entries import Change, Replay, body_of, raw
from rules.service.journal.history import Bodies, History
from rules.service.journal.lines import AMONG
from rules.service.journal.recording import conclude, setting_of
from rules.service.play import call_notices, playing
from rules.service.reports import Report
from rules.service.storage.documents import CHARACTER, FIGHT, LEDGER, OFFER, encode
from rules.service.storage.store import EVERYONE, GMS, Entry
from rules.service.turns.fight_wait import FightWait

S = TypeVar("S", bound=Struct)

# How far back to look for a roll.
RECENT = 25
_PLAYED = (CHARACTER.name, LEDGER.name, FIGHT.name)


@dataclass(frozen=True, slots=True)
class Replayable:
    """An entry that can still be played again."""

    entry: Entry
    replay: Replay
    # The documents that its play changed, as it found them.
    start: Bodies
    # Every document that it or anything since has changed, as it left them.
    recorded: Bodies
    # The entries with the earlier parts of its play, if these are played again with it.
    earlier: tuple[int, ...] = ()
    # Those in it who have acted or been acted on since.
    moved_on: frozenset[int] = frozenset()

    @property
    def luck(self) -> dict[int, LuckPoint]:
        """The points that can still be spent, by number."""
        return _open_luck(self.replay, self.moved_on)

    @property
    def rolls(self) -> list[Correction]:
        """The rolls that can still be corrected."""
        return _open_rolls(self.replay, self.moved_on)

    @property
    def went_on(self) -> bool:
        """Whether its play moved the fight on, after the request itself."""
        return self.entry.audience == EVERYONE and any(kind == FIGHT.name for kind, _ in self.start)

    @property
    def went_unnoticed(self) -> bool:
        """Whether it was played openly, and is secret only because players saw none of it."""
        play = self.replay.play
        return self.entry.audience == GMS and bool(play and play.request.secrecy == "public")


def _open_luck(replay: Replay, moved_on: frozenset[int]) -> dict[int, LuckPoint]:
    return {
        n: point
        for n, point in enumerate(replay.luck)
        if moved_on.isdisjoint(replay.exchanges[n] if replay.exchanges else replay.seen)
    }


def _open_rolls(replay: Replay, moved_on: frozenset[int]) -> list[Correction]:
    if moved_on and not replay.ordered:
        return []
    return [roll for roll in replay.correctable if moved_on.isdisjoint((roll.who, *roll.targets))]


def how_moved_on(context: Context) -> str:
    """Why a roll is closed. A stun is named, since its victim seems to have done nothing."""
    lost = f"lost their {context.system.action_word} to a stun"
    return f"those involved have acted, been acted on or {lost} since."


def basis_of(replay: Replay) -> list[Change]:
    """What an entry's play did to characters and the fight."""
    changes = replay.changes if replay.basis is None else replay.basis
    return [change for change in changes if change.kind in _PLAYED]


def _questions_opened(replay: Replay) -> list[int]:
    """The keys of the questions that an entry asked outside a fight."""
    offers = (c for c in replay.changes if c.kind == OFFER.name and body_of(c.after))
    return [change.key for change in offers] if replay.waiting else []


async def recent(context: Context) -> list[tuple[Entry, Replay]]:
    """This channel's latest entries that still stand and that the caller may read."""
    caller = context.caller
    found = await context.store.entries(
        caller.server, caller.channel, most=RECENT, states=["live"], audiences=context.audiences
    )
    return [(entry, replay) for entry in found if (replay := entries.replay_of(entry))]


async def open_replay(
    context: Context, entry: Entry, too_late: str, *, for_luck: bool = False
) -> Replayable:
    """Refuses, opening with `too_late`, if the entry can no longer be played again.

    It is enough that nobody in one of its exchanges has moved on: one that is open to Luck if
    `for_luck`, or else any roll in a run of orders.
    """
    replay, history = entries.replay_of(entry), History(context)
    if replay is None or entry.state != "live":
        what = {"undone": "was undone", "replaced": "was played again below"}
        raise Refusal(f"{too_late}: that roll {what.get(entry.state, 'is too old')}.")
    replay = await history.whole(entry, replay)
    if not all(context.tx.get(OFFER, key) for key in _questions_opened(replay)):
        raise Refusal(f"{too_late}: its question has been answered since.")
    basis = basis_of(replay)
    moved_fight = any(change.kind == FIGHT.name for change in basis)
    left = context.tx.with_bodies(await history.as_left_by(entry.id) or {})
    moved_on = frozenset(
        who
        for who, checksum in replay.seen.items()
        if zlib.crc32(left.body(CHARACTER.name, who) or b"") != checksum
        or not _same_in_play(left.get(CHARACTER, who), context.characters.get(who))
    )
    origin = replay.origin or replay.replaces or entry.id
    if for_luck and moved_fight:
        moved_on |= replay.seen.keys() & await _in_action_since(context, origin)
    if moved_on and not (_open_luck if for_luck else _open_rolls)(replay, moved_on):
        raise Refusal(f"{too_late}: {how_moved_on(context)}")
    if any(
        context.character(c).system != context.system.key for c in replay.seen.keys() - moved_on
    ):
        raise Refusal(f"{too_late}: this channel now plays another system.")
    in_turn = replay.play and replay.play.request.in_turn
    if in_turn and not moved_fight and setting_of(context, replay.seen) != replay.setting:
        raise Refusal(f"{too_late}: the fight has moved on.")
    recorded = await history.as_left_by(origin)
    if (recorded is None and moved_fight) or any(c.checksum is not None for c in basis):
        raise Refusal(f"{too_late}: too much has happened on this server since.")
    if for_luck and moved_fight:
        _require_same_fight(left.get(FIGHT, context.caller.channel), context.fight)
    return Replayable(
        entry,
        replace(replay, origin=origin),
        {(c.kind, c.key): body_of(c.before) for c in basis},
        (recorded or {}) | {(c.kind, c.key): body_of(c.after) for c in basis},
        moved_on=moved_on,
    )


async def _in_action_since(context: Context, origin: int) -> set[int]:
    """Those who have acted, or faced a roll, in a public turn since the play of that entry.

    An attack or a move often leaves a sheet as it was, so the sheets alone do not show this.
    """
    found: set[int] = set()
    async for entry, replay in entries.since(context, origin, ["live"]):
        in_turn = replay.ordered or (replay.play and replay.play.request.in_turn)
        if in_turn and entry.audience == EVERYONE and (replay.origin or entry.id) > origin:
            # An attack that waits for a defence has not been rolled yet.
            rolls = replay.correctable[:-1] if replay.waiting else replay.correctable
            found.update(who for roll in rolls for who in (roll.who, *roll.targets))
            found |= _seen_acting(entry, replay)
    return found


def _seen_acting(entry: Entry, replay: Replay) -> set[int]:
    """Whoever players saw move in this entry, or take an Action by hand or on orders."""
    lines = entries.lines_of(entry)
    facts = (fact for line in lines for fact in line.known_facts(gm=False))
    found = {fact.who for fact in facts if fact.kind == "moved"}
    actors, request = set(replay.acted), replay.play and replay.play.request
    if request and request.in_turn and request.who != replay.waiting:
        actors.add(request.who)
    return found.union(*(actors & line.about(gm=False) for line in lines))


def _aside_from_play(then: Character, now: Character) -> dict[str, Any]:
    """What can be changed after a roll without its being too late to play it again."""
    names = ("name", "xp", "description", "notes", "portrait", *now.standing_choices)
    revealed = {"hidden": False} if then.hidden and not now.hidden else {}
    return {name: getattr(now, name) for name in names} | revealed


def _same_in_play(then: Character | None, now: Character | None) -> bool:
    return (replace(then, **_aside_from_play(then, now)) if then and now else then) == now


def as_found(context: Context, opened: Replayable, dice: Source) -> Context:
    """The documents as the entry's play found them, with `dice` for any roll that is new."""
    then = context.tx.with_bodies(opened.recorded | opened.start)
    return Context(then, context.caller, context.store, dice, context.now)


def play_again(
    context: Context,
    opened: Replayable,
    play: Play,
    heading: Text,
    require: Callable[[Outcome], None],
    *,
    secret: bool = False,
) -> Report:
    """Run an entry's request again as `play`, and journal the result in the entry's place.

    `require` is shown the outcome, and refuses it if the Luck
    or correction was never applied. A `secret` heading is for the GM alone.
    """
    tx, fight_key = context.tx, (FIGHT.name, context.caller.channel)
    before, now = FightWait.of(context.scene()), context.fight
    entry, replay, start, recorded = (
        opened.entry,
        opened.replay,
        dict(opened.start),
        opened.recorded,
    )
    moved_fight = fight_key in start
    then = tx.with_bodies(recorded)
    recorded_fight = then.get(FIGHT, context.caller.channel)
    if moved_fight:
        _require_same_fight(recorded_fight, now)

    past = as_found(context, opened, context.dice)
    scene = past.scene(tape=play.tape)
    retold = bool(scene.fight) and recorded_fight == now and not is_decided(scene)
    made = [key for (kind, key), body in start.items() if kind == CHARACTER.name and not body]
    scene.new_id = lambda: made.pop(0) if made else tx.new_id()
    # In a run of orders, the roll that is meant need not come first.
    among = f"{AMONG}{scene.system.action_word}s" * (replay.ordered_in_sight > 1)
    with scene.events.secret(secret):
        scene.record(Heading(Text("{}{}:", heading, among)))
    # If others have had a hand in the fight since, this goes no further than it went before.
    most_orders = replay.ordered if recorded_fight != now else None
    # A secret play is carried on afterwards, but that cannot repeat turns that are now past.
    retraces = moved_fight and most_orders is not None and opened.went_unnoticed
    # An Action that is won back must not keep it from a Round in which turns have been taken.
    reached = recorded_fight.round if recorded_fight and now and _moved(recorded_fight, now) else 0
    onward = opened.went_on or retraces
    outcome = engine.play(scene, play, most_orders, onward=onward, until_round=reached)
    if retraces and any(line.text for line in entries.lines_from(scene.events.lines())[1:]):
        raise Refusal("It is too late: the fight has moved on.")
    # What was for the first caller alone, such as their orders, is not for this one.
    scene.events.keeps_private = False
    if outcome.question and not outcome.waiting:
        raise Refusal("That would need a new answer first. Use /undo and play it again.")
    require(outcome)
    if _rolls_of(opened.moved_on, outcome.correctable) != _rolls_of(
        opened.moved_on, replay.correctable
    ):
        raise Refusal(
            "It is too late: that would change another Action in that run of orders, and someone "
            "in that one has acted or been acted on since."
        )
    if any((other := past.characters.get(who)) and not other.hidden for who in opened.moved_on):
        # Their bars of health are drawn as they were then.
        scene.record(Upkeep(Text("-# What has happened to others since still stands.")))
    for point in () if outcome.waiting else play.luck_points:
        if point not in outcome.spent and (spender := past.characters.get(point.by)):
            scene.say(
                "{} has a point of Luck back: that {} is no longer rolled.", spender, point.label
            )

    results: Bodies = {fight_key: encode(scene.fight) if scene.fight else None}
    unchanged = set()
    for who in {*scene.changed, *(key for kind, key in start if kind == CHARACTER.name)}:
        for kind in (CHARACTER.name, LEDGER.name):
            start.setdefault((kind, who), then.body(kind, who))
        found, left = past.characters.get(who), then.get(CHARACTER, who)
        character = scene.changed.get(who, found)
        if character == left:
            unchanged.add(who)
            results |= {(k, who): then.body(k, who) for k in (CHARACTER.name, LEDGER.name)}
        elif tx.get(CHARACTER, who) == left:
            # From the start, so that the XP log gets the new line in place of the old.
            for kind in (CHARACTER.name, LEDGER.name):
                tx.restore(kind, who, start[kind, who])
            scene.changed[who] = character
        else:
            scene.changed[who] = _with_later_edits(character, left, tx.get(CHARACTER, who))
            results[CHARACTER.name, who] = encode(character)
        if found and left and character:
            _show_if_spared(scene, found, left, character)
    if scene.fight != recorded_fight:
        start.setdefault(fight_key, then.body(*fight_key))
    replayed_fight = scene.fight
    _bring_fight_up_to_date(scene, recorded_fight, now)
    if replayed_fight and now and scene.fight:
        were = (then.get(CHARACTER, who) for who, c in scene.changed.items() if c)
        stuns.after_replay(scene, replayed_fight, now, filter(None, were))
        unsay_settled_pauses(scene, replayed_fight)

    def lineage() -> Replay:
        basis = [
            Change(*key, raw(body), raw(results[key] if key in results else tx.body(*key)))
            for key, body in start.items()
        ]
        return Replay(
            basis=basis,
            replaces=entry.id,
            origin=replay.origin,
            also_replaces=opened.earlier,
            # As they first were, so that their exchanges stay closed.
            seen={who: replay.seen[who] for who in opened.moved_on},
        )

    for replaced in (entry.id, *opened.earlier):
        tx.states[replaced] = "replaced"
    for key in _questions_opened(replay):
        tx.put(OFFER, key, None, undoable=True)
    report = conclude(context, scene, play, outcome, entry.audience, lineage, unchanged)
    report.calls = call_notices.note_replay(context, entry.id, report.entry)
    unused = scene.tape.rest(len(scene.tape.drawn))
    return playing.finish(
        context, report, before, carry_on=not outcome.question, tape=unused, retold=retold
    )


def _show_if_spared(scene: AnyScene, found: Character, left: Character, now: Character) -> None:
    """Show the health of someone whom only the first play hurt or healed, since no rule will."""
    before, first, state = (condition(scene, c) for c in (found, left, now))
    # An NPC's line must not give away a change that its words do not.
    differs = bar_and_words(first) != bar_and_words(state) if now.npc else first != state
    if state != before or not differs:
        return
    facts = (fact for line in entries.lines_from(scene.events.lines()) for fact in line.facts)
    if not any(fact.kind == "health" and fact.whom == now.id for fact in facts):
        scene.record(Health(now, state))


def _rolls_of(those: frozenset[int], rolls: Iterable[Correction]) -> list[object]:
    """The rolls by or at any of these characters."""
    return [(r.who, r.what, r.targets) for r in rolls if not those.isdisjoint((r.who, *r.targets))]


def _with_later_edits(
    replayed: Character | None, left: Character | None, now: Character | None
) -> Character:
    """The character as replayed, with any award or new name that they have had since."""
    if replayed and left and now and _same_in_play(left, now) and replayed.xp == left.xp:
        return replace(replayed, **_aside_from_play(left, now))
    raise Refusal("It is too late: that would affect someone who has changed since.")


def _require_same_fight(recorded: Fight | None, now: Fight | None) -> None:
    if recorded is None or now is None or now.id != recorded.id:
        raise Refusal("It is too late: that fight is over.")
    if not recorded.combatants.keys() <= now.combatants.keys():
        raise Refusal("It is too late: someone has left the fight since.")


def _bring_fight_up_to_date(scene: AnyScene, recorded: Fight | None, now: Fight | None) -> None:
    if scene.fight == recorded:
        scene.fight = now
    elif recorded != now:
        _require_same_fight(recorded, now)
        assert recorded and now
        scene.fight = _merge(recorded, scene.current_fight, now)


def _moved(recorded: Fight, now: Fight) -> bool:
    return now.slots != recorded.slots or now.question != recorded.question


def _merge(recorded: Fight, replayed: Fight, now: Fight) -> Fight:
    """The fight as replayed, with what others have done to it since the entry."""
    moved = _moved(recorded, now)
    if now.round != recorded.round or (moved and replayed.round != recorded.round):
        raise Refusal("It is too late: the Round has moved on.")
    if moved and _asking(replayed) != _asking(recorded):
        raise Refusal("It is too late: the fight has moved on.")
    combatants = {
        who: _three_way(recorded.combatants[who], replayed.combatants[who], combatant)
        if who in recorded.combatants
        else combatant
        for who, combatant in now.combatants.items()
        if who in replayed.combatants or who not in recorded.combatants
    } | {who: c for who, c in replayed.combatants.items() if who not in recorded.combatants}
    merged = replace(_three_way(recorded, replayed, now), combatants=combatants)
    if now.stopped_by_gm:
        # After a GM's undo, orders wait for them in whichever Round the replay ends.
        merged = replace(merged, released=-merged.round)
    if not moved:
        for who, kept in with_orders_since(replayed, recorded, now).combatants.items():
            if who in combatants:
                combatants[who] = replace(
                    combatants[who], orders=kept.orders, later_orders=kept.later_orders
                )
        return replace(merged, combatants=combatants)
    was, would = Counter(map(_place, recorded.slots)), Counter(map(_place, replayed.slots))
    gained, lost = would - was, was - would
    regained = [slot for slot in replayed.slots if gained[_place(slot)]]
    left = [slot for slot in now.slots if not lost[_place(slot)]]
    return replace(merged, slots=(*regained, *left), question=now.question)


def _three_way(recorded: S, replayed: S, now: S) -> S:
    """`replayed`, keeping each field that has changed from `recorded` to `now`."""
    since: dict[str, Any] = {
        name: getattr(now, name)
        for name in now.__struct_fields__
        if getattr(now, name) != getattr(recorded, name)
    }
    return replace(replayed, **since)


def _asking(fight: Fight) -> object:
    return fight.question and (fight.question.topic, fight.question.play.request)


def _place(slot: Slot) -> object:
    return slot.who, slot.rank
