"""Who a power is used on, whether they are in range, and the strike that some powers need."""

from rules.core import orders
from rules.core.fight import Slot
from rules.core.requests import Cast
from rules.errors import Refusal
from rules.paraspace import kinds
from rules.paraspace.arms import Blow, Strike
from rules.paraspace.book import Table
from rules.paraspace.character import Person
from rules.paraspace.exchange import require_alive, resolve
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.rolls import SKILL, Bonus
from rules.paraspace.situation import DOUBLE, MELEE, POINT_BLANK, read_range, read_situation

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


def require_range(scene: Table, person: Person, name: str, reach: int, typed: str) -> None:
    """A reach of 0 is touch, which an Action's Standard move extends."""
    if not typed:
        return
    declared = read_range(typed)
    if isinstance(declared, str):
        within = declared != DOUBLE if reach else declared in (MELEE, POINT_BLANK)
    else:
        move = figures(scene.book, person).move(bracket_of(scene.book, person))[0]
        within = declared <= (reach or TOUCH_CM + move)
    if not within:
        limit = f"reaches only {reach} cm" if reach else "needs a touch"
        raise Refusal(f"{name} {limit}. Get closer first.")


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
