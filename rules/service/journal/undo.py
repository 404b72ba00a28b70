"""Taking back a channel's latest change, and putting it back again."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from itertools import repeat

from msgspec.structs import replace

from rules.core import engine
from rules.core.combat.fight import Fight, Play
from rules.core.combat.turns import awaited
from rules.core.map import on_demand as maps
from rules.core.orders import orders
from rules.core.orders.kept_orders import with_orders_since
from rules.core.requests import GiveOrders
from rules.core.scene import AnyScene
from rules.core.text.names import fold
from rules.core.text.refusals import LinkedRefusal
from rules.core.text.render import Arg, Text, joined, plain, render
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.homebrew import pack_changes
from rules.service.journal import entries, reverting, undo_wording
from rules.service.journal.entries import REDONE, UNDONE, Change, Replay, body_of
from rules.service.journal.history import History
from rules.service.journal.recording import boards_showing, publish
from rules.service.journal.undo_wording import CommandEntries
from rules.service.play import call_notices
from rules.service.reports import Report
from rules.service.storage.documents import (
    CHARACTER,
    FIGHT,
    OFFER,
    UNLOGGED,
    OpenQuestion,
    Withheld,
)
from rules.service.storage.store import EVERYONE, Entry, State
from rules.service.turns import ambushes, following, option_changes, prompts, timing
from rules.service.turns.fight_wait import FightWait

_ROLLED = "Your latest change rolled dice, so only a GM can undo it."


@dataclass(frozen=True, slots=True)
class UndoQuestion:
    """Asks whether to undo an earlier change, since the caller's last command cannot be undone."""

    entry: int
    text: str


async def undo(context: Context, last_roll: int = 0, confirmed: int = 0) -> Report | UndoQuestion:
    """Take back the latest change that the caller may, or ask first if that is not their last
    command.

    Plain rolls are not journalled, so `last_roll` says where their latest one falls among the
    entries' ids. `confirmed` is the entry of an UndoQuestion that they have agreed to.
    """
    history = History(context)
    latest, steps = await _latest(context, history)
    steps = [(entry, await history.whole(entry, replay)) for entry, replay in steps]
    for entry, replay in steps:
        _require_allowed(context, entry, replay)
    if confirmed and confirmed != latest.id:
        raise Refusal("That is no longer the latest change here. Use /undo again.")
    unlogged = max(last_roll, _last_unlogged(context))
    if not confirmed and unlogged > latest.id and not await _has_undone_since(context, unlogged):
        text = Text(
            "`/undo` cannot take back your last command, as with a plain roll or a step of the "
            "builder. The latest change before it is:\n> {}",
            undo_wording.summary(context, steps),
        )
        return UndoQuestion(latest.id, render(text, gm=context.is_gm))
    if confirmed:
        _forget_unlogged(context)
    summary, fight = undo_wording.summary(context, steps, undone=True), context.fight
    fates = undo_wording.fates(context, steps)
    before = FightWait.of(context.scene())
    for entry, replay in steps:
        await _revert(context, entry, replay, "undone")
        _set_state(context, entry, replay, "undone")
    context.tx.states[latest.id] = "undone"
    # The channel may now play another system.
    context = context.at(context.caller)
    try:
        changes = [change for _, replay in steps for change in replay.changes]
        await _require_consistent(context, changes, "undone")
    except Refusal as refusal:
        what = plain(render(summary, gm=context.is_gm)).partition("\n")[0]
        raise Refusal(f"The change to undo is “{what}” {refusal}") from None
    note, ping = _keep_orders(context, *steps[-1], fight)
    said = [Text("{}{}", UNDONE, summary), *undo_wording.changed_fates(context, fates), note]
    report = await _conclude(context, steps, said, "undo")
    taken_back = undo_wording.orders_taken_back(context, *steps[-1])
    report.aside = f"{report.aside}\n{taken_back}".strip()
    asked = _people_asked(context, changes, fight)
    report.ping = tuple({*ping, *asked} - {context.caller.user}) if report.text else ()
    option_changes.follow_options(context, report)
    if context.is_gm:
        _offer_spoils_again(context, report, changes)
    idle = all(is_private(replay) for _, replay in steps)
    took_part = any(following.is_taking_part(step.play) for _, step in steps)
    retold = _retells(context, steps)
    following.follow_fight(context, report, before, idle=idle, retold=retold, takes_part=took_part)
    return report


