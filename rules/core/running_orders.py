"""Following orders, a step at a time, until someone has to choose."""

from collections import Counter

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.combat import deadline, turns
from rules.core.combat.fight import GmGave, Orders, Play, Slot
from rules.core.map.distances import OutOfReach
from rules.core.orders import next_step, orders
from rules.core.scene import AnyScene, Mark
from rules.core.steps import Outcome, play_step
from rules.errors import NothingToDo, NotThisRound, Refusal

# Orders may take this many steps in a row that cost no Action, such as drawing a weapon.
MOST_FREE_STEPS = 3
# Far more steps than anyone has in a Round, so that orders end even if a listed one never does.
MOST_STEPS_IN_A_ROUND = 200


def run_orders(
    scene: AnyScene, outcome: Outcome, most: int | None, from_round: int, until_round: int = 0
) -> None:
    if scene.fight is None:
        return
    # Orders get no licence from whoever's command set them off, only from whoever gave them.
    scene.by_gm, scene.answers = False, {}
    # A list of orders carries over until it is done, which one that cannot progress never is.
    idle, last_round = 0, scene.fight.round + orders.MOST_STEPS
    # Each Round that goes ahead without the GM must follow something that a person asked for.
    asked, paused = True, False
    taken: Counter[tuple[int, int]] = Counter()
    # Steps given up one after another for the same reason are told of once.
    last_skip = None
    while True:
        fight = scene.current_fight
        if asked and fight.round > from_round and orders.go_ahead(scene):
            asked = False
        enough = most is not None and outcome.ordered >= most and fight.round >= until_round
        if not (ready := orders.next_order(scene)):
            if not enough and _play_for_absent(scene, outcome):
                continue
            break
        slot, given = ready
        if fight.round > last_round:
            break
        if enough:
            # No more may run, but any that would have paused here still do.
            if given.overdue or (fault := _fault_in(scene, slot, given)) is None:
                break
            orders.pause(scene, scene[slot.who], fault)
            paused = True
            continue
        fighter, mark, before = scene[slot.who], scene.mark(), fight.slots
        earlier = outcome.ordered
        asked = asked or (given.fresh and not fighter.npc)
        taken[fight.round, slot.who] += 1
        endless = taken[fight.round, slot.who] > MOST_STEPS_IN_A_ROUND
        # An action that orders have declared stands in for them, and never repeats by itself.
        one_off = not (given.repeat or scene.system.orders_set_aside(scene, fighter))
        number = fight.round
        try:
            listed = _follow(scene, slot, given, outcome, mark)
            fight = scene.current_fight
            idle = 0 if listed or fight.question or fight.slots != before else idle + 1
            if endless or idle > MOST_FREE_STEPS:
                raise Refusal("That uses no Action, so it cannot fill the Round.")
            outcome.ordered += 1
            # A list that cannot progress would otherwise pass for play in every Round.
            if one_off and (listed or not given.steps[given.done :]):
                outcome.one_off_round = number
        except Refusal as refusal:
            scene.rewind(mark)
            outcome.refused.setdefault(slot.who, refusal.reason)
            if not given.overdue:
                orders.pause(scene, fighter, refusal)
                idle, paused = 0, True
            elif not endless and next_step.skip_step(scene, fighter):
                if (skip := (slot.who, outcome.ordered, refusal.reason)) != last_skip:
                    orders.tell_of_skip(scene, fighter, refusal)
                last_skip = skip
            else:
                _make_do(scene, slot, given, outcome, stalled=endless or idle > MOST_FREE_STEPS)
                idle = idle + 1 if scene.current_fight.slots == before else 0
        if fighter.hidden and outcome.ordered > earlier and not scene.current_fight.question:
            outcome.unseen += scene.events.keep_unseen(mark[2])
        turns.proceed(scene)
    next_step.look_ahead(scene, thorough=paused)


def _play_for_absent(scene: AnyScene, outcome: Outcome) -> bool:
    """Move past anyone who has missed this Round's deadline. False if none of them is awaited."""
    # Every command in a fight comes here, and seldom is anyone absent.
    fight = scene.current_fight
    if not fight.round or fight.round not in [c.missed_round for c in fight.combatants.values()]:
        return False
    if deadline.set_orders_going(scene):
        return True
    if not (fighter := deadline.absent_and_up(scene)):
        return False
    mark = scene.events.mark()
    play_step(scene, Play(deadline.late_pass(fighter)), outcome, outcome.ordered + 1)
    outcome.ordered += 1
    if fighter.hidden:
        outcome.unseen += scene.events.keep_unseen(mark)
    turns.proceed(scene)
    return True


