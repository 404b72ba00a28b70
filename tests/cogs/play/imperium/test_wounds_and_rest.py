"""Imperium wounds, lasting harm, first aid and rest."""

import pytest

from tests.cogs.games import make_party, muster
from tests.cogs.play.reading import gms_story
from tests.cogs.play.scenes import FANG, FANG_AS_ANN, fight_with


async def test_a_rest_says_that_it_ends_radiation(table):
    await table.play(
        f"{FANG_AS_ANN}\nas gm\ndice 1 99\n/damage target:Fang amount:60 type:radiation"
    )
    assert "Radiation ends for **Fang**" in (await table.play("/rest hours:0.1")).public


async def test_a_full_heal_mends_a_broken_bone(table):
    fell = await table.play(f"{FANG_AS_ANN}\nas gm\n/effect target:Fang name:Broken bone")
    assert "Broken bone" in fell.public
    await table.play("/heal target:Fang amount:1")
    assert "Broken bone" in await table.play("/sheet character:Fang")
    await table.play("/heal target:Fang")
    assert "Broken bone" not in await table.play("/sheet character:Fang")


async def test_a_long_rest_is_not_rounded_to_days(table):
    assert "8 days 8 hours." in await table.play(f"{FANG_AS_ANN}\nas gm\n/rest hours:200")


async def test_the_dead_are_not_knocked_out(table):
    await table.play(f"{FANG_AS_ANN}\nas gm\n/damage target:Fang amount:900")
    await table.play("/damage target:Fang amount:200 type:stun")
    assert "Knocked out" not in await table.play("/sheet character:Fang")


async def test_a_rest_of_weeks_keeps_its_odd_days(table):
    assert "25 days 1 hour." in await table.play(f"{FANG_AS_ANN}\nas gm\n/rest hours:601")


