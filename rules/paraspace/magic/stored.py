"""Magic in the character file, and in /character set."""

from functools import partial
from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from rules.core.catalogue.book import Catalogue, Row
from rules.core.files.fields import Fields
from rules.core.requests import whole_number
from rules.core.text.names import among, clean_name, fold
from rules.errors import Refusal
from rules.paraspace.book import Book
from rules.paraspace.character import (
    HIGHEST_LEVEL,
    MOST_LOTS,
    MOST_POWERS,
    Coating,
    Lot,
    Magic,
    Person,
    with_kit,
    with_magic,
    with_training,
)
from rules.paraspace.figures import figures
from rules.paraspace.magic import known
from rules.paraspace.power_rows import Ability

R = TypeVar("R", bound=Row)
LATENT, YES, NO = "latent", "yes", "no"
NONE = ("none", NO, "remove", "")
FIELDS = ("MEP left", "quiescent", "spell", "talent", "recipe", "ability", "forget", "nature")
_SECTIONS = {"spell": "spells", "talent": "talents", "recipe": "recipes", "ability": "abilities"}
_Lots: Any = Annotated[tuple[Lot, ...], Meta(max_length=MOST_LOTS)]
_Coating: Any = Coating


def write(person: Person) -> dict[str, Any]:
    training, state = person.training, replace(person.magic, spent=0)
    if state.concentration:
        # Other characters' ids would mean nothing in a file.
        state = replace(state, concentration=replace(state.concentration, targets=()))
    return {
        "spells": training.spells,
        "talents": training.talents,
        "recipes": training.recipes,
        "abilities": training.abilities | dict.fromkeys(training.latent, LATENT),
        "failed to manifest": {name: tries for name, tries in training.latent.items() if tries},
        "mep spent": person.magic.spent,
        "quiescent": training.quiescent,
        "nature": person.nature,
        "map": training.progression,
        "magic": state != Magic() and state,
        "harvests": person.kit.lots,
        "coating": person.kit.coating,
    }


def _stored(rows: Catalogue[R], typed: str) -> R:
    # A retired homebrew row can be read back, though it can no longer be found.
    return rows[typed] if typed in rows else rows.find(typed)


def read(book: Book, fields: Fields, person: Person) -> Person:
    """`person` already has their gear."""
    for section in known.SECTIONS.values():
        rows = getattr(book, section)
        found = [fields.attempt(section, partial(_stored, rows), t) for t in fields.texts(section)]
        try:
            for row in filter(None, found):
                person = known.with_formula(book, person, row)
        except Refusal as refusal:
            fields.problem(section, str(refusal))
    abilities, latent = _abilities(book, fields)
    mapped, find = fields.text("map", ""), partial(_stored, book.archetypes)
    archetype = fields.attempt("map", find, mapped) if mapped else None
    person = with_training(
        person,
        abilities=abilities,
        latent=latent,
        quiescent=fields.flag("quiescent"),
        progression=archetype.name if archetype else "",
    )
    state = fields.typed("magic", Magic, Magic())
    state = replace(state, spent=fields.number("mep spent", 0, 2 * HIGHEST_LEVEL, 0))
    if state.concentration:
        state = replace(state, concentration=replace(state.concentration, targets=()))
    lots, coating = fields.typed("harvests", _Lots, ()), fields.typed("coating", _Coating, None)
    named = [("magic", batch.name) for batch in state.batches]
    named += [("harvests", lot.name) for lot in lots]
    named += [("coating", coating.dose)] if coating else []
    for key, name in named:
        if name not in book.recipes:
            fields.problem(key, f"there is no recipe called “{name}”.")
    person = replace(person, magic=state, nature=fields.text("nature", ""))
    return with_kit(person, lots=_still_owned(person, lots), coating=coating)


def _still_owned(person: Person, lots: tuple[Lot, ...]) -> tuple[Lot, ...]:
    """Someone may have lowered a count in the gear by hand."""
    spare, kept = dict(person.kit.items), []
    for lot in lots:
        if count := min(lot.count, spare.get(lot.name, 0)):
            spare[lot.name] -= count
            kept.append(replace(lot, count=count))
    return tuple(kept)


