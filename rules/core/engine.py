"""Playing a request: its rule, then the turn, then any orders that can now run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character import edits
from rules.core.combat import giving_orders, orders, roster, turns
from rules.core.combat.fight import Correction, LuckPoint, Orders, Play, Question, Slot
from rules.core.events.kinds import GmActed, Spoke, Upkeep
from rules.core.events.log import Scope
from rules.core.game import AnySystem
from rules.core.map import on_demand as maps
from rules.core.map.distances import OutOfReach, as_players_know, make_room
from rules.core.mechanics import inline_rolls
from rules.core.progress import Progress
from rules.core.scene import AnyScene, Interrupted, Mark, Obstructed, Waiting
from rules.core.text import prose
from rules.core.text.render import naming, render, secret_if
from rules.errors import NothingToDo, NotThisRound, Refusal

CANCEL = "cancel"
# Orders may take this many steps in a row that cost no Action, such as drawing a weapon.
MOST_FREE_STEPS = 3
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
    # How many orders ran.
    ordered: int = 0
    spent: list[LuckPoint] = field(default_factory=list)
    # The rolls that took a modifier, as they were played.
    correctable: list[Correction] = field(default_factory=list)
    # Whose action stopped to ask someone else and, if it had finished any part of itself by
    # then, how many of the faces drawn came before the unfinished one.
    waiting: int = 0
    kept_faces: int | None = None


def play(
    scene: AnyScene, given: Play, most_orders: int | None = None, *, onward: bool = True
) -> Outcome:
    """Play a request, move the turn on, and run up to `most_orders` orders that can now run.

    The scene's tape must already hold `given.tape`. Unless `onward`, the fight is left where the
    request put it, for `Proceed` to move on.
    """
    outcome = Outcome(correctable=scene.corrections.rolls)
    scene.corrections.given = given.corrections
    scene.by_gm, scene.answers, scene.luck.given = given.by_gm, given.answers, given.luck_points
    acted_for = [scene[who] for who in given.acted_for]
    from_round = scene.fight.round if scene.fight else 0
    if given.resumed and scene.fight:
        _resume(scene, given, outcome)
    elif _release(scene, given.request):
        acted_for = []
    else:
        _step(scene, given, outcome)
    if outcome.question:
        return outcome
    credit = scene.events.outcome()
    if onward:
        turns.proceed(scene)
        _run_orders(scene, outcome, most_orders, from_round)
        # Someone may have come round as a Round ended.
        make_room(scene)
    if acted_for and scene.events.levels() - {"private"}:
        credit.lead(GmActed(acted_for))
    return outcome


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


def _release(scene: AnyScene, request: r.Request) -> bool:
    """Let waiting orders run if this is the GM's Next, which then skips nobody. True if so."""
    fight = scene.fight
    if not (fight and isinstance(request, r.Next) and not request.who) or fight.question:
        return False
    if not (fight.paused or orders.await_release(scene)):
        return False
    scene.fight = replace(fight, paused=0, released=fight.round)
    scene.record(Upkeep("Orders go ahead."))
    return True


def _resume(scene: AnyScene, given: Play, outcome: Outcome) -> None:
    if given.overdue and (question := scene.current_fight.question):
        scene.update_combatant(scene[question.who], missed_round=scene.current_fight.round)
    scene.fight = replace(scene.current_fight, question=None)
    mark = scene.mark()
    try:
        if CANCEL in given.answers.values():
            raise Refusal("It was cancelled.")
        _step(scene, given, outcome, blocking=True)
    except Refusal as refusal:
        if given.corrections:
            raise
        # Otherwise the question could never be answered, and the fight never go on.
        scene.rewind(mark)
        actor = scene[given.request.who]
        secret = actor.npc or any(fighter.hidden for fighter in scene.fighters())
        reason = secret_if(secret, naming(str(refusal), scene.fighters()))
        scene.say("{} does not go through with it. {}", actor, reason)
        if their_orders := scene.combatant(actor).orders:
            scene.update_combatant(actor, orders=replace(their_orders, stuck=str(refusal)))


