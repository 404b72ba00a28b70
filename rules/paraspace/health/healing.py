"""The GM's /heal and /rest."""

from msgspec.structs import replace

from rules.core.character.effects import MINUTE
from rules.core.character.rest import begin_rest
from rules.core.combat import turns
from rules.core.events.kinds import NOTHING_TO_HEAL, REVIVED, Healed, Returned
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Heal, Rest
from rules.core.text.names import among
from rules.core.text.render import Arg, Text, secret_if
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.durations import ROUND_SECONDS
from rules.paraspace.character.model import ParaSpaceCharacter, Wounds, with_stance, with_wounds
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.health.bleeding import bleed_until_stopped
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.health.recovery import age_wounds, heal_naturally, regenerate, remove_damage
from rules.paraspace.health.suffocation import go_without_air, require_air_for
from rules.paraspace.health.wounds import report_condition
from rules.paraspace.powers import energy, timers

HEAL_KINDS = {
    "wounds": "takes damage off",
    "bleeding": "stops it",
    "stun": "ends it",
    "unconsciousness": "wakes them",
    "MEP": "restores magical energy",
}


def end_stun(scene: GameScene, character: ParaSpaceCharacter) -> None:
    """End a blow's stun, and the daze that follows resuscitation."""
    scene.put(with_stance(with_wounds(character, dazed=0), stunned=False))


def heal(scene: GameScene, request: Heal) -> None:
    kind = among("thing to heal", HEAL_KINDS).find(request.kind or "wounds")
    points = None
    if kind not in ("wounds", "MEP"):
        refuse_unused(request, f"Ending {kind}", "amount")
    elif request.amount:
        points = scene.amount(scene[request.targets[0]], "healing", request.amount)
    for who in request.targets:
        character = before = scene[who]
        deed: Arg = ""
        was_dead = turns.condition(scene, character).dead
        if kind == "bleeding":
            scene.put(with_wounds(character, bleeding=False))
            deed = "stops bleeding" * character.wounds.bleeding
        elif kind == "unconsciousness":
            scene.put(with_wounds(character, unconscious=0))
        elif kind == "stun":
            end_stun(scene, character)
            deed = "is no longer stunned" * bool(character.wounds.dazed or character.stance.stunned)
        elif kind == "MEP":
            scene.put(
                energy.restored(character, character.magic.spent if points is None else points)
            )
            if gain := character.magic.spent - scene[who].magic.spent:
                deed = secret_if(character.npc, Text("regains **{}** MEP", gain), "regains MEP")
        elif points is None:
            character = energy.restored(character, character.magic.spent)
            scene.put(with_stance(replace(character, wounds=Wounds(), breath=None), stunned=False))
            deed = "is fully healed"
        else:
            deed = _heal_points(scene, character, points)
        if kind == "wounds" and not character.wounds.damage and scene[who] == before:
            deed = NOTHING_TO_HEAL
        if was_dead and not (state := turns.condition(scene, scene[who])).dead:
            scene.record(Returned(scene[who], Text("{}, and {}", REVIVED, deed), state=state))
        else:
            report_condition(scene, character, deed)


def _heal_points(scene: GameScene, character: ParaSpaceCharacter, points: int) -> Arg:
    before, healed = bracket_of(scene.book, character), remove_damage(scene, character, points)
    character = scene[character.id]
    after = bracket_of(scene.book, character)
    if after < before and after < Bracket.Deadly:
        character = with_wounds(character, unconscious=0)
    if before is Bracket.Dead and after is not before:
        over = (
            character.wounds.damage - stats_of(scene.book, character).bracket_tops[Bracket.Critical]
        )
        character = with_wounds(character, unconscious=MINUTE * max(over, 0), treated=False)
    scene.put(character)
    return Text("heals **{}**", points if character.npc else healed)


def rest(scene: GameScene, request: Rest) -> None:
    begin_rest(scene, request, lambda who: "is bleeding" * scene[who].wounds.bleeding)
    for character in [scene[who] for who in request.targets]:
        require_air_for(scene, character, request.seconds)
        if character.stance.aim or character.stance.focused:
            scene.put(with_stance(character, aim=0, aimed_at=0, focused=False))
        timers.neglect_batches(scene, character, request.seconds)
        # In stretches, so that each effect counts for just as long as it lasts.
        left, healed = request.seconds, 0
        while left:
            ends = (each.seconds for each in scene[character.id].effects if each.seconds)
            stretch = min([left, *ends])
            healed += _rest(scene, scene[character.id], stretch, complete=request.complete)
            timers.run_down(scene, character, stretch, bar=False)
            turns.pass_time(scene, character, stretch)
            left -= stretch
        timers.age_doses(scene, character, request.seconds)
        # A death by bleeding has been told already.
        bled_out = character.wounds.bleeding and turns.condition(scene, scene[character.id]).dead
        if go_without_air(scene, character, request.seconds // ROUND_SECONDS) or bled_out:
            continue
        if healed > 0:
            now = scene[character.id]
            deed = secret_if(now.npc, Text("heals **{}**", healed), "heals")
            scene.record(Healed(now, deed, state=turns.condition(scene, now)))
        else:
            report_condition(scene, character)


def _rest(scene: GameScene, character: ParaSpaceCharacter, seconds: int, *, complete: bool) -> int:
    """Rest one character for this long, and return the damage healed."""
    seconds -= bleed_until_stopped(scene, character, seconds)
    character = scene[character.id]
    if not (
        character.wounds.bleeding
        or character.breath
        or bracket_of(scene.book, character) is Bracket.Dead
    ):
        regenerate(scene, character, seconds // ROUND_SECONDS)
        out = min(character.wounds.unconscious, seconds)
        heal_naturally(scene, character, out, complete=True)
        heal_naturally(scene, character, seconds - out, complete=complete)
    age_wounds(scene, character, seconds)
    return character.wounds.damage - scene[character.id].wounds.damage
