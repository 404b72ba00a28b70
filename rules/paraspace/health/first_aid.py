"""First aid, continued care and resuscitation (ParaSpace, "Medical", p. 19)."""

from dataclasses import replace as changed

from msgspec.structs import replace

from rules.core.character.effects import MINUTE
from rules.core.map import distances
from rules.core.requests import Act
from rules.core.text.lists import split_list
from rules.core.text.names import among, fold, listed
from rules.core.text.pages import Choice
from rules.core.text.render import Arg, Text, plural, secret_if, verdict
from rules.errors import AfterTheFight, NothingToDo, Refusal
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.durations import ROUND_SECONDS
from rules.paraspace.catalogue.rows.gear import Equipment
from rules.paraspace.character.model import ParaSpaceCharacter, Treatment, with_stance, with_wounds
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.checks.check import against_tn
from rules.paraspace.checks.modifiers import with_modifiers
from rules.paraspace.checks.roll import PreparedRoll, bonuses_from_skills, roll_plain, skill_roll
from rules.paraspace.combat.action_count import take_action
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.health.damage import hurt
from rules.paraspace.health.recovery import remove_damage
from rules.paraspace.health.wounds import condition_report, report_condition

MEDICAL, VET = "Medical", "Vet"
TREATMENT_TN = (0, 5, 6, 8, 10, 12, 15)
ROUSE_TN, REVIVE_TN = 8, 14
NO_KIT = -5
_DAILY, _CONSTANT = "at least 2 hours of care a day", "constant care until it has run its course"
# The TN to treat each, and the care that it needs.
SICKNESSES = {
    "Minor sickness": (9, _DAILY),
    "Serious sickness": (18, _DAILY),
    "Deadly sickness": (22, _CONSTANT),
    "Fatal sickness": (25, _CONSTANT),
}
REVIVAL_WINDOW = 5 * MINUTE
# First aid must begin within 2D10 + 3 minutes.
SHORTEST_WINDOW, LONGEST_WINDOW = 5 * MINUTE, 23 * MINUTE
_STOP_BLEEDING = "To stop the bleeding, they need /action name:Lie still or a healing Crop."


def _patient(scene: GameScene, request: Act) -> ParaSpaceCharacter:
    return scene.target_or_self(request, "Treat one patient at a time.")


def _attend(
    scene: GameScene, medic: ParaSpaceCharacter, patient: ParaSpaceCharacter
) -> ParaSpaceCharacter:
    """Spend an Action, whose Standard move must bring them to the patient."""
    medic, _ = take_action(scene, medic)
    distances.close_to_touch(scene, medic, patient)
    return scene[medic.id]


def _skill(request: Act) -> str:
    return among("skill for this", (MEDICAL, VET)).find(request.detail or MEDICAL)


def _medical_roll(
    scene: GameScene,
    medic: ParaSpaceCharacter,
    patient: ParaSpaceCharacter,
    skill: str,
    modifier: str,
    *,
    injuries: bool,
) -> PreparedRoll:
    """Prepare the medic's roll, with a penalty unless they or the patient has a medical kit."""
    book = scene.book
    prepared = skill_roll(book, medic, skill)
    bonus = prepared.bonus
    for giver, amount, when in bonuses_from_skills(book, stats_of(book, medic), skill):
        bonus = bonus.plus(amount if when and injuries else 0, giver)
    if not _kit_owner(scene, medic, patient):
        bonus = bonus.plus(NO_KIT, "no kit")
    return with_modifiers(book, medic, changed(prepared, bonus=bonus), modifier)


def _kit_owner(
    scene: GameScene, medic: ParaSpaceCharacter, patient: ParaSpaceCharacter
) -> ParaSpaceCharacter | None:
    for owner in (medic, patient):
        rows = map(scene.book.item, owner.belongings.items)
        if any(isinstance(row, Equipment) and row.medical_kit for row in rows):
            return owner
    return None


def _advice(request: Act) -> str:
    return "" if request.targets else "Name the patient as the target."


def _past_revival(patient: ParaSpaceCharacter) -> bool:
    return patient.wounds.treated or patient.wounds.age > REVIVAL_WINDOW


def dead_advice(patient: ParaSpaceCharacter) -> tuple[str, str]:
    """Why help meant for the living is refused, and what can still be done."""
    if _past_revival(patient):
        return f"{patient.name} is dead, and past resuscitation.", ""
    return f"{patient.name} is dead.", f"Try /action name:Resuscitate target:{patient.name}."


def _wounded_bracket(scene: GameScene, patient: ParaSpaceCharacter, request: Act) -> Bracket:
    bracket = bracket_of(scene.book, patient)
    if bracket is Bracket.Dead:
        raise NothingToDo(*dead_advice(patient))
    if bracket is Bracket.Unhurt:
        raise NothingToDo(f"{patient.name} is unhurt.", _advice(request))
    return bracket


