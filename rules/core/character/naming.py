"""The ways in which people name characters: `goblin1`, `Goblin 1-3`, or a player's mention."""

import re
from collections.abc import Sequence

from rules.core.character.model import Character, with_distinct_names
from rules.core.text.names import Names, fold
from rules.errors import Refusal

_MENTION = re.compile(r"@([0-9]{15,20})")
_NUMBERED = re.compile(r"(.*[^0-9\s#])[\s#]*([0-9]{1,4})")
_NUMBERS = re.compile(r"(?P<stem>.*?[^0-9\s#])??[\s#]*(?P<first>[0-9]{1,4})")
_RANGE = re.compile(r"(.*[0-9]) ?(?:[-–—]|\.\.|to|through) ?(.*[0-9])", re.I)
_AND = re.compile(r"(?:^| )(?:and|&) ", re.I)


def mentioned(typed: str) -> int:
    """The user who is named, or 0. Cogs hand a mention over as `@` and the id."""
    match = _MENTION.fullmatch(typed.strip())
    return int(match[1]) if match else 0


class CharacterNames(Names[Character]):
    """A number is always meant whole, so `Goblin 1` never finds Goblin 12."""

    def __init__(self, characters: Sequence[Character], what: str = "character") -> None:
        self._named = with_distinct_names(characters)
        super().__init__(what, self._named)

    def matches(self, typed: str) -> list[tuple[str, Character]]:
        if user := mentioned(typed):
            return [(name, c) for name, c in self._named if c.owner == user and not c.npc]
        found = super().matches(typed) or super().matches(typed.strip().removeprefix("@") or typed)
        if not (numbered := _NUMBERED.fullmatch(typed.strip())):
            return found
        number = str(int(numbered[2]))
        found = found or super().matches(f"{numbered[1]} {number}")
        return [(name, c) for name, c in found if number in re.findall("[1-9][0-9]*|0$", name)]

    def find(self, typed: str) -> Character:
        if mentioned(typed) and not self.matches(typed):
            raise Refusal("That person has no character here. Type the character's name.")
        return super().find(typed)

    def spelt_out(self, parts: Sequence[str]) -> list[str]:
        """A list with one name in each part: `Goblin 1-3, 5 and Wren` has five.

        A range leaves out any number that nobody has.
        """
        names: list[str] = []
        stem = ""
        for part in (piece for whole in parts for piece in self._around_and(whole)):
            ends = None if self.get(part) else _RANGE.fullmatch(part)
            first = _NUMBERS.fullmatch(ends[1] if ends else part)
            if first and (first["stem"] or stem) and not (self.get(part) and not first["stem"]):
                stem = self._singular(first["stem"] or stem, first["first"])
            else:
                names.append(part)
                stem = ""
                continue
            last = _NUMBERS.fullmatch(ends[2]) if ends else None
            if last and fold(last["stem"] or stem) == fold(stem):
                names += self._between(stem, int(first["first"]), int(last["first"])) or [part]
            else:
                names.append(part if ends or self.get(part) else f"{stem} {first['first']}")
        return names

    def _around_and(self, part: str) -> list[str]:
        part = " ".join(part.split())
        pieces = _AND.split(part)
        if len(pieces) == 1 or (pieces[0] and self.matches(part)):
            return [part]
        return [piece for piece in pieces if piece]

    def _singular(self, stem: str, number: str) -> str:
        plural = stem[-1] in "sS" and len(stem) > 1 and not self.matches(f"{stem} {number}")
        return stem[:-1] if plural and self.matches(stem[:-1]) else stem

    def _between(self, stem: str, first: int, last: int) -> list[str]:
        """A stem that is a whole name leaves out longer ones, such as Goblin Chief 2."""
        numbered = [
            (int(match[2]), fold(match[1]), name)
            for name, _ in self._named
            if (match := _NUMBERED.fullmatch(name))
        ]
        stems = Names("group", ((each, each) for each in dict.fromkeys(n[1] for n in numbered)))
        if not stems.matches(stem):
            return []
        meant, low, high = stems.find(stem), min(first, last), max(first, last)
        return [name for n, each, name in sorted(numbered) if each == meant and low <= n <= high]