def _next_roll(scene: AnyScene, request: r.Modified, number: int) -> Correction:
    by_step = [
        c for c in scene.corrections.given if (c.step, c.who, c.what) == (number, request.who, "")
    ]
    typed = by_step[-1].modifier if by_step else request.modifier
    return scene.corrections.next_roll(request.who, typed, request.noun, request.targets)


def _step(
    scene: AnyScene, given: Play, outcome: Outcome, number: int = 0, *, blocking: bool = False
) -> None:
    request, roll = given.request, None
    if scene.corrections.kept and isinstance(request, r.Modified):
        roll = _next_roll(scene, request, number)
        request = replace(request, modifier=roll.modifier)
    if scene.fight and scene.fight.paused and _ends_pause(scene, request):
        scene.fight = replace(scene.fight, paused=0)
    mark, drawn, rolls = scene.mark(), len(scene.tape.drawn), len(scene.corrections.rolls)
    unrolled = scene.corrections.unrolled
    scene.luck.begin_step()
    scene.progress = Progress(given.parts_done, given.figures)
    speaker, unfinished = scene[request.who] if given.say else None, False
    try:
        with scene.events.caused(scene[request.who] if request.in_turn else None) as deed:
            _carry_out(scene, request, mark)
    except Interrupted:
        pass
    except Waiting as waiting:
        stopped = replace(given, request=request, tape=scene.tape.whole(drawn), corrections=())
        if waiting.who.id == request.who:
            scene.rewind(mark, keep_words=True)
            _ask(scene, stopped, waiting, outcome, blocking)
            return
        # A roll put off from an earlier Action takes its modifier from that, not from the request.
        roll = roll if len(scene.corrections.rolls) == rolls else None
        _ask(scene, _stop(scene, stopped, waiting, outcome, mark, deed), waiting, outcome, blocking)
        if not (unfinished := bool(scene.progress.finished)):
            scene.corrections.rolls += [roll] if roll else []
            outcome.involved.update((request.who, *request.targets))
            return
    finally:
        scene.progress = Progress()
    if speaker and (words := prose.markdown(given.say)):
        # Only now, so that an action which stopped to ask something does not say them twice.
        deed.lead(Spoke(scene.changed.get(speaker.id) or speaker, words, given.said_by))
    make_room(scene)
    for point in scene.luck.spent:
        spender = scene[point.by]
        if not scene.system.luck_left(spender):
            raise Refusal(f"{spender.name} has no Luck left.")
        scene.put(spender := scene.system.spend_luck(spender))
        left = scene.system.luck_left(spender)
        scene.say("{} spent a point of Luck on the {}; {} left.", spender, point.label, left)
    outcome.spent += scene.luck.spent
    rolled = len(scene.tape.drawn) > drawn or scene.corrections.unrolled > unrolled
    if roll and rolled and len(scene.corrections.rolls) == rolls:
        scene.corrections.rolls.append(roll)
    if rolled or not request.passes:
        outcome.involved.add(request.who)
        outcome.involved.update(request.targets)
    # Passing or holding is no answer to an exchange, so it leaves Luck open.
    if scene.luck.open or (outcome.luck and not request.passes):
        _offer_luck(scene, request, outcome)
    if isinstance(request, r.Attack):
        _remember(scene, request)
    if scene.luck.badly_hit and scene.fight and not unfinished:
        _pause_for_luck(scene)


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
    if progress.finished:
        mark, outcome.kept_faces = progress.finished[-1]
        with deed:
            scene.rewind(mark)
        given = replace(
            given,
            parts_done=progress.done + len(progress.finished),
            tape=scene.tape.whole(outcome.kept_faces),
            luck_points=(),
            say="",
            said_by=0,
        )
    else:
        scene.rewind(mark)
    if waiting.pending:
        scene.events.put_back(waiting.pending)
    return given


def _offer_luck(scene: AnyScene, request: r.Request, outcome: Outcome) -> None:
    """Close the earlier exchanges of everyone in this one, and open its own rolls to Luck."""
    involved = frozenset((request.who, *request.targets))
    outcome.luck = [(point, them) for point, them in outcome.luck if not them & involved]
    outcome.luck += [(n, involved) for n in scene.luck.open if scene.system.luck_left(scene[n.by])]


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


