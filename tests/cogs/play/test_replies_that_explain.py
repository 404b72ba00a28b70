"""Replies that say why something happened, and advice that works when it is followed."""

import pytest

BOLT_AT_THE_DEAD = """as ann
    /character create name:Zed template:Sorcerer
    as gm
    /character set character:Zed field:spell value:Bolt of Power, Lesser
    /character set character:Zed field:LCK value:3
    /init start
    /init join character:party
    /init add template:Goblin count:2
    dice 10 1 2
    /init begin
    as ann
    /cast bolt target:Goblin 1
    press Put away
    as gm
    /damage target:Goblin 1 amount:200
    press Pass
    as ann"""
VIX = "/setup system:imperium\n/character create name:Vix template:Fox Security\n"
ADEPT = """/setup system:gurps
    as ann
    /character create name:Mira template:Adept
    as gm
    /init start
    /init join character:party
    /init add name:Thug template:Brute
    /init begin surprised:NPCs
    as ann"""


@pytest.mark.parametrize("target", ["", " target:Goblin 2"])
async def test_a_casting_at_someone_who_has_died_says_how_to_start_again(table, target):
    await table.play(BOLT_AT_THE_DEAD)
    out = await table.play(f"/cast bolt{target}")
    assert "aimed at Goblin 1, who is dead" in out and "/action name:Stop" in out
    out = await table.play("/action name:Stop\ndice 9 9 1\n/cast bolt target:Goblin 2")
    assert "Bolt of Power, Lesser" in out.public


async def test_a_casting_that_breaks_off_offers_no_other_target(table):
    await table.play(BOLT_AT_THE_DEAD)
    out = await table.play("press Pass")
    assert "breaks off. Goblin 1 is already dead." in out and "Choose another" not in out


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


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("point blank", "x1.2 damage, and ignores a fifth"),
        ("area fire", "Cover takes nothing off the strike"),
        ("Treat", "one success a day"),
        ("Take Cover", "such as Half Cover"),
    ],
)
async def test_lookup_tells_the_whole_of_an_imperium_rule(table, name, words):
    assert words in await table.play(f"/setup system:imperium\n/lookup name:{name}")


async def test_the_action_form_says_what_take_cover_needs(table):
    await table.play(
        VIX + "/init start\n/init join\n/init add name:R figures:con 40\ndice 10 1\n/init begin"
    )
    assert "such as Half Cover" in await table.play("press Action")


async def test_reloading_a_laser_names_the_recharger(table):
    await table.play(
        VIX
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


async def test_area_fire_says_whose_range_and_cover_the_map_gave(table):
    await table.play(
        VIX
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


async def test_a_gas_mask_is_put_on_only_by_name(table):
    await table.play(VIX)
    out = await table.play("/gear wear")
    assert "has no armour to put on" in out and "Mask, Gas" in out and not out.public
    assert "puts on the" in await table.play("/gear wear item:gas mask")


async def test_an_untrained_figure_is_called_the_whole_chance(table):
    await table.play("/setup system:imperium\n/character create name:Ulf template:Wolf Scout")
    await table.play("/gear add item:Rifle, Assault")
    out = await table.play("/gear equip item:assault")
    assert "before modifiers their chance to hit is 1%" in out


async def test_pyrokinesis_on_someone_with_no_armour_says_why_they_are_unhurt(table):
    await table.play(
        VIX
        + """/character set field:talents value:Pyrokinesis
        /init start
        /init join
        /init add name:Boss figures:con 40, speed 1
        dice 10 1
        /init begin"""
    )
    assert "never burns flesh" in await table.play("/cast Pyrokinesis target:Boss amount:2")


async def test_a_blow_out_of_reach_names_the_manoeuvres_that_move_further(table):
    await table.play(
        """/setup system:gurps
        as ann
        /character create name:Otto template:Brute
        as gm
        /init start
        /init join character:party
        /init add name:Thug template:Average at:3 yards
        /init begin surprised:NPCs
        as ann"""
    )
    assert "mode:All-Out Determined allows half" in await table.play("/attack target:Thug")
    out = await table.play("dice 6 5 5\n/attack target:Thug mode:All-Out Determined")
    assert "misses **Thug**" in out.public


@pytest.mark.parametrize(("amount", "remarked"), [(1, False), (3, True)])
async def test_qp_beyond_a_fixed_cost_are_remarked_on(table, amount, remarked):
    await table.play(ADEPT)
    out = await table.play(f"dice 2 2 2 5 5 5\n/cast power:Dread target:Thug amount:{amount}")
    assert ("Dread needs only 1 QP" in out) == remarked


async def test_a_power_that_damages_an_npc_has_the_figure_in_its_headline(table):
    await table.play(ADEPT)
    out = await table.play("dice 2 2 2 5 5 5 4\n/cast power:Mind Lance target:Thug")
    assert "**Success**, 4 damage before armour" in out.public and "injury" not in out.public


async def test_orders_promise_no_spare_turns_where_a_round_has_one(table):
    await table.play(ADEPT)
    out = await table.play("dice 6 5 5\n/orders actions:cast dread on Thug")
    assert "if the Round leaves time" in out and "every turn left" not in out
    assert "End it with “attack”" in out


async def test_a_step_shown_above_a_confirmation_is_said_to_depend_on_it(table):
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        as cat
        /character create name:Odile template:Cleric
        as gm
        /map new size:8x3
        /init join character:Barry at:C1
        /init join character:Odile at:A1
        /init add template:Goblin at:H3
        /damage target:Barry amount:149
        dice 10 10 1
        /init begin
        as cat
    """)
    out = await table.play("/action name:First aid target:Barry")
    assert "closes with **Barry**, at B1.\n-# That happens only if you go ahead." in out
    assert "**Odile** is at A1" in await table.play("press Cancel\n/map show")
