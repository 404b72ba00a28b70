"""Dice that remember each face by step, roller and purpose, so that a change can be replayed."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.dice.source import Source

# The roller's id, the purpose, the number of sides and the face. On a stored tape, an item with no
# sides is a heading, which says what the faces after it were rolled for. One that starts with
# `_DITTO` has the roller and purpose of the face before it.
DrawnFace = tuple[int, str, int, int]


class Occasion(NamedTuple):
    """What faces were rolled for: one part of a fighter's `nth` step of a kind in a Round."""

    kind: str
    who: int = 0
    round: int = 0
    nth: int = 0
    part: int = 0

    def heading(self) -> DrawnFace:
        return self.who, f"{self.kind} {self.round} {self.part}", 0, self.nth

    @classmethod
    def under(cls, heading: DrawnFace) -> "Occasion":
        who, words, _, nth = heading
        kind, number, part = words.split(" ")
        return cls(kind, who, int(number), nth, int(part))


# Faces under no heading, as the first release stored them, serve any step.
_ANY = Occasion("any")
# The kinds for a play's own request, and for what is rolled as the turn moves on.
_OWN, _BETWEEN = "own", "between"
_DITTO = (0, "")


class Tape:
    """Gives the kept faces again, each to the step that it was rolled for, and rolls only what is
    newly needed."""

    def __init__(self, source: Source, kept: Iterable[DrawnFace] = ()) -> None:
        self._source = source
        self.drawn: list[DrawnFace] = []
        self._now = occasion = _ANY
        # Each occasion so far, after how many faces had been drawn when it began.
        self._begun: list[tuple[int, Occasion]] = [(0, _ANY)]
        # How many steps of each kind each fighter has taken in each Round.
        self._taken: dict[tuple[str, int, int], int] = {}
        self._kept: dict[tuple[Occasion, int, str, int], deque[int]] = {}
        roller, purpose = _DITTO
        for item in kept:
            sides, face = item[2:]
            if sides:
                roller, purpose = (roller, purpose) if item[:2] == _DITTO else item[:2]
                self._kept.setdefault((occasion, roller, purpose, sides), deque()).append(face)
            else:
                occasion = Occasion.under(item)
        self.replaying = bool(self._kept)

    @property
    def occasion(self) -> Occasion:
        """What the next face would be rolled for."""
        return self._now

    def face(self, roller: int, purpose: str, sides: int) -> int:
        waiting = self.replaying and (
            self._kept.get((self._now, roller, purpose, sides))
            or self._kept.get((_ANY, roller, purpose, sides))
        )
        face = waiting.popleft() if waiting else self._source.face(sides)
        self.drawn.append((roller, purpose, sides, face))
        return face

    def begin_request(self, part: int) -> None:
        self._begin(Occasion(_OWN, part=part))

    def begin_order(self, kind: str, who: int, number: int) -> None:
        """A step that their orders take in the Round of this number."""
        self._begin(Occasion(kind, who, number, self._taken.get((kind, who, number), 0)))

    def next_part(self) -> None:
        """Keep the faces of the step's next blow or target apart from those before it."""
        if self._now != _ANY:
            self._begin(self._now._replace(part=self._now.part + 1))

    def end_step(self, number: int, *, taken: bool) -> None:
        """A step that was refused is not `taken`, so the next of its kind has its place."""
        if taken:
            self._taken[self._now[:3]] = self._now.nth + 1
        self._begin(Occasion(_BETWEEN, round=number))

    def _begin(self, occasion: Occasion) -> None:
        self._now = occasion
        self._begun.append((len(self.drawn), occasion))

    def whole(self) -> tuple[DrawnFace, ...]:
        """What was drawn, then what was kept but not needed: a later replay may need it."""
        return _headed(self._faces(0))

    def rest(self, since: int) -> tuple[DrawnFace, ...]:
        """The tape of a play that goes on from here: the faces of any step that has stopped, from
        `since` on, and those kept for steps still to come."""
        stopped = self._now[:4] if self._now.kind not in (_BETWEEN, _ANY.kind) else None
        faces = []
        for occasion, face in self._faces(since):
            past = self._taken.get(occasion[:3], 0) + bool(stopped and stopped[:3] == occasion[:3])
            if occasion[:4] == stopped:
                faces.append((Occasion(_OWN, part=occasion.part), face))
            elif occasion.kind != _OWN and occasion.nth >= past:
                faces.append((occasion._replace(nth=occasion.nth - past), face))
        return _headed(faces)

    def _faces(self, since: int) -> Iterator[tuple[Occasion, DrawnFace]]:
        ends = [*(start for start, _ in self._begun[1:]), len(self.drawn)]
        for (start, occasion), end in zip(self._begun, ends, strict=True):
            for drawn in self.drawn[max(start, since) : end]:
                yield occasion, drawn
        for (occasion, roller, purpose, sides), faces in self._kept.items():
            for face in faces:
                yield occasion, (roller, purpose, sides, face)


def _headed(faces: Iterable[tuple[Occasion, DrawnFace]]) -> tuple[DrawnFace, ...]:
    tape, last, hand = [], _ANY, _DITTO
    for occasion, face in faces:
        if occasion != last:
            tape.append((last := occasion).heading())
        tape.append((*_DITTO, *face[2:]) if face[:2] == hand else face)
        hand = face[:2]
    return tuple(tape)


def first_faces(tape: Sequence[DrawnFace], count: int) -> Sequence[DrawnFace]:
    """The start of a stored tape, up to this many faces."""
    ends = [0, *(at for at, (_, _, sides, _) in enumerate(tape, 1) if sides)]
    return tape[: ends[count]]


class RollerDice:
    """One roller's dice for one purpose, as the dice engine takes them."""

    def __init__(self, tape: Tape, roller: int, purpose: str) -> None:
        self._tape, self._roller, self._purpose = tape, roller, purpose

    def face(self, sides: int) -> int:
        return self._tape.face(self._roller, self._purpose, sides)
