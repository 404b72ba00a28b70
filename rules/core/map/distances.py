"""How far apart two fighters are, whether a blow can reach, and moving.

Games ask here, in metres, whether or not there is a map.
"""

import dataclasses
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from msgspec import structs

from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.combat.turns import is_down
from rules.core.events.kinds import Moved
from rules.core.map import declared
from rules.core.map import on_demand as maps
from rules.core.map.measures import Gap
from rules.core.map.stored import Square
from rules.core.requests import Act, Attack, Move, Request
from rules.core.scene import AnyScene, Interrupted
from rules.core.text.names import fold
from rules.core.text.render import Arg, Text, secret_if
from rules.errors import Advice, Refusal

NO_MOVE = Fraction(0)
_AWAY = ("away from ", "away ")
_LIKE_A_SQUARE = re.compile(r"[A-Za-z]{1,2} ?[0-9]{1,3}")
# The same whether or not a hidden NPC is about, or it would give one away.
NO_FOE = "No foe is in sight."


class OutOfReach(Refusal):
    """A refusal that moving towards `target` would mend. The service adds what its button needs.

    `advice` says how to close in. `to_see` means that sight is all that is lacking.
    """

    advice: Advice

    def __init__(self, reason: str, target: int, advice: Advice, *, to_see: bool = False) -> None:
        super().__init__(reason, advice)
        self.target, self.to_see, self.who, self.stamp = target, to_see, 0, 0
        # A range that was typed with no map, which the refusal would otherwise lose.
        self.range = ""

    def offer_closing_in(self, scene: AnyScene, request: Request, stamp: int) -> None:
        """Add what the Close in button needs. `stamp` is the board's."""
        self.who, self.stamp = request.who, stamp
        if not on_map(scene) and (typed := getattr(request, "range", "")):
            self.range = scene.system.measures.read(typed).text


def on_map(scene: AnyScene) -> bool:
    return scene.fight is not None and scene.fight.map is not None


def are_known(scene: AnyScene) -> bool:
    """Whether there is a map, or players know of any distance that has been declared."""
    return on_map(scene) or declared.any_in_sight(scene)


def square_of(scene: AnyScene, fighter: Character) -> Square | None:
    """None if they are on no map."""
    combatant = scene.fight.combatants.get(fighter.id) if scene.fight else None
    return combatant.square if combatant else None


def is_square(typed: str) -> bool:
    return bool(_LIKE_A_SQUARE.fullmatch(typed.strip()))


def between(scene: AnyScene, one: int, other: int) -> Gap | None:
    """None if nobody has said, and so the range is taken on trust."""
    if scene.fight is None or not declared.paired(scene, one, other):
        return None
    if scene.fight.map:
        return maps.survey.between(scene, one, other)
    return declared.between(scene, one, other)


def as_known(scene: AnyScene, gap: Gap) -> Gap:
    """The gap as the first of its pair takes it to be, who may not know of a wall under fog."""
    if not (gap.blocked and gap.pair):
        return gap
    aim = maps.survey.square_of(scene, gap.pair[1])
    unknown = maps.survey.unknown_obstacles(scene, scene[gap.pair[0]], aim)
    return replace(gap, blocked=False) if unknown else gap


def as_players_know(fight: Fight) -> Fight:
    """The fight with open floor under all its fog, for trying out what a player could do."""
    if fight.map is None:
        return fight
    real = maps.ground.ground_of(fight.map)
    if (known := maps.ground.known_to_players(real)) is real:
        return fight
    return structs.replace(fight, map=maps.ground.with_ground(fight.map, known))


def place(scene: AnyScene, fighter: Character, typed: str) -> str:
    """Put them this far from every foe, including any who join later. Returns it in words."""
    refuse_squares(scene, typed, "/map new")
    return declared.place(scene, fighter, typed)


