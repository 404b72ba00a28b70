"""Neutral shapes for sheets, lookups and builder steps. One renderer draws them all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.core.text.render import Arg, Text, joined, plain, render

# In characters: a line that fits across a phone, and a paragraph that a page can break after.
PHONE_LINE, PARAGRAPH = 40, 400
# The most that one message of a long page holds, in characters and in lines.
PART_LENGTH, PART_LINES = 1600, 45

SheetTopic = Literal["combat", "skills", "gear", "powers", "advancement"]


@dataclass(frozen=True, slots=True)
class Section:
    """Lines should fit a phone: about 40 characters, or wrap well. An empty one is left out."""

    title: str
    lines: Sequence[Arg]
    # On a character's sheet, the page that shows it.
    topic: SheetTopic = "combat"


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    lines: Sequence[Arg] = ()
    sections: Sequence[Section] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """What a game puts on a sheet's first screen. Shared code adds the health bar and effects."""

    # Who they are in a few words, such as a species and career.
    kind: Arg = ""
    # The health, power points and the like that they have left.
    points: Sequence[Arg] = ()
    # None for someone whose hands the game does not track, such as a beast.
    in_hand: Sequence[str] | None = None
    # The likeliest first, since only a few are shown.
    attacks: Sequence[Arg] = ()
    # What the attacks' figures leave out.
    under_attacks: Arg = ""
    defences: Sequence[Arg] = ()
    to_spend: Sequence[Arg] = ()
    # The rest of the whole sheet's opening lines, spelled out, for the tops of the other pages.
    more: Sequence[Section] = ()


def figure(label: str, value: Arg) -> Arg:
    return Text("{} **{}**", label, value)


def in_parts(page: Page) -> list[Page]:
    """A page broken between lines into parts of a few screens. A heading is repeated."""
    parts: list[list[Section]] = [[]]
    length = count = 0
    for section in (Section("", page.lines), *page.sections):
        lines: list[Arg] = []
        for line in section.lines:
            if not (size := len(render(line, gm=True))):
                continue
            if count and (length + size > PART_LENGTH or count >= PART_LINES):
                parts[-1].append(replace(section, lines=lines))
                parts.append([])
                lines, length, count = [], 0, 0
            lines.append(line)
            length, count = length + size, count + 1
        parts[-1].append(replace(section, lines=lines))
    return [Page(page.title, (), [each for each in part if each.lines]) for part in parts]


def packed(entries: Iterable[Arg], width: int = PARAGRAPH) -> list[Arg]:
    """Short entries side by side, as many to a line as fit. None is split between lines."""
    lines: list[list[Arg]] = []
    room, gap = 0, len(" · ")
    for entry in entries:
        length = len(plain(render(entry))) + gap
        if length > room:
            lines.append([])
            room = width + gap
        lines[-1].append(entry)
        room -= length
    return list(map(joined, lines))


@dataclass(frozen=True, slots=True)
class Choice:
    """`key` is what comes back, in at most 60 characters; `note` shows only in a Pick."""

    key: str
    label: str
    note: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Pick:
    """A menu, which takes a row. The renderer pages one of more than 25 choices."""

    key: str
    prompt: str
    choices: Sequence[Choice]
    most: int = 1


@dataclass(frozen=True, slots=True)
class Press:
    """A button. Five share a row."""

    key: str
    label: str
    enabled: bool = True
    primary: bool = False
    # What it acts on, if that can change, so that an older message's button fits nothing else.
    selection: str = ""


@dataclass(frozen=True, slots=True)
class Blank:
    key: str
    label: str
    value: str = ""
    hint: str = ""
    required: bool = False
    long: bool = False


@dataclass(frozen=True, slots=True)
class Dropdown:
    """A menu in a form. One of more than 25 choices is shown a part at a time."""

    key: str
    label: str
    choices: Sequence[Choice]
    hint: str = ""
    most: int = 1
    required: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    """A button that opens up to five blanks. Their values come back in this order."""

    key: str
    label: str
    blanks: Sequence[Blank]


Control = Pick | Press | Form


@dataclass(frozen=True, slots=True)
class BuilderStep:
    """Controls fill at most five rows, with room left for Finish (when `ready`) and Start over.

    Their keys have at most 30 characters and no colon.
    """

    page: Page
    controls: Sequence[Control]
    ready: bool = False
