"""`/attack`: declaring it, rolling to strike, and reporting what it did."""

from msgspec.structs import replace

from rules.core.combat.fight import Slot
from rules.core.combat.turns import starting_now
from rules.core.events.kinds import Attempt, Caught, Defended, Hit, Missed
from rules.core.map import distances
from rules.core.map import on_demand as maps
from rules.core.requests import Attack
from rules.core.text.render import Arg, Text, joined, rolled, secret_if
from rules.errors import Refusal
from rules.imperium.character.model import (
    MELEE,
    MISSILE,
    GameScene,
    ImperiumCharacter,
    TargetInRound,
)
from rules.imperium.character.stats import at_fatal_level
from rules.imperium.checks.modifiers import attribute_terms, has_situation, read_modifiers
from rules.imperium.checks.roll import Roll, percentile, roll_chance
from rules.imperium.combat import attack_forms, firing, map_attacks, rounds, strike_roll
from rules.imperium.combat.attack_forms import AttackForm
from rules.imperium.combat.defence import roll_dodge
from rules.imperium.combat.range import closing_distance, melee_reach, read_range
from rules.imperium.combat.strike_roll import Strike
from rules.imperium.combat.weapons import choose_form, require_usable
from rules.imperium.gear import inventory
from rules.imperium.health import hit_effects, injury, ongoing_damage
from rules.imperium.health.armour import is_masked
from rules.imperium.health.damage import deal_damage, natural_weapon_pierces, roll_damage
from rules.imperium.health.wounds import set_free, states
from rules.maths import half_up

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
    if request.square and not gap:
        gap = maps.areas.gap_to(scene, attacker, request.square)
    if request.move_to and not weapon.melee:
        raise Refusal("Whoever shoots stays put. Leave out “from”, or use /move this Round.")
    strike = declare_strike(
        scene, attacker, form, targets, request.modifier, gap.text if gap else ""
    )
    radius = _radius(strike)
    area = radius > 0 or _sprays(strike, len(targets))
    if request.square and not radius:
        raise Refusal("Only a blast can be aimed at a square. Name a target.")
    _check_targets(scene, attacker, strike, targets, area)
    if mapped and not weapon.melee and radius:
        targets = map_attacks.caught_in_blast(scene, request, strike, radius)
    elif mapped and not weapon.melee:
        map_attacks.take_aim(scene, attacker, strike, targets, gap)
    turn, shots = rounds.this_round(scene, attacker), 1
    if form.item:
        state = firing.readiness(scene.book, attacker, form.item, weapon, turn.round)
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
        MELEE if weapon.melee else MISSILE,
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
            _attack_area(scene, scene[attacker.id], strike, targets, shots)
        else:
            resolve_strike(scene, scene[attacker.id], strike, targets)
    if (
        form.attacks > 1
        and slot
        and (shots > 1 or not _has_another_attack(scene, request, form, slot))
    ):
        rounds.end_attacks(scene, attacker)


def declare_strike(
    scene: GameScene,
    attacker: ImperiumCharacter,
    form: AttackForm,
    targets: list[ImperiumCharacter],
    modifier: str,
    range_: str,
) -> Strike:
    """Read an attack's modifiers and range, refusing a weapon that is useless there."""
    book, weapon = scene.book, form.weapon
    tables = strike_roll.MELEE_TABLES if weapon.melee else strike_roll.MISSILE_TABLES
    named = read_modifiers(book, attacker, modifier, tables, strike_roll.STRIKE_WORDS, strike=True)
    if strike_roll.HEAD in named.words and not (
        scene.by_gm or rounds.this_round(scene, attacker).by_gm
    ):
        raise Refusal("There are no called shots: only the GM can name a head hit.")
    strike = Strike(
        form, named, aim=attacker.fight_state.aim, previous=attacker.fight_state.last_shot
    )
    for name in list(named.rows):
        if (band := book.modifiers[name].when) in ("point_blank", "short", "medium", "long"):
            range_ = str(band)
            del named.rows[name]
    if not weapon.melee:
        strike.range = read_range(book, attacker, form, range_)
        strike.surroundings = named.words | states(attacker)
        for target in targets:
            strike.surroundings |= states(target)
        if spoiled := strike.spoiled_by(weapon.useless_in):
            raise Refusal(f"The {weapon.name} is useless here ({spoiled}). Use another weapon.")
    return strike


