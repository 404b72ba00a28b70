"""/odds gives all the harm that gets past armour, even where less would kill."""

import re

import pytest

PAIR = "/character create name:Raz template:Guard\n/character create name:Riel template:Adept"


@pytest.mark.parametrize(
    ("damage", "expected"),
    # Cutting is half as much again, rounded down: 9, 10, 12, 13, 15 and 16.
    [
        ("1d+30 cr", "**33.5** injury"),
        ("1d+5 cut", "**12.5** injury"),
        ("1d+30 fat", "**33.5** FP"),
    ],
)
async def test_gurps_injury_does_not_stop_at_death(table, damage, expected):
    out = await table.play(f"""
        /setup system:gurps
        {PAIR}
        /homebrew item name:Big like:Watch Sword figures:damage {damage}
        /gear add item:Big character:Raz
        /odds attack weapon:Big target:Riel character:Raz
    """)
    assert f"After armour: {expected}" in out


@pytest.mark.parametrize(
    ("system", "like", "figures", "ready"),
    [
        ("imperium", "Spear", "damage 1D4+200", "/character set character:Riel field:av value:0"),
        ("paraspace", "Katana", "extra damage 900", "/gear equip item:Big character:Raz"),
    ],
)
async def test_with_no_armour_all_of_a_killing_blow_counts(table, system, like, figures, ready):
    out = await table.play(f"""
        /setup system:{system}
        /homebrew item name:Big like:{like} figures:{figures}
        /init start
        /init add name:Raz template:{"Warrior" if system == "paraspace" else "Gorilla Security"}
        /init add name:Riel
        /gear add item:Big character:Raz
        {ready}
        /odds attack weapon:Big target:Riel character:Raz
    """)
    before, after = re.search(r"Average hit: \*\*(\S+)\*\*.*\n.*?\*\*(\S+)\*\*", out.text).groups()
    assert before == after and float(after.replace(",", "")) >= 200
