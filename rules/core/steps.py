"""One step of a play: a request put through its rule, with its Luck and questions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character import edits
from rules.core.character.model import Character
from rules.core.combat import roster, stuns, turns
from rules.core.combat.deadline import pass_deadline
from rules.core.combat.fight import Correction, LuckPoint, Play, Question
from rules.core.combat.revival import bring_back, bring_forward
from rules.core.events.kinds import Note, Spoke
from rules.core.events.log import Scope
from rules.core.game import AnySystem
from rules.core.map import on_demand as maps
from rules.core.map.distances import as_players_know, make_room
from rules.core.mechanics import inline_rolls
from rules.core.orders import giving_orders, orders
from rules.core.progress import Progress
from rules.core.scene import AnyScene, Interrupted, Mark, Obstructed, Waiting
from rules.core.text import prose
from rules.core.text.render import Text, named_in, render, secret_if, told_of
from rules.errors import Refusal

CANCEL = "cancel"
Rule = Callable[[AnyScene, Any], None]


@dataclass(slots=True)
class Outcome:
    """What a play came to, beyond the scene's own changes and events."""

    # A question that does not hold up a fight, for the service to keep.
    question: Question | None = None
    # Each point of Luck that could still be spent, with everyone in its exchange.
    luck: list[tuple[LuckPoint, frozenset[int]]] = field(default_factory=list)
    # Everyone who acted or was acted on.
    involved: set[int] = field(default_factory=set)
    # Everyone whose orders did more than pass or hold.
    acted: set[int] = field(default_factory=set)
    # How many orders ran.
    ordered: int = 0
    # How many of those were a hidden NPC's, and went unnoticed.
    unseen: int = 0
    # The mark of the events where the request itself ended, and the turn began to move on.
    own_events: int = 0
    spent: list[LuckPoint] = field(default_factory=list)
    # The rolls that took a modifier, as they were played.
    correctable: list[Correction] = field(default_factory=list)
    # Whose action stopped to ask someone else and, if it had finished any part of itself by
    # then, how many of the faces drawn came before the unfinished one.
    waiting: int = 0
    kept_faces: int | None = None
    # Why each fighter's orders were first refused.
    refused: dict[int, str] = field(default_factory=dict)
    # The last Round in which orders that do not repeat were carried out.
    one_off_round: int = 0


def rule_for(system: AnySystem, request: r.Request) -> Rule:
    rule = _SHARED.get(type(request)) or system.rules.get(type(request))
    if isinstance(request, r.Gear) and request.verb not in system.gear_verbs:
        if request.verb == "use":
            raise Refusal(
                "Items do nothing by themselves in this game. Use one up with /gear drop, and a GM "
                "can apply what it does with /heal or /effect."
            )
        raise Refusal(f"This game has no use for /gear {request.verb}.")
    if rule is None:
        raise Refusal(f"This game has no use for {request.command}.")
    return rule


def _next_roll(scene: AnyScene, request: r.Modified, number: int) -> Correction:
    by_step = [
        c for c in scene.corrections.given if (c.step, c.who, c.what) == (number, request.who, "")
    ]
    typed = by_step[-1].modifier if by_step else request.modifier
    return scene.corrections.next_roll(request.who, typed, request.noun, request.targets)


def play_step(
    scene: AnyScene, given: Play, outcome: Outcome, number: int = 0, *, blocking: bool = False
) -> None:
    """Play the request, or else the step of this `number` in a run of orders."""
    tape, request = scene.tape, given.request
    if not (scene.corrections.kept or tape.replaying):
        _play_step(scene, given, outcome, number, blocking)
        return
    in_round, taken = scene.fight.round if scene.fight else 0, False
    if number:
        tape.begin_order(type(request).__name__, request.who, in_round)
    else:
        tape.begin_request(given.parts_done)
    try:
        _play_step(scene, given, outcome, number, blocking)
        taken = True
    finally:
        tape.end_step(in_round, taken=taken)


