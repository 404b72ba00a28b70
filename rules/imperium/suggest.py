"""Autocomplete: only what this character could use."""

from collections.abc import Iterable, Iterator, Mapping

from rules.core.catalogue.book import per_book
from rules.core.game import Suggestion, Suggestions, Topic
from rules.core.text.names import Names, fold
from rules.errors import Refusal
from rules.imperium import (
    actions,
    advancement,
    blows,
    checks,
    choosing,
    edits,
    firing,
    gear,
    goods,
    hazards,
    inventory,
    psionics,
    ranges,
    recovery,
    skills,
    strikes,
    trade,
)
from rules.imperium.blows import Blow
from rules.imperium.book import Book
from rules.imperium.modes import MODES, PLAIN_MODE, Mode
from rules.imperium.modifiers import applies
from rules.imperium.rolls import Stage
from rules.imperium.rows.modifiers import Table
from rules.imperium.rows.weapons import Ammunition, Upgrade
from rules.imperium.trooper import STATUSES, Trooper, Turn

Given = Mapping[str, str]


def suggest(
    scene: Stage, topic: Topic, trooper: Trooper | None, typed: str, given: Given
) -> Suggestions:
    try:
        found = _general(scene.book, topic, trooper, typed, given)
        if found is None and trooper is not None:
            found = _narrow(_personal(scene, topic, trooper, given), typed)
        return list(found or ())[:25]
    except Refusal:
        # Another option is only half typed.
        return ()


def _narrow(choices: Suggestions, typed: str) -> list[Suggestion]:
    """Those that have every word typed, with any that start so first."""
    key = fold(typed)
    if not key:
        return list(choices)
    words = key.split()
    keyed = ((fold(c if isinstance(c, str) else c[1]), c) for c in choices)
    fitting = [(name, c) for name, c in keyed if all(word in name for word in words)]
    return [c for _, c in sorted(fitting, key=lambda pair: f" {key}" not in f" {pair[0]}")]


def _noted(notes: Iterable[tuple[str, object]]) -> Iterator[Suggestion]:
    return ((f"{name} ({note})", name) for name, note in notes)


def _general(
    book: Book, topic: Topic, trooper: Trooper | None, typed: str, given: Given
) -> Suggestions | None:
    """The topics that need no character."""
    match topic:
        case "skill":
            own = _narrow(checks.checkable(book, trooper), typed) if trooper else []
            return dict.fromkeys([*own, *([] if len(own) >= 25 else book.traits.search(typed))])
        case "check modifier":
            tables: tuple[Table, ...] = ("skill", "agl_dex")
            if trooper and book.traits.matches(name := given.get("skill", "")) and name:
                tables = checks.find_trait(book, trooper, name).tables
            return _narrow([*_modifiers(book, tables, False), *checks.WORDS], typed)
        case "damage kind":
            return _narrow(_noted(hazards.KINDS.items()), typed)
        case "heal kind":
            return _narrow(_noted(recovery.KINDS.items()), typed)
        case "field":
            return [*edits.FIELDS.search(typed), *(book.skills.search(typed, 10) if typed else ())]
        case "value":
            return _values(book, edits.FIELDS.get(given.get("field", "")), typed)
        case "item" if given.get("verb") in ("buy", "add"):
            money = _narrow([trade.MONEY.name], typed) if given["verb"] == "add" else []
            return [*money, *goods.shop(book).search(typed)]
        case "action" if trooper and actions.BY_NAME.get(typed):
            # Orders are checked against this, and may name what is of no use yet.
            return actions.BY_NAME.search(typed)
    return None