def refuse_squares(scene: AnyScene, typed: str, command: str) -> None:
    """Refuse a square, a block or a list of them, where `command` has yet to make a map."""
    if _LIKE_A_SQUARE.match(typed.strip()):
        unit = scene.system.measures.usual.symbol
        raise Refusal(
            f"There is no map. Give a distance such as 40 {unit}, or make one with {command}."
        )


def declare(scene: AnyScene, who: int, targets: tuple[int, ...], typed: str) -> Gap | None:
    """The gap to the first target: the one typed, which holds from now on, or the one known."""
    if not typed:
        return between(scene, who, targets[0]) if targets else None
    gap = scene.system.measures.read(typed)
    if on_map(scene):
        return _overriding(scene, gap, between(scene, who, targets[0]) if targets else None)
    for target in targets:
        declared.put(scene, who, target, gap)
    return gap


def _overriding(scene: AnyScene, typed: Gap, measured: Gap | None) -> Gap:
    """A range typed on a map holds for that one attack. A player's is shown beside the map's."""
    if measured is None or measured.pair is None:
        return typed
    _compare_ranges(scene, typed, measured, secret=any(scene[w].hidden for w in measured.pair))
    return replace(typed, blocked=measured.blocked, cover=measured.cover)


def to_square(scene: AnyScene, actor: Character, square: str, typed: Gap | None) -> Gap:
    """The gap to a square that is aimed at: the one typed, if any, or else the map's."""
    measured = maps.areas.gap_to(scene, actor, square)
    if typed:
        _compare_ranges(scene, typed, measured, secret=actor.hidden)
    return typed or measured


def _compare_ranges(scene: AnyScene, typed: Gap, measured: Gap, *, secret: bool) -> None:
    if not scene.by_gm and typed.metres != measured.metres:
        _show_both(scene, f"Range {typed.text}", measured.text, secret=secret)


def _show_both(scene: AnyScene, typed: str, measured: str, *, secret: bool) -> None:
    # Not as working, which a summary would leave out.
    line = Text("-# {}, as typed. The map has {}.", typed, measured)
    scene.events.footnote(secret_if(secret, line), "headline")


def require_sight(
    scene: AnyScene, actor: Character, target: Character, *, in_range: bool = True
) -> None:
    """Unless the target is `in_range`, a clear view would not be enough."""
    if on_map(scene) and (gap := between(scene, actor.id, target.id)) and gap.blocked:
        maps.fog.meet_obstacle(scene, actor, maps.survey.square_of(scene, target.id))
        raise OutOfReach(
            f"{actor.name} cannot see {target.name}: a wall or a shut door is in the way.",
            target.id,
            Advice("Close in with", "/move", f"to:{target.name}, or choose another target."),
            to_see=in_range and not gap.beside,
        )


def take_aim(
    scene: AnyScene,
    actor: Character,
    target: Character,
    gap: Gap | None,
    named_cover: str = "",
    *,
    one_of_several: bool = False,
) -> bool:
    """For a shot: refuse one with no sight, and show what the map gave. Returns whether the map
    adds half cover, which it does not if some was named."""
    if gap is None or not (on_map(scene) and declared.paired(scene, actor.id, target.id)):
        return False
    require_sight(scene, actor, target)
    unseen, cover = actor.hidden or target.hidden, gap.cover and not named_cover
    if not scene.events.kept:
        return cover
    if given := [gap.text] * bool(gap.pair) + ["half cover"] * cover:
        line: Arg = f"From the map: {', '.join(given)}."
        if one_of_several:
            line = Text("From the map, to {}: {}.", target, ", ".join(given))
        scene.events.footnote(secret_if(unseen, line))
    if named_cover and not scene.by_gm:
        _show_both(scene, named_cover, "half cover" if gap.cover else "no cover", secret=unseen)
    return cover


