"""`/heal` and `/rest`."""

from msgspec.structs import replace

from rules.core.character.effects import DAY, duration_words, without_effect
from rules.core.character.rest import begin_rest
from rules.core.combat import turns
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Heal, Rest
from rules.core.text.names import Names
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.imperium import harm, hazards
from rules.imperium.armour import armour_of
from rules.imperium.figures import KNOCKED_OUT, STUNNED, broken
from rules.imperium.rolls import ROUND_SECONDS, Stage, roll_dice
from rules.imperium.trooper import Bout, Pool, Trooper

BODY: tuple[Pool, ...] = ("Con", "Body")
MIND: tuple[Pool, ...] = ("MS", "Res")
KINDS = {
    "body": "Con, then Body",
    "mind": "MS, then Res",
    "bleeding": "closes every wound",
    "poison": "ends poison, acid and fire",
    "radiation": "ends the exposure",
    "armour": "gives worn armour its Body back",
}
_KINDS = Names(
    "type of healing",
    [*((kind, kind) for kind in KINDS), ("mental", "mind"), ("stun", "mind"), ("fire", "poison")],
)
MOST_DAYS_SHOWN = 3


def heal(scene: Stage, request: Heal) -> None:
    kind = _KINDS.find(request.kind) if request.kind else "body" if request.amount else ""
    if not request.targets:
        raise Refusal("Say who is healed.")
    if kind in ("bleeding", "poison", "radiation"):
        refuse_unused(request, f"Ending {kind}", "amount")
    points = 10**9
    if request.amount:
        points = scene.amount(scene[request.targets[0]], "healing", request.amount)
    for who in request.targets:
        patient = scene[who]
        if request.amount and kind in ("body", "mind") and broken(patient, "Con"):
            raise Refusal(f"{patient.name} is dead. Leave out the amount to bring them back.")
        if kind in ("body", ""):
            patient, _ = harm.restore(patient, points, *BODY)
        if kind in ("mind", ""):
            patient, _ = harm.restore(patient, points, *MIND)
        if kind in ("mind", "") and not request.amount:
            awake = (e for e in patient.effects if not {KNOCKED_OUT, STUNNED} & {*e.flags})
            patient = replace(patient, effects=tuple(awake))
        if kind in ("bleeding", ""):
            patient = replace(patient, wounds=())
        if kind in ("poison", ""):
            patient = replace(patient, harms=())
        if kind == "armour":
            items = (
                replace(item, wear=max(item.wear - points, 0))
                if armour_of(scene.book, item)
                else item
                for item in patient.items
            )
            patient = replace(patient, items=tuple(items))
        scene.put(patient)
        if kind in ("radiation", ""):
            _leave_radiation(scene, replace(patient, scarred=patient.scarred and bool(kind)))
        if kind == "armour":
            scene.note(patient, "{}'s armour is mended.", patient)
        else:
            scene.note(patient, "{} is healed: {}", patient, harm.state_of(scene, patient))


def _leave_radiation(scene: Stage, patient: Trooper) -> None:
    if hazards.irradiated(patient):
        hazards.end_exposure(scene, without_effect(patient, hazards.IRRADIATED))


def rest(scene: Stage, request: Rest) -> None:
    """Recovery comes once a day, at rest or not."""
    begin_rest(scene, request)
    for who in request.targets:
        for _ in range(request.seconds // ROUND_SECONDS):
            scene.put(harm.set_free(scene[who]))
            if not scene[who].harms:
                break
            harm.fester(scene, scene[who])
        _leave_radiation(scene, scene[who])
        turns.pass_time(scene, scene[who], request.seconds)
        _recover(scene, scene[who], request.seconds)


def _recover(scene: Stage, patient: Trooper, seconds: int) -> None:
    days, rested = divmod(patient.rested + seconds, DAY)
    treated = patient.treated
    patient = replace(patient, rested=rested, bout=Bout())
    if days:
        patient = replace(patient, doses=0, treated=0)
    if broken(patient, "Con") or patient.wounds:
        scene.put(patient)
        why = "is dead" if broken(patient, "Con") else "cannot heal until their wounds are bound"
        scene.note(patient, "{} {}.", patient, why)
        return
    regained, first = 0, len(scene.events)
    for _ in range(days):
        before = regained
        if any(pool in patient.lost for pool in BODY):
            points = roll_dice(scene, patient, "Con and Body", "2D10") + treated
            if treated:
                scene.detail("{}", secret_if(patient.npc, Text("Treatment adds {}.", treated)))
            patient, healed = harm.restore(patient, points, *BODY)
            regained, treated = regained + healed, 0
        if any(pool in patient.lost for pool in MIND) and not broken(patient, "MS"):
            points = roll_dice(scene, patient, "MS and Res", "2D6")
            patient, healed = harm.restore(patient, points, *MIND)
            regained += healed
        if regained == before:
            break
    if days > MOST_DAYS_SHOWN:
        scene.fold_away(first)
    scene.put(patient if patient.lost else replace(patient, rested=0))
    gain = secret_if(patient.npc, Text(" heals **{}**", regained)) if regained else ""
    wait = ""
    if patient.lost and not days:
        wait = f". Recovery comes in {duration_words(DAY - rested)}."
    scene.note(patient, "{}{}: {}{}", patient, gain, harm.state_of(scene, patient), wait)
    scene.move_up(first)
