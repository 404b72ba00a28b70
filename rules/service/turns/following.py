"""After a command, deciding whether the fight needs a new prompt, new timers or a ping."""

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat.fight import Fight, Play
from rules.core.combat.turns import fate, is_decided, is_down
from rules.core.map.distances import NO_FOE
from rules.core.orders.orders import any_lacks_foe, first_foe
from rules.core.scene import AnyScene
from rules.core.text.render import Text, joined, render
from rules.service.context import Context
from rules.service.journal.lines import masks_a_name
from rules.service.reports import Report
from rules.service.storage.documents import BOARD, CHARACTER, Board
from rules.service.turns.fight_wait import FightWait
from rules.service.turns.prompts import (
    for_the_gm,
    hidden_up,
    owners_to_tell,
    prompt_for,
)
from rules.service.turns.timing import (
    board_of,
    clock_stopped,
    set_timers,
    sharing_deadline,
    stop_deadline,
)


def follow_fight(
    context: Context,
    report: Report,
    before: FightWait | None,
    *,
    told: bool = False,
    idle: bool = False,
    retold: bool = False,
    takes_part: bool = False,
) -> None:
    """Prompt anew if the fight now waits for something else, and tell everyone whose orders have
    just paused. `told` means that an earlier report of the same command is public, and `idle`
    that the command was not play, so a clock that has stopped stays stopped. `retold` means
    that it only swapped one version of a play for another, so a win counts as new. A GM's command
    is idle unless it `takes_part` in the fight, as a turn or orders do, or reopens a won one."""
    if context.caller.channel not in report.boards:
        return
    scene = context.scene()
    now = FightWait.of(scene)
    if before and context.is_gm and context.caller.user and not takes_part:
        idle = idle or _stays_stopped(context, scene)
    restart = (
        now and before and not idle and _note_play(context, scene, report, now.fight, before.fight)
    )
    if now != before or restart:
        board, ping = _wait_anew(context, scene, board_of(context), now, before, idle)
        report.prompt = prompt_for(scene, board, ping=ping, ambushed=report.tells_of_unseen)
        report.aside = "\n".join(filter(None, [report.aside, hidden_up(context, scene)]))
        if now and before and now.same_wait(before) and before.release and not now.release:
            # Only the prompt's buttons are new, so say why it is posted again.
            report.text = report.text or _why_none_wait(scene, now.fight)
    else:
        renew_if_outdated(context, report, public=told or bool(report.text))
    if now is None:
        return
    won = _tell_of_win(context, scene, report, retold)
    were_stuck = before.stuck if before else frozenset()
    paused = now.stuck - were_stuck if report.text else frozenset()
    warned = _warn_of_deadline(context, scene, report, paused) if now.stuck else frozenset()
    if report.text:
        thwarted = now.thwarted - before.thwarted - now.fighters if before else frozenset()
        _tell_of_pauses(scene, report, paused | warned | thwarted, ping=not won)
        _tell_of_foe(context, scene, report, now.stuck & were_stuck)
    if before:
        _tell_of_ambush(context, scene, report)
        _tell_of_falls(context, scene, report)


def is_taking_part(play: Play | None) -> bool:
    """Whether it plays a fighter's turn or gives orders, rather than arranging the fight."""
    moves = (r.Next, r.Hold, r.GiveOrders, r.Resume, r.Deadline)
    return play is not None and (play.request.in_turn or isinstance(play.request, moves))


def _stays_stopped(context: Context, scene: AnyScene) -> bool:
    """Whether deadlines had stopped before this command, and it has not reopened a won fight."""
    if not clock_stopped(context, board_of(context)):
        return False
    found = as_found(context)
    reopened = _was_decided(context) and not is_decided(scene)
    return clock_stopped(found, board_of(found)) and not reopened


def _why_none_wait(scene: AnyScene, fight: Fight) -> str:
    """Orders that were held back have been either set going or cancelled."""
    in_sight = (c for c in scene.fighters() if not c.hidden)
    if fight.released == fight.round and any(scene.combatant(c).orders for c in in_sight):
        return "-# Waiting orders will run as their turns come."
    return "-# No orders are waiting for the GM now."


