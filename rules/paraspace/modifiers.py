"""The one place from which rolls and figures take what effects and Special Abilities add."""

from collections.abc import Sequence

from rules.core.character.effects import ALL_ROLLS
from rules.core.character.model import Effect
from rules.paraspace.book import Book
from rules.paraspace.character import Person
from rules.paraspace.kinds import WHEN
from rules.paraspace.rolls import Bonus


def gifts(book: Book, name: str, base: int) -> Effect:
    """What a manifested Special Ability always adds."""
    amounts: dict[str, int] = {}
    for gift in book.abilities[name].gifts:
        if gift.holds_at(base) and (amount := gift.amount(base)):
            key = book.modifier_key(gift.to)
            amounts[key] = amounts.get(key, 0) + amount
    return Effect(name, amounts)


class Modifiers:
    def __init__(self, book: Book, person: Person) -> None:
        self.effects: Sequence[Effect] = person.effects
        self.flags = {flag for effect in person.effects for flag in effect.flags}
        if abilities := person.training.abilities:
            self.effects = (*(gifts(book, *each) for each in abilities.items()), *person.effects)

    def on(self, figure: str) -> int:
        return sum(effect.modifiers.get(figure, 0) for effect in self.effects)

    def add(self, bonus: Bonus, *kinds: str) -> Bonus:
        """A roll's bonus with each effect that bears on it, by name."""
        for effect in self.effects:
            amount = sum(effect.modifiers.get(kind, 0) for kind in {ALL_ROLLS, *kinds})
            bonus = bonus.plus(amount, effect.name)
        return bonus

    def conditional(self, *kinds: str) -> dict[str, int]:
        """What would be added to these, by the condition that has to hold."""
        amounts: dict[str, int] = {}
        for effect in self.effects:
            for key, amount in effect.modifiers.items():
                kind, _, condition = key.partition(WHEN)
                if condition and kind in kinds:
                    amounts[condition] = amounts.get(condition, 0) + amount
        return amounts
