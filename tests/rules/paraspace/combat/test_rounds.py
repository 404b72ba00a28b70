import pytest

from rules.core import requests as r
from rules.errors import Refusal
from rules.paraspace.combat.action_count import actions_for
from rules.paraspace.combat.defence import defences_left
from tests.rules.paraspace.party import Party


@pytest.fixture
def party():
    return Party()


def test_the_initiative_table():
    results = (-7, 0, 1, 5, 6, 10, 11, 15, 16, 20, 21)
    assert [actions_for(result) for result in results] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]


def test_barry_and_the_thug_take_turns(party):
    barry, thug = party.hero(), party.hero(name="Thug")
    party.start(barry, thug, dice=[7, 3])
    assert [c.initiative for c in party.fight.combatants.values()] == [12, 8]
    assert party.order() == [barry, thug] * 3 + [barry]
    assert defences_left(party.scene(), party[thug]) == (3, 0)


def test_ties_go_to_q_and_then_to_repeated_roll_offs(party):
    a, b, quick = party.hero(name="A"), party.hero(name="B"), party.hero(name="C", Q=6)
    party.start(a, b, quick, dice=[5, 5, 4, 7, 7, 2, 9])
    assert party.order()[:3] == [quick, b, a]


def test_combat_reflexes_must_beat_every_foe(party):
    for die, free in ((8, 0), (9, 1)):
        party.characters = {}
        warrior, a, b = party.add("Warrior"), party.npc(name="A"), party.npc(name="B")
        party.start(warrior, a, b, dice=[1, 2, 10, die])
        assert (party.order().count(warrior), party.order()[0] == warrior) == (3 + free, free)
        assert defences_left(party.scene(), party[warrior])[0] == 3 + 2


def test_surprise_comes_before_initiative_and_its_wounds_count(party):
    scout, orc = party.add("Scout"), party.npc("Orc")
    party.start(scout, orc, surprised=[orc])
    assert party.order() == [scout]
    # 1 + 11 beats 5 by 7, for 22 damage: Mild and stunned. Then Initiative of 4 and 10 + 5 - 1.
    out = party.attack(scout, orc, 1, 1, 10)
    assert "must beat 5" in out and party.damage(orc) == 22
    assert [c.initiative for c in party.fight.combatants.values()] == [4, 14]
    assert party.fight.round == 1 and party.order() == [scout, orc, scout, orc, orc]


def test_an_ambusher_who_passes_ends_the_surprise(party):
    scout, orc = party.add("Scout"), party.npc("Orc")
    party.start(scout, orc, surprised=[orc])
    party.skip(5, 9)
    assert party.fight.round == 1 and party.order()[0] == orc


def test_a_stun_takes_one_action_even_next_round(party):
    barry, thug = party.hero(), party.hero(name="Thug")
    party.start(barry, thug, dice=[7, 3])
    while len(party.order()) > 1:
        party.skip()
    party.hurt(thug, 10, kind="blow")
    party.hurt(thug, 10, kind="blow")
    party.skip(1, 3)
    assert party.order() == [barry, thug, barry, thug, barry]


def test_a_stun_takes_a_held_action(party):
    barry, thug = party.hero(), party.hero(name="Thug")
    party.start(barry, thug, dice=[7, 3])
    party.do(r.Hold(who=barry))
    party.hurt(barry, 10, kind="blow")
    assert party.order().count(barry) == 3 and not party[barry].stance.stunned


def test_a_sprint_builds_up_and_slows_down(party):
    barry = party.hero()
    party.start(barry, dice=[10])
    moves = [party.act(barry, "Sprint") for _ in range(3)]
    with pytest.raises(Refusal, match="sprinting"):
        party.act(barry, "Aim")
    moves.append(party.act(barry, "Move"))
    assert [move.split("up to ")[1].split()[0] for move in moves] == ["4", "7.5", "7.5", "4"]


def test_luck_raises_initiative_before_acting(party):
    barry, thug = party.hero(LCK=2), party.hero(name="Thug")
    party.start(barry, thug, dice=[3, 6])
    party.act(barry, "Luck on Initiative")
    assert party.order() == [barry, thug] * 4 and party.stats(barry).scores["LCK"] == 1
    with pytest.raises(Refusal, match="once a Round"):
        party.act(barry, "Luck on Initiative")


def test_a_downed_goblin_is_skipped_until_healed(party):
    barry, goblin = party.hero(), party.npc()
    party.start(barry, goblin, dice=[7, 3])
    party.hurt(goblin, 61)
    party.skip()
    assert party.order()[0] == barry
    party.do(r.Heal(targets=(goblin,), amount="50"))
    party.skip()
    assert party.order()[0] == goblin


@pytest.mark.parametrize("leaving", ["ambusher", "victim"])
def test_removing_one_side_of_an_ambush_still_rolls_round_1(party, leaving):
    barry, thug, friend = party.hero(), party.npc(), party.hero(name="Ann")
    party.start(barry, thug, friend, surprised=[barry])
    party.do(r.Remove(targets=(thug if leaving == "ambusher" else barry,)), [5, 1])
    assert party.fight.round == 1 and party.fight.actions_left(friend) == 3
    assert all(slot.rank[0] > 0 for slot in party.fight.slots)
