"""Spells and talents. A mage rolls at +10, and a dummy resists at +5."""

import pytest

from rules.core import requests as r
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book
from rules.paraspace.health.brackets import Bracket
from tests.rules.paraspace.party import Party, page_text


@pytest.fixture
def party():
    return Party()


def duel(party, *powers, **given):
    """The mage has Initiative 15 and four Actions, and the foe 6 and three."""
    zed, foe = party.mage(*powers, **given), party.dummy()
    party.change(foe, npc=True)
    party.start(zed, foe, dice=[10, 1])
    return zed, foe


@pytest.mark.parametrize(("die", "spent", "works"), [(6, 5, True), (5, 1, False)])
def test_success_pays_in_full_and_failure_pays_one(party, die, spent, works):
    zed = party.mage("Prodigy of Speed")
    party.cast(zed, "prodigy", die)
    assert (party.spent(zed), bool(party.effects(zed))) == (spent, works)
    assert party.stats(zed).initiative.total == 5 + 3 * works
    assert party.stats(zed).move(Bracket.Unhurt) == (8 + 5 * works, 15 + 5 * works)


def test_a_natural_one_fails_unless_luck_raises_it(party):
    zed = party.mage("Magic Sight", LCK=1)
    assert "**Failure** on a natural 1" in party.cast(zed, "Magic Sight", 1)
    assert "Success" in party.spend_luck(zed, "casting roll") and party.spent(zed) == 2


def test_wounds_count_against_casting(party):
    zed = party.mage("Shatter")
    party.hurt(zed, 41)
    assert "Failure" in party.cast(zed, "Shatter", 4) and "Success" in party.cast(zed, "Shatter", 5)


@pytest.mark.parametrize(("die", "armour"), [(9, True), (8, False)])
def test_a_tie_resists_and_the_mep_go_either_way(party, die, armour):
    zed, foe = party.mage("Foible"), party.dummy(gear=["Chain Mail Shirt"])
    party.cast(zed, "Foible", 4, die, on=foe)
    assert (bool(party.stats(foe).layers), party.spent(zed)) == (armour, 4)


def test_a_bolt_is_a_missile_that_meets_armour_and_dodges_but_not_resistance(party):
    zed = party.mage("Bolt of Power, Prevalent", skills={"Magical Strike": 4})
    foe = party.dummy(gear=["Soft Leather Jacket"])
    party.cast(zed, "bolt", 4, 7, on=foe, range="50 cm")
    assert party.damage(foe) == 50 - 10
    party.change(foe, defence="dodge")
    assert "dodges" in party.cast(zed, "bolt", 4, 5, 9, on=foe) and party.spent(zed) == 8
    with pytest.raises(Refusal, match="only 25 m"):
        party.cast(zed, "bolt", on=foe, range="26 m")


def test_a_defender_who_asks_keeps_the_casting_roll(party):
    zed, foe = duel(party, "Bolt of Power, Lesser")
    party.change(foe, defence="ask")
    party.cast(zed, "bolt", 2, on=foe)
    party.answer("none", [10])
    assert (party.damage(foe), party.spent(zed)) == (18, 3)


@pytest.mark.parametrize(("die", "bonus", "spent"), [(6, 7, 5), (4, 6, 5), (2, 5, 5), (1, 0, 1)])
def test_a_talent_falls_back_at_full_cost(party, die, bonus, spent):
    zed = party.mage("Aided Defence: Seven")
    party.cast(zed, "Aided Defence", die)
    assert (party.stats(zed).dodge.total, party.spent(zed)) == (5 + bonus, spent)


