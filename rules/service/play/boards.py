"""A fight at a glance: the shared board, and the GM's full view of it."""

from collections import Counter
from operator import attrgetter, neg
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.catalogue.book import Rulebook
from rules.core.character.effects import KNOCKED_OUT, describe_effect, duration_words
from rules.core.character.model import Character, derived
from rules.core.combat.fight import NPCS, PLAYERS, Combatant
from rules.core.combat.turns import awaited, choosing, is_decided, names_in_public
from rules.core.scene import AnyScene
from rules.core.text.health import health_bar
from rules.core.text.render import Timestamp, escape, joined, render
from rules.service.context import Context
from rules.service.storage.documents import BOARD, FIGHT
from rules.service.turns import ambushes, timing
from rules.service.turns.prompts import could_release
from rules.systems import SYSTEMS

MOST_PIPS = 6
_WHO, _HELD = attrgetter("who"), attrgetter("held")


class BoardView(NamedTuple):
    fight: int
    round: int
    stamp: int
    title: str
    lines: list[str]
    # The first line of whoever is up, which must survive if the list is cut.
    current: int
    footer: str


async def view(context: Context, *, gm: bool = False) -> BoardView:
    return draw(context, gm=gm, ambushed=await ambushes.is_ambushed(context))


def draw(context: Context, *, gm: bool, ambushed: bool) -> BoardView:
    if gm:
        context.require_gm("see NPCs' figures")
    scene, board = context.scene(), timing.board_of(context)
    fight = scene.current_fight
    up = {character.id for character in awaited(scene)}
    seen = {fighter.id: fighter for fighter in scene.fighters() if gm or not fighter.hidden}
    left = Counter(map(_WHO, fight.slots))
    holding = set(map(_WHO, filter(_HELD, fight.slots)))
    row_of, rolled = _gm_row if gm else _public_row, gm or scene.system.rolls_initiative
    lines: list[str] = []
    current = None
    combatants = dict(fight.combatants)
    for who, combatant in fight.combatants.items():
        if combatant.left_out and scene.system.rolls_initiative:
            # They were down when this Round was rolled, so their count is an old one.
            combatants[who] = replace(combatant, initiative=None)
    for who, combatant in sorted(combatants.items(), key=_place):
        if (fighter := seen.get(who)) is None:
            continue
        if who in up and current is None:
            current = len(lines)
        row = row_of(scene.book, fighter)
        count = left[who] if row.can_act else 0
        pips = "•" * count if count <= MOST_PIPS else f"•×{count}"
        known = rolled or not fighter.npc
        score = (
            "–" if combatant.initiative is None else f"{combatant.initiative:g}" if known else "?"
        )
        notes = " · holding" if who in holding else ""
        if combatant.side != (NPCS if fighter.npc else PLAYERS):
            notes += f" · with {escape(combatant.side)}"
        if gm and combatant.orders and not row.dead:
            if not scene.system.has_declared(scene, fighter):
                notes += " · orders paused" if combatant.orders.stuck else " · has orders"
            elif not combatant.orders.stuck:
                notes += " · has declared"
        mark = "▶ " if who in up else ""
        number = f"`{score:>2}` " if fight.round else ""
        line = f"{mark}{number}{row.bar} {row.name} {pips or '–'} {row.words}{notes}"
        lines.append(f"{line}\n-# {row.small_print}" if row.small_print else line)
    return BoardView(
        fight.id,
        fight.round,
        board.stamp,
        f"Round {fight.round}" if fight.round else "A fight is starting",
        lines,
        current or 0,
        _footer(scene, board.deadline, ambushed, legend=any(left[who] > 1 for who in seen)),
    )


def _place(listed: tuple[int, Combatant]) -> tuple[float, list[int]]:
    combatant = listed[1]
    if combatant.initiative is None:
        return float("inf"), []
    # The closing 0 puts a latecomer behind an equal who has rolled off, even with a hidden NPC.
    return -combatant.initiative, [*map(neg, combatant.tie), 0]


class _Row(NamedTuple):
    """What the board says of a fighter, as markdown."""

    name: str
    bar: str
    words: str
    small_print: str
    can_act: bool
    dead: bool

    def in_one_line(self) -> tuple[str, str]:
        """Their name, and all the rest."""
        return self.name, " · ".join(filter(None, [f"{self.bar} {self.words}", self.small_print]))


def _row(book: Rulebook, fighter: Character, *, gm: bool) -> _Row:
    system = SYSTEMS[fighter.system]
    state = system.condition(book, fighter)
    known = gm or not fighter.npc
    changed = not state.dead and (state.spent or not state.unhurt)
    # A state such as stunned is nothing to the dead, but a GM's own effect may still matter.
    effects = [effect for effect in fighter.effects if not (state.dead and effect.flags)]
    if state.out_for:
        # The words and the time of waking say all that there is to a knock-out.
        effects = [effect for effect in effects if KNOCKED_OUT not in effect.flags]
    small_print = [
        f"Wakes in {duration_words(state.out_for)}" if known and state.out_for else "",
        state.figures if gm or (known and changed) else "",
        *(describe_effect(fighter, effect, system.round_seconds) for effect in effects),
    ]
    name = f"~~{escape(fighter.name)}~~" if state.down else f"**{escape(fighter.name)}**"
    words = escape(state.words) + " · hidden" * fighter.hidden
    notes = render(joined(small_print), gm=gm)
    return _Row(name, health_bar(state), words, notes, state.can_act, state.dead)


# Few fighters change between one board and the next.
@derived
def _gm_row(book: Rulebook, fighter: Character) -> _Row:
    return _row(book, fighter, gm=True)


@derived
def _public_row(book: Rulebook, fighter: Character) -> _Row:
    return _row(book, fighter, gm=False)


def gm_labels(book: Rulebook, fighter: Character) -> tuple[str, str]:
    return _gm_row(book, fighter).in_one_line()


def public_labels(book: Rulebook, fighter: Character) -> tuple[str, str]:
    return _public_row(book, fighter).in_one_line()


def _footer(scene: AnyScene, deadline: int | None, ambushed: bool, *, legend: bool) -> str:
    if not scene.current_fight.round:
        return "Players press **Join**. The GM adds NPCs with `/init add`, then presses **Begin**."
    due = f" Deadline {render(Timestamp(deadline))}." if deadline else ""
    pips = f" Each • is one {scene.system.action_word} left." if legend else ""
    return f"-# {waiting_text(scene, ambushed)}.{due}{pips}"


def waiting_text(scene: AnyScene, ambushed: bool) -> str:
    """Whom the prompt waits for. `ambushed` is what `ambushes.is_ambushed` found."""
    fight, waiting = scene.current_fight, awaited(scene)
    to_choose = choosing(fight, waiting)
    names = escape(names_in_public(to_choose))
    if fight.question or fight.paused:
        return f"Waiting for an answer from {names}"
    if len(to_choose) == len(waiting):
        return f"Waiting for {names}" if names else "Nobody is able to act"
    if could_release(scene):
        if is_decided(scene) and not ambushed:
            return "Waiting for the GM"
        return "Waiting for any player to give orders or press Same again"
    return f"Waiting for {names and f'{names}, and for '}the GM to run standing orders"


def move_board(context: Context, message: int) -> int:
    """Note where the board now is, and return where it was."""
    channel = context.caller.channel
    board, fight = context.tx.get(BOARD, channel), context.tx.get(FIGHT, channel)
    if board is None:
        return 0
    posted = replace(board, message=message, turns=0, posted_round=fight.round if fight else 0)
    context.tx.put(BOARD, channel, posted)
    return board.message
