"""What the stash and the characters hold, read from what is stored."""

import re
from collections import Counter

import pytest

from rules.service.storage.documents import STASH
from tests.cogs.games import EVERY_SYSTEM, character, documents, stored

THREE = {"ann": "Ash", "bob": "Bram", "cat": "Cole"}
MONEY = {"paraspace": "un", "imperium": "credits", "gurps": "Money"}
# How many of its smallest coin make a unit.
UNIT = {"paraspace": 100, "imperium": 1, "gurps": 1}
WEAPON = {"paraspace": "Sword, Katana", "imperium": "Knife (Melee)", "gurps": "Watch Sword"}
every_system = pytest.mark.parametrize("system", EVERY_SYSTEM)


def holdings(one):
    """Read from the stored character, so that a fault in the file form cannot hide."""
    if one.system == "paraspace":
        held = Counter(one.belongings.items) + Counter({"un": one.belongings.funds})
        for load in one.belongings.loaded.values():
            held[load.ammunition] += load.rounds
        return held
    if one.system == "imperium":
        held = Counter(credits=one.credits)
        for item in one.items:
            held[item.name + " ammunition" * (item.kind == "ammunition")] += item.count
        return +held
    carried = [weapon for weapon in one.build.weapons if not weapon.natural]
    # A second Sword is called Sword 2.
    names = (re.sub(r" \d+$", "", entry.name) for entry in (*carried, *one.build.armour))
    return Counter(one.build.items) + Counter(names)


async def held_by(table, name):
    return holdings(await character(table, name))


async def stashed(table, place="table"):
    return sum(map(holdings, (await stored(table, place)).tx.all(STASH).values()), Counter())


async def refused(table, script, why):
    before = await documents(table)
    out = await table.play(script)
    assert why in out and not out.public, out
    assert await documents(table) == before
