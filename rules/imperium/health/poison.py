"""The poison of a natural weapon. `ongoing_damage` deals its damage each Round."""

from msgspec.structs import replace

from rules.imperium.catalogue.rows.species import Poison
from rules.imperium.character.model import GameScene, ImperiumCharacter, OngoingDamage
from rules.imperium.character.stats import maximum
from rules.imperium.checks.modifiers import attribute_terms, natural_ability_terms
from rules.imperium.checks.roll import percentile, roll_dice
from rules.imperium.health import injury, ongoing_damage
from rules.maths import half_up


def inject_poison(
    scene: GameScene, attacker: ImperiumCharacter, poison: Poison, target: ImperiumCharacter
) -> None:
    if poison.males_only and attacker.details.get("sex", "").lower().startswith("f"):
        return
    if poison.doses:
        if attacker.doses >= poison.doses:
            return
        scene.put(replace(attacker, doses=attacker.doses + 1))
    if poison.damage:
        lasts = max(half_up(maximum(attacker, "Con"), 10), 1)
        ongoing_damage.add_ongoing(scene, target, OngoingDamage("poison", poison.damage, lasts))
        return
    target = scene[target.id]
    terms = attribute_terms(scene.book, target, "Con")
    terms += natural_ability_terms(scene.book, target, "against poison")
    if poison.stun_minutes and not percentile(scene, target, "Poison", terms).success:
        with scene.events.secret(target.npc):
            minutes = roll_dice(scene, attacker, "Minutes", poison.stun_minutes)
        scene.put(injury.knock_out(target, minutes))
