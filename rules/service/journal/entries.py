"""Writing and reading the journal: what happened, for whom, and how to take it back."""

import zlib
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile

import msgspec
from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.combat.fight import Correction, LuckPoint, Play
from rules.core.events.facts import Fact, Kind
from rules.core.events.kinds import Level
from rules.core.events.log import EventLine
from rules.core.requests import InlineRolls
from rules.core.text import marks
from rules.core.text.render import Arg, Text, User, render_marked
from rules.errors import Refusal
from rules.service.characters import met
from rules.service.context import Context
from rules.service.journal.lines import Line, closed_heading
from rules.service.journal.patches import patch_between, patched
from rules.service.journal.summaries.parts import ATTACKS
from rules.service.journal.summaries.summary import summarise
from rules.service.storage.documents import (
    CHARACTER,
    FIGHT,
    LEDGER,
    PACKS,
    PLAYER,
    SETTINGS,
    STASH,
    TEMPLATE,
    encode,
)
from rules.service.storage.store import ERASED, EVERYONE, REPLAYS_KEPT, Entry, State

UNDONE, REDONE = "↩ Undone: ", "↪ Redone: "
_ASIDES = ("announced", "upkeep")
_PAGE = 25
_NULL = msgspec.Raw(b"null")
# The documents that are large, and that most commands change only a little of.
_PATCHED = {CHARACTER.name, FIGHT.name, LEDGER.name, STASH.name}
# A change to nothing but these is no part of the story.
_UPKEEP = {SETTINGS.name, PLAYER.name, PACKS.name, TEMPLATE.name}


class Change(FrozenStruct, frozen=True, array_like=True):
    """One document before and after.

    As stored, the two may be patches on the document that the entry left, which then has this
    `checksum`. `History` makes them whole again.
    """

    kind: str
    key: int
    before: msgspec.Raw
    after: msgspec.Raw
    checksum: int | None = None

    def as_patches(self, left: bytes | None) -> "Change":
        if self.kind not in _PATCHED or left is None or _NULL in (self.before, self.after):
            return self
        before, after = (
            msgspec.Raw(encode(patch_between(left, bytes(body))))
            for body in (self.before, self.after)
        )
        return Change(self.kind, self.key, before, after, zlib.crc32(left))

    def whole(self, left: bytes | None) -> "Change | None":
        """None if `left` is not the document that its patches are for."""
        if self.checksum is None:
            return self
        if left is None or zlib.crc32(left) != self.checksum:
            return None
        before, after = (
            msgspec.Raw(patched(left, _decode_patch(patch))) for patch in (self.before, self.after)
        )
        return Change(self.kind, self.key, before, after)


class Replay(FrozenStruct, frozen=True):
    changes: list[Change] = []
    play: Play | None = None
    # For an entry that replayed another: what its play started from, and came to.
    basis: list[Change] | None = None
    replaces: int = 0
    ordered: int = 0
    # A checksum of each character involved, whether changed or not.
    seen: dict[int, int] = {}
    luck: list[LuckPoint] = []
    rolled: bool = False
    by_gm: bool = False
    correctable: list[Correction] = []
    # The id and the Round of the fight that those involved were in.
    setting: tuple[int, int] | None = None
    # The entry whose command also made this one. They are undone together.
    follows: int = 0
    # The first of a run of entries that each replayed the one before.
    origin: int = 0
    # For an undo, the entries that it took back; for a redo, those that it put back.
    about: tuple[int, ...] = ()
    # As in the engine's Outcome, for a play that stopped to ask someone other than its actor.
    waiting: int = 0
    kept_faces: int | None = None
    # The entries with the earlier parts of the play that this one `replaces`.
    also_replaces: tuple[int, ...] = ()
    # Whether it told of an NPC's secret figure without dice.
    revealed: bool = False
    # How many of the `ordered` steps were a hidden NPC's, and went unnoticed.
    unseen: int = 0
    # For each point of `luck` in a run of orders, everyone in its exchange.
    exchanges: list[tuple[int, ...]] = []
    # Everyone whose orders did more than pass or hold.
    acted: tuple[int, ...] = ()

    @property
    def ordered_in_sight(self) -> int:
        """The only count of orders that may shape what players are told."""
        return self.ordered - self.unseen


