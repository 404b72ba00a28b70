"""Who a power is used on, whether they are in range, and the strike that some powers need."""

from collections.abc import Sequence

from rules.core.combat import orders
from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.map.measures import METRE, Gap
from rules.core.requests import Cast
from rules.errors import Refusal
from rules.paraspace import kinds, movement
from rules.paraspace.arms import Blow, Strike
from rules.paraspace.book import Table
from rules.paraspace.character import Person
from rules.paraspace.exchange import require_alive, resolve
from rules.paraspace.figures import figures
from rules.paraspace.rolls import SKILL, Bonus
from rules.paraspace.situation import (
    CM,
    DOUBLE,
    MEASURES,
    read_situation,
)

TOUCH_CM = 2


def on_orders(scene: Table, person: Person) -> bool:
    """Whether their orders are casting for them, so that nobody is there to be asked."""
    standing = orders.runnable(scene, person.id) if scene.fighting(person) else None
    return bool(standing and standing.done and isinstance(standing.steps[standing.done - 1], Cast))


def one_victim(scene: Table, person: Person, name: str, named: tuple[int, ...]) -> Person:
    """Orders that name nobody mean the first foe standing."""
    if not named and on_orders(scene, person) and (foe := orders.first_foe(scene, person)):
        named = (foe.id,)
    if len(named) != 1 or named[0] == person.id:
        raise Refusal(f"Name one other character as the target of {name}.")
    require_alive(scene, victim := scene[named[0]])
    return victim


def foes_in_sight(scene: Table, person: Person) -> list[Person]:
    foes = scene.foes(person) if scene.fighting(person) else []
    return [foe for foe in foes if person.npc or not foe.hidden]


def in_range(
    scene: Table, person: Person, name: str, reach: int, request: Cast, targets: Sequence[Person]
) -> list[Person]:
    """Everyone named must be within reach; of a crowd that nobody named, those who are.

    A reach of 0 is touch, which an Action's Standard move extends.
    """
    reached, refusal = [], ""
    touch, step = TOUCH_CM * CM.metres, movement.standard_move(scene, person)
    for target in targets:
        gap = distances.declare(scene, person.id, (target.id,), request.range)
        if gap is None or not reach:
            within = distances.within(scene, gap, touch, step)
        elif gap.metres is None:
            # A band that was declared for someone's weapon says nothing about this power.
            within = not request.range or gap.text != DOUBLE
        else:
            within = gap.metres <= reach * CM.metres
        if gap and not within:
            most = Gap.of(reach * CM.metres, gap.unit or METRE).text
            limit = f"reaches only {most}" if reach else "needs a touch"
            refusal = f"{name} {limit}, and {target.name} is {MEASURES.words(gap)}."
            continue
        reached.append(target)
        if not reach:
            distances.close_to_strike(scene, person, target, gap, touch, step)
    if refusal and (request.targets or not reached):
        raise Refusal(f"{refusal} Get closer first, with /move.")
    return reached


def shoot(
    scene: Table,
    person: Person,
    target: Person,
    name: str,
    skill: str,
    figure: int,
    modifier: str,
    slot: Slot | None,
) -> bool:
    """A missile that takes no range modifier. Returns whether it hit."""
    stats = figures(scene.book, person := scene[person.id])
    base, total = stats.level_in(skill) or (0, 0)
    bonus = Bonus().plus(stats.scores["DEF"], "DEF").plus(base, SKILL)
    if person.creature and total:
        bonus = Bonus().plus(total, SKILL)
    bonus = stats.modifiers.add(bonus, kinds.STRIKES, kinds.MISSILE_STRIKES, skill)
    strike = Strike(name, bonus, Blow(figure), missile=True, magical=True, harmless=not figure)
    situation = read_situation(scene.book, modifier)
    return bool(resolve(scene, person, target, strike, situation, slot))
