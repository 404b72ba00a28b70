"""Saving, changing, showing and deleting an encounter. All of it is for the GMs alone."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from rules.core.catalogue.book import Rulebook
from rules.core.combat.fight import Fight
from rules.core.gear.loot import as_listed, plain_note, split_loot
from rules.core.map import on_demand as maps
from rules.core.map.stored import Map
from rules.core.prepared import capture, npc_orders, plans, staging
from rules.core.prepared.pack_sections import read_opening
from rules.core.prepared.stored import Encounter, EncounterMap, Npcs
from rules.core.text.names import Names, among, clean_name, fold, listed, shortened
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg, Text, joined, plural, render_lines
from rules.core.text.slips import slip_note
from rules.errors import Refusal
from rules.service import suggestions
from rules.service.context import Context
from rules.service.journal.recording import announce
from rules.service.prepared import library, mentions, trials
from rules.service.reports import Report
from rules.service.storage import pictures
from rules.service.storage.store import GMS
from rules.service.suggestions import LabelledValue

# What takes an encounter's opening words, loot or surprise away.
NONE = "none"
MOST_SHOWN, LONGEST_SHOWN = 10, 300
_NONE_YET = (
    "This game has no encounters yet. Make one with /encounter add, or /encounter save a fight."
)


def require_gm(context: Context) -> None:
    context.require_gm("use /encounter")


def find(context: Context, typed: str) -> Encounter:
    require_gm(context)
    if not (every := library.encounters.all(context)):
        raise Refusal(_NONE_YET)
    return library.encounters.names(every).find(typed)


def suggest(context: Context, typed: str) -> list[LabelledValue]:
    every = library.encounters.all(context) if context.is_gm else {}
    return [(name, name) for name in library.encounters.names(every).search(typed)]


def _named_or_new(context: Context, name: str) -> Encounter:
    """Only a whole name will do, since part of one may be meant as a new one."""
    require_gm(context)
    return library.encounters.all(context).get(fold(name)) or Encounter(name=clean_name(name))


async def _keep(context: Context, encounter: Encounter, did: str, advice: Arg = "") -> Report:
    await asyncio.to_thread(trials.rehearsal, context, context.system, encounter)
    return _keep_untried(context, encounter, did, advice)


def _keep_untried(context: Context, encounter: Encounter, did: str, advice: Arg = "") -> Report:
    every = library.encounters.all(context)
    library.encounters.save(context, encounter)
    did = did if fold(encounter.name) in every else "Saved"
    report = announce(context, GMS, "{} the encounter **{}**.", did, encounter.name)
    lines = [*_npc_lines(encounter, MOST_SHOWN), *_setting_lines(context, encounter), advice]
    if slip := slip_note(encounter.name, (other.name for other in every.values())):
        lines.insert(0, slip)
    report.aside += f"\n{render_lines(lines)}"
    return report


def _with_details(
    book: Rulebook,
    encounter: Encounter,
    opening: str | None,
    loot: str | None,
    surprised: str | None,
) -> Encounter:
    def given(typed: str) -> str:
        return "" if fold(typed) == NONE else typed

    if opening is not None:
        encounter = replace(encounter, opening=read_opening(given(opening)))
    if loot is not None:
        pieces = (as_listed(book, piece) for piece in split_loot(book, given(loot)))
        encounter = replace(encounter, loot=tuple(pieces))
    if surprised is not None:
        encounter = replace(encounter, surprised=given(surprised) and clean_name(surprised))
    return encounter


async def save(
    context: Context, name: str, opening: str | None, loot: str | None, surprised: str | None
) -> Report:
    """Keep this channel's fight. What a fight does not hold carries over from a namesake."""
    old = _named_or_new(context, name)
    if (fight := context.fight) is None:
        raise Refusal(
            "There is no fight here to save. Set one up in a private channel, or build the "
            "encounter with /encounter add, which tells the players nothing."
        )
    new = await asyncio.to_thread(
        capture.encounter_of, context.scene(), clean_name(name), old.party_at
    )
    sides = {fold(combatant.side) for combatant in fight.combatants.values()} | {"players"}
    new = replace(
        new,
        about=old.about,
        opening=old.opening,
        loot=new.loot or old.loot,
        surprised=old.surprised if fold(old.surprised) in sides else "",
    )
    healed = "The NPCs are saved healed, with no effects. " if fight.round else ""
    still_open = Text(
        "-# {}This fight is still open: `/init end` it before you `/encounter start`.", healed
    )
    advice = joined([_unsaid(context, fight), _unaimed(context), still_open], "\n")
    new = _with_details(context.book(), new, opening, loot, surprised)
    return await _keep(context, new, "Replaced", advice)


