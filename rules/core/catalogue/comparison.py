"""What differs between two rulebooks, whom that touches, and whether they can still play."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from rules.core.catalogue.book import Row, Rulebook
from rules.core.character.model import Character
from rules.core.files.pack_rows import texts_in
from rules.core.scene import AnyScene, Scene
from rules.core.tape import Tape
from rules.core.text.names import fold
from rules.core.text.pages import Page
from rules.core.text.render import render_lines
from rules.dice.source import SeededSource
from rules.errors import Refusal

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


def loaded(scene: AnyScene, character: Character) -> str:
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
        attempt(system.advances, scene, character)
    return _text(system.sheet(scene, character))


def attempt(work: Callable[..., object], *args: Any, **options: Any) -> None:
    """Run some work, ignoring a refusal, since only a crash shows that a pack is at fault."""
    try:
        work(*args, **options)
    except Refusal:
        return


def breaks(work: Callable[..., object], *args: Any) -> str:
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
    why = breaks(lambda: found.extend(book.problems()))
    return [*found, f"The entries do not fit together: {why}"] if why else found


def trial_of_rows(scene: AnyScene, changed: Iterable[RowDifference]) -> Iterator[str]:
    """Look up each new entry, make each new template, and open the builder."""
    system = scene.system

    def use(row: Row) -> None:
        _text(system.describe(scene.book, row))
        if row.name in system.templates(scene, row.name, npc=True):
            loaded(scene, system.from_template(scene, row.name, npc=True))

    for difference in changed:
        if difference.new and (why := breaks(use, difference.new)):
            yield f"{difference.section} › {difference.name}: {why}"
    if why := breaks(lambda: system.builder.step(scene, system.builder.start(scene))):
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
    if breaks(lambda: sheets.append(loaded(before, character))):
        # A change is not to blame for what was broken already, and may be the cure.
        return None
    fault = breaks(lambda: sheets.append(loaded(after, character)))
    named = names_in(msgspec.structs.replace(character, name="", notes=""))
    holds = list(dict.fromkeys(d.name for d in changed if fold(d.name) in named))
    return (
        AffectedCharacter(character, holds, fault)
        if holds or fault or sheets[0] != sheets[1]
        else None
    )
