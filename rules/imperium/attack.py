"""`/attack`: from the declaration to the last of its consequences."""

from msgspec.structs import replace

from rules.core.combat.fight import Slot
from rules.core.combat.turns import condition, starting_now
from rules.core.map import distances
from rules.core.requests import Attack
from rules.core.text.render import Arg, Text, joined, rolled
from rules.errors import Refusal
from rules.imperium import blows, firing, harm, hits, inventory, movement, rounds, strikes
from rules.imperium.armour import worn_equipment
from rules.imperium.blows import Blow
from rules.imperium.choosing import choose, require_ready
from rules.imperium.figures import states
from rules.imperium.modifiers import attribute_terms, has, read_modifiers
from rules.imperium.ranges import read_range
from rules.imperium.rolls import Roll, Stage, happens, percentile
from rules.imperium.strikes import Shot
from rules.imperium.trooper import MELEE, MISSILE, Mark, Trooper
from rules.maths import half_up

BUCKSHOT = {"point_blank": 1, "short": 2, "medium": 3, "long": 4, "maximum": 4}


def attack(scene: Stage, request: Attack) -> None:
    slot = rounds.require_turn(scene, scene[request.who])
    blow = choose(scene, request, slot)
    attacker, weapon = scene[request.who], blow.weapon
    targets = [scene[who] for who in dict.fromkeys(request.targets)]
    gap = distances.declare(scene, attacker.id, request.targets, request.range)
    shot = declare(scene, attacker, blow, targets, request.modifier, gap.text if gap else "")
    area = _is_area(shot, len(targets))
    _check_targets(scene, attacker, shot, targets, area)
    turn, shots = rounds.this_round(scene, attacker), 1
    if blow.item:
        state = firing.readiness(scene.book, attacker, blow.item, weapon, turn.round)
        require_ready(scene, attacker, blow, state)
        if area and weapon.automatic:
            left = inventory.shots_left(attacker, blow.item, weapon) if weapon.shots else 1
            shots = max(min(weapon.attacks - (turn.made if slot else 0), left or 1), 1)
    closing = (gap, movement.reach(blow), movement.step(scene, attacker)) if gap else None
    if closing and weapon.melee and targets:
        distances.require_reach(scene, targets[0], *closing)
    if not rounds.take_turn(
        scene,
        # By the melee phase the other may have moved, so the range is not declared again.
        replace(request, range=""),
        MELEE if weapon.melee else MISSILE,
        using=blow.using,
        attacks=blow.attacks,
        dual=blow.partner is not None,
        limb=blow.limb.name if blow.limb and not blow.manoeuvre else "",
    ):
        return
    if closing and weapon.melee and targets:
        distances.close_to_strike(scene, attacker, targets[0], *closing)
    _take_in_hand(scene, scene[attacker.id], request, blow, None if area else targets[0])
    if firing.fire(scene, attacker, blow, shots):
        if area:
            _blanket(scene, scene[attacker.id], shot, targets, shots)
        else:
            strike(scene, scene[attacker.id], shot, targets)
    if blow.attacks > 1 and slot and (shots > 1 or not _can_go_on(scene, request, blow, slot)):
        rounds.end_attacks(scene, attacker)


def declare(
    scene: Stage, attacker: Trooper, blow: Blow, targets: list[Trooper], modifier: str, range_: str
) -> Shot:
    book, weapon = scene.book, blow.weapon
    tables = strikes.MELEE_TABLES if weapon.melee else strikes.MISSILE_TABLES
    named = read_modifiers(book, attacker, modifier, tables, strikes.WORDS, strike=True)
    if strikes.HEAD in named.words and not (
        scene.by_gm or rounds.this_round(scene, attacker).by_gm
    ):
        raise Refusal("There are no called shots: only the GM can name a head hit.")
    shot = Shot(blow, named, aim=attacker.bout.aim, previous=attacker.bout.shot)
    for name in list(named.rows):
        if (band := book.modifiers[name].when) in ("point_blank", "short", "medium", "long"):
            range_ = str(band)
            del named.rows[name]
    if not weapon.melee:
        shot.range = read_range(book, attacker, blow, range_)
        shot.surroundings = named.words.union(*map(states, (attacker, *targets)))
        if spoiled := shot.spoiled_by(weapon.useless_in):
            raise Refusal(f"The {weapon.name} is useless here ({spoiled}). Use another weapon.")
    return shot


def _radius(shot: Shot) -> int:
    blow, weapon = shot.blow, shot.blow.weapon
    if weapon.settings and "underwater" in shot.surroundings:
        return blow.multiple
    shell = blow.grenade.radius * (weapon.grenades or 1) if blow.grenade else 0
    return max(weapon.radius, shell, blow.load.radius if blow.load else 0)