@per_book
def _modifiers(book: Book, tables: tuple[Table, ...], strike: bool) -> list[Suggestion]:
    """Without commas, which separate modifiers, or those that the rules see for themselves."""
    seen = ("half_con", "quarter_con", "consecutive", "point_blank", "short", "medium", "long")
    found: dict[str, Suggestion] = {}
    for table in tables:
        for row in book.modifiers:
            if applies(row, [table], strike=strike) and row.when not in seen:
                points = f"{row.points[table]:+}" if table in row.points else "automatic"
                value = row.name.replace(",", "") + (" 50 kg" if row.when == "burden" else "")
                found.setdefault(
                    row.name, (f"{row.name} ({points}{' each' * bool(row.per)})", value)
                )
    return list(found.values())


def _values(book: Book, field: str | None, typed: str) -> Suggestions:
    catalogues = {
        "species": book.species,
        "career": book.careers,
        "rank": book.ranks,
        "talent": book.talents,
        "talents": book.talents,
        "weapon": book.arms,
        "armour": book.armour,
    }
    if isinstance(names := catalogues.get(field or ""), Names):
        return names.search(typed)
    return _narrow({"status": STATUSES, "ambidextrous": ("yes", "no")}.get(field or "", ()), typed)


def _personal(scene: Stage, topic: Topic, trooper: Trooper, given: Given) -> Suggestions:
    book = scene.book
    match topic:
        case "using":
            return checks.partners(book, checks.find_trait(book, trooper, given.get("skill", "")))
        case "weapon":
            return _weapons(book, trooper)
        case "mode":
            return _modes(book, trooper, _blow(scene, trooper, given))
        case "range":
            return _ranges(book, trooper, _blow(scene, trooper, given))
        case "attack modifier" if given.get("power"):
            talent = book.talents.find(given["power"].partition("(")[0])
            if talent.effect == "blast":
                return _modifiers(book, strikes.MISSILE_TABLES, True)
            return psionics.words(talent)
        case "attack modifier":
            if _blow(scene, trooper, given).weapon.melee:
                return _modifiers(book, strikes.MELEE_TABLES, True)
            return [*_modifiers(book, strikes.MISSILE_TABLES, True), *strikes.SURROUNDINGS]
        case "action":
            return _noted(
                (action.name, action.about) for action in actions.available(scene, trooper)
            )
        case "detail":
            return _details(book, trooper, given.get("name", ""))
        case "power":
            return ((f"{name}: {price}", name) for name, price in psionics.powers(book, trooper))
        case "item":
            return _items(book, trooper, given.get("verb", ""))
        case "how":
            return _how(book, trooper, given.get("verb", ""), given.get("item", ""))
        case "advance":
            return _advances(book, trooper)
    return ()


def _blow(scene: Stage, trooper: Trooper, given: Given) -> Blow:
    if weapon := given.get("weapon"):
        return blows.named_blow(scene.book, trooper, Turn(), weapon)
    return choosing.default_blow(scene, trooper, (), None, Mode())


def _weapons(book: Book, trooper: Trooper) -> Suggestions:
    owned = sorted(
        inventory.weapons(book, trooper), key=lambda entry: entry[1].place != "main hand"
    )
    names = (name for _, _, row in owned for name in (row.name, row.thrown_as) if name)
    return dict.fromkeys([*names, *blows.unarmed_names(book, trooper)])


def _modes(book: Book, trooper: Trooper, blow: Blow) -> Iterator[Suggestion]:
    weapon = blow.weapon
    yield PLAIN_MODE
    for mode in choosing.modes_for(book, blow):
        if mode == "dual":
            try:
                blows.pair_of(book, trooper, blow)
            except Refusal:
                continue
        if not (mode == "throw" and not weapon.thrown_as):
            yield f"{mode} ({MODES[mode]})", mode
    yield from (f"setting {n}" for n in range(1, (weapon.settings or 0) + 1))
    yield from (f"{n} kg" for n in (1, 2, 3, 5) if weapon.per_kg)
    if (blow.limb or weapon.adds_to_manoeuvres) and blows.martial_artist(book, trooper):
        yield from (row.name for row in book.manoeuvres if not blow.manoeuvre)
    if blow.item and not weapon.shots:
        stock = inventory.spares(trooper, blow.item.name)
        yield from (load or firing.STANDARD for load in stock if load != blow.item.load)


