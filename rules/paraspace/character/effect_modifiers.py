"""What a character's effects and Special Abilities add to their rolls and figures."""

from collections.abc import Sequence

from rules.core.character.model import Effect
from rules.core.mechanics.modifiers import Bonus, effect_terms
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.effect_kinds import WHEN
from rules.paraspace.character.model import ParaSpaceCharacter


def ability_bonuses(book: Book, name: str, base: int) -> Effect:
    """What a manifested Special Ability always adds."""
    amounts: dict[str, int] = {}
    for gift in book.abilities[name].gifts:
        if gift.holds_at(base) and (amount := gift.amount(base)):
            key = book.modifier_key(gift.to)
            amounts[key] = amounts.get(key, 0) + amount
    return Effect(name, amounts)


class EffectModifiers:
    def __init__(self, book: Book, character: ParaSpaceCharacter) -> None:
        self.effects: Sequence[Effect] = character.effects
        self.flags = {flag for effect in character.effects for flag in effect.flags}
        if abilities := character.training.abilities:
            self.effects = (
                *(ability_bonuses(book, *each) for each in abilities.items()),
                *character.effects,
            )

    def on(self, figure: str) -> int:
        return sum(effect.modifiers.get(figure, 0) for effect in self.effects)

    def add(self, bonus: Bonus, *kinds: str) -> Bonus:
        """The bonus with a named term for each effect on these kinds of roll."""
        return bonus.plus_terms(effect_terms(self.effects, *kinds)) if self.effects else bonus

    def conditional(self, *kinds: str) -> dict[str, int]:
        """The modifiers to these kinds of roll that need a condition, by that condition."""
        amounts: dict[str, int] = {}
        for effect in self.effects:
            for key, amount in effect.modifiers.items():
                kind, _, condition = key.partition(WHEN)
                if condition and kind in kinds:
                    amounts[condition] = amounts.get(condition, 0) + amount
        return amounts
