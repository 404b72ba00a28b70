"""Hands, shopping, First Aid and spending points, through their commands."""

import re

import pytest

RAZ = "/setup system:gurps\nas ann\n/character create name:Raz template:Guard\nas gm\n"
FIGHT = "/init start\n/init join character:Raz\n/init begin\n"


@pytest.fixture
async def raz(table):
    await table.play(RAZ)
    return table


async def test_readying_a_weapon_frees_the_hands_that_it_needs(raz):
    await raz.play(
        "/gear add character:Raz item:Bow how:12, 1d imp, arrow\n"
        "/gear stow character:Raz item:Bow\n"
        "/gear add character:Raz item:Axe how:12, sw cut\n/gear stow character:Raz item:Axe\nas ann"
    )
    assert "puts away Watch Sword, and readies Axe." in await raz.play("/gear equip item:Axe")
    out = await raz.play("/gear equip item:Bow")
    assert "Axe" in out and "Shield" in out and "and readies Bow." in out
    assert "puts away Bow, and readies Axe." in await raz.play("/gear equip item:Axe")
    assert "**Raz** readies Watch Sword." in await raz.play("/gear equip item:Watch Sword")


async def test_only_those_who_can_give_a_thing_figures_are_told_to(raz):
    assert "add it with figures" in await raz.play("/gear add character:Raz item:Pike")
    out = await raz.play("/gear add character:Raz item:$50\nas ann\n/gear buy item:Rope price:10")
    assert "carried as a plain item" in out and "figures" not in out


async def test_an_effect_of_seconds_ends_with_the_fight_and_a_long_one_does_not(raz):
    await raz.play(
        FIGHT + "/effect target:Raz name:Dread modifier:-2 duration:3s\n"
        "/effect target:Raz name:Blessed modifier:+1 duration:5m"
    )
    assert "Dread ends for **Raz**" in await raz.play("/init end")
    sheet = await raz.play("as ann\n/sheet")
    assert "Blessed" in sheet and "Dread" not in sheet


async def test_first_aid_is_pointed_out_after_a_fight_and_names_its_patient(raz):
    await raz.play(FIGHT + "/damage target:Raz amount:1 type:wounds")
    assert "**Raz** can have one roll of `/action name:First Aid`" in await raz.play("/init end")
    await raz.play("as bob\n/character create name:Otto template:Average\ndice 1 1 2")
    out = await raz.play("/action name:First Aid target:Raz")
    assert "**Otto**, First Aid (untrained) on **Raz**" in out
    out = await raz.play("/action name:First Aid target:Raz")
    assert "Raz is unhurt." in out and "Name the patient" not in out


async def test_a_purchase_shows_the_defences_that_it_changes(raz):
    await raz.play("/xp award amount:90\nas ann")
    # PD is 1, and the first level adds a quarter of DX 11, rounded down.
    assert "With it: PD 1 → 3." in await raz.play("/xp attempt advance:Evasion")
    assert "With it: PD 1 → 3." in await raz.play("press Buy")
    # Two more levels of DX are two of every weapon skill, and Parry and Block take half of that.
    out = await raz.play("/xp attempt advance:DX to:13")
    rises = re.findall(r"(Parry|Block) (\d+) → (\d+)", out.text)
    assert {name: int(now) - int(was) for name, was, now in rises} == {"Parry": 1, "Block": 1}


async def test_the_builder_puts_in_hand_only_what_two_hands_hold(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Mara\npress Gear")
    await table.play("choose Watch Sword, Watch Shield, Hunting Bow\npress Finish")
    out = await table.play("/gear equip item:Hunting Bow")
    assert "puts away Watch Shield and Watch Sword, and readies Hunting Bow." in out
