"""Reading what is typed for an item: its count, and whether its name is a whole one."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from typing import Any, Literal, TypeAlias, TypeVar

from rules.core.gear.money import times_1000
from rules.core.text.lists import split_list
from rules.core.text.names import EVERY, Names, fold
from rules.core.text.thousands import without_thousands
from rules.errors import Refusal

T = TypeVar("T")
ALL: Literal["all"] = "all"
Count: TypeAlias = int | Literal["all"] | None
MOST_COUNT = 1_000_000_000

_COUNT = r"(?P<count>[-−]?[0-9][0-9.,]*k?)"
# A number before one of these is a size, as in “10 foot pole”.
_MEASURES = r"(?:foot|feet|ft|inch|yard|yd|mm|cm|m|metre|meter|gauge|lb|kg|litre|liter)s?\b"
_COUNTED = (
    re.compile(rf"{_COUNT} ?(?:x |× ?)(?P<name>.+)", re.I),
    re.compile(rf"(?P<name>.+?)(?: x| ?×) ?{_COUNT}", re.I),
    re.compile(rf"{_COUNT} (?!{_MEASURES})(?P<name>.+)", re.I),
    re.compile(r"(?P<count>all) (?:(?:of )?(?:my|the) )?(?P<name>.+)", re.I),
)
_PLURALS = (("s", ""), ("es", ""), ("ves", "fe"), ("ves", "f"), ("ves", "ff"), ("ies", "y"))
_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split(), 1)}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}
_WORD = "|".join([*_NUMBERS, *_MULTIPLES])
_IN_WORDS = re.compile(
    rf"(?P<words>half (?:a )?dozen|(?:a )?couple|(?:(?:an?|[0-9]{{1,6}}) )?(?:{_WORD})"
    rf"(?:(?: and |[ -])(?:{_WORD}))*+|an?) (?:of )?(?P<name>.+)",
    re.I,
)
_VAGUE = re.compile(r"(?:(?:a )?few|some|several|many|lots of|half|dozens of|hundreds of) ", re.I)
_LONGEST_JOINED = 20
# Any shorter start of a word may be a word itself, as “coat” is in “coating”.
_SHORTEST_START = 5
# What may follow a name, as in “Rifle, Light (Tracer)” or “Sword, Long with Carbide Blade”.
_NOTE = re.compile(r"(?:\(| with )[^,]*$", re.I)
_WHOLE_NUMBER = re.compile(r"[0-9]{1,10}")


def split_count(typed: str, known: Iterable[Names[Any]]) -> tuple[str, Count]:
    """Read `20 arrows`, `2x rope`, `rope x2` or `all arrows`. A known name keeps its own number."""
    typed = " ".join(typed.split())
    match = next(filter(None, (pattern.fullmatch(typed) for pattern in _COUNTED)), None)
    if not match or any(_is_in_a_name(typed, names) for names in known):
        return typed, None
    if match["count"].lower() == ALL:
        return match["name"], ALL
    if not _WHOLE_NUMBER.fullmatch(digits := _digits(match["count"])):
        raise Refusal(f"“{match['count']}” is not a count. Give a whole number, 1 or more.")
    return match["name"], checked_count(int(digits))


def _digits(count: str) -> str:
    digits = without_thousands(count.rstrip("kK"))
    return times_1000(digits) if count[-1] in "kK" else digits


def with_digits(typed: str, known: Iterable[Names[Any]]) -> str:
    """`a dozen arrows` as `12 arrows`. A known name keeps its words, and so does a size."""
    typed = " ".join(typed.split())
    match, vague = _IN_WORDS.fullmatch(typed), _VAGUE.match(typed)
    if not (match or vague) or any(_is_in_a_name(typed, names) for names in known):
        return typed
    if not match or (vague and match["words"].lower() == "a"):
        raise Refusal(f"“{typed}” does not say how many. Give a number, as in 3 torches.")
    if match["words"].lower() in ("a", "an"):
        return f"1x {match['name']}"
    if re.match(_MEASURES, match["name"], re.I):
        return typed
    return f"{_number(match['words'].lower())} {match['name']}"


def _number(words: str) -> int:
    if words.startswith("half") or words.endswith("couple"):
        return 6 if words.startswith("half") else 2
    total = group = 0
    for word in re.split("[ -]", words):
        if word not in _MULTIPLES:
            group += int(word) if word.isdecimal() else _NUMBERS.get(word, 0)
        elif _MULTIPLES[word] < 1000:
            group = (group or 1) * _MULTIPLES[word]
        else:
            total, group = total + (group or 1) * _MULTIPLES[word], 0
    return total + group


def checked_count(count: int) -> int:
    if not 1 <= count <= MOST_COUNT:
        raise Refusal(f"The quantity must be from 1 to {MOST_COUNT:,}.")
    return count


def _is_in_a_name(typed: str, names: Names[Any]) -> bool:
    key = fold(typed)
    return any(f" {key}" in f" {fold(name)}s" for name, _ in names.matches(typed))


def split_items(typed: str, owned: Names[Any], catalogue: Names[Any]) -> list[str]:
    """The things in a list. A name in the book keeps its commas even if it is not owned, since
    each half of “Rifle, Medium” could be taken for something else that is."""
    items: list[str] = []
    for part in split_list(typed, owned.search("", EVERY)):
        if items and _starts_a_name(joined := f"{items[-1]}, {part}", owned, catalogue):
            items[-1] = joined
        else:
            items.append(part)
    return items


def _starts_a_name(typed: str, owned: Names[Any], catalogue: Names[Any]) -> bool:
    """Whether the catalogue has a name with this noun before its comma, and this start after."""
    known = (owned, catalogue)
    name, _ = split_count(with_digits(typed, known), known)
    noun, _, kind = map(fold, _NOTE.sub("", name).partition(","))
    return any(
        fold(found.partition(",")[0]) == one
        for one, rest in product({noun, *singulars(noun)}, {kind, *singulars(kind)})
        for found in catalogue.starting(f"{one} {rest}")
    )


def whole_match(names: Names[T], typed: str) -> T | None:
    """What `typed` names in full, give or take word order and a plural.

    A name may go without an adjective, if no other name fits.
    """
    key = fold(typed)
    for form in dict.fromkeys((key, *singulars(key), f"{key}s")):
        if (exact := names.get(form)) is not None:
            return exact
        found = names.matches(form)
        for name, value in found:
            same_words = sorted(fold(name).split()) == sorted(form.split())
            if same_words or (len(found) == 1 and _is_short_for(form, name)):
                return value
    return None


def singulars(key: str) -> list[str]:
    """What it might be the plural of. In `coils of rope` the plural comes before the `of`."""
    noun, of, rest = key.partition(" of ")
    forms = [noun.removesuffix(end) + was for end, was in _PLURALS if noun.endswith(end)]
    return [*(form + of + rest for form in forms), key.removesuffix("s")]


def as_listed(typed: str, known: Sequence[Names[Any]]) -> str:
    """`knives` as `knife`, where only the singular is a word of some known name, and
    `medkit` as `med kit`."""
    if any(names.matches(typed) or whole_match(names, typed) is not None for names in known):
        return typed
    for form in filter(None, singulars(fold(typed))):
        if any(f" {form} " in f" {fold(n)} " for names in known for n, _ in names.matches(form)):
            return form
    return _in_two_words(fold(typed), known) or typed


def _in_two_words(key: str, known: Sequence[Names[Any]]) -> str:
    """The split that gives the start of one word of a known name, and the whole of the next."""
    if key.isalpha() and len(key) <= _LONGEST_JOINED:
        for at in range(3, len(key) - 2):
            start, end = key[:at], key[at:]
            for name, _ in (found for names in known for found in names.matches(f"{start} {end}")):
                if any(a.startswith(start) and b == end for a, b in pairwise(fold(name).split())):
                    return f"{start} {end}"
    return ""


def _is_short_for(key: str, name: str) -> bool:
    """As `dagger` is for “Dagger, Combat”, and `leather jacket` for “Soft Leather Jacket”."""
    noun, comma, _ = name.partition(",")
    if comma:
        return fold(noun) == key
    return " " in key and " of " not in name and fold(name).endswith(f" {key}")


def says_what_it_is(typed: str, name: str) -> bool:
    """Whether a typed word is the noun of this name, as `case` is of “Map Case” and `map` is not.

    For “Oil of Magic Resistance” that is the last word, or any after `of` if several are typed.
    """
    words = fold(re.split(r"[,(]", name)[0]).split()
    several = "of" in words and " " in fold(typed)
    nouns = words[words.index("of") + 1 :] if several else words[-1:]
    return any(
        noun in (word, f"{word}s", *singulars(word))
        or (len(word) >= _SHORTEST_START and noun.startswith(word))
        for word in fold(typed).split()
        for noun in nouns
    )


def near_names(names: Names[Any], typed: str) -> list[str]:
    """The names in which each typed word starts a word."""
    return [name for name, _ in names.matches(typed) if starts_words_of(name, typed)]


def starts_words_of(name: str, typed: str) -> bool:
    return all(f" {word}" in f" {fold(name)}" for word in fold(typed).split())


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count:,}"