def test_one_path_replaces_itself_and_different_effects_add(party):
    zed = party.mage("Aided Strike: Four", "Aided Strike, Basic")
    for power in ("Aided Strike: Four", "Aided Strike, Basic", "Aided Strike, Basic"):
        party.cast(zed, power, 9)
    assert party.stats(zed).attacks[0].melee.bonus.total == 5 + 4 + 3
    party.cast(zed, "Aided Strike: One", 9, amount=2)
    assert party.stats(zed).attacks[0].melee.bonus.total == 5 + 2 + 3
    assert party.stats(zed).attacks[0].ranged.bonus.total == 5


def test_the_round_of_casting_is_the_first_of_twelve(party):
    zed, _ = duel(party, "Aided Defence, Basic")
    party.cast(zed, "Aided Defence", 9)
    while party.effects(zed):
        party.end_round()
    assert party.fight.round == 13


def test_mep_return_one_an_hour_and_short_waits_add_up(party):
    zed = party.mage("Magic Resistance")
    party.cast(zed, "Magic Resistance", 9)
    assert party.stats(zed).mr == 10
    for hours, spent, mr in ((0.5, 5, 10), (0.5, 4, 5), (2.75, 2, 5), (0.25, 1, 5), (9, 0, 5)):
        party.rest(zed, hours)
        assert (party.spent(zed), party.stats(zed).mr) == (spent, mr)


def test_the_last_mep_needs_confirming_and_is_for_good(party):
    zed, friend = party.mage("Magic Resistance", extra_mep=0), party.mage("Magic Resistance")
    party.cast(zed, "Magic Resistance")
    assert "last MEP" in party.question.text and party.spent(zed) == 0
    assert "Quiescent" in party.answer("spend", [9])
    party.rest(zed, 100)
    assert party.stats(zed).mr == 10
    for request in (r.Cast(who=zed, power="Magic Resistance"), r.Advance(who=zed, name="MEP")):
        with pytest.raises(Refusal, match="Quiescent"):
            party.do(request)
    assert "resists" in party.cast(friend, "Magic Resistance", 6, 6, on=zed)


def test_a_failure_with_the_last_mep_at_stake_costs_only_one(party):
    zed = party.mage("Magic Resistance", extra_mep=0)
    party.cast(zed, "Magic Resistance")
    party.answer("spend", [2])
    assert party.spent(zed) == 1
    with pytest.raises(Refusal, match="takes 5 MEP; Zed has 4"):
        party.cast(zed, "Magic Resistance")


def test_a_long_casting_is_rolled_on_its_last_action(party):
    zed, foe = duel(party, "Gibberish")
    assert "1 more Action" in party.cast(zed, "Gibberish", on=foe) and party.spent(zed) == 0
    party.skip(9, 1)
    assert party.effects(foe) == ["Gibberish"] and party.fight.actions_left(zed) == 2


@pytest.mark.parametrize("finish", ["pass", "cast"])
def test_a_caster_with_luck_takes_the_last_action_themselves(party, finish):
    zed, _ = duel(party, "Fly (spell)", LCK=1)
    party.cast(zed, "Fly")
    party.skip()
    party.do(r.Next(who=zed) if finish == "pass" else r.Cast(who=zed, power="Fly"), [2])
    assert party.spent(zed) == 1
    party.spend_luck(zed, "casting roll")
    assert (party.spent(zed), party.effects(zed)) == (6, ["Fly (spell)"])


def test_quick_cast_shortens_spells_but_not_talents(party):
    zed, _ = duel(party, "Illuminate", "Cloak of Shadows", skills={"Quick Cast": 0})
    assert "Success" in party.cast(zed, "Illuminate", 9)
    party.skip()
    assert "1 more Action" in party.cast(zed, "Cloak of Shadows")


def test_a_stun_ends_a_casting_for_one_mep_but_stopping_is_free(party):
    zed, _ = duel(party, "Illuminate")
    party.cast(zed, "Illuminate")
    party.act(zed, "Stop")
    party.skip()
    party.cast(zed, "Illuminate")
    assert "interrupted" in party.hurt(zed, 10, kind="blow")
    assert (party.spent(zed), party[zed].stance.magic_task) == (1, None)


