"""Autocomplete."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from rules.core.catalogue.book import per_book
from rules.core.character.model import derived
from rules.core.game import Suggestions, Topic
from rules.core.text.names import Names, fold, matching
from rules.errors import Refusal
from rules.maths import percent
from rules.paraspace import checks, edits, kit, ladders, progression, recovery, skills, trade
from rules.paraspace.actions import ACTIONS
from rules.paraspace.arms import Arm
from rules.paraspace.attacks import chosen_weapon, modes_for, weapon_names
from rules.paraspace.book import Book, Table
from rules.paraspace.character import MANIPULATIONS, Person, Training
from rules.paraspace.figures import CreatureFigures, Figures, figures
from rules.paraspace.gear_rows import Armour, MissileWeapon, Weapon
from rules.paraspace.lookup import modifier_words
from rules.paraspace.magic import casting, feats, known, pages, workings
from rules.paraspace.magic.doses import crop_of
from rules.paraspace.medicine import MEDICAL, VET
from rules.paraspace.power_rows import Feat, Power
from rules.paraspace.situation import RANGES

MOST = 25
_NOBODY = Person(training=Training())


def _labelled(typed: str, notes: Mapping[str, object]) -> Suggestions:
    return [(f"{name}: {notes[name]}", name) for name in matching(typed, notes)]


def suggest(
    scene: Table, topic: Topic, person: Person | None, typed: str, given: Mapping[str, str]
) -> Suggestions:
    try:
        return _suggest(scene, topic, person or _NOBODY, typed, given)
    except Refusal:
        # Another option, half typed, names nothing yet.
        return []


def _suggest(
    scene: Table, topic: Topic, person: Person, typed: str, given: Mapping[str, str]
) -> Suggestions:
    book = scene.book
    match topic:
        case "skill":
            return _rollable(book, person).search(typed)
        case "target":
            found = book.skills.matches(given.get("skill", "").partition(" (")[0])
            row = book.skills.get(given.get("skill", "")) or (
                found[0][1] if len(found) == 1 else None
            )
            targets = checks.named_targets(book, row)
            return _labelled(typed, {name: f"TN {tn}" for name, tn in targets.items()})
        case "using":
            return [(f"{name}: {MANIPULATIONS[name]}", name) for name in _scores(typed)]
        case "check modifier":
            attempt = checks.find_roll(book, person, given.get("skill", ""))
            notes = {k: f"{v:+}" for k, v in checks.named_modifiers(book, person, attempt).items()}
            better = (die for die, divisor in checks.DICE.items() if divisor < attempt.divisor)
            return _labelled(typed, notes | dict.fromkeys(better, "if the GM grants it"))
        case "weapon":
            return weapon_names(book, person).search(typed)
        case "mode":
            arm = chosen_weapon(scene, person, given.get("weapon", ""))
            arm = arm if isinstance(arm, Arm) else figures(book, person).wielder.arm(arm)
            return matching(typed, modes_for(book, person, arm))
        case "range":
            return (
                [f"{typed} cm", f"{typed} m"]
                if typed.isdigit() and len(typed) < 7
                else matching(typed, RANGES)
            )
        case "power":
            return _powers(book, person, typed)
        case "attack modifier":
            if given.get("power") and (words := _power_modifiers(book, person, given["power"])):
                return _labelled(typed, words)
            rows = map(book.attack_modifiers.find, book.attack_modifiers.search(typed))
            return [
                (": ".join(filter(None, [row.name, modifier_words(row)])), row.name)
                for row in rows
                if person.creature or row.group != "weapon size"
            ]
        case "action":
            actions = map(ACTIONS.find, ACTIONS.search(typed))
            return [each.name for each in actions if typed or each.suits(scene, person)]
        case "detail":
            name = ACTIONS.find(given.get("name", "")).name
            treats = name in ("First aid", "Continued care", "Resuscitate", "Rouse")
            details = {
                "Pick up": person.stance.grounded,
                "Brew": person.training.recipes,
                "Harvest": dict.fromkeys(batch.name for batch in person.magic.batches),
                "Dismiss": workings.own_effects(scene, person) if name == "Dismiss" else (),
            }
            return matching(typed, (MEDICAL, VET) if treats else details.get(name, ()))
        case "item":
            return _items(book, person, typed, given.get("verb", ""))
        case "how":
            return _how(book, person, typed, given)
        case "advance":
            return [] if person.creature else _advances(book, person, typed)
        case "field":
            own = matching(typed, edits.field_names(book, person))
            return list(dict.fromkeys(own + book.skills.search(typed) + book.powers.search(typed)))[
                :MOST
            ]
        case "value":
            return matching(typed, edits.value_choices(book, person, given.get("field", "")))
        case "damage kind":
            return _labelled(typed, recovery.DAMAGE_KINDS)
        case "heal kind":
            return _labelled(typed, recovery.HEAL_KINDS)
    return []


def _scores(typed: str) -> list[str]:
    return [skills.SCORES.find(name) for name in skills.SCORES.search(typed)]


@derived
def _rollable(book: Book, person: Person) -> Names[str]:
    """Their own skills first, then what anyone can try."""
    stats = figures(book, person)
    own = [key for key in stats.skills if not book.skill_of(key)[0].passive]
    own += list(stats.totals) if isinstance(stats, CreatureFigures) else []
    had = {key.partition(" (")[0] for key in own}
    rest = [row for row in book.skills if row.unskilled_divisor and not row.passive]
    rest = [row for row in rest if row.name not in own and not (row.typed and row.name in had)]
    names = [*own, *MANIPULATIONS, checks.MAGIC_RESISTANCE, *(row.name for row in rest)]
    named = [(name, name) for name in names] + [(v, k) for k, v in MANIPULATIONS.items()]
    return Names("skill", named)


def _powers(book: Book, person: Person, typed: str) -> Suggestions:
    """The values have no commas, which would split a list of orders."""
    own = known.castable(book, person)
    rows = map(own.find, own.search(typed))
    return [
        (f"{row.name}: {pages.terms(book, person, row)}"[:100], row.name.replace(",", ""))
        for row in rows
    ]


def _power_modifiers(book: Book, person: Person, typed: str) -> dict[str, str]:
    """None of its own means that it strikes, and so takes an attack's."""
    row = known.find_castable(book, person, typed, None)
    if isinstance(row, Feat) and row.smites:
        return {feats.TURN: "drive them off in place of damage"}
    if isinstance(row, Power) and not row.effect.bolt:
        return {casting.UNWILLING: "they roll to resist", casting.WILLING: "if the GM agrees"}
    return {}


