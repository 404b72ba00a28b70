"""The Automatic Dodge."""

from msgspec.structs import replace

from rules.imperium.catalogue.book import Book
from rules.imperium.character.model import GameScene, ImperiumCharacter, Turn
from rules.imperium.checks.modifiers import ModifierCounts, attribute_terms, has_situation
from rules.imperium.checks.roll import Terms, percentile
from rules.imperium.combat import rounds
from rules.imperium.health.wounds import IN_TRANCE, SURPRISED

EACH_DODGE, KNOCKED_DOWN = -10, -50


def dodge_terms(book: Book, target: ImperiumCharacter, turn: Turn) -> Terms:
    """The terms of their next dodge, after what they have done in this Round."""
    terms = attribute_terms(book, target, "Agl", "dodge")
    if turn.round:
        terms.append((f"for dodge {turn.dodges + 1}", EACH_DODGE * turn.dodges))
        if target.fight_state.knocked_down_until >= turn.round:
            terms.append(("knocked down", KNOCKED_DOWN))
    return terms


def why_no_dodge(
    book: Book, target: ImperiumCharacter, turn: Turn, of_target: ModifierCounts
) -> str:
    """What keeps them from dodging, such as `aiming`, or an empty string if they can."""
    fight_state = target.fight_state
    if has_situation(book, of_target, "immobilised"):
        return "unable to move"
    if has_situation(book, of_target, "surprised"):
        return SURPRISED
    if fight_state.trance:
        return IN_TRANCE
    return "aiming" if fight_state.aim and fight_state.aim.round >= turn.round - 1 else ""


def roll_dodge(scene: GameScene, target: ImperiumCharacter, of_target: ModifierCounts) -> bool:
    """Roll their Automatic Dodge, if they can make one. Returns whether it succeeds."""
    book, target = scene.book, scene[target.id]
    turn = rounds.this_round(scene, target)
    if target.defence == "none" or why_no_dodge(book, target, turn, of_target):
        return False
    terms = dodge_terms(book, target, turn)
    if turn.round:
        scene.put(replace(target, turn=replace(turn, dodges=turn.dodges + 1)))
    return percentile(scene, target, "Dodge", terms).success