_decode_lines = msgspec.json.Decoder(list[Line]).decode
_decode_patch = msgspec.json.Decoder(list[tuple[int, int, str]]).decode
_decode_replay = msgspec.json.Decoder(Replay).decode


def raw(body: bytes | None) -> msgspec.Raw:
    return _NULL if body is None else msgspec.Raw(body)


def body_of(stored: msgspec.Raw) -> bytes | None:
    return None if stored == _NULL else bytes(stored)


def checksum(context: Context, who: int) -> int:
    return zlib.crc32(context.tx.body("character", who) or b"")


def lines_from(events: Iterable[EventLine]) -> list[Line]:
    return [line_from(text, level, facts) for text, level, facts in events if level != "private"]


def line_from(text: Arg, level: Level = "headline", facts: Iterable[Fact] = ()) -> Line:
    public, for_gm = render_marked(text).rstrip(), render_marked(text, gm=True).rstrip()
    return Line(public, level, None if for_gm == public else for_gm, tuple(facts))


def lines_of(entry: Entry) -> list[Line]:
    """At least one, though a turn that moved on without a word stored none."""
    return _decode_lines(entry.lines) or [Line("", "folded")]


def with_roller(entry: Entry, lines: Sequence[Line]) -> Sequence[Line]:
    """A secret `/roll` or `/table` names nobody, so its lines are given a heading that does."""
    secret_roll = lines[-1].is_a("rolled") or lines[-1].is_a("table rolled")
    if not secret_roll or entry.actor <= ERASED or any(line.about(gm=True) for line in lines):
        return lines
    return [line_from(Text("{} rolls in secret:", User(entry.actor))), *lines]


def replay_of(entry: Entry) -> Replay | None:
    return None if entry.replay is None else _decode_replay(entry.replay)


def offers_luck(context: Context, replay: Replay, audience: int) -> bool:
    """Whether a result gets a Luck button, which must not tell players that an NPC has Luck."""
    if context.is_gm and audience != EVERYONE:
        return bool(replay.luck)
    spenders = (context.characters.get(point.by) for point in replay.luck)
    return any(spender and not spender.npc for spender in spenders)


def text_of(lines: Iterable[Line], *, gm: bool, levels: Sequence[Level] | None = None) -> str:
    """What a GM or a player is shown, with the working in small print under what happened."""
    shown: list[str] = []
    led = False
    for line in lines:
        if (levels is None or line.level in levels) and (text := line.read_by(gm=gm)):
            working = line.level in ("detail", "folded")
            led = led or not working
            shown.append(_small(text) if working and led else line.sign() + text)
    return marks.unmarked("\n".join(shown))


def _small(text: str) -> str:
    return "\n".join("-# " + part.removeprefix("-# ") for part in text.split("\n") if part)


def is_summarised(lines: Iterable[Line]) -> bool:
    return any(line.is_a("orders ran") for line in lines)


def _opening_round(lines: Sequence[Line]) -> str:
    """A heading for a summary that starts part of the way through a Round."""
    first = next((line for line in lines if line.text and line.level == "headline"), None)
    facts = (fact for line in lines for fact in line.facts)
    ending = next(fact for fact in facts if fact.kind in ("round began", "orders ran"))
    number = ending.amount - (ending.kind == "round began")
    headed = first is None or first.is_a("round began") or first.is_a("heading")
    return "" if headed or number < 1 else f"**Round {number}**\n"


def brief_text(lines: Sequence[Line], *, gm: bool, action_word: str) -> str:
    """What happened and how things stand, without the working."""
    if is_summarised(lines):
        return _opening_round(lines) + summarise(lines, gm=gm, action_word=action_word)
    return text_of(lines, gm=gm, levels=["headline", "health"]) or text_of(lines, gm=gm)


def _marked_text(lines: Iterable[Line], gm: bool, levels: Sequence[Level] | None) -> str:
    kept = (line for line in lines if levels is None or line.level in levels)
    return "\n".join(filter(None, (line.read_by(gm=gm) for line in kept)))


