"""Autocomplete. It offers only what the caller may see, and commands check again anyway."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Literal

from rules.core.character import Character, told_apart
from rules.core.edits import SHARED_FIELDS, effect_kinds
from rules.core.fight import NPCS, PLAYERS
from rules.core.mechanics.gear import suggest_how
from rules.core.names import fold, matching
from rules.core.orders import ORDER_WORDS
from rules.core.system import Topic, labelled
from rules.core.turns import condition
from rules.errors import Refusal
from rules.service import fights, finding, rolls, sheets
from rules.service.table import Table

MOST = 25
Suggestion = tuple[str, str]
Given = Mapping[str, str]
Whom = Literal["own", "controlled", "readable", "anyone", "target", "fighter"]


def _same(names: Iterable[str]) -> list[Suggestion]:
    return [(name, name) for name in names]


def _listing(typed: str) -> tuple[str, str]:
    """What has been typed before the last comma, and after it."""
    head, comma, last = typed.rpartition(",")
    return f"{head.strip()}, " if comma else "", last.strip()


def _after(head: str, found: Iterable[Suggestion]) -> list[Suggestion]:
    return [(head + label, head + value) for label, value in islice(found, MOST)]


def people(table: Table, typed: str, whom: Whom, *, groups: bool = False) -> list[Suggestion]:
    head, last = _listing(typed) if groups else ("", typed)
    found = finding.fighters(table) if whom in ("target", "fighter") else []
    if not found and whom != "fighter":
        found = finding.own(table) if whom == "own" else finding.visible(table)
    if whom == "target":
        return _after(head, _targets(table, found, last, groups))
    labels = {character.id: label for label, character in told_apart(found)}
    if whom == "controlled":
        found = sorted(filter(table.controls, found), key=lambda c: not table.owns(c))
    elif whom == "readable":
        found = [c for c in found if table.is_gm or not c.npc]
    names = [*(_group_names(table, whom) if groups else ()), *(labels[c.id] for c in found)]
    return _after(head, _same(matching(last, names)))


def _group_names(table: Table, whom: Whom) -> list[str]:
    found = finding.groups(table).items()
    names = [f"All {n}" for n, members in found if all(map(table.controls, members))]
    return [*names, finding.PARTY] if table.is_gm and whom != "fighter" else names


def _targets(table: Table, found: list[Character], typed: str, groups: bool) -> list[Suggestion]:
    """Foes who are standing come first, each with its health in words."""
    scene, fight = table.scene(), table.fight
    found = [c for c in found if c.system == table.system.key]
    if fight and fight.combatants:
        acting = [slot.who for slot in fight.slots[:1] if table.is_gm]
        acting += [c.id for c in found if table.owns(c) and c.id in fight.combatants]
        mine = fight.combatants[acting[0]].side if acting else NPCS if table.is_gm else PLAYERS
        sides = {who: combatant.side == mine for who, combatant in fight.combatants.items()}
        found.sort(key=lambda c: (not condition(scene, c).can_act, sides.get(c.id, True)))
    names = finding.named(found)
    each = [(name, c) for name in names.search(typed) if (c := names.get(name))]
    many = matching(typed, _group_names(table, "target")) if groups else []
    return [(f"{name} · {condition(scene, c).words}", name) for name, c in each] + _same(many)


def _subject(table: Table, given: Given, *, in_turn: bool) -> Character | None:
    """The character whose skills or gear to offer, if the caller may see their figures."""
    typed = given.get("character")
    try:
        if typed and not finding.named(finding.visible(table)).get(typed):
            character = finding.several(table, typed, bare_groups=True)[0]
        else:
            character = (finding.acting if in_turn else finding.chosen)(table, typed)
    except Refusal:
        return None
    return character if table.controls(character) and character.system == table.system.key else None


def from_system(table: Table, typed: str, given: Given, topic: Topic) -> list[Suggestion]:
    in_turn = topic not in (
        "skill",
        "target",
        "using",
        "check modifier",
        "advance",
        "field",
        "value",
    )
    head, last = _listing(typed) if topic.endswith("modifier") else ("", typed)
    character = _subject(table, given, in_turn=in_turn)
    try:
        found = table.system.suggest(table.scene(), topic, character, last, given)
        pairs = [labelled(item) for item in islice(found, MOST)]
    except Refusal:
        pairs = []
    if topic == "how":
        pairs += _same(suggest_how(given.get("verb", ""), last))
    if topic == "field":
        pairs = _same(matching(last, SHARED_FIELDS)) + pairs
    return _after(head, pairs)


def player_templates(table: Table, typed: str) -> list[Suggestion]:
    return _templates(table, typed, npc=False) + (
        npc_templates(table, typed) if table.is_gm else []
    )


def npc_templates(table: Table, typed: str) -> list[Suggestion]:
    return _templates(table, typed, npc=True)


def _templates(table: Table, typed: str, *, npc: bool) -> list[Suggestion]:
    scene, npc = table.scene(), npc and table.is_gm
    saved = finding.named(scene.saved).search(typed) if npc else []
    return _same(dict.fromkeys([*saved, *table.system.templates(scene, typed, npc=npc)]))


def macros(table: Table, typed: str) -> list[Suggestion]:
    saved = rolls.macros(table)
    return [(f"{name}: {saved[name]}", name) for name in matching(typed, saved)]


def dice(table: Table, typed: str) -> list[Suggestion]:
    """What was typed comes first, or sending would pick a macro in its place."""
    found = macros(table, typed)
    return [(typed, typed), *found] if found and typed.strip() else found


def entries(table: Table, typed: str) -> list[Suggestion]:
    return _same(sheets.lookup_names(table, typed))


def standings(table: Table, typed: str) -> list[Suggestion]:
    return _same(matching(typed, table.system.standings))


def kinds_of_roll(table: Table, typed: str) -> list[Suggestion]:
    head, last = _listing(typed)
    return _after(head, _same(effect_kinds(table.scene()).search(last)))


def effects(table: Table, typed: str) -> list[Suggestion]:
    names = [e.name for c in finding.visible(table) for e in c.effects] if table.is_gm else []
    found = matching(typed, dict.fromkeys(names))
    return _same(dict.fromkeys([typed, *found] if typed.strip() else found))


def sides(table: Table, typed: str) -> list[Suggestion]:
    fight = table.fight
    used = [c.side for c in fight.combatants.values()] if fight and table.is_gm else []
    return _same(matching(typed, dict.fromkeys([PLAYERS, NPCS, *used])))


def fight_channels(table: Table, typed: str) -> list[Suggestion]:
    return _same(fights.fight_names(table).search(typed)) if table.is_gm else []


def order_targets(table: Table, typed: str) -> list[Suggestion]:
    anyone = [("any · the first foe standing", "any")] if "any".startswith(fold(typed)) else []
    return anyone + people(table, typed, "target")


def order_steps(table: Table, typed: str, given: Given) -> list[Suggestion]:
    head, last = _listing(typed)
    if fold(last).startswith("cast"):
        powers = from_system(table, last[4:].strip(), given, "power")
        return _after(f"{head}cast ", powers)
    words = matching(last, ORDER_WORDS)
    return _after(head, _same(words) + from_system(table, last, given, "action"))
