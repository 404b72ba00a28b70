"""Keeping each fight's stamp and timers in step with it, and saying who is awaited."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.character import Character
from rules.core.effects import parse_duration
from rules.core.fight import Fight, Question
from rules.core.options import DEADLINE, NUDGE, OFF, Option
from rules.core.orders import await_release
from rules.core.requests import Attack
from rules.core.scene import AnyScene
from rules.core.text import Arg, Text, joined, plural, render, secret_if
from rules.core.turns import awaited, can_act, slots_up, waiting_for
from rules.errors import Refusal
from rules.service.documents import BOARD, Board
from rules.service.reports import Choices, Prompt
from rules.service.table import Table

MOST_NAMED = 6


def moment(scene: AnyScene) -> object:
    """Equal for two states of a fight that wait for the same thing."""
    fight = scene.fight
    if fight is None:
        return None
    up = [(slot.who, slot.rank, slot.held) for slot in slots_up(scene)]
    return fight.id, fight.round, up, fight.question, fight.paused


def board_of(table: Table) -> Board:
    caller = table.caller
    return table.tx.get(BOARD, caller.channel) or Board(caller.channel_name, caller.parent)


def restamp(table: Table, scene: AnyScene) -> Board:
    board = board_of(table)
    played = scene.fight.round if scene.fight and table.caller.user else board.played_round
    board = replace(
        board, stamp=table.tx.new_id(), since=table.now, turns=board.turns + 1, played_round=played
    )
    return set_timers(table, scene, board)


def set_timers(table: Table, scene: AnyScene, board: Board, *, timed: bool = True) -> Board:
    fight = scene.fight
    timed = timed and fight is not None and bool(fight.slots)

    def after(option: Option) -> int | None:
        wait = scene.option(option)
        return None if wait == OFF or not timed else table.now + parse_duration(wait, 1)

    nudge, deadline = after(NUDGE), after(DEADLINE)
    if nudge and deadline and nudge >= deadline:
        nudge = None
    board = replace(board, nudge=nudge, deadline=deadline, due=nudge or deadline)
    table.tx.put(BOARD, table.caller.channel, board)
    return board


def require_current(table: Table, stamp: int) -> Fight:
    """Refuse a button that was made for an earlier moment."""
    fight = table.fight
    if fight is None:
        raise Refusal("That fight is over. A GM can start another with /init start.")
    if board_of(table).stamp != stamp:
        raise Refusal(
            f"That button is from an earlier turn. {waiting_for(table.scene())} "
            "/init show brings up the current buttons."
        )
    return fight


def keeper(fight: Fight | None, character: Character) -> int:
    """Who is told when this character is awaited."""
    return fight.gm if fight and character.npc else character.owner


def choices_of(question: Question, offer: int, *, blocking: bool, gm: bool = False) -> Choices:
    text = question.gm_text if gm else question.text
    return Choices(text, offer, blocking, question.choices, text != question.gm_text)


def prompt_for(scene: AnyScene, board: Board, *, ping: bool = True) -> Prompt | None:
    prompt = _prompt(scene, board) if scene.fight and scene.fight.round else None
    return prompt if ping or prompt is None else dataclasses.replace(prompt, ping=())


def _prompt(scene: AnyScene, board: Board) -> Prompt:
    fight, waiting = scene.current_fight, awaited(scene)
    ping = tuple(dict.fromkeys(keeper(fight, character) for character in waiting))
    stamp, deadline = board.stamp, board.deadline
    if fight.question:
        question = choices_of(fight.question, stamp, blocking=True)
        return Prompt(question.text, stamp, ping, question, deadline=deadline)
    if fight.paused:
        text = render(Text("Orders have paused: Luck could turn that for {}.", waiting[0]))
        return Prompt(text, stamp, ping, paused=True, deadline=deadline)
    if not waiting:
        return Prompt(_nobody(fight), stamp, decided=True)
    release = await_release(scene)
    if release and fight.gm not in ping and fight.combatants[waiting[0].id].orders:
        ping = (fight.gm,)
    attack = repeatable(scene, waiting[0]) if len(waiting) == 1 else None
    target = scene[attack.targets[0]] if attack else None
    return Prompt(
        render(_who_is_up(scene, waiting)),
        stamp,
        ping,
        turn=True,
        repeat=target.name if target and not (target.hidden or waiting[0].hidden) else "",
        decided=_decided(scene),
        release=release,
        deadline=deadline,
    )


def _nobody(fight: Fight) -> str:
    if fight.combatants:
        return "Nobody is able to act. **Next** plays out another Round."
    return "Nobody is left in the fight. Add someone with `/init add`, or end it."


def _who_is_up(scene: AnyScene, waiting: Sequence[Character]) -> Arg:
    fight, seen = scene.current_fight, [c for c in waiting if not c.hidden]
    if not seen:
        return Text("**The GM** is up")
    if len(seen) > 1:
        more = f" and {len(seen) - MOST_NAMED} more" if len(seen) > MOST_NAMED else ""
        return Text("{}{} are up, in any order", joined(seen[:MOST_NAMED], ", "), more)
    fighter, slot = seen[0], next(slot for slot in fight.slots if slot.who == seen[0].id)
    left = fight.actions_left(fighter.id)
    notes = [
        "last chance for a held one" if slot.held else slot.phase,
        f"{plural(left, scene.system.action_word)} left" if left > 1 or slot.phase else "",
        secret_if(fighter.npc, scene.system.turn_note(scene, fighter)),
    ]
    said = [note for note in notes if render(note)]
    return Text("{} is up\n-# {}", fighter, joined(said)) if said else Text("{} is up", fighter)


def repeatable(scene: AnyScene, fighter: Character) -> Attack | None:
    """Their last attack, if its targets are still standing."""
    combatants = scene.current_fight.combatants
    attack = combatants[fighter.id].last_attack
    if attack is None or not attack.targets:
        return None
    targets = [scene[who] for who in attack.targets if who in combatants]
    there = [c for c in targets if can_act(scene, c) and (fighter.npc or not c.hidden)]
    return attack if len(there) == len(attack.targets) else None


def _decided(scene: AnyScene) -> bool:
    """Whether one of several sides is the only one that the players can see standing."""
    sides, standing = set(), set()
    for who, combatant in scene.current_fight.combatants.items():
        if combatant.side not in standing and not scene[who].hidden:
            sides.add(combatant.side)
            if can_act(scene, scene[who]):
                standing.add(combatant.side)
    return len(sides) > 1 and len(standing) < 2
