"""Initiative, surprise and what happens between turns (ParaSpace, pp. 53-55)."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from rules.core.character.effects import has_flag
from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.text.render import Text, joined, secret_if
from rules.errors import Refusal
from rules.paraspace import healing, kinds
from rules.paraspace.book import Table
from rules.paraspace.character import Person, with_stance
from rules.paraspace.checks import skill_roll
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.magic import states
from rules.paraspace.rolls import roll

SURPRISE, REFLEXES = -2, -1
COMBAT_REFLEXES = "Combat Reflexes"
# Far above any Result in the book, but an effect can add anything.
MOST_ACTIONS = 20


def actions_for(initiative: float) -> int:
    return min(1 + max(ceil(initiative / 5), 0), MOST_ACTIONS)


def actions_rolled(scene: Table, person: Person) -> int:
    initiative = scene.combatant(person).initiative
    return 0 if initiative is None or person.stance.still else actions_for(initiative)


def take_action(scene: Table, person: Person) -> tuple[Person, Slot | None]:
    """Spend an Action, if they are in a fight and free to."""
    person = scene[person.id]
    stance = person.stance
    if turns.can_act(scene, person):
        turns.slot_for(scene, person)
        if stance.stunned or person.wounds.dazed:
            raise Refusal(
                f"{person.name} is stunned. Wait for it to pass, or a GM can end it with /heal."
            )
        if person.effects and has_flag(person, kinds.FLEEING) and scene.fighting(person):
            raise Refusal(f"{person.name} is Turned, and can only flee.")
        if stance.handling or stance.treatment or stance.resting or stance.working:
            raise Refusal(f"{person.name} is busy. Use /action name:Stop to break off first.")
        if stance.sprinting:
            raise Refusal(f"{person.name} is sprinting. Slow down first with /action name:Move.")
    person, slot = turns.use_turn(scene, person)
    if slot and not person.stance.acted:
        scene.put(person := with_stance(person, acted=True))
    return person, slot


def _ambush(scene: Table) -> bool:
    fight = scene.current_fight
    return fight.round == 1 and any(c.surprised for c in fight.combatants.values())


def _ambusher(scene: Table, person: Person) -> bool:
    mine, everyone = scene.combatant(person), scene.current_fight.combatants.values()
    return not mine.surprised and any(c.surprised and c.side != mine.side for c in everyone)


def _end_surprise(scene: Table) -> None:
    for fighter in scene.fighters():
        if scene.combatant(fighter).surprised:
            scene.update_combatant(fighter, surprised=False)


def after_surprise(scene: Table) -> None:
    """Once the last ambusher has acted, roll the Initiative that was put off."""
    if not (scene.fight and _ambush(scene)):
        return
    waiting = (scene[slot.who] for slot in scene.fight.slots if slot.rank[0] == SURPRISE)
    if not any(turns.can_act(scene, fighter) for fighter in waiting):
        _roll_put_off(scene)


def roster_changed(scene: Table) -> None:
    """The GM may have taken out the last ambusher, or the last of those who were surprised."""
    slots = scene.current_fight.slots
    if _ambush(scene):
        after_surprise(scene)
    elif any(slot.rank[0] == SURPRISE for slot in slots):
        scene.set_slots(slot for slot in slots if slot.rank[0] != SURPRISE)
        _roll_put_off(scene)
    elif scene.current_fight.round == 1 and not slots and _unrolled(scene):
        _roll_put_off(scene)


def _unrolled(scene: Table) -> list[Person]:
    able = (fighter for fighter in scene.fighters() if turns.can_act(scene, fighter))
    return [fighter for fighter in able if scene.combatant(fighter).initiative is None]


def _roll_put_off(scene: Table) -> None:
    _end_surprise(scene)
    scene.say("The surprise is over.")
    turns.add_slots(scene, turns.roll_in(scene, _unrolled(scene)))


def start_round(scene: Table) -> None:
    first = len(scene.events)
    for fighter in scene.fighters():
        old = fighter.stance
        resting = old.resting and fighter.wounds.bleeding
        fresh = replace(old, guards=(), off_hand_attacks=0, acted=False, reflexes=None, smitten=())
        fresh = replace(fresh, lucky_initiative=False, resting=resting, still=resting)
        if fresh != old:
            scene.put(fighter := replace(fighter, stance=fresh))
        able = turns.can_act(scene, fighter)
        if not able and scene.combatant(fighter).initiative is not None:
            scene.update_combatant(fighter, initiative=None, tie=())
        if fighter.wounds.bleeding and (fighter.stance.still or not able):
            healing.staunch(scene, fighter)
    scene.fold_away(first)
    for fighter in scene.fighters() if _ambush(scene) else ():
        if scene.combatant(fighter).surprised and has_flag(fighter, kinds.ALERT):
            scene.update_combatant(fighter, surprised=False)
            scene.note(fighter, "{} is forewarned, and not surprised.", fighter)
            states.end_flagged(scene, fighter, kinds.ALERT)
    if _ambush(scene):
        if any(_ambusher(scene, c) and turns.can_act(scene, c) for c in scene.fighters()):
            scene.say("Surprise! The ambushers each take an Action before Initiative.")
        else:
            _end_surprise(scene)


def roll_initiative(scene: Table, fighters: Sequence[Person]) -> None:
    if _ambush(scene):
        return
    level: dict[tuple[int, int], list[Person]] = defaultdict(list)
    for fighter in fighters:
        stats = figures(scene.book, fighter)
        bracket = stats.bracket(fighter.wounds.damage)
        result = roll(scene, fighter, "initiative", stats.initiative, bracket, luck=False)
        scene.detail("{}", secret_if(fighter.hidden, Text("{} {}", fighter, result.shown)))
        level[result.total, stats.scores["Q"]].append(fighter)
    for (total, quickness), tied in level.items():
        _roll_off(scene, tied, total, (quickness,))
    fight = scene.current_fight
    if fight.round == 1 and all(slot.rank[0] == SURPRISE for slot in fight.slots):
        for fighter in fighters:
            if COMBAT_REFLEXES in fighter.training.skills or (
                fighter.creature and COMBAT_REFLEXES in fighter.creature.skills
            ):
                _roll_reflexes(scene, scene[fighter.id])


def _roll_off(scene: Table, tied: list[Person], total: int, tie: tuple[int, ...]) -> None:
    if len(tied) == 1:
        scene.update_combatant(tied[0], initiative=total, tie=tie)
        return
    level: dict[int, list[Person]] = defaultdict(list)
    shown = []
    for fighter in tied:
        face = scene.die(fighter, "roll-off", 10)
        level[face].append(fighter)
        shown.append(Text("{} {}", fighter, face))
    line = Text("Roll-off at {}: {}", total, joined(shown, ", "))
    scene.detail("{}", secret_if(any(fighter.hidden for fighter in tied), line))
    for face, still_tied in level.items():
        _roll_off(scene, still_tied, total, (*tie, face))


def _roll_reflexes(scene: Table, fighter: Person) -> None:
    rolled = (scene.combatant(foe).initiative for foe in scene.foes(fighter))
    to_beat = max((initiative for initiative in rolled if initiative is not None), default=None)
    if to_beat is None:
        return
    bonus = skill_roll(scene.book, fighter, COMBAT_REFLEXES).bonus
    bracket = bracket_of(scene.book, fighter)
    result = roll(scene, fighter, COMBAT_REFLEXES, bonus, bracket, luck=False)
    if result.total > to_beat:
        scene.put(with_stance(fighter, reflexes=result.total))
        scene.note(fighter, "{} gains a free Action from Combat Reflexes.", fighter)
        line = Text("It beats every foe's Initiative: {}", result.shown)
    else:
        line = Text("{}'s Combat Reflexes lose to a foe's Initiative: {}", fighter, result.shown)
    scene.detail("{}", secret_if(fighter.hidden, line))


def plan(scene: Table, fighter: Person) -> list[Slot]:
    combatant = scene.combatant(fighter)
    if combatant.initiative is None:
        ambusher = _ambush(scene) and _ambusher(scene, fighter)
        return [Slot(fighter.id, (SURPRISE,), "Surprise")] if ambusher else []
    # The closing 0 puts a latecomer behind those who have already rolled off.
    order = (-combatant.initiative, *(-step for step in combatant.tie), 0)
    count = actions_rolled(scene, fighter)
    slots = [Slot(fighter.id, (number, *order)) for number in range(1, count + 1)]
    if count and fighter.stance.reflexes is not None:
        rank = (REFLEXES, -fighter.stance.reflexes, *order)
        slots.insert(0, Slot(fighter.id, rank, COMBAT_REFLEXES))
    return slots
