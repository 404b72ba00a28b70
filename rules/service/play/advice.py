"""Fitting a refusal's advice to whoever will read it, since a rule does not know who is asking."""

from rules.core.combat.turns import slots_up
from rules.core.map.distances import OutOfReach
from rules.core.orders.order_steps import can_be_ordered
from rules.core.requests import AnyRequest
from rules.core.scene import AnyScene
from rules.errors import Advice, OutOfTurn, Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.turns import timing
from rules.service.turns.turn_moves import why_no_closer


def tailor_advice(context: Context, scene: AnyScene, request: AnyRequest, refusal: Refusal) -> None:
    """Change the advice so that the caller can follow it. `scene` is as the rule left it."""
    who, advice = request.who, refusal.advice
    if isinstance(advice, Advice) and advice.to_pass and passed_by_next(context) != who:
        refusal.advice = advice.without_passing()
    if isinstance(refusal, OutOfTurn):
        if not can_be_ordered(scene, request):
            refusal.advice = ""
        elif not _acts_unnamed(context, who):
            refusal.advice = f"Use /orders character:{scene[who].name} to act ahead."
    elif (
        isinstance(refusal, OutOfReach)
        and scene.fight
        and scene.fight.combatants.keys() >= {who, refusal.target}
    ):
        found = context.scene()
        if why := why_no_closer(found, found[who], found[refusal.target]):
            refusal.advice = Advice(why)
            return
        if not _acts_unnamed(context, who):
            refusal.advice = refusal.advice.for_character(found[who].name)
        refusal.offer_closing_in(scene, request, timing.board_of(context).stamp)


def passed_by_next(context: Context) -> int:
    """Whose turn the caller's `/init next` would end, or 0 if none of theirs is up or held."""
    scene = context.scene()
    slots = slots_up(scene) + [slot for slot in scene.current_fight.slots if slot.held]
    return next((s.who for s in slots if context.is_gm or context.owns(scene[s.who])), 0)


def _acts_unnamed(context: Context, who: int) -> bool:
    """Whether the caller's commands are for this character when they name nobody."""
    try:
        return finding.acting(context, None).id == who
    except Refusal:
        return False
