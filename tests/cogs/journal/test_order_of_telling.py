"""Falls, deaths, returns and appearances are told in order, with each fighter's deeds between."""

import random
import re

import pytest

from rules.core.text import marks
from rules.dice.source import SeededSource
from rules.service.journal import entries
from rules.service.journal.catching_up import marking
from rules.service.journal.summaries.harm import what_befell
from rules.service.journal.summaries.summary import summarise
from rules.service.storage.documents import CHARACTER
from rules.service.storage.store import EVERYONE
from rules.service.story import chronicle
from tests.cogs.games import EVERY_SYSTEM, PARTY, make_party, stored

FOES = ["Orc", "Imp", "Wolf"]
LURKERS = ["Bat", "Rat"]
NAME = r"\*\*(\w+)\*\*"
NAMES = r"((?:\*\*\w+\*\*(?:, | and )?)+)"
STATES = {"fell": "down", "died": "dead", "revived": "down", "recovered": "up"}
WORDS = [
    (rf"kills? {NAME}", "dead"),
    (rf"brings? down {NAME}", "down"),
    (rf"{NAME} is dead\.", "dead"),
    (rf"{NAME} (?:is|[a-z, ]+ still) down\.", "down"),
    (rf"{NAME} [a-z, ]*can act(?: again)?\.", "up"),
    (rf"{NAME} (?:wakes|comes round|is brought back to life)", "up"),
    (rf"{NAME} appears", "here"),
    (rf"{NAMES} (?:hits?|miss|misses|attacks?|kills?|brings?|moves?|closes|defends)\b", "acts"),
    (rf"{NAME} is stunned, and loses", "acts"),
    (rf"attacks by {NAMES}", "acts"),
]


def told_in(text):
    """What a text says of whom, from top to bottom. Within a row, an attack precedes its result."""
    found = []
    for row in text.split("\n"):
        these = [
            (match.start(1), name, state)
            for pattern, state in WORDS
            for match in re.finditer(pattern, row)
            for name in re.findall(r"[A-Z]\w+", match[1])
        ]
        found += [(name, state) for _, name, state in sorted(these)]
    return found


def changes_in(lines, names):
    """Each change of state, from the stored facts alone."""
    found = []
    for line in lines:
        if "appears" in line.text:
            found += [(name, "here") for name in marks.names_in(line.text).values()]
        facts = line.known_facts(gm=False)
        found += [(names[fact.whom], STATES[fact.kind]) for fact in facts if fact.kind in STATES]
    return found


def settled(changes):
    """Without a change that the same character's next one follows at once, as death does a fall."""
    after = [name for name, _ in changes[1:]] + [None]
    return [one for one, name in zip(changes, after, strict=False) if one[0] != name]


def assert_in_order(text, changes):
    told = told_in(text)
    assert settled([one for one in told if one[1] != "acts"]) == settled(changes), text
    states = dict.fromkeys(LURKERS, "hidden")
    for name, state in told:
        if state == "acts":
            assert states.get(name, "up") in ("up", "here"), f"{name} acts too soon or late: {text}"
        else:
            states[name] = state


async def play_a_fight(table, system, chance):
    await make_party(table, system)
    await table.play("/init start\n/init join character:party")
    for name in (*FOES, *LURKERS):
        await table.play(f"/init add name:{name} hidden:{name in LURKERS}")
    await table.play("/init begin")
    seen, lurking = [*PARTY.values(), *FOES], list(LURKERS)
    for step in range(45):
        context = await stored(table)
        everyone = context.tx.all(CHARACTER)
        up = [everyone[slot.who].name for slot in context.fight.slots[:1]]
        target, luck = chance.choice(seen), chance.random()
        if step in (8, 20):
            seen.append(lurking.pop())
            line = f"/init set name:{seen[-1]} hidden:false"
        elif luck < 0.15:
            line = f"/heal target:{target}"
        elif luck < 0.3:
            line = f"/damage target:{target} amount:{chance.choice([4, 8, 20, 60, 100, 900])}"
        elif not up or up[0] in lurking or up[0] == target:
            line = "/init next"
        elif luck < 0.45:
            line = f"/orders character:{up[0]} target:{target}"
        else:
            bonus = chance.choice([0, 8, 8]) * (5 if system == "imperium" else 1)
            line = f"/attack character:{up[0]} target:{target} modifier:{bonus}"
        await table.play(line)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_whole_fight_is_told_in_order(table, system, seed):
    table.dice.then = SeededSource(seed)
    await play_a_fight(table, system, random.Random(seed))
    context = await stored(table)
    found = await context.store.entries(context.caller.server, context.caller.channel, most=500)
    read = [(one, entries.lines_of(one)) for one in found[::-1] if one.audience == EVERYONE]
    everyone = context.tx.all(CHARACTER)
    lines = [line for _, its in read for line in marking.marked(its)]
    changes = changes_in(lines, {who: one.name for who, one in everyone.items()})
    assert {"here", "dead"} <= {state for _, state in changes}
    reader = {"gm": False, "action_word": "Action"}
    story = "\n".join(
        passage.text.decode()
        for entry, its in read
        if chronicle._belongs(entry, its)
        for passage in chronicle._passages(entry, its, **reader)
    )
    # /status reads only the entries that concern its reader, so it may not see a Round begin.
    unbroken = [line for line in lines if not line.is_a("round began") or len(line.facts) > 1]
    texts = [story] + [
        summarise(these, about=about, health=False, **reader)
        for these in (lines, unbroken)
        for about in (None, *([who] for who in everyone))
    ]
    for text in texts:
        assert_in_order(text, changes)
    scene = context.scene()
    for who, one in everyone.items():
        now = scene.system.condition(scene.book, one)
        own = what_befell(lines, {who: one.name}, **reader)
        for text in (*texts, own):
            said = [s for name, s in told_in(text) if name == one.name and s in STATES.values()]
            assert ["up", *said][-1] == ("dead" if now.dead else "down" if now.down else "up"), text
