"""Nudges and deadlines. Each is cleared in the transaction that acts on it, so it fires once."""

from dataclasses import replace as moved

from msgspec.structs import replace

from rules.core import engine
from rules.core.combat.fight import Play
from rules.core.requests import Deadline, Resume
from rules.core.text.render import Text, Timestamp, render
from rules.service.context import Context
from rules.service.play import playing, prompts
from rules.service.reports import Report
from rules.service.storage.documents import BOARD
from rules.service.storage.store import EVERYONE


def fire(context: Context) -> Report | None:
    """Send a fight's nudge or enforce its deadline, if due. The caller is the bot itself."""
    context = context.elsewhere(context.caller.channel)
    board, fight, channel = prompts.board_of(context), context.fight, context.caller.channel
    if board.due is None or board.due > context.now:
        return None
    late = board.deadline is not None and board.deadline <= context.now
    deadline = None if late or fight is None else board.deadline
    board = replace(board, nudge=None, deadline=deadline, due=deadline)
    context.tx.put(BOARD, channel, board)
    if fight is None or not fight.slots:
        return None
    if not late:
        text = render(Text("⏰ The fight has been waiting since {}.", Timestamp(board.since)))
        return Report(text, prompt=prompts.prompt_for(context.scene(), board))
    if fight.question:
        play = engine.answered(fight.question, fight.question.default)
    else:
        play = Play(Resume(who=fight.paused) if fight.paused else Deadline(), by_gm=True)
    report = playing.run(context, play, EVERYONE)
    report.text = f"⏰ The deadline has passed.\n{report.text}".rstrip()
    after = context.fight
    if after and after.round != fight.round and not _anyone_played(context, fight.round):
        # A table that has gone quiet must not be played out, Round after Round, by the clock.
        prompts.set_timers(context, context.scene(), prompts.board_of(context), timed=False)
        report.prompt = report.prompt and moved(report.prompt, deadline=None)
    return report


def _anyone_played(context: Context, round_number: int) -> bool:
    return prompts.board_of(context).played_round >= round_number