@pytest.mark.parametrize(("answer", "dice", "left"), [("drop", [9], 3), ("stow", [], 3)])
def test_in_a_fight_a_spell_offers_to_empty_the_hands(party, answer, dice, left):
    zed, _ = duel(party, "Magic Sight", "Aided Strike: One", gear=["Dagger, Combat"])
    party.cast(zed, "Magic Sight")
    assert party.choices() == ["Put away (1 Action)", "Drop (free)", "Cancel"]
    party.answer(answer, dice)
    assert (party[zed].belongings.main, party.fight.actions_left(zed)) == ("", left)
    assert bool(party[zed].stance.grounded) == bool(party.effects(zed)) == (answer == "drop")
    party.skip(*[9][: answer == "stow"])
    assert party.effects(zed) == ["Magic Sight"]


def test_orders_stow_cast_and_then_attack_but_keep_the_last_mep(party):
    zed, foe = duel(party, "Bolt of Power, Lesser", gear=["Dagger, Combat"], extra_mep=1)
    party.do(r.GiveOrders(targets=(foe,), actions="pass", repeat=True), gm=True)
    text = party.do(r.GiveOrders(targets=(zed,), actions="cast bolt, cast bolt"), [9, 10])
    assert party.damage(foe) == 18 and "puts away" in text and "last MEP" in text


def test_knockout_fells_disarms_and_hurts_past_armour(party):
    zed, foe = party.mage("Knockout"), party.dummy(gear=["Staff", "Chain Mail Shirt"], PH=10)
    party.cast(zed, "Knockout", 9, 1, 50, on=foe)
    assert (party.damage(foe), party[foe].wounds.unconscious, party[foe].belongings.main) == (
        17,
        300,
        "",
    )
    with pytest.raises(Refusal, match="at most twice"):
        party.cast(zed, "Knockout", on=party.dummy(PH=11))


def test_gibberish_stops_spells_but_not_talents_until_language_lifts_it(party):
    zed, rival = party.mage("Gibberish", "Language (spell)"), party.mage("Espy", "Astral Body")
    party.cast(zed, "Gibberish", 9, 1, on=rival)
    with pytest.raises(Refusal, match="cannot form words"):
        party.cast(rival, "Espy")
    party.cast(rival, "Astral Body", 9)
    party.cast(zed, "Language", 9, on=rival)
    assert "Success" in party.cast(rival, "Espy", 9)


def test_a_flash_blinds_each_foe_who_fails_to_resist(party):
    zed, one, two = party.mage("Blinding Flash"), party.npc(name="A"), party.npc(name="B")
    party.start(zed, one, two, dice=[10, 2, 1])
    party.cast(zed, "flash", 2, 1, 10)
    assert (party.effects(one), party.effects(two)) == (["Blinding Flash"], [])
    assert "must beat 5" in party.attack(zed, one, 1, gm=True)


def test_magic_armour_is_a_separate_layer_with_no_gaps(party):
    zed = party.mage("Magic Armour", gear=["Soft Leather Jacket"], FIT=95, PH=100)
    party.cast(zed, "Magic Armour", 9)
    assert "AC 25c, TOU 50; AC 14, TOU 10" in page_text(
        party.system.sheet(party.scene(), party[zed])
    )
    party.attack(party.dummy(PH=30), zed, 10, modifier="+25")
    assert party.damage(zed) == 90 - 50


def test_target_helps_missiles_only(party):
    zed, foe = party.mage("Target", "Bolt of Power, Lesser"), party.dummy()
    party.cast(zed, "Target", 9, 1, on=foe)
    assert "hits" in party.cast(zed, "bolt", 9, 1, on=foe) and "misses" in party.attack(zed, foe, 1)


