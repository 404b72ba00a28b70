"""Playing the whole of an attack again, when a question came between its blows."""

import zlib

from msgspec.structs import replace

from rules.core.tape import first_faces
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.journal import replays
from rules.service.journal.entries import Replay, body_of
from rules.service.journal.history import History
from rules.service.journal.replays import Replayable
from rules.service.storage.documents import CHARACTER
from rules.service.storage.store import Entry


async def from_the_start(context: Context, opened: Replayable) -> Replayable:
    """An entry that finished a play, joined to those that played its earlier parts.

    If orders began the play among other Actions, or Luck has been spent on its last part, that
    part is left to be played again alone.
    """
    play = opened.replay.play
    if not (play and play.parts_done) or play.luck_points:
        return opened
    oldest = min((opened.entry.id, *opened.earlier))
    for entry, replay in await replays.recent(context):
        if (
            entry.id < oldest
            and replay.kept_faces is not None
            and replay.waiting == play.request.who
        ):
            if replay.ordered:
                break
            whole = await History(context).whole(entry, replay)
            return await from_the_start(context, _joined(context, entry, whole, opened))
    return opened


def _joined(context: Context, entry: Entry, replay: Replay, rest: Replayable) -> Replayable:
    first, last = replay.play, rest.replay.play
    assert first and last and replay.kept_faces is not None
    basis = replays.basis_of(replay)
    between = context.tx.with_bodies(rest.recorded | rest.start)
    if (
        first.request.targets != last.request.targets
        or any(
            change.checksum is not None
            or body_of(change.after) != between.body(change.kind, change.key)
            for change in basis
        )
        or any(
            zlib.crc32(between.body(CHARACTER.name, who) or b"") != checksum
            for who, checksum in replay.seen.items()
        )
    ):
        raise Refusal(
            "It is too late to correct that: something else changed between its blows. "
            "Use /undo to go back to the first."
        )
    play = replace(
        first,
        answers=last.answers,
        tape=(*first_faces(first.tape, replay.kept_faces), *last.tape),
        corrections=(*first.corrections, *last.corrections),
    )
    return Replayable(
        rest.entry,
        replace(rest.replay, play=play),
        rest.start | {(c.kind, c.key): body_of(c.before) for c in basis},
        {(c.kind, c.key): body_of(c.after) for c in basis} | rest.recorded,
        (*rest.earlier, entry.id),
    )