def _play_step(scene: AnyScene, given: Play, outcome: Outcome, number: int, blocking: bool) -> None:
    request, roll = given.request, None
    if scene.corrections.kept and isinstance(request, r.Modified):
        if isinstance(request, r.Check):
            request = scene.system.plain_check(scene.book, scene[request.who], request)
        roll = _next_roll(scene, request, number)
        if roll.modifier != request.modifier and not given.gm_gave:
            given = replace(given, gm_gave="terms")
        request = replace(request, modifier=roll.modifier)
    if scene.fight and scene.fight.paused and _ends_pause(scene, request):
        scene.fight = replace(scene.fight, paused=0)
    mark, drawn, rolls = scene.mark(), len(scene.tape.drawn), len(scene.corrections.rolls)
    unrolled = scene.corrections.unrolled
    scene.luck.begin_step()
    between_steps, scene.progress = scene.progress, Progress(given.parts_done, given.figures)
    speaker, unfinished = scene[request.who] if given.say else None, False
    scene.gm_gave = given.gm_gave
    try:
        with scene.events.caused(scene[request.who] if request.in_turn else None) as deed:
            _carry_out(scene, request, mark)
    except Interrupted:
        pass
    except Waiting as waiting:
        stopped = replace(given, request=request, tape=scene.tape.rest(drawn), corrections=())
        if request.only_confirms(waiting.who.id):
            scene.rewind(mark, keep_words=True)
            if scene.events.kept and "headline" in deed.levels():
                scene.upkeep(waiting.who, "-# That happens only if you go ahead.")
            _ask(scene, stopped, waiting, outcome, blocking)
            return
        _ask(scene, _stop(scene, stopped, waiting, outcome, mark, deed), waiting, outcome, blocking)
        if not (unfinished := bool(scene.progress.finished)):
            scene.corrections.rolls += [roll] if roll else []
            outcome.involved.update((request.who, *request.targets))
            return
    finally:
        scene.progress, scene.gm_gave = between_steps, ""
    if scene.events.kept and _goes_unnoticed(scene, request, deed):
        deed.keep_secret()
    if speaker and (words := prose.markdown(given.say)):
        # Only now, so that an action which stopped to ask something does not say them twice.
        deed.lead(Spoke(scene.changed.get(speaker.id) or speaker, words, given.said_by))
    make_room(scene)
    bring_back(scene, mark)
    before = mark[1]
    if freed := scene.system.end_holds(scene):
        bring_forward(scene, before, freed)
    # Otherwise a plain attack frees and arms nobody.
    if not isinstance(request, r.Attack) or request.mode:
        bring_forward(scene, before, (request.who, *request.targets))
    if (
        before
        and before.question
        and (actor := scene.changed.get(before.question.play.request.who))
    ):
        stuns.stop_waiting_action(scene, before, mark[0].get(actor.id) or scene.as_found(actor))
    for at, point in enumerate(scene.luck.spent):
        spender = scene[point.by]
        if not scene.system.luck_left(spender):
            raise Refusal(f"{spender.name} has no Luck left.")
        scene.put(spender := scene.system.spend_luck(spender))
        # The points are in the order of the rolls, not of their spending, so one count serves.
        earlier = any(later.by == point.by for later in scene.luck.spent[at + 1 :])
        count = Text("; {} left", scene.system.luck_left(spender))
        left = "" if earlier else secret_if(spender.npc, count)
        rolled_for = point.label if point.label[-1:].isdigit() else f"the {point.label}"
        scene.say("{} spent a point of Luck on {}{}.", spender, rolled_for, left)
    outcome.spent += scene.luck.spent
    rolled = len(scene.tape.drawn) > drawn or scene.corrections.unrolled > unrolled
    if roll and rolled and len(scene.corrections.rolls) == rolls:
        scene.corrections.rolls.append(roll)
    if rolled or not request.passes:
        outcome.involved.add(request.who)
        outcome.involved.update(request.targets)
    if number and not request.passes:
        outcome.acted.add(request.who)
    # Passing or holding is no answer to an exchange, so it leaves Luck open.
    if scene.luck.open or (outcome.luck and not request.passes):
        _offer_luck(scene, request, outcome)
    if isinstance(request, r.Attack):
        _remember(scene, request)
    elif scene.fight and isinstance(request, r.Gear) and request.verb != "reload":
        for who in (request.who, *request.targets):
            _refit_last_attack(scene, who)
    if scene.luck.badly_hit and scene.fight and not unfinished:
        _pause_for_luck(scene)


