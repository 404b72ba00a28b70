"""What a change of table option does to the fights that are going on."""

from msgspec.structs import replace

from rules.core.combat.turns import is_decided
from rules.core.options import DEADLINE, GO_AHEAD, NUDGE, OFF
from rules.service.context import Context
from rules.service.reports import Report
from rules.service.storage.documents import BOARD, FIGHT, Board
from rules.service.turns.following import as_found
from rules.service.turns.prompts import could_release, prompt_for
from rules.service.turns.timing import board_of, clock_stopped, timers_from_now


def follow_options(context: Context, report: Report) -> None:
    """Bring each fight's timers and board up to date with any options that this command changed.

    Whoever is awaited is told if they have a new wait or deadline.
    """
    found = as_found(context)
    for channel in context.tx.all(FIGHT):
        now, was = context.elsewhere(channel), found.elsewhere(channel)
        options = (NUDGE, DEADLINE, GO_AHEAD)
        changed = [o for o in options if now.options.get(o.key, OFF) != was.options.get(o.key, OFF)]
        if not (changed and was.fight and now.fight and now.fight.awaits_someone):
            continue
        report.boards.add(channel)
        scene, board = now.scene(), board_of(now)
        won = is_decided(scene)
        # The wait passes between the GM and the players, except that a won fight is the GM's.
        passed_on = not won and could_release(scene) != could_release(was.scene())
        if passed_on:
            board = replace(board, since=context.now)
        anew = passed_on or DEADLINE in changed
        if anew or NUDGE in changed:
            board = _retimed(now, board, won=won, stopped=clock_stopped(was, board), anew=anew)
            context.tx.put(BOARD, channel, board)
        if not anew or won:
            continue
        if prompt := prompt_for(scene, board, ping=passed_on or bool(board.deadline)):
            prompt = prompt._replace(ping=tuple(u for u in prompt.ping if u != context.caller.user))
            if channel == context.caller.channel:
                report.prompt = prompt
            elif prompt.ping and not board.cannot_post:
                report.prompts_elsewhere[channel] = prompt


def _retimed(context: Context, board: Board, *, won: bool, stopped: bool, anew: bool) -> Board:
    """The board with its nudge counted from now and, if `anew`, its deadline too.

    Changing an option is not play, so it starts no deadline at a quiet table or in a won fight.
    """
    if board.cannot_post or (stopped and not won):
        return board
    nudge, deadline = timers_from_now(context)
    if not anew or (won and not board.deadline):
        deadline = board.deadline
    if nudge and deadline and nudge >= deadline:
        nudge = None
    return replace(board, nudge=nudge, deadline=deadline, due=nudge or deadline)
