"""Finishing a change: save a scene, journal it, and work out what to tell whom."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import LiteralString

from msgspec.structs import replace

from rules.core.combat.fight import Play, Question
from rules.core.combat.turns import condition
from rules.core.engine import Outcome
from rules.core.events.facts import Fact, Kind
from rules.core.events.kinds import Health, Level
from rules.core.requests import SetField
from rules.core.scene import AnyScene
from rules.core.text.render import Arg, Text, render_lines, render_marked, secret_if
from rules.service.characters import ledger
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.entries import Change, Replay
from rules.service.journal.lines import Line
from rules.service.journal.summaries.parts import FATES
from rules.service.journal.summaries.summary import summarise
from rules.service.play import call_notices
from rules.service.reports import Report
from rules.service.storage.documents import CHARACTER, FIGHT, LEDGER, OFFER, Offer, OpenQuestion
from rules.service.storage.store import EVERYONE, GMS
from rules.service.turns import following, prompts

OFFERS_KEPT = 25
_SHOWN: list[Level] = ["headline", "health", "detail"]


def save(
    context: Context,
    scene: AnyScene,
    play: Play,
    public_lines: Sequence[Line],
    already_saved: Container[int] = (),
) -> None:
    """Write a scene's characters and fight. `public_lines` are quoted in the XP log."""
    for who, character in scene.changed.items():
        if who in already_saved:
            continue
        if character and (old := context.characters.get(who)):
            ledger.enter_play(context, old, character, play, public_lines)
        if character is None:
            context.tx.put(LEDGER, who, None)
        context.tx.put(CHARACTER, who, character)
    if scene.system is context.system and scene.fight is not context.fight:
        context.tx.put(FIGHT, context.caller.channel, scene.fight)


def offer(context: Context, waiting: Offer, *, undoable: bool = False) -> int:
    """Store what a button will need when it is pressed. A person's oldest offers are dropped."""
    theirs = [
        key for key, o in context.tx.all(OFFER, waiting.owner).items() if type(o) is type(waiting)
    ]
    for key in theirs[: 1 - OFFERS_KEPT]:
        context.tx.put(OFFER, key, None)
    context.tx.put(OFFER, key := context.tx.new_id(), waiting, undoable=undoable)
    return key


def conclude(
    context: Context,
    scene: AnyScene,
    play: Play,
    outcome: Outcome,
    audience: int = EVERYONE,
    lineage: Callable[[], Replay] = Replay,
    already_saved: Container[int] = (),
) -> Report:
    """Save a scene, journal its play and return the report.

    `lineage` is called once the scene is saved, and says which entry this one replaces or
    follows. `already_saved` are the characters whom a replay leaves as it did the first time.
    """
    event_lines = scene.events.lines()
    lines = entries.lines_from(event_lines)
    private = [line.text for line in event_lines if line.level == "private"]
    aside = render_lines(private, gm=context.is_gm)
    question, key = outcome.question, 0
    if question:
        asked_here = OpenQuestion(context.caller.user, context.caller.channel, question, audience)
        key = offer(context, asked_here, undoable=bool(outcome.waiting))
        if not outcome.waiting:
            return _confirmation(context, scene, question, key, lines, audience)
        lines += _awaiting(scene, question)
    involved = [who for who in outcome.involved if who]
    setting, asked = setting_of(context, involved), context.fight and context.fight.question
    # Anyone can read the XP log of a player's character.
    only_npcs = all(c is None or c.npc for c in scene.changed.values())
    save(context, scene, play, lines if audience == EVERYONE or only_npcs else (), already_saved)
    waiting = scene.fight and scene.fight.question
    if waiting and not any(line.text for line in lines) and waiting != asked:
        lines += _awaiting(scene, waiting)
    if not lines and aside:
        kept = [render_marked(text, gm=context.is_gm) for text in private]
        lines, aside = [Line("\n".join(filter(None, kept)))], ""
        audience = _private_audience(context, scene, play)
    public = None
    if outcome.ordered - outcome.unseen > 1 and any(line.text for line in lines):
        public = _deed_then_summary(scene, play, outcome, lines)
        lines += _closing_lines(scene, lines)
    begun, luck = lineage(), outcome.luck if audience != GMS else []
    replay = replace(
        begun,
        changes=entries.pending_changes(context),
        play=replace(play, tape=scene.tape.whole()),
        ordered=outcome.ordered,
        seen={who: entries.checksum(context, who) for who in involved} | begun.seen,
        luck=[point for point, _ in luck],
        exchanges=[tuple(sorted(them)) for _, them in luck] if outcome.ordered else [],
        unseen=outcome.unseen,
        acted=tuple(sorted(outcome.acted)),
        rolled=bool(scene.tape.drawn) if context.is_gm else _rolled_in_sight(scene, lines),
        by_gm=context.is_gm,
        correctable=outcome.correctable,
        setting=setting,
        waiting=outcome.waiting,
        kept_faces=outcome.kept_faces,
        revealed=scene.revealed,
    )
    report = _tell(context, lines, audience, replay, public)
    report.aside = "\n".join(filter(None, [aside, report.aside]))
    report.one_off_round = outcome.one_off_round
    report.luck = report.entry if entries.offers_luck(context, replay, audience) else 0
    if question:
        shown = entries.text_of(lines, gm=False, levels=_SHOWN)
        _put_question(report, scene, question, key, shown, audience)
    return report


