"""All that a GM, or a player, may see of a fight's map. Pictures are drawn from this alone."""

from dataclasses import dataclass
from itertools import takewhile

from rules.core import game
from rules.core.catalogue.book import FrozenStruct
from rules.core.character.model import Character
from rules.core.combat.fight import NPCS, PLAYERS
from rules.core.combat.turns import awaited, condition
from rules.core.map.grid.ground import FLOOR, START, Ground, ground_of, known_to_players
from rules.core.map.stored import Square
from rules.core.scene import AnyScene

FULL_BAR = game.FULL_BAR


class Token(FrozenStruct, frozen=True):
    # The character's id. Ids are handed out in turn, so they must not be drawn.
    who: int
    name: str
    # The 2 of "Orc 2", or 0.
    number: int
    square: Square
    # A place in `MapView.sides`.
    side: int
    npc: bool
    # As the board words it, and as that many parts of FULL_BAR.
    health: str
    bar: int
    up: bool
    down: bool
    dead: bool
    # Only a GM's view has any that are.
    hidden: bool
    # The id of a kept picture, or 0.
    portrait: int = 0


@dataclass(frozen=True, slots=True)
class MapView:
    """Equal views give equal pictures, and a view can be hashed."""

    # For players, whatever lies under the fog is given as floor.
    ground: Ground
    # The side of a square, such as "2 m".
    scale: str
    background: int
    # The players' side, the NPCs', and then any other that has a token.
    sides: tuple[str, ...]
    # The fallen come first, so that whoever stands over one is drawn on top.
    tokens: tuple[Token, ...]
    # From its first square to its last, or empty.
    last_move: tuple[Square, ...]
    gm: bool


def map_view(scene: AnyScene, *, gm: bool = False) -> MapView | None:
    """None if there is no map."""
    fight = scene.fight
    if fight is None or fight.map is None:
        return None
    ground = ground_of(fight.map) if gm else known_to_players(ground_of(fight.map))
    shown = [fighter for fighter in scene.fighters() if gm or not fighter.hidden]
    sides = tuple(dict.fromkeys([PLAYERS, NPCS, *(scene.combatant(c).side for c in shown)]))
    up = {fighter.id for fighter in awaited(scene)}
    tokens = [
        _token(scene, fighter, square, sides, up=fighter.id in up)
        for fighter in shown
        if (square := scene.combatant(fighter).square)
    ]
    return MapView(
        Ground(ground.width, ground.height, ground.terrain.replace(START, FLOOR), ground.fog),
        fight.map.scale,
        fight.map.background,
        sides,
        tuple(sorted(tokens, key=lambda token: not token.down)),
        _last_move(scene, ground, tokens, gm=gm),
        gm,
    )


def _token(
    scene: AnyScene, fighter: Character, square: Square, sides: tuple[str, ...], *, up: bool
) -> Token:
    state, combatant = condition(scene, fighter), scene.combatant(fighter)
    last_word = fighter.name.rpartition(" ")[2]
    numbered = combatant.group and last_word.isascii() and last_word.isdecimal()
    return Token(
        fighter.id,
        fighter.name,
        int(last_word) if numbered else 0,
        square,
        sides.index(combatant.side),
        fighter.npc,
        state.words,
        state.bar,
        up,
        state.down,
        state.dead,
        fighter.hidden,
        fighter.portrait,
    )


def _last_move(
    scene: AnyScene, ground: Ground, tokens: list[Token], *, gm: bool
) -> tuple[Square, ...]:
    move = scene.current_fight.last_move
    if move is None or not any((t.who, t.square) == (move.who, move.path[-1]) for t in tokens):
        return ()
    seen = list(takewhile(lambda square: gm or not ground.fogged(square), reversed(move.path)))
    return tuple(reversed(seen)) if len(seen) > 1 else ()