def _past_first_aid(patient: ParaSpaceCharacter) -> bool:
    return patient.wounds.treated or patient.wounds.age > LONGEST_WINDOW


def _after_first_aid(
    scene: GameScene, medic: ParaSpaceCharacter, patient: ParaSpaceCharacter
) -> str:
    """What is left to do for someone who is past first aid."""
    if patient.wounds.bleeding:
        return _STOP_BLEEDING
    if bracket_of(scene.book, patient) in patient.wounds.cared:
        return "Now they must rest."
    when = "After the fight, try" if scene.fighting(medic) or scene.fighting(patient) else "Try"
    return f"{when} /action name:Continued care target:{patient.name}."


def first_aid(scene: GameScene, medic: ParaSpaceCharacter, request: Act) -> None:
    patient, skill = _patient(scene, request), _skill(request)
    _wounded_bracket(scene, patient, request)
    if _past_first_aid(patient):
        advice = _after_first_aid(scene, medic, patient)
        raise NothingToDo(
            f"{patient.name} has no fresh, untreated wound. First aid can be given once, within "
            f"2D10+3 minutes. {advice}"
        )
    # A bad modifier is refused now, not when the treatment ends.
    prepared = _medical_roll(scene, medic, patient, skill, request.modifier, injuries=True)
    if scene.fighting(medic) and not scene.fighting(patient):
        raise Refusal(f"{patient.name} is not in this fight.")
    medic = _attend(scene, medic, patient)
    _confirm_if_hopeless(scene, medic, patient, prepared)
    if _too_late(scene, medic, scene[patient.id]):
        return
    if not scene.fighting(medic):
        _give_first_aid(scene, medic, patient, skill, request.modifier)
        minutes = roll_plain(scene, medic, "treatment time", plus=2)
        scene.detail("Minutes it takes {}. The GM can pass them with `/rest`.", minutes.shown)
        return
    time = roll_plain(scene, medic, "treatment time", 2)
    task = Treatment(patient=patient.id, skill=skill, modifier=request.modifier, rounds=time.total)
    scene.put(with_stance(scene[medic.id], treatment=task, aim=0))
    scene.say("{} starts first aid on {}, for {}.", medic, patient, plural(time.total, "Round"))
    scene.detail("Rounds {}. `/action name:Stop` breaks off.", time.shown)


def _confirm_if_hopeless(
    scene: GameScene, medic: ParaSpaceCharacter, patient: ParaSpaceCharacter, prepared: PreparedRoll
) -> None:
    """Ask a player to confirm a treatment that cannot succeed, since a failure does damage."""
    tn = TREATMENT_TN[bracket_of(scene.book, patient)]
    best = max(prepared.outcomes(scene.book, medic))
    if best < tn and not medic.npc:
        scene.require_open_to_attack(patient, "Treatment that can only do harm")
        owner = _kit_owner(scene, medic, patient)
        kit = Text("{}'s Medical Kit", owner) if owner else f"{NO_KIT} for having no Medical Kit"
        advice: Arg = ""
        if patient.wounds.bleeding and not (patient.npc or patient.wounds.unconscious):
            advice = Text(" {} can try to stop bleeding with `/action name:Lie still`.", patient)
        prompt = Text(
            "{} needs {} to treat {}, and can roll {} at best. **A failure does damage.**\n"
            "That counts {}.{}",
            *(medic, tn, patient, best, kit, advice),
        )
        scene.ask(medic, f"hopeless treatment {tn}", prompt, [Choice("try", "Try anyway")])


def _too_late(scene: GameScene, medic: ParaSpaceCharacter, patient: ParaSpaceCharacter) -> bool:
    if patient.wounds.age <= SHORTEST_WINDOW:
        return False
    window = roll_plain(scene, medic, "first aid window", 2, plus=3)
    late = patient.wounds.age > window.total * MINUTE
    if late:
        scene.put(with_wounds(patient, treated=True))
        scene.say("{} is too late to give {} first aid.", medic, patient)
    scene.detail("Minutes allowed {}", window.shown)
    return late


def _why_break_off(scene: GameScene, medic: ParaSpaceCharacter, task: Treatment) -> Arg:
    """Nothing, if the first aid can go on."""
    if task.patient not in scene.current_fight.combatants:
        return "the patient has left the fight"
    patient = scene[task.patient]
    bracket = bracket_of(scene.book, patient)
    if bracket is Bracket.Dead:
        return Text("{} is dead", patient)
    if bracket is Bracket.Unhurt or patient.wounds.treated:
        return Text("{} no longer needs it", patient)
    gap = distances.between(scene, medic.id, patient.id)
    if not distances.within(scene, gap, distances.NO_MOVE, distances.NO_MOVE):
        return Text("{} is out of reach", patient)
    return ""


