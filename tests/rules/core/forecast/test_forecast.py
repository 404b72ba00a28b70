"""Forecasts, in every system."""

import pickle
from collections import Counter
from itertools import count

import pytest
from msgspec.structs import replace

from rules.core import engine
from rules.core import requests as r
from rules.core.combat.fight import Fight, Orders
from rules.core.forecast import plays as module
from rules.core.forecast.autoplay import Autoplay, ForecastScene
from rules.core.forecast.plays import Scenario, Tally, forecast
from rules.core.map.grid import plans
from rules.core.options import GO_AHEAD, OFF
from rules.core.scene import Scene
from rules.core.tape import Tape
from rules.core.text.render import render
from rules.dice.source import SeededSource
from rules.errors import Refusal
from rules.systems import SYSTEMS
from tests.rules.game import Game

every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def party(game, size):
    templates = game.system.templates(game.scene(), "", npc=False)
    return [game.add(templates[n % len(templates)], name=f"Hero {n}") for n in range(size)]


def played(game, plays, joining=(), groups=()):
    fight = game.fight or Fight(0, game.system.key, 0)
    scenario = Scenario(
        game.system, game.book, game.characters, fight, joining, groups, game.options
    )
    *_, tally = forecast(scenario, plays, seed=1)
    return tally


def duel(system, **changes):
    """Two of a kind, on opposite sides."""
    game = Game(system)
    plain = system.from_template(game.scene(), system.plain_npc, npc=True)
    one = game.add(plain, name="One", npc=False, **changes)
    return game, one, game.add(plain, name="Two", npc=True, **changes)


@every_system
@pytest.mark.parametrize("options", [{}, {"sides": "on"}], ids=["in order", "by sides"])
def test_four_against_six_is_played_out(system, options):
    game = Game(system, options=options)
    heroes = party(game, 4)
    before = pickle.dumps(game.characters)
    tally = played(game, 8, heroes, [r.AddNpcs(template=system.plain_npc, count=6)])
    assert tally.plays == tally.won + tally.lost == sum(tally.lengths.values()) == 8
    assert len(tally.fates) == 10
    for fate in tally.fates.values():
        beaten = tally.lost if fate.side == "Players" else tally.won
        assert fate.dead <= fate.down <= 8 and fate.down >= beaten
    assert pickle.loads(before) == game.characters


@every_system
def test_an_even_fight_is_won_about_half_the_time(system):
    game, one, two = duel(system)
    game.fight = Fight(0, system.key, 0)
    for who in (one, two):
        game.do(r.Join(who=who))
    tally = played(game, 49)
    # Three standard deviations of 49 coins.
    assert abs(tally.won - tally.lost) <= 21 and tally.undecided < 10


@every_system
@pytest.mark.parametrize("plan", ["", "P..#....\n..o...~.\n...#.o..\n"], ids=["no map", "map"])
@pytest.mark.parametrize("seed", range(3))
def test_a_forecast_plays_as_a_real_scene_would_on_the_same_dice(system, plan, seed):
    """Rules skip their wording in a forecast, and must skip nothing else."""
    game = Game(system, seed, options={GO_AHEAD.key: OFF})
    heroes = party(game, 4)
    game.start(*heroes, *(game.add(system.plain_npc, name=n, npc=True) for n in "ABCDEF"))
    if plan:
        game.do(r.NewMap(map=plans.new_map(system.measures, "", "", plan.encode())))
    ends = []
    for kind in (Scene, ForecastScene):
        scene = kind(
            system,
            game.book,
            game.characters,
            Tape(SeededSource(seed)),
            new_id=count(100).__next__,
            fight=game.fight,
            options=game.options,
        )
        play = Autoplay(scene, "Players")
        list(play.steps(100))
        assert bool(scene.events.lines()) == (kind is Scene)
        ends.append((play.won, play.rounds, scene.fighters(), scene.fight, scene.tape.drawn))
    assert ends[0] == ends[1] and ends[0][0] is not None


@every_system
def test_standing_orders_are_followed(system):
    game, one, two = duel(system)
    game.start(one, two)
    game.do(r.GiveOrders(targets=(one,), actions="pass", repeat=True))
    tally = played(game, 10)
    assert tally.won == 0 and tally.lost > 0
    assert tally.fates[one].ordered and not tally.fates[two].ordered


@every_system
def test_a_fight_that_nobody_presses_is_undecided(system, monkeypatch):
    monkeypatch.setattr(module, "MOST_ROUNDS", 5)
    game, one, two = duel(system)
    game.start(one, two)
    game.do(r.GiveOrders(targets=(one, two), actions="pass", repeat=True))
    tally = played(game, 3)
    assert (tally.undecided, tally.lengths) == (3, Counter())


@every_system
def test_orders_that_cannot_be_carried_out_give_way_to_a_plain_attack(system):
    game, one, two = duel(system)
    game.start(one, two)
    game.do(r.GiveOrders(targets=(two,), actions="pass", repeat=True))
    scene, lost = game.scene(), r.Attack(weapon="Herring")
    scene.update_combatant(game[one], orders=Orders(game.fight.round, (), lost, repeat=True))
    game.fight = scene.fight
    tally = played(game, 5)
    assert tally.won > 0 == tally.lost == tally.fates[one].handicaps["idle"]