def test_ranged_weapon_strikes_from_afar_and_can_only_be_dodged(party):
    zed = party.mage("Ranged Weapon", skills={"Knife": 3}, gear=["Dagger, Combat"])
    foe = party.dummy(gear=["Wooden, Small"])
    party.cast(zed, "Ranged Weapon", 9)
    party.change(foe, defence="dodge")
    assert "-5 from afar` = **10**" in party.attack(zed, foe, 5, 10, range="30 cm")
    party.change(foe, defence="parry")
    assert "No defence" in party.attack(zed, foe, 5)
    assert "Parry" in party.attack(zed, foe, 5, 5, range="melee")
    with pytest.raises(Refusal, match="out of reach"):
        party.attack(zed, foe, range="31 cm")


def test_camouflage_sets_the_tn_until_they_move(party):
    zed, foe = party.mage("Camouflage"), party.dummy()
    party.cast(zed, "Camouflage", 9)
    assert "cover (26)" in party.check(foe, "Notice", "", 5, against=zed)
    assert "cover (22)" in party.check(foe, "Look", "", 5, against=zed)
    assert "Camouflage ends" in party.attack(zed, foe, 1)


def test_alertness_cancels_one_surprise(party):
    zed, foe = party.mage("Alertness"), party.npc()
    party.cast(zed, "Alertness", 9)
    party.rest(zed, 1000)
    assert "forewarned" in party.start(zed, foe, dice=[10, 1], surprised=[zed])
    assert party.order()[0] == zed and not party.effects(zed)


def test_immunity_stops_poison(party):
    zed = party.mage("Immune to Poison")
    party.cast(zed, "Immune", 9)
    assert "immune" in party.hurt(zed, 30, kind="poison") and party.damage(zed) == 0


def test_a_foe_resists_even_a_kindly_spell(party):
    zed, foe = duel(party, "Aided Strike, Basic")
    assert "resists" in party.cast(zed, "Aided Strike", 2, 7, on=foe)


def test_shadows_count_when_named_and_merging_stops_plain_weapons(party):
    zed, foe = party.mage("Shadow Jump", skills={"Stealth": 0}), party.dummy()
    party.cast(zed, "Shadow Jump", 10)
    assert "**10**" in party.check(zed, "Stealth", "", 5)
    assert "**20**" in party.check(zed, "Stealth", "", 5, modifier="shadows")
    assert "passes straight through" in party.attack(foe, zed)
    assert "hits" in party.attack(foe, zed, 6, modifier="magical")
    with pytest.raises(Refusal, match="incorporeal"):
        party.attack(zed, foe)
    party.act(zed, "Change form")
    assert "hits" in party.attack(zed, foe, 6)
    assert "ends" in party.act(zed, "Dismiss") and not party.effects(zed)


def test_concentration_survives_a_penalty_until_it_drops_below_the_tn(party):
    zed, foe = party.mage("Basic Read"), party.dummy()
    party.cast(zed, "Basic Read", 3, 1, on=foe)
    assert "holds" in party.act(zed, "Keep concentrating", modifier="-3")
    assert "broken" in party.act(zed, "Keep concentrating", modifier="-1") and not party.effects(
        zed
    )
    party.cast(zed, "Basic Read", 3, 1, on=foe)
    assert "Basic Read ends" in party.hurt(zed, 10, kind="blow")


@pytest.mark.parametrize(("die", "hours", "chance"), [(3, 1, 94), (2, 1, 86), (3, 0, 86)])
def test_a_finished_read_adds_their_base_to_one_attempt(party, die, hours, chance):
    zed, sage = party.mage("Basic Read"), party.hero({"Chemistry": 8})
    party.change(zed, xp=1000)
    party.cast(zed, "Basic Read", die, 1, on=sage)
    party.rest(zed, hours)
    for expected in (chance, 86):
        party.do(r.Advance(who=zed, name="Chemistry"))
        assert f"needs 30, {expected}%" in party.question.text
        party.answer("attempt", [1])