def _is_area(shot: Shot, targets: int) -> bool:
    weapon = shot.blow.weapon
    sprays = weapon.automatic and not weapon.spread and targets > 1
    return bool(_radius(shot)) or sprays or "area" in shot.blow.mode.flags


def _check_targets(
    scene: Stage, attacker: Trooper, shot: Shot, targets: list[Trooper], area: bool
) -> None:
    blow = shot.blow
    if area:
        return
    if not targets:
        raise Refusal("Name a target.")
    spreads = blow.weapon.spread and not (blow.load and blow.load.single_target)
    most = BUCKSHOT[shot.range.reach] if spreads else 1
    if len(targets) > most:
        limit = f"at most {most} at {shot.range.words}" if most > 1 else "one target at a time"
        raise Refusal(f"{blow.name} strikes {limit}.")
    for target in targets:
        if target.id == attacker.id:
            raise Refusal(f"{attacker.name} cannot attack themselves.")
        if condition(scene, target).dead:
            raise Refusal(f"{target.name} is already dead.")


def _take_in_hand(
    scene: Stage, attacker: Trooper, request: Attack, blow: Blow, target: Trooper | None
) -> None:
    """Drawing costs no time. What is thrown never displaces what is held."""
    bout, now = attacker.bout, rounds.round_of(scene, attacker)
    if blow.at is not None and blow.item and not blow.secondary:
        if blow.partner is not None:
            attacker = inventory.hold(attacker, blow.at, "main hand")
            if blow.partner != blow.at:
                attacker = inventory.hold(attacker, blow.partner, "off hand")
        elif not (blow.item.place or blow.weapon.leaves_hand):
            hand = "off hand" in blow.mode.flags
            attacker = inventory.hold(attacker, blow.at, "off hand" if hand else "main hand")
    if now:
        unarmed = "" if blow.item else blow.using if request.weapon else bout.unarmed
        shot = bout.shot if blow.weapon.melee else Mark(now, target.id if target else 0)
        if (unarmed, shot) != (bout.unarmed, bout.shot):
            attacker = attacker.counting(bout=replace(bout, unarmed=unarmed, shot=shot))
    scene.put(attacker)


def _can_go_on(scene: Stage, request: Attack, blow: Blow, slot: Slot) -> bool:
    """Whether their weapon has another attack in it, so that they are not asked for nothing."""
    attacker = scene[request.who]
    if attacker.turn.made >= attacker.turn.attacks or attacker.turn.using == blows.NATURAL:
        return True
    if blow.item and blow.weapon.shots and blow.partner is None:
        return blow.item.used + 1 < inventory.capacity(blow.weapon, blow.item)
    try:
        blow = choose(scene, Attack(who=request.who), slot)
    except Refusal:
        return False
    if blow.item is None:
        return True
    now = attacker.turn.round
    return firing.readiness(scene.book, attacker, blow.item, blow.weapon, now) == "ready"


def _with(shot: Shot) -> str:
    blow, words = shot.blow, shot.blow.name
    if blow.weapon.settings or blow.weapon.per_kg:
        words += f" (setting {blow.multiple})" if blow.weapon.settings else f" ({blow.multiple} kg)"
    return words if blow.weapon.melee or blow.points else f"{words} at {shot.range.words}"


def strike(scene: Stage, attacker: Trooper, shot: Shot, targets: list[Trooper]) -> bool:
    """One strike roll, which each target of a shotgun meets with their own modifiers."""
    face, landed = 0, False
    for target in targets:
        first, roll = len(scene.events), None
        rows = strikes.target_rows(scene, target, shot)
        if not (shot.blow.weapon.melee and has(scene.book, rows, "immobilised")):
            terms = strikes.strike_terms(scene, attacker, shot, target, rows)
            roll = percentile(scene, attacker, "Strike", terms, face)
            face = roll.face
        if roll and not roll.success:
            scene.say("{} misses {} with {}", attacker, target, _with(shot))
            scene.move_up(first)
        elif "cut line" in shot.blow.mode.flags:
            _cut_line(scene, attacker, shot, target)
        elif strikes.dodges(scene, target, rows):
            scene.say("{} dodges {}'s {}", target, attacker, _with(shot))
            scene.move_up(first)
        else:
            _hit(scene, attacker, shot, target, roll, first)
            landed = True
    if shot.blow.weapon.returns and not landed:
        _catch(scene, scene[attacker.id], shot.blow)
    return landed


def _hit(
    scene: Stage, attacker: Trooper, shot: Shot, target: Trooper, roll: Roll | None, first: int
) -> None:
    blow = shot.blow
    natural = hits.bites(scene, attacker, shot, target)
    if blow.limb and not natural:
        scene.detail("{} cannot pierce that armour, so it adds no dice.", blow.limb.name)
    damage = hits.roll_damage(scene, attacker, shot, roll, natural=natural)
    through = hits.land(scene, shot, target, damage)
    if lingering := (blow.load and blow.load.lingering) or blow.weapon.lingering:
        harm.afflict(scene, target, harm.lingering_harm(scene, attacker, lingering))
    hits.aftermath(scene, attacker, blow, target, roll, through, natural=natural)
    luck = ("critical" if roll.face > 1 else "super critical") if roll and roll.critical else ""
    outcome = joined([luck, _outcome(scene, blow, target, damage, through)], ", ")
    scene.say("{} hits {} with {}: {}", attacker, target, _with(shot), outcome)
    scene.move_up(first)


