"""Reading and writing a character file's magic and Special Abilities."""

from functools import partial
from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from rules.core.catalogue.book import Catalogue, Row
from rules.core.files.reader import Reader
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book
from rules.paraspace.character.magic_fields import LATENT
from rules.paraspace.character.model import (
    HIGHEST_LEVEL,
    MOST_LOTS,
    MOST_POWERS,
    Coating,
    DoseLot,
    Magic,
    ParaSpaceCharacter,
    with_belongings,
    with_training,
)
from rules.paraspace.powers import known

R = TypeVar("R", bound=Row)
_Lots: Any = Annotated[tuple[DoseLot, ...], Meta(max_length=MOST_LOTS)]
_Coating: Any = Coating


def write_magic(character: ParaSpaceCharacter) -> dict[str, Any]:
    training, state = character.training, replace(character.magic, spent=0)
    if state.concentration:
        # Other characters' ids would mean nothing in a file.
        state = replace(state, concentration=replace(state.concentration, targets=()))
    return {
        "spells": training.spells,
        "talents": training.talents,
        "recipes": training.recipes,
        "abilities": training.abilities | dict.fromkeys(training.latent, LATENT),
        "failed to manifest": {name: tries for name, tries in training.latent.items() if tries},
        "magic": state != Magic() and state,
        "harvests": character.belongings.lots,
        "coating": character.belongings.coating,
    }


def _stored(rows: Catalogue[R], typed: str) -> R:
    # A retired homebrew row can be read back, though it can no longer be found.
    return rows[typed] if typed in rows else rows.find(typed)


def read_magic(book: Book, reader: Reader, character: ParaSpaceCharacter) -> ParaSpaceCharacter:
    """Give the character the file's magic. Read the gear first, as harvests refer to it."""
    for section in known.SECTIONS.values():
        rows = getattr(book, section)
        found = [reader.attempt(section, partial(_stored, rows), t) for t in reader.texts(section)]
        try:
            for row in filter(None, found):
                character = known.with_formula(book, character, row)
        except Refusal as refusal:
            reader.problem(section, str(refusal))
    abilities, latent = _abilities(book, reader)
    character = with_training(character, abilities=abilities, latent=latent)
    state = replace(reader.typed("magic", Magic, Magic()), spent=character.magic.spent)
    if state.concentration:
        state = replace(state, concentration=replace(state.concentration, targets=()))
    lots, coating = reader.typed("harvests", _Lots, ()), reader.typed("coating", _Coating, None)
    named = [("magic", batch.name) for batch in state.batches]
    named += [("harvests", lot.name) for lot in lots]
    named += [("coating", coating.dose)] if coating else []
    for key, name in named:
        if name not in book.recipes:
            reader.problem(key, f"there is no recipe called “{name}”.")
    character = replace(character, magic=state)
    return with_belongings(character, lots=_still_owned(character, lots), coating=coating)


def _still_owned(character: ParaSpaceCharacter, lots: tuple[DoseLot, ...]) -> tuple[DoseLot, ...]:
    """The lots cut down to the doses owned, in case a count was lowered by hand."""
    spare, kept = dict(character.belongings.items), []
    for lot in lots:
        if count := min(lot.count, spare.get(lot.name, 0)):
            spare[lot.name] -= count
            kept.append(replace(lot, count=count))
    return tuple(kept)


def _abilities(book: Book, reader: Reader) -> tuple[dict[str, int], dict[str, int]]:
    listed, failures = reader.section("abilities"), reader.section("failed to manifest")
    find = partial(_stored, book.abilities)
    abilities: dict[str, int] = {}
    latent: dict[str, int] = {}
    for typed in listed:
        row = listed.attempt(typed, find, typed)
        if row and (row.name in abilities or row.name in latent):
            listed.problem(typed, f"{row.name} is listed twice.")
        elif row and fold(str(listed.raw(typed))) == LATENT:
            latent[row.name] = 0
        elif row:
            abilities[row.name] = listed.number(typed, 0, HIGHEST_LEVEL)
    for typed in failures:
        if (row := failures.attempt(typed, find, typed)) and row.name in latent:
            latent[row.name] = failures.number(typed, 0, HIGHEST_LEVEL)
    if len(abilities) + len(latent) > MOST_POWERS:
        listed.problem("", f"can have at most {MOST_POWERS} entries.")
    return abilities, latent