def _radius(strike: Strike) -> int:
    form, weapon = strike.form, strike.form.weapon
    if weapon.settings and "underwater" in strike.surroundings:
        return form.multiple
    shell = form.grenade.radius * (weapon.grenades or 1) if form.grenade else 0
    return max(weapon.radius, shell, form.load.radius if form.load else 0)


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


def _how(strike: Strike) -> str:
    """What follows the weapon's name, such as ` (setting 2) at 30 m`."""
    form, words = strike.form, ""
    if form.weapon.settings or form.weapon.per_kg:
        words = f" (setting {form.multiple})" if form.weapon.settings else f" ({form.multiple} kg)"
    return words if form.weapon.melee or form.points else f"{words} at {strike.range.words}"


def resolve_strike(
    scene: GameScene, attacker: ImperiumCharacter, strike: Strike, targets: list[ImperiumCharacter]
) -> bool:
    """Roll to strike and deal the damage. Returns whether anyone was hit.

    A shotgun's targets share one roll, each with their own modifiers.
    """
    face, landed, told = 0, False, scene.events.kept
    for target in targets:
        roll = None
        with scene.events.outcome() as outcome:
            rows = strike_roll.target_modifiers(scene, target, strike)
            if not (strike.form.weapon.melee and has_situation(scene.book, rows, "immobilised")):
                terms = strike_roll.strike_terms(scene, attacker, strike, target, rows)
                roll = percentile(scene, attacker, "Strike", terms, face)
                face = roll.face
            if roll and not roll.success:
                if told:
                    outcome.lead(Missed(attacker, target, strike.form.name, _how(strike)))
            elif "cut line" in strike.form.mode.flags:
                _cut_line(scene, attacker, strike, target)
            elif roll_dodge(scene, target, rows):
                if told:
                    outcome.lead(Defended(attacker, target, strike.form.name, _how(strike)))
            else:
                harm = _land(scene, attacker, strike, target, roll)
                if told:
                    outcome.lead(_hit(scene, attacker, strike, target, roll, *harm))
                landed = True
    if strike.form.weapon.returns and not landed:
        _catch(scene, scene[attacker.id], strike.form)
    return landed


def _land(
    scene: GameScene,
    attacker: ImperiumCharacter,
    strike: Strike,
    target: ImperiumCharacter,
    roll: Roll | None,
) -> tuple[int, int]:
    """Deal a hit's damage and effects. Returns the damage, and how much got past armour."""
    form = strike.form
    natural = natural_weapon_pierces(scene, attacker, strike, target)
    if form.natural_attack and not natural:
        scene.detail("{} cannot pierce that armour, so it adds no dice.", form.natural_attack.name)
    damage = roll_damage(scene, attacker, strike, roll, natural=natural)
    through = deal_damage(scene, strike, target, damage)
    if lingering := (form.load and form.load.lingering) or form.weapon.lingering:
        ongoing_damage.add_ongoing(
            scene, target, ongoing_damage.roll_ongoing(scene, attacker, lingering)
        )
    hit_effects.apply_hit_effects(scene, attacker, form, target, roll, through, natural=natural)
    return damage, through


def _hit(
    scene: GameScene,
    attacker: ImperiumCharacter,
    strike: Strike,
    target: ImperiumCharacter,
    roll: Roll | None,
    damage: int,
    through: int,
) -> Hit:
    form = strike.form
    luck = ("critical" if roll.face > 1 else "super critical") if roll and roll.critical else ""
    outcome = joined([luck, _harm_text(form, target, damage, through)], ", ")
    return Hit(
        attacker,
        target,
        form.name,
        _how(strike),
        result=outcome,
        damage=damage,
        after_armour=_after_armour(form, through),
        state=injury.state_of(scene, target),
    )


def _after_armour(form: AttackForm, through: int) -> dict[str, int]:
    return {"stun": through, "Res": 0, "damage": 0} if form.stuns else {"damage": through}


def _harm_text(form: AttackForm, target: ImperiumCharacter, damage: int, through: int) -> Arg:
    dealt = Text("**{}** {}", damage, "stun" if form.stuns else "damage") if damage else ""
    stopped = "all stopped" if damage and not through else ""
    past = secret_if(target.npc, f"{through} past armour") if 0 < through < damage else ""
    return joined([dealt, stopped, past], ", ")


