"""The character file: a few shared fields around the body that its system reads and writes."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.core.catalogue.book import Catalogue, Rulebook
from rules.core.character.model import LONGEST_NOTES, MOST_EFFECTS, MOST_XP, Character, Effect
from rules.core.files.merging import PlainForm
from rules.core.files.reader import Reader
from rules.core.game import AnySystem, Imported
from rules.core.requests import whole_number
from rules.core.text.names import among, as_shown, clean_name
from rules.errors import Refusal, refuse_all

FORMAT = 1
# The field that says which export a file began as.
STAMP = "stamp"
_Effects: Any = Annotated[tuple[Effect, ...], msgspec.Meta(max_length=MOST_EFFECTS)]


def write_character(
    system: AnySystem, book: Rulebook, character: Character, *, for_player: bool = False
) -> dict[str, Any]:
    head = {"format": FORMAT, "system": system.key, "name": character.name, "xp": character.xp}
    if character.npc:
        head["npc"] = True
    tail = {
        "defence": "" if character.defence == "best" else character.defence,
        "effects": character.effects,
        "description": character.description,
        "notes": character.notes,
    }
    whole = head | system.write(book, character) | {k: v for k, v in tail.items() if v}
    # Through JSON, which leaves only the plain lists and mappings that YAML should hold.
    text = msgspec.json.encode(whole).decode()
    document: dict[str, Any] = msgspec.json.decode(as_shown(text) if for_player else text)
    return document


def as_text(value: Any) -> Any:
    """As writing a character file and reading it back would give, without YAML's slowness."""
    if isinstance(value, dict):
        return {key: as_text(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [as_text(inner) for inner in value]
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def form_of(system: AnySystem, book: Rulebook, character: Character) -> PlainForm:
    """The character's file, as plain text values."""
    form: PlainForm = as_text(write_character(system, book, character))
    return form


def from_form(system: AnySystem, book: Rulebook, form: PlainForm) -> Character:
    character: Character = read_character(system, book, open_character(form)[1]).character
    return character


def notes_on(system: AnySystem, book: Rulebook, character: Character) -> Sequence[str]:
    """What an import of the character's own, unedited file would remark on."""
    try:
        reader = open_character(form_of(system, book, character))[1]
        return read_character(system, book, reader).notes
    except Refusal:
        return ()


def players_book(system: AnySystem, book: Rulebook) -> Rulebook:
    """Without the GM's sections, so that refusing a player's file cannot name what they hold."""
    if not system.gm_sections:
        return book
    open_book = book.with_rows(book.homebrew)
    for section in system.gm_sections:
        setattr(open_book, section, Catalogue(f"{book.catalogue(section).what} for players", []))
    return open_book


def open_character(raw: object) -> tuple[str, Reader]:
    """The system that a file names, as typed, and its fields."""
    reader = Reader(raw)
    if (
        not isinstance(raw, dict)
        or "system" not in reader
        or not ("format" in reader or "xp" in reader)
    ):
        raise Refusal(
            "That is not a character file: it needs top-level format, system, name and xp. "
            "/character export gives you one to start from. A pack goes to /homebrew upload."
        )
    version = whole_number(reader.text("format", ""))
    if version is None or version < 1:
        reader.problem("format", f"write “format: {FORMAT}”.")
    elif version > FORMAT:
        raise Refusal("That file comes from a newer Roundkeeper. Ask the host to update this one.")
    return reader.text("system"), reader


def read_character(system: AnySystem, book: Rulebook, reader: Reader) -> Imported[Any]:
    name = reader.text("name")
    standing_defences = among("standing defence", system.standing_defences)
    shared = {
        "name": name and reader.attempt("name", clean_name, name),
        "xp": reader.number("xp", 0, MOST_XP, 0),
        "npc": reader.flag("npc"),
        "description": reader.text("description", "", LONGEST_NOTES),
        "notes": reader.text("notes", "", LONGEST_NOTES),
        "defence": reader.attempt(
            "defence", standing_defences.find, reader.text("defence", "best")
        ),
        "effects": reader.typed("effects", _Effects, ()),
    }
    imported = system.read(book, reader)
    refuse_all(
        "Nothing was imported. /character export shows a whole file. Mend these:", reader.problems()
    )
    # A game may have creatures that nobody can play.
    shared["npc"] = shared["npc"] or imported.character.npc
    return Imported(replace(imported.character, **shared), imported.notes)
