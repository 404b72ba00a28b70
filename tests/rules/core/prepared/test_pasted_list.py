import random

import pytest

from rules.core.prepared.pasted_list import read_list, write_list
from rules.core.prepared.stored import TableRow
from rules.errors import Refusal

EVEN = [("Wolves", 1), ("Rain", 1), ("A pedlar", 1)]
WEIGHED = [("Wolves", 3), ("Rain", 1), ("A pedlar", 2)]


def rows(pasted):
    return [(row.text, row.weight) for row in read_list(pasted).rows]


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        ("Wolves\r\n\r\n  Rain \r\nA\u00a0pedlar\r\n", EVEN),
        ("- Wolves\n* Rain\n•A pedlar", EVEN),
        ("On the road\n- Wolves\n- Rain\n- A pedlar", EVEN),
        ("1. Wolves\n2) Rain\n3: A pedlar", EVEN),
        ("1. Wolves\n1. Rain\n1. A pedlar", EVEN),
        ("1 Wolves\n2 Rain\n3 A pedlar", EVEN),
        ("1-3 Wolves\n4 Rain\n5-6 A pedlar", WEIGHED),
        ("- 1-3: Wolves\n- 4: Rain\n- 5-6: A pedlar", WEIGHED),
        ("d6\tResult\n1–3\tWolves\n4\tRain\n5 - 6\tA pedlar", WEIGHED),
        ("```\n1 to 3 - Wolves\n4 - Rain\n5 to 6 - A pedlar\n```", WEIGHED),
        ("| d6 | Result |\n|---|---|\n| 1-3 | Wolves |\n| 4 | Rain |\n| 5-6 | A pedlar |", WEIGHED),
        ("1-3 A\npedlar\n4 Rain", [("A pedlar", 3), ("Rain", 1)]),
        ("01-95 Wolves\n96-00 Rain", [("Wolves", 95), ("Rain", 5)]),
        ("1. 3 wolves\n2.\t2d6 rats", [("3 wolves", 1), ("2d6 rats", 1)]),
        ("1\t3 wolves\n2-3\t10 rats", [("3 wolves", 1), ("10 rats", 2)]),
        # Two dice make 2 to 6 in 15 ways, and 7 in 6.
        ("2-6 Wolves\n7 Rain\n8-12 A pedlar", [("Wolves", 15), ("Rain", 6), ("A pedlar", 15)]),
        ("3 wolves\n10 rats\nRain", [("3 wolves", 1), ("10 rats", 1), ("Rain", 1)]),
        ("1,000 coins\n2.5 kg of salt", [("1,000 coins", 1), ("2.5 kg of salt", 1)]),
        ("- 2-8 rats\n- 1-4 bats", [("2-8 rats", 1), ("1-4 bats", 1)]),
        ("Rain\n1 wolf\n2 bears\nFog", [("Rain", 1), ("1 wolf", 1), ("2 bears", 1), ("Fog", 1)]),
    ],
)
def test_lists_as_people_paste_them(pasted, expected):
    assert rows(pasted) == expected


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        (" \n---\n", "empty"),
        ("1-3 Wolves\n3-6 Rain", "do not run on at “Rain”"),
        ("1-3 Wolves\n5-6 Rain\nand wind", "do not run on at “Rain and wind”"),
        ("1. Wolves\n1. Rain\nFog", "“Fog” has no number"),
        ("1-2000 Wolves\n2001 Rain", "1,000 numbers"),
        ("Rain\n" * 1001, "1,000 rows"),
        ("x" * 1001, "1,000 characters"),
    ],
    ids=range(7),
)
def test_a_doubtful_list_is_refused(pasted, why):
    with pytest.raises(Refusal, match=why):
        read_list(pasted)


def test_what_the_form_shows_reads_back_the_same():
    chance, texts = random.Random(1), ["3 wolves", "- dash", "1-3 rats", "[[2d6]] gp", "2: two"]
    for _ in range(200):
        table = tuple(
            TableRow(chance.choice(texts), chance.choice([1, 1, 1, 2, 7]))
            for _ in range(chance.randint(1, 5))
        )
        assert read_list(write_list(table)).rows == table
