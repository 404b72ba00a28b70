"""What people really type on a phone, and what they are told before they pay."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, make_party

ZED = "as ann\n/character create name:Zed template:Sorcerer\nas gm"


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("typed", ["1000 xp", "1,000XP", "1000 points each"])
async def test_an_award_may_be_typed_with_its_unit(table, system, typed):
    await make_party(table, system, {"ann": "Ash"})
    had = (await character(table, "Ash")).xp
    await table.play("/init start\n/init join character:Ash\n/init add name:Orc\n/init begin")
    await table.play(f"/init end\npress Award XP\nfill amount:{typed}")
    assert (await character(table, "Ash")).xp == had + 1000


async def test_two_words_run_together_name_an_item(table):
    assert "Medical Kit" in await table.play(f"{ZED}\nas ann\n/gear buy item:medkit")
    await table.play("/gear drop item:medkit")
    assert "Medical Kit" not in (await character(table, "Zed")).belongings.items


@pytest.mark.parametrize(("skill", "better_die"), [("Gun, Pistol", False), ("Swimming", True)])
async def test_a_new_skill_says_what_base_0_gives_before_it_is_paid_for(table, skill, better_die):
    out = await table.play(f"{ZED}\n/xp award amount:500\nas ann\n/xp attempt advance:{skill}")
    assert "starts at Base 0" in out and "+1 from Base 1, for 30 XP more" in out
    assert ("a full D10 in place of D10/3" in out) == better_die


async def test_luck_raises_a_natural_1_as_the_rulings_say(table):
    await table.play(f"{ZED}\n/character set character:Zed field:LCK value:2\nas ann\ndice 1")
    assert "on a natural 1" in await table.play("/cast power:Aided Defence")
    assert "**Success** by 7" in await table.play("press Luck")


async def test_the_attack_form_calls_a_shield_a_shield(table):
    await table.play("""
        as ann
        /character create name:Odile template:Cleric
        as gm
        /init start
        /init join character:Odile
        /init add template:Orc
        /init begin
        /init set name:Odile initiative:40
        as ann
    """)
    assert "Large Wooden Shield" in (await table.play("press Attack")).choices
    assert "Large Wooden Shield" in await table.play("choose Large Wooden Shield\npress Orc")


async def under_treatment(table, *, on_map):
    """Zed has begun 20 Rounds of first aid on Barry, who is up with Actions to spare."""
    await table.play(f"""
        {ZED}
        as bob
        /character create name:Barry template:Scout
        as gm
        /damage target:Barry amount:5
        {"/map new" if on_map else "/init start"}
        /init join character:Zed {"at:A1" * on_map}
        /init join character:Barry {"at:B1" * on_map}
        /init add template:Orc at:{"T1" if on_map else "40 m"}
        dice 10 1 1
        /init begin
        /init set name:Orc initiative:0
        /init set name:Barry initiative:20
        /init set name:Zed initiative:21
        /orders character:Orc actions:pass
        /gear add character:Zed item:Medical Kit
        as ann
        dice 10 10
    """)
    return await table.play("/action name:First aid target:Barry")


@pytest.mark.parametrize(
    ("on_map", "why"), [(True, "is out of reach"), (False, "has moved away")], ids=["map", "no map"]
)
async def test_first_aid_ends_as_soon_as_the_patient_walks_off(table, on_map, why):
    assert "moving away ends the first aid" in await under_treatment(table, on_map=on_map)
    out = await table.play("as bob\n/move to:Orc")
    assert f"**Zed** breaks off the first aid: **Barry** {why}." in out
    assert "**Zed** is up" in out


async def test_a_medic_is_free_at_their_next_action_once_the_patient_is_well(table):
    await under_treatment(table, on_map=False)
    out = await table.play("as gm\n/heal target:Barry\nas bob\n/init next")
    assert "**Barry** no longer needs it" in out and "**Zed** is up" in out


async def test_a_spare_weapon_is_listed_as_carried(table):
    await table.play(
        f"{ZED}\n/gear add character:Zed item:3 daggers\nas ann\n/gear equip item:dagger"
    )
    held, carried = (await table.play("/gear list")).text.split("Carried")
    assert "Dagger, Combat (main hand)" in held and "Dagger, Combat ×2" in carried


@pytest.mark.parametrize(
    ("system", "armour"),
    [("paraspace", "Kevlar Vest"), ("imperium", "Ballistic Cloth"), ("gurps", "Thick Hides")],
)
async def test_wear_needs_no_name_for_the_only_thing_left_to_put_on(table, system, armour):
    await make_party(table, system, {"ann": "Ash"})
    # Anything that the template left off.
    await table.play("/gear wear character:Ash")
    await table.play(f"/gear add character:Ash item:{armour}")
    if system == "gurps":
        await table.play(f"/gear remove character:Ash item:{armour}")
    out = await table.play("as ann\n/gear wear")
    assert armour in out.public
    if system == "imperium":
        await table.play("/gear wear item:gas mask")
    assert "nothing more to wear" in await table.play("/gear wear")


async def test_wear_lists_the_choices_when_there_are_several(table):
    await table.play(f"{ZED}\n/gear add character:Zed item:Kevlar Vest")
    await table.play("/gear add character:Zed item:Soft Leather Jacket")
    out = await table.play("as ann\n/gear wear")
    assert "Name the item to wear: Soft Leather Jacket or Kevlar Vest." in out


async def test_a_shield_is_called_one_when_it_is_put_away(table):
    await table.play("as ann\n/character create name:Odile template:Cleric")
    assert "Large Wooden Shield" in await table.play("/gear stow")


async def test_a_death_during_a_rest_is_shown_once(table):
    await table.play(f"{ZED}\n/damage target:Zed amount:95\ndice 1 10")
    out = await table.play("/rest hours:8\npress Rest anyway")
    assert "bleeds to death" in out and out.text.count("Dead") == 1


async def test_the_smg_answers_to_the_glossarys_name_for_it(table):
    await table.play(f"{ZED}\n/gear add character:Zed item:sub machine gun")
    assert "SMG" in (await character(table, "Zed")).belongings.items
