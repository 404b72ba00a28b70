"""Looking over new orders: refusing what could never work, and warning of what may be a slip."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Orders, Slot
from rules.core.orders import order_steps, targets
from rules.core.orders.next_step import has_lost_foe
from rules.core.orders.orders import (
    CHOSEN_FOE,
    first_foe,
    refusal_of,
    rehearsal,
)
from rules.core.requests import Attack, Cast, Step
from rules.core.scene import AnyScene
from rules.core.text.names import listed
from rules.core.text.render import joined
from rules.errors import Refusal


def try_weapon(scene: AnyScene, fighters: Sequence[Character], attack: Attack) -> Step | None:
    """Refuse now a weapon or mode that none of them could use when the order comes up.

    Returns the step that one of them would take first, if that is known.
    """
    fight, refusals = scene.current_fight, []
    for fighter in fighters if attack.weapon or attack.mode else ():
        slot = fight.next_slot(fighter.id)
        foe = first_foe(scene, fighter)
        aimed = replace(attack, who=fighter.id, targets=attack.targets or ((foe or fighter).id,))
        # How this Round was spent has no bearing on orders for the next.
        then = replace(fight, round=fight.round_to_order(fighter.id))
        trial = rehearsal(scene, then, by_gm=scene.by_gm)
        try:
            return scene.system.tactic(trial, aimed, slot or Slot(fighter.id, (0,)))
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    return None


def require_weapon(scene: AnyScene, fighters: Sequence[Character], attack: Attack) -> None:
    """Earlier steps may yet make a weapon usable, so only one that nobody has is refused."""
    weapon, mode = attack.weapon, attack.mode
    if (weapon and not order_steps.knows(scene, fighters, "weapon", weapon)) or (
        mode and not order_steps.knows(scene, fighters, "mode", mode, {"weapon": weapon})
    ):
        try_weapon(scene, fighters, attack)


def try_modifier(scene: AnyScene, fighter: Character, attack: Attack) -> None:
    """Refuse a modifier if it is what spoils the attack, tried outside the fight on spare dice."""
    foe = first_foe(scene, fighter)
    aimed = attack.targets or ((foe.id,) if foe else ())

    def fault(modifier: str) -> str:
        request = replace(attack, who=fighter.id, targets=aimed, modifier=modifier)
        return str(refusal_of(rehearsal(scene, None, by_gm=scene.by_gm), request) or "")

    if aimed and (why := fault(attack.modifier)) and why != fault(""):
        raise Refusal(why)


def without_allies(
    scene: AnyScene, fighters: Sequence[Character], steps: Sequence[Step]
) -> list[Character]:
    """Leave out the NPCs whom these steps would have attack their own side."""
    combatants = scene.current_fight.combatants
    attacked = {combatants[w].side for s in steps if isinstance(s, Attack) for w in s.targets}
    allies = [c for c in fighters if c.npc and combatants[c.id].side in attacked]
    if len(allies) == len(fighters):
        raise Refusal(
            "Every NPC would be attacking their own side. If you mean that, name who with the "
            "character option."
        )
    if allies:
        scene.tell("-# Left as they were, being on the target's side: {}.", joined(allies, ", "))
    return [fighter for fighter in fighters if fighter not in allies]


def warn_of_allies(scene: AnyScene, fighters: Sequence[Character], steps: Sequence[Step]) -> None:
    combatants = scene.current_fight.combatants
    sides = {combatants[fighter.id].side for fighter in fighters}
    attacked = dict.fromkeys(w for s in steps if isinstance(s, Attack) for w in s.targets)
    if allies := [scene[w] for w in attacked if w in combatants and combatants[w].side in sides]:
        scene.tell("⚠ These orders attack their own side: {}.", joined(allies, ", "))


def warn_of_fallen(scene: AnyScene, fighter: Character, orders: Orders) -> None:
    """Say if a listed step is against a foe who is down, since it will not be taken on them."""
    fallen = dict.fromkeys(
        step.targets[0]
        for step in orders.steps[orders.done :]
        if step.targets and not any(targets.is_standing(scene, fighter, w) for w in step.targets)
        if targets.is_there(scene, fighter, step.targets[0])
        if has_lost_foe(scene, fighter, orders, step)
    )
    then = "the orders may pause there" if orders.only else "that step goes to the next foe"
    for who in fallen:
        scene.tell("-# {} is already down, so {}.", scene[who], then)


def tell_of_unused(scene: AnyScene, typed: Attack, orders: Orders) -> None:
    """Say which of the options for an attack do nothing for the other steps."""
    every = (*orders.steps, orders.then, orders.condition and orders.condition.step)
    casts = [step for step in every if isinstance(step, Cast)]
    if not any(isinstance(step, Attack) for step in every):
        named = any(step and step.targets in (typed.targets, CHOSEN_FOE) for step in every)
        given = {
            "target": typed.targets and not named,
            "weapon": typed.weapon,
            "mode": typed.mode,
            "range": typed.range and not any(cast.range for cast in casts),
            "modifier": typed.modifier,
        }
        if unused := [option for option, value in given.items() if value]:
            scene.tell(
                "-# The {} {} for attacks, and these orders make none.",
                listed(unused, "and"),
                "are" if unused[1:] else "is",
            )
        return
    if typed.modifier and casts:
        scene.tell(
            "-# The modifier is only for attacks. Give a power's amount as: cast POWER for 3."
        )
    for cast in casts if typed.range else ():
        if not cast.range and scene.system.has_own_range(scene, cast):
            scene.tell("-# The range is for the attack, and not for {}.", cast.power)
