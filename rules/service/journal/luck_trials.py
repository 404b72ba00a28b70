"""Trying a point of Luck on a copy of its play, to learn whether it is worth spending."""

import re
from collections.abc import Iterable
from enum import Enum
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from rules.core import engine
from rules.core.character.model import Character
from rules.core.combat.fight import LuckPoint, Play
from rules.core.combat.turns import condition
from rules.core.second_chances import Luck
from rules.core.tape import Occasion
from rules.dice.source import SeededSource
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.journal import entries, replays
from rules.service.journal.lines import Line

_FIGURES = re.compile("[0-9]+")


class Gain(Enum):
    """What a point would do. Each value is what its button adds to the roll's name."""

    OUTCOME = ""
    WITH_ANOTHER = " (needs a second point)"
    MARGIN = " (same outcome)"
    DAMAGE_OF_THE_DEAD = " (kills either way)"


class _FreeLuck(Luck):
    """Moves rolls but takes no point, so that two trials differ only in what came of them."""

    def on_roll(
        self, step: Occasion, roller: Character, purpose: str, against: Iterable[Character] = ()
    ) -> int:
        moved = super().on_roll(step, roller, purpose, against)
        self.spent, self.open = [], []
        return moved


def _gist(line: Line) -> str:
    """A headline without its figures. A miss and a blow that is stopped come to the same."""
    if line.facts and line.facts[0].kind in ("missed", "defended"):
        return "no hit"
    return _FIGURES.sub("", line.text)


class _Ending(NamedTuple):
    """How a trial ended, as far as players could see, so that it tells of no hidden NPC."""

    characters: dict[int, Character | None]
    headlines: list[Line]
    # Those of the characters who end up dead, by however much.
    dead: set[int]

    def outcome(self) -> object:
        living = {who: now for who, now in self.characters.items() if who not in self.dead}
        return living, self.dead, [_gist(line) for line in self.headlines]

    def margins(self, who: int) -> object:
        """Their checks and castings, whose margins a GM may make something of."""
        return [
            line.text
            for line in self.headlines
            if any(fact.kind in ("checked", "cast") and fact.who == who for fact in line.facts)
        ]


class Trials:
    def __init__(self, context: Context, opened: replays.Replayable, play: Play) -> None:
        self._context, self._opened, self._play = context, opened, play
        self._endings: dict[tuple[LuckPoint, ...], _Ending | None] = {}

    def gain(self, point: LuckPoint) -> Gain | None:
        """None if the point would be wasted."""
        if self.changes_outcome(point):
            return Gain.OUTCOME
        partners = (other for other in self._opened.replay.luck if self._add_up(point, other))
        if any(not self.changes_outcome(n) and self.changes_outcome(point, n) for n in partners):
            return Gain.WITH_ANOTHER
        before, after = self._ending(), self._ending(point)
        if before and after and before.characters != after.characters:
            # With the same outcome, only the dead can differ. A power may yet have to heal them.
            return Gain.DAMAGE_OF_THE_DEAD
        if before and after and before.margins(point.by) != after.margins(point.by):
            return Gain.MARGIN
        return None

    def lines_changed(self, point: LuckPoint) -> set[str]:
        """The headlines, as players read them, that the point would change."""
        before, after = self._ending(), self._ending(point)
        if not (before and after):
            return set()
        return {line.text for line in before.headlines} - {line.text for line in after.headlines}

    def _add_up(self, point: LuckPoint, other: LuckPoint) -> bool:
        """Whether they are one character's on both sides of a contest, or two on one roll."""
        if point.step != other.step:
            return False
        if point.by != other.by:
            return (point.roll, point.way) == (other.roll, other.way)
        left = self._context.system.luck_left(self._context.character(point.by))
        return point.way != other.way and left > 1

    def changes_outcome(self, *points: LuckPoint) -> bool:
        before, after = self._ending(), self._ending(*points)
        # A refused trial is left for the real replay to explain.
        return not (before and after) or before.outcome() != after.outcome()

    def _ending(self, *points: LuckPoint) -> _Ending | None:
        if points not in self._endings:
            try:
                self._endings[points] = self._try(points)
            except Refusal:
                self._endings[points] = None
        return self._endings[points]

    def _try(self, points: tuple[LuckPoint, ...]) -> _Ending:
        play = replace(self._play, luck_points=(*self._play.luck_points, *points))
        past = replays.as_found(self._context, self._opened, SeededSource(0))
        scene = past.scene(tape=play.tape)
        scene.new_id, scene.luck = count(1).__next__, _FreeLuck(scene.system.luck_left)
        engine.play(scene, play, self._opened.replay.ordered, onward=self._opened.went_on)
        lines = entries.lines_from(scene.events.lines())
        changed = {
            who: now
            for who, now in scene.changed.items()
            if now != past.characters.get(who) and not (now and now.hidden)
        }
        return _Ending(
            changed,
            [line for line in lines if line.level == "headline" and line.text],
            {who for who, now in changed.items() if now and condition(scene, now).dead},
        )
