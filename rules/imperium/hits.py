"""What a hit does: its damage, then bleeding, poison, entangling and knockback."""

from msgspec.structs import replace

from rules.core.character.effects import effect_bonus, with_effect
from rules.core.character.model import Effect
from rules.core.combat.turns import can_act
from rules.core.text.render import Text, rolled, secret_if
from rules.imperium import harm, inventory, rounds
from rules.imperium.armour import Impact, hardest
from rules.imperium.blows import Blow, limb_dice, martial_artist
from rules.imperium.checks import natural_help
from rules.imperium.figures import broken, damage_bonus, maximum
from rules.imperium.modifiers import attribute_terms
from rules.imperium.options import KNOCKBACK
from rules.imperium.rolls import ROUND_SECONDS, Roll, Stage, happens, percentile, roll_dice, throw
from rules.imperium.rows.people import Poison
from rules.imperium.rows.values import formula
from rules.imperium.rows.weapons import Affliction
from rules.imperium.strikes import HEAD, Shot
from rules.imperium.trooper import Harm, Trooper
from rules.maths import half_up

NATURAL_LIMIT, MARTIAL_LIMIT = 5, 7
POINT_BLANK_FACTOR, POINT_BLANK_PIERCING = 120, 20
_AFFLICTIONS = {"smoke": "Smoke", "gas": "Tear gas", "blinded": "Blinded", "stunned": "Stunned"}


def bites(scene: Stage, attacker: Trooper, shot: Shot, target: Trooper) -> bool:
    """Whether a natural weapon can tell against the hardest layer in its way."""
    if shot.blow.limb is None:
        return False
    av = hardest(scene.book, target, head=HEAD in shot.named.words)
    return av <= NATURAL_LIMIT or (av <= MARTIAL_LIMIT and martial_artist(scene.book, attacker))


def _dice(scene: Stage, blow: Blow, natural: bool) -> list[tuple[str, int]]:
    """Each roll, with what it is multiplied by in hundredths."""
    weapon, load = blow.weapon, blow.load
    factor = 100 * blow.multiple
    for upgrade in blow.upgrades:
        factor = half_up(factor * upgrade.damage_factor, 100)
    own = load.damage if load and (load.damage or load.only_lingers) else weapon.damage
    dice = [(own, factor)]
    if load:
        dice.append((load.extra_damage, 100))
    if blow.grenade:
        dice.append((blow.grenade.damage, 100 * (weapon.grenades or 1)))
    if blow.talons:
        dice.append((blow.talons.damage, 100))
    if natural and blow.limb:
        dice.append((limb_dice(scene.book, blow.limb), 100))
    return [(code, times) for code, times in dice if code]


