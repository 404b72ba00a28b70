"""Changing a server's packs: the plan, the trial of every sheet, and Apply."""

import asyncio
import dataclasses
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import msgspec
from msgspec.structs import replace

from rules.core.catalogue import comparison, trying_out
from rules.core.catalogue.book import Rulebook
from rules.core.catalogue.comparison import RowDifference
from rules.core.catalogue.trying_out import AffectedCharacter
from rules.core.character.model import Character
from rules.core.files.pack_file import REFUSED, check_pack_size, is_library, read_library, read_pack
from rules.core.files.reader import Reader
from rules.core.files.yaml_file import check_size
from rules.core.game import AnySystem
from rules.core.gear.plain_items import set_apart
from rules.core.prepared.pack_sections import READERS, read_back
from rules.core.scene import AnyScene
from rules.core.text.names import among, fold, listed
from rules.core.text.render import Text, render, render_lines
from rules.errors import Refusal, refuse_all
from rules.service.context import Context
from rules.service.homebrew import books, retired_rows
from rules.service.homebrew.books import MOST_BYTES
from rules.service.journal.entries import Change, body_of
from rules.service.journal.recording import announce
from rules.service.prepared import library, mentions, trials
from rules.service.reports import Report
from rules.service.storage.documents import (
    CHARACTER,
    FIGHT,
    OFFER,
    PACKS,
    PROPOSAL,
    RETIRED,
    STASH,
    TEMPLATE,
    Approval,
    Packs,
    Proposal,
    RetiredRows,
    StoredRows,
    encode,
)
from rules.service.storage.store import GMS
from rules.systems import SYSTEMS, refuse_foreign_file

NAMED_ITEMS = "Named items"
MOST_PACKS = 10
PROPOSALS_KEPT = 3
MOST_NOTES_SHOWN = 8


class Unchanged(Refusal):
    """An upload or a removal that would leave the homebrew as it is."""


@dataclass(frozen=True, slots=True)
class Plan:
    """A proposed pack that every sheet has been tried against, and what it would change."""

    proposal: Proposal
    replaces: bool
    packs: Packs
    retired: RetiredRows
    changed: list[RowDifference]
    touched: list[AffectedCharacter]
    # By encounter, the changed entries that it uses.
    encounters: dict[str, list[str]]
    # What was skipped of another program's library, and which entries will not count.
    notes: Sequence[str] = ()
    # The tables that need one which would be gone.
    broken_tables: Sequence[str] = ()
    # Whether its tables and encounters are saved as a GM's own, and the packs stay as they are.
    loose: bool = False

    @property
    def by_kind(self) -> dict[str, list[RowDifference]]:
        return {
            "new": [d for d in self.changed if not d.old],
            "changed": [d for d in self.changed if d.old and d.new],
            "withdrawn": [d for d in self.changed if not d.new],
        }

    @property
    def counts(self) -> str:
        counts = [f"{len(found)} {what}" for what, found in self.by_kind.items() if found]
        return ", ".join(counts) or "no entry differs"

    @property
    def removed_item(self) -> str:
        """The name of a named item, if taking it away is all that this does."""
        if fold(self.proposal.name) != fold(NAMED_ITEMS) or any(d.new for d in self.changed):
            return ""
        field = SYSTEMS[self.proposal.system].arms.thrown_field
        thrown = {getattr(d.old, field, "") for d in self.changed}
        gone = [d.old for d in self.changed if d.old and d.name not in thrown]
        return gone[0].name if len(gone) == 1 and gone[0].named else ""


def require_gm(context: Context) -> None:
    context.require_gm("use /homebrew")


def packs_of(context: Context, system: AnySystem) -> dict[str, StoredRows]:
    return (context.tx.get(PACKS, books.key_of(system)) or Packs()).packs


def require_uploadable(context: Context, filename: str, size: int) -> None:
    """What can be refused before the file is fetched."""
    require_gm(context)
    if is_library(context.system, filename):
        check_size(size)
    else:
        refuse_foreign_file(filename)
        check_pack_size(size)


async def plan_upload(context: Context, filename: str, content: bytes) -> Plan:
    require_gm(context)
    system, stem = context.system, PurePosixPath(filename).stem
    if is_library(system, filename):
        pack = await asyncio.to_thread(read_library, system, context.book(), filename, content)
    else:
        pack = await asyncio.to_thread(read_pack, system, context.book(), stem, content)
    rows = msgspec.json.decode(encode(pack.rows))
    plan = await _plan(context, Proposal(context.caller.user, system.key, pack.name, rows))
    return dataclasses.replace(plan, notes=[*pack.notes, *plan.notes])


async def plan_removal(context: Context, name: str, left: StoredRows | None = None) -> Plan:
    """Take a pack away, or all of it but the rows that are `left`."""
    require_gm(context)
    return await _plan(context, Proposal(context.caller.user, context.system.key, name, left or {}))


