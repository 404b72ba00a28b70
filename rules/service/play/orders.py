"""Giving orders, by command or from the board's Orders panel."""

from dataclasses import dataclass

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.combat.orders import means_anyone
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.play import playing
from rules.service.play.attack_menu import standing_foes
from rules.service.play.fights import require_fight
from rules.service.play.status import own_lines
from rules.service.reports import Report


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
    if target and not means_anyone(context.scene(), target):
        foe = finding.named(finding.fighters(context)).find(target)
        request = replace(request, attack=replace(request.attack, targets=(foe.id,)))
    report = playing.perform(context, request, None, fighters)
    if not (report.text or report.prompt):
        # The board does not show orders.
        report.boards.clear()
    return report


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


@dataclass(frozen=True, slots=True)
class OrdersPanel:
    lines: list[str]
    # Names and labels.
    targets: list[tuple[str, str]]
    given: bool


def orders_panel(context: Context, fight_id: int) -> OrdersPanel:
    require_fight(context, fight_id)
    scene = context.scene()
    mine = commanded(context, scene.current_fight)
    return OrdersPanel(
        [line for fighter in mine for line in own_lines(context, scene, fighter)],
        [(foe.name, label) for foe, label in standing_foes(context, scene, mine[0])],
        any(scene.combatant(fighter).orders for fighter in mine),
    )
