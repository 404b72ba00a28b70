"""The extra loot that a GM prepares for a fight, which the fight keeps as text until it ends."""

import re
from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from rules.core.catalogue.book import Rulebook
from rules.core.character.model import Character
from rules.core.gear.inventory import Supplied
from rules.core.gear.obtaining import CUSTOM, conjure
from rules.core.gear.rolled_counts import with_count_rolled
from rules.core.gear.stash import empty_stash, inventory_of
from rules.core.requests import Gear
from rules.core.scene import AnyScene, Waiting
from rules.core.text.lists import names_with_commas, split_list
from rules.core.text.names import fold, listed, one_line
from rules.core.text.render import Arg, Text
from rules.core.text.thousands import without_group_commas
from rules.dice.source import SeededSource, Source
from rules.errors import Refusal

MOST_LOOT, LONGEST_LOOT = 50, 200
_QUOTED = re.compile(r'(?:^|[,;])\s*["“](.+?)["”]\s*(?=[,;]|$)')


def read_loot(scene: AnyScene, typed: str) -> tuple[str, ...]:
    """The entries of a list such as `50 un, 2 Rope, Idol`, checked."""
    return checked_loot(scene, split_loot(scene.book, typed))


def split_loot(book: Rulebook, typed: str) -> list[str]:
    """An entry in double quotes is kept whole, whatever commas it has."""
    entries: list[str] = []
    for at, part in enumerate(_QUOTED.split(typed)):
        quoted = at % 2
        entries += (
            [part] if quoted else split_list(without_group_commas(part), names_with_commas(book))
        )
    return entries


def as_listed(book: Rulebook, entry: str) -> str:
    """The entry written so that `split_loot` gives it back whole."""
    return entry if split_loot(book, entry) == [entry] else f'"{entry}"'


def checked_loot(scene: AnyScene, entries: Iterable[str]) -> tuple[str, ...]:
    """Refuses unless each entry is money or a thing, as the item of /gear add would be."""
    loot = tuple(map(one_line, entries))
    require_few(loot)
    if loot:
        holder = empty_stash(scene)
        for entry in loot:
            holder = _tried(scene, holder, entry).character
    return loot


def require_few(loot: tuple[str, ...]) -> None:
    if len(loot) > MOST_LOOT or any(len(entry) > LONGEST_LOOT for entry in loot):
        raise Refusal(
            f"A fight can hold {MOST_LOOT} entries of loot, of {LONGEST_LOOT} characters each."
        )


def add_loot(scene: AnyScene, entries: Iterable[str]) -> None:
    """Put more in the scene's fight. Nobody is told."""
    fight = scene.current_fight
    scene.fight = replace(fight, loot=checked_loot(scene, (*fight.loot, *entries)))


def with_loot(scene: AnyScene, holder: Character, entry: str, source: Source) -> Character:
    """The holder with one entry, whose dice are rolled."""
    text, count, working = with_count_rolled(scene, entry, source)
    if count is not None:
        scene.detail("Loot: {}", working)
    return holder if count == 0 else _supplied(scene, holder, text).character


def plain_note(scene: AnyScene, entries: Iterable[str]) -> Arg:
    """A warning of the entries that have no rules, since they may be slips of the thumb."""
    stash, plain = empty_stash(scene), []
    for entry in entries:
        with suppress(Refusal):
            got = _tried(scene, stash, entry)
            plain += [got.plain.name] if got.plain and got.advice else []
    return Text("-# Not in the book, so plain items: {}.", "; ".join(plain)) if plain else ""


def _tried(scene: AnyScene, holder: Character, entry: str) -> Supplied[Character]:
    """On dice that do not count."""
    return _supplied(scene, holder, with_count_rolled(scene, entry, SeededSource(0))[0])


def _supplied(scene: AnyScene, holder: Character, entry: str) -> Supplied[Character]:
    """An entry that ends in `(custom)` is a plain item, whatever the book has of a like name."""
    item = entry.removesuffix(f"({CUSTOM})")
    if not fold(item):
        raise Refusal("Name each piece of loot.")
    request = Gear(verb="add", item=item.strip(), how=CUSTOM * (item != entry))
    try:
        return conjure(scene, inventory_of(scene), holder, request)
    except Waiting as asked:
        names = listed(choice.label for choice in asked.choices if choice.key != CUSTOM)
        raise Refusal(
            f"“{entry}” is only part of a name in the book, such as {names}. Give the whole "
            f"name, or write “{entry} ({CUSTOM})” for a plain item."
        ) from None