async def _plan(context: Context, proposal: Proposal) -> Plan:
    system, name = SYSTEMS[proposal.system], proposal.name
    held = packs_of(context, system)
    old_name = among("pack", held).get(name)
    if not old_name and library.is_loose(name, proposal.rows):
        return await asyncio.to_thread(_plan_loose, context, proposal)
    kept = {other: rows for other, rows in held.items() if other != old_name}
    packs = Packs(kept | {name: proposal.rows} if proposal.rows else kept)
    if encode(packs) == encode(Packs(held)):
        raise Unchanged(
            f"{name} is {'here already, just as in that file' if old_name else 'gone'}."
        )
    if len(packs.packs) > MOST_PACKS:
        raise Refusal(f"A server can have {MOST_PACKS} packs for a game. Join two, or remove one.")
    if proposal.rows and len(encode(packs)) > MOST_BYTES:
        raise Refusal(
            f"A server's packs for a game can hold {MOST_BYTES // 1000} kB in all. Shorten this "
            "one, or remove another."
        )
    retired = retired_rows.after_adding(context, system, [*held.values()], proposal.rows)
    old = trying_out.with_book(context.scene(system), context.book(system))
    everyone = _all_characters(context, system)

    def try_out() -> tuple[list[RowDifference], list[AffectedCharacter]]:
        new = books.assemble(system, packs, retired)
        changed = comparison.differences(old.book, new)
        heading = REFUSED if proposal.rows else "That pack cannot go while these depend on it:"
        known = set(trying_out.faults_of(old.book))
        refuse_all(heading, [fault for fault in trying_out.faults_of(new) if fault not in known])
        touched = list(_touched(everyone, old.book, new, changed))
        faults = trying_out.trial_of_rows(trying_out.with_book(old, new), changed)
        refuse_all(heading, [*faults, *_stranded(touched)])
        refuse_all(heading, list(trials.pack_faults(context, system, new, packs, proposal.rows)))
        return [*changed, *trials.differences(Packs(held), packs)], touched

    # A large server has hundreds of sheets to try.
    changed, touched = await asyncio.to_thread(try_out)
    # Such an upload would only move a pack to the end.
    if not changed and held.get(name) == proposal.rows:
        raise Unchanged(f"{name} is here already, just as in that file.")
    rows = [row for d in changed if d.section not in READERS for row in (d.old, d.new) if row]
    using = await asyncio.to_thread(mentions.of_rows, context, system, old.book, rows)
    broken = await asyncio.to_thread(trials.tables_broken, context, system, Packs(held), packs)
    proposal = replace(proposal, checksum=_checksum(changed))
    notes = list(trials.overshadowed(context, system, proposal.rows))
    return Plan(proposal, bool(old_name), packs, retired, changed, touched, using, notes, broken)


def _plan_loose(context: Context, proposal: Proposal) -> Plan:
    system, file = SYSTEMS[proposal.system], Packs({"": proposal.rows})
    held = packs_of(context, system)
    together = Packs(held | file.packs)
    faults = trials.pack_faults(context, system, context.book(system), together, proposal.rows)
    refuse_all(REFUSED, list(faults))
    changed = []
    for kind in library.BOTH:
        stored = kind.all(context, system)
        for key, new in kind.in_packs(file).items():
            old = read_back(kind.section, stored[key], Reader({})) if key in stored else None
            if old != new:
                changed.append(RowDifference(kind.section, old, new))
    if not changed:
        raise Unchanged(f"{proposal.name} is here already, just as in that file.")
    proposal = replace(proposal, checksum=_checksum(changed))
    return Plan(proposal, False, Packs(held), RetiredRows(), changed, [], {}, loose=True)


def _checksum(changed: Sequence[RowDifference]) -> int:
    return zlib.crc32(encode([(d.old, d.new) for d in changed]))


def _all_characters(context: Context, system: AnySystem) -> list[tuple[AnyScene, Character]]:
    """Every character and saved template of a system, each in their own fight if they have one."""
    scenes: dict[int, AnyScene] = {}
    for channel, fight in context.tx.all(FIGHT).items():
        if fight.system == system.key:
            scene = context.elsewhere(channel).scene(system)
            # Detached, since the store may move on while the trial runs.
            scenes |= dict.fromkeys(fight.combatants, trying_out.with_book(scene, scene.book))
    peace = context.scene(system)
    peace.fight = None
    everyone = [*context.tx.all(CHARACTER).values(), *peace.saved, *context.tx.all(STASH).values()]
    return [(scenes.get(c.id, peace), c) for c in everyone if c.system == system.key]


def _touched(
    everyone: Sequence[tuple[AnyScene, Character]],
    old: Rulebook,
    new: Rulebook,
    changed: Sequence[RowDifference],
) -> Iterator[AffectedCharacter]:
    for scene, character in everyone:
        before, after = trying_out.with_book(scene, old), trying_out.with_book(scene, new)
        if touched := trying_out.trial_of(before, after, CHARACTER.throwaway(character), changed):
            yield dataclasses.replace(touched, character=character)


