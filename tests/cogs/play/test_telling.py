"""What /status and the story tell of harm, falls, posts and the order of things."""

import random
import re

import pytest

from rules.dice.source import SeededSource
from tests.cogs.games import EVERY_SYSTEM, character, line_up, make_party, muster, stored
from tests.cogs.random_games.telling import assert_adds_up, falls_told

PAIR = {"ann": "Ash", "bob": "Bram"}
WOLF_AND_APE = """
    /setup system:imperium
    as ann
    /character create name:Fang template:Wolf Scout
    as bob
    /character create name:Grum template:Gorilla Security
    as gm
    /init start
    /init join character:party
    /init add name:Raider figures:strike 99, weapon Knife
    dice 10 5 1
    /init begin
"""
ALL_PASS = "as gm\n/orders actions:pass\nas ann\n/orders actions:pass\nas bob\n/orders actions:pass"


async def status(table, person):
    """What happened to them, and the rest of what they missed."""
    text = (await table.play(f"as {person}\n/status")).text.partition("**Now**")[0]
    harm, _, rest = text.partition("**Since you last looked**")
    return harm, rest


async def story(table):
    (file,) = (await table.play("as ann\n/log export:True")).files.values()
    return file.decode()


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


@pytest.mark.parametrize("ending", [ALL_PASS, "/init next all:True\n" * 3])
@pytest.mark.parametrize("then", ["", "as gm\n/init end"])
async def test_a_death_by_bleeding_is_told_after_its_cause(table, ending, then):
    await table.play(f"{WOLF_AND_APE}/damage target:Fang amount:100 type:bleeding")
    await table.play(f"/character set character:Fang field:Con value:3\n{ending}\n{then}")
    for text in (await story(table), (await status(table, "bob"))[1]):
        assert in_order(text, "**Fang** takes **100** bleeding damage", "💀 **Fang** is dead.")
        assert text.count("is dead") == 1
    assert "💀 **Fang** is dead." in (await status(table, "ann"))[0]


async def test_bleeding_and_binding_are_told_beside_a_hit(table):
    await table.play(f"{WOLF_AND_APE}" + "/damage target:Fang amount:2 type:bleeding\n" * 2)
    await table.play("as ann\n/orders actions:pass\nas bob\n/orders actions:first aid on Fang")
    await table.play("as gm\ndice 90 99 6\n/orders target:Fang")
    harm, rest = await status(table, "ann")
    assert "**Raider** hits **Fang** for 7 damage" in harm
    assert in_order(harm, "**Fang** is left bleeding.", "**Fang** takes 2 damage from bleeding.")
    assert "**Grum** binds **Fang**'s worst wound" in harm
    assert not any(words in rest for words in ("hits", "bleeding", "binds", "GM acted"))


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_each_death_by_hand_is_told_under_its_own_line(table, system):
    await muster(table, system, PAIR)
    await table.play("/init begin\n/damage target:Goblin 1, Goblin 2 amount:500")
    for text in (await story(table), (await status(table, "ann"))[1]):
        rows = [row.strip() for row in text.split("\n") if "Goblin" in row][-4:]
        assert rows[1::2] == ["💀 **Goblin 1** is dead.", "💀 **Goblin 2** is dead."]


