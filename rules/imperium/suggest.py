"""Autocomplete: only what this character could use."""

from collections.abc import Iterable, Iterator, Mapping

from rules.core.catalogue.book import per_book
from rules.core.game import Suggestion, Suggestions, Topic
from rules.core.text.names import Names, fold
from rules.errors import Refusal
from rules.imperium.advancement import costs
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.modifiers import ModifierTable
from rules.imperium.catalogue.rows.weapons import Ammunition, Upgrade
from rules.imperium.character import fields, skills
from rules.imperium.character.model import STATUSES, GameScene, ImperiumCharacter, Turn
from rules.imperium.checks import check, modifiers
from rules.imperium.checks.modifiers import applies
from rules.imperium.combat import actions, attack_forms, strike_roll, weapons
from rules.imperium.combat.attack_forms import AttackForm
from rules.imperium.combat.modes import MODES, PLAIN_MODE, Mode
from rules.imperium.combat.range import range_limits
from rules.imperium.gear import ammunition, commands, inventory, shop, trade
from rules.imperium.health import armour, damage, first_aid, healing
from rules.imperium.powers import cast

Given = Mapping[str, str]


def suggest(
    scene: GameScene, topic: Topic, character: ImperiumCharacter | None, typed: str, given: Given
) -> Suggestions:
    try:
        found = _general(scene.book, topic, character, typed, given)
        if found is None and character is not None:
            found = _narrow(_for_character(scene, topic, character, given), typed)
        return list(found or ())[:25]
    except Refusal:
        # Another option is only half typed.
        return ()


def _narrow(choices: Suggestions, typed: str) -> list[Suggestion]:
    """The choices that hold every word typed, first those with a word that starts with it."""
    key = fold(typed)
    if not key:
        return list(choices)
    words = key.split()
    keyed = ((fold(c if isinstance(c, str) else c[1]), c) for c in choices)
    fitting = [(name, c) for name, c in keyed if all(word in name for word in words)]
    return [c for _, c in sorted(fitting, key=lambda pair: f" {key}" not in f" {pair[0]}")]


def _with_notes(notes: Iterable[tuple[str, object]]) -> Iterator[Suggestion]:
    return ((f"{name} ({note})", name) for name, note in notes)


def _general(
    book: Book, topic: Topic, character: ImperiumCharacter | None, typed: str, given: Given
) -> Suggestions | None:
    """Suggestions for the topics that need no character, or None for any other topic."""
    match topic:
        case "skill":
            own = _narrow(check.checkable_names(book, character), typed) if character else []
            return dict.fromkeys([*own, *([] if len(own) >= 25 else book.traits.search(typed))])
        case "check modifier":
            tables: tuple[ModifierTable, ...] = ("skill", "agl_dex")
            if character and book.traits.matches(name := given.get("skill", "")) and name:
                tables = check.find_trait(book, character, name).tables
            return _narrow([*_modifiers(book, tables, False), *modifiers.AGAINST_WORDS], typed)
        case "damage kind":
            return _narrow(_with_notes(damage.DAMAGE_KINDS.items()), typed)
        case "heal kind":
            return _narrow(_with_notes(healing.HEALING_KINDS.items()), typed)
        case "field":
            return [*fields.FIELDS.search(typed), *(book.skills.search(typed, 10) if typed else ())]
        case "value":
            return _values(book, fields.FIELDS.get(given.get("field", "")), typed)
        case "item" if given.get("verb") in ("buy", "add"):
            money = _narrow([shop.MONEY.name], typed) if given["verb"] == "add" else []
            return [*money, *shop.products(book).search(typed)]
        case "action" if character and actions.ACTION_NAMES.get(typed):
            # Orders are checked against this, and may name what is of no use yet.
            return actions.ACTION_NAMES.search(typed)
    return None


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


def _values(book: Book, field: str | None, typed: str) -> Suggestions:
    catalogues = {
        "species": book.species,
        "career": book.careers,
        "rank": book.ranks,
        "talent": book.talents,
        "talents": book.talents,
        "weapon": book.all_weapons,
        "armour": book.armour,
    }
    if isinstance(names := catalogues.get(field or ""), Names):
        return names.search(typed)
    return _narrow({"status": STATUSES, "ambidextrous": ("yes", "no")}.get(field or "", ()), typed)


