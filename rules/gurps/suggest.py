"""Autocomplete suggestions for the options of each command."""

from collections.abc import Mapping

from rules.core.character.model import derived
from rules.core.game import Suggestions
from rules.core.mechanics.suggest import Query, SuggestionTable, matching_labels, one_of
from rules.core.text.names import Names, matching
from rules.core.text.render import plural
from rules.gurps.advancement.costs import purchases
from rules.gurps.catalogue.book import Book
from rules.gurps.character.fields import FIELDS, field_names
from rules.gurps.character.model import Build, GurpsCharacter
from rules.gurps.character.sheet import power_line, strike_line
from rules.gurps.character.skills import ATTRIBUTES
from rules.gurps.character.stats import stats_of
from rules.gurps.checks.check import VERSUS, rollable
from rules.gurps.combat.actions import ACTIONS
from rules.gurps.combat.attack import BOUND, UNAWARE
from rules.gurps.combat.weapons import DETERMINED, NORMAL, STRONG, usual_strike
from rules.gurps.gear.commands import belongings
from rules.gurps.gear.inventory import DOLLARS, INVENTORY
from rules.gurps.health.damage_dice import DAMAGE_TYPES
from rules.gurps.health.healing import HEAL_KINDS
from rules.gurps.powers.resistance import RESISTED, WILLING

GameQuery = Query[GurpsCharacter, Book]
_DAMAGE_KINDS = [
    *((f"{short}: {name}", short) for short, (name, _) in DAMAGE_TYPES.items()),
    ("whole wounds", "wounds"),
    ("QP", "QP"),
]
_ITEM_EXAMPLES = ("Blades, sw+1 cut", "Firearms, 3d pi, bullet", "Shield, shield 2", "DR 4")


def _bands(book: Book) -> list[tuple[str, str]]:
    return [(f"{band.name} ({band.harshest:+})", band.name) for band in book.difficulties]


def _check_modifiers(query: GameQuery) -> Suggestions:
    words = [(word, word) for word in (WILLING, RESISTED) if "power" in query.given]
    return matching_labels(query.typed, [*words, *_bands(query.book)])


def _attack_modifiers(query: GameQuery) -> Suggestions:
    words = [("unaware: no defence", UNAWARE), ("bound: no PD", BOUND)]
    return matching_labels(query.typed, [*words, *_bands(query.book)])


def _ranges(query: GameQuery) -> Suggestions:
    ranges = [(f"{-n} to hit", str(-n)) for n in range(11)]
    return [pair for pair in ranges if query.typed.strip(" -−") in pair[1]]


def _powers(query: GameQuery) -> Suggestions:
    book, build = query.book, query.character.build
    known, stats = {power.name: power for power in build.powers}, stats_of(book, build)
    return [(power_line(book, stats, known[name]), name) for name in matching(query.typed, known)]


def _items(query: GameQuery) -> Suggestions:
    verb, typed = query.option("verb"), query.typed
    money = matching(typed, [DOLLARS.name]) if verb in ("add", "give", "drop", "loot") else []
    if verb == "loot":
        return money
    if verb in ("add", "buy"):
        return [*INVENTORY.catalogue(query.book).search(typed), *money]
    return [*belongings(query.book, query.character.build, verb).search(typed), *money]


def _how(query: GameQuery) -> Suggestions:
    return matching(query.typed, _ITEM_EXAMPLES) if query.option("verb") == "add" else []


def _fields(query: GameQuery) -> Suggestions:
    return field_names(query.book, query.character.build).search(query.typed)


def _values(query: GameQuery) -> Suggestions:
    return FIELDS.suggest_values(query.book, query.subject, query.option("field"), query.typed)


def _skills(query: GameQuery) -> Suggestions:
    book, character, typed = query.book, query.subject, query.typed
    names = rollable(book, character)
    mine, *theirs = VERSUS.split(typed, maxsplit=1)
    if theirs:
        return [f"{names.get(mine) or mine} vs {name}" for name in names.search(theirs[0])]
    if character is None:
        return names.search(typed)
    stats = stats_of(book, character.build)
    levels = (
        stats.skills | stats.scores | {"Quintessence": stats.quintessence, "Dodge": stats.dodge}
    )
    return [(f"{n} {levels[n]}" if n in levels else n, n) for n in names.search(typed)]


def _weapons(query: GameQuery) -> Suggestions:
    book, character = query.book, query.character
    stats = stats_of(book, character.build)
    usual = usual_strike(character, stats)
    ordered = sorted(stats.strikes, key=lambda s: (s is not usual, not s.weapon.ready))
    strikes = {strike.label: strike for strike in ordered}
    return [(strike_line(strikes[label]), label) for label in matching(query.typed, strikes)]


def _modes(query: GameQuery) -> Suggestions:
    book, character, weapon = query.book, query.character, query.option("weapon")
    stats = stats_of(book, character.build)
    usual = usual_strike(character, stats)
    found = stats.strikes_by_name.matches(weapon or (usual.weapon.name if usual else ""))
    strikes = found[0][1] if found else []
    modes = [(NORMAL, NORMAL)]
    if len(strikes) > 1:
        modes += [(f"{s.use.mode}: {s.damage}", s.use.mode) for s in strikes if s.use.mode]
    melee = not strikes or any(strike.use.delivery == "melee" for strike in strikes)
    modes.append((f"{DETERMINED}: +{4 if melee else 1} to hit, no defence", DETERMINED))
    modes += [(f"{STRONG}: +2 damage, no defence", STRONG)] * melee
    return matching_labels(query.typed, modes)


def _advances(query: GameQuery) -> Suggestions:
    scene = query.scene
    priced = _priced_advances(scene.book, query.character.build, dict(scene.options))
    return [offer for name in priced.search(query.typed) if (offer := priced.get(name))]


# Pricing each is slow, and somebody typing asks again with every letter.
@derived
def _priced_advances(
    book: Book, build: Build, options: Mapping[str, str]
) -> Names[tuple[str, str]]:
    offers = []
    for name, purchase in purchases(book, build, options).matches(""):
        if (cost := purchase.next_cost(book, build)) is not None:
            offers.append((name, (f"{name}: {plural(cost, 'point')}", name)))
    return Names("", offers)


suggest: SuggestionTable[GurpsCharacter, Book] = SuggestionTable(
    {
        "skill": _skills,
        "target": lambda query: matching_labels(query.typed, _bands(query.book)),
        "using": one_of(ATTRIBUTES),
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
        "damage kind": lambda query: matching_labels(query.typed, _DAMAGE_KINDS),
        "heal kind": lambda query: HEAL_KINDS.search(query.typed),
    },
    stand_in=GurpsCharacter(),
)
