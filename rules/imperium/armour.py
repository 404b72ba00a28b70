"""Layers of armour: what they stop, how they wear, and how they hamper."""

from typing import NamedTuple

from rules.core.character.model import derived
from rules.imperium.book import Book
from rules.imperium.inventory import change
from rules.imperium.rows.gear import Armour, Equipment
from rules.imperium.trooper import Item, Trooper
from rules.maths import half_up

_OUTSIDE_IN = ("material", "shield", "suit", "helmet")


class Layer(NamedTuple):
    at: int  # In their pack.
    item: Item
    row: Armour

    @property
    def left(self) -> int:
        return max((self.row.body or 0) - self.item.wear, 0)


class Impact(NamedTuple):
    """How damage arrives. Carbide resists `piercing`, but not `shredding`."""

    piercing: int = 0
    shredding: int = 0
    head: bool = False
    beam: bool = False
    fire: bool = False


def armour_of(book: Book, item: Item) -> Armour | None:
    """What it is as armour. An environment suit borrows protection, but no penalties."""
    if item.kind == "armour":
        return book.armour[item.name]
    if item.kind != "equipment":
        return None
    row = book.equipment[item.name]
    if frame := row.exo_skeleton:
        # Its Body takes every blow until it is gone.
        left = max(frame.body - item.wear, 0)
        return Armour(name=row.name, kind="suit", av=left, body=frame.body, agl=frame.agl)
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


@derived
def layers(book: Book, trooper: Trooper) -> list[Layer]:
    """Made armour that is worn, from the outside in."""
    found = [
        Layer(at, item, row)
        for at, item in enumerate(trooper.items)
        if item.place == "worn" and (row := armour_of(book, item)) and row.kind != "natural"
    ]
    return sorted(found, key=lambda layer: _OUTSIDE_IN.index(layer.row.kind)) if found else found


def worn_equipment(book: Book, trooper: Trooper) -> list[Equipment]:
    return [
        book.equipment[item.name]
        for item in trooper.items
        if item.place == "worn" and item.kind == "equipment"
    ]


def has_shield(book: Book, trooper: Trooper) -> bool:
    return any(layer.row.kind == "shield" for layer in layers(book, trooper))


def natural_av(book: Book, trooper: Trooper) -> int:
    if trooper.av is not None:
        return trooper.av
    return book.armour[book.species[trooper.species].armour].av


def in_the_way(book: Book, trooper: Trooper, *, head: bool = False) -> list[Layer]:
    """The intact layers that a blow meets. A helmet counts on a head hit, in place of the suit."""
    missed = "suit" if head else "helmet"
    return [layer for layer in layers(book, trooper) if layer.left and layer.row.kind != missed]


@derived
def total_av(book: Book, trooper: Trooper) -> int:
    return natural_av(book, trooper) + sum(layer.row.av for layer in in_the_way(book, trooper))


def hardest(book: Book, trooper: Trooper, *, head: bool = False) -> int:
    made = (layer.row.av for layer in in_the_way(book, trooper, head=head))
    return max([natural_av(book, trooper), *made])


def absorb(
    book: Book, trooper: Trooper, damage: int, impact: Impact
) -> tuple[Trooper, int, list[str]]:
    """The wearer with worn armour, the damage that got through, and what stopped the rest."""
    working = []
    for at, item, row in in_the_way(book, trooper, head=impact.head):
        av = row.av + impact.beam * sum(book.upgrades[name].beam_av for name in item.upgrades)
        stopped = min(damage, _pierced(av, impact, carbide=row.carbide))
        if stopped:
            damage -= stopped
            worn = half_up(stopped * row.fire_factor, 100) if impact.fire else stopped
            wear = min(item.wear + worn, row.body or 0)
            trooper = change(trooper, at, wear=wear)
            working.append(f"{stopped} {row.name}" + (" (ruined)" if wear == row.body else ""))
    if stopped := min(damage, _pierced(natural_av(book, trooper), impact, carbide=False)):
        working.append(f"{stopped} natural")
    return trooper, damage - stopped, working


def _pierced(av: int, impact: Impact, *, carbide: bool) -> int:
    share = impact.shredding + (0 if carbide else impact.piercing)
    return half_up(av * (100 - min(share, 100)), 100) if share else av
