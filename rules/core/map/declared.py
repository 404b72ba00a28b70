"""Distances with no map: what has been declared for each pair, and moves that change it."""

from contextlib import suppress
from fractions import Fraction

from rules.core.character.model import Character
from rules.core.combat.turns import is_down
from rules.core.events.kinds import Moved
from rules.core.map.measures import Gap
from rules.core.requests import Move
from rules.core.scene import AnyScene
from rules.core.text.render import Text, plural
from rules.errors import Refusal

# In `Combatant.ranges`, every foe who has no entry of their own.
OTHER_SIDE = 0


def paired(scene: AnyScene, one: int, other: int) -> bool:
    fight = scene.fight
    return bool(fight and one != other and one in fight.combatants and other in fight.combatants)


def any_in_sight(scene: AnyScene) -> bool:
    fight = scene.current_fight
    return any(
        not scene[who].hidden
        and (other == OTHER_SIDE or (other in fight.combatants and not scene[other].hidden))
        for who, combatant in fight.combatants.items()
        for other in combatant.ranges
    )


def between(scene: AnyScene, one: int, other: int) -> Gap | None:
    combatants = scene.current_fight.combatants
    first, second = combatants[one], combatants[other]
    if not (first.ranges or second.ranges):
        return None
    stored = first.ranges.get(other) or second.ranges.get(one)
    if not stored and first.side != second.side:
        # Whoever joined later was placed with the other already there.
        for who in filter((one, other).__contains__, combatants):
            stored = combatants[who].ranges.get(OTHER_SIDE, stored)
    # The first release stored the range of a melee attack without reading it.
    with suppress(Refusal):
        return scene.system.measures.read(stored) if stored else None
    return None


def put(scene: AnyScene, one: int, other: int, gap: Gap) -> None:
    if not paired(scene, one, other):
        return
    ranges = scene.current_fight.combatants[one].ranges
    if ranges.get(other) != gap.text:
        scene.update_combatant(scene[one], ranges=ranges | {other: gap.text})
    _forget(scene, other, one)


def _forget(scene: AnyScene, one: int, other: int) -> None:
    ranges = scene.current_fight.combatants[one].ranges
    if other in ranges:
        kept = {who: text for who, text in ranges.items() if who != other}
        scene.update_combatant(scene[one], ranges=kept)


def place(scene: AnyScene, fighter: Character, typed: str) -> str:
    measures, combatants = scene.system.measures, scene.current_fight.combatants
    gap, side = measures.read(typed, measures.usual), combatants[fighter.id].side
    ranges = {OTHER_SIDE: gap.text}
    for who, combatant in combatants.items():
        _forget(scene, who, fighter.id)
        if combatant.side != side and OTHER_SIDE in combatant.ranges:
            ranges[who] = gap.text
    scene.update_combatant(fighter, ranges=ranges)
    return measures.words(gap)


def starting_gaps(scene: AnyScene, move: Move) -> dict[int, Gap]:
    """The gaps that this move would change. Refuses one that makes no sense."""
    mover, usual = scene[move.who], scene.system.measures.usual
    if not move.targets:
        raise Refusal("There is no map, so there are no squares.", "Name someone to move towards.")
    gaps = {}
    for who in move.targets:
        name = scene[who].name
        if not paired(scene, move.who, who):
            raise Refusal(f"Name someone else who is in this fight, not {name}.")
        if move.range:
            put(scene, move.who, who, scene.system.measures.read(move.range))
        gap = between(scene, move.who, who)
        if gap is None and move.away:
            gap = Gap.of(usual.metres, usual)
        if gap is None or (move.away and gap.metres is None):
            raise Refusal(
                f"Nobody has said just how far away {name} is. Add that to /move, such as "
                f"range:20 {usual.symbol}."
            )
        if move.away or gap.metres is None or gap.metres > usual.metres:
            gaps[who] = gap
    if not gaps:
        raise Refusal(f"{mover.name} is already next to {scene[move.targets[0]].name}.")
    return gaps


def travel(scene: AnyScene, move: Move, metres: Fraction) -> None:
    """Go up to this far. One move crosses a band, which has no length."""
    mover, measures = scene[move.who], scene.system.measures
    gaps, beside = starting_gaps(scene, move), measures.usual.metres
    if metres <= 0:
        raise Refusal(f"{mover.name} cannot move.")
    # One line tells of all who end up alike. Players' lines must count nobody who is hidden.
    alike: dict[tuple[bool, Fraction | None], list[tuple[Character, Gap]]] = {}
    for who, gap in gaps.items():
        start = gap.metres or Fraction(0)
        end = start + metres if move.away else max(start - metres, beside)
        put(scene, move.who, who, now := Gap.of(end, gap.unit or measures.usual))
        key = (scene[who].hidden, None if move.away else end)
        alike.setdefault(key, []).append((scene[who], now))
    for (_, ended), group in alike.items():
        nearest, now = min(group, key=lambda pair: (is_down(scene, pair[0]), pair[1].metres))
        others = f" and {plural(len(group) - 1, 'other')}" if len(group) > 1 else ""
        if ended == beside:
            deed = Text("moves next to {}{}", nearest, others)
        else:
            way = "away from" if move.away else "towards"
            deed = Text("moves {} {}{}, and is now {}", way, nearest, others, measures.words(now))
        scene.record(Moved(mover, deed, nearest))
    scene.system.moved(scene, scene[move.who])