def _pause_for_luck(scene: AnyScene) -> None:
    fight = scene.current_fight
    could = {point.by for point in scene.luck.open} - {point.by for point in scene.luck.spent}
    for who in scene.luck.badly_hit:
        their_orders = fight.combatants[who].orders if who in fight.combatants else None
        if their_orders and their_orders.luck and who in could:
            scene.fight = replace(fight, paused=who)
            return


def _ask(scene: AnyScene, given: Play, waiting: Waiting, outcome: Outcome, blocking: bool) -> None:
    confirming = waiting.who.id == given.request.who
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


def answered(question: Question, choice: str, *, overdue: bool = False) -> Play:
    answers = {**question.play.answers, question.topic: choice}
    return replace(question.play, answers=answers, overdue=overdue)


def _run_orders(scene: AnyScene, outcome: Outcome, most: int | None, from_round: int) -> None:
    if scene.fight is None:
        return
    # Orders get no more licence than their owner would, even when a GM's command set them off.
    scene.by_gm, scene.answers = False, {}
    # A list of orders carries over until it is done, which one that cannot progress never is.
    idle, last_round = 0, scene.fight.round + orders.MOST_STEPS
    # Each Round that goes ahead without the GM must follow something that a person asked for.
    asked, paused = True, False
    while True:
        fight = scene.current_fight
        if asked and fight.round > from_round and orders.go_ahead(scene):
            asked = False
        if not (ready := orders.next_order(scene)):
            break
        slot, given = ready
        if fight.round > last_round:
            break
        if outcome.ordered == most:
            # No more may run, but any that would have paused here still do.
            if given.overdue or (fault := _fault_in(scene, slot, given)) is None:
                break
            orders.pause(scene, scene[slot.who], fault)
            paused = True
            continue
        fighter, mark, before = scene[slot.who], scene.mark(), fight.slots
        asked = asked or (given.fresh and not fighter.npc)
        try:
            listed = _follow(scene, slot, given, outcome, mark)
            fight = scene.current_fight
            idle = 0 if listed or fight.question or fight.slots != before else idle + 1
            if idle > MOST_FREE_STEPS:
                raise Refusal("That uses no Action, so it cannot fill the Round.")
            outcome.ordered += 1
        except Refusal as refusal:
            scene.rewind(mark)
            if not given.overdue:
                orders.pause(scene, fighter, refusal)
                idle, paused = 0, True
            elif not orders.skip_step(scene, fighter):
                _make_do(scene, slot, given, outcome, stalled=idle > MOST_FREE_STEPS)
                idle = idle + 1 if scene.current_fight.slots == before else 0
        turns.proceed(scene)
    orders.look_ahead(scene, thorough=paused)


def _follow(
    scene: AnyScene, slot: Slot, given: Orders, outcome: Outcome, mark: Mark | None = None
) -> bool:
    """Take the next step of these orders. True if that used up one that they listed.

    `mark` is of the scene as it now is, if the caller has one.
    """
    mark, number = mark or scene.mark(), outcome.ordered + 1
    step, listed = orders.take_step(scene, slot, given)
    try:
        _step(scene, _with_words(scene, step), outcome, number, blocking=True)
    except OutOfReach as refusal:
        if isinstance(step, r.Attack | r.Move) or not refusal.target:
            raise
        # The step is kept until they have got to whomever it is for.
        scene.rewind(mark)
        closer = r.Move(who=slot.who, targets=(refusal.target,), waits=True)
        _step(scene, _with_words(scene, closer), outcome, number, blocking=True)
        return False
    except NothingToDo as refusal:
        moved_on = scene.current_fight.combatants[slot.who].orders or given
        scene.rewind(mark)
        fighter = scene[slot.who]
        scene.update_combatant(fighter, orders=replace(given, done=moved_on.done))
        orders.tell_of_skip(scene, fighter, refusal)
        if listed and step != replace(given.then, who=step.who, targets=step.targets):
            return True
        rest = r.Next(who=slot.who, whole_round=True)
        _step(scene, _with_words(scene, rest), outcome, number, blocking=True)
    except NotThisRound:
        scene.rewind(mark)
        _fill_in(scene, slot, given, outcome)
        return False
    return listed


