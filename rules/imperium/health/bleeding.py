"""Wounds that bleed every Round until they are bound."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.character.effects import after
from rules.core.combat.turns import can_act
from rules.core.events.kinds import Treated
from rules.core.text.render import Text, secret_if
from rules.imperium.character.model import MOST_WOUNDS, GameScene, ImperiumCharacter
from rules.imperium.character.stats import at_fatal_level
from rules.imperium.combat.rounds import ROUND_SECONDS
from rules.imperium.health.injury import berserk_cost, hurt, report_damage
from rules.imperium.health.wounds import BERSERK, states


def open_wound(scene: GameScene, victim: ImperiumCharacter, bleeds: int = 1) -> None:
    victim = scene[victim.id]
    wounds = sorted((*victim.wounds, bleeds), reverse=True)
    scene.put(replace(victim, wounds=tuple(wounds[:MOST_WOUNDS])))


def settle(scene: GameScene, resting: Sequence[int], rounds: int) -> None:
    """Play out open wounds as a rest begins. Each Round, anyone who is resting and can act binds
    a patient's worst wound, and the others bleed."""
    for who in resting:
        lost, had_wounds = 0, bool(scene[who].wounds)
        for passed in range(rounds):
            patient = scene[who]
            if not patient.wounds or at_fatal_level(patient, "Con"):
                break
            # Effects are run down afterwards, but a stun that would be over by now stops nobody.
            living = (scene[other] for other in resting if not at_fatal_level(scene[other], "Con"))
            helpers = (after(other, passed * ROUND_SECONDS)[0] for other in living)
            if any(can_act(scene, helper) for helper in helpers):
                patient = replace(patient, wounds=patient.wounds[1:])
            lost += sum(patient.wounds)
            with scene.events.caused(None, "bleeding"):
                hurt(scene, patient, sum(patient.wounds))
        if lost:
            report_damage(scene, scene[who], lost, "bleeding damage")
        if had_wounds and not scene[who].wounds:
            bound = secret_if(scene[who].hidden, Text("{}'s wounds are bound.", scene[who]))
            scene.record(Treated(bound, None, scene[who]))


def bleed(scene: GameScene, victim: ImperiumCharacter) -> None:
    """Take one Round's damage from open wounds, and from a berserk rage."""
    victim = scene[victim.id]
    raging = BERSERK in states(victim) and can_act(scene, victim)
    for points, cause, words in (
        (sum(victim.wounds), "bleeding", "bleeding damage"),
        (raging and (berserk_cost(scene, victim) or 1), "rage", "damage from the rage"),
    ):
        if points and not at_fatal_level(scene[victim.id], "Con"):
            with scene.events.caused(None, cause):
                hurt(scene, scene[victim.id], points)
            report_damage(scene, victim, points, words)
