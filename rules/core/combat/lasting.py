"""Telling what a player's character takes away from a fight."""

from rules.core.character.effects import describe_effect
from rules.core.character.model import Character
from rules.core.combat.turns import condition
from rules.core.scene import AnyScene
from rules.core.text.render import joined


def announce_lasting(scene: AnyScene, fighter: Character) -> None:
    """Name the effects that go on, since the board that showed them is about to go."""
    if fighter.npc or not (fighter.effects and scene.fighting(fighter)):
        return
    if not condition(scene, fighter).dead:
        lasting = [describe_effect(fighter, e, scene.system.round_seconds) for e in fighter.effects]
        scene.note(fighter, "{} is left with: {}.", fighter, joined(lasting, ", "))
