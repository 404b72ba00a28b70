"""Damage that comes again each Round: poison, acid, fire and choking."""

from msgspec.structs import replace

from rules.core.text.render import Text, rolled, secret_if
from rules.imperium.catalogue.rows.values import Lingering
from rules.imperium.character.model import GameScene, ImperiumCharacter, OngoingDamage
from rules.imperium.character.stats import at_fatal_level
from rules.imperium.checks.roll import roll_code, roll_dice
from rules.imperium.health.armour import Impact
from rules.imperium.health.holds import loosen
from rules.imperium.health.injury import take_and_report

MOST_ONGOING = 20


def add_ongoing(scene: GameScene, victim: ImperiumCharacter, ongoing: OngoingDamage) -> None:
    victim = scene[victim.id]
    scene.put(replace(victim, ongoing_damage=(*victim.ongoing_damage, ongoing)[-MOST_ONGOING:]))


def roll_ongoing(
    scene: GameScene, roller: ImperiumCharacter, lingering: Lingering
) -> OngoingDamage:
    rounds = roll_dice(scene, roller, f"Rounds of {lingering.kind}", lingering.rounds)
    return OngoingDamage(lingering.kind, lingering.damage, rounds)


def take_ongoing(scene: GameScene, victim: ImperiumCharacter) -> None:
    """Take one Round's damage from poison, then acid, fire and choking."""
    loosen(scene, scene[victim.id])
    victim, now = scene[victim.id], scene.fight.round if scene.fight else 0
    for ongoing in sorted(
        victim.ongoing_damage,
        key=lambda ongoing: ("poison", "acid", "fire", "choking").index(ongoing.kind),
    ):
        if at_fatal_level(scene[victim.id], "Con"):
            scene.put(replace(scene[victim.id], ongoing_damage=()))
        elif (
            ongoing.kind != "choking" or ongoing.since != now
        ):  # The hit that began the choking was this Round's damage.
            damage = _roll_damage(scene, victim, ongoing)
            impact = None if ongoing.kind == "poison" else Impact(fire=ongoing.kind == "fire")
            with scene.events.caused(None, ongoing.kind):
                # Counted here, so that its end is told with its own damage.
                _count_down(scene, scene[victim.id], ongoing)
                take_and_report(scene, victim, damage, impact, f"{ongoing.kind} damage")


def _roll_damage(scene: GameScene, victim: ImperiumCharacter, ongoing: OngoingDamage) -> int:
    what = ongoing.kind.title()
    total, working = roll_code(scene, victim, what, ongoing.damage)
    damage = max(total + ongoing.bonus, 0)
    if ongoing.bonus:
        working += f" + {ongoing.bonus} bonus"
    # The dice and bonus are the attacker's, who may be an NPC unless known to be a player's.
    secret = victim.npc or not ongoing.by or scene[ongoing.by].npc
    line = Text("{}: {} {}", victim, what, rolled(working, damage, secret=secret))
    scene.detail("{}", secret_if(victim.hidden, line))
    return damage


def _count_down(scene: GameScene, victim: ImperiumCharacter, ongoing: OngoingDamage) -> None:
    """Take a Round off it. Choking lasts until the hold is broken."""
    left = list(victim.ongoing_damage)
    if ongoing.kind != "choking" and ongoing in left:
        at = left.index(ongoing)
        left[at : at + 1] = [replace(ongoing, rounds=ongoing.rounds - 1)] * (ongoing.rounds > 1)
        scene.put(replace(victim, ongoing_damage=tuple(left)))
