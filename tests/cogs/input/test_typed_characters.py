"""People's own ways of naming characters."""

import pytest

from rules.core.character.model import Character
from rules.core.character.naming import CharacterNames
from tests.cogs.games import fight, stored

NAMES = ["Wren", "Salt and Pepper", "R2-D2", "47", "Goblin Chief 2", "Boss 1", "Boss 2"]
NAMES += [f"Goblin {number}" for number in (1, 2, 3, 5, 12)]


@pytest.mark.parametrize(
    ("parts", "meant"),
    [
        (["goblin1"], "Goblin 1"),
        (["gob #2"], None),
        (["Goblin 1-3"], "Goblin 1|Goblin 2|Goblin 3"),
        (["goblins 2 to 5"], "Goblin 2|Goblin 3|Goblin 5"),
        (["Goblin 3 to Goblin 12"], "Goblin 3|Goblin 5|Goblin 12"),
        (["Goblin 1", "3 and 5"], "Goblin 1|Goblin 3|Goblin 5"),
        (["goblin1-2", "and Wren & boss2"], "Goblin 1|Goblin 2|Wren|Boss 2"),
        (["Boss 1-2", "47"], "Boss 1|Boss 2|47"),
        (["Salt and Pepper", "R2-D2", "@Wren"], "Salt and Pepper|R2-D2|Wren"),
        (["Goblin 4"], None),
        (["Goblin 6-9"], None),
    ],
)
def test_a_list_is_read_as_meant_or_refused(parts, meant):
    names = CharacterNames([Character(id=n, name=name) for n, name in enumerate(NAMES)])
    found = [names.matches(part) for part in names.spelt_out(parts)]
    clear = all(len(each) == 1 for each in found)
    assert ("|".join(each[0][0] for each in found) if clear else None) == meant


async def goblins(table):
    await table.play("""
        as ann
        /character create name:Smith, John template:Warrior
        as gm
        /init start
        /init join character:Smith, John
        /init add template:Goblin count:12
    """)


async def marked(table, target):
    await table.play(f"/effect name:Marked target:{target}")
    seen = await stored(table)
    names = [c.name for who in seen.fight.combatants if (c := seen.characters[who]).effects]
    await table.play("/undo")
    return names


async def test_numbers_ranges_and_mentions_name_targets(table):
    await goblins(table)
    ann, bob = (table.world.users[person].id for person in ("ann", "bob"))
    assert await marked(table, "goblin1") == ["Goblin 1"]
    assert await marked(table, "Goblin 10-12") == ["Goblin 10", "Goblin 11", "Goblin 12"]
    assert await marked(table, "Goblin 1, 2 and 4") == ["Goblin 1", "Goblin 2", "Goblin 4"]
    assert await marked(table, f"<@{ann}>, goblin3") == ["Smith, John", "Goblin 3"]
    assert await marked(table, "@ann and @Goblin 2") == ["Smith, John", "Goblin 2"]
    assert "no character here" in await table.play(f"/sheet character:<@{bob}>")
    await table.play("/init remove Goblin 1, 10, 11")
    assert "no character called" in await table.play("/sheet character:Goblin 1")


async def test_orders_take_the_same_names(table):
    await goblins(table)
    await table.play("as ann\n/orders target:goblin2")
    seen = await stored(table)
    [orders] = [c.orders for c in (await fight(table)).combatants.values() if c.orders]
    assert [seen.characters[who].name for who in orders.then.targets] == ["Goblin 2"]


async def test_a_suggestion_keeps_a_names_comma(table):
    await goblins(table)
    out = await table.play("suggest /effect name:x target:Goblin 1, Smith, J")
    assert "Goblin 1, Smith, John" in out and "Smith, Smith" not in out
    out = await table.play("suggest /effect name:x target:Smith, John, gob")
    assert "Smith, John, Goblin 1" in out
