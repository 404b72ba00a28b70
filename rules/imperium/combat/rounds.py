"""The Round: surprise, initiative, the two phases, and the slots in which characters act.

Everyone starts with one slot. Whoever could shoot, throw or use a talent has it in the missile
phase, and a melee choice made then becomes an order for their count in the melee phase. Slots for
further attacks are added once the first attack has shown which weapon they are using.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.character.effects import effect_bonus
from rules.core.combat import turns
from rules.core.combat.fight import Orders, Slot
from rules.core.events.kinds import ActionLost
from rules.core.orders.orders import runnable
from rules.core.requests import Attack, Move, Next, Step
from rules.core.text.render import Text, rolled, secret_if
from rules.errors import Advice, NotThisRound, OutOfTurn, Refusal
from rules.imperium.character.model import MELEE, MISSILE, GameScene, ImperiumCharacter, Turn
from rules.imperium.character.stats import agility, points_left, speed
from rules.imperium.checks.modifiers import attribute_terms, natural_ability_terms
from rules.imperium.checks.roll import percentile, roll_chance
from rules.imperium.gear.inventory import weapons
from rules.imperium.health import injury
from rules.imperium.health.wounds import IMMOBILISED, is_down, states
from rules.imperium.options import AMBUSH_ROLL, GROUP_INITIATIVE
from rules.maths import half_up

PHASES = ("Missile", "Melee")
# Postures and cover, which end with the fight.
POSITIONS = ("posture", "cover")
ROUND_SECONDS = 10


def round_of(scene: GameScene, character: ImperiumCharacter) -> int:
    """The number of the Round, or 0 for someone who is not fighting."""
    fight = scene.fight
    return fight.round if fight and character.id in fight.combatants else 0


def this_round(scene: GameScene, character: ImperiumCharacter) -> Turn:
    """What they have done so far in the current Round."""
    fight = scene.fight
    if not (fight and fight.round and character.id in fight.combatants):
        return Turn()
    return character.turn if character.turn.round == fight.round else Turn(fight.round)


def surprised(scene: GameScene, character: ImperiumCharacter) -> bool:
    fight = scene.fight
    combatant = fight.combatants.get(character.id) if fight and fight.round == 1 else None
    return combatant is not None and combatant.surprised


def start_round(scene: GameScene) -> None:
    if scene.current_fight.round > 1:
        return
    for victim in scene.fighters():
        if surprised(scene, victim) and turns.can_act(scene, victim):
            with scene.events.secret(victim.hidden) as outcome:
                alert = scene.is_on(AMBUSH_ROLL) and _notices_ambush(scene, victim)
            if alert:
                scene.update_combatant(victim, surprised=False)
                outcome.say("{} sees the ambush coming.", victim)
            else:
                deed = "is surprised: no action or dodge this Round"
                outcome.lead(ActionLost(victim, "surprised", deed))


def _notices_ambush(scene: GameScene, victim: ImperiumCharacter) -> bool:
    alert = False
    for talent in map(scene.book.talents.__getitem__, victim.talents):
        # Danger Sense never spends their last MS, which would leave them catatonic.
        able = talent.ill_will_chance and points_left(victim, "MS") > talent.cost
        if (
            able
            and not alert
            and roll_chance(scene, victim, talent.name, talent.ill_will_chance or 0)
        ):
            with scene.events.caused(victim, talent.name):
                scene.put(victim := injury.lose_points(victim, "MS", talent.cost))
            left = points_left(victim, "MS")
            paid = Text("{} costs {} MS, leaving {}.", talent.name, talent.cost, left)
            scene.detail("{}", secret_if(victim.npc, paid))
            alert = True
    if not alert:
        terms = attribute_terms(scene.book, victim, "Wis")
        terms += natural_ability_terms(scene.book, victim, "against ambush")
        alert = percentile(scene, victim, "Ambush", terms).success
    return alert


def roll_initiative(scene: GameScene, fighters: Sequence[ImperiumCharacter]) -> None:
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
            if scene.events.kept:
                working = f"D10 ({face}) {pace:+} Speed" + (f" {bonus:+} effects" if bonus else "")
                with scene.events.secret(fighter.hidden):
                    scene.detail("{} {}", fighter, rolled(working, total, secret=fighter.npc))
        tie = (agility(scene.book, fighter), -joined[fighter.id])
        combatants[fighter.id] = replace(combatant, initiative=total, tie=tie)
    scene.fight = replace(fight, combatants=combatants)


def _roll_sides(scene: GameScene, fighters: Sequence[ImperiumCharacter]) -> dict[str, float]:
    """Roll group initiative. Sides that tie roll again, and a latecomer takes their side's roll.

    A hidden NPC counts towards its side's roll only if none of that side is in sight.
    """
    fight, new = scene.current_fight, {fighter.id for fighter in fighters}
    seen = {scene.combatant(fighter).side for fighter in scene.fighters() if not fighter.hidden}
    totals = {
        combatant.side: combatant.initiative
        for who, combatant in fight.combatants.items()
        if fight.slots and who not in new and combatant.initiative is not None
        if turns.can_act(scene, scene[who]) and not (scene[who].hidden and combatant.side in seen)
    }
    sides: dict[str, list[ImperiumCharacter]] = {}
    for fighter in sorted(fighters, key=lambda fighter: fighter.hidden):
        if (side := scene.combatant(fighter).side) not in totals:
            members = sides.setdefault(side, [])
            if not (fighter.hidden and members and not members[0].hidden):
                members.append(fighter)
    rolling = list(sides)
    shown_sides = seen - {side for side, members in sides.items() if members[0].hidden}
    # With more sides than faces some must tie, and the order of joining settles it.
    for _ in range(20):
        rolls = {}
        for side in rolling:
            face = scene.die(sides[side][0], "initiative", 10)
            bonus = max((effect_bonus(member, "initiative") for member in sides[side]), key=abs)
            totals[side] = face + bonus
            working = f"D10 ({face})" + (f" {bonus:+} effects" if bonus else "")
            secret = all(member.npc for member in sides[side])
            rolls[side] = rolled(working, face + bonus, secret=secret)
        for side, shown in rolls.items():
            tied = {other for other in totals if other != side and totals[other] == totals[side]}
            # A second roll with no tie in sight would tell of a hidden side.
            with scene.events.secret(
                side not in shown_sides or bool(tied and not tied & shown_sides)
            ):
                scene.detail("{} {}{}", side, shown, ", a tie" * bool(tied))
        rolling = [side for side in sides if list(totals.values()).count(totals[side]) > 1]
        if not rolling:
            break
    return totals


def attack_counts(initiative: int, attacks: int) -> list[int]:
    """The initiative counts on which several attacks fall, spread evenly from the first."""
    return [half_up(initiative * k, attacks) for k in range(attacks, 0, -1)]


def _slots(scene: GameScene, fighter: ImperiumCharacter, phase: int, attacks: int) -> list[Slot]:
    combatant = scene.combatant(fighter)
    initiative = combatant.initiative or 0
    agl, joined = combatant.tie or (0, 0)
    # A GM may set a fraction, to place someone between two others.
    counts = [initiative]
    if attacks > 1:
        counts += attack_counts(int(initiative), attacks)[1:]
    by_group, slots = scene.is_on(GROUP_INITIATIVE), []
    for k, count in enumerate(counts):
        rank = (
            (phase, k, -initiative, -agl, -joined)
            if by_group
            else (phase, -count, -agl, -joined, k)
        )
        slots.append(Slot(fighter.id, rank, PHASES[phase]))
    return slots


def plan(scene: GameScene, fighter: ImperiumCharacter) -> list[Slot]:
    """The slots that a fighter has in this Round."""
    turn = this_round(scene, fighter)
    if turn.phase is not None:
        return _slots(scene, fighter, turn.phase, turn.attacks)
    if fighter.fight_state.busy_until >= turn.round or surprised(scene, fighter):
        return []
    return _slots(scene, fighter, MISSILE if _has_missiles(scene, fighter) else MELEE, 1)


def earlier_slot(scene: GameScene, fighter: ImperiumCharacter) -> Slot | None:
    """Their place in the missile phase, if they could use it and have not chosen a phase."""
    if this_round(scene, fighter).phase is None and _has_missiles(scene, fighter):
        return _slots(scene, fighter, MISSILE, 1)[0]
    return None


def later_slot(scene: GameScene, missed: Slot) -> Slot | None:
    """A place in the melee phase, for a latecomer who has not chosen a phase."""
    fighter = scene[missed.who]
    return _slots(scene, fighter, MELEE, 1)[0] if this_round(scene, fighter).phase is None else None


def in_melee_phase(scene: GameScene, fighter: ImperiumCharacter) -> bool:
    """Whether their next slot is in the melee phase."""
    theirs = (slot for slot in scene.fight.slots if slot.who == fighter.id) if scene.fight else ()
    return any(slot.rank[0] == MELEE for slot in theirs)


def holds_missile_slot(scene: GameScene, fighter: ImperiumCharacter) -> bool:
    """Whether they have held a turn from the missile phase, which is good for a shot all Round."""
    theirs = (slot for slot in scene.fight.slots if slot.who == fighter.id) if scene.fight else ()
    return any(slot.held and slot.rank[0] == MISSILE for slot in theirs)


def _has_missiles(scene: GameScene, fighter: ImperiumCharacter) -> bool:
    if fighter.talents:
        return True
    if fighter.items and IMMOBILISED not in states(fighter):
        for _, item, weapon in weapons(scene.book, fighter):
            if item.count > item.on_ground and (weapon.thrown_as or not weapon.melee):
                return True
    return False


def require_turn(
    scene: GameScene, character: ImperiumCharacter, *, bodily: bool = True
) -> Slot | None:
    """Refuse someone who cannot act now, before anything else is said to be wrong."""
    if not turns.can_act(scene, character):
        raise Refusal(f"{character.name} cannot act: {turns.condition(scene, character).words}.")
    if surprised(scene, character) and not (
        scene.by_gm or scene.current_fight.actions_left(character.id)
    ):
        raise OutOfTurn(f"{character.name} is surprised, and can do nothing this Round.")
    slot = turns.slot_for(scene, character)
    if bodily and character.effects and IMMOBILISED in states(character):
        advice = "Try /action name:Escape."
        if slot and this_round(scene, character).made:
            advice = "Pass with /init next, and try /action name:Escape in the next Round."
        raise Refusal(f"{character.name} is held fast.", advice)
    return slot


def require_allowed(
    scene: GameScene, character: ImperiumCharacter, slot: Slot, phase: int, using: str
) -> None:
    """Refuse a change of weapon in the middle of a Round, or a step whose phase has gone by."""
    turn = this_round(scene, character)
    if turn.made and not (using and using == turn.using):
        raise NotThisRound(
            f"{character.name} has already attacked this Round, and can only go on with the same "
            "weapon.",
            Advice("Use /attack.", to_pass=True),
        )
    if phase < slot.rank[0] and not scene.by_gm:
        raise NotThisRound("The missile phase is over for this Round. Fight hand to hand, or pass.")


def take_turn(
    scene: GameScene,
    request: Step,
    phase: int,
    *,
    using: str = "",
    attacks: int = 1,
    dual: bool = False,
    natural_attack: str = "",
) -> bool:
    """Spend their slot. False if the request has been put off until the melee phase.

    Only attacks that are `using` the same thing share a Round.
    """
    character = scene[request.who]
    slot = turns.slot_for(scene, character)
    fight_state = (
        replace(character.fight_state, aim=None)
        if character.fight_state.aim
        else character.fight_state
    )
    if slot is None:
        scene.put(replace(character, fight_state=fight_state))
        return True
    turn = this_round(scene, character)
    require_allowed(scene, character, slot, phase, using)
    if phase == MELEE and must_wait(scene, character, slot):
        wait_for_melee(scene, character, slot, request)
        return False
    if turn.declared:
        restore_orders(scene, character)
    if turn.made:
        attacks, dual = turn.attacks, turn.dual
    elif attacks > 1:
        turns.add_slots(scene, _slots(scene, character, phase, attacks)[1:])
    # Only now, since a side with no slot left would lose its place in the Round.
    turns.drop_slot(scene, slot)
    natural_attacks = (
        (*turn.natural_attacks, natural_attack) if natural_attack else turn.natural_attacks
    )
    mode = (request.mode or turn.mode) if isinstance(request, Attack) else ""
    turn = Turn(
        turn.round, turn.dodges, phase, using, mode, dual, attacks, turn.made + 1, natural_attacks
    )
    scene.put(replace(character, turn=turn, fight_state=fight_state))
    return True


def must_wait(scene: GameScene, character: ImperiumCharacter, slot: Slot) -> bool:
    """Whether anyone acts between this slot and their count in the melee phase."""
    if slot.rank[0] == MELEE or not slot.begun or scene.current_fight.by_sides:
        return False
    (later,) = _slots(scene, character, MELEE, 1)
    for other in scene.current_fight.slots:
        if other.rank < later.rank and other.who != character.id and not other.held:
            return True
    return False


def wait_for_melee(
    scene: GameScene, character: ImperiumCharacter, slot: Slot, request: Step | None
) -> None:
    """Move them to the melee phase, with what they will do there if they have said."""
    on_orders = runnable(scene, character.id)
    turns.drop_slot(scene, slot)
    turns.add_slots(scene, _slots(scene, character, MELEE, 1))
    turn = replace(this_round(scene, character), phase=MELEE)
    if request:
        standing = scene.combatant(character).orders
        why = "there is no longer any need to move" if isinstance(request, Move) else ""
        then: Step = request if isinstance(request, Attack) else Next(why=why)
        fallen = any(is_down(scene[who]) for who in request.targets[:1])
        # They choose again if the target drops meanwhile, unless their orders say who is next.
        declared = Orders(
            turn.round, (request,), then, only=True, on_fallen=fallen, by_gm=scene.gm_chose
        )
        if on_orders:
            # Their choice of foe still holds. The condition moves over, so that it happens once.
            declared = replace(
                declared,
                next_targets=on_orders.next_targets,
                pick=on_orders.pick,
                only=on_orders.only,
                condition=on_orders.condition,
                overdue=on_orders.overdue,
            )
            standing = replace(on_orders, condition=None)
        turn = replace(turn, declared=request, orders=standing, by_gm=scene.by_gm)
        scene.update_combatant(character, orders=declared)
    scene.put(replace(character, turn=turn, fight_state=replace(character.fight_state, aim=None)))
    if on_orders:
        # What they then do is all that a summary needs.
        with scene.events.secret(character.hidden):
            scene.detail("{} waits for the melee phase.", character)
        return
    later_words = ", and will then act as declared" if request else ""
    scene.upkeep(character, "{} waits for the melee phase{}.", character, later_words)


def declared_step(scene: GameScene, character: ImperiumCharacter) -> Step | None:
    """What they declared for the melee phase, unless they have since cancelled or replaced it."""
    declared, orders = this_round(scene, character).declared, scene.combatant(character).orders
    return declared if orders and orders.steps[:1] == (declared,) else None


def has_declared(scene: GameScene, character: ImperiumCharacter) -> bool:
    """Whether they gave no orders, and have only what they declared for the melee phase."""
    turn, orders = this_round(scene, character), scene.combatant(character).orders
    return bool(orders and orders.steps == (turn.declared,) and turn.orders is None)


def orders_set_aside(scene: GameScene, character: ImperiumCharacter) -> Orders | None:
    """The standing orders that a declared action has replaced for now, if any."""
    turn, orders = this_round(scene, character), scene.combatant(character).orders
    if not (turn.orders and orders and orders.steps == (turn.declared,)):
        return None
    return replace(turn.orders, condition=orders.condition or turn.orders.condition)


def restore_orders(scene: GameScene, character: ImperiumCharacter) -> None:
    """Put back the standing orders that a declared action replaced, unless they gave new ones."""
    turn, orders = this_round(scene, character), scene.combatant(character).orders
    if orders and orders.steps == (turn.declared,):
        scene.update_combatant(character, orders=orders_set_aside(scene, character))


def end_attacks(scene: GameScene, character: ImperiumCharacter) -> None:
    """Give up whatever is left of their Round, and anything that they declared for it."""
    if scene.fight and scene.fight.actions_left(character.id):
        restore_orders(scene, character)
        scene.set_slots(slot for slot in scene.fight.slots if slot.who != character.id)


def skip_attack(scene: GameScene, character: ImperiumCharacter) -> None:
    """Give up the next of this Round's attacks, and keep any after it."""
    if slot := scene.current_fight.next_slot(character.id):
        turns.drop_slot(scene, slot)
    scene.put(replace(character, turn=replace(character.turn, made=character.turn.made + 1)))


def busy_until(character: ImperiumCharacter) -> int:
    """A trance also takes the turn that follows the skipped ones, to use its talent."""
    return character.fight_state.busy_until + (character.fight_state.trance is not None)


def skip_rounds(scene: GameScene, character: ImperiumCharacter, rounds: int) -> None:
    """Take away their turn in this many Rounds after the current one."""
    character = scene[character.id]
    if rounds and (now := round_of(scene, character)):
        state, until = character.fight_state, now + rounds
        state = replace(
            state,
            busy_until=max(state.busy_until, until),
            busy_without_trance=max(state.busy_without_trance, until),
        )
        scene.put(replace(character, fight_state=state))
