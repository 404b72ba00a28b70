"""What happens by itself as a turn starts, a Round ends or someone leaves the fight."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.combat.lasting import announce_lasting
from rules.core.requests import Attack, Cast, Move
from rules.errors import Refusal
from rules.imperium.character.model import FightState, GameScene, ImperiumCharacter, Turn
from rules.imperium.character.stats import at_fatal_level
from rules.imperium.combat.rounds import (
    POSITIONS,
    ROUND_SECONDS,
    declared_step,
    end_attacks,
    restore_orders,
)
from rules.imperium.gear import supplies
from rules.imperium.health import bleeding, hazards, holds, ongoing_damage
from rules.imperium.health.armour import is_ruined, layers
from rules.imperium.health.wounds import BERSERK, is_down


def start_turn(scene: GameScene, fighter: ImperiumCharacter, slot: Slot) -> bool:
    """Use the talent that a trance was preparing. Returns whether they still have to choose."""
    trance = fighter.fight_state.trance
    return trance is None or not slot.begun or not _end_trance(scene, fighter, trance)


def _end_trance(scene: GameScene, fighter: ImperiumCharacter, trance: Cast) -> bool:
    """Use the prepared talent, and return whether that was still possible."""
    mark = scene.mark()
    try:
        with scene.events.secret(scene.all_hidden(trance)):
            scene.system.rules[Cast](scene, trance)
    except Refusal:
        scene.rewind(mark)
        lose_trance(scene, fighter)
        return False
    return True


def lose_trance(scene: GameScene, fighter: ImperiumCharacter) -> None:
    state = fighter.fight_state
    freed = replace(state, trance=None, busy_until=state.busy_without_trance)
    scene.put(replace(fighter, fight_state=freed))
    scene.note(fighter, "{}'s trance comes to nothing.", fighter)


def finish_tasks(scene: GameScene, fighter: ImperiumCharacter, leaving: Collection[int]) -> None:
    """As they leave the fight, finish their trance and any declared action but an attack or
    move."""
    if fighter.id not in leaving:
        return
    if fighter.fight_state.trance:
        _end_trance(scene, fighter, fighter.fight_state.trance)
    declared, orders = declared_step(scene, fighter), scene.combatant(fighter).orders
    # Once their orders have paused, they have been told to choose again.
    if declared is None or (orders and orders.stuck) or not turns.can_act(scene, fighter):
        return
    if not isinstance(declared, Attack | Move):
        mark = scene.mark()
        with suppress(Refusal):
            # They need no longer wait for their count.
            end_attacks(scene, fighter)
            with scene.events.secret(scene.all_hidden(declared)):
                scene.system.rules[type(declared)](scene, declared)
            return
        scene.rewind(mark)
    scene.note(fighter, "{} does not get to act as declared.", fighter)


def end_round(scene: GameScene) -> None:
    """Deal the damage of bleeding, rage, poison, fire and radiation, and run supplies down.

    Whoever is then down loses their trance and any hold, and a knockdown that has run its time
    ends.
    """
    entranced, rising = [], []
    for fighter in scene.fighters():
        if 0 < fighter.fight_state.knocked_down_until <= scene.current_fight.round:
            rising.append(fighter.id)
        if fighter.fight_state.trance:
            entranced.append(fighter.id)
        if fighter.turn.declared:
            restore_orders(scene, fighter)
        if not (fighter.items or fighter.wounds or fighter.effects or fighter.ongoing_damage):
            continue
        with scene.events.secret(fighter.hidden):
            if (fighter.wounds or fighter.effects) and not at_fatal_level(fighter, "Con"):
                bleeding.bleed(scene, fighter)
            if fighter.ongoing_damage:
                ongoing_damage.take_ongoing(scene, fighter)
            if fighter.effects and hazards.is_irradiated(fighter):
                hazards.take_radiation(scene, scene[fighter.id])
            supplies.run_down(scene, fighter, ROUND_SECONDS)
    holds.end_holds(scene)
    for esper in entranced:
        if is_down(scene[esper]):
            lose_trance(scene, scene[esper])
    for who in rising:
        risen = replace(scene[who].fight_state, knocked_down_until=0)
        scene.put(replace(scene[who], fight_state=risen))


def leave_fight(scene: GameScene, fighter: ImperiumCharacter) -> None:
    """Clear what lasts only for a fight: dropped weapons, posture, cover and rage."""
    holds.release(scene, fighter)
    fighter = scene[fighter.id]
    items = (
        replace(item, on_ground=0, ready=0, hang_fire_round=0, repaired=False)
        for item in fighter.items
    )
    effects = (e for e in fighter.effects if e.family not in POSITIONS and BERSERK not in e.flags)
    scene.put(
        replace(
            fighter,
            items=tuple(items),
            effects=tuple(effects),
            turn=Turn(),
            fight_state=FightState(),
        )
    )
    announce_lasting(scene, scene[fighter.id])
    if (fighter.wounds or fighter.ongoing_damage) and not turns.condition(scene, fighter).dead:
        if fighter.wounds:
            scene.note(fighter, "{} is still bleeding.", fighter)
            scene.upkeep(fighter, "-# Use /action name:Bind Wound.")
        else:
            scene.upkeep(fighter, "{} will suffer on as /rest passes time.", fighter)
    for _, item, row in () if fighter.npc else layers(scene.book, fighter):
        if is_ruined(item, row) and row.agl and not turns.condition(scene, fighter).dead:
            scene.upkeep(
                fighter, "-# {}'s ruined {} costs Agl until it is taken off.", fighter, item.name
            )
