"""Distance, sight, cover and paths, against arithmetic of the test's own."""

import itertools
import math
import random
from fractions import Fraction

import pytest

from rules.core.map.grid import paths, sight
from rules.core.map.grid.ground import Ground, ground_of
from rules.core.map.grid.plans import read_plan
from rules.core.map.grid.squares import read_square, read_squares
from rules.core.map.stored import Map, Square
from rules.errors import Refusal

LARGEST = Map(52, 52, "2 m", b"")


def at(name):
    return read_square(LARGEST, name)


def plan(*rows):
    return read_plan("\n".join(rows).encode())


def scattered(seed, width=9, height=7):
    rng = random.Random(seed)
    return Ground.of(width, height, "".join(rng.choices(".....##+o~/", k=width * height)))


@pytest.mark.parametrize(
    ("other", "scale", "length"),
    [
        ("J1", 2, 18),
        ("D5", 2, 10),
        ("B2", 2, 2),
        ("C2", 2, 4),
        ("C3", 2, 6),
        ("B2", 5, 5),
        ("D1", 1.5, 5),
    ],
)
def test_distance_is_a_straight_line_rounded_half_up(other, scale, length):
    assert sight.distance(at("A1"), at(other), Fraction(scale)) == length


def test_two_walls_that_touch_at_a_corner_block_sight_but_one_does_not():
    assert not sight.in_sight(plan(".#", "#."), at("A1"), at("B2"))
    assert not sight.in_sight(plan(".+", "#."), at("A1"), at("B2"))
    assert sight.in_sight(plan(".#", ".."), at("A1"), at("B2"))
    assert sight.in_sight(plan("./."), at("A1"), at("C1"))


def crossed(one, other):
    """The squares that hold one of many points along the line, none of them on an edge."""
    points = ((n + 0.3) / 500 for n in range(500))
    return {
        Square(
            math.floor(one.column + 0.5 + part * (other.column - one.column)),
            math.floor(one.row + 0.5 + part * (other.row - one.row)),
        )
        for part in points
    } - {one, other}


@pytest.mark.parametrize("seed", range(12))
def test_sight_is_the_same_both_ways_and_never_crosses_a_wall(seed):
    ground = scattered(seed)
    pairs = list(itertools.combinations(ground.squares(), 2))
    for one, other in pairs:
        assert sight.in_sight(ground, one, other) == sight.in_sight(ground, other, one)
    for one, other in random.Random(seed).sample(pairs, 25):
        line = crossed(one, other)
        if any(ground[square] in "#+" for square in line):
            assert not sight.in_sight(ground, one, other)
        elif (one.column - other.column + one.row - other.row) % 2:
            # Such a line goes through no corner.
            assert sight.in_sight(ground, one, other)
        cover = [s for s in line if ground[s] == "o" and sight.beside(s, other)]
        assert sight.has_cover(ground, one, other) == any(not sight.beside(s, one) for s in cover)


def test_cover_helps_only_the_one_who_is_next_to_it():
    ground = plan("....o..")
    assert sight.has_cover(ground, at("A1"), at("F1"))
    assert not sight.has_cover(ground, at("F1"), at("A1"))
    assert not sight.has_cover(ground, at("A1"), at("G1"))
    assert not sight.has_cover(ground, at("D1"), at("F1"))


def reached(ground, allowance):
    found = paths.within_budget(ground, 0, paths.budget(allowance), set())
    return {ground.square(index).name for index, _ in found}


def test_a_diagonal_costs_one_and_a_half_and_the_total_is_rounded_down():
    ground = Ground.of(5, 5)
    assert reached(ground, 1) == {"A1", "B1", "A2", "B2"}
    assert {"C1", "C2"} <= reached(ground, 2) and "C3" not in reached(ground, 2)
    assert "C3" in reached(ground, 3)


def test_rough_ground_costs_double_and_no_corner_is_cut():
    assert reached(plan(".~.."), 2) == {"A1", "B1"}
    assert reached(plan(".#", ".."), 1) == {"A1", "A2"}
    assert reached(plan(".+."), 9) == {"A1"}


@pytest.mark.parametrize("seed", range(12))
def test_a_route_is_as_cheap_as_any(seed):
    ground = scattered(seed, 14, 11).with_terrain([at("A1")], ".")
    costs, steps = dict(paths.spread(ground, 0, {})), paths.steps_on(ground)
    for goal in random.Random(seed).sample(range(14 * 11), 20):
        route = paths.route(ground, 0, {goal})
        cost = sum(steps[here][there] for here, there in itertools.pairwise(route))
        assert (cost if route else None) == costs.get(goal)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("c4", "C4"),
        ("C5:C4", "C4 C5"),
        ("a1 - b2", "A1 B1 A2 B2"),
        ("AZ52, A1 B1; A1,", "AZ52 A1 B1"),
        ("C4 to C5 and D 1", "C4 C5 D1"),
    ],
)
def test_squares_as_people_type_them(typed, names):
    assert [square.name for square in read_squares(LARGEST, typed)] == names.split()


@pytest.mark.parametrize("typed", ["", "4C", "C4:", "C0", "C53", "BA1", "C4 wall", "C4:C5:C6"])
def test_anything_else_is_no_square(typed):
    with pytest.raises(Refusal):
        read_squares(LARGEST, typed)


@pytest.mark.parametrize(
    "packed", [b"", b"rubbish", Ground.of(2, 2).packed(), Ground.of(3, 1, "..x").packed()]
)
def test_damaged_ground_is_refused(packed):
    with pytest.raises(Refusal, match="damaged"):
        ground_of(Map(3, 1, "2 m", packed))
