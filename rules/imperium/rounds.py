"""The Round: surprise, initiative, the two phases, split attacks and what ends it.

Everyone is up once. Whoever could shoot, throw or use a talent is up in the missile phase, and
a melee choice made then becomes an order for their count in the melee phase. Further attacks
join the Round once the first has shown which weapon they are using.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress

from msgspec.structs import replace

from rules.core.character.effects import effect_bonus
from rules.core.combat import turns
from rules.core.combat.fight import Orders, Slot
from rules.core.requests import Attack, Cast, Move, Next, Step
from rules.core.text.render import rolled
from rules.errors import Refusal
from rules.imperium import harm, hazards
from rules.imperium.checks import natural_help
from rules.imperium.figures import BERSERK, IMMOBILISED, agility, left, speed, states
from rules.imperium.inventory import weapons
from rules.imperium.modifiers import attribute_terms
from rules.imperium.options import AMBUSH_ROLL, GROUP_INITIATIVE
from rules.imperium.rolls import Stage, happens, percentile
from rules.imperium.trooper import MELEE, MISSILE, Bout, Trooper, Turn
from rules.maths import half_up

PHASES = ("Missile", "Melee")
# Postures and cover, which end with the fight.
POSITIONS = ("posture", "cover")


def round_of(scene: Stage, trooper: Trooper) -> int:
    """0 for someone who is not fighting."""
    fight = scene.fight
    return fight.round if fight and trooper.id in fight.combatants else 0


def this_round(scene: Stage, trooper: Trooper) -> Turn:
    now = round_of(scene, trooper)
    return trooper.turn if now and trooper.turn.round == now else Turn(now)


def surprised(scene: Stage, trooper: Trooper) -> bool:
    return round_of(scene, trooper) == 1 and scene.combatant(trooper).surprised


def start_round(scene: Stage) -> None:
    if scene.current_fight.round > 1:
        return
    for victim in scene.fighters():
        if surprised(scene, victim) and turns.can_act(scene, victim):
            if scene.is_on(AMBUSH_ROLL) and _alert(scene, victim):
                scene.update_combatant(victim, surprised=False)
                scene.note(victim, "{} sees the ambush coming.", victim)
            else:
                scene.note(victim, "{} is surprised: no action or dodge this Round.", victim)


def _alert(scene: Stage, victim: Trooper) -> bool:
    first, alert = len(scene.events), False
    for talent in map(scene.book.talents.__getitem__, victim.talents):
        # It is never let take their last point of MS, which would leave them catatonic.
        able = talent.ill_will_chance and left(victim, "MS") > talent.cost
        if able and not alert and happens(scene, victim, talent.name, talent.ill_will_chance or 0):
            scene.put(harm.lose(victim, "MS", talent.cost))
            alert = True
    if not alert:
        terms = attribute_terms(scene.book, victim, "Wis")
        terms += natural_help(scene.book, victim, "against ambush")
        alert = percentile(scene, victim, "Ambush", terms).success
    if victim.hidden:
        scene.keep_secret(first)
    return alert


def roll_initiative(scene: Stage, fighters: Sequence[Trooper]) -> None:
    fight = scene.current_fight
    by_side = _roll_sides(scene, fighters) if scene.is_on(GROUP_INITIATIVE) else None
    combatants = dict(fight.combatants)
    joined = {who: place for place, who in enumerate(combatants)}
    for fighter in fighters:
        combatant = combatants[fighter.id]
        if by_side:
            total = by_side[combatant.side]
        else:
            face, pace = scene.die(fighter, "initiative", 10), speed(scene.book, fighter)
            bonus = effect_bonus(fighter, "initiative") if fighter.effects else 0
            total = face + pace + bonus
            working = f"D10 ({face}) {pace:+} Speed" + (f" {bonus:+} effects" if bonus else "")
            scene.detail("{} {}", fighter, rolled(working, total, secret=fighter.npc))
            if fighter.hidden:
                scene.keep_secret(len(scene.events) - 1)
        tie = (agility(scene.book, fighter), -joined[fighter.id])
        combatants[fighter.id] = replace(combatant, initiative=total, tie=tie)
    scene.fight = replace(fight, combatants=combatants)


def _roll_sides(scene: Stage, fighters: Sequence[Trooper]) -> dict[str, float]:
    """Sides that tie roll again. A latecomer takes their side's figure."""
    fight, new = scene.current_fight, {fighter.id for fighter in fighters}
    totals = {
        combatant.side: combatant.initiative
        for who, combatant in fight.combatants.items()
        if fight.slots and who not in new and combatant.initiative is not None
        if turns.can_act(scene, scene[who])
    }
    sides: dict[str, list[Trooper]] = {}
    for fighter in fighters:
        if (side := scene.combatant(fighter).side) not in totals:
            sides.setdefault(side, []).append(fighter)
    rolling = list(sides)
    # With more sides than faces some must tie, and the order of joining settles it.
    for _ in range(20):
        for side in rolling:
            face = scene.die(sides[side][0], "initiative", 10)
            bonus = max((effect_bonus(member, "initiative") for member in sides[side]), key=abs)
            totals[side] = face + bonus
            working = f"D10 ({face})" + (f" {bonus:+} effects" if bonus else "")
            secret = all(member.npc for member in sides[side])
            scene.detail("{} {}", side, rolled(working, face + bonus, secret=secret))
        rolling = [side for side in sides if list(totals.values()).count(totals[side]) > 1]
        if not rolling:
            break
    return totals


