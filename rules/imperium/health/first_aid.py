"""Binding wounds, and the day's medical treatment."""

from msgspec.structs import replace

from rules.core.combat.turns import condition
from rules.core.events.kinds import Treated
from rules.core.requests import Act, Step
from rules.core.text.names import listed
from rules.core.text.render import Text, plural, secret_if
from rules.errors import NothingToDo, Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.character import skills
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.checks.check import check_terms, find_trait, roll_check, skill_trait
from rules.imperium.checks.roll import roll_dice
from rules.imperium.combat.range import take_turn_beside
from rules.imperium.gear import inventory
from rules.imperium.health import injury


def target_or_self(scene: GameScene, request: Step) -> ImperiumCharacter:
    return scene.target_or_self(request, "Name one target at a time.")


def _living_patient(scene: GameScene, request: Step) -> ImperiumCharacter:
    patient = target_or_self(scene, request)
    if condition(scene, patient).dead:
        raise NothingToDo(f"{patient.name} is dead.")
    return patient


def _is_treatable(patient: ImperiumCharacter) -> bool:
    return bool({"Con", "Body"} & patient.lost.keys())


def bind_wound(scene: GameScene, healer: ImperiumCharacter, request: Act) -> None:
    patient = _living_patient(scene, request)
    if not patient.wounds:
        reason = f"{patient.name} has no bleeding wound to bind."
        if _is_treatable(patient) and not patient.treated:
            raise NothingToDo(f"{reason} Other wounds need the Treat action.")
        raise NothingToDo(reason, "" if request.targets else "Name the patient as the target.")
    if not take_turn_beside(scene, request, patient):
        return
    patient, medic = scene[patient.id], scene[request.who]
    whose = "their own" if patient.id == medic.id else Text("{}'s", patient)
    if scene.fighting(medic) or scene.fighting(patient):
        scene.put(replace(patient, wounds=patient.wounds[1:]))
        rest = f" {len(patient.wounds) - 1} still open." if patient.wounds[1:] else ""
        rest_shown = secret_if(patient.npc, rest)
        bound = Text("{} binds {} worst wound.{}", medic, whose, rest_shown)
        scene.record(Treated(secret_if(medic.hidden, bound), medic, patient))
        return
    # Each takes a Round, in which those not yet bound go on bleeding.
    lost = sum(place * bleeds for place, bleeds in enumerate(patient.wounds))
    injury.hurt(scene, replace(patient, wounds=()), lost)
    bound = Text("{} binds {} wounds in {}.", medic, whose, plural(len(patient.wounds), "Round"))
    scene.record(Treated(bound, medic, patient))
    if lost:
        injury.report_damage(scene, patient, lost, "bleeding damage meanwhile")


def treat(
    scene: GameScene, request: Step, skill: str = "", modifier: str = "", kit: str = ""
) -> None:
    """Give the day's medical treatment, which adds to the next day's recovery.

    It draws on the medic's `kit` of that name, or else on the first that either of them has.
    """
    book, medic, patient = scene.book, scene[request.who], _living_patient(scene, request)
    if not _is_treatable(patient):
        advice = "" if request.targets else "Name the patient as the target."
        raise NothingToDo(f"{patient.name} has no wounds that treatment could help.", advice)
    if patient.treated:
        raise NothingToDo(
            f"{patient.name} has had today's treatment. It adds to the day's recovery, once "
            "their rests come to a full day."
        )
    kits = [
        (owner, at, row.heals - item.used)
        for owner in ((medic,) if kit else (medic, patient))
        for at, item, row in inventory.equipment(book, owner)
        if row.heals and item.used < row.heals and kit in ("", item.name)
    ]
    if kit and not kits:
        raise Refusal(f"The {kit} has nothing left in it.")
    if not kits:
        raise Refusal("Treatment needs a med-kit with something left in it.")
    medical = [skill_trait(book, medic, row.name) for row in book.skills if row.treats]
    trait = find_trait(book, medic, skill) if skill else max(medical, key=lambda t: t.value)
    if not (trait.skill and {trait.skill.name, *trait.skill.adds_to} & {t.name for t in medical}):
        raise Refusal(f"Treat with {listed(t.name for t in medical)}.")
    terms = check_terms(book, medic, trait, modifier)
    if not take_turn_beside(scene, request, patient):
        return
    if kit:
        # /gear takes no modifier, but a GM can still correct the roll.
        modifier = scene.corrections.late_modifier(medic, modifier, "Treat", request.targets)
        terms = check_terms(book, medic, trait, modifier)
    # Going over to them may have taken an NPC out of the fog.
    medic = scene[medic.id]
    other = None if patient.id == medic.id else scene[patient.id]
    if roll_check(scene, medic, trait.name, terms, on=other).success:
        owner, at, store = kits[0]
        owner = scene[owner.id]
        points = min(roll_dice(scene, medic, "Treatment", "D6"), store)
        scene.put(inventory.change_item(scene[owner.id], at, used=owner.items[at].used + points))
        scene.put(replace(scene[patient.id], treated=points))
        gain = Text("{} will regain **{}** more with the day's recovery.", patient, points)
        scene.record(Treated(gain, medic, patient))
        left = Text("{}'s {} has {} left.", owner, owner.items[at].name, store - points)
        scene.detail("{}", secret_if(owner.npc, left))
    if patient.wounds:
        scene.upkeep(patient, "-# {} is still bleeding. The Bind Wound action stops that.", patient)


def treat_action(scene: GameScene, healer: ImperiumCharacter, request: Act) -> None:
    treat(scene, request, request.detail, request.modifier)


def medical_skills(book: Book, character: ImperiumCharacter) -> list[str]:
    return [key for key in skills.known(book, character) if skills.row_of(book, key).treats]
