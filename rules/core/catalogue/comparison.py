"""What differs between two rulebooks, and which entries a stored document names."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from rules.core.catalogue.book import Row, Rulebook
from rules.core.files.pack_rows import texts_in
from rules.core.text.names import fold

LONGEST_VALUE = 24


@dataclass(frozen=True, slots=True)
class RowDifference:
    """One entry that people can choose, as it was and as it will be."""

    section: str
    old: Row | None
    new: Row | None

    @property
    def name(self) -> str:
        row = self.new or self.old
        return row.name if row else ""

    def fields(self) -> Iterator[str]:
        """The fields that differ, such as `hit 0 → 2`."""
        if self.old and self.new:
            for field in self.new.__struct_fields__:
                yield from _changes(
                    field, *(_whole(getattr(r, field)) for r in (self.old, self.new))
                )


def _whole(value: Any) -> Any:
    """Plain data, with the defaults that encoding would leave out."""
    if isinstance(value, msgspec.Struct):
        return {name: _whole(inner) for name, inner in msgspec.structs.asdict(value).items()}
    return [_whole(inner) for inner in value] if isinstance(value, tuple) else value


def _changes(path: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes(f"{path} {key}", old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True), 1):
            yield from _changes(f"{path} {number}" if len(old) > 1 else path, *pair)
    elif (was := _short(old)) and (now := _short(new)) and was != now:
        yield f"{path} {was} → {now}"
    else:
        yield f"new {path}"


def _short(value: Any) -> str:
    """A value as text, or nothing if it would not fit a line."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, dict):
        value = [f"{key} {inner}" for key, inner in value.items()]
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return "none" if value in (None, "", []) else text * (len(text) <= LONGEST_VALUE)


def differences(old: Rulebook, new: Rulebook) -> list[RowDifference]:
    found = []
    for section in new.sections():
        was, now = ({fold(row.name): row for row in book.catalogue(section)} for book in (old, new))
        brewed = old.homebrew.get(section, {}) | new.homebrew.get(section, {})
        pairs = ((was.get(key), now.get(key)) for key in brewed)
        found += [RowDifference(section, *pair) for pair in pairs if pair[0] != pair[1]]
    return found


def names_in(document: Any) -> set[str]:
    """Whatever a stored document may be naming, folded. `Language (Spanish)` names Language."""
    texts = {text for _, text in texts_in(msgspec.json.decode(msgspec.json.encode(document)))}
    return {fold(name) for text in texts for name in (text, text.rpartition(" (")[0]) if name}
