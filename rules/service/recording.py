"""Finishing a change: save a scene, journal it, and work out what to tell whom."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import LiteralString

from rules.core.character import Character
from rules.core.engine import Outcome
from rules.core.fight import Play
from rules.core.options import SIDES
from rules.core.requests import Advance, Award
from rules.core.scene import AnyScene, Level
from rules.core.text import Arg, Text, render_lines
from rules.core.turns import awaited
from rules.service import journal, prompts
from rules.service.documents import (
    CHARACTER,
    FIGHT,
    LEDGER,
    OFFER,
    Asked,
    Ledger,
    LedgerLine,
    Offer,
)
from rules.service.journal import Change, Line, Replay
from rules.service.reports import Report
from rules.service.store import EVERYONE, GMS, Entry
from rules.service.table import Table

LEDGER_LINES = 200
OFFERS_KEPT = 25


@dataclass(frozen=True, slots=True)
class Before:
    """What the fight was waiting for as a command began."""

    moment: object
    round: int
    # Those who are up, when a side acts together.
    up: set[int]

    @classmethod
    def of(cls, scene: AnyScene) -> "Before":
        fight = scene.fight
        together = fight and scene.is_on(SIDES) and not (fight.question or fight.paused)
        up = {character.id for character in awaited(scene)} if together else set()
        return cls(prompts.moment(scene), fight.round if fight else 0, up)


def save(table: Table, scene: AnyScene, play: Play | None, lines: Sequence[Line]) -> None:
    for who, character in scene.changed.items():
        old = table.characters.get(who)
        if old and character and character.owner:
            about_xp = play and isinstance(play.request, Advance) and play.request.who == who
            if about_xp or old.xp != character.xp:
                said = [line.text for line in lines if line.level == "headline" and line.text]
                awarded = play and isinstance(play.request, Award)
                enter_xp(table, old, character, " ".join(said[: 1 if awarded else 3]))
        if character is None:
            table.tx.put(LEDGER, who, None)
        table.tx.put(CHARACTER, who, character)
    if scene.system is table.system and scene.fight is not table.fight:
        table.tx.put(FIGHT, table.caller.channel, scene.fight)


def enter_xp(table: Table, old: Character, new: Character, text: str) -> None:
    kept = (table.tx.get(LEDGER, new.id) or Ledger()).lines[1 - LEDGER_LINES :]
    line = LedgerLine(table.now, new.xp - old.xp, new.xp, text)
    table.tx.put(LEDGER, new.id, Ledger((*kept, line)))


def offer(table: Table, waiting: Offer) -> int:
    """Keep something for a button. A person's oldest go, so that they cannot pile up."""
    theirs = [
        key for key, o in table.tx.all(OFFER, waiting.owner).items() if type(o) is type(waiting)
    ]
    for key in theirs[: 1 - OFFERS_KEPT]:
        table.tx.put(OFFER, key, None)
    table.tx.put(OFFER, key := table.tx.new_id(), waiting)
    return key


def conclude(
    table: Table,
    scene: AnyScene,
    play: Play,
    outcome: Outcome,
    before: Before,
    audience: int = EVERYONE,
    replayed: tuple[Entry, Callable[[], list[Change]]] | None = None,
) -> Report:
    """Save a scene and journal its play. A replay gives the entry that it replaces, and a way
    to get its basis once the scene is saved."""
    lines = journal.lines_from(scene.events)
    aside = render_lines(
        (text for text, level in scene.events if level == "private"), gm=table.is_gm
    )
    if outcome.question:
        return _put_question(table, scene, outcome, lines, audience)
    save(table, scene, play, lines)
    if not lines and aside:
        lines, audience, aside = [Line(aside)], table.caller.user, ""
    replay = Replay(
        journal.pending_changes(table),
        play,
        replayed[1]() if replayed else None,
        replayed[0].id if replayed else 0,
        bool(replayed and replayed[0].state == "live"),
        outcome.ordered,
        {who: journal.checksum(table, who) for who in outcome.involved if who},
        [nudge for nudge, _ in outcome.luck] if audience != GMS else [],
        bool(scene.tape.drawn),
        table.is_gm,
    )
    report = _tell(table, lines, audience, replay, summary=outcome.ordered > 1)
    report.aside = report.aside or aside
    report.luck = report.entry if replay.luck else 0
    follow_fight(table, report, before)
    return report


def _put_question(
    table: Table, scene: AnyScene, outcome: Outcome, lines: list[Line], audience: int
) -> Report:
    question = outcome.question
    assert question is not None
    key = offer(table, Asked(table.caller.user, table.caller.channel, question, audience))
    if question.who == question.play.request.who and not scene.tape.drawn:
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
    if audience == EVERYONE and not public:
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


def follow_fight(table: Table, report: Report, before: Before | None) -> None:
    """Prompt anew if the fight now waits for something else, or always without `before`."""
    if table.caller.channel not in report.boards:
        return
    scene = table.scene()
    if before is None or prompts.moment(scene) != before.moment:
        now = Before.of(scene)
        # A side that is still taking its turn has been told once already.
        known = before and now.up and now.up <= before.up and now.round == before.round
        report.prompt = prompts.prompt_for(scene, prompts.restamp(table, scene), ping=not known)
