"""Adding facts to an entry's lines, so that `/status` tells them to those whom they concern."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.events.facts import Fact
from rules.core.text import marks
from rules.service.journal import entries
from rules.service.journal.lines import Line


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
    for line in lines:
        if line.facts and line.facts[0].kind == "spoke":
            result.append(line)
            speaker = line.facts[0].who
            continue
        if speaker is not None and line.level == "headline" and speaker not in line.about(gm=True):
            speaker = None
        result += [line] if speaker is None else as_words([line])
    return result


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
