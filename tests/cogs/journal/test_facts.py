"""The journal keeps what happened as facts, which agree with what became of the characters."""

import re
from collections import Counter

import pytest

from rules.core.events.facts import AMOUNT, WHAT, WHO, Fact
from rules.gurps.character.stats import stats_of
from rules.service.journal import entries
from rules.service.storage.store import EVERYONE, journal_pages
from tests.cogs.games import EVERY_SYSTEM, character, line_up, muster, stored
from tests.cogs.random_game import SECRET, RandomGame

# What each game's sheet says that someone has lost, all units together.
LOST = {
    "paraspace": lambda book, c: c.wounds.damage,
    "imperium": lambda book, c: sum(c.lost.values()),
    "gurps": lambda book, c: c.wounds * stats_of(book, c.build).pr + c.carried_injury + c.fp_lost,
}


async def standing_lines(table, public=False):
    seen = await stored(table)
    return [
        line
        async for page in journal_pages(seen.store, seen.caller.server)
        for entry in page
        if entry.state in ("live", "noted") and (entry.audience == EVERYONE or not public)
        for line in entries.lines_of(entry)
    ]


async def facts(table, *kinds, gm=True):
    known = [fact for line in await standing_lines(table) for fact in line.known_facts(gm=gm)]
    return [fact for fact in known if not kinds or fact.kind in kinds]


async def ids(table, *names):
    return [(await character(table, name)).id for name in names]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_random_games_facts_add_up_to_what_everyone_took(table, system):
    game = RandomGame(table, 5)
    await game.set_up(system)
    (hidden,) = await ids(table, SECRET)
    await game.play(60)
    await table.play("as gm\n/damage target:NPCs amount:7\n/damage target:Ash amount:3")
    await game.play_out_the_round()
    lost, down = Counter(), Counter()
    for fact in await facts(table):
        lost[fact.whom] += fact.amount * {"damaged": 1, "healed": -1}.get(fact.kind, 0)
        down[fact.whom] += {"fell": 1, "recovered": -1}.get(fact.kind, 0)
    seen = await stored(table)
    book = seen.scene().book
    assert lost.total() > 0
    for who, one in seen.characters.items():
        assert lost[who] == LOST[system](book, one), one.name
        assert down[who] == (not seen.system.condition(book, one).can_act), one.name
    npcs = {who for who, one in seen.characters.items() if one.npc}
    for line in await standing_lines(table, public=True):
        assert hidden not in line.about(gm=False)
    assert not [f for f in await facts(table, "damaged", "healed", gm=False) if f.whom in npcs]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_every_attack_has_one_result_and_its_damage_a_doer(table, system):
    await muster(table, system, goblins=1)
    await table.play("/init begin")
    ash, goblin = await ids(table, "Ash", "Goblin")
    await table.play("/defence character:Ash standing:none")
    for _ in range(12):
        await table.play("/heal target:Ash\n/attack character:Goblin target:Ash modifier:+20")
        await table.play("/init next all:true")
    said = entries.text_of(await standing_lines(table), gm=True)
    results = await facts(table, "hit", "missed", "defended")
    assert {(fact.who, fact.whom) for fact in results} == {(goblin, ash)}
    assert 0 < len(await facts(table, "hit")) == said.count(" hits **Ash**")
    assert len(await facts(table, "missed")) == said.count(" misses **Ash**")
    assert all(f.who == goblin or f.what == "bleeding" for f in await facts(table, "damaged"))


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_death_is_public_and_its_damage_is_not(table, system):
    await muster(table, system, goblins=1)
    await table.play("/init begin\n/damage target:Goblin amount:900")
    (goblin,) = await ids(table, "Goblin")
    known = await facts(table, "damaged", "fell", "died", gm=False)
    assert [(fact.kind, fact.whom) for fact in known] == [("fell", goblin), ("died", goblin)]
    assert [fact.amount for fact in await facts(table, "round began")] == [1]


async def test_a_stun_is_gained_costs_an_action_and_is_lost(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=1)
    await table.play("dice 1 9\n/init begin\n/init set name:Goblin initiative:50")
    await table.play("/damage target:Ash amount:40\n/init next")
    (ash,) = await ids(table, "Ash")
    stuns = [f.kind for f in await facts(table) if (f.whom, f.what) == (ash, "stunned")]
    assert stuns == ["condition gained", "condition lost", "action lost"]


async def test_an_attack_that_waits_for_its_defender_counts_once(table):
    await line_up(table, "Orc", "Ash")
    await table.play("/defence character:Ash standing:ask\ndice 3 3 3\n/attack target:Ash")
    assert not await facts(table, "hit", "missed", "defended")
    await table.play("as ann\ndice 1 1 2\npress Dodge")
    assert [fact.kind for fact in await facts(table, "hit", "missed", "defended")] == ["defended"]


async def test_erasure_takes_an_id_out_of_facts_and_leaves_the_others(table):
    await line_up(table, "Orc", "Bram")
    orc, bram = await ids(table, "Orc", "Bram")
    await table.play("dice 5 6 5\n/attack target:Bram\n/damage target:Bram amount:2")
    await table.play("as bob\n/privacy erase\npress Erase")
    assert [(fact.who, fact.whom) for fact in await facts(table, "missed")] == [(orc, 0)]
    assert all(bram not in line.about(gm=True) for line in await standing_lines(table))


async def test_facts_move_with_a_campaign(table):
    await line_up(table, "Orc", "Bram")
    await table.play("dice 5 6 5\n/attack target:Bram")
    before = await facts(table)
    (name,) = (await table.play("/campaign export")).files
    assert "imported" in await table.play(f"/campaign import file:{name}\npress Replace")
    *moved, of_the_import = await facts(table)
    assert "missed" in {fact.kind for fact in before} and moved == before
    assert of_the_import.kind == "upkeep"


def test_players_get_a_fact_without_its_secret_parts():
    secret = WHO | WHAT | AMOUNT
    assert Fact("hit", 1, 2, secret, 9, "Bow").for_players() == Fact("hit", 0, 2, secret)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_hidden_attackers_weapon_is_in_neither_words_nor_facts(table, system):
    await muster(table, system, goblins=0)
    await table.play("/init add name:Lurker hidden:true\n/init begin")
    out = await table.play("/attack character:Lurker target:Ash\n/init next all:true")
    for _ in range(4):
        await table.play("/init next all:true")
    (whole, *_), (known, *_) = [
        await facts(table, "hit", "missed", "defended", gm=gm) for gm in (True, False)
    ]
    assert whole.who and (known.who, known.whom, known.what) == (0, whole.whom, "")
    public = entries.text_of(await standing_lines(table, public=True), gm=False)
    (result,) = re.findall(r"(?m)^.*(?:hits|misses|dodges|parries|blocks) \*\*.*", public)
    assert "Someone unseen" in result and " with " not in result and "'s" not in result
    assert "Lurker" not in out.seen_by("ann")


@pytest.mark.parametrize("system", ["imperium", "gurps"])
async def test_surprise_costs_a_turn(table, system):
    await muster(table, system, goblins=1)
    await table.play("/init begin surprised:NPCs")
    (goblin,) = await ids(table, "Goblin")
    assert [(f.whom, f.what) for f in await facts(table, "action lost")] == [(goblin, "surprised")]