def within(scene: AnyScene, gap: Gap | None, reach: Fraction, step: Fraction) -> bool:
    """Whether a blow of this reach can land after a move of `step`."""
    if gap and gap.pair:
        near = gap.beside and not gap.blocked
        return near or maps.walking.in_reach(scene, gap.pair, _least(scene, reach), step)
    if gap is None or gap.metres is None:
        return gap is None or (gap.near and not gap.blocked)
    return not gap.blocked and gap.metres <= _least(scene, reach) + step


def _least(scene: AnyScene, reach: Fraction) -> Fraction:
    return max(reach, scene.system.measures.usual.metres)


def _out_of_reach(scene: AnyScene, target: Character, gap: Gap) -> str:
    behind = " and behind a wall or a door" if as_known(scene, gap).blocked else ""
    return f"{target.name} is out of reach, {scene.system.measures.words(gap)}{behind}."


def how_to_close(scene: AnyScene, target: Character | None, apart: str, ending: str) -> Advice:
    """`ending` finishes the sentence. The range is repeated, as a refusal does not keep it."""
    if not (target and scene.fighting(target)):
        return Advice(f"Get closer{ending}")
    typed_range = "" if on_map(scene) else f" range:{apart}"
    return Advice("Close in with", "/move", f"to:{target.name}{typed_range}{ending}")


def require_reach(
    scene: AnyScene, target: Character, gap: Gap | None, reach: Fraction, step: Fraction
) -> None:
    if gap and not within(scene, gap, reach, step):
        closed = f" If the gap has closed, give range:1 {scene.system.measures.usual.symbol}."
        walled = as_known(scene, gap).blocked
        other = "another target" if walled else "a weapon or mode that shoots or throws"
        ending = f", or choose {other}." + ("" if on_map(scene) else closed)
        advice = how_to_close(scene, target, gap.text, ending)
        raise OutOfReach(_out_of_reach(scene, target, gap), target.id, advice)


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
    if gap is None or (gap.pair and gap.beside and not gap.blocked):
        return
    usual, reach = scene.system.measures.usual, _least(scene, reach)
    if on_map(scene):
        if gap.pair:
            maps.walking.close(scene, attacker, target, reach, step)
    elif (gap.metres is None or gap.metres > reach) and scene.fighting(attacker):
        declared.put(scene, attacker.id, target.id, Gap.of(reach, gap.unit or usual))
        scene.record(Moved(attacker, Text("closes with {}", target), target))
        scene.system.moved(scene, scene[attacker.id])


def require_touch(scene: AnyScene, actor: Character, other: Character) -> None:
    """Refuse to treat, loot or hand something to someone whom the actor cannot get to."""
    gap = between(scene, actor.id, other.id) if scene.fighting(actor) else None
    if gap and not within(scene, gap, NO_MOVE, scene.system.measures.step(scene, actor)):
        advice = Advice("Close in first, with", "/move", f"to:{other.name}.")
        raise OutOfReach(_out_of_reach(scene, other, gap), other.id, advice)


def close_to_touch(scene: AnyScene, actor: Character, other: Character) -> None:
    """Take as much of the move that goes with such a task as it needs, or refuse."""
    require_touch(scene, actor, other)
    if scene.fighting(actor) and (gap := between(scene, actor.id, other.id)):
        close_to_strike(scene, actor, other, gap, NO_MOVE, scene.system.measures.step(scene, actor))


def move_first(scene: AnyScene, attack: Attack, step: Fraction) -> bool:
    """Go to the square that the attack is made from, if it names one. True if that is a move,
    which leaves none for closing."""
    if not attack.move_to:
        return False
    return maps.walking.go_before_attack(scene, scene[attack.who], attack.move_to, step)


def require_reach_from(scene: AnyScene, attack: Attack, reach: Fraction, step: Fraction) -> None:
    """Try out a melee attack's move, and refuse if it would not bring the target within reach."""
    mark = scene.mark()
    with suppress(Interrupted):
        left = NO_MOVE if move_first(scene, attack, step) else step
        if not attack.range:
            require_reach(scene, scene[attack.targets[0]], gap_for(scene, attack), reach, left)
    scene.rewind(mark)


