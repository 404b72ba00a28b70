"""Playing a request: its rule, then the turn, then any orders that can now run."""

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.combat import deadline, turns
from rules.core.combat.fight import Play, Question
from rules.core.events.kinds import GmActed, Note, Upkeep
from rules.core.map.distances import make_room
from rules.core.orders import orders
from rules.core.running_orders import run_orders
from rules.core.scene import AnyScene
from rules.core.steps import CANCEL, Outcome, play_step, rule_for
from rules.core.text.refusals import refusal_naming
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal

__all__ = ["CANCEL", "Outcome", "answered", "play", "rule_for"]


def play(
    scene: AnyScene,
    given: Play,
    most_orders: int | None = None,
    *,
    onward: bool = True,
    until_round: int = 0,
) -> Outcome:
    """Play a request, move the turn on, and run up to `most_orders` orders that can now run.

    The scene's tape must already hold `given.tape`. Unless `onward`, the fight is left where the
    request put it, for `Proceed` to move on. More orders may run, to get to `until_round`.
    """
    outcome = Outcome(correctable=scene.corrections.rolls)
    scene.corrections.given = given.corrections
    scene.by_gm, scene.answers, scene.luck.given = given.by_gm, given.answers, given.luck_points
    acted_for = [scene[who] for who in given.acted_for]
    from_round = scene.fight.round if scene.fight else 0
    if given.overdue and (fight := scene.fight):
        deadline.miss(scene, scene[fight.question.who if fight.question else fight.paused])
        deadline.end_pauses(scene)
    if given.resumed and scene.fight:
        _resume(scene, given, outcome)
    elif _release(scene, given.request):
        acted_for = []
    else:
        play_step(scene, given, outcome)
    if outcome.question:
        return outcome
    credit = scene.events.outcome()
    outcome.own_events = scene.events.mark()
    if onward:
        turns.proceed(scene)
        run_orders(scene, outcome, most_orders, from_round, until_round)
        # Someone may have come round as a Round ended.
        make_room(scene)
    if acted_for and scene.events.levels() - {"private"}:
        credit.lead(GmActed(acted_for))
    return outcome


def _release(scene: AnyScene, request: r.Request) -> bool:
    """Let waiting orders run, and skip nobody, if this is the GM's plain Next. True if so."""
    fight = scene.fight
    if not (fight and isinstance(request, r.Next) and not request.who) or fight.question:
        return False
    if request.whole_round or not (fight.paused or orders.await_release(scene)):
        return False
    scene.fight = replace(fight, paused=0, released=fight.round)
    if orders.next_order(scene):
        scene.record(Upkeep("Orders go ahead."))
    else:
        line = Text(
            "Orders go ahead when their turn comes. Nobody was skipped: "
            "use `/init next` now for that."
        )
        scene.record(Upkeep(line))
    return True


def _resume(scene: AnyScene, given: Play, outcome: Outcome) -> None:
    scene.fight = replace(scene.current_fight, question=None)
    mark = scene.mark()
    try:
        if CANCEL in given.answers.values():
            raise Refusal("It was cancelled.")
        play_step(scene, given, outcome, blocking=True)
    except Refusal as refusal:
        if given.corrections:
            raise
        # Otherwise the question could never be answered, and the fight never go on.
        scene.rewind(mark)
        actor = scene[given.request.who]
        targets = (c for c in scene.fighters() if c.id in given.request.targets)
        secret = actor.npc or any(target.hidden for target in targets)
        reason = secret_if(secret, refusal_naming(refusal, scene.fighters()))
        cancelled = CANCEL in given.answers.values()
        if late := cancelled and given.overdue:
            # Its player was away, and will read this in `/status` without the question.
            scene.say("{} does not go through with what needed an answer: time ran out.", actor)
        else:
            # The story leaves out a question, and so its cancelling too.
            said = Upkeep if cancelled else Note
            scene.record(said(Text("{} does not go through with it. {}", actor, reason)))
        if their_orders := scene.combatant(actor).orders:
            if given.listed and their_orders.done and not given.parts_done:
                their_orders = their_orders.skipping(their_orders.done)
            if given.say and not their_orders.say:
                their_orders = replace(their_orders, say=given.say, said_by=given.said_by)
            if late and their_orders.round == scene.current_fight.round:
                their_orders = replace(their_orders, overdue=True)
            else:
                their_orders = replace(their_orders, stuck=str(refusal))
            scene.update_combatant(actor, orders=their_orders)


def answered(question: Question, choice: str, *, overdue: bool = False) -> Play:
    answers = {**question.play.answers, question.topic: choice}
    return replace(question.play, answers=answers, overdue=overdue)
