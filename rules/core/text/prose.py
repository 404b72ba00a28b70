"""What people write in character. It keeps bold, italics, spoilers and line breaks, and no more.

The text is read into styled characters and written out afresh, so every line closes its own markup.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rules.core.text.names import one_line
from rules.core.text.render import escape

LONGEST_POST = 4000
# For words that go with an action.
LONGEST_REMARK = 300
# A line that is longer once it is escaped gets broken, so that it fits any message.
_LONGEST_LINE = 4040
# Keeps two marks from being read as one.
_GAP = "\u200b"
_TOKEN = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])|\[\[(?P<roll>[^\[\]\n]{1,100})\]\]|(?P<mark>\|\||\*+|_+)|.",
    re.DOTALL,
)
_MARKS = {"||": ["||"], "*": ["*"], "**": ["**"], "***": ["**", "*"], "_": ["_"]}
# What a real result has in bold.
_LIKE_A_RESULT = re.compile(r"(?<==) ?-?\d+|(?:Critical )?(?:Success|Failure)")
_LIST_MARK = re.compile(r"^(\d+(?=\. )|(?=- ))")
_WRITTEN = re.compile(r"\\(?P<escaped>.)|`🎲 (?P<roll>[^`]*)`")
_OPEN = re.compile(r"\\.|`[^`]*`|(\|\||\*|`)")
_IN_A_LABEL = str.maketrans("*", "×", "`|_\\")


class _Cell(NamedTuple):
    """One character, or the markdown that stands for a roll."""

    text: str
    spoiler: bool
    bold: bool
    italic: bool


def rolls_in(typed: str) -> list[str]:
    """What stands in each pair of double brackets."""
    return [one_line(token["roll"]) for token in _TOKEN.finditer(typed) if token["roll"]]


def filled(typed: str, result_of: Callable[[str], str]) -> str:
    """Plain text, with a result in place of each roll."""
    return _TOKEN.sub(lambda t: result_of(one_line(t["roll"])) if t["roll"] else t[0], typed)


def label(roll: str) -> str:
    """What a roll is called in its place in the text."""
    return one_line(roll.translate(_IN_A_LABEL))


def markdown(typed: str, labels: Sequence[str] = ()) -> str:
    """Each roll is shown as its label, in code type, which prose itself cannot have.

    With no labels, double brackets are ordinary text.
    """
    cells = _without_false_results(list(_cells("\n".join(typed.splitlines()), labels)))
    lines: list[list[_Cell]] = [[]]
    for cell in cells:
        if cell.text == "\n":
            lines.append([])
        else:
            lines[-1].append(cell)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(_line, lines))).strip()


def as_typed(written: str) -> str:
    """Text for its author to edit, from which `markdown` gives `written` again."""

    def typed(found: re.Match[str]) -> str:
        if found["roll"] is not None:
            return f"[[{found['roll']}]]"
        starts_roll = written.startswith("\\[\\[", found.start())
        return found[0] if found["escaped"] in "*_|\\" or starts_roll else found["escaped"]

    return _WRITTEN.sub(typed, written)


def closed(line: str) -> str:
    """A line with no bold that was cut short, with whatever it left open closed again."""
    opened: list[str] = []
    for mark in filter(None, _OPEN.findall(line)):
        if mark in opened:
            opened.remove(mark)
        elif "`" not in opened:
            opened.append(mark)
    return line + "".join(reversed(opened))


def _cells(typed: str, labels: Sequence[str]) -> Iterator[_Cell]:
    tokens, unused = list(_TOKEN.finditer(typed)), iter(labels)
    paired, active = _paired_marks(tokens), set[str]()
    for at, token in enumerate(tokens):
        text = token["escaped"] or token[0]
        for mark in paired.get(at, ()):
            active ^= {mark}
            text = text.removeprefix(mark)
        style = "||" in active, "**" in active, "*" in active or "_" in active
        if token["roll"] and labels:
            yield _Cell(f"`🎲 {next(unused)}`", *style)
            continue
        for character in text:
            if character.isspace():
                yield _Cell("\n" if character == "\n" else " ", *style)
            elif character.isprintable() or one_line(character):
                yield _Cell(character, *style)


def _paired_marks(tokens: Sequence[re.Match[str]]) -> dict[int, list[str]]:
    """By token, the marks that open or close something. Any other is ordinary text."""
    paired: dict[int, list[str]] = {}
    opened: dict[str, int] = {}
    for at, token in enumerate(tokens):
        before = token.string[token.start() - 1] if at else " "
        after = token.string[token.end() : token.end() + 1] or " "
        for mark in _MARKS.get(token["mark"], ()):
            anywhere, whole_words = len(mark) == 2, mark == "_"
            closes = anywhere or not (before.isspace() or (whole_words and after.isalnum()))
            opens = anywhere or not (after.isspace() or (whole_words and before.isalnum()))
            if closes and mark in opened:
                paired.setdefault(opened.pop(mark), []).append(mark)
                paired.setdefault(at, []).append(mark)
            elif opens:
                opened[mark] = at
    return paired


def _without_false_results(cells: list[_Cell]) -> list[_Cell]:
    for found in _LIKE_A_RESULT.finditer("".join(cell.text[0] for cell in cells)):
        for at in range(*found.span()):
            cells[at] = cells[at]._replace(bold=False)
    return cells


def _line(cells: Sequence[_Cell]) -> str:
    parts = []
    for spoiler, run in groupby(cells, lambda cell: cell.spoiler):
        parts.append(_between("||" * spoiler, _emphasised(list(run))))
    line = _LIST_MARK.sub(r"\1\\", " ".join(_glued(parts).split()))
    if len(line) <= _LONGEST_LINE:
        return line
    half = len(cells) // 2
    at = next((at for at in range(half, half * 3 // 2) if cells[at].text == " "), half)
    return f"{_line(cells[:at])}\n{_line(cells[at:])}"


def _emphasised(cells: Sequence[_Cell]) -> str:
    parts = []
    for (bold, italic), run in groupby(cells, lambda cell: (cell.bold, cell.italic)):
        pieces = groupby((cell.text for cell in run), lambda text: len(text) > 1)
        text = "".join(
            _GAP.join(some) if rolls else escape("".join(some)) for rolls, some in pieces
        )
        parts.append(_between("**" * bold + "*" * italic, text))
    return _glued(parts)


def _between(mark: str, text: str) -> str:
    """Spaces stay outside the marks, where Discord wants them."""
    if not (mark and (inner := text.strip())):
        return text
    return text.replace(inner, mark + inner + _GAP * inner.endswith(mark[0]) + mark, 1)


def _glued(parts: Sequence[str]) -> str:
    text = ""
    for part in filter(None, parts):
        text += _GAP * (part[0] in "*|" and text.endswith(part[0])) + part
    return text
