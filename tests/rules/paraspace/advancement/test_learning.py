"""Mastering magic, teachers and Progression Maps."""

import pytest
from msgspec.structs import replace

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.paraspace.party import Party, data, follow_map, page_text


@pytest.fixture
def party():
    return Party()


def student(party, *powers, xp=1000, **given):
    zed = party.mage(*powers, **given)
    party.change(zed, xp=xp)
    party.gear(zed, "add", "funds", gm=True, quantity=500)
    return zed


def advance(party, who, name, *dice, teacher=None, to=None):
    party.do(r.Advance(who=who, name=name, to=to, targets=(teacher,) if teacher else ()))
    return party.question.text + party.answer("attempt", dice)


@pytest.mark.parametrize(("die", "spells"), [(4, ("Foible",)), (3, ())])
def test_a_spell_costs_xp_and_un_either_way_but_no_mep(party, die, spells):
    zed = student(party)
    party.hurt(zed, 50)
    assert "130 XP and 400 un, needs 14, 70%" in advance(party, zed, "foible", die)
    assert (party[zed].xp, party[zed].belongings.funds, party.spent(zed)) == (870, 10000, 0)
    assert party[zed].training.spells == spells


def test_a_paths_name_means_its_next_talent(party):
    zed = student(party, "Haze of Shadows")
    assert "Veil of Shadows" in advance(party, zed, "shadow meld", 5)


def test_each_failure_to_manifest_adds_ten(party):
    zed = student(party, abilities={"Regeneration": None})
    assert "84%" in advance(party, zed, "regen", 16)
    assert "94%" in advance(party, zed, "regen", 6)
    advance(party, zed, "regen", 1)
    training = party[zed].training
    assert (party[zed].xp, training.abilities, training.latent) == (40, {"Regeneration": 0}, {})


def test_powers_open_their_skills(party):
    zed = student(party, "Blast of Power: Elementary", abilities={"Fly (ability)": 0})
    assert all("Success" in advance(party, zed, name, 99) for name in ("Magical Strike", "Fly"))


@pytest.mark.parametrize(
    ("name", "given", "reason"),
    [
        ("Fly (spell)", {}, "also costs 600 un"),
        ("Aided Strike: Three", {}, "Aided Strike: Two comes first"),
        ("Aided Strike: One", {}, "already mastered"),
        ("Astral Body", {"skills": {"Inherent Magic": 1}}, "no more paths"),
        ("Astral Body", {"PER": 1, "MND": 1, "INT": 2}, "which is 1"),
        ("Regeneration", {}, "not latent"),
        ("Magical Strike", {}, "rolls to strike"),
        ("Silk Strike", {"abilities": {"Animal Totem (Spider)": 4}}, "at Base 5"),
        ("Potion of Truth", {"skills": {"Arcane Magic (Telluric)": 1}}, "cannot reach"),
    ],
)
def test_refusals(party, name, given, reason):
    zed = student(party, "Aided Strike: One", **given)
    with pytest.raises(Refusal, match=reason):
        party.do(r.Advance(who=zed, name=name))


def test_magic_needs_its_skill(party):
    with pytest.raises(Refusal, match="Thaumaturgy"):
        party.do(r.Advance(who=party.add("Warrior", xp=999), name="Knockout"))


def test_literacy_is_offered_as_a_second_way_to_attempt(party):
    zed = student(party, "Literacy (spell)")
    party.cast(zed, "Literacy", 9)
    party.do(r.Advance(who=zed, name="Thaumaturgy"))
    assert party.choices() == ["Attempt", "+5 studying arcane writing", "Cancel"]
    assert "Success" in party.answer("0", [40])


def test_a_teacher_lowers_the_cost_and_raises_the_roll_for_each_level(party):
    zed = student(party, skills={"Stealth": 3})
    ann = party.hero({"Stealth": 5, "Teaching": 2}, name="Ann")
    # The bonus is D10 + 7, + 10 - 3 and then + 10 - 4.
    text = advance(party, zed, "Stealth", 6, 5, 1, 20, teacher=ann, to=5)
    assert "96 to 105 XP, needs 40" in text and "Stealth 5: **Failure**" in text
    assert (party[zed].xp, party[zed].training.skills["Stealth"]) == (1000 - 100 - 136, 4)


def test_a_lesson_can_be_free_or_worse_than_none(party):
    zed = student(party, skills={"Stealth": 9, "Dodge": 0})
    ace = party.hero({"Dodge": 30}, name="Ace")
    poor = party.hero({"Stealth": 3}, name="Dolt", CHA=1, DEF=1)
    advance(party, zed, "Dodge", 1, 1, teacher=ace)
    assert party[zed].xp == 1000
    advance(party, zed, "Stealth", 1, 88, teacher=poor)
    assert (party[zed].xp, party[zed].training.skills["Stealth"]) == (696, 9)


@pytest.mark.parametrize(
    ("name", "xp", "reason"),
    [("Jump", 999, "at Base 3"), ("DEF", 999, "Only a skill"), ("Stealth", 136, "up to 137")],
)
def test_what_cannot_be_taught(party, name, xp, reason):
    zed, ann = student(party, xp=xp), party.hero({"Stealth": 3, "Jump": 2})
    with pytest.raises(Refusal, match=reason):
        party.do(r.Advance(who=zed, name=name, targets=(ann,)))


@pytest.mark.parametrize(("archetype", "costs"), data("printed.yaml")["maps"].items())
def test_each_archetype_can_follow_its_whole_map(archetype, costs):
    assert follow_map(archetype) == costs


def test_anyone_may_pick_a_map_and_its_next_step_is_suggested_first(party):
    barry = party.hero()
    party.do(r.SetField(who=barry, field="map", value="scout"))
    assert "Trap Craft · **150 XP**" in page_text(
        party.system.advances(party.scene(), party[barry])
    )
    assert (
        party.system.suggest(party.scene(), "advance", party[barry], "", {})[0][1] == "Trap Craft"
    )


def test_every_suggestion_for_a_mage_can_be_attempted(party):
    zed = student(party, "Aided Strike: One", xp=9000, abilities={"Marksman (ability)": None})
    party.gear(zed, "add", "funds", gm=True, quantity=500)
    for typed in ("", "aided", "fly", "marks", "potion", "mep", "lit"):
        for label, name in party.system.suggest(party.scene(), "advance", party[zed], typed, {}):
            assert ("add a type" in label) == ("…" in name)
            name = name.replace("…", "Cats")
            party.do(r.Advance(who=zed, name=name))
            assert f"**{name}" in party.question.text


def test_a_mind_read_counts_wherever_the_chance_is_shown(party):
    zed = student(party, skills={"Stealth": 6}, PER=5, MND=5, INT=5)
    party.change(zed, magic=replace(party[zed].magic, gleaned={"Stealth": 9}))
    # TN 70, less a Learn Bonus of 15 and the 9, needs 46 or more.
    assert "55%: Stealth 7" in page_text(party.system.advances(party.scene(), party[zed]))
    assert "55%" in party.system.suggest(party.scene(), "advance", party[zed], "Stealth", {})[0][0]
    assert "55% chance" in advance(party, zed, "Stealth", 46)
