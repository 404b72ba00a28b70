"""Telling what a player's character takes away from a fight."""

from collections.abc import Sequence

from rules.core.character.effects import describe_effect
from rules.core.character.model import Character
from rules.core.combat.turns import condition
from rules.core.scene import AnyScene
from rules.core.text.render import Arg, joined


def announce_lasting(
    scene: AnyScene, fighter: Character, lasting: Sequence[Arg] | None = None
) -> None:
    """Name what is `lasting`, or else their effects, since the board is about to go."""
    if fighter.npc or not scene.fighting(fighter):
        return
    if lasting is None:
        lasting = [describe_effect(fighter, e, scene.system.round_seconds) for e in fighter.effects]
    if lasting and not condition(scene, fighter).dead:
        scene.note(fighter, "{} is left with: {}.", fighter, joined(lasting, ", "))
