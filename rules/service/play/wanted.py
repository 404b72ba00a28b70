"""What one channel is waiting for a person to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.core.combat.fight import LuckPoint, Question
from rules.core.combat.turns import can_act, is_decided
from rules.core.text.render import Text, Timestamp, User, joined, render, render_lines, secret_if
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.journal import entries, replays
from rules.service.journal.lines import Line
from rules.service.journal.luck import ROLLS
from rules.service.journal.luck_trials import Trials
from rules.service.party import gathering, spoils
from rules.service.play import calls, still_able
from rules.service.play.call_notices import deadline_of
from rules.service.reports import Choices, Prompt
from rules.service.storage.documents import (
    CHARACTER,
    OFFER,
    Approval,
    Call,
    Offer,
    OpenQuestion,
    Spoils,
    Withheld,
)
from rules.service.turns import ambushes, prompts, timing
from rules.service.turns.orders import needs_orders
from rules.service.worker import threads

# How long spoils are mentioned, since a party may mean to leave some. Ids are milliseconds.
_SPOILS_MENTIONED = 7 * 24 * 3600 * 1000
_STOPPED = "Deadlines have stopped, and start again once somebody acts."


@dataclass(frozen=True, slots=True)
class Wanted:
    """`key` is the id that its buttons need: of a fight, an offer or an entry."""

    kind: Literal[
        "prompt",
        "question",
        "begin",
        "orders",
        "decided",
        "luck",
        "roll",
        "call",
        "import",
        "update",
        "spoils",
        "withheld",
    ]
    text: str
    key: int = 0
    prompt: Prompt | None = None
    question: Choices | None = None


def channel_of(context: Context, offer: Offer) -> int:
    """Where an offer was made. The first release did not note that for an import."""
    if isinstance(offer, OpenQuestion | Call | Spoils | Withheld):
        return offer.channel
    if isinstance(offer, Approval) and not offer.private:
        return offer.channel or context.caller.channel
    return 0


async def wanted_of(context: Context) -> list[Wanted]:
    """Most pressing first."""
    in_fight = list(_in_fight(context, await ambushes.is_ambushed(context)))
    paused = any(one.prompt and one.prompt.paused for one in in_fight)
    luck = [] if paused else await _luck(context)
    return [*in_fight, *luck, *_offers(context), *_withheld(context)]


def _in_fight(context: Context, ambushed: bool) -> Iterator[Wanted]:
    if (fight := context.fight) is None:
        return
    scene, user = context.scene(), context.caller.user
    runs = context.is_gm and fight.gm == user
    board = timing.board_of(context)
    prompt = prompts.prompt_for(scene, board, ambushed=ambushed)
    stopped = timing.clock_stopped(context, board)
    if prompt is None:
        if runs:
            yield Wanted("begin", "Begin the fight once everyone has joined.", fight.id)
        return
    looks_won = prompt.decided or (ambushed and not (prompt.question or prompt.paused))
    if user in prompt.ping or (runs and (looks_won or stopped)):
        text = _asked(context, fight.question) if fight.question else ""
        text = text or prompts.hidden_up(context, scene)
        if looks_won and user not in prompt.ping:
            text = text or prompts.hidden_standing(context, scene)
        if prompt.orders_for and not prompt.decided:
            text = "Any player can move the fight on."
        if stopped and not prompt.decided:
            text = f"{text}\n{_STOPPED}".strip()
        if prompt.decided and not context.is_gm:
            text = text or "You can still act."
            prompt = prompt._replace(decided=False)
        theirs = prompt._replace(ping=(), release=prompt.release and context.is_gm)
        yield Wanted("prompt", text, fight.id, theirs)
    elif sharing := list(filter(context.owns, timing.sharing_deadline(context, scene))):
        warning = Text("{} will need a foe, or new orders, by the deadline.", joined(sharing, ", "))
        yield Wanted("orders", render(warning), fight.id)
    elif prompt.decided and is_decided(scene):
        if any(map(context.owns, scene.fighters())):
            yield Wanted("decided", prompts.ONE_SIDE_LEFT)
    elif idle := [
        fighter
        for fighter in scene.fighters()
        if (context.owns(fighter) or (runs and fighter.npc))
        and can_act(scene, fighter)
        and needs_orders(scene, fighter)
    ]:
        names = joined(idle[: prompts.MOST_NAMED], ", ")
        advice = Text("Give orders for {} now, and nobody will have to wait for you.", names)
        yield Wanted("orders", render(advice, gm=context.is_gm), fight.id)


def _asked(context: Context, question: Question) -> str:
    request = question.play.request
    if (actor := context.characters.get(request.who)) is None or actor.id == question.who:
        return ""
    what = secret_if(actor.hidden, request.noun, "action")
    return render(Text("{}'s {} is waiting for your answer.", actor, what))


async def _luck(context: Context) -> list[Wanted]:
    """The latest roll on which one of their own characters can still spend a point."""
    mine = {
        who
        for who, c in context.tx.all(CHARACTER, context.caller.user).items()
        if not c.npc and c.system == context.system.key and context.system.luck_left(c)
    }
    for entry, replay in await replays.recent(context) if mine else ():
        if any(point.by in mine for point in replay.luck):
            try:
                opened = await replays.open_replay(context, entry, "", for_luck=True)
            except Refusal:
                break
            if not (points := [point for point in opened.luck.values() if point.by in mine]):
                break
            if replay.ordered and len({point.step for point in points}) > 1:
                # To choose among them would replay all the orders for each.
                roll = ""
            elif replay.play and not replay.ordered and len(replay.luck) > 1:
                await threads.warm(context)
                roll = await threads.run_in_thread(_likeliest_roll, context, opened, points)
            else:
                roll = _roll_of(points[-1], entries.lines_of(entry))
            text = "You can still spend a point of Luck to change a roll."
            return [Wanted("luck", f"{text}\n> {roll}" if roll else text, entry.id)]
    return []


def _likeliest_roll(
    context: Context, opened: replays.Replayable, points: Sequence[LuckPoint]
) -> str:
    """The line of the latest roll whose outcome one of these points would change."""
    assert opened.replay.play is not None
    trials, lines = Trials(context, opened, opened.replay.play), entries.lines_of(opened.entry)
    point = next((n for n in points[::-1] if trials.changes_outcome(n)), points[-1])
    changed = trials.lines_changed(point)
    return _roll_of(point, [line for line in lines if line.text in changed] or lines)


def _roll_of(point: LuckPoint, lines: Sequence[Line]) -> str:
    """The line of the attack, check or casting that a point of Luck could change."""
    theirs = [n for n in lines if n.level == "headline" and point.by in n.about(gm=False)]
    rolls = [n for n in theirs if n.facts and n.facts[0].kind in ROLLS]
    rolled = [n for n in rolls if point.roller in (n.facts[0].who, n.facts[0].whom)]
    # A roll with no fact of its own, such as one to resist, is told by what came of it.
    results = [n for n in theirs if any(fact.whom == point.by for fact in n.facts)]
    found = rolled or rolls or results or [n for n in theirs if not n.facts][:1]
    return entries.text_of(found[-1:], gm=False).partition("\n")[0]


def _call(context: Context, key: int, call: Call) -> Iterator[Wanted]:
    """A player is asked to roll, and the GM who called is told who has not."""
    waiting = still_able.to_roll(context, call)
    mine = [c for c in waiting if context.owns(c)]
    if mine or (waiting and context.is_gm and call.owner == context.caller.user):
        lines = [calls.awaited(context, call, mine or waiting), deadline_of(context, key)]
        yield Wanted("roll" if mine else "call", render_lines(lines), key)


def _spoils(context: Context, key: int, left: Spoils) -> Iterator[Wanted]:
    """For those who fought and are able to claim, until the next fight."""
    mine = context.tx.all(CHARACTER, context.caller.user)
    lately = _is_recent(context, key) and context.fight is None
    if lately and mine.keys() & left.fought and (words := spoils.still_to_claim(context, key)):
        try:
            spoils.claimant(context, key)
        except Refusal:
            return
        text = Text(
            "There are spoils still to claim: {}.\n-# Left {}", words, Timestamp(key // 1000)
        )
        yield Wanted("spoils", render(text), key)


def _withheld(context: Context) -> Iterator[Wanted]:
    """For a GM, newest first, since the older may be meant to stay kept back."""
    offers = context.tx.all(OFFER) if context.is_gm else {}
    for key in sorted(filter(lambda key: _is_recent(context, key), offers), reverse=True):
        if isinstance(kept := offers[key], Withheld) and kept.channel == context.caller.channel:
            text = Text(
                "Spoils are still kept back: {}.\n-# Left {}",
                gathering.kept_back(kept),
                Timestamp(key // 1000),
            )
            yield Wanted("withheld", render(text, gm=True), key)


def _is_recent(context: Context, key: int) -> bool:
    return key > context.now * 1000 - _SPOILS_MENTIONED


def _offers(context: Context) -> Iterator[Wanted]:
    for key, offer in context.tx.all(OFFER).items():
        if channel_of(context, offer) != context.caller.channel:
            continue
        if isinstance(offer, Call):
            yield from _call(context, key, offer)
        elif isinstance(offer, Spoils):
            yield from _spoils(context, key, offer)
        elif isinstance(offer, OpenQuestion) and offer.audience in context.audiences:
            who = context.characters.get(offer.question.who)
            theirs = who and (context.owns(who) or (who.npc and context.is_gm))
            asked = theirs and _asked(context, offer.question)
            if asked and still_able.can_be_answered(context, offer.question):
                choices = prompts.choices_of(offer.question, key, blocking=False, advise=True)
                yield Wanted("question", f"{asked}\n{choices.text}", key, question=choices)
        elif isinstance(offer, Approval) and context.is_gm:
            kind: Literal["import", "update"] = "update" if offer.replaces else "import"
            character = CHARACTER.decode(offer.character)
            asks = Text("{} asks to {} **{}**.", User(offer.owner), kind, character.name)
            yield Wanted(kind, render(asks), key)
