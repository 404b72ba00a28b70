"""Autocomplete suggestions for the options of each command."""

from collections.abc import Mapping

from rules.core.character.model import derived
from rules.core.game import Suggestions, labelled
from rules.core.mechanics.suggest import (
    Query,
    SuggestionTable,
    fixed_names,
    fixed_names_noted,
    matching_labels,
)
from rules.core.text.names import EVERY, Names, matching
from rules.core.text.render import plural
from rules.gurps.advancement.costs import purchases
from rules.gurps.catalogue.book import Book
from rules.gurps.character.fields import FIELDS, field_names
from rules.gurps.character.model import Build, GurpsCharacter
from rules.gurps.character.sheet import power_line
from rules.gurps.character.skills import ATTRIBUTES
from rules.gurps.character.stats import Strike, stats_of
from rules.gurps.checks.check import VERSUS, rollable
from rules.gurps.combat.actions import ACTIONS
from rules.gurps.combat.modes import BOUND, COVER_PENALTY, HALF_COVER, NORMAL, UNAWARE
from rules.gurps.combat.range import MEASURES, range_penalty, yards_at
from rules.gurps.combat.to_hit import (
    LEAST_DECEPTIVE_SKILL,
    manoeuvre_modifier,
    projectiles,
    rapid_fire_bonus,
)
from rules.gurps.combat.weapons import usual_strike
from rules.gurps.gear.commands import belongings, item_name
from rules.gurps.gear.inventory import DOLLARS, INVENTORY
from rules.gurps.gear.weapon_figures import rate_of_fire
from rules.gurps.gear.weapon_lines import strike_line
from rules.gurps.health.body import HUMANOID
from rules.gurps.health.damage_dice import DAMAGE_TYPES
from rules.gurps.health.healing import HEAL_KINDS
from rules.gurps.health.hit_locations import RANDOM
from rules.gurps.powers.resistance import RESISTED, WILLING

GameQuery = Query[GurpsCharacter, Book]
_DAMAGE_KINDS = [
    *((f"{short}: {name}", short) for short, (name, _) in DAMAGE_TYPES.items()),
    ("whole wounds", "wounds"),
    ("QP", "QP"),
]
_RANGES_OFFERED = 17
_DECEPTIVE_OFFERED = 4
_ITEM_EXAMPLES = ("Blades, sw+1 cut", "Firearms, 3d pi, bullet", "Shield, shield 2", "DR 4")


def _bands(book: Book) -> list[tuple[str, str]]:
    return [(f"{band.name} ({band.harshest:+})", band.name) for band in book.difficulties]


def _check_modifiers(query: GameQuery) -> Suggestions:
    words = [(word, word) for word in (WILLING, RESISTED) if "power" in query.given]
    return matching_labels(query.typed, [*words, *_bands(query.book)])


def _locations(query: GameQuery) -> list[tuple[str, str]]:
    """A humanoid's, since the target's own body may be an NPC's secret."""
    penalties = {place.kind: place.penalty for place in HUMANOID if place.penalty}
    ordered = [row.kind for row in query.book.locations if row.kind in penalties]
    aimed = [(f"{kind}: {penalties[kind]} to hit", kind) for kind in ordered]
    return [*aimed, (f"{RANDOM}: roll the hit location", RANDOM)]


def _attack_modifiers(query: GameQuery) -> Suggestions:
    words = [
        ("unaware: no defence", UNAWARE),
        ("bound: no PD", BOUND),
        (f"{HALF_COVER}: {COVER_PENALTY} to a shot", HALF_COVER),
    ]
    return matching_labels(query.typed, [*words, *_locations(query), *_bands(query.book)])


def _ranges(query: GameQuery) -> Suggestions:
    typed = query.typed.strip()
    if typed.startswith(("-", "−")):
        penalties = [(f"{-n} to hit", str(-n)) for n in range(1, _RANGES_OFFERED)]
        return [pair for pair in penalties if typed.strip(" -−") in pair[1]]
    if not typed:
        gaps = [MEASURES.read(f"{yards_at(steps)} yd") for steps in range(_RANGES_OFFERED)]
    elif typed.isdecimal():
        gaps = [MEASURES.read(f"{typed} {unit.symbol}") for unit in MEASURES.units]
    else:
        gaps = [MEASURES.read(typed)]
    return [(f"{gap.text}: {range_penalty(gap)} to hit", gap.text) for gap in gaps]


