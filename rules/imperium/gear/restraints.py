"""Handcuffs, which stay in their owner's gear while they are on a prisoner."""

from rules.core.character.model import Effect
from rules.core.text.names import listed
from rules.errors import Refusal
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.health.wounds import IMMOBILISED


def worn(owner: ImperiumCharacter, name: str) -> Effect:
    """The effect on the prisoner."""
    return Effect(name, flags=(IMMOBILISED,), by=(owner.id,))


def require_spare(scene: GameScene, owner: ImperiumCharacter, name: str, count: int = 1) -> None:
    """Refuse if prisoners leave them fewer than this many pairs."""
    cuffs = worn(owner, name)
    held = [other for other in scene.everyone() if cuffs in other.effects]
    if held and len(held) + count > sum(item.count for item in owner.items if item.name == name):
        names = listed(("someone else" if other.hidden else other.name for other in held), "and")
        raise Refusal(
            f"{owner.name}'s {name} are already on {names}.",
            "Use them on a prisoner again to unlock them, or get another pair.",
        )
