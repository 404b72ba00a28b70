"""Telluric magic. A mage harvests at +10."""

import pytest

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.paraspace.party import Party

PATCH, POULTICE = "Potion of Wound Patching", "Poultice of Heal Serious Wound"
PASTE, BLOOD = "Damaging Paste (25)", "Blood of the Mighty"


@pytest.fixture
def party():
    return Party()


def brewer(party, recipe=PATCH, **given):
    zed = party.mage(recipe, **given)
    party.change(zed, xp=100)
    party.gear(zed, "add", "funds", gm=True, quantity=500)
    party.cast(zed, recipe)
    party.answer("brew")
    return zed


@pytest.mark.parametrize(
    ("margin", "doses"),
    [(-1, 0), (0, 1), (3, 1), (4, 2), (6, 2), (7, 3), (10, 3), (11, 4), (15, 4), (16, 5), (21, 6)],
)
def test_the_harvest_table(party, margin, doses):
    zed = brewer(party)
    assert (party[zed].xp, party[zed].belongings.funds, party.spent(zed)) == (86, 45000, 1)
    assert "ready to harvest" in party.rest(zed, 168)
    party.act(zed, "Harvest", 5, modifier=f"{margin - 7:+}")
    assert party[zed].belongings.items.get(PATCH, 0) == doses and not party[zed].magic.batches


def test_a_natural_one_spoils_the_harvest(party):
    zed = brewer(party)
    party.rest(zed, 168)
    assert "Failure" in party.act(zed, "Harvest", 1)


def test_batches_are_limited_by_int_and_need_tending(party):
    zed = brewer(party, INT=1)
    with pytest.raises(Refusal, match="no more than 1"):
        party.act(zed, "Brew")
    party.hurt(zed, 24 * 60, kind="knockout")
    assert "spoils" in party.rest(zed, 168) and not party[zed].magic.batches


def test_healing_works_within_its_bracket_and_once_for_each_wound(party):
    barry = party.dummy(gear={"Potion of Heal Light Wound": 3, PATCH: 2})
    party.hurt(barry, 215)
    with pytest.raises(Refusal, match="cannot heal Mild"):
        party.use(barry, "heal light")
    for item in ("patching", "patching", "heal light"):
        party.use(barry, item)
    assert party.damage(barry) == 170
    with pytest.raises(Refusal, match="already done"):
        party.use(barry, "heal light")
    party.hurt(barry, 1)
    party.use(barry, "heal light")
    assert party.damage(barry) == 146 and party[barry].belongings.items == {
        "Potion of Heal Light Wound": 1
    }


def test_any_healing_dose_stops_bleeding(party):
    barry = party.hero(gear=["Potion of Heal Light Wound"])
    party.hurt(barry, 70, 10)
    party.use(barry, "light")
    assert (party.damage(barry), party[barry].wounds.bleeding) == (70, False)


def test_a_poultice_heals_after_an_hour(party):
    barry = party.hero(gear=[POULTICE])
    party.hurt(barry, 80, 10)
    party.use(barry, "poultice")
    party.rest(barry, 0.5)
    assert (party.damage(barry), party[barry].wounds.bleeding) == (80, False)
    party.rest(barry, 1.5)
    assert party.damage(barry) == 0 and not party.effects(barry)


def test_a_poultice_goes_stale_in_a_month_whoever_holds_it(party):
    zed, barry = brewer(party, POULTICE), party.hero()
    party.rest(zed, 336)
    party.act(zed, "Harvest", 8)
    party.rest(zed, 29 * 24)
    party.gear(zed, "give", "poultice", barry)
    assert "stale" in party.rest(barry, 24) and party[zed].belongings.items == {POULTICE: 1}
    assert "Sick (-5 all rolls, 1 day)" in party.use(barry, "poultice")


def test_temporary_dp_go_first_and_vanish(party):
    barry = party.hero(gear=[BLOOD])
    party.use(barry, "blood")
    for amount, damage in ((30, 0), (30, 10)):
        party.hurt(barry, amount)
        assert party.damage(barry) == damage
    party.rest(barry, 1 / 60)
    assert party.damage(barry) == 10 and not party.effects(barry)


def drinking(party):
    barry, foe = party.hero(gear=[BLOOD], defence="dodge"), party.dummy()
    party.start(barry, foe, dice=[10, 6])
    party.use(barry, "blood")
    return barry, foe


def test_drinking_takes_two_undefended_actions_and_works_from_the_next(party):
    barry, foe = drinking(party)
    text = party.attack(foe, barry, 1)
    assert "No defence" in text and "drinks" in text and not party.effects(barry)
    party.skip()
    assert party.effects(barry) == [BLOOD] and party.fight.actions_left(barry) == 2


def test_a_stun_leaves_a_potion_half_drunk(party):
    barry, _ = drinking(party)
    assert "Sick (-5 all rolls, 6 Rounds)" in party.hurt(barry, 10, kind="blow")
    assert not party[barry].belongings.items


def test_paste_needs_a_real_wound_and_burns_on_the_second_action(party):
    barry = party.hero({"Knife": 3}, ["Dagger, Combat", PASTE])
    foe = party.hero({"Combat Stance": 100}, name="Thug", FIT=45)
    party.use(barry, "paste")
    party.start(barry, foe, dice=[10, 6])
    party.attack(barry, foe, 2)
    party.skip()
    assert "gets into" in party.attack(barry, foe, 7) and party.damage(foe) == 10 + 20
    party.skip()
    party.skip()
    assert party.damage(foe) == 55 and party[barry].belongings.coating is None


def test_truth_is_resisted_against_the_harvests_result(party):
    zed, foe = brewer(party, "Potion of Truth"), party.dummy(MND=10)
    party.rest(zed, 336)
    party.act(zed, "Harvest", 10, modifier="+1")
    assert "Magic Resistance against 21" in party.use(zed, "truth", 10, on=foe)
    assert party.effects(foe) == ["Potion of Truth"]


def test_the_quiescent_resist_a_dose_that_would_help(party):
    barry = party.hero(gear=[PATCH])
    party.do(r.SetField(who=barry, field="quiescent", value="yes"), gm=True)
    party.hurt(barry, 10)
    assert "resists" in party.use(barry, "patch", 1) and party.damage(barry) == 10


@pytest.mark.parametrize(
    ("item", "on", "reason"),
    [
        ("staff", 0, "no use"),
        ("oil", 0, "an hour"),
        ("truth", 2, "hold still"),
        ("patch", 0, "unhurt"),
    ],
)
def test_refusals(party, item, on, reason):
    barry = party.hero(gear=["Staff", "Oil of Magic Resistance", "Potion of Truth", PATCH])
    party.start(barry, party.npc(), dice=[10, 1])
    with pytest.raises(Refusal, match=reason):
        party.use(barry, item, on=on)