def _rolled_in_sight(scene: AnyScene, lines: Sequence[Line]) -> bool:
    """Whether any dice were rolled, other than a hidden NPC's that players know nothing of."""
    rollers = {face[0] for face in scene.tape.drawn}
    if rollers and not any(line.tells_of_unseen for line in lines):
        # Only the rollers are read, since a replay's scene lacks anyone who has joined since.
        fighting = rollers.intersection(scene.fight.combatants if scene.fight else ())
        rollers -= {who for who in fighting if scene[who].hidden}
    return bool(rollers)


def _deed_then_summary(
    scene: AnyScene, play: Play, outcome: Outcome, lines: Sequence[Line]
) -> str | None:
    """A roll made by hand keeps its working, above the summary of the orders that it set off."""
    if play.request.passes or not play.request.in_turn:
        return None
    count = scene.events.lines_before(outcome.own_events)
    own, rest = lines[:count], lines[count:]
    if not any(line.text and line.level == "detail" for line in own):
        return None
    summed = [*rest, *_closing_lines(scene, rest)]
    summary = summarise(summed, gm=False, action_word=scene.system.action_word)
    return f"{entries.text_of(own, gm=False, levels=_SHOWN)}\n{summary}".rstrip()


def _closing_lines(scene: AnyScene, lines: Sequence[Line]) -> list[Line]:
    """What the summary of a run of orders needs: how everyone who was hurt or healed ended up."""
    facts = [fact for line in lines for fact in line.facts]
    shown = {fact.whom for fact in facts if fact.kind in ("health", "hit")}
    # An NPC's line must not give away a loss that its words do not.
    shown |= {
        fact.whom
        for fact in facts
        if fact.kind in ("damaged", "healed", *FATES) and fact.for_players()
    }
    states = [Health(c, condition(scene, c)) for c in scene.fighters() if c.id in shown]
    closing = [entries.line_from(state.words(), "folded", [state.fact()]) for state in states]
    return [
        *closing,
        Line("", "folded", facts=(Fact("orders ran", amount=scene.current_fight.round),)),
    ]


def _private_audience(context: Context, scene: AnyScene, play: Play) -> int:
    """Who may read an entry that has no public line: the caller, or all the GMs if one of them
    edited someone else's sheet."""
    edit = isinstance(play.request, SetField)
    return GMS if edit and not context.owns(scene[play.request.who]) else context.caller.user


def setting_of(context: Context, involved: Iterable[int]) -> tuple[int, int] | None:
    fight = context.fight
    fighting = fight and any(who in fight.combatants for who in involved)
    return (fight.id, fight.round) if fight and fighting else None


def _confirmation(
    context: Context,
    scene: AnyScene,
    question: Question,
    key: int,
    lines: list[Line],
    audience: int,
) -> Report:
    """Ask the actor whether to go on. Nothing has happened yet, so nothing is journalled."""
    if scene.tape.drawn:
        report = Report()
        _put_question(report, scene, question, key, entries.text_of(lines, gm=False), audience)
        return report
    choices = prompts.choices_of(question, key, blocking=False, gm=context.is_gm)
    return Report(
        aside=_above(entries.text_of(lines, gm=context.is_gm), choices.text), question=choices
    )


