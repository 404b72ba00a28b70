"""Units of distance, the range of an attack, and moving (ParaSpace, pp. 56-59)."""

from fractions import Fraction

from rules.core.events.kinds import Moved
from rules.core.map import distances
from rules.core.map.measures import METRE, Gap, Measures, Unit
from rules.core.requests import Move
from rules.core.text.names import Names, fold
from rules.core.text.render import joined, secret_if
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.model import ParaSpaceCharacter, with_stance
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.combat.action_count import take_action
from rules.paraspace.combat.attack_modifiers import (
    DOUBLE,
    FULL,
    HALF,
    MELEE,
    POINT_BLANK,
    RANGES,
    Situation,
)
from rules.paraspace.health.damage import collapses
from rules.paraspace.health.first_aid import after_moving
from rules.paraspace.powers import ongoing

POINT_BLANK_CM = 2
HALF_COVER, RUNNING = "Half cover", "Shooter running"
_RANGES: Names[str] = Names(
    "range",
    [*zip(RANGES, RANGES, strict=True), ("short", HALF), ("normal", FULL), ("long", DOUBLE)],
)


def standard_move(scene: GameScene, character: ParaSpaceCharacter) -> Fraction:
    """The metres that a character can move as part of an attack."""
    return stats_of(scene.book, character).move(bracket_of(scene.book, character))[0] * CM.metres


def move(scene: GameScene, request: Move) -> None:
    if not collapses(scene, scene[request.who]):
        travel(scene, scene[request.who], request, sprint=False)


def travel(
    scene: GameScene, character: ParaSpaceCharacter, way: Move | None, *, sprint: bool
) -> None:
    """Spend an Action on moving. A sprint builds up and slows down at the Standard rate."""
    flat_out = sprint and character.stance.sprinting
    scene.put(with_stance(character, sprinting=False))
    character, _ = take_action(scene, character)
    scene.put(with_stance(character, sprinting=sprint))
    cm = stats_of(scene.book, character).move(bracket_of(scene.book, character))[flat_out]
    if sprint or way is None:
        verb = "sprints" if flat_out else "breaks into a sprint" if sprint else "moves"
        how_far = secret_if(character.npc, f", up to {Gap.of(cm * CM.metres, METRE).text}")
        scene.record(Moved(character, joined([verb, how_far], "")))
    if sprint and not (flat_out or character.npc):
        scene.detail("Full speed takes a second Sprint in a row.")
    if way:
        distances.travel(scene, way, cm * CM.metres, then_opens=not sprint)
    moved(scene, character)


def moved(scene: GameScene, character: ParaSpaceCharacter) -> None:
    """What any move ends, whether it took an Action or came with one."""
    scene.put(with_stance(scene[character.id], aim=0, prone=False))
    ongoing.end_flagged(scene, character, effect_kinds.UNTIL_MOVED)
    after_moving(scene, scene[character.id])


def _band(typed: str) -> Gap:
    if len(found := _RANGES.matches(typed)) == 1 and fold(typed):
        band = found[0][1]
        return Gap(band, METRE.metres if band in (MELEE, POINT_BLANK) else None)
    raise Refusal(f"Give the range as {', '.join(RANGES)}, or a distance such as 30 cm or 15 m.")


# The book's own rule of thumb: 2 cm on the table, 1 metre and 3 feet.
CM = Unit("cm", Fraction(1, 2))
MEASURES = Measures(
    (METRE, CM, Unit("ft", Fraction(1, 3), ("feet",))), CM, _band, step=standard_move
)


def read_range(typed: str) -> str | Fraction:
    """Read a typed range as one of RANGES, or as a distance in cm on the table."""
    gap = MEASURES.read(typed)
    return gap.metres / CM.metres if gap.unit and gap.metres is not None else gap.text


def with_map_modifiers(
    scene: GameScene,
    shooter: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    gap: Gap | None,
    situation: Situation,
) -> Situation:
    """A shot's modifiers, with the half cover that the map gives unless some cover was named."""
    named = situation.rows["cover"].name if "cover" in situation.rows else ""
    if distances.take_aim(scene, shooter, target, gap, named):
        return situation.with_row(scene.book.attack_modifiers.find(HALF_COVER))
    return situation


def range_band(typed: str, reach: int | None) -> str:
    """Which of RANGES a typed range falls in. With none typed, it is full range."""
    declared = read_range(typed) if typed else FULL
    if isinstance(declared, str):
        return declared
    if declared <= POINT_BLANK_CM:
        return POINT_BLANK
    if reach is None:
        return FULL
    if declared > 2 * reach:
        raise Refusal(
            "That is beyond double range, so it cannot hit. Get closer, or change weapon."
        )
    return HALF if 2 * declared <= reach else FULL if declared <= reach else DOUBLE
