"""The GM's /damage, /heal and /rest."""

from msgspec.structs import replace

from rules.core import turns
from rules.core.effects import MINUTE, duration_words, has_flag
from rules.core.names import among
from rules.core.requests import Damage, Heal, Rest
from rules.core.text import Secret, Text, plural
from rules.errors import Refusal
from rules.paraspace import kinds, wounds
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
HEAL_KINDS = {
    "wounds": "takes damage off",
    "bleeding": "stops it",
    "stun": "ends it",
    "unconsciousness": "wakes them",
    "MEP": "restores magical energy",
}


def damage(scene: Table, request: Damage) -> None:
    kind = among("kind of damage", DAMAGE_KINDS).find(request.kind or "blow")
    amount = scene.amount(scene[request.targets[0]], "damage", request.amount)
    for who in request.targets:
        person = scene[who]
        if kind == "death":
            wounds.slay(scene, person)
        elif kind == "poison" and has_flag(person, kinds.IMMUNE):
            scene.note(person, "{} is immune to poison.", person)
        elif kind == "knockout":
            wounds.knock_out(scene, person, amount * MINUTE)
            scene.note(person, "{} is knocked out for {}.", person, plural(amount, "minute"))
        else:
            layers = figures(scene.book, person).layers if request.armour else ()
            taken = wounds.through(layers, amount, 1)
            dealt = Text("**{}** damage", taken)
            if request.armour and person.npc:
                dealt = Text("{}", Secret(dealt, Text("**{}** damage, less any armour", amount)))
            scene.note(person, "{} takes {}.", person, dealt)
            if layers and not person.npc:
                scene.detail("{}{}", amount, wounds.armour_working(layers, amount, 1))
            burns = kind in ("fire", "acid")
            force = amount if burns or kind == "blow" else 0
            wounds.hurt(scene, person, taken, force=force, burns=burns)
        wounds.report(scene, person)


def heal(scene: Table, request: Heal) -> None:
    kind = among("thing to heal", HEAL_KINDS).find(request.kind or "wounds")
    points = None
    if request.amount and kind in ("wounds", "MEP"):
        points = scene.amount(scene[request.targets[0]], "healing", request.amount)
    for who in request.targets:
        person = scene[who]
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
        else:
            _heal_points(scene, person, points)
        wounds.report(scene, person)


def _heal_points(scene: Table, person: Person, points: int) -> None:
    before, healed = bracket_of(scene.book, person), wounds.heal(scene, person, points)
    person = scene[person.id]
    after = bracket_of(scene.book, person)
    if after < before and after < Bracket.Deadly:
        person = with_wounds(person, unconscious=0)
    if before is Bracket.Dead and after is not before:
        over = person.wounds.damage - figures(scene.book, person).tops[Bracket.Critical]
        person = with_wounds(person, unconscious=MINUTE * max(over, 0), treated=False)
    scene.put(person)
    scene.note(person, "{} heals **{}**.", person, points if person.npc else healed)


def rest(scene: Table, request: Rest) -> None:
    people = [scene[who] for who in request.targets]
    if busy := [person for person in people if scene.fighting(person)]:
        raise Refusal(f"{busy[0].name} is in a fight. End it with /init end before resting.")
    how = "of complete rest" if request.complete else "pass"
    scene.say("**{}** {}.", duration_words(request.seconds), how)
    for person in people:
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
        if healed and not person.npc:
            scene.say("{} heals **{}**.", person, healed)
        wounds.report(scene, person)


def _rest(scene: Table, person: Person, seconds: int, *, complete: bool) -> int:
    """Returns what they healed."""
    seconds -= wounds.settle_bleeding(scene, person, seconds)
    person = scene[person.id]
    if not (person.wounds.bleeding or bracket_of(scene.book, person) is Bracket.Dead):
        wounds.regenerate(scene, person, seconds // ROUND_SECONDS)
        out = min(person.wounds.unconscious, seconds)
        wounds.mend(scene, person, out, complete=True)
        wounds.mend(scene, person, seconds - out, complete=complete)
    wounds.tick(scene, person, seconds)
    return person.wounds.damage - scene[person.id].wounds.damage
