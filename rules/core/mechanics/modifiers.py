"""Modifiers to a roll: reading the typed ones, and adding terms up with their working."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from rules.core.character.effects import ALL_ROLLS
from rules.core.character.model import Effect
from rules.core.requests import MOST_MODIFIER, whole_number
from rules.core.text.lists import split_list
from rules.core.text.names import fold
from rules.core.text.render import Arg, Text
from rules.errors import Refusal

# A label and an amount, such as ("aim", 2). It is a bare tuple because every roll makes several.
Term = tuple[str, int]
# Labels a skill's own figure in a working, where the reply has already named the skill.
SKILL_LABEL = "skill"
_SPELLED_SIGN = re.compile(r"^(minus|plus) +(?=\d+%?$)", re.I)
_NEXT_NUMBER = re.compile(r"(?<=\d) *(?=[+−-] *\d)")


class Bonus(NamedTuple):
    """A sum of terms, and its working, such as ` +2 aim -1 wounds`. A term of 0 is not shown."""

    total: int = 0
    working: str = ""

    def plus(self, amount: int, label: str) -> "Bonus":
        if not amount:
            return self
        return Bonus(self.total + amount, f"{self.working} {amount:+} {label}".rstrip())

    def plus_terms(self, terms: Iterable[Term], separator: str = " ") -> "Bonus":
        """`separator` goes before each of these terms in the working."""
        total, working = self
        for label, amount in terms:
            if amount:
                total += amount
                working += f"{separator}{amount:+} {label}".rstrip()
        return Bonus(total, working)


NO_BONUS = Bonus()


def effect_terms(effects: Iterable[Effect], *kinds: str) -> list[Term]:
    """What each effect adds to a roll of these kinds, under the effect's name."""
    counted = {ALL_ROLLS, *kinds}
    return [
        (effect.name, sum([effect.modifiers.get(kind, 0) for kind in counted]))
        for effect in effects
    ]


def not_counted(terms: Iterable[Term], *others: str) -> Arg:
    """A line for under a sheet's figures, with what rolling them would add. Empty if nothing."""
    parts = [*(f"{amount:+} {label}" for label, amount in terms if amount), *filter(None, others)]
    return Text("*Not counted above: {}*", ", ".join(parts)) if parts else ""


class ModifierList(NamedTuple):
    """What somebody typed as `modifier`."""

    # The sum of the plain numbers.
    number: int
    # For the game to look up in its own tables.
    names: list[str]
    # Those of a rule's own keywords that were given.
    keywords: set[str]


def read_typed(
    text: str, known: Iterable[str] = (), keywords: Collection[str] = ()
) -> ModifierList:
    """Read a list such as `+2, half cover, -1, willing`.

    The names in `known` keep their commas. `keywords` are in lower case.
    """
    number, names, given = 0, [], set()
    for item in split_list(text, known):
        signed = _SPELLED_SIGN.sub(lambda sign: "-" if fold(sign[1]) == "minus" else "+", item)
        for part in _NEXT_NUMBER.split(signed):
            if (amount := whole_number(part)) is not None:
                number += amount
            elif keywords and fold(part) in keywords:
                given.add(fold(part))
            else:
                names.append(part)
    if abs(number) > MOST_MODIFIER:
        raise Refusal(f"A modifier can be at most {MOST_MODIFIER} either way.")
    return ModifierList(number, names, given)
