"""`/gear`: readying and putting away weapons and armour."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.mechanics import gear as shared
from rules.core.requests import Gear, GearVerb
from rules.core.text.names import Names, fold
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.gurps.book import Book
from rules.gurps.figures import as_carried, figures
from rules.gurps.hero import (
    Build,
    Carried,
    Hero,
    Table,
    with_entry,
)
from rules.gurps.trade import INVENTORY, Thing, name_of, things


def belongings(book: Book, build: Build, verb: str = "") -> Names[Thing]:
    """What this verb could apply to."""
    found = things(book, build)
    if verb in _OWN_VERBS:
        wanted, weapons = verb in ("stow", "remove"), verb in ("equip", "stow")
        found = [w for w in found if weapons and isinstance(w, Carried) and w.ready == wanted]
        found += [worn for worn in build.armour if worn.on == wanted]
    return Names("item", ((name_of(thing), thing) for thing in found))


def _find(scene: Table, hero: Hero, request: Gear) -> Thing:
    if not fold(request.item):
        raise Refusal("Name the item.")
    every = belongings(scene.book, hero.build)
    fitting = belongings(scene.book, hero.build, request.verb)
    likely = fitting if fitting.matches(request.item) else every
    return every.get(request.item) or likely.find(request.item)


def _switch(scene: Table, request: Gear) -> None:
    """Readying or putting away anything takes a turn."""
    hero = scene[request.who]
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


_OWN_VERBS: dict[GearVerb, Callable[[Table, Gear], None]] = {
    "equip": _switch,
    "stow": _switch,
    "wear": _switch,
    "remove": _switch,
}
VERBS = (*shared.VERBS, *_OWN_VERBS)


def gear(scene: Table, request: Gear) -> None:
    shared.play(scene, request, INVENTORY, _OWN_VERBS)
