"""Whether a move on the map would get someone anywhere, found out without making it."""

from collections.abc import Sequence
from fractions import Fraction

from rules.core.character.model import Character
from rules.core.map import survey
from rules.core.map.grid import sight
from rules.core.map.grid.ground import FOG
from rules.core.map.walker import Walker
from rules.core.map.walking import advance
from rules.core.scene import AnyScene
from rules.errors import Refusal


def next_to_any(scene: AnyScene, fighter: Character, others: Sequence[Character]) -> bool:
    here = survey.square_of(scene, fighter.id)
    # Sight is slow to work out, so only neighbours are measured.
    return any(
        sight.beside(here, survey.square_of(scene, other.id))
        and not survey.between(scene, fighter.id, other.id).blocked
        for other in others
    )


def can_get_closer(scene: AnyScene, mover: Character, target: Character, metres: Fraction) -> bool:
    """Opening a door on the way counts."""
    if _would_tell_of_fog(scene, mover):
        return True
    walker = Walker(scene, mover, metres, whole_move=True)
    try:
        path, door = advance(walker, {survey.square_of(scene, target.id): target}, any_way=True)
    except Refusal:
        return False
    return len(path) > 1 or door is not None


def can_get_away(
    scene: AnyScene, mover: Character, foes: Sequence[Character], metres: Fraction
) -> bool:
    if _would_tell_of_fog(scene, mover):
        return True
    threats = [survey.square_of(scene, foe.id) for foe in foes]
    return Walker(scene, mover, metres, whole_move=True).can_retreat(threats)


def _would_tell_of_fog(scene: AnyScene, mover: Character) -> bool:
    """An NPC knows the ground under the fog, which its buttons must not give away."""
    return mover.npc and FOG in survey.ground(scene).fog
