"""Merging and comparing character files in their plain form: mappings, lists and text."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

PlainForm = dict[str, Any]
Path = tuple[str, ...]
# A list entry's name, and which of that name it is.
_Key = tuple[str, int]
_NUMBER = re.compile(r"-?[1-9][0-9]{3,17}(?![0-9])(?=(\.[0-9]+)?$)")


@dataclass(frozen=True, slots=True)
class FileDifference:
    """One figure or list entry, as text."""

    path: Path
    old: str
    new: str


def merge(base: PlainForm, edited: PlainForm, played: PlainForm) -> tuple[PlainForm, list[Path]]:
    """`played` with the edits that were made to `base`, and the places where both changed it.

    There the edit stands. Nothing is added up, so merging twice is the same as merging once.
    """
    clashes: list[Path] = []
    return _merge(base, edited, played, (), clashes), clashes


def _merge(base: Any, edited: Any, played: Any, path: Path, clashes: list[Path]) -> Any:
    """Merge one value. None stands for a value that a file leaves out."""
    if edited in (base, played):
        return played
    if played == base:
        return edited
    sides = (base, edited, played)
    if all(isinstance(side, dict | None) for side in sides):
        was, ours, theirs = (side or {} for side in sides)
        merged = {
            key: _merge(was.get(key), ours.get(key), theirs.get(key), (*path, key), clashes)
            for key in theirs | ours | was
        }
        kept = {key: value for key, value in merged.items() if value is not None}
        return None if not kept and None in (edited, played) else kept
    if all(map(_is_named_list, sides)):
        return _merge_entries(base or [], edited or [], played or [], path, clashes) or None
    clashes.append(path)
    return edited


def _merge_entries(
    base: list[Any], edited: list[Any], played: list[Any], path: Path, clashes: list[Path]
) -> list[Any]:
    was = _keyed(base, {})
    ours, theirs = _keyed(edited, was), _keyed(played, was)
    entries = []
    for key in theirs | ours | was:
        old, mine, now = was.get(key), ours.get(key), theirs.get(key)
        if mine and now:
            entry = _merge(old or {"name": key[0]}, mine, now, (*path, key[0]), clashes)
        else:
            entry = now if mine == old else mine
            if mine != now and old not in (mine, now):
                clashes.append((*path, key[0]))
        if entry:
            entries.append(entry if len(entry) > 1 else key[0])
    return entries


def _is_named_list(value: Any) -> bool:
    """Whether a list holds named entries, such as gear. A list of numbers is one figure."""
    if not isinstance(value, list):
        return value is None
    return all(
        isinstance(entry.get("name"), str) if isinstance(entry, dict) else isinstance(entry, str)
        for entry in value
    ) and not (value and all(isinstance(entry, str) and entry.isdigit() for entry in value))


def _keyed(listed: list[Any], known: dict[_Key, PlainForm]) -> dict[_Key, PlainForm]:
    """A list's entries by key, each paired with the most similar `known` entry of its name."""
    entries = [entry if isinstance(entry, dict) else {"name": entry} for entry in listed]
    pairs = sorted(
        (sum(entry.get(field) != old.get(field) for field in entry | old), at, key)
        for at, entry in enumerate(entries)
        for key, old in known.items()
        if key[0] == entry["name"]
    )
    keys: dict[int, _Key] = {}
    taken = set()
    for _, at, key in pairs:
        if at not in keys and key not in taken:
            keys[at] = key
            taken.add(key)
    counts = Counter(name for name, _ in known)
    for at, entry in enumerate(entries):
        if at not in keys:
            keys[at] = (entry["name"], counts[entry["name"]])
            counts[entry["name"]] += 1
    return {keys[at]: entry for at, entry in enumerate(entries)}


def differences(old: Any, new: Any, path: Path = ()) -> Iterator[FileDifference]:
    """Everything in which two forms differ, apart from order."""
    if old == new:
        return
    if isinstance(old, dict | None) and isinstance(new, dict | None) and (old or new):
        old, new = old or {}, new or {}
        for key in old | new:
            yield from differences(old.get(key), new.get(key), (*path, key))
    elif _is_named_list(old) and _is_named_list(new):
        was = _keyed(old or [], {})
        now = _keyed(new or [], was)
        for key in was | now:
            before, after = was.get(key), now.get(key)
            if before != after:
                yield FileDifference((*path, key[0]), _entry(before, after), _entry(after, before))
    else:
        yield FileDifference(path, _shown(old), _shown(new))


def _entry(entry: PlainForm | None, other: PlainForm | None) -> str:
    """The fields that set it apart from the other."""
    if entry is None:
        return "none"
    if other is None:
        return _shown({key: value for key, value in entry.items() if key != "name"})
    keys = sorted(key for key in entry | other if entry.get(key) != other.get(key))
    return _shown({key: entry.get(key, "unset") for key in keys})


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_shown(inner)}" for key, inner in value.items()) or "one"
    if isinstance(value, list):
        return f"({'; '.join(map(_shown, value))})"
    text = {None: "none", "true": "yes", "false": "no"}.get(value, str(value))
    number = _NUMBER.match(text)
    return f"{int(number[0]):,}{text[number.end() :]}" if number else text
