"""The chances of a check or an attack, found by running its own rule on every throw of the dice.

Where there are too many throws, it is run on a fixed sample of them.
"""

import itertools
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import prod

from msgspec.structs import replace

from rules.core import engine
from rules.core.catalogue.book import Rulebook
from rules.core.character.model import Character
from rules.core.combat import stuns, turns
from rules.core.combat.fight import Fight
from rules.core.events.kinds import Attempt, Defended, Event, Hit, Missed
from rules.core.game import AnySystem
from rules.core.requests import Attack, Check
from rules.core.scene import AnyScene, Interrupted, Obstructed, Scene, Waiting
from rules.core.tape import Tape
from rules.dice.source import Source
from rules.errors import Refusal

MOST_THROWS, SAMPLE, FIRST_LOOK = 10_000, 5_000, 50
# A larger handful is thrown a die at a time, as counting the ways to each total would be slow.
LARGEST_HANDFUL = 20
MOST_ROUNDS_WAITED = 3


@dataclass(frozen=True, slots=True)
class Trial:
    """A request, and all that its rule may read."""

    system: AnySystem
    book: Rulebook
    characters: Mapping[int, Character]
    request: Check | Attack
    fight: Fight | None
    options: Mapping[str, str]
    by_gm: bool

    def scene(self, dice: Source) -> AnyScene:
        return _TrialScene(
            self.system,
            self.book,
            self.characters,
            Tape(dice),
            new_id=itertools.count(max(self.characters) + 1).__next__,
            fight=self.fight,
            options=self.options,
            by_gm=self.by_gm,
        )


