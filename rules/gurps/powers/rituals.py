"""Ritual Path Magic: accumulating energy, adding QP to it, and spending it."""

import re

from msgspec.structs import replace

from rules.core.requests import Act
from rules.core.text.names import fold
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.gurps.catalogue.rows import Power
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.stats import qp_left, stats_of
from rules.gurps.health.hindrances import take_turn
from rules.gurps.powers.qp import casting_cost, show_qp_spent

RELEASE = "release"
MOST_ENERGY = 10_000
_ENERGY = re.compile(r"\+?([0-9]{1,5}) *(qp|gathered)?")


def add_energy(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    """`/action Ritual energy`: add QP or energy gathered in other ways, or let it all go."""
    if fold(request.detail) == RELEASE:
        if not character.ritual_energy:
            raise Refusal(f"{character.name} holds no ritual energy.")
        release_energy(scene, character)
        return
    typed = _ENERGY.fullmatch(request.detail.strip().lower())
    if typed is None or not (points := int(typed[1])):
        raise Refusal(f"Say how much in the detail, such as 3 QP or 5 gathered, or else {RELEASE}.")
    qp = 0 if typed[2] == "gathered" else points
    if qp:
        character = take_turn(scene, character)
        if qp > (left := qp_left(character, stats_of(scene.book, character.build))):
            raise Refusal(f"{character.name} has only {left} QP. Rest restores them.")
    else:
        scene.require_trust("add gathered energy")
    if (total := character.ritual_energy + points) > MOST_ENERGY:
        raise Refusal(f"A ritual can hold at most {MOST_ENERGY:,} energy.")
    scene.put(
        character := replace(character, ritual_energy=total, qp_spent=character.qp_spent + qp)
    )
    figures = secret_if(character.npc, Text(": {} more, making **{}**", points, total))
    scene.note(character, "{} adds energy to a ritual{}.", character, figures)
    show_qp_spent(scene, character, qp)


def release_energy(scene: GameScene, character: GurpsCharacter) -> None:
    scene.put(replace(character, ritual_energy=0))
    scene.note(character, "{} lets their ritual energy go.", character)


def pay_for_ritual(
    scene: GameScene, caster: GurpsCharacter, power: Power, amount: int | None
) -> tuple[int, int]:
    """Spend all their energy, and QP for what it lacks. Returns the cost, and the QP in it."""
    energy, left = caster.ritual_energy, qp_left(caster, stats_of(scene.book, caster.build))
    needed = (power.cost if amount is None else amount) or 0
    if needed > energy + left:
        raise Refusal(
            f"That needs {needed} energy, and {caster.name} has {energy} with {left} QP to add. "
            "See /action name:Ritual energy."
        )
    cost = casting_cost(caster, power, amount, energy + left)
    qp = max(cost - energy, 0)
    scene.put(replace(caster, ritual_energy=0, qp_spent=caster.qp_spent + qp))
    line = Text("The ritual needs {} energy, and uses up the {} accumulated.", cost, energy)
    scene.detail("{}", secret_if(caster.npc, line))
    return cost, qp
