"""How a fighter on standing orders spends a turn."""

from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.requests import Attack, Cast, Gear, Step
from rules.gurps.character.model import GameScene
from rules.gurps.character.skills import power_row
from rules.gurps.character.stats import qp_left, stats_of
from rules.gurps.combat.attack import can_reach
from rules.gurps.combat.weapons import choose_strike, split_mode, usual_strike


def tactic(scene: GameScene, attack: Attack, slot: Slot) -> Step:
    """The step that carries out an order to attack: readying a weapon, closing in or attacking."""
    step = _get_ready(scene, attack)
    gap = distances.gap_for(scene, attack) if step is attack else None
    return distances.approach(attack) if gap and not can_reach(scene, attack, gap) else step


def _get_ready(scene: GameScene, attack: Attack) -> Step:
    """The attack itself, or the step to take when no weapon is ready for it.

    An unarmed fighter casts a harmful power while QP last, or else readies a weapon, unless they
    have chosen to fight bare-handed.
    """
    character = scene[attack.who]
    stats = stats_of(scene.book, character.build)
    if attack.weapon:
        weapon = choose_strike(character, stats, attack.weapon, split_mode(attack.mode)[0]).weapon
        return attack if weapon.ready else Gear(who=character.id, verb="equip", item=weapon.name)
    if attack.mode or (stats.main_strike and not stats.main_strike.weapon.natural):
        return attack
    if (usual := usual_strike(character, stats)) and usual.label == character.last_strike:
        return attack
    for known in character.build.powers:
        power = power_row(scene.book, known)
        if power.damage and power.cost is not None and power.cost <= qp_left(character, stats):
            return Cast(who=character.id, targets=attack.targets, power=known.name)
    if not any(weapon.ready and not weapon.natural for weapon in stats.weapons):
        for strike in stats.strikes:
            if not strike.weapon.ready and strike.dice:
                return Gear(who=character.id, verb="equip", item=strike.weapon.name)
    return attack
