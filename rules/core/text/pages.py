"""Neutral shapes for sheets, lookups and builder steps. One renderer draws them all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.core.text.render import Arg, joined, plain, render

# In characters: a line that fits across a phone, and a paragraph that a page can break after.
PHONE_LINE, PARAGRAPH = 40, 400


@dataclass(frozen=True, slots=True)
class Section:
    """Lines should fit a phone: about 40 characters, or wrap well. An empty one is left out."""

    title: str
    lines: Sequence[Arg]


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    lines: Sequence[Arg] = ()
    sections: Sequence[Section] = ()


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
    """A menu in a form. Only its first 25 choices are shown."""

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
