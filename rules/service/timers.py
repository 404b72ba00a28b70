"""Nudges and deadlines. Each is cleared in the transaction that acts on it, so it fires once."""

from dataclasses import replace as moved

from msgspec.structs import replace

from rules.core import engine
from rules.core.fight import Play
from rules.core.requests import Deadline, Resume
from rules.service import playing, prompts
from rules.service.documents import BOARD
from rules.service.reports import Report
from rules.service.store import EVERYONE
from rules.service.table import Table


def fire(table: Table) -> Report | None:
    """For a caller that stands for the bot itself, in the fight's channel."""
    table = table.elsewhere(table.caller.channel)
    board, fight, channel = prompts.board_of(table), table.fight, table.caller.channel
    if board.due is None or board.due > table.now:
        return None
    late = board.deadline is not None and board.deadline <= table.now
    deadline = None if late or fight is None else board.deadline
    board = replace(board, nudge=None, deadline=deadline, due=deadline)
    table.tx.put(BOARD, channel, board)
    if fight is None or not fight.slots:
        return None
    if not late:
        text = f"⏰ The fight has been waiting since <t:{board.since}:R>."
        return Report(text, prompt=prompts.prompt_for(table.scene(), board))
    if fight.question:
        play = engine.answered(fight.question, fight.question.default)
    else:
        play = Play(Resume(who=fight.paused) if fight.paused else Deadline(), by_gm=True)
    report = playing.run(table, play, EVERYONE)
    report.text = f"⏰ The deadline has passed.\n{report.text}".rstrip()
    after = table.fight
    if after and after.round != fight.round and not _anyone_played(table, fight.round):
        # A table that has gone quiet must not be played out, Round after Round, by the clock.
        prompts.set_timers(table, table.scene(), prompts.board_of(table), timed=False)
        report.prompt = report.prompt and moved(report.prompt, deadline=None)
    return report


def _anyone_played(table: Table, round_number: int) -> bool:
    return prompts.board_of(table).played_round >= round_number
