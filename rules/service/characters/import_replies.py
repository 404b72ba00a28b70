"""The reply to a character file: the list of what it changes, for each reader."""

import textwrap
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.character.model import Character
from rules.core.files.merging import FileDifference
from rules.core.files.updates import Update
from rules.core.text import marks
from rules.core.text.render import Arg, Erasable, Text, User, render_lines
from rules.service.reports import Report
from rules.service.storage.documents import Approval, encode
from rules.systems import SYSTEMS

# Of changes, in characters: what a channel is shown at once, and one line.
LONGEST_LIST = 1400
LONGEST_LINE = 400
_TAKES_BACK = Text(" (**takes back an earlier import**)")


@dataclass(frozen=True, slots=True)
class ImportResult:
    report: Report
    # The approval that it waits for, if it does, and a checksum of the changes that were listed.
    waiting: int = 0
    shown: int = 0
    # The list leaves out private changes; or it was too long, and leaves out others.
    more: bool = False
    cut: bool = False
    # Whether its new edits can be approved without those that take back an earlier import.
    separable: bool = False


def unchanged(old: Character, stamp: str, why: str) -> ImportResult:
    said = Text("That file {}, so {} stays as they are.", why, old)
    advice = Text("-# To go back to all that it says, delete its `stamp` line.") if stamp else ""
    return ImportResult(Report(aside=render_lines([said, advice], gm=True)))


def checksum(result: Update) -> int:
    return zlib.crc32(encode(result.changes))


def ask(
    key: int, waiting: Approval, result: Update, notes: Sequence[str], *, private: bool
) -> ImportResult:
    who, shown = result.character, checksum(result)
    separable = result.takes_back and result.has_new_edits
    if result.export_forgotten:
        notes = ["This is an old export, so it may take back an earlier import's edits.", *notes]
    if private:
        listed = [line for change in result.changes for line in _lines(result, change)]
        lines = [Text("The file would change {}:", who), *listed, *bullets(notes)]
        return ImportResult(
            Report(aside=render_lines(lines, gm=True)), key, shown, separable=separable
        )
    listed, cut = open_list(result)
    head = Text("{} asks to update {}. A GM can approve it.", User(waiting.owner), who)
    text = render_lines([head, *listed, *bullets(notes)])
    more = cut or result.changes != result.open_changes
    return ImportResult(Report(text), key, shown, more, cut, separable)


def open_list(result: Update) -> tuple[list[Arg], bool]:
    """The changes as anyone may read them, and whether some did not fit."""
    lines: list[Arg] = []
    room, left_out = LONGEST_LIST, 0
    for change in result.open_changes:
        these = _lines(result, change)
        if (size := len(render_lines(these))) < room:
            lines, room = lines + these, room - size - 1
        else:
            left_out += 1
    if left_out:
        lines.append(Text("• … and {} more", left_out))
    if result.changes != result.open_changes:
        private = (change for change in result.changes if change not in result.open_changes)
        mark = _TAKES_BACK if any(map(result.takes_back_at, private)) else ""
        lines.append(Text("• Private notes or details{}", mark))
    return lines, bool(left_out)


def _lines(result: Update, change: FileDifference) -> list[Arg]:
    unit = SYSTEMS[result.character.system].xp_unit
    # Only the first part is sure to be one of the file's keys, and not somebody's own words.
    path = [part if at else part.replace("_", " ") for at, part in enumerate(change.path)]
    what = unit if path == ["xp"] else " › ".join(path)
    said = f"{what[:1].upper()}{what[1:]} {change.old} → {change.new}"
    pieces = textwrap.wrap(said, LONGEST_LINE)
    first, *rest = (Erasable(piece, result.character.id, marks.WORDS) for piece in pieces)
    mark = Text(" (**also changed in play**)") if result.clashes_at(change) else ""
    back = _TAKES_BACK if result.takes_back_at(change) else ""
    return [Text("• {}{}{}", first, mark, back), *rest]


def bullets(notes: Sequence[str]) -> list[Arg]:
    return [Text("• {}", note) for note in notes]