def _note_play(
    context: Context, scene: AnyScene, report: Report, now: Fight, before: Fight
) -> bool:
    """Store the Round in which a person has last acted. True if the command restarts the clock.

    A command counts in the Round in which it is given, even if it ends that Round. Orders that do
    not repeat also count in the Round in which they run, whatever sets them off.
    """
    by_hand = context.caller.user and now != before
    played = max(min(now.round, before.round) if by_hand else 0, report.one_off_round)
    board = board_of(context)
    if (by_hand or played) and played != board.played_round:
        board = replace(board, played_round=played)
        context.tx.put(BOARD, context.caller.channel, board)
    if not by_hand:
        return False
    # What a GM does in secret must not show as a new prompt.
    # Nor is their tidying up after a won fight a reason to ping the players.
    return clock_stopped(context, board) and bool(
        not context.is_gm or (report.text and not is_decided(scene))
    )


def _tell_of_win(context: Context, scene: AnyScene, report: Report, retold: bool) -> bool:
    """Turn the prompt to the GM if the fight has just been decided. True if so."""
    if not (report.prompt and report.prompt.decided) or (not retold and _was_decided(context)):
        return False
    gm = scene.current_fight.gm
    report.prompt = for_the_gm(report.prompt, gm, ping=gm != context.caller.user)
    if is_decided(scene):
        stop_deadline(context)
        report.prompt = report.prompt._replace(deadline=None)
    return True


def _warn_of_deadline(
    context: Context, scene: AnyScene, report: Report, paused: frozenset[int]
) -> frozenset[int]:
    """Warn those who have just come to share a deadline, and return any who were warned in public.

    `paused` are those whose orders have just paused.
    """
    sharing = sharing_deadline(context, scene)
    if sharing and not any_lacks_foe(scene, (scene[who] for who in paused)):
        found = as_found(context)
        earlier = found.scene()
        knew = {c.id: earlier.combatant(c).orders for c in sharing_deadline(found, earlier)}
        sharing = [c for c in sharing if knew.get(c.id) != scene.combatant(c).orders]
    if not sharing:
        return frozenset()
    names = joined(sharing, ", ")
    warning = render(Text("{} will also need a foe, or new orders, by the deadline.", names))
    if not report.text and all(map(context.owns, sharing)):
        report.aside = f"{report.aside}\n{warning}".strip()
        return frozenset()
    report.text = f"{report.text}\n{warning}".strip()
    return frozenset(fighter.id for fighter in sharing)


def _tell_of_pauses(scene: AnyScene, report: Report, stuck: frozenset[int], *, ping: bool) -> None:
    """Ping those whose orders need mending, and offer them the buttons."""
    if not stuck:
        return
    if ping:
        report.ping += owners_to_tell(scene, stuck, report.prompt)
    if owners_to_tell(scene, stuck, None):
        report.orders_for = scene.current_fight.id


def _tell_of_ambush(context: Context, scene: AnyScene, report: Report) -> None:
    """Tell the GM if the last foe in sight has just fallen, but the prompt is still the players'
    because someone unseen took part."""
    prompt, gm, asked = report.prompt, scene.current_fight.gm, scene.current_fight.question
    unseen = report.tells_of_unseen or (asked and masks_a_name(asked.text, asked.gm_text))
    if not (unseen and prompt) or prompt.decided:
        return
    if is_decided(scene) and not is_decided(as_found(context).scene()):
        report.text += "\nOnly one side is left standing in sight, but someone unseen took part."
        if gm not in (context.caller.user, *report.ping, *prompt.ping):
            report.ping += (gm,)


def _tell_of_falls(context: Context, scene: AnyScene, report: Report) -> None:
    """Ping the players whose characters have just fallen or died, unless by their own command."""
    changed = (key for kind, key in context.tx.written if kind == CHARACTER.name)
    fighters = (scene[who] for who in changed if who in scene.current_fight.combatants)
    down = [c for c in fighters if not (c.npc or context.owns(c)) and is_down(scene, c)]
    if not (down and report.text):
        return
    found = as_found(context)
    earlier = found.scene()
    known = (c.id for c in down if c.id in found.characters)
    fallen = [who for who in known if fate(scene, scene[who]) > fate(earlier, earlier[who])]
    report.ping = tuple(dict.fromkeys(report.ping + owners_to_tell(scene, fallen, report.prompt)))


