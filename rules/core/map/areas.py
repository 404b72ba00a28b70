"""Who is within an area of the map."""

from collections.abc import Sequence
from fractions import Fraction

from rules.core.character.model import Character
from rules.core.combat.turns import condition
from rules.core.map import survey
from rules.core.map.grid import sight
from rules.core.map.grid.ground import SOLID
from rules.core.map.grid.squares import read_square
from rules.core.map.measures import Gap
from rules.core.map.stored import Square
from rules.core.scene import AnyScene
from rules.core.text.pages import Choice
from rules.core.text.render import Text, joined, secret_if
from rules.errors import Refusal


def aimed_square(scene: AnyScene, actor: Character, typed: str) -> Square:
    """A typed square, which they must be able to see."""
    ground, square = survey.ground(scene), read_square(survey.current_map(scene), typed)
    start = survey.square_of(scene, actor.id)
    if ground[square] in SOLID or not sight.in_sight(ground, start, square):
        raise Refusal(f"{actor.name} cannot see {square.name}. Choose an open square in sight.")
    return square


def gap_to(scene: AnyScene, actor: Character, typed: str) -> Gap:
    return survey.gap(scene, survey.square_of(scene, actor.id), aimed_square(scene, actor, typed))


def is_covered(scene: AnyScene, centre: Square, fighter: Character) -> bool:
    return sight.has_cover(survey.ground(scene), centre, survey.square_of(scene, fighter.id))


def within(scene: AnyScene, centre: Square, radius: Fraction) -> list[Character]:
    """Everyone alive within so many metres, hidden or not, whom no wall shields."""
    ground, scale = survey.ground(scene), survey.scale(scene)
    most = radius / scene.system.measures.usual.metres
    return [
        fighter
        for fighter in scene.fighters()
        if sight.distance(centre, square := survey.square_of(scene, fighter.id), scale) <= most
        and sight.in_sight(ground, centre, square)
        and not condition(scene, fighter).dead
    ]


def confirm(scene: AnyScene, actor: Character, what: str, caught: Sequence[Character]) -> None:
    """Ask before catching anyone of their own side, whom they know to be there."""
    side = scene.combatant(actor).side
    known = [fighter for fighter in caught if actor.hidden or not fighter.hidden]
    if friends := [fighter for fighter in known if scene.combatant(fighter).side == side]:
        warning = Text("{} would also catch {}. Go ahead?", what, joined(friends, ", "))
        topic = "catch " + " ".join(str(friend.id) for friend in friends)
        prompt = secret_if(actor.hidden, warning, "Go ahead?")
        scene.ask(actor, topic, prompt, [Choice("yes", "Go ahead")])