def _offer_spoils_again(context: Context, report: Report, changes: Sequence[Change]) -> None:
    """Giving kept-back spoils to the party took their button away."""
    for change in changes:
        if change.kind == OFFER.name and isinstance(context.tx.get(OFFER, change.key), Withheld):
            report.withheld = change.key
            report.aside = f"{report.aside}\nThose spoils are kept back again.".strip()


async def redo(context: Context) -> Report:
    """Put back what the latest undo took."""
    caller, whose = context.caller, "" if context.is_gm else " of yours"
    found = await anext(_entries(context, ["undo"], context.audiences), None)
    steps = await _steps_of(context, found[1], "undone") if found else []
    if not (found and steps):
        raise Refusal(f"There is no undo{whose} left to redo in this channel.")
    undone, replay = found[0], await History(context).whole(*found)
    if replay.by_gm and not context.is_gm:
        raise Refusal("You undid that as a GM, so only a GM can redo it.")
    await _require_not_replayed(context, steps)
    before = FightWait.of(context.scene())
    fates = undo_wording.fates(context, steps)
    await _revert(context, undone, replay, "redone")
    context.tx.states[undone.id] = "noted"
    for step in steps:
        _set_state(context, *step, "live")
    context = context.at(caller)
    await _require_consistent(context, replay.changes, "redone")
    # Orders given since the undo may now be due.
    note, ping = _hold_orders(context, context.scene()) if context.fight else ("", [])
    summary = undo_wording.summary(context, steps)
    said = [Text("{}{}", REDONE, summary), *undo_wording.changed_fates(context, fates), note]
    report = await _conclude(context, steps, said, "live")
    # A redo quotes only a headline, but the prompt follows from all that it puts back.
    report.tells_of_unseen = ambushes.tells_of_unseen(steps[0][0])
    report.ping = tuple({*ping} - {caller.user}) if report.text else ()
    option_changes.follow_options(context, report)
    retold = _retells(context, steps)
    took_part = any(following.is_taking_part(step.play) for _, step in steps)
    idle = is_private(replay)
    following.follow_fight(context, report, before, idle=idle, retold=retold, takes_part=took_part)
    return report


def _retells(context: Context, steps: Sequence[tuple[Entry, Replay]]) -> bool:
    """Whether the steps only swap one version of a play for another, while no deadline runs."""
    return bool(steps[-1][1].replaces) and not timing.board_of(context).deadline


# Which entry.


async def _entries(
    context: Context, states: Sequence[State], audiences: Sequence[int] | None = None
) -> AsyncIterator[tuple[Entry, Replay]]:
    """This channel's entries, newest first: anyone's for a GM, and otherwise the caller's own."""
    channel, actor = context.caller.channel, None if context.is_gm else context.caller.user
    async for page in entries.pages_back(
        context, channel, repeat(4), states=states, audiences=audiences, actor=actor
    ):
        for entry in page:
            if replay := entries.replay_of(entry):
                yield entry, replay


async def _latest(context: Context, history: History) -> tuple[Entry, CommandEntries]:
    """The latest entry that can be undone, and the entries that undoing it takes back. If it is
    a redo, those are the ones that it put back."""
    async for entry, replay in _entries(context, ["live", "replaced"]):
        if entry.state == "replaced":
            if not context.is_gm:
                raise Refusal(_ROLLED)
        elif (
            entry.audience > EVERYONE
            and entry.audience != context.caller.user
            and is_private(await history.whole(entry, replay))
        ):
            continue
        elif replay.about:
            if steps := await _steps_of(context, replay, "live"):
                return entry, steps
        else:
            first = await _steps_of(context, Replay(about=(replay.follows,)), "live")
            return entry, [(entry, replay), *first]
    whose = "" if context.is_gm else " of yours"
    raise Refusal(f"There is no change{whose} left to undo in this channel.")


def is_private(replay: Replay) -> bool:
    """Whether an entry only changed someone's orders, notes or macros, which are theirs to undo."""
    return not replay.rolled and all(map(reverting.is_personal, replay.changes))


