"""The one place from which rolls and derived figures take what effects add to them.

A key of `Effect.modifiers` is one of the kinds below, a skill's name, or a Manipulation, which
adds to every check made with it.
"""

from collections.abc import Sequence

from rules.core.character import Effect
from rules.core.effects import ALL_ROLLS
from rules.paraspace.book import Book
from rules.paraspace.character import MANIPULATIONS, Person
from rules.paraspace.rolls import Bonus

CHECKS, INITIATIVE = "checks", "initiative"
STRIKES, MELEE_STRIKES, MISSILE_STRIKES = "strikes", "melee strikes", "missile strikes"
DEFENCES, DODGES, PARRIES, FOCUSED_DODGES = "defences", "dodges", "parries", "Focused Dodges"
MISSILES_AT_THEM = "missiles aimed at them"
DAMAGE, TOU, KDV, MR = "damage", "TOU", "KDV", "MR"
MPS, MOVEMENT, LEARN_BONUS, LIGHT_BRACKET = "Mps", "movement", "Learn Bonus", "Light bracket"
KINDS = (
    *(CHECKS, INITIATIVE, STRIKES, MELEE_STRIKES, MISSILE_STRIKES, MISSILES_AT_THEM),
    *(DEFENCES, DODGES, PARRIES, DAMAGE, TOU, KDV, MR, MPS, MOVEMENT, LEARN_BONUS),
    *(name for name in MANIPULATIONS if name != "LCK"),
)


class Modifiers:
    def __init__(self, book: Book, person: Person) -> None:
        self.effects: Sequence[Effect] = person.effects

    def on(self, figure: str) -> int:
        return sum(effect.modifiers.get(figure, 0) for effect in self.effects)

    def add(self, bonus: Bonus, *kinds: str) -> Bonus:
        """A roll's bonus with each effect that bears on it, by name."""
        for effect in self.effects:
            amount = sum(effect.modifiers.get(kind, 0) for kind in {ALL_ROLLS, *kinds})
            bonus = bonus.plus(amount, effect.name)
        return bonus
