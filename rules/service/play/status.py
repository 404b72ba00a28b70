"""`/status`: how a person's fights stand, and what has happened since they last acted."""

from dataclasses import dataclass

from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.combat.orders import describe_orders
from rules.core.scene import AnyScene
from rules.core.text.render import Text, Timestamp, plural, render, secret_if
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.entries import Logged
from rules.service.play import prompts
from rules.service.play.boards import gm_labels, public_labels, waiting_text
from rules.service.storage.documents import FIGHT, SERVER

MOST_RECENT = 8


@dataclass(frozen=True, slots=True)
class Status:
    server: int
    server_name: str
    channel: int
    lines: list[str]
    # Since the caller last acted, oldest first.
    recent: list[Logged]


async def statuses(context: Context) -> list[Status]:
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


def _headline(context: Context, scene: AnyScene, fight: Fight) -> str:
    board = prompts.board_of(context)
    if not fight.round:
        return "The fight has not begun."
    due = f" Deadline {render(Timestamp(board.deadline))}." if board.deadline else ""
    since = render(Timestamp(board.since))
    return f"**Round {fight.round}.** {waiting_text(scene)}, since {since}.{due}"


def own_lines(context: Context, scene: AnyScene, fighter: Character) -> list[str]:
    """What a fighter has left, and their orders, for whoever controls them."""
    fight = scene.current_fight
    left = plural(fight.actions_left(fighter.id), scene.system.action_word)
    name, state = (gm_labels if context.is_gm else public_labels)(scene.book, fighter)
    note = render(secret_if(fighter.npc, scene.system.turn_note(scene, fighter)), gm=context.is_gm)
    lines = [" · ".join(filter(None, [name, f"{left} left" if fight.round else "", state, note]))]
    if orders := fight.combatants[fighter.id].orders:
        when = "every Round" if orders.repeat else f"Round {orders.round}"
        stuck = f" Paused: {orders.stuck}" if orders.stuck else ""
        text = Text("-# Orders for {}: {}.{}", when, describe_orders(scene, orders), stuck)
        lines.append(render(text, gm=context.is_gm))
    return lines
