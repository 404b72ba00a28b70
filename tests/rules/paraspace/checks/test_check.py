import pytest

from rules.errors import Refusal
from tests.rules.paraspace.party import Party


@pytest.fixture
def party():
    return Party()


def test_a_tie_succeeds_and_the_chance_is_exact(party):
    barry = party.hero({"Stealth": 3})
    out = party.check(barry, "stealth", "average", 5)
    assert out.splitlines() == [
        "**Barry**, Stealth against Average (13): **Success** by 0",
        "60% chance · `D10 (5) +5 DEF +3 skill` = **13**",
    ]
    assert "**Failure** by 1" in party.check(barry, "Stealth", "13", 4)


@pytest.mark.parametrize(
    ("modifier", "dice"),
    [("", [0, 1, 1, 1, 2, 2, 2, 3, 3, 3]), ("d10/2", [1, 1, 2, 2, 3, 3, 4, 4, 5, 5])],
)
def test_only_the_unskilled_die_is_divided(party, modifier, dice):
    barry = party.hero()
    for face, die in enumerate(dice, 1):
        assert f"= **{5 + die}**" in party.check(barry, "Climbing", "7", face, modifier=modifier)


def test_notice_manipulations_and_base_0_get_the_whole_die(party):
    barry = party.hero({"Jump": 0})
    for name in ("Notice", "Physique", "q", "Jump", "MR", "Endurance"):
        assert "= **14**" in party.check(barry, name, "10", 9)


@pytest.mark.parametrize(("damage", "result"), [(20, 15), (21, 14), (41, 12), (61, 8), (81, 4)])
def test_wounds_change_the_whole_result(party, damage, result):
    barry = party.hero({"Stealth": 3}, FIT=5)
    party.change(barry, wounds=type(party[barry].wounds)(damage=damage))
    assert f"= **{result}**" in party.check(barry, "Stealth", "10", 7)


def test_tasks_circumstances_armour_and_another_manipulation(party):
    skills = {"Pick Locks": 3, "Stealth": 3, "Faith (Sun)": 5, "Acting": 0}
    barry = party.hero(skills, ["Chain Mail Hauberk", "Chain Mail Coif"], INT=7)
    out = party.check(barry, "pick locks", "house door", 10, modifier="no tools, +2")
    assert "(15): **Failure** by 3" in out
    assert "= **10**" in party.check(barry, "Stealth", "10", 5)
    assert "= **15**" in party.check(barry, "Pick Locks", "10", 5, using="int")
    assert "= **13**" in party.check(barry, "Acting", "10", 5, modifier="faith")


@pytest.mark.parametrize(
    ("skill", "verdict", "chance"),
    [
        ("Bargaining / Sales", "**Success** on a tie", "55%"),
        ("Bribery", "**Failure** on a tie", "45%"),
        ("Gambling", "**Draw**", "45%"),
        ("PH", "**Success** on a tie", "55%"),
    ],
)
def test_each_skill_has_its_own_tie(party, skill, verdict, chance):
    skills = dict.fromkeys(("Bargaining / Sales", "Bribery", "Gambling"), 2)
    out = party.check(party.hero(skills), skill, "", 6, 6, against=party.hero(skills, name="Ann"))
    assert verdict in out and f"\n{chance} chance · " in out


def test_a_contest_keeps_an_npcs_figures_secret(party):
    out = party.check(party.hero({"Stealth": 3}), "Stealth", "", 5, 6, against=party.npc("Dog"))
    assert "Notice = **14**" in out and "%" not in out
    assert "+8 skill" in party.gm_text and "55% chance · " in party.gm_text


def test_luck_adds_five_after_the_wound_penalty_and_is_gone(party):
    barry = party.hero({"Stealth": 3}, LCK=1)
    party.hurt(barry, 61, 10)
    assert "= **6**" in party.check(barry, "Stealth", "10", 4)
    assert "= **11**" in party.spend_luck(barry, "check")
    assert party.stats(barry).scores["LCK"] == 0


def test_typed_skills_are_found_as_people_type_them(party):
    barry = party.hero({"Language (Spanish)": 3, "Language (Elvish)": 1})
    for typed in ("spanish", "language: spanish", "Language Spanish", "LANGUAGE (SPANISH)"):
        assert "= **13**" in party.check(barry, typed, "10", 5)
    assert "unskilled" in party.check(barry, "Language (Dutch)", "10", 5)


@pytest.mark.parametrize(
    ("skill", "target", "reason"),
    [
        ("Thaumaturgy", "10", "without the skill"),
        ("Toughness", "10", "never rolled"),
        ("Notice", "tricky", "no difficulty or task"),
        ("Notice", "99999", "A TN is from"),
        ("", "5", "no skill called"),
    ],
)
def test_refusals(party, skill, target, reason):
    with pytest.raises(Refusal, match=reason):
        party.check(party.hero(), skill, target)


@pytest.mark.parametrize(
    ("typed", "named", "total"),
    [
        ("strength", "PH", 7 + 6),
        ("sneak", "Stealth", 7 + 5 + 3),
        ("initiative", "Initiative", 7 + 5 - 2),
        ("parry", "Parry", 7 + 5 + 3),
    ],
)
def test_the_words_that_a_newcomer_tries(typed, named, total):
    party = Party()
    barry = party.hero({"Stealth": 3}, ["Sword, Katana"], PH=6)
    assert party.check(barry, typed, "", 7).startswith(f"**Barry**, {named}: **{total}**")
