"""Playing a fight out many times, on the real rules, to see how it tends to end."""

import dataclasses
import itertools
import random
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import Any, Literal

from msgspec.structs import replace

from rules.core.catalogue.book import Rulebook
from rules.core.character.model import Character
from rules.core.combat import roster
from rules.core.combat.fight import PLAYERS, Fight
from rules.core.combat.turns import condition, is_down
from rules.core.forecast.autoplay import Autoplay, ForecastScene, casts_unasked
from rules.core.game import AnySystem
from rules.core.map import on_demand as maps
from rules.core.requests import AddNpcs
from rules.core.tape import Tape
from rules.errors import Refusal

MOST_PLAYS = 1000
MOST_ROUNDS = 50
# The standard deviations that hold 95% of a normal curve.
_Z = 1.96


@dataclass(frozen=True, slots=True)
class Scenario:
    """`fight` as it stands, which `party` and then `groups` join."""

    system: AnySystem
    book: Rulebook
    characters: Mapping[int, Character]
    fight: Fight
    party: Sequence[int] = ()
    groups: Sequence[AddNpcs] = ()
    options: Mapping[str, str] = field(default_factory=dict)
    saved: Sequence[Character] = ()


# What makes a forecast understate someone: they found no way to attack, or they ended the play
# using a weapon whose damage only a GM can enter.
Handicap = Literal["idle", "harmless"]


@dataclass(slots=True)
class Fate:
    """In how many plays one combatant died, was ever down, and had each handicap."""

    name: str
    side: str
    group: str
    ordered: bool
    dead: int = 0
    down: int = 0
    # Their best power that does damage, if no repeating orders say how they fight.
    power: str = ""
    casts: bool = False
    handicaps: Counter[Handicap] = field(default_factory=Counter)
    # Why they were idle, or the name of the harmless weapon.
    causes: dict[Handicap, str] = field(default_factory=dict)

    def count(self, handicap: Handicap, cause: str) -> None:
        self.handicaps[handicap] += 1
        self.causes[handicap] = cause


@dataclass(frozen=True, slots=True)
class Risk:
    """The chances of one combatant, or of each of `several` alike. `down` includes `dead`."""

    name: str
    dead: Fraction
    down: Fraction
    several: bool


