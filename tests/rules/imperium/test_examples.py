"""The book's worked examples."""

import pytest

from rules.core import requests as r
from rules.imperium.catalogue.rows.values import ATTRIBUTES
from rules.imperium.character import stats
from rules.imperium.combat import rounds
from rules.imperium.combat.range import point_blank_metres
from rules.imperium.creation import rolling
from tests.rules.imperium.team import MISS, NO_DODGE, Team


@pytest.mark.parametrize(("face", "expected"), [(24, True), (25, False)])
def test_a_panther_with_dex_124_is_ambidextrous_24_times_in_100(face, expected):
    game = Team()
    game.source.faces.extend([1, 1, 1, face])
    scores = dict.fromkeys(ATTRIBUTES, 50) | {"Dex": 124}
    panther = rolling.roll_up(game.scene(), game.book.species["Panther"], None, scores)
    assert panther.ambidextrous is expected


@pytest.mark.parametrize(("score", "base"), [(120, 24), (50, 10)])
def test_base_skill(score, base):
    game = Team()
    assert stats.base_skill(game[game.make(Int=score)]) == base


@pytest.mark.parametrize(("how", "dice", "cost"), [("willing", [], 1), ("unwilling", [50], 2)])
def test_a_second_of_telepathy(how, dice, cost):
    game = Team()
    esper = game.make(talents=("Telepathy",))
    game.cast(esper, f"Telepathy ({how})", game.make("Bob"), amount=1, dice=dice)
    assert game[esper].lost == {"MS": cost}


@pytest.mark.parametrize(("modifier", "chance"), [("", 50), ("ill will", 99)])
def test_danger_sense_and_the_rock(modifier, chance):
    game = Team()
    esper = game.make(talents=("Danger Sense",))
    assert game.cast(esper, "Danger Sense", modifier=modifier, dice=[chance + 1], gm=True) == ""
    assert not game[esper].lost
    assert "senses danger" in game.cast(esper, "Danger", modifier=modifier, dice=[chance], gm=True)
    assert game[esper].lost == {"MS": 10}


def test_three_natural_attacks():
    game = Team()
    tiger, foe = game.make(species="Tiger/Lion", career="", strike=80), game.foe()
    game.start(tiger, foe)
    for target in (80, 65, 50):
        assert f"Strike needs {target} " in game.attack(tiger, foe, dice=[MISS])
    assert game.up == foe


def test_four_dodges():
    game = Team()
    gunner, foe = game.make(gear=["Slugthrower"]), game.foe(Agl=70)
    game.start(gunner, foe)
    for target in (70, 60, 50, 40):
        game.attack(gunner, foe, dice=[1, 1])
        assert f"Dodge needs {target} " in game.gm_text
    game.end_round()
    game.attack(gunner, foe, dice=[1, 1])
    assert "Dodge needs 70 " in game.gm_text


@pytest.mark.parametrize(("metres", "dice", "target"), [(7, [1, 1], 50), (10, [1, 1, 1], 40)])
def test_broken_bones(metres, dice, target):
    game = Team()
    who = game.make(Con=80)
    text = game.damage(who, metres, "fall", dice=[*dice, 99, target + 1])
    assert f"Bone roll needs {target} " in text
    assert "breaks a bone" in text


def test_two_rounds_of_radiation():
    game = Team()
    who = game.make()
    assert "on 5 or less" in game.damage(who, 20, "radiation", dice=[3, 6])
    assert "on 10 or less" in game.damage(who, 20, "radiation", dice=[3, 2, 11])
    assert game.taken(who) == 8


@pytest.mark.parametrize(("face", "critical"), [(30, True), (31, False)])
def test_a_knife_that_needs_60(face, critical):
    game = Team()
    who = game.make(strike=60, gear=["Knife (Melee)"])
    assert (": critical" in game.attack(who, game.foe(), dice=[face, NO_DODGE, 4])) is critical


def test_three_criticals_take_three_rounds_to_bind():
    game = Team()
    who, foe = game.make(wounds=(1, 1, 1)), game.foe()
    game.start(who, foe)
    for lost in (2, 3, 3):
        game.act(who, "Bind Wound")
        game.end_round()
        assert game.taken(who) == lost
    alone = game.make("Bob", wounds=(1, 1, 1))
    assert "in 3 Rounds" in game.act(alone, "First Aid")
    assert (game.taken(alone), game[alone].wounds) == (3, ())


def test_four_attacks_on_20():
    assert rounds.attack_counts(20, 4) == [20, 15, 10, 5]
    game = Team()
    gunner = game.make(gear=["Slugthrower"])
    rival = game.foe(speed=11, gear=["Plaster"])
    game.start(gunner, rival, dice=[5, 1])
    game.attack(gunner, rival, dice=[MISS])
    order = [(slot.who, -slot.rank[1]) for slot in game.fight.slots]
    assert order == [(gunner, 15), (rival, 12), (gunner, 10), (gunner, 5)]


def test_a_side_is_overrun():
    game = Team(group_initiative="on")
    a, b = game.make(gear=["Slugthrower"]), game.foe(speed=99, gear=["Pistol, Light"])
    game.start(a, b, dice=[4, 4, 7, 3])
    order = []
    while game.fight.round == 1:
        order.append(game.up)
        game.attack(game.up, a + b - game.up, dice=[MISS])
    assert order == [a, b, a, b, a, a]


@pytest.mark.parametrize("weapon", ["Battle Axe", "Rifle, Medium"])
def test_str_15_with_a_weapon_that_needs_40(weapon):
    game = Team()
    who = game.make(Str=15, strike=70, gear=[weapon])
    assert "needs 45 (70 skill, -25 low Str)" in game.attack(who, game.foe(), dice=[MISS])


def test_phred_at_point_blank():
    game = Team()
    assert point_blank_metres(game.book.weapons["Pistol, Light"], 38) == 2
    phred, foe = game.make(Dex=114, gear=["Pistol, Light"]), game.foe()
    assert "Point Blank" in game.attack(phred, foe, range="2", dice=[MISS])
    assert "at 3 m\nStrike needs 53 ·" in game.attack(phred, foe, range="3m", dice=[MISS])


def test_a_whole_pistol_shot():
    game = Team()
    who = game.make(Str=50, Dex=90, gear=["Pistol, Medium"])
    foe = game.make("Bob", Agl=50, gear=["Leather Armour"])
    text = game.do(r.Attack(who=who, targets=(foe,), range="20"), dice=[20, 70, 3, 4])
    for part in ("at 20 m", "Strike needs 45", ": critical", "Dodge needs 40", "**20** damage"):
        assert part in text
    assert game.item(foe, "Leather Armour").wear == 4
    assert (game.left(foe), game[foe].wounds) == ((0, 56), (1,))
