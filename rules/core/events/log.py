"""The events of one scene, as a tree of scopes that is read out as lines."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import LiteralString, NamedTuple, Self

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.events.facts import FATES, WHO, WHOLE, Dealt, Fact
from rules.core.events.kinds import EffectNote, Event, Health, HealthReport, Level, Note
from rules.core.text.marks import ids_in
from rules.core.text.render import Arg, Secret, Text, joined, render, render_marked, secret_if

_CONDITIONS = ("condition gained", "condition lost")
# The facts of a change to a character: before, after, who did it, its cause and any damage dealt.
Compare = Callable[
    [Character, Character, Character | None, str, Dealt | None], Iterable[Fact | Health]
]


class EventLine(NamedTuple):
    """A line, with its own fact first and then those of the changes that it tells of."""

    text: Arg
    level: Level
    facts: list[Fact]


class _AddedBar(EventLine):
    """A line of health for a fall, a death or a return that no rule showed."""


@dataclass(slots=True)
class _Said:
    event: Event
    level: Level


@dataclass(slots=True)
class _Changed:
    before: Character
    after: Character
    dealt: Dealt | None


class Scope:
    """The events of a `with` block, and how they are to be shown.

    A line given to `lead` or `say`, in the block or after it, goes above them.
    """

    __slots__ = (
        "_events", "blame", "folded", "happened", "inside", "interlude", "leading", "one_line",
        "secret", "trailing", "unseen",
    )  # fmt: skip

    def __init__(self, events: Events) -> None:
        self._events = events
        self.leading: tuple[_Said, ...] = ()
        self.trailing: tuple[_Said, ...] = ()
        self.inside: list[_Said | _Changed | Scope] = []
        self.secret = self.folded = self.one_line = self.unseen = self.interlude = False
        self.happened = True
        self.blame: tuple[Character | None, str] | None = None

    def __enter__(self) -> Self:
        self._events.open.append(self)
        return self

    def __exit__(self, *error: object) -> None:
        self._events.open.pop()

    def lead(self, event: Event, level: Level = "headline") -> None:
        """Put this line first, in place of any that was there."""
        self.leading = (_Said(event, level),)

    def say(self, template: LiteralString, *args: Arg) -> None:
        self.lead(Note(Text(template, *args)))

    def keep_secret(self) -> None:
        """Make what is inside it so far the GM's. A line that leads it later is not."""
        secret = Scope(self._events)
        secret.secret, secret.inside, self.inside = True, self.inside, [secret]
        secret.trailing, self.trailing = self.trailing, ()

    def levels(self) -> set[Level]:
        """The levels at which anything in it was said."""
        found: set[Level] = set()
        for part in (*self.leading, *self.inside, *self.trailing):
            if isinstance(part, Scope):
                found |= part.levels()
            elif isinstance(part, _Said):
                found.add(part.level)
        return found

    def without_interludes(self) -> Scope:
        kept = copy(self)
        kept.inside = [
            part.without_interludes() if isinstance(part, Scope) else part
            for part in self.inside
            if not (isinstance(part, Scope) and part.interlude)
        ]
        return kept

    def every_event(self) -> Iterator[Event]:
        for part in (*self.leading, *self.inside, *self.trailing):
            if isinstance(part, Scope):
                yield from part.every_event()
            elif isinstance(part, _Said):
                yield part.event


