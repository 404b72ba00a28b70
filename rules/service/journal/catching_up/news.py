"""A channel's news for one reader, and the part of it that is their own doing or their own harm."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from rules.core.text import marks
from rules.core.text.render import escape
from rules.service.context import Context
from rules.service.journal import revisions
from rules.service.journal.lines import Line
from rules.service.journal.summaries.harm import what_befell
from rules.service.journal.summaries.parts import ATTACKS, FATES
from rules.service.journal.summaries.summary import targets_in, targets_told
from rules.service.storage.documents import CHARACTER
from rules.service.storage.store import Entry

# What a sum of attacks counts. A hit may cost its Action only in a later entry.
SUMMED = (*ATTACKS, "action lost")


@dataclass(frozen=True, slots=True)
class News:
    """What one entry adds to the story, or all that has changed of what was told before."""

    entry: Entry
    # The id of the entry in whose place it is told.
    place: int
    lines: Sequence[Line]
    withdrawn: Sequence[Line] = ()
    # Rows of harm and healing that were told ahead of their page, and are no longer true.
    withdrawn_harm: Sequence[str] = ()


@dataclass(slots=True)
class Backlog:
    """One channel's news after the entry `after`, oldest first."""

    channel: int
    after: int
    # The latest entry when they were last shown any of this channel, or None if they never were.
    # It is 0 while its posts are put by.
    looked: int | None
    # The characters that it is about, or None for all, in a fight that the reader runs.
    about: Collection[int] | None
    news: list[News] = field(default_factory=list)
    # There were more entries than could be read.
    cut: bool = False
    # Too much to work through on the event loop.
    long: bool = False
    # Everyone to whom players know that something happened in it.
    affected: set[int] = field(default_factory=set)
    # The ids between which each of its fights ran. A start that was not read is 0.
    fights: list[tuple[int, float]] = field(default_factory=list)

    # It has posts or falls that are left out, since the reader takes no part there as yet.
    put_by: bool = False

    def splits_a_fight(self, place: int) -> bool:
        """Whether one fight has entries both up to this place and after it."""
        return any(start < place < end for start, end in self.fights)


def lines_in(every: Iterable[News]) -> list[Line]:
    return [line for one in every for line in one.lines]


def harm_to_caller(context: Context, lines: Sequence[Line]) -> str:
    """Markdown of all the harm and healing of the reader's own characters in these lines."""
    owned = context.tx.all(CHARACTER, context.caller.user)
    mine = {who: escape(c.name) for who, c in owned.items() if not c.npc}
    word = context.system.action_word
    return what_befell(lines, mine, gm=context.is_gm, action_word=word) if mine else ""


def less_their_own(
    context: Context, every: Sequence[News], about: Collection[int] | None
) -> Iterator[News]:
    """All but the reader's own simple commands. Their attack stays if others on the same target
    will be added up, since the sum would be short without it."""
    own = [_only_their_own_deed(context, one.entry, one.lines, about or ()) for one in every]
    gm = context.is_gm
    known = ([fact for line in one.lines for fact in line.known_facts(gm=gm)] for one in every)
    struck = [targets_in(facts, SUMMED) for facts in known]
    shared = [these for these, theirs in zip(struck, own, strict=True) if theirs]
    others = (one for one, theirs in zip(every, own, strict=True) if not theirs)
    summed = targets_told(lines_in(others), gm=gm, about=about) if any(shared) else set()
    # An attack on several that stays for one target's sake starts a sum for the others.
    while more := {who for these in shared if these & summed for who in these} - summed:
        summed |= more
    for one, theirs, targets in zip(every, own, struck, strict=True):
        if not theirs or targets & summed:
            yield one


def _only_their_own_deed(
    context: Context, entry: Entry, lines: Sequence[Line], mine: Collection[int]
) -> bool:
    """Whether it is just the reader's own command, in which nobody fell or got up and nothing
    befell their characters."""
    user, gm = context.caller.user, context.is_gm
    facts = (fact for line in lines for fact in line.known_facts(gm=gm))
    if entry.actor == user and lines[-1].is_a("post rolled"):
        # A post and its rolls are told together, or not at all, even if the reader corrected them.
        rollers = (context.characters.get(fact.who) for fact in facts if fact.kind == "checked")
        replayed = revisions.place_of(entry, lines) != entry.id
        return not replayed or all(c.owner == user for c in rollers if c)
    if entry.actor != user or any(fact.whom in mine or fact.kind in FATES for fact in facts):
        return False
    told = [line for line in lines if line.level == "headline" and line.read_by(gm=gm)]
    told = [line for line in told if not (line.is_a("round began") or marks.words_in(line.text))]
    # Such as taking off all of their armour, which has a line for each piece.
    chore = all(not line.facts and set() < line.about(gm=gm) <= set(mine) for line in told)
    return entry.audience == user or len(told) <= 1 or chore
