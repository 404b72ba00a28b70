"""Taking damage: armour, then Body and Con, stun and mental damage, and wounds that go on."""

from msgspec.structs import replace

from rules.core.character.effects import MINUTE, with_effect
from rules.core.character.model import Effect
from rules.core.combat.turns import can_act, condition
from rules.core.text.render import Arg, Text, rolled, secret_if
from rules.imperium.armour import Impact, absorb
from rules.imperium.figures import (
    BERSERK,
    KNOCKED_OUT,
    breaking_point,
    broken,
    gifts,
    left,
    pools_text,
    states,
)
from rules.imperium.rolls import Stage, happens, roll_dice
from rules.imperium.rows.values import Lingering
from rules.imperium.trooper import MOST_WOUNDS, POOLS, Harm, Pool, Trooper

PLAIN = Impact()
ENTANGLED = Effect("Entangled")
MOST_HARMS = 20


def lose(trooper: Trooper, pool: Pool, points: int) -> Trooper:
    """Body and Res stop at 0, and Con and MS where nothing is left to lose."""
    floor = breaking_point(trooper, pool) if pool in ("Con", "MS") else 0
    points = min(points, left(trooper, pool) - floor)
    if points <= 0:
        return trooper
    return replace(trooper, lost={**trooper.lost, pool: trooper.lost.get(pool, 0) + points})


def drain(trooper: Trooper, points: int, first: Pool = "Body", then: Pool = "Con") -> Trooper:
    excess = points - left(trooper, first)
    trooper = lose(trooper, first, points)
    return lose(trooper, then, excess) if excess > 0 else trooper


def restore(trooper: Trooper, points: int, *pools: Pool) -> tuple[Trooper, int]:
    """Fill each pool in turn. Returns the points that were needed."""
    lost, spare = dict(trooper.lost), points
    for pool in pools:
        healed = min(spare, lost.get(pool, 0))
        lost[pool], spare = lost.get(pool, 0) - healed, spare - healed
    return replace(trooper, lost={pool: n for pool, n in lost.items() if n}), points - spare


def through_armour(scene: Stage, victim: Trooper, damage: int, impact: Impact = PLAIN) -> int:
    worn, through, working = absorb(scene.book, scene[victim.id], damage, impact)
    if working:
        scene.put(worn)
        line = Text("Armour {}", rolled(" − ".join([str(damage), *working]), through))
        scene.detail("{}", secret_if(victim.npc, line))
    return through


def wound(scene: Stage, victim: Trooper, points: int, *, stun: bool = False) -> None:
    """Damage that has got past armour."""
    if not points:
        return
    victim = scene[victim.id]
    if not stun:
        scene.put(drain(victim, points))
        _provoke(scene, scene[victim.id], points)
        return
    excess = points - left(victim, "Res")
    victim = drain(victim, points, "Res", "Con")
    scene.put(knock_out(victim, max(excess, 1)) if excess >= 0 else victim)


def knock_out(victim: Trooper, minutes: int) -> Trooper:
    return prolong(victim, Effect("Knocked out", flags=(KNOCKED_OUT,), seconds=minutes * MINUTE))


def prolong(victim: Trooper, effect: Effect) -> Trooper:
    """Put them under an effect, unless they are under it for longer already."""
    for old in victim.effects:
        if old.name == effect.name and (old.seconds is None or old.seconds > (effect.seconds or 0)):
            return victim
    return with_effect(victim, effect)


def _provoke(scene: Stage, victim: Trooper, points: int) -> None:
    if (
        _rage_cost(scene, victim)
        and scene.fighting(victim)
        and can_act(scene, victim)
        and BERSERK not in states(victim)
        and happens(scene, victim, "Berserk", points)
    ):
        scene.put(with_effect(victim, Effect("Berserk", flags=(BERSERK,))))
        scene.say("{} goes berserk, and will attack anyone.", victim)


def _rage_cost(scene: Stage, victim: Trooper) -> int:
    for _, ability in gifts(scene.book, victim):
        if ability.berserk_cost:
            return ability.berserk_cost
    return 0


