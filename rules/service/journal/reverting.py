"""Putting documents back as they were, for undo and redo, while keeping people's later orders
and notes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.mechanics.calendar import LAST_SECOND
from rules.core.orders.kept_orders import with_orders_since
from rules.service.characters.stamps import EXPORTED
from rules.service.journal.entries import Change, body_of
from rules.service.storage.documents import (
    CHARACTER,
    CLOCK,
    DRAFT,
    FIGHT,
    KINDS,
    MACROS,
    OFFER,
    Clock,
    encode,
)
from rules.service.storage.transaction import Transaction

# The parts of a document that belong to one person, by any key.
_Personal = dict[Any, Any]


@dataclass(frozen=True, slots=True)
class _PersonalFields:
    """How to read and replace the fields of a document that belong to one person."""

    personal: Callable[[Any], _Personal]
    # The document with these in place of its own. One that is missing is left empty.
    with_personal: Callable[[Any, _Personal], Any]


def _orders(fight: Fight) -> _Personal:
    theirs = {
        who: (c.orders, c.later_orders, c.missed_round) for who, c in fight.combatants.items()
    }
    return {"released": fight.released} | theirs


def _with_orders(fight: Fight, orders: _Personal) -> Fight:
    combatants = {}
    for who, combatant in fight.combatants.items():
        given, later, missed = orders.get(who, (None, (), 0))
        combatants[who] = replace(combatant, orders=given, later_orders=later, missed_round=missed)
    return replace(fight, combatants=combatants, released=orders.get("released", 0))


def _with_notes(character: Character, personal: _Personal) -> Character:
    return replace(character, notes=personal.get("notes", ""))


_PERSONAL_FIELDS = {
    FIGHT.name: _PersonalFields(_orders, _with_orders),
    CHARACTER.name: _PersonalFields(lambda character: {"notes": character.notes}, _with_notes),
}


def is_personal(change: Change) -> bool:
    """Whether a change touched only one person's orders, notes, macros or draft."""
    if change.checksum is not None:
        return False
    before, after = body_of(change.before), body_of(change.after)
    if (parts := _PERSONAL_FIELDS.get(change.kind)) and before and after:
        old, new = map(KINDS[change.kind].decode, (before, after))
        return bool(parts.with_personal(old, {}) == parts.with_personal(new, {}))
    return change.kind in (MACROS.name, DRAFT.name)


def revert(tx: Transaction, change: Change) -> bool:
    """Write the document as it was before the change. False if a later change is in the way."""
    if change.checksum is not None:
        return False
    now = tx.body(change.kind, change.key)
    before, after = body_of(change.before), body_of(change.after)
    if now != after and change.kind == CLOCK.name:
        before = encode(_clock_without(*(CLOCK.decode(b or b"{}") for b in (before, after, now))))
    elif now != after:
        if change.kind in (OFFER.name, EXPORTED.name):
            # These also change outside the journal, and nothing else depends on them.
            return True
        if not (change.kind in _PERSONAL_FIELDS and now and after):
            return False
        current, recorded = map(KINDS[change.kind].decode, (now, after))
        wanted = KINDS[change.kind].decode(before) if before else None
        fits, merged = _merged(_PERSONAL_FIELDS[change.kind], current, recorded, wanted)
        if not fits:
            return False
        before = before if merged == wanted else encode(merged)
    tx.restore(change.kind, change.key, before)
    return True


def _clock_without(was: Clock, became: Clock, now: Clock) -> Clock:
    """The clock without one change. Time that has passed in other channels since is kept."""
    old, new, rests = was.rests, became.rests, now.rests
    resting = [who for who in old | new if old.get(who) != new.get(who)]
    side_by_side = was.rests_began == became.rests_began == now.rests_began
    if resting and side_by_side and all(rests.get(who) == new.get(who) for who in resting):
        return now.with_rests(rests | {who: old.get(who, 0) for who in resting})
    return Clock(min(max(now.seconds - became.seconds + was.seconds, 0), LAST_SECOND))


def _merged(parts: _PersonalFields, current: Any, recorded: Any, wanted: Any) -> tuple[bool, Any]:
    """Whether a document can be reverted, and what it then becomes.

    The change turned `wanted` into `recorded`, and the document is now `current`. Personal
    fields that have been edited since keep their current values. Any other later edit prevents
    the revert.
    """
    shared = parts.with_personal(recorded, {})
    only_personal = wanted is not None and parts.with_personal(wanted, {}) == shared
    if not only_personal and parts.with_personal(current, {}) != shared:
        return False, None
    if wanted is None:
        return True, None
    now, then, back = map(parts.personal, (current, recorded, wanted))
    since = {key: value for key, value in now.items() if value != then.get(key)}
    if only_personal:
        undone = [key for key in back if back[key] != then[key]]
        if any(_has_acted(key, recorded, current) for key in undone):
            return False, None
    elif isinstance(wanted, Fight):
        released = (back | since)["released"]
        return True, replace(with_orders_since(wanted, recorded, current), released=released)
    return True, parts.with_personal(current if only_personal else wanted, back | since)


def _has_acted(who: Any, then: object, now: object) -> bool:
    """Whether this fighter has used an Action between two versions of a fight."""
    if not (isinstance(then, Fight) and isinstance(now, Fight)):
        return False
    progress = [(fight.round, -fight.actions_left(who)) for fight in (then, now)]
    return then.id != now.id or progress[0] < progress[1]