@per_book
def _novelty_words(book: Book) -> list[tuple[str, str]]:
    return [(f" {fold(name)}", name) for name in ladders.novelties(book)]


def _with_words(book: Book, typed: str, own: Iterable[str]) -> list[str]:
    """Advances with a word that starts with each one typed: a quicker search, for a long list."""
    key, found = f" {fold(typed)}", [(f" {fold(name)}", name) for name in own]
    found += _novelty_words(book)
    for word in (f" {word}" for word in key.split()):
        found = [entry for entry in found if word in entry[0]]
    return [name for words, name in found if words == key] + [name for _, name in found]


def _advances(book: Book, person: Person, typed: str) -> Suggestions:
    """Their map's next step, then what they can afford. Only what is shown is worked out."""
    stats, new = figures(book, person), ladders.novelties(book)
    own = {step.name: step for group in ladders.raises(book, person).values() for step in group}
    found = [*own, *new]
    found = (_with_words(book, typed, own) or matching(typed, found)) if typed else found
    near: dict[str, ladders.Step] = {}
    far: dict[str, ladders.Step] = {}
    goal = None if typed else progression.next_on_map(book, person)
    mapped = goal[2](book, person).name.removesuffix(progression.ANY_TYPE) if goal else ""
    for name in (mapped, *found):
        step = own.get(name) or (new[name].step if name in new else None)
        dear = step and (step.xp > person.xp or 100 * step.un > person.kit.funds)
        shown = far if dear and name != mapped else near
        if step and len(shown) < MOST and (name in own or new[name].open_to(book, person)):
            shown.setdefault(name, step)
        if len(near) == MOST:
            break
    # Failing those, a type of their own wording, such as Language (Spanish).
    steps = list((near | far).values()) or [ladders.find_ladder(book, person, typed)(book, person)]
    return [(_terms(stats, step), step.name) for step in steps[:MOST]]


def _terms(stats: Figures, step: ladders.Step) -> str:
    untyped = step.teachable and not step.level and skills.needs_type(stats.book, step.name)
    title = f"{step.name} (add a type)" if untyped else step.title
    return f"{title[:65]}: {step.price}, {_chance(step.faces_for(stats), step.sides)}"


@lru_cache(maxsize=128)
def _chance(faces: int, sides: int) -> str:
    return percent(Fraction(faces, sides))


def _items(book: Book, person: Person, typed: str, verb: str) -> Suggestions:
    if verb in ("buy", "add"):
        rows = map(book.items.find, book.items.search(typed))
        priced = [
            (f"{row.name}: {kit.money(row.price)}" if row.prc else row.name, row.name)
            for row in rows
            if row.prc is not None or verb == "add"
        ]
        return list(islice([*matching(typed, ["funds"] * (verb == "add")), *priced], MOST))
    kinds: dict[str, type] = {"equip": Weapon, "wear": Armour, "reload": MissileWeapon}
    own = person.kit
    if verb in ("stow", "remove"):
        return matching(typed, own.worn if verb == "remove" else filter(None, (own.main, own.off)))
    if verb == "use":
        return matching(typed, (name for name in own.items if crop_of(book, name)))
    if verb == "loot":
        return []
    funds = matching(typed, ["funds"] * (verb in ("give", "drop")))
    return [*trade.owned(book, person, kinds.get(verb)).search(typed), *funds]


def _how(book: Book, person: Person, typed: str, given: Mapping[str, str]) -> Suggestions:
    verb = given.get("verb", "")
    if verb == "equip":
        return matching(typed, kit.HANDS)
    if verb == "reload":
        item = given.get("item")
        row = book.weapon(trade.owned(book, person).find(item) if item else person.kit.main)
        return matching(typed, row.ammo if isinstance(row, MissileWeapon) else ())
    return []
