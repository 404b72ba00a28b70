"""Nudges and deadlines. Each is cleared in the transaction that acts on it, so it fires once."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.core import engine
from rules.core.character.model import Character
from rules.core.combat.fight import Play
from rules.core.combat.turns import awaited, choosing, is_down
from rules.core.orders.orders import able_to_release, needing_attention
from rules.core.requests import Deadline, Resume
from rules.core.scene import AnyScene
from rules.core.text.render import Text, Timestamp, joined, render
from rules.service.context import Context
from rules.service.play import playing
from rules.service.reports import Report
from rules.service.storage.documents import BOARD, Board
from rules.service.storage.store import EVERYONE
from rules.service.turns import prompts, timing


def passed_deadline(context: Context) -> int:
    """When this channel's deadline was, or 0 if it has none that has passed."""
    deadline, fight = timing.board_of(context).deadline, context.fight
    running = fight and fight.awaits_someone
    return deadline if deadline and deadline <= context.now and running else 0


def players_awaited(context: Context) -> list[int]:
    if not (context.fight and context.fight.awaits_someone):
        return []
    scene = context.scene()
    return [fighter.owner for fighter in able_to_release(scene) or _to_choose(scene)]


def fire(
    context: Context, announced: int, ambushed: bool, shut_out: Collection[int]
) -> Report | None:
    """Act on this channel's nudge or deadline. The caller stands for the bot itself.

    A deadline takes a turn only if it is the one that has been `announced` there.
    `ambushed` is what `ambushes.is_ambushed` found. The GM is told if the fight has waited for
    players who are `shut_out` of the channel.
    """
    context = context.elsewhere(context.caller.channel)
    board, fight, channel = timing.board_of(context), context.fight, context.caller.channel
    if (
        board.due is None
        or board.due > context.now
        or passed_deadline(context) not in (0, announced)
    ):
        return None
    late = board.deadline is not None and board.deadline <= context.now
    deadline = None if late or fight is None else board.deadline
    board = replace(board, nudge=None, deadline=deadline, due=deadline)
    context.tx.put(BOARD, channel, board)
    if fight is None or not fight.awaits_someone:
        return None
    absent = _waited_for_in_vain(context.scene(), shut_out) if shut_out else []
    if not late:
        text = render(Text("⏰ The fight has been waiting since {}.", Timestamp(board.since)))
        scene = context.scene()
        prompt = prompts.prompt_for(scene, board, ambushed=ambushed)
        stuck = needing_attention(scene)
        # A fight that has been won waits for its GM too.
        prompt = prompt and prompt._replace(ping=tuple(dict.fromkeys(prompt.awaits)))
        ping = prompts.owners_to_tell(scene, [fighter.id for fighter in stuck], prompt)
        report = Report(text, ping=ping, prompt=prompt, orders_for=fight.id)
        _tell_gm(report, fight.gm, _warning_of(absent))
        return report
    if fight.question:
        play = engine.answered(fight.question, fight.question.default, overdue=True)
    elif fight.paused:
        play = Play(Resume(who=fight.paused), by_gm=True, overdue=True)
    else:
        play = Play(Deadline(), by_gm=True)
    report = playing.run(context, play, EVERYONE)
    if absent:
        # The fight will not wait again for someone who has just fallen.
        scene = context.scene()
        standing = [c for c in absent if not is_down(scene, scene[c.id])]
        _tell_gm(report, fight.gm, _warning_of(standing))
    after = context.fight
    # One deadline can end its own Round and play all of the next, so judge the last that ended.
    if after and after.round != fight.round and not _anyone_played(context, after.round - 1):
        # A table that has gone quiet must not be played out, Round after Round, by the clock.
        timing.set_timers(context, context.scene(), timing.board_of(context), timed=False)
        report.prompt = report.prompt and report.prompt._replace(deadline=None)
        stopped = "⏰ Nobody acted for a whole Round, so deadlines stop until somebody does."
        if _players_repeat(context.scene()):
            stopped += " Repeating orders do not count, but pressing **Same again** does."
        _tell_gm(report, after.gm, stopped)
    return report


def _to_choose(scene: AnyScene) -> list[Character]:
    """The players' characters for whom the fight awaits a decision."""
    return [c for c in choosing(scene.current_fight, awaited(scene)) if not c.npc]


def _waited_for_in_vain(scene: AnyScene, shut_out: Collection[int]) -> list[Character]:
    """A Round that waits for any player is held up only if every one of them is shut out."""
    if able := able_to_release(scene):
        return able if all(fighter.owner in shut_out for fighter in able) else []
    return [fighter for fighter in _to_choose(scene) if fighter.owner in shut_out]


def absence_warning(context: Context, shut_out: Collection[int]) -> str:
    """What to tell the GM, if the fight waits for players who are `shut_out` of the channel."""
    return _warning_of(_waited_for_in_vain(context.scene(), shut_out)) if shut_out else ""


def _warning_of(absent: list[Character]) -> str:
    if not absent:
        return ""
    note = Text(
        "⚠ Whoever plays {} cannot see this channel, or has left the server. GM, let them in, "
        "give that character repeating `/orders`, or use `/character give` or `/init remove`.",
        joined(absent[: prompts.MOST_NAMED], ", "),
    )
    return render(note)


def _tell_gm(report: Report, gm: int, note: str) -> None:
    if not note:
        return
    report.text = f"{report.text}\n{note}".strip()
    if gm not in (*report.ping, *(report.prompt.ping if report.prompt else ())):
        report.ping += (gm,)


def _players_repeat(scene: AnyScene) -> bool:
    standing = (c for c in scene.fighters() if not (c.npc or is_down(scene, c)))
    given = (scene.combatant(fighter).orders for fighter in standing)
    return any(orders and orders.repeat for orders in given)


def set_cannot_post(context: Context, why: str) -> None:
    """Stop this channel's clock for that reason or, with none, start it afresh."""
    context = context.elsewhere(context.caller.channel)
    if board := context.tx.get(BOARD, context.caller.channel):
        board = replace(board, cannot_post=why, untold=why or board.untold)
        timing.set_timers(context, context.scene(), board)


def take_untold(context: Context) -> Board | None:
    """The channel's board if it has a reason that nobody has been told, which is then cleared."""
    board = timing.board_of(context)
    if not board.untold:
        return None
    context.tx.put(BOARD, context.caller.channel, replace(board, untold=""))
    return board


def _anyone_played(context: Context, round_number: int) -> bool:
    return timing.board_of(context).played_round >= round_number
