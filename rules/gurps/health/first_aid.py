"""First Aid: one roll after a fight, to heal a wound."""

from msgspec.structs import replace

from rules.core.requests import Act
from rules.errors import Refusal
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.skills import untrained_level
from rules.gurps.character.stats import is_dead, stats_of
from rules.gurps.checks.modifiers import condition_terms, modifier_terms
from rules.gurps.checks.roll import SuccessRoll, roll_and_announce
from rules.gurps.health.crippling import announce_mending
from rules.gurps.health.healing import health_report, with_wounds_healed
from rules.gurps.health.hindrances import take_turn


def first_aid(scene: GameScene, medic: GurpsCharacter, request: Act) -> None:
    book, patient = scene.book, scene[request.targets[0]] if request.targets else medic
    if scene.fighting(medic) or scene.fighting(patient):
        raise Refusal("First Aid comes after the fight. A GM closes it with /init end.")
    medic = take_turn(scene, medic)
    if is_dead(patient, stats_of(book, patient.build)):
        raise Refusal(f"{patient.name} is beyond First Aid.")
    if not (patient.wounds or patient.carried_injury or patient.unconscious):
        advice = "" if request.targets else "Name the patient as the target."
        raise Refusal(f"{patient.name} is unhurt.", advice)
    if patient.had_first_aid:
        raise Refusal(f"{patient.name} has had their one First Aid roll. A day of rest may help.")
    stats = stats_of(book, medic.build)
    name, level = stats.best_in("first aid") or (
        "First Aid" if medic.npc else "First Aid (untrained)",
        untrained_level(stats.scores, "IQ/E") or 0,
    )
    terms = modifier_terms(book, request.modifier)
    terms += condition_terms(book, medic, "checks", wounds=False)
    on = None if patient.id == medic.id else patient
    result = roll_and_announce(scene, medic, SuccessRoll(name, level, terms), "first aid", on=on)
    scene.put(
        replace(with_wounds_healed(patient) if result.success else patient, had_first_aid=True)
    )
    scene.record(health_report(scene, patient))
    announce_mending(scene, patient)
