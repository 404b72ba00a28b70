"""Layers of armour: what they stop, how they wear, and how they hamper."""

from typing import NamedTuple

from rules.core.character.model import derived
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Armour, Equipment
from rules.imperium.character.model import ImperiumCharacter, Item
from rules.imperium.gear.inventory import change_item
from rules.imperium.gear.supplies import runs_when_worn, works
from rules.maths import half_up

_OUTSIDE_IN = ("material", "shield", "suit", "helmet")


class Layer(NamedTuple):
    """One piece of armour that is being worn."""

    at: int  # The index of `item` among the wearer's items.
    item: Item
    row: Armour

    @property
    def left(self) -> int:
        return max((self.row.body or 0) - self.item.wear, 0)


class Impact(NamedTuple):
    """How a hit meets armour. `piercing` and `shredding` are percentages of AV ignored.

    Carbide resists `piercing`, but not `shredding`.
    """

    piercing: int = 0
    shredding: int = 0
    head: bool = False
    beam: bool = False
    fire: bool = False


def armour_of(book: Book, item: Item) -> Armour | None:
    """An item's figures as armour, if any. An environment suit has a suit's AV but no penalties."""
    if item.kind == "armour":
        return book.armour[item.name]
    if item.kind != "equipment":
        return None
    row = book.equipment[item.name]
    if frame := row.exo_skeleton:
        return Armour(name=row.name, kind="suit", av=0, body=frame.body, agl=frame.agl)
    if row.armour is None:
        return None
    like = book.armour[row.armour]
    return Armour(
        name=row.name,
        kind="suit",
        av=like.av,
        body=like.body,
        carbide=like.carbide,
        fire_factor=like.fire_factor,
    )


def most_stopped(book: Book, item: Item, row: Armour, impact: Impact) -> int:
    """The most damage that one piece of armour takes off a hit."""
    if is_ruined(item, row):
        return 0
    coating = impact.beam * sum(book.upgrades[name].beam_av for name in item.upgrades)
    if item.kind == "equipment" and book.equipment[item.name].exo_skeleton:
        # It has no AV to pierce: its Body takes every hit until it is gone.
        return (row.body or 0) - item.wear + coating
    return _av_after_piercing(row.av + coating, impact, carbide=row.carbide)


@derived
def layers(book: Book, character: ImperiumCharacter) -> list[Layer]:
    """The armour that they wear, from the outside in, without natural armour."""
    found = []
    for at, item in enumerate(character.items):
        if item.place == "worn" and (row := armour_of(book, item)) and row.kind != "natural":
            found.append(Layer(at, item, row))
    if len(found) > 1:
        found.sort(key=lambda layer: _OUTSIDE_IN.index(layer.row.kind))
    return found


def worn_equipment(book: Book, character: ImperiumCharacter) -> list[Equipment]:
    return [
        book.equipment[item.name]
        for item in character.items
        if item.place == "worn" and item.kind == "equipment"
    ]


def is_masked(book: Book, character: ImperiumCharacter) -> bool:
    """Whether they wear something that stops gas, and still has its air or filter."""
    worn = (item for item in character.items if item.place == "worn" and item.kind == "equipment")
    return any((row := book.equipment[item.name]).stops_gas and works(row, item) for item in worn)


def has_shield(book: Book, character: ImperiumCharacter) -> bool:
    return any(layer.row.kind == "shield" for layer in layers(book, character))


def natural_av(book: Book, character: ImperiumCharacter) -> int:
    if character.av is not None:
        return character.av
    return book.armour[book.species[character.species].armour].av


def layers_hit(book: Book, character: ImperiumCharacter, *, head: bool = False) -> list[Layer]:
    """The intact layers that a hit meets. On a head hit, the helmet counts in place of the suit."""
    missed = "suit" if head else "helmet"
    return [layer for layer in layers(book, character) if layer.left and layer.row.kind != missed]


@derived
def total_av(book: Book, character: ImperiumCharacter) -> int:
    return natural_av(book, character) + sum(layer.row.av for layer in layers_hit(book, character))


def hardest_av(book: Book, character: ImperiumCharacter, *, head: bool = False) -> int:
    made = (layer.row.av for layer in layers_hit(book, character, head=head))
    return max([natural_av(book, character), *made])


def absorb(
    book: Book, character: ImperiumCharacter, damage: int, impact: Impact
) -> tuple[ImperiumCharacter, int, list[str]]:
    """Pass damage through armour. Returns the wearer, the damage left, and what stopped the
    rest."""
    working = []
    for at, item, row in layers_hit(book, character, head=impact.head):
        most = most_stopped(book, item, row, impact)
        if stopped := min(damage, most):
            damage -= stopped
            worn = half_up(stopped * row.fire_factor, 100) if impact.fire else stopped
            wear = min(item.wear + worn, row.body or 0)
            character = change_item(character, at, wear=wear)
            left = (row.body or 0) - wear
            state = f"{left} Body left" if left else "ruined"
            pierced = f"AV {row.av} pierced to {most}, " if most < row.av else ""
            working.append(f"{stopped} {row.name} ({pierced}{state})")
    av = natural_av(book, character)
    most = _av_after_piercing(av, impact, carbide=False)
    if stopped := min(damage, most):
        pierced = f" (AV {av} pierced to {most})" if most < av else ""
        working.append(f"{stopped} natural{pierced}")
    return character, damage - stopped, working


def _av_after_piercing(av: int, impact: Impact, *, carbide: bool) -> int:
    share = impact.shredding + (0 if carbide else impact.piercing)
    return half_up(av * (100 - min(share, 100)), 100) if share else av


def is_ruined(item: Item, row: Armour) -> bool:
    """Whether it has lost all its Body, and so stops nothing."""
    return bool(row.body and item.wear >= row.body)


def damaged_armour(book: Book, character: ImperiumCharacter) -> list[int]:
    return [at for at, item in enumerate(character.items) if item.wear and armour_of(book, item)]


def wearable(book: Book, item: Item) -> bool:
    if item.kind == "equipment" and runs_when_worn(book.equipment[item.name]):
        return True
    return armour_of(book, item) is not None


def put_on(book: Book, character: ImperiumCharacter, at: int) -> ImperiumCharacter:
    """Put on an item, taking off any armour of the same kind and anything of the same name."""
    for other, item in enumerate(character.items):
        if item.place == "worn" and item.name == character.items[at].name:
            character = change_item(character, other, place="")
    if armour := armour_of(book, character.items[at]):
        for layer in layers(book, character):
            if layer.row.kind == armour.kind:
                character = change_item(character, layer.at, place="")
    return change_item(character, at, place="worn")
