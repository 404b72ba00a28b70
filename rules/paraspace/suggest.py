"""Autocomplete for the options of ParaSpace's commands."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from rules.core.catalogue.book import per_book
from rules.core.character.model import derived
from rules.core.game import Suggestions
from rules.core.mechanics.suggest import (
    MOST_SUGGESTIONS,
    Query,
    SuggestionTable,
    fixed_names_noted,
    with_notes,
)
from rules.core.text.names import EVERY, Names, fold, matching
from rules.maths import percent
from rules.paraspace.advancement import costs
from rules.paraspace.advancement.progression_maps import next_on_map
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.lookup import modifier_words
from rules.paraspace.catalogue.rows.common import MANIPULATIONS
from rules.paraspace.catalogue.rows.gear import Armour, MissileWeapon, Weapon
from rules.paraspace.catalogue.rows.powers import Feat, Power
from rules.paraspace.character import skills
from rules.paraspace.character.fields import field_names, suggest_values
from rules.paraspace.character.model import ParaSpaceCharacter, Training
from rules.paraspace.character.sheet_powers import power_cost
from rules.paraspace.character.stats import CreatureStats, Stats, stats_of
from rules.paraspace.character.weapon_stats import WeaponStats
from rules.paraspace.checks.check import named_targets
from rules.paraspace.checks.modifiers import DICE, named_modifiers
from rules.paraspace.checks.roll import MAGIC_RESISTANCE, find_roll
from rules.paraspace.combat.actions import ACTIONS
from rules.paraspace.combat.attack_modifiers import RANGES
from rules.paraspace.combat.weapons import (
    OFF_HAND,
    chosen_weapon,
    is_off_hand,
    modes_for,
    weapon_names,
)
from rules.paraspace.gear import belongings
from rules.paraspace.gear.inventory import owned
from rules.paraspace.gear.shop import money
from rules.paraspace.health.damage import DAMAGE_KINDS
from rules.paraspace.health.healing import HEAL_KINDS
from rules.paraspace.powers import abilities, known, spells
from rules.paraspace.powers.doses import crop_of

GameQuery = Query[ParaSpaceCharacter, Book]


def _targets(query: GameQuery) -> Suggestions:
    book, skill = query.book, query.option("skill")
    found = book.skills.matches(skill.partition(" (")[0])
    row = book.skills.get(skill) or (found[0][1] if len(found) == 1 else None)
    targets = named_targets(book, row)
    return with_notes(query.typed, {name: f"TN {tn}" for name, tn in targets.items()})


def _manipulations(query: GameQuery) -> Suggestions:
    names = map(skills.SCORES.find, skills.SCORES.search(query.typed))
    return [(f"{name}: {MANIPULATIONS[name]}", name) for name in names]


def _check_modifiers(query: GameQuery) -> Suggestions:
    book, character = query.book, query.character
    prepared = find_roll(book, character, query.option("skill"))
    notes = {k: f"{v:+}" for k, v in named_modifiers(book, character, prepared).items()}
    better = (die for die, divisor in DICE.items() if divisor < prepared.divisor)
    return with_notes(query.typed, notes | dict.fromkeys(better, "if the GM grants it"))


def _weapons(query: GameQuery) -> Suggestions:
    return weapon_names(query.book, query.character).search(query.typed, EVERY)


def _modes(query: GameQuery) -> Suggestions:
    book, character = query.book, query.character
    weapon = chosen_weapon(query.scene, character, query.option("weapon"))
    stats = stats_of(book, character)
    unfit = query.option("weapon") and not is_off_hand(weapon, stats.off_hand_weapon)
    if not isinstance(weapon, WeaponStats):
        weapon = stats.wielder.weapon(weapon)
    modes = modes_for(book, character, weapon)
    return matching(query.typed, [mode for mode in modes if not (unfit and mode == OFF_HAND)])


def _ranges(query: GameQuery) -> Suggestions:
    typed = query.typed
    if typed.isdigit() and len(typed) < 7:
        return [f"{typed} cm", f"{typed} m"]
    return matching(typed, RANGES)


def _attack_modifiers(query: GameQuery) -> Suggestions:
    book, character, power = query.book, query.character, query.option("power")
    if power and (words := _power_modifiers(book, character, power)):
        return with_notes(query.typed, words)
    rows = map(book.attack_modifiers.find, book.attack_modifiers.search(query.typed, EVERY))
    return [
        (": ".join(filter(None, [row.name, modifier_words(row)])), row.name)
        for row in rows
        if character.creature or row.group != "weapon size"
    ]


def _fields(query: GameQuery) -> Suggestions:
    book, typed = query.book, query.typed
    own = matching(typed, field_names(book, query.character))
    return dict.fromkeys(own + book.skills.search(typed) + book.powers.search(typed))


def _values(query: GameQuery) -> Suggestions:
    return suggest_values(query.book, query.character, query.option("field"), query.typed)


@derived
def _rollable(book: Book, character: ParaSpaceCharacter) -> Names[str]:
    """What a character can roll: their own skills first, then what anyone can try."""
    stats = stats_of(book, character)
    own = [key for key in stats.skills if not book.skill_of(key)[0].passive]
    own += list(stats.totals) if isinstance(stats, CreatureStats) else []
    had = {key.partition(" (")[0] for key in own}
    rest = [row for row in book.skills if row.unskilled_divisor and not row.passive]
    rest = [row for row in rest if row.name not in own and not (row.typed and row.name in had)]
    names = [*own, *MANIPULATIONS, MAGIC_RESISTANCE, *(row.name for row in rest)]
    named = [(name, name) for name in names] + [(v, k) for k, v in MANIPULATIONS.items()]
    return Names("skill", named)


def _powers(query: GameQuery) -> Suggestions:
    """Suggest their powers. The values have no commas, which would split a list of orders."""
    book, character, typed = query.book, query.character, query.typed
    own = known.castable(book, character)
    rows = map(own.find, own.search(typed, EVERY))
    return [
        (f"{row.name}: {power_cost(book, character, row)}"[:100], row.name.replace(",", ""))
        for row in rows
    ]


def _power_modifiers(book: Book, character: ParaSpaceCharacter, typed: str) -> dict[str, str]:
    """A power's own modifiers, which are none if it strikes and so takes an attack's."""
    row = known.find_castable(book, character, typed, None)
    if isinstance(row, Feat) and row.smites:
        return {abilities.TURN: "drive them off in place of damage"}
    if isinstance(row, Power) and not row.effect.bolt:
        return {spells.UNWILLING: "they roll to resist", spells.WILLING: "if the GM agrees"}
    return {}


@per_book
def _new_advance_words(book: Book) -> list[tuple[str, str]]:
    return [(f" {fold(name)}", name) for name in costs.new_advances(book)]


def _with_words(book: Book, typed: str, own: Iterable[str]) -> list[str]:
    """Advances with a word that starts with each one typed: a quicker search, for a long list."""
    key, found = f" {fold(typed)}", [(f" {fold(name)}", name) for name in own]
    found += _new_advance_words(book)
    for word in (f" {word}" for word in key.split()):
        found = [entry for entry in found if word in entry[0]]
    return [name for words, name in found if words == key] + [name for _, name in found]


def _advances(query: GameQuery) -> Suggestions:
    """Suggest the next step of their Progression Map, then the advances they can afford."""
    book, character, typed = query.book, query.character, query.typed
    if character.creature:
        return []
    stats, new = stats_of(book, character), costs.new_advances(book)
    own = {
        step.name: step for group in costs.next_levels(book, character).values() for step in group
    }
    found = [*own, *new]
    found = (_with_words(book, typed, own) or matching(typed, found)) if typed else found
    near: dict[str, costs.AdvanceStep] = {}
    far: dict[str, costs.AdvanceStep] = {}
    goal = None if typed else next_on_map(book, character)
    mapped = goal[2](book, character).name.removesuffix(costs.ANY_TYPE) if goal else ""
    for name in (mapped, *found):
        step = own.get(name) or (new[name].step if name in new else None)
        dear = step and (step.xp > character.xp or 100 * step.un > character.belongings.funds)
        shown = far if dear and name != mapped else near
        if (
            step
            and len(shown) < MOST_SUGGESTIONS
            and (name in own or new[name].open_to(book, character))
        ):
            shown.setdefault(name, step)
        if len(near) == MOST_SUGGESTIONS:
            break
    # Failing those, a type of their own wording, such as Language (Spanish).
    steps = list((near | far).values()) or [
        costs.find_advance(book, character, typed)(book, character)
    ]
    return [_advance_suggestion(stats, character, step) for step in steps[:MOST_SUGGESTIONS]]


def _advance_suggestion(
    stats: Stats, character: ParaSpaceCharacter, step: costs.AdvanceStep
) -> tuple[str, str]:
    name = costs.name_to_type(stats.book, step)
    title = step.title if name == step.name else f"{step.name} (add a type)"
    chance = _chance(step.faces_for(stats, character), step.sides)
    return f"{title[:65]}: {step.price}, {chance}", name


@lru_cache(maxsize=128)
def _chance(faces: int, sides: int) -> str:
    return percent(Fraction(faces, sides))


def _items(query: GameQuery) -> Suggestions:
    book, character, typed = query.book, query.character, query.typed
    verb = query.option("verb")
    if verb in ("buy", "add"):
        rows = map(book.items.find, book.items.search(typed))
        priced = [
            (f"{row.name}: {money(row.price)}" if row.prc else row.name, row.name)
            for row in rows
            if row.prc is not None or verb == "add"
        ]
        return [*matching(typed, ["funds"] * (verb == "add")), *priced]
    kinds: dict[str, type] = {"equip": Weapon, "wear": Armour, "reload": MissileWeapon}
    own = character.belongings
    if verb in ("stow", "remove"):
        return matching(typed, own.worn if verb == "remove" else filter(None, (own.main, own.off)))
    if verb == "use":
        return matching(typed, (name for name in own.items if crop_of(book, name)), EVERY)
    if verb == "loot":
        return []
    if verb == "wear" and not typed:
        spare = (name for name, count in own.items.items() if count > own.worn.get(name, 0))
        return [name for name in spare if isinstance(book.item(name), Armour)]
    funds = matching(typed, ["funds"] * (verb in ("give", "drop")))
    return [*owned(book, character, kinds.get(verb)).search(typed), *funds]


def _how(query: GameQuery) -> Suggestions:
    book, character, typed = query.book, query.character, query.typed
    verb = query.option("verb")
    if verb == "equip":
        return matching(typed, belongings.HANDS)
    if verb == "reload":
        item = query.option("item")
        row = book.weapon(owned(book, character).find(item) if item else character.belongings.main)
        return matching(typed, row.ammo if isinstance(row, MissileWeapon) else ())
    return []


suggest: SuggestionTable[ParaSpaceCharacter, Book] = SuggestionTable(
    {
        "skill": lambda query: _rollable(query.book, query.character).search(query.typed),
        "target": _targets,
        "using": _manipulations,
        "check modifier": _check_modifiers,
        "weapon": _weapons,
        "mode": _modes,
        "range": _ranges,
        "attack modifier": _attack_modifiers,
        "action": ACTIONS.suggest_names,
        "detail": ACTIONS.suggest_details,
        "power": _powers,
        "item": _items,
        "how": _how,
        "advance": _advances,
        "field": _fields,
        "value": _values,
        "damage kind": fixed_names_noted(DAMAGE_KINDS),
        "heal kind": fixed_names_noted(HEAL_KINDS),
    },
    stand_in=ParaSpaceCharacter(training=Training()),
)
