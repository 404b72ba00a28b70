"""Seeded fights of four against six, in which everyone gives orders once a Round.

`python -m tests.bench.orders [FIGHTS]` counts the Rounds that needed any further message.
"""

import random
import sys
from collections import Counter
from itertools import cycle, islice, product

from rules.core import requests as r
from rules.core.combat import turns
from rules.core.combat.fight import Fight
from rules.core.map.grid import plans
from rules.core.options import GO_AHEAD, ON
from rules.systems import SYSTEMS
from tests.rules.game import Game

MOST_ROUNDS = 60
# Half the maps are open ground, and half have this wall with a gap at each end.
PLAN = "\n".join(["." * 12] * 2 + ["." * 6 + "#" + "." * 5] * 4 + ["." * 12] * 2).encode()


def muster(system, seed, *, on_map, ahead):
    game = Game(SYSTEMS[system], seed, {GO_AHEAD.key: ON} if ahead else {})
    chance, scene = random.Random(seed), game.scene()
    heroes = game.system.templates(scene, "", npc=False)
    foes = game.system.templates(scene, "", npc=True)
    party = [game.add(chance.choice(heroes), name=f"Hero {n}", owner=n) for n in range(2, 6)]
    kinds = chance.choices(foes, k=2)
    npcs = [game.add(kinds[n % 2], name=f"Foe {n}", npc=True) for n in range(6)]
    game.fight = Fight(0, system, gm=1)
    for who in (*party, *npcs):
        game.do(r.Join(who=who))
    if on_map:
        game.do(
            r.NewMap(
                map=plans.new_map(game.system.measures, "", "", PLAN if seed // 6 % 2 else None)
            )
        )
    game.do(r.Begin())
    return game, party, npcs


def play(system, seed, *, on_map, ahead):
    """Returns the number of messages in each Round, and why any Round did not end."""
    game, party, npcs = muster(system, seed, on_map=on_map, ahead=ahead)
    chance, messages = random.Random(seed), []

    def standing(side):
        return [who for who in side if turns.can_act(game.scene(), game[who])]

    def at(side):
        return r.Attack(targets=(chance.choice(standing(side)),))

    if ahead:
        game.do(r.GiveOrders(targets=tuple(npcs), attack=at(party), repeat=True), gm=True)
    while standing(party) and standing(npcs) and len(messages) < MOST_ROUNDS:
        number, people = game.fight.round, [[who] for who in party] + [npcs] * (not ahead)
        chance.shuffle(people)
        messages.append(0)
        for theirs in people:
            going = game.fight.round == number and standing(party) and standing(npcs)
            if going and standing(theirs):
                gm = theirs is npcs
                again = ahead and len(messages) > 1
                attack = r.Attack() if again else at(party if gm else npcs)
                game.do(r.GiveOrders(targets=tuple(theirs), attack=attack, again=again), gm=gm)
                messages[-1] += 1
        if game.fight.round == number and standing(party) and standing(npcs):
            return messages, _why(game)
    return messages, ""


def _why(game):
    if game.question:
        return game.question.gm_text
    up = game.fight.slots[0].who
    given = game.fight.combatants[up].orders
    return given.stuck if given and given.stuck else f"{game[up].name} has no orders to run."


def main(fights):
    kinds = cycle(product(SYSTEMS, (False, True)))
    failed = 0
    for ahead in (False, True):
        rounds, stalls = Counter(), 0
        for seed, (system, on_map) in enumerate(islice(kinds, fights)):
            messages, why = play(system, seed, on_map=on_map, ahead=ahead)
            rounds.update(messages)
            if why:
                stalls += 1
                print(f"{system}, seed {seed}, {'a' if on_map else 'no'} map: {why}")
        print(
            f"NPCs go ahead {'on' if ahead else 'off'}: {fights} fights, {rounds.total()} Rounds, "
            f"{stalls} stalled, at most {max(rounds)} messages in a Round."
        )
        failed += stalls
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))
