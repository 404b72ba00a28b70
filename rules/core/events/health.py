"""The facts of damage, healing, falling and conditions.

They come from comparing a character before and after each change, so no rule can leave one out.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules.core.character.model import Character
from rules.core.events.facts import WHOLE, Dealt, Fact, Kind, fact
from rules.core.events.kinds import Health

if TYPE_CHECKING:
    from rules.core.game import AnySystem


def health_facts(
    system: "AnySystem",
    book: object,
    before: Character,
    after: Character,
    doer: Character | None,
    cause: str,
    dealt: Dealt | None,
) -> Iterator[Fact | Health]:
    """The facts and then, after a fall, a death or a return, the health that they were left in.

    Players learn nothing of a hidden NPC, nor what armour let through to any NPC.
    """
    unseen = WHOLE * after.hidden
    lost = {dealt.unit: dealt.amount} if dealt else system.damage_between(book, before, after)
    damage = {unit: n for unit, n in lost.items() if n}
    had, has = (system.states(c) | {effect.name for effect in c.effects} for c in (before, after))
    # Someone can fall with no damage and no new state, as when their Con is lowered.
    was, now = system.condition(book, before), system.condition(book, after)
    for unit, amount in damage.items():
        if amount < 0 and now.dead:
            # A failed resuscitation has healed nobody.
            continue
        kind: Kind = "damaged" if amount > 0 else "healed"
        secret = WHOLE * after.npc
        yield fact(kind, doer, after, secret=secret, amount=abs(amount), what=cause, unit=unit)
        if dealt and dealt.how:
            # Its unit marks it as part of the harm.
            yield fact("condition gained", doer, after, secret=secret, what=dealt.how, unit=unit)
    if not now.dead:
        for name in sorted(had ^ has):
            kind = "condition gained" if name in has else "condition lost"
            yield fact(kind, doer, after, secret=unseen, what=name)
    if was.dead and not now.dead:
        yield fact("revived", doer, after, secret=unseen, what=cause)
    if was.down != now.down:
        yield fact("fell" if now.down else "recovered", doer, after, secret=unseen, what=cause)
    if now.dead and not was.dead:
        yield fact("died", doer, after, secret=unseen, what=cause)
    if (was.down, was.dead) != (now.down, now.dead):
        yield Health(after, now)
