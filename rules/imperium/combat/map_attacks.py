"""What a map adds to a shot: its sight and cover, and who is in its blast."""

from fractions import Fraction

from rules.core.map import distances
from rules.core.map import on_demand as maps
from rules.core.map.measures import Gap
from rules.core.requests import Attack, Cast
from rules.errors import Refusal
from rules.imperium.character.model import MISSILE, GameScene, ImperiumCharacter
from rules.imperium.combat import rounds
from rules.imperium.combat.strike_roll import Strike


def _named_cover(scene: GameScene, strike: Strike) -> str:
    for name in strike.named.rows:
        if "cover" in scene.book.modifiers[name].points:
            return name
    return ""


def lose_to_fog(
    scene: GameScene, request: Attack | Cast, *, using: str = "", attacks: int = 1
) -> None:
    """Spend the shot or talent, and end it, if a wall under the fog is in its way."""
    actor = scene[request.who]
    if actor.npc or distances.square_of(scene, actor) is None:
        return
    aims = [distances.square_of(scene, scene[who]) for who in request.targets]
    if isinstance(request, Attack) and request.square:
        aims.append(maps.squares.read_square(maps.survey.current_map(scene), request.square))
    for aim in filter(None, aims):
        if maps.survey.unknown_obstacles(scene, actor, aim):
            rounds.take_turn(scene, request, MISSILE, using=using, attacks=attacks)
            maps.fog.meet_obstacle(scene, actor, aim)


def take_aim(
    scene: GameScene,
    attacker: ImperiumCharacter,
    strike: Strike,
    targets: list[ImperiumCharacter],
    first_gap: Gap | None = None,
) -> None:
    """Refuse a target who is out of sight, and note each who has cover."""
    for target in targets:
        gap = first_gap if target is targets[0] else None
        gap = gap or distances.between(scene, attacker.id, target.id)
        named = _named_cover(scene, strike)
        if distances.take_aim(scene, attacker, target, gap, named, one_of_several=len(targets) > 1):
            strike.covered.add(target.id)


def caught_in_blast(
    scene: GameScene, request: Attack, strike: Strike, radius: int
) -> list[ImperiumCharacter]:
    """Everyone within the radius of the square, or of the first named."""
    attacker, named = scene[request.who], [scene[who] for who in request.targets[:1]]
    if not (named or request.square):
        raise Refusal("Name a target, or a square such as C4, for the middle of the blast.")
    if named:
        distances.require_sight(scene, attacker, named[0])
        centre = maps.survey.square_of(scene, named[0].id)
    else:
        centre = maps.areas.aimed_square(scene, attacker, request.square)
    within = [scene[c.id] for c in maps.areas.within(scene, centre, Fraction(radius))]
    caught = list({fighter.id: fighter for fighter in (*named, *within)}.values())
    unnamed = [fighter for fighter in caught if fighter.id not in request.targets]
    maps.areas.confirm(scene, attacker, strike.form.name, unnamed)
    scene.events.footnote(f"From the map: the blast is centred on {centre.name}.")
    if not _named_cover(scene, strike):
        strike.covered = {c.id for c in caught if maps.areas.is_covered(scene, centre, c)}
    return caught
