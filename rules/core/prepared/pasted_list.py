"""The rows of a random table, from a list as people paste it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from rules.core.files.reader import quoted
from rules.core.prepared import totals
from rules.core.prepared.stored import LONGEST_ROW, MOST_ROWS, MOST_WEIGHT, TableRow
from rules.core.text.names import one_line
from rules.errors import Refusal

LARGEST_LIST = 200_000
_BULLET = re.compile(r"[•◦▪‣●·]\s*|[-*+–—]\s+")
_NUMBERED = re.compile(
    r"\(?([0-9]{1,4})(?: ?(?:[-‐‑–—−]|to) ?([0-9]{1,4}))?"
    r"(?:\s*([.,:](?![0-9])|[)|;\t]|[-–—]\s)\s*|\s+)(\S.*)"
)
# A code fence, or the rule under the heading of a markdown table.
_DECORATION = re.compile(r"```.*|[-|:=\s]+")


@dataclass(frozen=True, slots=True)
class PastedList:
    rows: tuple[TableRow, ...]
    # The lines above the list, which are no rows of it.
    heading: str = ""
    # The dice whose totals it is numbered by, if more than one.
    dice: str = ""
    # The lines with no number that were read as the rest of the row above.
    run_on: tuple[str, ...] = ()


@dataclass(slots=True)
class _Numbered:
    first: int
    last: int
    text: str
    punctuated: bool

    @property
    def marked(self) -> bool:
        """Whether it is plainly a row's number, and not a count as in "3 wolves"."""
        return self.punctuated or self.first != self.last


