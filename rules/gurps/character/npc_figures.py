"""Telling a weapon's, armour's or power's own figures from the rest of an NPC's."""

import re
from collections.abc import Callable

from rules.core.requests import whole_number
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.parsing import NAME_NEEDS_COMMA, is_weapon_figure
from rules.gurps.character.skills import BASIS
from rules.gurps.health.damage_dice import read_damage

_START = re.compile(r"(weapon|armou?r|power|spell)\b[ :=]+(.+)", re.I)
# These are the NPC's Parry and Shield skill. A weapon's parry and shield are small modifiers.
_SCORE = re.compile(r"(?:parry ?[1-9]|shield ?[5-9])", re.I)
_FIRST_FIGURE = re.compile(r"(.+?) +([0-9].*)")
_REACH = re.compile(r"\breach[ :]*[c0-9,]+$", re.I)
_POWER = re.compile(r"(?:heals?|cost) .+|[0-9][0-9 –-]*qp", re.I)
_COVERS = re.compile(r"\bcovers ", re.I)


def group_figures(book: Book, parts: list[str]) -> list[str]:
    """The parts, with each weapon, armour or power joined to those after it that are its own."""
    grouped, rest = [], list(parts)
    while rest:
        part = rest.pop(0)
        if start := _START.fullmatch(part):
            field, own = start[1].lower(), [start[2]]
            belongs = _BELONGS.get(field, _is_armours)
            while rest and (_is_one_word(rest[0]) or belongs(book, own, rest)):
                if _REACH.search(own[-1]) and len(rest[0]) == 1:
                    own[-1] += f",{rest.pop(0)}"
                else:
                    own.append(rest.pop(0))
            if field == "weapon":
                own = _with_name_apart(book, own)
            part = f"{field}: {', '.join(own)}" if len(own) > 1 else part
        grouped.append(part)
    return grouped


def _is_one_word(part: str) -> bool:
    """A figure of the NPC's has both a name and a value."""
    return not re.search("[ :=]", part)


def _is_figure(part: str) -> bool:
    return is_weapon_figure(part) and not _SCORE.fullmatch(part)


def _is_weapons(book: Book, own: list[str], rest: list[str]) -> bool:
    if _is_figure(rest[0]) or rest[0][0].isdigit():
        return True
    # Whatever stands between the name and its first figure is the skill.
    after = rest[1] if len(own) == 1 and rest[1:] else ""
    return whole_number(after) is not None or _is_figure(after)


def _is_armours(book: Book, own: list[str], rest: list[str]) -> bool:
    if any(map(_COVERS.search, own)):
        return "and" in rest[0].lower().split() and not rest[0][-1].isdigit()
    lacks_dr = not (own[-1][-1].isdigit() or book.armour.matches(own[0]))
    return bool(_COVERS.match(rest[0]) or (lacks_dr and re.match(r"dr ?[0-9]", rest[0], re.I)))


def _is_powers(book: Book, own: list[str], rest: list[str]) -> bool:
    return bool(_POWER.fullmatch(rest[0]) or BASIS.fullmatch(rest[0]) or read_damage(rest[0]))


_BELONGS: dict[str, Callable[[Book, list[str], list[str]], bool]] = {
    "weapon": _is_weapons,
    "power": _is_powers,
    "spell": _is_powers,
}


def _with_name_apart(book: Book, own: list[str]) -> list[str]:
    """In `Sabre 14 sw cut`, the first number ends the name. In `Colt 45, 13` it is part of it."""
    match = _FIRST_FIGURE.fullmatch(own[0])
    if not match or book.weapons.get(own[0]) or own[0].lower().endswith(" none"):
        return own
    if match[2].isdigit() and not (own[1:] and _is_figure(own[1])):
        return own
    *first, last = match[1].split()
    if first and book.skills.get(last) and not book.weapons.get(match[1]):
        # Nothing says whether Falchion Blades is a name, or a name and a skill.
        raise Refusal(NAME_NEEDS_COMMA)
    return [match[1], match[2], *own[1:]] if own[1:] else own
