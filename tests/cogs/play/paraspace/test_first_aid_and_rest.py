"""ParaSpace bleeding, first aid and rest."""

from tests.cogs.games import documents
from tests.cogs.play.scenes import ANNS_ZED_THEN_GM, ZED

BLEEDING = """as dan
/character create name:Zev template:Sorcerer
as gm
dice 1 1 1
/damage target:Zev amount:68"""


async def test_first_aid_that_succeeds_by_nothing_says_why_it_heals_nothing(table):
    await table.play(
        """/character create name:Zed template:Sorcerer
        /character set character:Zed field:Medical value:3
        /damage target:Zed amount:3"""
    )
    # 1 + 6 INT + 3 skill - 5 for no kit is the 5 that Light wounds need.
    out = await table.play("dice 1\n/action name:First aid")
    assert "heals as many points as the roll succeeds by" in out


async def test_first_aid_after_a_resuscitation_says_why_it_heals_nothing(table):
    await table.play(
        """as ann
        /character create name:Kest template:Scout
        as bob
        /character create name:Brand template:Warrior
        as gm
        /character set character:Brand field:Medical value:10
        /damage target:Kest amount:109
        as bob
        dice 10
        /action name:Resuscitate target:Kest"""
    )
    out = await table.play("dice 10\n/action name:First aid target:Kest modifier:+10")
    assert "Just after a resuscitation, first aid heals no damage." in out


async def test_a_rest_asks_the_gm_before_a_character_can_bleed_to_death(table):
    await table.play(BLEEDING)
    before = await documents(table)
    out = await table.play("/rest hours:8")
    assert "**Zev** is bleeding" in out and not out.public
    await table.play("press Cancel")
    assert await documents(table) == before

    await table.play("/rest hours:8")
    assert "Rest anyway" not in await table.play("as dan\n/status")
    out = await table.play("as gm\ndice 1 8 1 8 1 8 1 8\npress Rest anyway")
    assert "losing 32" in out and "bleeds to death" in out and "Day 1, 16:00" in out
    # 12 of 96 is what he had before the last Round of it.
    assert "12/96" not in out and "GM" not in out.public
    await table.play("/undo")
    assert await documents(table) == before
    await table.play("/redo")
    assert "Rest anyway" not in await table.play("/rest hours:8")


async def test_bleeding_after_failed_care_is_sent_to_what_can_stop_it(table):
    await table.play(
        f"{ZED}/character create name:Odile template:Cleric\n"
        "/character set character:Odile field:Medical value:5\n"
        "/gear add item:Medical Kit character:Odile\ndice 8\n/damage target:Zed amount:75"
    )
    aid = "/action name:first aid target:Zed character:Odile"
    care = "/action name:continued care target:Zed character:Odile"
    assert "needs first aid" in await table.play(care)
    await table.play(f"dice 2 8\n{aid}\ndice 1\n{care}")
    for line in (aid, care):
        out = await table.play(line)
        assert "Lie still" in out and "Continued care" not in out and "needs first aid" not in out


async def test_first_aid_that_only_just_succeeds_heals_nothing(table):
    await table.play(
        """/character create name:Zed template:Sorcerer
        /character set character:Zed field:Medical value:3
        /damage target:Zed amount:3"""
    )
    # 1 + 6 INT + 3 skill - 5 for no kit is the 5 that Light wounds need.
    out = await table.play("dice 1\n/action name:First aid")
    assert "**Zed** heals nothing from the treatment" in out


async def test_the_warning_of_hopeless_treatment_says_whose_kit_it_counts(table):
    await table.play(
        """/character create name:Zed template:Sorcerer
        /character create name:Bar template:Warrior
        /gear add item:Medical Kit character:Zed
        /damage target:Zed amount:75"""
    )
    out = await table.play("/action name:First aid character:Bar target:Zed modifier:-5")
    assert "That counts **Zed**'s Medical Kit." in out


async def test_a_death_during_a_rest_is_shown_once(table):
    await table.play(f"{ANNS_ZED_THEN_GM}\n/damage target:Zed amount:95\ndice 1 10")
    out = await table.play("/rest hours:8\npress Rest anyway")
    assert "bleeds to death" in out and out.text.count("Dead") == 1


async def test_lying_still_is_advised_only_for_a_patient_who_bleeds_and_is_awake(table):
    await table.play("""
        as cat
        /character create name:Kest template:Scout
        as gm
        dice 10
        /damage target:Kest amount:85
    """)
    aid = "as cat\n/action name:first aid character:Kest"
    assert "**Kest** can try to stop bleeding with `/action name:Lie still`" in await table.play(
        aid
    )
    await table.play("/character create name:Zed template:Sorcerer")
    await table.play("/gear use item:potion target:Kest")
    out = await table.play(f"{aid} modifier:-20")
    assert "A failure does damage" in out and "Lie still" not in out


async def test_a_rest_in_which_a_poultice_works_shows_one_bar(table):
    poultice = "item:Poultice of Heal Serious Wound character:Zev"
    await table.play(f"{BLEEDING}\n/heal target:Zev amount:10\n/gear add {poultice}")
    await table.play(f"/gear use {poultice}")
    out = await table.play("/rest hours:2 character:Zev")
    assert "heals **" in out and out.public.count("Health ") == 1


async def test_a_faint_from_bleeding_is_told_under_the_bleeding_with_one_bar(table):
    await table.play(f"{BLEEDING}\n/heal target:Zev amount:5")
    await table.play("/init start\n/init join character:Zev\n/init add name:Orc")
    await table.play("dice 10 1\n/init begin\n/init next all:True")
    await table.play("dice 10 1 1\n/init next all:True")
    details = str(await table.play("apps Details"))
    assert details.index("bleeds") < details.index("Out for")
    assert details.count("Critical wounds") == 1
