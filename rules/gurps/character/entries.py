"""Finding and changing the named entries in a build's lists, such as skills and weapons."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from rules.core.text.names import fold
from rules.errors import Refusal

MOST_LISTED = 500


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def find_entry(entries: Sequence[N], name: str) -> N | None:
    """The entry of that name, ignoring case and punctuation."""
    key = fold(name)
    return next((entry for entry in entries if fold(entry.name) == key), None)


def with_entry(entries: tuple[N, ...], entry: N, most: int = MOST_LISTED) -> tuple[N, ...]:
    """The entries with this one replacing any of the same name, or else added at the end."""
    if old := find_entry(entries, entry.name):
        return tuple(entry if other is old else other for other in entries)
    require_room(len(entries), most)
    return (*entries, entry)


def without_entry(entries: tuple[N, ...], name: str) -> tuple[N, ...]:
    return tuple(entry for entry in entries if fold(entry.name) != fold(name))


def require_room(count: int, most: int = MOST_LISTED) -> None:
    if count >= most:
        raise Refusal(f"A character can have at most {most} of those. Remove one first.")


def with_count(counts: dict[str, int], name: str, count: int) -> dict[str, int]:
    """The counts with one name set to `count`, or removed if that is 0."""
    if count and name not in counts:
        require_room(len(counts))
    return {key: n for key, n in {**counts, name: count}.items() if n}
