import random

import pytest

from rules.core import requests as r
from rules.errors import Refusal
from rules.paraspace.character.model import Wounds
from tests.rules.paraspace.party import Party

MEDIC = ({"Medical": 3}, ["Medical Kit"])


@pytest.fixture
def party():
    return Party()


def test_barry_is_knifed_and_then_shot(party):
    barry = party.hero(PH=10)
    assert "Mild wounds\n-# Health 140/180" in party.hurt(barry, 40)
    out = party.hurt(barry, 55, 10)
    assert "Fitness against 12" in out and "= **14**" in out and "Serious wounds, bleeding" in out
    assert "FIT" not in party.hurt(barry, 1)


def test_only_the_die_is_halved_to_stay_conscious(party):
    barry = party.hero()
    party.hurt(barry, 61, 7)
    assert "Out for 5 minutes" in party.hurt(barry, 20, 9)
    assert party[barry].wounds.unconscious == 300


def test_the_edges_of_deadly(party):
    barry = party.hero()
    party.hurt(barry, 103)
    assert party[barry].wounds.unconscious == 180
    assert "Deadly" in party.hurt(barry, 17) and party[barry].wounds.unconscious == 1200
    assert party.hurt(barry, 1).endswith("▱ Dead")


def test_acting_while_deadly_knocks_out_again(party):
    barry, thug = party.hero(), party.dummy()
    party.change(barry, wounds=Wounds(damage=102))
    party.attack(barry, thug)
    assert "collapses" in party.answer("try", [4])
    assert (party.damage(barry), party[barry].wounds.unconscious, party.damage(thug)) == (
        106,
        360,
        0,
    )


def test_bleeding_runs_each_round_until_a_still_round_stops_it(party):
    barry, thug = party.hero(), party.dummy()
    party.start(barry, thug, dice=[7, 3])
    party.hurt(barry, 61, 10)
    party.end_round(7, 10, 1)
    assert party.damage(barry) == 65
    party.act(barry, "lie still", 2)
    assert party[barry].wounds.bleeding and barry not in party.order()
    assert "stops bleeding" in party.end_round(1, 3, 10, 1)
    assert party.damage(barry) == 66 and barry not in party.order()
    party.end_round(10, 1)
    assert barry in party.order()


def test_an_npc_drops_out_at_critical_unless_told_to_fight_on(party):
    goblin = party.npc()
    assert "out of the fight" in party.hurt(goblin, 61)
    party.do(r.SetField(who=goblin, field="fights on", value="yes"), gm=True)
    assert party.system.condition(party.book, party[goblin]).can_act


def test_damage_skips_armour_unless_told_otherwise(party):
    scout = party.add("Scout")
    party.hurt(scout, 12)
    party.hurt(scout, 12, armour=True)
    assert party.damage(scout) == 13


@pytest.mark.parametrize(
    ("die", "damage", "bleeding"), [(7, 60, False), (2, 65, False), (1, 66, True)]
)
def test_first_aid_heals_or_harms_by_its_margin_once(party, die, damage, bleeding):
    medic, barry = party.hero(*MEDIC, name="Doc"), party.hero()
    party.hurt(barry, 65, 10)
    party.act(medic, "first aid", die, target=barry)
    assert (party.damage(barry), party[barry].wounds.bleeding) == (damage, bleeding)
    with pytest.raises(Refusal, match="no fresh"):
        party.act(medic, "first aid", target=barry)
    party.hurt(barry, 1, *[10] * (damage == 60))
    assert "Medical against" in party.act(medic, "first aid", target=barry)


def test_surgery_helps_and_having_no_kit_hinders(party):
    medic, barry = party.hero({"Medical": 3, "Surgery": 2}, name="Doc"), party.hero()
    party.hurt(barry, 3)
    assert "= **15**" in party.act(medic, "first aid", 10, target=barry)
    assert party.damage(barry) == 0


def test_first_aid_must_begin_in_time(party):
    medic, barry = party.hero(*MEDIC, name="Doc"), party.hero()
    party.hurt(barry, 30)
    party.rest(barry, 0.25)
    assert "too late" in party.act(medic, "first aid", 5, 6, target=barry)
    party.act(medic, "continued care", 3, target=barry)
    assert party.damage(barry) == 25
    with pytest.raises(Refusal, match="has had care"):
        party.act(medic, "continued care", target=barry)