def can_step_back(scene: AnyScene, defender: Character, attacker: Character) -> bool:
    """On a map it needs a free square."""
    if not (on_map(scene) and declared.paired(scene, defender.id, attacker.id)):
        return True
    return maps.walking.retreat_square(scene, defender, attacker) is not None


def step_back(scene: AnyScene, defender: Character, attacker: Character) -> None:
    if on_map(scene) and declared.paired(scene, defender.id, attacker.id):
        maps.walking.retreat(scene, defender, attacker)


def make_room(scene: AnyScene) -> None:
    """Part any two who stand on one square, as when someone is revived under another's feet."""
    if scene.fight is None or scene.fight.map is None:
        return
    combatants = scene.fight.combatants
    for crowd in _crowds(tuple(combatants), tuple([c.square for c in combatants.values()])):
        standing = [fighter for who in crowd if not is_down(scene, fighter := scene[who])]
        if len(standing) > 1:
            # The square stays with someone in sight who was already on their feet.
            standing.sort(key=lambda c: (c.hidden, is_down(scene, scene.as_found(c))))
            for fighter in standing[1:]:
                maps.places.step_aside(scene, fighter)


# Every step asks, and few move anyone.
@lru_cache(16)
def _crowds(fighters: tuple[int, ...], squares: tuple[Square | None, ...]) -> list[list[int]]:
    """Each group of these fighters who share a square."""
    sharing: dict[Square, list[int]] = {}
    for who, square in zip(fighters, squares, strict=True):
        if square:
            sharing.setdefault(square, []).append(who)
    return [crowd for crowd in sharing.values() if len(crowd) > 1]


def standing_foes(scene: AnyScene, fighter: Character) -> list[Character]:
    """In order of joining."""
    return [foe for foe in scene.foes(fighter) if _is_quarry(scene, fighter, foe)]


def _is_quarry(scene: AnyScene, fighter: Character, foe: Character) -> bool:
    """Nobody in sight heads for a hidden foe, which would give it away."""
    return (fighter.hidden or not foe.hidden) and not is_down(scene, foe)


def nearest_foe(scene: AnyScene, fighter: Character) -> Character | None:
    """On a map, the nearest in sight, or else the shortest walk away. With none, the nearest by
    the declared distances, or else the first to have joined."""
    if on_map(scene):
        combatants = scene.current_fight.combatants
        side = combatants[fighter.id].side
        others = [(who, c.square) for who, c in combatants.items() if c.side != side and c.square]
        return maps.survey.nearest(scene, fighter, others, _is_quarry)
    foes = standing_foes(scene, fighter)
    return min(foes, key=lambda foe: how_far(scene, fighter, foe), default=None)


def nearest_of(scene: AnyScene, fighter: Character, foes: Sequence[Character]) -> Character:
    """As `nearest_foe`, but among these only."""
    if not on_map(scene):
        return min(foes, key=lambda foe: how_far(scene, fighter, foe))
    placed = [(foe.id, square) for foe in foes if (square := scene.combatant(foe).square)]
    return maps.survey.nearest(scene, fighter, placed, _is_quarry) or foes[0]


def how_far(scene: AnyScene, fighter: Character, foe: Character) -> tuple[bool, Fraction]:
    """Sorts the nearest first, and last any whose distance has no length. Two who are trading
    blows with no distance given count as side by side."""
    gap = between(scene, fighter.id, foe.id)
    if gap is None and (last_attacked(scene, fighter, foe) or last_attacked(scene, foe, fighter)):
        return False, scene.system.measures.usual.metres
    return (True, NO_MOVE) if gap is None or gap.metres is None else (False, gap.metres)