async def _steps_of(context: Context, replay: Replay, state: State) -> CommandEntries:
    """The entries that an undo took back or a redo put back. Empty if any is not in `state`."""
    steps = []
    for key in filter(None, replay.about):
        entry = await context.store.entry(context.caller.server, key)
        if not (entry and entry.state == state and (found := entries.replay_of(entry))):
            return []
        steps.append((entry, found))
    return steps


async def _require_not_replayed(context: Context, steps: CommandEntries) -> None:
    """Refuse to redo Luck or a correction if its roll has another by now, as both would stand."""
    for _, replay in steps:
        for key in filter(None, (replay.replaces, *replay.also_replaces)):
            entry = await context.store.entry(context.caller.server, key)
            if entry and entry.state == "replaced":
                raise Refusal("That cannot be redone: its roll has since been played again.")


def _require_allowed(context: Context, entry: Entry, replay: Replay) -> None:
    if context.is_gm:
        return
    if replay.rolled:
        raise Refusal(_ROLLED)
    if (
        replay.by_gm
        or entry.audience not in context.audiences
        or entry.actor != context.caller.user
    ):
        raise Refusal("You made that change as a GM, so only a GM can undo it.")
    if replay.revealed or any(map(_revealed_something, replay.changes)):
        raise Refusal("Your latest change showed what was hidden, so only a GM can undo it.")


def _revealed_something(change: Change) -> bool:
    """Whether it lifted fog or found an NPC, which no undo could make the player forget."""
    before, after = body_of(change.before), body_of(change.after)
    if not (before and after) or change.checksum is not None:
        return False
    if change.kind == CHARACTER.name:
        return CHARACTER.decode(before).hidden and not CHARACTER.decode(after).hidden
    if change.kind != FIGHT.name:
        return False
    old, new = FIGHT.decode(before).map, FIGHT.decode(after).map
    return bool(old and new and old != new and maps.ground.fog_lifted(old, new))


def _last_unlogged(context: Context) -> int:
    unlogged = context.tx.get(UNLOGGED, context.caller.user)
    return unlogged.latest.get(context.caller.channel, 0) if unlogged else 0


async def _has_undone_since(context: Context, moment: int) -> bool:
    """If so, their last command was that undo, and they are going further back."""
    caller = context.caller
    found = await context.store.entries(
        caller.server, caller.channel, most=1, after=moment - 1, actor=caller.user, states=["undo"]
    )
    return bool(found)


def _forget_unlogged(context: Context) -> None:
    if unlogged := context.tx.get(UNLOGGED, context.caller.user):
        kept = {at: key for at, key in unlogged.latest.items() if at != context.caller.channel}
        context.tx.put(UNLOGGED, unlogged.owner, replace(unlogged, latest=kept) if kept else None)


# Taking it back.


async def _revert(context: Context, entry: Entry, replay: Replay, verb: str) -> None:
    for change in replay.changes:
        if not reverting.revert(context.tx, change):
            why = await undo_wording.blocking_change(context, entry, change)
            raise LinkedRefusal(Text("That cannot be {}: {}", verb, why))


def _set_state(context: Context, entry: Entry, replay: Replay, state: State) -> None:
    context.tx.states[entry.id] = state
    for replaced in filter(None, (replay.replaces, *replay.also_replaces)):
        context.tx.states[replaced] = "replaced" if state == "live" else "live"


async def _require_consistent(context: Context, changes: Sequence[Change], verb: str) -> None:
    """Refuse an undo or redo that would break a fight, repeat a name or strand a sheet."""
    restored = {change.key for change in changes if change.kind == CHARACTER.name}
    fighting = [who for fight in context.tx.all(FIGHT).values() for who in fight.combatants]
    if len(set(fighting)) < len(fighting):
        raise Refusal(f"That cannot be {verb}: someone in it has since joined another fight.")
    if any(context.tx.document(CHARACTER.name, who) is None for who in fighting):
        raise Refusal(
            f"That cannot be {verb}: it would delete someone who is in a fight. They must leave "
            "the fight first."
        )
    kept = [c for c in context.tx.all(CHARACTER).values() if c.owner] if restored else []
    for character in kept:
        alike = (c for c in kept if c.npc == character.npc and fold(c.name) == fold(character.name))
        if character.id in restored and len(list(alike)) > 1:
            raise Refusal(f"That cannot be {verb}: another character is now {character.name}.")
    pack_changes.require_playable(context, changes)


