"""Finishing a change: save a scene, journal it, and work out what to tell whom."""

from collections.abc import Callable, Iterable, Sequence
from typing import LiteralString

from msgspec.structs import replace

from rules.core.engine import Outcome, noun
from rules.core.fight import Play, Question
from rules.core.requests import SetField
from rules.core.scene import AnyScene, Level
from rules.core.text import Arg, Text, render_lines, render_marked, secret_if
from rules.service import journal, ledger, prompts
from rules.service.documents import CHARACTER, FIGHT, LEDGER, OFFER, Asked, Offer
from rules.service.journal import Change, Line, Replay
from rules.service.reports import Report
from rules.service.store import EVERYONE, GMS
from rules.service.table import Table

OFFERS_KEPT = 25


def save(table: Table, scene: AnyScene, play: Play, told: Sequence[Line]) -> None:
    """`told` is what anyone may read of it."""
    for who, character in scene.changed.items():
        if character and (old := table.characters.get(who)):
            ledger.enter_play(table, old, character, play, told)
        if character is None:
            table.tx.put(LEDGER, who, None)
        table.tx.put(CHARACTER, who, character)
    if scene.system is table.system and scene.fight is not table.fight:
        table.tx.put(FIGHT, table.caller.channel, scene.fight)


def offer(table: Table, waiting: Offer, *, undoable: bool = False) -> int:
    """Keep something for a button. A person's oldest go, so that they cannot pile up."""
    theirs = [
        key for key, o in table.tx.all(OFFER, waiting.owner).items() if type(o) is type(waiting)
    ]
    for key in theirs[: 1 - OFFERS_KEPT]:
        table.tx.put(OFFER, key, None)
    table.tx.put(OFFER, key := table.tx.new_id(), waiting, undoable=undoable)
    return key


def conclude(
    table: Table,
    scene: AnyScene,
    play: Play,
    outcome: Outcome,
    audience: int = EVERYONE,
    lineage: Callable[[], Replay] = Replay,
) -> Report:
    """Save a scene and journal its play. Once it is saved, `lineage` says how its entry stands
    to earlier ones."""
    lines = journal.lines_from(scene.events)
    private = [text for text, level in scene.events if level == "private"]
    aside = render_lines(private, gm=table.is_gm)
    if outcome.question:
        return _put_question(table, scene, outcome, lines, audience)
    involved = [who for who in outcome.involved if who]
    setting, asked = setting_of(table, involved), table.fight and table.fight.question
    # Anyone can read the XP log of a player's character.
    only_npcs = all(c is None or c.npc for c in scene.changed.values())
    save(table, scene, play, lines if audience == EVERYONE or only_npcs else ())
    waiting = scene.fight and scene.fight.question
    if waiting and not any(line.text for line in lines) and waiting != asked:
        lines += _awaiting(scene, waiting)
    if not lines and aside:
        kept = [render_marked(text, gm=table.is_gm) for text in private]
        lines, aside = [Line("\n".join(filter(None, kept)))], ""
        audience = _confidant(table, scene, play)
    replay = replace(
        lineage(),
        changes=journal.pending_changes(table),
        play=replace(play, tape=scene.tape.whole()),
        ordered=outcome.ordered,
        seen={who: journal.checksum(table, who) for who in involved},
        luck=[nudge for nudge, _ in outcome.luck] if audience != GMS else [],
        rolled=bool(scene.tape.drawn),
        by_gm=table.is_gm,
        correctable=outcome.correctable,
        setting=setting,
    )
    report = _tell(table, lines, audience, replay, summary=outcome.ordered > 1)
    report.aside = report.aside or aside
    report.luck = report.entry if replay.luck else 0
    return report


def _confidant(table: Table, scene: AnyScene, play: Play) -> int:
    """Who may read an entry that is wholly private. The GMs share what one writes on a sheet."""
    edit = isinstance(play.request, SetField)
    return GMS if edit and not table.owns(scene[play.request.who]) else table.caller.user


def setting_of(table: Table, involved: Iterable[int]) -> tuple[int, int] | None:
    fight = table.fight
    fighting = fight and any(who in fight.combatants for who in involved)
    return (fight.id, fight.round) if fight and fighting else None


def _put_question(
    table: Table, scene: AnyScene, outcome: Outcome, lines: list[Line], audience: int
) -> Report:
    question = outcome.question
    assert question is not None
    confirming = question.who == question.play.request.who
    asked = Asked(table.caller.user, table.caller.channel, question, audience)
    key = offer(table, asked, undoable=not confirming)
    if not confirming:
        replay = Replay(
            journal.pending_changes(table), rolled=bool(scene.tape.drawn), by_gm=table.is_gm
        )
        journal.record(table, [*lines, *_awaiting(scene, question)], audience, replay)
    if confirming and not scene.tape.drawn:
        choices = prompts.choices_of(question, key, blocking=False, gm=table.is_gm)
        return Report(
            aside=_above(journal.text_of(lines, gm=table.is_gm), choices.text), question=choices
        )
    choices = prompts.choices_of(question, key, blocking=False)
    ping = (prompts.keeper(scene.fight, scene[question.who]),)
    text = _above(journal.text_of(lines, gm=False), choices.text)
    if audience != EVERYONE:
        return Report(aside=text, question=choices)
    return Report(text, question=choices, ping=ping)


def _awaiting(scene: AnyScene, question: Question) -> list[Line]:
    """For the log alone, since the channel is shown the question itself."""
    request = question.play.request
    actor, asked = scene[request.who], scene[question.who]
    what = secret_if(actor.hidden, noun(request), "action")
    text = Text("{}'s {} waits for an answer from {}.", actor, what, asked)
    return journal.lines_from([(text, "folded")])


def _above(first: str, second: str) -> str:
    return f"{first}\n{second}" if first else second


def announce(table: Table, audience: int, template: LiteralString, *args: Arg) -> Report:
    """Journal what the transaction has written, under one line."""
    return announce_lines(table, audience, [Text(template, *args)])


def announce_lines(
    table: Table, audience: int, texts: Sequence[Arg], *, rolled: bool = False
) -> Report:
    lines = journal.lines_from((text, "headline") for text in texts)
    replay = Replay(journal.pending_changes(table), rolled=rolled, by_gm=table.is_gm)
    return _tell(table, lines, audience, replay)


def _tell(
    table: Table, lines: list[Line], audience: int, replay: Replay, *, summary: bool = False
) -> Report:
    levels: list[Level] = ["headline"] if summary else ["headline", "detail"]
    public = journal.text_of(lines, gm=False, levels=levels)
    if audience == EVERYONE and not any(line.text for line in lines):
        audience = GMS
    kept = replay if replay.changes or replay.play else None
    report = Report(entry=journal.record(table, lines, audience, kept))
    report.boards = boards_showing(table, replay.changes)
    if audience == EVERYONE:
        report.text = public
        report.more = any(line.for_gm or line.level not in levels for line in lines)
    elif audience in table.audiences:
        report.aside = journal.text_of(lines, gm=table.is_gm)
    return report


def boards_showing(table: Table, changes: Sequence[Change]) -> set[int]:
    channels = {change.key for change in changes if change.kind == FIGHT.name}
    if changed := {change.key for change in changes if change.kind == CHARACTER.name}:
        fights = table.tx.all(FIGHT).items()
        channels |= {where for where, f in fights if not changed.isdisjoint(f.combatants)}
    return channels
