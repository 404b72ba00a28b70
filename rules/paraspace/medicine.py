"""First aid, continued care and resuscitation (ParaSpace, "Medical", p. 19)."""

from dataclasses import replace as changed

from msgspec.structs import replace

from rules.core.character.effects import MINUTE
from rules.core.combat import turns
from rules.core.requests import Act
from rules.core.text.names import among
from rules.core.text.pages import Choice
from rules.core.text.render import Text, plural, verdict
from rules.errors import Refusal
from rules.paraspace import healing, health, wounds
from rules.paraspace.book import Table
from rules.paraspace.character import ROUND_SECONDS, Person, Treatment, with_stance, with_wounds
from rules.paraspace.checks import Attempt, against_tn, given_bonuses, modified, skill_roll
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.gear_rows import Equipment
from rules.paraspace.rolls import Bracket, roll_plain
from rules.paraspace.rounds import take_action

MEDICAL, VET = "Medical", "Vet"
TREATMENT_TN = (0, 5, 6, 8, 10, 12, 15)
ROUSE_TN, REVIVE_TN = 8, 14
NO_KIT = -5
REVIVAL_WINDOW = 5 * MINUTE
# First aid must begin within 2D10 + 3 minutes.
SHORTEST_WINDOW, LONGEST_WINDOW = 5 * MINUTE, 23 * MINUTE


def _patient(scene: Table, request: Act) -> Person:
    return scene.target_or_self(request, "Treat one patient at a time.")


def _skill(request: Act) -> str:
    return among("skill for this", (MEDICAL, VET)).find(request.detail or MEDICAL)


def _attempt(
    scene: Table, medic: Person, patient: Person, skill: str, modifier: str, *, injuries: bool
) -> Attempt:
    """The patient's medical kit will do as well as the medic's own."""
    book = scene.book
    attempt = skill_roll(book, medic, skill)
    bonus = attempt.bonus
    for giver, amount, when in given_bonuses(book, figures(book, medic), skill):
        bonus = bonus.plus(amount if when and injuries else 0, giver)
    rows = map(book.item, (*medic.kit.items, *patient.kit.items))
    if not any(isinstance(row, Equipment) and row.medical_kit for row in rows):
        bonus = bonus.plus(NO_KIT, "no kit")
    return modified(book, medic, changed(attempt, bonus=bonus), modifier)


def _wounded_bracket(scene: Table, patient: Person) -> Bracket:
    bracket = bracket_of(scene.book, patient)
    if bracket is Bracket.Dead:
        raise Refusal(f"{patient.name} is dead. Try /action name:Resuscitate.")
    if bracket is Bracket.Unhurt:
        raise Refusal(f"{patient.name} is unhurt. Name the patient as the target.")
    return bracket


def first_aid(scene: Table, medic: Person, request: Act) -> None:
    patient, skill = _patient(scene, request), _skill(request)
    _wounded_bracket(scene, patient)
    if patient.wounds.treated or patient.wounds.age > LONGEST_WINDOW:
        raise Refusal(
            f"{patient.name} has no fresh, untreated wound. Try /action name:Continued care."
        )
    # A bad modifier is refused now, not when the treatment ends.
    attempt = _attempt(scene, medic, patient, skill, request.modifier, injuries=True)
    if scene.fighting(medic) and not scene.fighting(patient):
        raise Refusal(f"{patient.name} is not in this fight.")
    medic, _ = take_action(scene, medic)
    _confirm_if_hopeless(scene, medic, patient, attempt)
    if _too_late(scene, medic, scene[patient.id]):
        return
    if not scene.fighting(medic):
        _give_first_aid(scene, medic, patient, skill, request.modifier)
        scene.detail("Minutes taken {}", roll_plain(scene, medic, "treatment time", plus=2).shown)
        return
    time = roll_plain(scene, medic, "treatment time", 2)
    task = Treatment(patient=patient.id, skill=skill, modifier=request.modifier, rounds=time.total)
    scene.put(with_stance(scene[medic.id], treatment=task, aim=0))
    scene.say("{} starts first aid on {}, for {}.", medic, patient, plural(time.total, "Round"))
    scene.detail("Rounds {}. `/action name:Stop` breaks off.", time.shown)


def _confirm_if_hopeless(scene: Table, medic: Person, patient: Person, attempt: Attempt) -> None:
    """Someone with no skill and no kit can only do harm, which no newcomer expects."""
    tn = TREATMENT_TN[bracket_of(scene.book, patient)]
    best = max(attempt.outcomes(scene.book, medic))
    if best < tn and not medic.npc:
        prompt = Text(
            "{} needs {} to treat {}, and can roll {} at best. **A failure does damage.**\n"
            "A Medical Kit is worth +5, and `/action name:Lie still` can stop bleeding.",
            *(medic, tn, patient, best),
        )
        scene.ask(medic, f"hopeless treatment {tn}", prompt, [Choice("try", "Try anyway")])


def _too_late(scene: Table, medic: Person, patient: Person) -> bool:
    if patient.wounds.age <= SHORTEST_WINDOW:
        return False
    window = roll_plain(scene, medic, "first aid window", 2, plus=3)
    late = patient.wounds.age > window.total * MINUTE
    if late:
        scene.put(with_wounds(patient, treated=True))
        scene.say("{} is too late to give {} first aid.", medic, patient)
    scene.detail("Minutes allowed {}", window.shown)
    return late


