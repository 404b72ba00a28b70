"""`/attack`: the roll to hit, the defence, then damage."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.events.kinds import Defended, Hit, Missed
from rules.core.map import distances
from rules.core.map.measures import Gap
from rules.core.requests import Attack
from rules.core.text.render import Arg, Secret, Text, WhileHidden, joined, plural, secret_if
from rules.errors import OutOfAmmunition, Refusal
from rules.gurps.character.model import UNNAMED_WEAPON, GameScene, GurpsCharacter, Location
from rules.gurps.character.stats import Strike, is_dead, stats_of
from rules.gurps.checks.roll import (
    LOWEST_TRIED,
    SuccessRoll,
    as_announced,
    roll,
    roll_for_table,
    show_roll,
)
from rules.gurps.combat.defence import Threat, defend
from rules.gurps.combat.modes import (
    DETERMINED,
    HALF_COVER,
    UNAWARE,
    AttackOptions,
    read_options,
)
from rules.gurps.combat.range import (
    is_past_half_damage,
    is_past_maximum,
    reach,
    require_free,
    require_in_range,
    step_distance,
)
from rules.gurps.combat.to_hit import (
    deception_allowed,
    only_secret_pd_stops,
    prepared,
    projectiles,
    roll_to_hit,
)
from rules.gurps.combat.too_hard import Unrolled, known_working
from rules.gurps.combat.weapons import choose_strike, require_usable
from rules.gurps.gear.ammunition import shots_left, with_shots_left
from rules.gurps.gear.weapon_figures import rate_of_fire
from rules.gurps.health.damage import Harm, harm_words, roll_damage
from rules.gurps.health.damage_dice import FATIGUE
from rules.gurps.health.hindrances import let_go, take_turn
from rules.gurps.health.hit_locations import RANDOM, aimed_location, random_location
from rules.gurps.health.wounds import condition

# The working of more hits than this is shown on request.
MOST_HITS_SHOWN = 3
_AN_ATTACK = "an attack"
_LONGER_MOVES = (
    "To move and strike in one turn, mode:All-Out Determined allows half your Move, and "
    "mode:Move and Attack all of it."
)


class _Blow(NamedTuple):
    """One roll to hit. `attacker` is as they were before it, with any Aim, Evaluate or Feint."""

    attacker: GurpsCharacter
    target: GurpsCharacter
    strike: Strike
    options: AttackOptions
    gap: Gap | None
    place: Location | None
    success_roll: SuccessRoll
    # Sets the dice and questions of a turn's second blow apart from those of its first.
    suffix: str
    # The level of Deceptive Attack in force, which may be less than was declared.
    deceptive: int


def can_reach(scene: GameScene, attack: Attack, gap: Gap) -> bool:
    """Whether the attack needs no turn spent on getting closer."""
    book, attacker = scene.book, scene[attack.who]
    options = read_options(book, attack, scene[attack.targets[0]])
    strike = choose_strike(attacker, stats_of(book, attacker.build), attack.weapon, options.use)
    if strike.use.delivery != "melee":
        return not gap.blocked and not is_past_maximum(attacker, strike.use, gap)
    step = step_distance(book, attacker, options.movement)
    return distances.within(scene, gap, reach(strike.use), step)


def attack(scene: GameScene, request: Attack) -> None:
    if scene.progress.done:
        _go_on(scene, request)
        return
    book, targets = scene.book, request.targets
    options = read_options(book, request, scene[targets[0]]) if targets else None
    if options is None or len(targets) > options.attacks:
        raise Refusal("An attack is on one other character.", "Name them as the target.")
    if request.who in targets:
        raise Refusal(f"{scene[request.who].name} cannot attack themselves.")
    attacker = take_turn(scene, scene[request.who], uses_preparation=True)
    for target in map(scene.__getitem__, targets):
        if is_dead(target, stats_of(book, target.build)):
            raise Refusal(f"{target.name} is already dead.")
    strike = choose_strike(attacker, stats_of(book, attacker.build), request.weapon, options.use)
    require_usable(attacker, strike)
    options = _fit_options(request.who, strike, options)
    distances.declare(scene, attacker.id, targets[1:], request.range)
    gap = _take_position(scene, request, strike, options)
    if strike.use.delivery != "melee":
        options = _with_cover(scene, attacker, scene[targets[0]], gap, options)
    # The move may have taken an NPC into the fog, or out of it.
    _commit(scene, attacker := scene[attacker.id], strike, options)
    # Every blow is checked before any is rolled, so that no refusal depends on the dice.
    blows = []
    for number in range(options.attacks):
        target = _target_of(scene, request, number)
        blows.append(_plan_blow(scene, attacker, target, strike, options, gap, number))
        if attacker.preparation and attacker.preparation.kind == "evaluate":
            attacker = replace(attacker, preparation=None)
    # An attack that is too hard to roll is never loosed.
    fired = options.shots * any(blow.success_roll.target >= LOWEST_TRIED for blow in blows)
    if fired and (left := shots_left(strike)) is not None:
        scene.put(with_shots_left(scene.book, scene[attacker.id], strike, left - fired))
    _strike_each(scene, blows, request.modifier)
    if (left := shots_left(strike)) is not None:
        words = f"{plural(left - fired, 'shot')} left"
        scene.detail("{}", secret_if(attacker.npc, f"{strike.weapon.name}: {words}."))


def _go_on(scene: GameScene, request: Attack) -> None:
    """Strike the blows that were left when a defender was asked. Only melee has several."""
    book, attacker, targets = scene.book, scene[request.who], request.targets
    options = read_options(book, request, scene[targets[-1]])
    strike = choose_strike(attacker, stats_of(book, attacker.build), request.weapon, options.use)
    blows = [
        _plan_blow(scene, attacker, _target_of(scene, request, n), strike, options, None, n)
        for n in range(scene.progress.done, options.attacks)
    ]
    if blows[0].target.dead:
        raise Refusal(f"{blows[0].target.name} is already dead.")
    _strike_each(scene, blows, request.modifier)


def _target_of(scene: GameScene, request: Attack, number: int) -> GurpsCharacter:
    return scene[request.targets[min(number, len(request.targets) - 1)]]


def _strike_each(scene: GameScene, blows: list[_Blow], modifier: str) -> None:
    for number, blow in enumerate(blows, blows[0].options.attacks - len(blows)):
        if later := blow is not blows[0]:
            scene.finish_part()
        target = scene[blow.target.id]
        if target.dead or target.unconscious > blow.target.unconscious:
            continue
        if later and blow.place:
            # The blow before may have crippled the side that was chosen.
            blow = _plan_blow(
                scene, blow.attacker, target, blow.strike, blow.options, blow.gap, number
            )
        # The modifier is in the name so that a GM's correction works the roll out afresh.
        name = f"attack{blow.suffix}: {modifier}"
        _strike(scene, blow._replace(success_roll=as_announced(scene, name, blow.success_roll)))


def require_suited(strike: Strike, options: AttackOptions) -> None:
    """Refuse what this weapon cannot do."""
    name = strike.weapon.name
    if strike.use.delivery != "melee":
        for_melee = [row.name for row in options.manoeuvres if row.ranged is None]
        if for_melee or options.deceptive:
            what = for_melee[0] if for_melee else "Deceptive"
            raise Refusal(f"{what} is for melee. At range, choose {DETERMINED}, or Aim first.")
    elif HALF_COVER in options.circumstances:
        raise Refusal("Half cover counts against shots. For a blow, give the GM's number.")
    if options.shots > 1 and options.shots > (most := rate_of_fire(strike.use.rof).shots):
        raise Refusal(f"{name} cannot fire more than {plural(most, 'shot')} in a turn.")


def _fit_options(who: int, strike: Strike, options: AttackOptions) -> AttackOptions:
    """A burst is cut to the shots that are left."""
    require_suited(strike, options)
    left = shots_left(strike)
    if left == 0:
        name = strike.weapon.name
        raise OutOfAmmunition(f"{name} is empty. Load it with /gear reload.", who, name)
    return options._replace(shots=left) if left and left < options.shots else options


def _take_position(
    scene: GameScene, request: Attack, strike: Strike, options: AttackOptions
) -> Gap | None:
    """Close in for a blow, or check the range of a shot. Returns the gap to the first target."""
    attacker, (target, *others) = scene[request.who], map(scene.__getitem__, request.targets)
    if options.movement == "full" or request.move_to:
        require_free(attacker)
        let_go(scene, attacker)
    step = partial(step_distance, scene.book, attacker, options.movement)
    moved = request.move_to and distances.move_first(scene, request, step())
    gap = distances.declare(scene, attacker.id, (target.id,), request.range)
    if strike.use.delivery != "melee":
        if gap:
            require_in_range(attacker, target, strike, gap)
    elif gap or others:
        length, left = reach(strike.use), distances.NO_MOVE if moved else step()
        try:
            distances.close_to_strike(scene, attacker, target, gap, length, left)
        except distances.OutOfReach as refusal:
            if options.movement == "step" and not moved and scene.fighting(attacker):
                refusal.advice = refusal.advice.followed_by(_LONGER_MOVES)
            raise
        for other in others:
            apart = distances.between(scene, attacker.id, other.id)
            distances.require_reach(scene, other, apart, length, distances.NO_MOVE)
    return gap


def _with_cover(
    scene: GameScene,
    attacker: GurpsCharacter,
    target: GurpsCharacter,
    gap: Gap | None,
    options: AttackOptions,
) -> AttackOptions:
    """Add the cover that was named, or else the map's. A shot with no sight is refused."""
    named = options.named_cover.capitalize()
    return options.with_cover(on_map=distances.take_aim(scene, attacker, target, gap, named))


