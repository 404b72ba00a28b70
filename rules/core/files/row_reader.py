"""Reading rulebook rows as a person types them, by the row types' own annotations.

msgspec stops at the first fault, speaks of types, and minds letter case. This goes on to the
end, says what to write instead, and bounds whatever a row type leaves unbounded.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import inspect as shapes

from rules.core.catalogue.book import Rulebook
from rules.core.requests import whole_number
from rules.core.text.names import LONGEST_NAME, fold, listed, one_line

LONGEST_TEXT = 200
LONGEST_ABOUT = 1000
MOST_ITEMS = 100
MOST_ALIASES = 10
LARGEST = 10**9
MOST_EXAMPLES = 3
EMPTY = ("", "~", "null", "none")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_DECIMAL = re.compile(r"[+-]?[0-9]{0,12}\.?[0-9]{1,12}")
_NAME = shapes.StrType(min_length=1, max_length=LONGEST_NAME)
# The fields that every row has, which its type does not bound.
_SHARED: dict[str, shapes.Type] = {
    "name": _NAME,
    "aliases": shapes.VarTupleType(_NAME, max_length=MOST_ALIASES),
    "about": shapes.StrType(max_length=LONGEST_ABOUT),
}


class _Fault(Exception):
    """What is wrong with one value."""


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


def is_empty(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() in EMPTY[:3]


def key_for(typed: str) -> str:
    """`Base XP` and `base-xp` both mean `base_xp`."""
    return fold(typed).replace(" ", "_")


def quoted(typed: str) -> str:
    return one_line(typed)[:LONGEST_NAME]


class RowReader:
    """Takes YAML in which every scalar is text. `names` are those of the new rows."""

    def __init__(self, book: Rulebook, names: Iterable[str]) -> None:
        self.problems: list[str] = []
        # Rules compare some names exactly, so text takes the letter case that the book gives it:
        # in the same field if it occurs there, or else as the name of a row.
        self._by_field: dict[str, dict[str, str]] = {}
        self._spellings: dict[str, str] = {}
        rows = [row for section in book.sections() for row in book.catalogue(section).every]
        for name in (*(row.name for row in rows), *map(one_line, names)):
            self._spellings.setdefault(name.casefold(), name)
        for field, text in texts_in(msgspec.to_builtins(rows)):
            self._by_field.setdefault(field, {}).setdefault(text.casefold(), text)

    def row(self, shape: shapes.Type, raw: object, where: str) -> Any:
        """None if it is at fault."""
        assert isinstance(shape, shapes.StructType)
        fields = tuple(
            msgspec.structs.replace(field, type=_SHARED.get(field.name, field.type))
            for field in shape.fields
            if field.name != "retired"
        )
        return self._read(msgspec.structs.replace(shape, fields=fields), raw, where, "")

    def _read(self, shape: shapes.Type, raw: object, where: str, field: str) -> Any:
        try:
            return self._value(shape, raw, where, field)
        except _Fault as fault:
            self.problems.append(f"{where}: {fault}")
            return None

    def _value(self, shape: shapes.Type, raw: object, where: str, field: str) -> Any:
        match shape:
            case shapes.Metadata():
                return self._value(shape.type, raw, where, field)
            case shapes.UnionType():
                return self._either(shape, raw, where, field)
            case shapes.StructType():
                return self._struct(shape, raw, where)
            case shapes.DictType():
                return self._mapping(shape, raw, where, field)
            case shapes.VarTupleType() | shapes.ListType() | shapes.TupleType():
                return self._list(shape, raw, where, field)
        if not isinstance(raw, str):
            raise _Fault("should be one value, not a list. Put quotes around text.")
        text = one_line(raw)
        match shape:
            case shapes.StrType():
                return self._text(shape, text, field)
            case shapes.IntType() | shapes.FloatType():
                return _number(shape, text)
            case shapes.BoolType():
                return _choice(_FLAGS, text, "yes or no")
            case shapes.LiteralType():
                words = listed(str(value) for value in shape.values if value != "")
                return _choice({fold(str(value)): value for value in shape.values}, text, words)
        raise _Fault("cannot be set by a pack.")

    def _either(self, shape: shapes.UnionType, raw: object, where: str, field: str) -> Any:
        *others, last = [kind for kind in shape.types if not isinstance(kind, shapes.NoneType)]
        if shape.includes_none and isinstance(raw, str) and raw.strip().lower() in EMPTY:
            literals = [kind for kind in (*others, last) if isinstance(kind, shapes.LiteralType)]
            if not any(raw.strip().lower() in kind.values for kind in literals):
                return None
        for kind in others:
            try:
                return self._value(kind, raw, where, field)
            except _Fault:
                continue
        return self._value(last, raw, where, field)

    def _struct(self, shape: shapes.StructType, raw: object, where: str) -> Any:
        fields = {key_for(field.name): field for field in shape.fields}
        before, values = len(self.problems), {}
        for typed, inner in _pairs(raw).items():
            field = fields.get(key_for(typed))
            if field is None:
                known = ", ".join(fields)
                self.problems.append(f"{where} › {quoted(typed)}: not a field. Use {known}.")
            elif field.name in values:
                self.problems.append(f"{where} › {field.name}: listed twice.")
            elif not is_empty(inner) or (inner != "" and _takes_none(field.type)):
                at = f"{where} › {field.name}"
                values[field.name] = self._read(field.type, inner, at, field.name)
        for field in fields.values():
            if field.required and field.name not in values:
                if _takes_none(field.type):
                    values[field.name] = None
                else:
                    self.problems.append(f"{where} › {field.name}: missing.")
        if len(self.problems) > before:
            return None
        try:
            return msgspec.convert(values, shape.cls)
        except msgspec.ValidationError as error:
            raise _Fault(f"{str(error).replace('`', '')}.") from None

    def _mapping(self, shape: shapes.DictType, raw: object, where: str, field: str) -> Any:
        pairs = _pairs(raw)
        _check_count(len(pairs), shape.min_length, shape.max_length)
        values = {}
        for typed, inner in pairs.items():
            at = f"{where} › {quoted(typed)}"
            key = self._read(shape.key_type, typed, at, field)
            if key is not None and key in values:
                self.problems.append(f"{at}: listed twice.")
            values[key] = self._read(shape.value_type, inner, at, field)
        return values

    def _list(self, shape: shapes.Type, raw: object, where: str, field: str) -> Any:
        items = [item for item in (raw if isinstance(raw, list) else [raw]) if not is_empty(item)]
        if isinstance(shape, shapes.TupleType):
            kinds = shape.item_types
            _check_count(len(items), len(kinds), len(kinds))
        else:
            assert isinstance(shape, shapes.CollectionType)
            _check_count(len(items), shape.min_length, shape.max_length)
            kinds = (shape.item_type,) * len(items)
        return [
            self._read(kind, item, f"{where} {number}", field)
            for number, (kind, item) in enumerate(zip(kinds, items, strict=True), 1)
        ]

    def _text(self, shape: shapes.StrType, text: str, field: str) -> str:
        most, used = shape.max_length or LONGEST_TEXT, self._by_field.get(field, {})
        if field != "about":
            text = used.get(text.casefold()) or self._spellings.get(text.casefold(), text)
        if len(text) > most:
            raise _Fault(f"can have at most {most:,} characters.")
        if shape.min_length and not fold(text):
            raise _Fault("needs at least one letter or digit.")
        if shape.pattern is None:
            return text
        for spelling in (text, text.upper(), text.title(), text.upper().replace("X", "x")):
            if re.search(shape.pattern, spelling):
                return spelling
        examples = [known for known in used.values() if re.search(shape.pattern, known)]
        like = f" Write it like {listed(examples[:MOST_EXAMPLES])}." if examples else ""
        raise _Fault(f"“{quoted(text)}” cannot be read.{like}")


def _takes_none(shape: shapes.Type) -> bool:
    return isinstance(shape, shapes.UnionType) and shape.includes_none


def _pairs(raw: object) -> Mapping[str, object]:
    if not isinstance(raw, dict):
        raise _Fault("should be a set of “name: value” lines.")
    return raw


def _check_count(count: int, least: int | None, most: int | None) -> None:
    least, most = least or 0, most or MOST_ITEMS
    if not least <= count <= most:
        raise _Fault(f"should list {least if least == most else f'from {least} to {most}'}.")


def _choice(choices: Mapping[str, Any], text: str, words: str) -> Any:
    if fold(text) not in choices:
        raise _Fault(f"should be {words}.")
    return choices[fold(text)]


def _number(shape: shapes.IntType | shapes.FloatType, text: str) -> int | float:
    least = -LARGEST if shape.ge is None else shape.ge
    most = LARGEST if shape.le is None else shape.le
    number: int | float | None = whole_number(text)
    decimal = text.replace("−", "-")
    if number is None and _DECIMAL.fullmatch(decimal):
        number = float(decimal)
    whole = isinstance(shape, shapes.IntType)
    step = shape.multiple_of or (1 if whole else 0)
    if number is None or not least <= number <= most or (step and number % step):
        steps = f", in steps of {shape.multiple_of:g}" if shape.multiple_of else ""
        raise _Fault(
            f"should be a {'whole ' * whole}number from {least:,.0f} to {most:,.0f}{steps}."
        )
    return int(number) if whole else float(number)
