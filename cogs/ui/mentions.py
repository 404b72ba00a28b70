"""Discord's syntax for people, channels and moments. It is written nowhere else."""

import re

from rules.core.text.placeholders import PlaceholderKind, filled

# None is longer than its placeholder, so text that was cut to fit still fits once it is drawn.
_SYNTAX: dict[PlaceholderKind, str] = {
    "user": "<@{}>",
    "channel": "<#{}>",
    "relative": "<t:{}:R>",
    "date": "<t:{}:d>",
    "datetime": "<t:{}:f>",
}


def drawn(text: str) -> str:
    """Rendered text as it is sent to Discord."""
    return filled(text, lambda kind, number: _SYNTAX[kind].format(number))


def link_to(server: int, channel: int, message: int = 0) -> str:
    """The address of a channel, or of a message in it."""
    return f"https://discord.com/channels/{server}/{channel}" + (f"/{message}" if message else "")


def typed_users(typed: str) -> str:
    """Each user's mention as `@` and their id, which is how the rules read one."""
    return re.sub(r"<@!?([0-9]{1,20})>", r"@\1", typed)


def typed_channel(typed: str) -> str:
    """The id in a channel's mention, or the name in `#name`."""
    return typed.strip("<#> ") or typed
