"""Kneeling, lying down and standing up."""

from msgspec.structs import replace

from rules.core.character.effects import has_flag
from rules.errors import NothingToDo, Refusal
from rules.gurps.character.model import GameScene, GurpsCharacter, Posture
from rules.gurps.health.hindrances import CANNOT_STAND, posture_of, take_turn

STAND_UP = "Stand up"
_DEEDS = {"": "stands up", "kneeling": "kneels", "lying": "lies down"}


def can_rise(character: GurpsCharacter) -> bool:
    return bool(character.posture) and not has_flag(character, CANNOT_STAND)


def change_posture(scene: GameScene, character: GurpsCharacter, wanted: Posture) -> None:
    """Take a turn to get down, or to rise by one step."""
    character = take_turn(scene, character)
    if wanted == posture_of(character):
        raise NothingToDo(f"{character.name} is already {wanted or 'standing'}.")
    if has_flag(character, CANNOT_STAND):
        raise Refusal(f"{character.name} cannot rise on a crippled leg or foot.")
    if character.posture == "lying" and not wanted:
        scene.put(replace(character, posture="kneeling"))
        scene.note(character, "{} rises to kneel. Standing takes one more turn.", character)
        return
    scene.put(replace(character, posture=wanted))
    scene.note(character, "{} {}.", character, _DEEDS[wanted])
