"""The party's stash. It is held as a character who never acts, so that each game's own
inventory keeps its goods, with their wear, loads and figures."""

from collections.abc import Callable
from itertools import count
from typing import Any

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.gear.belongings import STASH, Bundle, put, take_all
from rules.core.gear.inventory import AnyInventory, Goods
from rules.core.gear.item_names import counted
from rules.core.scene import AnyScene, Scene
from rules.core.tape import Tape
from rules.core.text.names import first_few
from rules.dice.source import SeededSource
from rules.errors import Refusal

NAME = "The stash"


def inventory_of(scene: AnyScene) -> AnyInventory:
    inventory: AnyInventory | None = scene.system.inventory
    if inventory is None:
        raise Refusal("This game has no use for a stash.")
    return inventory


def empty_stash(scene: AnyScene) -> Character:
    """Made apart from the scene, since a template may roll dice."""
    system = scene.system
    apart = Scene(system, scene.book, {}, Tape(SeededSource(0)), new_id=count(1).__next__)
    made = system.from_template(apart, system.plain_npc, npc=True)
    bare, _ = take_all(apart, inventory_of(scene), made)
    return replace(bare, id=STASH, name=NAME, owner=0, npc=False)


def contents(scene: AnyScene, holder: Character) -> dict[str, int]:
    """How many they have of each thing, by the name that takes it."""
    inventory, book = inventory_of(scene), scene.book
    names = dict.fromkeys(name for _, name in inventory.owned(book, holder).matches(""))
    counts: dict[str, int] = {}
    without: dict[str, Character] = {}
    for name in sorted(names):
        # “Knife 2” or “Knife with Carbide Blade” may have been counted already, as a Knife.
        rest = next((without[n] for n in reversed(without) if name.startswith(f"{n} ")), holder)
        if number := inventory.count(book, rest, name):
            counts[name], without[name] = number, inventory.take(book, rest, name, number)[0]
    return counts


def in_words(
    scene: AnyScene,
    things: dict[str, int],
    money: int,
    most: int | None = None,
    note: Callable[[str, int], str] = lambda name, number: "",
) -> str:
    """The money, then up to `most` kinds of thing, each with any `note` on it."""
    inventory = inventory_of(scene)
    words = [
        counted(inventory.label(scene.book, name), n) + note(name, n)
        for name, n in things.items()
        if n
    ]
    words = first_few(words, most) if most else words
    return "; ".join([inventory.currency.show(money)] * bool(money) + words)


def note_on(scene: AnyScene, stash: Character, name: str, number: int) -> str:
    """What follows the name of things that would be taken from the stash, such as their wear."""
    _, goods = inventory_of(scene).take(scene.book, stash, name, number)
    return goods.note if goods.name == name else ""


def deposit(scene: AnyScene, stash: Character, bundle: Bundle) -> tuple[Character, list[str]]:
    """The stash with as much of the bundle as fits, and words for whatever does not."""
    inventory, left = inventory_of(scene), []
    for part in (*(Bundle((goods,)) for goods in bundle.goods), Bundle(money=bundle.money)):
        try:
            stash = put(scene, inventory, stash, part)
        except Refusal:
            left.append(part.words(inventory))
    return stash, left


def hand_out(scene: AnyScene, taker: int, things: dict[str, int], money: int = 0) -> Bundle:
    """Move these from the scene's stash to a character."""
    inventory, stash = inventory_of(scene), scene[STASH]
    taken: list[Goods[Any]] = []
    for name, number in things.items():
        if inventory.count(scene.book, stash, name) < number:
            raise Refusal(f"The stash has too few of {name}. Claim one thing at a time.")
        if number:
            stash, goods = inventory.take(scene.book, stash, name, number)
            taken.append(goods)
    bundle = Bundle(tuple(taken), money)
    scene.put(inventory.pay(stash, money))
    scene.put(put(scene, inventory, scene[taker], bundle))
    return bundle