def _damage_kinds(query: GameQuery) -> Suggestions:
    kind, comma, typed = query.typed.partition(",")
    if not comma:
        return matching_labels(kind, _DAMAGE_KINDS)
    places = matching(typed, [value for _, value in _locations(query)])
    return [f"{kind.strip()}, {place}" for place in places]


def _powers(query: GameQuery) -> Suggestions:
    book, build = query.book, query.character.build
    known, stats = {power.name: power for power in build.powers}, stats_of(book, build)
    names = matching(query.typed, known, EVERY)
    return [(power_line(book, stats, known[name]), name) for name in names]


def _items(query: GameQuery) -> Suggestions:
    verb, typed = query.option("verb"), query.typed
    money = matching(typed, [DOLLARS.name]) if verb in ("add", "give", "drop", "loot") else []
    if verb == "loot":
        return money
    if verb in ("add", "buy"):
        return [*INVENTORY.catalogue(query.book).search(typed), *money]
    if verb in ("give", "drop", "sell"):
        return [*INVENTORY.owned(query.book, query.character).search(typed), *money]
    typed = item_name(query.book, query.character.build, typed)
    return [*belongings(query.book, query.character.build, verb).search(typed, EVERY), *money]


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
    labels = matching(query.typed, strikes, EVERY)
    return [(strike_line(strikes[label]), label) for label in labels]


def _modes(query: GameQuery) -> Suggestions:
    book, character, weapon = query.book, query.character, query.option("weapon")
    stats = stats_of(book, character.build)
    usual = usual_strike(character, stats)
    found = stats.strikes_by_name.matches(weapon or (usual.weapon.name if usual else ""))
    strikes = found[0][1] if found else []
    modes = [(NORMAL, NORMAL)]
    if len(strikes) > 1:
        modes += [(f"{s.use.mode}: {s.damage}", s.use.mode) for s in strikes if s.use.mode]
    # The manoeuvres are those of the use that a plain attack would make.
    if strike := usual if usual and not weapon else next(iter(strikes), None):
        modes += _manoeuvres(book, character, strike)
    chosen, comma, typed = query.typed.rpartition(",")
    if not comma:
        return matching_labels(typed, modes)
    offers = map(labelled, matching_labels(typed, modes[1:] + _locations(query)))
    return [(f"{chosen}, {label}", f"{chosen}, {value}") for label, value in offers]


def _manoeuvres(book: Book, character: GurpsCharacter, strike: Strike) -> list[tuple[str, str]]:
    use, offers = strike.use, []
    melee, most = use.delivery == "melee", rate_of_fire(use.rof).shots
    steps = book.scales["Rapid fire"].steps
    for shots in sorted(n for n in {2, 3, *steps, most} if 1 < n <= most):
        bonus = rapid_fire_bonus(book, projectiles(use, shots))
        offers.append((f"{shots} shots" + f": +{bonus} to hit" * bool(bonus), f"{shots} shots"))
    for row in book.manoeuvres:
        if melee or row.ranged is not None:
            to_hit = manoeuvre_modifier(character, row, use)
            damage = max(row.damage, strike.dice.dice * strike.dice.times if strike.dice else 0)
            notes = [
                f"{row.attacks} attacks" * (row.attacks > 1),
                f"{to_hit:+} to hit" * bool(to_hit),
                f"at most {row.most_skill}" * (melee and row.most_skill is not None),
                f"+{damage} damage" * bool(row.damage),
                "no defence" * row.all_out,
                "no parry" * (row.movement == "full"),
            ]
            offers.append((f"{row.name}: {', '.join(filter(None, notes))}", row.name))
    # Almost any target's PD takes at least 1 more off their skill.
    deepest = min((strike.level - 1 - LEAST_DECEPTIVE_SKILL) // 2, _DECEPTIVE_OFFERED) * melee
    for n in range(1, deepest + 1):
        offers.append((f"Deceptive {n}: -{2 * n} to hit, -{n} to their defence", f"Deceptive {n}"))
    return offers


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
        "using": fixed_names(ATTRIBUTES),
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
        "damage kind": _damage_kinds,
        "heal kind": fixed_names_noted(HEAL_KINDS),
    },
    stand_in=GurpsCharacter(),
)
