import pytest

from rules.core.character.effects import (
    after,
    duration_words,
    effect_bonus,
    parse_duration,
    with_effect,
)
from rules.core.character.model import Character, Effect
from rules.core.mechanics.modifiers import read_typed
from rules.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("3", 15), ("3 Rounds", 15), ("2 turns", 10), ("30s", 30), ("10 min", 600), ("1.5h", 5400),
     ("2 hrs", 7200), ("1 day", 86400), ("5 secs", 5)],
)  # fmt: skip
def test_durations(typed, seconds):
    assert parse_duration(typed, 5) == seconds


@pytest.mark.parametrize("typed", ["0", "soon", "-1", "3 months", "101 years"])
def test_bad_durations(typed):
    with pytest.raises(Refusal):
        parse_duration(typed, 5)


def test_durations_in_words():
    assert [duration_words(s, 5) for s in (11, 600, 5400)] == [
        "3 Rounds",
        "10 minutes",
        "90 minutes",
    ]


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(200, "3 minutes 20 seconds"), (12_600, "3 hours 30 minutes"), (25 * 86_400, "25 days"),
     (14 * 86_400, "2 weeks"), (3 * 86_400 + 1_800, "3 days 30 minutes"), (7_195, "about 2 hours"),
     (6 * 86_400 + 5, "about 6 days")],
)  # fmt: skip
def test_a_duration_is_exact_or_says_that_it_is_not(seconds, words):
    assert duration_words(seconds) == words


def test_effects_replace_their_namesakes_and_run_down():
    hero = Character()
    for effect in (
        Effect("Hex", {"dodge": -9}),
        Effect("hex", {"dodge": -2}, seconds=10),
        Effect("Bless", {"dodge": 3}),
    ):
        hero = with_effect(hero, effect)
    hero, ended = after(hero, 9)
    assert effect_bonus(hero, "dodge") == 1 and not ended
    hero, ended = after(hero, 1)
    assert effect_bonus(hero, "dodge") == 3 and [effect.name for effect in ended] == ["hex"]


def test_modifiers_as_people_type_them():
    assert read_typed("+2 −3; half cover, 10%") == (9, ["half cover"], set())
    with pytest.raises(Refusal, match="at most 1000"):
        read_typed("600, 600")
