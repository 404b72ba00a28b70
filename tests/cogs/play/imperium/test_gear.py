"""Imperium ammunition, armour, masks and repairs."""

from itertools import product

import pytest

from tests.cogs.games import character
from tests.cogs.play.on_a_map import refused
from tests.cogs.play.scenes import (
    BEGIN,
    FANG,
    FANG_AS_ANN,
    FANG_LINES,
    REX,
    SET_FANGS,
    THUG,
    VIX,
    VIX_THE_FOX,
    esper,
)


@pytest.mark.parametrize("gun", ["Pump Shotgun", "Automatic Shotgun"])
async def test_shells_are_for_the_shotgun_that_they_carry(table, gun):
    await table.play(f"{FANG_AS_ANN}\nas gm\n/gear add item:{gun} character:Fang")
    out = await table.play("/gear add item:500c character:Fang\nas ann\n/gear buy item:12 shells")
    assert "12" in out.public and "Shotgun" in out.public and "ammunition" in out.public


async def test_a_hopeless_repair_asks_before_it_uses_the_one_try(table):
    await table.play(f"""
        {FANG_AS_ANN}
        as gm
        /character set character:Fang field:armour value:Leather Armour
        /damage target:Fang amount:5 armour:True
        as ann
    """)
    assert "only try" in await table.play("/action name:Repair Armour")
    assert "is no better" in await table.play("dice 50\npress Try anyway")


async def test_a_single_shell_is_counted(table):
    await table.play(f"{VIX}\n/gear equip item:pump shotgun")
    assert "ammunition ×1 for 5c" in await table.play("/gear buy item:shells")


@pytest.mark.parametrize("line", ["buy item:2 shells price:1", "add item:2 shells"])
async def test_shells_are_for_the_gun_that_they_carry(table, line):
    await table.play(f"{VIX}\nas gm")
    out = await table.play(f"/gear {line} character:Vix")
    assert "Pump or Autoloader ammunition ×2" in out.public


async def test_a_plain_gun_is_sold_before_one_with_special_rounds_which_are_named(table):
    await table.play(f"""
        {FANG_AS_ANN}
        as gm
        /gear add item:Pistol, Medium character:Fang
        /gear add item:100c character:Fang
        as ann
        /gear buy item:ammo how:armour piercing
        /gear reload how:armour piercing
        /gear equip item:knife
    """)
    assert "Armour Piercing" not in await table.play("/gear sell item:pistol")
    assert "Pistol, Medium (Armour Piercing Round)" in await table.play("/gear list")
    assert "loaded with Armour Piercing Round" in await table.play("/gear sell item:pistol")


async def test_parting_with_armour_says_so_if_it_was_being_worn(table):
    await table.play(
        f"{FANG_AS_ANN}\nas gm\n/gear add item:2 Leather Armour character:Fang\nas ann"
    )
    await table.play("/gear wear item:leather armour")
    assert "no longer" not in await table.play("/gear sell item:leather armour")
    assert "no longer wearing Leather Armour" in await table.play("/gear sell item:leather armour")


async def test_ammo_offers_only_the_kinds_for_the_guns_that_they_carry(table):
    await table.play(f"{FANG_AS_ANN}\n/gear equip item:knife")
    out = await refused(table, "/gear buy item:ammo")
    assert "Pistol, Medium" in out and "Flare Gun" in out and "Blowgun" not in out


async def test_reloading_a_laser_names_the_recharger(table):
    await table.play(
        VIX_THE_FOX
        + """/gear add item:Laser, Rifle
        /init start
        /init join
        /init add name:R figures:con 400, speed 1
        dice 10 1
        /init begin
        dice 50 90
        /attack target:R weapon:laser"""
    )
    out = await table.play("/gear reload character:Vix item:laser")
    assert "Recharger, E-Clip" in out and "Buy some" not in out


async def test_a_gas_mask_is_put_on_only_by_name(table):
    await table.play(VIX_THE_FOX)
    out = await table.play("/gear wear")
    assert "has no armour to put on" in out and "Mask, Gas" in out and not out.public
    assert "puts on the" in await table.play("/gear wear item:gas mask")


async def test_ruined_armour_is_called_so(table):
    await esper(table, "Pyrokinesis", ", armour Leather Armour")
    await table.play(
        f"{SET_FANGS}MS value:90\n{BEGIN}\n/cast power:Pyrokinesis target:Thug amount:60"
    )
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


async def test_a_mask_that_goes_on_too_late_says_so(table):
    await table.play(f"{FANG}\n/gear add item:Gas Mask character:Fang")
    await table.play(f"{THUG}, weapon Tear Gas Grenade\ndice 1 10\n/init begin\n/init next")
    await table.play("dice 1\n/attack character:Thug target:Fang weapon:tear gas")
    assert "too late" in await table.play("/gear wear item:gas mask character:Fang")