def _outcome(scene: Stage, blow: Blow, target: Trooper, damage: int, through: int) -> Arg:
    dealt = Text("**{}** {}", damage, "stun" if blow.stuns else "damage") if damage else ""
    stopped = "all stopped" if damage and not through else ""
    unchanged = stopped and not scene[target.id].harms
    return joined([dealt, stopped, "" if unchanged else harm.state_of(scene, target)], ", ")


def _cut_line(scene: Stage, attacker: Trooper, shot: Shot, target: Trooper) -> None:
    if shot.blow.load and happens(scene, attacker, "Cut", shot.blow.load.cuts_line):
        scene.put(harm.set_free(scene[target.id]))
        scene.say("{} cuts the line on {}.", attacker, target)
    else:
        scene.say("{} hits the line on {}, but it holds.", attacker, target)


def _catch(scene: Stage, attacker: Trooper, blow: Blow) -> None:
    terms = attribute_terms(scene.book, attacker, "Dex")
    caught = percentile(scene, attacker, "Catch", terms).success
    if caught and blow.at is not None:
        scene.put(
            inventory.change(attacker, blow.at, away=max(attacker.items[blow.at].away - 1, 0))
        )
    scene.say("{} {} it as it returns.", attacker, "catches" if caught else "drops")


def _blanket(
    scene: Stage, attacker: Trooper, shot: Shot, targets: list[Trooper], shots: int
) -> None:
    """One strike at the area, one roll of damage, and a D100 share of it for each target."""
    blow, first = shot.blow, len(scene.events)
    terms = strikes.strike_terms(scene, attacker, shot, None, {})
    if not percentile(scene, attacker, "Strike", terms).success:
        scene.say("{} misses the area with {}: nobody is harmed", attacker, _with(shot))
        scene.move_up(first)
        return
    total = hits.roll_damage(scene, attacker, shot, None, shots=shots)
    afflictions = [
        row
        for row in (*blow.weapon.afflictions, *(blow.grenade.afflictions if blow.grenade else ()))
        if not shot.spoiled_by(row.useless_in)
    ]
    effects = [hits.affliction_effect(scene, attacker, row) for row in afflictions]
    lingering = (blow.load and blow.load.lingering) or blow.weapon.lingering
    burning = harm.lingering_harm(scene, attacker, lingering) if lingering else None
    radius, sweep = _radius(shot), blow.weapon.sweep
    size = f"a radius of {radius} m" if radius else f"a {sweep} m front" if sweep else "the area"
    damage = Text(": **{}** damage", total) if total else ""
    scene.say("{} blankets {} with {}{}", attacker, size, _with(shot), damage)
    scene.move_up(first)
    # A mask stops the gas, and its harm too unless a cannon's shell carried it.
    gas_alone = any(row.kind == "gas" for row in afflictions)
    gas_alone = gas_alone and not (blow.grenade and blow.weapon.damage)
    for target in targets:
        target, first = scene[target.id], len(scene.events)
        if condition(scene, target).dead:
            continue
        rows = strikes.target_rows(scene, target, shot)
        masked = any(row.stops_gas for row in worn_equipment(scene.book, target))
        covered = any("cover" in scene.book.modifiers[name].points for name in rows)
        if masked and gas_alone:
            scene.say("{} is safe behind a mask.", target)
        elif covered and strikes.dodges(scene, target, rows):
            scene.say("{} ducks behind cover.", target)
        else:
            share = _share(scene, target, total)
            through = hits.land(scene, shot, target, share)
            caught = [effect for effect in effects if not (masked and "gas" in effect.flags)]
            for effect in caught:
                scene.put(harm.prolong(scene[target.id], starting_now(scene, target, effect)))
            if burning:
                harm.afflict(scene, target, burning)
            hits.aftermath(scene, attacker, blow, target, None, through)
            outcome = _outcome(scene, blow, target, share, through)
            scene.say(
                "{}: {}", target, joined([outcome, *(effect.name for effect in caught)], ", ")
            )
        scene.move_up(first)
        if target.hidden:
            scene.keep_secret(first)


def _share(scene: Stage, target: Trooper, total: int) -> int:
    if not total:
        return 0
    face = scene.die(target, "share", 100)
    share = half_up(total * face, 100)
    scene.detail("Share {}", rolled(f"D100 ({face})% of {total}", share))
    return share