@every_system
def test_whoever_can_do_nothing_passes_and_is_named(system, monkeypatch):
    def refuse(scene, attack, slot):
        raise Refusal("Out of reach.")

    monkeypatch.setattr(module, "MOST_ROUNDS", 2)
    game, one, two = duel(system)
    game.start(one, two)
    monkeypatch.setitem(vars(system), "tactic", refuse)
    tally = played(game, 2)
    assert tally.undecided == 2
    assert tally.fates[one].handicaps["idle"] == 2
    assert tally.fates[one].causes["idle"] == "Out of reach."


def test_an_attack_that_awaits_its_defender_is_taken_up():
    system = SYSTEMS["gurps"]
    game, one, two = duel(system, defence="ask")
    game.start(one, two)
    attacker = game.fight.slots[0].who
    game.do(r.Attack(who=attacker, targets=(one + two - attacker,)), dice=[3, 3, 3])
    assert game.fight.question and game.fight.question.default != engine.CANCEL
    tally = played(game, 10)
    assert tally.won + tally.lost == 10


@every_system
def test_hidden_foes_are_fought_and_no_luck_is_spent(system):
    game = Game(system)
    (hero,) = party(game, 1)
    lurker = game.add(system.plain_npc, name="Lurker", npc=True, hidden=True)
    game.start(hero, lurker)
    game.do(r.GiveOrders(targets=(lurker,), actions="pass", repeat=True))
    assert played(game, 3).lost == 0 < played(game, 3).won


@every_system
def test_a_fight_with_one_side_is_refused(system):
    game = Game(system)
    with pytest.raises(Refusal, match="No foe is standing"):
        played(game, 1, party(game, 1))


def test_it_stops_when_time_is_up(monkeypatch):
    game, one, two = duel(SYSTEMS["gurps"])
    game.start(one, two)
    monkeypatch.setattr(module.time, "time", iter(range(10**6)).__next__)
    scenario = Scenario(game.system, game.book, game.characters, replace(game.fight))
    counts = [tally.plays for tally in forecast(scenario, 1000, until=500, seed=1)]
    assert 0 < counts[0] < counts[-1] < 1000


@pytest.mark.parametrize(("won", "margin"), [(50, 0.0962), (0, 0.0370), (100, 0.0370)])
def test_the_margin_is_wilsons(won, margin):
    """1.96 × √(25 + 0.9604) / 103.84 for an even split, and 3.8416 / 103.84 for none."""
    assert Tally("Players", {}, 100, won).margin == pytest.approx(margin, abs=0.0001)


def caster_and_victim(key):
    """An NPC with a harmful power, and someone very tough who only ever passes."""
    game = Game(SYSTEMS[key], options={GO_AHEAD.key: OFF})
    if key == "gurps":
        caster, victim = game.add("Adept", npc=True), game.add("Brute")
        game.do(r.SetField(who=victim, field="HT", value="40"), gm=True)
    elif key == "imperium":
        caster = game.add("Bystander", npc=True, talents=("Psi-Blast",), items=())
        victim = game.add("Rhino Security")
    else:
        caster, victim = game.add("Sorcerer", npc=True), game.add("Warrior")
        game.do(r.SetField(who=caster, field="spell", value="Bolt of Power, Lesser"), gm=True)
        empty = type(game[caster].belongings)()
        game.characters[caster] = replace(game[caster], belongings=empty)
    game.start(victim, caster)
    game.do(r.GiveOrders(targets=(victim,), actions="pass", repeat=True))
    return game, caster


def told_of(game, rounds):
    scene = game.scene()
    list(Autoplay(scene, "Players").steps(rounds))
    return scene, "\n".join(render(line.text, gm=True) for line in scene.events.lines())


@pytest.mark.parametrize(
    ("key", "power"),
    [("gurps", "Mind Lance"), ("imperium", "Psi-Blast"), ("paraspace", "Bolt of Power, Lesser")],
)
def test_a_caster_casts_unless_told_to_attack(key, power):
    game, caster = caster_and_victim(key)
    fate = played(game, 1).fates[caster]
    assert fate.casts and fate.power == power
    assert power in told_of(game, 3)[1]
    game.do(r.GiveOrders(targets=(caster,), attack=r.Attack(), repeat=True), gm=True)
    assert not played(game, 1).fates[caster].power
    assert power not in told_of(game, 3)[1]


def test_a_caster_who_can_pay_no_more_fights_on():
    game, caster = caster_and_victim("gurps")
    scene, told = told_of(game, 12)
    # Quintessence 10 pays for five castings at 2 QP each.
    assert told.count("uses Mind Lance") == 5 and scene[caster].qp_spent == 10
    assert scene.combatant(scene[caster]).last_attack


@pytest.mark.parametrize(
    ("key", "weapon"),
    [("gurps", "Watch Sword"), ("imperium", "Sword, Short"), ("paraspace", "Dagger")],
)
def test_a_caster_who_carries_a_weapon_uses_that(key, weapon):
    game, caster = caster_and_victim(key)
    game.do(r.Gear(who=caster, verb="add", item=weapon), gm=True)
    fate = played(game, 1).fates[caster]
    assert fate.power and not fate.casts and fate.power not in told_of(game, 3)[1]
