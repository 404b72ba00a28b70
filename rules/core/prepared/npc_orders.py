"""An NPC's orders as text, and back again. Any player's character in them becomes any foe."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import OrderCondition
from rules.core.map import distances
from rules.core.mechanics.actions import ActionTable
from rules.core.orders import giving_orders
from rules.core.prepared.stored import NpcOrders
from rules.core.requests import Act, Attack, Cast, Gear, GiveOrders, Hold, Move, Step
from rules.core.scene import AnyScene
from rules.core.text.lists import split_list
from rules.errors import Refusal, UnknownName

_ON_ANY = re.compile(r"(?<= on )any(?=,| if |$)", re.IGNORECASE)


def give(scene: AnyScene, npcs: Sequence[Character], written: NpcOrders) -> None:
    """A power or an action that is `on any` is on the nearest foe."""
    actions = written.actions
    if _ON_ANY.search(actions) and (foe := distances.nearest_foe(scene, npcs[0])):
        actions = _ON_ANY.sub(lambda _: foe.name, actions)
    request = GiveOrders(
        targets=tuple(npc.id for npc in npcs),
        attack=Attack(
            weapon=written.weapon, mode=written.mode, range=written.range, modifier=written.modifier
        ),
        actions=actions,
        repeat=written.repeat,
    )
    try:
        if written.target:
            # Only NPCs, so that a player's character who shares a word of the name changes nothing.
            every_npc = [c for c in scene.fighters() if c.npc]
            request = giving_orders.aimed(every_npc, request, written.target)
        if request.attack.targets and not request.pick:
            # The target may have fallen since this was written, so say who comes next.
            request = replace(request, pick="spread")
        giving_orders.give_orders(scene, request)
    except UnknownName as unknown:
        if unknown.what != "combatant":
            raise
        raise Refusal(
            f"“{unknown.typed}” is none of this encounter's NPCs. An encounter is kept for any "
            "party, so in place of a player's character write any, nearest, weakest or random. "
            "Once it has started, /orders can name anyone."
        ) from None


def of(scene: AnyScene, npc: Character) -> NpcOrders | None:
    if (orders := scene.combatant(npc).orders) is None:
        return None
    steps = (orders.then, *orders.steps)
    attack = next((step for step in steps if isinstance(step, Attack)), Attack())
    foes = _npc_names(scene, (*attack.targets, *orders.next_targets))
    target = ", ".join([*foes, *([orders.pick] if orders.pick not in ("", "spread") else [])])
    if len(attack.targets) > 1 and foes == _npc_names(scene, attack.targets) and len(foes) > 1:
        target = f"{', '.join(foes)} at once"
    actions = [_words(scene, step, attack) for step in orders.steps]
    if orders.condition and (words := _condition(scene, orders.condition, attack)):
        actions.append(words)
    return NpcOrders(
        target=f"only {target}" if orders.only and foes else target,
        actions=", ".join(actions),
        weapon=attack.weapon,
        mode=attack.mode,
        range=next(filter(None, (getattr(step, "range", "") for step in steps)), ""),
        modifier=attack.modifier,
        repeat=orders.repeat,
    )


def name_a_player(scene: AnyScene, npc: Character) -> bool:
    """Whether the orders name a player's character, which `of` cannot keep."""
    if (orders := scene.combatant(npc).orders) is None:
        return False
    wanted = orders.condition
    steps = filter(None, (orders.then, *orders.steps, wanted.step if wanted else None))
    named = {*orders.next_targets, *(who for step in steps for who in step.targets)}
    named |= {wanted.who} if wanted else set()
    return any(not c.npc and c.id in named for c in scene.fighters())


def in_words(written: NpcOrders) -> str:
    """All that the orders say, on one line."""
    steps = split_list(written.actions)
    # A condition alone leaves the attack to be understood.
    steps = steps if any(" if " not in step.lower() for step in steps) else ["attack", *steps]
    options = {
        "target": written.target,
        "weapon": written.weapon,
        "mode": written.mode,
        "range": written.range,
        "modifier": written.modifier,
    }
    given = [f"{option} {value}" for option, value in options.items() if value]
    return "; ".join([", ".join(steps), *given, *["every Round"] * written.repeat])


def _npc_names(scene: AnyScene, ids: Sequence[int]) -> list[str]:
    present = (scene[who] for who in ids if who in scene.current_fight.combatants)
    return [character.name for character in present if character.npc]


def _words(scene: AnyScene, step: Step, usual: Attack) -> str:
    whom = next(iter(_npc_names(scene, step.targets)), "")
    on = f" on {whom or 'any'}" if step.targets else ""
    match step:
        case Attack():
            return "attack" if step.targets == usual.targets else f"attack {whom or 'any'}"
        case Cast():
            return f"cast {step.power}{on}" + f" for {step.amount}" * (step.amount is not None)
        case Act() if step.detail and not on and _takes_detail(scene, step):
            return f"{step.name} {step.detail}"
        case Act():
            return f"{step.name}{on}"
        case Gear():
            return f"{step.verb} {step.item}{on}".strip()
        case Move() if step.away and not (whom or step.square):
            return "flee"
        case Move():
            way = "away from" if step.away else "to" if step.waits else "towards"
            return f"move {way} {step.square or whom or 'any'}"
    return "hold" if isinstance(step, Hold) else "pass"


def _takes_detail(scene: AnyScene, step: Act) -> bool:
    """Whether orders have words for its detail. One declared by hand may have any."""
    table = scene.system.actions
    row = table.names.get(step.name) if isinstance(table, ActionTable) else None
    return bool(row and row.details and row.kind != "first aid")


def _condition(scene: AnyScene, wanted: OrderCondition, usual: Attack) -> str:
    """Nothing, if it watches a player's character."""
    whose = _npc_names(scene, [wanted.who]) or ["an ally"] * wanted.any_ally
    if wanted.who and not whose:
        return ""
    deed = _words(scene, wanted.step, usual) if wanted.step else "pause"
    return f"{deed} if {f'{whose[0]} is ' if whose else ''}{wanted.state}"
