"""Whom orders attack, at the table and in a forecast alike."""

from collections.abc import Sequence

from rules.core.character.model import Character
from rules.core.combat.fight import Orders
from rules.core.combat.turns import condition, is_down
from rules.core.map import distances
from rules.core.requests import Pick
from rules.core.scene import AnyScene

# Every count up to 16 divides this. One size of die gives a replay the same face, however many
# foes are standing by then.
_SIDES = 720_720


def is_there(scene: AnyScene, fighter: Character, who: int) -> bool:
    """Whether someone is in the fight, as far as this fighter knows."""
    return who in scene.current_fight.combatants and (fighter.npc or not scene[who].hidden)


def is_standing(scene: AnyScene, fighter: Character, who: int) -> bool:
    return is_there(scene, fighter, who) and not is_down(scene, scene[who])


def only_living(
    scene: AnyScene, found: Sequence[tuple[str, Character]], *, fallen: bool = False
) -> Character | None:
    """Of several whom a name could mean, the one who is not dead, if there is just one.

    Unless the `fallen` may be meant, as by a healer, a group's last NPC standing will also do.
    """
    living = [c for _, c in found if not condition(scene, c).dead] if len(found) > 1 else []
    only_npcs = not fallen and len(living) > 1 and all(c.npc for c in living)
    if only_npcs and len({scene.combatant(c).side for c in living}) == 1:
        living = [c for c in living if not is_down(scene, c)]
    return living[0] if len(living) == 1 else None


def standing(scene: AnyScene, fighter: Character, among: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(who for who in among if who != fighter.id and is_standing(scene, fighter, who))


def named(scene: AnyScene, fighter: Character, orders: Orders) -> Character | None:
    """The first of the targets that the orders list who is still standing."""
    for who in orders.then.targets + orders.next_targets:
        if who != fighter.id and is_standing(scene, fighter, who):
            found: Character = scene[who]
            return found
    return None


def choose(
    scene: AnyScene,
    fighter: Character,
    orders: Orders | None,
    *,
    roll: bool = True,
    keep_aim: bool = True,
) -> Character | None:
    """The foe whom they attack now. Unless `roll`, a choice by chance is the first standing."""
    if orders and (listed := named(scene, fighter, orders)):
        return listed
    if orders and keep_aim and (aimed := _aimed_at(scene, fighter)):
        return aimed
    pick = _pick(scene, fighter, orders)
    if pick == "nearest":
        return distances.nearest_foe(scene, fighter)
    if pick in ("random", "spread"):
        combatants = scene.current_fight.combatants
        combatant = combatants[fighter.id]
        last = combatant.last_attack.targets if combatant.last_attack and pick == "spread" else ()
        for who in (combatant.chosen_foe, *last):
            if who and is_standing(scene, fighter, who) and combatants[who].side != combatant.side:
                kept: Character = scene[who]
                return kept
    foes = distances.standing_foes(scene, fighter)
    if pick == "weakest":
        # The bar is all that players know of an NPC's health.
        bars = {foe.id: condition(scene, foe).bar for foe in foes}
        shortest = min(bars.values(), default=0)
        foes = [foe for foe in foes if bars[foe.id] == shortest]
        return distances.nearest_of(scene, fighter, foes) if foes else None
    if pick and roll and len(foes) > 1:
        return foes[(scene.die(fighter, "choice of foe", _SIDES) - 1) % len(foes)]
    return foes[0] if foes else None


def _aimed_at(scene: AnyScene, fighter: Character) -> Character | None:
    """The foe for whom they have prepared an attack, if still standing and in sight."""
    who = scene.system.prepared_for(scene, fighter)
    if not (who and is_standing(scene, fighter, who)):
        return None
    foe: Character = scene[who]
    gap = distances.between(scene, fighter.id, who)
    hostile = scene.combatant(foe).side != scene.combatant(fighter).side
    return foe if hostile and not (gap and gap.blocked) else None


def _pick(scene: AnyScene, fighter: Character, orders: Orders | None) -> Pick:
    pick = orders.pick if orders else ""
    if pick in ("", "spread") and distances.on_map(scene):
        return "nearest"
    if pick or orders is None:
        return pick
    return "spread" if fighter.npc else "nearest" if orders.then.targets else ""
