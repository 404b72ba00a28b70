"""Saying that someone's orders, or the action that they declared, cannot go on."""

from rules.core.character.model import Character
from rules.core.scene import AnyScene
from rules.core.text.render import Arg


def tell_of_pause(scene: AnyScene, fighter: Character, why: Arg) -> None:
    if scene.system.has_declared(scene, fighter):
        scene.upkeep(fighter, "{} cannot act as declared, and must choose again. {}", fighter, why)
    else:
        scene.upkeep(fighter, "{}'s orders have paused. {}", fighter, why)