class Events:
    """Nothing is worded or compared until `lines` is called."""

    # False if nobody will read them. A much-used rule may then skip its wording, but nothing else.
    kept = True

    def __init__(self, compare: Compare) -> None:
        self._compare = compare
        # The scopes that a rule is now inside, outermost first.
        self.open = [Scope(self)]
        self.keeps_private = True
        # While lines are read: those who have been hidden or shown so far, as they then were.
        self._hidden_or_shown: dict[int, Character] = {}
        # Likewise: how each one's latest fall, death or return left them, and their latest bar.
        self._fates: dict[int, Health] = {}
        self._bars: dict[int, Health] = {}

    def add(self, event: Event, level: Level = "headline") -> None:
        self.open[-1].inside.append(_Said(event, level))

    def footnote(self, text: Arg, level: Level = "detail") -> None:
        """A line that is known early, but belongs under the outcome."""
        self.open[-1].trailing += (_Said(Note(text), level),)

    def changed(self, before: Character, after: Character, dealt: Dealt | None = None) -> None:
        self.open[-1].inside.append(_Changed(before, after, dealt))

    def outcome(self, *, secret: bool = False, folded: bool = False) -> Scope:
        """A scope for working, whose result will lead it.

        All of a `secret` one is the GM's. The details of a `folded` one are shown on request.
        """
        scope = Scope(self)
        scope.secret, scope.folded = secret, folded
        self.open[-1].inside.append(scope)
        return scope

    def secret(self, when: bool = True) -> Scope:
        return self.outcome(secret=when)

    def folded(self, when: bool = True) -> Scope:
        return self.outcome(folded=when)

    def one_line(self) -> Scope:
        """A scope whose working shares one line."""
        scope = self.outcome()
        scope.one_line = True
        return scope

    def interlude(self) -> Scope:
        """A scope for what a turn sets off but is no part of it, such as a roll of initiative."""
        scope = self.outcome()
        scope.interlude = True
        return scope

    def caused(self, by: Character | None = None, cause: str = "") -> Scope:
        """A scope whose damage, healing and conditions are put down to someone or something."""
        scope = self.outcome()
        scope.blame = by, cause
        return scope

    def discarded(self) -> Scope:
        """A scope that nobody will hear of, such as the making of an NPC."""
        return Scope(self)

    def mark(self) -> int:
        return len(self.open[-1].inside)

    def rewind(self, mark: int, *, keep_words: bool = False) -> None:
        """Take back what followed a mark of this scope. Words that are kept lose their facts."""
        inside = self.open[-1].inside
        undone, inside[mark:] = inside[mark:], []
        if keep_words:
            scope = self.outcome()
            scope.inside, scope.happened = undone, False

    def keep_unseen(self, mark: int) -> bool:
        """Label what followed a mark of this scope as a hidden NPC's turn that went unnoticed.
        If players can read any of it, nothing is labelled, and this is False unless all that they
        read is an interlude."""
        inside, turn = self.open[-1].inside, Scope(self)
        turn.inside, turn.unseen = inside[mark:], True
        if self._players_read(turn):
            return not self._players_read(turn.without_interludes())
        inside[mark:] = [turn] if turn.inside else []
        return True

    def _players_read(self, scope: Scope) -> bool:
        return any(line.level != "private" and render(line.text) for line in self._read_all(scope))

    def pending(self) -> Scope | None:
        """The innermost open scope, if a line already leads it to say what is about to happen."""
        return self.open[-1] if self.open[-1].leading else None

    def put_back(self, scope: Scope) -> None:
        """Show a scope that was taken back, as something that has not happened yet."""
        scope.happened = False
        self.open[-1].inside.append(scope)

    def levels(self) -> set[Level]:
        return self.open[0].levels()

    def every_event(self) -> Iterator[Event]:
        return self.open[0].every_event()

    def lines_before(self, mark: int) -> int:
        """How many of the lines that are not private come before a mark of the outermost scope."""
        earlier = Scope(self)
        earlier.inside = self.open[0].inside[:mark]
        count = sum(n.text != "" and n.level != "private" for n in self._read_all(earlier))
        if self._fates:
            for at, line in enumerate(n for n in self.lines() if n.level != "private"):
                count += at <= count and isinstance(line, _AddedBar)
        return count

    def lines(self) -> list[EventLine]:
        """Every line in order. A fact with no words of its own joins the headline above it,
        unless the next is a report of that character's health, or tells of that effect."""
        lines: list[EventLine] = []
        early: list[Fact] = []
        facts = early
        every = list(self._read_all(self.open[0]))
        for health in self._fates.values():
            if not _is_told(health, self._bars.get(health.who.id), every):
                _add_bar(health, every)
        for line in every:
            if line.text == "":
                facts += line.facts
            elif line.level != "private" or self.keeps_private:
                lines.append(line)
                if line.level == "headline" or (facts is early and line.level != "private"):
                    facts = line.facts
        if early and (first := next((n for n in lines if n.level != "private"), None)):
            first.facts.extend(early)
        return lines

    def _read_all(self, scope: Scope) -> Iterator[EventLine]:
        self._hidden_or_shown, self._fates, self._bars = {}, {}, {}
        return self._read(scope, (None, ""))

    def _read(self, scope: Scope, blame: tuple[Character | None, str]) -> Iterator[EventLine]:
        earlier = self._hidden_or_shown, self._fates, self._bars
        # Read to the end first, since a report takes facts from the lines before it.
        lines = iter(list(self._read_parts(scope, scope.blame or blame)))
        if not scope.happened:
            self._hidden_or_shown, self._fates, self._bars = earlier
        if scope.one_line:
            each = list(lines)
            if said := [line.text for line in each if line.text != ""]:
                lines = iter(
                    [EventLine(joined(said), "detail", [f for n in each for f in n.facts])]
                )
            else:
                lines = iter(each)
        if scope.happened and not (scope.secret or scope.folded or scope.unseen):
            return lines
        players = [who for who, health in self._fates.items() if not health.who.npc]
        return (_restricted(line, scope, players) for line in lines)

    def _read_parts(self, scope: Scope, blame: tuple[Character | None, str]) -> Iterator[EventLine]:
        # The facts of the changes since the last headline, in case the next is a report of them.
        changes: list[list[Fact]] = []
        for part in (*scope.leading, *scope.inside, *scope.trailing):
            if isinstance(part, Scope):
                lines = list(self._read(part, blame))
                if any(line.level == "headline" for line in lines):
                    changes = []
                else:
                    changes += (line.facts for line in lines if line.text == "")
                yield from lines
            elif isinstance(part, _Said):
                event = part.event
                fact = event.fact()
                if fact and fact.kind == "action lost" and blame[0] and blame[0].id != fact.whom:
                    doer = self._hidden_or_shown.get(blame[0].id, blame[0])
                    fact = replace(fact, who=doer.id, secret=fact.secret | WHO * doer.hidden)
                own = [fact, *event.further_facts()] if fact else []
                if part.level == "headline":
                    if isinstance(event, Health | HealthReport):
                        own += _take_facts_of(event.who, changes)
                    elif isinstance(event, EffectNote):
                        own += _take_facts_of(event.who, changes, event.name)
                    changes = []
                yield EventLine(event.words(), part.level, own)
                if health := event.health():
                    yield EventLine(health.words(), "health", [health.fact()])
                if (
                    bar := event if isinstance(event, Health) else health
                ) and part.level != "folded":
                    self._bars = {**self._bars, bar.who.id: bar}
            elif facts := self._facts_of(part, *blame):
                changes.append(facts)
                yield EventLine("", "detail", facts)

    def _facts_of(self, change: _Changed, doer: Character | None, cause: str) -> list[Fact]:
        """The doer is as secret as they were at that moment, which a charge out of fog changes."""
        before, after = change.before, change.after
        if before.hidden != after.hidden:
            self._hidden_or_shown = {**self._hidden_or_shown, after.id: after}
        doer = doer and self._hidden_or_shown.get(doer.id, doer)
        facts = []
        for found in self._compare(before, after, doer, cause, change.dealt):
            if isinstance(found, Health):
                self._fates = {**self._fates, after.id: found}
            else:
                facts.append(found)
        return facts


