"""Imperium attacks: buckshot, area fire, blasts and thrown weapons."""

import pytest

from tests.cogs.play.on_a_map import refused
from tests.cogs.play.scenes import (
    BEGIN,
    FANG,
    FANG_AS_ANN,
    REX,
    SET_FANGS,
    THUG,
    VIX,
    VIX_THE_FOX,
    esper,
)


async def test_a_blast_that_misses_counts_towards_a_consecutive_shot(table):
    await esper(table, "Psi-Blast")
    await table.play(f"{BEGIN}\nas ann\ndice 99\n/cast power:Psi-Blast target:Thug amount:2")
    await table.play("as gm\ndice 10 1\n/init next all:True")
    out = await table.play("as ann\ndice 99\n/attack target:Thug weapon:Medium Pistol")
    assert "+10 Consecutive Shot" in out


async def test_an_untrained_weapon_is_warned_of(table):
    await table.play(f"{FANG}\n/gear add item:5000c character:Fang\nas ann")
    assert "untrained with the" in await table.play("/gear buy item:Assault Rifle")
    await table.play("press Buy")
    assert "untrained with the" in await table.play("/gear equip item:Assault Rifle")
    assert "untrained" not in await table.play("/gear equip item:Medium Pistol")


@pytest.mark.parametrize(("metres", "warned"), [(10, True), (25, False)])
async def test_a_thrower_within_a_blast_with_no_map_is_told(table, metres, warned):
    await table.play(f"{FANG}\n{SET_FANGS}Str value:90\n/gear add item:Stun Grenade character:Fang")
    await table.play(f"{THUG}\n{BEGIN}\nas ann")
    out = await table.play(f"dice 1\n/attack target:Thug weapon:stun grenade range:{metres}")
    assert "blankets" in out and ("is within the radius" in out) == warned


async def test_a_thrown_knife_shows_the_damage_bonus_that_it_gets(table):
    await table.play(
        f"{FANG_AS_ANN}\nas gm\n/character set character:Fang field:Str value:100\nas ann"
    )
    stab, throw = (n for n in (await table.play("/gear list")).text.splitlines() if "Knife" in n)
    assert "1D6 + 10 damage" in stab and "1D6 + 6 damage" in throw
    assert "at most its highest roll" in await table.play("/lookup name:Knife (Thrown)")


async def test_buckshot_says_that_it_has_not_spread_at_point_blank(table):
    await table.play(f"""{VIX}
        as gm
        /init start
        /init join character:party
        /init add name:Thug count:2 figures:con 30, speed 1
        dice 9 1 1
        /init begin
        as cat
    """)
    said = await refused(table, "/attack target:Thug 1, Thug 2 weapon:shotgun range:2")
    assert "only one target at point blank range" in said and "2 at short range" in said


@pytest.mark.parametrize("dice", ["100", "1 2"])
async def test_a_failed_disarm_is_told(table, dice):
    await table.play(f"{FANG}\n{SET_FANGS}Hand Weapons (Ancient) value:50")
    await table.play(f"/gear add item:Whip character:Fang\n{THUG}, agl 1, str 90, weapon Spear")
    await table.play("/orders actions:pass\nas ann\n/orders target:Thug weapon:whip mode:disarm")
    out = await table.play(f"as gm\ndice 10 1 30 100 1 {dice}\n/init begin")
    assert "hits **Thug**" in out
    assert "keeps hold of their Spear" in out
    assert "Entangling" in await table.play("/lookup disarm")


async def test_orders_say_that_a_blast_with_no_map_spares_its_thrower(table):
    await table.play(f"{FANG}\n/gear add item:Stun Grenade character:Fang\n{THUG} at:5 m")
    await table.play("/init add name:Ally figures:con 9, speed 2\n/orders actions:pass\nas ann")
    await table.play("/orders target:Thug weapon:stun grenade\nas gm")
    out = await table.play("dice 10 1 1 1\n/init begin")
    assert "blankets" in out and "is within the radius" in out


async def test_buckshot_reaches_each_target_at_its_own_range(table):
    await table.play(
        f"{REX}\n/gear add item:Pump Shotgun character:Rex\n/init start\n/map new size:14x6\n"
        "/init join character:Rex at:A6\n"
        "/init add name:Thug count:2 figures:con 60, speed 1 at:H1:H2\ndice 10 1 1\n/init begin"
    )
    out = await table.play("as ann\ndice 99\n/attack target:Thug 1, Thug 2 weapon:shotgun")
    assert "**Thug 1** with Shotgun, Pump or Autoloader at 17 m" in out
    assert "**Thug 2** with Shotgun, Pump or Autoloader at 16 m" in out


async def test_area_fire_says_whose_range_and_cover_the_map_gave(table):
    await table.play(
        VIX_THE_FOX
        + """/gear add item:Rifle, Assault
        /map new size:14x6
        /map draw what:cover at:J2:J3
        /init join at:B2
        /init add name:Thug count:2 figures:con 40, speed 1 at:K2:K3
        dice 10 1 1
        /init begin"""
    )
    out = await table.play("dice 2\n/attack target:Thug 1, Thug 2 weapon:assault")
    for thug in ("Thug 1", "Thug 2"):
        assert f"From the map, to **{thug}**: 18 m, half cover." in out