def _abilities(book: Book, fields: Fields) -> tuple[dict[str, int], dict[str, int]]:
    listed, failures = fields.section("abilities"), fields.section("failed to manifest")
    find = partial(_stored, book.abilities)
    abilities: dict[str, int] = {}
    latent: dict[str, int] = {}
    for typed in listed:
        row = listed.attempt(typed, find, typed)
        if row and (row.name in abilities or row.name in latent):
            listed.problem(typed, f"{row.name} is listed twice.")
        elif row and fold(str(listed.raw(typed))) == LATENT:
            latent[row.name] = 0
        elif row:
            abilities[row.name] = listed.number(typed, 0, HIGHEST_LEVEL)
    for typed in failures:
        if (row := failures.attempt(typed, find, typed)) and row.name in latent:
            latent[row.name] = failures.number(typed, 0, HIGHEST_LEVEL)
    if len(abilities) + len(latent) > MOST_POWERS:
        listed.problem("", f"can have at most {MOST_POWERS} entries.")
    return abilities, latent


def value_choices(book: Book, person: Person, field: str) -> list[str]:
    training = person.training
    if field in _SECTIONS:
        return [row.name for row in book.catalogue(_SECTIONS[field])]
    if field == "forget":
        formulas = (row.name for row in known.mastered(book, training))
        return [*formulas, *training.abilities, *training.latent]
    if row := book.powers.get(field):
        return [LATENT, "0", "none"] if isinstance(row, Ability) else [YES, NO]
    return {
        "quiescent": [YES, NO],
        "nature": ["undead", "spirit", "living", "none"],
        "map": [*(row.name for row in book.archetypes if row.progression), "none"],
    }.get(field, [])


def edited(book: Book, person: Person, typed: str, value: str) -> tuple[Person, str] | None:
    """The character and what to say of them, or None if the field is not about magic."""
    field, gone = fold(typed), fold(value) in NONE
    if field in ("mep left", "current mep"):
        most, now = figures(book, person).mep, whole_number(value)
        if now is None or not 1 <= now <= most:
            raise Refusal(f"Give MEP left from 1 to {most}. For none, set quiescent to yes.")
        person = with_magic(with_training(person, quiescent=False), spent=most - now, recovering=0)
        return person, f"has {now} MEP left"
    if field == "quiescent":
        so = among("answer", (YES, NO)).find(value) == YES
        person = with_magic(with_training(person, quiescent=so), spent=0, recovering=0)
        return person, f"is {'now' if so else 'not'} Magically Quiescent"
    if field == "nature":
        nature = "" if gone else clean_name(value).lower()
        return replace(person, nature=nature), f"counts as {nature or 'what their name suggests'}"
    if field in _SECTIONS:
        name = book.catalogue(_SECTIONS[field]).find(value).name
        return _with_power(book, person, name, YES)
    if field == "forget":
        name = among(f"power of {person.name}'s", value_choices(book, person, field)).find(value)
        return _with_power(book, person, name, NO)
    row = book.powers.get(typed)
    # A number for Magic Resistance is the figure, not the spell.
    if row is None or (not isinstance(row, Ability) and whole_number(value) is not None):
        return None
    return _with_power(book, person, row.name, value)


def _with_power(book: Book, person: Person, name: str, value: str) -> tuple[Person, str]:
    row, word = book.powers[name], fold(value)
    if not isinstance(row, Ability):
        if word in NONE:
            return known.without_formula(book, person, row), f"no longer knows {name}"
        if word != YES:
            raise Refusal(f"Set {name} to yes or no.")
        unskilled = figures(book, person).level_in(row.skill) is None
        needs = f", but needs {row.skill} to use it" * unskilled
        return known.with_formula(book, person, row), f"knows {name}{needs}"
    if word in NONE:
        return known.with_ability(person, name, None), f"no longer has {name}"
    if word == LATENT:
        return known.with_ability(person, name, None, latent=True), f"has {name}, latent"
    base = person.training.abilities.get(name, 0) if word == YES else whole_number(value)
    if base is None or not 0 <= base <= HIGHEST_LEVEL:
        raise Refusal(f"Set {name} to latent, none, or a Base Level up to {HIGHEST_LEVEL}.")
    return known.with_ability(person, name, base), f"has {name} at Base {base}"