def _ranges(book: Book, trooper: Trooper, blow: Blow) -> Iterator[Suggestion]:
    if blow.weapon.melee:
        return
    if blow.weapon.point_blank:
        yield "point blank"
    limits = dict(
        zip(ranges.limits(book, trooper, blow)[::-1], ("long", "medium", "short"), strict=True)
    )
    for metres, band in reversed(limits.items()):
        yield f"{band} (to {metres} m)", band


def _details(book: Book, trooper: Trooper, action: str) -> Suggestions:
    match actions.BY_NAME.find(action).name:
        case "Take Cover":
            return actions.covers(book).search("")
        case "Treat":
            return actions.medical_skills(book, trooper)
        case "Repair Armour":
            return dict.fromkeys(
                trooper.items[at].name for at in actions.damaged_armour(book, trooper)
            )
        case "Pick Up":
            return dict.fromkeys(item.name for item in trooper.items if item.away)
        case "Clean Weapon":
            return dict.fromkeys(item.name for item in trooper.items if item.jammed or item.fouling)
    return ()


def _items(book: Book, trooper: Trooper, verb: str) -> Suggestions:
    items = trooper.items
    match verb:
        case "loot":
            return [trade.MONEY.name]
        case "reload":
            guns = inventory.weapons(book, trooper)
            items = tuple(i for _, i, row in guns if row.shots or row.takes or row.grenades)
        case "equip":
            sights = {row.name for _, _, row in inventory.equipment(book, trooper) if row.sight}
            items = tuple(i for i in items if i.kind == "weapon" or i.name in sights)
        case "wear":
            items = tuple(i for i in items if not i.place and gear.wearable(book, i))
        case "stow" | "remove":
            sighted = [item.sight for item in items if item.sight]
            return [*dict.fromkeys(item.name for item in items if item.place), *sighted]
        case "use":
            items = tuple(item for item in items if item.kind in ("equipment", "sundry"))
    money = [trade.MONEY.name] if verb in ("give", "drop") and trooper.credits else []
    return [*money, *dict.fromkeys(map(inventory.label, items))]


def _how(book: Book, trooper: Trooper, verb: str, typed: str) -> Suggestions:
    places: Iterable[int] = ()
    if verb in ("buy", "add"):
        good = goods.good_for(book, trooper, typed)
        if isinstance(good, goods.Shots):
            return firing.loads(book, good.weapon).search("")
        if isinstance(good, Ammunition):
            places = (
                at for at, _, row in inventory.weapons(book, trooper) if row.takes == good.fits
            )
        elif isinstance(good, Upgrade):
            places = trade.improvable(book, trooper, good)
        else:
            return trade.makes(book, good)
    elif verb in ("reload", "equip", "use"):
        at = inventory.find_item(book, trooper, typed) if typed else inventory.held(trooper)
        if at is None:
            return ()
        item = trooper.items[at]
        if verb == "reload":
            return [load or firing.STANDARD for load in inventory.spares(trooper, item.name)]
        if item.kind == "weapon":
            return gear.HANDS.search("")
        if item.kind == "equipment" and book.equipment[item.name].heals:
            return [row.name for row in book.skills if row.treats]
        if item.kind == "equipment":
            places = gear.mounts(book, trooper, book.equipment[item.name])
    return dict.fromkeys(trooper.items[at].name for at in places)


def _advances(book: Book, trooper: Trooper) -> Iterator[Suggestion]:
    if trooper.skill_points:
        yield from _noted(
            (key, f"now {n}") for key, n in advancement.raisable(book, trooper).items()
        )
    if trooper.cross_picks:
        yield from _noted((key, "cross-training") for key in skills.cross_training(book, trooper))
    if trooper.elective_picks:
        yield from _noted((key, "elective") for key in skills.electives(book, trooper))
