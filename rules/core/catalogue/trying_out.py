"""Trying a changed rulebook on its own entries and on each character, to see what it breaks."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from rules.core.catalogue.book import Row, Rulebook
from rules.core.catalogue.comparison import RowDifference, names_in
from rules.core.character.model import Character
from rules.core.scene import AnyScene, Scene
from rules.core.tape import Tape
from rules.core.text.names import fold
from rules.core.text.pages import Page
from rules.core.text.render import render_lines
from rules.dice.source import SeededSource
from rules.errors import Refusal


def with_book(scene: AnyScene, book: Rulebook) -> AnyScene:
    """A copy of the scene with another rulebook, and dice that do not count."""
    return Scene(
        scene.system,
        book,
        {fighter.id: fighter for fighter in scene.fighters()},
        Tape(SeededSource(0)),
        new_id=itertools.count(1).__next__,
        fight=scene.fight,
        options=scene.options,
        by_gm=True,
    )


def _text(page: Page) -> str:
    return render_lines([*page.lines, *(n for s in page.sections for n in s.lines)], gm=True)


def _sheet_after_use(scene: AnyScene, character: Character) -> str:
    """Work out everything that a command may show of a character, and return their sheet."""
    system, book = scene.system, scene.book
    scene.put(character)
    system.condition(book, character)
    system.write(book, character)
    system.gear(scene, character)
    system.summary(scene, character)
    if scene.fighting(character):
        system.plan(scene, character)
        system.turn_note(scene, character)
    if character.owner:
        # Only a crash shows that a pack is at fault.
        with suppress(Refusal):
            system.advances(scene, character)
    return _text(system.sheet(scene, character))


def _why_it_fails(work: Callable[..., object], *args: Any) -> str:
    """Why `work` fails, or nothing. A pack can break a rule in ways that no type foresaw."""
    try:
        work(*args)
    except KeyError as missing:
        return f"it needs “{str(missing.args[0] if missing.args else '')[:60]}”."
    except Refusal as refusal:
        return str(refusal)
    except Exception:
        return "the rules cannot work with those figures."
    return ""


def faults_of(book: Rulebook) -> list[str]:
    found: list[str] = []
    why = _why_it_fails(lambda: found.extend(book.problems()))
    return [*found, f"The entries do not fit together: {why}"] if why else found


def trial_of_rows(scene: AnyScene, changed: Iterable[RowDifference]) -> Iterator[str]:
    """Look up each new entry, make each new template, and open the builder."""
    system = scene.system

    def use(row: Row) -> None:
        _text(system.describe(scene.book, row))
        if row.name in system.templates(scene, row.name, npc=True):
            _sheet_after_use(scene, system.from_template(scene, row.name, npc=True))

    for difference in changed:
        if difference.new and (why := _why_it_fails(use, difference.new)):
            yield f"{difference.section} › {difference.name}: {why}"
    if why := _why_it_fails(lambda: system.builder.step(scene, system.builder.start(scene))):
        yield f"Nobody could build a character: {why}"


@dataclass(frozen=True, slots=True)
class AffectedCharacter:
    """`holds` are the changed entries that they name; `fault` is why they would not load."""

    character: Character
    holds: list[str]
    fault: str


def trial_of(
    before: AnyScene, after: AnyScene, character: Character, changed: Sequence[RowDifference]
) -> AffectedCharacter | None:
    """How a change of rulebook affects a character, or None if it does not."""
    sheets: list[str] = []
    if _why_it_fails(lambda: sheets.append(_sheet_after_use(before, character))):
        # A change is not to blame for what was broken already, and may be the cure.
        return None
    fault = _why_it_fails(lambda: sheets.append(_sheet_after_use(after, character)))
    named = names_in(msgspec.structs.replace(character.without_former_gear(), name="", notes=""))
    holds = list(dict.fromkeys(d.name for d in changed if fold(d.name) in named))
    return (
        AffectedCharacter(character, holds, fault)
        if holds or fault or sheets[0] != sheets[1]
        else None
    )