def counts(initiative: int, attacks: int) -> list[int]:
    return [half_up(initiative * k, attacks) for k in range(attacks, 0, -1)]


def _slots(scene: Stage, fighter: Trooper, phase: int, attacks: int) -> list[Slot]:
    combatant = scene.combatant(fighter)
    initiative = combatant.initiative or 0
    agl, joined = combatant.tie or (0, 0)
    ranks: list[tuple[float, ...]]
    if scene.is_on(GROUP_INITIATIVE):
        ranks = [(phase, k, -initiative, -agl, -joined) for k in range(attacks)]
    else:
        # A GM may set a fraction, to place someone between two others.
        split = [initiative, *counts(int(initiative), attacks)[1:]] if attacks > 1 else [initiative]
        ranks = [(phase, -count, -agl, -joined, k) for k, count in enumerate(split)]
    return [Slot(fighter.id, rank, PHASES[phase]) for rank in ranks]


def plan(scene: Stage, fighter: Trooper) -> list[Slot]:
    turn = this_round(scene, fighter)
    if turn.phase is not None:
        return _slots(scene, fighter, turn.phase, turn.attacks)
    if fighter.bout.busy_until >= turn.round or surprised(scene, fighter):
        return []
    return _slots(scene, fighter, MISSILE if _has_missiles(scene, fighter) else MELEE, 1)


def _has_missiles(scene: Stage, fighter: Trooper) -> bool:
    if fighter.talents:
        return True
    return (
        bool(fighter.items)
        and IMMOBILISED not in states(fighter)
        and any(
            item.count > item.away and (weapon.thrown_as or not weapon.melee)
            for _, item, weapon in weapons(scene.book, fighter)
        )
    )


def require_turn(scene: Stage, trooper: Trooper, *, bodily: bool = True) -> Slot | None:
    """Refuse someone who cannot act now, before anything else is said to be wrong."""
    if not turns.can_act(scene, trooper):
        raise Refusal(f"{trooper.name} cannot act: {turns.condition(scene, trooper).words}.")
    slot = turns.slot_for(scene, trooper)
    if bodily and IMMOBILISED in states(trooper):
        raise Refusal(f"{trooper.name} is held fast. Try /action name:Escape.")
    return slot


def take_turn(
    scene: Stage,
    request: Step,
    phase: int,
    *,
    using: str = "",
    attacks: int = 1,
    dual: bool = False,
    limb: str = "",
) -> bool:
    """Spend their slot. False if the request has been put off until the melee phase.

    Only attacks that are `using` the same thing share a Round.
    """
    trooper = scene[request.who]
    slot = turns.slot_for(scene, trooper)
    bout = replace(trooper.bout, aim=None) if trooper.bout.aim else trooper.bout
    if slot is None:
        scene.put(replace(trooper, bout=bout))
        return True
    turn = this_round(scene, trooper)
    if turn.made and not (using and using == turn.using):
        raise Refusal(
            f"{trooper.name} has already attacked this Round, and can only go on with the same "
            "weapon. Use /attack, or pass with /init next."
        )
    if phase < slot.rank[0] and not scene.by_gm:
        raise Refusal("The missile phase is over for this Round. Fight hand to hand, or pass.")
    if phase == MELEE and must_wait(scene, trooper, slot):
        put_off(scene, trooper, slot, request)
        return False
    turns.drop_slot(scene, slot)
    if turn.declared:
        _restore_orders(scene, trooper)
    if turn.made:
        attacks, dual = turn.attacks, turn.dual
    elif attacks > 1:
        turns.add_slots(scene, _slots(scene, trooper, phase, attacks)[1:])
    limbs = (*turn.limbs, limb) if limb else turn.limbs
    mode = (request.mode or turn.mode) if isinstance(request, Attack) else ""
    turn = Turn(turn.round, turn.dodges, phase, using, mode, dual, attacks, turn.made + 1, limbs)
    scene.put(trooper.counting(turn=turn, bout=bout))
    return True


def must_wait(scene: Stage, trooper: Trooper, slot: Slot) -> bool:
    """Whether anyone acts between this slot and their count in the melee phase."""
    fight = scene.current_fight
    if slot.rank[0] == MELEE or not slot.begun or fight.by_sides:
        return False
    (later,) = _slots(scene, trooper, MELEE, 1)
    return any(s.rank < later.rank and s.who != trooper.id and not s.held for s in fight.slots)


