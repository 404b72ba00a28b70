"""The base game's figures: typed, in a file, and in homebrew."""

import pytest

from rules.errors import Refusal
from rules.gurps.gear.weapon_figures import range_of, rate_of_fire, reach_of, shots_of
from tests.rules.gurps.character.test_file import HEAD, load, through_a_file

GUN = "Gun, Firearms, 1d+1 pi, Acc 3+1, range 50/1,250, RoF 2x9, shots 7+1(3i), Bulk -5, Rcl 2"


@pytest.mark.parametrize(
    ("text", "yards"),
    [
        ("150/1,600", (150, 0, 1600)),
        ("x0.5/x1.5", (5, 0, 16)),
        ("x3.5", (0, 0, 38)),
        ("30/10-440", (30, 10, 440)),
        ("2/5 mi", (3520, 0, 8800)),
        ("", (0, 0, 0)),
    ],
)
def test_ranges_at_st_11(text, yards):
    assert range_of(text, 11) == yards


def test_rates_shots_and_reach():
    rates = [rate_of_fire(text) for text in ("", "2x9", "3/12!", "9#/7")]
    assert rates == [(1, 1), (2, 9), (12, 1), (9, 1)]
    loads = [shots_of(text) for text in ("", "T(1)", "30+1(3)", "6(3i)")]
    assert loads == [(0, 0, False), (0, 1, False), (31, 3, False), (6, 3, True)]
    assert [reach_of(text) for text in ("", "C", "C,1", "2-3*")] == [None, 0, 1, 3]


def test_typed_figures_are_stored_and_survive_a_file(game):
    edits = {
        "weapon": GUN,
        "weapon Pike": "Clubs, thr+3 imp, reach C,1, 14",
        "weapon Dart": "DX, thr imp, range x1/x1.5",
        "armour": "Helm, DR 4, covers skull and face",
        "power": "Mend 13, 1-3 QP, heals 2 per QP",
        "self-control": "Greed 9",
        "SM": -2,
    }
    who = game.make("Raz", "Average", edits)
    build, stats = game[who].build, game.stats(who)
    gun, pike, dart = (weapon.uses[0] for weapon in build.weapons)
    assert (gun.acc, gun.scope, gun.range, gun.rof) == (3, 1, "50/1250", "2x9")
    assert (gun.shots, gun.bulk, gun.rcl, gun.delivery) == ("7+1(3i)", -5, 2, "bullet")
    assert (pike.reach, stats.use_level(pike), dart.delivery) == ("C,1", 14, "thrown")
    power = build.powers[0].own_power
    assert (power.cost, power.most_cost, power.heals) == (1, 3, "2 per QP")
    assert (build.self_control, build.size) == ({"Greed": 9}, -2)
    protected = {place.name: dr for place in stats.body if (dr := stats.dr("", place))}
    assert protected == {"Skull": 6, "Face": 4}
    assert through_a_file(game, game[who]) == game[who]


@pytest.mark.parametrize("figure", ["Acc -2", "range 5 km", "RoF 0", "shots 3(", "reach 1/2"])
def test_a_figure_that_cannot_be_read_is_refused_with_an_example(game, figure):
    with pytest.raises(Refusal, match=f"Write {figure.split()[0]} like"):
        game.make("Raz", "Average", {"weapon": f"Gun, 2d pi, {figure}"})


def test_a_body_in_a_file(game):
    body = """DR: 3
body:
  - {name: Shell, roll: 3-12}
  - {name: Stalk, kind: eye, roll: 13, to hit: -6, DR: 1, DR against: {burning: 2}}
"""
    who = game.make("Snail", load(game, (HEAD + body).encode()).character)
    stats = game.stats(who)
    shell, stalk = stats.body
    assert (stats.main_location, stats.dr(), stats.dr("burn", stalk)) == (shell, 3, 3)
    assert (shell.rolls, stalk.rolls, stalk.penalty, stalk.kind) == ((3, 12), (13, 13), -6, "eye")
    assert through_a_file(game, game[who]).build == game[who].build


async def test_homebrew_rows_take_the_figures(table, tmp_path):
    (tmp_path / "arms.yaml").write_text("""
weapons:
  - name: Scattergun
    uses: [{skill: Firearms, damage: 1d pi, delivery: bullet, acc: 3, range: 40/800, rof: 2x9}]
armour: [{name: Cap, dr: 2, covers: [skull]}]
powers: [{name: Mend, cost: 1, most cost: 3, heals: 1 per QP}]
""")
    await table.play("/setup system:gurps\n/homebrew upload file:arms.yaml\npress Apply")
    assert "Acc 3 · range 40/800 · RoF 2x9" in await table.play("/lookup Scattergun")
    assert "DR 2 (skull)" in await table.play("/lookup Cap")
    assert "Heals injury: 1 per QP" in await table.play("/lookup Mend")
