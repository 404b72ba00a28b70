"""The prompt that says who is up: its words, its buttons and whom it pings."""

from collections.abc import Collection, Sequence
from itertools import dropwhile, groupby, takewhile
from operator import attrgetter

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Fight, Question
from rules.core.combat.turns import (
    awaited,
    can_act,
    choosing,
    is_decided,
    is_down,
)
from rules.core.engine import CANCEL
from rules.core.orders.orders import (
    able_to_release,
    await_release,
)
from rules.core.requests import Attack
from rules.core.scene import AnyScene
from rules.core.text.render import Arg, Text, escape, joined, plural, render, secret_if
from rules.service.context import Context
from rules.service.reports import Choices, Prompt
from rules.service.storage.documents import Board
from rules.service.turns.turn_moves import openings
from rules.service.turns.turn_offers import offers

MOST_NAMED = 6
ONE_SIDE_LEFT = "Only one side is left standing in sight. The GM can end the fight."
_WHO = attrgetter("who")


def hidden_up(context: Context, scene: AnyScene) -> str:
    """For a GM alone, the hidden NPCs who are up, since the prompt cannot name them."""
    fight = context.fight if context.caller.user else None
    if not (context.is_gm and fight and fight.round) or fight.question or fight.paused:
        return ""
    hidden = [fighter for fighter in awaited(scene) if fighter.hidden][:MOST_NAMED]
    if not hidden:
        return ""
    casters = filter(scene.system.is_casting, hidden)
    notes = [Text("-# {}: {}", c, scene.system.turn_note(scene, c)) for c in casters]
    up = Text("Up now, and hidden: {}.", joined(hidden, ", "))
    return render(joined([up, *notes], "\n"), gm=True)


def hidden_standing(context: Context, scene: AnyScene) -> str:
    """For a GM alone, the hidden NPCs who may yet keep a fight going that looks won."""
    hidden = [c for c in scene.fighters() if context.is_gm and c.hidden and not is_down(scene, c)]
    text = Text("Still standing, and hidden: {}.", joined(hidden[:MOST_NAMED], ", "))
    return render(text, gm=True) if hidden else ""


def owners_to_tell(
    scene: AnyScene, stuck: Collection[int], prompt: Prompt | None
) -> tuple[int, ...]:
    """Who can mend these fighters' orders, less those whom the prompt pings."""
    if is_decided(scene):
        stuck = [who for who in stuck if not scene[who].npc]
    seen = [scene[who] for who in sorted(stuck) if not scene[who].hidden]
    owners = dict.fromkeys(person_to_ping(scene.fight, fighter) for fighter in seen)
    return tuple(user for user in owners if not (prompt and user in prompt.ping))


def person_to_ping(fight: Fight | None, character: Character) -> int:
    """A character's player or, for an NPC, the fight's GM."""
    return fight.gm if fight and character.npc else character.owner


def choices_of(
    question: Question, offer: int, *, blocking: bool, gm: bool = False, advise: bool = False
) -> Choices:
    text = question.gm_text if gm else question.text
    # An NPC's best defence would tell players of its figures, and a confirmation has no best.
    keys = [key for key, _ in question.choices]
    best = keys.index(question.default) if advise and question.default != CANCEL else 0
    return Choices(text, offer, blocking, question.choices, text != question.gm_text, best)


def prompt_for(
    scene: AnyScene, board: Board, *, ping: bool = True, ambushed: bool = False
) -> Prompt | None:
    """`ambushed` means that someone unseen has just acted in public, so the party has not won."""
    if not (scene.fight and scene.fight.round):
        return None
    prompt = _prompt(scene, board, ambushed)
    awaits = (*prompt.ping, scene.fight.gm) if prompt.decided else prompt.ping
    return prompt._replace(ping=prompt.ping if ping else (), awaits=awaits)


def for_the_gm(prompt: Prompt, gm: int, *, ping: bool) -> Prompt:
    """The prompt of a fight that has just been decided. Whoever is up can still act."""
    if not prompt.turn or set(prompt.awaits) == {gm}:
        return prompt._replace(ping=prompt.ping or (gm,) * ping)
    turn = prompt.text.removesuffix(f"\n{ONE_SIDE_LEFT}")
    return prompt._replace(text=f"{ONE_SIDE_LEFT}\nMeanwhile, {turn}", ping=(gm,) * ping)


