"""The length of a Round, and lengths of time as the catalogues write them."""

from typing import Annotated

from msgspec import Meta

from rules.core.character.effects import parse_duration
from rules.core.text.names import fold
from rules.errors import Refusal

ROUND_SECONDS = 5

INSTANT, UNTIL_ENDED = "instant", "until ended"
Span = Annotated[str, Meta(min_length=1, max_length=30)]


def seconds_in(span: str) -> int | None:
    """A duration in seconds: 0 for an instant, and None if it lasts until ended."""
    if fold(span) in (INSTANT, UNTIL_ENDED):
        return 0 if fold(span) == INSTANT else None
    try:
        return parse_duration(span, ROUND_SECONDS)
    except Refusal as refusal:
        raise ValueError(f"{refusal} Or write {INSTANT} or {UNTIL_ENDED}") from None
