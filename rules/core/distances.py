"""How far apart two fighters are."""

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.scene import AnyScene


def with_range(scene: AnyScene, attack: r.Attack) -> r.Attack:
    if attack.range or not attack.targets or not scene.fighting(scene[attack.who]):
        return attack
    ranges = scene.current_fight.combatants[attack.who].ranges
    return replace(attack, range=ranges.get(attack.targets[0], "")) if ranges else attack


def remember(scene: AnyScene, attack: r.Attack) -> None:
    ranges = scene.current_fight.combatants[attack.who].ranges
    if attack.range and attack.targets and ranges.get(attack.targets[0]) != attack.range:
        declared = ranges | {attack.targets[0]: attack.range}
        scene.update_combatant(scene[attack.who], ranges=declared)
