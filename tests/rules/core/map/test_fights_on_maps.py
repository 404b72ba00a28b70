"""Whole fights on random and large maps, in every game."""

import itertools
import random

import pytest

from rules.core import requests as r
from rules.core.combat.fight import Fight
from rules.core.combat.turns import can_act, slots_up
from rules.core.map import distances
from rules.core.map.grid import plans
from rules.core.map.grid.ground import ground_of
from rules.core.map.stored import COLUMNS
from rules.core.map.view import map_view
from rules.errors import Refusal
from rules.systems import SYSTEMS
from tests.rules.game import Game

# A player's template, with figures that make one move 4 squares of the usual size.
WALKERS = {
    "paraspace": ("Warrior", "", "1 m"),
    "imperium": ("Wolf Scout", "speed 8", ""),
    "gurps": ("Guard", "move 4", ""),
}
FRAIL = {
    "paraspace": "hp 6",
    "imperium": "con 1, body 1, speed 20, str 90, dex 90, agl 1",
    "gurps": "WT 1, PR 1, ST 30, DX 16, move 10",
}


def on_map(system, plan, seed=0, scale=""):
    game = Game(SYSTEMS[system], seed)
    game.fight = Fight(10_000, system, gm=1)
    game.do(r.NewMap(map=plans.new_map(game.system.measures, "", scale, plan.encode())))
    return game


def skirmish(system, seed):
    """Barry and four NPCs among walls, doors, rough ground and a strip of fog."""
    rng, (template, figures, scale) = random.Random(seed), WALKERS[system]
    plan = "\n".join("".join(rng.choices(".........##+o~", k=12)) for _ in range(9))
    game = on_map(system, plan, seed, scale)
    game.do(r.Join(who=(barry := game.add(template, name="Barry"))))
    if figures:
        game.do(r.SetCombatant(targets=(barry,), figures=figures))
    game.do(r.AddNpcs(name="Orc", count=2))
    game.do(r.AddNpcs(name="Guide", count=2, side="Players"))
    game.do(r.DrawMap(what="fog", at="E1:F4"))
    game.do(r.Begin())
    return game, barry, rng


def random_move(game, barry, rng):
    seen = [who for who in game.fight.combatants if who != barry and not game[who].hidden]
    square = f"{COLUMNS[rng.randrange(12)]}{rng.randrange(9) + 1}"
    choices = [r.Move(who=barry, square=square)] * 3
    choices += [r.Move(who=barry, targets=(rng.choice(seen),), away=rng.random() < 0.3)]
    return rng.choice(choices)


def tried(game, request):
    try:
        return game.do(request, gm=True)
    except Refusal as refusal:
        return f"Refused: {refusal}"


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(6))
def test_no_path_crosses_a_wall_or_a_foe_or_exceeds_its_allowance(system, seed):
    (game, barry, rng), moves = skirmish(system, seed), 0
    game.do(r.DrawMap(what="floor", at="C3:F7"))
    game.do(r.Place(targets=(barry,), at="D7"))
    for _ in range(25):
        before = game.fight
        tried(game, random_move(game, barry, rng))
        start, end = (fight.combatants[barry].square for fight in (before, game.fight))
        if start == end:
            continue
        ground, path, cost = ground_of(before.map), game.fight.last_move.path, 0
        others = {c.square: c.side for who, c in before.combatants.items() if who != barry}
        assert (path[0], path[-1]) == (start, end) and end not in others
        for here, there in itertools.pairwise(path):
            across, down = abs(here.column - there.column), abs(here.row - there.row)
            assert max(across, down) == 1 and others.get(there) != "NPCs"
            corners = itertools.product((here.column, there.column), (here.row, there.row))
            assert all(ground.terrain[row * 12 + column] not in "#+" for column, row in corners)
            cost += (1.5 if across and down else 1) * (2 if ground[there] == "~" else 1)
        assert int(cost) <= 4
        moves += 1
    assert moves


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(6))
def test_a_hidden_npc_changes_nothing_until_it_is_walked_into(system, seed):
    (plain, barry, rng), (haunted, _, _) = skirmish(system, seed), skirmish(system, seed)
    haunted.do(r.AddNpcs(name="Lurker", count=3, hidden=True, side="Ghosts"))
    lurkers = list(haunted.fight.combatants)[-3:]
    for _ in range(20):
        move = random_move(plain, barry, rng)
        told = [tried(game, move).split("\n")[0] for game in (plain, haunted)]
        if not all(haunted[who].hidden for who in lurkers):
            assert "runs into **Lurker" in haunted.gm_text
            return
        places = [game.fight.combatants[barry].square for game in (plain, haunted)]
        if "melee phase" in "".join(told):
            # Whose turn it is differs, since the lurkers have turns too.
            return
        assert told[0] == told[1] and places[0] == places[1]
        views = [map_view(game.scene()) for game in (plain, haunted)]
        assert (
            len({(v.ground, v.last_move, v.sides, *(t.square for t in v.tokens)) for v in views})
            == 1
        )


def rooms():
    """Sixteen rooms, with a double door in each inner wall."""

    def mark(column, row):
        for along, across in ((column, row), (row, column)):
            if along in (12, 25, 38):
                return "+" if across % 13 in (4, 5, 6, 7) else "#"
        return (
            "o"
            if (7 * column + 3 * row) % 23 == 0
            else "~"
            if (column + 5 * row) % 31 == 0
            else "."
        )

    return "\n".join("".join(mark(column, row) for column in range(52)) for row in range(52))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hundred_fighters_in_rooms_fight_to_the_end_on_orders(system):
    game = on_map(system, rooms(), scale="0.5")
    assert len(game.fight.map.packed) < 500
    for side in ("Players", "NPCs"):
        game.do(r.AddNpcs(name=side, count=50, side=side, figures=FRAIL[system]))
    game.do(r.Begin())
    game.do(r.GiveOrders(targets=tuple(game.fight.combatants), repeat=True), gm=True)
    for _ in range(200):
        scene = game.scene()
        standing = [c for who, c in game.fight.combatants.items() if can_act(scene, game[who])]
        assert len({c.square for c in standing}) == len(standing)
        if len({c.side for c in standing}) == 1:
            break
        assert not any(c.orders.stuck for c in standing) and slots_up(scene)
        game.do(r.Next(), gm=True)
    assert len({c.side for c in standing}) == 1
    assert "/" in ground_of(game.fight.map).terrain


def test_the_nearest_foe_is_one_in_sight_or_else_the_shortest_walk_away():
    game = on_map("gurps", ".#......\n.#......\n.#......\n........\n........\n........")
    game.do(r.Join(who=(barry := game.add("Guard")), at="A1"))

    def nearest_after(name, square, **more):
        game.do(r.AddNpcs(name=name, at=square, **more))
        return distances.nearest_foe(game.scene(), game[barry]).name

    assert nearest_after("Through", "C1") == "Through"
    assert nearest_after("Round", "C4") == "Round"
    assert nearest_after("Unseen", "A2", hidden=True) == "Round"
    assert nearest_after("Seen", "A6") == "Seen"
