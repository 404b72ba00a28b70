"""Batteries, air and filters: how long they last, and running them down."""

from msgspec.structs import replace

from rules.core.character.effects import HOUR, MINUTE
from rules.core.text.names import listed
from rules.core.text.render import Text, secret_if
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Equipment, Supply
from rules.imperium.character.model import MOST_ITEMS, GameScene, ImperiumCharacter, Item

# The field of an Item that counts each.
COUNTERS: dict[Supply, str] = {
    "battery": "battery_used",
    "air": "air_used",
    "filter": "filter_used",
}


def row_with_supplies(book: Book, item: Item) -> Equipment | None:
    row = book.equipment[item.name] if item.kind == "equipment" else None
    return row if row and row.hours else None


def runs_when_worn(row: Equipment) -> bool:
    """Masks, suits and frames run while they are worn. Anything else has a switch."""
    return bool(row.exo_skeleton or row.armour or row.stops_gas or row.hours.keys() - {"battery"})


def seconds_used(item: Item, supply: Supply) -> int:
    return int(getattr(item, COUNTERS[supply]))


def seconds_left(row: Equipment, item: Item) -> dict[Supply, int]:
    hours = row.hours.copy()
    if item.size in row.battery_hours:
        hours["battery"] = row.battery_hours[item.size]
    return {kind: max(full * HOUR - seconds_used(item, kind), 0) for kind, full in hours.items()}


def works(row: Equipment, item: Item) -> bool:
    """False once any of its supplies has run out."""
    return not row.hours or all(seconds_left(row, item).values())


def left_text(row: Equipment, item: Item) -> str:
    """Such as `battery 9 h 30 min, filter spent`."""
    parts = []
    for supply, seconds in seconds_left(row, item).items():
        hours, minutes = divmod(seconds // MINUTE, 60)
        time = f"{hours} h " * bool(hours) + f"{minutes} min" * bool(minutes)
        parts.append(f"{supply} {time.strip() or ('under 1 min' if seconds else 'spent')}")
    return ", ".join(parts)


def single_out(character: ImperiumCharacter, at: int) -> ImperiumCharacter:
    """Leave one of a stack where it is, with the rest as spares, so that it alone runs down."""
    items, item = character.items, character.items[at]
    if item.count == 1 or len(items) >= MOST_ITEMS:
        return character
    spares = replace(item, count=item.count - 1, place="", switched_on=False)
    return replace(character, items=(*items[:at], replace(item, count=1), *items[at + 1 :], spares))


def run_down(scene: GameScene, character: ImperiumCharacter, seconds: int) -> None:
    """Pass time for whatever they wear or have switched on, and say what is low or runs out."""
    for at, item in enumerate(scene[character.id].items):
        if item.switched_on or item.place == "worn":
            row = row_with_supplies(scene.book, item)
            if row and works(row, item):
                _run(scene, single_out(scene[character.id], at), at, row, seconds)


def _run(
    scene: GameScene, character: ImperiumCharacter, at: int, row: Equipment, seconds: int
) -> None:
    items, item = character.items, character.items[at]
    before = min(seconds_left(row, item).values())
    ran = min(seconds, before)
    used = {COUNTERS[supply]: seconds_used(item, supply) + ran for supply in row.hours}
    item = replace(item, switched_on=item.switched_on and ran < before, **used)
    scene.put(replace(character, items=(*items[:at], item, *items[at + 1 :])))
    if ran == before:
        spent = listed((kind for kind, left in seconds_left(row, item).items() if not left), "and")
        line = Text("{}'s {} has used up its **{}**. See /gear reload.", character, row.name, spent)
    elif before - ran <= HOUR < before or seconds >= HOUR:
        line = Text("{}'s {}: {} left.", character, row.name, left_text(row, item))
    else:
        return
    scene.say("{}", secret_if(character.npc, line))
