"""What /status tells of hits, healing, falls and deaths."""

import random
import re

import pytest

from rules.dice.source import SeededSource
from tests.cogs.games import EVERY_SYSTEM, character, line_up, make_party, muster, stored
from tests.cogs.play.reading import harm_and_news, in_order, news_and_retractions, news_in, story
from tests.cogs.play.scenes import (
    BRUTE_JOINS,
    FANG,
    FANG_AS_ANN,
    ODILE,
    PAIR,
    RAZ,
    SET_FANGS,
    START,
    WOLF_AND_APE,
    WREN,
    corrected_round,
)
from tests.cogs.random_games.telling import assert_adds_up, falls_told

ALL_PASS = "as gm\n/orders actions:pass\nas ann\n/orders actions:pass\nas bob\n/orders actions:pass"
HIT = "as gm\ndice 3 3 3 5 5 5 6\n/attack target:Ash character:Goblin"


@pytest.mark.parametrize("ending", [ALL_PASS, "/init next all:True\n" * 3])
@pytest.mark.parametrize("then", ["", "as gm\n/init end"])
async def test_a_death_by_bleeding_is_told_after_its_cause(table, ending, then):
    await table.play(f"{WOLF_AND_APE}/damage target:Fang amount:100 type:bleeding")
    await table.play(f"/character set character:Fang field:Con value:3\n{ending}\n{then}")
    for text in (await story(table), (await harm_and_news(table, "bob"))[1]):
        assert in_order(text, "**Fang** takes **100** bleeding damage", "💀 **Fang** is dead.")
        assert text.count("is dead") == 1
    assert "💀 **Fang** is dead." in (await harm_and_news(table, "ann"))[0]


async def test_bleeding_and_binding_are_told_beside_a_hit(table):
    await table.play(f"{WOLF_AND_APE}" + "/damage target:Fang amount:2 type:bleeding\n" * 2)
    await table.play("as ann\n/orders actions:pass\nas bob\n/orders actions:first aid on Fang")
    await table.play("as gm\ndice 90 99 6\n/orders target:Fang")
    harm, rest = await harm_and_news(table, "ann")
    assert "**Raider** hits **Fang** for 7 damage" in harm
    assert in_order(harm, "**Fang** is left bleeding.", "**Fang** takes 2 damage from bleeding.")
    assert "**Grum** binds **Fang**'s worst wound" in harm
    assert not any(words in rest for words in ("hits", "bleeding", "binds", "GM acted"))


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_each_death_by_hand_is_told_under_its_own_line(table, system):
    await muster(table, system, PAIR)
    await table.play("/init begin\n/damage target:Goblin 1, Goblin 2 amount:500")
    for text in (await story(table), (await harm_and_news(table, "ann"))[1]):
        rows = [row.strip() for row in text.split("\n") if "Goblin" in row][-4:]
        assert rows[1::2] == ["💀 **Goblin 1** is dead.", "💀 **Goblin 2** is dead."]


