"""Dice that remember each face by roller and purpose, so that a change can be replayed."""

from collections import deque
from collections.abc import Iterable

from rules.dice.source import Source

# The roller's id, the purpose, the number of sides and the face.
DrawnFace = tuple[int, str, int, int]


class Tape:
    """Gives the kept faces again, and rolls only what is newly needed."""

    def __init__(self, source: Source, kept: Iterable[DrawnFace] = ()) -> None:
        self._source = source
        self.drawn: list[DrawnFace] = []
        self._kept: dict[tuple[int, str, int], deque[int]] = {}
        for roller, purpose, sides, face in kept:
            self._kept.setdefault((roller, purpose, sides), deque()).append(face)

    def face(self, roller: int, purpose: str, sides: int) -> int:
        waiting = self._kept.get((roller, purpose, sides)) if self._kept else None
        face = waiting.popleft() if waiting else self._source.face(sides)
        self.drawn.append((roller, purpose, sides, face))
        return face

    def whole(self, since: int = 0) -> tuple[DrawnFace, ...]:
        """What was drawn, then what was kept but not needed: a later replay may need it."""
        unused = [(*key, face) for key, faces in self._kept.items() for face in faces]
        return (*self.drawn[since:], *unused)


class RollerDice:
    """One roller's dice for one purpose, as the dice engine takes them."""

    def __init__(self, tape: Tape, roller: int, purpose: str) -> None:
        self._tape, self._roller, self._purpose = tape, roller, purpose

    def face(self, sides: int) -> int:
        return self._tape.face(self._roller, self._purpose, sides)