def headline(entry: Entry, *, gm: bool) -> str:
    """How an entry begins, with its marks, to quote in another."""
    every = lines_of(entry)
    if any(line.text for line in every):
        every = [line for line in every if not line.is_a("unseen turn")]
    # Prose is not quoted, since its author may yet edit it.
    lines = [line for line in every if not line.is_a("spoke")]
    if len(lines) < len(every) and all(line.is_a("gm acted") for line in lines):
        speaker = every[0].read_by(gm=gm).removeprefix("> ").partition("*: ")[0]
        return f"a post by {speaker}*."
    deeds = [line for line in lines if not line.is_a("gm acted")]
    lines = deeds if _marked_text(deeds, gm, None) else lines
    text = _marked_text(lines, gm, ["headline"]) or _marked_text(lines, gm, None)
    first, *rest = text.split("\n")
    if not (rest and lines[0].is_a("heading")):
        return first + _deed_led_up_to(lines, gm)
    # The first roll of a post or of a run of orders may not be the one that was played again.
    if is_summarised(every) or sum(line.is_a("checked") for line in lines) > 1:
        return closed_heading(first)
    told = [line for line in lines[1:] if line.level == "headline" and line.read_by(gm=gm)]
    attacks = [line for line in told if line.facts and line.facts[0].kind in ATTACKS]
    # Someone's turn may have set off another's attack on orders.
    if attacks and (told[0].is_a("passed") or _doer(told[0], gm) != _doer(attacks[-1], gm)):
        if len(attacks) > 1 or any(line.is_a("checked") or line.is_a("cast") for line in told):
            return closed_heading(first)
        return f"{first} " + attacks[0].read_by(gm=gm).partition("\n")[0]
    return f"{first} {rest[0]}{_deed_led_up_to(lines[1:], gm)}"


def _deed_led_up_to(lines: Sequence[Line], gm: bool) -> str:
    """If these lines begin with a step, a draw or an appearance, what that person then did, after
    a space."""
    told = [line for line in lines if line.level == "headline" and line.read_by(gm=gm)]
    told = [line for line in told if not line.is_a("gm acted")]
    # Drawing a weapon has no fact.
    if not told or (told[0].facts and not (told[0].is_a("moved") or told[0].is_a("announced"))):
        return ""
    mover = _doer(told[0], gm)
    # Someone whom the step brings into sight is announced before the deed.
    told = [line for line in told if not line.is_a("announced") or _doer(line, gm) == mover]
    theirs = takewhile(lambda line: _doer(line, gm) == mover, told)
    deeds = [line for line in theirs if mover and not line.is_a("moved")]
    done = (line for line in deeds if line.facts and line.facts[0].kind not in _ASIDES)
    deed = next(done, deeds[0] if deeds and told[0].is_a("moved") else None)
    return " " + deed.read_by(gm=gm).partition("\n")[0] if deed else ""


def _doer(line: Line, gm: bool) -> int:
    """Whose deed a line tells of, or 0. A defence names the attacker second."""
    if defended := [fact for fact in line.known_facts(gm=gm)[:1] if fact.kind == "defended"]:
        return defended[0].who
    return next(iter(marks.names_in(line.read_by(gm=gm))), 0)


def pending_changes(context: Context) -> list[Change]:
    return [
        Change(kind, key, raw(before), raw(after))
        for (kind, key), before in context.tx.take_changes().items()
        if (after := context.tx.body(kind, key)) != before
    ]


def record(
    context: Context,
    lines: Sequence[Line],
    audience: int,
    replay: Replay | None,
    state: State | None = None,
    kind: Kind | None = None,
) -> int:
    """`kind` is what the story must know of the whole entry, if its replay does not say."""
    if audience == EVERYONE and met.meet_those_in(context, lines):
        replay = replay or Replay(by_gm=context.is_gm)
        replay = replace(replay, changes=[*replay.changes, *pending_changes(context)])
    facts = tuple(_facts_of(replay, state)) if replay else ()
    if kind and Fact(kind) not in facts:
        facts += (Fact(kind),)
    if facts:
        lines = [*lines, Line("", "folded", facts=facts)]
    # A check changes nothing, but /undo must stop at it and not take back something earlier.
    state = state or ("live" if replay else "noted")
    entry = Entry(
        context.tx.new_id(),
        context.caller.channel,
        context.caller.user,
        context.now,
        audience,
        state,
        encode(lines),
        encode(_with_patches(context, replay)) if replay else None,
    )
    context.tx.entries.append(entry)
    return entry.id