async def test_a_hit_that_waited_for_a_defence_is_told_once(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("/defence standing:ask character:Ash\ndice 3 3 3\n/attack target:Ash")
    await table.play("as ann\ndice 2 2 2\npress Dodge")
    for text in (await story(table), (await harm_and_news(table, "ann"))[1]):
        assert "**Ash** dodges" in text or "but **Ash** defends" in text
        assert "about to hit" not in text


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_nothing_happened_to_someone_who_was_never_hurt(table, system):
    await muster(table, system, PAIR)
    await table.play("/init begin\n/init end\n/rest hours:8")
    harm, rest = await harm_and_news(table, "ann")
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
    rest = (await harm_and_news(table, "ann"))[1]
    results = [row for row in out.public.split("\n") if row.startswith("**Goblin")]
    results = [row for row in results if "▰" not in row and " is up" not in row]
    assert len(results) == 2 and all(row in rest for row in results)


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
    harm, rest = await harm_and_news(table, "ann")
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


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_gives_all_of_a_deadly_damage(table, system):
    await make_party(table, system, {"ann": "Ash"})
    assert "900" in (await table.play("/damage target:Ash amount:900")).public
    assert "takes 900 " in await table.play("as ann\n/status")


@pytest.mark.parametrize(
    ("system", "kind", "told"),
    [
        ("imperium", "stun", "takes 900 stun"),
        ("imperium", "mental", "takes 900 mental damage"),
        ("gurps", "fp", "loses 900 FP"),
    ],
)
async def test_status_gives_all_of_other_kinds_of_damage(table, system, kind, told):
    await make_party(table, system, {"ann": "Ash"})
    await table.play(f"/damage target:Ash amount:900 type:{kind}")
    assert told in await table.play("as ann\n/status")


async def test_status_gives_all_of_a_blow_that_temporary_dp_soak_up(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play("/effect target:Ash name:Mighty modifier:50 applies:temporary DP")
    out = await table.play("/damage target:Ash amount:7")
    assert "takes **7** damage" in out and "soaks up 7" in out
    assert "takes 7 damage" in await table.play("as ann\n/status")


async def test_status_names_who_threw_a_grenade(table):
    await table.play("""
        /setup system:imperium
        as ann
        /character create name:Fang template:Wolf Scout
        as gm
        /init start
        /init join character:party
        /init add name:Thug figures:speed 90, weapon Fragmentation Grenade
        /init begin
        dice 1 3 3 3 3 3 3 3 3 50
        /attack character:Thug target:Fang
    """)
    assert "**Thug** hits **Fang** for" in await table.play("as ann\n/status")


async def test_status_tells_once_of_a_healing_as_the_fight_and_its_cover_end(table):
    await table.play(f"""
        {FANG_AS_ANN}
        as bob
        /character create name:Zeph template:Wolf Scout
        as gm
        /character set character:Zeph field:talents value:Psyche Healing
        /character set character:Fang field:Con value:60
        /character set character:Fang field:Body value:10
        /character set character:Zeph field:speed value:90
        /init start
        /init join character:Zeph
        /init join character:Fang
        /init add name:Dummy
        /init begin
        /action name:Take Cover detail:Half Cover character:Fang
        /damage target:Fang amount:70
        /cast power:Psyche Healing target:Fang amount:10 character:Zeph
        press Go ahead
        /init end
        as ann
    """)
    own = (await table.play("/status")).text.partition("Since you last looked")[0]
    assert own.count("heals") == 1 and "can act again" in own


async def test_status_speaks_of_earlier_hits_only_if_there_were_some(table):
    await table.play(f"""
        {FANG_AS_ANN}
        as bob
        /character create name:Mira template:Wolf Scout
        as gm
        /init start
        /init join character:party
        /init add name:Thug figures:con 90, speed 30, strike 90, damage 1D4
        /init begin
        /status
    """)
    strike = "as ann\n/orders actions:attack Thug\nas gm\n/init next\n/init next\n/init next"
    out = await table.play(f"{strike}\n/status")
    assert "Since you last looked" in out and "not counted here" not in out
    assert "Earlier hits" in await table.play(f"{strike}\n/status")


async def test_a_hit_is_not_told_again_for_the_bleeding_that_follows_it(table):
    await corrected_round(table)
    assert "19 damage" not in await table.play("as bob\n/status")
    out = await table.play("as cat\n/status")
    assert "for 94 damage" in out and "takes 4 damage from bleeding" in out


async def test_a_fall_by_bleeding_says_so(table):
    await table.play(
        f"{ODILE}{WREN}{START}/init add template:Orc\n/init begin\ndice 10\n"
        "/damage target:Odile amount:109\nas bob\n/status\n/orders actions:pass\n"
        "as cat\n/orders actions:pass\nas gm\ndice 10\n/orders actions:pass"
    )
    out = await table.play("as bob\n/status")
    assert "**Odile** is down from bleeding." in out and "▱" not in out.text.partition("Now")[0]


async def test_status_has_no_bar_of_someone_who_only_rested_alongside(table):
    await table.play(
        "/setup system:imperium\nas bob\n/character create name:Doc template:Fox Pilot"
    )
    await table.play(f"{FANG}\n{SET_FANGS}talents value:Body Control\nas ann")
    await table.play("/cast power:Body Control (Str) amount:1\nas gm\n/rest hours:8")
    out = await table.play("as ann\n/status")
    assert "**Doc**" not in out
    assert "Body Control ends" in out


async def test_status_says_when_it_tells_of_the_same_harm_again(table):
    await table.play(f"{FANG}\nas ann\n/status\nas gm")
    for _ in range(8):
        await table.play(f"/say character:Fang text:{'word ' * 80}")
    await table.play("/damage target:Fang amount:5\nas ann")
    assert "Only since you last looked" in await table.play("/status")
    out = await table.play("/status")
    assert "told some of it before" in out and "Only since you last looked" not in out


async def test_status_opens_with_what_happened_to_you(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("as bob\n/say Look out!\nas gm\n/damage target:Ash amount:6")
    first, _, story = (await table.play("as ann\n/status")).text.partition("Since you last looked")
    assert "What happened to you" in first and "**Ash** takes 6 injury" in first
    assert "Look out!" in story and "Look out!" not in first
    assert "What happened to you" not in await table.play("as bob\n/status")


async def test_status_gives_the_healing_that_a_power_announced(table):
    await table.play("""
        /setup system:gurps
        as ann
        /character create name:Raz template:Guard
        as bob
        /character create name:Riel template:Adept
        as gm
        /character set character:Riel field:power value:Mend 13, 1-3 QP, heals 2 per QP
        dice 2 2 2
        /damage target:Raz amount:7
        as bob
        dice 2 2 2
        /cast power:Mend target:Raz amount:3
    """)
    assert "**Raz** heals 6 injury, thanks to" in await table.play("as ann\n/status")


async def test_a_defence_is_told_once_beside_a_hit(table):
    await line_up(table, "Goblin", "Orc", "Ash")
    await table.play("as ann\n/status\nas gm\ndice 3 3 3 6 5 5 6\n/attack target:Ash")
    await table.play("dice 3 3 3 2 2 2\n/attack target:Ash")
    out = str(await table.play("as ann\n/status"))
    assert "**Goblin** hits **Ash**" in out and out.count("defends") == 1


async def test_the_hits_that_felled_someone_come_first_and_summed(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play(f"{HIT}\n{HIT}\n/damage target:Ash amount:60\nas ann")
    text = news_in(await table.play("/status"))
    assert "**Goblin** hits **Ash** twice" in text and "60" in text


async def test_a_sum_of_attacks_counts_an_allys_too(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("as ann\n/status")
    await table.play("as gm\n/init next")
    for name in ("Ash", "Bram"):
        await table.play(f"dice 6 6 4\n/attack target:Goblin character:{name} modifier:-4")
    assert "**Ash** and **Bram** miss **Goblin**" in (await news_and_retractions(table))[0]


async def test_status_gives_an_impaling_hit_the_figure_that_was_announced(table):
    await table.play(RAZ + BRUTE_JOINS.replace("Thug", "Thug figures:speed 1") + "/init begin")
    await table.play("as ann\ndice 3 3 3 6 6 4 3\n/attack target:Thug mode:thrust")
    assert "2 injury, impaled" in await table.play("as gm\npress Details")
    assert "for 2 injury (impaled)" in await table.play("/status")


async def test_status_says_that_a_blow_impaled_even_if_it_felled(table):
    await table.play(RAZ + BRUTE_JOINS.replace("Thug", "Thug figures:speed 1") + "/init begin")
    await table.play("/damage target:Thug amount:12")
    await table.play("as ann\ndice 3 3 3 6 6 4 6 6 6 6\n/attack target:Thug mode:thrust")
    told = (await table.play("as gm\n/status")).text
    assert re.search(
        r"(kills|brings down) \*\*Thug\*\* with one hit for \d+ injury \(impaled\)", told
    )


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_tells_of_a_death_and_not_whom_the_gm_acted_for(table, system):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play("/init start\n/init join character:party\n/damage target:Ash amount:900")
    await table.play("/init remove name:Bram\n/init join character:Bram\n" * 2)
    out = await table.play("as bob\n/status")
    assert "**Ash** is dead" in out and "The GM acted" not in out


async def test_what_a_rest_did_is_told_once_to_one_who_bled_and_came_round(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play("dice 1 1\n/damage target:Ash amount:110\nas ann\n/status")
    await table.play("as gm\n/rest hours:72\ndice 1 3 10\npress Rest anyway")
    harm, rest = await harm_and_news(table, "ann")
    assert "**Ash** takes 3 damage from bleeding" in harm and harm.count("heals") == 1
    assert "heals" not in rest and "bleeds" not in rest
    assert in_order(await story(table), "losing 3", "comes round", "**Ash** heals")


@pytest.mark.parametrize("qp", [False, True])
async def test_fp_that_a_rest_gave_back_is_told_once(table, qp):
    await make_party(table, "gurps", {"ann": "Ash"})
    if qp:
        await table.play("/damage target:Ash amount:2 type:QP")
    await table.play("/damage target:Ash amount:3 type:FP\nas ann\n/status\nas gm\n/rest hours:8")
    harm, rest = await harm_and_news(table, "ann")
    assert "**Ash** regains 3 FP." in harm and "FP" not in rest
    assert ("**Ash** recovers **2** QP" in rest) == qp


async def test_bleeding_that_a_gm_stops_is_told(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play("dice 1 1\n/damage target:Ash amount:110\nas ann\n/status")
    await table.play("as gm\n/heal target:Ash type:bleeding")
    harm, rest = await harm_and_news(table, "ann")
    assert "**Ash** stops bleeding" in harm and "bleeding" not in rest


async def test_mep_that_a_gm_gives_back_is_told(table):
    await table.play("as ann\n/character create name:Zed template:Sorcerer")
    await table.play("dice 9\n/cast power:Aided Defence\n/status")
    await table.play("as gm\n/heal target:Zed type:MEP amount:1")
    assert "**Zed** regains **1** MEP" in news_in(await table.play("as ann\n/status"))


async def test_poison_and_a_fall_are_added_up_apart_from_other_damage(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    await table.play("/damage target:Ash amount:2\n/damage target:Ash amount:5 type:poison")
    await table.play("dice 6 6 6 6 99 1\n/damage target:Ash amount:12 type:fall")
    harm, _ = await harm_and_news(table, "ann")
    assert in_order(harm, "takes 2 damage.", "takes 5 damage from poison.", "damage from a fall")


async def test_the_end_of_poison_is_told_with_the_poison_and_not_with_bleeding(table):
    await muster(table, "imperium", {"ann": "Ash"}, goblins=0)
    await table.play("""
        /init add template:Snake, Viper name:Asp figures:strike 90, speed 80, str 150, con 10
        /init begin
        /damage target:Ash amount:1 type:bleeding
        /orders character:Ash actions:pass
        dice 80 99 6 1
        /orders character:Asp target:Ash
    """)
    harm, _ = await harm_and_news(table, "ann")
    assert in_order(harm, "from bleeding.", "from poison (no longer poisoned).")


async def test_a_stun_that_ends_with_the_same_blow_is_not_told(table):
    await table.play("""
        as cat
        /character create name:Odile template:Cleric
        as gm
        /init join character:party
        /init add template:Goblin
        dice 1 9
        /init begin
        dice 7
        /damage target:Odile amount:95
    """)
    assert "95 damage from a blow (bleeding, unconscious)." in await table.play("as cat\n/status")


async def test_earlier_healing_is_not_the_last_word_on_someone_who_was_killed(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("/damage target:Ash amount:3\n/heal target:Ash amount:3")
    await table.play("/init add name:Brute figures:init 90, hit 40, damage 900")
    await table.play(f"dice{' 5' * 30}\n/attack target:Ash character:Brute")
    harm = (await harm_and_news(table, "ann"))[0]
    assert in_order(harm, "kills **Ash**", "**Ash** heals", "**Ash** is dead.")


async def test_a_foes_sum_comes_with_what_a_power_did_to_it(table):
    await table.play("/setup system:gurps\nas cat\n/character create name:Riel template:Adept")
    await table.play("as ann\n/character create name:Raz template:Guard\nas gm\n/init start")
    await table.play("/init join character:party\n/init add name:Thug figures:WT 9\n/init begin")
    await table.play("dice 3 3 3 6 6 3 2\n/attack character:Raz target:Thug")
    await table.play("dice 3 3 3 6 6 3 4\n/cast character:Riel power:Mind Lance target:Thug")
    for person in ("ann", "cat"):
        rest = (await harm_and_news(table, person))[1]
        assert in_order(rest, "**Raz** hits **Thug**", "**Riel** uses Mind Lance on **Thug**")


async def test_a_hit_after_someone_is_raised_has_no_part_in_their_death(table):
    await line_up(table, "Ash", "Goblin", "Orc")
    await table.play("/character set character:Ash field:WT value:1" + f"\n{HIT}" * 3)
    await table.play("/heal target:Ash\n/character set character:Ash field:WT value:9")
    await table.play("dice 3 3 3 5 5 5 6\n/attack target:Ash character:Orc")
    harm, _ = await harm_and_news(table, "ann")
    assert in_order(harm, "**Goblin** kills **Ash**", "**Orc** hits **Ash**", "is alive again")


async def test_waking_in_a_rest_is_told_once_and_without_another_sleepers_bar(table):
    await table.play("/setup system:imperium")
    await table.play("as ann\n/character create name:Tok template:Wolf Scout")
    await table.play("as cat\n/character create name:Quill template:Wolf Scout")
    await table.play("as gm\n/damage target:Quill amount:45 type:stun")
    await table.play("/rest hours:8")
    out = await table.play("as cat\n/status")
    assert "**Tok**" not in out and out.text.count("Knocked out ends for") == 1