def _break_off(scene: GameScene, medic: ParaSpaceCharacter, why: Arg) -> None:
    scene.put(medic := with_stance(medic, treatment=None))
    scene.note(medic, "{} breaks off the first aid: {}.", medic, why)


def break_off_if_useless(scene: GameScene, medic: ParaSpaceCharacter) -> None:
    """Free a medic whose first aid cannot go on, so that no more Actions are spent on it."""
    if (task := medic.stance.treatment) and (why := _why_break_off(scene, medic, task)):
        _break_off(scene, medic, why)


def medics_of(scene: GameScene, patient: ParaSpaceCharacter) -> list[ParaSpaceCharacter]:
    """Whoever else is giving them first aid."""
    if not (patient.wounds.damage and scene.fighting(patient)):
        return []
    return [
        medic
        for medic in scene.fighters()
        if (task := medic.stance.treatment) and task.patient == patient.id != medic.id
    ]


def after_moving(scene: GameScene, patient: ParaSpaceCharacter) -> None:
    """End the first aid on someone who has moved, unless a map shows them still within reach."""
    for medic in medics_of(scene, patient):
        if distances.on_map(scene):
            break_off_if_useless(scene, medic)
        else:
            _break_off(scene, medic, Text("{} has moved away", patient))


def continue_first_aid(scene: GameScene, medic: ParaSpaceCharacter, task: Treatment) -> None:
    """Count off a Round of first aid, and roll for it if that was the last."""
    if why := _why_break_off(scene, medic, task):
        _break_off(scene, medic, why)
        return
    patient = scene[task.patient]
    left = replace(task, rounds=task.rounds - 1) if task.rounds > 1 else None
    scene.put(medic := with_stance(medic, treatment=left))
    if left is None:
        modifier = scene.corrections.late_modifier(medic, task.modifier, "first aid", (patient.id,))
        with scene.events.secret(medic.hidden and patient.hidden):
            _give_first_aid(scene, medic, patient, task.skill, modifier)


def _give_first_aid(
    scene: GameScene,
    medic: ParaSpaceCharacter,
    patient: ParaSpaceCharacter,
    skill: str,
    modifier: str,
) -> None:
    prepared = _medical_roll(scene, medic, patient, skill, modifier, injuries=True)
    _treat(scene, medic, patient, prepared, heals=not patient.wounds.revived)
    if bracket_of(scene.book, scene[patient.id]) is not Bracket.Dead:
        scene.put(with_wounds(scene[patient.id], treated=True, revived=False))


def _treat(
    scene: GameScene,
    medic: ParaSpaceCharacter,
    patient: ParaSpaceCharacter,
    prepared: PreparedRoll,
    *,
    heals: bool,
) -> None:
    bracket = bracket_of(scene.book, patient)
    margin = against_tn(scene, medic, prepared, TREATMENT_TN[bracket], f"{bracket.name} wounds")
    with scene.events.caused(medic, "treatment") as outcome:
        if margin >= 0:
            scene.put(with_wounds(scene[patient.id], bleeding=False))
            healed = remove_damage(scene, patient, margin * heals)
            stops = " and stops bleeding" if patient.wounds.bleeding else ""
            if amount := margin * heals if patient.npc else healed:
                deed = Text("heals **{}**{}", amount, stops)
            else:
                deed = Text("heals nothing from the treatment{}", stops and ", but stops bleeding")
                if not heals:
                    scene.detail("Just after a resuscitation, first aid heals no damage.")
                elif not margin:
                    scene.detail("Treatment heals as many points as the roll succeeds by.")
        else:
            hurt(scene, patient, -margin, fresh=False)
            deed = Text("takes **{}** damage from the treatment", -margin)
    outcome.lead(condition_report(scene, patient, deed))


def continued_care(scene: GameScene, medic: ParaSpaceCharacter, request: Act) -> None:
    patient = _patient(scene, request)
    if scene.fighting(medic) or scene.fighting(patient):
        advice = (
            "Do it after the fight" if _past_first_aid(patient) else "In a fight, give first aid"
        )
        raise AfterTheFight(f"Continued care takes days. {advice}.")
    bracket = _wounded_bracket(scene, patient, request)
    if patient.wounds.bleeding and _past_first_aid(patient):
        raise Refusal(f"{patient.name} is still bleeding, and is past first aid. {_STOP_BLEEDING}")
    if patient.wounds.bleeding:
        raise Refusal(f"{patient.name} is still bleeding, so needs first aid or to lie still.")
    if bracket in patient.wounds.cared:
        raise Refusal(f"{patient.name} has had care for {bracket.name} wounds. Now they must rest.")
    medic, _ = take_action(scene, medic)
    scene.put(
        patient := with_wounds(patient, cared=tuple(sorted({*patient.wounds.cared, int(bracket)})))
    )
    prepared = _medical_roll(
        scene, medic, patient, _skill(request), request.modifier, injuries=True
    )
    _confirm_if_hopeless(scene, medic, patient, prepared)
    _treat(scene, medic, patient, prepared, heals=True)


