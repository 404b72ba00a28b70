"""How far apart two fighters are, whether a blow can reach, and moving.

Only `between`, `_put` and `place` know how distances are kept. Rules deal in metres.
"""

from contextlib import suppress
from fractions import Fraction

from rules.core.character.model import Character
from rules.core.events.kinds import Moved
from rules.core.map.measures import Gap
from rules.core.requests import Act, Attack, Move, Step
from rules.core.scene import AnyScene
from rules.core.text.names import fold
from rules.core.text.render import Text
from rules.errors import Refusal

# In `Combatant.ranges`, every foe who has no entry of their own.
OTHER_SIDE = 0
NO_MOVE = Fraction(0)
_AWAY = ("away from ", "away ")


def _paired(scene: AnyScene, one: int, other: int) -> bool:
    fight = scene.fight
    return bool(fight and one != other and one in fight.combatants and other in fight.combatants)


def between(scene: AnyScene, one: int, other: int) -> Gap | None:
    """None if nobody has said, and so the range is taken on trust."""
    if not _paired(scene, one, other):
        return None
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


def _put(scene: AnyScene, one: int, other: int, gap: Gap) -> None:
    if not _paired(scene, one, other):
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
    """Put them this far from every foe, including any who join later. Returns it in words."""
    measures, combatants = scene.system.measures, scene.current_fight.combatants
    gap, side = measures.read(typed, measures.usual), combatants[fighter.id].side
    ranges = {OTHER_SIDE: gap.text}
    for who, combatant in combatants.items():
        _forget(scene, who, fighter.id)
        if combatant.side != side and OTHER_SIDE in combatant.ranges:
            ranges[who] = gap.text
    scene.update_combatant(fighter, ranges=ranges)
    return measures.words(gap)


def declare(scene: AnyScene, who: int, targets: tuple[int, ...], typed: str) -> Gap | None:
    """The gap to the first target: the one typed, which holds from now on, or the one known."""
    if not typed:
        return between(scene, who, targets[0]) if targets else None
    gap = scene.system.measures.read(typed)
    for target in targets:
        _put(scene, who, target, gap)
    return gap


def within(scene: AnyScene, gap: Gap | None, reach: Fraction, step: Fraction) -> bool:
    """Whether a blow of this reach can land after a move of `step`."""
    if gap is None or gap.metres is None:
        return gap is None or gap.near
    return gap.metres <= max(reach, scene.system.measures.usual.metres) + step


def require_reach(
    scene: AnyScene, target: Character, gap: Gap | None, reach: Fraction, step: Fraction
) -> None:
    if gap and not within(scene, gap, reach, step):
        measures = scene.system.measures
        close = f"Close in with /move to:{target.name}" if scene.fighting(target) else "Get closer"
        raise Refusal(
            f"{target.name} is out of reach, {measures.words(gap)}. {close}, or choose a weapon "
            f"or mode that shoots or throws. If the gap has closed, give range:1 "
            f"{measures.usual.symbol}."
        )


def close_to_strike(
    scene: AnyScene,
    attacker: Character,
    target: Character,
    gap: Gap | None,
    reach: Fraction,
    step: Fraction,
) -> None:
    """Take as much of the move that goes with a melee attack as it needs, or refuse."""
    require_reach(scene, target, gap, reach, step)
    usual = scene.system.measures.usual
    reach = max(reach, usual.metres)
    if gap and (gap.metres is None or gap.metres > reach) and scene.fighting(attacker):
        _put(scene, attacker.id, target.id, Gap.of(reach, gap.unit or usual))
        scene.record(Moved(attacker, Text("closes with {}", target), target))


def gap_for(scene: AnyScene, attack: Attack) -> Gap | None:
    return between(scene, attack.who, attack.targets[0]) if attack.targets else None


def approach(attack: Attack) -> Step:
    """What orders and Repeat do in place of an attack that cannot reach."""
    return Move(who=attack.who, targets=attack.targets[:1])


def read_way(typed: str) -> tuple[bool, str]:
    """`Orc` or `away from Orc`, as whether it is away and the name."""
    typed = " ".join(typed.split())
    prefix = next((words for words in _AWAY if typed.lower().startswith(words)), "")
    return bool(prefix), typed[len(prefix) :]


def move_in(scene: AnyScene, action: Act) -> Move | None:
    """What an /action that moves comes to, if it names someone at a known distance."""
    if not (action.targets and between(scene, action.who, action.targets[0])):
        return None
    return Move(who=action.who, targets=action.targets, away="away" in fold(action.detail).split())


def starting_gaps(scene: AnyScene, move: Move) -> dict[int, Gap]:
    """The gaps that this move would change. Refuses one that makes no sense."""
    mover, usual = scene[move.who], scene.system.measures.usual
    if not scene.fighting(mover):
        raise Refusal(
            f"Moving matters only in a fight, and {mover.name} is not in one that has begun."
        )
    gaps = {}
    for who in move.targets:
        name = scene[who].name
        if not _paired(scene, move.who, who):
            raise Refusal(f"Name someone else who is in this fight, not {name}.")
        gap = declare(scene, move.who, (who,), move.range)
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
    for who, gap in gaps.items():
        target, start = scene[who], gap.metres or NO_MOVE
        end = start + metres if move.away else max(start - metres, beside)
        _put(scene, move.who, who, now := Gap.of(end, gap.unit or measures.usual))
        if move.away or end > beside:
            way = "away from" if move.away else "towards"
            deed = Text("moves {} {}, and is now {}", way, target, measures.words(now))
        else:
            deed = Text("moves next to {}", target)
        scene.record(Moved(mover, deed, target))
