"""What a deadline does to a fight."""

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat import orders, turns
from rules.core.combat.fight import Orders
from rules.core.map import distances
from rules.core.scene import AnyScene
from rules.errors import Refusal


def pass_deadline(scene: AnyScene, request: r.Deadline) -> None:
    """All paused orders go on as best they can. Whoever is awaited and has none passes what is
    left of the Round. A player who has not been asked loses nothing."""
    for fighter in orders.needing_attention(scene):
        given = scene.combatant(fighter).orders
        if given and not given.overdue:
            scene.update_combatant(fighter, orders=replace(given, stuck="", overdue=True))
            scene.update_combatant(fighter, missed_round=scene.current_fight.round)
            scene.note(fighter, "{} makes the best of their orders.", fighter)
    for fighter in scene.fighters():
        given = orders.runnable(scene, fighter.id)
        if not given or given.overdue or orders.first_foe(scene, fighter):
            continue
        # Otherwise each would pause as their turn came, and cost the table another deadline.
        if fighter.npc:
            scene.update_combatant(fighter, orders=replace(given, overdue=True))
        elif _is_about_to_attack(scene, fighter, given):
            orders.pause(scene, fighter, Refusal(distances.NO_FOE))
    for slot in turns.slots_up(scene):
        fight, fighter = scene.current_fight, scene[slot.who]
        their_orders = fight.combatants[slot.who].orders
        if their_orders and their_orders.round == fight.round and not their_orders.stuck:
            # It is the GM who is late, and everyone's orders have been waiting as long.
            scene.fight = replace(fight, released=fight.round)
        elif turns.can_act(scene, fighter) and fight.actions_left(slot.who):
            scene.update_combatant(fighter, missed_round=fight.round)
            turns.next_turn(scene, r.Next(who=slot.who, whole_round=True))


def _is_about_to_attack(scene: AnyScene, fighter: Character, given: Orders) -> bool:
    due = (*given.steps, given.then)[given.done]
    able = scene.current_fight.actions_left(fighter.id) and turns.can_act(scene, fighter)
    return bool(able) and isinstance(due, r.Attack)