def treat_sickness(scene: GameScene, medic: ParaSpaceCharacter, request: Act) -> None:
    patient = _patient(scene, request)
    if scene.fighting(medic) or scene.fighting(patient):
        raise AfterTheFight("Treating a sickness takes hours a day. Do it after the fight.")
    if bracket_of(scene.book, patient) is Bracket.Dead:
        raise Refusal(*dead_advice(patient))
    parts = split_list(request.detail)
    named = [part for part in parts if fold(part) not in (fold(MEDICAL), fold(VET))]
    if len(named) != 1:
        raise Refusal(f"Say how bad it is, as the detail: {listed(SICKNESSES)}.")
    sickness = among("sickness", SICKNESSES).find(named[0])
    tn, care = SICKNESSES[sickness]
    skill = VET if fold(VET) in map(fold, parts) else MEDICAL
    medic, _ = take_action(scene, medic)
    prepared = _medical_roll(scene, medic, patient, skill, request.modifier, injuries=False)
    if against_tn(scene, medic, prepared, tn, sickness) >= 0:
        scene.say("{} is on the mend, and needs {}.", patient, care)
    else:
        scene.say("{} is no better.", patient)


def resuscitate(scene: GameScene, medic: ParaSpaceCharacter, request: Act) -> None:
    patient = _patient(scene, request)
    if bracket_of(scene.book, patient) is not Bracket.Dead:
        raise Refusal(f"{patient.name} is alive.", "Name someone dead as the target.")
    if _past_revival(patient):
        raise Refusal(f"{patient.name} is past help: there is one try, within 5 minutes of death.")
    medic = _attend(scene, medic, patient)
    scene.put(patient := with_wounds(patient, treated=True))
    stats = stats_of(scene.book, patient)
    of_wounds = patient.wounds.damage > stats.bracket_tops[Bracket.Deadly]
    prepared = _medical_roll(
        scene, medic, patient, _skill(request), request.modifier, injuries=of_wounds
    )
    if not of_wounds:
        if against_tn(scene, medic, prepared, REVIVE_TN, "death") >= 0:
            _bring_back(scene, patient)
        report_condition(scene, patient)
        return
    result = prepared.roll(scene, medic, "check")
    left = max(patient.wounds.damage - max(result.total, 0), 0)
    lives = stats.bracket(left) is not Bracket.Dead
    scene.say("{} tries to resuscitate {}: {}", medic, patient, verdict(lives))
    scene.detail("{} comes off the damage.", result.shown)
    if lives:
        out = MINUTE * max(left - stats.bracket_tops[Bracket.Critical], 0)
        patient = with_wounds(patient, slain=False, treated=False, revived=True, age=0)
        bleeding = stats.bracket(left) >= Bracket.Serious
        patient = with_wounds(patient, bleeding=bleeding, unconscious=out)
    scene.put(with_wounds(patient, damage=left))
    report_condition(scene, patient)


def _bring_back(scene: GameScene, patient: ParaSpaceCharacter) -> None:
    shock = roll_plain(scene, patient, "resuscitation", 3)
    scene.detail("Damage{} {}", secret_if(patient.npc, ", and Rounds stunned"), shock.shown)
    scene.put(with_wounds(patient, slain=False, dazed=shock.total * ROUND_SECONDS))
    hurt(scene, patient, shock.total)


def rouse(scene: GameScene, medic: ParaSpaceCharacter, request: Act) -> None:
    patient = _patient(scene, request)
    if bracket_of(scene.book, patient) is Bracket.Dead:
        raise Refusal(*dead_advice(patient))
    if not patient.wounds.unconscious:
        raise NothingToDo(f"{patient.name} is not unconscious.", _advice(request))
    medic = _attend(scene, medic, patient)
    prepared = _medical_roll(
        scene, medic, patient, _skill(request), request.modifier, injuries=False
    )
    if against_tn(scene, medic, prepared, ROUSE_TN, "unconsciousness") >= 0:
        scene.put(with_wounds(patient, unconscious=0))
    report_condition(scene, patient)
