"""The GM's /damage, /heal and /rest."""

from msgspec.structs import replace

from rules.core import turns
from rules.core.effects import MINUTE, duration_words
from rules.core.names import among
from rules.core.requests import Damage, Heal, Rest
from rules.core.text import Secret, Text, plural
from rules.errors import Refusal
from rules.paraspace import wounds
from rules.paraspace.book import Table
from rules.paraspace.character import Person, Wounds, with_stance, with_wounds
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.rolls import Bracket

DAMAGE_KINDS = {
    "blow": "stuns if it reaches their KDV",
    "fatigue": "never stuns",
    "poison": "never stuns",
    "knockout": "unconscious for that many minutes",
    "death": "dead, but not of wounds",
}
HEAL_KINDS = {
    "wounds": "takes damage off",
    "bleeding": "stops it",
    "stun": "ends it",
    "unconsciousness": "wakes them",
}


def damage(scene: Table, request: Damage) -> None:
    kind = among("kind of damage", DAMAGE_KINDS).find(request.kind or "blow")
    amount = scene.amount(scene[request.targets[0]], "damage", request.amount)
    for who in request.targets:
        person = scene[who]
        if kind == "death":
            scene.put(replace(person, wounds=Wounds(damage=person.wounds.damage, slain=True)))
            wounds.hurt(scene, person, 0)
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
            wounds.hurt(scene, person, taken, force=amount if kind == "blow" else 0)
        wounds.report(scene, person)


def heal(scene: Table, request: Heal) -> None:
    kind = among("thing to heal", HEAL_KINDS).find(request.kind or "wounds")
    points = None
    if request.amount and kind == "wounds":
        points = scene.amount(scene[request.targets[0]], "healing", request.amount)
    for who in request.targets:
        person = scene[who]
        if kind == "bleeding":
            scene.put(with_wounds(person, bleeding=False))
        elif kind == "unconsciousness":
            scene.put(with_wounds(person, unconscious=0))
        elif kind == "stun":
            scene.put(with_stance(with_wounds(person, dazed=0), stunned=False))
        elif points is None:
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
        _rest(scene, person, request.seconds, complete=request.complete)
        turns.pass_time(scene, person, request.seconds)
        wounds.report(scene, person)


def _rest(scene: Table, person: Person, seconds: int, *, complete: bool) -> None:
    seconds -= wounds.settle_bleeding(scene, person, seconds)
    person = scene[person.id]
    if not (person.wounds.bleeding or bracket_of(scene.book, person) is Bracket.Dead):
        out = min(person.wounds.unconscious, seconds)
        wounds.mend(scene, person, out, complete=True)
        wounds.mend(scene, person, seconds - out, complete=complete)
        healed = person.wounds.damage - scene[person.id].wounds.damage
        if healed and not person.npc:
            scene.say("{} heals **{}**.", person, healed)
    wounds.tick(scene, person, seconds)