def _follow(
    scene: AnyScene, slot: Slot, given: Orders, outcome: Outcome, mark: Mark | None = None
) -> bool:
    """Take the next step of these orders. True if that used up one that they listed.

    `mark` is of the scene as it now is, if the caller has one.
    """
    mark, number = mark or scene.mark(), outcome.ordered + 1
    step, listed = next_step.take_step(scene, slot, given)
    # Read now, since a declared step puts other orders back before it can prove needless.
    moved_on = scene.current_fight.combatants[slot.who].orders or given
    try:
        play_step(scene, _with_words(scene, step), outcome, number, blocking=True)
    except OutOfReach as refusal:
        if isinstance(step, r.Attack | r.Move) or not refusal.target:
            raise
        # The step is kept until they have got to whomever it is for.
        scene.rewind(mark)
        next_step.declare_range(scene, scene[slot.who], refusal.target)
        closer = r.Move(who=slot.who, targets=(refusal.target,), waits=True, to_see=refusal.to_see)
        play_step(scene, _with_words(scene, closer), outcome, number, blocking=True)
        return False
    except NothingToDo as refusal:
        scene.rewind(mark)
        fighter = scene[slot.who]
        if listed and _was_listed(given, moved_on):
            # A declared step that has become needless does not cost them the turn.
            if scene.system.has_declared(scene, fighter):
                raise
            aside = scene.system.orders_set_aside(scene, fighter)
            if aside and aside.steps != given.steps:
                scene.update_combatant(fighter, orders=aside)
                orders.tell_of_skip(scene, fighter, refusal)
                return True
            scene.update_combatant(fighter, orders=given.skipping(moved_on.done))
        else:
            stored = scene.combatant(fighter).orders or given
            scene.update_combatant(fighter, orders=replace(stored, done=moved_on.done))
        orders.tell_of_skip(scene, fighter, refusal)
        if listed and step != replace(given.then, who=step.who, targets=step.targets):
            return True
        rest = r.Next(who=slot.who, whole_round=True)
        play_step(scene, _with_words(scene, rest), outcome, number, blocking=True)
    except NotThisRound:
        scene.rewind(mark)
        _fill_in(scene, slot, given, outcome)
        return False
    question = (fight := scene.current_fight).question
    if question and given.overdue and question.who == slot.who:
        raise Refusal("It needs an answer, and the deadline has passed.")
    if question and listed and _was_listed(given, fight.combatants[slot.who].orders or given):
        question = replace(question, play=replace(question.play, listed=True))
        scene.fight = replace(fight, question=question)
    return listed


def _was_listed(before: Orders, after: Orders) -> bool:
    """Whether the step just used up came from their list, and not from their condition."""
    return after.done > before.done and after.condition == before.condition


def _fill_in(scene: AnyScene, slot: Slot, given: Orders, outcome: Outcome) -> None:
    """Use a slot that the next step cannot: as any that is left over, or else by passing."""
    mark, number = scene.mark(), outcome.ordered + 1
    wait = r.Next(who=slot.who, why="the next step must wait for the next Round")
    try:
        step, _ = next_step.take_step(scene, slot, replace(given, steps=(), done=0, condition=None))
        # Someone who is waiting to aim or reload does not run at the foe meanwhile.
        step = wait if isinstance(step, r.Next | r.Move) else step
        play_step(scene, _with_words(scene, step), outcome, number, blocking=True)
    except Refusal:
        scene.rewind(mark)
        play_step(scene, _with_words(scene, wait), outcome, number, blocking=True)


def _with_words(scene: AnyScene, step: r.Step) -> Play:
    """The step's play, which takes any words that are still unsaid out of the fighter's orders."""
    given = scene.current_fight.combatants[step.who].orders
    gm_gave: GmGave = "orders" if given and given.by_gm else ""
    if not (given and given.say):
        return Play(step, gm_gave=gm_gave)
    scene.update_combatant(scene[step.who], orders=given.without_words())
    return Play(step, say=given.say, said_by=given.said_by, gm_gave=gm_gave)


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
    mark = scene.mark()
    for way in () if stalled else orders.other_ways(scene, slot.who, given.then):
        try:
            # The other way is never stored, so that the orders stay as they were given.
            _follow(scene, slot, replace(given, then=way), outcome)
            break
        except Refusal:
            scene.rewind(mark)
    else:
        try:
            turns.next_turn(scene, r.Next(who=slot.who, why="the orders cannot be carried out"))
        except Refusal:
            scene.rewind(mark)
            turns.drop_slot(scene, slot)
    outcome.ordered += 1