def _fill_in(scene: AnyScene, slot: Slot, given: Orders, outcome: Outcome) -> None:
    """Use a slot that the next step cannot: as any that is left over, or else by passing."""
    mark, number = scene.mark(), outcome.ordered + 1
    try:
        step, _ = orders.take_step(scene, slot, replace(given, steps=(), done=0, condition=None))
        _step(scene, _with_words(scene, step), outcome, number, blocking=True)
    except Refusal:
        scene.rewind(mark)
        _step(scene, _with_words(scene, r.Next(who=slot.who)), outcome, number, blocking=True)


def _with_words(scene: AnyScene, step: r.Step) -> Play:
    """The step's play, which takes any words that are still unsaid out of the fighter's orders."""
    given = scene.current_fight.combatants[step.who].orders
    if not (given and given.say):
        return Play(step)
    scene.update_combatant(scene[step.who], orders=given.without_words())
    return Play(step, say=given.say, said_by=given.said_by)


def _fault_in(scene: AnyScene, slot: Slot, given: Orders) -> Refusal | None:
    try:
        _follow(orders.rehearsal(scene, scene.fight), slot, given, Outcome())
    except Refusal as refusal:
        return refusal
    return None


def _make_do(
    scene: AnyScene, slot: Slot, given: Orders, outcome: Outcome, *, stalled: bool
) -> None:
    """For overdue orders that cannot go on: attack another way, or else pass."""
    mark, fighter = scene.mark(), scene[slot.who]
    for way in () if stalled else orders.other_ways(scene, slot.who, given.then):
        try:
            scene.update_combatant(fighter, orders=(changed := replace(given, then=way)))
            _follow(scene, slot, changed, outcome)
            break
        except Refusal:
            scene.rewind(mark)
    else:
        try:
            turns.next_turn(scene, r.Next(who=slot.who))
        except Refusal:
            scene.rewind(mark)
            turns.drop_slot(scene, slot)
    outcome.ordered += 1


def _deadline(scene: AnyScene, request: r.Deadline) -> None:
    """All paused orders go on as best they can. Whoever is awaited and has none passes what is
    left of the Round."""
    for fighter in orders.needing_attention(scene):
        given = scene.combatant(fighter).orders
        if given and not given.overdue:
            scene.update_combatant(fighter, orders=replace(given, stuck="", overdue=True))
            scene.update_combatant(fighter, missed_round=scene.current_fight.round)
            scene.note(fighter, "{} makes the best of their orders.", fighter)
    for fighter in scene.fighters():
        given = orders.runnable(scene, fighter.id)
        if given and orders.first_foe(scene, fighter) is None:
            # They would pause as soon as their turn came, and cost the table a second deadline.
            scene.update_combatant(fighter, orders=replace(given, overdue=True))
    for slot in turns.slots_up(scene):
        fight, fighter = scene.current_fight, scene[slot.who]
        their_orders = fight.combatants[slot.who].orders
        if their_orders and their_orders.round == fight.round and not their_orders.stuck:
            # It is the GM who is late, and everyone's orders have been waiting as long.
            scene.fight = replace(fight, released=fight.round)
        elif turns.can_act(scene, fighter) and fight.actions_left(slot.who):
            scene.update_combatant(fighter, missed_round=fight.round)
            turns.next_turn(scene, r.Next(who=slot.who, whole_round=True))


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
    r.GiveOrders: giving_orders.give_orders,
    r.Resume: orders.resume,
    r.Deadline: _deadline,
    r.NewMap: lambda scene, request: maps.editing.new_map(scene, request),
    r.DrawMap: lambda scene, request: maps.editing.draw(scene, request),
    r.Place: lambda scene, request: maps.editing.place(scene, request),
    r.RemoveMap: lambda scene, request: maps.editing.remove_map(scene, request),
    r.Proceed: lambda scene, request: None,
}