def _commit(
    scene: GameScene, attacker: GurpsCharacter, strike: Strike, options: AttackOptions
) -> None:
    """Spend any preparation, and give up the defences that the attack costs."""
    changed = replace(attacker, preparation=None) if attacker.preparation else attacker
    if scene.fighting(attacker):
        stance = attacker.stance
        if options.manoeuvres or any(use.balance == "unbalanced" for use in strike.weapon.uses):
            stance = replace(
                stance,
                all_out_attack=options.all_out,
                swung=strike.weapon.name,
                on_the_move=options.movement == "full",
            )
        if stance is not attacker.stance or attacker.last_strike != strike.label:
            changed = replace(changed, stance=stance, last_strike=strike.label)
    if changed is not attacker:
        scene.put(changed)


def _plan_blow(
    scene: GameScene,
    attacker: GurpsCharacter,
    target: GurpsCharacter,
    strike: Strike,
    options: AttackOptions,
    gap: Gap | None,
    number: int,
) -> _Blow:
    place = None
    if options.location not in ("", RANDOM):
        kind, beam = strike.dice.type if strike.dice else None, strike.use.delivery == "beam"
        place = aimed_location(scene.book, target, options.location, kind, beam=beam)
    success_roll = roll_to_hit(scene.book, attacker, target, strike, options, gap, place)
    level = deception_allowed(success_roll, options, secret_pd=target.npc and not attacker.npc)
    if level < options.deceptive:
        allowed = options._replace(deceptive=level)
        success_roll = roll_to_hit(scene.book, attacker, target, strike, allowed, gap, place)
    suffix = f" {number + 1}" if number else ""
    return _Blow(attacker, target, strike, options, gap, place, success_roll, suffix, level)