def go_on_treating(scene: Table, medic: Person, task: Treatment) -> None:
    """At the end of a Round. The roll comes with the last."""
    patient = scene[task.patient] if task.patient in scene.current_fight.combatants else None
    needed = (
        patient is not None
        and Bracket.Unhurt < bracket_of(scene.book, patient) < Bracket.Dead
        and not patient.wounds.treated
    )
    left = replace(task, rounds=task.rounds - 1) if needed and task.rounds > 1 else None
    scene.put(medic := with_stance(medic, treatment=left))
    if patient is None or not needed:
        scene.note(medic, "{} breaks off the first aid.", medic)
    elif left is None:
        modifier = scene.late_modifier(medic, task.modifier, "first aid", (patient.id,))
        _give_first_aid(scene, medic, patient, task.skill, modifier)


def _give_first_aid(
    scene: Table, medic: Person, patient: Person, skill: str, modifier: str
) -> None:
    attempt = _attempt(scene, medic, patient, skill, modifier, injuries=True)
    _treat(scene, medic, patient, attempt, heals=not patient.wounds.revived)
    if bracket_of(scene.book, scene[patient.id]) is not Bracket.Dead:
        scene.put(with_wounds(scene[patient.id], treated=True, revived=False))


def _treat(scene: Table, medic: Person, patient: Person, attempt: Attempt, *, heals: bool) -> None:
    bracket = bracket_of(scene.book, patient)
    margin = against_tn(scene, medic, attempt, TREATMENT_TN[bracket], f"{bracket.name} wounds")
    first = len(scene.events)
    if margin >= 0:
        scene.put(with_wounds(scene[patient.id], bleeding=False))
        healed = healing.heal(scene, patient, margin * heals)
        stops = " and stops bleeding" if patient.wounds.bleeding else ""
        deed = Text("heals **{}**{}", margin * heals if patient.npc else healed, stops)
    else:
        wounds.hurt(scene, patient, -margin, fresh=False)
        deed = Text("takes **{}** damage from the treatment", -margin)
    health.report(scene, patient, deed, at=first)


def continued_care(scene: Table, medic: Person, request: Act) -> None:
    patient = _patient(scene, request)
    bracket = _wounded_bracket(scene, patient)
    if scene.fighting(medic) or scene.fighting(patient):
        raise Refusal("Continued care takes days. In a fight, give first aid.")
    if patient.wounds.bleeding:
        raise Refusal(f"{patient.name} is still bleeding, so needs first aid or to lie still.")
    if bracket in patient.wounds.cared:
        raise Refusal(f"{patient.name} has had care for {bracket.name} wounds. Now they must rest.")
    medic, _ = take_action(scene, medic)
    scene.put(
        patient := with_wounds(patient, cared=tuple(sorted({*patient.wounds.cared, int(bracket)})))
    )
    attempt = _attempt(scene, medic, patient, _skill(request), request.modifier, injuries=True)
    _confirm_if_hopeless(scene, medic, patient, attempt)
    _treat(scene, medic, patient, attempt, heals=True)


def resuscitate(scene: Table, medic: Person, request: Act) -> None:
    patient = _patient(scene, request)
    if bracket_of(scene.book, patient) is not Bracket.Dead:
        raise Refusal(f"{patient.name} is alive. Name someone dead as the target.")
    if patient.wounds.treated or patient.wounds.age > REVIVAL_WINDOW:
        raise Refusal(f"{patient.name} is past help: there is one try, within 5 minutes of death.")
    medic, _ = take_action(scene, medic)
    scene.put(patient := with_wounds(patient, treated=True))
    stats = figures(scene.book, patient)
    of_wounds = patient.wounds.damage > stats.tops[Bracket.Deadly]
    attempt = _attempt(scene, medic, patient, _skill(request), request.modifier, injuries=of_wounds)
    if not of_wounds:
        if against_tn(scene, medic, attempt, REVIVE_TN, "death") >= 0:
            _bring_back(scene, patient)
        health.report(scene, patient)
        return
    result = attempt.roll(scene, medic, "check")
    left = max(patient.wounds.damage - max(result.total, 0), 0)
    lives = stats.bracket(left) is not Bracket.Dead
    scene.say("{} tries to resuscitate {}: {}", medic, patient, verdict(lives))
    scene.detail("{} comes off the damage.", result.shown)
    if lives:
        out = MINUTE * max(left - stats.tops[Bracket.Critical], 0)
        patient = with_wounds(patient, slain=False, treated=False, revived=True, age=0)
        bleeding = stats.bracket(left) >= Bracket.Serious
        patient = with_wounds(patient, bleeding=bleeding, unconscious=out)
    scene.put(with_wounds(patient, damage=left))
    health.report(scene, patient)


def _bring_back(scene: Table, patient: Person) -> None:
    shock = roll_plain(scene, patient, "resuscitation", 3)
    scene.detail("Damage, and Rounds stunned {}", shock.shown)
    scene.put(with_wounds(patient, slain=False, dazed=shock.total * ROUND_SECONDS))
    wounds.hurt(scene, patient, shock.total)


def rouse(scene: Table, medic: Person, request: Act) -> None:
    patient = _patient(scene, request)
    if not patient.wounds.unconscious or turns.condition(scene, patient).dead:
        raise Refusal(f"{patient.name} is not unconscious. Name the patient as the target.")
    medic, _ = take_action(scene, medic)
    attempt = _attempt(scene, medic, patient, _skill(request), request.modifier, injuries=False)
    if against_tn(scene, medic, attempt, ROUSE_TN, "unconsciousness") >= 0:
        scene.put(with_wounds(patient, unconscious=0))
    health.report(scene, patient)
