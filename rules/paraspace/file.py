"""The body of a ParaSpace character file."""

from collections.abc import Callable, Container
from functools import partial
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from rules.core.files.fields import Fields
from rules.core.game import Imported
from rules.core.mechanics.item_names import near_names, split_count, whole_match
from rules.core.text.names import among, clean_name, listed
from rules.errors import Refusal
from rules.paraspace import skills
from rules.paraspace.book import Book
from rules.paraspace.character import (
    ELEMENTS,
    HIGHEST_LEVEL,
    MANIPULATIONS,
    MOST_DAMAGE,
    MOST_DOSED,
    MOST_ITEMS,
    MOST_OF_AN_ITEM,
    MOST_SKILLS,
    SECOND,
    Creature,
    Kit,
    Load,
    Person,
    Specialisation,
    Training,
    Wounds,
)
from rules.paraspace.creation import beyond_limits
from rules.paraspace.edits import CREATURE_RANGES, find_size
from rules.paraspace.gear_rows import Armour, MissileWeapon
from rules.paraspace.kit import UN, made_ready
from rules.paraspace.magic import stored
from rules.paraspace.magic.doses import crop_of
from rules.paraspace.npc_rows import NpcAttack
from rules.paraspace.skill_rows import Name

_Attacks: Any = Annotated[tuple[NpcAttack, ...], Meta(max_length=10)]
# In the main hand a two-handed weapon takes both, unless it is listed under "one hand".
_GRIPS = ("main hand", "both hands", "one hand")
_Dosed: Any = Annotated[tuple[Name, ...], Meta(max_length=MOST_DOSED)]
_Cared: Any = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=6)]


def write(book: Book, person: Person) -> dict[str, Any]:
    training, own, creature = person.training, person.kit, person.creature
    whole, part = divmod(own.funds, 100)
    changes = asdict(creature) if creature else {}
    row = book.weapon(own.main)
    grip = "both hands" if own.both else "one hand" if row and row.hnd == "2" else "main hand"
    unchanged = ("template", "skills", *(k for k, v in changes.items() if v is None or v is False))
    body = {
        "template": creature and creature.template,
        "figures": {k: v for k, v in changes.items() if k not in unchanged and v != ()},
        "npc": person.npc,
        "fights on": person.fights_on,
        "size": person.size,
        "manipulations": training.manipulations,
        "skills": creature.skills if creature else training.skills,
        "specialisations": training.specialisations,
        "extra mep": training.extra_mep,
        **stored.write(person),
        "funds": f"{whole}.{part:02}" if part else whole,
        "gear": own.items,
        grip: own.main,
        "off hand": own.off,
        "worn": own.worn,
        "loaded": {key: asdict(load) for key, load in own.loaded.items()},
        "wounds": person.wounds != Wounds() and person.wounds,
    }
    return {key: value for key, value in body.items() if value}


def read(book: Book, fields: Fields) -> Imported[Person]:
    creature = _creature(book, fields) if "template" in fields else None
    held = {} if creature else _skills(book, fields.section("skills"))
    special = _specialisations(book, fields.section("specialisations"), held)
    training = Training(
        manipulations=_scores(fields.section("manipulations"), required=creature is None),
        skills=held,
        specialisations=special,
        extra_mep=fields.number("extra mep", 0, HIGHEST_LEVEL, 0),
    )
    size = fields.text("size", "")
    person = Person(
        training=training,
        creature=creature,
        npc=fields.flag("npc") or creature is not None,
        fights_on=fields.flag("fights on"),
        size=fields.attempt("size", find_size, size) if size else None,
        kit=Kit(funds=fields.attempt("funds", UN.read, fields.text("funds", "0")) or 0),
        wounds=_wounds(fields),
    )
    person = stored.read(book, fields, _gear(book, fields, person))
    notes = [] if creature else beyond_limits(book, person.training)
    notes += [
        _unlisted_note(book, name)
        for name in person.kit.items
        if book.item(name) is None and crop_of(book, name) is None
    ]
    return Imported(person, notes)


def _unlisted_note(book: Book, name: str) -> str:
    near = near_names(book.items, name)
    advice = f" If you meant {listed(near)}, write the whole name." if near else ""
    return f"{name} is not in the rulebook, so it has no figures.{advice}"


