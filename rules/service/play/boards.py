"""A fight at a glance: the shared board, the GM's full view, and `/status`."""

from dataclasses import dataclass

from rules.core.catalogue.book import Rulebook
from rules.core.character.effects import describe_effect
from rules.core.character.model import Character, derived
from rules.core.combat.fight import NPCS, PLAYERS, Combatant, Fight
from rules.core.combat.orders import await_gm, describe_orders
from rules.core.combat.turns import awaited, awaited_names, condition
from rules.core.scene import AnyScene
from rules.core.text.render import Text, Timestamp, escape, joined, plural, render, secret_if
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.entries import Logged
from rules.service.play import fights, prompts
from rules.service.storage.documents import FIGHT, SERVER
from rules.systems import SYSTEMS

MOST_PIPS = 6
UNHURT = "Unhurt"
MOST_RECENT = 8


@dataclass(frozen=True, slots=True)
class BoardView:
    fight: int
    round: int
    stamp: int
    title: str
    lines: list[str]
    # The first line of whoever is up, which must survive if the list is cut.
    current: int
    footer: str


def view(context: Context, *, gm: bool = False) -> BoardView:
    if gm:
        context.require_gm("see NPCs' figures")
    scene, board = context.scene(), prompts.board_of(context)
    fight = scene.current_fight
    up = {character.id for character in awaited(scene)}
    left: dict[int, int] = {}
    holding = set()
    for slot in fight.slots:
        left[slot.who] = left.get(slot.who, 0) + 1
        if slot.held:
            holding.add(slot.who)
    lines: list[str] = []
    current = None
    for who, combatant in sorted(fight.combatants.items(), key=lambda item: _place(item[1])):
        fighter = scene[who]
        if fighter.hidden and not gm:
            continue
        if who in up and current is None:
            current = len(lines)
        count = left.get(who, 0) if condition(scene, fighter).can_act else 0
        pips = "•" * count if count <= MOST_PIPS else f"•×{count}"
        known = gm or scene.system.rolls_initiative or not fighter.npc
        score = (
            "–" if combatant.initiative is None else f"{combatant.initiative:g}" if known else "?"
        )
        name, state = (_gm_labels if gm else _public_labels)(scene.book, fighter)
        notes = " · holding" if who in holding else ""
        if combatant.side != (NPCS if fighter.npc else PLAYERS):
            notes += f" · with {escape(combatant.side)}"
        if gm and combatant.orders:
            notes += " · has orders"
        mark = "▶ " if who in up else ""
        number = f"`{score:>2}` " if fight.round else ""
        lines.append(f"{mark}{number}{name} {pips or '–'} {state}{notes}")
    return BoardView(
        fight.id,
        fight.round,
        board.stamp,
        f"Round {fight.round}" if fight.round else "A fight is starting",
        lines,
        current or 0,
        _footer(scene, board.deadline, legend=max(left.values(), default=0) > 1),
    )


def _place(combatant: Combatant) -> tuple[float, list[int]]:
    if combatant.initiative is None:
        return float("inf"), []
    return -combatant.initiative, [-tie for tie in combatant.tie]


def _labels(book: Rulebook, fighter: Character, *, gm: bool) -> tuple[str, str]:
    """Their name and state."""
    system = SYSTEMS[fighter.system]
    state = system.known_condition(book, fighter)
    figures = "" if fighter.npc and not gm else state.figures
    parts = [
        "" if figures and state.words == UNHURT else state.words,
        figures,
        "hidden" if fighter.hidden else "",
        *(describe_effect(fighter, effect, system.round_seconds) for effect in fighter.effects),
    ]
    name = f"**{escape(fighter.name)}**" if state.can_act else f"~~{escape(fighter.name)}~~"
    return name, render(joined(parts), gm=gm)


# Few fighters change between one board and the next.
@derived
def _gm_labels(book: Rulebook, fighter: Character) -> tuple[str, str]:
    return _labels(book, fighter, gm=True)


@derived
def _public_labels(book: Rulebook, fighter: Character) -> tuple[str, str]:
    return _labels(book, fighter, gm=False)


