"""What a GURPS character with a crippled arm can hold."""

from tests.cogs.games import character, line_up

KNIFE = "/gear add item:Knife how:Blades, thr imp character:Ash"
CRIPPLE = "dice 1 1 1\n/damage target:Ash amount:7 type:cr, {} arm"


async def in_hand(table):
    return [w.name for w in (await character(table, "Ash")).build.weapons if w.ready]


async def guard(table, script):
    await table.play(
        "/setup system:gurps\nas ann\n/character create name:Ash template:Guard\nas gm"
    )
    await table.play(f"/gear stow item:shield character:Ash\n{script}")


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


async def test_an_attack_with_no_name_is_not_dropped(table):
    await line_up(table, "Wolf", "Ash")
    await table.play("/init set name:Wolf figures:skill 12, damage 1d cut, ST 20, HT 20")
    for side in ("right", "left"):
        out = await table.play(f"dice 1 1 1\n/damage target:Wolf amount:40 type:cr, {side} hand")
        assert "crippled" in out and "drops" not in out
    out = await table.play("/attack target:Ash character:Wolf")
    assert "Wolf" in out.public and "Punch" not in out and "Kick" not in out
