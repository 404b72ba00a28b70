"""`/gear`: weapons, armour and other things. There are no prices, so nothing is bought."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec.structs import replace

from rules.core import turns
from rules.core.names import Names, clean_name, fold
from rules.core.requests import Gear, GearVerb
from rules.core.text import Arg, Text, joined, secret_if
from rules.errors import Refusal
from rules.gurps import typed
from rules.gurps.book import Book
from rules.gurps.figures import as_carried, figures
from rules.gurps.hero import (
    MOST_QUANTITY,
    MOST_WEAPONS,
    Build,
    Carried,
    Hero,
    Table,
    Worn,
    with_count,
    with_entry,
    without_entry,
)

# A weapon, armour, or the name of anything else.
Thing: TypeAlias = Carried | Worn | str


def belongings(book: Book, build: Build, verb: str = "") -> Names[Thing]:
    """What this verb could apply to."""
    weapons = [w for w in build.weapons if not as_carried(book, w).natural]
    things: list[Thing] = [*weapons, *build.armour, *build.items]
    if verb in ("equip", "stow", "wear", "remove"):
        wanted = verb in ("stow", "remove")
        things = [w for w in weapons if w.ready == wanted and verb in ("equip", "stow")]
        things += [worn for worn in build.armour if worn.on == wanted]
    return Names("item", ((_name(thing), thing) for thing in things))


def _name(thing: Thing) -> str:
    return thing if isinstance(thing, str) else thing.name


def _find(scene: Table, hero: Hero, request: Gear) -> Thing:
    things = belongings(scene.book, hero.build)
    if not fold(request.item):
        raise Refusal("Name the item.")
    fitting = belongings(scene.book, hero.build, request.verb)
    return things.get(request.item) or (fitting if fitting.matches(request.item) else things).find(
        request.item
    )


def _quantity(request: Gear, usual: int) -> int:
    if request.quantity is not None and not 1 <= request.quantity <= MOST_QUANTITY:
        raise Refusal(f"A quantity is from 1 to {MOST_QUANTITY:,}.")
    return request.quantity or usual


def _gain(book: Book, build: Build, thing: Thing, count: int = 1) -> Build:
    if isinstance(thing, str):
        name = next((old for old in build.items if fold(old) == fold(thing)), thing)
        total = build.items.get(name, 0) + count
        if total > MOST_QUANTITY:
            raise Refusal(f"A character can carry at most {MOST_QUANTITY:,} of one thing.")
        return replace(build, items=with_count(build.items, name, total))
    shelf = build.weapons if isinstance(thing, Carried) else build.armour
    thing = _unlike(book, thing, [entry.name for entry in shelf])
    if isinstance(thing, Carried):
        return replace(build, weapons=with_entry(build.weapons, thing, MOST_WEAPONS))
    return replace(build, armour=with_entry(build.armour, thing))


def _unlike(book: Book, thing: Carried | Worn, taken: list[str]) -> Carried | Worn:
    """A second of the same name is numbered, and so carries its own figures."""
    name = typed.unused_name(thing.name, set(map(fold, taken)))
    if name == thing.name:
        return thing
    if isinstance(thing, Carried):
        return replace(as_carried(book, thing), name=name)
    dr = book.armour[thing.name].dr if thing.dr is None and thing.name in book.armour else thing.dr
    return replace(thing, name=name, dr=dr or 0)


def _lose(build: Build, thing: Thing, count: int) -> Build:
    have = build.items[thing] if isinstance(thing, str) else 1
    if count > have:
        raise Refusal(f"There {'is' if have == 1 else 'are'} only {have} of {_name(thing)}.")
    if isinstance(thing, str):
        return replace(build, items=with_count(build.items, thing, have - count))
    if isinstance(thing, Carried):
        return replace(build, weapons=without_entry(build.weapons, thing.name))
    return replace(build, armour=without_entry(build.armour, thing.name))


def _counted(thing: Thing, count: int) -> str:
    return f"{_name(thing)} ×{count}" if count > 1 else _name(thing)


def _add(scene: Table, hero: Hero, request: Gear) -> None:
    scene.require_trust("add gear")
    book, how = scene.book, request.how.strip()
    thing: Thing
    if how.lower().startswith("dr") and not how[2:3].isalpha():
        thing = typed.any_armour(book, f"{request.item}, {how}")
    elif how:
        thing = typed.weapon(book, hero.build, request.item, how)
    elif row := book.carried_weapons.get(request.item):
        thing = Carried(name=row.name)
    elif worn := book.armour.get(request.item):
        thing = Worn(name=worn.name)
    else:
        thing = clean_name(request.item)
    count = _quantity(request, 1)
    if count > 1 and not isinstance(thing, str):
        raise Refusal("Add weapons and armour one at a time.")
    scene.put(replace(hero, build=_gain(book, hero.build, thing, count)))
    scene.note(hero, "{} gains {}.", hero, _counted(thing, count))
    if isinstance(thing, str) and thing not in hero.build.items:
        scene.tell("For a weapon or armour, give its figures in “how”: Blades, sw cut; or DR 4.")


def _drop(scene: Table, hero: Hero, request: Gear) -> None:
    thing = _find(scene, hero, request)
    count = _quantity(request, hero.build.items[thing] if isinstance(thing, str) else 1)
    if isinstance(thing, Worn) and thing.on:
        hero, _ = turns.use_turn(scene, hero)
    scene.put(replace(hero, build=_lose(hero.build, thing, count)))
    scene.note(hero, "{} drops {}.", hero, _counted(thing, count))


def _switch(scene: Table, hero: Hero, request: Gear) -> None:
    """Readying or putting away anything takes a turn."""
    thing, on = _find(scene, hero, request), request.verb in ("equip", "wear")
    if isinstance(thing, str):
        raise Refusal(f"{thing} has no figures of its own, so there is nothing to {request.verb}.")
    if (thing.ready if isinstance(thing, Carried) else thing.on) == on:
        raise Refusal(f"{thing.name} is already {'in use' if on else 'put away'}.")
    hero, _ = turns.use_turn(scene, hero)
    build = hero.build
    if isinstance(thing, Carried):
        weapon = replace(thing, ready=on)
        build = replace(build, weapons=with_entry(build.weapons, weapon))
        label = next(
            (s.label for s in figures(scene.book, build).arsenal.get(thing.name) or []), ""
        )
        if on and scene.fighting(hero) and not as_carried(scene.book, weapon).shield:
            hero = replace(hero, last_strike=label)
        scene.note(hero, "{} {} {}.", hero, "readies" if on else "puts away", thing.name)
    else:
        build = replace(build, armour=with_entry(build.armour, replace(thing, on=on)))
        dr = secret_if(hero.npc, Text(": DR {}", figures(scene.book, build).dr()))
        scene.note(hero, "{} {} {}{}.", hero, "puts on" if on else "takes off", thing.name, dr)
    scene.put(replace(hero, build=build))


def _move(scene: Table, giver: Hero, taker: Hero, thing: Thing, request: Gear) -> Arg:
    giver, taker = scene[giver.id], scene[taker.id]
    count = _quantity(request, giver.build.items[thing] if isinstance(thing, str) else 1)
    scene.put(replace(giver, build=_lose(giver.build, thing, count)))
    if isinstance(thing, Carried):
        # The level that a GM typed for an NPC's attack does not come with its weapon.
        uses = [replace(u, bonus=min(u.bonus, 0)) if giver.npc else u for u in thing.uses]
        thing = replace(thing, ready=False, uses=tuple(uses))
    elif isinstance(thing, Worn):
        thing = replace(thing, on=False)
    scene.put(replace(taker, build=_gain(scene.book, taker.build, thing, count)))
    return _counted(thing, count)


def _give(scene: Table, hero: Hero, request: Gear) -> None:
    taker, thing = scene.other(request), _find(scene, hero, request)
    turns.use_turn(scene, hero)
    scene.say("{} gives {} to {}.", hero, _move(scene, hero, taker, thing, request), taker)


def _loot(scene: Table, hero: Hero, request: Gear) -> None:
    fallen = scene.other(request)
    if turns.can_act(scene, fallen):
        raise Refusal(f"{fallen.name} is still standing. Only the fallen can be looted.")
    if not fallen.npc:
        scene.require_trust("loot a player's character")
    things = belongings(scene.book, fallen.build)
    if request.item:
        taken = [things.find(request.item)]
    else:
        taken, request = [thing for _, thing in things.matches("")], replace(request, quantity=None)
    if not taken:
        raise Refusal(f"{fallen.name} has nothing to take.")
    turns.use_turn(scene, hero)
    words = [_move(scene, fallen, hero, thing, request) for thing in taken]
    scene.say("{} takes {} from {}.", hero, joined(words, ", "), fallen)


_VERBS: dict[GearVerb, Callable[[Table, Hero, Gear], None]] = {
    "add": _add,
    "drop": _drop,
    "equip": _switch,
    "stow": _switch,
    "wear": _switch,
    "remove": _switch,
    "give": _give,
    "loot": _loot,
}
VERBS = tuple(_VERBS)


def gear(scene: Table, request: Gear) -> None:
    _VERBS[request.verb](scene, scene[request.who], request)
