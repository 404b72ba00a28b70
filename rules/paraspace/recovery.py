"""The GM's /damage, /heal and /rest."""

from msgspec.structs import replace

from rules.core.character.effects import MINUTE, has_flag
from rules.core.character.rest import begin_rest
from rules.core.combat import turns
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Damage, Heal, Rest
from rules.core.text.names import Names, among
from rules.core.text.render import Arg, Text, plural, rolled, secret_if
from rules.paraspace import healing, health, kinds, wounds
from rules.paraspace.book import Table
from rules.paraspace.character import ROUND_SECONDS, Person, Wounds, with_stance, with_wounds
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.magic import energy, passage
from rules.paraspace.rolls import Bracket

DAMAGE_KINDS = {
    "blow": "stuns if it reaches their KDV",
    "fatigue": "never stuns",
    "poison": "never stuns",
    "fire": "a blow that does not regenerate",
    "acid": "a blow that does not regenerate",
    "knockout": "unconscious for that many minutes",
    "death": "dead, but not of wounds",
}
_KINDS = Names("kind of damage", [*((kind, kind) for kind in DAMAGE_KINDS), ("physical", "blow")])
HEAL_KINDS = {
    "wounds": "takes damage off",
    "bleeding": "stops it",
    "stun": "ends it",
    "unconsciousness": "wakes them",
    "MEP": "restores magical energy",
}


def damage(scene: Table, request: Damage) -> None:
    kind = _KINDS.find(request.kind or "blow")
    if kind in ("knockout", "death"):
        refuse_unused(request, kind.capitalize(), "armour")
    first = len(scene.events)
    amount = scene.amount(scene[request.targets[0]], "damage", request.amount)
    for who in request.targets:
        person = scene[who]
        deed: Arg = ""
        if kind == "death":
            wounds.slay(scene, person)
        elif kind == "poison" and has_flag(person, kinds.IMMUNE):
            deed = "is immune to poison"
        elif kind == "knockout":
            wounds.knock_out(scene, person, amount * MINUTE)
            deed = f"is knocked out for {plural(amount, 'minute')}"
        else:
            deed = _deal(scene, person, amount, kind, armoured=request.armour)
        health.report(scene, person, deed, at=first)
        first = len(scene.events)


def _deal(scene: Table, person: Person, amount: int, kind: str, *, armoured: bool) -> Arg:
    layers = figures(scene.book, person).layers if armoured else ()
    taken, burns = wounds.through(layers, amount, 1), kind in ("fire", "acid")
    if layers:
        working = rolled(f"{amount}{wounds.armour_working(layers, 1)}", taken)
        scene.detail("{}", secret_if(person.npc, working))
    wounds.hurt(scene, person, taken, force=amount if burns or kind == "blow" else 0, burns=burns)
    unarmoured = Text("takes **{}** damage before armour", amount)
    return secret_if(armoured and person.npc, Text("takes **{}** damage", taken), unarmoured)


def heal(scene: Table, request: Heal) -> None:
    kind = among("thing to heal", HEAL_KINDS).find(request.kind or "wounds")
    points = None
    if kind not in ("wounds", "MEP"):
        refuse_unused(request, f"Ending {kind}", "amount")
    elif request.amount:
        points = scene.amount(scene[request.targets[0]], "healing", request.amount)
    for who in request.targets:
        person = scene[who]
        deed: Arg = ""
        if kind == "bleeding":
            scene.put(with_wounds(person, bleeding=False))
        elif kind == "unconsciousness":
            scene.put(with_wounds(person, unconscious=0))
        elif kind == "stun":
            scene.put(with_stance(with_wounds(person, dazed=0), stunned=False))
        elif kind == "MEP":
            scene.put(energy.restored(person, person.magic.spent if points is None else points))
        elif points is None:
            person = energy.restored(person, person.magic.spent)
            scene.put(with_stance(replace(person, wounds=Wounds()), stunned=False))
            deed = "is fully healed"
        else:
            deed = _heal_points(scene, person, points)
        health.report(scene, person, deed)


def _heal_points(scene: Table, person: Person, points: int) -> Arg:
    before, healed = bracket_of(scene.book, person), healing.heal(scene, person, points)
    person = scene[person.id]
    after = bracket_of(scene.book, person)
    if after < before and after < Bracket.Deadly:
        person = with_wounds(person, unconscious=0)
    if before is Bracket.Dead and after is not before:
        over = person.wounds.damage - figures(scene.book, person).tops[Bracket.Critical]
        person = with_wounds(person, unconscious=MINUTE * max(over, 0), treated=False)
    scene.put(person)
    return Text("heals **{}**", points if person.npc else healed)


def rest(scene: Table, request: Rest) -> None:
    begin_rest(scene, request)
    for person in [scene[who] for who in request.targets]:
        if person.stance.aim or person.stance.focused:
            scene.put(with_stance(person, aim=0, aimed_at=0, focused=False))
        passage.neglect_batches(scene, person, request.seconds)
        # In stretches, so that each effect counts for just as long as it lasts.
        left, healed = request.seconds, 0
        while left:
            ends = (each.seconds for each in scene[person.id].effects if each.seconds)
            stretch = min([left, *ends])
            healed += _rest(scene, scene[person.id], stretch, complete=request.complete)
            passage.pass_time(scene, person, stretch)
            turns.pass_time(scene, person, stretch)
            left -= stretch
        passage.age_doses(scene, person, request.seconds)
        deed = Text("heals **{}**", healed) if healed > 0 else ""
        health.report(scene, person, secret_if(person.npc, deed))


def _rest(scene: Table, person: Person, seconds: int, *, complete: bool) -> int:
    """Returns what they healed."""
    seconds -= healing.settle_bleeding(scene, person, seconds)
    person = scene[person.id]
    if not (person.wounds.bleeding or bracket_of(scene.book, person) is Bracket.Dead):
        healing.regenerate(scene, person, seconds // ROUND_SECONDS)
        out = min(person.wounds.unconscious, seconds)
        healing.mend(scene, person, out, complete=True)
        healing.mend(scene, person, seconds - out, complete=complete)
    healing.tick(scene, person, seconds)
    return person.wounds.damage - scene[person.id].wounds.damage
