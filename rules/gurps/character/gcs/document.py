"""Opening a `.gcs` file, and reading values that may be missing or of any type."""

import json
import json.scanner
import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rules.core.files.yaml_file import DEEPEST, check_size
from rules.core.text.names import LONGEST_NAME, fold, one_line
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


class JsonObject:
    """A JSON object from the file. A missing value, or one of another type, reads as empty."""

    __slots__ = ("raw",)

    def __init__(self, raw: object) -> None:
        self.raw: dict[str, Any] = raw if isinstance(raw, dict) else {}

    def __getitem__(self, key: str) -> "JsonObject":
        return JsonObject(self.raw.get(key))

    def flag(self, key: str) -> bool:
        return self.raw.get(key) is True

    def text(self, key: str, longest: int = LONGEST_NAME) -> str:
        value = self.raw.get(key)
        if isinstance(value, bool) or not isinstance(value, str | int):
            return ""
        return one_line(str(value)[: 10 * longest])[:longest].strip()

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
            JsonObject(entry) for entries in lists for entry in entries if isinstance(entry, dict)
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
            yield row
            if not row.flag("disabled"):
                yield from row.rows("children")


def open_sheet(content: bytes) -> JsonObject:
    """Parse a `.gcs` file, refusing one that is damaged, too large or of an unknown version."""
    check_size(len(content))
    if sum(map(content.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise Refusal(f"A sheet can hold at most {MOST_VALUES:,} values. Remove some rows in GCS.")
    try:
        raw = json.loads(content, cls=_Decoder)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        if b"<character" in content[:2000]:
            raise Refusal(_TOO_OLD) from None
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(
            f"That is not a GCS character file, or it is damaged or cut short{where}. Save it "
            "again in GCS and attach the .gcs file."
        ) from None
    _check_depth(raw)
    sheet = JsonObject(raw)
    version = sheet.number("version")
    if version is not None and version > NEWEST:
        raise Refusal(
            f"That file is version {sheet.text('version')}, from a newer GCS than this bot knows "
            f"(up to {NEWEST}). Ask the host to update Roundkeeper, or use a YAML file."
        )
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
        super().__init__()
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
    name, field = row.name("name"), row.name("specialization")
    return f"{name} ({field})"[:LONGEST_NAME].strip() if name and field else name


class Skipped:
    """What was left out or assumed, grouped by reason so that the notes stay short."""

    def __init__(self) -> None:
        self.names: dict[str, dict[str, None]] = {}

    def add(self, reason: str, name: str) -> None:
        self.names.setdefault(reason, {})[name or "an unnamed row"] = None
