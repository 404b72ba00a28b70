"""The page that shows a GM what a pack would change, and whom it affects."""

from collections.abc import Iterator, Sequence

from rules.core.catalogue.comparison import RowDifference
from rules.core.gear.stash import NAME as STASH_NAME
from rules.core.prepared.pack_sections import READERS
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg, Text, joined
from rules.service.homebrew.pack_changes import Plan
from rules.systems import SYSTEMS

FIELDS_IN_A_LINE = 8
MOST_FIELDS_SHOWN = 32
MOST_HELD_SHOWN = 8
MOST_NAMES_SHOWN = 20


def preview(plan: Plan) -> Page:
    proposal, kinds = plan.proposal, plan.by_kind
    verb = "Remove" if not proposal.rows else "Update" if plan.replaces else "Add"
    verb = "Save" if plan.loose else verb
    held = any(difference.section not in READERS for difference in kinds["withdrawn"])
    kept = ["Whoever has one keeps it. Nobody else can get it."] * held
    used = {name for names in plan.encounters.values() for name in names}
    if any(difference.name in used for difference in kinds["withdrawn"]):
        kept.append("As an encounter's loot it becomes a plain item. Its NPCs may need mending.")
    sections = [
        Section("From the file", [Text("{}", note) for note in plan.notes]),
        Section("New", _by_section(kinds["new"])),
        Section("Changed", [line for changed in kinds["changed"] for line in _change(changed)]),
        Section("Withdrawn", [*_by_section(kinds["withdrawn"]), *kept]),
        Section("Affects", _affected(plan) or ["Nobody's sheet."]),
    ]
    lines = [f"{SYSTEMS[proposal.system].title}: {plan.counts}."]
    title = f"Remove {plan.removed_item}?" if plan.removed_item else f"{verb} {proposal.name}?"
    return Page(title, lines, sections)


def _in_lines(head: Arg, names: Sequence[str]) -> Iterator[Arg]:
    """Short lines, since a message can be broken only between them."""
    comma = "; " if any("," in name for name in names) else ", "
    for at in range(0, len(names), 20):
        yield Text("{}: {}", head, joined(names[at : at + 20], comma))


def _by_section(changed: Sequence[RowDifference]) -> list[Arg]:
    lines: list[Arg] = []
    for section in dict.fromkeys(difference.section for difference in changed):
        names = [difference.name for difference in changed if difference.section == section]
        if len(names) > MOST_NAMES_SHOWN:
            names[MOST_NAMES_SHOWN - 1 :] = [f"and {len(names) - MOST_NAMES_SHOWN + 1:,} more"]
        lines += _in_lines(heading_of(section), names)
    return lines


def heading_of(section: str) -> str:
    return section.replace("_", " ").capitalize().replace("Npc", "NPC")


def _change(difference: RowDifference) -> Iterator[Arg]:
    fields = list(difference.fields())
    if len(fields) > MOST_FIELDS_SHOWN:
        fields[MOST_FIELDS_SHOWN - 1 :] = [f"{len(fields) - MOST_FIELDS_SHOWN + 1} more"]
    for at in range(0, len(fields) or 1, FIELDS_IN_A_LINE):
        yield Text("**{}**: {}", difference.name, joined(fields[at : at + FIELDS_IN_A_LINE]))


def _affected(plan: Plan) -> list[Arg]:
    """Lines that say whom a pack affects. Characters affected alike share a line."""
    alike: dict[str, list[str]] = {}
    for one in plan.touched:
        why = ", ".join(one.holds[:MOST_HELD_SHOWN]) or "Other figures"
        template = "" if one.character.id or one.character.name == STASH_NAME else " (template)"
        alike.setdefault(why, []).append(one.character.name + template)
    for encounter, used in plan.encounters.items():
        alike.setdefault(", ".join(used[:MOST_HELD_SHOWN]), []).append(f"{encounter} (encounter)")
    if plan.broken_tables:
        alike["Could no longer be rolled"] = list(plan.broken_tables)
    return [line for why, names in alike.items() for line in _in_lines(Text("**{}**", why), names)]