def _strike(scene: GameScene, blow: _Blow) -> None:
    attacker, target, strike, options, gap, place, success_roll, suffix, deceptive = blow
    use, target = strike.use, scene[target.id]
    result = roll(scene, attacker, f"attack{suffix}", success_roll)
    weapon, how = _weapon_words(strike, options, place)
    fired = projectiles(use, options.shots)
    burst = f", {fired} shots" * (fired > 1 and result.total > 0)
    scene.revealed |= only_secret_pd_stops(success_roll, attacker, target)
    with scene.events.outcome() as outcome:
        # Shown only while the defender is being asked; the result then replaces it.
        with_it = WhileHidden(attacker, weapon and f" with {weapon}{how}")
        outcome.say("{} is about to hit {}{}", attacker, target, with_it)
        known = "" if result.total else known_working(success_roll, attacker, target)
        name = success_roll.name
        show_roll(scene, attacker, success_roll, result, name, secret=target.npc, unrolled=known)
        if deceptive < options.deceptive:
            lowered = Text("PD allows only Deceptive {}.", deceptive)
            scene.detail("{}", secret_if(True, lowered))
        if not (use.delivery == "melee" or gap):
            scene.detail("No range penalty.")
        hits = min(1 + max(result.margin, 0) // use.rcl, fired) * result.success
        manner, verb = "critically" * result.critical, ""
        if hits and not (result.critical or UNAWARE in options.circumstances):
            feint = prepared(attacker, "feint", target)
            feinted = int(scene.progress.figure(f"feint{suffix}", feint.amount if feint else 0))
            threat = Threat(use.delivery, hits, deceptive, feinted, suffix)
            verb, hits = defend(scene, target, attacker, threat)
        if not result.total:
            outcome.lead(Unrolled(attacker, target, weapon, how))
        elif not result.success:
            after = "for the GM to describe" * result.critical
            outcome.lead(Missed(attacker, target, weapon, how + burst, manner, after))
        elif not hits:
            theirs = "attack" if weapon == _AN_ATTACK else weapon
            outcome.lead(Defended(attacker, target, theirs, how + burst, verb=verb))
        else:
            basic, harm, lost = _resolve_damage(scene, blow, hits)
            shots = (hits, fired) if fired > 1 else None
            if target.npc and basic:
                harm = Secret(harm, joined([f"{basic} damage before armour", harm], ", "))
            state = condition(scene.book, scene[target.id])
            outcome.lead(
                Hit(
                    attacker,
                    target,
                    weapon,
                    how,
                    manner,
                    harm,
                    basic,
                    shots=shots,
                    after_armour=lost,
                    state=state,
                )
            )
        if result.critical:
            roll_for_table(scene, attacker, suffix)


def _resolve_damage(scene: GameScene, blow: _Blow, hits: int) -> tuple[int, Arg, dict[str, int]]:
    """Roll each hit's damage, until the target is dead. Returns their total, the result in words,
    and what got past armour."""
    attacker, target, strike, options, gap, place, _, suffix, _ = blow
    halved = bool(gap and is_past_half_damage(attacker, strike.use, gap))
    extra = max([row.damage for row in options.manoeuvres], default=0)
    if extra and strike.dice:
        extra = max(extra, strike.dice.dice * strike.dice.times)
    harms: list[Harm] = []
    with scene.events.folded(hits > MOST_HITS_SHOWN):
        for _ in range(hits):
            if options.location == RANDOM:
                place = random_location(scene, attacker, target, f"location{suffix}")
            if strike.dice:
                beam, purpose = strike.use.delivery == "beam", f"damage{suffix}"
                harms.append(
                    roll_damage(
                        scene,
                        attacker,
                        target,
                        strike.dice,
                        extra,
                        place=place,
                        beam=beam,
                        halved=halved,
                        purpose=purpose,
                    )
                )
            if scene[target.id].dead:
                break
    if 0 < len(harms) < hits:
        scene.detail("No more damage is rolled once the target is dead.")
    if strike.dice:
        words = harm_words(scene, target, harms, where=options.location == RANDOM)
        if place and attacker.hidden:
            # Players are not told how a hidden attacker aimed, but they feel where it lands.
            words = Secret(words, harm_words(scene, target, harms, where=True))
        unit = "FP" if harms[0].kind == FATIGUE else "injury"
        return sum(harm.basic for harm in harms), words, {unit: sum(harm.injury for harm in harms)}
    written = f"{strike.use.damage} {extra:+}" if extra else strike.use.damage
    shown = secret_if(attacker.npc, Text(" ({})", written)) if written else ""
    half = " and halve it" * halved
    return 0, Text("roll its damage by hand{}{}, for a GM to enter with /damage", shown, half), {}


def _weapon_words(
    strike: Strike, options: AttackOptions, place: Location | None
) -> tuple[str, str]:
    """The weapon and manner of an attack in words, such as `Sword` and `, All-Out Strong`."""
    weapon = "" if strike.label == UNNAMED_WEAPON else strike.label
    how = ", ".join([*options.words, *([f"at the {place.name.lower()}"] if place else [])])
    return (weapon or _AN_ATTACK, f", {how}") if how else (weapon, "")
