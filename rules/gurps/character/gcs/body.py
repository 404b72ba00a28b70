"""The hit locations of a sheet's body, and the DR saved for each."""

import re
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.text.names import LONGEST_NAME, fold
from rules.errors import Refusal
from rules.gurps.catalogue.rows import MOST_LOCATIONS, MOST_SCORE
from rules.gurps.character.gcs.document import JsonObject, Skipped, require_at_most
from rules.gurps.character.model import MOST_DR_TYPES, Location
from rules.gurps.character.parsing import unused_name
from rules.gurps.health.body import EYE, HUMANOID, TORSO, main_location, read_rolls
from rules.gurps.health.damage_dice import DAMAGE_TYPES, damage_type, read_damage

_KINDS = {"chest": TORSO, "eyes": EYE, "wings": "wing"}
_SIDE = re.compile(r"^(?:left|right) ?(?=.)")
_BETWEEN_TYPES = re.compile(r"[,/&]| or | and ")


class Body(NamedTuple):
    """`dr` and `against` are the main location's. `dr` is None if the file saves none."""

    locations: tuple[Location, ...]
    dr: int | None
    against: dict[str, int]


def location_kind(location_id: str) -> str:
    kind = _SIDE.sub("", fold(location_id))[:LONGEST_NAME].strip()
    return _KINDS.get(kind, kind)


def damage_types(words: str) -> list[str]:
    """The types that a kind of DR counts against. `burning or corrosion` names two."""
    kinds = (damage_type(part)[:LONGEST_NAME].strip() for part in _BETWEEN_TYPES.split(words))
    return [kind for kind in dict.fromkeys(kinds) if fold(kind) not in ("", "all")]


def read_body(settings: JsonObject, skipped: Skipped) -> Body:
    table = settings["body_type" if "body_type" in settings.raw else "hit_locations"]
    entries = [entry for entry in table.each("locations") if location_kind(entry.text("id"))]
    require_at_most(len(entries), MOST_LOCATIONS, "hit locations")
    dice = read_damage(table.text("roll") or "3d")
    on_3d = bool(dice and dice.roll == "3d")
    if not on_3d:
        skipped.add("Random hit locations are not read, as they are rolled on", table.text("roll"))
    places: dict[str, Location] = {}
    for entry in entries:
        place = _location(entry, on_3d, skipped)
        place = replace(place, name=unused_name(place.name, places))
        places[fold(place.name)] = place
    if not places:
        return Body((), None, {})
    main = main_location(tuple(places.values()))
    if main.kind != TORSO:
        skipped.add("With no torso, a hit that is not aimed lands on", main.name)
    body = tuple(_following(main, place) for place in places.values())
    return Body(() if body == HUMANOID else body, main.dr, main.against)


def _location(entry: JsonObject, on_3d: bool, skipped: Skipped) -> Location:
    """With the whole of its saved DR in `dr`, of which `extra_dr` is the body's own part."""
    calc, rolls = entry["calc"], None
    name = entry.name("table_name") or entry.text("id").title()[:LONGEST_NAME].strip()
    with suppress(Refusal):
        rolls = read_rolls(calc.text("roll_range")) if on_3d else None
    if entry["sub_table"].raw:
        skipped.add("Smaller parts are not told apart within", name)
    dr = calc.number("dr") or calc["dr"].number("all") or 0
    if dr > MOST_SCORE:
        raise Refusal(f"DR can be at most {MOST_SCORE:,}. Lower it in GCS.")
    require_at_most(len(calc["dr"].raw), MOST_DR_TYPES, "kinds of DR")
    against: dict[str, int] = {}
    for key in calc["dr"].raw:
        extra = calc["dr"].whole(key, -MOST_SCORE, MOST_SCORE)
        for kind in damage_types(JsonObject({"kind": key}).text("kind")) if extra else ():
            against[kind] = against.get(kind, 0) + (extra or 0)
            if kind not in DAMAGE_TYPES:
                skipped.add("DR that counts only when a GM gives damage that type", kind)
    require_at_most(len(against), MOST_DR_TYPES, "kinds of DR")
    return Location(
        name=name,
        kind=location_kind(entry.text("id")),
        rolls=rolls,
        penalty=entry.whole("hit_penalty", -MOST_SCORE, MOST_SCORE) or 0,
        dr=max(int(dr), 0) if "dr" in calc.raw else None,
        against=against,
        extra_dr=entry.whole("dr_bonus", 0, MOST_SCORE) or 0,
    )


def _following(main: Location, place: Location) -> Location:
    """A location that is protected as the main one is keeps no DR, so it follows later changes."""
    if place is main:
        return replace(place, dr=None, against={}, extra_dr=0)
    if place.dr is None:
        return replace(place, dr=0) if place.kind == EYE else place
    if place.kind != EYE and (place.dr - place.extra_dr, place.against) == (main.dr, main.against):
        return replace(place, dr=None, against={})
    return replace(place, extra_dr=0)