def _unsaid(context: Context, fight: Fight) -> Arg:
    """A line on the words that wait in NPCs' orders, which an encounter does not hold."""
    speakers = [
        npc.name
        for who, combatant in fight.combatants.items()
        if (npc := context.character(who)).npc and any(o.say for o in combatant.all_orders)
    ]
    names = listed(speakers, "and")
    return names and Text(
        "The words in the orders of {} are left out. To keep them, put them in `opening`.", names
    )


def _unaimed(context: Context) -> Arg:
    """A line on the orders that name a player's character, whom no encounter holds."""
    scene = context.scene()
    aimed = (c.name for c in scene.fighters() if c.npc and npc_orders.name_a_player(scene, c))
    names = listed(aimed, "and")
    return names and Text(
        "The orders of {} name a player's character. An encounter is for any party, so that "
        "target is now any foe, and a condition on them is left out.",
        names,
    )


async def add(context: Context, name: str, entry: Npcs) -> Report:
    encounter = _named_or_new(context, name)
    if not entry.label:
        raise Refusal("Name a template, or say what an NPC of your own is called.")
    if entry.character:
        kept = trials.kept_npcs(context, context.system)
        found = Names("NPC", ((npc.name, npc) for npc in kept)).find(entry.character)
        entry = replace(entry, character=found.name)
    if entry.template:
        entry = replace(entry, template=_whole_template_name(context, entry.template))
    advice = Text("-# The players are told nothing until `/encounter start`.")
    changed = replace(encounter, npcs=(*encounter.npcs, entry))
    changed, _ = await asyncio.to_thread(mentions.follow_numbers, context, encounter, changed)
    return await _keep(context, changed, "Changed", advice)


def _whole_template_name(context: Context, typed: str) -> str:
    """So that a template which is added later cannot change what part of a name means."""
    offered = among("template", (name for _, name in suggestions.npc_templates(context, typed)))
    found = offered.matches(typed)
    return found[0][0] if len(found) == 1 else typed


def _numbers(encounter: Encounter) -> dict[int, range]:
    """By each entry's place, its NPCs' numbers among those of their name, with the hidden last."""
    numbers, taken = {}, Counter[str]()
    labels = {at: entry.label for at, entry in enumerate(encounter.npcs)}
    hidden = {at for at, entry in enumerate(encounter.npcs) if entry.hidden}
    for at in chain.from_iterable(staging.numbering_order(labels, hidden)):
        first = taken[key := fold(labels[at])] + 1
        taken[key] += encounter.npcs[at].count
        numbers[at] = range(first, taken[key] + 1)
    return numbers


def _labels(encounter: Encounter) -> list[str]:
    """Each entry's. Entries that share a name have their NPCs' numbers."""
    labels = [entry.label for entry in encounter.npcs]
    sharing = Counter(map(fold, labels))
    for at, numbers in _numbers(encounter).items():
        if sharing[fold(labels[at])] > 1:
            labels[at] += f" {numbers[0]}" + f"–{numbers[-1]}" * (len(numbers) > 1)
    return labels


def _members(encounter: Encounter) -> Names[tuple[int, int]]:
    """The entry of each NPC who is one of several alike, and their place in it."""
    groups = ((at, numbers) for at, numbers in _numbers(encounter).items() if len(numbers) > 1)
    named = (
        (f"{encounter.npcs[at].label} {number}", (at, place))
        for at, numbers in groups
        for place, number in enumerate(numbers)
    )
    return Names("NPC in that encounter", named)


