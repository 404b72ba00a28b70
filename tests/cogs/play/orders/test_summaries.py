"""The summary of a run of orders: each fighter's deeds, in order and with the right figures."""

import re

from rules.dice.source import SeededSource
from tests.cogs.games import ORCS, line_up, make_party
from tests.cogs.play.reading import gms_story, in_order, story
from tests.cogs.play.scenes import (
    ANNS_ZED,
    BARRY,
    BEGIN,
    FANG,
    MISS,
    REX,
    SET_FANGS,
    START,
    THUG,
    WOLF_AND_APE,
    WOLFS_AMBUSH,
    burst,
)

TWO_BLOWS = "as ann\ndice 9 2 5 5 5 5\n/orders actions:attack Orc 1, attack Orc 2, pass"
RIFLE = "Rifle 10mm, 14, 5d pi, Acc 4, range 500/3000, RoF 10, shots 30(3), Rcl 2"


async def round_of_orders(table, *more):
    await line_up(table, "Ash", "Orc", "Goblin", "Bram")
    await table.play("\n".join([*more, "/orders character:Orc, Goblin target:Ash"]))
    await table.play("/defence standing:none character:Ash")
    await table.play("as bob\n/orders target:Orc")
    return await table.play(f"as ann\ndice {MISS} 3 3 3 6 3 3 3 6 {MISS}\n/orders target:Orc")


async def test_a_killing_blow_is_summed_up_whole(table):
    await table.play(f"""
        {FANG}
        {SET_FANGS}con value:20
        {SET_FANGS}body value:5
        /init start
        /init join character:party
        /init add name:Gun count:2 figures:strike 99, speed 50, damage 2D2+20
        /effect target:Fang name:Immobilised
        dice 1 10 1
        /init begin
    """)
    summary = await table.play("/orders")
    blows = re.findall(r"([0-9]+) past armour", (await table.play("press Details")).text)
    total = sum(map(int, blows))
    # Body 5, Con 20 and 2 more are all that the sheet can lose.
    assert total > 27
    for text in (summary, await table.play("as ann\n/status"), await gms_story(table)):
        assert f"for {total} damage" in text


async def test_a_summary_says_that_a_hit_was_stun(table):
    await table.play(f"{FANG}\n{THUG}\n/effect target:Thug name:Immobilised\n{BEGIN}")
    out = await table.play("/attack target:Thug weapon:Knife mode:subdue")
    (stun,) = re.findall(r"\*\*([0-9]+)\*\* stun", out.public)
    assert f"for {stun} stun before armour" in await table.play("as ann\n/status")


async def test_a_group_is_not_given_the_figures_of_its_first(table):
    await table.play(f"{FANG}\n/init start")
    out = await table.play("/init add template:Gorilla Security name:Raider count:9")
    assert "each has its own figures" in out and "Con " not in out
    assert "Con 40/40" in await table.play("/init add name:Thug count:3 figures:con 40")


async def test_orders_are_summed_up_by_fighter_and_the_rest_is_one_press_away(table):
    out = await round_of_orders(table)
    assert "💨 **Ash** and **Bram** miss **Orc**." in out
    assert re.search(
        r"💥 \*\*Orc\*\* and \*\*Goblin\*\* hit \*\*Ash\*\* twice for \d+ injury", out.text
    )
    assert "Strike" not in out
    assert (await table.play("press Details")).text.count("Strike") == 4
    assert "miss **Orc**." in await table.play("/log")
    assert (await table.play("choose Round 1")).text.count("Strike") == 4


async def test_a_summary_names_no_hidden_npc(table):
    out = await round_of_orders(table, "/init set name:Goblin hidden:true")
    assert "**Orc** and **Someone unseen** hit **Ash** twice" in out
    assert (
        "Goblin" not in out and "Goblin" not in (await table.play("/log")).text.split("Round 1")[-1]
    )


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


async def test_a_summary_has_one_line_for_a_blast_that_missed_them_all(table):
    await burst(table, "Shotgun, Fully Automatic")
    assert "**Ash** misses **Thug 1** and **2**" in await table.play("/status")


async def test_a_miss_and_a_dodge_read_as_two_attacks(table):
    await table.play(
        f"{REX}\n/init start\n/init join character:Rex\n"
        "/init add name:Thug figures:con 60, speed 1, agl 60\ndice 10 1\n/init begin"
    )
    out = await table.play("as ann\ndice 99 40 2\n/orders")
    assert "misses **Thug**; **Thug** defends against another attack by **Rex**" in out


