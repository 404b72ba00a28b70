import pytest

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.paraspace.party import Party, page_text

SPECIALIST = {"Sword": 3, "Weapon / Shield Specialise (Sword)": 0}


def learner(xp=1000, skills=None, **scores):
    party = Party()
    barry = party.hero(skills, **scores)
    party.change(barry, xp=xp)
    return party, barry


@pytest.mark.parametrize(
    ("name", "given", "terms"),
    [
        ("DEF", {}, "300 XP, needs 60, 56%"),
        ("deftness", {"DEF": 6}, "350 XP, needs 70, 46%"),
        ("Luck", {}, "20 XP, needs 10, 100%"),
        ("LCK", {"LCK": 1}, "40 XP, needs 20, 96%"),
        ("Stealth", {"skills": {"Stealth": 3}}, "120 XP, needs 40, 76%"),
        ("Language (Spanish)", {}, "70 XP, needs 14, 100%"),
        ("Off Hand Proficiency (Knife)", {}, "140 XP, needs 28, 88%"),
        ("Weapon / Shield Specialise (Sword)", {"skills": {"Sword": 3}}, "100 XP, needs 20, 96%"),
        ("sword par", {"skills": SPECIALIST}, "30 XP, needs 10"),
        ("Sword RNG", {"skills": SPECIALIST}, "50 XP, needs 10"),
        ("init", {"skills": SPECIALIST}, "50 XP, needs 10"),
    ],
)
def test_costs_are_shown_before_anything_is_spent(name, given, terms):
    party, barry = learner(**given)
    party.do(r.Advance(who=barry, name=name))
    assert terms in party.question.text and party.choices() == ["Attempt", "Cancel"]
    assert party[barry].xp == 1000


@pytest.mark.parametrize(("face", "score"), [(45, 6), (44, 5), (100, 6)])
def test_the_xp_goes_either_way(face, score):
    party, barry = learner()
    party.do(r.Advance(who=barry, name="PH"))
    party.answer("attempt", [face])
    assert (party[barry].xp, party.stats(barry).scores["PH"]) == (700, score)
    assert party.stats(barry).kdv == 2 * score


@pytest.mark.parametrize(
    ("xp", "dice", "left", "base"),
    [
        (1000, [50] * 4, 1000 - 100 - 30 - 60 - 90, 3),
        (1000, [50, 50, 4], 810, 1),
        (150, [50, 50], 20, 1),
    ],
)
def test_a_chain_stops_at_a_failure_or_when_xp_runs_short(xp, dice, left, base):
    party, barry = learner(xp)
    party.do(r.Advance(who=barry, name="Climbing", to=3))
    party.answer("attempt", dice)
    assert (party[barry].xp, party[barry].training.skills["Climbing"]) == (left, base)


def test_a_chain_uses_the_learn_bonus_that_it_has_just_raised():
    party, barry = learner()
    party.do(r.Advance(who=barry, name="MND", to=7))
    party.answer("attempt", [45, 54])
    assert (party.stats(barry).scores["MND"], party.stats(barry).mep) == (7, 7)


def test_luck_saves_an_attempt():
    party, barry = learner(LCK=1)
    party.do(r.Advance(who=barry, name="Q"))
    assert "Failure" in party.answer("attempt", [40])
    assert "Success" in party.spend_luck(barry, "Attempt Roll for Q 6")
    assert (party[barry].xp, party.stats(barry).scores["LCK"]) == (700, 0)


@pytest.mark.parametrize(
    ("name", "given", "reason"),
    [
        ("DEF", {"xp": 299}, "costs 300 XP"),
        ("PH", {"PH": 11}, "cannot reach"),
        ("Surgery", {"skills": {"Medical": 1}}, "Medical at Base 2"),
        ("Language", {}, "needs a type"),
        ("Sword DMG", {"skills": {"Sword": 3}}, "must first learn"),
        ("Weapon / Shield Specialise (Sword)", {"skills": {"Sword": 2}}, "Sword at Base 3"),
        ("Navigation (Space)", {}, "no type of Navigation"),
    ],
)
def test_refusals(name, given, reason):
    party, barry = learner(**given)
    with pytest.raises(Refusal, match=reason):
        party.do(r.Advance(who=barry, name=name))


def test_options_list_only_what_is_affordable():
    party, barry = learner(120, {"Stealth": 3, "Notice": 5})
    text = page_text(party.system.advances(party.scene(), party[barry]))
    assert "**120 XP**, 76%: Stealth 4" in text and "Notice" not in text and "PH" not in text


def test_with_nothing_affordable_options_look_to_the_next_award():
    party, barry = learner(0, {"Stealth": 3, "Notice": 5})
    text = page_text(party.system.advances(party.scene(), party[barry]))
    assert "Nothing yet" in text and "**120 XP**, 76%: Stealth 4" in text and "Notice" not in text


def test_xp_cannot_be_wasted_on_fixed_damage():
    party, barry = learner(500, {"Gun, Pistol": 3, "Weapon / Shield Specialise (Gun, Pistol)": 0})
    with pytest.raises(Refusal, match="fixed damage"):
        party.do(r.Advance(who=barry, name="Gun, Pistol DMG"))
    text = page_text(party.system.advances(party.scene(), party[barry]))
    assert "Gun, Pistol INIT 1" in text and "DMG" not in text


def test_every_suggested_advance_can_be_attempted():
    party, barry = learner(9000, SPECIALIST | {"Language (Dutch)": 1})
    for typed in ("", "sword", "off hand", "weaponsmith", "nav", "language spanish"):
        found = party.system.suggest(party.scene(), "advance", party[barry], typed, {})
        assert found
        for label, name in found:
            name += " (Cats)" * ("add a type" in label)
            party.do(r.Advance(who=barry, name=name))
            assert f"**{name} " in party.question.text