def _prompt(scene: AnyScene, board: Board, ambushed: bool) -> Prompt:
    fight, waiting = scene.current_fight, awaited(scene)
    to_choose = choosing(fight, waiting)
    held = len(to_choose) < len(waiting)
    people = [person_to_ping(fight, character) for character in to_choose]
    ping = tuple(dict.fromkeys([*people, fight.gm] if held or not waiting else people))
    stamp, deadline = board.stamp, board.deadline
    if fight.question:
        question = choices_of(fight.question, stamp, blocking=True, advise=not waiting[0].npc)
        return Prompt(question.text, stamp, ping, question, deadline=deadline)
    if fight.paused:
        text = render(Text("Orders have paused: Luck could turn that for {}.", waiting[0]))
        return Prompt(text, stamp, ping, paused=True, deadline=deadline)
    if not waiting:
        return Prompt(_nobody(fight), stamp, ping, decided=True)
    text = render(_who_is_up(scene, waiting))
    decided = is_decided(scene) and not (ambushed and _party_stands(scene))
    can = openings(scene, waiting)
    if can.distances:
        text += render(Text("\n-# {}", can.distances))
    ending = f"\n{ONE_SIDE_LEFT}" * decided
    if held and (players := could_release(scene)):
        text = f"**Round {fight.round}** is waiting for " + (
            f"the GM{ending}\n-# New orders, as for first aid, set the Round going."
            if decided
            else "any player\nStanding orders run when anyone gives orders or presses "
            "**Same again**."
        )
        # A fight that is won needs only the GM, to end it.
        ping = (fight.gm,) if decided else players
        return Prompt(text, stamp, ping, decided=decided, deadline=deadline, orders_for=fight.id)
    if held:
        text += "\nStanding orders run when the GM gives orders or presses **Next**."
    text += _order_of_play(scene, waiting) + ending
    one_player = len(waiting) == 1 and not waiting[0].npc
    able = len(waiting) == 1 and scene.system.can_attack(waiting[0])
    attack = repeatable(scene, waiting[0]) if able else None
    # What an NPC has left is not for the players to learn from a button.
    if attack and one_player and scene.system.has_run_out(scene, attack):
        attack = None
    return Prompt(
        text,
        stamp,
        ping,
        turn=True,
        repeat=_repeat_label(scene, attack, waiting[0]) if attack else "",
        decided=decided,
        release=held or await_release(scene, in_sight=True),
        offers=offers(scene, waiting[0]) if one_player else (),
        private_offers=not one_player,
        can_attack=can.attack,
        can_close_in=can.close_in,
        can_withdraw=can.withdraw,
        can_hold=can.hold,
        deadline=deadline,
    )


def could_release(scene: AnyScene) -> tuple[int, ...]:
    """The players who can set the waiting orders going, at a table that does not need its GM."""
    return tuple(dict.fromkeys(c.owner for c in able_to_release(scene)))


def _order_of_play(scene: AnyScene, waiting: Sequence[Character]) -> str:
    """A line that lists who has the next Actions, as far as a phone has room for."""
    up, names = {fighter.id for fighter in waiting}, list[str]()
    if _goes_again(scene, waiting):
        names.append(f"{waiting[0].name} again")
    everyone = (scene[who] for who, _ in groupby(scene.current_fight.slots, _WHO))
    for fighter in dropwhile(lambda fighter: fighter.id in up or fighter.hidden, everyone):
        if not fighter.hidden and [fighter.name] != names[-1:] and can_act(scene, fighter):
            names.append(fighter.name)
            if len(names) > MOST_NAMED:
                break
    last = "…" if len(names) > MOST_NAMED else _after_the_slots(scene)
    return "\n-# Then: " + " › ".join(map(escape, [*names[:MOST_NAMED], last]))


def _goes_again(scene: AnyScene, waiting: Sequence[Character]) -> bool:
    """Whether the one fighter who is up also has the next Action that players will see."""
    if len(waiting) != 1 or waiting[0].hidden:
        return False
    up, order = waiting[0].id, map(_WHO, scene.current_fight.slots)
    return list(takewhile(lambda who: who == up or scene[who].hidden, order)).count(up) > 1


def _after_the_slots(scene: AnyScene) -> str:
    """The next Round, unless this one's Initiative has been put off for a surprise."""
    fight = scene.current_fight
    put_off = (s.rank[0] < 0 and fight.combatants[s.who].initiative is None for s in fight.slots)
    return "Initiative" if fight.slots and all(put_off) else f"Round {fight.round + 1}"


def _repeat_label(scene: AnyScene, attack: Attack, fighter: Character) -> str:
    targets = [scene[who] for who in attack.targets]
    if any(character.hidden for character in (fighter, *targets)):
        return ""
    first, *others = (target.name for target in targets)
    whom = f"{first} and {len(others)} others" if others[1:] else " and ".join([first, *others])
    how = ", ".join(filter(None, [attack.weapon, attack.mode]))
    side = scene.combatant(fighter).side
    # In front, where a long label will not lose it.
    warning = "⚠ ally " * any(scene.combatant(target).side == side for target in targets)
    return warning + whom + (how and f" ({how})")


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
        f"{plural(left, scene.system.action_word)} left" if left > 1 else "",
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
    there = [c for c in targets if not is_down(scene, c) and (fighter.npc or not c.hidden)]
    # The first release stored the modifier, which is for one roll alone.
    return replace(attack, modifier="", range="") if len(there) == len(attack.targets) else None


def _party_stands(scene: AnyScene) -> bool:
    return any(not (c.npc or is_down(scene, c)) for c in scene.fighters())