def _goes_unnoticed(scene: AnyScene, request: r.Request, deed: Scope) -> bool:
    """Whether a hidden NPC did it, and players would read of nobody who is in sight."""
    if not (isinstance(request, r.Attack | r.Act | r.Cast) and scene.all_hidden(request)):
        return False
    if isinstance(request, r.Attack) and request.square:
        return False  # Anyone notices a blast.
    return all(who.hidden for event in deed.every_event() for who in named_in(event.words()))


def _carry_out(scene: AnyScene, request: r.Request, mark: Mark) -> None:
    """Run its rule. A wall under the fog stops only what would otherwise have gone ahead."""
    rule = rule_for(scene.system, request)
    try:
        rule(scene, request)
    except Obstructed:
        trial = scene.as_at(mark)
        trial.fight = as_players_know(trial.current_fight)
        try:
            rule(trial, request)
        except Interrupted:
            pass
        except Waiting as waiting:
            if waiting.who.id == request.who:
                scene.rewind(mark)
                raise
        raise


def _stop(
    scene: AnyScene, given: Play, waiting: Waiting, outcome: Outcome, mark: Mark, deed: Scope
) -> Play:
    """Take back whatever the rule has not finished. Returns the play that will go on from there."""
    progress, outcome.waiting = scene.progress, given.request.who
    given = replace(given, figures={**given.figures, **progress.noted})
    in_sight = {who for who, c in scene.changed.items() if c and not c.hidden}
    if progress.finished:
        mark, outcome.kept_faces = progress.finished[-1]
        with deed:
            scene.rewind(mark)
        given = replace(
            given,
            parts_done=progress.done + len(progress.finished),
            tape=scene.tape.rest(outcome.kept_faces),
            luck_points=(),
            say="",
            said_by=0,
        )
    else:
        scene.rewind(mark)
    if waiting.pending:
        scene.events.put_back(waiting.pending)
    if hidden_again := {c.id: c for c in scene.fighters() if c.hidden and c.id in in_sight}:
        _keep_unseen(waiting, hidden_again)
    return given


def _keep_unseen(waiting: Waiting, hidden: Mapping[int, Character]) -> None:
    """Reword a question so that it names nobody who will appear only once it is answered."""
    waiting.prompt = told_of(waiting.prompt, hidden)
    for event in waiting.pending.every_event() if waiting.pending else ():
        if isinstance(event, Note):
            event.text = told_of(event.text, hidden)


def _offer_luck(scene: AnyScene, request: r.Request, outcome: Outcome) -> None:
    """Close the earlier exchanges of everyone in this one, and open its own rolls to Luck."""
    involved = frozenset((request.who, *request.targets))
    # Walking towards or away from someone does nothing to them.
    moved_on = {request.who} if isinstance(request, r.Move) else involved
    outcome.luck = [(point, them) for point, them in outcome.luck if not them & moved_on]
    outcome.luck += [(n, involved) for n in scene.luck.open if scene.system.luck_left(scene[n.by])]


def _give_orders(scene: AnyScene, request: r.GiveOrders) -> None:
    """A question of whether to go on with a step lapses with the orders that raised it."""
    before = scene.current_fight
    giving_orders.give_orders(scene, request)
    if not (question := before.question) or question.who not in request.targets:
        return
    fighter, asked = scene[question.who], question.play
    old, new = before.combatants[fighter.id].orders, scene.combatant(fighter).orders
    replaced = old and new is not old and not (request.again or request.keeps_actions)
    if not (replaced and question.default == CANCEL) or asked.parts_done:
        scene.tell("-# The fight still waits for an answer from {}. See /status.", fighter)
        return
    turns.drop_question(scene, question)
    if new and asked.say and not new.say:
        scene.update_combatant(fighter, orders=replace(new, say=asked.say, said_by=asked.said_by))