async def test_the_left_hand_is_the_off_hand(table):
    await table.play(f"{FANG}\nas ann")
    assert "in the off hand" in await table.play("/gear equip item:pistol how:left hand")


async def test_the_party_page_lists_everyday_kit_after_the_rest(table):
    await table.play(f"{FANG_LINES}\n/gear add item:Survival Pack character:stash")
    assert "Stun" in await table.play("/gear add item:Stun Grenade character:stash")
    assert "Stun" in await table.play("/party")


async def test_worn_armour_shows_what_is_left(table):
    await table.play(f"{REX}\n/gear add item:Plastic Flexible (Suit) character:Rex")
    await table.play("/gear wear item:Plastic Flexible character:Rex")
    out = await table.play("/damage target:Rex amount:5 armour:true")
    left = (await character(table, "Rex")).items[-1]
    assert left.wear == 5 and "Body left)" in out
    assert "stops **5** damage, with " in await table.play("as ann\n/sheet")


async def test_the_cargo_loader_has_no_av_to_blunt_a_bite(table):
    await table.play(f"""
        {FANG}
        {THUG}
        /gear add item:Cargo Loader character:Thug
        /gear wear item:Cargo Loader character:Thug
        {BEGIN}
        as ann
    """)
    out = await table.play("dice 1 99\n/attack target:Thug weapon:Bite")
    assert "all stopped" in out and "cannot pierce" not in out


async def test_a_plain_reload_keeps_the_rounds_that_are_in_the_magazine(table):
    await table.play(f"""
        {FANG}
        /gear add item:Pump Grenade Launcher character:Fang
        /gear add item:Pump Grenade Launcher ammunition how:Smoke character:Fang
        {THUG}
        {BEGIN}
        as ann
        /gear equip item:Pump Grenade Launcher
    """)
    assert "full already" in await refused(table, "/gear reload")
    await table.play("dice 99\n/attack target:Thug\ndice 99\n/attack target:Thug")
    await table.play("as gm\n/init end\nas ann")
    assert "Give how: Smoke Grenade" in await refused(table, "/gear reload")
    assert "1 shot of Smoke" in await table.play("/gear reload how:Smoke")


async def test_a_slow_weapon_is_spent_as_soon_as_its_last_shot_is_fired(table):
    await table.play(f"{FANG}\n/gear add item:Mortar character:Fang\n{THUG}\n{BEGIN}\nas ann")
    await table.play("dice 99\n/attack target:Thug weapon:Mortar")
    out = await table.play("as gm\ndice 10 1\n/init next")
    assert "spent" in out and "ready in Round" not in out
    assert "Out of ammunition" in await refused(table, "as ann\n/attack target:Thug")


async def test_the_last_special_arrow_does_not_cost_the_rounds_second_shot(table):
    await table.play(f"""
        {FANG}
        /gear add item:Compound Bow character:Fang
        /gear add item:1 Compound Bow ammunition how:Flammable Head character:Fang
        {THUG}
        {BEGIN}
        as ann
    """)
    out = await table.play("dice 99\n/attack target:Thug weapon:Compound Bow mode:Flammable Head")
    assert "(Flammable Head)" in out and "attack 2 of 2" in out
    assert "with Bow, Compound at" in await table.play("dice 99\n/attack target:Thug")


async def test_agl_is_told_only_when_what_is_worn_changes_it(table):
    await table.play("/setup system:imperium\n/character create name:Fang template:Wolf Scout")
    await table.play("/gear add item:Plastic Scale\n/gear add item:Gas Mask")
    for verb, item in product(("wear", "remove"), ("Plastic Scale", "Gas Mask")):
        out = await table.play(f"/gear {verb} item:{item}")
        assert out.public and ("Agl is" in out) == (item == "Plastic Scale")


async def test_looting_what_an_npc_lacks_gives_advice_that_a_player_can_follow(table):
    await table.play(f"{FANG}\n{THUG}\n/damage target:Thug amount:500\nas ann")
    out = await refused(table, "/gear loot target:Thug item:Rope")
    assert "Leave out the item" in out and "/gear list" not in out


async def test_a_pair_of_handcuffs_holds_one_prisoner(table):
    await table.play(f"{FANG_AS_ANN}\nas gm\n/gear add item:Handcuffs character:Fang")
    for name in ("Al", "Bo"):
        await table.play(f"/character create name:{name} template:Wolf Scout npc:True")
    cuff = "/gear use item:Handcuffs character:Fang target:"
    await table.play(f"{cuff}Al")
    assert "already on Al" in await refused(table, f"{cuff}Bo")
    give = "/gear give item:Handcuffs character:Fang to:Bo"
    assert "already on Al" in await refused(table, give)
    assert "frees **Al**" in await table.play(f"{cuff}Al")
    assert "puts **Bo**" in await table.play(f"{cuff}Bo")
    await table.play("/gear add item:Handcuffs character:Fang")
    assert "puts **Al**" in await table.play(f"{cuff}Al")


