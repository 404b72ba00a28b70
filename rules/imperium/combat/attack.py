"""`/attack`: declaring it, getting within reach and spending the turn."""

from msgspec.structs import replace

from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.map.measures import Gap
from rules.core.requests import Attack
from rules.errors import Advice, NotThisRound, Refusal
from rules.imperium.character.model import (
    MELEE,
    MISSILE,
    GameScene,
    ImperiumCharacter,
    TargetInRound,
)
from rules.imperium.character.stats import at_fatal_level
from rules.imperium.checks.modifiers import read_modifiers
from rules.imperium.combat import attack_forms, firing, map_attacks, rounds, strike_roll
from rules.imperium.combat.attack_forms import AttackForm
from rules.imperium.combat.hits import radius_of, resolve_area, resolve_strike
from rules.imperium.combat.range import closing_distance, melee_reach, read_range
from rules.imperium.combat.strike_roll import Strike
from rules.imperium.combat.weapons import choose_form, require_usable
from rules.imperium.gear import inventory
from rules.imperium.health.wounds import states

BUCKSHOT_TARGETS = {"point_blank": 1, "short": 2, "medium": 3, "long": 4, "maximum": 4}


def attack(scene: GameScene, request: Attack) -> None:
    slot = rounds.require_turn(scene, scene[request.who])
    form = choose_form(scene, request, slot)
    attacker, weapon = scene[request.who], form.weapon
    targets = list(map(scene.__getitem__, dict.fromkeys(request.targets)))
    mapped = distances.square_of(scene, attacker) is not None
    if mapped and not weapon.melee:
        map_attacks.lose_to_fog(scene, request, using=form.using, attacks=form.attacks)
    gap = distances.declare(scene, attacker.id, request.targets, request.range)
    if request.square:
        gap = distances.to_square(scene, attacker, request.square, gap)
    if request.move_to and not weapon.melee:
        raise Refusal("Whoever shoots stays put. Leave out “from”, or use /move this Round.")
    strike = declare_strike(scene, attacker, form, targets, request.modifier, gap)
    radius = radius_of(strike)
    area = radius > 0 or _sprays(strike, len(targets))
    if request.square and not radius:
        raise Refusal("Only a blast can be aimed at a square.", "Name a target.")
    _check_targets(scene, attacker, strike, targets, area)
    for other in () if radius or request.range else targets[1:]:
        if own := distances.between(scene, attacker.id, other.id):
            at_them = declare_strike(scene, attacker, form, [other], request.modifier, own)
            strike.ranges[other.id] = at_them.range
    if mapped and not weapon.melee and radius:
        targets = map_attacks.caught_in_blast(scene, request, strike, radius)
    elif mapped and not weapon.melee:
        map_attacks.take_aim(scene, attacker, strike, targets, gap)
    turn, shots = rounds.this_round(scene, attacker), 1
    phase = MELEE if weapon.melee else MISSILE
    if form.item:
        state = firing.readiness(scene.book, attacker, form.item, weapon, turn.round)
        if slot and state != "ready":
            # These come first, since they rule out reloading and other weapons too.
            rounds.require_allowed(scene, attacker, slot, phase, form.using)
            if turn.made:
                raise NotThisRound(
                    f"{attacker.name} cannot use the {weapon.name} again this Round, nor change "
                    "weapons.",
                    Advice(to_pass=True),
                )
        require_usable(scene, attacker, form, state)
        if area and weapon.automatic:
            left = inventory.shots_left(attacker, form.item, weapon) if weapon.shots else 1
            shots = max(min(weapon.attacks - (turn.made if slot else 0), left or 1), 1)
    closes = weapon.melee and targets and (gap or request.move_to)
    step = closing_distance(scene, attacker) if closes else distances.NO_MOVE
    if closes and request.move_to:
        distances.require_reach_from(scene, request, melee_reach(form), step)
    elif closes:
        distances.require_reach(scene, targets[0], gap, melee_reach(form), step)
    if not rounds.take_turn(
        scene,
        # By the melee phase the other may have moved, so the range is not declared again.
        replace(request, range="") if request.range and not mapped else request,
        phase,
        using=form.using,
        attacks=form.attacks,
        dual=form.off_hand_at is not None,
        natural_attack=form.natural_attack.name
        if form.natural_attack and not form.manoeuvre
        else "",
    ):
        return
    if closes:
        if distances.move_first(scene, request, step):
            step = distances.NO_MOVE
            gap = gap if request.range else distances.between(scene, attacker.id, targets[0].id)
        distances.close_to_strike(scene, attacker, targets[0], gap, melee_reach(form), step)
    _take_in_hand(scene, scene[attacker.id], request, form, None if area else targets[0])
    if firing.fire(scene, attacker, form, shots):
        if area:
            resolve_area(scene, scene[attacker.id], strike, targets, shots)
        else:
            resolve_strike(scene, scene[attacker.id], strike, targets)
    if form.off_hand_at is not None and slot and shots == 1:
        # One of a pair goes on when the other cannot.
        while not _has_another_attack(scene, request, form, slot):
            rounds.skip_attack(scene, scene[attacker.id])
    elif (
        form.attacks > 1
        and slot
        and (shots > 1 or not _has_another_attack(scene, request, form, slot))
    ):
        if shots == 1 and form.weapon.shots and not attacker.npc:
            scene.note(attacker, "{}'s {} is now empty.", attacker, form.weapon.name)
        rounds.end_attacks(scene, attacker)


