"""Turning a pack's entries into rulebook rows, by the row types' own annotations.

msgspec stops at the first fault, speaks of types, and minds letter case. This asks the `Reader`
for each value instead, and bounds whatever a row type leaves unbounded.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import inspect as shapes

from rules.core.catalogue.book import Rulebook
from rules.core.files.reader import (
    NOT_A_MAPPING,
    Reader,
    converted,
    entries_of,
    is_empty,
    quoted,
    read_flag,
    read_number,
    read_text,
)
from rules.core.requests import whole_number
from rules.core.text.names import LONGEST_NAME, fold, listed, one_line
from rules.errors import Refusal

LONGEST_TEXT = 200
LONGEST_ABOUT = 1000
MOST_ITEMS = 100
MOST_ALIASES = 10
LARGEST = 10**9
MOST_EXAMPLES = 3
_DECIMAL = re.compile(r"[+-]?[0-9]{0,12}\.?[0-9]{1,12}")
_NAME = shapes.StrType(min_length=1, max_length=LONGEST_NAME)
# The fields that every row has, which its type does not bound.
_SHARED: dict[str, shapes.Type] = {
    "name": _NAME,
    "aliases": shapes.VarTupleType(_NAME, max_length=MOST_ALIASES),
    "about": shapes.StrType(max_length=LONGEST_ABOUT),
}


def texts_in(value: Any, field: str = "") -> Iterator[tuple[str, str]]:
    """Every piece of text in plain data, keys too, with the name of the field that holds it."""
    if isinstance(value, str):
        yield field, value
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield field, str(key)
            yield from texts_in(inner, key)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from texts_in(inner, field)


class RowShapes:
    """Reads a value of any shape that a row can hold. `names` are those of the new rows.

    In its methods, a value's problems are noted on the `parent` reader under `key`, and `field`
    is the field of a row that holds the value.
    """

    def __init__(self, book: Rulebook, names: Iterable[str]) -> None:
        # Rules compare some names exactly, so text takes the letter case that the book gives it:
        # in the same field if it occurs there, or else as the name of a row.
        self._by_field: dict[str, dict[str, str]] = {}
        self._spellings: dict[str, str] = {}
        rows = [row for section in book.sections() for row in book.catalogue(section).every]
        for name in (*(row.name for row in rows), *map(one_line, names)):
            self._spellings.setdefault(name.casefold(), name)
        for field, text in texts_in(msgspec.to_builtins(rows)):
            self._by_field.setdefault(field, {}).setdefault(text.casefold(), text)

    def row(self, shape: shapes.Type, raw: object, parent: Reader, key: str) -> Any:
        """None if it is at fault."""
        assert isinstance(shape, shapes.StructType)
        fields = tuple(
            msgspec.structs.replace(field, type=_SHARED.get(field.name, field.type))
            for field in shape.fields
            if field.name != "retired"
        )
        return self._read(msgspec.structs.replace(shape, fields=fields), raw, parent, key, "")

    def _read(self, shape: shapes.Type, raw: object, parent: Reader, key: str, field: str) -> Any:
        return parent.attempt(key, lambda raw: self._value(shape, raw, parent, key, field), raw)

    def _value(self, shape: shapes.Type, raw: object, parent: Reader, key: str, field: str) -> Any:
        match shape:
            case shapes.Metadata():
                return self._value(shape.type, raw, parent, key, field)
            case shapes.UnionType():
                return self._either(shape, raw, parent, key, field)
            case shapes.StructType() | shapes.DictType() if not isinstance(raw, dict):
                raise Refusal(NOT_A_MAPPING)
            case shapes.StructType():
                return self._struct(shape, raw, parent, key)
            case shapes.DictType():
                return self._mapping(shape, parent.within(key, raw), field)
            case shapes.VarTupleType() | shapes.ListType() | shapes.TupleType():
                return self._list(shape, raw, parent, key, field)
            case shapes.StrType():
                return self._text(shape, read_text(raw, shape.max_length or LONGEST_TEXT), field)
            case shapes.IntType() | shapes.FloatType():
                return _number(shape, read_text(raw, LONGEST_TEXT))
            case shapes.BoolType():
                return read_flag(raw)
            case shapes.LiteralType():
                return _choice(shape, read_text(raw, LONGEST_TEXT))
        raise Refusal("cannot be set by a pack.")

    def _either(
        self, shape: shapes.UnionType, raw: object, parent: Reader, key: str, field: str
    ) -> Any:
        *others, last = [kind for kind in shape.types if not isinstance(kind, shapes.NoneType)]
        word = raw.strip().lower() if isinstance(raw, str) else None
        if shape.includes_none and (is_empty(raw) or word == "none"):
            literals = [kind for kind in (*others, last) if isinstance(kind, shapes.LiteralType)]
            if not any(word in kind.values for kind in literals):
                return None
        for kind in others:
            try:
                return self._value(kind, raw, parent, key, field)
            except Refusal:
                continue
        return self._value(last, raw, parent, key, field)

    def _struct(self, shape: shapes.StructType, raw: object, parent: Reader, key: str) -> Any:
        types = {field.name: field.type for field in shape.fields}
        problems_before = len(parent.noted)
        reader, values = parent.within(key, raw), {}
        for name in reader.keys_among(types, "field"):
            value = reader.as_written(name)
            if not is_empty(value) or (value != "" and _takes_none(types[name])):
                values[name] = self._read(types[name], value, reader, name, name)
        for field in shape.fields:
            if field.required and field.name not in values:
                if _takes_none(field.type):
                    values[field.name] = None
                else:
                    reader.problem(field.name, "missing.")
        return converted(values, shape.cls) if len(parent.noted) == problems_before else None

    def _mapping(self, shape: shapes.DictType, reader: Reader, field: str) -> Any:
        keys, values = list(reader), {}
        _check_count(len(keys), shape.min_length, shape.max_length)
        for typed in keys:
            name = self._read(shape.key_type, typed, reader, typed, field)
            value = reader.as_written(typed)
            values[name] = self._read(shape.value_type, value, reader, typed, field)
        return values

    def _list(self, shape: shapes.Type, raw: object, parent: Reader, key: str, field: str) -> Any:
        items = entries_of(raw)
        if isinstance(shape, shapes.TupleType):
            kinds = shape.item_types
            _check_count(len(items), len(kinds), len(kinds))
        else:
            assert isinstance(shape, shapes.CollectionType)
            _check_count(len(items), shape.min_length, shape.max_length)
            kinds = (shape.item_type,) * len(items)
        return [
            self._read(kind, item, parent, f"{key} {number}", field)
            for kind, (number, item) in zip(kinds, items, strict=True)
        ]

    def _text(self, shape: shapes.StrType, text: str, field: str) -> str:
        used = self._by_field.get(field, {})
        if field != "about":
            text = used.get(text.casefold()) or self._spellings.get(text.casefold(), text)
        if shape.min_length and not fold(text):
            raise Refusal("needs at least one letter or digit.")
        if shape.pattern is None:
            return text
        for spelling in (text, text.upper(), text.title(), text.upper().replace("X", "x")):
            if re.search(shape.pattern, spelling):
                return spelling
        examples = [known for known in used.values() if re.search(shape.pattern, known)]
        like = f" Write it like {listed(examples[:MOST_EXAMPLES])}." if examples else ""
        raise Refusal(f"“{quoted(text)}” cannot be read.{like}")


def _takes_none(shape: shapes.Type) -> bool:
    return isinstance(shape, shapes.UnionType) and shape.includes_none


def _check_count(count: int, least: int | None, most: int | None) -> None:
    least, most = least or 0, most or MOST_ITEMS
    if not least <= count <= most:
        raise Refusal(f"should list {least if least == most else f'from {least} to {most}'}.")


def _choice(shape: shapes.LiteralType, text: str) -> Any:
    choices = {fold(str(value)): value for value in shape.values}
    if fold(text) not in choices:
        raise Refusal(f"should be {listed(str(value) for value in shape.values if value != '')}.")
    return choices[fold(text)]


def _number(shape: shapes.IntType | shapes.FloatType, text: str) -> int | float:
    least = -LARGEST if shape.ge is None else shape.ge
    most = LARGEST if shape.le is None else shape.le
    if isinstance(shape, shapes.IntType) and not shape.multiple_of:
        return read_number(text, int(least), int(most))
    decimal, step = text.replace("−", "-"), shape.multiple_of
    number = float(decimal) if _DECIMAL.fullmatch(decimal) else whole_number(text)
    if number is None or not least <= number <= most or (step and number % step):
        steps = f", in steps of {step:g}" if step else ""
        raise Refusal(f"should be a number from {least:,.0f} to {most:,.0f}{steps}.")
    return number
