"""All that a GM, or a player, may see of a fight's map. Pictures are drawn from this alone."""

from dataclasses import dataclass
from itertools import takewhile
from operator import attrgetter

from rules.core import game
from rules.core.catalogue.book import FrozenStruct, Rulebook
from rules.core.character.model import Character, derived
from rules.core.combat.fight import NPCS, PLAYERS
from rules.core.combat.turns import awaited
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
    shown = [(c, fight.combatants[c.id]) for c in scene.fighters() if gm or not c.hidden]
    sides = tuple(dict.fromkeys([PLAYERS, NPCS, *[combatant.side for _, combatant in shown]]))
    up, book = {fighter.id for fighter in awaited(scene)}, scene.book
    tokens = [
        _token(book, c, scene.system, at.square, sides.index(at.side), bool(at.group), c.id in up)
        for c, at in shown
        if at.square
    ]
    return MapView(
        Ground(ground.width, ground.height, ground.terrain.replace(START, FLOOR), ground.fog),
        fight.map.scale,
        fight.map.background,
        sides,
        tuple(sorted(tokens, key=attrgetter("down"), reverse=True)),
        _last_move(scene, ground, tokens, gm=gm),
        gm,
    )


# Few tokens change between one board and the next.
@derived
def _token(
    book: Rulebook,
    fighter: Character,
    system: game.AnySystem,
    square: Square,
    side: int,
    in_group: bool,
    up: bool,
) -> Token:
    state, last_word = system.condition(book, fighter), fighter.name.rpartition(" ")[2]
    numbered = in_group and last_word.isascii() and last_word.isdecimal()
    return Token(
        fighter.id,
        fighter.name,
        int(last_word) if numbered else 0,
        square,
        side,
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
