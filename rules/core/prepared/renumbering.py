"""Keeping an encounter's orders on the same NPCs when a change gives those new numbers."""

from collections.abc import Container

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.prepared import npc_orders
from rules.core.prepared.stored import Encounter, NpcOrders
from rules.core.scene import AnyScene


def without_orders(encounter: Encounter) -> Encounter:
    return replace(encounter, npcs=tuple(replace(entry, orders=None) for entry in encounter.npcs))


def npcs_of(staged: AnyScene) -> list[Character]:
    """In the order of the encounter's entries."""
    return [staged[who] for who in staged.current_fight.combatants if staged[who].npc]


def followed(
    before: AnyScene, after: AnyScene, changed: Encounter, gone: Container[int]
) -> tuple[Encounter, list[str]]:
    """The changed encounter with its orders reworded, and the entries that have lost a target.

    The scenes hold it as it was and as it will be, and the first is changed. `gone` are the places,
    among its NPCs, of those who were taken out. Any new NPCs come last.
    """
    left = [npc for place, npc in enumerate(npcs_of(before)) if place not in gone]
    old = _orders(before, left)
    combatants = before.current_fight.combatants
    ids = {npc.id for npc in left}
    staying = {who: c for who, c in combatants.items() if who in ids or not before[who].npc}
    before.fight = replace(before.current_fight, combatants=staying)
    without_them = _orders(before, left)
    for npc, renamed in zip(left, npcs_of(after), strict=False):
        before.put(replace(before[npc.id], name=renamed.name))
    new = _orders(before, left)
    entries, lost, first = [], [], 0
    for entry in changed.npcs:
        members = range(first, min(first + entry.count, len(left)))
        first += entry.count
        if any(old[at] != without_them[at] for at in members):
            lost.append(entry.label)
        # Orders that still mean the same keep the GM's own words.
        reworded = next((new[at] for at in members if new[at] != old[at]), None)
        entries.append(replace(entry, orders=reworded) if reworded else entry)
    return replace(changed, npcs=tuple(entries)), lost


def _orders(scene: AnyScene, npcs: list[Character]) -> list[NpcOrders | None]:
    return [npc_orders.of(scene, npc) for npc in npcs]
