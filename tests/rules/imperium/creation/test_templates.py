"""Ready-made characters from a species, a career or both, such as Wolf Scout."""

import pytest

from rules.errors import Refusal
from tests.rules.imperium.team import Team, assert_legal

# Int cannot reach 65 for these two, nor 75 for a Goblin.
CLEVER = {"Life Sciences", "Planetary Sciences", "Social Sciences", "Field Doctor"}
CLEVER |= {"Electrical Engineer", "Mechanical Engineer"}
IMPOSSIBLE = {(s, c) for s in ("Worg", "Gravrotty") for c in CLEVER} | {("Goblin", "Field Doctor")}


def test_every_feasible_species_and_career_is_legal_and_the_rest_say_why():
    game = Team(designers="on")
    for species in game.book.species:
        for career in game.book.careers:
            name = f"{species.name} {career.name}"
            if (species.name, career.name) in IMPOSSIBLE:
                with pytest.raises(Refusal, match=r"needs Int \d+, and a \w+ has at most"):
                    game.add(name)
            else:
                character = game[game.add(name)]
                assert character.name == name
                assert_legal(game.book, character)


@pytest.mark.parametrize("typed", ["wolf scout", "Scout Wolf", " WOLF,  scout "])
def test_a_template_is_forgiving(typed):
    game = Team()
    assert game[game.add(typed)].name == "Wolf Scout"


def test_designer_lifeforms_need_leave_and_a_lone_species_is_a_creature():
    game = Team()
    with pytest.raises(Refusal, match="GM's leave"):
        game.add("Centaur Scout")
    worg = game[game.add("Worg", npc=True)]
    assert (worg.career, worg.items) == ("", ())


def test_a_template_draws_its_dice_in_the_books_order():
    game = Team()
    game.source.faces.extend([90, 80, 70, 60, 50, 40, 1, 7, 5, 3, 2, 4, 4, 9])
    wolf = game[game.add("Wolf Scout")]
    assert sorted(wolf.attributes.values()) == [40, 50, 70, 60 + 15, 80, 90, 65 + 25]
    assert wolf.gains == {"MS": 7, "Body": 5, "Res": 3}
    assert wolf.talents == ("Psi-Blast", "Danger Sense")
