"""Range bands, reach, and moving in the melee phase."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.core.map import distances
from rules.core.map.measures import METRE, Gap, Measures
from rules.core.memo import memo
from rules.core.requests import Move, Step
from rules.core.text.names import Names
from rules.core.text.thousands import without_group_commas
from rules.errors import Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.weapons import Weapon
from rules.imperium.character.model import MELEE, GameScene, ImperiumCharacter
from rules.imperium.character.stats import base_to_strike, speed, strength
from rules.imperium.combat import rounds
from rules.imperium.combat.attack_forms import AttackForm
from rules.imperium.health.wounds import is_free
from rules.maths import half_up

RangeBand = Literal["point_blank", "short", "medium", "long", "maximum"]
BANDS: dict[str, RangeBand] = {
    "point blank": "point_blank",
    "short": "short",
    "medium": "medium",
    "long": "long",
    "maximum": "maximum",
}
_BAND_NAMES: Names[RangeBand] = Names("range", [*BANDS.items(), ("close", "short")])
_DISTANCE = re.compile(r"([0-9]{1,6})(\.[0-9]{1,6})? *(?:(k|kilo)?(m|metres?|meters?))?")
KILOMETRE = 1000
MOST_POINT_BLANK = 10
# Making a Fraction is slow, and the same few reaches and Speeds come up in every attack.
_metres = lru_cache(256)(Fraction)


class Range(NamedTuple):
    band: RangeBand
    metres: int | None = None

    @property
    def words(self) -> str:
        if self.metres is not None:
            return f"{self.metres} m"
        return self.band.replace("_", " ") + " range"


SHORT_RANGE = Range("short")


def point_blank_metres(weapon: Weapon, to_strike: int) -> int:
    return min(half_up(to_strike * (weapon.max_range or 0), 1000), MOST_POINT_BLANK)


def range_limits(
    book: Book, character: ImperiumCharacter, form: AttackForm
) -> tuple[int, int, int]:
    """Where short, medium and long range end."""
    weapon = form.weapon
    most = weapon.max_range or max(half_up(strength(book, character), 3), 1) * (weapon.throw or 1)
    for upgrade in form.upgrades:
        most = half_up(most * upgrade.range_factor, 100)
    if weapon.bands:
        return *weapon.bands, most
    return (half_up(most, 3), half_up(2 * most, 3), most) if weapon.thrown else (most, most, most)


@memo
def _read_metres(typed: str) -> int | None:
    return read_distance(typed, 1)


def read_distance(typed: str, unit: int) -> int | None:
    """The nearest whole number of units of this many metres. A number alone counts those."""
    match = _DISTANCE.fullmatch(without_group_commas(typed.strip().lower()))
    if match is None:
        return None
    typed_unit = KILOMETRE if match[3] else 1 if match[4] else unit
    return half_up(Fraction(match[1] + (match[2] or "")) * typed_unit / unit)


def read_band(typed: str) -> RangeBand:
    name = typed.lower().removesuffix("range")
    if not _BAND_NAMES.matches(name):
        raise Refusal("Give the range in metres, or as point blank, short, medium or long.")
    return _BAND_NAMES.find(name)


def read_range(
    scene: GameScene,
    character: ImperiumCharacter,
    form: AttackForm,
    typed: str,
    target: ImperiumCharacter | None,
    *,
    adjacent: bool,
) -> Range:
    """An `adjacent` target is never out of range, however large the map's squares are."""
    weapon = form.weapon
    if not typed:
        return SHORT_RANGE
    metres = _read_metres(typed)
    if metres is None:
        reach = read_band(typed)
        banded = weapon.point_blank if reach == "point_blank" else weapon.bands or weapon.thrown
        return Range(reach) if banded else SHORT_RANGE
    short, medium, most = range_limits(scene.book, character, form)
    if metres > most and not adjacent:
        far = "that far" if character.npc and not weapon.max_range else f"beyond {most} m"
        raise distances.OutOfReach(
            f"{weapon.name} does not reach {far}.",
            target.id if target else 0,
            distances.how_to_close(scene, target, typed, ", or give a shorter range."),
        )
    if weapon.point_blank and metres <= point_blank_metres(weapon, base_to_strike(character)):
        return Range("point_blank", metres)
    counted = min(metres, most)
    if counted <= medium:
        return Range("short" if counted <= short else "medium", metres)
    return Range("maximum" if counted == most and weapon.drop_off else "long", metres)


def _band_gap(typed: str) -> Gap:
    band = read_band(typed)
    if band == "point_blank":
        return Gap("point blank", METRE.metres)
    return Gap(f"{band} range", near=band == "short")


def _full_move(scene: GameScene, character: ImperiumCharacter) -> Fraction:
    return _metres(speed(scene.book, character))


MEASURES = Measures(band=_band_gap, step=_full_move)


def melee_reach(form: AttackForm) -> Fraction:
    return _metres(form.weapon.reach_cm, 100)


def _between_attacks(scene: GameScene, character: ImperiumCharacter) -> bool:
    made = rounds.this_round(scene, character).made
    return bool(made and scene.current_fight.actions_left(character.id))


def can_move(scene: GameScene, character: ImperiumCharacter) -> bool:
    return is_free(character) and not _between_attacks(scene, character)


def closing_distance(scene: GameScene, character: ImperiumCharacter) -> Fraction:
    """How far they can move to strike: Speed metres before the Round's first attack, then none."""
    return _metres(0 if _between_attacks(scene, character) else speed(scene.book, character))


def move(scene: GameScene, request: Move) -> None:
    character = scene[request.who]
    rounds.require_turn(scene, character)
    distances.require_sensible(scene, request)
    # By the melee phase the other may have moved, so the range is not declared again.
    request = replace(request, range="")
    if rounds.take_turn(scene, request, MELEE):
        distances.travel(scene, request, _full_move(scene, character))


def take_turn_beside(scene: GameScene, request: Step, other: ImperiumCharacter) -> bool:
    """Spend the turn on going up to someone, to do something to them. False if it is put off."""
    distances.require_touch(scene, scene[request.who], other)
    if taken := rounds.take_turn(scene, request, MELEE):
        distances.close_to_touch(scene, scene[request.who], other)
    return taken
