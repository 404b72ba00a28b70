"""How many plays of four against six a forecast returns within the worker's limit.

Run it with `python -m tests.bench.forecast_speed`. It exits 1 if any system falls short
against its ordinary foes. Wolves, who dodge nearly everything, are there as the worst case.
"""

import asyncio
import sys
import time

from rules.core.combat.fight import Fight
from rules.core.forecast.plays import MOST_PLAYS, Scenario, forecast
from rules.core.requests import AddNpcs
from rules.service.play import forecasts
from rules.systems import SYSTEMS
from tests.rules.game import Game

TARGET = 300
TIMED_PLAYS = 50
FOES = (("paraspace", "Orc"), ("imperium", "Human"), ("imperium", "Wolf"), ("gurps", "Guard"))


def four_against_six(system, foe):
    game = Game(system)
    templates = system.templates(game.scene(), "", npc=False)
    party = [game.add(templates[n % len(templates)], name=f"Hero {n}") for n in range(4)]
    groups = [AddNpcs(template=foe, count=6)]
    return Scenario(system, game.book, game.characters, Fight(0, system.key, 0), party, groups)


def measure():
    """For each fight: its title, the foe, milliseconds of CPU a play, and the plays returned."""
    for key, foe in FOES:
        scenario = four_against_six(system := SYSTEMS[key], foe)
        started = time.process_time()
        list(forecast(scenario, TIMED_PLAYS, seed=1))
        cost = (time.process_time() - started) * 1000 / TIMED_PLAYS
        tally = asyncio.run(forecasts.run(0, scenario, MOST_PLAYS, lambda done: asyncio.sleep(0)))
        yield system.title, foe, cost, tally.plays


if __name__ == "__main__":
    rows = list(measure())
    for title, foe, cost, plays in rows:
        print(f"| {title} | {foe} | {cost:.1f} ms | {plays:,} |")
    sys.exit(any(plays < TARGET for _, foe, _, plays in rows if foe != "Wolf"))
