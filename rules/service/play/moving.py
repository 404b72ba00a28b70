"""/move: whom a typed destination names, and what to suggest for one."""

from rules.core.character.model import Character
from rules.core.map.distances import read_way, standing_foes
from rules.core.requests import Move
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.service import finding, suggestions
from rules.service.context import Context
from rules.service.play import playing
from rules.service.reports import Report
from rules.service.suggestions import LabelledValue
from rules.service.turns import timing, turn_buttons


def move(
    context: Context, to: str, distance: str, character: str | None, say: str | None = None
) -> Report:
    return move_fighter(context, finding.acting(context, character), to, distance, say)


def move_fighter(
    context: Context, mover: Character, to: str, distance: str = "", say: str | None = None
) -> Report:
    # Someone may really be called Away Team.
    away, name = (False, to) if finding.named(finding.fighters(context)).get(to) else read_way(to)
    if square := finding.square_named(context, name):
        return playing.perform(
            context, Move(away=away, range=distance, square=square), mover, say=say
        )
    targets = finding.targets_of(context, mover, name, bare_groups=True)
    others = [target for target in targets if target.id != mover.id] or targets
    return playing.perform(context, Move(away=away, range=distance), mover, others, say=say)


def close_in(
    context: Context, stamp: int, who: int, target: int, say: str = "", distance: str = ""
) -> Report:
    """A button. With no ids, whoever is up moves towards their nearest foe."""
    timing.require_current(context, stamp)
    mover = context.character(who) if who else turn_buttons.whose_turn(context)
    if not target:
        return playing.perform(context, Move(), mover, [finding.nearest_foe(context, mover)])
    if (seen := [c for c in finding.fighters(context) if c.id == target]) == []:
        raise Refusal("The target is no longer there.")
    return playing.perform(context, Move(range=distance), mover, seen, say=say)


def withdraw(context: Context, stamp: int) -> Report:
    """A button. On a map they keep clear of every foe, and with none of the nearest."""
    fight = timing.require_current(context, stamp)
    mover = turn_buttons.whose_turn(context)
    nearest = finding.nearest_foe(context, mover)
    foes = standing_foes(context.scene(), mover) if fight.map else [nearest]
    return playing.perform(context, Move(away=True), mover, foes)


def destinations(context: Context, typed: str) -> list[LabelledValue]:
    begun = "away from".startswith(fold(typed))
    away, name = read_way(typed)
    towards = suggestions.people(context, typed, "target", groups=True)
    foes = suggestions.people(context, "" if begun else name, "target", groups=True)
    leaving = [(f"away from {label}", f"away from {value}") for label, value in foes]
    if finding.square_named(context, name):
        towards.insert(0, (f"{'away from ' * away}square {name.upper()}", typed))
    return towards + leaving if begun or not away else leaving + towards
