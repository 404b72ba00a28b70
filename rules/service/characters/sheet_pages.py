"""A character's sheet as pages that fit a phone, alike in every game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core.catalogue.glossary import glossary
from rules.core.character.effects import duration_words
from rules.core.character.model import Character
from rules.core.scene import AnyScene
from rules.core.text.health import health_bar
from rules.core.text.pages import Page, Section, in_parts
from rules.core.text.render import Arg, Text, joined, plain, render, render_lines
from rules.errors import Refusal
from rules.service import finding
from rules.service.characters import sheets
from rules.service.context import Context
from rules.systems import SYSTEMS

SUMMARY, ADVANCEMENT = "summary", "advancement"
# Each page's key, which its buttons hold, and what it says when there is nothing on it.
PAGES = {
    SUMMARY: "",
    "combat": "No figures for a fight.",
    "skills": "No skills.",
    "gear": "Nothing carried.",
    "powers": "No powers.",
    ADVANCEMENT: "",
}
MOST_ATTACKS = 3
_DEFENDS = {
    "best": "Picks the best defence unasked",
    "ask": "Is asked how to defend each time",
    "none": "Does not defend",
}


@dataclass(frozen=True, slots=True)
class SheetPart:
    """One message's worth of a page. Parts count from 0."""

    page: Page
    number: int
    parts: int


def subject(contexts: Sequence[Context], server: int, who: int) -> tuple[Context, Character]:
    """The character whose sheet a button turns, if the caller may still see them."""
    for context in contexts:
        if context.caller.server == server:
            for character in finding.visible(context):
                if character.id == who:
                    return context, character
    raise Refusal("That sheet is no longer open to you. Use /sheet again.")


def part(
    context: Context, character: Character, key: str, number: int = 0, *, shared: bool = False
) -> SheetPart:
    """A part of a page, or its last part if the page has since grown shorter."""
    if key not in PAGES:
        raise Refusal("That button no longer works. Use /sheet again.")
    character = sheets.as_read(context, character, shared=shared)
    scene = context.scene(SYSTEMS[character.system])
    page = _summary(scene, character) if key == SUMMARY else _page(scene, character, key)
    parts = in_parts(page)
    number = min(max(number, 0), len(parts) - 1)
    return SheetPart(_with_key(scene, parts[number]), number, len(parts))


def _summary(scene: AnyScene, character: Character) -> Page:
    system = scene.system
    summary = system.summary(scene, character)
    state = system.condition(scene.book, character)
    waking = f", wakes in {duration_words(state.out_for)}" if state.out_for else ""
    health = Text("{} **{}**{}", health_bar(state), state.words, waking)
    attacks = list(summary.attacks[:MOST_ATTACKS])
    if len(summary.attacks) > MOST_ATTACKS:
        attacks.append(Text("*More under Combat*"))
    defends = _DEFENDS.get(character.defence, f"Tries to {character.defence} first")
    effects, *notes = sheets.effects_and_notes(system, character)
    held = summary.in_hand
    hands = "" if held is None else Text("In hand: {}", joined(held or ["nothing"]))
    return Page(
        character.name,
        [summary.kind, health, *summary.points],
        [
            effects,
            Section("Attacks", [hands, *attacks, summary.under_attacks]),
            Section("Defences", [*summary.defences, defends * bool(system.standing_defences)]),
            Section("To spend", summary.to_spend),
            *notes,
        ],
    )


def _page(scene: AnyScene, character: Character, key: str) -> Page:
    system = scene.system
    if key == "gear":
        sections = list(system.gear(scene, character))
    else:
        every = [*system.summary(scene, character).more, *system.sheet(scene, character).sections]
        sections = [section for section in every if section.topic == key]
    if key == ADVANCEMENT:
        options = system.advances(scene, character)
        if system.condition(scene.book, character).dead:
            dead = Text("{} is dead, and can learn nothing.", character.name)
            options = Page(options.title, [dead])
        said = {render(line) for line in options.lines}
        rest = [replace(s, lines=[n for n in s.lines if render(n) not in said]) for s in sections]
        return replace(options, sections=[*options.sections, *rest])
    empty = not any(line for section in sections for line in section.lines)
    return Page(f"{character.name}: {key.title()}", [PAGES[key]] * empty, sections)


def _with_key(scene: AnyScene, page: Page) -> Page:
    """The page, ending with what its abbreviations stand for."""
    lines: list[Arg] = [*page.lines, *(n for s in page.sections for n in (s.title, *s.lines))]
    terms = glossary(scene.book).unexplained_in(plain(render_lines(lines, gm=True)))
    if not terms:
        return page
    key = joined(Text("{}\u00a0=\u00a0{}", term.short, term.name) for term in terms)
    return replace(page, sections=[*page.sections, Section("", [Text("*{}*", key)])])
