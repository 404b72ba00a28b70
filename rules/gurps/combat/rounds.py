"""Turn order, and what is cleared as a turn starts or a fight ends."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules.core.character.effects import MINUTE
from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.combat.lasting import announce_lasting
from rules.core.events.kinds import ActionLost
from rules.core.map import distances
from rules.core.text.names import fold
from rules.core.text.render import Arg, Markdown, Text, joined, secret_if
from rules.gurps.character.model import NEUTRAL_STANCE, GameScene, GurpsCharacter
from rules.gurps.character.stats import Stats, Strike, live_preparation, qp_left, stats_of
from rules.gurps.checks.modifiers import condition_terms
from rules.gurps.combat.range import REACH
from rules.gurps.combat.weapons import usual_strike
from rules.gurps.gear.ammunition import shots_words, with_empties_loaded
from rules.gurps.gear.weapon_lines import label_and_level
from rules.gurps.health.crippling import can_use, crippled_parts
from rules.gurps.health.hindrances import (
    GRAPPLED,
    STUNNED,
    announce_freed,
    attack_terms,
    end_preparation,
    freed,
    has_effect,
    hindrances,
    without_named,
)
from rules.gurps.health.stun import roll_to_recover

MOST_TIE_DICE = 12


def roll_initiative(scene: GameScene, fighters: Sequence[GurpsCharacter]) -> None:
    """Place new fighters in the turn order, by Basic Speed, then DX, then a die.

    The order is fixed for the fight, so those already placed stay where they are.
    """
    fight = scene.current_fight
    for fighter in fighters:
        if fight.combatants[fighter.id].surprised:
            scene.record(ActionLost(fighter, "surprised", "is surprised: no turn this Round"))
    new = [fighter for fighter in fighters if fight.combatants[fighter.id].initiative is None]
    if not new:
        return
    places = {
        who: (combatant.initiative, *combatant.tie)
        for who, combatant in fight.combatants.items()
        if combatant.initiative is not None
    }
    for fighter in new:
        places[fighter.id] = (stats_of(scene.book, fighter.build).speed, fighter.build.dx)
    tied = _break_ties(scene, {who: places[who] for who in fight.combatants if who in places})
    combatants = dict(fight.combatants)
    for who, (initiative, *rest) in tied.items():
        combatants[who] = replace(combatants[who], initiative=initiative, tie=tuple(map(int, rest)))
    scene.fight = replace(fight, combatants=combatants)
    for who, place in tied.items():
        start = len(places[who])
        if faces := place[start:]:
            seen = place[start : _steps_seen(scene, who, tied)]
            public = _tie_line(scene[who], seen) if seen else ""
            scene.detail("{}", secret_if(seen != faces, _tie_line(scene[who], faces), public))


def _tie_line(fighter: GurpsCharacter, faces: Sequence[float]) -> Text:
    dice = ", ".join(f"`d6` = **{int(face)}**" for face in faces)
    return Text("{} rolls for a tie: {}", fighter, Markdown(dice))


def _steps_seen(scene: GameScene, who: int, places: dict[int, tuple[float, ...]]) -> int:
    """How much of a place players may read: what it takes to part it from others in sight."""
    place = places[who]
    level = [c for c in places if c != who and places[c][:2] == place[:2] and not scene[c].hidden]
    # That a player ties with an NPC would give away its Basic Speed and DX.
    if any(scene[c].npc for c in (who, *level)):
        return 0
    shared = (n for c in level for n in range(len(place) + 1) if places[c][:n] == place[:n])
    return max(shared, default=0) + 1


def _break_ties(
    scene: GameScene, places: dict[int, tuple[float, ...]]
) -> dict[int, tuple[float, ...]]:
    """Roll a die for each tied fighter, again and again until nobody is tied."""
    for _ in range(MOST_TIE_DICE):
        starts = Counter(p[:length] for p in places.values() for length in range(2, len(p) + 1))
        level = [who for who, place in places.items() if starts[place] > 1]
        if not level:
            break
        for who in level:
            places[who] += (scene.die(scene[who], "turn order", 6),)
    return places


def plan(scene: GameScene, fighter: GurpsCharacter) -> list[Slot]:
    combatant = scene.combatant(fighter)
    if combatant.surprised:
        return []
    return [Slot(fighter.id, (0, -(combatant.initiative or 0), *[-n for n in combatant.tie]))]


def start_turn(scene: GameScene, fighter: GurpsCharacter, slot: Slot) -> bool:
    """False if a stun has used up the turn."""
    if fighter.stance != NEUTRAL_STANCE:
        scene.put(fighter := replace(fighter, stance=NEUTRAL_STANCE))
    if ready := fighter.preparation:
        kept = None if ready.due else replace(ready, due=True)
        scene.put(fighter := replace(fighter, preparation=kept))
    if fighter.held_by:
        fighter = _check_hold(scene, fighter)
    if has_effect(fighter, STUNNED):
        roll_to_recover(scene, fighter)
        return False
    return True


def roster_changed(scene: GameScene) -> None:
    for fighter in scene.fighters():
        if fighter.held_by:
            _check_hold(scene, fighter)


def _check_hold(scene: GameScene, held: GurpsCharacter) -> GurpsCharacter:
    """Free them if the hold on them cannot last."""
    if not _hold_lasts(scene, held):
        scene.put(held := freed(held))
        announce_freed(scene, held)
    return held


def _hold_lasts(scene: GameScene, held: GurpsCharacter) -> bool:
    """A holder may have been edited out of action, or placed out of reach."""
    if held.held_by not in scene.current_fight.combatants:
        return not scene.has_every_fighter
    gap = distances.between(scene, held.id, held.held_by)
    near = distances.within(scene, gap, REACH, distances.NO_MOVE)
    return near and turns.can_act(scene, scene[held.held_by])


def passed(scene: GameScene, fighter: GurpsCharacter, slot: Slot) -> None:
    """Someone who was stunned after their turn began still rolls as it ends."""
    fighter = end_preparation(scene, fighter)
    if slot.begun and has_effect(fighter, STUNNED):
        roll_to_recover(scene, fighter, passed=True)


def effect_ended(scene: GameScene, character: GurpsCharacter, effect: Effect) -> None:
    if character.held_by and fold(effect.name) == GRAPPLED:
        scene.put(freed(character))


def finish_tasks(scene: GameScene, fighter: GurpsCharacter, leaving: Collection[int]) -> None:
    if fighter.held_by and (fighter.id in leaving or fighter.held_by in leaving):
        scene.put(fighter := freed(fighter))
        if fighter.id not in leaving:
            announce_freed(scene, fighter)
    if fighter.preparation and fighter.preparation.target in leaving:
        scene.put(replace(fighter, preparation=None))


def leave_fight(scene: GameScene, fighter: GurpsCharacter) -> None:
    fighter = replace(fighter, stance=NEUTRAL_STANCE, has_body_control=False, last_strike="")
    fighter = replace(fighter, posture="", preparation=None, reloading=None)
    if scene.fighting(fighter):
        fighter = replace(fighter, had_first_aid=False, rested=0, recovering=0)
        fighter = with_empties_loaded(scene.book, fighter)
    scene.put(fighter)
    if scene.fighting(fighter):
        _wind_down(scene, fighter)


def _wind_down(scene: GameScene, fighter: GurpsCharacter) -> None:
    """End effects with under a minute left, since nobody counts seconds outside a fight."""
    for effect in fighter.effects:
        if effect.seconds is not None and effect.seconds < MINUTE:
            scene.put(without_named(scene[fighter.id], fold(effect.name)))
            turns.announce_end(scene, fighter, effect)
    announce_lasting(scene, fighter, _hindered_by(scene, scene[fighter.id]))
    if (fighter.wounds or fighter.carried_injury) and not (fighter.npc or fighter.dead):
        scene.detail("{} can have one roll of `/action name:First Aid`.", fighter)


def _hindered_by(scene: GameScene, fighter: GurpsCharacter) -> list[str]:
    return [row.name for row in hindrances(scene.book, fighter)] + crippled_parts(fighter)


def _weapon_words(scene: GameScene, fighter: GurpsCharacter, strike: Strike) -> list[str]:
    """A strike's level, what wounds, effects and posture leave of it, and its shots."""
    terms = condition_terms(scene.book, fighter, "attacks")
    terms += attack_terms(scene.book, fighter, melee=strike.use.delivery == "melee")
    change = sum(amount for _, amount in terms)
    now = f" (now {strike.level + change})" if change else ""
    return [label_and_level(strike) + now, shots_words(strike)]