def _put_question(
    report: Report, scene: AnyScene, question: Question, key: int, shown: str, audience: int
) -> None:
    """Make the report ask a question that holds up no fight, under what has been `shown` so far."""
    asked = scene[question.who]
    report.question = prompts.choices_of(question, key, blocking=False, advise=not asked.npc)
    text = _above(shown, report.question.text)
    if audience == EVERYONE:
        report.text, report.ping = text, (prompts.person_to_ping(scene.fight, asked),)
    else:
        report.aside = text


def _awaiting(scene: AnyScene, question: Question) -> list[Line]:
    """The log's line for an open question. The channel is shown the question itself."""
    request = question.play.request
    actor, asked = scene[request.who], scene[question.who]
    what = secret_if(actor.hidden, request.noun, "action")
    text = Text("{}'s {} waits for an answer from {}.", actor, what, asked)
    return [entries.line_from(text, "folded")]


def _above(first: str, second: str) -> str:
    return f"{first}\n{second}" if first else second


def announce(
    context: Context, audience: int, template: LiteralString, *args: Arg, story: bool = False
) -> Report:
    """Journal what the transaction has written, under one line."""
    return announce_lines(context, audience, [Text(template, *args)], story=story)


def announce_lines(
    context: Context,
    audience: int,
    texts: Sequence[Arg],
    *,
    rolled: bool = False,
    story: bool = False,
    fates: Sequence[Fact] = (),
    roll_kind: Kind = "rolled",
) -> Report:
    """Unless it is part of the `story`, that tells only the `fates` that came of it."""
    lines = [entries.line_from(text) for text in texts]
    lines += [Line("", "health", facts=tuple(fates))] if fates else []
    replay = Replay(entries.pending_changes(context), rolled=rolled, by_gm=context.is_gm)
    report = _tell(context, lines, audience, replay, story=story, roll_kind=roll_kind)
    if report.text and context.caller.channel in report.boards:
        following.renew_if_outdated(context, report, public=True)
    return report


def _tell(
    context: Context,
    lines: list[Line],
    audience: int,
    replay: Replay,
    public: str | None = None,
    *,
    story: bool = True,
    roll_kind: Kind = "rolled",
) -> Report:
    if public is None and entries.is_summarised(lines):
        public = entries.brief_text(lines, gm=False, action_word=context.system.action_word)
    elif public is None:
        public = entries.text_of(lines, gm=False, levels=_SHOWN)
    if audience == EVERYONE and not any(line.text for line in lines):
        audience = GMS
    kept = replay if replay.changes or replay.play else None
    secret_roll = roll_kind if replay.rolled and audience != EVERYONE else None
    kind = secret_roll if story else "upkeep"
    report = Report(entry=entries.record(context, lines, audience, kept, kind=kind))
    report.boards = boards_showing(context, replay.changes)
    if any(fact.kind in ("revived", "recovered") for line in lines for fact in line.facts):
        report.calls = call_notices.awaiting(context, replay.changes)
    if audience == EVERYONE:
        publish(report, public, lines)
    elif audience in context.audiences:
        report.aside = entries.text_of(lines, gm=context.is_gm)
    return report


def publish(report: Report, text: str, lines: Sequence[Line]) -> None:
    """Make the report tell the channel of these lines, in this text."""
    report.text = text
    report.more = any(map(_has_details, lines))
    report.tells_of_unseen = any(line.tells_of_unseen for line in lines)


def _has_details(line: Line) -> bool:
    # Every new Round has Details, or the button would show that a hidden NPC had rolled.
    folded = line.level not in _SHOWN or line.is_a("round began")
    return line.has_more_for_gm or (folded and not line.is_a("unseen turn"))


def boards_showing(context: Context, changes: Sequence[Change]) -> set[int]:
    channels = {change.key for change in changes if change.kind == FIGHT.name}
    if changed := {change.key for change in changes if change.kind == CHARACTER.name}:
        fights = context.tx.all(FIGHT).items()
        channels |= {where for where, f in fights if not changed.isdisjoint(f.combatants)}
    return channels
