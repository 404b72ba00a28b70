"""What each kind of psionic talent does."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.character.effects import MINUTE, counting_words, duration_words, with_effect
from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.events.kinds import Health
from rules.core.map import distances
from rules.core.text.render import Text, plural, secret_if
from rules.errors import NeedsFoe, Refusal
from rules.imperium.catalogue.rows.weapons import Weapon
from rules.imperium.character.model import GameScene, TargetInRound
from rules.imperium.character.stats import at_fatal_level, points_left
from rules.imperium.checks.roll import roll_chance
from rules.imperium.combat import attack, hits, map_attacks, rounds
from rules.imperium.combat.attack_forms import AttackForm
from rules.imperium.combat.rounds import ROUND_SECONDS
from rules.imperium.gear import inventory
from rules.imperium.health import injury
from rules.imperium.health.armour import layers
from rules.imperium.health.healing import BODY_POOLS, MIND_POOLS
from rules.imperium.powers.break_will import defending_res, is_unwilling, roll_break_will
from rules.imperium.powers.use import (
    TalentUse,
    begin_use,
    minutes_to_prepare,
    pay_ms,
    require_in_reach,
    require_ms,
)
from rules.maths import half_up

MOST_BONDS = 20


def _contact(scene: GameScene, use: TalentUse) -> None:
    talent, seconds = use.talent, use.amount(1)
    if talent.subject == "machine" and use.target and not use.target.npc:
        raise Refusal(f"{talent.name} works only on a computer.")
    resists = talent.break_will == "always" or (
        talent.break_will == "unwilling" and is_unwilling(scene, use)
    )
    if use.bonus and not resists:
        raise Refusal("A willing mind takes no roll. Leave out the number, or add: unwilling.")
    resistance = defending_res(use) if resists else 0
    cost = seconds * ((resists and talent.unwilling_cost) or talent.cost)
    begin_use(scene, use, cost)
    if resists and not roll_break_will(scene, use, resistance):
        return
    other = use.subject("a computer" if talent.subject == "machine" else "another mind")
    verb = "forces contact with" if resists else "is in contact with"
    scene.say("{} {} {} for {}.", use.esper, verb, other, plural(seconds, talent.unit))
    pay_ms(scene, use, cost)


def _move(scene: GameScene, use: TalentUse) -> None:
    kg, metres = use.amount(), max(use.distance or 1, 1)
    begin_use(scene, use, cost := use.talent.cost * kg * metres)
    scene.say("{} moves {} ({} kg) {} m.", use.esper, use.subject("a thing"), kg, metres)
    pay_ms(scene, use, cost)


def _teleport(scene: GameScene, use: TalentUse) -> None:
    kg, km = use.amount(), max(use.distance or 1, 1)
    require_in_reach(use)
    gap = distances.between(scene, use.esper.id, use.target.id) if use.target else None
    if use.talent.reach_is_ms and gap and half_up(gap.metres or 0) > points_left(use.esper, "MS"):
        raise Refusal(
            f"{use.talent.name}'s subject must be within as many metres as the Esper has MS left."
        )
    if begin_use(scene, use, cost := use.talent.cost * kg, minutes_to_prepare(use, km)):
        scene.say("{} teleports {} ({} kg) up to {} km.", use.esper, use.subject("away"), kg, km)
        pay_ms(scene, use, cost)


def _blast(scene: GameScene, use: TalentUse) -> None:
    esper, target, talent = use.esper, use.target, use.talent
    if target is None:
        raise NeedsFoe(f"Name the target of {talent.name}.")
    if target.id == esper.id or at_fatal_level(target, "Con"):
        raise Refusal(f"Name a living target for {talent.name}.")
    res = points_left(esper, "Res")
    if not res:
        raise Refusal(f"{talent.name} does at most the Esper's Res, and none is left.")
    points = use.amount(max(min(res, (points_left(esper, "MS") - 1) // talent.cost), 1))
    if points > res:
        limit = "" if esper.npc else f", which is {res}"
        raise Refusal(f"{talent.name} does at most the Esper's current Res{limit}.", "Try less.")
    require_in_reach(use)
    form = AttackForm(Weapon(name=talent.name, group="tool", skill=""), talent.name, points=points)
    strike = attack.declare_strike(scene, esper, form, [target], use.request.modifier, None)
    if distances.on_map(scene):
        map_attacks.take_aim(scene, esper, strike, [target])
    begin_use(scene, use, cost := points * talent.cost)
    esper = scene[esper.id]
    # A summary names no weapon, so without this a blast would read as any other attack.
    scene.note(esper, "{} uses {}.", esper, talent.name)
    if now := rounds.round_of(scene, esper):
        scene.put(
            esper := replace(
                esper,
                fight_state=replace(esper.fight_state, last_shot=TargetInRound(now, target.id)),
            )
        )
    if hits.resolve_strike(scene, esper, strike, [target]):
        pay_ms(scene, use, cost)


def _burn(scene: GameScene, use: TalentUse) -> None:
    points, target = use.amount(), use.target
    require_in_reach(use)
    begin_use(scene, use, cost := points * use.talent.cost)
    worn = [] if target is None else layers(scene.book, target)
    fuel = [layer for layer in worn if layer.left and use.variant in ("", layer.row.kind)]
    if target is None or not fuel:
        what = Text("something of {}'s", target) if target else "an object"
        ruling = "The talent never burns flesh, so the GM" if target else "The GM"
        scene.say(
            "{} burns {} for **{}**. {} says what that does.", use.esper, what, points, ruling
        )
    else:
        at, item, row = fuel[0]
        wear = min(item.wear + half_up(points * row.fire_factor, 100), row.body or 0)
        scene.put(inventory.change_item(scene[target.id], at, wear=wear))
        figures = secret_if(target.npc, Text(": {} Body left", (row.body or 0) - wear))
        verb = "burns away" if wear == row.body else "scorches"
        scene.say("{} {} {}'s {}{}.", use.esper, verb, target, row.name, figures)
    pay_ms(scene, use, cost)


def _heal(scene: GameScene, use: TalentUse) -> None:
    patient, talent = use.target or use.esper, use.talent
    mind = use.variant == "mind" or not (use.variant or {*BODY_POOLS} & patient.lost.keys())
    pools = MIND_POOLS if mind else BODY_POOLS
    missing = sum(patient.lost.get(pool, 0) for pool in pools)
    if at_fatal_level(patient, "Con") or (mind and at_fatal_level(patient, "MS")):
        raise Refusal(f"{patient.name} is beyond healing.")
    if not missing:
        raise Refusal(f"{patient.name} needs no such healing.")
    # In a fight, default to what one minute prepares. So too for an NPC, whose wounds are secret.
    brief = (talent.prepared_per_minute or 10) if patient.npc or scene.fight else missing
    points = use.amount(max(min(brief, (points_left(use.esper, "MS") - 1) // talent.cost), 1))
    points = points if patient.npc else min(points, missing)
    own = patient.id == use.esper.id
    regained = patient.lost.get("MS", 0) if mind and own else 0
    if min(points, missing) <= regained:
        raise Refusal(f"That would cost {patient.name} all the MS that it healed.")
    minutes = minutes_to_prepare(use, points)
    if begin_use(scene, use, points * talent.cost, minutes, regained=regained):
        patient, healed = injury.restore_points(scene[patient.id], points, *pools)
        scene.say("{} heals {} for **{}**", use.esper, "themselves" if own else patient, healed)
        # Afterwards, so that summaries count the healing as this line's.
        scene.put(patient)
        # First, since an Esper who heals themselves is shown with the MS that they have left.
        pay_ms(scene, use, healed * talent.cost)
        scene.events.add(Health(patient, injury.state_of(scene, patient)), "health")


def _control(scene: GameScene, use: TalentUse) -> None:
    talent, animal = use.talent, use.target
    if talent.subject == "animal" and animal and (animal.career or not animal.npc):
        raise Refusal(f"{talent.name} does not work on a sentient being.")
    minutes, km, resistance = use.amount(1), max(use.distance or 1, 1), defending_res(use)
    begin_use(scene, use, cost := talent.cost * minutes * km)
    if not roll_break_will(scene, use, resistance):
        return
    time, effect = plural(minutes, "minute"), Effect("Controlled", seconds=minutes * MINUTE)
    if animal and scene.fighting(animal):
        effect = turns.starting_now(scene, animal, effect)
        time = _as_on_board(minutes * MINUTE, effect.seconds or 0)
    scene.say("{} controls {} for {}, within {} km.", use.esper, use.subject("a beast"), time, km)
    pay_ms(scene, use, cost)
    if animal is None:
        return
    esper = scene[use.esper.id]
    uses = min(esper.bonds.get(animal.name, 0) + 1, 100)
    others = [(name, count) for name, count in esper.bonds.items() if name != animal.name]
    scene.put(replace(esper, bonds=dict([*others, (animal.name, uses)][-MOST_BONDS:])))
    bonded = talent.bond_chance and roll_chance(scene, esper, "Bond", talent.bond_chance * uses)
    scene.put(with_effect(scene[animal.id], Effect("Bonded") if bonded else effect))
    if bonded:
        scene.say("The link with {} is now permanent.", animal)


def _as_on_board(paid_for: int, stored: int) -> str:
    return duration_words(stored, ROUND_SECONDS) + counting_words(paid_for, stored, ROUND_SECONDS)


def _sense(scene: GameScene, use: TalentUse) -> None:
    """Roll Danger Sense, which is automatic and so takes no turn."""
    talent = use.talent
    if not scene.by_gm:
        raise Refusal(f"{talent.name} works by itself: the GM rolls it when danger is near.")
    require_ms(use, talent.cost)
    chance = talent.ill_will_chance if use.variant else talent.chance
    face = scene.die(use.esper, talent.name, 100)
    working = Text("{} on {} or less · `D100` = **{}**", talent.name, chance or 0, face)
    if face > (chance or 0):
        # Any public line, even an empty one, would warn the table.
        scene.tell_gm("{} senses nothing. {}", use.esper, working)
        return
    with scene.events.secret():
        scene.detail("{}", working)
    scene.note(use.esper, "{} senses danger.", use.esper)
    pay_ms(scene, use, talent.cost)


def _boost(scene: GameScene, use: TalentUse) -> None:
    talent = use.talent
    if not use.variant:
        raise Refusal(f"Say which attribute, like this: {talent.name} (Str).")
    points, lasts = use.amount(), max(use.rounds or 1, 1)
    begin_use(scene, use, cost := talent.cost * points * lasts)
    esper = scene[use.esper.id]
    # The Round in which it is raised is already spent, so it does not count.
    seconds = (lasts + scene.fighting(esper)) * ROUND_SECONDS
    scene.put(with_effect(esper, Effect(talent.name, {use.variant: points}, seconds=seconds)))
    by = secret_if(esper.npc, Text(" by **{}**", points))
    ends = " Their earlier boost ends." * any(old.name == talent.name for old in esper.effects)
    time = _as_on_board(lasts * ROUND_SECONDS, seconds)
    scene.note(esper, "{} raises {}{} for {}.{}", esper, use.variant, by, time, ends)
    pay_ms(scene, use, cost)


TALENT_RULES: dict[str, Callable[[GameScene, TalentUse], None]] = {
    "contact": _contact,
    "move": _move,
    "teleport": _teleport,
    "blast": _blast,
    "burn": _burn,
    "heal": _heal,
    "control": _control,
    "sense": _sense,
    "boost": _boost,
}
