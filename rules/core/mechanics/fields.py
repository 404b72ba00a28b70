"""A game's table of character fields, which is behind `/character set`, an NPC's `figures`,
their suggestions, and the plain keys of a character file.

A plain field is one row: `Field("burden", Number(0, 100), stored="burden", key="burden")`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, Literal, Self, TypeVar, cast

from msgspec.structs import replace

from rules.core.files.reader import Reader
from rules.core.mechanics.field_kinds import LINE, Kind
from rules.core.scene import B, C, Scene
from rules.core.text.names import Names, matching
from rules.core.text.render import Arg, secret_if

T = TypeVar("T")


@dataclass(frozen=True)
class Edit(Generic[C]):
    """A changed character. `words` describe the change where the typed value would not."""

    character: C
    words: str = ""


@dataclass(frozen=True)
class Field(Generic[C, B]):
    name: str
    kind: Kind = LINE
    _: KW_ONLY
    aliases: tuple[str, ...] = ()
    # What replies call it, if not its name.
    label: str = ""
    # Where the character keeps it, such as `kit.funds`.
    stored: str = ""
    # Its key in a character file, such as `state.wounds`. The file's own code reads and writes a
    # field that has none.
    key: str = ""
    # "gm" includes players whom the table trusts. No command sets or offers a "file" field.
    set_by: Literal["owner", "gm", "file"] = "gm"
    # Only the owner and the GMs may read it.
    personal: bool = False
    # For a field that is not plain: how typed text changes the character, what a file shows,
    # and the values to suggest.
    change: Callable[[B, C, str], C | Edit[C]] | None = None
    get: Callable[[B, C], Any] | None = None
    choices: Sequence[str] | Callable[[B, C], Iterable[str]] = ()

    @classmethod
    def in_file(cls, key: str, kind: Kind, stored: str) -> Self:
        """A field that only a character file sets."""
        return cls(key, kind, stored=stored, key=key, set_by="file")

    @property
    def title(self) -> str:
        return self.label or self.name

    def edit(self, book: B, character: C, typed: str) -> Edit[C]:
        if self.change is None:
            value = self.kind.parse(book, self.title[:1].upper() + self.title[1:], typed)
            return Edit(with_value(character, self.stored, value))
        changed = self.change(book, character, typed)
        return changed if isinstance(changed, Edit) else Edit(changed)

    def suggest(self, book: B, character: C | None, typed: str) -> Iterable[str]:
        if callable(self.choices):
            return matching(typed, self.choices(book, character)) if character else ()
        return matching(typed, self.choices) if self.choices else self.kind.suggest(book, typed)

    def announce(self, scene: Scene[C, B], character: C, line: Arg) -> None:
        """Tell of a change, to those who may read the field."""
        say = scene.tell if self.personal else scene.say
        say("{}", secret_if(character.npc, line))


class FieldTable(Generic[C, B]):
    """Fields are suggested in the order of their rows. `guarded` ends "Only a GM can …"."""

    def __init__(self, *rows: Field[C, B], guarded: str = "change a figure") -> None:
        self.rows = rows
        self._guarded = guarded
        self.settable = {row.name: row for row in rows if row.set_by != "file"}
        self.aliases: dict[str, str] = {}
        for row in self.settable.values():
            for alias in row.aliases:
                self.aliases.setdefault(alias, row.name)
        self.names = Names("field", [*((n, n) for n in self.settable), *self.aliases.items()])

    def get(self, typed: str) -> Field[C, B] | None:
        """The field with exactly this name or alias, give or take case and punctuation."""
        return self.settable.get(self.names.get(typed) or "")

    def edit(self, scene: Scene[C, B], character: C, field: Field[C, B], typed: str) -> Edit[C]:
        """If the caller may. The field need not be a row: a game makes one for a named skill."""
        if field.set_by != "owner":
            scene.require_trust(self._guarded)
        return field.edit(scene.book, character, typed)

    def suggest_values(self, book: B, character: C | None, name: str, typed: str) -> Iterable[str]:
        field = self.get(name)
        return field.suggest(book, character, typed) if field else ()

    def read(self, book: B, reader: Reader, character: C) -> C:
        """The character with the file's plain keys. One that is left out keeps its value."""
        for field in self.rows:
            if field.key:
                *sections, key = field.key.split(".")
                inner = reader
                for section in sections:
                    inner = inner.section(section)
                old = value_at(character, field.stored)
                if (new := field.kind.read(book, inner, key, old)) != old:
                    character = with_value(character, field.stored, new)
        return character

    def write(self, book: B, character: C) -> dict[str, Any]:
        """The plain keys of a character file, without those that are blank."""
        body: dict[str, Any] = {}
        for field in self.rows:
            if not field.key:
                continue
            value = field.get(book, character) if field.get else value_at(character, field.stored)
            if (written := field.kind.write(value)) is not None:
                *sections, key = field.key.split(".")
                inner = body
                for section in sections:
                    inner = inner.setdefault(section, {})
                inner[key] = written
        return body


def value_at(holder: Any, path: str) -> Any:
    """The value at a dotted path through structs and mappings. None if a mapping lacks it."""
    for step in path.split("."):
        holder = holder.get(step) if isinstance(holder, dict) else getattr(holder, step)
    return holder


def with_value(holder: T, path: str, value: Any) -> T:
    """A copy with a new value at this path. A mapping keeps no blank value."""
    step, _, rest = path.partition(".")
    if rest:
        value = with_value(value_at(holder, step), rest, value)
    old: Any = holder
    if isinstance(holder, dict):
        return cast(T, without_blanks({**holder, step: value}))
    return cast(T, replace(old, **{step: value}))


def without_blanks(mapping: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if value}


def in_order(body: Mapping[str, Any], first: Iterable[str]) -> dict[str, Any]:
    """A file's keys, with these first and any others after them."""
    return {key: body[key] for key in (*first, *body) if key in body}