def last_attacked(scene: AnyScene, attacker: Character, target: Character) -> bool:
    attack = scene.combatant(attacker).last_attack
    return attack is not None and target.id in attack.targets


def gap_for(scene: AnyScene, attack: Attack) -> Gap | None:
    """The gap by which the attacker decides what to do."""
    gap = between(scene, attack.who, attack.targets[0]) if attack.targets else None
    return gap and as_known(scene, gap)


def approach(attack: Attack, gap: Gap | None, reaches: Callable[[Gap], bool]) -> Move:
    """What orders and Repeat do in place of an attack that cannot reach across this gap.

    `reaches` says whether it could across another, to find out if only sight is lacking.
    """
    unseen = gap if gap and gap.pair and gap.blocked and not gap.beside else None
    to_see = bool(unseen and reaches(dataclasses.replace(unseen, blocked=False)))
    return Move(who=attack.who, targets=attack.targets[:1], waits=True, to_see=to_see)


def move_for_shot(
    scene: AnyScene, gap: Gap | None, metres: Fraction, suits: Callable[[Gap], bool]
) -> Move | None:
    """On a map, the shortest move of up to `metres` that gives a shot across a gap that suits."""
    if not (gap and gap.pair) or gap.beside or metres <= 0:
        return None
    square = maps.walking.square_to_shoot_from(scene, gap.pair, metres, suits)
    if square is None:
        return None
    return Move(who=gap.pair[0], targets=gap.pair[1:], square=square.name, waits=True, to_see=True)


def read_way(typed: str) -> tuple[bool, str]:
    """`Orc` or `away from Orc`, as whether it is away and the name."""
    typed = " ".join(typed.split())
    prefix = next((words for words in _AWAY if typed.lower().startswith(words)), "")
    return bool(prefix), typed[len(prefix) :]


def move_in(scene: AnyScene, action: Act) -> Move | None:
    """What an /action that moves comes to, if it names a square or someone at a known distance."""
    away, square = read_way(action.detail.removeprefix("to "))
    names_square = on_map(scene) and is_square(square)
    if names_square and not action.targets:
        return Move(who=action.who, square=square, away=away)
    if not (action.targets and between(scene, action.who, action.targets[0])):
        return None
    if names_square:
        raise Refusal("Name either a fighter or a square to move to, and leave the other out.")
    return Move(who=action.who, targets=action.targets, away="away" in fold(action.detail).split())


def require_sensible(scene: AnyScene, move: Move) -> None:
    """Refuse a move that makes no sense, before anything is spent on it."""
    _require_fight(scene, scene[move.who])
    if on_map(scene):
        maps.walking.require_sensible(scene, move)
    else:
        declared.starting_gaps(scene, move)


def travel(scene: AnyScene, move: Move, metres: Fraction, *, then_opens: bool = False) -> None:
    """Go up to this far. `then_opens` is for a game in which the same Action can open the door
    that it ends at."""
    _require_fight(scene, scene[move.who])
    if on_map(scene):
        maps.walking.travel(scene, move, metres, then_opens=then_opens)
    else:
        declared.travel(scene, move, metres)


def _require_fight(scene: AnyScene, mover: Character) -> None:
    if not scene.fighting(mover):
        raise Refusal(
            f"Moving matters only in a fight, and {mover.name} is not in one that has begun."
        )


def no_foe(scene: AnyScene, fighter: Character, otherwise: str = "pass") -> Refusal:
    """What can be done with no foe in sight. It is the same whether or not one is hidden."""
    on_a_map = scene.fight and scene.fight.map
    seen = [foe for foe in scene.foes(fighter) if not foe.hidden]
    if seen and all(is_down(scene, foe) for foe in seen):
        return Refusal(NO_FOE, f"Try /move, or {otherwise}." if on_a_map else "")
    move = ", go on with /move" if on_a_map else ""
    return Refusal(NO_FOE, f"Search with /check{move}, or {otherwise}.")
