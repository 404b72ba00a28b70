"""Whether Attack, Close in, Withdraw and Hold are of any use to whoever is up.

The buttons are public, so each answer goes by what the players can see.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.core.character.model import Character
from rules.core.combat.turns import can_act, is_down
from rules.core.map import declared, distances
from rules.core.map import on_demand as maps
from rules.core.map.measures import Gap
from rules.core.scene import AnyScene
from rules.core.text.render import Arg, Text, joined

MOST_DISTANCES = 3
# Players may not know how far an NPC can move, so its buttons go by a generous guess, in metres.
NPC_MOVE = Fraction(12)


class Openings(NamedTuple):
    attack: bool
    close_in: bool
    withdraw: bool
    hold: bool
    # How far off the nearest foes are, where there is no map to show it.
    distances: Arg = ""


def openings(scene: AnyScene, waiting: Sequence[Character]) -> Openings:
    known = distances.are_known(scene)
    seen = [fighter for fighter in waiting if not fighter.hidden]
    if not seen:
        return Openings(attack=True, close_in=known, withdraw=known, hold=True)
    fighter, hold = seen[0], _can_hold(scene, seen[0])
    if not has_foe(scene, fighter):
        return Openings(attack=False, close_in=False, withdraw=False, hold=hold)
    attack = any(map(scene.system.can_attack, seen))
    if len(seen) > 1 or not known:
        return Openings(attack, known, known, hold)
    metres = _known_move(scene, fighter)
    if not distances.on_map(scene):
        return _by_declared_ranges(scene, fighter, Openings(attack, False, False, hold), metres)
    foes = distances.standing_foes(scene, fighter)
    close_in = metres > 0 and not maps.prospects.next_to_any(scene, fighter, foes)
    if close_in and (foe := distances.nearest_foe(scene, fighter)):
        close_in = maps.prospects.can_get_closer(scene, fighter, foe, metres)
    withdraw = metres > 0 and maps.prospects.can_get_away(scene, fighter, foes, metres)
    return Openings(attack, close_in, withdraw, hold)


def _known_move(scene: AnyScene, fighter: Character) -> Fraction:
    if not scene.system.can_move(scene, fighter):
        return Fraction(0)
    return NPC_MOVE if fighter.npc else scene.system.full_move(scene, fighter)


def has_foe(scene: AnyScene, fighter: Character) -> bool:
    side = scene.combatant(fighter).side
    return any(
        combatant.side != side and not scene[who].hidden and not is_down(scene, scene[who])
        for who, combatant in scene.current_fight.combatants.items()
    )


def _can_hold(scene: AnyScene, fighter: Character) -> bool:
    slots = scene.current_fight.slots
    if next(slot for slot in slots if slot.who == fighter.id).held:
        return False
    others = (scene[slot.who] for slot in slots if slot.who != fighter.id)
    return any(not other.hidden and can_act(scene, other) for other in others)


def _by_declared_ranges(
    scene: AnyScene, fighter: Character, still: Openings, metres: Fraction
) -> Openings:
    """The buttons move them to or from the nearest foe, and a band has no length to add to."""
    measures = scene.system.measures
    gaps: list[tuple[Character, Gap | None]] = [
        (foe, declared.between(scene, fighter.id, foe.id))
        for foe in distances.standing_foes(scene, fighter)
    ]
    gaps.sort(key=lambda pair: distances.how_far(scene, fighter, pair[0]))
    nearest = gaps[0][1]
    band = nearest is not None and nearest.metres is None
    apart = band or bool(nearest and nearest.metres and nearest.metres > measures.usual.metres)
    known = [(foe, gap) for foe, gap in gaps if gap][:MOST_DISTANCES]
    told = [Text("{}: {}", foe.name, measures.words(gap)) for foe, gap in known]
    return still._replace(
        close_in=metres > 0 and apart,
        withdraw=metres > 0 and not band,
        distances=joined(told) if told else "",
    )


def why_no_closer(scene: AnyScene, mover: Character, target: Character) -> str:
    """Why a move would bring them no nearer, or nothing if it would."""
    if (metres := _known_move(scene, mover)) <= 0:
        return f"{mover.name} cannot move just now."
    if distances.on_map(scene) and not maps.prospects.can_get_closer(scene, mover, target, metres):
        return f"{mover.name} cannot get any closer just now: the way is blocked."
    return ""