def _cut_line(
    scene: GameScene, attacker: ImperiumCharacter, strike: Strike, target: ImperiumCharacter
) -> None:
    if strike.form.load and roll_chance(scene, attacker, "Cut", strike.form.load.cuts_line):
        scene.put(set_free(scene[target.id]))
        scene.say("{} cuts the line on {}.", attacker, target)
    else:
        scene.say("{} hits the line on {}, but it holds.", attacker, target)


def _catch(scene: GameScene, attacker: ImperiumCharacter, form: AttackForm) -> None:
    terms = attribute_terms(scene.book, attacker, "Dex")
    caught = percentile(scene, attacker, "Catch", terms).success
    if caught and form.at is not None:
        scene.put(
            inventory.change_item(
                attacker, form.at, on_ground=max(attacker.items[form.at].on_ground - 1, 0)
            )
        )
    scene.say("{} {} it as it returns.", attacker, "catches" if caught else "drops")


def _attack_area(
    scene: GameScene,
    attacker: ImperiumCharacter,
    strike: Strike,
    targets: list[ImperiumCharacter],
    shots: int,
) -> None:
    """Roll one strike at the area and one damage total, of which each target takes D100%."""
    form, weapon = strike.form, strike.form.name + _how(strike)
    terms = strike_roll.strike_terms(scene, attacker, strike, None, {})
    with scene.events.outcome() as outcome:
        if not percentile(scene, attacker, "Strike", terms).success:
            line = Text("{} misses the area with {}: nobody is harmed", attacker, weapon)
            outcome.lead(Attempt("missed", attacker, None, form.name, line))
            return
        total = roll_damage(scene, attacker, strike, None, shots=shots)
        afflictions = [
            row
            for row in (
                *form.weapon.afflictions,
                *(form.grenade.afflictions if form.grenade else ()),
            )
            if not strike.spoiled_by(row.useless_in)
        ]
        effects = [hit_effects.affliction_effect(scene, attacker, row) for row in afflictions]
        lingering = (form.load and form.load.lingering) or form.weapon.lingering
        burning = ongoing_damage.roll_ongoing(scene, attacker, lingering) if lingering else None
    radius, sweep = _radius(strike), form.weapon.sweep
    size = f"a radius of {radius} m" if radius else f"a {sweep} m front" if sweep else "the area"
    damage = Text(": **{}** damage", total) if total else ""
    outcome.say("{} blankets {} with {}{}", attacker, size, weapon, damage)
    # A mask stops the gas, and its damage too unless a cannon's shell carried it.
    gas_alone = any(row.kind == "gas" for row in afflictions)
    gas_alone = gas_alone and not (form.grenade and form.weapon.damage)
    for target in targets:
        target = scene[target.id]
        if at_fatal_level(target, "Con"):
            continue
        rows = strike_roll.target_modifiers(scene, target, strike)
        masked = is_masked(scene.book, target)
        covered = any("cover" in scene.book.modifiers[name].points for name in rows)
        with scene.events.outcome(secret=target.hidden) as outcome:
            if masked and gas_alone:
                line = Text("{} is safe behind a mask.", target)
                outcome.lead(Attempt("defended", attacker, target, form.name, line))
            elif covered and roll_dodge(scene, target, rows):
                line = Text("{} ducks behind cover.", target)
                outcome.lead(Attempt("defended", attacker, target, form.name, line))
            else:
                share = _roll_share(scene, target, total)
                through = deal_damage(scene, strike, target, share)
                caught = [effect for effect in effects if not (masked and "gas" in effect.flags)]
                for effect in caught:
                    scene.put(
                        injury.with_longer_effect(
                            scene[target.id], starting_now(scene, target, effect)
                        )
                    )
                if burning:
                    ongoing_damage.add_ongoing(scene, target, burning)
                hit_effects.apply_hit_effects(scene, attacker, form, target, None, through)
                harm = _harm_text(form, target, share, through)
                harm = joined([harm, *(effect.name for effect in caught)], ", ")
                state = injury.state_of(scene, target)
                outcome.lead(
                    Caught(
                        attacker,
                        target,
                        form.name,
                        result=harm,
                        damage=share,
                        after_armour=_after_armour(form, through),
                        state=state,
                    )
                )


def _roll_share(scene: GameScene, target: ImperiumCharacter, total: int) -> int:
    if not total:
        return 0
    face = scene.die(target, "share", 100)
    share = half_up(total * face, 100)
    scene.detail("Share {}", rolled(f"D100 ({face})% of {total}", share))
    return share