def _entries(encounter: Encounter) -> Names[int]:
    labels = enumerate(_labels(encounter))
    return Names("NPC in that encounter", ((label, at) for at, label in labels))


def suggest_npcs(context: Context, typed: str, name: str) -> list[LabelledValue]:
    encounter = library.encounters.all(context).get(fold(name)) if context.is_gm else None
    if encounter is None:
        return []
    # One NPC's name comes first, or Enter would take their whole group.
    members = _members(encounter)
    one = [typed.strip()] if members.get(typed) is not None else []
    return [(label, label) for label in dict.fromkeys([*one, *_entries(encounter).search(typed)])]


async def remove_npcs(context: Context, name: str, typed: str) -> Report:
    """It is not tried out, so that an encounter with two faults can be mended."""
    encounter = find(context, name)
    npcs, entries = list(encounter.npcs), _entries(encounter)
    if entries.get(typed) is None and (member := _members(encounter).get(typed)):
        (at, place), count = member, 1
        npcs[at] = _one_fewer(context, encounter, npcs[at], place)
    else:
        at, place = entries.find(typed), 0
        count = npcs.pop(at).count
    first = sum(entry.count for entry in npcs[:at]) + place
    changed, lost = await asyncio.to_thread(
        mentions.follow_numbers,
        context,
        encounter,
        replace(encounter, npcs=tuple(npcs)),
        range(first, first + count),
    )
    names = listed(dict.fromkeys(lost), "and")
    advice = names and Text(
        "The orders of {} named an NPC who has been taken out, so they have changed.", _cut(names)
    )
    return _keep_untried(context, changed, "Changed", advice)


def _one_fewer(context: Context, encounter: Encounter, entry: Npcs, place: int) -> Npcs:
    """If each of them has a square, the rest keep theirs."""
    at = entry.at
    if encounter.map and at:
        with suppress(Refusal):
            grid = plans.map_from(context.system.measures, encounter.map)
            if len(squares := maps.squares.read_squares(grid, at)) == entry.count:
                del squares[place]
                at = ", ".join(square.name for square in squares)
    return replace(entry, count=entry.count - 1, at=at)


async def set_details(
    context: Context, name: str, opening: str | None, loot: str | None, surprised: str | None
) -> Report:
    encounter = find(context, name)
    if (opening, loot, surprised) == (None, None, None):
        raise Refusal("Say what to change: opening, loot or surprised.")
    changed = _with_details(context.book(), encounter, opening, loot, surprised)
    return await _keep(context, changed, "Changed")


def planned_map(context: Context, name: str, edit: plans.MapEdit) -> Map:
    return plans.edited(context.system.measures, _named_or_new(context, name).map, edit)


async def set_map(
    context: Context, name: str, edit: plans.MapEdit, picture: bytes, party_at: str | None
) -> Report:
    """Give an encounter a map, or change the parts of its map that are named."""
    encounter, made = _named_or_new(context, name), planned_map(context, name, edit)
    if encounter.map and edit == plans.MapEdit() and not (picture or party_at):
        raise Refusal("Say what to change: size, scale, picture, file, fog or party_at.")
    if picture:
        made = replace(made, background=pictures.keep(context, picture, context.caller.user))
    new, npcs = plans.as_written(made), encounter.npcs
    if party_at is None:
        party_at = NONE if edit.plan and plans.party_squares(new) else encounter.party_at
    if encounter.map:
        old = plans.as_written(plans.map_from(context.system.measures, encounter.map))
        advice = _lost_with_size(old, new, edit)
    else:
        # A distance means nothing on a map.
        placed = (label for label, entry in zip(_labels(encounter), npcs, strict=True) if entry.at)
        names, npcs = listed(placed, "and"), tuple(replace(entry, at="") for entry in npcs)
        advice = names and Text(
            "The distance given for {} is dropped. On a map they start on their side's edge.",
            _cut(names),
        )
    party_at = "" if fold(party_at) == NONE else party_at
    changed = replace(encounter, map=new, party_at=party_at, npcs=npcs)
    changed, _ = await asyncio.to_thread(mentions.follow_numbers, context, encounter, changed)
    return await _keep(context, changed, "Changed", advice)