def put_off(scene: Stage, trooper: Trooper, slot: Slot, request: Step | None) -> None:
    """Move them to the melee phase, with what they will do there if they have said."""
    turns.drop_slot(scene, slot)
    turns.add_slots(scene, _slots(scene, trooper, MELEE, 1))
    turn = replace(this_round(scene, trooper), phase=MELEE)
    if request:
        standing = scene.combatant(trooper).orders
        turn = replace(turn, declared=request, orders=standing, by_gm=scene.by_gm)
        then: Step = request if isinstance(request, Attack) else Next()
        scene.update_combatant(trooper, orders=Orders(turn.round, (request,), then))
    scene.put(trooper.counting(turn=turn, bout=replace(trooper.bout, aim=None)))
    later_words = ", and will then act as declared" if request else ""
    scene.note(trooper, "{} waits for the melee phase{}.", trooper, later_words)


def _restore_orders(scene: Stage, trooper: Trooper) -> None:
    """Give back the orders that a declaration stood in for, unless they have given new ones."""
    turn, orders = this_round(scene, trooper), scene.combatant(trooper).orders
    if orders and orders.steps == (turn.declared,):
        scene.update_combatant(trooper, orders=turn.orders)


def start_turn(scene: Stage, fighter: Trooper, slot: Slot) -> bool:
    """A trance ends in its talent. If that no longer makes sense, they choose again."""
    trance = fighter.bout.trance
    return trance is None or not slot.begun or not _end_trance(scene, fighter, trance)


def _end_trance(scene: Stage, fighter: Trooper, trance: Cast) -> bool:
    """Whether the talent could be used."""
    mark = scene.mark()
    try:
        scene.system.rules[Cast](scene, trance)
    except Refusal:
        scene.rewind(mark)
        scene.put(replace(fighter, bout=replace(fighter.bout, trance=None)))
        scene.note(fighter, "{}'s trance comes to nothing.", fighter)
        return False
    return True


def finish_tasks(scene: Stage, fighter: Trooper, leaving: Collection[int]) -> None:
    """A trance ends in its talent, and what waited for the melee phase is done, unless a blow."""
    if fighter.id not in leaving:
        return
    if fighter.bout.trance:
        _end_trance(scene, fighter, fighter.bout.trance)
    declared = this_round(scene, fighter).declared
    if declared is None or not turns.can_act(scene, fighter):
        return
    if not isinstance(declared, Attack | Move):
        mark = scene.mark()
        with suppress(Refusal):
            # They need no longer wait for their count.
            end_attacks(scene, fighter)
            scene.system.rules[type(declared)](scene, declared)
            return
        scene.rewind(mark)
    scene.note(fighter, "{} does not get to act as declared.", fighter)


def end_attacks(scene: Stage, trooper: Trooper) -> None:
    """Give up whatever is left of their Round."""
    if scene.fight and scene.fight.actions_left(trooper.id):
        scene.set_slots(slot for slot in scene.fight.slots if slot.who != trooper.id)


def keep_busy(scene: Stage, trooper: Trooper, rounds: int) -> None:
    """They have no turn in this many Rounds after this one."""
    trooper = scene[trooper.id]
    if rounds and (now := round_of(scene, trooper)):
        until = max(trooper.bout.busy_until, now + rounds)
        scene.put(replace(trooper, bout=replace(trooper.bout, busy_until=until)))


def end_round(scene: Stage) -> None:
    for fighter in scene.fighters():
        first = len(scene.events)
        if fighter.turn.declared:
            _restore_orders(scene, fighter)
        if (fighter.wounds or fighter.effects) and not turns.condition(scene, fighter).dead:
            harm.bleed(scene, fighter)
        if fighter.harms:
            harm.fester(scene, fighter)
        if fighter.effects and hazards.irradiated(fighter):
            hazards.irradiate(scene, scene[fighter.id])
        if fighter.hidden:
            scene.keep_secret(first)


def leave_fight(scene: Stage, fighter: Trooper) -> None:
    """Thrown weapons are picked up, and armour can be repaired afresh."""
    fighter = harm.set_free(fighter)
    items = (replace(item, away=0, ready=0, hangs=0, repaired=False) for item in fighter.items)
    effects = (e for e in fighter.effects if e.family not in POSITIONS and BERSERK not in e.flags)
    scene.put(
        replace(fighter, items=tuple(items), effects=tuple(effects), turn=Turn(), bout=Bout())
    )
    if (fighter.wounds or fighter.harms) and not turns.condition(scene, fighter).dead:
        need = "is still bleeding: use /action name:Bind Wound" if fighter.wounds else ""
        scene.note(fighter, "{} {}.", fighter, need or "will suffer on as /rest passes time")
