"""Reading what is typed for an item: its count, and whether its name is a whole one."""

import re
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, TypeVar

from rules.core.mechanics.money import without_thousands
from rules.core.text.names import Names, fold
from rules.errors import Refusal

T = TypeVar("T")
ALL: Literal["all"] = "all"
Count: TypeAlias = int | Literal["all"] | None
MOST_COUNT = 1_000_000_000

_COUNT = r"(?P<count>[-−]?[0-9][0-9.,]*)"
# A number before one of these is a size, as in “10 foot pole”.
_MEASURES = r"(?:foot|feet|ft|inch|yard|yd|mm|cm|m|metre|meter|gauge|lb|kg|litre|liter)s?\b"
_COUNTED = (
    re.compile(rf"{_COUNT} ?(?:x |× ?)(?P<name>.+)", re.I),
    re.compile(rf"(?P<name>.+?)(?: x| ?×) ?{_COUNT}", re.I),
    re.compile(rf"{_COUNT} (?!{_MEASURES})(?P<name>.+)", re.I),
    re.compile(r"(?P<count>all) (?:(?:of )?(?:my|the) )?(?P<name>.+)", re.I),
)
_WHOLE_NUMBER = re.compile(r"[0-9]{1,10}")


def split_count(typed: str, known: Iterable[Names[Any]]) -> tuple[str, Count]:
    """Read `20 arrows`, `2x rope`, `rope x2` or `all arrows`. A known name keeps its own number."""
    typed = " ".join(typed.split())
    match = next(filter(None, (pattern.fullmatch(typed) for pattern in _COUNTED)), None)
    if not match or any(_is_in_a_name(typed, names) for names in known):
        return typed, None
    if match["count"].lower() == ALL:
        return match["name"], ALL
    if not _WHOLE_NUMBER.fullmatch(digits := without_thousands(match["count"])):
        raise Refusal(f"“{digits}” is not a count. Give a whole number, 1 or more.")
    return match["name"], checked_count(int(digits))


def checked_count(count: int) -> int:
    if not 1 <= count <= MOST_COUNT:
        raise Refusal(f"The quantity must be from 1 to {MOST_COUNT:,}.")
    return count


def _is_in_a_name(typed: str, names: Names[Any]) -> bool:
    key = fold(typed)
    return any(f" {key}" in f" {fold(name)}s" for name, _ in names.matches(typed))


def whole_match(names: Names[T], typed: str) -> T | None:
    """What `typed` names in full, give or take word order and a plural.

    A name may go without an adjective, if no other name fits.
    """
    key = fold(typed)
    for form in dict.fromkeys((key, key.removesuffix("s"), key.removesuffix("es"), f"{key}s")):
        if (exact := names.get(form)) is not None:
            return exact
        found = names.matches(form)
        for name, value in found:
            same_words = sorted(fold(name).split()) == sorted(form.split())
            if same_words or (len(found) == 1 and _is_short_for(form, name)):
                return value
    return None


def _is_short_for(key: str, name: str) -> bool:
    """As `dagger` is for “Dagger, Combat”, and `leather jacket` for “Soft Leather Jacket”."""
    noun, comma, _ = name.partition(",")
    if comma:
        return fold(noun) == key
    return " " in key and " of " not in name and fold(name).endswith(f" {key}")


def near_names(names: Names[Any], typed: str) -> list[str]:
    """The names in which each typed word starts a word."""
    return [name for name, _ in names.matches(typed) if starts_words_of(name, typed)]


def starts_words_of(name: str, typed: str) -> bool:
    return all(f" {word}" in f" {fold(name)}" for word in fold(typed).split())


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count:,}"