def test_an_npcs_energy_and_bonuses_stay_secret(party):
    lich, barry = party.npc(figures="thaumaturgy 11, spell Foible"), party.dummy()
    text = party.cast(lich, "Foible", 5, 1, on=barry, gm=True)
    assert "= **16**" in text and "MEP" not in text and "+11" not in text
    assert "4 MEP spent, 1 left" in party.gm_text


@pytest.mark.parametrize(
    ("power", "given", "reason"),
    [
        ("Scrying", {}, "has not mastered Scrying"),
        ("Foible", {}, "Name one other"),
        ("Magic Armour", {"on": 2}, "someone else"),
        ("Foible", {"on": 2, "modifier": "willing"}, "Only a GM"),
        ("Foible", {"on": 2, "amount": 2}, "does not vary"),
        ("Alertness", {"on": 2, "range": "20 m"}, "needs a touch"),
        ("Smite Undead", {}, "still latent"),
        ("Howl", {}, "at Base 6"),
    ],
)
def test_refusals(party, power, given, reason):
    abilities = {"Smite Undead": None, "Animal Totem (Wolf)": 5}
    zed, _ = party.mage("Foible", "Magic Armour", "Alertness", abilities=abilities), party.dummy()
    with pytest.raises(Refusal, match=reason):
        party.cast(zed, power, **given)


def test_a_homebrew_spell_plays_by_its_fields(party):
    effect = {"bolt": 20, "modifiers": {"All Rolls": -2, "stealth": -3}}
    frost = {"name": "Frost", "base_xp": 9, "mep": 2, "tn": 10, "target": "victim", "actions": 3}
    party.book = Book([{"spells": [frost | {"duration": "2 rounds", "effect": effect}]}])
    zed, foe = duel(party)
    party.do(r.SetField(who=zed, field="spell", value="frost"), gm=True)
    party.change(foe, defence="ask")
    party.cast(zed, "Frost", on=foe)
    party.skip()
    party.skip()
    party.cast(zed, "Frost", 5)
    party.answer("none", [10])
    assert party.damage(foe) == 10 and party[foe].effects[0].modifiers == {
        "all rolls": -2,
        "Stealth": -3,
    }


def duel_with_homebrew(party, **fields):
    spell = {"name": "Hex", "base_xp": 9, "mep": 2, "tn": 10, "target": "victim"}
    party.book = Book([{"spells": [spell | fields]}])
    zed, foe = duel(party)
    party.do(r.SetField(who=zed, field="spell", value="Hex"), gm=True)
    return zed, foe


def test_a_spell_that_takes_concentration_can_knock_out(party):
    effect = {"knocks_out": True}
    zed, foe = duel_with_homebrew(party, duration="1 minute", concentration=True, effect=effect)
    party.cast(zed, "Hex", 10, 1, on=foe)
    assert party[foe].wounds.unconscious == 60


def test_a_bolt_that_kills_leaves_no_effect_on_the_body(party):
    effect = {"bolt": 9000, "flags": ["blind"]}
    zed, foe = duel_with_homebrew(party, duration="1 minute", effect=effect)
    party.cast(zed, "Hex", 10, 10, on=foe)
    assert party.damage(foe) > 1200 and not party[foe].effects


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"effect": {"modifiers": {"MR": 1}}}, "needs a `duration`"),
        ({"duration": "1 hour", "effect": {"modifiers": {"luckiness": 1}}}, "is not a skill"),
        ({"duration": "a while"}, "not a length of time"),
        ({"effect": {"damage": "2d"}}, "damage"),
        ({"effect": {"bolt": 5}}, "target: victim"),
        ({"name": "Stealth"}, "share its name"),
    ],
)
def test_a_homebrew_spell_that_could_not_be_played_is_refused(change, complaint):
    with pytest.raises(Refusal, match=complaint):
        Book([{"spells": [{"name": "Frost", "base_xp": 9, "mep": 2, "tn": 10} | change]}])