def _stranded(touched: Sequence[AffectedCharacter]) -> list[str]:
    return [f"{t.character.name}'s sheet would not load: {t.fault}" for t in touched if t.fault]


def propose(context: Context, plan: Plan) -> int:
    """Store a proposed pack until Apply is pressed. A GM's oldest proposals are dropped."""
    require_gm(context)
    for key in list(context.tx.all(PROPOSAL, context.caller.user))[: 1 - PROPOSALS_KEPT]:
        context.tx.put(PROPOSAL, key, None)
    context.tx.put(PROPOSAL, key := context.tx.new_id(), plan.proposal)
    return key


def withdraw(context: Context, key: int) -> Proposal:
    require_gm(context)
    if (proposal := context.tx.get(PROPOSAL, key)) is None:
        raise Refusal("That preview is no longer open. /homebrew list shows how things stand.")
    context.tx.put(PROPOSAL, key, None)
    return proposal


def store(context: Context, system: AnySystem, plan: Plan) -> str:
    """Put a plan into effect. Returns a line for the GM if any plain item had to be renamed."""
    old = context.book(system)
    context.tx.put(PACKS, books.key_of(system), plan.packs if plan.packs.packs else None)
    context.tx.put(RETIRED, books.key_of(system), plan.retired if plan.retired.rows else None)
    # Another program's library lists the very things that its characters arrived with.
    if not system.inventory or is_library(system, plan.proposal.name):
        return ""
    new, renamed = context.book(system), list[str]()
    for kind in (CHARACTER, TEMPLATE, STASH):
        for key, holder in context.tx.all(kind).items():
            if holder.system != system.key:
                continue
            holder, names = set_apart(system, old, new, holder)
            if names:
                context.tx.put(kind, key, holder)
                renamed += [f"{name}, held by {holder.name}" for name in names]
    for key, offer in context.tx.all(OFFER).items():
        # An import that waits would otherwise show, and then gain, the row of that name.
        if isinstance(offer, Approval) and not offer.foreign:
            holder = CHARACTER.decode(offer.character)
            if holder.system == system.key:
                holder, names = set_apart(system, old, new, holder)
                if names:
                    waiting = replace(offer, character=msgspec.Raw(encode(holder)))
                    context.tx.put(OFFER, key, waiting)
    note = Text("Plain items of the same name stay plain: {}.", listed(renamed, "and"))
    return f"\n{render(note)}" if renamed else ""


async def apply(context: Context, key: int) -> Report:
    """Apply a proposal, trying every sheet again since play has gone on since the preview."""
    proposal = withdraw(context, key)
    plan, system = await _plan(context, proposal), SYSTEMS[proposal.system]
    if plan.proposal.checksum != proposal.checksum:
        raise Refusal("The homebrew has changed since that preview. Use the command again.")
    if plan.loose:
        return _save_loose(context, system, plan)
    renamed = store(context, system, plan)
    verb = "Removed" if not proposal.rows else "Updated" if plan.replaces else "Added"
    if plan.removed_item:
        report = announce(context, GMS, "Removed the named item **{}**.", plan.removed_item)
    else:
        report = announce(
            context, GMS, "{} the homebrew pack **{}**: {}.", verb, proposal.name, plan.counts
        )
    if plan.notes:
        report.aside += f"\n{render_lines(plan.notes[:MOST_NOTES_SHOWN])}"
    report.aside += f"{renamed}\n-# `/undo` takes it back."
    report.boards |= {at for at, f in context.tx.all(FIGHT).items() if f.system == system.key}
    return report


def _save_loose(context: Context, system: AnySystem, plan: Plan) -> Report:
    kinds = {kind.section: kind for kind in library.BOTH}
    for difference in plan.changed:
        kinds[difference.section].save(context, difference.new, system)
    saved = listed((f"the {kinds[d.section].noun} {d.name}" for d in plan.changed), "and")
    report = announce(context, GMS, "Saved {} from a file.", saved)
    report.aside += "\n-# `/undo` takes it back."
    return report


def require_playable(context: Context, changes: Sequence[Change]) -> None:
    """Refuse an undo that takes away homebrew on which a sheet has since come to depend."""
    for system in SYSTEMS.values():
        key = books.key_of(system)
        for change in changes:
            if (change.kind, change.key) == (PACKS.name, key):
                body, retired = body_of(change.after), context.tx.get(RETIRED, key) or RetiredRows()
                was = books.assemble(system, PACKS.decode(body) if body else Packs(), retired)
                touched = list(
                    _touched(_all_characters(context, system), was, context.book(system), [])
                )
                refuse_all("That cannot be undone:", _stranded(touched))