def declare_strike(
    scene: GameScene,
    attacker: ImperiumCharacter,
    form: AttackForm,
    targets: list[ImperiumCharacter],
    modifier: str,
    gap: Gap | None,
) -> Strike:
    """Read an attack's modifiers and range, refusing a weapon that is useless there."""
    book, weapon = scene.book, form.weapon
    tables = strike_roll.MELEE_TABLES if weapon.melee else strike_roll.MISSILE_TABLES
    named = read_modifiers(book, attacker, modifier, tables, strike_roll.STRIKE_WORDS, strike=True)
    if strike_roll.HEAD in named.words and not (
        scene.gm_set_terms or rounds.this_round(scene, attacker).by_gm
    ):
        raise Refusal("There are no called shots: only the GM can name a head hit.")
    strike = Strike(
        form, named, aim=attacker.fight_state.aim, previous=attacker.fight_state.last_shot
    )
    range_, adjacent = (gap.text, scene.system.measures.is_adjacent(gap)) if gap else ("", False)
    for name in list(named.rows):
        if (band := book.modifiers[name].when) in ("point_blank", "short", "medium", "long"):
            range_ = str(band)
            del named.rows[name]
    if not weapon.melee:
        strike.range = read_range(
            scene, attacker, form, range_, next(iter(targets), None), adjacent=adjacent
        )
        strike.surroundings = named.words | states(attacker)
        for target in targets:
            strike.surroundings |= states(target)
        if spoiled := strike.spoiled_by(weapon.useless_in):
            raise Refusal(f"The {weapon.name} is useless here ({spoiled}). Use another weapon.")
    return strike


def _sprays(strike: Strike, targets: int) -> bool:
    """Whether it is fired at an area, though it has no blast."""
    weapon = strike.form.weapon
    return (
        weapon.automatic and not weapon.spread and targets > 1
    ) or "area" in strike.form.mode.flags


def _check_targets(
    scene: GameScene,
    attacker: ImperiumCharacter,
    strike: Strike,
    targets: list[ImperiumCharacter],
    area: bool,
) -> None:
    form = strike.form
    if area:
        return
    if not targets:
        raise Refusal("Name a target.")
    spreads = form.weapon.spread and not (form.load and form.load.single_target)
    most = BUCKSHOT_TARGETS[strike.range.band] if spreads else 1
    if spreads and most == 1 < len(targets):
        raise Refusal(
            f"{form.name} strikes only one target at point blank range. Further off, buckshot "
            f"spreads to strike {BUCKSHOT_TARGETS['short']} at short range, and more beyond that."
        )
    if len(targets) > most:
        limit = f"at most {most} at {strike.range.words}" if most > 1 else "one target at a time"
        raise Refusal(f"{form.name} strikes {limit}.")
    for target in targets:
        if target.id == attacker.id:
            raise Refusal(f"{attacker.name} cannot attack themselves.")
        if at_fatal_level(target, "Con"):
            raise Refusal(f"{target.name} is already dead.")


def _take_in_hand(
    scene: GameScene,
    attacker: ImperiumCharacter,
    request: Attack,
    form: AttackForm,
    target: ImperiumCharacter | None,
) -> None:
    """Draw the weapon, which is free, and remember the attack. Throwing keeps what is held."""
    fight_state, now = attacker.fight_state, rounds.round_of(scene, attacker)
    if form.at is not None and form.item and not form.secondary:
        if form.off_hand_at is not None:
            attacker = inventory.hold(attacker, form.at, "main hand")
            if form.off_hand_at != form.at:
                attacker = inventory.hold(attacker, form.off_hand_at, "off hand")
        elif not (form.item.place or form.weapon.leaves_hand):
            hand = "off hand" in form.mode.flags
            attacker = inventory.hold(attacker, form.at, "off hand" if hand else "main hand")
    if now:
        unarmed = "" if form.item else form.using if request.weapon else fight_state.unarmed
        strike = (
            fight_state.last_shot
            if form.weapon.melee
            else TargetInRound(now, target.id if target else 0)
        )
        if unarmed != fight_state.unarmed or strike != fight_state.last_shot:
            attacker = replace(
                attacker, fight_state=replace(fight_state, unarmed=unarmed, last_shot=strike)
            )
    scene.put(attacker)


def _has_another_attack(scene: GameScene, request: Attack, form: AttackForm, slot: Slot) -> bool:
    """Whether their weapon can attack again this Round, so that they are not asked in vain."""
    attacker = scene[request.who]
    if attacker.turn.made >= attacker.turn.attacks or attacker.turn.using == attack_forms.NATURAL:
        return True
    if form.item and form.weapon.shots and form.off_hand_at is None:
        return form.item.used + 1 < inventory.capacity(form.weapon, form.item)
    try:
        form = choose_form(scene, Attack(who=request.who), slot)
    except Refusal:
        return False
    if form.item is None:
        return True
    now = attacker.turn.round
    return firing.readiness(scene.book, attacker, form.item, form.weapon, now) == "ready"
