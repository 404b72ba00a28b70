"""Reading typed modifiers, and adding terms up."""

from rules.core.character.effects import ALL_ROLLS
from rules.core.character.model import Effect
from rules.core.mechanics.modifiers import Bonus, effect_terms, read_typed


def test_a_typed_list_has_numbers_names_and_keywords():
    typed = read_typed("+2, Willing; cover, half, -5", ["Cover, Half"], ["willing", "resisted"])
    assert typed == (-3, ["cover, half"], {"willing"})


def test_a_sum_shows_every_term_but_those_of_nothing():
    terms = [("aim", 2), ("cover", 0), ("", -5)]
    assert Bonus(10).plus_terms(terms) == (7, " +2 aim -5")
    assert Bonus().plus_terms(terms, ", ") == (-3, ", +2 aim, -5")


def test_an_effect_counts_once_for_each_kind_and_for_all_rolls():
    blessed = Effect("Blessed", {ALL_ROLLS: 1, "dodge": 2, "damage": 4})
    assert effect_terms([blessed], "dodge", "dodge") == [("Blessed", 3)]