async def test_cutting_a_line_nocks_the_arrow_that_can(table):
    await table.play("""
        /setup system:imperium
        /character create name:Fang template:Wolf Scout
        /gear add item:Longbow
        /gear add item:arrows how:Frog Crotch Head
        /init start
        /init add name:Thug figures:speed 1
        /effect target:Thug name:Entangled
        /init join character:Fang
        /init begin
        dice 50 50
    """)
    out = await table.play("/attack target:Thug weapon:Longbow mode:cut line modifier:+200")
    assert "**Fang** cuts the line on **Thug**" in out


async def test_a_subduing_blow_names_the_skill_that_is_lacking(table):
    await table.play(f"{FANG}\n{THUG}\n{BEGIN}\nas ann")
    assert "untrained in Subduing" in await table.play(
        "/attack target:Thug weapon:Fist mode:subdue"
    )


async def test_someone_who_bites_is_told_that_their_gun_is_still_in_hand(table):
    await table.play(f"{FANG}\n{THUG}\n{BEGIN}\nas ann\ndice 99\n/attack target:Thug weapon:Bite")
    assert "holding Pistol, Medium" in await table.play(
        "as gm\n/init next all:True\n/init show\nas ann\n/status"
    )


async def test_a_head_hit_can_be_looked_up(table):
    await table.play("/setup system:imperium")
    assert "helmet in place of the suit" in await table.play("/lookup name:head hit")


async def test_a_knockdown_is_in_the_summary_and_on_the_board_until_the_next_round_ends(table):
    await table.play(f"{FANG}\n/setup\nchoose Knockback\n{THUG}, agl 30, str 50\n{BEGIN}\nas ann")
    # Two hits. He fails Str both times, and Agl only the first time.
    out = await table.play("dice 2 99 1 1 99 99 2 99 1 1 99 10\n/orders")
    assert "twice" in out and "knocked back and down" in out and "stays up" not in out
    assert "knocked down" in await table.play("/init show")
    await table.play("/init next all:True\nas gm\n/init next all:True")
    board = await table.play("/init show")
    assert "Round 3" in board and "knocked down" not in board


async def test_two_knockdowns_in_a_round_cost_one_turn(table):
    await table.play(f"{FANG}\n/setup\nchoose Knockback\n{THUG}, agl 30, str 50\n{BEGIN}\nas ann")
    # Two hits. He fails Str and Agl both times.
    out = await table.play("dice 2 99 1 1 99 99 2 99 1 1 99 99\n/orders")
    assert "costing 1 turn" in out and out.public.count("loses their next turn") == 1
    assert "Round 2" in out and "**Thug** is up" in await table.play("/init next all:True")


async def test_a_summary_says_who_was_thrown(table):
    await table.play(f"{FANG}\n{THUG}\n{BEGIN}\nas ann")
    await table.play("dice 2 99 1\n/orders weapon:Throw target:Thug")
    assert "**Thug** is thrown" in await table.play("as gm\n/status")


async def test_a_thrown_knife_is_marked_on_the_sheet_and_among_the_weapons_to_choose(table):
    await table.play(f"{FANG}\n{THUG}\n{BEGIN}\nas ann")
    await table.play("dice 99\n/attack target:Thug weapon:knife mode:throw range:5")
    assert "1 on the ground" in await table.play("/sheet")
    offered = await table.play("suggest /attack weapon:")
    assert "Knife (Melee): on the ground" in offered and "Axe: on the ground" not in offered


async def test_the_sheet_says_which_attack_is_the_off_hands(table):
    await table.play(f"{FANG_AS_ANN}\n/gear equip item:knife how:off hand")
    lines = (await table.play("/sheet")).text.splitlines()
    (marked,) = (line for line in lines if "to hit" in line and "off hand" in line)
    assert "Knife" in marked


async def test_a_blast_that_does_no_damage_says_whose_it_was_on_each_line(table):
    await table.play(f"{FANG}\n/gear add item:Stun Grenade character:Fang\n{THUG} at:5 m\n{BEGIN}")
    out = await table.play("as ann\ndice 1\n/attack target:Thug weapon:stun grenade")
    assert "**Thug** is caught in **Fang**'s attack with Stun Grenade: " in out


async def test_the_board_shows_no_stun_or_orders_for_the_dead(table):
    await table.play(f"{FANG}\n/gear add item:Stun Grenade character:Fang\n{THUG} at:5 m\n{BEGIN}")
    await table.play("/init add name:Rat\nas ann\ndice 1\n/attack target:Thug weapon:stun grenade")
    await table.play("as gm\n/effect target:Thug name:Cursed")
    await table.play("/orders character:Thug actions:pass repeat:True")
    board = await table.play("/init show private:True")
    assert "has orders" in board and "Stunned (" in board
    await table.play("/damage target:Thug amount:500")
    board = await table.play("/init show private:True")
    assert "Dead" in board and "Cursed" in board
    assert "has orders" not in board and "Stunned (" not in board