CUFFED = f"""{FANG_AS_ANN}
    as gm
    /character create name:Al template:Rat Pilot npc:True
    /character create name:Bo template:Rat Pilot npc:True
    /character introduce character:Al
    /gear add item:Handcuffs character:Bo
    /gear use item:Handcuffs character:Bo target:Al
"""
UNLOCK = "/gear use item:Handcuffs character:Fang target:Al"


async def pairs(table, name):
    return sum(i.count for i in (await character(table, name)).items if i.name == "Handcuffs")


async def test_handcuffs_on_a_prisoner_are_not_sold_dropped_or_looted(table):
    await table.play(CUFFED)
    for verb in ("sell", "drop", "give to:stash"):
        assert "already on Al" in await refused(table, f"/gear {verb} item:Handcuffs character:Bo")
    assert "Fang has no" in await refused(table, UNLOCK)
    await table.play("/damage target:Bo amount:500")
    for item in ("item:Handcuffs", ""):
        await table.play("/gear add item:Handcuffs character:Bo")
        await table.play(f"/gear loot character:Fang target:Bo {item}")
    assert (await pairs(table, "Fang"), await pairs(table, "Bo")) == (2, 1)
    await table.play("/gear drop item:2 Handcuffs character:Fang")
    assert "frees **Al**" in await table.play(f"as ann\n{UNLOCK}")
    assert (await pairs(table, "Fang"), await pairs(table, "Bo")) == (0, 1)


async def test_handcuffs_whose_owner_is_gone_go_to_whoever_unlocks_them(table):
    await table.play(f"{CUFFED}\n/character delete character:Bo\npress Delete")
    assert "frees **Al**, and keeps the Handcuffs" in await table.play(f"as ann\n{UNLOCK}")
    assert await pairs(table, "Fang") == 1


async def test_orders_say_when_an_empty_gun_ends_the_rounds_shots(table, tmp_path):
    file = tmp_path / "one.yaml"
    file.write_text(
        "format: 1\nsystem: imperium\nname: Ida\nspecies: Otter\n"
        "attributes: {Str: 69, Dex: 90, Con: 60, Int: 95, Wis: 65, Agl: 87, Prs: 15}\n"
        "gear: [{name: 'Pistol, Medium', used: 14}]"
    )
    await table.play(f"/setup system:imperium\n/character import file:{file}")
    await table.play("/init start\n/init join character:Ida\n/init add name:Rat figures:speed 1")
    await table.play("/init begin\n/orders character:Rat actions:pass")
    out = await table.play("dice 99\n/orders character:Ida weapon:pistol")
    assert "Pistol, Medium is now empty" in out.public


async def test_a_beam_weapons_charge_is_not_suggested_for_buying(table):
    offered = (await table.play(f"{FANG_AS_ANN}\nsuggest /gear buy item:laser")).values
    assert "Laser, Pistol" in offered and "Laser, Pistol ammunition" not in offered


async def test_ruined_armour_is_pointed_out_and_is_the_first_to_leave_the_stash(table, tmp_path):
    (file := tmp_path / "fang.yaml").write_text(
        "format: 1\nsystem: imperium\nname: Fang\nxp: 0\nspecies: Wolf\n"
        "attributes: {Str: 50, Dex: 50, Con: 50, Int: 50, Wis: 50, Agl: 50, Prs: 50}\n"
        "gear: [{name: Leather Armour, place: worn, wear: 50}]"
    )
    await table.play(f"""
        /setup system:imperium
        /character import file:{file}
        /gear add item:Leather Armour character:stash
        /init start
        /init join character:Fang
    """)
    assert "ruined Leather Armour" in await table.play("/init remove name:Fang")
    await table.play("/gear give item:Leather Armour character:Fang to:stash")
    for verb in ("drop", "sell price:5"):
        assert "Body 0/50" in await table.play(f"/gear {verb} item:Leather Armour character:stash")
        await table.play("/undo")


async def test_reloading_a_flame_thrower_with_no_fuel_says_that_there_is_none(table):
    await table.play(f"{FANG}\n/gear add item:Flame Thrower character:Fang")
    assert "needs no" in await table.play("/gear reload item:Flame Thrower character:Fang")
    await table.play("/gear drop item:Flame Thrower ammunition character:Fang")
    assert "no ammunition" in await table.play("/gear reload item:Flame Thrower character:Fang")