def test_first_aid_in_a_fight_is_rolled_after_2d10_rounds(party):
    medic, barry = party.hero(*MEDIC, name="Doc"), party.hero()
    party.hurt(barry, 15)
    party.start(medic, barry, dice=[7, 3])
    party.act(medic, "first aid", 1, 1, target=barry)
    while party.fight.round < 3:
        assert party.order()[0] == barry and party.damage(barry) == 15
        party.skip()
    assert party.damage(barry) < 15 and party[medic].stance.treatment is None


def test_resuscitation_from_wounds(party):
    medic, barry = party.hero(*MEDIC, name="Doc"), party.hero()
    party.hurt(barry, 130)
    assert "Deadly wounds, unconscious, bleeding" in party.act(medic, "cpr", 2, target=barry)
    party.act(medic, "first aid", 10, target=barry)
    assert (party.damage(barry), party[barry].wounds.bleeding) == (120, False)
    party.hurt(barry, 30)
    assert "Failure" in party.act(medic, "cpr", 10, target=barry)
    with pytest.raises(Refusal, match="past help"):
        party.act(medic, "cpr", target=barry)


def test_resuscitation_from_drowning_and_rousing(party):
    medic, barry = party.hero(*MEDIC, name="Doc"), party.hero()
    assert "Dead" in party.hurt(barry, 0, kind="death")
    party.act(medic, "resuscitate", 6, 2, 3, 4, target=barry)
    assert (party.damage(barry), party[barry].wounds.dazed) == (9, 45)
    party.hurt(barry, 10, kind="knockout")
    party.act(medic, "rouse", 1, target=barry)
    assert not party[barry].wounds.unconscious


@pytest.mark.parametrize(
    ("damage", "hours", "complete", "left"),
    [
        (20, 1, True, 15),
        (40, 5, True, 35),
        (60, 24, False, 55),
        (60, 24, True, 50),
        (100, 168, False, 95),
        (22, 3, False, 15),
        (41, 2.4 + 20 + 1, True, 15),
        (120, 10_000, False, 0),
    ],
)
def test_rest_heals_at_each_brackets_rate(party, damage, hours, complete, left):
    barry = party.hero()
    party.change(barry, wounds=Wounds(damage=damage))
    party.do(r.Rest(targets=(barry,), seconds=round(hours * 3600), complete=complete))
    assert party.damage(barry) == left


@pytest.mark.parametrize("seed", range(10))
def test_short_rests_add_up_to_a_long_one(party, seed):
    rng = random.Random(seed)
    fit, damage, complete = rng.randint(1, 7), rng.randint(1, 72), rng.random() < 0.5
    spans = [rng.randint(1, 200_000) for _ in range(8)]
    twins = [party.hero(FIT=fit) for _ in range(2)]
    for twin, rests in zip(twins, (spans, [sum(spans)]), strict=True):
        party.change(twin, wounds=Wounds(damage=damage))
        for seconds in rests:
            party.do(r.Rest(targets=(twin,), seconds=seconds, complete=complete))
    assert party[twins[0]].wounds == party[twins[1]].wounds


def test_rest_settles_bleeding_first(party):
    barry = party.hero()
    party.hurt(barry, 70, 10)
    party.rest(barry, 1)
    assert "losing 4" in party.answer("yes", (1, 8, 3))
    assert (party.damage(barry), party[barry].wounds.bleeding) == (74, False)


def test_healing_fully_raises_even_the_dead(party):
    barry = party.hero()
    party.hurt(barry, 500)
    party.do(r.Heal(targets=(barry,)))
    assert party[barry].wounds == Wounds()


def test_first_aid_that_can_only_harm_is_confirmed_first(party):
    ann, barry = party.hero(name="Ann"), party.hero()
    party.hurt(barry, 3)
    # D10/3 + INT 5, less 5 for no kit, is 3 at best. Light wounds need 5.
    party.act(ann, "first aid", target=barry)
    assert "needs 5" in party.question.text and "3 at best" in party.question.text
    assert party.damage(barry) == 3
    party.answer("try", [10])
    assert party.damage(barry) == 3 + 2
