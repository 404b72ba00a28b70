"""Autocomplete: only what this character could use."""

from collections.abc import Iterable, Iterator

from rules.core.catalogue.book import per_book
from rules.core.game import Suggestion, Suggestions
from rules.core.mechanics.suggest import (
    MOST_SUGGESTIONS,
    Query,
    SuggestionTable,
    fixed_names_noted,
    matching_values,
    narrowed,
)
from rules.errors import Refusal
from rules.imperium.advancement import costs
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.modifiers import ModifierTable
from rules.imperium.catalogue.rows.weapons import Ammunition, Upgrade
from rules.imperium.character import fields, skills
from rules.imperium.character.model import ImperiumCharacter, Item, Turn
from rules.imperium.checks import check, modifiers
from rules.imperium.checks.modifiers import applies
from rules.imperium.combat import attack_forms, strike_roll, weapons
from rules.imperium.combat.actions import ACTIONS
from rules.imperium.combat.attack_forms import AttackForm
from rules.imperium.combat.modes import MODES, PLAIN_MODE, Mode
from rules.imperium.combat.range import range_limits
from rules.imperium.gear import ammunition, commands, devices, inventory, shop, supplies, trade
from rules.imperium.health import armour, damage, healing
from rules.imperium.health.wounds import IMMOBILISED, SURROUNDINGS, states
from rules.imperium.powers import cast

GameQuery = Query[ImperiumCharacter, Book]


def _with_notes(notes: Iterable[tuple[str, object]]) -> Iterator[Suggestion]:
    return ((f"{name}: {note}", name) for name, note in notes)


def _skills(query: GameQuery) -> Suggestions:
    """Their own come first."""
    book, character, typed = query.book, query.subject, query.typed
    own = matching_values(typed, check.checkable_names(book, character)) if character else []
    others = book.traits.search(typed) if len(own) < MOST_SUGGESTIONS else []
    return dict.fromkeys([*own, *others])


def _combinable(query: GameQuery) -> Suggestions:
    trait = check.find_trait(query.book, query.character, query.option("skill"))
    return check.combinable_with(query.book, trait)


def _check_modifiers(query: GameQuery) -> Suggestions:
    book, skill = query.book, query.option("skill")
    tables: tuple[ModifierTable, ...] = ("skill", "agl_dex")
    if query.subject and skill and book.traits.matches(skill):
        tables = check.find_trait(book, query.subject, skill).tables
    return [*_modifiers(book, tables, False), *modifiers.AGAINST_WORDS]


def _attack_modifiers(query: GameQuery) -> Suggestions:
    book = query.book
    if power := query.option("power"):
        talent = book.talents.find(power.partition("(")[0])
        if talent.effect == "blast":
            return _modifiers(book, strike_roll.MISSILE_TABLES, True)
        return cast.modifier_examples(talent)
    if _attack_form(query).weapon.melee:
        return _modifiers(book, strike_roll.MELEE_TABLES, True)
    return [*_modifiers(book, strike_roll.MISSILE_TABLES, True), *SURROUNDINGS]


@per_book
def _modifiers(book: Book, tables: tuple[ModifierTable, ...], strike: bool) -> list[Suggestion]:
    """The modifiers worth typing, without those that the rules apply by themselves.

    Commas are left out of the names, because they separate modifiers.
    """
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


def _fields(query: GameQuery) -> Suggestions:
    typed = query.typed
    skill_names = query.book.skills.search(typed, 10) if typed else []
    return [*fields.FIELDS.names.search(typed), *skill_names]


def _values(query: GameQuery) -> Suggestions:
    name = query.option("field")
    return fields.FIELDS.suggest_values(query.book, query.subject, name, query.typed)


def _actions(query: GameQuery) -> Suggestions:
    """Someone who is held can only try to escape."""
    if not query.typed and IMMOBILISED in states(query.character):
        return [action.suggestion for action in ACTIONS.of_kind("escape")]
    return ACTIONS.suggest_names(query)


