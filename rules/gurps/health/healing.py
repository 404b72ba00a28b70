"""`/heal` and `/rest`: recovering wounds, QP and FP."""

from msgspec.structs import replace

from rules.core.character.effects import DAY, MINUTE, duration_words
from rules.core.character.rest import begin_rest
from rules.core.combat import turns
from rules.core.events.kinds import NOTHING_TO_HEAL, REVIVED, Healed, Health, HealthReport, Returned
from rules.core.requests import Heal, Rest
from rules.core.text.names import among, fold
from rules.core.text.render import Arg, Text, joined, plural, secret_if
from rules.errors import Refusal
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.stats import is_dead, stats_of
from rules.gurps.checks.roll import SuccessRoll, roll, show_roll
from rules.gurps.gear.ammunition import with_empties_loaded
from rules.gurps.health.crippling import announce_mending, mended_if_unwounded
from rules.gurps.health.hindrances import STUNNED, without_named
from rules.gurps.health.wounds import injury_to_heal
from rules.gurps.powers.rituals import release_energy

RECOVERY_SECONDS = 10 * MINUTE
MOST_DAYS_SHOWN = 7
HEAL_KINDS = {
    "wounds": "whole wounds",
    "injury": "points, as /damage counts them",
    "QP": "restores them",
    "FP": "restores them",
}


def with_wounds_healed(character: GurpsCharacter, wounds: int = 1) -> GurpsCharacter:
    """The character awake, with fewer wounds and no carried injury."""
    left = max(character.wounds - wounds, 0)
    return mended_if_unwounded(replace(character, wounds=left, carried_injury=0, unconscious=0))


def with_injury_healed(character: GurpsCharacter, pr: int, injury: int) -> GurpsCharacter:
    """The character awake, less carried injury and then a wound for each full PR.

    What is left over counts towards the next healing.
    """
    carried = min(character.carried_injury, injury)
    wounds, spare = divmod(character.carried_healing + injury - carried, pr)
    character = replace(
        character,
        wounds=max(character.wounds - wounds, 0),
        carried_injury=character.carried_injury - carried,
        carried_healing=spare,
        unconscious=0,
    )
    return mended_if_unwounded(character)


def health_report(
    scene: GameScene, before: GurpsCharacter, deed: Arg = ""
) -> Health | HealthReport:
    character = scene[before.id]
    state = turns.condition(scene, character)
    if turns.condition(scene, before).dead and not state.dead:
        return Returned(character, REVIVED, state=state)
    if before.unconscious and not character.unconscious:
        return Returned(character, "wakes", state=state)
    return HealthReport(character, deed, state=state) if deed else Health(character, state)


def heal(scene: GameScene, request: Heal) -> None:
    kind = among("thing to heal", HEAL_KINDS).find(request.kind) if request.kind else ""
    for who in request.targets:
        character = before = scene[who]
        stats = stats_of(scene.book, character.build)
        if is_dead(character, stats) and (request.amount or kind in ("QP", "FP")):
            advice = (
                f"{character.name} is dead. To bring them back, use /heal with no amount or type."
            )
            if len(request.targets) == 1:
                raise Refusal(advice)
            scene.tell("{}", advice)
            continue
        with scene.events.secret(character.hidden):
            amount = scene.amount(character, "healing", request.amount) if request.amount else None
        if kind == "QP" or (not kind and amount is None):
            spent = 0 if amount is None else max(min(character.qp_spent, stats.qp) - amount, 0)
            character = replace(character, qp_spent=spent)
        if kind == "FP" or (not kind and amount is None):
            lost = 0 if amount is None else max(min(character.fp_lost, stats.fp) - amount, 0)
            character = replace(character, fp_lost=lost)
        if kind in ("", "wounds", "injury") and amount is None:
            character = replace(
                with_wounds_healed(character, character.wounds),
                dead=False,
                had_first_aid=False,
                rested=0,
            )
        elif kind in ("", "wounds") and amount:
            character = with_wounds_healed(character, amount)
        elif kind == "injury" and amount:
            character = with_injury_healed(character, stats.pr, amount)
        scene.put(character)
        scene.record(health_report(scene, before, _healing_words(scene, before, kind, amount)))
        announce_mending(scene, before)


