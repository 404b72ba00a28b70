"""How entries undo, redo and replay one another, read from their lines alone.

An entry loses its replay as it ages and in a campaign file, but it keeps its lines.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.core.events.facts import Fact, Kind
from rules.core.text import marks
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.lines import Line
from rules.service.journal.summaries.parts import ATTACKS
from rules.service.journal.summaries.summary import doer_of
from rules.service.storage.store import Entry

Read = tuple[Entry, list[Line]]
_STOOD_BEFORE: dict[Kind, bool] = {"undid": True, "redid": False}
_REVISING = {*_STOOD_BEFORE, "replaced"}
_CONDITIONS = ("condition gained", "condition lost")
_DEEDS = (*ATTACKS, "moved", "passed")


def stands(entry: Entry) -> bool:
    return entry.state not in ("undone", "replaced")


def _ids(lines: Sequence[Line], kind: Kind) -> list[int]:
    return [fact.amount for fact in lines[-1].facts if fact.kind == kind]


def revised_by(lines: Sequence[Line]) -> list[int]:
    """The ids of the entries that this one undid, redid or replaced."""
    return [fact.amount for fact in lines[-1].facts if fact.kind in _REVISING]


def is_undo_or_redo(lines: Sequence[Line]) -> bool:
    return not lines[0].facts and lines[0].text.startswith((entries.UNDONE, entries.REDONE))


def place_of(entry: Entry, lines: Sequence[Line]) -> int:
    """The id of the entry in whose place it is told: its own, or the first that it replayed."""
    return next(iter(_ids(lines, "replay of")), entry.id)


async def changed_since(
    context: Context, found: Sequence[Read], since: int
) -> tuple[list[Read], list[Read]]:
    """Those entries that stand now and did not as of the entry `since`, and those that stood
    then and do not now. Only ones that were undone, redone or replayed count, oldest first.

    `found` is a channel's latest entries, oldest first.
    """
    if not any(fact.kind in _REVISING for _, lines in found for fact in lines[-1].facts):
        return [], []
    known = {entry.id: (entry, lines) for entry, lines in found}
    later = [(entry, lines) for entry, lines in found if entry.id > since]
    # Twice, since undoing a replay brings back the entry that it replaced.
    for _ in range(2):
        stood = _stood_before(later, known)
        if missing := sorted(stood.keys() - known.keys()):
            older = await context.store.whole_entries(context.caller.server, missing)
            known |= {key: (entry, entries.lines_of(entry)) for key, entry in older.items()}
    changed = [
        known[key]
        for key in sorted(stood.keys() & known.keys())
        if stands(known[key][0]) != stood[key] and known[key][0].audience in context.audiences
    ]
    return [one for one in changed if stands(one[0])], [o for o in changed if not stands(o[0])]


def standing_at(read: Mapping[int, Read], moment: int) -> set[int]:
    """Which of a channel's latest entries, by id, stood as of the entry `moment`."""
    stood = _stood_before((read[key] for key in sorted(read) if key > moment), read)
    return {key for key, one in read.items() if key <= moment and stood.get(key, stands(one[0]))}


def _stood_before(later: Iterable[Read], known: Mapping[int, Read]) -> dict[int, bool]:
    """Whether each entry that these revised stood before them, going by the first to do so."""
    stood: dict[int, bool] = {}
    new = set()
    for entry, lines in later:
        new.add(entry.id)
        if replaced := _ids(lines, "replaced"):
            stood = dict.fromkeys(replaced, True) | {entry.id: False} | stood
        for kind, was in _STOOD_BEFORE.items():
            for key in _ids(lines, kind):
                stood.setdefault(key, was)
                for earlier in _ids(known[key][1], "replaced") if key in known else ():
                    stood.setdefault(earlier, not was)
    return {key: was and key not in new for key, was in stood.items()}


def differences(
    now: Sequence[Line], before: Sequence[Line], *, gm: bool
) -> tuple[list[Line], list[Line]]:
    """Each of two plays of one entry, without whatever its reader would find the same in both."""

    def told(lines: Sequence[Line]) -> list[tuple[object, list[Line]]]:
        results: list[tuple[object, list[Line]]] = []
        for line in _with_harm_apart(lines):
            if _starts_result(line):
                text = line.read_by(gm=gm)
                # A condition that came or went without words is stored on whatever line was above.
                facts = (
                    fact
                    for fact in line.known_facts(gm=gm)
                    if fact.kind not in _CONDITIONS or fact.whom in marks.ids_in(text)
                )
                results.append(((text, *facts), []))
            if results:
                results[-1][1].append(line)
        return results

    def less(these: Sequence[Line], those: Sequence[Line]) -> list[Line]:
        same, kept = Counter(result for result, _ in told(those)), list[Line]()
        for result, lines in told(these):
            same[result] -= 1
            kept += lines if same[result] < 0 else []
        return kept if any(map(is_result, kept)) else []

    def is_result(line: Line) -> bool:
        kinds = {fact.kind for fact in line.known_facts(gm=gm)}
        said = bool(kinds or line.read_by(gm=gm)) and _starts_result(line)
        return said and not (kinds and kinds <= {"heading", "gm acted", "upkeep"})

    return less(now, before), less(before, now)


def _starts_result(line: Line) -> bool:
    return line.level == "headline" or line.is_a("ongoing")


def _with_harm_apart(lines: Sequence[Line]) -> Iterator[Line]:
    """Harm or healing that is nobody's doing, such as bleeding, is stored on whatever line was
    above it. Here it has a line of its own, after the working of that one."""

    def is_apart(fact: Fact, line: Line) -> bool:
        if fact.kind not in ("damaged", "healed") or doer_of(fact):
            return False
        return line.facts[0].kind in _DEEDS or fact.whom not in marks.ids_in(line.read_by(gm=True))

    waiting: list[Line] = []
    for line in lines:
        if _starts_result(line):
            yield from waiting
            waiting = []
        apart = [fact for fact in line.facts if is_apart(fact, line)]
        waiting += (Line("", facts=(fact,)) for fact in apart)
        yield replace(line, facts=tuple(fact for fact in line.facts if fact not in apart))
    yield from waiting
