"""Autocomplete. It offers only what the caller may see, and commands check again anyway."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Literal

from rules.core.character.edits import SHARED_FIELDS, effect_kinds
from rules.core.character.model import Character, with_distinct_names
from rules.core.combat.fight import NPCS, PLAYERS
from rules.core.combat.turns import condition
from rules.core.game import Topic, labelled
from rules.core.gear.shopping import suggest_how
from rules.core.orders.conditions import USUAL_CONDITIONS
from rules.core.orders.orders import ORDER_WORDS
from rules.core.text.lists import names_with_commas, split_last
from rules.core.text.names import fold, matching
from rules.errors import Refusal
from rules.service import finding, rolls
from rules.service.characters import met, sheets
from rules.service.context import Context
from rules.service.play import fights

MOST = 25
LabelledValue = tuple[str, str]
Given = Mapping[str, str]
Whom = Literal["own", "controlled", "readable", "anyone", "target", "fighter"]


def _same(names: Iterable[str]) -> list[LabelledValue]:
    return [(name, name) for name in names]


def _listing(context: Context, typed: str) -> tuple[str, str]:
    """The finished part of a list, and the name being typed, which may hold a comma."""

    def names() -> Iterator[str]:
        yield from (character.name for character in finding.visible(context))
        yield from names_with_commas(context.book())

    return split_last(typed, names())


def _after(head: str, found: Iterable[LabelledValue]) -> list[LabelledValue]:
    return [(head + label, head + value) for label, value in islice(found, MOST)]


def people(
    context: Context, typed: str, whom: Whom, *, groups: bool = False
) -> list[LabelledValue]:
    head, last = _listing(context, typed) if groups else ("", typed)
    found = finding.fighters(context) if whom in ("target", "fighter") else []
    if not found and whom != "fighter":
        found = finding.own(context) if whom == "own" else finding.visible(context)
    if whom == "target":
        return _after(head, _targets(context, found, last, groups))
    if whom == "readable" and not context.is_gm:
        found = [*(c for c in found if not c.npc), *met.known(context)]
    labels = {character.id: label for label, character in with_distinct_names(found)}
    if whom == "controlled":
        found = sorted(filter(context.controls, found), key=lambda c: not context.owns(c))
    names = [*(_group_names(context, whom) if groups else ()), *(labels[c.id] for c in found)]
    return _after(head, _same(matching(last, names)))


def _group_names(context: Context, whom: Whom) -> list[str]:
    found = finding.groups(context).items()
    names = [f"All {n}" for n, members in found if all(map(context.controls, members))]
    return [*names, finding.PARTY] if context.is_gm and whom != "fighter" else names


def _targets(
    context: Context, found: list[Character], typed: str, groups: bool
) -> list[LabelledValue]:
    """Foes who are standing come first, each with its health in words."""
    scene, fight = context.scene(), context.fight
    found = [c for c in found if c.system == context.system.key]
    if fight and fight.combatants:
        acting = [slot.who for slot in fight.slots[:1] if context.is_gm]
        acting += [c.id for c in found if context.owns(c) and c.id in fight.combatants]
        mine = fight.combatants[acting[0]].side if acting else NPCS if context.is_gm else PLAYERS
        sides = {c.id: fight.combatants[c.id].side == mine for c in finding.fighters(context)}
        found.sort(key=lambda c: (condition(scene, c).down, sides.get(c.id, True)))
    names = finding.named(found)
    each = [(name, c) for name in names.search(typed) if (c := names.get(name))]
    many = matching(typed, _group_names(context, "target")) if groups else []

    def label(name: str, character: Character) -> str:
        # An NPC outside this fight may have been hurt where the caller could not see.
        unseen = character.npc and not (
            context.is_gm or finding.is_seen_fighting(context, character)
        )
        return name if unseen else f"{name} · {condition(scene, character).words}"

    return [(label(name, character), name) for name, character in each] + _same(many)


def _subject(context: Context, given: Given, *, in_turn: bool) -> Character | None:
    """The character whose skills or gear to offer, if the caller may see their figures."""
    typed = given.get("character")
    try:
        if typed and not finding.named(finding.visible(context)).get(typed):
            character = finding.several(context, typed, bare_groups=True)[0]
        else:
            character = (finding.acting if in_turn else finding.chosen)(context, typed)
    except Refusal:
        return None
    return (
        character
        if context.controls(character) and character.system == context.system.key
        else None
    )


def from_system(context: Context, typed: str, given: Given, topic: Topic) -> list[LabelledValue]:
    in_turn = topic not in (
        "skill",
        "target",
        "using",
        "check modifier",
        "advance",
        "field",
        "value",
    )
    head, last = _listing(context, typed) if topic.endswith("modifier") else ("", typed)
    character = _subject(context, given, in_turn=in_turn)
    try:
        found = context.system.suggest(context.scene(), topic, character, last, given)
        pairs = [labelled(item) for item in islice(found, MOST)]
    except Refusal:
        pairs = []
    if topic == "how":
        pairs += _same(suggest_how(given.get("verb", ""), last))
    if topic == "field":
        pairs = _same(matching(last, SHARED_FIELDS)) + pairs
    return _after(head, pairs)


def player_templates(context: Context, typed: str) -> list[LabelledValue]:
    return _templates(context, typed, npc=False) + (
        npc_templates(context, typed) if context.is_gm else []
    )


def npc_templates(context: Context, typed: str) -> list[LabelledValue]:
    return _templates(context, typed, npc=True)


def _templates(context: Context, typed: str, *, npc: bool) -> list[LabelledValue]:
    scene, npc = context.scene(), npc and context.is_gm
    saved = finding.named(scene.saved).search(typed) if npc else []
    return _same(dict.fromkeys([*saved, *context.system.templates(scene, typed, npc=npc)]))


def macros(context: Context, typed: str) -> list[LabelledValue]:
    saved = rolls.macros(context)
    return [(f"{name}: {saved[name]}", name) for name in matching(typed, saved)]


def dice(context: Context, typed: str) -> list[LabelledValue]:
    """What was typed comes first, or sending would pick a macro in its place."""
    found = macros(context, typed)
    return [(typed, typed), *found] if found and typed.strip() else found


def entries(context: Context, typed: str) -> list[LabelledValue]:
    return _same(sheets.lookup_names(context, typed))


def standing_defences(context: Context, typed: str) -> list[LabelledValue]:
    return _same(matching(typed, context.system.standing_defences))


def kinds_of_roll(context: Context, typed: str) -> list[LabelledValue]:
    head, last = _listing(context, typed)
    return _after(head, _same(effect_kinds(context.scene()).search(last)))


def effects(context: Context, typed: str) -> list[LabelledValue]:
    names = [e.name for c in finding.visible(context) for e in c.effects] if context.is_gm else []
    names += context.system.named_effects(context.scene().book)
    found = matching(typed, dict.fromkeys(names))
    return _same(dict.fromkeys([typed, *found] if typed.strip() else found))


def sides(context: Context, typed: str) -> list[LabelledValue]:
    fight = context.fight
    used = [c.side for c in fight.combatants.values()] if fight and context.is_gm else []
    return _same(matching(typed, dict.fromkeys([PLAYERS, NPCS, *used])))


def fight_channels(context: Context, typed: str) -> list[LabelledValue]:
    return _same(fights.fight_names(context).search(typed)) if context.is_gm else []


def order_targets(context: Context, typed: str) -> list[LabelledValue]:
    only = "only " if typed.lower().startswith("only ") else ""
    head, last = _listing(context, typed[len(only) :])
    mapped = context.fight and context.fight.map
    ways = {} if mapped or head else {"any": "whoever is standing"}
    ways |= {
        "nearest": "whoever is, each time",
        "weakest": "whoever looks worst hurt",
        "random": "anew for each attack",
    }
    picks = [(f"{w} · {whom}", w) for w, whom in ways.items() if w.startswith(fold(last))]
    picks = [] if only else picks
    named = people(context, last, "target")
    # The usual choice, then names, which a phone shows without scrolling.
    room = MOST - len(picks)
    return _after(only + head, picks[:1] + named[:room] + picks[1:])


def order_conditions(context: Context, typed: str) -> list[LabelledValue]:
    return _same(matching(typed, USUAL_CONDITIONS))


def order_steps(context: Context, typed: str, given: Given) -> list[LabelledValue]:
    head, last = _listing(context, typed)
    before, verb, power = typed.lower().rpartition("cast ")
    if verb and "," in power and not _listing(context, power)[0]:
        head, last = typed[: len(before)], typed[len(before) :]
    if fold(last).startswith("cast"):
        powers = from_system(context, last[4:].strip(), given, "power")
        return _after(f"{head}cast ", powers)
    if fold(last).partition(" ")[0] == "use" and "use" in context.system.gear_verbs:
        items = from_system(context, last[4:].strip(), {**given, "verb": "use"}, "item")
        word = [("use", "use")] if fold(last) == "use" else []
        return _after(head, word) + _after(f"{head}use ", items)
    words = matching(last, ORDER_WORDS)
    return _after(head, _same(words) + from_system(context, last, given, "action"))