def list_text(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeError:
        raise Refusal("A list is plain text. Save it as UTF-8 and try again.") from None


def check_list_size(size: int) -> None:
    if size > LARGEST_LIST:
        raise Refusal(f"A list can be at most {LARGEST_LIST // 1000} kB.")


def read_list(pasted: str) -> PastedList:
    lines = [
        line.strip().strip("|").strip()
        for line in pasted.splitlines()
        if one_line(line) and not _DECORATION.fullmatch(line.strip())
    ]
    if not lines:
        raise Refusal("That list is empty. Give one result on each line.")
    if any(len(line) > 2 * LONGEST_ROW for line in lines):
        raise Refusal(f"A row can have at most {LONGEST_ROW:,} characters.")
    if found := _bulleted(lines) or _numbered(lines):
        return found
    heading = one_line(lines.pop(0)) if _has_heading(lines) else ""
    return PastedList(_rows([(_without_bullet(line), 1) for line in lines]), heading)


def _has_heading(lines: Sequence[str]) -> bool:
    """Whether the first line, and no other, ends with a colon."""
    colons = [line.rstrip("*_").endswith(":") for line in lines]
    return len(lines) > 1 and colons[0] and not any(colons[1:])


def write_list(rows: Sequence[TableRow], dice: str = "") -> str:
    """A list that reads back as these rows. It is numbered only if it must be."""
    plain, numbers = "\n".join(row.text for row in rows), totals.totals_of(rows, dice)
    with suppress(Refusal):
        numbered = numbers or any(_number_of(row.text) for row in rows)
        if not numbered and read_list(plain).rows == tuple(rows):
            return plain
    starts = accumulate((row.weight for row in rows), initial=1)
    numbers = numbers or [range(start, end) for start, end in pairwise(starts)]
    return "\n".join(
        f"{totals.written(covered)}: {row.text}" for row, covered in zip(rows, numbers, strict=True)
    )


def _without_bullet(line: str) -> str:
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _bulleted(lines: Sequence[str]) -> PastedList | None:
    start = 0 if _BULLET.match(lines[0]) else 1
    if not (lines[start:] and all(map(_BULLET.match, lines[start:]))):
        return None
    texts, heading = list(map(_without_bullet, lines[start:])), one_line(" ".join(lines[:start]))
    numbers = list(map(_number_of, texts))
    # After a bullet, only a number with its own punctuation is not a count.
    if all(row and row.punctuated for row in numbers) and (numbered := _numbered(texts)):
        return replace(numbered, heading=heading)
    return PastedList(_rows([(text, 1) for text in texts]), heading)


def _number_of(line: str) -> _Numbered | None:
    if not (match := _NUMBERED.fullmatch(line)):
        return None
    # Percentile tables write 100 as 00.
    first, last = (100 if n == "00" else int(n) for n in (match[1], match[2] or match[1]))
    return _Numbered(first, last, match[4], bool(match[3]))


def _numbered(lines: Sequence[str]) -> PastedList | None:
    """A line between two numbers carries on the row above it, as in text copied from a page."""
    heading: list[str] = []
    run_on: list[str] = []
    found: list[_Numbered] = []
    for line in lines:
        if numbered := _number_of(line):
            found.append(numbered)
        elif found:
            found[-1].text += f" {line}"
            run_on.append(one_line(line))
        else:
            heading.append(line)
    if len(found) < min(len(lines), 2):
        return None
    stray = _stray(found)
    marked, whole = all(row.marked for row in found), len(found) + len(heading) == len(lines)
    dice = totals.dice_between(found[0].first, found[-1].last)
    ranged = any(row.first != row.last for row in found)
    from_the_start = (found[0].first <= 1 or dice) and (whole or ranged or len(found) > 2)
    if not stray and (marked or from_the_start):
        _require_numbered(lines[-1])
        return replace(_weighed(found), heading=one_line(" ".join(heading)), run_on=tuple(run_on))
    if stray and ranged and (whole or found[0].first <= 1):
        raise Refusal(f"{_not_running_on(stray)} If they are counts, put a dash before each line.")
    if marked:
        _require_numbered(lines[-1])
        rows = _rows([(row.text, 1) for row in found])
        return PastedList(rows, one_line(" ".join(heading)), run_on=tuple(run_on))
    return None


def _require_numbered(last_line: str) -> None:
    """At the end of a list, a line is as likely to be a new row as the rest of the one above."""
    if not _number_of(last_line):
        raise Refusal(
            f"“{quoted(last_line)}” has no number like those of the rows above it. Give it the "
            "next number or range, such as 6 or 6-8, or put it on the line of the row that it "
            "belongs to. If the numbers are counts, put a dash before each line."
        )


def _weighed(found: Sequence[_Numbered]) -> PastedList:
    """Rows whose numbers run on, each with the chance that those give it."""
    dice = totals.dice_between(found[0].first, found[-1].last)

    def weight(row: _Numbered) -> int:
        numbers = range(row.first, row.last + 1)
        return sum(totals.ways(dice)[total] for total in numbers) if dice else len(numbers)

    rows = _rows([(row.text, weight(row)) for row in found])
    return PastedList(rows, dice=dice.name if dice else "")


def _stray(found: Sequence[_Numbered]) -> _Numbered | None:
    """The first row whose numbers do not run on from those before."""
    stray = next((b for a, b in pairwise(found) if b.first != a.last + 1), None)
    return stray or next((row for row in found if row.last < row.first), None)


def _not_running_on(stray: _Numbered) -> str:
    return (
        f"The numbers do not run on at “{quoted(stray.text)}”. Each row must start one after the "
        "row before it ends."
    )


def read_rolls(rolls: Sequence[tuple[str, str]]) -> PastedList:
    """Rows that are each given as a number or a range, and a text."""
    found = []
    for roll, text in rolls:
        if not ((numbered := _number_of(f"{roll}: x")) and numbered.text == "x"):
            raise Refusal(f"“{quoted(text)}” needs a roll, such as 7 or 2-6, as the others have.")
        found.append(replace(numbered, text=text))
    if stray := _stray(found):
        raise Refusal(_not_running_on(stray))
    return _weighed(found)


def _rows(weighed: Sequence[tuple[str, int]]) -> tuple[TableRow, ...]:
    rows = tuple(TableRow(line, weight) for text, weight in weighed if (line := one_line(text)))
    if not 0 < len(rows) <= MOST_ROWS:
        raise Refusal(f"A table has from 1 to {MOST_ROWS:,} rows, and that has {len(rows):,}.")
    for row in rows:
        if len(row.text) > LONGEST_ROW:
            raise Refusal(f"A row can have at most {LONGEST_ROW:,} characters.")
        if row.weight > MOST_WEIGHT:
            raise Refusal(f"A row can cover at most {MOST_WEIGHT:,} numbers.")
    return rows
