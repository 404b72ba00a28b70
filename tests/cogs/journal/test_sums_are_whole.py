"""What /status adds up against a target is all that the reader may know of, or says it is not."""

import random
import re
from collections import Counter

import pytest

from rules.service.journal import entries, revisions
from rules.service.storage.store import EVERYONE
from tests.cogs.games import EVERY_SYSTEM, PARTY, make_party, stored

TIMES = {"": 1, " twice": 2}
OGRE = """
    /setup system:imperium
    as ann
    /character create name:Fang template:Wolf Scout
    as bob
    /character create name:Mo template:Otter Field Doctor
    as gm
    /init start
    /init join character:party
    /init add name:Ogre figures:con 200, agl 10, speed 1
    dice 9 1 1
    /init begin
    /orders target:Fang
    as ann
    dice 35 99 3 3
    /attack target:Ogre
    as bob
    dice 35 99 2 2
    /attack target:Ogre say:Eat lead
    as ann
    dice 35 99 1 1
    /attack target:Ogre
    as bob
    dice 35 99 6 6 99
    /attack target:Ogre
"""


def sums_told(text, name):
    """The hits on someone that a text adds up, and their damage."""
    rows = re.findall(
        rf"(?:hits?|kills?|down) \*\*{name}\*\*"
        r"(?:( twice)| (\d+) times| with (?:one|(\d+)) \w+)?(?: \(\d+ of \d+ shots\))?"
        r"(?: for (?:no damage|(\d+)[^\n;]*?))?(?: \([^\n]*\))?(?:[,;][^\n]*)?\.$",
        text,
        re.M,
    )
    hits = sum(int(times or felling or TIMES[twice]) for twice, times, felling, _ in rows)
    return hits, sum(int(row[-1] or 0) for row in rows)


async def sums_known(table, name):
    """The same from the facts that players may know. A hit that is told in full is in no sum."""
    context = await stored(table)
    who = next(one.id for one in context.characters.values() if one.name == name)
    hits, amounts, counting = 0, Counter(), False
    found = await context.store.entries(context.caller.server, None, most=1000)
    for entry in found:
        if entry.audience == EVERYONE and revisions.stands(entry):
            for line in entries.lines_of(entry):
                for fact in line.known_facts(gm=False):
                    if fact.whom == who and fact.kind == "hit":
                        counting = not fact.notable
                        hits += counting
                    if fact.whom == who and counting:
                        amounts[fact.kind] += fact.amount
    return hits, amounts["damaged"] or amounts["hit"]


@pytest.mark.parametrize("reader", ["ann", "bob"])
async def test_words_with_an_attack_leave_no_hit_out(table, reader):
    await table.play(OGRE)
    told = await table.play(f"as {reader}\n/status")
    assert sums_told(told.text, "Ogre") == (4, 12 + 10 + 8 + 18)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_every_sum_is_whole_or_says_that_it_is_not(table, system, seed):
    chance, party = random.Random(seed), dict(list(PARTY.items())[:3])
    foes, players = ["Ogre", "Troll"], {name: person for person, name in party.items()}
    await make_party(table, system, party)
    await table.play("/init start\n/init join character:party")
    for foe in foes:
        await table.play(f"/init add name:{foe}")
    await table.play("/init begin")

    async def look(reader):
        text = (await table.play(f"as {reader}\n/status")).text
        for foe in foes:
            told = sums_told(text, foe)
            if told[0] and "are not counted here" not in text:
                assert told == await sums_known(table, foe), text

    for step in range(14):
        context = await stored(table)
        if not (context.fight and context.fight.slots):
            break
        name = context.characters[context.fight.slots[0].who].name
        standing = [foe for foe in foes if (await sums_known(table, foe))[0] < 4]
        if name in players and standing:
            say = " say:Have at you" * (chance.random() < 0.3)
            await table.play(f"as {players[name]}\n/attack target:{chance.choice(standing)}{say}")
        if (await stored(table)).fight == context.fight:
            await table.play("as gm\n/init next")
        if step == 4 + seed:
            await look("cat")
    for reader in party:
        await look(reader)
