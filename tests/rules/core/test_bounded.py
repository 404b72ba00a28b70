"""A dictionary that never outgrows its limit."""

from rules.core.memo import Bounded


def test_a_full_dictionary_starts_afresh_only_for_a_new_key():
    kept = Bounded(2)
    kept["a"], kept["b"], kept["a"] = 1, 2, 3
    assert kept == {"a": 3, "b": 2}
    kept["c"] = 4
    assert kept == {"c": 4}
