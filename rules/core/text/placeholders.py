"""What stands in rendered text for a person, a channel or a moment, until cogs draw it.

Placeholders are stored in the journal, so their spelling must not change. They are made of control
characters, which nobody's own text can hold once it has been escaped.
"""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Literal, cast

TimeStyle = Literal["relative", "date", "datetime"]
PlaceholderKind = Literal["user", "channel", TimeStyle]

# The second form is what is left of one in a line that was cut short. It becomes a space.
_PLACEHOLDER = re.compile(
    "\x04(user|channel|relative|date|datetime):(-?[0-9]{1,20})\x05|\x04[a-z]*:?-?[0-9]*\x05?"
)
_OPENING_USER = re.compile("^\x04user:[0-9]+\x05 ?", re.MULTILINE)


def placeholder(kind: PlaceholderKind, number: int) -> str:
    return f"\x04{kind}:{number}\x05"


def filled(text: str, draw: Callable[[PlaceholderKind, int], str]) -> str:
    """The text with each placeholder replaced by `draw(kind, number)`."""
    if "\x04" not in text:
        return text
    return _PLACEHOLDER.sub(
        lambda m: draw(cast(PlaceholderKind, m[1]), int(m[2])) if m[1] else " ", text
    )


def users_in(text: str) -> set[int]:
    return {int(number) for kind, number in _PLACEHOLDER.findall(text) if kind == "user"}


def as_plain_text(text: str) -> str:
    """For a refusal or a file, where a person cannot be drawn. One who opens a line is left
    out, and any other is “someone”."""

    def draw(kind: PlaceholderKind, number: int) -> str:
        if kind == "user":
            return "someone"
        if kind == "channel":
            return f"channel {number}"
        return utc_time(number).strftime("%Y-%m-%d" if kind == "date" else "%Y-%m-%d %H:%M UTC")

    return filled(_OPENING_USER.sub("", text), draw)


def utc_time(seconds: int) -> datetime:
    # An imported file can hold a time that no calendar has.
    return datetime.fromtimestamp(min(max(seconds, 0), 1 << 35), UTC)
