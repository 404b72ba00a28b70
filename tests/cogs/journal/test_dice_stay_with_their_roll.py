"""After a replay, each roll has the dice that were rolled for it, and never another's."""

from tests.cogs.games import ORCS

THUGS = """
/setup system:gurps
as ann
/character create name:Raz template:Guard
/defence standing:{}
as gm
/init start
/init join character:party
/init add name:Thug figures:skill 13, damage 1d+2 cut, speed 9
/init add name:Brute figures:skill 13, damage 1d+2 cut, speed 8
/init begin
"""
SHOTGUN = """
/setup system:imperium
/character create name:Vix template:Fox Security
/gear add item:Shotgun, Pump
/map new size:14x6
/map draw what:cover at:E2
/init join at:B2
/init add name:Near figures:con 400, speed 1 at:F2
/init add name:Far figures:con 400, speed 1 at:F4
dice 10 1 1
/init begin
"""
MISS = "as gm\n/correct modifier:-6\nchoose Thug: attack on Raz"


async def test_a_defence_that_was_never_rolled_gets_fresh_dice(table):
    await table.play(THUGS.format("ask") + "dice 3 4 4\n/orders\nas ann")
    assert "(6, 6, 5)" in await table.play("dice 6 6 5 1 1 1 1 3 4 4\npress Parry")
    await table.play(MISS)
    out = await table.play("as ann\ndice 1 2 2\npress Parry")
    assert "(1, 2, 2)" in out and "(6, 6, 5)" not in out


async def test_a_later_defence_keeps_its_own_dice_and_an_earlier_gets_its_own_back(table):
    await table.play(THUGS.format("best") + "dice 3 4 4 5 5 6 1 3 4 4 1 2 2\n/orders")
    await table.play(MISS)
    out = await table.play("press Details")
    assert "(1, 2, 2)" in out and "(5, 5, 6)" not in out
    await table.play("/correct modifier:+0\nchoose Thug: attack on Raz")
    out = await table.play("press Details")
    assert "(1, 2, 2)" in out and "(5, 5, 6)" in out


async def test_a_later_attack_keeps_its_dice_while_a_new_question_waits(table):
    await table.play(THUGS.format("ask") + "dice 4 4 5 5 5 5\n/orders")
    await table.play("/correct modifier:+2\nchoose Thug: attack on Raz")
    out = await table.play("as ann\ndice 1 2 2 3 3 3\npress Parry")
    assert "**Brute** misses **Raz**" in out and "Strike = **15**" in out


async def test_the_second_target_of_a_shotgun_keeps_its_own_damage(table):
    await table.play(SHOTGUN + "dice 20 99 1 1 1 99 6 6 6\n/attack target:Near, Far weapon:shotgun")
    out = await table.play("/correct modifier:-15")
    assert "misses **Near**" in out and "(6, 6, 6)" in out and "(1, 1, 1)" not in out


async def test_a_blow_turned_on_another_foe_does_not_take_a_later_parry(table):
    await table.play(
        f"""{ORCS}
        /orders actions:pass
        /orders character:Wren actions:attack Orc 2, pass
        dice 2 9 2 8 2 7
        /orders character:Barry actions:attack Orc 1, attack Orc 1, pass
        /correct modifier:+15 character:Barry
        dice 6 6 6 6 6 6
        choose Barry: attack on Orc 1 (1 of 2)"""
    )
    out = await table.play("press Details")
    parries = [line for line in out.text.splitlines() if "Parry `" in line]
    assert [line.partition("D10 (")[2][0] for line in parries] == ["9", "6", "7"]
