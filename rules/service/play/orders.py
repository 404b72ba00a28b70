"""Giving orders, by command or with Same again."""

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.character.naming import CharacterNames
from rules.core.combat.fight import MOST_COMBATANTS, Fight
from rules.core.text.lists import split_list
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.play import playing
from rules.service.play.fights import require_fight
from rules.service.reports import Report
from rules.service.storage.documents import FIGHT

PICKS: dict[str, r.Pick] = {
    "any": "",
    "nearest": "nearest",
    "weakest": "weakest",
    "random": "random",
}


def give_orders(
    context: Context,
    request: r.GiveOrders,
    character: str | None,
    target: str | None,
    fight_id: int = 0,
) -> Report:
    if fight_id:
        require_fight(context, fight_id)
    fight = context.scene().current_fight
    if character:
        fighters = finding.several(context, character, bare_groups=True)
    else:
        fighters = commanded(context, fight)
    for fighter in fighters:
        context.require_control(fighter)
    if target:
        request = _aimed(context, request, target)
    report = playing.perform(context, request, None, fighters)
    if not (report.text or report.prompt):
        # The board does not show orders.
        report.boards.clear()
    return report


def _aimed(context: Context, request: r.GiveOrders, typed: str) -> r.GiveOrders:
    """The request with its target: `Orc 1`, `only Orc 1`, `Orc 2-3, weakest` and the like."""
    seen = finding.fighters(context)
    names, exact = CharacterNames(seen, "combatant"), {fold(c.name) for c in seen}
    first, _, rest = typed.strip().partition(" ")
    parts = split_list(typed, (c.name for c in seen))
    if only := fold(first) == "only" and not (parts and fold(parts[0]) in exact):
        parts = split_list(rest, (c.name for c in seen))
    pick: r.Pick = ""
    if parts and fold(parts[-1]) in PICKS and fold(parts[-1]) not in exact:
        pick = PICKS[fold(parts.pop())]
        if only:
            raise Refusal("“only” goes with names, as in: only Orc 1.")
    if len(parts) > MOST_COMBATANTS:
        raise Refusal(f"List at most {MOST_COMBATANTS} targets.")
    if early := [part for part in parts if fold(part) in PICKS.keys() - exact]:
        raise Refusal(f"“{early[0]}” always finds a foe, so put it last in the list.")
    ids = tuple(dict.fromkeys(names.find(name).id for name in names.spelt_out(parts)))
    attack = replace(request.attack, targets=ids[:1])
    return replace(request, attack=attack, next_targets=ids[1:], pick=pick, only=only)


def commanded(context: Context, fight: Fight) -> list[Character]:
    """Whom orders are for when nobody is named: one's own character, or a GM's NPCs."""
    everyone = finding.fighters(context)
    npcs = [fighter for fighter in everyone if fighter.npc and context.is_gm]
    usual = finding.active(context)
    mine = (
        [usual] if usual and usual.id in fight.combatants else list(filter(context.owns, everyone))
    )
    if not (npcs or mine):
        raise Refusal("You have nobody in this fight. Press Join on the board, or use /init join.")
    return npcs or mine


def fights_to_order(context: Context) -> list[tuple[int, Fight]]:
    """The fights on this server that the caller plays in or runs, each with its channel."""
    mine = {who for who, c in context.characters.items() if context.owns(c) and not c.npc}
    return [
        (channel, fight)
        for channel, fight in context.tx.all(FIGHT).items()
        if fight.gm == context.caller.user or mine & fight.combatants.keys()
    ]


def names_anyone(context: Context, typed: str) -> bool:
    """Whether this names someone whom the caller controls in this channel's fight."""
    mine = CharacterNames([c for c in finding.fighters(context) if context.controls(c)])
    return any(map(mine.matches, [typed, *split_list(typed)]))
