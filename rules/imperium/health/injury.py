"""Losing and regaining points: Body and Con, stun and mental damage, and going berserk."""

from msgspec.structs import replace

from rules.core.character.effects import MINUTE, with_effect
from rules.core.character.model import Effect
from rules.core.combat.turns import can_act, condition
from rules.core.events.facts import Dealt
from rules.core.events.kinds import HealthReport
from rules.core.game import Condition
from rules.core.text.render import Text, rolled, secret_if
from rules.imperium.character.model import GameScene, ImperiumCharacter, Pool
from rules.imperium.character.stats import at_fatal_level, fatal_level, gifts, points_left
from rules.imperium.checks.roll import roll_chance
from rules.imperium.health.armour import Impact, absorb
from rules.imperium.health.wounds import BERSERK, KNOCKED_OUT, states

PLAIN_IMPACT = Impact()


def lose_points(character: ImperiumCharacter, pool: Pool, points: int) -> ImperiumCharacter:
    """Take points from a pool. Body and Res stop at 0, and Con and MS at their fatal level."""
    left = points_left(character, pool)
    if points > left:
        points = min(points, left - (fatal_level(character, pool) if pool in ("Con", "MS") else 0))
    if points <= 0:
        return character
    return replace(character, lost={**character.lost, pool: character.lost.get(pool, 0) + points})


def lose_with_overflow(
    character: ImperiumCharacter, points: int, first: Pool = "Body", then: Pool = "Con"
) -> ImperiumCharacter:
    """Take points from the `first` pool, and whatever it cannot cover from `then`."""
    excess = points - points_left(character, first)
    character = lose_points(character, first, points)
    return lose_points(character, then, excess) if excess > 0 else character


def hurt(scene: GameScene, victim: ImperiumCharacter, points: int) -> None:
    """Take points from Body and then Con. All of them are reported, even past death."""
    scene.put(lose_with_overflow(victim, points), Dealt(points) if scene.events.kept else None)


def restore_points(
    character: ImperiumCharacter, points: int, *pools: Pool
) -> tuple[ImperiumCharacter, int]:
    """Fill each pool in turn. Returns the character and the points that were used."""
    lost, spare = dict(character.lost), points
    for pool in pools:
        healed = min(spare, lost.get(pool, 0))
        lost[pool], spare = lost.get(pool, 0) - healed, spare - healed
    lost = {pool: n for pool, n in lost.items() if n}
    # Once they are whole, the part of a day that they have rested is no start on the next wound.
    rested = character.rested if lost or character.doses or character.treated else 0
    return replace(character, lost=lost, rested=rested), points - spare


def through_armour(
    scene: GameScene, victim: ImperiumCharacter, damage: int, impact: Impact = PLAIN_IMPACT
) -> int:
    worn, through, working = absorb(scene.book, scene[victim.id], damage, impact)
    if working:
        scene.put(worn)
    if working and scene.events.kept:
        line = Text("Armour {}", rolled(" − ".join([str(damage), *working]), through))
        scene.detail("{}", secret_if(victim.npc, line))
    return through


def take_damage(
    scene: GameScene, victim: ImperiumCharacter, points: int, *, stun: bool = False
) -> None:
    """Take damage that has got past armour. Stun damage goes to Res, and may knock them out."""
    if not points:
        return
    victim = scene[victim.id]
    if not stun:
        hurt(scene, victim, points)
        _roll_berserk(scene, scene[victim.id], points)
        return
    excess = points - points_left(victim, "Res")
    falls = excess >= 0 and not at_fatal_level(victim, "Con")
    victim = lose_with_overflow(victim, points, "Res", "Con")
    scene.put(knock_out(victim, max(excess, 1)) if falls else victim, Dealt(points, "stun"))


def knock_out(victim: ImperiumCharacter, minutes: int) -> ImperiumCharacter:
    return with_longer_effect(
        victim, Effect("Knocked out", flags=(KNOCKED_OUT,), seconds=minutes * MINUTE)
    )


def with_longer_effect(victim: ImperiumCharacter, effect: Effect) -> ImperiumCharacter:
    """Put them under an effect, unless they are under it for longer already."""
    for old in victim.effects:
        # A GM's effect counts only if its name alone brings the state about.
        same = old.name == effect.name and (old.flags or old.name.lower() in effect.flags)
        if same and (old.seconds is None or old.seconds > (effect.seconds or 0)):
            return victim
    return with_effect(victim, effect)


def _roll_berserk(scene: GameScene, victim: ImperiumCharacter, points: int) -> None:
    if (
        berserk_cost(scene, victim)
        and scene.fighting(victim)
        and can_act(scene, victim)
        and BERSERK not in states(victim)
        and roll_chance(scene, victim, "Berserk", points)
    ):
        scene.put(with_effect(victim, Effect("Berserk", flags=(BERSERK,))))
        scene.say("{} goes berserk, and will attack anyone.", victim)


def berserk_cost(scene: GameScene, victim: ImperiumCharacter) -> int:
    for _, ability in gifts(scene.book, victim):
        if ability.berserk_cost:
            return ability.berserk_cost
    return 0


def state_of(scene: GameScene, who: ImperiumCharacter) -> Condition:
    """Their condition now, whatever has changed since `who` was read."""
    return condition(scene, scene[who.id])


def report_damage(
    scene: GameScene, victim: ImperiumCharacter, points: int, cause: str = "damage"
) -> None:
    if not scene.events.kept:
        return
    taken = secret_if(victim.npc, Text("takes **{}** {}", points, cause), Text("takes {}", cause))
    scene.record(HealthReport(victim, taken, state=state_of(scene, victim)))


def take_and_report(
    scene: GameScene, victim: ImperiumCharacter, damage: int, impact: Impact | None, cause: str
) -> None:
    """Take and report damage from anything but a strike. With no `impact`, armour is ignored."""
    if impact is not None:
        damage = through_armour(scene, victim, damage, impact)
    take_damage(scene, victim, damage)
    if damage:
        report_damage(scene, victim, damage, cause)
    else:
        scene.note(victim, "{} takes no {}.", victim, cause)
