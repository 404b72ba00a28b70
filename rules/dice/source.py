"""Where the faces of dice come from."""

import os
import random
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from rules.errors import Refusal

_SPAN = 1 << 64
# Random words, fetched in bulk because one system call costs more than the rest of a roll.
_words: list[int] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_words.clear)  # Or a child would repeat its parent's dice.


class Source(Protocol):
    def face(self, sides: int) -> int:
        """One throw, from 1 to `sides`."""


class SystemSource:
    """The operating system's randomness, without modulo bias."""

    def face(self, sides: int) -> int:
        while True:
            try:
                word = _words.pop()
            except IndexError:
                _words.extend(memoryview(os.urandom(4096)).cast("Q"))
                continue
            face = word % sides
            # The last, incomplete run of faces would favour the low ones.
            if word - face <= _SPAN - sides:
                return face + 1


class SeededSource:
    """Repeatable dice, for forecasts and tests."""

    def __init__(self, seed: int) -> None:
        self._below = random.Random(seed).randrange

    def face(self, sides: int) -> int:
        return self._below(sides) + 1


class ScriptedSource:
    """Chosen faces first, then those of another source."""

    def __init__(self, faces: Iterable[int] = (), then: Source | None = None) -> None:
        self.faces = deque(faces)
        self.then = then or SystemSource()

    def face(self, sides: int) -> int:
        if not self.faces:
            return self.then.face(sides)
        face = self.faces.popleft()
        if not 1 <= face <= sides:
            raise Refusal(f"The scripted face {face} is not on a D{sides}.")
        return face