def _powers(query: GameQuery) -> Suggestions:
    return _with_notes(cast.castable_names(query.book, query.character))


def _attack_form(query: GameQuery) -> AttackForm:
    if weapon := query.option("weapon"):
        return attack_forms.named_form(query.book, query.character, Turn(), weapon)
    return weapons.default_form(query.scene, query.character, (), None, Mode())


def _weapons(query: GameQuery) -> Suggestions:
    book, character = query.book, query.character
    owned = sorted(
        inventory.weapons(book, character), key=lambda entry: entry[1].place != "main hand"
    )
    to_hand = {row.name for _, item, row in owned if item.on_ground < item.count}
    names = (
        name if row.name in to_hand else (f"{name}: on the ground", name)
        for _, _, row in owned
        for name in (row.name, row.thrown_as)
        if name
    )
    return dict.fromkeys([*names, *attack_forms.unarmed_names(book, character)])


def _modes(query: GameQuery) -> Iterator[Suggestion]:
    book, character, form = query.book, query.character, _attack_form(query)
    weapon = form.weapon
    yield PLAIN_MODE
    for mode in weapons.modes_for(book, form):
        if mode == "dual":
            try:
                attack_forms.off_hand_weapon(book, character, form)
            except Refusal:
                continue
        if not (mode == "throw" and not weapon.thrown_as):
            yield f"{mode} ({MODES[mode]})", mode
    yield from (f"setting {n}" for n in range(1, (weapon.settings or 0) + 1))
    yield from (f"{n} kg" for n in (1, 2, 3, 5) if weapon.per_kg)
    if (form.natural_attack or weapon.adds_to_manoeuvres) and attack_forms.is_martial_artist(
        book, character
    ):
        yield from (row.name for row in book.manoeuvres if not form.manoeuvre)
    if form.item and not weapon.shots:
        stock = inventory.spare_ammunition(character, form.item.name)
        yield from (load or ammunition.STANDARD for load in stock if load != form.item.load)


def _ranges(query: GameQuery) -> Iterator[Suggestion]:
    book, character, form = query.book, query.character, _attack_form(query)
    if form.weapon.melee:
        return
    if form.weapon.point_blank:
        yield "point blank"
    limits = dict(
        zip(range_limits(book, character, form)[::-1], ("long", "medium", "short"), strict=True)
    )
    for metres, band in reversed(limits.items()):
        yield f"{band} (to {metres} m)", band


def _items(query: GameQuery) -> Suggestions:
    verb, typed = query.option("verb"), query.typed
    if verb in ("buy", "add"):
        products = shop.products(query.book)
        names = products.search(typed)
        if verb == "add":
            return [*matching_values(typed, [shop.MONEY.name]), *names]
        return [name for name in names if not _is_beam_charge(products.get(name))]
    return matching_values(typed, _own_items(query.book, query.character, verb))


def _is_beam_charge(product: shop.Product | None) -> bool:
    """Whether it is ammunition for a beam weapon, which the book does not sell."""
    weapon = product.weapon if isinstance(product, shop.AmmunitionFor) else None
    return weapon is not None and weapon.group == "beam" and not weapon.ammo_cost


