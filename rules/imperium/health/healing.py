"""`/heal` and `/rest`."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.character.effects import DAY, after, duration_words, without_effect
from rules.core.character.rest import begin_rest
from rules.core.combat import turns
from rules.core.events.kinds import NOTHING_TO_HEAL, REVIVED, Health, HealthReport, Returned
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Heal, Rest
from rules.core.text.names import Names, listed
from rules.core.text.render import Arg, Text, joined, secret_if
from rules.errors import Refusal
from rules.imperium.character.model import FightState, GameScene, ImperiumCharacter, Pool
from rules.imperium.character.stats import at_fatal_level
from rules.imperium.checks.roll import roll_dice
from rules.imperium.combat.rounds import ROUND_SECONDS
from rules.imperium.gear import supplies
from rules.imperium.health import bleeding, hazards, injury, ongoing_damage
from rules.imperium.health.armour import armour_of
from rules.imperium.health.wounds import ENTANGLED, KNOCKED_OUT, STUNNED, set_free

BODY_POOLS: tuple[Pool, ...] = ("Con", "Body")
MIND_POOLS: tuple[Pool, ...] = ("MS", "Res")
HEALING_KINDS = {
    "body": "Con, then Body",
    "mind": "MS, then Res",
    "bleeding": "closes every wound",
    "poison": "ends poison, acid and fire",
    "radiation": "ends the exposure",
    "armour": "gives worn armour its Body back",
}
_KINDS = Names(
    "type of healing",
    [
        *((kind, kind) for kind in HEALING_KINDS),
        ("mental", "mind"),
        ("stun", "mind"),
        ("fire", "poison"),
    ],
)
_DEEDS = {
    "mind": "is healed in mind",
    "bleeding": "is not bleeding now",
    "poison": "is free of poison, acid and fire",
    "radiation": "is no longer exposed to radiation",
}
MOST_DAYS_SHOWN = 3


def heal(scene: GameScene, request: Heal) -> None:
    kind = _KINDS.find(request.kind) if request.kind else "body" if request.amount else ""
    if not request.targets:
        raise Refusal("Say who is healed.")
    if kind in ("bleeding", "poison", "radiation"):
        refuse_unused(request, f"Ending {kind}", "amount")
    points = 10**9
    if request.amount:
        points = scene.amount(scene[request.targets[0]], "healing", request.amount)
    for who in request.targets:
        patient = before = scene[who]
        was_dead, lost = at_fatal_level(patient, "Con"), patient.lost
        if request.amount and kind in ("body", "mind") and was_dead:
            raise Refusal(f"{patient.name} is dead. Leave out the amount to bring them back.")
        if kind in ("body", ""):
            patient, _ = injury.restore_points(patient, points, *BODY_POOLS)
        if kind in ("mind", ""):
            patient, _ = injury.restore_points(patient, points, *MIND_POOLS)
        if kind in ("mind", "") and not request.amount:
            awake = (e for e in patient.effects if not {KNOCKED_OUT, STUNNED} & {*e.flags})
            patient = replace(patient, effects=tuple(awake))
        if kind in ("bleeding", ""):
            patient = replace(patient, wounds=())
        if kind in ("poison", ""):
            patient = replace(patient, ongoing_damage=())
        if not kind:
            patient = without_effect(patient, hazards.BROKEN_BONE)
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
            _leave_radiation(
                scene, replace(patient, lasting_con_loss=patient.lasting_con_loss and bool(kind))
            )
        if kind == "armour":
            scene.note(patient, "{}'s armour is mended.", patient)
        else:
            state = injury.state_of(scene, patient)
            deed: Arg = REVIVED if was_dead and not state.dead else _DEEDS.get(kind, "is healed")
            if request.amount and patient.lost != lost:
                deed = secret_if(patient.npc, Text("heals {}", _gains(lost, patient)), deed)
            elif points and kind in ("", "body", "mind") and scene[who] == before:
                deed = joined([NOTHING_TO_HEAL, kind], " in ")
            report = Returned if deed is REVIVED else HealthReport
            scene.record(report(patient, deed, state=state))


def _leave_radiation(scene: GameScene, patient: ImperiumCharacter) -> None:
    if hazards.is_irradiated(patient):
        hazards.end_exposure(scene, without_effect(patient, hazards.IRRADIATED))


def rest(scene: GameScene, request: Rest) -> None:
    """Pass time. Points come back once a day, whether or not they are resting."""
    begin_rest(scene, request, lambda who: _peril(scene, request, who))
    bleeding.settle(scene, request.targets, request.seconds // ROUND_SECONDS)
    for who in request.targets:
        if any(effect.name == ENTANGLED.name for effect in scene[who].effects):
            turns.announce_end(scene, scene[who], ENTANGLED)
        for _ in range(request.seconds // ROUND_SECONDS):
            scene.put(set_free(scene[who]))
            if not scene[who].ongoing_damage:
                break
            ongoing_damage.take_ongoing(scene, scene[who])
        if hazards.is_irradiated(scene[who]):
            scene.note(scene[who], "{} ends for {}.", hazards.IRRADIATED, scene[who])
            _leave_radiation(scene, scene[who])
        turns.pass_time(scene, scene[who], request.seconds)
        _recover(scene, scene[who], request.seconds)
        supplies.run_down(scene, scene[who], request.seconds)


def _peril(scene: GameScene, request: Rest, who: int) -> str:
    if scene[who].ongoing_damage:
        return "is still taking damage each Round"
    patient = scene[who]
    if patient.wounds:
        trial = scene.as_at(scene.mark())
        bleeding.settle(trial, request.targets, request.seconds // ROUND_SECONDS)
        if at_fatal_level(patient := trial[who], "Con"):
            return "is bleeding"
    patient, ended = after(patient, request.seconds)
    if not at_fatal_level(patient, "Con"):
        return ""
    boosts = (effect.name for effect in ended if effect.modifiers.get("Con", 0) > 0)
    return f"is kept alive by {listed(boosts, 'and')}"


def _recover(scene: GameScene, patient: ImperiumCharacter, seconds: int) -> None:
    days, rested = divmod(patient.rested + seconds, DAY)
    treated = patient.treated
    patient = replace(patient, rested=rested, fight_state=FightState())
    if days:
        patient = replace(patient, doses=0, treated=0)
    if at_fatal_level(patient, "Con") or patient.wounds:
        scene.put(patient)
        why = (
            "is dead"
            if at_fatal_level(patient, "Con")
            else "cannot heal until their wounds are bound"
        )
        scene.note(patient, "{} {}.", patient, why)
        return
    regained, lost = 0, patient.lost
    with scene.events.folded(days > MOST_DAYS_SHOWN) as outcome:
        for _ in range(days):
            before = regained
            if any(pool in patient.lost for pool in BODY_POOLS):
                points = roll_dice(scene, patient, "Con and Body", "2D10") + treated
                if treated:
                    scene.detail("{}", secret_if(patient.npc, Text("Treatment adds {}.", treated)))
                patient, healed = injury.restore_points(patient, points, *BODY_POOLS)
                regained, treated = regained + healed, 0
            if any(pool in patient.lost for pool in MIND_POOLS) and not at_fatal_level(
                patient, "MS"
            ):
                points = roll_dice(scene, patient, "MS and Res", "2D6")
                patient, healed = injury.restore_points(patient, points, *MIND_POOLS)
                regained += healed
            if regained == before:
                break
    # Part of a day counts only for someone who has something to gain when it ends.
    waiting = patient.lost or patient.doses or patient.treated
    scene.put(patient if waiting else replace(patient, rested=0))
    heals = Text("heals {}", _gains(lost, patient))
    gain = secret_if(patient.npc, heals, "heals") if regained else ""
    if patient.lost and not days:
        gain = joined([gain, f"next recovers in {duration_words(DAY - rested)}"], ", and ")
    state = injury.state_of(scene, patient)
    outcome.lead(HealthReport(patient, gain, state=state) if gain else Health(patient, state))


def _gains(lost: Mapping[Pool, int], patient: ImperiumCharacter) -> Arg:
    """What has come back of what was lost, such as `4 Con, 11 MS`."""
    gains = {p: lost.get(p, 0) - patient.lost.get(p, 0) for p in (*BODY_POOLS, *MIND_POOLS)}
    return joined([Text("**{}** {}", points, p) for p, points in gains.items() if points], ", ")
