"""The percentile roll, and the book's other dice, with their working."""

from collections.abc import Sequence

from msgspec import Struct

from rules.core.mechanics.modifiers import SKILL_LABEL, Bonus, Term
from rules.core.text.render import Arg, Secret, Text, face_list, rolled
from rules.imperium.catalogue.rows.values import formula
from rules.imperium.character.model import GameScene, ImperiumCharacter

# The named parts of a target number, the figure itself first.
Terms = list[Term]


class Roll(Struct, frozen=True):
    """A D100 and the number that it had to be at or under."""

    face: int
    target: int

    @property
    def success(self) -> bool:
        return self.face <= chance(self.target)

    @property
    def critical(self) -> bool:
        return self.face == 1 or (self.success and self.face <= (self.target + 1) // 2)


def chance(target: int) -> int:
    """The percentage chance of success, given that 01 always succeeds and 100 always fails."""
    return 1 if target < 1 else 99 if target > 99 else target


def chance_text(target: int) -> str:
    """A negative percentage would read like a modifier."""
    return f"{max(target, 1)}%{shortfall_text(target)}"


def shortfall_text(target: int) -> str:
    return f" (a natural 01, as {target} is too low)" if target < 1 else ""


def sum_terms(terms: Terms) -> tuple[int, str]:
    """The number needed, and its terms in words. A skill with no modifier needs no words."""
    label, figure = terms[0]
    target, changes = Bonus(figure).plus_terms(terms[1:], ", ")
    if changes:
        return target, f"{figure} {label}{changes}"
    return target, "" if label == SKILL_LABEL else label


def percentile(
    scene: GameScene, roller: ImperiumCharacter, what: str, terms: Terms, face: int = 0
) -> Roll:
    """Roll D100 at or under the sum of the terms, or compare a `face` already rolled."""
    face = face or scene.die(roller, what, 100)
    target = 0
    for _, amount in terms:
        target += amount
    if scene.events.kept:
        _show_percentile(scene, roller, what, terms, face)
    return Roll(face, target)


def _show_percentile(
    scene: GameScene, roller: ImperiumCharacter, what: str, terms: Terms, face: int
) -> None:
    target, parts = sum_terms(terms)
    needed: Arg = target if target > 0 else Text("a natural 01, as {} is too low", target)
    line: Arg = Text("{} needs {}{} · `D100` = **{}**", what, needed, parts and f" ({parts})", face)
    if roller.npc:
        line = Secret(line, Text("{} `D100` = **{}**", what, face))
    scene.detail("{}", line)


def roll_chance(scene: GameScene, roller: ImperiumCharacter, what: str, percent: int) -> bool:
    """Whether something with this percentage chance happens. 01 and 100 mean nothing special."""
    face = scene.die(roller, what, 100)
    odds = Text(" on {} or less", percent)
    scene.detail("{}{} · `D100` = **{}**", what, Secret(odds) if roller.npc else odds, face)
    return face <= percent


def roll_code(
    scene: GameScene, roller: ImperiumCharacter, purpose: str, code: str
) -> tuple[int, str]:
    """Roll a dice code such as `2D6+2`, and return the total and the working."""
    dice = formula(code)
    faces = scene.dice(roller, purpose, dice.number, dice.sides)
    return dice.total(faces), f"{code} {_faces(faces)}"


def roll_dice(scene: GameScene, roller: ImperiumCharacter, what: str, code: str) -> int:
    """Roll a dice code, and show its working in the reply."""
    total, working = roll_code(scene, roller, what, code)
    scene.detail("{} {}", what, rolled(working, total, secret=roller.npc))
    return total


def roll_d6s(scene: GameScene, roller: ImperiumCharacter, what: str, count: int) -> int:
    """Roll any number of D6, as falls and radiation can need more than a dice code allows."""
    faces = scene.dice(roller, what, count, 6)
    working = f"{count}D6 {_faces(faces)}"
    scene.detail("{} {}", what, rolled(working, sum(faces), secret=roller.npc))
    return sum(faces)


def _faces(faces: Sequence[int]) -> str:
    return face_list(faces) if len(faces) <= 14 else f"({sum(faces)} in all)"
