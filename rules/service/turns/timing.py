"""Each fight's timers, and the stamp that tells its current buttons from stale ones."""

from msgspec.structs import replace

from rules.core.character.effects import parse_duration
from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.combat.turns import (
    waiting_for,
)
from rules.core.options import DEADLINE, NUDGE, OFF
from rules.core.orders.orders import about_to_lack_foe, any_lacks_foe, paused_this_round
from rules.core.scene import AnyScene
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.storage.documents import BOARD, Board

FIGHT_OVER = (
    "That fight is over. A GM can start another with /init start. If you are in another already, "
    "/status brings up its buttons."
)


def board_of(context: Context) -> Board:
    caller = context.caller
    return context.tx.get(BOARD, caller.channel) or Board(caller.channel_name, caller.parent)


def clock_stopped(context: Context, board: Board) -> bool:
    """Whether the fight has no deadline, though the table has them and one could run."""
    if board.deadline or board.cannot_post or not (context.fight and context.fight.awaits_someone):
        return False
    return context.options.get(DEADLINE.key, OFF) != OFF


def sharing_deadline(context: Context, scene: AnyScene) -> list[Character]:
    """Those who will miss the deadline along with a player whose orders have paused with no foe in
    sight, since their own orders need a foe too."""
    if (
        scene.fight
        and board_of(context).deadline
        and any_lacks_foe(scene, paused_this_round(scene))
    ):
        return about_to_lack_foe(scene)
    return []


def timers_from_now(context: Context) -> tuple[int | None, int | None]:
    """When a wait that begins now is due its nudge and its deadline, if the table has them."""
    options = context.options
    waits = (options.get(option.key, OFF) for option in (NUDGE, DEADLINE))
    nudge, deadline = (None if w == OFF else context.now + parse_duration(w, 1) for w in waits)
    return None if nudge and deadline and nudge >= deadline else nudge, deadline


def set_timers(context: Context, scene: AnyScene, board: Board, *, timed: bool = True) -> Board:
    fight = scene.fight
    timed = timed and fight is not None and fight.awaits_someone and not board.cannot_post
    nudge, deadline = timers_from_now(context) if timed else (None, None)
    board = replace(board, nudge=nudge, deadline=deadline, due=nudge or deadline)
    context.tx.put(BOARD, context.caller.channel, board)
    return board


def stop_deadline(context: Context) -> None:
    """Drop this channel's deadline until somebody acts. A nudge still comes, even if one has."""
    board = board_of(context)
    nudge = board.nudge or set_timers(context, context.scene(), board).nudge
    board = replace(board, nudge=nudge, deadline=None, due=nudge)
    context.tx.put(BOARD, context.caller.channel, board)


def require_current(context: Context, stamp: int) -> Fight:
    """Refuse a button that was made for an earlier moment."""
    fight = context.fight
    if fight is None:
        raise Refusal(FIGHT_OVER)
    if board_of(context).stamp != stamp:
        raise Refusal(
            f"That button is from an earlier turn. {waiting_for(context.scene())} "
            "/status brings up the current buttons."
        )
    return fight