def _scores(fields: Fields, *, required: bool) -> dict[str, int]:
    scores = {}
    for short, long in MANIPULATIONS.items():
        key, luck = long if long in fields else short, short == "LCK"
        if required or key in fields:
            scores[short] = fields.number(key, int(not luck), HIGHEST_LEVEL, 0 if luck else None)
    return scores


def _stored_skill(book: Book, typed: str) -> str:
    # A retired homebrew skill can be read back, though it can no longer be found.
    key = book.skills[typed].name if typed in book.skills else skills.find_skill(book, {}, typed)
    if book.skill_of(key)[0].type_from and skills.needs_type(book, key):
        raise Refusal(f"needs a type, as in {key} (Sword).")
    return key


def _skills(book: Book, fields: Fields) -> dict[str, int]:
    held: dict[str, int] = {}
    for typed in fields:
        key = fields.attempt(typed, partial(_stored_skill, book), typed)
        base = fields.number(typed, 0, HIGHEST_LEVEL)
        if key in held:
            fields.problem(typed, f"{key} is listed twice.")
        elif key:
            held[key] = base
    if len(held) > MOST_SKILLS:
        fields.problem("", f"can have at most {MOST_SKILLS} entries.")
    return held


def _specialisations(book: Book, fields: Fields, held: dict[str, int]) -> dict[str, Specialisation]:
    """Each brings its Weapon / Shield Specialise skill into `held`, if that was left out."""
    subjects = among(
        "weapon or shield skill", skills.types_of(book, book.skills[skills.SPECIALISE])
    )
    special = {}
    for typed in fields:
        levels = fields.section(typed)
        each = Specialisation(*(levels.number(name, 0, HIGHEST_LEVEL, 0) for name in ELEMENTS))
        if subject := fields.attempt(typed, subjects.find, typed):
            held.setdefault(skills.skill_key(skills.SPECIALISE, subject), 0)
            special[subject] = each
    return special


def _creature(book: Book, fields: Fields) -> Creature:
    name = fields.text("template")
    row = book.npcs[name] if name in book.npcs else fields.attempt("template", book.npcs.find, name)
    changes, totals = fields.section("figures"), fields.section("skills")
    own = among("skill", row.skills if row else ())
    named = {
        own.get(typed) or totals.attempt(typed, partial(_stored_skill, book), typed) or "": total
        for typed in totals
        for total in [totals.number(typed, -100, 100)]
    }
    numbers: dict[str, Any] = {
        key: changes.number(key, *limits)
        for key, limits in CREATURE_RANGES.items()
        if key in changes
    }
    return Creature(
        template=row.name if row else name,
        complete=changes.flag("complete"),
        attacks=changes.typed("attacks", _Attacks, ()),
        skills=named,
        **numbers,
    )


def _wounds(fields: Fields) -> Wounds:
    if isinstance(fields.raw("wounds"), str):
        return Wounds(damage=fields.number("wounds", 0, MOST_DAMAGE))
    section = fields.section("wounds")
    read: dict[str, int] = {}
    for name, default in asdict(Wounds()).items():
        if isinstance(default, bool):
            read[name] = section.flag(name)
        elif isinstance(default, int):
            read[name] = section.number(name, 0, MOST_DAMAGE if name == "damage" else 10**9 - 1, 0)
    cared, dosed = section.typed("cared", _Cared, ()), section.typed("dosed", _Dosed, ())
    return replace(Wounds(cared=cared, dosed=dosed), **read)


def _item_name(book: Book, typed: str, *, in_part: bool = True) -> str:
    """A row's name, or else the name of a plain item. Part of a name counts only `in_part`."""
    if row := book.item(typed) or whole_match(book.items, typed):
        return row.name
    if in_part and near_names(book.items, typed):
        return book.items.find(typed).name
    return clean_name(typed)


def _carried_name(book: Book, in_use: Container[str], typed: str) -> str:
    """Part of a name means a row only if the file also has that row held or worn."""
    name = _item_name(book, typed, in_part=False)
    rows = [book.items.find(near).name for near in near_names(book.items, name)]
    meant = [row for row in rows if row in in_use]
    return meant[0] if len(meant) == 1 and book.item(name) is None else name