def _lost_with_size(old: EncounterMap, new: EncounterMap, edit: plans.MapEdit) -> Arg:
    """A line on what could not be carried over to a map of another size."""
    if _size_of(old) == _size_of(new):
        return ""
    lost = {"plan": old.plan and not edit.plan, "picture": old.picture and not new.picture}
    parts = listed((part for part, gone in lost.items() if gone), "and")
    states = [parts and f"without the old {parts}"]
    states += ["all under fog"] if old.fog and edit.fog is None else []
    told = ", and ".join(filter(None, states))
    return told and Text("At its new size the map is {}. `/undo` takes that back.", told)


def _size_of(grid: EncounterMap) -> str:
    return f"{len(grid.plan[0])}x{len(grid.plan)}" if grid.plan else grid.size


def delete(context: Context, name: str) -> Report:
    encounter = find(context, name)
    library.encounters.remove(context, encounter.name)
    report = announce(context, GMS, "Deleted the encounter **{}**.", encounter.name)
    if fold(encounter.name) in library.encounters.all(context):
        report.aside += " A pack has one of that name, which now counts."
    report.aside += "\n-# `/undo` brings it back."
    return report


def listing(context: Context) -> Page:
    require_gm(context)
    every, saved = library.encounters.all(context), library.encounters.saved(context)
    lines: list[Arg] = [
        Text(
            "**{}**: {}",
            every[key].name,
            joined(
                [
                    plural(sum(entry.count for entry in every[key].npcs), "NPC"),
                    "map" if every[key].map else "",
                    "" if key in saved else "from a pack",
                ]
            ),
        )
        for key in sorted(every)
    ]
    return Page(f"Encounters for {context.system.title}", lines or [_NONE_YET])


async def page(context: Context, name: str) -> Page:
    encounter = find(context, name)
    fault = await asyncio.to_thread(trials.fault_of, context, context.system, encounter)
    sections = [
        Section("Needs mending", fault.splitlines()),
        Section("NPCs", list(_npc_lines(encounter, len(encounter.npcs)))),
        Section("Setting", list(_setting_lines(context, encounter))),
    ]
    return Page(encounter.name, [encounter.about] if encounter.about else [], sections)


def _npc_lines(encounter: Encounter, most: int) -> Iterator[Arg]:
    for entry, label in zip(encounter.npcs[:most], _labels(encounter), strict=False):
        orders = entry.orders and npc_orders.in_words(entry.orders)
        facts = [
            entry.template if entry.name else "",
            f"for {entry.side}" if entry.side else "",
            "hidden" if entry.hidden else "",
            f"at {_cut(entry.at)}" if entry.at else "",
            _cut(entry.figures),
            f"orders: {_cut(orders)}" if orders else "",
        ]
        count = f" ×{entry.count}" if entry.count > 1 and label == entry.label else ""
        yield joined([Text("**{}**{}", label, count), *facts])
    if len(encounter.npcs) > most:
        yield f"… and {len(encounter.npcs) - most} more."


def _setting_lines(context: Context, encounter: Encounter) -> Iterator[Arg]:
    if grid := encounter.map:
        squares = encounter.party_at or plans.party_squares(grid)
        party = f"party at {_cut(squares)}" if squares else ""
        # A file from another server names a picture that is not here.
        pictured = context.tx.get(pictures.PICTURE, grid.picture) is not None
        extras = ["fog" if grid.fog else "", "picture" if pictured else "", party]
        yield joined(["Map", _size_of(grid), grid.scale, *extras])
    entries = [entry for typed in encounter.loot for entry in split_loot(context.book(), typed)]
    details = {
        "Surprised": encounter.surprised,
        "Loot": "; ".join(entries),
        "Opening words": encounter.opening,
    }
    yield from (Text("{}: {}", what, _cut(text)) for what, text in details.items() if text)
    if entries and (note := plain_note(context.scene(), entries)):
        yield note
    if warning := trials.dead_npcs(context, encounter):
        yield warning


def _cut(text: str) -> str:
    return shortened(text, LONGEST_SHOWN)
