"""Who keeps someone entangled, and when they let go."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.character.effects import with_effect
from rules.core.combat.turns import announce_end, can_act
from rules.core.text.names import fold
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.character.stats import at_fatal_level
from rules.imperium.health.wounds import ENTANGLED, set_free

# In place of a holder's id, for a net, bolas or the GM's own effect.
NOBODY = 0


def _holders(victim: ImperiumCharacter) -> list[int]:
    chokers = [ongoing.by for ongoing in victim.ongoing_damage if ongoing.kind == "choking"]
    for effect in victim.effects:
        if fold(effect.name) == fold(ENTANGLED.name):
            return list(dict.fromkeys([*effect.by, *chokers])) or [NOBODY]
    return chokers


def _held_by(victim: ImperiumCharacter, holders: Iterable[int]) -> ImperiumCharacter:
    return with_effect(victim, replace(ENTANGLED, by=tuple(sorted(set(holders)))))


def entangled_by(victim: ImperiumCharacter, by: int) -> ImperiumCharacter:
    return _held_by(victim, (*_holders(victim), by))


def end_holds(scene: GameScene) -> list[int]:
    """Free everyone whose holder has fallen or left the fight, and return their ids."""
    fighters = scene.fighters() if scene.fight and scene.fight.round else []
    victims = [c for c in fighters if c.effects or c.ongoing_damage]
    # A forecast keeps no events, and has no use for those outside its fight.
    if scene.events.kept or not fighters:
        victims += _held_outside_the_fight(scene)
    return [victim.id for victim in victims if loosen(scene, victim)]


def _held_outside_the_fight(scene: GameScene) -> list[ImperiumCharacter]:
    """Those who are not fighting, and whose holder has just fallen or gone."""
    fallen = {who for who, c in scene.changed.items() if not (c and can_act(scene, c))}
    if not fallen:
        return []
    others = (c for c in scene.everyone() if c.effects and not scene.fighting(c))
    return [c for c in others if fallen.intersection(_holders(c))]


def loosen(scene: GameScene, victim: ImperiumCharacter) -> bool:
    """End each hold on them that cannot last. Returns whether that frees them."""
    holders = _holders(victim)
    left = [by for by in holders if by == NOBODY or _holds_on(scene, by, victim)]
    if left == holders:
        return False
    if left:
        ongoing = tuple(o for o in victim.ongoing_damage if o.kind != "choking" or o.by in left)
        scene.put(_held_by(replace(victim, ongoing_damage=ongoing), left))
        scene.note(victim, "One hold on {} ends, but another lasts.", victim)
        return False
    release(scene, victim)
    return True


def _holds_on(scene: GameScene, by: int, victim: ImperiumCharacter) -> bool:
    if scene.fighting(victim):
        return by in scene.current_fight.combatants and can_act(scene, scene[by])
    return any(c.id == by and can_act(scene, c) for c in scene.everyone())


def release(scene: GameScene, victim: ImperiumCharacter) -> None:
    """End every hold on them, and say so unless they are dead."""
    if (freed := set_free(victim)) != victim:
        scene.put(freed)
        if not at_fatal_level(victim, "Con"):
            announce_end(scene, victim, ENTANGLED)