def open_wound(scene: Stage, victim: Trooper, bleeds: int = 1) -> None:
    victim = scene[victim.id]
    wounds = sorted((*victim.wounds, bleeds), reverse=True)
    scene.put(replace(victim, wounds=tuple(wounds[:MOST_WOUNDS])))


def afflict(scene: Stage, victim: Trooper, harm: Harm) -> None:
    victim = scene[victim.id]
    scene.put(replace(victim, harms=(*victim.harms, harm)[-MOST_HARMS:]))


def lingering_harm(scene: Stage, roller: Trooper, lingering: Lingering) -> Harm:
    rounds = roll_dice(scene, roller, f"Rounds of {lingering.kind}", lingering.rounds)
    return Harm(lingering.kind, lingering.damage, rounds)


def state_of(scene: Stage, who: Trooper) -> Arg:
    """Their health in words, with whatever is down for those who may read figures."""
    who = scene[who.id]
    words, down = condition(scene, who).words, tuple(pool for pool in POOLS if pool in who.lost)
    if not down:
        return words
    return secret_if(who.npc, Text("{} ({})", words, pools_text(who, down)), words)


def report(scene: Stage, victim: Trooper, points: int, cause: str = "damage") -> None:
    taken = secret_if(victim.npc, Text("takes **{}** {}", points, cause), Text("takes {}", cause))
    scene.note(victim, "{} {}: {}", victim, taken, state_of(scene, victim))


def suffer(scene: Stage, victim: Trooper, damage: int, impact: Impact | None, cause: str) -> None:
    """Damage from anything but a strike. With no `impact` it skips armour."""
    if impact is not None:
        damage = through_armour(scene, victim, damage, impact)
    wound(scene, victim, damage)
    if damage:
        report(scene, victim, damage, cause)
    else:
        scene.note(victim, "{} takes no {}.", victim, cause)


def bleed(scene: Stage, victim: Trooper) -> None:
    victim = scene[victim.id]
    raging = BERSERK in states(victim) and can_act(scene, victim)
    for points, cause in (
        (sum(victim.wounds), "bleeding damage"),
        (raging and (_rage_cost(scene, victim) or 1), "damage from the rage"),
    ):
        if points and not broken(scene[victim.id], "Con"):
            scene.put(drain(scene[victim.id], points))
            report(scene, victim, points, cause)


def fester(scene: Stage, victim: Trooper) -> None:
    """One Round of poison, then acid, fire and choking."""
    victim, now = scene[victim.id], scene.fight.round if scene.fight else 0
    harms = [harm for harm in victim.harms if harm.kind != "choking" or _holding(scene, harm)]
    if len(harms) < len(victim.harms) and all(harm.kind != "choking" for harm in harms):
        victim = set_free(victim)
    going_on = tuple(
        replace(harm, rounds=max(harm.rounds - 1, 0))
        for harm in harms
        if harm.rounds > 1 or harm.kind == "choking"
    )
    scene.put(replace(victim, harms=going_on))
    for harm in sorted(
        harms, key=lambda harm: ("poison", "acid", "fire", "choking").index(harm.kind)
    ):
        if broken(scene[victim.id], "Con"):
            scene.put(replace(scene[victim.id], harms=()))
        elif harm.kind != "choking" or harm.since != now:  # The blow was this Round's choking.
            damage = roll_dice(scene, victim, harm.kind.title(), harm.damage) + harm.bonus
            impact = None if harm.kind == "poison" else Impact(fire=harm.kind == "fire")
            suffer(scene, victim, damage, impact, f"{harm.kind} damage")


def _holding(scene: Stage, harm: Harm) -> bool:
    """Bolas choke by themselves, but a strangler who drops lets go."""
    if not harm.by:
        return scene.fight is not None
    return bool(scene.fight and harm.by in scene.fight.combatants) and can_act(
        scene, scene[harm.by]
    )


def set_free(victim: Trooper) -> Trooper:
    return replace(
        victim,
        effects=tuple(effect for effect in victim.effects if effect.name != ENTANGLED.name),
        harms=tuple(harm for harm in victim.harms if harm.kind != "choking"),
    )