async def fire_the_off_hand_dry(table):
    """Round 1, with a pistol that fires twice a Round and a Flare Gun that holds one shot."""
    await table.play(f"{FANG}\n/gear equip item:Flare Gun how:off hand character:Fang")
    await table.play(f"{THUG}\n{BEGIN}\nas ann\ndice 100\n/attack target:Thug mode:dual")
    await table.play("dice 100\n/attack target:Thug\n" * 2 + "as gm\n/init next\nas ann")


async def test_one_of_a_pair_goes_on_firing_when_the_other_is_empty(table):
    await fire_the_off_hand_dry(table)
    assert "attack 3 of 3" in await table.play("dice 100\n/attack target:Thug mode:dual")
    assert "with Pistol, Medium" in await table.play("dice 100\n/attack target:Thug")


async def test_orders_for_a_pair_reload_the_off_hand_too(table):
    await fire_the_off_hand_dry(table)
    assert "reloads the Flare Gun" in await table.play("/orders mode:dual")


async def test_a_weapon_thrown_from_the_hand_is_no_longer_in_it(table):
    await table.play(f"{FANG}\n{THUG}\n{BEGIN}\nas ann\n/gear equip item:knife")
    await table.play("dice 100\n/attack target:Thug mode:throw")
    assert "In hand: Knife" not in await table.play("/sheet")
    assert "on the ground" in await table.play("as gm\n/init next")


async def test_the_off_hands_weapon_is_used_once_the_main_hands_is_thrown(table):
    await table.play(f"{FANG_AS_ANN}\n/gear equip item:knife")
    await table.play(f"/gear equip item:pistol how:off hand\nas gm\n{THUG}\n{BEGIN}\nas ann")
    await table.play("dice 100\n/attack target:Thug weapon:knife mode:throw")
    assert "Pistol, Medium" in await table.play("as gm\n/init next")
    assert "with Pistol, Medium" in await table.play("as ann\ndice 100\n/attack target:Thug")


async def test_a_weapon_on_the_ground_cannot_be_drawn(table):
    await table.play(f"{FANG}\n{THUG}\n{BEGIN}\nas ann")
    await table.play("dice 100\n/attack target:Thug weapon:knife mode:throw")
    assert "Pick Up" in await refused(table, "/gear equip item:knife")


async def test_no_other_weapon_is_offered_once_the_rounds_gun_is_gone(table):
    await table.play(f"{FANG}\n{THUG}\n{BEGIN}\nas ann\ndice 99\n/attack target:Thug")
    assert "cannot change weapons" in await refused(table, "/attack target:Thug weapon:Zither")
    await table.play("/gear drop item:Pistol, Medium")
    for weapon in ("", "weapon:Medium Pistol"):
        out = await refused(table, f"/attack target:Thug {weapon}")
        assert "To pass, use /init next" in out and "Axe" not in out


async def test_a_spent_gun_offers_no_other_weapon_in_the_middle_of_a_round(table):
    await table.play(f"{FANG}\n{THUG}\n{BEGIN}\nas ann\n/gear drop item:all Flare Gun ammunition")
    await table.play("dice 99\n/attack target:Thug weapon:Flare\nas gm\ndice 10 1\n/init next")
    await table.play("as ann\ndice 99\n/attack target:Thug weapon:Pistol")
    out = await refused(table, "/attack target:Thug weapon:Flare")
    assert "same weapon" in out and "Axe" not in out


async def test_a_gm_is_not_advised_to_pass_when_that_would_skip_someone_else(table):
    await table.play(f"{FANG}\n{THUG}\n/init add template:Wolf Scout name:Rex\n/init begin")
    await table.play("/init set name:Fang initiative:99\ndice 99\n/attack Fang character:Rex")
    with_an_axe = "/attack Fang character:Rex weapon:Hand Axe"
    assert "/init next" not in await refused(table, with_an_axe)
    await table.play("/init remove name:Thug\n/init next")
    assert "/init next" in await refused(table, with_an_axe)


async def test_orders_change_the_mode_of_a_rounds_later_attack(table):
    await table.play(f"{FANG}\n{THUG}\n{BEGIN}\n/orders actions:pass\nas ann")
    await table.play("dice 90\n/attack target:Thug weapon:Hand Strike")
    await table.play("dice 90\n/orders mode:subdue")
    assert "untrained in Subduing" in await table.play("press Details")


async def test_status_names_what_is_in_hand_after_a_throw(table):
    await table.play(f"""
        {FANG}
        /gear add item:Spear (Thrown) character:Fang
        /gear add item:Pistol, Medium character:Fang
        /gear equip item:Pistol, Medium character:Fang
        {THUG}
        {BEGIN}
        as ann
        dice 99
        /attack target:Thug weapon:Spear (Thrown)
    """)
    assert "0 turns left · Pistol, Medium" in await table.play("/status")
