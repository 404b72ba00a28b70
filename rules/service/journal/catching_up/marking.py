"""Adding facts to an entry's lines, so that `/status` tells them to those whom they concern."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.events.facts import WHOLE, Fact
from rules.core.text import marks
from rules.service.journal import entries
from rules.service.journal.lines import Line
from rules.service.journal.summaries.parts import ATTACKS


def marked(lines: Sequence[Line]) -> Sequence[Line]:
    """An entry's lines. A scene that opens a fight, such as an encounter's, counts as the GM's
    words, as does the line that ends one. A post's rolls or a deed that came with words count as
    part of them."""
    if lines[-1].is_a("fight ended"):
        return [*as_words(lines[:1]), *lines[1:]]
    opening = lines[-1].is_a("fight began") and sum(bool(line.text) for line in lines) > 1
    if opening or lines[-1].is_a("post rolled"):
        return as_words(lines)
    result: list[Line] = []
    speaker = None
    for line in map(_with_hit, lines, [*lines[1:], None]):
        if line.facts and line.facts[0].kind == "spoke":
            result.append(line)
            speaker = line.facts[0].who
            continue
        if speaker is not None and line.level == "headline" and speaker not in line.about(gm=True):
            speaker = None
        result += [line] if speaker is None else as_words([line])
    return result


def _with_hit(line: Line, below: Line | None) -> Line:
    """Damage that someone did with no attack roll, as with a power, counts as a hit of theirs."""
    if not (below and below.level == "health" and below.facts and line.facts and line.text):
        return line
    target = below.facts[0].whom
    if any(fact.kind in (*ATTACKS, "healed") and fact.whom == target for fact in line.facts):
        return line
    # A casting counts even if armour stopped it all, since that is the GM's secret.
    deeds = (f for f in line.facts if f.kind in ("cast", "damaged") and f.whom == target)
    if deed := next((fact for fact in deeds if fact.who not in (0, target)), None):
        hit = Fact("hit", deed.who, target, deed.secret & ~WHOLE)
        return replace(line, facts=(*line.facts, hit))
    return line


def with_opening(lines: Sequence[Line], mine: set[int], gm: bool) -> Sequence[Line]:
    """A first line that names nobody, such as an award's or a rest's, concerns those of these
    characters who are named under it."""
    first, *rest = lines
    text = first.read_by(gm=gm)
    # Facts about someone are only those of changes that had no words of their own.
    plain = first.level == "headline" and all(fact.whom for fact in first.facts)
    if not (text and plain) or marks.ids_in(text) or entries.is_summarised(lines):
        return lines
    named = {who for line in rest for who in marks.ids_in(line.read_by(gm=gm))}
    facts = (Fact("heading", who) for who in sorted(named & mine))
    return [replace(first, facts=(*first.facts, *facts)), *rest]


def as_words(lines: Sequence[Line]) -> list[Line]:
    """The lines, marked so that everyone who is told of posts is told of them."""
    return [replace(line, facts=(*line.facts, Fact("spoke"))) for line in lines]
