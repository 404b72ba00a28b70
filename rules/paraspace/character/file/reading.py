"""Reading a character from a file."""

from functools import partial
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from rules.core.files.reader import Reader
from rules.core.game import Imported
from rules.core.gear.item_names import near_names
from rules.core.text.names import among, listed
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.common import MANIPULATIONS, Name
from rules.paraspace.character import skills
from rules.paraspace.character.fields import fields_of
from rules.paraspace.character.file.gear import read_gear
from rules.paraspace.character.file.magic import read_magic
from rules.paraspace.character.model import (
    ELEMENTS,
    HIGHEST_LEVEL,
    MOST_DAMAGE,
    MOST_DOSED,
    MOST_SKILLS,
    Creature,
    ParaSpaceCharacter,
    Specialisation,
    Training,
    Wounds,
    skill_key,
)
from rules.paraspace.creation.limits import TOO_SKILLED, beyond_limits
from rules.paraspace.creation.templates import archetype
from rules.paraspace.powers.doses import crop_of

_Dosed: Any = Annotated[tuple[Name, ...], Meta(max_length=MOST_DOSED)]
_Cared: Any = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=6)]


def read(book: Book, reader: Reader) -> Imported[ParaSpaceCharacter]:
    creature = _creature(book, reader) if "template" in reader else None
    held = {} if creature else _skills(book, reader.section("skills"))
    special = _specialisations(book, reader.section("specialisations"), held)
    training = Training(
        manipulations=_scores(reader.section("manipulations"), required=creature is None),
        skills=held,
        specialisations=special,
    )
    character = ParaSpaceCharacter(training=training, creature=creature, wounds=_wounds(reader))
    character = fields_of(character).read(book, reader, character)
    character = replace(character, npc=character.npc or creature is not None)
    character = read_magic(book, reader, read_gear(book, reader, character))
    notes = [] if creature else _beyond_any_archetype(book, character.training)
    notes += [
        _unlisted_note(book, name)
        for name in character.belongings.items
        if book.item(name) is None and crop_of(book, name) is None
    ]
    return Imported(character, notes)


def _beyond_any_archetype(book: Book, training: Training) -> list[str]:
    """Some archetypes exceed the limits themselves, and anyone may play one."""
    notes = beyond_limits(book, training)
    for row in book.archetypes if notes else ():
        model = archetype(book, row).training
        if replace(model, manipulations=training.manipulations, skills=training.skills) == training:
            allowed = set(beyond_limits(book, model))
            if model.skills != training.skills:
                allowed.discard(TOO_SKILLED)
            return [note for note in notes if note not in allowed]
    return notes


def _unlisted_note(book: Book, name: str) -> str:
    near = near_names(book.items, name)
    advice = f" If you meant {listed(near)}, write the whole name." if near else ""
    return f"{name} is not in the rulebook, so it has no figures.{advice}"


def _scores(reader: Reader, *, required: bool) -> dict[str, int]:
    scores = {}
    for short, long in MANIPULATIONS.items():
        key, luck = long if long in reader else short, short == "LCK"
        if required or key in reader:
            scores[short] = reader.number(key, int(not luck), HIGHEST_LEVEL, 0 if luck else None)
    return scores


def _stored_skill(book: Book, typed: str) -> str:
    # A retired homebrew skill can be read back, though it can no longer be found.
    key = book.skills[typed].name if typed in book.skills else skills.find_skill(book, {}, typed)
    if book.skill_of(key)[0].type_from and skills.needs_type(book, key):
        raise Refusal(f"needs a type, as in {key} (Sword).")
    return key


def _skills(book: Book, reader: Reader) -> dict[str, int]:
    held: dict[str, int] = {}
    for typed in reader:
        key = reader.attempt(typed, partial(_stored_skill, book), typed)
        base = reader.number(typed, 0, HIGHEST_LEVEL)
        if key in held:
            reader.problem(typed, f"{key} is listed twice.")
        elif key:
            held[key] = base
    if len(held) > MOST_SKILLS:
        reader.problem("", f"can have at most {MOST_SKILLS} entries.")
    return held


def _specialisations(book: Book, reader: Reader, held: dict[str, int]) -> dict[str, Specialisation]:
    """Read the specialisations, adding to `held` any Specialise skill that was left out."""
    subjects = among(
        "weapon or shield skill", skills.types_of(book, book.skills[skills.SPECIALISE])
    )
    special = {}
    for typed in reader:
        levels = reader.section(typed)
        each = Specialisation(*(levels.number(name, 0, HIGHEST_LEVEL, 0) for name in ELEMENTS))
        if subject := reader.attempt(typed, subjects.find, typed):
            held.setdefault(skill_key(skills.SPECIALISE, subject), 0)
            special[subject] = each
    return special


def _creature(book: Book, reader: Reader) -> Creature:
    name = reader.text("template")
    row = book.npcs[name] if name in book.npcs else reader.attempt("template", book.npcs.find, name)
    totals = reader.section("skills")
    own = among("skill", row.skills if row else ())
    named = {
        own.get(typed) or totals.attempt(typed, partial(_stored_skill, book), typed) or "": total
        for typed in totals
        for total in [totals.number(typed, -100, 100)]
    }
    return Creature(template=row.name if row else name, skills=named)


def _wounds(reader: Reader) -> Wounds:
    if isinstance(reader.raw("wounds"), str):
        return Wounds(damage=reader.number("wounds", 0, MOST_DAMAGE))
    section = reader.section("wounds")
    read: dict[str, int] = {}
    for name, default in asdict(Wounds()).items():
        if isinstance(default, bool):
            read[name] = section.flag(name)
        elif isinstance(default, int):
            read[name] = section.number(name, 0, MOST_DAMAGE if name == "damage" else 10**9 - 1, 0)
    cared, dosed = section.typed("cared", _Cared, ()), section.typed("dosed", _Dosed, ())
    return replace(Wounds(cared=cared, dosed=dosed), **read)
