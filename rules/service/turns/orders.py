"""Giving orders, by command or with Same again."""

from functools import partial

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.character.naming import CharacterNames
from rules.core.combat.fight import Fight
from rules.core.combat.turns import awaited, can_act, choosing, held_back, is_decided, is_down
from rules.core.orders.giving_orders import aimed
from rules.core.scene import AnyScene
from rules.core.text.lists import split_list
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.play import playing
from rules.service.play.fights import require_fight
from rules.service.reports import Report
from rules.service.storage.documents import FIGHT


def give_orders(
    context: Context,
    request: r.GiveOrders,
    character: str | None,
    target: str | None,
    fight_id: int = 0,
    who: int = 0,
) -> Report:
    if fight_id:
        require_fight(context, fight_id)
    fight = context.scene().current_fight
    if character:
        fighters = finding.several(context, character, bare_groups=True, in_fight=True)
    else:
        fighters = commanded(context, fight, who)
    for fighter in fighters:
        context.require_control(fighter)
    if target and finding.square_named(context, target):
        raise Refusal("Orders need a fighter as their target. To aim at a square, use /attack.")
    if target:
        request = aimed(finding.fighters(context), request, target, partial(_foes_named, context))
    report = playing.perform(context, request, None, fighters)
    if not (report.text or report.prompt):
        # The board does not show orders.
        report.boards.clear()
    return report


def same_again(context: Context, fight_id: int, ambushed: bool) -> Report:
    """`ambushed` is what `ambushes.is_ambushed` found."""
    require_fight(context, fight_id)
    who, scene = wanted_instead(context), context.scene()
    fight = scene.current_fight
    # A late press must not restart a won fight. Only what players have seen decides that.
    looks_won = is_decided(scene) and not (ambushed or context.is_gm)
    able = [c for c in commanded(context, fight, who) if not is_down(scene, c)]
    if looks_won and able and all(held_back(fight, c.id) for c in able):
        raise Refusal(
            "Only one side is left standing in sight, so your repeating orders wait for the GM. "
            "To act meanwhile, give new orders."
        )
    return give_orders(context, r.GiveOrders(again=True), None, None, who=who)


def wanted_instead(context: Context) -> int:
    """Whom the buttons serve in place of a player's active character, or 0. It is another of
    theirs whose orders are more pressing, since a button has no `character` option."""
    scene = context.scene()
    fight = scene.current_fight
    usual = commanded(context, fight)
    if len(usual) > 1 or usual[0].npc:
        return 0
    up = {fighter.id for fighter in choosing(fight, awaited(scene))}

    def urgency(fighter: Character) -> tuple[bool, bool, bool]:
        idle = can_act(scene, fighter) and needs_orders(scene, fighter)
        return not is_down(scene, fighter), fighter.id in up, idle

    chosen = max([*usual, *filter(context.owns, finding.fighters(context))], key=urgency)
    return 0 if chosen.id == usual[0].id else chosen.id


def needs_orders(scene: AnyScene, fighter: Character) -> bool:
    """After an undo, the orders that they have may be for a Round later than their next turn."""
    orders = scene.combatant(fighter).orders
    first_free = scene.system.busy_until(fighter) + 1
    next_turn = max(scene.current_fight.round_to_order(fighter.id), first_free)
    return orders is None or bool(orders.stuck) or orders.round > next_turn


def _foes_named(context: Context, typed: str) -> list[Character]:
    living = finding.living_named(context, typed)
    return [living] if living else finding.group_named(context, typed, bare_groups=True)


def commanded(context: Context, fight: Fight, who: int = 0) -> list[Character]:
    """Whom orders are for when nobody is named: one's own character, or a GM's NPCs. `who` is
    the one of their own characters whom a button chose."""
    everyone = finding.fighters(context)
    if who:
        if chosen := [c for c in everyone if c.id == who and context.owns(c)]:
            return chosen
        raise Refusal("That character is no longer yours, or has left the fight.")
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
    mine = {character.id for character in finding.own(context)}
    return [
        (channel, fight)
        for channel, fight in context.tx.all(FIGHT).items()
        if fight.gm == context.caller.user or mine & fight.combatants.keys()
    ]


def names_anyone(context: Context, typed: str) -> bool:
    """Whether this names someone whom the caller controls in this channel's fight, alone or as
    one of a group."""
    mine = [c for c in finding.fighters(context) if context.controls(c)]
    if any(map(CharacterNames(mine).matches, [typed, *split_list(typed)])):
        return True
    try:
        named = finding.several(context, typed, bare_groups=True, in_fight=True)
    except Refusal:
        return False
    return any(character in mine for character in named)
