"""/move: whom a typed destination names, and what to suggest for one."""

from rules.core.map.distances import read_way
from rules.core.requests import Move
from rules.core.text.names import fold
from rules.service import finding, suggestions
from rules.service.context import Context
from rules.service.play import playing
from rules.service.reports import Report
from rules.service.suggestions import LabelledValue


def move(context: Context, to: str, distance: str, character: str | None) -> Report:
    # Someone may really be called Away Team.
    away, name = (False, to) if finding.named(finding.fighters(context)).get(to) else read_way(to)
    mover = finding.acting(context, character)
    targets = finding.several(context, name, bare_groups=True)
    others = [target for target in targets if target.id != mover.id] or targets
    return playing.perform(context, Move(away=away, range=distance), mover, others)


def destinations(context: Context, typed: str) -> list[LabelledValue]:
    begun = "away from".startswith(fold(typed))
    away, name = read_way(typed)
    towards = suggestions.people(context, typed, "target", groups=True)
    foes = suggestions.people(context, "" if begun else name, "target", groups=True)
    leaving = [(f"away from {label}", f"away from {value}") for label, value in foes]
    return towards + leaving if begun or not away else leaving + towards
