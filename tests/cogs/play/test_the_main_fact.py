"""A summary gives the figure that the blow announced, and a reply gives its main fact."""

import re

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up, make_party

FANG = "/setup system:imperium\nas ann\n/character create name:Fang template:Wolf Scout\nas gm"
SET = "/character set character:Fang field:"
THUG = "/init start\n/init join character:party\n/init add name:Thug figures:con 90, speed 1"
BEGIN = "dice 10 1\n/init begin"


async def story(table):
    return (await table.play("as gm\n/log export:True")).files["table-story.md"].decode()


async def esper(table, talent, more=""):
    await table.play(f"{FANG}\n{SET}talents value:{talent}\n{SET}MS value:40\n{THUG}{more}")


async def test_a_blast_that_misses_counts_towards_a_consecutive_shot(table):
    await esper(table, "Psi-Blast")
    await table.play(f"{BEGIN}\nas ann\ndice 99\n/cast power:Psi-Blast target:Thug amount:2")
    await table.play("as gm\ndice 10 1\n/init next all:True")
    out = await table.play("as ann\ndice 99\n/attack target:Thug weapon:Medium Pistol")
    assert "+10 Consecutive Shot" in out


async def test_a_killing_blow_is_summed_up_whole(table):
    await table.play(f"""
        {FANG}
        {SET}con value:20
        {SET}body value:5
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
    for text in (summary, await table.play("as ann\n/status"), await story(table)):
        assert f"for {total} damage" in text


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


async def test_ruined_armour_is_called_so(table):
    await esper(table, "Pyrokinesis", ", armour Leather Armour")
    await table.play(f"{SET}MS value:90\n{BEGIN}\n/cast power:Pyrokinesis target:Thug amount:60")
    out = await table.play("/damage target:Thug amount:900\n/init end")
    assert "Leather Armour (Body 0/50)" in out.public
    await table.play("as ann\npress Claim")
    await table.play("choose Leather Armour (Body 0/50)")
    assert "It is ruined" in await table.play("/gear wear item:leather")
    assert "ruined · Body 0/50" in await table.play("/gear list")


async def test_a_second_suit_takes_off_the_first(table):
    await table.play(f"{FANG}\n/gear add item:Leather Armour character:Fang")
    await table.play("/gear add item:Padded Armour character:Fang\nas ann\n/gear wear item:padded")
    out = await table.play("as ann\n/gear wear item:leather")
    assert "takes off the Padded Armour and puts on the Leather Armour" in out


async def test_an_untrained_weapon_is_warned_of(table):
    await table.play(f"{FANG}\n/gear add item:5000c character:Fang\nas ann")
    assert "untrained with the" in await table.play("/gear buy item:Assault Rifle")
    await table.play("press Buy")
    assert "untrained with the" in await table.play("/gear equip item:Assault Rifle")
    assert "untrained" not in await table.play("/gear equip item:Medium Pistol")


@pytest.mark.parametrize(("metres", "warned"), [(10, True), (25, False)])
async def test_a_thrower_within_a_blast_with_no_map_is_told(table, metres, warned):
    await table.play(f"{FANG}\n{SET}Str value:90\n/gear add item:Stun Grenade character:Fang")
    await table.play(f"{THUG}\n{BEGIN}\nas ann")
    out = await table.play(f"dice 1\n/attack target:Thug weapon:stun grenade range:{metres}")
    assert "blankets" in out and ("is within the radius" in out) == warned


async def test_a_trance_is_on_the_board(table):
    await esper(table, "Psyche Healing")
    await table.play(f"/damage target:Thug amount:9\n{BEGIN}")
    await table.play("as ann\n/cast power:Psyche Healing target:Thug amount:5")
    assert "no turn and no dodge" in await table.play("press Go ahead")
    assert "Unhurt, in a trance" in await table.play("/init show")


async def test_the_last_ms_is_spent_only_after_asking(table):
    await table.play(f"{FANG}\n{SET}talents value:Pyrokinesis\n{SET}MS value:11\nas ann")
    assert "last MS" in await table.play("/cast power:Pyrokinesis amount:11")
    assert "is catatonic" in await table.play("press Go ahead")


async def test_an_ambush_gives_its_result_first_and_its_cost_a_cause(table):
    await esper(table, "Danger Sense")
    out = (await table.play("dice 5 10 1\n/init begin surprised:Fang")).public
    assert out.index("sees the ambush coming") < out.index("Danger Sense")
    status = await table.play("/damage target:Fang amount:5\nas ann\n/status")
    assert "loses 10 MS from Danger Sense." in status and "takes 5 damage." in status


async def test_a_defence_is_told_from_the_attackers_side(table):
    await line_up(table, "Thug", "Brute", "Ash")
    out = await table.play("dice 2 2 3 2 2 2 2 2 3 2 2 2\n/orders target:Ash")
    assert "**Thug** and **Brute** attack **Ash**, but **Ash** defends." in out


async def test_care_and_bleeding_name_their_main_fact(table):
    await table.play(f"{FANG}\nas bob\n/character create name:Mira template:Fox Doctor\nas gm")
    await table.play("/damage target:Mira amount:8")
    assert "heals **5** Body" in await table.play("/heal target:Mira amount:5")
    out = await table.play("as ann\ndice 100\n/action name:Treat target:Mira")
    assert "First Aid on **Mira**" in out
    await table.play("as gm\n/damage target:Mira amount:2 type:bleeding")
    await table.play("/damage target:Mira amount:2 type:bleeding")
    told = await story(table)
    assert "**Mira** is left bleeding." in told and "**Mira** takes another wound" in told


async def test_healing_gives_its_wounds(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/damage target:Ash amount:2 type:wounds")
    assert "heals 1 wound" in await table.play("/heal target:Ash amount:1")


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


async def test_an_esper_is_not_let_pay_ms_to_heal_the_same_ms(table):
    await table.play("""
        /setup system:imperium
        /character create name:Fang template:Wolf Scout
        /character set field:talents value:Psyche Healing
        /damage target:Fang amount:3
        /cast power:Psyche Healing amount:3
    """)
    assert "all the MS that it healed" in await table.play("/cast power:Psyche Healing amount:3")


async def test_undo_names_the_blow_that_followed_a_draw(table):
    await table.play("""
        /character create name:Zed template:Sorcerer
        /gear stow item:staff
        /init start
        /init join
        /init add template:Goblin
        dice 10 1
        /init begin
        dice 9 1
        /attack target:Goblin weapon:Staff
    """)
    assert "**Zed** draws Staff. **Zed** hits **Goblin**" in await table.play("/undo")


async def test_orders_say_that_they_replace_a_declared_action(table):
    await table.play("""
        /setup system:imperium
        as cat
        /character create name:Mira template:Fox Field Doctor
        as gm
        /init start
        /init join character:Mira
        /init add name:Thug figures:speed 1, weapon Pistol, Medium
        /damage target:Mira amount:2 type:bleeding
        /init begin
        as cat
        /action name:Bind Wound target:Mira
    """)
    assert "replaces what was declared or listed for **Mira**" in await table.play("/orders")
    assert "replaces" not in await table.play("/orders")
