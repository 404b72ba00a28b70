"""/move: whom a typed destination names, and what to suggest for one."""

from rules.core.distances import read_way
from rules.core.names import fold
from rules.core.requests import Move
from rules.service import finding, playing, suggestions
from rules.service.reports import Report
from rules.service.suggestions import Suggestion
from rules.service.table import Table


def move(table: Table, to: str, distance: str, character: str | None) -> Report:
    # Someone may really be called Away Team.
    away, name = (False, to) if finding.named(finding.fighters(table)).get(to) else read_way(to)
    mover = finding.acting(table, character)
    targets = finding.several(table, name, bare_groups=True)
    others = [target for target in targets if target.id != mover.id] or targets
    return playing.perform(table, Move(away=away, range=distance), mover, others)


def destinations(table: Table, typed: str) -> list[Suggestion]:
    begun = "away from".startswith(fold(typed))
    away, name = read_way(typed)
    towards = suggestions.people(table, typed, "target", groups=True)
    foes = suggestions.people(table, "" if begun else name, "target", groups=True)
    leaving = [(f"away from {label}", f"away from {value}") for label, value in foes]
    return towards + leaving if begun or not away else leaving + towards