def _is_told(health: Health, bar: Health | None, lines: list[EventLine]) -> bool:
    """Whether their last bar shows the same fate, or a line says in words that they woke."""
    if bar and (bar.state.down, bar.state.dead) == (health.state.down, health.state.dead):
        return True
    theirs = (fact for line in lines for fact in line.facts if fact.whom == health.who.id)
    return not health.state.down and any(fact.kind == "return told" for fact in theirs)


def _add_bar(health: Health, lines: list[EventLine]) -> None:
    """Show their health under the line that tells why their fate last changed."""
    who = health.who.id

    def fates(line: EventLine) -> list[Fact]:
        return [fact for fact in line.facts if fact.kind in FATES and fact.whom == who]

    at = max(at for at, line in enumerate(lines) if fates(line))
    moved = fates(lines[at])
    lines[at].facts[:] = (fact for fact in lines[at].facts if fact not in moved)
    # A rule may change someone first and say why afterwards, in a sentence that is about them.
    for then, line in enumerate(lines[at + 1 :], at + 1):
        if line.level == "headline" and (said := render_marked(line.text, gm=health.who.npc)):
            plain = all(fact.kind in _CONDITIONS for fact in line.facts)
            at = then if who in ids_in(said) and plain else at
            break
    bar = _AddedBar(secret_if(bool(moved[-1].secret & WHOLE), health.words()), "health", [])
    lines[at + 1 : at + 1] = EventLine("", "detail", moved), bar


def _take_facts_of(who: Character, changes: list[list[Fact]], effect: str = "") -> list[Fact]:
    """Take this character's facts out of these lists, or only those of one effect's coming or
    going."""
    theirs = [fact for facts in changes for fact in facts if fact.whom == who.id]
    if effect:
        theirs = [fact for fact in theirs if fact.kind in _CONDITIONS and fact.what == effect]
    for facts in changes:
        facts[:] = (fact for fact in facts if fact not in theirs)
    return theirs


class _NoScope(Scope):
    __slots__ = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def lead(self, event: Event, level: Level = "headline") -> None:
        pass


class NoEvents(Events):
    """For a scene that nobody will read, such as a forecast's. It keeps nothing."""

    kept = False

    def __init__(self) -> None:
        super().__init__(lambda before, after, doer, cause, dealt: ())
        self._scope = _NoScope(self)

    def add(self, event: Event, level: Level = "headline") -> None:
        pass

    def footnote(self, text: Arg, level: Level = "detail") -> None:
        pass

    def changed(self, before: Character, after: Character, dealt: Dealt | None = None) -> None:
        pass

    def outcome(self, *, secret: bool = False, folded: bool = False) -> Scope:
        return self._scope

    def caused(self, by: Character | None = None, cause: str = "") -> Scope:
        return self._scope


def _restricted(line: EventLine, scope: Scope, players: list[int]) -> EventLine:
    """A fall, a death or a return of the `players`' characters is never secret."""
    text, level, facts = line
    if scope.folded and level == "detail":
        level = "folded"
    if not scope.happened:
        facts = [Fact("pending")] if level == "headline" and text != "" else []
    if scope.secret:
        text = "" if text == "" else Secret(text)
        facts = [
            fact
            if fact.kind in FATES and fact.whom in players
            else replace(fact, secret=fact.secret | WHOLE)
            for fact in facts
        ]
    if scope.unseen and text != "":
        facts = [*facts, Fact("unseen turn", secret=WHOLE)]
    return EventLine(text, level, facts)
