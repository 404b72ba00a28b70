"""Discord's syntax for people, channels and moments. It is written nowhere else."""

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


def typed_channel(typed: str) -> str:
    """The id in a channel's mention, or the name in `#name`."""
    return typed.strip("<#> ") or typed
