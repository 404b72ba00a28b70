"""Remembering things in a fixed amount of memory."""

from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")
LONGEST_KEPT = 200
MOST_CHARACTERS = 400_000
# What an entry costs besides its text, so that short ones cannot be countless.
_OVERHEAD = 50


class Bounded(dict[K, T], Generic[K, T]):
    """A dictionary that starts afresh when it is full, for what costs little to forget."""

    def __init__(self, most: int) -> None:
        self._most = most

    def __setitem__(self, key: K, value: T) -> None:
        if len(self) >= self._most and key not in self:
            self.clear()
        super().__setitem__(key, value)


class Memo(dict[str, T], Generic[T]):
    """Results by their text. Long text is never kept, and a full memo starts afresh."""

    def __init__(self, work: Callable[[str], T]) -> None:
        self._work = work
        self.size = 0

    def __missing__(self, text: str) -> T:
        result = self._work(text)
        if len(text) <= LONGEST_KEPT:
            size = _OVERHEAD + len(text) + (len(result) if isinstance(result, str) else 0)
            if self.size + size > MOST_CHARACTERS:
                self.clear()
                self.size = 0
            self.size += size
            self[text] = result
        return result


def memo(work: Callable[[str], T]) -> Callable[[str], T]:
    """Use in place of `lru_cache` on text from outside, since that counts entries of any size."""
    return Memo(work).__getitem__
