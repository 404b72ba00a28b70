"""A GCS library of skills (`.skl`) or equipment (`.eqp`), as the rows of a homebrew pack."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from rules.core.catalogue.book import Row
from rules.core.game import Library
from rules.core.text.names import LONGEST_NAME, fold, listed
from rules.core.text.render import plural
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import (
    LONGEST_DAMAGE,
    MOST_DEFAULTS,
    MOST_PRICE,
    MOST_USES,
    Armour,
    Item,
    Skill,
    Weapon,
    WeaponUse,
)
from rules.gurps.character.gcs.armour import read_armour
from rules.gurps.character.gcs.document import (
    MOST_ROWS,
    JsonObject,
    Skipped,
    full_name,
    open_file,
)
from rules.gurps.character.gcs.weapons import (
    TYPED_DEFENCE,
    check_damage,
    conditional_shield_bonus,
    delivery_of,
    label_of,
    shield_bonus,
    shown_usages,
    with_figures,
)
from rules.gurps.character.parsing import BALANCES, unused_name
from rules.gurps.character.skills import BASIS, attribute_named, read_basis
from rules.gurps.gear.inventory import DOLLARS
from rules.gurps.health.damage_dice import read_damage

R = TypeVar("R", Weapon, Armour, Item)
SKILLS, EQUIPMENT = ".skl", ".eqp"
LONGEST_NOTE = 150
_NOUNS = {"skills": "skill", "weapons": "weapon", "armour": "armour item", "items": "other item"}


def read_library(book: Book, filename: str, content: bytes) -> Library:
    """The rows in a library, with notes on what was read and what was skipped."""
    suffix = SKILLS if filename.lower().endswith(SKILLS) else EQUIPMENT
    file = open_file(content, "library", suffix)
    every = list(file.rows("rows"))
    if len(every) > MOST_ROWS:
        raise Refusal(f"A library can have at most {MOST_ROWS:,} rows. Remove some in GCS.")
    skipped = Skipped()
    rows = _skills(book, every, skipped) if suffix == SKILLS else _equipment(every, skipped)
    rows = {section: found for section, found in rows.items() if found}
    if not rows:
        what = "skill" if suffix == SKILLS else "equipment"
        why = " ".join(skipped.notes()) or f"Attach a {suffix} library, as GCS saves it."
        raise Refusal(f"That file has no {what} that can be read. {why}")
    counts = [plural(len(found), _NOUNS[section]) for section, found in rows.items()]
    return Library(rows, [f"Read {listed(counts, 'and')}.", *skipped.notes()])


def _skill_name(entry: JsonObject) -> str:
    """A skill whose specialisation is still a blank stands for all of its kind."""
    if entry.is_unfilled("name"):
        return ""
    filled = {key: value for key, value in entry.raw.items() if key not in _blanks(entry)}
    return full_name(JsonObject(filled, entry.replacements))


def _blanks(entry: JsonObject) -> list[str]:
    return list(filter(entry.is_unfilled, ("specialization", "optional_specialization")))


def _defaults(entry: JsonObject, label: str, skipped: Skipped) -> dict[str, int]:
    """The attributes and skills that a skill or a weapon's use can be rolled from."""
    found: dict[str, int] = {}
    for default in entry.each("defaults")[:MOST_DEFAULTS]:
        kind = default.text("type").lower()
        name = _skill_name(default) if kind == "skill" else attribute_named(kind)
        modifier = default.whole("modifier", -100, 100) if "modifier" in default.raw else 0
        if not name or modifier is None:
            skipped.add("A default that cannot be read is left out of", label)
        else:
            name = next((known for known in found if fold(known) == fold(name)), name)
            found[name] = max(modifier, found.get(name, modifier))
    return found


def _about(row: JsonObject, *more: str) -> str:
    note = row["calc"].text("resolved_notes", LONGEST_NOTE) or row.text("local_notes", LONGEST_NOTE)
    page = row.text("reference")
    return " · ".join(filter(None, [*more, "" if "<script" in note else note, page]))


def _skills(book: Book, rows: list[JsonObject], skipped: Skipped) -> dict[str, list[Row]]:
    skills: dict[str, Row] = {}
    # An optional specialisation makes a skill easier, so the plain skill's row goes first.
    for row in sorted(rows, key=lambda row: row.is_unfilled("optional_specialization")):
        name, difficulty = _skill_name(row), row.text("difficulty")
        if row.is_container:
            continue
        if not row.name("name"):
            skipped.add("Skipped", "")
        elif "default" in row.raw:
            skipped.add("Skipped, as techniques", row.name("name"))
        elif not BASIS.fullmatch(difficulty):
            skipped.add("Skipped, as wildcards or not based on an attribute", full_name(row))
        elif not name:
            skipped.add("Skipped, as the name is a blank to fill in", full_name(row))
        elif fold(name) in skills:
            if not _blanks(row):
                skipped.add("Listed twice, so the first is kept", name)
        else:
            # A skill that has a rule here, such as First Aid, keeps it.
            known = book.skills[name] if name in book.skills else Skill(name=name, basis="")
            skills[fold(name)] = replace(
                known,
                basis=read_basis(difficulty),
                defaults=_defaults(row, name, skipped),
                about=known.about if known.role else _about(row),
                retired=False,
            )
    return {"skills": list(skills.values())}


