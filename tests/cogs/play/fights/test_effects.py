"""Effects in a fight: how long they last, and labels that look like a state of the rules."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, fight, line_up, make_party
from tests.cogs.play.scenes import duel, every_system, face_off, fight_with


async def end_round(table):
    number, told = (await fight(table)).round, ""
    while (await fight(table)).round == number:
        told += (await table.play("as gm\n/init next all:True")).public
    return told


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_round_with_no_action_left_does_not_count(table, system):
    await face_off(table, system)
    await table.play("/init next all:True")
    await table.play("as gm\n/effect target:Barry, Orc name:Hex modifier:-2 duration:1 round")
    first = await end_round(table)
    assert "Hex ends for **Orc**" in first and "Hex ends for **Barry**" not in first
    assert "Hex ends for **Barry**" in await end_round(table)


async def test_nor_does_it_for_a_power(table):
    await line_up(table, "Orc", "Imp")
    await table.play("/init add template:Adept\n/init next")
    await table.play("dice 2 2 2\n/cast character:Adept power:Dread target:Orc modifier:willing")
    assert [effect.seconds for effect in (await character(table, "Orc")).effects] == [10 + 1]


async def test_nor_for_gas(table):
    await face_off(table, "imperium")
    await table.play("as gm\n/gear add character:Barry item:Tear Gas Grenade\n/init add name:Imp")
    await table.play("/init set name:Imp initiative:0\n/action character:Orc name:Move")
    await table.play(
        "dice 50 6 2 2 1 1\nas ann\n/attack target:Orc, Imp weapon:Tear Gas modifier:+90"
    )
    orc, imp = [(await character(table, name)).effects[0].seconds for name in ("Orc", "Imp")]
    assert orc - imp == 10


@every_system
async def test_an_effect_named_dead_is_only_a_label(table, system):
    await fight_with(table, system, "/init add name:Orc")
    assert "only a label" in await table.play("/effect target:Orc name:Dead")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_an_effect_after_their_last_action_reads_as_on_the_board(table, system):
    await duel(table, system)
    await table.play("as ann\n/init next all:yes\nas gm")
    out = await table.play("/effect target:Ash name:Muddy duration:1")
    assert "Muddy (2 Rounds, counting the rest of this one)" in out
    assert "Muddy (2 Rounds)" in await table.play("/init show")
    seconds = {"paraspace": "5 seconds", "imperium": "10 seconds", "gurps": "1 second"}[system]
    out = await table.play("/effect target:Ash name:Wet duration:4 minutes")
    assert f"Wet (4 minutes {seconds}, counting the rest of this Round)" in out
    assert "Cold (about 8 hours)" in await table.play("/effect target:Ash name:Cold duration:8h")
    out = await table.play("/init show")
    assert f"Wet (4 minutes {seconds})" in out and "Cold (about 8 hours)" in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_label_is_warned_of_only_if_it_is_like_a_state_of_the_rules(table, system):
    await make_party(table, system, {"ann": "Ash"})
    assert "label" not in await table.play("/effect target:Ash name:Muddy")
    if system != "imperium":
        assert "who is prone" in await table.play("/effect target:Ash name:Prone")
        assert "who is surprised" in await table.play("/effect target:Ash name:Surprised")
    if system == "paraspace":
        assert "who is blind" in await table.play("/effect target:Ash name:Blinded")
    assert "“Stun” is only a label" in (await table.play("/effect target:Ash name:Stun"))
    assert "label" not in await table.play("/effect target:Ash name:Stun modifier:-1")
    if system != "paraspace":
        assert "Stunned" in (await table.play("suggest /effect target:Ash name:stu")).values
        assert "label" not in await table.play("/effect target:Ash name:stunned")


async def test_no_imperium_effect_that_has_a_rule_is_called_a_label(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    for name in ("Blinded", "Underwater", "Blind", "Burden", "Target Immobilized"):
        assert "label" not in await table.play(f"/effect target:Ash name:{name}")
    assert "The rules act on Prone" in await table.play("/effect target:Ash name:Pronee")


async def test_an_effect_ends_for_all_who_are_named_however_it_was_typed(table):
    await table.play("/init start\n/init add template:Goblin count:2")
    await table.play("/effect target:Goblin 1 name:cursed\n/effect target:Goblin 2 name:Cursed")
    out = await table.play("/effect target:Goblins name:Cursed remove:True")
    assert "ends for **Goblin 1**" in out and "ends for **Goblin 2**" in out


async def test_a_crippled_arm_keeps_its_rules_and_a_label_does_not_prevent_it(table):
    await table.play("/setup system:gurps\n/character create name:Tom template:Guard")
    effect = "/effect target:Tom name:Crippled right arm"
    assert "only a label" in await table.play(effect)
    out = await table.play("dice 1 1 1\n/damage target:Tom amount:7 type:cr, right arm")
    assert "right arm crippled" in out
    await table.play("/gear add item:Hunting Bow character:Tom")
    for change in ("duration:2 days", "modifier:-1"):
        out = await table.play(f"{effect} {change}")
        assert "2 days" in out and "label" not in out
        assert "too crippled" in await table.play("/gear equip item:Hunting Bow character:Tom")


@pytest.mark.parametrize(
    ("system", "names"),
    [
        ("paraspace", ("Turned", "Sick")),
        ("imperium", ("Tear gas", "Handcuffs")),
        ("gurps", ("Dread", "Crippled left leg")),
    ],
)
async def test_an_effect_that_only_play_brings_about_is_called_a_label(table, system, names):
    await make_party(table, system, {"ann": "Ash"})
    for name in names:
        assert "only a label" in await table.play(f"/effect target:Ash name:{name} modifier:-1")


async def test_a_powers_modifier_outlasts_a_new_duration(table):
    await line_up(table, "Orc", "Imp")
    await table.play("/init add template:Adept\n/init next")
    await table.play("dice 2 2 2\n/cast character:Adept power:Dread target:Orc modifier:willing")
    (before,) = (await character(table, "Orc")).effects
    await table.play("/effect target:Orc name:Dread duration:2h")
    (after,) = (await character(table, "Orc")).effects
    assert after.modifiers == before.modifiers != {}
