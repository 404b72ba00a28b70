import pytest
from msgspec.structs import replace

from rules.core import requests as r
from rules.errors import Refusal
from rules.paraspace.checks.roll import find_roll
from tests.rules.paraspace.party import BOOK, Party

WOLF, SPIDER = "Animal Totem (Wolf)", "Animal Totem (Spider)"


@pytest.fixture
def party():
    return Party()


@pytest.mark.parametrize(
    ("ability", "base", "bonuses"),
    [
        (SPIDER, 0, {"Climbing": 0}),
        (SPIDER, 1, {"Climbing": 1, "Notice": 0}),
        (SPIDER, 2, {"Climbing": 2, "Notice": 1, "PER": 1, "Stealth": 0}),
        (SPIDER, 5, {"Tracking": 3, "Combat Reflexes": 3, "Stealth": 3, "INT": 0}),
        (WOLF, 1, {"Odour Scenting": 1, "Notice": 0, "Listen": 0}),
        (WOLF, 7, {"Odour Scenting": 7, "Notice": 4, "Listen": 4}),
        ("Enhanced Hearing", 3, {"Listen": 3, "Notice": 2, "Look": 0}),
        ("Enhanced Vision", 1, {"Look": 1, "Notice": 1}),
    ],
)
def test_what_abilities_add_to_checks(party, ability, base, bonuses):
    zed = party[party.mage(abilities={ability: base}, skills={"Combat Reflexes": 0})]
    assert {name: find_roll(BOOK, zed, name).bonus.total - 5 for name in bonuses} == bonuses


def test_what_abilities_add_to_figures(party):
    bases = {"Amazing Speed": 2, "Amazing Stability": 2, WOLF: 5, "Improved Initiative": 4}
    bases["Marksman (ability)"] = 3
    skills = {"Combat Stance": 3, "Sprint": 1, "Toughness": 5}
    stats = party.stats(party.mage(abilities=bases, skills=skills))
    assert (stats.mps, stats.kdv, stats.initiative.total) == (5 + 1 + 2 + 3, 20, 9)
    assert stats.bracket_tops[1:] == (28, 51, 74, 97, 120, 143)
    fist = stats.attacks[0]
    assert (fist.ranged.bonus.total, fist.melee.bonus.total) == (8, 5)


def test_a_latent_ability_does_nothing(party):
    assert party.stats(party.mage(abilities={"Amazing Speed": None})).mps == 5


def test_regeneration_follows_bleeding_and_spares_burns(party):
    zed = party.mage(abilities={"Regeneration": 3}, skills={"Combat Stance": 50})
    party.hurt(zed, 10, kind="fire")
    party.hurt(zed, 51, 10)
    party.start(zed, dice=[1])
    party.end_round(4, 1)
    assert (party.damage(zed), party[zed].wounds.bleeding) == (61 + 2 - 3, False)
    party.do(r.End())
    party.rest(zed, 0.1)
    assert party.damage(zed) == 10
    party.hurt(zed, 111)
    party.rest(zed, 1)
    assert party.damage(zed) == 121


@pytest.mark.parametrize(
    ("short", "effects", "damage"),
    [
        *((0, [], 0), (1, ["Restrained"], 0), (2, ["Restrained"], 0)),
        *((3, ["Restrained", "Turned"], 0), (4, ["Restrained", "Turned"], 0)),
        *((5, [], 50), (6, [], 50), (7, [], 100), (10, [], 100), (11, [], 150), (15, [], 150)),
    ],
)
def test_the_smite_table(party, short, effects, damage):
    zed = party.mage(abilities={"Smite Undead": 4})
    zombie = party.npc(name="Zombie 1", figures="bracket 500, mr 9, armour special")
    party.cast(zed, "smite", 1, 1, on=zombie, modifier=f"{short:+}", gm=True)
    assert (party.effects(zombie), party.damage(zombie), party.spent(zed)) == (effects, damage, 0)


def test_a_smite_can_turn_instead_and_destroys_at_16(party):
    zed, ghost = (
        party.mage(abilities={"Smite Spirits": 12}),
        party.npc(figures="mr 5, nature spirit"),
    )
    assert "Turned (15 minutes)" in party.cast(
        zed, "smite", 4, 1, on=ghost, modifier="turn", gm=True
    )
    assert "destroyed" in party.cast(zed, "smite", 5, 1, on=ghost, modifier="turn", gm=True)
    assert party.system.condition(BOOK, party[ghost]).dead


def test_a_smite_finds_only_its_prey_once_a_round(party):
    zed, barry = party.mage(abilities={"Smite Undead": 0}), party.dummy()
    bones, goblin = party.npc(name="Skeleton", figures="mr 5"), party.npc(name="Goblin")
    party.start(zed, barry, bones, goblin, dice=[10, 1, 6, 2])
    with pytest.raises(Refusal, match="nothing to smite"):
        party.cast(zed, "smite", on=goblin)
    party.cast(zed, "smite", 2, 1)
    with pytest.raises(Refusal, match="once a Round"):
        party.cast(zed, "smite", gm=True)
    with pytest.raises(Refusal, match="dare not"):
        party.attack(bones, zed, gm=True)
    assert party.system.tactic(
        party.scene(), r.Attack(who=bones, targets=(zed,)), None
    ).targets == (barry,)
    assert "Restrained ends" in party.attack(zed, bones, gm=True)


