import pytest

from rules.core.text.names import among, clean_name, listed
from rules.errors import Refusal

NAMES = among(
    "character", ["Marianne", "Ann", "Goblin 1", "Goblin 10", "Éowyn O’Hara", "Sword, Large"]
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ann", "Ann"),
        ("mari", "Marianne"),
        ("goblin 1", "Goblin 1"),
        ("gob 10", "Goblin 10"),
        ("  EOWYN  o'hara", "Éowyn O’Hara"),
        ("ohara", "Éowyn O’Hara"),
        ("large sword", "Sword, Large"),
    ],
)
def test_finding(typed, meant):
    assert NAMES.find(typed) == meant
    assert NAMES.search(typed)[0] == meant


@pytest.mark.parametrize(
    ("typed", "told"), [("gob", "Goblin 1 or Goblin 10"), ("orc", "no character"), ("-", "Choose")]
)
def test_refusing(typed, told):
    with pytest.raises(Refusal, match=told):
        NAMES.find(typed)


def test_a_slip_among_many_gets_a_hint():
    with pytest.raises(Refusal, match="Did you mean Stealth"):
        among("skill", ["Stealth", *map(str, range(20))]).find("Stelth")


def test_cleaning():
    assert clean_name(" Ash\n\u202ethe\x00 Bold ") == "Ash the Bold"
    for name in ("\u200b", "...", "x" * 61):
        with pytest.raises(Refusal):
            clean_name(name)


def test_listing():
    assert listed("abc") == "a, b or c"
    assert listed("abcdefghijkl", "and").endswith("j and 2 more")