def _own_items(book: Book, character: ImperiumCharacter, verb: str) -> Suggestions:
    items = character.items
    match verb:
        case "loot":
            return [shop.MONEY.name]
        case "reload":
            guns = inventory.weapons(book, character)
            items = tuple(i for _, i, row in guns if row.shots or row.takes or row.grenades)
            powered = inventory.equipment(book, character)
            items += tuple(
                i for _, i, row in powered if any(supplies.seconds_used(i, s) for s in row.hours)
            )
        case "equip":
            sights = {row.name for _, _, row in inventory.equipment(book, character) if row.sight}
            items = tuple(i for i in items if i.kind == "weapon" or i.name in sights)
        case "wear":
            items = tuple(i for i in items if not i.place and armour.wearable(book, i))
        case "stow" | "remove":
            sighted = [item.sight for item in items if item.sight]
            return [*dict.fromkeys(item.name for item in items if item.place), *sighted]
        case "use":
            usable = (item for item in items if item.kind in ("equipment", "sundry"))
            items = tuple(sorted(usable, key=lambda item: _rank_for_use(book, item)))
    money = [shop.MONEY.name] if verb in ("give", "drop") and character.credits else []
    upgraded = trade.upgraded_names(character.items) if verb in ("give", "drop", "sell") else []
    return [*money, *dict.fromkeys(map(inventory.label, items)), *upgraded]


def _rank_for_use(book: Book, item: Item) -> int:
    """Med-kits first, then whatever else has rules, then what the GM must judge."""
    row = book.equipment[item.name] if item.kind == "equipment" else None
    return 2 if row is None or row.narrative else 0 if row.heals else 1


def _how(query: GameQuery) -> Suggestions:
    book, character = query.book, query.character
    verb, typed = query.option("verb"), query.option("item")
    places: Iterable[int] = ()
    if verb in ("buy", "add"):
        if not typed:
            return ()
        product = shop.product_for(book, character, typed)
        if isinstance(product, shop.AmmunitionFor):
            return ammunition.loads(book, product.weapon).search("")
        if isinstance(product, Ammunition):
            places = (
                at for at, _, row in inventory.weapons(book, character) if row.takes == product.fits
            )
        elif isinstance(product, Upgrade):
            places = trade.upgradable(book, character, product)
        else:
            return trade.variants(book, product)
    elif verb in ("reload", "equip", "use"):
        at = inventory.find_item(book, character, typed) if typed else inventory.held(character)
        if at is None:
            return ()
        item = character.items[at]
        device = supplies.row_with_supplies(book, item)
        if device and verb == "reload":
            return [*device.hours, *[devices.FREE] * query.scene.by_gm]
        if device and verb == "use" and not supplies.runs_when_worn(device):
            return devices.ON, devices.OFF
        if verb == "reload":
            return [
                load or ammunition.STANDARD
                for load in inventory.spare_ammunition(character, item.name)
            ]
        if item.kind == "weapon":
            return commands.HANDS.search("")
        if item.kind == "equipment" and book.equipment[item.name].heals:
            return [row.name for row in book.skills if row.treats]
        if item.kind == "equipment":
            places = commands.guns_for_sight(book, character, book.equipment[item.name])
    return dict.fromkeys(character.items[at].name for at in places)


def _advances(query: GameQuery) -> Iterator[Suggestion]:
    book, character = query.book, query.character
    if character.skill_points:
        yield from _with_notes(
            (key, f"now {n}") for key, n in costs.raisable_skills(book, character).items()
        )
    if character.cross_picks:
        yield from _with_notes(
            (key, "cross-training") for key in skills.cross_training(book, character)
        )
    if character.elective_picks:
        yield from _with_notes((key, "elective") for key in skills.electives(book, character))


suggest: SuggestionTable[ImperiumCharacter, Book] = SuggestionTable(
    {
        "skill": _skills,
        "using": narrowed(_combinable),
        "check modifier": narrowed(_check_modifiers),
        "weapon": narrowed(_weapons),
        "mode": narrowed(_modes),
        "range": narrowed(_ranges),
        "attack modifier": narrowed(_attack_modifiers),
        "action": _actions,
        "detail": ACTIONS.suggest_details,
        "power": narrowed(_powers),
        "item": _items,
        "how": narrowed(_how),
        "advance": narrowed(_advances),
        "field": _fields,
        "value": _values,
        "damage kind": fixed_names_noted(damage.DAMAGE_KINDS),
        "heal kind": fixed_names_noted(healing.HEALING_KINDS),
    }
)