def _footer(scene: AnyScene, deadline: int | None, *, legend: bool) -> str:
    if not scene.current_fight.round:
        return "Players press **Join**. The GM adds NPCs with `/init add`, then presses **Begin**."
    due = f" Deadline {render(Timestamp(deadline))}." if deadline else ""
    pips = f" Each • is one {scene.system.action_word}." if legend else ""
    return f"-# {_waiting(scene)}.{due}{pips}"


def _waiting(scene: AnyScene) -> str:
    fight, names = scene.current_fight, escape(awaited_names(scene))
    if fight.question or fight.paused:
        return f"Waiting for an answer from {names}"
    if await_gm(scene):
        return "Waiting for the GM to run standing orders"
    return f"Waiting for {names}" if names else "Nobody is able to act"


@dataclass(frozen=True, slots=True)
class Status:
    server: int
    server_name: str
    channel: int
    lines: list[str]
    # Since the caller last acted, oldest first.
    recent: list[Logged]


async def status(context: Context) -> list[Status]:
    """Each fight on this server that the caller plays in or runs, or that is in this channel.

    One in a channel that they cannot view is left out without a word, since it may be a surprise.
    """
    found, caller = [], context.caller
    server = context.tx.get(SERVER, 0)
    for channel, fight in context.tx.all(FIGHT).items():
        there = context.elsewhere(channel)
        scene = there.scene()
        mine = [fighter for fighter in scene.fighters() if context.owns(fighter)]
        if not (mine or fight.gm == caller.user or channel == caller.channel):
            continue
        if not await caller.sight.confirm(caller.server, channel):
            continue
        lines = [_headline(there, scene, fight)]
        lines += [line for fighter in mine for line in own_lines(there, scene, fighter)]
        recent = []
        for entry in await entries.log(there, most=MOST_RECENT):
            if entry.actor == caller.user:
                break
            if entry.state in ("live", "noted") and entry.text:
                recent.append(entry)
        found.append(
            Status(caller.server, server.name if server else "", channel, lines, recent[::-1])
        )
    return sorted(found, key=lambda each: each.channel != caller.channel)


def shared_status(context: Context) -> str:
    """The part of `/status` that anyone may read: no orders, and nothing of NPCs."""
    scene = context.scene()
    lines = [_headline(context, scene, scene.current_fight)]
    return "\n".join(
        lines + [own_lines(context, scene, c)[0] for c in scene.fighters() if context.owns(c)]
    )


@dataclass(frozen=True, slots=True)
class OrdersPanel:
    lines: list[str]
    # Names and labels.
    targets: list[tuple[str, str]]
    given: bool


def orders_panel(context: Context, fight_id: int) -> OrdersPanel:
    fights.require_fight(context, fight_id)
    scene = context.scene()
    mine = fights.commanded(context, scene.current_fight)
    return OrdersPanel(
        [line for fighter in mine for line in own_lines(context, scene, fighter)],
        [(foe.name, label) for foe, label in fights.standing_foes(context, scene, mine[0])],
        any(scene.combatant(fighter).orders for fighter in mine),
    )


def _headline(context: Context, scene: AnyScene, fight: Fight) -> str:
    board = prompts.board_of(context)
    if not fight.round:
        return "The fight has not begun."
    due = f" Deadline {render(Timestamp(board.deadline))}." if board.deadline else ""
    since = render(Timestamp(board.since))
    return f"**Round {fight.round}.** {_waiting(scene)}, since {since}.{due}"


def own_lines(context: Context, scene: AnyScene, fighter: Character) -> list[str]:
    """What a fighter has left, and their orders, for whoever controls them."""
    fight = scene.current_fight
    left = plural(fight.actions_left(fighter.id), scene.system.action_word)
    name, state = (_gm_labels if context.is_gm else _public_labels)(scene.book, fighter)
    note = render(secret_if(fighter.npc, scene.system.turn_note(scene, fighter)), gm=context.is_gm)
    lines = [" · ".join(filter(None, [name, f"{left} left" if fight.round else "", state, note]))]
    if orders := fight.combatants[fighter.id].orders:
        when = "every Round" if orders.repeat else f"Round {orders.round}"
        stuck = f" Paused: {orders.stuck}" if orders.stuck else ""
        text = Text("-# Orders for {}: {}.{}", when, describe_orders(scene, orders), stuck)
        lines.append(render(text, gm=context.is_gm))
    return lines