def _healing_words(scene: GameScene, before: GurpsCharacter, kind: str, amount: int | None) -> Arg:
    """What `/heal` has given back. Players are told none of an NPC's figures."""
    now = scene[before.id]
    if kind in ("QP", "FP"):
        gains = _regained(scene, before, kind)
        spent = now.qp_spent if kind == "QP" else now.fp_lost
        gains = gains or Text("recovers no {}" if spent else "has all their {}", kind)
        return secret_if(before.npc, gains, Text("recovers {}", kind))
    if not (before.wounds or before.carried_injury):
        if not any(pools := [_regained(scene, before, pool) for pool in ("QP", "FP")]):
            return NOTHING_TO_HEAL
        return secret_if(before.npc, joined(pools, " and "), "is healed")
    gains = ""
    if amount and kind == "injury":
        owed = injury_to_heal(before, stats_of(scene.book, before.build).pr)
        gains = Text("heals **{}** injury", min(amount, owed)) if owed else ""
    elif amount and (wounds := before.wounds - now.wounds):
        gains = Text("heals {}", plural(wounds, "wound"))
    return secret_if(before.npc, gains, "is healed") if gains else "is healed"


def rest(scene: GameScene, request: Rest) -> None:
    begin_rest(scene, request)
    for who in request.targets:
        before, qp_line, fp_line = scene[who], scene.events.outcome(), scene.events.outcome()
        with scene.events.outcome(secret=before.hidden) as outcome:
            turns.pass_time(scene, before, request.seconds)
            if request.complete and before.ritual_energy:
                release_energy(scene, scene[who])
            _end_stun(scene, scene[who])
            character = resting = scene[who]
            if not is_dead(character, stats_of(scene.book, character.build)):
                character = replace(
                    character,
                    unconscious=max(character.unconscious - request.seconds, 0),
                    preparation=None,
                )
                if request.complete:
                    character = _heal_by_day(
                        scene, _recover(scene, character, request.seconds), request.seconds
                    )
                else:
                    character = replace(character, rested=0, recovering=0)
                scene.put(with_empties_loaded(scene.book, character))
                announce_mending(scene, resting)
        # Lines of their own, since the story leaves out a bar of health that is under another,
        # and /status adds up FP but not QP.
        if not before.npc and (qp := _regained(scene, before, "QP")):
            qp_line.lead(HealthReport(before, qp))
        if not before.npc and (fp := _regained(scene, before, "FP")):
            fp_line.lead(Healed(before, fp))
        outcome.lead(health_report(scene, before))


def _end_stun(scene: GameScene, character: GurpsCharacter) -> None:
    """With a roll to recover every second, no stun outlasts a rest."""
    for effect in character.effects:
        if fold(effect.name) == STUNNED:
            scene.put(without_named(character, STUNNED))
            turns.announce_end(scene, character, effect)


def _regained(scene: GameScene, before: GurpsCharacter, pool: str) -> Arg:
    """What has come back of their QP or FP, as in `recovers 8 QP`."""
    now, stats = scene[before.id], stats_of(scene.book, before.build)
    gains = {
        "QP": min(before.qp_spent, stats.qp) - now.qp_spent,
        "FP": min(before.fp_lost, stats.fp) - now.fp_lost,
    }
    return Text("recovers **{}** {}", gains[pool], pool) if gains[pool] > 0 else ""


def _recover(scene: GameScene, character: GurpsCharacter, seconds: int) -> GurpsCharacter:
    stats = stats_of(scene.book, character.build)
    points, spare = divmod(character.recovering + seconds, RECOVERY_SECONDS)
    spent = max(min(character.qp_spent, stats.qp) - points, 0)
    lost = max(min(character.fp_lost, stats.fp) - points, 0)
    return replace(
        character, qp_spent=spent, fp_lost=lost, recovering=spare if spent or lost else 0
    )


def _heal_by_day(scene: GameScene, character: GurpsCharacter, seconds: int) -> GurpsCharacter:
    days, spare = divmod(character.rested + seconds, DAY)
    for day in range(1, days + 1):
        if not (character.wounds or character.carried_injury):
            break
        success_roll = SuccessRoll("HT", character.build.ht)
        result = roll(scene, character, "healing", success_roll)
        if day <= MOST_DAYS_SHOWN:
            show_roll(scene, character, success_roll, result, f"Rest day {day}: HT")
        if not result.total:
            break
        if day == MOST_DAYS_SHOWN + 1:
            scene.detail("Later days are rolled the same way.")
        character = with_wounds_healed(character) if result.success else character
    if not (character.wounds or character.carried_injury):
        return replace(character, rested=0)
    if spare:
        scene.detail("Next healing roll after {} more of rest.", duration_words(DAY - spare))
    return replace(character, rested=spare)