def _counted(book: Book, typed: str) -> tuple[str, int]:
    name, count = split_count(typed, [book.items])
    return (name, count) if isinstance(count, int) else (typed, 1)


def _counts(book: Book, fields: Fields, key: str, name_of: Callable[[str], str]) -> dict[str, int]:
    """A mapping of names to counts, or just a list of names."""
    if isinstance(fields.raw(key), dict):
        section = fields.section(key)
        entries = [(name, section.number(name, 1, MOST_OF_AN_ITEM, 1)) for name in section]
    else:
        read = [fields.attempt(key, partial(_counted, book), text) for text in fields.texts(key)]
        entries = list(filter(None, read))
    counts: dict[str, int] = {}
    for typed, count in entries:
        if name := fields.attempt(key, name_of, typed):
            counts[name] = min(counts.get(name, 0) + count, MOST_OF_AN_ITEM)
    return counts


def _gear(book: Book, fields: Fields, person: Person) -> Person:
    """Whatever is held or worn is owned, even if `gear` leaves it out."""
    worn = _counts(book, fields, "worn", partial(_item_name, book))
    for name, count in worn.items():
        row = book.item(name)
        if not isinstance(row, Armour):
            fields.problem("worn", f"{name} is not armour.")
        elif count > row.most:
            fields.problem("worn", f"at most {row.most} of {name} can be worn.")
    hands = {hand: _held(book, fields, hand) for hand in (*_GRIPS, "off hand")}
    items = _counts(book, fields, "gear", partial(_carried_name, book, {*worn, *hands.values()}))
    grips, off = [grip for grip in _GRIPS if hands[grip]], hands["off hand"]
    main = hands[grips[0]] if grips else ""
    row = book.weapon(main)
    two_handed = bool(hands["both hands"] or (hands["main hand"] and row and row.hnd == "2"))
    two_handed = two_handed or (isinstance(row, MissileWeapon) and row.drawn)
    if len(grips) > 1:
        fields.problem(grips[1], f"cannot go with {grips[0]}. Keep one of them.")
    if two_handed and off:
        fields.problem("off hand", f"is not free, as {main} takes both hands.")
    for name in (*worn, *filter(None, hands.values())):
        needed = worn.get(name, list(hands.values()).count(name))
        items[name] = max(items.get(name, 0), needed)
    if len(items) > MOST_ITEMS:
        fields.problem("gear", f"can have at most {MOST_ITEMS} entries.")
    loaded = _loads(book, fields.section("loaded"), items)
    own = Kit(funds=person.kit.funds, items=items, main=main, off=off, both=two_handed)
    person = replace(person, kit=replace(own, worn=worn, loaded=loaded))
    # An export never writes a plain list, so one that says no more is a starting kit.
    bare = isinstance(fields.raw("gear"), list) and not (main or off or worn or loaded)
    return made_ready(book, person, items) if bare and not person.creature else person


def _held(book: Book, fields: Fields, hand: str) -> str:
    typed = fields.text(hand, "")
    name = typed and fields.attempt(hand, partial(_item_name, book), typed)
    if name and not book.weapon(name):
        fields.problem(hand, f"{name} is not a weapon or shield.")
    return name or ""


def _loads(book: Book, fields: Fields, items: dict[str, int]) -> dict[str, Load]:
    loaded = {}
    for typed in fields:
        entry, second = fields.section(typed), SECOND * typed.endswith(SECOND)
        name = fields.attempt(typed, partial(_item_name, book), typed.removesuffix(SECOND)) or ""
        row, given = book.weapon(name), entry.text("ammunition", "")
        if not (isinstance(row, MissileWeapon) and row.ammo and name in items):
            entry.raw("rounds")
            fields.problem(typed, "is not a weapon in this character's gear that can be loaded.")
            continue
        kinds = among(f"ammunition for {name}", [book.ammunition[kind].name for kind in row.ammo])
        ammunition = entry.attempt("ammunition", kinds.find, given or row.ammo[0])
        loaded[name + second] = Load(ammunition or "", entry.number("rounds", 1, row.cap))
    return loaded