def _keep_orders(
    context: Context, entry: Entry, replay: Replay, latest: Fight | None
) -> tuple[Arg, list[int]]:
    """After an undo, give another player back their orders, and keep all orders from running at
    once. Returns a note about that, and the players to ping. `latest` is the fight as the undo
    found it."""
    if context.fight is None:
        return "", []
    scene, request = context.scene(), replay.play and replay.play.request
    if (
        isinstance(request, GiveOrders)
        and entry.actor != context.caller.user
        and not replay.replaces
    ):
        _give_again(scene, Play(request, replay.by_gm), replay, latest)
    return _hold_orders(context, scene, had_run=bool(replay.ordered))


def _hold_orders(
    context: Context, scene: AnyScene, *, had_run: bool = False
) -> tuple[Arg, list[int]]:
    """Save the fight with any orders that are due held back. Returns a note, and whom to ping.

    If orders `had_run` in what a GM took back, so are those that any player could set going."""
    held = orders.hold_for_gm(scene)
    if context.is_gm and had_run and not held and orders.able_to_release(scene):
        held = awaited(scene)
    if context.is_gm and held:
        scene.fight = replace(scene.current_fight, released=-scene.current_fight.round)
    if scene.fight != context.fight:
        context.tx.put(FIGHT, context.caller.channel, scene.fight)
    if not (seen := [fighter for fighter in held if not fighter.npc]):
        return "", []
    # Where any player can set them going, the prompt says so.
    when = "" if prompts.could_release(scene) else Text(", and run at the GM's **Next**")
    note = Text("-# The orders for {} stay{}.", joined(seen, ", "), when)
    return note, [fighter.owner for fighter in seen]


def _give_again(scene: AnyScene, play: Play, replay: Replay, latest: Fight | None) -> None:
    """Give an undone entry's orders again, as they were first given, under any given since."""
    change = next((c for c in replay.changes if c.kind == FIGHT.name), None)
    before, after = (body_of(change.before), body_of(change.after)) if change else (None, None)
    if before and after and latest:
        scene.fight = FIGHT.decode(before)
        engine.play(scene, play, onward=False)
        scene.fight = with_orders_since(scene.current_fight, FIGHT.decode(after), latest)


# Telling people.


def _people_asked(context: Context, changes: Sequence[Change], found: Fight | None) -> list[int]:
    """The players who were asked a question that the undo has withdrawn. `found` is the fight as
    it was before."""
    was, now = (fight.question if fight else None for fight in (found, context.fight))
    questions = [was] if was and was != now else []
    offers = [OFFER.decode(b) for c in changes if c.kind == OFFER.name and (b := body_of(c.after))]
    questions += [offer.question for offer in offers if isinstance(offer, OpenQuestion)]
    asked = (context.characters.get(question.who) for question in questions)
    return [character.owner for character in asked if character and not character.npc]


async def _conclude(
    context: Context, steps: CommandEntries, said: list[Arg], state: State
) -> Report:
    """Journal an undo or a redo, and tell those who knew of what it is about."""
    first = steps[-1][0]
    audience = first.audience if first.audience in context.audiences else EVERYONE
    lines = [entries.line_from(text) for text in said if text]
    about = tuple(entry.id for entry, _ in steps)
    replay = Replay(entries.pending_changes(context), by_gm=context.is_gm, about=about)
    report = Report(entry=entries.record(context, lines, audience, replay, state))
    report.boards = boards_showing(context, replay.changes)
    report.calls = call_notices.showing(context, about)
    report.calls |= call_notices.awaiting(context, replay.changes)
    # The roll that now stands gets its Luck button again.
    rolled, replayed = next((step for step in reversed(steps) if step[1].play), steps[-1])
    key = replayed.replaces if state == "undo" else rolled.id
    standing = await context.store.entry(context.caller.server, key) if key else None
    roll = entries.replay_of(standing) if standing else None
    if roll and entries.offers_luck(context, roll, audience):
        report.luck = key
    if audience == EVERYONE:
        publish(report, entries.text_of(lines, gm=False), lines)
    else:
        report.aside = entries.text_of(lines, gm=context.is_gm)
    return report
