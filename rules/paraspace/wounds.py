"""Armour, damage, stun and consciousness (ParaSpace, pp. 60-62)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.character.effects import MINUTE
from rules.core.combat import turns
from rules.core.text.render import Text, plural
from rules.paraspace import kinds
from rules.paraspace.arms import Blow
from rules.paraspace.book import Table
from rules.paraspace.character import (
    MOST_DAMAGE,
    Person,
    Stance,
    Wounds,
    with_stance,
    with_wounds,
)
from rules.paraspace.figures import Layer, bracket_of, figures
from rules.paraspace.health import aside, dropped_out, is_down, report
from rules.paraspace.magic import states
from rules.paraspace.rolls import Bracket, roll_fitness, roll_plain

STAY_CONSCIOUS = {Bracket.Serious: 12, Bracket.Critical: 15}


class Hit(NamedTuple):
    sa: int
    force: int = 0
    # What got through the armour.
    damage: int = 0


def through(layers: Sequence[Layer], force: int, sa: int) -> int:
    for layer in layers:
        force -= layer.stops(sa)
    return max(force, 0)


def land(scene: Table, target: Person, blow: Blow, amounts: Sequence[int]) -> list[Hit]:
    """The hits of one attack, by SA, each through armour and on to all that follows.

    Between them they can stun only once.
    """
    hits, stunned = [], False
    for sa in amounts:
        stats, force = figures(scene.book, scene[target.id]), blow.force(sa)
        hits.append(Hit(sa, force, through(stats.layers, force, sa)))
        hurt(scene, target, hits[-1].damage, force=0 if stunned else force)
        stunned = stunned or force >= stats.kdv
    return hits


def armour_working(layers: Sequence[Layer], sa: int) -> str:
    return "".join(
        f" -{layer.tou} TOU" if layer.stops(sa) else f", past AC {layer.ac}" for layer in layers
    )


def hurt(
    scene: Table,
    person: Person,
    damage: int,
    *,
    force: int = 0,
    fresh: bool = True,
    burns: bool = False,
) -> None:
    """Add damage that is already past armour. A `force` that reaches their KDV stuns.

    Damage that is not `fresh`, such as bleeding, earns no new try at first aid.
    """
    person = scene[person.id]
    if person.effects and damage:
        person, damage = states.soak(scene, person, damage)
    stats, old = figures(scene.book, person), person.wounds
    before = bracket_of(scene.book, person)
    total = min(old.damage + damage, MOST_DAMAGE)
    after = Bracket.Dead if old.slain else stats.bracket(total)
    if after is Bracket.Dead:
        dead = (
            replace(old, damage=total, bleeding=False) if before is after else Wounds(damage=total)
        )
        if before is not after:
            states.destroyed(scene, person)
        _go_down(scene, replace(person, wounds=dead))
        return
    if damage:
        wounds = replace(old, damage=total, bleeding=after >= Bracket.Serious)
        if fresh:
            wounds = replace(wounds, age=0, treated=False, revived=False, cared=(), dosed=())
        if burns or old.burnt:
            wounds = replace(wounds, burnt=min(old.burnt, old.damage) + damage * burns)
        if after > before:
            wounds = replace(wounds, mending=0)
        if after is Bracket.Deadly:
            if before is after and old.unconscious:
                out = old.unconscious + MINUTE * damage
            else:
                out = max(old.unconscious, MINUTE * (total - stats.tops[Bracket.Critical]))
            wounds = replace(wounds, unconscious=out)
        person = replace(person, wounds=wounds)
    if force and (person.stance.focused or person.stance.sprinting):
        person = with_stance(person, focused=False, sprinting=False)
    scene.put(person)
    if force >= stats.kdv and not is_down(person, after):
        stun(scene, person)
    if after > before and after in STAY_CONSCIOUS and not dropped_out(person, after):
        stay_conscious(scene, scene[person.id], STAY_CONSCIOUS[after], before)
    if is_down(person := scene[person.id], after):
        _go_down(scene, person)


def slay(scene: Table, person: Person) -> None:
    """Death by something other than wounds."""
    person = scene[person.id]
    if bracket_of(scene.book, person) is not Bracket.Dead:
        states.destroyed(scene, person)
    _go_down(scene, replace(person, wounds=Wounds(damage=person.wounds.damage, slain=True)))


def stun(scene: Table, person: Person) -> None:
    """They lose their next Action, which may be one that they were holding."""
    fight = scene.fight
    fighting = fight is not None and person.id in fight.combatants
    begun = [slot for slot in fight.slots if slot.begun and slot.who == person.id] if fight else []
    if begun:
        turns.drop_slot(scene, begun[0])
    stunned = fighting and not begun
    if scene[person.id].stance.treatment:
        scene.note(person, "{} breaks off the first aid.", person)
    scene.put(with_stance(scene[person.id], stunned=stunned, aim=0, treatment=None))
    # A stun that has yet to cost its Action shows in their condition.
    also = "" if stunned else ", and stunned" + " out of this Action" * bool(begun)
    aside(scene, person, f"Knocked back half a metre{also}")
    if person.effects or person.stance.working:
        states.interrupt(scene, person)
        states.end_flagged(scene, person, kinds.UNTIL_MOVED)


def knock_out(scene: Table, person: Person, seconds: int) -> None:
    person = scene[person.id]
    longest = max(seconds, person.wounds.unconscious)
    _go_down(scene, with_wounds(person, unconscious=longest))


def _go_down(scene: Table, person: Person) -> None:
    """Going down ends whatever they were doing."""
    scene.put(person)
    if person.stance.working or person.magic.concentration:
        states.interrupt(scene, person)
        person = scene[person.id]
    old = person.stance
    kept = Stance(guards=old.guards, off_hand_attacks=old.off_hand_attacks, grounded=old.grounded)
    scene.put(replace(person, stance=replace(kept, onsets=old.onsets, smitten=old.smitten)))


def stay_conscious(scene: Table, person: Person, tn: int, before: Bracket) -> None:
    bonus = figures(scene.book, person).fitness
    result = roll_fitness(scene, person, "roll to stay conscious", bonus, before)
    short = tn - result.total
    holds = "Holds on" if person.wounds.unconscious else "Stays conscious"
    outcome = f"Out for {plural(short, 'minute')}" if short > 0 else holds
    aside(scene, person, Text("{}, FIT against {} {}", outcome, tn, result.shown))
    if short > 0:
        knock_out(scene, person, short * MINUTE)


def collapses(scene: Table, person: Person) -> bool:
    """Whether trying to act with Deadly wounds has put them out again."""
    if bracket_of(scene.book, person) is not Bracket.Deadly:
        return False
    person, _ = turns.use_turn(scene, person)
    first, harm = len(scene.events), roll_plain(scene, person, "collapse")
    aside(scene, person, Text("Damage {}", harm.shown))
    hurt(scene, person, harm.total, fresh=False)
    report(scene, person, "tries to carry on, and collapses", at=first)
    return True
