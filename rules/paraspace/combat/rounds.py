"""Initiative, surprise and the order of Actions in a Round (ParaSpace, pp. 53-55)."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.character.effects import has_flag
from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.events.kinds import Announced
from rules.core.text.render import Text, joined, secret_if
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.model import ParaSpaceCharacter, with_stance
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.checks.roll import roll, skill_roll
from rules.paraspace.combat.action_count import actions_rolled
from rules.paraspace.health.bleeding import roll_to_stop_bleeding
from rules.paraspace.powers import ongoing

SURPRISE, REFLEXES = -2, -1
COMBAT_REFLEXES = "Combat Reflexes"


def _ambush(scene: GameScene) -> bool:
    fight = scene.current_fight
    return fight.round == 1 and any(c.surprised for c in fight.combatants.values())


def _ambusher(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    mine, everyone = scene.combatant(character), scene.current_fight.combatants.values()
    return not mine.surprised and any(c.surprised and c.side != mine.side for c in everyone)


def _ambusher_in_sight(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    """Whether players can see both this ambusher and someone whom they surprise."""
    if character.hidden or scene.combatant(character).surprised:
        return False
    return any(scene.combatant(foe).surprised and not foe.hidden for foe in scene.foes(character))


def _end_surprise(scene: GameScene) -> None:
    for fighter in scene.fighters():
        if scene.combatant(fighter).surprised:
            scene.update_combatant(fighter, surprised=False)


def after_surprise(scene: GameScene) -> None:
    """Once the last ambusher has acted, roll the Initiative that was put off."""
    if not (scene.fight and _ambush(scene)):
        return
    waiting = (scene[slot.who] for slot in scene.fight.slots if slot.rank[0] == SURPRISE)
    if not any(turns.can_act(scene, fighter) for fighter in waiting):
        _roll_delayed_initiative(scene)


def roster_changed(scene: GameScene) -> None:
    """End the surprise if the GM has removed the last ambusher or the last one surprised."""
    slots = scene.current_fight.slots
    if _ambush(scene):
        after_surprise(scene)
    elif any(slot.rank[0] == SURPRISE for slot in slots):
        scene.set_slots(slot for slot in slots if slot.rank[0] != SURPRISE)
        _roll_delayed_initiative(scene)
    elif scene.current_fight.round == 1 and not slots and _unrolled(scene):
        _roll_delayed_initiative(scene)


def _unrolled(scene: GameScene) -> list[ParaSpaceCharacter]:
    able = (fighter for fighter in scene.fighters() if turns.can_act(scene, fighter))
    return [fighter for fighter in able if scene.combatant(fighter).initiative is None]


def _roll_delayed_initiative(scene: GameScene) -> None:
    seen = any(_ambusher_in_sight(scene, fighter) for fighter in scene.fighters())
    _end_surprise(scene)
    # As news, so that no summary merges what came before it with what came after.
    news = secret_if(not seen, "The surprise is over. Initiative is rolled.")
    with scene.events.interlude():
        scene.record(Announced(news, not seen))
        turns.add_slots(scene, turns.roll_in(scene, _unrolled(scene)))


def start_round(scene: GameScene) -> None:
    with scene.events.folded():
        for fighter in scene.fighters():
            old = fighter.stance
            resting = old.resting and fighter.wounds.bleeding
            fresh = replace(
                old, guards=(), off_hand_attacks=0, acted=False, reflexes=None, smitten=()
            )
            fresh = replace(fresh, lucky_initiative=False, resting=resting, still=resting)
            if fresh != old:
                scene.put(fighter := replace(fighter, stance=fresh))
            able = turns.can_act(scene, fighter)
            if not able and scene.combatant(fighter).initiative is not None:
                scene.update_combatant(fighter, initiative=None, tie=())
            if fighter.wounds.bleeding and (fighter.stance.still or not able):
                roll_to_stop_bleeding(scene, fighter)
    for fighter in scene.fighters() if _ambush(scene) else ():
        if scene.combatant(fighter).surprised and has_flag(fighter, effect_kinds.ALERT):
            scene.update_combatant(fighter, surprised=False)
            scene.note(fighter, "{} is forewarned, and not surprised.", fighter)
            ongoing.end_flagged(scene, fighter, effect_kinds.ALERT)
    if _ambush(scene):
        ambushers = [c for c in scene.fighters() if _ambusher(scene, c) and turns.can_act(scene, c)]
        if ambushers:
            seen = any(_ambusher_in_sight(scene, ambusher) for ambusher in ambushers)
            line = "Surprise! The ambushers each take an Action before Initiative."
            scene.record(Announced(secret_if(not seen, line), not seen))
        else:
            _end_surprise(scene)


def roll_initiative(scene: GameScene, fighters: Sequence[ParaSpaceCharacter]) -> None:
    if _ambush(scene):
        return
    level: dict[tuple[int, int], list[ParaSpaceCharacter]] = defaultdict(list)
    for fighter in fighters:
        stats = stats_of(scene.book, fighter)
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


def _roll_off(
    scene: GameScene, tied: list[ParaSpaceCharacter], total: int, tie: tuple[int, ...]
) -> None:
    if len(tied) == 1:
        scene.update_combatant(tied[0], initiative=total, tie=tie)
        return
    level: dict[int, list[ParaSpaceCharacter]] = defaultdict(list)
    shown, seen = [], []
    for fighter in tied:
        face = scene.die(fighter, "roll-off", 10)
        level[face].append(fighter)
        shown.append(Text("{} {}", fighter, face))
        if not fighter.hidden:
            seen.append(shown[-1])
    line = Text("Roll-off at {}: {}", total, joined(shown, ", "))
    public = Text("Roll-off at {}: {}", total, joined(seen, ", ")) if len(seen) > 1 else ""
    scene.detail("{}", secret_if(len(seen) < len(tied), line, public))
    for face, still_tied in level.items():
        _roll_off(scene, still_tied, total, (*tie, face))


def _faces_foe_in_sight(scene: GameScene, fighter: ParaSpaceCharacter) -> bool:
    seen = (foe for foe in scene.foes(fighter) if not foe.hidden)
    return any(scene.combatant(foe).initiative is not None for foe in seen)


def _roll_reflexes(scene: GameScene, fighter: ParaSpaceCharacter) -> None:
    rolled = (scene.combatant(foe).initiative for foe in scene.foes(fighter))
    to_beat = max((initiative for initiative in rolled if initiative is not None), default=None)
    if to_beat is None:
        return
    bonus = skill_roll(scene.book, fighter, COMBAT_REFLEXES).bonus
    bracket = bracket_of(scene.book, fighter)
    result = roll(scene, fighter, COMBAT_REFLEXES, bonus, bracket, luck=False)
    if result.total > to_beat:
        scene.put(with_stance(fighter, reflexes=result.total))
        secret = fighter.hidden or not _faces_foe_in_sight(scene, fighter)
        gain = Text("{} gains a free Action from Combat Reflexes.", fighter)
        scene.say("{}", secret_if(secret, gain))
        line = Text("It beats every foe's Initiative: {}", result.shown)
    else:
        # Every loss is secret, or the silence after losing to a hidden foe would give it away.
        secret = True
        line = Text("{}'s Combat Reflexes lose to a foe's Initiative: {}", fighter, result.shown)
    scene.detail("{}", secret_if(secret, line))


def plan(scene: GameScene, fighter: ParaSpaceCharacter) -> list[Slot]:
    combatant = scene.combatant(fighter)
    if combatant.initiative is None:
        if not (_ambush(scene) and _ambusher(scene, fighter)):
            return []
        named = fighter.hidden or _ambusher_in_sight(scene, fighter)
        return [Slot(fighter.id, (SURPRISE,), "Surprise" if named else "")]
    # The closing 0 puts a latecomer behind those who have already rolled off.
    order = (-combatant.initiative, *(-step for step in combatant.tie), 0)
    count = actions_rolled(scene, fighter)
    slots = [Slot(fighter.id, (number, *order)) for number in range(1, count + 1)]
    if count and fighter.stance.reflexes is not None:
        rank = (REFLEXES, -fighter.stance.reflexes, *order)
        phase = COMBAT_REFLEXES if _faces_foe_in_sight(scene, fighter) else ""
        slots.insert(0, Slot(fighter.id, rank, phase))
    if _ambush(scene):
        # The GM has set their Initiative early, which costs them no surprise Action.
        theirs = (slot for slot in scene.current_fight.slots if slot.who == fighter.id)
        slots[:0] = [slot for slot in theirs if slot.rank[0] == SURPRISE]
    return slots