def _tell_of_foe(context: Context, scene: AnyScene, report: Report, stuck: frozenset[int]) -> None:
    """Tell those whose orders paused for want of a foe, if one has just come into sight."""
    combatants = scene.current_fight.combatants
    with_foe = [
        who
        for who in sorted(stuck)
        if (given := combatants[who].orders) and NO_FOE in given.stuck
        if (foe := first_foe(scene, scene[who])) and (scene[who].hidden or not foe.hidden)
    ]
    if not with_foe:
        return
    earlier = as_found(context).scene()
    found = [scene[who] for who in with_foe if not first_foe(earlier, earlier[who])]
    if context.is_gm and (hidden := [c for c in found if c.hidden]):
        report.aside = f"{report.aside}\n{render(_still_paused(hidden), gm=True)}".strip()
    if seen := [c for c in found if not c.hidden]:
        report.text += f"\n{render(_still_paused(seen))}"
        owners = owners_to_tell(scene, [c.id for c in seen], report.prompt)
        report.ping = tuple(dict.fromkeys((*report.ping, *owners)))
        report.orders_for = scene.current_fight.id


def _still_paused(fighters: list[Character]) -> Text:
    names = joined([Text("{}'s", fighter) for fighter in fighters], ", ")
    return Text("{} orders are still paused. **Same again** sets them going.", names)


def renew_if_outdated(context: Context, report: Report, *, public: bool) -> None:
    """Prompt again for the same turn, if the command has made the last prompt wrong.

    A command that is not `public` does so only by deciding the fight or reopening it, which the
    board shows anyway.
    """
    if report.question or not (context.fight and context.fight.round):
        return
    found = as_found(context)
    if not (found.fight and found.fight.round):
        return
    scene, earlier, board = context.scene(), found.scene(), board_of(context)
    if not public and is_decided(scene) == is_decided(earlier):
        return
    old, new = prompt_for(earlier, board), prompt_for(scene, board)
    if not (old and new) or old._replace(awaits=new.awaits) == new:
        return
    ambushed = report.tells_of_unseen
    if old.decided and not new.decided:
        # Whoever is up was told that it was won, so their wait starts now, and End fight lapses.
        board = replace(board, stamp=context.tx.new_id(), since=context.now)
        board = set_timers(context, scene, board)
        report.prompt = prompt_for(scene, board, ambushed=ambushed)
    elif ambushed and new.decided:
        report.prompt = prompt_for(scene, board, ping=False, ambushed=True)
    else:
        # The wait passes to the GM when no player is left who can set the orders going.
        told = (*old.awaits, context.caller.user)
        report.prompt = new._replace(ping=tuple(user for user in new.ping if user not in told))


def as_found(context: Context) -> Context:
    """The context as it was before this command."""
    return Context(context.tx.as_found(), context.caller, context.store, context.dice, context.now)


def _was_decided(context: Context) -> bool:
    """Whether the prompt before this command already offered to end the fight."""
    earlier = as_found(context).scene()
    fight = earlier.fight
    return bool(fight and not (fight.question or fight.paused) and is_decided(earlier))


def _wait_anew(
    context: Context,
    scene: AnyScene,
    board: Board,
    now: FightWait | None,
    before: FightWait | None,
    idle: bool,
) -> tuple[Board, bool]:
    """Store the board with a new stamp, and say whether those awaited are to be pinged.

    The timers run on for as long as anyone is still awaited for the same Action.
    """
    board, told, still_awaited = replace(board, stamp=context.tx.new_id()), False, False
    if now and before and now.same_wait(before):
        told = still_awaited = True
    else:
        board = replace(board, turns=board.turns + 1)
        if now and before and now.same_side(before):
            told, still_awaited = now.fighters <= before.fighters, bool(now.up & before.up)
    if told and now and before and (now.held_back or before.held_back):
        told, still_awaited = not now.needs_someone_new(before), now.carries_on(before)
    stopped = clock_stopped(context, board)
    if still_awaited and (idle or not stopped):
        context.tx.put(BOARD, context.caller.channel, board)
        return board, not told
    board = replace(board, since=context.now)
    if idle and stopped:
        # A won fight's nudge is still to come.
        context.tx.put(BOARD, context.caller.channel, board)
    else:
        board = set_timers(context, scene, board)
    return board, still_awaited or not told
