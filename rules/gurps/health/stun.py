"""Recovering from the Stunned effect."""

from rules.core.events.kinds import ActionLost
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.checks.modifiers import condition_terms
from rules.gurps.checks.roll import SuccessRoll, roll, show_roll
from rules.gurps.health.hindrances import STUNNED, end_preparation, without_named


def roll_to_recover(scene: GameScene, character: GurpsCharacter, *, passed: bool = False) -> None:
    """The HT roll that ends a stunned fighter's turn. If they `passed`, its loss has been told."""
    character = end_preparation(scene, scene[character.id])
    terms = condition_terms(scene.book, character, "")
    success_roll = SuccessRoll("HT", character.build.ht, terms, always_rolled=True, base="HT")
    result = roll(scene, character, "stun", success_roll)
    with scene.events.outcome(secret=character.hidden) as outcome:
        show_roll(scene, character, success_roll, result, "Recovery")
        if result.success:
            scene.put(without_named(scene[character.id], STUNNED))
    if passed:
        deed = "recovers from the stun" if result.success else "fails to recover from the stun"
    else:
        deed = "loses the turn, " + ("then recovers" if result.success else "and is still stunned")
    outcome.lead(ActionLost(character, STUNNED, deed))
