"""What a stun or a crippled limb stops in GURPS, and how the table hears that it has ended."""

import pytest

from tests.cogs.games import character, line_up, make_party
from tests.cogs.party.holdings import refused

STUN = "/effect target:Ash name:Stunned"
CRIPPLE = "dice 1 1 1\n/damage target:Ash amount:7 type:cr, {} arm"
KNIFE = "/gear add item:Knife how:Blades, thr imp character:Ash"


async def guard(table, script):
    await table.play(
        "/setup system:gurps\nas ann\n/character create name:Ash template:Guard\nas gm"
    )
    await table.play(f"/gear stow item:shield character:Ash\n{script}")


async def in_hand(table):
    return [w.name for w in (await character(table, "Ash")).build.weapons if w.ready]


@pytest.mark.parametrize("person", ["ann", "gm"])
@pytest.mark.parametrize("line", ["loot target:Thug", "give item:sword to:Bram", "drop item:Vest"])
async def test_someone_stunned_spends_no_turn_on_gear(table, person, line):
    await line_up(table, "Ash", "Bram", "Thug", "Mook")
    await table.play("/gear add character:Thug item:Sidearm\n/damage target:Thug amount:900")
    await table.play(f"/character set character:Ash field:armour value:Vest DR 2\n{STUN}")
    await refused(table, f"as {person}\n/gear {line} character:Ash", "Ash is stunned")


async def test_rest_ends_a_stun(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    out = await table.play(f"{STUN}\n/rest hours:1")
    assert not (await character(table, "Ash")).effects
    assert "Stunned" in out.public
    await table.play("/undo")
    assert (await character(table, "Ash")).effects


@pytest.mark.parametrize(
    "cure",
    [
        "/heal target:Ash amount:5",
        "dice 1 2 2\n/action name:First Aid character:Bram target:Ash",
        "dice 1 2 2\n/rest hours:24",
    ],
)
async def test_the_end_of_crippling_is_told(table, cure):
    await make_party(table, "gurps", {"ann": "Ash", "bob": "Bram"})
    await table.play("/damage target:Ash amount:14 type:cr, left arm")
    await table.play("/character set character:Ash field:wounds value:1")
    assert (await character(table, "Ash")).effects
    assert "Crippled left arm" in (await table.play(cure)).public
    assert not (await character(table, "Ash")).effects


async def test_orders_to_aim_say_why_they_cannot_be_given(table):
    await line_up(table, "Bram", "Ash", "Thug")
    for typed in ("aim", "aim at Thug"):
        await refused(
            table, f"as ann\n/orders actions:{typed}", "no weapon or skill that allows Aim"
        )


async def test_only_orders_that_were_given_are_said_to_be_cancelled(table):
    await line_up(table, "Bram", "Ash", "Thug")
    await table.play("as ann\n/orders")
    assert "Orders cancelled for **Ash**" in await table.play("/orders cancel:True")
    assert "no orders to cancel" in await table.play("/orders cancel:True")
    assert "Orders cancelled for **Ash**" in await table.play("/undo")


async def test_one_good_hand_swaps_its_weapon(table):
    await guard(table, f"{KNIFE}\n{CRIPPLE.format('right')}\nas ann\n/gear equip item:sword")
    assert "puts away Watch Sword" in await table.play("/gear equip item:knife")
    assert await in_hand(table) == ["Knife"]


async def test_a_crippled_left_arm_drops_a_second_weapon(table):
    await guard(table, KNIFE)
    assert "drops Knife" in await table.play(CRIPPLE.format("left"))
    assert await in_hand(table) == ["Watch Sword"]


async def test_a_new_weapon_is_not_put_in_a_crippled_hand(table):
    await guard(table, f"{CRIPPLE.format('left')}\n{KNIFE}")
    assert await in_hand(table) == ["Watch Sword"]


@pytest.mark.parametrize("edit", ["field:unconscious value:yes", "field:wounds value:4"])
async def test_a_holder_whom_an_edit_fells_lets_go(table, edit):
    await line_up(table, "Ash", "Orc")
    assert "held in" in await table.play("as ann\ndice 2 2 2 5 5 5\n/action name:Grapple")
    assert "lets go of **Orc**" in await table.play(f"as gm\n/character set character:Ash {edit}")
    assert "Nobody has hold" in await table.play("/action name:Break free character:Orc")


@pytest.mark.parametrize("side", ["right", "left"])
async def test_one_good_hand_swaps_a_weapon_and_a_shield(table, side):
    await guard(table, f"{CRIPPLE.format(side)}\nas ann\n/gear equip item:shield")
    assert await in_hand(table) == ["Watch Shield"]
    assert "good hand, so puts away Watch Shield" in await table.play("/gear equip item:sword")
    assert await in_hand(table) == ["Watch Sword"]


@pytest.mark.parametrize(
    "ending",
    [
        "/action name:Kneel",
        "/init next",
        f"as gm\n{STUN}\n/action name:Do Nothing character:Ash",
        "/gear drop item:Sidearm",
        f"as gm\n{CRIPPLE.format('right')}",
    ],
)
async def test_an_aim_that_can_help_no_shot_is_not_shown(table, ending):
    await line_up(table, "Ash", "Orc")
    await table.play("/gear add item:Sidearm character:Ash\nas ann\n/action name:Aim")
    out = await table.play("as gm\n/init next\nas ann\n/status")
    assert "aiming" in out and "Aim on" in out
    await table.play(ending)
    out = await table.play("as ann\n/status")
    assert "aiming" not in out and "Aim on" not in out


async def test_a_holder_who_falls_on_a_crippled_leg_lets_go(table):
    await line_up(table, "Ash", "Orc")
    await table.play("as ann\ndice 2 2 2 5 5 5\n/action name:Grapple")
    out = await table.play("as gm\ndice 1 1 1\n/damage target:Ash amount:7 type:cr, leg")
    assert "falls" in out and "lets go of **Orc**" in out


async def test_nobody_without_hands_parries_all_out(table):
    await line_up(table, "Ash", "Orc")
    await table.play("/character set character:Ash field:WT value:9")
    for side in ("right", "left"):
        await table.play(f"dice 1 1 1\n/damage target:Ash amount:10 type:cr, {side} hand")
    await refused(table, "as ann\n/action name:All-Out Defence detail:Parry", "Choose Dodge")


async def test_a_rest_and_the_wait_for_its_healing_roll_are_not_rounded(table):
    await guard(table, "/damage target:Ash amount:1 type:wounds")
    out = await table.play("/rest hours:3.5")
    assert "**Rest**: 3 hours 30 minutes." in out and "after 20 hours 30 minutes more" in out


async def test_a_power_heals_no_more_than_there_was_to_heal(table):
    await guard(table, "/character set character:Ash field:power value:Mend 13, 1 QP, heals 20")
    await table.play("/damage target:Ash amount:4 type:cr")
    assert "heals 4 injury" in await table.play("as ann\ndice 3 3 3\n/cast power:Mend")


async def test_the_end_of_a_fight_tells_of_a_stun_that_outlasts_it(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Raz\npress Finish")
    await table.play("as gm\n/init start\n/init join character:Raz\n/init add name:Orc")
    await table.play("/init begin\n/effect target:Raz name:Stunned")
    assert "**Raz** is left with: Stunned" in await table.play("/init end")
