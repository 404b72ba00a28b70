"""Spending Quintessence Points (QP)."""

from rules.core.text.render import Text, secret_if
from rules.errors import Refusal, WrongAmount
from rules.gurps.catalogue.rows import Power
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.stats import qp_left, stats_of


def require_amount(power: Power, amount: int) -> None:
    """Refuse an amount of QP that the power never takes."""
    if amount < (power.cost or 0):
        raise WrongAmount(f"{power.name} costs at least {power.cost or 0} QP.")
    if power.most_cost and amount > power.most_cost:
        raise WrongAmount(f"{power.name} takes at most {power.most_cost} QP.")


def casting_cost(caster: GurpsCharacter, power: Power, amount: int | None, left: int) -> int:
    """The QP to spend on a power, refusing more than the caster has."""
    cost = power.cost if amount is None else amount
    if cost is None:
        raise Refusal(f"The cost of {power.name} varies. Give the QP to spend as the amount.")
    if cost > left:
        raise Refusal(f"That costs {cost} QP, and {caster.name} has {left}. Rest restores them.")
    return cost


def show_qp_spent(scene: GameScene, character: GurpsCharacter, cost: int) -> None:
    if cost:
        left = qp_left(character, stats_of(scene.book, character.build))
        scene.detail(
            "{}", secret_if(character.npc, Text("{} spends {} QP; {} left.", character, cost, left))
        )
