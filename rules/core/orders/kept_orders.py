"""Keeping the orders that people have given since a play that is taken back or played again."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.combat.fight import Fight, Orders


def with_orders_since(wanted: Fight, recorded: Fight, current: Fight) -> Fight:
    """`wanted`, which is to replace `recorded`, with the orders that were given or withdrawn
    between `recorded` and `current`."""
    combatants = dict(wanted.combatants)
    for who in combatants.keys() & recorded.combatants.keys() & current.combatants.keys():
        back, then, now = (f.combatants[who].all_orders for f in (wanted, recorded, current))
        if new := [given for given in now if _as_given(given) not in map(_as_given, then)]:
            first = new[0].round
            later = [_with_words_of(back, then, given) for given in now if given.round >= first]
        elif then and not now:
            # They were withdrawn only from the Round that was then to come.
            first, later = current.round_to_order(who), []
            back = tuple(replace(given, repeat=False) for given in back)
        else:
            continue
        # Orders that are done with this Round may still go on into the next.
        earlier = [one for one in back if max(one.round, wanted.round_to_order(who)) < first]
        combatants[who] = combatants[who].with_orders([*earlier, *later], wanted.round)
    return replace(wanted, combatants=combatants)


def _as_given(orders: Orders) -> Orders:
    """An undo makes orders wait for the GM, which does not make them new ones."""
    return replace(orders, fresh=True)


def _with_words_of(back: Sequence[Orders], then: Sequence[Orders], given: Orders) -> Orders:
    """New orders, with any words of those that they replace which are now unsaid again."""
    old = next((one for one in back if one.round == given.round and one.say), None)
    if old is None or old.say in given.say or any(one.say == old.say for one in then):
        return given
    if given.say and given.said_by != old.said_by:
        return given
    return replace(given, say=f"{old.say}\n{given.say}".strip(), said_by=old.said_by)