def _ends_pause(scene: AnyScene, request: r.Request) -> bool:
    fight = scene.current_fight
    if isinstance(request, r.GiveOrders):
        return fight.paused in request.targets
    acting = request.in_turn and any(slot.who == request.who for slot in turns.slots_up(scene))
    return acting or request.ends_pause


def _remember(scene: AnyScene, attack: r.Attack) -> None:
    fight = scene.fight
    if not (fight and fight.round and (combatant := fight.combatants.get(attack.who))):
        return
    attack = scene.system.as_made(scene, attack)
    if attack.modifier or attack.move_to:
        # A modifier is for the circumstances of one roll, so Repeat must not bring it back.
        attack = replace(attack, modifier="", move_to="")
    if combatant.last_attack != attack or combatant.chosen_foe:
        scene.update_combatant(scene[attack.who], last_attack=attack, chosen_foe=0)


def _refit_last_attack(scene: AnyScene, who: int) -> None:
    """After a change of gear, Repeat forgets a weapon or mode that can no longer be used."""
    combatant = scene.current_fight.combatants.get(who)
    last = combatant.last_attack if combatant else None
    if last and (fitting := as_gear_allows(scene, last)) != last:
        scene.update_combatant(scene[who], last_attack=fitting)


def as_gear_allows(scene: AnyScene, attack: r.Attack) -> r.Attack:
    """The attack, less its mode or weapon if what they now have rules it out."""
    for tried in (attack, replace(attack, mode="")):
        if not (tried.weapon or tried.mode):
            return tried
        mark = scene.mark()
        try:
            scene.system.require_means(scene, tried)
        except Refusal:
            continue
        finally:
            scene.rewind(mark)
        return tried
    return replace(attack, weapon="", mode="")


def _pause_for_luck(scene: AnyScene) -> None:
    """Even after one point, since the next order could end the chance to spend a second."""
    fight = scene.current_fight
    could = {point.by for point in scene.luck.open if scene.system.luck_left(scene[point.by])}
    for who in scene.luck.badly_hit:
        their_orders = fight.combatants[who].orders if who in fight.combatants else None
        wanted = their_orders and their_orders.luck and who in could
        if wanted and fight.combatants[who].missed_round != fight.round:
            scene.fight = replace(fight, paused=who)
            return


def _ask(scene: AnyScene, given: Play, waiting: Waiting, outcome: Outcome, blocking: bool) -> None:
    confirming = given.request.only_confirms(waiting.who.id)
    blocking = (
        scene.fighting(waiting.who) and given.request.in_turn and (blocking or not confirming)
    )
    blocking = blocking and given.request.who in scene.current_fight.combatants
    choices = [(choice.key, choice.label) for choice in waiting.choices]
    question = Question(
        replace(given, resumed=blocking, acted_for=() if blocking else given.acted_for),
        waiting.who.id,
        waiting.topic,
        render(waiting.prompt),
        render(waiting.prompt, gm=True),
        (*choices, (CANCEL, "Cancel")) if confirming else tuple(choices),
        CANCEL if confirming else waiting.default,
    )
    if blocking:
        scene.fight = replace(scene.current_fight, question=question)
    else:
        outcome.question = question


_SHARED: Mapping[type[r.Request], Rule] = {
    r.InlineRolls: inline_rolls.roll_all,
    r.Award: edits.award,
    r.SetField: edits.set_field,
    r.SetDefence: edits.set_defence,
    r.SetEffect: edits.set_effect,
    r.Join: roster.join,
    r.AddNpcs: roster.add_npcs,
    r.SetCombatant: roster.set_combatant,
    r.Remove: roster.remove,
    r.End: roster.end,
    r.Begin: turns.begin,
    r.Next: turns.next_turn,
    r.Hold: turns.hold,
    r.GiveOrders: _give_orders,
    r.Resume: orders.resume,
    r.Deadline: pass_deadline,
    r.NewMap: lambda scene, request: maps.editing.new_map(scene, request),
    r.DrawMap: lambda scene, request: maps.editing.draw(scene, request),
    r.Place: lambda scene, request: maps.editing.place(scene, request),
    r.RemoveMap: lambda scene, request: maps.editing.remove_map(scene, request),
    r.Proceed: lambda scene, request: None,
}
