"""What a deadline does to a fight.

However it is missed, `miss` marks the player's fighters, and the Round then waits for nothing of
theirs: a defence, Luck, paused orders or a turn.
"""

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat import turns
from rules.core.map import distances
from rules.core.orders import orders
from rules.core.scene import AnyScene
from rules.errors import Refusal


def pass_deadline(scene: AnyScene, request: r.Deadline) -> None:
    """All paused orders go on as best they can. Whoever is awaited and has none passes what is
    left of the Round. A player who has not been asked loses nothing."""
    unseen = _hidden_with_those_up(scene)
    # If the Round was waiting for any player, each has missed it. A won fight waits for the GM.
    for fighter in () if turns.is_decided(scene) else orders.able_to_release(scene):
        miss(scene, fighter)
    if not end_pauses(scene):
        # Nobody has warned them, so they are all asked now.
        for fighter in orders.about_to_lack_foe(scene):
            given = orders.runnable(scene, fighter.id)
            if given and orders.needs_foe((*given.steps, given.then)[given.done]):
                orders.pause(scene, fighter, Refusal(distances.NO_FOE))
    for slot in turns.slots_up(scene):
        fight, fighter = scene.current_fight, scene[slot.who]
        their_orders = fight.combatants[slot.who].orders
        if their_orders and their_orders.round == fight.round and not their_orders.stuck:
            # It is the GM who is late, and everyone's orders have been waiting as long.
            scene.fight = replace(fight, released=fight.round)
        elif turns.can_act(scene, fighter) and fight.actions_left(slot.who):
            miss(scene, fighter)
            turns.next_turn(scene, late_pass(fighter))
    for fighter in filter(scene.fighting, unseen):
        if turns.held_back(scene.current_fight, fighter.id):
            scene.fight = replace(scene.current_fight, released=scene.current_fight.round)
        else:
            miss(scene, fighter)


def _hidden_with_those_up(scene: AnyScene) -> list[Character]:
    """The hidden NPCs who have yet to come up in a side's turn that is waiting for the GM."""
    fight, up = scene.current_fight, turns.awaited(scene)
    if not (fight.by_sides and any(c.npc and not c.hidden for c in up)):
        return []
    if orders.able_to_release(scene):
        return []
    return [scene[who] for who in turns.side_up(fight) if scene[who].hidden]


def end_pauses(scene: AnyScene) -> bool:
    """Have all paused orders do their best, whoever the deadline was for. True if some had no foe
    in sight, so that everyone whose orders need one was warned, and has missed it too."""
    stuck = orders.paused_this_round(scene)
    if warned := orders.any_lacks_foe(scene, stuck):
        stuck += orders.about_to_lack_foe(scene)
    for fighter in stuck:
        miss(scene, fighter)
    for fighter in scene.fighters():
        given = orders.runnable(scene, fighter.id)
        if given and fighter.npc and orders.first_foe(scene, fighter) is None:
            # They would pause as soon as their turn came, and cost the table a second deadline.
            scene.update_combatant(fighter, orders=replace(given, overdue=True))
    return warned


def miss(scene: AnyScene, absent: Character) -> None:
    """Stop waiting, for the rest of the Round, for this fighter and their player's others."""
    for fighter in scene.of_same_player(absent):
        _warn_of_luck(scene, fighter)
        scene.update_combatant(fighter, missed_round=scene.current_fight.round)
        _make_overdue(scene, fighter)


def _warn_of_luck(scene: AnyScene, fighter: Character) -> None:
    """Tell a player who asked for a pause for Luck that missing the deadline has cost them it."""
    given, number = scene.combatant(fighter).orders, scene.current_fight.round
    if not (given and given.luck and number) or fighter.npc or scene.is_absent(fighter.id):
        return
    if scene.system.luck_left(fighter):
        scene.note(
            fighter,
            "Time ran out, so nothing pauses for {}'s Luck in Round {} without new orders.",
            fighter,
            number,
        )


def _make_overdue(scene: AnyScene, fighter: Character) -> bool:
    """Have their orders for this Round do what they can, and never pause. True if that is new."""
    given = scene.combatant(fighter).orders
    if not given or given.overdue or given.round != scene.current_fight.round:
        return False
    if given.stuck:
        if all(other.id != fighter.id for other in orders.paused_this_round(scene)):
            return False
        scene.note(fighter, "{} will make the best of their orders.", fighter)
    scene.update_combatant(fighter, orders=replace(given, stuck="", overdue=True))
    return True


def late_pass(fighter: Character) -> r.Next:
    return r.Next(who=fighter.id, whole_round=True, why="time ran out")


def absent_and_up(scene: AnyScene) -> Character | None:
    """Someone who has missed this Round's deadline, and whose turn the fight would wait for."""
    fight = scene.current_fight
    if fight.question or fight.paused:
        return None
    up = turns.choosing(fight, turns.awaited(scene))
    late = (c for c in up if scene.is_absent(c.id) and not turns.held_back(fight, c.id))
    return next((fighter for fighter in late if turns.can_act(scene, fighter)), None)


def set_orders_going(scene: AnyScene) -> bool:
    """Start any orders that wait only for those who have missed this Round's deadline. True if
    there were some."""
    if fighter := absent_and_up(scene):
        return _make_overdue(scene, fighter)
    fight = scene.current_fight
    players = orders.able_to_release(scene)
    if not (players and all(scene.is_absent(fighter.id) for fighter in players)):
        return False
    scene.fight = replace(fight, released=fight.round)
    return True