def _for_character(
    scene: GameScene, topic: Topic, character: ImperiumCharacter, given: Given
) -> Suggestions:
    book = scene.book
    match topic:
        case "using":
            return check.combinable_with(
                book, check.find_trait(book, character, given.get("skill", ""))
            )
        case "weapon":
            return _weapons(book, character)
        case "mode":
            return _modes(book, character, _attack_form(scene, character, given))
        case "range":
            return _ranges(book, character, _attack_form(scene, character, given))
        case "attack modifier" if given.get("power"):
            talent = book.talents.find(given["power"].partition("(")[0])
            if talent.effect == "blast":
                return _modifiers(book, strike_roll.MISSILE_TABLES, True)
            return cast.modifier_examples(talent)
        case "attack modifier":
            if _attack_form(scene, character, given).weapon.melee:
                return _modifiers(book, strike_roll.MELEE_TABLES, True)
            return [*_modifiers(book, strike_roll.MISSILE_TABLES, True), *strike_roll.SURROUNDINGS]
        case "action":
            return _with_notes(
                (action.name, action.about)
                for action in actions.available_actions(scene, character)
            )
        case "detail":
            return _details(book, character, given.get("name", ""))
        case "power":
            return (
                (f"{name}: {price}", name) for name, price in cast.castable_names(book, character)
            )
        case "item":
            return _items(book, character, given.get("verb", ""))
        case "how":
            return _how(book, character, given.get("verb", ""), given.get("item", ""))
        case "advance":
            return _advances(book, character)
    return ()


def _attack_form(scene: GameScene, character: ImperiumCharacter, given: Given) -> AttackForm:
    if weapon := given.get("weapon"):
        return attack_forms.named_form(scene.book, character, Turn(), weapon)
    return weapons.default_form(scene, character, (), None, Mode())


def _weapons(book: Book, character: ImperiumCharacter) -> Suggestions:
    owned = sorted(
        inventory.weapons(book, character), key=lambda entry: entry[1].place != "main hand"
    )
    names = (name for _, _, row in owned for name in (row.name, row.thrown_as) if name)
    return dict.fromkeys([*names, *attack_forms.unarmed_names(book, character)])


def _modes(book: Book, character: ImperiumCharacter, form: AttackForm) -> Iterator[Suggestion]:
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


def _ranges(book: Book, character: ImperiumCharacter, form: AttackForm) -> Iterator[Suggestion]:
    if form.weapon.melee:
        return
    if form.weapon.point_blank:
        yield "point blank"
    limits = dict(
        zip(range_limits(book, character, form)[::-1], ("long", "medium", "short"), strict=True)
    )
    for metres, band in reversed(limits.items()):
        yield f"{band} (to {metres} m)", band


def _details(book: Book, character: ImperiumCharacter, action: str) -> Suggestions:
    match actions.ACTION_NAMES.find(action).name:
        case "Take Cover":
            return actions.cover_names(book).search("")
        case "Treat":
            return first_aid.medical_skills(book, character)
        case "Repair Armour":
            return dict.fromkeys(
                character.items[at].name for at in armour.damaged_armour(book, character)
            )
        case "Pick Up":
            return dict.fromkeys(item.name for item in character.items if item.on_ground)
        case "Clean Weapon":
            return dict.fromkeys(
                item.name for item in character.items if item.jammed or item.fouling
            )
    return ()


def _items(book: Book, character: ImperiumCharacter, verb: str) -> Suggestions:
    items = character.items
    match verb:
        case "loot":
            return [shop.MONEY.name]
        case "reload":
            guns = inventory.weapons(book, character)
            items = tuple(i for _, i, row in guns if row.shots or row.takes or row.grenades)
        case "equip":
            sights = {row.name for _, _, row in inventory.equipment(book, character) if row.sight}
            items = tuple(i for i in items if i.kind == "weapon" or i.name in sights)
        case "wear":
            items = tuple(i for i in items if not i.place and armour.wearable(book, i))
        case "stow" | "remove":
            sighted = [item.sight for item in items if item.sight]
            return [*dict.fromkeys(item.name for item in items if item.place), *sighted]
        case "use":
            items = tuple(item for item in items if item.kind in ("equipment", "sundry"))
    money = [shop.MONEY.name] if verb in ("give", "drop") and character.credits else []
    return [*money, *dict.fromkeys(map(inventory.label, items))]


def _how(book: Book, character: ImperiumCharacter, verb: str, typed: str) -> Suggestions:
    places: Iterable[int] = ()
    if verb in ("buy", "add"):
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


def _advances(book: Book, character: ImperiumCharacter) -> Iterator[Suggestion]:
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
