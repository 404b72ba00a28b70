"""Distances, and moving in the melee phase."""

from fractions import Fraction

from msgspec.structs import replace

from rules.core.map import distances
from rules.core.map.measures import METRE, Gap, Measures
from rules.core.requests import Move
from rules.imperium import rounds
from rules.imperium.blows import Blow
from rules.imperium.figures import speed
from rules.imperium.ranges import read_band
from rules.imperium.rolls import Stage
from rules.imperium.trooper import MELEE, Trooper


def _band(typed: str) -> Gap:
    band = read_band(typed)
    if band == "point_blank":
        return Gap("point blank", METRE.metres)
    return Gap(f"{band} range", near=band == "short")


MEASURES = Measures(band=_band)


def reach(blow: Blow) -> Fraction:
    return Fraction(blow.weapon.reach_cm, 100)


def step(scene: Stage, trooper: Trooper) -> Fraction:
    """They move up to Speed metres before the Round's first blow, and no further after it."""
    made = rounds.this_round(scene, trooper).made
    struck = made and scene.current_fight.actions_left(trooper.id)
    return Fraction(0 if struck else speed(scene.book, trooper))


def move(scene: Stage, request: Move) -> None:
    trooper = scene[request.who]
    rounds.require_turn(scene, trooper)
    distances.starting_gaps(scene, request)
    # By the melee phase the other may have moved, so the range is not declared again.
    request = replace(request, range="")
    if rounds.take_turn(scene, request, MELEE):
        distances.travel(scene, request, Fraction(speed(scene.book, trooper)))