def _equipment(rows: list[JsonObject], skipped: Skipped) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {"weapons": [], "armour": [], "items": []}
    for name, row in _named(rows, skipped):
        item = Item(name=name, price=_price(row, name, skipped), about=_about(row, _level(row)))
        uses, armour = _uses(row, name, skipped), read_armour(row, name, skipped)
        if armour:
            if uses:
                skipped.add("Read as armour, without its attacks", name)
            found["armour"].append(_like(item, armour))
        elif uses:
            shield = shield_bonus(row) or conditional_shield_bonus(row)
            found["weapons"].append(_like(item, Weapon(name=name, uses=uses, shield=shield)))
        else:
            found["items"].append(item)
    return found


def _like(item: Item, row: R) -> R:
    return replace(row, price=item.price, about=item.about)


def _level(row: JsonObject) -> str:
    return f"TL {level}" if (level := row.text("tech_level", 8)) else ""


def _named(rows: list[JsonObject], skipped: Skipped) -> Iterator[tuple[str, JsonObject]]:
    """Each thing for sale, under a name of its own. A container with no price is a heading."""
    if not all(row.name("description") for row in rows):
        skipped.add("Skipped", "")
    things = [
        row
        for row in rows
        if row.name("description") and not (row.is_container and not _value(row))
    ]
    levels: dict[str, set[str]] = {}
    for row in things:
        levels.setdefault(fold(row.name("description")), set()).add(_level(row))
    taken, repeats = {fold(DOLLARS.name)}, Counter[str]()
    for row in things:
        name = row.name("description")
        if row.is_unfilled("description"):
            skipped.add("Skipped, as the name is a blank to fill in", name)
            continue
        if len(levels[fold(name)]) > 1 and _level(row):
            name = f"{name[: LONGEST_NAME - 15].rstrip()} ({_level(row)})"
        if fold(name) in taken:
            skipped.add("Numbered, as several have one name", name)
            repeats[fold(name)] += 1
            name = f"{name[: LONGEST_NAME - 5].rstrip()} {repeats[fold(name)] + 1}"
        taken.add(fold(name := unused_name(name, taken)))
        yield name, row


def _value(row: JsonObject) -> float | None:
    values = (row["calc"].number("value"), row.number("base_value"), row.number("value"))
    return next((float(value) for value in values if value is not None), None)


def _price(row: JsonObject, name: str, skipped: Skipped) -> float | None:
    price = _value(row)
    if price and 0 < price <= MOST_PRICE:
        return price
    skipped.add("With no price, so a GM names one", name)
    return None


def _uses(row: JsonObject, name: str, skipped: Skipped) -> tuple[WeaponUse, ...]:
    entries, uses = shown_usages(row, name, skipped), list[WeaponUse]()
    if len(entries) > MOST_USES:
        skipped.add(f"Only the first {MOST_USES} usages are read of", name)
    for entry in entries[:MOST_USES]:
        mode, label = entry.name("usage"), label_of(name, entry)
        if len(entries) > 1:
            mode = unused_name(mode or "Attack", {fold(use.mode) for use in uses})
        damage = entry["calc"].text("damage", LONGEST_DAMAGE) or _typed_damage(entry["damage"])
        check_damage(damage, label, skipped)
        defaults = _defaults(entry, label, skipped)
        skill = next((n for n, by in defaults.items() if not by and not attribute_named(n)), "")
        defaults.pop(skill, None)
        parry, block = (
            TYPED_DEFENCE.fullmatch(entry.text(key).lower()) for key in ("parry", "block")
        )
        use = WeaponUse(
            mode=mode,
            skill=skill,
            defaults=defaults,
            damage=damage if read_damage(damage) else "",
            delivery=delivery_of(entry, name),
            parry=int(parry[1]) if parry else None,
            block=int(block[1]) if block else None,
            balance=BALANCES[max(parry[2], default="")] if parry else "",
        )
        uses.append(with_figures(use, entry, None, label, skipped))
    return tuple(uses)


def _typed_damage(damage: JsonObject) -> str:
    """A usage's damage from its parts, for a file that saves none worked out."""
    base, dice = damage.text("st", 10), damage.text("base", 30)
    roll = f"{base}+{dice}".replace("+-", "-").replace("++", "+").strip("+")
    divisor = damage.number("armor_divisor")
    brackets = f"({float(divisor):g})" if divisor and divisor != 1 else ""
    return f"{roll}{brackets} {damage.text('type', 30)}".strip()
