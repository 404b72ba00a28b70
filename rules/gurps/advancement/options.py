"""`/xp options`: what a character could buy next, and at what cost."""

from collections.abc import Iterable

from rules.core.text.pages import PHONE_LINE, Page, Section, packed
from rules.core.text.render import Arg, Text
from rules.gurps.advancement.costs import (
    SCORES,
    Purchase,
    TraitPurchase,
    known_abilities,
    level_words,
    trait_purchases,
    unlearnt_abilities,
)
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.sheet import points_words

NEW_SKILL_HINT = "For a new skill, add its attribute and difficulty: Climbing DX/A."


def name_at_level(purchase: Purchase, level: str) -> str:
    """A purchase's name with the level after it, unless it is a trait that has no levels."""
    levelled = not isinstance(purchase, TraitPurchase) or purchase.row.most > 1
    return f"{purchase.name} {level}" if levelled else purchase.name


def advances(scene: GameScene, character: GurpsCharacter) -> Page:
    """The page that lists the next level of everything the character could buy."""
    book, build = scene.book, character.build

    def lines(purchases: Iterable[Purchase]) -> list[Arg]:
        found: list[Arg] = []
        for purchase in purchases:
            if (cost := purchase.next_cost(book, build)) is not None:
                level = level_words(purchase.level(book, purchase.raised(book, build)))
                line = "**{}** ({})" if cost <= character.xp else "{} ({})"
                found.append(Text(line, name_at_level(purchase, level), cost))
        return packed(found, PHONE_LINE)

    return Page(
        f"{character.name}: XP options",
        [
            Text("**{}** to spend", points_words(character.xp)),
            "Each next level (and its cost); bold is affordable. Buy with /xp attempt.",
            NEW_SKILL_HINT,
        ],
        [
            Section("Attributes", lines(SCORES)),
            Section("Traits", lines(trait_purchases(book, build, scene.options))),
            Section("Skills and powers", lines(known_abilities(build))),
            Section("To learn", lines(unlearnt_abilities(book, build))),
        ],
    )
