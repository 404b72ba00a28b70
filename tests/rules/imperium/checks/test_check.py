"""`/check`: D100 at or under a skill, an attribute or a natural ability."""

import pytest

from rules.errors import Refusal
from tests.rules.imperium.team import Team


@pytest.mark.parametrize(
    ("career", "skill", "more", "target"),
    [
        ("Security", "navigation", {}, 12 + 15),
        ("Security", "Beam Weapons", {}, 20 + 20),
        ("Security", "Botany", {}, 12 - 50),
        ("Security", "Wisdom", {"modifier": "-10"}, 50),
        ("Security", "Interrogation", {"using": "Prs"}, 49),
        ("Security", "First Aid", {"modifier": "no tools, Never Attempted Before"}, 27 - 50),
        ("Security", "Dex", {"modifier": "Never Attempted Before"}, 40),
        ("Field Doctor", "First Aid", {}, 12 + 15 + 20 + 25),
        ("Field Doctor", "Surgery", {}, 12 + 25 + 25),
        ("Pilot", "Pilot Ground Vehicle", {}, 27),
        ("Pilot", "Combat Driving", {}, 27 + 15),
        ("Pilot", "Pilot Ground Vehicle", {"using": "Combat Driving"}, 27 + 15),
        ("Life Sciences", "Swimming", {}, 12 + 20),
        ("Scout", "Tracking", {"modifier": "rain x2, mud"}, 27 - 50 + 20),
    ],
)
def test_checks(career, skill, more, target):
    game = Team()
    needs = f"Needs {target} or less" if target > 0 else f"as {target} is too low"
    assert needs in game.check(game.make(career=career), skill, dice=[1], **more)


def test_01_succeeds_100_fails_and_skills_stop_at_99():
    game = Team()
    who = game.make(Int=200, career="Mechanical Engineer")
    assert "**Success** on a natural 01\nNeeds a natural 01, as -10" in game.check(
        who, "Botany", dice=[1]
    )
    assert "**Failure** by 82\nNeeds a natural 01" in game.check(who, "Botany", dice=[83])
    assert "**Failure** on a natural 100\nNeeds 200 or less" in game.check(who, "Int", dice=[100])
    assert "Needs 109 " in game.check(who, "Basic Math", modifier="+10")
    assert "**Failure** by 5\nNeeds 60 or less · `D100` = **65**" in game.check(
        who, "Str", dice=[65]
    )


def test_a_natural_ability_replaces_the_skill_and_has_its_mishaps():
    game = Team()
    cat = game.make(species="Cat, Domestic", gear=["Leather Armour"])
    assert "Needs 40 " in game.check(cat, "Mountain Climbing", dice=[41, 40, 1, 2])
    assert game.taken(cat) == 3
    assert "falls" in game.check(cat, "Climb", dice=[41, 41])
    assert "unhurt" in game.damage(cat, 20, "fall")


@pytest.mark.parametrize("more", [{"target": "13"}, {"targets": (1,)}, {"using": "Str"}])
def test_what_a_check_cannot_do_is_refused(more):
    game = Team()
    with pytest.raises(Refusal):
        game.check(game.make(), "Navigation", **more)