def _damage_bonus(scene: Stage, attacker: Trooper, blow: Blow, dice: list[tuple[str, int]]) -> int:
    load = blow.load
    allowed = blow.weapon.damage_bonus or any(upgrade.damage_bonus for upgrade in blow.upgrades)
    if not (allowed or (load and load.damage_bonus)) or (load and load.only_lingers):
        return 0
    bonus = damage_bonus(scene.book, attacker)
    if blow.weapon.thrown:
        return min(bonus, sum(formula(code).highest * times for code, times in dice) // 100)
    return bonus


def _factors(scene: Stage, shot: Shot, roll: Roll | None) -> list[tuple[int, str]]:
    blow, reach = shot.blow, shot.range.reach
    factors = [(blow.load.factor, blow.load.name)] if blow.load else []
    if roll and roll.critical:
        factors.append((200, "super critical") if roll.face == 1 else (150, "critical"))
    if reach == "point_blank":
        factors.append((POINT_BLANK_FACTOR, "point blank"))
    elif blow.weapon.drop_off and not (blow.load and blow.load.explosive):
        factors.append((scene.book.damage_kept(reach), "drop-off"))
    return [factor for factor in factors if factor[0] != 100]


def roll_damage(
    scene: Stage,
    attacker: Trooper,
    shot: Shot,
    roll: Roll | None,
    *,
    natural: bool = False,
    shots: int = 1,
) -> int:
    """Add everything, multiply by every factor, and round once."""
    blow = shot.blow
    dice, hundredths = _dice(scene, blow, natural), 0
    working = []
    for code, times in dice * shots:
        total, shown = throw(scene, attacker, "damage", code)
        hundredths += total * times
        working.append(shown if times == 100 else f"{shown} × {times / 100:g}")
    if shots > 2 and working:
        working = [f"{shots} shots of {' + '.join(code for code, _ in dice)} ({hundredths // 100})"]
    for points, what in (
        (blow.points, "chosen"),
        (blow.load.bonus * shots if blow.load else 0, "load"),
        (_damage_bonus(scene, attacker, blow, dice), "bonus"),
        (effect_bonus(attacker, "damage") if attacker.effects else 0, "effects"),
    ):
        if points:
            hundredths += 100 * points
            working.append(f"{points} {what}")
    if not working:
        return 0
    shown, divisor = " + ".join(working), 100
    if factors := _factors(scene, shot, roll):
        shown = f"({shown})" if len(working) > 1 else shown
        for factor, what in factors:
            hundredths, divisor = hundredths * factor, divisor * 100
            shown += f" × {factor / 100:g} {what}"
    damage = max(half_up(hundredths, divisor), 0)
    scene.detail("Damage {}", rolled(shown, damage, secret=attacker.npc))
    return damage


def land(scene: Stage, shot: Shot, target: Trooper, damage: int) -> int:
    """Pass the damage through armour and take it. Returns what got through."""
    blow = shot.blow
    close = POINT_BLANK_PIERCING if shot.range.reach == "point_blank" else 0
    impact = Impact(
        piercing=close + (blow.load.ignores_av if blow.load else 0),
        shredding=(blow.grenade or blow.weapon).ignores_av,
        head=HEAD in shot.named.words,
        beam=blow.weapon.beam,
    )
    through = harm.through_armour(scene, target, damage, impact)
    harm.wound(scene, target, through, stun=blow.stuns)
    return through


def aftermath(
    scene: Stage,
    attacker: Trooper,
    blow: Blow,
    target: Trooper,
    roll: Roll | None,
    through: int,
    *,
    natural: bool = False,
) -> None:
    if broken(scene[target.id], "Con"):
        return
    load = blow.load
    if through and not blow.stuns and not (load and load.blunt):
        if roll and roll.critical:
            harm.open_wound(scene, target)
        if load and load.bleeds:
            harm.open_wound(scene, target, load.bleeds)
    if through and natural and blow.limb and blow.limb.poison and not blow.stuns:
        _poison(scene, scene[attacker.id], blow.limb.poison, target)
    if natural and blow.limb and blow.limb.constricts and not blow.manoeuvre:
        _hold_fast(scene, attacker, blow, target, limb_dice(scene.book, blow.limb))
    elif blow.weapon.entangle:
        _entangle(scene, attacker, blow, scene[target.id], roll)
    if blow.manoeuvre and blow.manoeuvre.throws:
        rounds.keep_busy(scene, target, 1)
        far = secret_if(attacker.npc, Text(" {} m", blow.multiple))
        scene.say("{} is thrown{}, and loses next Round's attack.", target, far)
    if through and scene.is_on(KNOCKBACK) and can_act(scene, scene[target.id]):
        _knock_back(scene, scene[target.id], through)


def _poison(scene: Stage, attacker: Trooper, poison: Poison, target: Trooper) -> None:
    if poison.males_only and attacker.details.get("sex", "").lower().startswith("f"):
        return
    if poison.doses:
        if attacker.doses >= poison.doses:
            return
        scene.put(replace(attacker, doses=attacker.doses + 1))
    if poison.damage:
        lasts = max(half_up(maximum(attacker, "Con"), 10), 1)
        harm.afflict(scene, target, Harm("poison", poison.damage, lasts))
        return
    target = scene[target.id]
    terms = attribute_terms(scene.book, target, "Con")
    terms += natural_help(scene.book, target, "against poison")
    if poison.stun_minutes and not percentile(scene, target, "Poison", terms).success:
        scene.put(
            harm.knock_out(target, roll_dice(scene, attacker, "Minutes", poison.stun_minutes))
        )


def _entangle(
    scene: Stage, attacker: Trooper, blow: Blow, target: Trooper, roll: Roll | None
) -> None:
    entangle = blow.weapon.entangle
    assert entangle is not None
    at = inventory.held(target)
    disarms = "disarm" in blow.mode.flags or not entangle.victim
    if disarms and (at is None or target.items[at].away >= target.items[at].count):
        return
    chokes = not disarms and (
        entangle.strangles == "always"
        or (entangle.strangles == "super_critical" and roll is not None and roll.face == 1)
    )
    sure = entangle.chance == 100 or (chokes and entangle.strangles != "always")
    if not (sure or happens(scene, attacker, "Entangle", entangle.chance)):
        return
    if not disarms or at is None:
        _hold_fast(scene, attacker, blow, target, blow.weapon.damage if chokes else None)
    elif not percentile(scene, target, "Grip", attribute_terms(scene.book, target, "Str")).success:
        item = target.items[at]
        away = item.away + bool(rounds.round_of(scene, target))
        scene.put(inventory.change(target, at, away=away, place=""))
        scene.say("{} loses hold of their {}.", target, item.name)


def _hold_fast(
    scene: Stage, attacker: Trooper, blow: Blow, target: Trooper, chokes: str | None
) -> None:
    target = with_effect(scene[target.id], harm.ENTANGLED)
    by = 0 if blow.weapon.leaves_hand else attacker.id
    scene.put(target)
    if chokes and not any(old.kind == "choking" and old.by == by for old in target.harms):
        bonus = _damage_bonus(scene, attacker, blow, [(chokes, 100)])
        since = rounds.round_of(scene, target)
        harm.afflict(scene, target, Harm("choking", chokes, bonus=bonus, by=by, since=since))
    if rounds.this_round(scene, target).made:
        rounds.end_attacks(scene, target)
    scene.say("{} is entangled, and must use /action name:Escape.", target)


def _knock_back(scene: Stage, target: Trooper, centimetres: int) -> None:
    book = scene.book
    if percentile(scene, target, "Knockback", attribute_terms(book, target, "Str")).success:
        return
    far = "" if target.npc else f" {centimetres} cm"
    if percentile(scene, target, "Footing", attribute_terms(book, target, "Agl")).success:
        scene.say("{} is knocked back{}, but stays up.", target, far)
        return
    scene.say("{} is knocked back{} and down, and loses their next turn.", target, far)
    if now := rounds.round_of(scene, target):
        scene.put(replace(target, bout=replace(target.bout, floored_until=now + 1)))
        waiting = scene.current_fight.actions_left(target.id)
        if rounds.this_round(scene, target).made or not waiting:
            rounds.keep_busy(scene, target, 1)
        rounds.end_attacks(scene, target)


def affliction_effect(scene: Stage, attacker: Trooper, affliction: Affliction) -> Effect:
    name = _AFFLICTIONS[affliction.kind]
    lasts = roll_dice(scene, attacker, f"{name}, Rounds", affliction.rounds)
    modifiers = {"strike": affliction.strike} if affliction.strike else {}
    return Effect(name, modifiers, (affliction.kind,), lasts * ROUND_SECONDS)