def test_each_smiter_is_feared_until_they_attack(party):
    zed, pax = (party.mage(abilities={"Smite Undead": 0}) for _ in range(2))
    bones = party.npc(name="Skeleton", figures="mr 5")
    for smiter in (zed, pax):
        party.cast(smiter, "smite", 2, 1, on=bones, gm=True)
    with pytest.raises(Refusal, match="dare not"):
        party.attack(bones, zed, gm=True)
    party.attack(pax, bones, 1, gm=True)
    party.attack(bones, pax, 1, gm=True)
    with pytest.raises(Refusal, match="dare not"):
        party.attack(bones, zed, gm=True)


def test_the_turned_lose_their_actions(party):
    zed, bones = (
        party.mage(abilities={"Smite Undead": 0}),
        party.npc(name="Skeleton", figures="mr 5"),
    )
    party.start(zed, bones, dice=[10, 1])
    party.cast(zed, "smite", 4, 1)
    assert party.order()[0] == zed and party.fight.actions_left(zed) == 3


def test_a_venomous_bite_and_its_doses(party):
    zed, foe = party.mage(abilities={SPIDER: 8}), party.hero({"Combat Stance": 9}, PH=95)
    party.cast(zed, "spider poison", 1, on=foe)
    assert not party[zed].magic.used
    party.cast(zed, "spider poison", 6, 7, on=foe)
    assert (party.damage(foe), party[foe].wounds.unconscious) == (3, 180)
    for _ in range(7):
        party.cast(zed, "spider poison", 1, 10, on=foe)
    with pytest.raises(Refusal, match="returns in 1 hour"):
        party.cast(zed, "spider poison", on=foe)
    party.rest(zed, 1)
    assert "hits" in party.cast(zed, "spider poison", 1, 10, on=foe)


def test_a_web_holds_until_ph_20_breaks_it(party):
    zed, foe = party.mage(abilities={SPIDER: 5}, skills={"Silk Strike": 2}), party.dummy(PH=10)
    party.cast(zed, "web", 4, on=foe, range="25 m")
    assert "Failure" in party.act(foe, "Break free", 9) and party.damage(foe) == 0
    assert "Spider Web ends" in party.act(foe, "Break free", 10)


def test_a_howl_calls_spirits_that_only_magic_harms(party):
    zed, foe = party.mage(abilities={WOLF: 7}), party.dummy()
    party.change(foe, npc=True)
    assert "4 Wolf Spirits" in party.cast(zed, "howl")
    party.start(zed, foe, dice=[10, 1])
    party.cast(zed, "howl")
    pack = [who for who in party.fight.combatants if who not in (zed, foe)]
    assert [party.fight.combatants[who].side for who in pack] == ["Players"] * 4
    assert "passes straight through" in party.attack(foe, pack[0], gm=True)
    party.hurt(pack[0], 91)
    party.do(r.End())
    assert "Howl of the Wolf ends" in party.rest(zed, 7 * 24)
    assert "3 Wolf Spirits" in party.cast(zed, "howl")
    with pytest.raises(Refusal, match="returns in 23 days"):
        party.cast(zed, "howl")


@pytest.mark.parametrize("dismissed", [True, False])
def test_spirits_leave_the_fight_when_their_howl_ends(party, dismissed):
    zed, foe = party.mage(abilities={WOLF: 6}), party.dummy()
    party.cast(zed, "howl")
    party.start(zed, foe, dice=[10, 1])
    party.cast(zed, "howl")
    if dismissed:
        assert "leaves the fight" in party.act(zed, "Dismiss")
    else:
        party.change(zed, effects=(replace(party[zed].effects[0], seconds=1),))
        while party.fight.round == 1:
            party.skip()
    assert list(party.fight.combatants) == [zed, foe]


def test_a_howl_takes_five_actions(party):
    zed = party.mage(abilities={WOLF: 6, "Improved Initiative": 10})
    party.start(zed, dice=[10])
    party.cast(zed, "howl")
    assert len(party.fight.combatants) == 4 and party.fight.actions_left(zed) == 1


@pytest.mark.parametrize("hidden", [False, True])
def test_a_smiters_spell_ends_the_fear_of_all_whom_it_catches(party, hidden):
    zed = party.mage("Blinding Flash", abilities={"Smite Undead": 0})
    bones, goblin = party.npc(name="Skeleton", figures="mr 5"), party.npc(name="Goblin")
    party.start(zed, bones, goblin, dice=[10, 1, 2])
    party.cast(zed, "smite", 2, 1)
    assert party.effects(bones) == ["Restrained"]
    party.change(bones, hidden=hidden)
    party.cast(zed, "Blinding Flash", 9, 1, 1, gm=True)
    assert party.effects(bones) == ["Blinding Flash"]