def _reloading_words(fighter: GurpsCharacter, stats: Stats, shown: Strike | None) -> str:
    """An unfinished reload of a weapon that is still in hand, named unless it is the one shown."""
    if not (begun := fighter.reloading):
        return ""
    for strike in stats.strikes:
        if strike.label == begun.strike and strike.weapon.ready:
            return "reloading" if strike is shown else f"reloading {strike.weapon.name}"
    return ""


def turn_note(scene: GameScene, fighter: GurpsCharacter) -> Arg:
    stats = stats_of(scene.book, fighter.build)
    strike = usual_strike(fighter, stats)
    weapon = _weapon_words(scene, fighter, strike) if strike and can_use(fighter, strike) else []
    qp = f"{qp_left(fighter, stats)} QP" if fighter.build.powers else ""
    ritual = f"{fighter.ritual_energy} ritual energy" if fighter.ritual_energy else ""
    ready = live_preparation(fighter, stats)
    hindered = _hindered_by(scene, fighter)
    notes: list[Arg] = [*hindered, *weapon, qp, ritual, _reloading_words(fighter, stats, strike)]
    if ready and ready.target in scene.current_fight.combatants:
        notes.append(Text("{} on {}", ready.kind.title(), scene[ready.target]))
    return secret_if(fighter.npc, joined(notes))