@dataclass(slots=True)
class Harm:
    """What an attack does to one target. Each figure is a sum of the weights of throws."""

    hit: Fraction = Fraction(0)
    defended: Fraction = Fraction(0)
    down: Fraction = Fraction(0)
    dead: Fraction = Fraction(0)
    # By the damage before armour, of the throws that hit.
    damage: dict[int, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    # By the game's unit, what the throws that hit cost the target, times their weights.
    lost: dict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    # What a hit that takes nothing from them may leave them, such as `on fire`.
    states: set[str] = field(default_factory=set)


@dataclass(slots=True)
class Findings:
    """Divide any weight by `weight` for its chance. `sampled` is 0 if the chances are exact."""

    sampled: int = 0
    weight: Fraction = Fraction(0)
    # The skill or the weapon, as the game names it.
    what: str = ""
    reached: dict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    harm: dict[int, Harm] = field(default_factory=lambda: defaultdict(Harm))


@lru_cache(maxsize=64)
def _ways(count: int, sides: int) -> tuple[int, ...]:
    """How many ways there are to throw each total, from the lowest up."""
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for (total, each), face in itertools.product(before.items(), range(sides)):
            ways[total + face] += each
    return tuple(ways[total] for total in sorted(ways))


class _Throw:
    """Dice that give the `chosen` results, then the lowest or, with `luck`, random ones."""

    def __init__(self, chosen: Sequence[int] = (), luck: random.Random | None = None) -> None:
        self._chosen, self._luck = chosen, luck
        # For each handful thrown: which of its totals came up, and the ways to throw each.
        self.path: list[tuple[int, tuple[int, ...]]] = []

    def face(self, sides: int) -> int:
        return self.faces(1, sides)[0]

    def faces(self, count: int, sides: int) -> list[int]:
        if len(self.path) < len(self._chosen):
            above = self._chosen[len(self.path)]
        else:
            above = sum(self._luck.randrange(sides) for _ in range(count)) if self._luck else 0
        self.path.append((above, _ways(count, sides)))
        return [1 + (above + die) // count for die in range(count)]

    def chance(self) -> Fraction:
        ways = prod(each[at] for at, each in self.path)
        return Fraction(ways, prod(sum(each) for _, each in self.path))

    def following(self) -> "_Throw | None":
        """The next throw in order, or None after the last."""
        chosen = [at for at, _ in self.path]
        while chosen and chosen[-1] + 1 == len(self.path[len(chosen) - 1][1]):
            chosen.pop()
        return _Throw([*chosen[:-1], chosen[-1] + 1]) if chosen else None


class _TrialScene(Scene):  # type: ignore[type-arg]
    has_every_fighter = False
    throw: _Throw | None = None

    def dice(self, roller: Character, purpose: str, count: int, sides: int) -> list[int]:
        """Checks and attacks use only a handful's total, so one throw stands for all with it."""
        if self.throw and 0 < count <= LARGEST_HANDFUL:
            return self.throw.faces(count, sides)
        return super().dice(roller, purpose, count, sides)


def on_their_turn(scene: AnyScene, who: int) -> None:
    """Make it their turn. If they have no Action left, a new Round begins."""
    stuns.wait_out(scene, who)
    if (fight := scene.fight) is None:
        return
    slots = tuple(slot for slot in fight.slots if slot.who == who)
    scene.fight = replace(fight, slots=slots, question=None, paused=0)
    for _ in range(MOST_ROUNDS_WAITED):
        if (fight := scene.current_fight).slots:
            return
        combatants = {
            one: replace(combatant, surprised=combatant.surprised and not fight.round)
            for one, combatant in fight.combatants.items()
        }
        scene.fight = replace(fight, round=fight.round + 1, combatants=combatants)
        scene.system.start_round(scene)
        scene.set_slots(turns.roll_in(scene, [scene[who]]))


def _run(trial: Trial, throw: _Throw, answers: dict[str, str]) -> tuple[AnyScene, list[Event]]:
    """The scene after the rule, and its rolls. A question gets its usual answer."""
    request = trial.request
    rule = engine.rule_for(trial.system, request)
    while True:
        scene = trial.scene(throw)
        assert isinstance(scene, _TrialScene)
        scene.throw, scene.answers = throw, answers
        throw.path.clear()
        try:
            # A game may put an attack off until a later phase, where it is asked for again.
            for _ in range(2):
                rule(scene, request)
                rolls = [e for e in scene.events.every_event() if _is_by(e, request.who)]
                if rolls or throw.path or not (scene.fight and scene.fight.slots):
                    break
        except Waiting as waiting:
            if answers.get(waiting.topic) == waiting.default:
                raise Refusal("That needs a choice first, so it has no odds yet.") from None
            answers[waiting.topic] = waiting.default
        except Obstructed:
            raise
        except Interrupted:
            raise Refusal(
                f"{scene[request.who].name} would be stopped on the way, by a hidden NPC or by "
                "ground under the fog, and lose the attack."
            ) from None
        else:
            return scene, rolls


def _is_by(event: Event, who: int) -> bool:
    if isinstance(event, Hit | Missed | Defended):
        return event.attacker.id == who
    return isinstance(event, Attempt) and event.who.id == who


def _count(
    found: Findings, trial: Trial, scene: AnyScene, rolls: Sequence[Event], weight: Fraction
) -> None:
    found.weight += weight
    facts = [fact for event in rolls if (fact := event.fact())]
    found.what = found.what or next((fact.what for fact in facts), "")
    if isinstance(trial.request, Check):
        for result in next((e.reached for e in rolls if isinstance(e, Attempt)), ()):
            found.reached[result] += weight
        return
    for who in trial.request.targets:
        harm, before, after = found.harm[who], trial.characters[who], scene[who]
        hits = [fact.amount for fact in facts if fact.kind == "hit" and fact.whom == who]
        if hits:
            harm.hit += weight
            harm.damage[sum(hits)] += weight
            lost = trial.system.damage_between(trial.book, before, after)
            for unit, amount in (lost | _after_armour(rolls, who)).items():
                harm.lost[unit] += weight * amount
            if not any(lost.values()):
                harm.states |= {*trial.system.states(after)} - {*trial.system.states(before)}
        elif any(fact.kind == "defended" and fact.whom == who for fact in facts):
            harm.defended += weight
        if after is not before:
            state = turns.condition(scene, after)
            harm.down += weight * (state.down and not turns.is_down(scene, before))
            harm.dead += weight * state.dead


def _after_armour(rolls: Sequence[Event], who: int) -> dict[str, int]:
    """What the hits on someone come to, even if less would have killed them."""
    total = Counter[str]()
    for event in rolls:
        if isinstance(event, Hit) and event.target.id == who:
            total.update(event.after_armour or {})
    return dict(total)


def try_once(trial: Trial) -> None:
    """Raise whatever refusal the command itself would."""
    _run(trial, _Throw(luck=random.Random(0)), {})


def findings(trial: Trial, until: float = float("inf")) -> Iterator[Findings]:
    """The exact chances if there are few enough throws to try, or else an estimate."""
    answers: dict[str, str] = {}
    estimate, luck, throws = Findings(), random.Random(0), 0
    while estimate.sampled < SAMPLE and time.time() < until:
        sample = _Throw(luck=luck)
        _count(estimate, trial, *_run(trial, sample, answers), Fraction(1))
        estimate.sampled += 1
        throws += prod(len(ways) for _, ways in sample.path)
        if estimate.sampled == FIRST_LOOK and throws <= FIRST_LOOK * MOST_THROWS:
            # Half of the time is kept for the sample, in case this first look was misleading.
            exact = _exactly(trial, answers, (time.time() + until) / 2)
            if exact:
                yield exact
                return
    if estimate.sampled >= FIRST_LOOK:
        yield estimate


def _exactly(trial: Trial, answers: dict[str, str], until: float) -> Findings | None:
    found = Findings()
    throw: _Throw | None = _Throw()
    for _ in range(2 * MOST_THROWS):
        if throw is None:
            return found
        if time.time() > until:
            break
        scene, rolls = _run(trial, throw, answers)
        _count(found, trial, scene, rolls, throw.chance())
        throw = throw.following()
    return None
