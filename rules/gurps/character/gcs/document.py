"""Opening a GCS file, and reading values that may be missing or of any type."""

import json
import json.scanner
import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rules.core.files.yaml_file import DEEPEST, check_size
from rules.core.text.names import LONGEST_NAME, fold, listed, one_line
from rules.errors import Refusal

OLDEST, NEWEST = 2, 5
MOST_ROWS = 5000
# GCS saves one value to an indented line, so a real file of 5 MB has fewer.
MOST_VALUES = 250_000
_TOO_OLD = (
    "That file is from a GCS of early 2021 or before. Open it in a newer GCS and save it again."
)
_TOO_DEEP = f"A file can be nested at most {DEEPEST} levels deep. Use fewer containers in GCS."
_DECIMAL = re.compile(r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,9})?")
_PLACEHOLDER = re.compile(r"@([^@]+)@")


class JsonObject:
    """A JSON object from the file. A missing value, or one of another type, reads as empty."""

    __slots__ = ("raw", "replacements")

    def __init__(self, raw: object, replacements: dict[str, Any] | None = None) -> None:
        self.raw: dict[str, Any] = raw if isinstance(raw, dict) else {}
        # Within a row, the words that stand for each `@placeholder@` in its text.
        self.replacements = replacements

    def __getitem__(self, key: str) -> "JsonObject":
        return JsonObject(self.raw.get(key), self.replacements)

    def flag(self, key: str) -> bool:
        return self.raw.get(key) is True

    def text(self, key: str, longest: int = LONGEST_NAME) -> str:
        """A placeholder that nobody filled in reads as its own words."""
        text = self._written(key, 10 * longest)
        if self.replacements is not None:
            text = _PLACEHOLDER.sub(lambda found: self._filling(found[1]), text)
        return one_line(text[: 10 * longest])[:longest].strip()

    def is_unfilled(self, key: str) -> bool:
        """Whether the text under a key has a placeholder that nobody filled in."""
        found = _PLACEHOLDER.findall(self._written(key, 10 * LONGEST_NAME))
        return any(self._filling(words) == words for words in found)

    def _filling(self, placeholder: str) -> str:
        if placeholder not in (self.replacements or ()):
            return placeholder
        return JsonObject(self.replacements)._written(placeholder, LONGEST_NAME).replace("@", "")

    def _written(self, key: str, longest: int) -> str:
        value = self.raw.get(key)
        # From GCS 5.43, a default gives the skill that it needs as a comparison.
        if isinstance(value, dict) and value.get("compare") == "is":
            value = value.get("qualifier")
        if isinstance(value, bool) or not isinstance(value, str | int):
            return ""
        return str(value)[:longest]

    def name(self, key: str) -> str:
        text = self.text(key)
        return text if fold(text) else ""

    def number(self, key: str) -> Fraction | None:
        """The exact number under a key, or None. Older files hold some numbers as text."""
        value = self.raw.get(key)
        if isinstance(value, str):
            return Fraction(value.strip()) if _DECIMAL.fullmatch(value.strip()) else None
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e9:
            return None
        return Fraction(str(value))

    def whole(self, key: str, least: int, most: int) -> int | None:
        """The number under a key, rounded down, or None if it is missing or out of range."""
        number = self.number(key)
        return math.floor(number) if number is not None and least <= number <= most else None

    def each(self, *keys: str) -> list["JsonObject"]:
        """The objects in the lists under these keys."""
        lists = [value for key in keys if isinstance(value := self.raw.get(key), list)]
        return [
            JsonObject(entry, self.replacements)
            for entries in lists
            for entry in entries
            if isinstance(entry, dict)
        ]

    @property
    def is_container(self) -> bool:
        """Whether this row only groups others.

        Version 5 shows that by a capital letter in its id.
        """
        if "children" in self.raw or self.text("type").endswith("_container"):
            return True
        return "type" not in self.raw and self.text("id")[:1] in ("T", "S", "P", "E")

    def rows(self, *keys: str) -> Iterator["JsonObject"]:
        """Rows in order, through every container, but nothing under a disabled row."""
        for row in self.each(*keys):
            row.replacements = row["replacements"].raw
            yield row
            if not row.flag("disabled"):
                yield from row.rows("children")


def open_file(content: bytes, noun: str, suffix: str) -> JsonObject:
    """Parse any of GCS's files, refusing one that is damaged, too large or too new."""
    check_size(len(content))
    if sum(map(content.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise Refusal(f"A file can hold at most {MOST_VALUES:,} values. Remove some rows in GCS.")
    try:
        raw = json.loads(content, cls=_Decoder)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        if re.search(rb"<(?:character|\w+_list)\b", content[:2000]):
            raise Refusal(_TOO_OLD) from None
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(
            f"That is not a GCS {noun} file, or it is damaged or cut short{where}. Save it "
            f"again in GCS and attach the {suffix} file."
        ) from None
    _check_depth(raw)
    file = JsonObject(raw)
    if (file.number("version") or 0) > NEWEST:
        raise Refusal(
            f"That file is version {file.text('version')}, from a newer GCS than this bot knows "
            f"(up to {NEWEST}). Ask the host to update Roundkeeper, or use a YAML file."
        )
    return file


def open_sheet(content: bytes) -> JsonObject:
    """Parse a `.gcs` file, refusing one that is not a character of a known version."""
    sheet = open_file(content, "character", ".gcs")
    version = sheet.number("version")
    if "ST" in sheet.raw or (version is not None and version < OLDEST and "profile" in sheet.raw):
        raise Refusal(_TOO_OLD)
    if not isinstance(sheet.raw.get("profile"), dict) or not sheet.each("attributes"):
        raise Refusal(
            "That is not a character: it has no profile and attributes. It may be a GCS template "
            "or library. Attach the .gcs file of a character sheet."
        )
    if version is None:
        raise Refusal("That file does not say which version it is. Save it again in GCS.")
    lists = ("traits", "advantages", "skills", "spells", "equipment", "other_equipment")
    if sum(1 for _ in sheet.rows(*lists)) > MOST_ROWS:
        raise Refusal(f"A sheet can have at most {MOST_ROWS:,} rows. Remove some in GCS.")
    return sheet


class _Decoder(json.JSONDecoder):
    """Parses with the pure Python scanner, since the C one blocks other threads until it ends."""

    def __init__(self) -> None:
        # So would `dict`, given a huge object.
        super().__init__(object_pairs_hook=lambda pairs: {k: v for k, v in pairs})  # noqa: C416
        self.scan_once = json.scanner.py_make_scanner(self)  # type: ignore[attr-defined]


def _check_depth(raw: object) -> None:
    level = [raw]
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    if level:
        raise Refusal(_TOO_DEEP)


def require_at_most(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refusal(f"A character can have at most {most} {what}. Remove some in GCS.")


def full_name(row: JsonObject) -> str:
    """A skill's name with its specialisation, which is what tells two of one name apart."""
    name = row.name("name")
    field = ", ".join(filter(None, map(row.name, ("specialization", "optional_specialization"))))
    return f"{name} ({field})"[:LONGEST_NAME].strip() if name and field else name


class Skipped:
    """What was left out or assumed, grouped by reason so that the notes stay short."""

    def __init__(self) -> None:
        self.names: dict[str, dict[str, None]] = {}

    def add(self, reason: str, name: str) -> None:
        self.names.setdefault(reason, {})[name or "an unnamed row"] = None

    def notes(self) -> list[str]:
        return [f"{why}: {listed(names, 'and')}." for why, names in self.names.items()]