async def test_a_summary_keeps_a_bolts_miss_under_its_casting(table):
    await table.play(f"""{ANNS_ZED}
        /gear stow
        as bob
        /character create name:Barry template:Warrior
        as gm
        /character set character:Zed field:spell value:Bolt of Power, Prevalent
        /init start
        /init add template:Orc at:4 m
        /init join character:Zed
        /init join character:Barry
        /character set character:Orc field:dodge value:40
        dice 10 8 1
        /init begin
        as ann
        /orders actions:cast bolt on Orc, pass
        as bob
        /orders
        as gm
    """)
    out = await table.play("dice 10 1 1 1 1 1 1 1 1 1 1 1\n/orders actions:pass")
    told = out.public.splitlines()
    cast = next(at for at, line in enumerate(told) if "casts Bolt" in line)
    assert "**Zed**" in told[cast + 1] and "miss" in told[cast + 1]


async def test_a_corrected_summary_shows_health_as_it_is_and_undo_names_it(table):
    await table.play(f"{ORCS}{TWO_BLOWS}\nas gm\n/correct modifier:+1 character:Barry")
    out = await table.play("choose Barry: attack on Orc 2 (2 of 2)")
    assert "▰▱▱▱▱▱ Critical wounds" in out.public and "▰▰▰▰▰▰ Unhurt" not in out.public
    out = await table.play("/undo")
    assert "attack on **Orc 2** (2 of 2)." in out and "hits **Orc 1**" not in out


async def test_a_summary_keeps_moves_on_their_own_side_of_the_end_of_a_surprise(table):
    await table.play(WOLFS_AMBUSH)
    before, after = (await table.play("/orders")).public.split("The surprise is over.")
    assert "**Wolf** moves" in before and "**Brand** moves" not in before
    assert "**Wolf** moves" not in after and "**Wolf** and" not in after


async def test_a_summary_tells_a_defence_from_a_miss(table):
    await line_up(table, "Thug", "Brute", "Ash")
    # A hit on 7 is stopped on 6, and then 16 misses.
    out = await table.play("dice 2 2 3 2 2 2 6 6 4\n/orders target:Ash")
    assert "**Brute** misses **Ash**; **Thug** attacks **Ash**, but **Ash** defends." in out


async def test_a_summary_leaves_out_waiting_for_the_melee_phase(table):
    await table.play("/setup system:imperium\nas ann")
    await table.play("/character create name:Fang template:Wolf Scout\nas gm\n/init start")
    await table.play("/init join character:party\n/init add template:Worg\n/init begin")
    await table.play("/orders actions:pass")
    out = await table.play("as ann\n/orders weapon:Bite")
    assert "Fang" in out.public and "melee phase" not in out.public
    assert "waits for the melee phase" in await table.play("press Details")


async def test_a_summary_tells_a_death_by_bleeding_from_a_kill(table):
    await table.play("""
        as ann
        /character create name:Ash template:Warrior
        as gm
        /init start
        /init join character:Ash
        /init add template:Goblin count:5
        /init begin
        /orders character:NPCs actions:pass
    """)
    out = await table.play("/orders character:Ash")
    assert "brings down **Goblin 2**" in out and "**Goblin 2** bleeds to death" in out


async def test_a_summary_counts_the_shots_of_a_burst(table):
    await line_up(table, "Ash", "Orc")
    await table.play(f"/character set character:Ash field:Weapon value:{RIFLE}")
    await table.play("/init set name:Orc figures:DR 90, PD 0\n/defence character:Orc standing:none")
    # 14, +2 for ten shots: 12 succeeds by 4, which at Recoil 2 is three hits.
    await table.play("dice 4 4 4\n/attack target:Orc weapon:Rifle mode:10")
    assert "hits **Orc** (3 of 10 shots)" in await table.play("as ann\n/status")


async def test_a_summary_tells_only_where_a_run_of_moves_ended(table):
    await table.play(f"{BARRY}{START}/init add template:Orc at:40 m\ndice 10 1\n/init begin")
    out = await table.play("/orders actions:pass\nas ann\n/orders actions:move to Orc")
    first_round = out.public.partition("Round 2")[0]
    # Five Actions, at 4 m each.
    assert first_round.count("**Barry** moves") == 1 and "is now 20 m away" in first_round