async def test_an_imperium_rest_begins_with_binding_wounds(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    await table.play("as gm" + "\n/damage target:Ash amount:2 type:bleeding" * 2)
    out = await table.play("/rest hours:168")
    # One wound is bound at once, and the other bleeds for that Round.
    assert "**2** bleeding damage" in out and "wounds are bound." in out
    assert "Bleeding" not in await table.play("/party")


async def test_imperium_wounds_that_nobody_can_bind_are_fatal(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    await table.play("as gm\n/damage target:Ash amount:2 type:bleeding")
    await table.play("/effect target:Ash name:unconscious")
    assert "is dead" in await table.play("/rest hours:8\npress Rest anyway")


@pytest.mark.parametrize("name", ["Bleeding", "Poisoned"])
async def test_the_imperium_keeps_its_own_track_of_lasting_harm(table, name):
    await fight_with(table, "imperium", "/init add name:Orc")
    assert "only a label" in await table.play(f"/effect target:Orc name:{name}")


@pytest.mark.parametrize(("others", "asks"), [({}, True), ({"bob": "Bram"}, False)])
async def test_an_imperium_rest_asks_only_if_the_wounds_would_kill(table, others, asks):
    await make_party(table, "imperium", {"ann": "Ash", **others})
    await table.play("/damage target:Ash amount:2 type:bleeding")
    await table.play("/effect target:Ash name:unconscious")
    assert ("Rest anyway" in await table.play("/rest hours:8")) == asks


async def test_care_and_bleeding_name_their_main_fact(table):
    await table.play(f"{FANG}\nas bob\n/character create name:Mira template:Fox Doctor\nas gm")
    await table.play("/damage target:Mira amount:8")
    assert "heals **5** Body" in await table.play("/heal target:Mira amount:5")
    out = await table.play("as ann\ndice 100\n/action name:Treat target:Mira")
    assert "First Aid on **Mira**" in out
    await table.play("as gm\n/damage target:Mira amount:2 type:bleeding")
    await table.play("/damage target:Mira amount:2 type:bleeding")
    told = await gms_story(table)
    assert "**Mira** is left bleeding." in told and "**Mira** takes another wound" in told


async def test_a_second_treatment_says_that_the_first_waits_for_a_full_day(table):
    await table.play(f"{FANG}\n/damage target:Fang amount:15\nas ann")
    await table.play("dice 1 6\n/action name:Treat target:Fang")
    assert "come to a full day" in await table.play("/action name:Treat target:Fang")


async def test_treating_someone_who_bleeds_says_what_would_stop_it(table):
    await table.play(f"{FANG}\n/damage target:Fang amount:15\n/damage Fang amount:2 type:bleeding")
    out = await table.play("as ann\ndice 1 6\n/action name:Treat target:Fang")
    assert "still bleeding. The Bind Wound action" in out


async def test_status_does_not_repeat_old_advice_to_bind_a_wound(table):
    await muster(table, "imperium", {"ann": "Ash"}, goblins=1)
    await table.play("/init begin")
    out = await table.play("as gm\n/damage target:Ash amount:1 type:bleeding\n/init end")
    assert "name:Bind Wound" in out
    assert "name:Bind Wound" not in await table.play("/rest hours:1\nas ann\n/status")


@pytest.mark.parametrize("action", ["Bind Wound", "Treat"])
async def test_first_aid_for_the_dead_says_that_they_are(table, action):
    await make_party(table, "imperium", {"ann": "Ash", "bob": "Bram"})
    await table.play("/damage target:Bram amount:500\nas ann")
    assert "Bram is dead." in await table.play(f"/action name:{action} target:Bram")


async def test_someone_who_comes_round_in_a_rest_binds_their_wounds(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    await table.play("/damage target:Ash amount:2 type:bleeding")
    await table.play("/effect target:Ash name:Stunned duration:3 rounds")
    out = await table.play("/rest hours:8")
    assert "**6** bleeding damage" in out and "wounds are bound." in out


async def test_rest_before_a_full_heal_does_not_count_towards_the_next_wound(table):
    await table.play(f"{FANG_AS_ANN}\nas gm\n/damage target:Fang amount:5\n/rest hours:23")
    await table.play("/heal target:Fang\n/damage target:Fang amount:5")
    assert "next recovers in 23 hours" in await table.play("/rest hours:1")


async def test_a_rest_says_that_it_frees_the_entangled(table):
    await table.play(f"{FANG_AS_ANN}\nas gm\n/effect target:Fang name:Entangled")
    assert "Entangled ends for **Fang**" in await table.play("/rest hours:1")


async def test_the_end_of_a_penalty_to_con_does_not_raise_the_dead(table):
    await table.play(f"{FANG_AS_ANN}\nas gm")
    for field, value in (("Con", 40), ("Body", 10)):
        await table.play(f"/character set character:Fang field:{field} value:{value}")
    await table.play("/effect target:Fang name:Fever modifier:-20 applies:Con duration:2 days")
    assert "Dead" in await table.play("/damage target:Fang amount:45")
    assert "is dead" in await table.play("/rest hours:72")


async def test_radiation_says_when_its_loss_of_con_will_last(table):
    dose = "/damage target:Fang amount:60 type:radiation"
    assert "for good" not in await table.play(f"{FANG_AS_ANN}\nas gm\ndice 1 6\n{dose}")
    assert "**Fang** may lose Con for good" in await table.play(f"dice 1 1 10\n{dose}")


async def test_radiation_typed_in_lower_case_is_the_same_exposure(table):
    dose = "dice 1 99\n/damage target:Fang amount:60 type:radiation"
    await table.play(f"{FANG_AS_ANN}\nas gm\n{dose}\n/effect target:Fang name:radiation")
    await table.play("/effect target:Fang name:radiation remove:True")
    # A new exposure begins again at 1D6.
    assert "**1** radiation damage" in await table.play(dose)


async def test_only_the_gm_reads_how_long_an_npc_is_knocked_out(table):
    await table.play(
        f"{FANG_AS_ANN}\nas gm\n/init start\n/init join character:Fang\n"
        "/init add name:Guard figures:con 50, res 14\ndice 10 1\n/init begin\n"
        "/damage target:Guard amount:30 type:stun"
    )
    assert str(await table.play("/init show\npress Full view")).count("16 minutes") == 1
    out = await table.play("as ann\n/init show private:True")
    assert "knocked out" in out and "16 minutes" not in out


IN_THE_COILS = """
    /setup system:imperium
    as ann
    /character create name:Fang template:Gorilla Security
    as gm
    /init start
    /init join character:party
    /init add template:Snake, Constrictor name:Boa figures:strike 90, str 80, con 10, body 1
    /init add name:Thug figures:speed 1
    dice 10 1 1
    /init begin
    /init next all:True
    dice 60 99 1 1
    /attack character:Boa target:Fang weapon:Constriction
"""


async def test_choking_adds_the_bonus_in_working_that_only_a_gm_sees(table):
    await table.play(f"{IN_THE_COILS}\n" + "/init next all:True\n" * 4)
    out = await table.play("dice 1 1\n/init next all:True")
    assert "Choking = **10**" in out.public
    assert "`2D6 (1, 1) + 8 bonus` = **10**" in await table.play("press Details")


@pytest.mark.parametrize(
    "loss",
    [
        "/damage target:Boa amount:100",
        "/effect target:Boa name:Stunned",
        "/init remove name:Boa",
        "/damage target:Boa amount:100 type:bleeding\n/init next all:True\n/init next all:True",
    ],
)
async def test_a_constrictor_lets_go_as_soon_as_it_is_out_of_action(table, loss):
    await table.play(IN_THE_COILS)
    assert "Entangled ends for **Fang**" in (await table.play(loss)).public
    assert "Entangled" not in await table.play("as ann\n/sheet")


WHIP = """
    /setup system:imperium
    /character create name:Fang template:Wolf Scout
    /character create name:Rex template:Gorilla Security npc:True
    /gear add item:Whip character:Rex
    /gear equip item:Whip character:Rex
"""
LASH = "dice 60 99 1 1 1 1\n/attack character:Rex target:Fang weapon:Whip modifier:+60"
BEGIN = "/init start\n/init join character:Rex, Fang\ndice 10 1\n/init begin\n/init next all:True"


@pytest.mark.parametrize(
    ("setting", "end"),
    [
        (BEGIN, "/damage target:Rex amount:500"),
        (BEGIN, "/init end"),
        ("", "/damage target:Rex amount:500"),
        ("", "/character delete character:Rex\npress Delete"),
        ("", "/init start\n/init join character:Rex\n/init begin\n/damage target:Rex amount:500"),
    ],
)
async def test_a_whip_is_said_to_let_go(table, setting, end):
    assert "**Fang** is entangled" in await table.play(f"{WHIP}\n{setting}\n{LASH}")
    assert "Entangled ends for **Fang**" in (await table.play(end)).public
    assert "Entangled" not in await table.play("/sheet character:Fang")


async def test_undoing_a_deletion_brings_the_hold_back(table):
    await table.play(f"{WHIP}\n{LASH}\n/character delete character:Rex\npress Delete\n/undo")
    assert "Entangled" in await table.play("/sheet character:Fang")


async def test_a_net_outlasts_a_whip(table):
    await table.play(f"{WHIP}\n/effect target:Fang name:Entangled")
    assert "is entangled" in await table.play(LASH.replace("60 99 1", "1 1 1"))
    assert "another lasts" in await table.play("/damage target:Rex amount:500")
    assert "Entangled" in await table.play("/sheet character:Fang")


async def test_the_working_says_when_armour_is_pierced(table):
    await table.play("""
        /setup system:imperium
        /character create name:Fang template:Wolf Scout
        /gear add item:Pistol, Light
        /init start
        /init join character:Fang
        /init add name:Thug figures:speed 1, av 5
        /init begin
        dice 20 99 6 6
        /attack target:Thug weapon:Pistol, Light range:point blank modifier:+50
    """)
    assert "4 natural (AV 5 pierced to 4)" in await table.play("press Details")
