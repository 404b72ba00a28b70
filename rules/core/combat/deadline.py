"""What a deadline does to a fight."""

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.combat import orders, turns
from rules.core.map import distances
from rules.core.scene import AnyScene
from rules.errors import Refusal


def pass_deadline(scene: AnyScene, request: r.Deadline) -> None:
    """All paused orders go on as best they can. Whoever is awaited and has none passes what is
    left of the Round. A player who has not been asked loses nothing."""
    for fighter in orders.able_to_release(scene):
        # The Round was waiting for any player, so each of them has missed it.
        scene.update_combatant(fighter, missed_round=scene.current_fight.round)
    stuck = orders.needing_attention(scene)
    if not (warned := orders.any_lacks_foe(scene, stuck)):
        # Nobody has warned them, so they are all asked now.
        for fighter in orders.about_to_lack_foe(scene):
            given = orders.runnable(scene, fighter.id)
            if given and isinstance((*given.steps, given.then)[given.done], r.Attack):
                orders.pause(scene, fighter, Refusal(distances.NO_FOE))
    for fighter in stuck:
        given = scene.combatant(fighter).orders
        if given and not given.overdue:
            scene.update_combatant(fighter, orders=replace(given, stuck="", overdue=True))
            scene.update_combatant(fighter, missed_round=scene.current_fight.round)
            scene.note(fighter, "{} makes the best of their orders.", fighter)
    for fighter in scene.fighters():
        given = orders.runnable(scene, fighter.id)
        if given and (warned or fighter.npc) and orders.first_foe(scene, fighter) is None:
            # They would pause as soon as their turn came, and cost the table a second deadline.
            scene.update_combatant(fighter, orders=replace(given, overdue=True))
    for slot in turns.slots_up(scene):
        fight, fighter = scene.current_fight, scene[slot.who]
        their_orders = fight.combatants[slot.who].orders
        if their_orders and their_orders.round == fight.round and not their_orders.stuck:
            # It is the GM who is late, and everyone's orders have been waiting as long.
            scene.fight = replace(fight, released=fight.round)
        elif turns.can_act(scene, fighter) and fight.actions_left(slot.who):
            scene.update_combatant(fighter, missed_round=fight.round)
            turns.next_turn(scene, r.Next(who=slot.who, whole_round=True, why="time ran out"))