async def test_a_blast_that_misses_is_told_to_its_target_and_names_nobody_hidden(table):
    await table.play(f"""
        {FANG}
        /map new size:12x3
        /init join character:Fang at:J1
        /init add name:Thug figures:speed 90, weapon Fragmentation Grenade at:F1
        /init add name:Lurker figures:speed 1 at:K1 hidden:True
        /init begin
        dice 99
    """)
    await table.play("/attack target:Fang, Lurker weapon:Grenade character:Thug\npress Go ahead")
    assert "**Thug** misses the area around **Fang** with" in await table.play("as ann\n/status")


async def test_the_further_damage_of_a_bolt_is_told_once(table, tmp_path):
    (tmp_path / "pack.yaml").write_text(
        "name: Frost\nsystem: paraspace\nspells:\n"
        "  - {name: Frostbite, base_xp: 13, mep: 1, tn: 2, actions: 1, target: victim,\n"
        "     range: 3000, effect: {bolt: 2, damage: '7'}}"
    )
    await table.play(f"""
        /homebrew upload pack.yaml
        press Apply
        {ANNS_ZED}
        /gear stow
        as gm
        /character set character:Zed field:spell value:Frostbite
        {START}/init add template:Orc figures:hp 500
        /defence character:Orc standing:none
        {BEGIN}
        as ann
        dice 9 9
        /cast power:Frostbite target:Orc
    """)
    status = await table.play("as gm\n/status")
    # A hit by 4 does half of the bolt's 2.
    assert "hits **Orc** for 1 damage" in status and "takes **7** damage from Frostbite" in status


async def test_an_undo_names_the_pass_that_set_off_a_run_of_orders(table):
    await line_up(table, "Ash", "Thug", "Rat")
    out = await table.play("/orders character:Thug, Rat actions:pass\n/init next\n/undo")
    assert "Undone: **Ash** passes.\n-# With 2 steps taken on orders." in out


async def test_a_bar_of_health_comes_after_the_bleeding_that_it_counts(table):
    await table.play("as ann\n/character create name:Zed template:Warrior\nas gm\n/init start")
    await table.play("/init join character:Zed\n/init add template:Orc\ndice 1 10\n/init begin")
    await table.play("/damage target:Zed amount:90")
    await table.play("as ann\n/orders actions:pass")
    out = await table.play("as gm\n/orders")
    told = out.public.partition("**Round 2**")[0]
    assert 0 < told.index("hits **Zed**") < told.index("bleeding damage") < told.rindex("Health")


async def test_the_log_does_not_put_a_later_state_under_an_earlier_healing(table):
    await line_up(table, "Ash", "Bram", "Orc", "Goblin")
    await table.play(
        "/character set character:Ash field:power value:Mend 13, 1-3 QP, heals 2 per QP"
    )
    await table.play("dice 2 2 2\n/damage target:Bram amount:6\n/orders character:Orc actions:pass")
    await table.play("as bob\n/orders target:Orc mode:All-Out Attack (Determined)")
    await table.play(f"as ann\ndice 3 3 3 {MISS}\n/cast power:Mend target:Bram amount:2")
    log = str(await table.play("/log"))
    assert log.index("uses Mend") < log.index("misses") < log.index("no defence")


async def test_a_bar_comes_under_the_binding_that_stopped_the_bleeding(table):
    await table.play(f"{WOLF_AND_APE}/damage target:Grum amount:1 type:bleeding")
    await table.play("/character set character:Grum field:Con value:90")
    await table.play("/character set character:Grum field:Body value:10")
    await table.play("/damage target:Grum amount:101")
    await table.play("/init add name:Ox figures:con 900, speed 1\n/init remove name:Raider")
    await table.play("/orders character:Ox actions:pass repeat:True")
    out = await table.play("as ann\n/orders actions:attack, attack, first aid on Grum, pass")
    assert in_order(out.public, "bleeding damage", "binds **Grum**", "▱ Unconscious")
    assert "Unconscious" not in out.public.partition("binds")[0]


async def test_a_summary_says_that_defending_spoiled_an_aim(table):
    await table.play("""
        /setup system:gurps
        /character create name:Ash template:Adept
        /gear add item:Sidearm character:Ash
        /gear equip item:Sidearm character:Ash
        /init start
        /init join character:Ash
        /init add name:Thug figures:skill 12, damage 1d cut, speed 1
        /init begin
        /orders character:Thug target:Ash
    """)
    out = await table.play("dice 3 3 3 2 2 2\n/orders character:Ash actions:aim")
    assert "Defending spoils **Ash**'s Aim." in out
