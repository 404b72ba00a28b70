"""Choosing where a hit lands, and what that does to its wounding."""

from rules.core.text.names import fold, listed
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.combat_rows import HitLocation
from rules.gurps.character.model import GameScene, GurpsCharacter, Location
from rules.gurps.character.stats import stats_of
from rules.gurps.health.crippling import SIDES, is_crippled, on_side, side_of
from rules.gurps.health.damage_dice import DAMAGE_TYPES, FATIGUE, PIERCING

RANDOM, BEAM = "random", "beam"


def _side_and_part(typed: str) -> tuple[str, str]:
    side, _, part = fold(typed).partition(" ")
    return (side, part) if side in SIDES and part else ("", fold(typed))


def is_location(book: Book, typed: str) -> bool:
    """Whether this is `random` or one of the usual locations, such as `left arm`."""
    return fold(typed) == RANDOM or book.locations.get(_side_and_part(typed)[1]) is not None


def location_row(book: Book, place: Location | None) -> HitLocation | None:
    """None for a part that the rules do not know, such as a tail. It wounds as the torso."""
    return book.locations.get(place.kind) if place else None


def places_called(book: Book, target: GurpsCharacter, typed: str) -> list[Location]:
    """The parts of their body that a name or a kind could mean."""
    body, (side, part) = stats_of(book, target.build).body, _side_and_part(typed)
    row = book.locations.get(part)
    found = [place for place in body if fold(place.name) == fold(typed)] or [
        place
        for place in body
        if part in (place.kind, _side_and_part(place.name)[1])
        or (row and location_row(book, place) is row)
    ]
    sided = [each for place in found for each in _each_side(book, place)]
    return [place for place in sided if side in ("", side_of(place))]


def _each_side(book: Book, place: Location) -> list[Location]:
    """A body lists one Hand for both, but each is crippled on its own."""
    row = location_row(book, place)
    if row and row.cripple_divisor and not side_of(place):
        return [on_side(place, side) for side in SIDES]
    return [place]


def _keys(kind: str, beam: bool) -> tuple[str, ...]:
    """What a location's row may call this damage, the most exact first."""
    return kind, "pi" * (kind in PIERCING), BEAM * beam, "any"


def _soundest(target: GurpsCharacter, places: list[Location]) -> Location:
    return min(places, key=lambda place: (is_crippled(target, place), side_of(place) == "left"))


def aimed_location(
    book: Book, target: GurpsCharacter, typed: str, kind: str | None, *, beam: bool
) -> Location:
    """The part that was named. `kind` is the damage type, or None if it is rolled by hand."""
    if not (places := places_called(book, target, typed)):
        parts = [place.kind for place in stats_of(book, target.build).body]
        raise Refusal(
            f"{target.name} has no “{typed}” to hit. Choose {listed(dict.fromkeys(parts))}."
        )
    place = _soundest(target, places)
    row = location_row(book, place)
    if row and row.only and kind and not set(_keys(kind, beam)) & set(row.only):
        raise Refusal(f"Only {listed(type_names(row.only))} damage can be aimed at the {row.kind}.")
    return place


def type_names(kinds: tuple[str, ...]) -> list[str]:
    return [DAMAGE_TYPES[kind][0] if kind in DAMAGE_TYPES else kind for kind in kinds]


def random_location(
    scene: GameScene, roller: GurpsCharacter, target: GurpsCharacter, purpose: str = "location"
) -> Location | None:
    """Roll 3d6 on their body. None is a roll that their sheet gives no part for."""
    target, total = scene[target.id], sum(scene.dice(roller, purpose, 3, 6))
    stats = stats_of(scene.book, target.build)
    place = next((p for p in stats.body if p.rolls and p.rolls[0] <= total <= p.rolls[1]), None)
    place = place and _soundest(target, _each_side(scene.book, place))
    scene.detail("Location `3d6` = **{}**: {}", total, (place or stats.main_location).name.lower())
    return place


def multiplier_in_halves(kind: str, row: HitLocation | None = None, *, beam: bool = False) -> int:
    """Twice the wounding multiplier of a damage type at a location, so that it is whole."""
    if row and kind != FATIGUE:
        for key in _keys(kind, beam):
            if key in row.wounding:
                return int(2 * row.wounding[key])
    return DAMAGE_TYPES[kind][1] if kind in DAMAGE_TYPES else 2