def _facts_of(replay: Replay, state: State | None) -> Iterator[Fact]:
    """What /status and the story must know of a replay, which older entries no longer hold."""
    for key in replay.about:
        yield Fact("undid" if state == "undo" else "redid", amount=key)
    if not replay.about and (kind := _kind_of(replay)):
        yield Fact(kind)
    if replay.replaces:
        yield Fact("replay of", amount=replay.origin or replay.replaces)
        yield from (Fact("replaced", amount=k) for k in (replay.replaces, *replay.also_replaces))
    if replay.play and isinstance(replay.play.request, InlineRolls):
        yield Fact("post rolled")


def _kind_of(replay: Replay) -> Kind | None:
    changes = replay.changes
    for change in changes:
        if change.kind == FIGHT.name and _NULL in (change.before, change.after):
            return "fight began" if change.before == _NULL else "fight ended"
    if replay.play:
        return None if replay.play.request.is_story or replay.ordered_in_sight else "upkeep"
    return "upkeep" if changes and all(change.kind in _UPKEEP for change in changes) else None


def _with_patches(context: Context, replay: Replay) -> Replay:
    def shrunk(changes: list[Change]) -> list[Change]:
        return [change.as_patches(context.tx.body(change.kind, change.key)) for change in changes]

    return replace(
        replay, changes=shrunk(replay.changes), basis=replay.basis and shrunk(replay.basis)
    )


async def readable_entry(context: Context, entry_id: int) -> Entry:
    entry = await context.store.entry(context.caller.server, entry_id)
    if entry is None or entry.channel != context.caller.channel:
        raise Refusal("That is no longer in this channel's log.")
    if entry.audience not in context.audiences:
        whom = "the GM" if entry.audience < EVERYONE else "the player who made it"
        raise Refusal(f"That is a secret: only {whom} can read it.")
    return entry


async def pages_back(
    context: Context,
    channel: int | None,
    sizes: Iterable[int],
    *,
    before: int | None = None,
    after: int | None = None,
    audiences: Sequence[int] | None = None,
    actor: int | None = None,
    states: Sequence[State] | None = None,
) -> AsyncIterator[list[Entry]]:
    """Entries, newest first, in a page of each size until the sizes or the entries run out."""
    read = partial(context.store.entries, context.caller.server, channel, after=after, actor=actor)
    for most in sizes:
        page = await read(most=most, before=before, audiences=audiences, states=states)
        yield page
        if len(page) < most:
            return
        before = page[-1].id


async def since(
    context: Context, entry_id: int, states: Sequence[State], before: int | None = None
) -> AsyncIterator[tuple[Entry, Replay]]:
    """Later entries in any channel, newest first, up to as many as a channel keeps."""
    sizes = [_PAGE] * (REPLAYS_KEPT // _PAGE)
    async for page in pages_back(
        context, None, sizes, before=before, after=entry_id, states=states
    ):
        for entry in page:
            if replay := replay_of(entry):
                yield entry, replay


async def details(context: Context, entry_id: int) -> tuple[str, bool]:
    """All of an entry that the caller may read, and whether to offer them an NPC's Luck on it."""
    entry = await readable_entry(context, entry_id)
    replay = replay_of(entry) if context.is_gm and entry.state == "live" else None
    spenders = [context.characters.get(point.by) for point in replay.luck] if replay else []
    lines = lines_of(entry)
    # Only what a player reads decides this: that a GM reads more could give away a hidden NPC.
    known = (context.characters.get(who) for line in lines for who in line.about(gm=False))
    withheld = not context.is_gm and (
        any(each and each.npc for each in known) or any(line.is_a("round began") for line in lines)
    )
    # A summary's closing bar, if it repeats their last, would read as the last Action's result.
    told = (line for line in lines if line.level != "folded" and line.facts)
    last = {line.facts[0].whom: line for line in told if line.facts[0].kind == "health"}
    bars = {line.read_by(gm=context.is_gm) for line in last.values()}
    lines = [
        line
        for line in lines
        if line.level != "folded" or line.read_by(gm=context.is_gm) not in bars
    ]
    text = text_of(lines, gm=context.is_gm) + "\n-# Only a GM sees NPCs' working." * withheld
    return text, any(spender and spender.npc for spender in spenders)
