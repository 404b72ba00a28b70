"""A handful of like dice, and what throwing it gives."""

from collections.abc import Callable

from msgspec import Struct

from rules.dice.limits import MOST_EXTRA_THROWS
from rules.errors import Refusal

NO_FACES = range(0)
_FUDGE_MARKS = {-1: "-", 0: "0", 1: "+"}


class Tray(Struct):
    """One roll in progress. `shown` gains each pool's list of dice, left to right."""

    face: Callable[[int], int]
    shown: list[str]
    extra_throws: int = 0

    def extra_face(self, sides: int) -> int:
        self.extra_throws += 1
        if self.extra_throws > MOST_EXTRA_THROWS:
            raise Refusal(
                f"Rerolls and explosions may add at most {MOST_EXTRA_THROWS:,} throws to a roll. "
                "Reroll or explode on fewer faces."
            )
        return self.face(sides)


class Dice(Struct, frozen=True):
    """Numbered dice that are simply added: most rolls, so kept apart from `Pool` for speed."""

    count: int
    sides: int

    def value(self, tray: Tray) -> int:
        if self.count == 1:
            face = tray.face(self.sides)
            tray.shown.append(str(face))
            return face
        faces = list(map(tray.face, [self.sides] * self.count))
        tray.shown.append(repr(faces)[1:-1])
        return sum(faces)


class Pool(Struct, frozen=True):
    """Dice that are rerolled, exploded, limited, kept and counted, always in that order."""

    count: int
    faces: range
    reroll: range = NO_FACES
    reroll_repeats: bool = False
    explode: range = NO_FACES
    cuts: tuple[tuple[str, int], ...] = ()  # "kh", "kl", "dh" or "dl", and how many
    hits: range | None = None
    misses: range = NO_FACES
    compounds: bool = False  # An explosion adds to its own die, and is not a new one.
    limits: tuple[int, int] | None = None  # The least and the most that a die counts as.

    def kept(self, thrown: int) -> range:
        """Which of `thrown` dice count, as places in ascending order."""
        places = range(thrown)
        for cut, number in self.cuts:
            if cut == "kh":
                places = places[-number:]
            elif cut == "kl":
                places = places[:number]
            elif cut == "dl":
                places = places[number:]
            else:
                places = places[:-number]
        return places

    def limited(self, face: int) -> int:
        return min(max(face, self.limits[0]), self.limits[1]) if self.limits else face

    def score(self, face: int) -> int:
        """What a kept die adds to the total."""
        if self.limits:
            face = self.limited(face)
        if self.hits is None:
            return face
        return (face in self.hits) - (face in self.misses)

    def value(self, tray: Tray) -> int:
        faces, marks = self._throw(tray)
        if self.compounds:
            faces, marks = self._compounded(faces, marks)
        if self.limits:
            for die, face in enumerate(faces):
                if (limited := self.limited(face)) != face:
                    faces[die], marks[die] = limited, f"{marks[die]}→{limited}"
        dropped = ""
        if self.cuts:
            places = self.kept(len(faces))
            ranked = sorted(range(len(faces)), key=faces.__getitem__)
            lost = sorted(ranked[: places.start] + ranked[places.stop :])
            if lost:
                kept = sorted(ranked[places.start : places.stop])
                dropped = "; dropped " + ", ".join([marks[die] for die in lost])
                faces = [faces[die] for die in kept]
                marks = [marks[die] for die in kept]
        if self.hits is not None:
            faces = [self.score(face) for face in faces]
            marks = [mark + ("", "✓", "✗")[score] for mark, score in zip(marks, faces, strict=True)]
        tray.shown.append(", ".join(marks) + dropped)
        return sum(faces)

    def _compounded(self, faces: list[int], marks: list[str]) -> tuple[list[int], list[str]]:
        ends = [at + 1 for at, face in enumerate(faces) if face not in self.explode]
        dice = [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]
        return [sum(faces[die]) for die in dice], ["+".join(marks[die]) for die in dice]

    def _throw(self, tray: Tray) -> tuple[list[int], list[str]]:
        """Settle each die, with its rerolls and the dice it adds, before the next."""
        sides, shift = len(self.faces), self.faces.start - 1
        name: Callable[[int], str] = _FUDGE_MARKS.__getitem__ if shift else str
        faces: list[int] = []
        marks: list[str] = []
        for _ in range(self.count):
            face = tray.face(sides) + shift
            while True:
                mark = name(face)
                while face in self.reroll:
                    face = tray.extra_face(sides) + shift
                    mark += "→" + name(face)
                    if not self.reroll_repeats:
                        break
                faces.append(face)
                if face not in self.explode:
                    marks.append(mark)
                    break
                marks.append(mark + "!")
                face = tray.extra_face(sides) + shift
        return faces, marks
