"""Distances, and the Actions that are spent on moving."""

from fractions import Fraction

from rules.core.map import distances
from rules.core.requests import Move
from rules.core.text.render import secret_if
from rules.paraspace import kinds, wounds
from rules.paraspace.book import Table
from rules.paraspace.character import Person, with_stance
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.magic import states
from rules.paraspace.rounds import take_action
from rules.paraspace.situation import CM


def standard_move(scene: Table, person: Person) -> Fraction:
    """In metres. It goes with an attack."""
    return figures(scene.book, person).move(bracket_of(scene.book, person))[0] * CM.metres


def move(scene: Table, request: Move) -> None:
    if not wounds.collapses(scene, scene[request.who]):
        travel(scene, scene[request.who], request, sprint=False)


def travel(scene: Table, person: Person, way: Move | None, *, sprint: bool) -> None:
    """A sprint builds up and slows down at the Standard rate."""
    flat_out = sprint and person.stance.sprinting
    scene.put(with_stance(person, sprinting=False))
    person, _ = take_action(scene, person)
    scene.put(with_stance(person, sprinting=sprint, aim=0, prone=False))
    cm = figures(scene.book, person).move(bracket_of(scene.book, person))[flat_out]
    if sprint or way is None:
        verb = "sprints" if flat_out else "breaks into a sprint" if sprint else "moves"
        scene.note(person, "{} {}{}.", person, verb, secret_if(person.npc, f", up to {cm} cm"))
    if way:
        distances.travel(scene, way, cm * CM.metres)
    states.end_flagged(scene, person, kinds.UNTIL_MOVED)