@dataclass(slots=True)
class Tally:
    """Victory and defeat are those of `side`."""

    side: str
    fates: dict[int, Fate]
    plays: int = 0
    won: int = 0
    lost: int = 0
    # Plays in which anyone of that side died, who was alive at the start.
    plays_with_death: int = 0
    # Of the plays that were decided, counting the Round in progress.
    lengths: Counter[int] = field(default_factory=Counter)

    @property
    def undecided(self) -> int:
        return self.plays - self.won - self.lost

    def length(self, percentile: int) -> int:
        ordered = sorted(self.lengths.elements())
        return ordered[(len(ordered) - 1) * percentile // 100]

    @property
    def margin(self) -> float:
        """The far end of Wilson's 95% interval, which is not 0 when every play went one way."""
        plays, share = self.plays, self.won / self.plays
        centre = (self.won + _Z**2 / 2) / (plays + _Z**2)
        spread = _Z * sqrt(plays * share * (1 - share) + _Z**2 / 4) / (plays + _Z**2)
        return abs(centre - share) + spread


def combined(tallies: Sequence[Tally]) -> Tally:
    """The plays of one scenario, from several workers."""
    total = deepcopy(tallies[0])
    for tally in tallies[1:]:
        total.plays += tally.plays
        total.won += tally.won
        total.lost += tally.lost
        total.plays_with_death += tally.plays_with_death
        total.lengths += tally.lengths
        for fate, other in zip(total.fates.values(), tally.fates.values(), strict=True):
            fate.dead += other.dead
            fate.down += other.down
            fate.handicaps += other.handicaps
            fate.causes = other.causes | fate.causes
    return total


class _QuickDice:
    """Fast dice for forecasts, whose bias is below one part in a thousand million."""

    def __init__(self, seed: int | None) -> None:
        self._random = random.Random(seed).random

    def face(self, sides: int) -> int:
        return int(self._random() * sides) + 1


def forecast(
    scenario: Scenario, plays: int, until: float = float("inf"), seed: int | None = None
) -> Iterator[Tally]:
    """The tally about once a second, and last when all is played or the clock passes `until`."""
    dice = _QuickDice(seed)
    start = _starting_scene(scenario, dice)
    # A template that rolls its figures is rolled afresh for each play.
    rolled = bool(start.tape.drawn)
    if rolled:
        # It may roll its name too, which would be true of only one play.
        groups = [replace(group, name=group.name or group.template) for group in scenario.groups]
        start = _starting_scene(dataclasses.replace(scenario, groups=groups), dice)
    tally, reported = _first_tally(start), time.time()
    while tally.plays < plays:
        play = Autoplay(
            (_starting_scene(scenario, dice) if rolled else start).again(dice), tally.side
        )
        for _ in play.steps(MOST_ROUNDS):
            if time.time() > until:
                yield from [tally] if tally.plays else []
                return
        _count(tally, play)
        if tally.plays == plays or time.time() - reported >= 1:
            reported = time.time()
            yield tally


def _starting_scene(scenario: Scenario, dice: _QuickDice) -> ForecastScene:
    system, characters = scenario.system, scenario.characters
    scene = ForecastScene(
        system,
        scenario.book,
        characters,
        Tape(dice),
        new_id=itertools.count(max(characters, default=0) + 1).__next__,
        options=scenario.options,
        saved=scenario.saved,
        by_gm=True,
    )
    for who in scenario.party:
        # They may be in the middle of another channel's fight.
        system.leave_fight(scene, scene[who])
    scene.fight = replace(scenario.fight, paused=0)
    roster.enlist(scene, [scene[who] for who in scenario.party], PLAYERS)
    for group in scenario.groups:
        roster.add_npcs(scene, group)
    if scene.fight.map:
        maps.fog.lift_all(scene)
    for fighter in scene.fighters():
        if fighter.hidden or fighter.defence == "ask":
            defence: Any = "best" if fighter.defence == "ask" else fighter.defence
            scene.put(replace(fighter, hidden=False, defence=defence))
    return scene


def _first_tally(scene: ForecastScene) -> Tally:
    combatants = scene.current_fight.combatants
    sides = [combatant.side for combatant in combatants.values()]
    side = PLAYERS if PLAYERS in sides or not sides else sides[0]
    standing = {c.side for who, c in combatants.items() if not is_down(scene, scene[who])}
    if side not in standing:
        raise Refusal(f"Nobody is standing for {side}, so there is nothing to forecast.")
    if standing == {side}:
        raise Refusal("No foe is standing. Name a template, to see how a fight with it would go.")
    fates = {}
    for who, c in combatants.items():
        if not condition(scene, fighter := scene[who]).dead:
            fate = fates[who] = Fate(fighter.name, c.side, c.group, c.orders is not None)
            if not is_down(scene, fighter) and not (c.orders and c.orders.repeat):
                fate.power = next(iter(scene.system.attack_powers(scene.book, fighter)), "")
                fate.casts = casts_unasked(scene, fighter)
    return Tally(side, fates)


def _count(tally: Tally, play: Autoplay) -> None:
    tally.plays += 1
    if play.won is not None:
        tally.won += play.won
        tally.lost += not play.won
        tally.lengths[play.rounds] += 1
    dead = {who for who in tally.fates if condition(play.scene, play.scene[who]).dead}
    tally.plays_with_death += any(tally.fates[who].side == tally.side for who in dead)
    for who, fate in tally.fates.items():
        fate.dead += who in dead
        fate.down += who in play.fallen
        if who in play.idle:
            fate.count("idle", play.idle[who])
        if weapon := play.scene.system.weapon_by_hand(play.scene.book, play.scene[who]):
            fate.count("harmless", weapon)
