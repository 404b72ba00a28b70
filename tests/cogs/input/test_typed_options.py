"""An option is used or refused, and nothing is replaced without a word."""

import re

import pytest

from tests.cogs.games import character, documents, make_party

REFUSED = {
    "paraspace": {
        "/check skill:PH using:MND": "PH cannot be rolled with MND",
        "/check skill:Initiative using:MND": "cannot be rolled with MND",
        "/damage target:Bram amount:5 type:knockout armour:True": "takes no armour",
        "/damage target:Bram amount:2d6 fire": "would change nothing",
        "/damage target:Bram amount:2d6>7": "one number or one roll",
        "/heal target:Bram amount:3 type:bleeding": "takes no amount",
        "/action name:Aim modifier:+2": "Aim takes no modifier",
        "/action name:Aim detail:head": "Aim takes no detail",
        "/action name:Stand up target:Bram": "Stand up takes no target",
        "/action name:Reload modifier:1": "Reload takes no modifier",
    },
    "imperium": {
        "/damage target:Bram amount:5 type:fall armour:True": "takes no armour",
        "/damage target:Bram amount:5 type:poison armour:True": "takes no armour",
        "/damage target:Bram amount:2d6 stun": "would change nothing",
        "/heal target:Bram amount:3 type:bleeding": "takes no amount",
        "/heal target:Bram amount:d6 mind": "would change nothing",
        "/action name:Kneel target:Bram": "Kneel takes no target",
        "/action name:Bind Wound modifier:10": "Bind Wound takes no modifier",
        "/action name:Aim target:Bram detail:the door": "takes no detail",
    },
    "gurps": {
        "/check skill:Stealth target:12 using:IQ": "Leave out “using”",
        "/action name:Evaluate target:Bram modifier:2": "Evaluate takes no modifier",
        "/action name:First Aid detail:gently": "First Aid takes no detail",
        "/action name:Retreat target:Bram": "Retreat takes no target",
        "/xp attempt advance:ST teacher:Bram": "a teacher adds nothing",
        "/damage target:Bram amount:4 type:cuting": "not a type of damage",
        "/damage target:Bram amount:4 type:cut: burning": "not a type of damage",
        "/damage target:Bram amount:4 type:cut badly": "not a type of damage",
        "/damage target:Bram amount:2d cuting": "would change nothing",
        "/damage target:Bram amount:2d cut plus 2": "would change nothing",
        "/damage target:Bram amount:2d cut type:imp": "disagree",
        "/damage target:Bram amount:1 type:wounds armour:True": "takes no armour",
    },
}


@pytest.mark.parametrize("system", REFUSED)
async def test_an_option_that_would_change_nothing_is_refused(table, system):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    before = await documents(table)
    for line, reason in REFUSED[system].items():
        who = "gm" if line.startswith(("/damage", "/heal")) else "ann"
        assert reason in await table.play(f"as {who}\n{line}"), line
    assert await documents(table) == before


async def test_every_gurps_damage_label_does_what_its_value_does(table):
    await table.play("/setup system:gurps\n/init start\n/init add name:Ox figures:PR 50")
    offered = await table.play("suggest /damage target:Ox amount:1 type:")
    assert "cut: cutting" in offered
    for typed, injury in {
        "cut: cutting": 12,
        "pi-: small piercing": 4,
        "pi++: huge piercing": 16,
    }.items():
        await table.play(f'/damage target:Ox amount:8 type:"{typed}"')
        assert (await character(table, "Ox")).carried_injury == injury
        await table.play("/heal target:Ox")
    await table.play("/damage target:Ox amount:1 type:whole wounds")
    assert (await character(table, "Ox")).wounds == 1


async def test_a_weapon_of_an_unknown_damage_type_says_that_it_counts_once(table):
    await table.play("/setup system:gurps\n/init start")
    await table.play("/init add name:Bat figures:damage 1d sonic, attack 12\n/init add name:Ox")
    await table.play("/init begin\n/init set name:Bat initiative:50")
    out = await table.play("dice 3 3 3 4\n/attack target:Ox character:Bat modifier:unaware")
    assert "not a known damage type" in out


async def test_a_second_name_says_what_became_of_the_first(table):
    assert "You were building" not in await table.play("as ann\n/character create name:Own")
    assert "You were building" not in await table.play("/character create name:Own")
    out = await table.play("/character create name:Other")
    assert "You were building **Own**" in out and "now belong to **Other**" in out


async def test_the_xp_log_has_every_step_and_adds_up(table):
    await table.play("as ann\n/character create name:Barry template:Warrior")
    await table.play("as gm\n/character set character:Barry field:Sword value:3")
    start = (await character(table, "Barry")).xp
    await table.play("as gm\n/xp award amount:750\nas ann\n/xp attempt advance:Sword to:7")
    await table.play("dice 90 90 90 1\npress Attempt")
    log = (await table.play("/xp log")).text
    costs = [int(cost) for cost in re.findall(r"spends (\d+) XP", log)]
    assert len(costs) == 4 and sum(costs) == 660
    assert f"**-660** → {start + 90}" in log and f"Started with **{start}**" in log
    assert re.search(r"Failure\*\* by \d+\n", log)


@pytest.mark.parametrize(
    ("system", "field", "power", "options", "reason"),
    [
        ("imperium", "talent", "Telepathy", "range:20", "takes no range"),
        ("imperium", "talent", "Psyche Healing", "modifier:10", "makes no roll"),
        ("imperium", "talent", "Danger Sense", "amount:3", "takes no amount"),
        ("imperium", "talent", "Telepathy", "target:Bram modifier:Res 20", "either a target"),
        ("paraspace", "spell", "Contemplate", "range:3 m", "takes no range"),
        ("gurps", "power", "Glow 12 IQ/H, 1 QP", "modifier:willing", "only of another"),
    ],
)
async def test_a_power_refuses_what_it_cannot_use(table, system, field, power, options, reason):
    await make_party(table, system, {"bob": "Bram"})
    template = {"paraspace": "Sorcerer", "gurps": "Guard"}.get(system)
    if template:
        await table.play(f"as ann\n/character create name:Ash template:{template}")
    else:
        await make_party(table, system, {"ann": "Ash"})
    await table.play(f"as gm\n/character set character:Ash field:{field} value:{power}")
    assert reason in await table.play(f"as ann\n/cast power:{power.split(' 12')[0]} {options}")


@pytest.mark.parametrize(
    ("system", "item", "line", "said"),
    [
        ("imperium", "Gas Mask", "use item:Gas Mask target:Bram", "takes no target"),
        ("imperium", "Gas Mask", "equip item:Gas Mask how:off hand", "takes no how"),
        ("imperium", "Rope", "use item:Rope target:Bram", "uses the Rope on **Bram**"),
        ("paraspace", "Fur Overcoat", "equip item:Fur Overcoat how:off hand", "takes no how"),
        ("gurps", "Sabre how:Blades, sw cut", "equip item:Sabre how:off hand", "takes no how"),
    ],
)
async def test_gear_drops_no_option_in_silence(table, system, item, line, said):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    assert said in await table.play(f"/gear add character:Ash item:{item}\nas ann\n/gear {line}")
