"""A homebrew pack as a file: its name, its system, and sections as in the built-in data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

import msgspec
import yaml

from rules.core.catalogue.book import Catalogue, Row, Rulebook
from rules.core.files.pack_rows import RowShapes
from rules.core.files.reader import Reader, entries_of, quoted
from rules.core.files.yaml_file import comment_notes, read_yaml, write_yaml
from rules.core.game import AnySystem
from rules.core.prepared.pack_sections import READERS, TABLES, as_written
from rules.core.text.names import LONGEST_NAME, among, clean_name, fold, one_line
from rules.errors import Refusal, refuse_all

LARGEST_PACK = 200_000
MOST_ENTRIES = 1000
REFUSED = "The pack was not added. Mend these and upload it again:"


@dataclass(frozen=True, slots=True)
class Pack:
    name: str
    rows: dict[str, list[Row]]
    # Warnings, and what was read and skipped of another program's library.
    notes: Sequence[str] = ()


def is_library(system: AnySystem, filename: str) -> bool:
    return filename.lower().endswith(system.library_suffixes)


def read_library(system: AnySystem, book: Rulebook, filename: str, content: bytes) -> Pack:
    """Another program's library, as a pack named after its file."""
    assert system.read_library
    library, path = system.read_library(book, filename, content), PurePosixPath(filename)
    if (count := sum(map(len, library.rows.values()))) > MOST_ENTRIES:
        raise Refusal(
            f"That library has {count:,} entries, and a pack can have at most {MOST_ENTRIES:,}. "
            "Save a copy with only those that your game uses."
        )
    # With its ending, so that skills and equipment from files of one name are two packs.
    stem = one_line(path.stem.replace("_", " "))[: LONGEST_NAME - len(path.suffix)]
    rows = {
        section: [_spelt_as_known(book.catalogue(section), row) for row in found]
        for section, found in library.rows.items()
    }
    return Pack(clean_name(stem + path.suffix.lower()), rows, library.notes)


def _spelt_as_known(known: Catalogue[Row], row: Row) -> Row:
    """Characters store a row's name, so a replacement keeps the very spelling."""
    return msgspec.structs.replace(row, name=known[row.name].name) if row.name in known else row


def check_pack_size(size: int) -> None:
    if size > LARGEST_PACK:
        raise Refusal(f"A pack can be at most {LARGEST_PACK // 1000} kB. Split it in two.")


def write_pack(system: AnySystem, name: str, rows: Mapping[str, Sequence[Any]]) -> bytes:
    """Through JSON, which leaves only plain lists and mappings. Each entry's name goes first."""
    plain = msgspec.json.decode(msgspec.json.encode(rows))
    if TABLES in plain:
        plain[TABLES] = list(map(as_written, plain[TABLES]))
    body = {section: [{"name": ""} | row for row in found] for section, found in plain.items()}
    return write_yaml({"name": name, "system": system.key} | body)


def hints_for(row: Row) -> bytes:
    """The fields that an entry leaves at their defaults, as comments ready to be let in."""
    given = msgspec.to_builtins(row).keys() | {"retired", "named"}
    rest = {name: getattr(row, name) for name in row.__struct_fields__ if name not in given}
    lines = yaml.safe_dump(msgspec.json.decode(msgspec.json.encode(rest)), sort_keys=False)
    heading = "  # Other fields, with the values that they have when left out:\n"
    return (heading + "".join(f"  # {line}\n" for line in lines.splitlines())).encode() * bool(rest)


def read_pack(system: AnySystem, book: Rulebook, stem: str, content: bytes) -> Pack:
    """A pack that does not name itself takes the name of its file."""
    check_pack_size(len(content))
    raw, sections = read_yaml(content), book.sections()
    if not isinstance(raw, dict):
        raise Refusal(
            "That is not a pack: it needs sections, such as skills, that each list entries. "
            "/homebrew download gives you one to start from."
        )
    reader = Reader(raw)
    if "format" in reader and "xp" in reader:
        raise Refusal(
            "That is the file of a character or a saved template, and not a pack. Bring it in "
            "with /character import. /homebrew save then makes a template of it."
        )
    _require_system(system, reader.text("system", system.key))
    name = reader.attempt("name", clean_name, reader.text("name", stem.replace("_", " "))) or ""
    entries = {
        section: [entry for _, entry in entries_of(reader.raw(section))]
        for section in reader.keys_among([*sections, *READERS], "section")
    }
    if sum(map(len, entries.values())) > MOST_ENTRIES:
        raise Refusal(f"A pack can have at most {MOST_ENTRIES:,} entries. Split it in two.")
    names = (_name_of(entry) for section in sections for entry in entries.get(section, ()))
    shapes = RowShapes(book, names)
    rows = {
        section: _read_prepared(reader, section, found)
        if section in READERS
        else _read_section(reader, shapes, book, section, found)
        for section, found in entries.items()
        if found
    }
    refuse_all(REFUSED, reader.problems())
    if not rows:
        raise Refusal("That pack has no entries. To take a pack away, use /homebrew remove.")
    return Pack(name, rows, comment_notes(content))


def _require_system(system: AnySystem, typed: str) -> None:
    if not (fold(typed) and among("system", (system.key, system.title)).matches(typed)):
        raise Refusal(
            f"That pack is for “{quoted(typed)}”, and this channel plays {system.title}. "
            f"Upload it where that game is played, or write system: {system.key}."
        )


def _name_of(entry: object) -> str:
    pairs = entry.items() if isinstance(entry, dict) else ()
    return next((name for key, name in pairs if fold(key) == "name" and isinstance(name, str)), "")


def _labelled(section: Reader, entries: list[Any]) -> Iterator[tuple[str, Any]]:
    """Each entry, with what its problems are to call it."""
    seen = set()
    for number, entry in enumerate(entries, 1):
        name = _name_of(entry)
        label = quoted(name) or f"entry {number}"
        if fold(name) and fold(name) in seen:
            section.problem(label, "listed twice.")
        seen.add(fold(name))
        yield label, entry


def _read_prepared(pack: Reader, section: str, entries: list[Any]) -> list[Row]:
    reader, read = pack.within(section, {}), READERS[section]
    return [read(reader.within(label, entry)) for label, entry in _labelled(reader, entries)]


def _read_section(
    pack: Reader, shapes: RowShapes, book: Rulebook, section: str, entries: list[Any]
) -> list[Row]:
    shape, known = msgspec.inspect.type_info(book.sections()[section]), book.catalogue(section)
    reader, rows = pack.within(section, {}), []
    for label, entry in _labelled(reader, entries):
        if row := shapes.row(shape, entry, reader, label):
            spelt = _spelt_as_known(known, row).name
            # An entry that began as a copy of another may still carry that one's aliases.
            own = known[spelt].aliases if spelt in known else ()
            aliases = tuple(alias for alias in row.aliases if alias in own or not known.get(alias))
            rows.append(msgspec.structs.replace(row, name=spelt, aliases=aliases))
    return rows
