"""Finding a skill and its type by name, and checking its prerequisites."""

from collections.abc import Iterator, Mapping

from rules.core.catalogue.book import per_book
from rules.core.text.names import Names, among, clean_name, fold, listed
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.common import MANIPULATIONS
from rules.paraspace.catalogue.rows.gear import Weapon
from rules.paraspace.catalogue.rows.skills import OpeningPower, Skill
from rules.paraspace.character.model import (
    ELEMENTS,
    OFF_HAND,
    OFF_HAND_PROFICIENCY,
    Training,
    skill_key,
)

SPECIALISE = "Weapon / Shield Specialise"
SPECIALIST_LEVEL = 3
LONGEST_TYPE = 30

Levels = Mapping[str, int]
SCORES: Names[str] = Names(
    "Manipulation",
    [
        *((short, short) for short in MANIPULATIONS),
        *((long, short) for short, long in MANIPULATIONS.items()),
        # What other games call them.
        *(("Strength", "PH"), ("Dexterity", "DEF"), ("Agility", "DEF")),
        *(("Constitution", "FIT"), ("Stamina", "FIT"), ("Willpower", "MND")),
    ],
)


def types_of(book: Book, row: Skill) -> list[str]:
    """The types that a skill can have, or an empty list if any will do."""
    if row.type_from == "specialisation":
        names = book.weapon_and_shield_skills
        return names + [OFF_HAND + name for name in book.off_hand_skills if name in names]
    return book.off_hand_skills if row.type_from else list(row.types)


def with_type(book: Book, row: Skill, typed: str) -> str:
    if allowed := types_of(book, row):
        return skill_key(row.name, among(f"type of {row.name}", allowed).find(typed))
    kind = clean_name(typed)
    if len(kind) > LONGEST_TYPE:
        raise Refusal(f"A skill's type can have at most {LONGEST_TYPE} characters.")
    return skill_key(row.name, kind[0].upper() + kind[1:])


def find_skill(book: Book, held: Levels, typed: str) -> str:
    """The key of the skill that was typed, preferring one that is held."""
    mine = among("skill", held)
    if key := mine.get(typed):
        return key
    row = book.skills.get(typed)
    if row is None:
        if key := _with_typed_type(book, typed):
            return mine.get(key) or key
        if fold(typed) and len(close := mine.matches(typed)) == 1:
            return close[0][1]
        row = book.skills.find(typed)
    same = [key for key in held if book.skill_of(key)[0] is row]
    if len(same) > 1:
        raise Refusal(f"“{typed}” could be {listed(same)}. Which one?")
    return same[0] if same else row.name


def _with_typed_type(book: Book, typed: str) -> str:
    """Read `Language (Spanish)`, `lang: Spanish` or `language spanish`."""
    for mark in "(:":
        name, found, kind = typed.partition(mark)
        rows = [row for _, row in book.skills.matches(name) if row.typed] if found else []
        kind = kind.strip().removesuffix(")" if mark == "(" else "")
        if len(rows) == 1 and fold(kind):
            return with_type(book, rows[0], kind)
    words = typed.split()
    for at in range(1, len(words)):
        row = book.skills.get(" ".join(words[:at]))
        if row and row.typed and fold(kind := " ".join(words[at:])):
            return with_type(book, row, kind)
    return ""


def find_element(book: Book, held: Levels, typed: str) -> tuple[str, str] | None:
    """The subject and element in `Sword INIT`, or None if no element is named."""
    words = [word for word in fold(typed).split() if not word.startswith("speciali")]
    element = next((word for word in words[-1:] + words[:1] if word in ELEMENTS), None)
    if element is None:
        return None
    words.remove(element)
    mine = among("specialisation", specialised(book, held))
    if len(found := mine.matches(" ".join(words))) == 1:
        return found[0][1], element
    if not words:
        raise Refusal(f"Name the weapon skill too, such as Sword {element.upper()}.")
    subjects = among("weapon or shield skill", types_of(book, book.skills[SPECIALISE]))
    return subjects.find(" ".join(words)), element


def specialised(book: Book, held: Levels) -> list[str]:
    return [book.skill_of(key)[1] for key in held if key.startswith(SPECIALISE + " (")]


@per_book
def elements_of(book: Book, subject: str) -> tuple[str, ...]:
    """The elements that can be specialised. Fixed damage cannot be (ParaSpace, p. 65)."""
    skill = subject.removeprefix(OFF_HAND)
    rows: list[Weapon] = [*book.melee_weapons, *book.missile_weapons, *book.shields]
    rows = [row for row in rows if book.skill_of(row.skill)[0].name == skill]
    fixed = rows and not any(row.dmg for row in rows)
    return tuple(element for element in ELEMENTS if not (fixed and element == "dmg"))


def base_xp(book: Book, key: str) -> int:
    row, kind = book.skill_of(key)
    if row.type_from == "off hand" and kind in book.skills:
        return 2 * book.skills[kind].base_xp
    return row.base_xp * (2 if row.type_from and kind.startswith(OFF_HAND) else 1)


def unmet_prerequisite(book: Book, held: Levels, key: str, powers: Training | None = None) -> str:
    """What is still needed before this skill can be learnt, if anything."""
    row, kind = book.skill_of(key)
    if row.opened_by and not (powers and any(_opens(powers, each) for each in row.opened_by)):
        return listed(
            each.name + f" at Base {each.level}" * bool(each.level) for each in row.opened_by
        )
    if row.needs_striking_power and not (powers and _has_bolt(book, powers)):
        return "a spell or talent that rolls to strike"
    if row.type_from == "specialisation" and kind:
        if kind.startswith(OFF_HAND):
            kind = skill_key(OFF_HAND_PROFICIENCY, kind.removeprefix(OFF_HAND))
        if held.get(kind, -1) < SPECIALIST_LEVEL:
            return f"{kind} at Base {SPECIALIST_LEVEL}"
    for needed in row.prerequisites:
        names = {book.skill_of(name)[0].name for name in needed.skills}
        rows = (book.skill_of(other)[0] for other, base in held.items() if base >= needed.level)
        if not any(other.name in names or other.kind in needed.kinds for other in rows):
            wanted = [*needed.skills, *(f"any {sort} skill" for sort in needed.kinds)]
            return f"{listed(wanted)} at Base {needed.level}"
    return ""


def _opens(powers: Training, power: OpeningPower) -> bool:
    mastered = power.name in powers.spells or power.name in powers.talents
    return mastered or powers.abilities.get(power.name, -1) >= power.level


def _has_bolt(book: Book, powers: Training) -> bool:
    return any(book.spells[name].effect.bolt for name in powers.spells) or any(
        book.talents[name].effect.bolt for name in powers.talents
    )


def new_skills(book: Book, held: Levels) -> Iterator[str]:
    """Every skill not yet held: once for each fixed type, and bare where any type will do."""
    for row in book.skills:
        for kind in types_of(book, row) or [""]:
            key = skill_key(row.name, kind)
            if key not in held and not (row.type_from and unmet_prerequisite(book, held, key)):
                yield key


def needs_type(book: Book, key: str) -> bool:
    row, kind = book.skill_of(key)
    return row.typed and not kind