async def test_a_killing_blow_is_in_the_story_and_luck_quotes_its_roll(table):
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        as gm
        /character set character:Barry field:LCK value:3
        /init start
        /init join character:party
        /init add template:Goblin count:2
        dice 10 1 2 1
        /init begin
        as ann
        dice 10 1 10 1
        /orders target:only Goblin 1
    """)
    assert "change a roll.\n> 💥 **Barry** hits **Goblin 1**" in await table.play("/status")
    assert falls_told(await story(table), "Goblin 1") == "dead"


async def test_a_hit_that_waited_for_a_defence_is_told_once(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("/defence standing:ask character:Ash\ndice 3 3 3\n/attack target:Ash")
    await table.play("as ann\ndice 2 2 2\npress Dodge")
    for text in (await story(table), (await status(table, "ann"))[1]):
        assert "**Ash** dodges" in text or "but **Ash** defends" in text
        assert "about to hit" not in text


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_nothing_happened_to_someone_who_was_never_hurt(table, system):
    await muster(table, system, PAIR)
    await table.play("/init begin\n/init end\n/rest hours:8")
    harm, rest = await status(table, "ann")
    assert "What happened" not in harm and "Unhurt" not in rest and "GM acted" not in rest


@pytest.mark.parametrize("face", [[1, 1], [10, 10]])
async def test_a_spell_is_told_with_what_it_did_to_each_target(table, face):
    await table.play("""
        as ann
        /character create name:Zed template:Sorcerer
        /gear stow
        as gm
        /character set character:Zed field:spell value:Blinding Flash
        /init start
        /init add template:Goblin count:2
        /init join character:Zed
        dice 1 1 10
        /init begin
    """)
    out = await table.play(f"as ann\ndice 5 {face[0]} {face[1]}\n/cast power:Blinding Flash")
    rest = (await status(table, "ann"))[1]
    results = [row for row in out.public.split("\n") if row.startswith("**Goblin")]
    results = [row for row in results if "▰" not in row and " is up" not in row]
    assert len(results) == 2 and all(row in rest for row in results)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_post_and_its_rolls_are_told_together(table, system):
    await make_party(table, system, PAIR)
    await table.play("/init start\n/status")
    await table.play("as bob\ndice 3 4 5\n/say I try the lock [[2d6]] [[d6]]")
    for person in ("ann", "gm"):
        assert in_order((await status(table, person))[1], "the lock", "**7**", "**5**")
    assert "rolls" not in (await status(table, "bob"))[1]


async def test_words_come_with_their_deed_and_a_later_roll_does_not(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("as bob\ndice 1\n/check skill:Stealth target:30 say:Hush now")
    await table.play("/say Well then\n/check skill:Notice")
    rest = (await status(table, "ann"))[1]
    assert in_order(rest, "Hush now", "Failure", "Well then") and "Notice" not in rest


async def test_a_posts_roll_that_luck_changed_is_told_again(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("/character set character:Bram field:luck value:2")
    await table.play("as bob\ndice 1\n/say Hush [[Stealth vs 30]]\nas ann\n/status")
    await table.play("as bob\npress Luck\npress Bram: raise")
    now, _, before = (await status(table, "ann"))[1].partition("no longer true")
    assert "Stealth" in now and "Stealth" in before


@pytest.mark.parametrize("typed", ["Track by Scent mud", "track by scent, mud"])
async def test_a_post_takes_a_modifier_in_words(table, typed):
    await table.play(f"{WOLF_AND_APE}/init end\nas ann")
    by_check = await table.play("dice 50\n/check skill:Track by Scent modifier:mud")
    assert by_check.public in (await table.play(f"dice 50\n/say Sniff [[{typed}]]")).public
    assert "modifier called “zzz”" in await table.play("/say [[Track by Scent zzz]]")


async def test_a_summary_keeps_each_fighters_deeds_in_order(table):
    await table.play(f"{WOLF_AND_APE}/orders actions:pass\nas bob\n/orders actions:kneel, pass")
    out = await table.play("as ann\n/orders actions:pass")
    for text in (out.public, await story(table)):
        passes = next(row for row in text.split("\n") if "Grum" in row and "pass" in row)
        assert in_order(text, "**Grum** kneels", passes)


async def test_a_summary_has_nobody_strike_after_their_death(table):
    table.dice.then = SeededSource(3)
    await make_party(table, "paraspace")
    await table.play("/map new size:12x6\n/init add template:Goblin count:5 at:F1:G6")
    await table.play("/init join character:party at:A1:A6\n/init begin")
    rows = []
    for _ in range(3):
        out = await table.play("/orders character:party\n/orders")
        rows += [row for row in out.public.split("\n") if row.startswith(("💥", "💨", "💀", "💫"))]
    deaths = [(at, re.search(r"kills? (\*\*.*?\*\*)", row)) for at, row in enumerate(rows)]
    deaths = [(at, found[1]) for at, found in deaths if found]
    assert deaths
    for at, name in deaths:
        assert not [row for row in rows[at + 1 :] if name in row]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_and_the_story_account_for_a_whole_fight(table, system, seed):
    table.dice.then, chance = SeededSource(seed), random.Random(seed)
    await muster(table, system, PAIR, goblins=3)
    await table.play("/init begin\nas ann\n/orders repeat:True\nas bob\n/orders repeat:True")
    before, scene = await character(table, "Ash"), (await stored(table)).scene()
    for _ in range(8):
        whom, amount = chance.choice(["Ash", "Ash", "Bram", "Goblin 1"]), chance.randint(1, 9)
        bleeding = " type:bleeding" * (system == "imperium")
        line = chance.choice(["/damage", f"/damage{bleeding}", "/heal"])
        await table.play(f"as gm\n{line} target:{whom} amount:{amount}\n/orders repeat:True")
    harm, rest = await status(table, "ann")
    while "Press **Read on**" in (page := rest).rpartition("-# From")[2]:
        rest = page + (await table.play("press Read on")).text
    now = await character(table, "Ash")
    lost = scene.system.damage_between(scene.book, before, now)
    assert_adds_up(harm, scene.book, now, {unit: n for unit, n in lost.items() if n})
    told = await story(table)
    for fighter in (await stored(table)).scene().fighters():
        state = scene.system.condition(scene.book, fighter)
        if not state.can_act:
            fall = "dead" if state.dead else "down"
            assert falls_told(told, fighter.name) == falls_told(harm + rest, fighter.name) == fall
