"""Autocomplete suggestions for the options of each command."""

from collections.abc import Iterable, Mapping

from rules.core.game import Suggestions, Topic
from rules.core.text.names import Names, matching
from rules.core.text.render import plural
from rules.gurps.advancement.costs import purchases
from rules.gurps.catalogue.book import Book
from rules.gurps.character.fields import field_names
from rules.gurps.character.model import LOADS, GameScene, GurpsCharacter
from rules.gurps.character.parsing import WEAPON_EXAMPLE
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

_NOBODY = GurpsCharacter()
_DAMAGE_KINDS = [(f"{short}: {name}", short) for short, (name, _) in DAMAGE_TYPES.items()]
_EXAMPLES = {
    "Encumbrance": LOADS,
    "Retreat": ("yes", "no"),
    "Unconscious": ("yes", "no"),
    "Skill": ("Climbing 13 DX/A",),
    "Power": ("Flame Jet 13 IQ/H, 2 QP, 1d burn",),
    "Weapon": (WEAPON_EXAMPLE, "Rifle, Firearms, 5d pi, bullet"),
    "Armour": ("Mail, DR 4",),
    "Damage": ("2d+1 cut", "3d pi bullet"),
}


def _labelled(pairs: Iterable[tuple[str, str]], typed: str) -> Suggestions:
    values = dict(pairs)
    return [(label, values[label]) for label in matching(typed, values)]


def _bands(book: Book) -> list[tuple[str, str]]:
    return [(f"{band.name} ({band.harshest:+})", band.name) for band in book.difficulties]


def suggest(
    scene: GameScene,
    topic: Topic,
    character: GurpsCharacter | None,
    typed: str,
    given: Mapping[str, str],
) -> Suggestions:
    book, build = scene.book, (character or _NOBODY).build
    match topic:
        case "skill":
            return _skills(book, character, typed)
        case "target":
            return _labelled(_bands(book), typed)
        case "check modifier":
            words = [(word, word) for word in (WILLING, RESISTED) if "power" in given]
            return _labelled([*words, *_bands(book)], typed)
        case "using":
            return matching(typed, ATTRIBUTES)
        case "weapon":
            return _weapons(book, character or _NOBODY, typed)
        case "mode":
            return _modes(book, character or _NOBODY, typed, given.get("weapon", ""))
        case "range":
            ranges = [(f"{-n} to hit", str(-n)) for n in range(11)]
            return [pair for pair in ranges if typed.strip(" -−") in pair[1]]
        case "attack modifier":
            words = [("unaware: no defence", UNAWARE), ("bound: no PD", BOUND)]
            return _labelled([*words, *_bands(book)], typed)
        case "action":
            return [
                (f"{name}: {ACTIONS.find(name).about}", name)
                for name in _actions(scene, character, typed)
            ]
        case "detail":
            chosen = ACTIONS.matches(given.get("name") or given.get("action", ""))
            return matching(typed, chosen[0][1].details) if len(chosen) == 1 else []
        case "power":
            known, stats = {power.name: power for power in build.powers}, stats_of(book, build)
            return [(power_line(book, stats, known[n]), n) for n in matching(typed, known)]
        case "item" if given.get("verb") in ("add", "buy"):
            money = matching(typed, [DOLLARS.name] * (given["verb"] == "add"))
            return [*INVENTORY.catalogue(book).search(typed), *money]
        case "item":
            verb = given.get("verb", "")
            money = matching(typed, [DOLLARS.name] * (verb in ("give", "drop", "loot")))
            return [
                *([] if verb == "loot" else belongings(book, build, verb).search(typed)),
                *money,
            ]
        case "how" if given.get("verb") == "add":
            examples = ("Blades, sw+1 cut", "Firearms, 3d pi, bullet", "Shield, shield 2", "DR 4")
            return matching(typed, examples)
        case "advance":
            return _advances(scene, character or _NOBODY, typed)
        case "field":
            return field_names(book, build).search(typed)
        case "value":
            field = field_names(book, build).get(given.get("field", "")) or ""
            return matching(typed, _EXAMPLES.get(field, ()))
        case "damage kind":
            return _labelled([*_DAMAGE_KINDS, ("whole wounds", "wounds"), ("QP", "QP")], typed)
        case "heal kind":
            return HEAL_KINDS.search(typed)
    return []


def _skills(book: Book, character: GurpsCharacter | None, typed: str) -> Suggestions:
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


def _weapons(book: Book, character: GurpsCharacter, typed: str) -> Suggestions:
    stats = stats_of(book, character.build)
    usual = usual_strike(character, stats)
    ordered = sorted(stats.strikes, key=lambda s: (s is not usual, not s.weapon.ready))
    strikes = {strike.label: strike for strike in ordered}
    return [(strike_line(strikes[label]), label) for label in matching(typed, strikes)]


def _modes(book: Book, character: GurpsCharacter, typed: str, weapon: str) -> Suggestions:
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
    return _labelled(modes, typed)


def _actions(scene: GameScene, character: GurpsCharacter | None, typed: str) -> list[str]:
    names = list(dict.fromkeys(ACTIONS.find(name).name for name in ACTIONS.search(typed)))
    if character is None:
        return names
    stats = stats_of(scene.book, character.build)
    unfit = {
        "Body Control": not stats.best_in("body control"),
        "Boost": not stats.best_in("mental defence"),
        "First Aid": scene.fighting(character),
    }
    return [name for name in names if not unfit.get(name)]


def _advances(scene: GameScene, character: GurpsCharacter, typed: str) -> Suggestions:
    # Pricing each is slow, and somebody typing asks again with every letter.
    key = (scene.book, tuple(scene.options.items()))
    kept: tuple[object, Names[tuple[str, str]]] | None = character.build.__dict__.get("advances")
    if kept is None or kept[0] != key:
        offers = []
        for name, purchase in purchases(scene.book, character.build, scene.options).matches(""):
            if (cost := purchase.next_cost(scene.book, character.build)) is not None:
                offers.append((name, (f"{name}: {plural(cost, 'point')}", name)))
        kept = character.build.__dict__["advances"] = (key, Names("", offers))
    return [offer for name in kept[1].search(typed) if (offer := kept[1].get(name))]
