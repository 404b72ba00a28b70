"""Races and chases: Speed decides, and Con rolls break a tie."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from rules.core.combat import turns
from rules.core.requests import Act
from rules.core.text.render import Arg, Text, joined, plural, secret_if
from rules.core.text.thousands import without_group_commas
from rules.errors import Refusal
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.character.stats import speed
from rules.imperium.checks.check import check_terms, find_trait
from rules.imperium.checks.roll import Roll, sum_terms
from rules.imperium.health.wounds import IMMOBILISED, states
from rules.maths import half_up, round_up

TIRING = 10
# An hour, after which a tie is left as it stands.
MOST_ROUNDS = 360
MOST_METRES, MOST_RUNNERS, MOST_FACES_SHOWN = 10_000, 10, 20
_DISTANCE = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,3})?) *(?:(km)|m|metres?|meters?)?")


@dataclass(slots=True)
class Runner:
    character: ImperiumCharacter
    speed: int
    # What their first Con roll needs.
    con: int
    faces: list[int] = field(default_factory=list)
    failures: int = 0

    @property
    def gain(self) -> int:
        """The metres that their Con rolls have won or lost."""
        return len(self.faces) - 2 * self.failures

    @property
    def spent(self) -> bool:
        return self.failures > 0 and self.con <= TIRING * self.failures

    def run(self, scene: GameScene) -> None:
        roll = Roll(scene.die(self.character, "running", 100), self.con - TIRING * self.failures)
        self.faces.append(roll.face)
        self.failures += not roll.success


def chase(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
    scene.other(request, "Name the one who is chased as the target.")
    start = _metres(request, "the quarry's head start")
    hunter, quarry = runners = _runners(scene, request)
    gap, rounds = start, 0
    if hunter.speed > quarry.speed:
        gap, rounds = 0, round_up(start, hunter.speed - quarry.speed)
    while hunter.speed == quarry.speed > 0 and gap > 0 and rounds < MOST_ROUNDS:
        hunter.run(scene)
        quarry.run(scene)
        gap, rounds = start + quarry.gain - hunter.gain, rounds + 1
        if hunter.spent or quarry.spent:
            break
    caught = gap <= 0 or (quarry.spent and not hunter.spent)
    # How long it took would give away an NPC's Speed.
    secret = character.npc or quarry.character.npc
    time = secret_if(secret, f" after {plural(rounds, 'Round')}" * bool(rounds))
    if caught:
        scene.say("{} **catches** {}{}.", character, quarry.character, time)
    else:
        scene.say("{} **gets away** from {}{}.", quarry.character, character, time)
    _show(scene, runners)


def race(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
    metres, runners = _metres(request, "the length of the race"), _runners(scene, request)
    if len(runners) < 2:
        raise Refusal("Name the other runners as the target.")
    for pace in dict.fromkeys(runner.speed for runner in runners):
        tied = [runner for runner in runners if runner.speed == pace]
        if pace and len(tied) > 1:
            _break_tie(scene, tied, round_up(metres, pace))
    finishers = sorted((r for r in runners if r.speed and not r.spent), key=_standing)
    places = [_names(list(level)) for _, level in groupby(finishers, _standing)]
    ranked = [Text("{}) {}", number, names) for number, names in enumerate(places, 1)]
    scene.say("**Race** over {} m: {}", f"{metres:,}", joined(ranked) if ranked else "no finishers")
    if out := [runner for runner in runners if runner.spent or not runner.speed]:
        scene.say("Dropped out: {}", _names(out))
    _show(scene, runners)


def _break_tie(scene: GameScene, tied: list[Runner], rounds: int) -> None:
    """Roll each Round until the finish, or until all but one have dropped out."""
    for _ in range(min(rounds, MOST_ROUNDS)):
        if len(tied := [runner for runner in tied if not runner.spent]) < 2:
            return
        for runner in tied:
            runner.run(scene)


def _standing(runner: Runner) -> tuple[int, int]:
    return -runner.speed, -runner.gain


def _names(runners: list[Runner]) -> Arg:
    return joined([runner.character for runner in runners], " and ")


def _metres(request: Act, what: str) -> int:
    typed = _DISTANCE.fullmatch(without_group_commas(request.detail.strip().lower()))
    metres = half_up(Fraction(typed[1]) * (1000 if typed[2] else 1)) if typed else 0
    if not 1 <= metres <= MOST_METRES:
        raise Refusal(f"Give {what} as the detail, from 1 m to {MOST_METRES:,} m.")
    return metres


def _runners(scene: GameScene, request: Act) -> list[Runner]:
    """The actor, who alone takes the modifier, and then the targets."""
    book, runners = scene.book, []
    everyone = [scene[who] for who in dict.fromkeys((request.who, *request.targets))]
    if len(everyone) > MOST_RUNNERS:
        raise Refusal(f"A race can have at most {MOST_RUNNERS} runners.")
    for character in everyone:
        if character.npc and not scene.by_gm:
            raise Refusal("Ask the GM to run a race or a chase that has an NPC in it.")
        if scene.fighting(character) and not scene.by_gm:
            raise Refusal(f"{character.name} is in a fight. Use /move, or ask the GM for a chase.")
        if not turns.can_act(scene, character) or IMMOBILISED in states(character):
            raise Refusal(f"{character.name} is in no state to run.")
        modifier = request.modifier if character.id == request.who else ""
        terms = check_terms(book, character, find_trait(book, character, "Con"), modifier)
        runners.append(Runner(character, speed(book, character), sum_terms(terms)[0]))
    return runners


def _show(scene: GameScene, runners: list[Runner]) -> None:
    for runner in runners:
        parts = [f"Speed {runner.speed}"]
        if runner.faces:
            faces = ", ".join(map(str, runner.faces[:MOST_FACES_SHOWN]))
            parts += [
                f"Con {runner.con}, rolling {faces}" + "…" * (len(runner.faces) > MOST_FACES_SHOWN),
                f"{plural(runner.failures, 'failure')} in {len(runner.faces)}",
                "exhausted" if runner.spent else f"{runner.gain:+} m",
            ]
        line = Text("{}: {}", runner.character, joined(parts))
        scene.detail("{}", secret_if(runner.character.npc, line))
