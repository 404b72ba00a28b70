"""How many plays of four against six a forecast returns within the worker's limit.

Run it with `python -m tests.bench.forecast_speed`. It exits 1 if any fight falls short. With
`--cpu` it only times a play, which is quick and needs no idle cores.
"""

import asyncio
import random
import sys
import time

from rules.core.combat.fight import Fight
from rules.core.forecast.plays import MOST_PLAYS, Scenario, forecast
from rules.core.map.grid import plans
from rules.core.requests import AddNpcs
from rules.service.forecast import forecasts
from rules.systems import SYSTEMS
from tests.rules.game import Game

TARGET = 1000
TIMED_PLAYS = 50
FOES = (
    ("paraspace", "Orc"),
    ("paraspace", "Bear"),
    ("imperium", "Human"),
    ("imperium", "Wolf"),
    ("imperium", "Worg"),
    ("gurps", "Guard"),
    ("gurps", "Brute"),
)


def broken_ground(system):
    """A map of 20 by 20, with scattered walls, cover and rough ground."""
    choices = random.Random(3).choices
    plan = "\n".join("".join(choices("." * 20 + "##o~", k=20)) for _ in range(20))
    return plans.new_map(system.measures, "", "", plan.encode())


def four_against_six(system, foe, mapped=False):
    game = Game(system)
    templates = system.templates(game.scene(), "", npc=False)
    party = [game.add(templates[n % len(templates)], name=f"Hero {n}") for n in range(4)]
    groups = [AddNpcs(template=foe, count=6)]
    fight = Fight(0, system.key, 0, map=broken_ground(system) if mapped else None)
    return Scenario(system, game.book, game.characters, fight, party, groups)


def milliseconds_a_play(scenario):
    started = time.process_time()
    list(forecast(scenario, TIMED_PLAYS, seed=1))
    return (time.process_time() - started) * 1000 / TIMED_PLAYS


def plays_returned(scenario):
    return asyncio.run(forecasts.run(0, scenario, MOST_PLAYS, lambda done: asyncio.sleep(0))).plays


def main():
    short = False
    for key, foe in FOES:
        cells = [SYSTEMS[key].title, foe]
        for mapped in (False, True):
            scenario = four_against_six(SYSTEMS[key], foe, mapped)
            cells.append(f"{milliseconds_a_play(scenario):.1f} ms")
            if "--cpu" not in sys.argv:
                plays = plays_returned(scenario)
                cells[-1] += f", {plays:,} plays"
                short = short or plays < TARGET
        print(f"| {' | '.join(cells)} |", flush=True)
    return short


if __name__ == "__main__":
    sys.exit(main())
